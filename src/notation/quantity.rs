//! The numbers that people give, each with its range.

use crate::limits::{Limit, MAX_NUMBER};

/// As an error, it is the quantity that was missing, malformed or out of range.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Quantity {
    /// What a refusal calls it.
    pub subject: &'static str,
    pub least: u16,
    pub most: u16,
    pub example: &'static str,
}

const ROLL: &str = "/rolar 2d6+3";

impl Quantity {
    pub const TURNS_A_ROUND: Self = Self::from(
        1,
        "O número de turnos",
        "Chefe (vigor 12, defesa 3, 2 turnos)",
    )
    .up_to(4);
    pub const TURNS: Self = Self::from(1, "A duração, em rodadas,", "Choque 2 rodadas");
    pub const AMOUNT: Self = Self::from(1, "A quantidade", "/dano alvo:Goblin quantidade:2");
    pub const COPIES: Self = Self::from(1, "O número de cópias", "Goblin x3 (vigor 3, defesa 2)")
        .up_to(Limit::Fighters.most() as u16);
    pub const FORMULA_DICE: Self =
        Self::from(1, "A quantidade de dados", ROLL).up_to(Limit::FormulaDice.most() as u16);
    pub const SIDES: Self = Self::from(1, "O número de lados", ROLL).up_to(1000);
    pub const REPEATS: Self = Self::from(1, "O número de repetições", "/rolar 3#d20+2").up_to(20);
    pub const CONSTANT: Self = Self::from(0, "Cada número", ROLL);

    pub(super) const fn from(least: u16, subject: &'static str, example: &'static str) -> Self {
        Self {
            subject,
            least,
            most: MAX_NUMBER,
            example,
        }
    }

    pub(super) const fn up_to(self, most: u16) -> Self {
        Self { most, ..self }
    }

    pub fn check(self, number: impl TryInto<u16>) -> Result<u16, Self> {
        match number.try_into() {
            Ok(number) if (self.least..=self.most).contains(&number) => Ok(number),
            _ => Err(self),
        }
    }

    pub fn parse(self, digits: &str) -> Result<u16, Self> {
        self.check(digits.parse::<u16>().map_err(|_| self)?)
    }
}
