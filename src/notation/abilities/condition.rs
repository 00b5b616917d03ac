//! A condition in a text, and where its name of free words ends.
use super::modifier;
use crate::{
    name,
    name::Name,
    notation::{
        Mistake,
        target::AtClause,
        tokens::{Kind, Tokens},
    },
    resolver::{BuiltIn, Condition, Infliction},
};

/// Words that join the parts of an ability. A name that holds one needs quotes.
const JOINING: [&str; 4] = ["ou", "cada", "se", "igual"];

impl Tokens<'_> {
    /// Words of any kind, up to a separator, a quote, a clause or a target.
    pub fn free_words(&mut self, at_clause: AtClause) -> String {
        let first = self.position();
        let words = self.take_until(|tokens| {
            let at_end = matches!(tokens.peek(0), Some(Kind::Separator | Kind::Quote));
            tokens.position() > first
                && (at_end
                    || at_clause(tokens)
                    || parts_effects(tokens, at_clause)
                    || tokens.ends_free_words(false, at_clause))
        });
        name::tidy(words)
    }

    /// A condition's name: in quotes, or else up to where `at_clause` holds after its first word.
    pub fn condition_name(&mut self, at_clause: AtClause) -> Result<Name, Mistake> {
        if let Some(name) = self.quoted()? {
            return Ok(Name::new(&name)?);
        }
        if self.word(0).is_empty() && self.peek(0) != Some(&Kind::Sign('(')) {
            return Err(Mistake::NoEffect);
        }
        let first = self.position();
        let is_built_in = BuiltIn::called(self.word(0)).is_some();
        let name = self.take_until(|tokens| {
            let in_name = matches!(
                tokens.peek(0),
                Some(Kind::Word(_) | Kind::Sign('-' | '/' | '(' | ')'))
            );
            let at_duration = tokens.word(0) == "por" && tokens.is_number(1);
            let is_complete = is_built_in && tokens.position() == first + 1;
            let at_option = tokens.word(0) == "ou"
                && tokens.is_in_a_roll
                && (is_complete
                    || tokens.holds_at(1, |next| {
                        at_clause(next) || at_bare_condition(next, at_clause)
                    }));
            let at_next_effect = (is_complete && tokens.word(0) == "e")
                || at_option
                || parts_effects(tokens, at_clause);
            // Whatever follows, it is too long for a name.
            if tokens.position() > first + Name::MAX {
                return true;
            }
            let ends = at_duration
                || at_next_effect
                || modifier::at_list(tokens)
                || at_clause(tokens)
                || tokens.ends_free_words(is_complete, at_clause);
            tokens.position() > first && (!in_name || (ends && tokens.previous_typed() != "("))
        });
        modifier::check_name(name)?;
        if name.trim_matches(['(', ')', ' ']).is_empty() {
            return Err(Mistake::NoEffect);
        }
        let words = name::Spelling::of(name);
        if words
            .words()
            .iter()
            .any(|word| JOINING.contains(&word.as_str()))
        {
            return Err(Mistake::OurWordInName(name.into()));
        }
        Ok(Name::new(name)?)
    }

    /// A condition, its modifiers and its duration.
    pub fn infliction(&mut self, at_clause: AtClause) -> Result<Infliction, Mistake> {
        let condition = Condition::new(self.condition_name(at_clause)?);

        let mut turns = self.duration()?;
        let mut modifiers = Vec::new();
        if modifier::at_list(self) {
            modifiers = modifier::in_parentheses(self)?;
            turns = self.duration()?.or(turns);
        }
        Ok(Infliction {
            condition,
            turns,
            modifiers,
        })
    }
}

/// A built-in condition with no more words to its name.
pub fn at_built_in(tokens: &Tokens<'_>, at_any_clause: AtClause) -> bool {
    let ends = |tokens: &Tokens<'_>| {
        matches!(tokens.word(0), "" | "e" | "ou" | "por")
            || at_any_clause(tokens)
            || tokens.at_target(at_any_clause)
    };
    BuiltIn::called(tokens.word(0)).is_some() && tokens.holds_at(1, ends)
}

/// A condition that needs no word before it: a built-in one, or one with modifiers.
pub fn at_bare_condition(tokens: &Tokens<'_>, at_any_clause: AtClause) -> bool {
    let name = (0..6).take_while(|&at| !tokens.word(at).is_empty()).count();
    let has_modifiers =
        name > 0 && tokens.holds_at(name, modifier::at_list) && !tokens.at_preposition();
    (has_modifiers || at_built_in(tokens, at_any_clause)) && !tokens.is_fighters_name()
}

/// Whether an `e` here parts a condition's name from another effect.
pub fn parts_effects(tokens: &Tokens<'_>, at_any_clause: AtClause) -> bool {
    tokens.word(0) == "e"
        && tokens.holds_at(1, |next| {
            at_any_clause(next) || at_built_in(next, at_any_clause)
        })
}
