//! Every way in which a table turns an action down. A refusal changes nothing.

use crate::{
    limits::Limit,
    name::{BadName, Name, NoMatch},
    resolver::{Game, Illegal, Technique},
    table::{ExchangeId, Unaffordable},
};

#[derive(Debug, Clone, PartialEq, derive_more::From)]
pub enum Refusal {
    #[from]
    Name(BadName),
    #[from]
    Over(Limit),
    #[from]
    Illegal(Illegal),
    #[from]
    Stale(Stale),
    /// What a button names no longer exists, or is not the presser's to see.
    Gone,
    /// A fighter that an older message names has left.
    FighterLeft,
    /// Something that must hold does not. It is our fault, and is reported as one.
    Bug(&'static str),
    // Authority
    GmOnly(Name),
    NotYours(Name),
    NotYourTurn(Name),
    NoFighterOfYours,
    /// The user is no member of a party that has no GM.
    EmptySeat,
    /// A bot was named as a player, and could never take its turn.
    BotPlayer,
    Secret(Name),
    // Combats
    NoCombat,
    NotStarted,
    NobodyToStart,
    NoFighter(NoMatch),
    Defeated(Name),
    OutOfAction(Name),
    NameTaken(Name),
    /// That side must first say who acts.
    MustChoose(Name),
    AlreadyIn(Name),
    GameFixed(Game),
    SheetOfOtherGame(Name, Game),
    MissingNumbers(Name, Game),
    NothingToAdjust(Name),
    /// A number has a sign, and its fighter has no such number yet.
    NothingToChange(Name),
    NoReserve,
    NoCondition(NoMatch),
    NothingToUndo,
    // Exchanges
    NeedsCombat(Game),
    WhichAttacker(Vec<Name>),
    WhichDefender(Vec<Name>),
    WhichTarget(Game, Vec<Name>),
    SelfTarget(Name),
    TargetFirst,

    NothingToModify,
    WhoseDefence(Vec<Name>),
    /// A result can no longer be modified.
    Sealed,

    // Abilities
    Unaffordable(Name, Unaffordable),
    /// A technique was called on in a way that it is not used.
    WrongUse(Box<Technique>),
    UnknownTechnique(Name),
    /// It was used here already, or is for another colour.
    UselessTechnique(Name),
    /// The most targets that it reaches.
    OutOfReach(u16),
    /// It has a price, and would change nothing.
    NoChange,

    // The party
    NoParty,
    NotInParty,
    RestInFight,
    /// A list was typed after a side had fallen.
    FightIsOver,
    CannotDelay(Name),
    PartyIsFighting,
    PartyIsHere,

    // Duels
    /// The open combat has this GM.
    NotADuel(Name),
    NoGmInDuel,
    NotInDuels,
    NoOpponent,
    CombatIsOpen,

    // Simulations
    CannotSimulate {
        game: Game,
        without_numbers: Vec<Name>,
        without_attacks: Vec<Name>,
    },
    NobodyToFight,
    OutOfTime,
    NothingToRedo,
    /// A member of the party, and who plays it.
    HeroOf(Name, Name),
    AlreadyInParty(Name),
    /// Only the GM's fighters lie in wait, and only as they enter a combat.
    CannotAmbush,
    /// A new item, whose name is nearly that of another.
    NearItem(NoMatch),
    /// A giver, and what it has that is no item.
    NotAnItem(Name),
    GiftToSelf,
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
