//! An attack or a defence, from whatever words hold one.

use super::{
    Cast, Command, Doubt, Guess, Line, Typo, action,
    clauses::{self, ClauseReader},
    leftovers::{self, Leftovers},
    names::{self, Roles},
    vocabulary::{self, DICE},
    words::{Kind, Words},
};
use crate::{
    name::Name,
    notation::{Known, Setting, colour_word},
    resolver::{
        Game, Side,
        d8::{Colour, PoolSize},
    },
};

/// Offered where a line gives no count, the likeliest first.
const USUAL_COUNTS: [u32; 7] = [4, 5, 3, 6, 2, 7, 8];

const OPENINGS: [(&str, &str); 4] = [
    ("ataque|golpe? simples|normal|basico|comum", "simples"),
    ("manobra especial?", "manobra"),
    ("ataque|golpe especial", "manobra"),
    ("especial", "manobra"),
];

const RESPONSES: [(&str, &str); 3] = [
    (
        "nao|sem me? defendo|defender|defesa|gasto|gastar pd?",
        "nenhuma",
    ),
    (
        "nenhuma|nenhum|nada|recebo|receber|aceito|levo|tomo|aguento|encaro o? golpe|dano|ataque?",
        "nenhuma",
    ),
    (
        "gasto|gastar|uso? simples|pd|pds|bloqueio|bloquear|aparo|aparar|defendo|defender",
        "simples",
    ),
];

/// All that a line says of one roll.
#[derive(Default)]
struct Parts {
    saved: Vec<Name>,
    opening: Option<String>,
    colours: Vec<Colour>,
    counts: Vec<u32>,
    clauses: Vec<String>,
    roles: Roles,
    leftovers: Leftovers,
}

pub fn attack(text: &str, cast: &Cast) -> Guess {
    if Words::new(text).is(0, "defendo defender defesa") {
        let mut lines = defence(text, cast).under(Command::Defend).lines();
        lines.retain(|line| reads(&line.text, cast, Side::Defence));
        return Guess::of(Some(Doubt::OtherCommand), lines);
    }
    with_typos(text, cast, Side::Attack)
}

pub fn defence(text: &str, cast: &Cast) -> Guess {
    with_typos(text, cast, Side::Defence)
}

/// A slip of the finger is mended only in what is offered.
fn with_typos(text: &str, cast: &Cast, side: Side) -> Guess {
    if let Some([apart, without, clause]) = clauses::clause_after_trigger(text) {
        let lines = [apart, without]
            .into_iter()
            .flat_map(|text| read(&text, cast, side).0.lines());
        let lines = lines.filter(|line| reads(&line.text, cast, side));
        return Guess::of(Some(Doubt::AfterTrigger(clause)), lines.collect());
    }
    let (guess, typo) = read(text, cast, side);
    let Some(Typo { doubt, mended }) = typo else {
        return guess;
    };
    let (mut likelier, second_typo) = read(&mended, cast, side);
    if let Some(second) = second_typo {
        likelier = read(&second.mended, cast, side).0;
    }
    let mut lines = likelier.lines();
    if let Guess::Sure(line) = guess {
        lines.push(line);
    }
    lines.retain(|line| line.command != Command::Same || reads(&line.text, cast, side));
    Guess::of(Some(doubt), lines)
}

/// Also gives a word that may be a slip, and the line with that mended.
fn read(text: &str, cast: &Cast, side: Side) -> (Guess, Option<Typo>) {
    let mut words = Words::new(text);
    let mut parts = Parts::default();
    let abilities = &cast.abilities;
    parts.leftovers.take_asides(&mut words);
    let saved = if side == Side::Attack && !only_describes(&words, &abilities.attacks) {
        names::take_whole(&mut words, &abilities.attacks)
    } else {
        Vec::new()
    };
    let is_action = !names::take_whole(&mut words.clone(), &abilities.actions).is_empty();
    parts.roles = names::take_fighters(
        &mut words,
        cast,
        saved.first().map(|(_, place)| place.clone()),
    );
    parts.saved = saved.into_iter().map(|(name, _)| name).collect();
    let boosts = take_boosts(&mut words, &abilities.boosts);

    let known = [
        &abilities.attacks[..],
        &abilities.boosts,
        &abilities.actions,
    ]
    .concat();
    let setting = Setting {
        known: Known {
            variable: &cast.abilities.variable,
            abilities: &known,
            techniques: &[],
        },
        ..Setting::stored(cast.game)
    };
    parts.clauses = ClauseReader { side, setting }.take_all(&mut words);
    parts
        .clauses
        .extend(boosts.iter().map(|name| format!("com {name}")));
    if !boosts.is_empty() {
        parts.doubt_costs();
    }
    match (cast.game, side) {
        (Game::D8, _) => parts.take_pool(&mut words),
        (Game::Dragoes, Side::Attack) => parts.take_opening(&mut words, &OPENINGS),
        (Game::Dragoes, Side::Defence) => parts.take_opening(&mut words, &RESPONSES),
    }
    if side == Side::Attack && !parts.is_begun() {
        if is_action {
            return (action(text, cast).under(Command::Use), None);
        }
        parts
            .saved
            .extend(names::take_part(&mut words, &abilities.attacks));
    }
    if side == Side::Attack
        && let Some((_, place)) = names::take_whole(&mut words.clone(), &abilities.actions).pop()
    {
        parts.leftovers.note_stray(words.typed(place.clone()));
        words.take(place);
    }
    if side == Side::Attack && cast.game == Game::D8 {
        parts.take_bare_conditions(&mut words);
    }
    if side == Side::Attack {
        leftovers::take_labels(&mut words, cast, &mut parts.roles);
    }
    let typo = leftovers::typo(&words, &known);
    parts.leftovers.take_rest(&words, cast.game);
    (parts.guess(cast, side), typo)
}

/// Takes the techniques that a line names, and gives those that it does not turn down with `sem`.
fn take_boosts(words: &mut Words<'_>, boosts: &[Name]) -> Vec<Name> {
    let mut chosen = Vec::new();
    for (name, place) in names::take_whole(words, boosts) {
        let refusal = (place.start.saturating_sub(3)..place.start).find(|&at| {
            words
                .matches(at, "sem|nao usar|uso? o|a?")
                .is_some_and(|found| found.end == place.start)
        });
        match refusal {
            Some(start) => words.take(start..place.start),
            None => chosen.push(name),
        }
    }
    chosen
}

impl Parts {
    /// In `gasto 1 de poder no foco`, the cost is most likely the technique's own.
    fn doubt_costs(&mut self) {
        if let Some(place) = self.clauses.iter().position(|one| one.starts_with("custa")) {
            let cost = self.clauses.remove(place);
            self.leftovers.note_stray(&cost);
            self.leftovers.choices.push([String::new(), cost]);
        }
    }

    fn is_begun(&self) -> bool {
        !self.saved.is_empty()
            || self.opening.is_some()
            || !self.colours.is_empty()
            || !self.counts.is_empty()
    }

    fn take_opening(&mut self, words: &mut Words<'_>, table: &[(&str, &str)]) {
        for at in 0..words.len() {
            if let Some((opening, end)) = words.lookup(at, table)
                && self.opening.as_ref().is_none_or(|first| *first == opening)
            {
                self.opening = Some(opening);
                words.take(at..end);
            }
        }
    }

    /// A colour and a count that stand together come first.
    fn take_pool(&mut self, words: &mut Words<'_>) {
        let mut colours = Vec::new();
        let mut counts = Vec::new();
        for at in 0..words.len() {
            if let Some(colour) = vocabulary::colour(words.key(at)) {
                let is_alone = words.matches(at, "C x|:|=? A").is_none()
                    && !counts.iter().any(|&(_, place, _)| at - place <= 3);
                colours.push((is_alone, at, colour));
            } else if let Some(count) = self.count_at(words, at) {
                let is_alone = words.matches(at, "A x? dado|dados|d8? de? C").is_none()
                    && !colours.iter().any(|&(_, place, _)| at - place <= 2);
                counts.push((is_alone, at, count));
            }
        }
        colours.sort_by_key(|&(is_alone, ..)| is_alone);
        counts.sort_by_key(|&(is_alone, ..)| is_alone);
        for (_, at, colour) in colours {
            words.take(at..at + 1);
            if !self.colours.contains(&colour) {
                self.colours.push(colour);
            }
        }
        for (_, at, count) in counts {
            let first = at - usize::from(words.before(at, 1) == "x");
            words.take(first..words.past(at + 1, "x"));
            self.counts.push(count);
        }
    }

    fn count_at(&mut self, words: &Words<'_>, at: usize) -> Option<u32> {
        if let Some((count, sides)) = words.dice(at) {
            if sides.is_some_and(|sides| sides != 8) {
                self.leftovers.note_stray(words.typed(at..at + 1));
            }
            return count;
        }
        let is_counting = words.is(at + 1, DICE)
            || words.matches(at + 1, "de? C").is_some()
            || vocabulary::colour(words.before(at, 1)).is_some();
        // `um golpe vermelho` counts nothing, and `no goblin 2` numbers a target.
        let is_word = words.kind(at) == Some(Kind::Letters);
        let is_article = words.is(at, "um uma") && !words.is(at + 1, DICE) && at + 1 < words.len();
        let numbers_a_label = vocabulary::has(vocabulary::PREPOSITIONS, words.before(at, 2))
            && !vocabulary::is_ours(words.before(at, 1));
        let is_against = vocabulary::has("contra vs", words.before(at, 1));
        let is_of_a_clause =
            words.is(at + 1, ":") || vocabulary::has("sucesso + -", words.before(at, 1));
        if is_article
            || is_against
            || (is_of_a_clause && !is_counting)
            || (!is_counting && ((is_word && words.len() > 1) || numbers_a_label))
        {
            return None;
        }
        words.number(at)
    }

    /// `causa sangramento`, with nothing to set it off.
    fn take_bare_conditions(&mut self, words: &mut Words<'_>) {
        for at in 0..words.len() {
            if let Some(found) = words.matches(words.past(at, vocabulary::CAUSING), "K") {
                self.leftovers
                    .choices
                    .push([found.fill("7: {0}"), found.fill("{0}")]);
                self.leftovers.note_stray(words.typed(at..found.end));
                words.take(at..found.end);
            }
        }
    }

    fn pools(&self, colours: &[Colour], counts: &[u32]) -> Vec<String> {
        let mut pools = Vec::new();
        for count in counts
            .iter()
            .filter(|&&count| PoolSize::new(count).is_some())
        {
            pools.extend(
                colours
                    .iter()
                    .map(|&colour| format!("{} {count}", colour_word(colour))),
            );
        }
        pools
    }

    /// What each likely line starts with, and why there are several.
    fn heads(&self, cast: &Cast, side: Side) -> (Vec<String>, Option<Doubt>) {
        let extra_count = self.counts.get(1).map(u32::to_string);
        let extra_colour = self
            .colours
            .get(1)
            .map(|&colour| colour_word(colour).into());
        let extra = extra_count.or(extra_colour).map(Doubt::Stray);
        if let Some(saved) = self.saved.first() {
            let mut heads: Vec<String> = self
                .counts
                .iter()
                .map(|count| format!("{saved} {count} dados"))
                .collect();
            heads.extend(self.pools(&self.colours, &self.counts));
            heads.extend(self.saved.iter().map(Name::to_string));
            if let (Some(&colour), true) = (self.colours.first(), self.counts.is_empty()) {
                heads[0] += &format!(" {}", colour_word(colour));
            }
            let stray = self
                .counts
                .first()
                .map(u32::to_string)
                .or(self.saved.get(1).map(Name::to_string));
            return (heads, stray.map(Doubt::Stray).or(extra));
        }
        match (&self.opening, &self.colours[..], &self.counts[..], side) {
            (Some(opening), ..) => (vec![opening.clone()], None),
            (None, [], [], Side::Attack) => self.implied(cast),
            (None, [], [], Side::Defence) if self.leftovers.narration.is_empty() => {
                (vec![String::new()], None)
            }
            (None, [], [], Side::Defence) => (Vec::new(), None),
            (None, [], counts, Side::Defence) => {
                let legal = counts
                    .iter()
                    .filter(|&&count| PoolSize::new(count).is_some());
                (legal.map(u32::to_string).collect(), extra)
            }
            (None, colours, [], Side::Defence) => (
                colours.iter().map(|&one| colour_word(one).into()).collect(),
                extra,
            ),
            (None, [], counts, Side::Attack) => {
                (self.pools(&Colour::ALL, counts), Some(Doubt::NoColour))
            }
            (None, colours, [], Side::Attack) => (
                self.pools(&colours[..1], &USUAL_COUNTS),
                Some(Doubt::NoCount),
            ),
            (None, colours, counts, _) => (self.pools(colours, counts), extra),
        }
    }

    /// The attacks that a line could mean when it names none.
    fn implied(&self, cast: &Cast) -> (Vec<String>, Option<Doubt>) {
        let actor = cast
            .fighters
            .iter()
            .find(|one| Some(one.name.as_str()) == self.roles.actor.as_deref());
        let attacks = actor.map_or(&cast.abilities.attacks, |actor| &actor.attacks);
        let mut heads: Vec<String> = attacks.iter().map(Name::to_string).collect();
        let is_plain = self.leftovers.narration.is_empty();
        if cast.game == Game::Dragoes {
            if is_plain {
                return (
                    vec![if attacks.len() == 1 && actor.is_some() {
                        heads.remove(0)
                    } else {
                        "simples".into()
                    }],
                    None,
                );
            }
            heads.splice(0..0, ["simples".into(), "manobra".into()]);
        }
        let is_owners_only = heads.len() == 1
            && (actor.is_some() || cast.fighters.iter().filter(|one| one.is_own).count() == 1);
        if heads.is_empty() && is_plain && !self.roles.targets.is_empty() {
            return (
                self.pools(&Colour::ALL, &USUAL_COUNTS[..3]),
                Some(Doubt::NoAttack),
            );
        }
        (
            heads,
            (!is_owners_only || !is_plain).then_some(Doubt::NoAttack),
        )
    }

    fn guess(self, cast: &Cast, side: Side) -> Guess {
        if let Some(&count) = self.counts.first()
            && PoolSize::new(count).is_none()
        {
            // The strict grammar says what the range is.
            return Guess::Sure(Line::same(format!("azul {count}")));
        }
        let (heads, doubt) = self.heads(cast, side);
        if self.roles.excludes {
            return Guess::AsTyped;
        }
        let whom = (side == Side::Attack && self.roles.is_unclear()).then_some(Doubt::Whom);
        let doubt = doubt
            .or(whom)
            .or(self.leftovers.stray.clone().map(Doubt::Stray));
        let mut roles = self.roles;
        if side == Side::Defence {
            roles.actor = roles.actor.or(roles.targets.pop().filter(|name| {
                cast.fighters
                    .iter()
                    .any(|one| one.is_own && one.name.as_str() == name)
            }));
            roles.targets.clear();
        }
        let mut lines = Vec::new();
        for extras in self.leftovers.endings() {
            for head in &heads {
                let pieces = [head]
                    .into_iter()
                    .chain(&self.clauses)
                    .chain(&extras)
                    .filter(|piece| !piece.is_empty());
                let text = pieces.cloned().collect::<Vec<_>>().join(", ");
                lines.extend(roles.aims().iter().map(|aim| Line {
                    actor: roles.actor.clone(),
                    ..Line::same(format!("{text}{aim}"))
                }));
            }
        }
        lines.retain(|line| doubt.is_none() || reads(&line.text, cast, side));
        Guess::of(doubt, lines)
    }
}

/// Whether a saved attack's name is merely among the words that describe a whole roll, as in `raio laser amarelo 5`.
fn only_describes(words: &Words<'_>, attacks: &[Name]) -> bool {
    let has_pool = (0..words.len()).any(|at| words.matches(at, "C N").is_some());
    let is_free_word =
        |at: usize| words.kind(at) == Some(Kind::Letters) && !vocabulary::is_ours(words.key(at));
    has_pool
        && names::take_whole(&mut words.clone(), attacks)
            .iter()
            .any(|(_, place)| is_free_word(place.end))
}

/// Whether the strict grammar reads a line, unless it starts with a saved attack, which only the table can tell.
pub fn reads(text: &str, cast: &Cast, side: Side) -> bool {
    let abilities = &cast.abilities;
    let names = [
        &abilities.attacks[..],
        &abilities.boosts,
        &abilities.actions,
    ]
    .concat();
    let known = Known {
        variable: &cast.abilities.variable,
        abilities: &names,
        techniques: &abilities.boosts,
    };
    let setting = Setting {
        game: cast.game,
        known,
        ..Setting::default()
    };
    let mut saved = abilities
        .attacks
        .iter()
        .chain(cast.fighters.iter().flat_map(|one| &one.attacks));
    match side {
        Side::Attack if saved.any(|name| text.starts_with(name.as_str())) => true,
        Side::Attack => crate::notation::attack(text, setting).is_ok(),
        Side::Defence => crate::notation::defence(text, setting).is_ok(),
    }
}
