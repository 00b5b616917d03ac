//! A channel's whole game, as far as one action needs it.

use serde::{Deserialize, Serialize};

use crate::{
    resolver::{Combatant, Game, Illegal, is_default},
    table::{
        ChannelId, Combat, CombatStamp, Event, Exchange, ExchangeId, Fighter, FighterId, GuildId,
        Moment, Refusal, Settings, Stale, TurnStamp, UserId,
    },
};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Table {
    pub channel: ChannelId,
    pub guild: Option<GuildId>,
    pub settings: Settings,
    /// Counts the things that have happened here.
    pub seq: i64,
    /// The latest combat, which may have ended. It holds the history and the undo steps of the
    /// party too, so a party that has yet to fight has an empty one.
    pub combat: Option<Combat>,
    /// The combat's open exchanges, and any other that the action needs.
    pub exchanges: Vec<Exchange>,
    /// The party, once anybody has entered it or a combat has ended here.
    pub party: Option<Combat>,
    /// The caller runs a party in another channel. It is looked up only where it may be offered.
    pub has_party_elsewhere: bool,
}

/// What undo puts back.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct UndoStep {
    pub change: Event,
    pub before: Combat,
    pub settings: Option<Settings>,
    pub exchange: Option<ExchangeId>,
    /// The party, if the change touched it.
    #[serde(default, rename = "team", skip_serializing_if = "is_default")]
    pub party: Option<Combat>,
    /// The attack that activated its fighter, and is undone together with that.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leads_to: Option<ExchangeId>,
    /// The open attacks that the change voided or took a target from, as they were.
    #[serde(default, skip_serializing_if = "is_default")]
    pub disturbed: Vec<Exchange>,
}

impl Table {
    pub fn live(&self) -> Result<&Combat, Refusal> {
        self.combat
            .as_ref()
            .filter(|combat| !combat.ended)
            .ok_or(Refusal::NoCombat)
    }

    pub(in crate::table) fn live_mut(&mut self) -> Result<&mut Combat, Refusal> {
        self.combat
            .as_mut()
            .filter(|combat| !combat.ended)
            .ok_or(Refusal::NoCombat)
    }

    /// The party, if anybody is in it.
    pub fn party(&self) -> Result<&Combat, Refusal> {
        self.party
            .as_ref()
            .filter(|party| !party.fighters.is_empty())
            .ok_or(Refusal::NoParty)
    }

    /// What damage, healing and the like act on: the live combat, or else the party.
    pub fn in_play(&self) -> Result<&Combat, Refusal> {
        self.live()
            .or_else(|no_combat| self.party().map_err(|_| no_combat))
    }

    pub(in crate::table) fn in_play_mut(&mut self) -> Result<&mut Combat, Refusal> {
        if self.live().is_ok() {
            return self.live_mut();
        }
        self.party
            .as_mut()
            .filter(|party| !party.fighters.is_empty())
            .ok_or(Refusal::NoCombat)
    }

    /// The settings, as they hold now.
    pub fn rules(&self) -> Settings {
        self.in_play()
            .map_or(self.settings, |combat| combat.rules(self.settings))
    }

    /// The settings of the open combat, or of the next.
    pub fn fight_rules(&self) -> Settings {
        self.live()
            .map_or(self.settings, |combat| combat.rules(self.settings))
    }

    /// What a newcomer enters: the live combat, or else the party, even with nobody in it.
    pub fn gathering(&self) -> Result<&Combat, Refusal> {
        self.live()
            .or_else(|no_combat| self.party.as_ref().ok_or(no_combat))
    }

    pub(in crate::table) fn gathering_mut(&mut self) -> Result<&mut Combat, Refusal> {
        if self.live().is_ok() {
            return self.live_mut();
        }
        self.party.as_mut().ok_or(Refusal::NoCombat)
    }

    /// The party's buttons serve whatever is in play when they are pressed.
    pub fn check_stamp(&self, stamp: CombatStamp) -> Result<(), Refusal> {
        if stamp != CombatStamp::PARTY {
            self.same_combat(stamp)?;
        }
        Ok(())
    }

    /// Where the fighters of an exchange are, if they still are anywhere.
    pub fn combat_of(&self, exchange: &Exchange) -> Option<&Combat> {
        let combat = self
            .combat
            .as_ref()
            .filter(|combat| Some(combat.id) == exchange.combat)?;
        if exchange.is_on_party {
            self.party.as_ref().filter(|_| combat.ended)
        } else {
            Some(combat)
        }
    }

    /// The newest fighter of a fight that has begun.
    pub(in crate::table) fn last_to_enter(&self) -> Option<FighterId> {
        self.live()
            .ok()
            .filter(|combat| combat.round > 0)
            .map(|combat| combat.last_fighter)
    }

    pub fn moment(&self) -> Option<Moment> {
        self.live().ok().map(Combat::moment)
    }

    /// The combat, if a button that carries `stamp` belongs to it.
    pub fn same_combat(&self, stamp: CombatStamp) -> Result<&Combat, Refusal> {
        let combat = self.live()?;
        if combat.combat_stamp != stamp {
            return Err(Stale::Panel.into());
        }
        Ok(combat)
    }

    /// The combat, if a button that carries `stamp` belongs to its present turn.
    pub fn same_turn(&self, stamp: TurnStamp) -> Result<&Combat, Refusal> {
        let combat = self.live()?;
        if combat.turn_stamp != stamp {
            return Err(Stale::Panel.into());
        }
        Ok(combat)
    }

    pub fn is_gm(&self, user: UserId) -> bool {
        self.in_play().is_ok_and(|combat| combat.is_gm(user))
    }

    pub fn game(&self) -> Game {
        self.live().map_or(self.settings.game, |combat| combat.game)
    }

    /// Whether `game` can be played here now.
    pub fn check_game(&self, game: Game) -> Result<(), Refusal> {
        match self.live() {
            Ok(combat) if combat.game != game => Err(Illegal::WrongGame(combat.game).into()),
            Err(_) if game.needs_numbers() && self.waiting().is_empty() => {
                Err(Refusal::NeedsCombat(game))
            }
            Ok(_) | Err(_) => Ok(()),
        }
    }

    /// A fighter of the live combat, or else of the party.
    pub fn fighter(&self, id: FighterId) -> Option<&Fighter> {
        self.in_play().ok()?.fighter(id)
    }

    pub(in crate::table) fn combatant(&self, id: Option<FighterId>) -> Option<Combatant<'_>> {
        Some(self.fighter(id?)?.combatant(self.rules()))
    }

    pub fn exchange(&self, id: ExchangeId) -> Result<&Exchange, Refusal> {
        self.exchanges
            .iter()
            .find(|exchange| exchange.id == id)
            .ok_or(Refusal::Gone)
    }

    pub(in crate::table) fn exchange_mut(
        &mut self,
        id: ExchangeId,
    ) -> Result<&mut Exchange, Refusal> {
        self.exchanges
            .iter_mut()
            .find(|exchange| exchange.id == id)
            .ok_or(Refusal::Gone)
    }

    /// The combat's attacks that still wait, oldest first.
    pub fn waiting(&self) -> Vec<&Exchange> {
        let mut open: Vec<_> = self
            .exchanges
            .iter()
            .filter(|one| one.waits_in_combat())
            .collect();
        open.sort_by_key(|exchange| exchange.id);
        open
    }

    /// The exchanges that are new, or differ from those of an `earlier` table.
    pub fn exchanges_changed_since<'a>(
        &'a self,
        earlier: &'a Self,
    ) -> impl Iterator<Item = &'a Exchange> {
        self.exchanges
            .iter()
            .filter(|&exchange| earlier.exchange(exchange.id).ok() != Some(exchange))
    }
}
