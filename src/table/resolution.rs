//! An exchange from its first roll on: rerolls, modified dice, cancelling, and applying the result once.

use serde::{Deserialize, Serialize};

use super::{Contest, Event, Exchange, ExchangeId, Focus, Party, Referee, Refusal, Reserve, Status, UndoStep, Wait};
use crate::resolver::{
    d8::{Face, Side},
    dragoes::Response,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DiceMove {
    Keep,
    RerollMisses,
    /// One die, by its index and the face that the presser saw.
    Reroll(usize, Face),
}

impl Referee<'_> {
    pub(super) fn check_acts_for(&self, party: &Party) -> Result<(), Refusal> {
        let gm = party.fighter.is_some() && self.is_gm();
        if gm || party.user == Some(self.user()) { Ok(()) } else { Err(Refusal::NotYours(party.name.clone())) }
    }

    fn is_gm(&self) -> bool {
        self.table.is_gm(self.user())
    }

    /// A new attack is an undo step from its first roll, so that undo can void it while it waits.
    pub(super) fn declared(&mut self, id: ExchangeId) -> Result<Focus, Refusal> {
        let exchange = self.table.exchange(id)?;
        if exchange.combat.is_some() {
            self.undoable(exchange.event(false), Some(id));
        }
        self.engage(id)
    }

    pub fn move_dice(&mut self, id: ExchangeId, side: Side, action: DiceMove) -> Result<Focus, Refusal> {
        let exchange = self.table.exchange(id)?;
        let stale = exchange.stale();
        let party =
            exchange.party(side).filter(|_| exchange.wait() == Some(Wait::Rerolls(side))).ok_or(stale.clone())?;
        self.check_acts_for(party)?;
        let exchange = self.table.exchange_mut(id)?;
        exchange.party_mut(side).into_iter().for_each(|party| party.played(&self.call.actor));
        let roll = exchange.roll_mut(side).ok_or(Refusal::NotRolled(side))?;
        match action {
            DiceMove::Keep => roll.keep(),
            DiceMove::RerollMisses => roll.reroll_misses(self.dice),
            DiceMove::Reroll(die, seen) if roll.reroll(die, seen, self.dice) => {}
            DiceMove::Reroll(..) => return Err(stale),
        }
        self.progress(id, None)
    }

    pub fn cancel(&mut self, id: ExchangeId) -> Result<Focus, Refusal> {
        let exchange = self.table.exchange(id)?;
        if !exchange.is_open() {
            return Err(exchange.stale());
        }
        if !self.is_gm() {
            self.check_acts_for(&exchange.by)?;
        }
        let exchange = self.touch(id)?;
        exchange.status = Status::Cancelled;
        if exchange.combat.is_some() {
            let event = exchange.event(false);
            self.log(event);
            self.changes.dropped_steps.push(id);
        }
        Ok(Focus::Card(id))
    }

    /// Posts an exchange's card again.
    pub fn show(&mut self, id: ExchangeId) -> Result<Focus, Refusal> {
        self.table.exchange(id).map(|_| Focus::Card(id))
    }

    /// `/modificar`, on the latest of the table's exchanges that is the user's. `last` is the newest undo step.
    pub fn modify(
        &mut self,
        side: Side,
        from: Face,
        to: Option<Face>,
        last: Option<UndoStep>,
    ) -> Result<Focus, Refusal> {
        let own =
            |exchange: &&Exchange| self.is_gm() || exchange.parties().any(|party| party.user == Some(self.user()));
        let exchange = self.table.exchanges.iter().filter(own).max_by_key(|exchange| exchange.seq);
        let exchange = exchange.filter(|exchange| exchange.colour().is_some()).ok_or(Refusal::NothingToModify)?;
        let id = exchange.id;
        match exchange.status {
            Status::Open => {}
            Status::Cancelled | Status::Void => return Err(exchange.stale()),
            Status::Resolved if exchange.seq != self.table.seq => return Err(Refusal::Sealed),
            Status::Resolved if exchange.combat.is_none() => {}
            Status::Resolved => {
                // The result is applied afresh to the combat as it was before it.
                self.before = Some(last.filter(|step| step.exchange == Some(id)).ok_or(Refusal::Sealed)?.before);
                self.table.combat.clone_from(&self.before);
                self.changes.combat_changed = true;
            }
        }
        let roll = self.table.exchange_mut(id)?.roll_mut(side).ok_or(Refusal::NotRolled(side))?;
        roll.modify(from, to, self.call.actor.name.clone(), self.dice).map_err(Refusal::Unmodifiable)?;
        self.progress(id, None)
    }

    fn touch(&mut self, id: ExchangeId) -> Result<&mut Exchange, Refusal> {
        let (user, seq) = (self.user(), self.table.seq + 1);
        self.changes.happened = true;
        let exchange = self.table.exchange_mut(id)?;
        (exchange.seq, exchange.changed_at) = (seq, self.call.now);
        if !exchange.actors.contains(&user) {
            exchange.actors.push(user);
        }
        Ok(exchange)
    }

    /// Takes an exchange as far as it goes by itself. `response` is the defender's, in Dragões.
    pub(super) fn progress(&mut self, id: ExchangeId, response: Option<Response>) -> Result<Focus, Refusal> {
        self.touch(id)?;
        let exchange = self.table.exchange_mut(id)?;
        let settled = match &mut exchange.contest {
            Contest::D8(clash) => {
                let due = exchange.automatic && clash.attack.is_kept();
                clash.defence.iter_mut().filter(|_| due).for_each(|defence| defence.reroll_misses(self.dice));
                clash.side_to_act().is_none()
            }
            Contest::Lone { roll, .. } => roll.is_kept(),
            Contest::Dragoes(_) => response.is_some(),
        };
        if settled {
            self.resolve(id, response.unwrap_or(Response::Take))?;
        }
        Ok(Focus::Card(id))
    }

    fn resolve(&mut self, id: ExchangeId, response: Response) -> Result<(), Refusal> {
        let settings = self.table.settings;
        let exchange = self.table.exchanges.iter_mut().find(|exchange| exchange.id == id).ok_or(Refusal::Gone)?;
        let revised = std::mem::replace(&mut exchange.status, Status::Resolved) == Status::Resolved;
        let (Some(combat), Some(attacker), Some(target)) =
            (&mut self.table.combat, exchange.by.fighter, exchange.target())
        else {
            return Ok(());
        };
        let target = combat.fighter_mut(target)?;
        let (dealt, inflicts) = match &mut exchange.contest {
            Contest::D8(clash) => {
                let verdict = clash.verdict().ok_or(Refusal::NotRolled(Side::Defence))?;
                (target.suffer(verdict.wounds, verdict.wounds), verdict.inflicts)
            }
            Contest::Dragoes(blow) if blow.lands() => {
                let impact = *blow.impact.insert(target.protection(settings).absorb(blow.damage(), response));
                target.lose(Reserve::Guard, impact.guard_spent);
                target.lose(Reserve::Armour, impact.armour_worn);
                (target.suffer(impact.life_lost, blow.damage()), blow.inflicts.clone())
            }
            Contest::Dragoes(_) | Contest::Lone { .. } => (0, Vec::new()),
        };
        let (applied, unapplied): (Vec<_>, Vec<_>) =
            inflicts.into_iter().partition(|infliction| target.mark(infliction));
        exchange.unapplied = unapplied.into_iter().map(|infliction| infliction.condition).collect();
        let event = exchange.event(revised);
        let events = &mut self.changes.events;
        events.push(event.clone());
        events.extend(
            applied.into_iter().map(|infliction| Event::Marked { fighters: vec![target.name.clone()], infliction }),
        );
        events.extend((!target.stands()).then(|| Event::Defeated(target.name.clone())));
        let attacker = combat.fighter_mut(attacker)?;
        attacker.dealt = attacker.dealt.saturating_add(dealt);
        // Its step moves to the top, as this is when it changed the combat.
        self.changes.dropped_steps.push(id);
        self.undoable(event, Some(id));
        Ok(())
    }
}
