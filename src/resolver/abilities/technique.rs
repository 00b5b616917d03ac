//! Superpowers, tactic cards, advantages and spells.

use crate::{
    name::Name,
    resolver::{
        Clauses, Effect, Side,
        abilities::{Modifier, Price},
        d8::Colour,
    },
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Technique {
    pub name: Name,
    pub price: Price,
    pub kind: TechniqueKind,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum TechniqueKind {
    Boost(Boost),
    Passive(Vec<Modifier>),
    Action(Vec<Effect>),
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

impl Technique {
    pub fn boost(&self, side: Side) -> Option<&Boost> {
        match &self.kind {
            TechniqueKind::Boost(boost) if boost.side == side => Some(boost),
            TechniqueKind::Boost(_) | TechniqueKind::Passive(_) | TechniqueKind::Action(_) => None,
        }
    }

    pub fn effects(&self) -> Option<&[Effect]> {
        match &self.kind {
            TechniqueKind::Action(effects) => Some(effects),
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

    /// Those of an action, or of a boost's triggers.
    pub fn all_effects(&self) -> Vec<&Effect> {
        match &self.kind {
            TechniqueKind::Boost(boost) => boost
                .clauses
                .triggers()
                .into_iter()
                .map(|one| &one.effect)
                .collect(),
            TechniqueKind::Passive(_) => Vec::new(),
            TechniqueKind::Action(effects) => effects.iter().collect(),
        }
    }
}

impl Boost {
    pub fn holds_against(&self, colour: Colour) -> bool {
        self.against.is_none_or(|only| only == colour)
    }
}
