//! How much there may be of each thing.

/// The ceiling of every number that has no lower one of its own.
pub const MAX_NUMBER: u16 = 9999;

/// Something of which there can only be so many.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    LineLength,
    Clauses,
    ListLength,
    /// Of any text that stands for one name.
    NameLength,
    Fighters,
    OwnFighters,
    Conditions,
    Sheets,
    Attacks,
    ImportBytes,
    FormulaDice,
    Nesting,
    OpenAttacks,
    ImportRows,
    ImportColumns,
    /// Of a workbook, which is an archive.
    UnpackedBytes,
    Techniques,
    Resources,
    Modifiers,
    Targets,
    /// Attacks or passives that a list gives one fighter.
    InlineAbilities,
    DuelFighters,
    Encounters,
    Adventurers,
    /// What a form of Discord's holds.
    SheetLength,
    /// Kinds, to a fighter.
    Items,
    /// Beside the first.
    CoGms,
}

impl Limit {
    pub const fn most(self) -> usize {
        match self {
            Self::LineLength => 300,
            Self::Clauses => 10,
            Self::ListLength => 2000,
            Self::NameLength => 100,
            Self::Fighters => 40,
            Self::OwnFighters => 5,
            Self::Conditions => 8,
            Self::Sheets => 200,
            Self::Attacks => 25,
            Self::ImportBytes => 2 << 20,
            Self::FormulaDice => 200,
            Self::Nesting => 20,
            Self::OpenAttacks => 50,
            Self::ImportRows => 10_000,
            Self::ImportColumns => 256,
            Self::UnpackedBytes => 16 << 20,
            Self::Techniques => 15,
            Self::Resources => 4,
            Self::Items => 20,
            Self::CoGms => 3,
            Self::Modifiers => 5,
            Self::Targets => 10,
            Self::InlineAbilities => 5,
            Self::DuelFighters => 10,
            Self::Adventurers => 6,
            Self::Encounters => 100,
            Self::SheetLength => 4000,
        }
    }

    /// The error is the limit that was passed.
    pub fn check(self, amount: usize) -> Result<(), Self> {
        if amount > self.most() {
            return Err(self);
        }
        Ok(())
    }
}
