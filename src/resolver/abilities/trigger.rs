//! `WHEN: EFFECT`.

use serde::{Deserialize, Serialize};

use crate::{
    name::Name,
    resolver::{Effect, d8::Face, is_default},
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Timing {
    #[default]
    Once,
    /// Once for each time that the dice show its faces.
    Each,
    /// Once, if the target lost any life.
    IfHurt,
}

/// A trigger that asks for no dice always fires.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trigger {
    /// It needs a die with each of these.
    pub faces: Vec<Face>,
    /// And, for each of these lists, another die with any face in it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub either: Vec<Vec<Face>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub timing: Timing,
    pub effect: Effect,
    /// The technique by which an ally lent it. That ally is its owner.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lent_by: Option<Name>,
}

fn bit(face: Face) -> u8 {
    1 << (face.get() - 1)
}

impl Trigger {
    pub fn always(effect: Effect) -> Self {
        Self {
            faces: Vec::new(),
            either: Vec::new(),
            timing: Timing::Once,
            effect,
            lent_by: None,
        }
    }

    pub fn needs_dice(&self) -> bool {
        !self.faces.is_empty() || !self.either.is_empty()
    }

    /// How many times it fires on these dice.
    pub fn times(&self, dice: &[Face]) -> u32 {
        if !self.needs_dice() {
            return 1;
        }
        // By Hall's theorem, each want can have a die of its own if no set of faces has more wants
        // within it than dice.
        let sets = if self.either.is_empty() {
            self.faces
                .iter()
                .filter_map(|&face| self.room_in(bit(face), dice))
                .min()
        } else {
            (1..=u8::MAX)
                .filter_map(|set| self.room_in(set, dice))
                .min()
        };
        let sets = sets.unwrap_or(0) as u32;
        match self.timing {
            Timing::Each => sets,
            Timing::Once | Timing::IfHurt => sets.min(1),
        }
    }

    /// How many times over the dice meet the wants that lie within a set of faces.
    fn room_in(&self, set: u8, dice: &[Face]) -> Option<usize> {
        let is_in = |&face: &Face| set & bit(face) != 0;
        let exact = self.faces.iter().filter(|face| is_in(face)).count();
        let loose = self
            .either
            .iter()
            .filter(|faces| faces.iter().all(is_in))
            .count();
        let shown = dice.iter().filter(|face| is_in(face)).count();
        shown.checked_div(exact + loose)
    }
}
