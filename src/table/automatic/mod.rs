//! Fighters that play themselves. `choosing` finds the next step from a table, away from the writer,
//! and `playing` takes it through the referee as a person's tap would.

mod choosing;
mod playing;

use serde::{Deserialize, Serialize};

use crate::{
    name::Tag,
    resolver::{DiceMove, Modifier, Side},
    table::{
        Combat, Enemies, ExchangeId, Fighter, FighterId, NewAction, NewAttack, Owner, PendingId,
        Settings, Table,
    },
};

/// How the present turn stands, for a fighter that plays itself. Each turn begins with none of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Autoplay {
    /// Somebody took a step back, and the table waits for [Continuar].
    pub is_paused: bool,
    pub has_moved: bool,
    /// One that plays itself for this turn only.
    pub covered: Option<FighterId>,
}

#[derive(Clone, Debug)]
pub enum Play {
    Attack(Box<NewAttack>),
    Action(NewAction),
}

/// One thing that a fighter does by itself.
#[derive(Clone, Debug)]
pub enum Step {
    Activate,
    /// With none, it has nothing that it can do.
    Move(Option<Play>),
    /// With none, it lets the choice go.
    Answer(PendingId, Option<Play>),
    Pass,
    Dice(ExchangeId, Side, DiceMove),
    Defend(ExchangeId),
    Technique(ExchangeId, Side, Tag),
    /// For that target's defence, or else for the attack.
    Help(ExchangeId, Tag, Option<FighterId>),
    EndAdventure,
}

impl Step {
    /// What it does instead, if the referee refuses it.
    pub fn given_up(&self) -> Option<Self> {
        match self {
            Self::Move(Some(_)) => Some(Self::Move(None)),
            Self::Answer(id, Some(_)) => Some(Self::Answer(*id, None)),
            Self::Move(None)
            | Self::Answer(_, None)
            | Self::Activate
            | Self::Pass
            | Self::Dice(..)
            | Self::Defend(_)
            | Self::Technique(..)
            | Self::Help(..)
            | Self::EndAdventure => None,
        }
    }
}

impl Fighter {
    /// One with no numbers waits for its owner.
    pub fn plays_itself(&self, rules: Settings) -> bool {
        let by_rule = || {
            rules.enemies == Enemies::Automatic
                && self.owner == Owner::Gm
                && !self.belongs_to_party()
        };
        self.automatic.unwrap_or_else(by_rule) && self.game().is_some()
    }

    pub fn can_take_turn(&self, rules: Settings) -> bool {
        self.stands() && !self.combatant(rules).has(&Modifier::LosesTurn)
    }

    pub fn knows_an_action(&self) -> bool {
        let mut techniques = self.kit().techniques.iter();
        techniques.any(|technique| technique.effects().is_some())
    }

    /// A hidden fighter is taken to have something.
    pub fn has_something_to_play(&self) -> bool {
        let has_deed =
            self.veil.is_some() || self.knows_an_action() || !self.kit().attacks.is_empty();
        self.game()
            .is_some_and(|game| has_deed || game.basic_attack().is_some())
    }
}

impl Combat {
    pub(in crate::table) fn belongs_to_a_player(&self, id: FighterId) -> bool {
        self.fighter(id).is_some_and(|one| one.owner != Owner::Gm)
    }

    pub fn is_automatic(&self, id: FighterId, rules: Settings) -> bool {
        self.autoplay.covered == Some(id)
            || self.fighter(id).is_some_and(|one| one.plays_itself(rules))
    }

    /// Whether the turn, or the choice of who has it, is with those who play themselves.
    pub fn has_automatic_turn(&self, rules: Settings) -> bool {
        let mut due = self
            .current()
            .into_iter()
            .chain(self.candidates())
            .peekable();
        due.peek().is_some()
            && due.all(|one| self.is_automatic(one.id, rules))
            && self.last_side().is_none()
    }
}

impl Table {
    /// Whether it is worth looking for a step. It is asked after every action, so it is quick.
    pub fn may_play_itself(&self) -> bool {
        let (Ok(combat), rules) = (self.live(), self.rules()) else {
            return false;
        };
        let is_automatic = |id| combat.is_automatic(id, rules);
        let has_any = combat.autoplay.covered.is_some()
            || combat.fighters.iter().any(|one| one.plays_itself(rules));
        let has_choice = || combat.pending.iter().any(|one| is_automatic(one.owner));
        let goes_on = || {
            !combat.autoplay.is_paused
                && (combat.has_automatic_turn(rules) || has_choice() || combat.is_adventure_over())
        };
        has_any && (goes_on() || !self.waiting().is_empty())
    }
}
