//! What a technique starts with, which says when and for whom it holds.

use super::guard;
use crate::{
    notation::tokens::{Kind, Tokens},
    resolver::{Guard, Occasion, Scope, Side},
};

#[derive(Default, PartialEq)]
pub struct Heading {
    pub is_passive: bool,
    pub side: Option<Side>,
    pub scope: Scope,
    pub occasion: Option<Occasion>,
    pub guard: Option<Guard>,
}

fn occasion_at(tokens: &Tokens<'_>) -> Option<(Occasion, usize)> {
    let words = [0, 1, 2, 3, 4].map(|at| tokens.word(at));
    let is_start = match words {
        ["ao", "ser", "ferido" | "ferida", ..] | ["ao", "sofrer", "dano", ..] => {
            return Some((Occasion::Hurt, 3));
        }
        ["ao", "derrotar", "um", "inimigo", _] => return Some((Occasion::Defeat, 4)),
        ["ao", "derrotar", ..] => return Some((Occasion::Defeat, 2)),
        ["ao", "cair", ..] => return Some((Occasion::Fall, 2)),
        ["no", "comeco" | "inicio", "do" | "da" | "de", ..] => true,
        ["no" | "ao", "fim" | "final", "do" | "de", ..] => false,
        _ => return None,
    };
    let noun = if matches!(words[3], "seu" | "cada" | "meu") {
        4
    } else {
        3
    };
    let occasion = match (is_start, words[noun]) {
        (true, "combate" | "luta") => Occasion::CombatStart,
        (true, "rodada") => Occasion::RoundStart,
        (true, "turno") => Occasion::TurnStart,
        (false, "turno") => Occasion::TurnEnd,
        _ => return None,
    };
    Some((occasion, noun + 1))
}

fn side_at(tokens: &Tokens<'_>) -> Option<Side> {
    match (tokens.word(0), tokens.word(1)) {
        ("no" | "nos", "ataque" | "ataques") | ("ao", "atacar") => Some(Side::Attack),
        ("na" | "nas", "defesa" | "defesas") | ("ao", "defender") => Some(Side::Defence),
        _ => None,
    }
}

impl Heading {
    /// Reads the next of its parts, in any order, and says whether there was one.
    fn read_part(&mut self, tokens: &mut Tokens<'_>) -> bool {
        let words = [0, 1, 2].map(|at| tokens.word(at));
        let length = match (words, side_at(tokens), occasion_at(tokens)) {
            (["passiva" | "passivo", ..], ..) if !self.is_passive => {
                self.is_passive = true;
                1
            }
            (_, Some(side), _) if self.side.is_none() => {
                self.side = Some(side);
                2
            }
            (_, _, Some((occasion, length))) if self.occasion.is_none() => {
                self.occasion = Some(occasion);
                length
            }
            (["de", "um", "aliado"] | ["de" | "do", "aliado", _], ..) if self.side.is_some() => {
                self.scope = Scope::Ally;
                if words[1] == "um" { 3 } else { 2 }
            }
            (["em" | "de", "cada", whom @ ("aliado" | "inimigo")], ..) if self.is_passive => {
                self.scope = if whom == "aliado" {
                    Scope::EachAlly
                } else {
                    Scope::EachEnemy
                };
                3
            }
            _ => return false,
        };
        tokens.skip(length);
        true
    }

    /// A guard within the heading holds for all of the technique. One after its colon is left to the clause that it stands before.
    fn read_guard(&mut self, tokens: &mut Tokens<'_>, is_after_colon: bool) -> bool {
        let has_no_clauses = self.is_passive && self.side.is_none();
        let mut ahead = tokens.clone();
        let at_part = |tokens: &Tokens<'_>| Self::default().read_part(&mut tokens.clone());
        let Ok(Some(guard)) = guard::read(&mut ahead, at_part) else {
            return false;
        };
        let leads_a_heading = at_part(&ahead) || ahead.holds_at(1, at_part);
        let is_within = *self != Self::default() && (!is_after_colon || has_no_clauses);
        if self.guard.is_some() || !(is_within || leads_a_heading) {
            return false;
        }
        tokens.rewind(ahead.position());
        self.guard = Some(guard);
        true
    }

    fn read(tokens: &mut Tokens<'_>) -> Self {
        let mut heading = Self::default();
        let mut is_after_colon = false;
        while heading.read_part(tokens) || heading.read_guard(tokens, is_after_colon) {
            is_after_colon = tokens.eat(&Kind::Sign(':')) || tokens.eat(&Kind::Separator);
        }
        heading
    }
}

/// The heading and the rest. It may also end the first clause, as in `+2 dados no ataque`.
pub fn split(text: &str) -> (Heading, String) {
    let mut tokens = Tokens::new(text);
    let rest = |tokens: &Tokens<'_>| tokens.rest().trim_start_matches([':', ',', ' ']).to_owned();
    if tokens.word(0) == "acao" && matches!(tokens.peek(1), Some(Kind::Sign(':') | Kind::Separator))
    {
        tokens.skip(2);
        return (Heading::default(), rest(&tokens));
    }
    let mut depth = 0;
    let mut is_quoted = false;
    while let Some(kind) = tokens.peek(0) {
        let is_enclosed = is_quoted || depth > 0;
        if *kind == Kind::Separator && !is_enclosed {
            break;
        }
        is_quoted ^= *kind == Kind::Quote;
        depth += i32::from(*kind == Kind::Sign('(')) - i32::from(*kind == Kind::Sign(')'));
        let mut after = tokens.clone();
        let heading = Heading::read(&mut after);
        let ends_the_clause =
            after.follows_separator() || after.peek(0).is_none() || after.word(0) == "contra";
        if heading != Heading::default() && tokens.position() == 0 {
            return (heading, rest(&after));
        } else if heading != Heading::default() && ends_the_clause && !is_enclosed {
            return (
                heading,
                format!("{}, {}", text[..tokens.offset()].trim_end(), rest(&after)),
            );
        }
        tokens.skip(1);
    }
    (Heading::default(), text.into())
}

pub fn has_heading(text: &str) -> bool {
    split(text).1 != text
}

pub fn starts_with_occasion(text: &str) -> bool {
    occasion_at(&Tokens::new(text)).is_some()
}
