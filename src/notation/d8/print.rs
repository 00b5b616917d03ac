//! Writing declarations, so that they read back the same.

use std::fmt;

use crate::resolver::d8::{Clause, Colour, DeclaredPool, Face, Trigger, TriggerEffect};

pub fn colour_word(colour: Colour) -> &'static str {
    match colour {
        Colour::Red => "vermelho",
        Colour::Yellow => "amarelo",
        Colour::Blue => "azul",
    }
}

impl fmt::Display for DeclaredPool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut pool = Vec::new();
        pool.extend(self.colour.map(|colour| colour_word(colour).to_owned()));
        pool.extend(self.size.map(|size| size.get().to_string()));

        let mut parts: Vec<String> = self.clauses.iter().map(Clause::to_string).collect();
        if !pool.is_empty() {
            parts.insert(0, pool.join(" "));
        }
        f.write_str(&parts.join(", "))
    }
}

impl fmt::Display for Clause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rerolls(0) => f.write_str("sem rerrolagem"),
            Self::Rerolls(dice) => write!(f, "rerrola {dice}"),
            Self::OpenRerolls => f.write_str("rerrola qualquer"),
            Self::Threshold(face) => write!(f, "sucesso {face}+"),
            Self::AsSuccess(face) => write!(f, "{face} = sucesso"),
            Self::AsCritical(face) => write!(f, "{face} = crítico"),
            Self::Cover => f.write_str("cobertura"),
            Self::Trigger(trigger) => trigger.fmt(f),
        }
    }
}

impl fmt::Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let faces: Vec<String> = self.faces.iter().map(Face::to_string).collect();
        write!(f, "{}: ", faces.join("+"))?;
        match &self.effect {
            TriggerEffect::Inflict(infliction) => infliction.fmt(f),
            TriggerEffect::ExtraWounds(1) => f.write_str("+1 ferimento"),
            TriggerEffect::ExtraWounds(wounds) => write!(f, "+{wounds} ferimentos"),
            TriggerEffect::Pierce => f.write_str("perfurar"),
            TriggerEffect::Announce(text) => write!(f, "\"{text}\""),
        }
    }
}
