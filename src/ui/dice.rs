//! Dice in a line of text: our emojis where there are any, digits otherwise.

use std::{collections::HashMap, sync::OnceLock};

use super::{links::CommandIds, pictures::Icon};
use crate::resolver::d8::{Colour, Face, Grade};

/// The id of each icon's emoji, from when it is uploaded.
#[derive(Debug)]
pub struct Emojis(HashMap<Icon, OnceLock<u64>>);

impl Default for Emojis {
    fn default() -> Self {
        Self(Icon::all().map(|icon| (icon, OnceLock::new())).collect())
    }
}

impl Emojis {
    pub fn get(&self, icon: Icon) -> Option<u64> {
        self.0.get(&icon)?.get().copied()
    }

    pub fn set(&self, icon: Icon, id: u64) {
        if let Some(slot) = self.0.get(&icon) {
            slot.get_or_init(|| id);
        }
    }

    pub fn are_all_there(&self) -> bool {
        self.0.values().all(|id| id.get().is_some())
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct DiceStyle<'a> {
    pub faces: Option<&'a Emojis>,
    pub test_dice: bool,
    pub commands: Option<&'a CommandIds>,
}

impl DiceStyle<'_> {
    /// This style, then one with digits, for where emojis would not fit.
    pub fn or_digits(self) -> [Self; 2] {
        [
            self,
            Self {
                faces: None,
                ..self
            },
        ]
    }

    pub fn test_note(self) -> String {
        crate::ui::text::when(self.test_dice, "🧪 dados de teste")
    }

    fn emoji(self, icon: Icon) -> Option<String> {
        Some(format!("<:{}:{}>", icon.name(), self.faces?.get(icon)?))
    }

    pub fn d8(self, colour: Colour, face: Face, grade: Grade) -> String {
        self.emoji(Icon::D8(colour, face, grade))
            .unwrap_or_else(|| {
                let wild = if face == Face::WILD { "♦" } else { "" };
                match grade {
                    Grade::Failure => format!("~~{face}~~"),
                    Grade::Miss => format!("{face}{wild}"),
                    Grade::Success => format!("**{face}{wild}**"),
                    Grade::Critical => format!("**{face}{wild}★**"),
                }
            })
    }

    pub fn d6(self, face: u16) -> String {
        self.emoji(Icon::D6(face))
            .unwrap_or_else(|| format!("`{face}`"))
    }
}
