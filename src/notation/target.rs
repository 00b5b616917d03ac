//! Where a declaration's target starts and ends, and so where the free words before it end.

use super::{
    Mistake, Quantity,
    abilities::whom,
    tokens::{Kind, Targets, Tokens},
};
use crate::{
    name::{self, ARTICLES},
    table::Naming,
};

/// Whether one of a game's clauses surely starts at the next token.
pub type AtClause = fn(&Tokens<'_>) -> bool;

impl<'a> Tokens<'a> {
    /// How many words the preposition that starts here has.
    fn preposition(&self) -> Option<usize> {
        let on_top =
            self.word(1) == "cima" && matches!(self.word(2), "de" | "do" | "da" | "dos" | "das");
        match self.word(0) {
            "pra" | "para" | "em" if on_top => Some(3),
            "entre" if !self.is_in_a_roll => Some(1),
            "para" if !self.is_in_a_roll && matches!(self.targets, Targets::Fighters(_)) => Some(1),
            "em" | "no" | "na" | "nos" | "nas" | "contra" | "ao" | "aos" | "pro" | "pros"
            | "pra" | "pras" => Some(1),
            "a" | "as" => Some(1),
            _ => None,
        }
    }

    /// The text from that many tokens ahead to the end of its clause, short of any `at_clause`.
    fn tail(&self, ahead: usize, at_clause: AtClause) -> (&'a str, usize) {
        let separator = (ahead..)
            .find(|&at| matches!(self.peek(at), None | Some(Kind::Separator)))
            .unwrap_or(ahead);
        let whole = self.between(ahead, separator);
        if self.names_exactly(whole) {
            return (whole, separator);
        }
        let starts_more =
            |&at: &usize| self.peek(at) == Some(&Kind::Quote) || self.holds_at(at, at_clause);
        let end = (ahead + 1..separator)
            .find(starts_more)
            .unwrap_or(separator);
        (self.between(ahead, end), end)
    }

    fn naming(&self, text: &str) -> Naming {
        match self.targets {
            _ if text.is_empty() => Naming::No,
            Targets::Fighters(finder) => finder.naming(text),
            Targets::Labels if text.starts_with('@') => Naming::Exactly,
            Targets::Labels | Targets::Unwanted | Targets::Nobody => Naming::No,
        }
    }

    /// Quicker than [`Self::naming`], which also looks for typos.
    fn names_exactly(&self, text: &str) -> bool {
        match self.targets {
            Targets::Fighters(finder) => !text.is_empty() && finder.is_whole_name(text),
            Targets::Labels | Targets::Unwanted | Targets::Nobody => {
                self.naming(text) == Naming::Exactly
            }
        }
    }

    /// Whether a target starts here, where a clause could. A bare name must be a fighter's.
    pub fn at_target(&self, at_clause: AtClause) -> bool {
        self.preposition().is_some() || self.at_bare_target(at_clause)
    }

    /// Passes over an `e` that only leads to the next clause.
    pub fn skip_joint(&mut self, at_clause: AtClause) {
        if self.word(0) == "e" && self.holds_at(1, at_clause) {
            self.skip(1);
        }
    }

    pub fn at_preposition(&self) -> bool {
        self.preposition().is_some()
    }

    fn at_bearers_link(&self, at_clause: AtClause) -> bool {
        matches!(self.word(0), "de" | "do" | "da" | "dos" | "das")
            && self.holds_at(1, |next| next.at_target(at_clause))
    }

    pub fn eat_bearers_link(&mut self, at_clause: AtClause) {
        self.skip(self.at_bearers_link(at_clause).into());
    }

    pub fn names_fighter_after_preposition(&self, at_clause: AtClause) -> bool {
        self.preposition()
            .is_some_and(|words| self.naming(self.tail(words, at_clause).0) >= Naming::Loosely)
    }

    /// Whether the rest of the clause is a fighter's whole name.
    pub fn is_fighters_name(&self) -> bool {
        self.names_exactly(self.tail(0, |_| false).0)
    }

    /// The words that start here, short of a number, a sign or a target.
    pub fn unknown_words(&mut self) -> &'a str {
        let first = self.position();
        self.take_until(|tokens| {
            tokens.word(0).is_empty() || (tokens.position() > first && tokens.at_preposition())
        })
    }

    fn at_bare_target(&self, at_clause: AtClause) -> bool {
        !self.word(0).is_empty() && self.naming(self.tail(0, at_clause).0) >= Naming::Loosely
    }

    /// Reads a target, which may be a list of names.
    pub fn target(&mut self, at_clause: AtClause) -> Result<&'a str, Mistake> {
        let starts_with_its_name = self.names_exactly(self.tail(0, at_clause).0);
        if !starts_with_its_name && let Some(words) = self.preposition() {
            let takes_article = matches!(self.word(0), "contra" | "pra");
            self.skip(words);
            self.eat(&Kind::Sign(':'));
            // Among fighters, an article may be part of the name.
            if takes_article
                && !matches!(self.targets, Targets::Fighters(_))
                && !self.word(1).is_empty()
            {
                let is_lowercase = self.typed().chars().all(char::is_lowercase);
                self.skip(usize::from(
                    is_lowercase && ARTICLES.contains(&self.word(0)),
                ));
            }
        }

        let (first, mut end) = self.tail(0, at_clause);
        if first.is_empty() {
            return Err(Mistake::NoTarget);
        }
        while self.peek(end) == Some(&Kind::Separator) && !self.holds_at(end + 1, at_clause) {
            let (next, next_end) = self.tail(end + 1, at_clause);
            let is_number =
                !next.is_empty() && next.split(" e ").all(|part| part.parse::<u8>().is_ok());
            let follows_a_number = self.is_number(end - 1);
            if self.naming(next) < Naming::Loosely && !(is_number && follows_a_number) {
                break;
            }
            end = next_end;
        }
        let target = self.between(0, end);
        self.skip(end);
        Ok(target)
    }

    /// Whether free words end here because a target starts. They stay whole unless their tail
    /// names a fighter, or what came so far `is_complete` without it.
    pub fn ends_free_words(&self, is_complete: bool, at_clause: AtClause) -> bool {
        if whom::at_whom(self) || (self.ends_at_bearer && self.at_bearers_link(at_clause)) {
            return true;
        }
        let is_sure_preposition = matches!(self.word(0), "em" | "contra");
        let Some(words) = self.preposition() else {
            let tail = self.tail(0, at_clause).0;
            if is_complete {
                return self.naming(tail) >= Naming::Loosely;
            }
            return self.names_exactly(tail);
        };
        match self.targets {
            Targets::Nobody => false,
            Targets::Unwanted => is_sure_preposition,
            _ if is_complete => true,
            Targets::Labels => is_sure_preposition || self.word(words).starts_with('@'),
            Targets::Fighters(_) => {
                let needed = if is_sure_preposition {
                    Naming::Misspelt
                } else {
                    Naming::Loosely
                };
                self.naming(self.tail(words, at_clause).0) >= needed
            }
        }
    }

    /// `2 rodadas` or `por 1 turno`, if that follows.
    pub fn duration(&mut self) -> Result<Option<u16>, Mistake> {
        self.eat_word(&["por"]);
        if !self.is_number(0) || !matches!(self.word(1), "rodada" | "rodadas" | "turno" | "turnos")
        {
            return Ok(None);
        }
        let turns = self.number(Quantity::TURNS)?;
        self.skip(1);
        Ok(Some(turns))
    }

    /// The text between quotes, if one opens here.
    pub fn quoted(&mut self) -> Result<Option<String>, Mistake> {
        if !self.eat(&Kind::Quote) {
            return Ok(None);
        }
        let text = name::tidy(self.take_until(|tokens| tokens.peek(0) == Some(&Kind::Quote)));
        if !self.eat(&Kind::Quote) {
            return Err(Mistake::OpenQuote);
        }
        Ok(Some(text))
    }

    /// Takes a quoted text that stands by itself as narration, and says whether there was one.
    pub fn eat_narration(&mut self) -> Result<bool, Mistake> {
        let Some(text) = self.quoted()? else {
            return Ok(false);
        };
        self.extras.narration.push(text);
        Ok(true)
    }
}
