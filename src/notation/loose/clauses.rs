//! Clauses in a player's words: `com 2 rerrolagens`, `se tirar 7 causa sangramento`.

use std::{ops::Range, sync::LazyLock};

use super::{
    vocabulary::{self, CAUSING, DICE, WILD},
    words::{Kind, Words},
};
use crate::{
    limits::Limit,
    name,
    notation::{self, Setting, games},
    resolver::{BuiltIn, Game, Side},
};

/// No clause has more words, so no longer one is tried.
const LONGEST: usize = 24;

const OF_BOTH_GAMES: [(&str, &str); 4] = [
    (
        "gasto|gastando|gastar|pago|pagando|usando|uso N pontos|ponto? de? poder",
        "custa {0} poder",
    ),
    (
        "gasto|gastando|gastar|pago|pagando|usando|uso N pontos|ponto? de? pm|pms|mana",
        "custa {0} pm",
    ),
    ("gasto|gastando|gastar|pago|pagando N", "custa {0}"),
    ("de graca", "sem custo"),
];

const REROLL: &str = "rerrolo|rerrola|rerrolar|rerrolando|rerolo|rerola|rerolar|rerolando|reroll|rerrolagem|rerrolagens";
const REROLLS: &str = "rerrolagem|rerrolagens|rerolagem|rerolagens|reroll|rerolls|rerrolls|rerrolada|rerroladas|rerrola|rerrolas|rr";

const OF_D8: [(&str, &str); 19] = [
    ("sem|nao REROLL", "sem rerrolagem"),
    (
        "posso|pode|podendo? REROLL :? ate? N dado|dados|vez|vezes|erro|erros?",
        "rerrola {0}",
    ),
    (
        "posso|pode|podendo? re - rolo|rola|rolar|rolagem N dado|dados?",
        "rerrola {0}",
    ),
    (
        "posso|pode|podendo? rolar|rolo|rola N dado|dados? de novo",
        "rerrola {0}",
    ),
    ("+? N REROLLS", "rerrola {0}"),
    ("+? N re - rolagem|rolagens|roll", "rerrola {0}"),
    (
        "+|mais N de? dano|ferimento|ferimentos extra|extras?",
        "+{0} ferimentos",
    ),
    (
        "N de? dano|ferimento|ferimentos extra|extras",
        "+{0} ferimentos",
    ),
    ("dano|ferimento + N", "+{0} ferimentos"),
    ("+|mais N dado|dados? de bonus", "+{0} dados"),
    ("mais N dado|dados|extra?", "+{0} dados"),
    ("menos N dado|dados?", "-{0} dados"),
    ("N dado|dados? de? bonus|extra|extras", "+{0} dados"),
    ("N dado|dados? a mais", "+{0} dados"),
    ("N dado|dados? a|de menos|penalidade", "-{0} dados"),
    ("bonus de|:? +? N", "+{0} dados"),
    ("penalidade de|:? -? N", "-{0} dados"),
    ("com + N dado|dados?", "+{0} dados"),
    ("com - N dado|dados?", "-{0} dados"),
];

const OF_D8_ROLLS: [(&str, &str); 4] = [
    (
        "sucesso|sucessos|acerta|acerto|acertando com|em|no F +|ou? mais?",
        "sucesso {0}+",
    ),
    ("ignorando|ignoro|ignora a? cobertura", "ignora cobertura"),
    (
        "estou|to|esta|tenho? com|em|na|sob|tenho cobertura",
        "cobertura",
    ),
    ("coberto|coberta", "cobertura"),
];

const OF_DRAGOES: [(&str, &str); 8] = [
    ("+|mais N de|no|na|em? dano|forca", "dano +{0}"),
    ("-|menos N de|no|na|em? dano|forca", "dano -{0}"),
    (
        "+|mais N de|no|na|em? habilidade|hab|h|teste|acerto",
        "habilidade +{0}",
    ),
    (
        "-|menos N de|no|na|em? habilidade|hab|h|teste|acerto",
        "habilidade -{0}",
    ),
    ("N de dano extra", "dano +{0}"),
    ("N de dano|forca", "força {0}"),
    ("ignorando|ignoro|ignora a? armadura", "ignora armadura"),
    ("sem causar dano", "sem dano"),
];

/// What sets an effect off.
const WHEN: [(&str, &str); 8] = [
    (
        "se|quando|caso|ao eu? tirar|sair|der|cair|rolar|vier|tiver um|o|algum? F",
        "{0}",
    ),
    ("tirando|saindo um|o? F", "{0}"),
    ("a|pra|para|por? cada F", "cada {0}"),
    (
        "se|quando|caso|ao eu? ferir|acertar|pegar|machucar",
        "se ferir",
    ),
    (
        "se|quando|caso|ao eu? causar|der dano|ferimento|ferimentos",
        "se ferir",
    ),
    (
        "no|em|com|num|se? o|um? curinga|coringa|curingas|coringas",
        "7",
    ),
    ("no|em|com|num|se o|um? 7|sete", "7"),
    ("F :|=|>", "{0}"),
];

const EFFECTS: [(&str, &str); 7] = [
    ("perfurante|perfurando", "perfurar"),
    ("K por? N rodada|rodadas|turno|turnos", "{0} {1} rodadas"),
    ("K", "{0}"),
    ("queima|queimar|queimando|queimadura|queimado", "Incinerado"),
    (
        "+|mais? N de? dano|ferimento|ferimentos extra|extras?",
        "+{0} ferimentos",
    ),
    ("dano|ferimento extra", "+1 ferimento"),
    ("ganho|recupero N de? poder", "ganha {0} poder"),
];

/// Reads one side's clauses in one game.
#[derive(Clone, Copy)]
pub struct ClauseReader<'a> {
    pub side: Side,
    pub setting: Setting<'a>,
}

impl ClauseReader<'_> {
    /// Takes every clause, and gives each as the strict grammar has it.
    pub fn take_all(self, words: &mut Words<'_>) -> Vec<String> {
        let mut clauses = Vec::new();
        let mut at = 0;
        while at < words.len() && clauses.len() <= Limit::Clauses.most() {
            let found = self.triggered(words, at).or_else(|| {
                let (clause, end) = in_own_words(words, at, self.setting.game)
                    .or_else(|| self.strictly(words, at, ""))?;
                Some((clause, at..end))
            });
            match found {
                Some((clause, places)) if self.reads(&clause) => {
                    at = places.end;
                    words.take(places);
                    clauses.push(clause);
                }
                Some(_) | None => at += 1,
            }
        }
        clauses
    }

    /// Whether the strict grammar reads it as clauses, and as nothing else.
    fn reads(self, clause: &str) -> bool {
        let opening = games::grammar(self.setting.game)
            .opening
            .unwrap_or("azul 1");
        let text = format!("{opening}, {clause}");
        match self.side {
            Side::Attack => notation::attack(&text, self.setting)
                .is_ok_and(|typed| typed.target.is_none() && typed.narration.is_none()),
            Side::Defence => notation::defence(&text, self.setting).is_ok(),
        }
    }

    /// The longest clause that starts here in the grammar's own words. `when` goes before it.
    fn strictly(self, words: &Words<'_>, at: usize, when: &str) -> Option<(String, usize)> {
        let last = end_of_clause(words, at);
        let mut tokens = self.setting.tokens(words.typed(at..last));
        tokens.game = Some(self.setting.game);
        let starts_clause = (games::grammar(self.setting.game).at_clause)(&tokens);
        if when.is_empty() && (!starts_clause || explains_penalty(words, at)) {
            return None;
        }
        (at + 1..=last).rev().find_map(|end| {
            let clause = format!("{when}{}", words.typed(at..end));
            (!vocabulary::is_glue(words.key(end - 1)) || words.is(end - 1, DICE)).then_some(())?;
            self.reads(&clause).then_some((clause, end))
        })
    }

    /// An effect and what sets it off, in either order.
    fn triggered(self, words: &Words<'_>, at: usize) -> Option<(String, Range<usize>)> {
        if let Some((effect, end)) = words.lookup(words.past(at, CAUSING), &EFFECTS)
            && let Some((when, later)) = when_at(words, end)
            && self.effect_after(words, later, &when).is_none()
        {
            return Some((format!("{when}: {effect}"), at..later));
        }
        let (when, end) = when_at(words, at)?;
        if let Some((clause, later)) = self.effect_after(words, end, &when) {
            return Some((clause, at..later));
        }
        // `derruba no 7`.
        let marker = at
            .checked_sub(1)
            .filter(|&before| words.kind(before) == Some(Kind::Letters))?;
        if vocabulary::is_ours(words.key(marker)) && !words.is(marker, "perfura perfurar") {
            return None;
        }
        Some((format!("{when}: {}", words.typed(marker..at)), marker..end))
    }

    fn effect_after(self, words: &Words<'_>, from: usize, when: &str) -> Option<(String, usize)> {
        let mut at = words.past(from, ": = > , ele ela o a alvo eu");
        at = words.past(words.past(at, CAUSING), "o a alvo com um uma condicao");
        if words.number(at - 1).is_some() && words.is(at, "ferimento dano") {
            at -= 1;
        }
        let prefix = format!("{when}: ");
        if let Some((effect, end)) = words.lookup(at, &EFFECTS)
            && !words.is(end, "( e")
        {
            return Some((prefix + &effect, end));
        }
        let is_misspelt = vocabulary::nearest_keyword(words.key(at)).is_some();
        if words.kind(at).is_none() || is_misspelt || vocabulary::is_glue(words.key(at)) {
            return None;
        }
        self.strictly(words, at, &prefix)
    }
}

/// A clause in words that the strict grammar does not know.
pub fn in_own_words(words: &Words<'_>, at: usize, game: Game) -> Option<(String, usize)> {
    if game == Game::Dragoes {
        return words
            .lookup(at, &OF_BOTH_GAMES)
            .or_else(|| words.lookup(at, &OF_DRAGOES));
    }
    static TABLE: LazyLock<Vec<(String, &str)>> = LazyLock::new(|| {
        let spelt_out = |pattern: &str| {
            pattern
                .replace("REROLLS", REROLLS)
                .replace("REROLL", REROLL)
        };
        let rows = OF_BOTH_GAMES.iter().chain(&OF_D8).chain(&OF_D8_ROLLS);
        rows.map(|&(pattern, template)| (spelt_out(pattern), template))
            .collect()
    });
    let (clause, end) = TABLE
        .iter()
        .find_map(|(pattern, template)| words.lookup(at, &[(pattern, template)]))?;
    // In `azul 5 rerrola 2` and `azul 5 bônus 1`, the 5 is the pool's.
    let takes_a_count = words.number(at).is_some()
        && words.matches(end, ":|de|ate? +? N").is_some()
        && words.matches(end, "N C|dados").is_none();
    (!takes_a_count).then_some((clause, end))
}

/// In `3 -1 incinerado`, the condition is likely the reason for the penalty, and nothing to inflict.
pub fn explains_penalty(words: &Words<'_>, at: usize) -> bool {
    let pattern = "- N dado|dados? por|pelo|pela? causa? de|do|da? K";
    (at.saturating_sub(6)..at).any(|start| {
        words
            .matches(start, pattern)
            .is_some_and(|found| found.end == at + 1)
    })
}

pub fn when_at(words: &Words<'_>, at: usize) -> Option<(String, usize)> {
    let is_caused = words.is(at + 1, CAUSING) || BuiltIn::called(words.key(at + 1)).is_some();
    let follows_colour = vocabulary::colour(words.before(at, 1)).is_some();
    if words.is(at, "7") && is_caused && !follows_colour {
        return Some(("7".into(), at + 1));
    }
    let (when, end) = words.lookup(at, &WHEN)?;
    let is_count = words.number(end - 1).is_some()
        && (words.is(end, DICE) || words.matches(end, "de? C").is_some());
    let is_sum = words.is(end - 1, "= :") && (words.is(end, "sucesso critico") || follows_colour);
    let goes_on = words.before(at, 1) == "+"
        || words.is(end, "+ ou") && words.matches(end + 1, "F :|+").is_some();
    (!is_count && !is_sum && !goes_on).then_some((when, end))
}

/// Free words in a clause must not swallow a pool, a target or the next clause.
fn end_of_clause(words: &Words<'_>, from: usize) -> usize {
    let last = words.len().min(from + LONGEST);
    let mut at = from + 1;
    while at < last {
        let is_next = words.kind(at).is_none()
            || words.is(at, ", ) # em no na nos nas contra pro pra com se");
        let is_pool = vocabulary::colour(words.key(at)).is_some()
            || words.matches(at, "N dado|dados? de? C").is_some();
        let is_of_a_trigger = words.is(at, WILD) && !words.is(at - 1, "+ e ou cada");
        if is_next || is_pool || is_of_a_trigger || explains_penalty(words, at) {
            break;
        }
        at = if words.is(at, "(") {
            words.closing(at).unwrap_or(at) + 1
        } else {
            at + 1
        };
    }
    at.min(words.len())
}

/// A clause that an `e` joins to a trigger, though it holds with or without that. It gives the line with the clause apart,
/// the line without it, and the clause.
pub fn clause_after_trigger(text: &str) -> Option<[String; 3]> {
    let words = Words::new(text);
    let mut has_trigger = false;
    let mut at = 0;
    while at < words.len() {
        let ends_trigger = words.matches(at, "F|acerto|ferir :").is_some()
            && vocabulary::colour(words.before(at, 1)).is_none();
        has_trigger = (has_trigger || ends_trigger) && !words.is(at, ",");
        let changes_roll = words.matches(at + 1, "+|- N").is_some_and(|signed| {
            !words.is(words.past(signed.end, "de"), "ferimento ferimentos dano")
        }) || words.matches(at + 1, "reduz|rerrola|sucesso N").is_some()
            || words.matches(at + 1, "ignora cobertura").is_some();
        if has_trigger && words.is(at, "e") && changes_roll {
            let end = words.end_of_run(at + 1, ", e em no na nos nas contra");
            let apart = words.replaced(at..at + 1, ",").replace(" ,", ",");
            let without = name::tidy(&words.replaced(at..end, "")).replace(" ,", ",");
            return Some([apart, without, words.typed(at + 1..end).into()]);
        }
        at = if words.is(at, "(") {
            words.closing(at).unwrap_or(at) + 1
        } else {
            at + 1
        };
    }
    None
}
