//! `/usar`: an action that is no attack.

use super::Referee;
use crate::{
    name::Name,
    resolver::{Effect, Price},
    table::{
        ActionRecord, Event, FighterId, Payment, Purchase, Refusal, actions::TargetList, secrets,
    },
};

/// An action that has been read, from its text or from a technique.
#[derive(Debug, Clone)]
pub struct NewAction {
    pub title: Option<Name>,
    pub effects: Vec<Effect>,
    pub price: Price,
    pub targets: Option<TargetList>,
    pub narration: Option<String>,
}

impl NewAction {
    pub fn harms(&self) -> bool {
        self.effects.iter().any(|effect| effect.verb.harms())
    }

    /// Whether it matters which fighter does it.
    pub fn needs_user(&self) -> bool {
        let gains = self.effects.iter().any(Effect::is_for_owner);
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
        self.report.has_secrets |= secrets::action_tells(&action, user, &targets);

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
            technique: action.title,
            costs: payment.costs.clone(),
            waived: payment.waived,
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

        if let Some(offer) = self.offer.take() {
            self.table.in_play_mut()?.spend_offer(offer);
        }
        let first_event = self.report.events.len();
        let is_alone = action.effects.len() == 1;
        let ((), results) = self.apply(user, |applier| {
            for effect in &action.effects {
                match applier.apply(effect, &shown, 1) {
                    Err(Refusal::NoCondition(_)) if !is_alone => {}
                    done => done?,
                }
            }
            Ok(())
        })?;
        record.texts.extend(results.texts);
        record.rolls = results.rolls;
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
}
