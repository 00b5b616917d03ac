//! Why a text could not be read.

use super::Quantity;
use crate::{
    limits::Limit,
    name::{BadName, Name},
    resolver::{Game, Side, Supply},
};

#[derive(Debug, Clone, PartialEq, Eq, derive_more::From)]
pub enum Mistake {
    #[from]
    Name(BadName),
    #[from]
    Over(Limit),
    /// A number that is missing, malformed or outside its range.
    #[from]
    Number(Quantity),
    // Declarations
    NoColour,
    NoCount,
    /// Its first words start no declaration.
    UnknownStart(String),
    TwoPools,
    WrongDie(String),
    UnknownClause(Game, String),
    NoEffect,
    OpenQuote,
    NoTarget,
    SecondTarget,
    TargetNotAllowed,
    CoverInAttack,
    EffectInDefence,
    AttackNameIsDeclaration(String),
    // Abilities
    /// `se ferir` with an effect that changes the wounds.
    WoundsAfterWounds,
    /// A clause that belongs to that side only.
    OnlyIn(Side, String),
    UnknownModifier(String),
    OpenModifiers,
    /// It does not work in this game, which is the one at hand.
    ModifierOfOtherGame(Game),
    UnknownEffect(String),
    /// A condition's name that holds words of ours, and has no quotes.
    OurWordInName(String),
    DiceAsCount(String),
    /// `Espada +1`, which may be a name or one more change.
    SignAfterItem(String),
    UnnamedResource,
    EmptyTechnique,
    PoolInTechnique,
    TargetInTechnique,
    PassiveHasPrice,
    AgainstInAttack,
    NoType,
    TwoGuards,
    NothingGuarded,
    TwoHeadings,
    /// An effect, and whom it cannot be for.
    WrongWhom(String, String),
    NoAttacker,
    NoDamageToEqual,
    DicePerTarget,
    NothingToResist(String),
    OnlyInGame(Game, String),
    NobodyToGuard,
    LateHelp,
    UnpaidX,
    NestedSummon,
    NoPlainSum,
    MissingAbility(Name),
    MissingResource(Name),
    NeverAffordable(Supply),
    /// A clause that an `e` joins to a trigger, and that cannot wait for it.
    AfterTrigger(String),

    // Sheets as text
    NoSheetHead,
    IncompleteSheet(Game),
    NotOnSheet,
    NoAbilityName,
    RepeatedName(Name),
    /// The sheet is of this game.
    AttackOfOtherGame(Game),

    // Participants
    Brackets,
    UnknownNumber(String),
    MixedGames,
    TwoLives,
    AfterMention(String),
    // Formulas
    Formula(String),
    EndlessExplosion,
    GluedComment(String),
    /// Dice that are joined to the formula by nothing.
    MoreDice(String),
    /// Of that many dice.
    HowManySides(u16),
    /// `>>` or `<<` after something other than a sum of dice.
    CountOfNumber,
}

impl Mistake {
    /// The span of the line that it is about, as it was typed.
    pub fn span(&self) -> Option<&str> {
        match self {
            Self::UnknownStart(span)
            | Self::OurWordInName(span)
            | Self::DiceAsCount(span)
            | Self::UnknownClause(_, span)
            | Self::WrongDie(span)
            | Self::AttackNameIsDeclaration(span)
            | Self::OnlyIn(_, span)
            | Self::UnknownModifier(span)
            | Self::UnknownEffect(span)
            | Self::WrongWhom(_, span)
            | Self::AfterTrigger(span)
            | Self::UnknownNumber(span)
            | Self::AfterMention(span)
            | Self::Formula(span)
            | Self::GluedComment(span)
            | Self::MoreDice(span)
            | Self::Name(BadName::TooLong(span) | BadName::NotListable(span)) => Some(span),
            _ => None,
        }
    }
    /// The line was understood, and breaks a rule or is cut short. No other wording would help.
    pub fn is_beyond_wording(&self) -> bool {
        matches!(
            self,
            Self::Over(_)
                | Self::SignAfterItem(_)
                | Self::DiceAsCount(_)
                | Self::OpenQuote
                | Self::NoTarget
                | Self::CoverInAttack
                | Self::EffectInDefence
                | Self::WoundsAfterWounds
                | Self::OnlyIn(..)
                | Self::ModifierOfOtherGame(_)
                | Self::OpenModifiers
                | Self::TwoGuards
                | Self::NothingGuarded
                | Self::WrongWhom(..)
                | Self::NoAttacker
                | Self::NoDamageToEqual
                | Self::DicePerTarget
                | Self::NothingToResist(_)
                | Self::OnlyInGame(..)
                | Self::NestedSummon
                | Self::NoPlainSum
                | Self::UnpaidX
        )
    }
}
