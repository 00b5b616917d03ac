//! Writing declarations, so that they read back the same.

use std::fmt;

use crate::resolver::{
    self, Numbers,
    d8::{Clause, Colour, DeclaredPool, Number},
};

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
            Self::Dice(dice @ (1 | -1)) => write!(f, "{dice:+} dado"),
            Self::Dice(dice) => write!(f, "{dice:+} dados"),
            Self::Worth(face, successes) => write!(f, "{face} vale {successes}"),
            Self::Chain(face, dice) => write!(f, "cada {face}: {}", Self::Dice(dice.cast_signed())),
            Self::CancelCriticals => f.write_str("anula críticos"),
            Self::IgnoreCover => f.write_str("ignora cobertura"),
            Self::Reduce(wounds) => write!(f, "reduz {wounds}"),
            Self::Cover => f.write_str("cobertura"),
            Self::RerollsAgain(dice) => write!(f, "rerrola {dice} de novo"),
            Self::Spoil(dice) => write!(f, "rerrola {dice} do atacante"),
            Self::Type(name) => write!(f, "tipo {name}"),
            Self::If(guard, clause) => write!(f, "{guard}: {clause}"),
            Self::Trigger(trigger) => trigger.fmt(f),
        }
    }
}

pub fn numbers_text(numbers: &Numbers) -> Vec<String> {
    let get = |number| numbers.get(resolver::Number::D8(number));
    let mut parts = Vec::new();
    match (get(Number::Vigor), get(Number::SecondWind)) {
        (Some(vigor), Some(second)) => parts.push(format!("vigor {vigor}+{second}")),
        (Some(vigor), None) => parts.push(format!("vigor {vigor}")),
        (None, Some(second)) => parts.push(format!("fôlego {second}")),
        (None, None) => {}
    }
    match Colour::ALL.map(|colour| get(Number::Defence(colour))) {
        [Some(red), Some(yellow), Some(blue)] if red == yellow && red == blue => {
            parts.push(format!("defesa {red}"))
        }
        [Some(red), Some(yellow), Some(blue)] => {
            parts.push(format!("defesa {red}/{yellow}/{blue}"))
        }
        some => {
            for (colour, dice) in Colour::ALL.into_iter().zip(some) {
                parts.extend(dice.map(|dice| format!("defesa {} {dice}", colour_word(colour))));
            }
        }
    }
    parts.extend(get(Number::Rerolls).map(|dice| format!("rerrola {dice}")));
    parts
}
