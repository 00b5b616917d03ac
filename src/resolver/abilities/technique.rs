//! Superpowers, tactic cards, advantages and spells.

use crate::{
    name::Name,
    resolver::{
        Clauses, Infliction, Side,
        abilities::{Cost, Modifier, Price},
        d8::Colour,
        formula::Formula,
    },
};

#[derive(Debug, Clone, PartialEq)]
pub struct Technique {
    pub name: Name,
    pub price: Price,
    pub kind: TechniqueKind,
}

#[derive(Debug, Clone, PartialEq)]
pub enum TechniqueKind {
    Boost(Boost),
    Passive(Vec<Modifier>),
    Action(Vec<Deed>),
}

/// Clauses that are added to an attack or a defence.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Boost {
    pub side: Side,
    pub is_passive: bool,
    /// A defence's may hold against one colour only.
    pub against: Option<Colour>,
    pub clauses: Clauses,
}

/// One part of an action. All but `Gain` happen to its targets.
#[derive(Debug, Clone, PartialEq)]
pub enum Deed {
    Heal(Amount),
    Harm(Amount),
    Inflict(Infliction),
    /// A condition as it was typed, or `todas`.
    Remove(String),
    Gain(Cost),
    Drain(Cost),
    /// `+1 poder`, by hand.
    Raise(Cost),
    /// `-2 pm`, by hand.
    Lower(Cost),
    Announce(String),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Amount {
    pub formula: Formula,
    pub text: String,
}

impl Technique {
    pub fn boost(&self, side: Side) -> Option<&Boost> {
        match &self.kind {
            TechniqueKind::Boost(boost) if boost.side == side => Some(boost),
            TechniqueKind::Boost(_) | TechniqueKind::Passive(_) | TechniqueKind::Action(_) => None,
        }
    }

    pub fn deeds(&self) -> Option<&[Deed]> {
        match &self.kind {
            TechniqueKind::Action(deeds) => Some(deeds),
            TechniqueKind::Boost(_) | TechniqueKind::Passive(_) => None,
        }
    }

    pub fn is_passive(&self) -> bool {
        match &self.kind {
            TechniqueKind::Boost(boost) => boost.is_passive,
            TechniqueKind::Passive(_) => true,
            TechniqueKind::Action(_) => false,
        }
    }

    /// Whether its owner may add it to that side's roll.
    pub fn is_choice_for(&self, side: Side) -> bool {
        self.boost(side).is_some() && !self.is_passive()
    }
}

impl Boost {
    pub fn holds_against(&self, colour: Colour) -> bool {
        self.against.is_none_or(|only| only == colour)
    }
}

impl Deed {
    /// An action that harms is never taken to be meant for its user.
    pub fn harms(&self) -> bool {
        match self {
            Self::Harm(_) | Self::Drain(_) => true,
            Self::Inflict(infliction) => infliction.harms(),
            Self::Heal(_)
            | Self::Remove(_)
            | Self::Gain(_)
            | Self::Raise(_)
            | Self::Lower(_)
            | Self::Announce(_) => false,
        }
    }
}
