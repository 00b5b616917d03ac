//! The buttons of what an effect or an occasion has left to choose.

use super::{
    Aiming, Failure, Focus, LoadedTable, Outcome, Refusal, Shared, actions::ReadAction,
    aiming::Aimable, attacks, attacks::Text,
};
use crate::{
    app::Ask,
    name::{Name, Tag},
    resolver::{Effect, Price, Verb, Whom},
    table::{Attacker, Fighter, MenuId, NewAction, PendingId, Stale, TargetList, Task},
    ui::CustomId,
};

fn action(title: Option<Name>, effects: Vec<Effect>, price: Price) -> NewAction {
    NewAction {
        title,
        effects,
        price,
        ..NewAction::default()
    }
}

impl LoadedTable<'_, '_> {
    pub async fn take_choice(mut self, id: PendingId, amount: u8) -> Result<Outcome, Failure> {
        let menu = self.call.id.into();
        let combat = self.table().in_play()?;
        let (pending, owner) = combat.pending_for(self.call.actor.id, id)?;
        let (owner, attacker) = match pending.task {
            Task::Cleanse { bearer, .. } => {
                let bearer = combat.get(bearer)?;
                let names = bearer.marks.iter().map(|mark| mark.condition.name());
                let choices = names.map(|name| {
                    (
                        name.clone(),
                        CustomId::of(Shared::Shed(id, menu, name.tag())),
                    )
                });
                return Ok(Outcome::asking(
                    Ask::Condition(bearer.name.clone(), choices.collect()),
                    false,
                ));
            }
            Task::Option {
                ref effect,
                ref targets,
                ..
            } => {
                let targets = Some(TargetList::Picked(targets.clone()));
                let (user, action) = (
                    Some(owner.id),
                    NewAction {
                        targets,
                        ..action(None, vec![effect.clone()], Price::FREE)
                    },
                );
                return self
                    .act(|referee| {
                        referee.take_pending(id)?;
                        referee.perform(user, action).map(Focus::Fighters)
                    })
                    .await;
            }
            Task::Aim { .. } | Task::Offer { .. } | Task::Secret { .. } => (None, None),
            Task::Ability { attacker, .. } => (
                Some(owner.id),
                attacker.filter(|&id| combat.fighter(id).is_some_and(Fighter::stands)),
            ),
        };
        let aiming = Aiming::Pending(id, amount, menu);
        let aimable = self.chosen(id, amount).await?;
        if let Some(question) = self.how_much(&aimable, |_, amount| Shared::Take(id, amount)) {
            return Ok(question);
        }
        let target = match &aimable {
            Aimable::Action(read) if !read.action.has_target_effects() => owner,
            Aimable::Action(read) if !read.action.harms() => None,
            Aimable::Action(_) | Aimable::Attack(..) => attacker,
        };
        self.aim_or_ask(aiming, aimable, target).await
    }

    pub(super) async fn chosen(&mut self, id: PendingId, amount: u8) -> Result<Aimable, Failure> {
        let table = &self.channel.table;
        let (pending, owner) = table.in_play()?.pending_for(self.call.actor.id, id)?;
        let action = match &pending.task {
            Task::Cleanse { .. }
            | Task::Option { .. }
            | Task::Offer { .. }
            | Task::Secret { .. } => {
                return Err(Stale::Used.into());
            }
            Task::Aim { effect, .. } => action(
                None,
                vec![Effect {
                    whom: Whom::Target,
                    ..effect.clone()
                }],
                Price::FREE,
            ),
            Task::Ability { name, .. } => {
                let name = if amount == 0 {
                    name.clone()
                } else {
                    name.numbered(amount.into())
                };
                let Some(technique) = owner.kit().technique(&name) else {
                    let new = attacks::read(
                        self.db,
                        table,
                        self.call,
                        &Attacker::Fighter(owner.id),
                        Text::Saved(&name),
                    )
                    .await?;
                    return Ok(Aimable::Attack(owner.id, new.into()));
                };
                let effects = technique.effects().unwrap_or(technique.reaction());
                action(
                    Some(technique.name.clone()),
                    effects.to_vec(),
                    technique.price.clone(),
                )
            }
        };
        Ok(Aimable::Action(Box::new(ReadAction {
            user: Some(owner.id),
            action,
        })))
    }

    pub async fn shed(self, id: PendingId, menu: MenuId, tag: Tag) -> Result<Outcome, Failure> {
        let combat = self.table().in_play()?;
        let (pending, owner) = combat.pending_for(self.call.actor.id, id)?;
        let Task::Cleanse { bearer, .. } = pending.task else {
            return Err(Stale::Used.into());
        };
        let conditions = combat.conditions(&[bearer]);
        let condition = conditions
            .iter()
            .find(|one| one.name().tag() == tag)
            .ok_or(Refusal::GONE)?;
        let effects = vec![Verb::Remove(condition.name().to_string()).on(Whom::Target)];
        let action = NewAction {
            targets: Some(TargetList::Picked(vec![bearer])),
            ..action(None, effects, Price::FREE)
        };
        let user = Some(owner.id);
        let done = self.act(|referee| {
            referee.take_pending(id)?;
            referee.perform(user, action).map(Focus::Fighters)
        });
        Ok(done.await?.spending(menu))
    }
}
