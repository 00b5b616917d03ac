//! `/usar`: an action that is no attack.

use crate::{
    name::Name,
    resolver::{Effect, Occasion, Price, Supply, Verb, Whom},
    table::{
        ActionRecord, Event, FighterId, Payment, PendingId, Purchase, Referee, Refusal, TargetList,
        Task, secrets,
    },
};

/// An action that has been read, from its text or from a technique.
#[derive(Debug, Clone, Default)]
pub struct NewAction {
    pub title: Option<Name>,
    pub effects: Vec<Effect>,
    pub price: Price,
    pub targets: Option<TargetList>,
    pub narration: Option<String>,
    /// Its amounts are parted among its targets.
    pub is_shared: bool,
    /// The items that it adds, if it says what they do.
    pub items: Vec<Supply>,
}

impl NewAction {
    pub fn harms(&self) -> bool {
        self.effects
            .iter()
            .any(|effect| effect.needs_target() && effect.verb.harms())
    }

    /// Whether it matters which fighter does it.
    pub fn needs_user(&self) -> bool {
        let gains = self.effects.iter().any(Effect::needs_owner);
        self.title.is_some() || self.targets.is_none() || !self.price.is_free() || gains
    }

    pub fn has_target_effects(&self) -> bool {
        self.effects.iter().any(Effect::needs_target)
    }

    pub fn purchase(&self) -> Purchase<'_> {
        Purchase {
            title: self.title.as_ref(),
            price: &self.price,
            techniques: &[],
        }
    }
}

impl Referee<'_> {
    /// With no `user`, it is the caller's own doing. Gives the fighters to show.
    pub fn perform(
        &mut self,
        user: Option<FighterId>,
        mut action: NewAction,
    ) -> Result<Vec<FighterId>, Refusal> {
        let combat = self.table.in_play()?;
        combat.check_includes(self.user())?;
        let user = user.and_then(|id| combat.fighter(id));
        let mut targets = match &action.targets {
            Some(list) => combat.listed(list, combat.finder(self.call))?,
            None => vec![user.ok_or(Refusal::NoFighterOfYours)?],
        };
        // A summons leaves with the fight, and would take its share along.
        let is_of_items = |effect: &Effect| matches!(&effect.verb, Verb::Raise(_, Some(name)) | Verb::Give(_, name) if Supply::could_be_item(name));
        if action.effects.iter().any(is_of_items) && targets.iter().any(|one| !one.is_summoned) {
            targets.retain(|one| !one.is_summoned);
        }
        action.purchase().check_reach(targets.len())?;
        action.price.aim_at(targets.len());
        let choice = self.choice.take();
        let mut shown: Vec<FighterId> = targets.iter().map(|target| target.id).collect();
        let reaches_sides = action
            .effects
            .iter()
            .any(|one| matches!(one.whom, Whom::Allies | Whom::Enemies));
        let reached = if reaches_sides {
            combat.fighters.iter().collect()
        } else {
            targets
        };
        self.report.has_secrets |= secrets::action_tells(&action, user, &reached);

        let mut payment = Payment::default();
        if let Some(user) = user {
            combat.check_may_act(self.call.actor.id, user)?;
            let answers_its_fall = action
                .title
                .as_ref()
                .and_then(|title| user.kit().technique(title))
                .is_some_and(|one| one.reacts_to(Occasion::Fall));
            if action.title.is_some() && !answers_its_fall {
                user.if_standing()?;
            }
            payment = user.quote(action.purchase(), &[], self.table.moment())?;
        }
        let mut record = ActionRecord {
            user: user
                .map_or(&self.call.actor.name, |user| &user.name)
                .clone(),
            technique: action.title.clone(),
            costs: payment.costs.clone(),
            waived: payment.waived,
            texts: Vec::from_iter(action.narration.take()),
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

        if let Some(offer) = self.offer.take() {
            self.table.in_play_mut()?.spend_offer(offer);
        }
        self.find_items(&action, user, &shown)?;
        let first_event = self.report.events.len();
        let paid = self.table.in_play()?.clone();
        let ((), results) = self.apply(user, |applier| {
            if let Some(Task::Ability {
                attacker, damage, ..
            }) = choice.as_ref().map(|one| &one.task)
            {
                applier.attacker = *attacker;
                applier.damage = *damage;
            }
            if action.is_shared {
                return applier.share_all(&action.effects, &shown);
            }
            applier.apply_all(&action.effects, &shown)
        })?;
        let is_paid = !payment.costs.is_empty() || !payment.uses.is_empty();
        let could_tell_a_secret = secrets::refusal_tells(&paid, &action, &shown);
        let is_idle = results.are_idle(&paid, self.table.in_play()?);
        if is_paid && is_idle && !action.effects.is_empty() && !could_tell_a_secret {
            return Err(Refusal::NoChange);
        }
        record.texts.extend(results.texts);
        record.rolls = results.rolls;
        let event = Event::Used(record);
        self.happened = true;
        self.report.events.insert(first_event, event.clone());
        let is_part_of_its_cause = choice
            .is_some_and(|one| !one.is_overtaken && !matches!(one.task, Task::Ability { .. }));
        if !is_part_of_its_cause {
            self.push_undo_step(event, None);
        }

        let has_resources = |id: &FighterId| {
            self.table
                .in_play()
                .ok()
                .and_then(|combat| combat.fighter(*id))
                .is_some_and(|one| !one.resources.all().is_empty() && one.is_in_the_open())
        };
        if let Some(user) = user.filter(has_resources)
            && !shown.contains(&user)
        {
            shown.push(user);
        }
        Ok(shown)
    }

    /// The action or the attack that follows makes this choice.
    pub fn take_pending(&mut self, id: PendingId) -> Result<(), Refusal> {
        let pending = self
            .table
            .in_play()?
            .pending_for(self.user(), id)?
            .0
            .clone();
        self.table.in_play_mut()?.use_up(&pending, self.call.id);
        self.choice = Some(pending);
        Ok(())
    }
}
