//! Declaring an attack: who attacks whom, and the first roll.

use super::Referee;
use crate::{
    limits::Limit,
    name::Name,
    resolver::{Attack, Contest},
    table::{
        Call, Combat, Exchange, ExchangeId, Fighter, FighterId, Party, Refusal, Status, Table,
        UserId,
    },
};

/// A fighter, as typed or as picked from a menu.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Named {
    Typed(String),
    Picked(FighterId),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Attacker {
    Fighter(FighterId),
    /// The user, perhaps under another name. Such an attack affects nobody.
    Person(Option<Name>),
}

/// An attack that has been read, from its text or from a sheet.
#[derive(Debug, Clone)]
pub struct NewAttack {
    pub attack: Attack,
    pub target: Option<Named>,
    /// What repeats it.
    pub text: String,
    pub saved: Option<SavedAs>,
    pub narration: Option<String>,
}

#[derive(Debug, Clone)]
pub struct SavedAs {
    pub sheet: Name,
    pub attack: Name,
}

impl Combat {
    fn named<'a>(&'a self, named: &Named, call: &'a Call) -> Result<&'a Fighter, Refusal> {
        match named {
            Named::Typed(typed) => self.finder(call).one(typed),
            Named::Picked(id) => self.fighter(*id).ok_or(Refusal::Gone),
        }
    }

    /// The fighter that `user` attacks with when they name none.
    fn default_attacker(&self, user: UserId) -> Result<Option<&Fighter>, Refusal> {
        if let Some(current) = self.current()
            && self.may_act(user, current)
        {
            return Ok(Some(current));
        }
        let standing: Vec<_> = self.standing_of(user).collect();
        match standing[..] {
            [] => Ok(self.fighters_of(user).next()),
            [fighter] => Ok(Some(fighter)),
            _ => Err(Refusal::WhichAttacker(Fighter::names(standing))),
        }
    }

    fn target(&self, attacker: FighterId, named: &Named, call: &Call) -> Result<&Fighter, Refusal> {
        let ids = match named {
            Named::Typed(list) => self
                .finder(call)
                .for_attack_by(self.fighter(attacker))
                .all(list)?,
            Named::Picked(id) => vec![*id],
        };
        let targets: Vec<&Fighter> = ids.iter().filter_map(|&id| self.fighter(id)).collect();
        let target = match targets[..] {
            [] => return Err(Refusal::WhichTarget(self.game, Vec::new())),
            [target] => target,
            _ => return Err(Refusal::SeveralTargets(Fighter::names(targets))),
        };
        if target.id == attacker {
            return Err(Refusal::SelfTarget(target.name.clone()));
        }
        target.if_standing()
    }
}

impl Table {
    pub fn attacker(&self, call: &Call, named: Option<&Named>) -> Result<Attacker, Refusal> {
        let user = call.actor.id;
        let Ok(combat) = self.live() else {
            return match named {
                Some(Named::Typed(label)) => Ok(Attacker::Person(Some(Name::new(label)?))),
                Some(Named::Picked(_)) | None => Ok(Attacker::Person(None)),
            };
        };
        let fighter = match named {
            Some(named) => Some(combat.named(named, call)?),
            None => combat.default_attacker(user)?,
        };
        let Some(fighter) = fighter else {
            return Ok(Attacker::Person(None));
        };
        combat.check_may_act(user, fighter)?;
        Ok(Attacker::Fighter(fighter.if_standing()?.id))
    }
}

impl Referee<'_> {
    pub fn attack(
        &mut self,
        id: ExchangeId,
        attacker: Attacker,
        new: NewAttack,
    ) -> Result<(), Refusal> {
        self.table.check_game(new.attack.game())?;
        let mut exchange = match attacker {
            Attacker::Fighter(fighter) => self.fighters_attack(fighter, &new)?,
            Attacker::Person(label) => self.persons_attack(label, &new)?,
        };
        exchange.id = id;
        exchange.title = new.saved.map(|saved| saved.attack);
        exchange.by.narration = new.narration;
        exchange.by.played(&self.call.actor);

        // It is an undo step from its first roll, so that undo can void it while it waits.
        if exchange.combat.is_some() {
            self.push_undo_step(exchange.event(false), Some(id));
        }
        self.table.exchanges.push(exchange);
        self.engage(id)?;
        self.void_the_oldest(id)
    }

    /// Every action loads the open attacks, so there can only be so many.
    fn void_the_oldest(&mut self, newest: ExchangeId) -> Result<(), Refusal> {
        let mut waiting = self.table.waiting();
        // An attack is named after the menu that made it, which may be old.
        waiting.sort_by_key(|exchange| exchange.id == newest);
        let excess = waiting.len().saturating_sub(Limit::OpenAttacks.most());
        let oldest: Vec<ExchangeId> = waiting[..excess]
            .iter()
            .map(|exchange| exchange.id)
            .collect();
        for id in oldest {
            let exchange = self.table.exchange_mut(id)?;
            exchange.status = Status::Void;
            let event = exchange.event(false);
            self.log(event);
        }
        self.report.crowded_out = excess;
        Ok(())
    }

    fn persons_attack(
        &mut self,
        label: Option<Name>,
        new: &NewAttack,
    ) -> Result<Exchange, Refusal> {
        let against = match &new.target {
            None if !new.attack.game().needs_numbers() => None,
            Some(Named::Typed(label)) if self.table.live().is_err() => Some(self.outsider(label)?),
            None | Some(_) => return Err(Refusal::NoFighterOfYours),
        };
        let contest = self.first_roll(new, None, None)?;
        let sheet = new.saved.as_ref().map(|saved| saved.sheet.clone());
        let name = sheet
            .or(label)
            .unwrap_or_else(|| self.call.actor.name.clone());
        Ok(Exchange {
            against,
            ..self.new_exchange(Party::label(name), contest)
        })
    }

    /// A target outside any combat: a person who was really mentioned, or a mere label.
    fn outsider(&self, label: &str) -> Result<Party, Refusal> {
        let Some(mention) = self.call.mention(label) else {
            return Ok(Party::label(Name::new(label)?));
        };
        let user = if mention.is_bot {
            None
        } else {
            Some(mention.person.id)
        };
        Ok(Party {
            user,
            ..Party::label(mention.person.name.clone())
        })
    }

    fn fighters_attack(&mut self, id: FighterId, new: &NewAttack) -> Result<Exchange, Refusal> {
        let combat = self.table.live()?;
        let attacker = combat.fighter(id).ok_or(Refusal::Gone)?;
        let candidates = combat.targets(attacker);
        let target = match &new.target {
            Some(named) => Some(combat.target(id, named, self.call)?),
            None => combat.only_enemy(attacker),
        };
        if target.is_none() && combat.game.needs_numbers() {
            return Err(Refusal::WhichTarget(
                combat.game,
                Fighter::names(candidates),
            ));
        }

        let out_of_turn = combat.current().is_some_and(|current| current.id != id);
        let against = target.map(|target| Party::fighter(combat, target));
        let mut by = Party::fighter(combat, attacker);
        let mut affected = Some(combat.id);
        // With nobody to aim at, it is only a roll.
        if candidates.is_empty() {
            by.fighter = None;
            affected = None;
        }

        let contest = self.first_roll(new, Some(id), target.map(|target| target.id))?;
        let text = Some(new.text.clone());
        Ok(Exchange {
            combat: affected,
            against,
            out_of_turn,
            text,
            ..self.new_exchange(by, contest)
        })
    }

    fn first_roll(
        &mut self,
        new: &NewAttack,
        by: Option<FighterId>,
        at: Option<FighterId>,
    ) -> Result<Contest, Refusal> {
        let table = &self.table;
        let rules = table.settings.house_rules();
        Ok(new.attack.roll(
            new.saved.is_some(),
            table.combatant(by),
            table.combatant(at),
            rules,
            self.dice,
        )?)
    }

    pub(super) fn new_exchange(&self, by: Party, contest: Contest) -> Exchange {
        Exchange {
            id: ExchangeId(self.call.stamp.0),
            seq: self.table.seq,
            changed_at: self.call.now,
            status: Status::Open,
            combat: None,
            by,
            against: None,
            contest,
            title: None,
            text: None,
            out_of_turn: false,
            automatic: false,
            unapplied: Vec::new(),
            actors: Vec::new(),
        }
    }

    /// The attacker picks the target of an attack that has none.
    pub fn aim(&mut self, id: ExchangeId, target: FighterId) -> Result<(), Refusal> {
        let exchange = self.table.exchange(id)?;
        if !exchange.needs_target() {
            return Err(exchange.stale());
        }
        self.check_acts_for(&exchange.by)?;
        self.set_target(id, target)?;
        self.engage(id)
    }

    pub(super) fn set_target(&mut self, id: ExchangeId, target: FighterId) -> Result<(), Refusal> {
        let combat = self.table.live()?;
        let attacker = self.table.exchange(id)?.by.fighter.ok_or(Refusal::Gone)?;
        let party = Party::fighter(
            combat,
            combat.target(attacker, &Named::Picked(target), self.call)?,
        );
        self.table.exchange_mut(id)?.against = Some(party);
        Ok(())
    }

    /// An attack has its first roll and perhaps a target, who may defend without being asked.
    fn engage(&mut self, id: ExchangeId) -> Result<(), Refusal> {
        let exchange = self.table.exchange(id)?;
        if let Some(target) = self.table.combatant(exchange.target()) {
            let mut contest = exchange.contest.clone();
            let automatic = contest.engage(target, self.table.settings.house_rules(), self.dice)?;
            let exchange = self.table.exchange_mut(id)?;
            exchange.contest = contest;
            exchange.automatic = automatic;
        }
        self.progress(id)
    }
}
