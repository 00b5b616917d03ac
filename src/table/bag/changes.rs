//! The effects on resources and items.

use crate::{
    name::Name,
    resolver::{Supply, Verb},
    table::{Applier, Event, FighterId, Refusal, Unaffordable},
};

impl Applier<'_, '_> {
    /// A change that is asked for needs somebody who has the resource, or might be hiding it.
    pub(in crate::table) fn change_resource(
        &mut self,
        ids: &[FighterId],
        verb: &Verb,
        resource: Option<&Name>,
        amount: u16,
    ) -> Result<(), Refusal> {
        if amount == 0 {
            return Ok(());
        }
        let adds = matches!(verb, Verb::Gain(..) | Verb::Raise(..));
        if resource.is_some_and(|name| matches!(name.key(), "escudo" | "escudos")) {
            return self.change_shields(
                ids,
                if adds {
                    amount.into()
                } else {
                    -i32::from(amount)
                },
            );
        }
        let mut lacking = Vec::new();
        for &id in ids {
            let fighter = self.combat.fighter_mut(id)?;
            let index = if adds {
                fighter.resources.find_or_add(resource)
            } else {
                fighter.resources.find(resource)
            };
            let Some(index) = index else {
                if fighter.is_in_the_open()
                    || self.owner == Some(id) && matches!(verb, Verb::Gain(..))
                {
                    lacking.push(fighter.name.clone());
                }
                continue;
            };
            let held = &fighter.resources.all()[index];
            let is_a_payment = matches!(verb, Verb::Lower(..))
                && (held.supply.is_item() || self.has_several_effects);
            if is_a_payment
                && self.is_asked_for
                && fighter.is_in_the_open()
                && held.available() < amount.into()
            {
                let (resource, has) = (held.supply.name.clone(), held.available());
                return Err(Refusal::Unaffordable(
                    fighter.name.clone(),
                    Unaffordable::Short {
                        resource,
                        cost: amount,
                        has,
                    },
                ));
            }
            let by = match verb {
                Verb::Gain(..) => fighter.allowed_gain(index, amount.into(), self.flow.rules),
                _ if adds => amount.into(),
                _ => -i32::from(amount),
            };
            let event = fighter.change_resource(index, by);
            if self.is_asked_for || !matches!(event, Event::ResourceChanged { change: 0, .. }) {
                self.flow.events.push(event);
            }
        }
        let is_refused =
            self.is_asked_for && lacking.len() == ids.len() && !matches!(verb, Verb::Drain(..));
        if is_refused && let Some(fighter) = lacking.pop() {
            let resource = resource.cloned().unwrap_or(Supply::power(0).name);
            return Err(Refusal::Unaffordable(
                fighter,
                Unaffordable::NoResource(resource),
            ));
        }
        Ok(())
    }

    fn change_shields(&mut self, ids: &[FighterId], by: i32) -> Result<(), Refusal> {
        for &id in ids {
            let fighter = self.combat.fighter_mut(id)?;
            fighter.shield = fighter.shield.saturating_add_signed(by);
            self.flow.events.push(Event::Shielded {
                fighter: fighter.name.clone(),
                amount: fighter.shield,
            });
        }
        Ok(())
    }

    pub(in crate::table) fn steal(
        &mut self,
        ids: &[FighterId],
        resource: Option<&Name>,
        amount: u16,
    ) -> Result<(), Refusal> {
        let Some(owner) = self.owner else {
            return Err(Refusal::NoFighterOfYours);
        };
        for &id in ids.iter().filter(|&&id| id != owner) {
            let victim = self.combat.fighter_mut(id)?;
            let Some(index) = victim.resources.find(resource) else {
                continue;
            };
            let held = &victim.resources.all()[index];
            let had = held.available().saturating_sub(if held.supply.is_power() {
                self.fresh_power.into()
            } else {
                0
            });
            let (taken, name) = (u32::from(amount).min(had), held.supply.name.clone());
            let item = held.supply.is_item().then(|| held.supply.clone());
            if taken > 0 {
                self.flow
                    .events
                    .push(victim.change_resource(index, -taken.cast_signed()));
                let thief = self.combat.fighter_mut(owner)?;
                let index = match &item {
                    Some(item) => thief.resources.make_room_like(item).ok(),
                    None => thief.resources.find_or_add(Some(&name)),
                };
                if let Some(index) = index {
                    let gain = thief.allowed_gain(index, taken, self.flow.rules);
                    self.flow.events.push(thief.change_resource(index, gain));
                }
            }
        }
        Ok(())
    }
}
