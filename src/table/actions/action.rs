//! `/usar`: an action that is no attack.

use super::Referee;
use crate::{
    limits::MAX_NUMBER,
    name::Name,
    resolver::{Amount, Cost, Deed, Price, Reserve, Supply},
    table::{
        ActionRecord, AmountRoll, Event, Fighter, FighterId, Payment, Purchase, Refusal,
        Unaffordable,
        actions::{Direction, TargetList},
    },
};

/// An action that has been read, from its text or from a technique.
#[derive(Debug, Clone)]
pub struct NewAction {
    pub title: Option<Name>,
    pub deeds: Vec<Deed>,
    pub price: Price,
    pub targets: Option<TargetList>,
    pub narration: Option<String>,
}

impl NewAction {
    pub fn harms(&self) -> bool {
        self.deeds.iter().any(Deed::harms)
    }

    /// Whether it matters which fighter does it.
    pub fn needs_user(&self) -> bool {
        let gains = self.deeds.iter().any(|deed| matches!(deed, Deed::Gain(_)));
        self.title.is_some() || self.targets.is_none() || !self.price.is_free() || gains
    }

    pub fn has_target_deeds(&self) -> bool {
        self.deeds
            .iter()
            .any(|deed| !matches!(deed, Deed::Gain(_) | Deed::Announce(_)))
    }

    pub fn purchase(&self) -> Purchase<'_> {
        Purchase {
            title: self.title.as_ref(),
            price: &self.price,
            techniques: &[],
        }
    }

    fn names_resources(&self) -> bool {
        self.deeds.iter().any(|deed| {
            matches!(
                deed,
                Deed::Gain(_) | Deed::Drain(_) | Deed::Raise(_) | Deed::Lower(_)
            )
        })
    }
}

impl Referee<'_> {
    /// With no `user`, it is the caller's own doing. Gives the fighters to show.
    pub fn perform(
        &mut self,
        user: Option<FighterId>,
        action: NewAction,
    ) -> Result<Vec<FighterId>, Refusal> {
        let combat = self.table.in_play()?;
        combat.check_includes(self.user())?;
        let user = user.and_then(|id| combat.fighter(id));
        let targets = match &action.targets {
            Some(list) => combat.listed(list, combat.finder(self.call))?,
            None => vec![user.ok_or(Refusal::NoFighterOfYours)?],
        };
        let mut shown: Vec<FighterId> = targets.iter().map(|target| target.id).collect();
        let is_hidden = user.is_some_and(|user| user.hidden);
        let has_secrets = is_hidden && (action.title.is_some() || !action.price.is_free());
        let touches_hidden = is_hidden || targets.iter().any(|target| target.hidden);
        self.report.has_secrets |= has_secrets || (touches_hidden && action.names_resources());

        let mut payment = Payment::default();
        if let Some(user) = user {
            combat.check_may_act(self.call.actor.id, user)?;
            if action.title.is_some() {
                user.if_standing()?;
            }
            payment = user.quote(action.purchase(), &[], self.table.moment())?;
        }
        let mut record = ActionRecord {
            user: user
                .map_or(&self.call.actor.name, |user| &user.name)
                .clone(),
            technique: if is_hidden {
                None
            } else {
                action.title.clone()
            },
            costs: if is_hidden {
                Vec::new()
            } else {
                payment.costs.clone()
            },
            waived: payment.waived && !is_hidden,
            texts: Vec::from_iter(action.narration),
            rolls: Vec::new(),
        };
        let user = user.map(|user| user.id);
        if let Some(id) = user {
            self.table
                .in_play_mut()?
                .fighter_mut(id)?
                .resources
                .pay(&payment);
        }

        let first_event = self.report.events.len();
        let is_alone = action.deeds.len() == 1;
        for deed in action.deeds {
            match self.do_deed(deed, user, &shown, &mut record) {
                Err(Refusal::NoCondition(_)) if !is_alone => {}
                done => done?,
            }
        }
        let event = Event::Used(record);
        self.happened = true;
        self.report.events.insert(first_event, event.clone());
        self.push_undo_step(event, None);

        let has_resources = |id: &FighterId| {
            self.table
                .in_play()
                .ok()
                .and_then(|combat| combat.fighter(*id))
                .is_some_and(|one| !one.resources.all().is_empty() && !one.hidden)
        };
        if let Some(user) = user.filter(has_resources)
            && !shown.contains(&user)
        {
            shown.push(user);
        }
        Ok(shown)
    }

    fn do_deed(
        &mut self,
        deed: Deed,
        user: Option<FighterId>,
        targets: &[FighterId],
        record: &mut ActionRecord,
    ) -> Result<(), Refusal> {
        let events = match deed {
            Deed::Heal(amount) => {
                let amount = self.roll_amount(amount, record)?;
                self.change(targets, Reserve::Life, amount, Direction::Heal)?
            }
            Deed::Harm(amount) => {
                let amount = self.roll_amount(amount, record)?;
                self.change(targets, Reserve::Life, amount, Direction::Harm)?
            }
            Deed::Inflict(infliction) => self.mark_each(targets, infliction)?,
            Deed::Remove(typed) => self.unmark_each(targets, &typed)?.0,
            Deed::Gain(cost) => {
                let rules = self.table.rules();
                let user = self
                    .table
                    .in_play_mut()?
                    .fighter_mut(user.ok_or(Refusal::NoFighterOfYours)?)?;
                if user.resources.find_or_add(cost.resource.as_ref()).is_none() {
                    return Err(lacks(user, &cost));
                }
                Vec::from_iter(user.gain(cost.resource.as_ref(), cost.amount.into(), rules))
            }
            Deed::Raise(cost) => self.change_resources(targets, &cost, 1)?,
            Deed::Lower(cost) => self.change_resources(targets, &cost, -1)?,
            Deed::Drain(cost) => {
                let combat = self.table.in_play_mut()?;
                let listed = combat
                    .fighters
                    .iter_mut()
                    .filter(|one| targets.contains(&one.id));
                listed
                    .filter_map(|one| one.drain(cost.resource.as_ref(), cost.amount.into()))
                    .collect()
            }
            Deed::Announce(text) => {
                record.texts.push(text);
                Vec::new()
            }
        };
        self.report.events.extend(events);
        Ok(())
    }

    /// One roll serves all the targets.
    fn roll_amount(&mut self, amount: Amount, record: &mut ActionRecord) -> Result<u16, Refusal> {
        let rolled = amount.formula.roll(self.dice).map_err(|_| Refusal::Gone)?;
        let total: f64 = rolled.repeats.iter().map(|repeat| repeat.total).sum();
        let total = total.clamp(0.0, MAX_NUMBER.into()) as u16;
        let throws = rolled.repeats.into_iter().flat_map(|repeat| repeat.throws);
        let faces: Vec<i32> = throws.flat_map(|throw| throw.faces).collect();
        if !faces.is_empty() {
            record.rolls.push(AmountRoll {
                text: amount.text,
                faces,
                total,
            });
        }
        Ok(total)
    }

    /// By hand. It is enough that one target has the resource, or might be hiding it.
    fn change_resources(
        &mut self,
        targets: &[FighterId],
        cost: &Cost,
        sign: i32,
    ) -> Result<Vec<Event>, Refusal> {
        let combat = self.table.in_play_mut()?;
        let mut events = Vec::new();
        let mut lacking = Vec::new();
        for &id in targets {
            let fighter = combat.fighter_mut(id)?;
            let name = cost.resource.as_ref();
            let index = if sign > 0 {
                fighter.resources.find_or_add(name)
            } else {
                fighter.resources.find(name)
            };
            match index {
                Some(index) => {
                    events.extend(fighter.change_resource(index, sign * i32::from(cost.amount)))
                }
                None if fighter.hidden => {}
                None => lacking.push(lacks(fighter, cost)),
            }
        }
        if lacking.len() == targets.len()
            && let Some(refusal) = lacking.pop()
        {
            return Err(refusal);
        }
        Ok(events)
    }
}

fn lacks(fighter: &Fighter, cost: &Cost) -> Refusal {
    let resource = cost.resource.clone().unwrap_or(Supply::power(0).name);
    Refusal::Unaffordable(fighter.name.clone(), Unaffordable::NoResource(resource))
}
