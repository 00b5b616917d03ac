//! Superpowers, tactic cards, advantages and spells.

use super::{Against, Guard, Threat};
use crate::{
    name::Name,
    resolver::{
        Clauses, Effect, Side,
        abilities::{Modifier, Price},
    },
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Technique {
    pub name: Name,
    pub price: Price,
    pub kind: TechniqueKind,
    pub scope: Scope,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum TechniqueKind {
    Boost(Boost),
    Passive(Option<Guard>, Vec<Modifier>),
    /// It fires by itself or, with a price or a choice, becomes a button.
    Reaction(Occasion, Vec<Effect>),
    Action(Vec<Effect>),
}

/// Whom a boost or a passive is for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Scope {
    #[default]
    Owner,
    /// Another of the owner's side.
    Ally,
    EachAlly,
    EachEnemy,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    CombatStart,
    RoundStart,
    TurnStart,
    TurnEnd,
    Hurt,
    Fall,
    /// It has brought an enemy down.
    Defeat,
}

impl Occasion {
    pub fn has_an_attacker(self) -> bool {
        matches!(self, Self::Hurt | Self::Fall)
    }
}

/// Clauses that are added to an attack or a defence.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Boost {
    pub side: Side,
    pub is_passive: bool,
    /// A defence's may hold against some colours or types only.
    pub against: Option<Against>,
    /// `recebe o ataque`.
    pub intercepts: bool,
    pub clauses: Clauses,
}

impl Technique {
    /// Whether `other` is this technique, with any amount for its X.
    pub fn is_same_ability(&self, other: &Self) -> bool {
        self.price
            .family(&self.name)
            .same(&other.price.family(&other.name))
    }
    pub fn boost(&self, side: Side) -> Option<&Boost> {
        match &self.kind {
            TechniqueKind::Boost(boost) if boost.side == side => Some(boost),
            TechniqueKind::Boost(_)
            | TechniqueKind::Passive(..)
            | TechniqueKind::Reaction(..)
            | TechniqueKind::Action(_) => None,
        }
    }

    pub fn effects(&self) -> Option<&[Effect]> {
        match &self.kind {
            TechniqueKind::Action(effects) => Some(effects),
            TechniqueKind::Boost(_) | TechniqueKind::Passive(..) | TechniqueKind::Reaction(..) => {
                None
            }
        }
    }

    pub fn reaction(&self) -> &[Effect] {
        if let TechniqueKind::Reaction(_, effects) = &self.kind {
            effects
        } else {
            &[]
        }
    }

    pub fn is_passive(&self) -> bool {
        match &self.kind {
            TechniqueKind::Boost(boost) => boost.is_passive,
            TechniqueKind::Passive(..) | TechniqueKind::Reaction(..) => true,
            TechniqueKind::Action(_) => false,
        }
    }

    /// Whether its owner may add it to that side's roll.
    pub fn is_choice_for(&self, side: Side) -> bool {
        self.scope == Scope::Owner && self.is_chosen_on(side)
    }

    /// Whether its owner may add it to that side's roll of an ally.
    pub fn is_help_for(&self, side: Side) -> bool {
        self.scope == Scope::Ally && self.is_chosen_on(side)
    }

    /// Whether its owner takes the attack in the ally's place.
    pub fn intercepts(&self) -> bool {
        self.boost(Side::Defence)
            .is_some_and(|boost| boost.intercepts)
    }

    fn is_chosen_on(&self, side: Side) -> bool {
        self.boost(side).is_some() && !self.is_passive()
    }

    pub fn is_aura(&self) -> bool {
        self.scope != Scope::Owner && self.is_passive()
    }

    pub fn reacts_to(&self, wanted: Occasion) -> bool {
        matches!(self.kind, TechniqueKind::Reaction(occasion, _) if occasion == wanted)
    }

    /// As it holds for somebody else: its owner's guards are settled.
    pub fn lent(&self, holds: impl Fn(&Guard) -> bool) -> Self {
        let mut lent = Self {
            scope: Scope::Owner,
            ..self.clone()
        };
        match &mut lent.kind {
            TechniqueKind::Boost(boost) => boost.clauses = boost.clauses.lent(&self.name, holds),
            TechniqueKind::Passive(guard, modifiers) => {
                if guard
                    .take_if(|guard| !guard.is_on_target())
                    .is_some_and(|guard| !holds(&guard))
                {
                    modifiers.clear();
                }
            }
            TechniqueKind::Action(_) | TechniqueKind::Reaction(..) => {}
        }
        lent
    }

    pub fn asks_about_the_target(&self) -> bool {
        match &self.kind {
            TechniqueKind::Boost(boost) => boost.clauses.ask_about_the_target(),
            TechniqueKind::Passive(guard, _) => guard.as_ref().is_some_and(Guard::is_on_target),
            TechniqueKind::Action(_) | TechniqueKind::Reaction(..) => false,
        }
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
            TechniqueKind::Passive(..) => Vec::new(),
            TechniqueKind::Action(effects) | TechniqueKind::Reaction(_, effects) => {
                effects.iter().collect()
            }
        }
    }
}

impl Boost {
    pub fn holds_against(&self, threat: &Threat) -> bool {
        threat.is_met_by(self.against.as_ref())
    }
}
