//! `custa X`: an amount that is chosen as the ability is paid for.

use std::borrow::Cow;

use super::price;
use crate::{
    notation::tokens::{Kind, Tokens},
    resolver::Variable,
};

/// Where X stands for a number in a text.
pub struct Unknown {
    places: Vec<usize>,
    /// Whether one of those places is a cost.
    is_paid: bool,
    /// `até 3`: where it stands, and its number.
    cap: Option<(std::ops::Range<usize>, u16)>,
}

impl Unknown {
    pub fn of(text: &str) -> Self {
        let mut unknown = Self {
            places: Vec::new(),
            is_paid: false,
            cap: None,
        };
        let mut tokens = Tokens::new(text);
        let mut is_quoted = false;
        let mut is_in_cost = false;
        while let Some(kind) = tokens.peek(0) {
            is_quoted ^= *kind == Kind::Quote;
            let is_alone =
                tokens.word(0) == "x" && !tokens.follows_number() && !tokens.is_number(1);
            let counts_dice = tokens.word(0) == "xd" && tokens.is_number(1);
            if (is_alone || counts_dice) && !is_quoted && tokens.typed().starts_with(['x', 'X']) {
                unknown.places.push(tokens.offset());
                unknown.is_paid |= is_in_cost;
            }
            let is_cap = tokens.word(0) == "ate" && !matches!(tokens.word(2), "alvo" | "alvos");
            if let Some(most) = tokens
                .amount_of_x(1)
                .filter(|_| is_cap && is_in_cost && unknown.is_paid && !is_quoted)
            {
                let start = tokens.offset();
                unknown.cap = Some((
                    start..start + tokens.between(0, 2).len(),
                    most.clamp(1, Variable::MOST),
                ));
            }
            is_in_cost =
                price::COST.contains(&tokens.word(0)) || (is_in_cost && *kind != Kind::Separator);
            tokens.skip(1);
        }
        unknown
    }

    pub fn is_paid(&self) -> bool {
        self.is_paid
    }

    pub fn is_unpaid(&self) -> bool {
        !self.is_paid && !self.places.is_empty()
    }

    /// The text with that value for X. With no value yet, X counts as 1.
    pub fn given<'t>(&self, text: &'t str, x: Option<u16>) -> Cow<'t, str> {
        let mut text = Cow::Borrowed(text);
        if let Some((cap, _)) = &self.cap {
            text.to_mut()
                .replace_range(cap.clone(), &" ".repeat(cap.len()));
        }
        for &at in self.places.iter().rev().filter(|_| self.is_paid) {
            text.to_mut()
                .replace_range(at..=at, &x.unwrap_or(1).to_string());
        }
        text
    }

    pub fn variable(&self, x: Option<u16>) -> Variable {
        match x {
            _ if !self.is_paid => Variable::No,
            Some(_) => Variable::Chosen,
            None => Variable::Open(self.cap.as_ref().map_or(Variable::MOST, |&(_, most)| most)),
        }
    }
}

/// The value for X that follows an ability's name, as in `Brasa 2 no Ogro`, and the rest.
pub fn leading_amount(text: &str) -> Option<(u16, &str)> {
    let mut tokens = Tokens::new(text);
    let x = tokens.amount_of_x(0)?;
    tokens.skip(1);
    Some((x, &text[tokens.offset()..]))
}
