//! Every way in which a request can be turned down. A refusal changes nothing.

use super::ExchangeId;
use crate::{
    name::{BadName, Name, NoMatch},
    notation::{Limit, Mistake, spreadsheet::Unreadable},
    resolver::{
        Game,
        d8::{Colour, Side, Unmodifiable},
        formula::Undefined,
    },
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Refusal {
    Mistake(Mistake),
    Stale(Stale),
    /// What a button names no longer exists, or is not the presser's to see.
    Gone,
    // Authority
    GmOnly(Name),
    NotYours(Name),
    NotYourTurn(Name),
    NoFighterOfYours,
    /// A bot was named as a player, and could never take its turn.
    BotPlayer,
    Secret(Name),
    // Combats
    NoCombat,
    NotStarted,
    NobodyToStart,
    NoFighter(NoMatch),
    Defeated(Name),
    AlreadyIn(Name),
    /// It does not belong to this game, which is the combat's.
    WrongGame(Game),
    GameFixed(Game),
    SheetOfOtherGame(Name, Game),
    MissingNumbers(Name, Game),
    NothingToAdjust(Name),
    NoReserve,
    NoCondition(NoMatch),
    NothingToUndo,
    NoHistory,
    // Exchanges
    NeedsDragoesCombat,
    /// A word that is no attack or defence of Dragões.
    UnknownPlay(String),
    WhichAttacker(Vec<Name>),
    WhichDefender(Vec<Name>),
    WhichTarget(Vec<Name>),
    WhichSheet {
        attack: Name,
        sheets: Vec<Name>,
    },
    SelfTarget(Name),
    TargetFirst,
    WrongColour(Colour),
    NothingToDefend(Game),
    NothingToModify,
    NotRolled(Side),
    Sealed,
    Unmodifiable(Unmodifiable),
    // Sheets and tools
    NoSheet(NoMatch),
    NoAttack(NoMatch),
    AttackOfOtherGame(Name, Game),
    NameInUse(Name),
    Unreadable(Unreadable),
    DownloadFailed,
    Undefined(Undefined),
}

/// A button that was overtaken, and what can be shown in its place.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stale {
    Card(ExchangeId),
    Cancelled,
    Void,
    Panel,
    /// It has done its one job.
    Used,
}

impl From<Mistake> for Refusal {
    fn from(mistake: Mistake) -> Self {
        Self::Mistake(mistake)
    }
}

impl From<BadName> for Refusal {
    fn from(bad: BadName) -> Self {
        Self::Mistake(bad.into())
    }
}

impl From<Limit> for Refusal {
    fn from(limit: Limit) -> Self {
        Self::Mistake(Mistake::Over(limit))
    }
}

impl From<Stale> for Refusal {
    fn from(stale: Stale) -> Self {
        Self::Stale(stale)
    }
}
