//! Answering an attack: which one, by whom, and with what.

use super::Referee;
use crate::{
    name::Name,
    resolver::{Defence, Side},
    table::{Exchange, ExchangeId, Fighter, FighterId, Party, Refusal, state::only},
};

impl Referee<'_> {
    /// `/defesa`, among the table's exchanges: those of the combat, and the recent ones aimed at no
    /// fighter. `named` is a fighter in a combat, and a mere label outside one.
    pub fn defend(
        &mut self,
        defence: &Defence,
        named: Option<&str>,
    ) -> Result<ExchangeId, Refusal> {
        self.table.check_game(defence.game())?;
        let mut fighter = None;
        let mut label = None;
        if let Some(typed) = named {
            match self.table.live() {
                Ok(combat) => fighter = Some(combat.finder(self.call).own(typed)?.id),
                Err(_) => label = Some(Name::new(typed)?),
            }
        }

        let answered = self
            .attack_on_own(defence, fighter)
            .or_else(|| self.attack_on_nobody());
        let Some(exchange) = answered else {
            return self.lone_defence(defence, fighter, label);
        };
        let id = exchange.id;
        if exchange.needs_target()
            && let Some(fighter) = fighter
        {
            self.set_target(id, fighter)?;
        }
        if let Some(label) = label {
            self.table.exchange_mut(id)?.against = Some(Party::label(label));
        }
        self.answer(id, defence)?;
        Ok(id)
    }

    fn undefended(&self) -> impl Iterator<Item = &Exchange> {
        self.table
            .exchanges
            .iter()
            .filter(|exchange| exchange.is_undefended())
    }

    /// Whether `/defesa` may be meant for this attack on no fighter.
    fn takes_free_attack(&self, exchange: &Exchange) -> bool {
        let is_recent = exchange.changed_at >= self.call.now.days_ago(1);
        is_recent
            && !self
                .table
                .live()
                .is_ok_and(|combat| combat.game.needs_numbers())
    }

    /// The oldest on `fighter` or else on any of the user's, preferring one that the defence suits.
    fn attack_on_own(&self, defence: &Defence, fighter: Option<FighterId>) -> Option<&Exchange> {
        let is_on_own = |exchange: &&Exchange| {
            let Some(target) = &exchange.against else {
                return false;
            };
            match fighter {
                Some(_) => target.fighter == fighter,
                None => {
                    target.user == Some(self.user())
                        && (target.fighter.is_some() || self.takes_free_attack(exchange))
                }
            }
        };
        let unsuited_then_age =
            |exchange: &&Exchange| (!defence.suits(&exchange.contest), exchange.id);
        self.undefended()
            .filter(is_on_own)
            .min_by_key(unsuited_then_age)
    }

    /// The newest of the last day that is aimed at no fighter, preferring somebody else's.
    fn attack_on_nobody(&self) -> Option<&Exchange> {
        let user = self.user();
        let combat = self.table.live().ok();
        let in_combat = combat.is_some_and(|combat| combat.includes(user));
        let can_be_taken = |exchange: &&Exchange| {
            self.takes_free_attack(exchange)
                && exchange.target().is_none()
                && (in_combat || !exchange.needs_target())
        };
        let others_then_age = |exchange: &&Exchange| (exchange.by.user != Some(user), exchange.id);
        self.undefended()
            .filter(can_be_taken)
            .max_by_key(others_then_age)
    }

    /// What the user would defend with against this attack, or nothing if they have to say.
    pub fn own_defence(&mut self, id: ExchangeId) -> Result<Option<Defence>, Refusal> {
        self.take_the_defence(id)?;
        let exchange = self.table.exchange(id)?;
        let target = self.table.combatant(exchange.target());
        Ok(target.and_then(|target| exchange.contest.own_defence(target)))
    }

    /// Answers one attack.
    pub fn answer(&mut self, id: ExchangeId, defence: &Defence) -> Result<(), Refusal> {
        self.take_the_defence(id)?;
        let exchange = self.table.exchange(id)?;
        let target = self.table.combatant(exchange.target());
        let mut contest = exchange.contest.clone();
        contest.defend(
            defence,
            target,
            self.table.settings.house_rules(),
            self.dice,
        )?;
        self.table.exchange_mut(id)?.contest = contest;
        self.progress(id)
    }

    /// Adds to a defence that was just made what its player said of it.
    pub fn narrate_defence(
        &mut self,
        id: ExchangeId,
        narration: Option<String>,
    ) -> Result<(), Refusal> {
        if let Some(party) = self.table.exchange_mut(id)?.party_mut(Side::Defence) {
            party.narration = narration;
        }
        Ok(())
    }

    fn take_the_defence(&mut self, id: ExchangeId) -> Result<(), Refusal> {
        let exchange = self.table.exchange(id)?;
        if !exchange.is_undefended() {
            return Err(exchange.stale());
        }
        if exchange.needs_target() {
            let target = self.volunteer(exchange)?.id;
            self.set_target(id, target)?;
        }

        let actor = &self.call.actor;
        let against = self.table.exchange(id)?.against.clone();
        let mut party = against.unwrap_or_else(|| Party::label(actor.name.clone()));
        if party.fighter.is_some() {
            self.check_acts_for(&party)?;
        } else {
            // Anyone may defend for a person who was only mentioned.
            party.user = None;
        }
        party.played(actor);
        self.table.exchange_mut(id)?.against = Some(party);
        Ok(())
    }

    /// The user's fighter that steps in front of an attack with no target.
    fn volunteer(&self, exchange: &Exchange) -> Result<&Fighter, Refusal> {
        let combat = self.table.live()?;
        let attacker = exchange
            .by
            .fighter
            .and_then(|id| combat.fighter(id))
            .ok_or(Refusal::Gone)?;
        let own: Vec<_> = combat
            .standing_of(self.user())
            .filter(|own| own.group != attacker.group)
            .collect();
        match own[..] {
            [] => Err(Refusal::TargetFirst),
            [fighter] => Ok(fighter),
            _ => Err(Refusal::WhichDefender(Fighter::names(own))),
        }
    }

    fn lone_defence(
        &mut self,
        defence: &Defence,
        fighter: Option<FighterId>,
        label: Option<Name>,
    ) -> Result<ExchangeId, Refusal> {
        let only_own = self
            .table
            .live()
            .ok()
            .and_then(|combat| only(combat.standing_of(self.user())));
        let defender = self.table.combatant(fighter.or(only_own.map(|own| own.id)));
        let contest = defence.roll_alone(defender, self.table.settings.house_rules(), self.dice)?;

        let mut by = match defender {
            Some(defender) => Party {
                hidden: defender.hidden,
                ..Party::label(defender.name.clone())
            },
            None => Party::label(label.unwrap_or_else(|| self.call.actor.name.clone())),
        };
        by.played(&self.call.actor);

        let exchange = self.new_exchange(by, contest);
        let id = exchange.id;
        self.table.exchanges.push(exchange);
        self.progress(id)?;
        Ok(id)
    }
}
