//! An attack's colour and types, and what a target has to set against them.

use serde::{Deserialize, Serialize};

use super::{Guard, Trigger};
use crate::{
    name::Name,
    resolver::{combatant::Combatant, d8::Colour, is_default},
};

#[derive(Debug, Clone, Default)]
pub struct Threat {
    pub colour: Option<Colour>,
    /// `tipo fogo`.
    pub types: Vec<Name>,
}

/// `contra azul ou fogo`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Against {
    pub colours: Vec<Colour>,
    pub types: Vec<Name>,
    /// `de tudo`: any attack, and the damage of effects too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_everything: bool,
}

impl Threat {
    /// What is against nothing in particular is against everything.
    pub fn is_met_by(&self, against: Option<&Against>) -> bool {
        let Some(Against {
            colours,
            types,
            is_everything: false,
        }) = against
        else {
            return true;
        };
        let has_type = |one: &Name| self.types.iter().any(|own| own.same(one));
        self.colour.is_some_and(|colour| colours.contains(&colour)) || types.iter().any(has_type)
    }
}

/// What an attack finds in one target.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Facing {
    /// The guards of its triggers that this target did not meet when it was declared.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unmet: Vec<Guard>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_immune: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shield: u32,
}

impl Facing {
    pub fn read_guards<'a, S>(
        &mut self,
        triggers: impl Iterator<Item = &'a Trigger>,
        target: &Combatant<'_, S>,
    ) {
        let guards = triggers.filter_map(|trigger| trigger.effect.guard.as_ref());
        let is_unmet =
            |guard: &&Guard| guard.is_on_target() && !guard.holds(None, target.bearer.as_slice());
        self.unmet = guards.filter(is_unmet).cloned().collect();
    }

    pub fn measure<S>(&mut self, threat: &Threat, target: &Combatant<'_, S>) {
        self.is_immune = target.is_immune_to_any(&threat.types);
        self.shield = target.shield;
    }

    pub fn lets_fire(&self, trigger: &Trigger) -> bool {
        trigger
            .effect
            .guard
            .as_ref()
            .is_none_or(|guard| !self.unmet.contains(guard))
    }
}
