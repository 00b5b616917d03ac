//! Finding items, and handing them over.

use crate::{
    name::{Name, NoMatch, Why},
    resolver::{Supply, Verb},
    table::{Applier, Combat, FighterId, NewAction, Referee, Refusal, Unaffordable},
};

impl NewAction {
    pub fn gives(&self) -> bool {
        self.effects
            .iter()
            .any(|effect| matches!(effect.verb, Verb::Give(..)))
    }

    /// What the GM gives in no fighter's name comes out of no bag.
    pub fn give_from_nowhere(&mut self) {
        for effect in &mut self.effects {
            if let Verb::Give(amount, item) = &effect.verb {
                effect.verb = Verb::Raise(amount.clone(), Some(item.clone()));
            }
        }
    }
}

impl Combat {
    /// What to call an item that somebody lacks, unless the name is of a resource.
    fn item_name(&self, typed: &Name, is_verbatim: bool) -> Result<Option<Name>, Refusal> {
        let in_sight = self.fighters.iter().filter(|one| one.is_in_the_open());
        let known: Vec<&Supply> = in_sight
            .flat_map(|one| one.resources.all())
            .map(|one| &one.supply)
            .collect();
        if let Some(supply) = known
            .iter()
            .find(|one| Supply::is_same_name(&one.name, typed))
        {
            return Ok(supply.is_item().then(|| supply.name.clone()));
        }
        if !Supply::could_be_item(typed) {
            return Ok(None);
        }
        let mut names: Vec<Name> = known.iter().map(|one| one.name.clone()).collect();
        names.sort_by(|one, other| one.key().cmp(other.key()));
        names.dedup();
        let near = NoMatch::missing(typed.as_str(), names);
        if near.why == Why::Misspelt && !is_verbatim {
            return Err(Refusal::NearItem(near));
        }
        Ok(Some(typed.capitalised()))
    }
}

impl Referee<'_> {
    /// Makes room for what a typed action adds, in the bags that its caller may fill.
    pub(in crate::table) fn find_items(
        &mut self,
        action: &NewAction,
        user: Option<FighterId>,
        targets: &[FighterId],
    ) -> Result<(), Refusal> {
        let caller = self.user();
        let combat = self.table.in_play_mut()?;
        for effect in action.effects.iter().filter(|_| action.title.is_none()) {
            let (Verb::Raise(_, Some(typed)) | Verb::Gain(_, Some(typed))) = &effect.verb else {
                continue;
            };
            for &id in if effect.is_for_each_target() {
                targets
            } else {
                user.as_slice()
            } {
                let fighter = combat.get(id)?;
                let mut known = fighter.resources.find(Some(typed));
                // A gain is of exactly that name. Any that it only resembles is offered.
                let held = known.map(|index| &fighter.resources.all()[index].supply);
                if let Some(near) = held.filter(|one| {
                    !Supply::is_same_name(&one.name, typed) && Supply::could_be_item(typed)
                }) {
                    if !self.call.is_verbatim && fighter.is_in_the_open() {
                        let candidates = vec![near.name.clone()];
                        return Err(Refusal::NearItem(NoMatch {
                            typed: typed.to_string(),
                            why: Why::Misspelt,
                            candidates,
                        }));
                    }
                    known = None;
                }
                if let Some(index) = known {
                    combat
                        .fighter_mut(id)?
                        .resources
                        .prefer_plural(index, &typed.capitalised());
                } else if let Some(name) = combat.item_name(typed, self.call.is_verbatim)? {
                    combat.check_may_act(caller, fighter)?;

                    let alike = combat
                        .fighters
                        .iter()
                        .filter(|one| one.is_in_the_open())
                        .flat_map(|one| one.resources.items());
                    let model = alike
                        .map(|one| one.supply.clone())
                        .find(|one| one.name == name);
                    combat
                        .fighter_mut(id)?
                        .resources
                        .make_room_like(&model.unwrap_or(Supply::found(name)))?;
                }
                for item in action.items.iter().filter(|item| item.name.same(typed)) {
                    combat.check_may_act(caller, combat.get(id)?)?;
                    combat.fighter_mut(id)?.resources.make_room_like(item)?;
                }
            }
        }
        Ok(())
    }
}

impl Applier<'_, '_> {
    /// Each of them gets the whole amount.
    pub(in crate::table) fn give(
        &mut self,
        ids: &[FighterId],
        item: &Name,
        amount: u16,
    ) -> Result<(), Refusal> {
        let owner = self.owner.ok_or(Refusal::NoFighterOfYours)?;
        let takers: Vec<FighterId> = ids.iter().copied().filter(|&id| id != owner).collect();
        if takers.is_empty() {
            return Err(Refusal::GiftToSelf);
        }
        let giver = self.combat.fighter_mut(owner)?;
        let lacks = |why| Refusal::Unaffordable(giver.name.clone(), why);
        let index = giver
            .resources
            .find(Some(item))
            .ok_or_else(|| lacks(Unaffordable::NoResource(item.clone())))?;
        let held = &giver.resources.all()[index];
        let (item, has) = (held.supply.clone(), held.available());
        let name = item.name.clone();
        if !held.supply.is_item() {
            return Err(Refusal::NotAnItem(name));
        }
        let cost = amount.saturating_mul(takers.len() as u16);
        let total = i32::from(amount) * takers.len() as i32;
        if total.unsigned_abs() > has {
            return Err(lacks(Unaffordable::Short {
                resource: name,
                cost,
                has,
            }));
        }
        self.flow.events.push(giver.change_resource(index, -total));
        for id in takers {
            let taker = self.combat.fighter_mut(id)?;
            let index = taker.resources.make_room_like(&item)?;
            self.flow
                .events
                .push(taker.change_resource(index, amount.into()));
        }
        Ok(())
    }
}
