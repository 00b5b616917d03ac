//! The bag: the resources that are counts, and that belong to the hero and not to its sheet.

use crate::{
    limits::Limit,
    name::Name,
    resolver::Supply,
    sheet::Ability,
    table::{Event, Fighter, Resource, Resources},
};

impl Resources {
    /// Gives its place, with none of it there yet if it is new.
    pub(in crate::table) fn make_room_for(&mut self, name: &Name) -> Result<usize, Limit> {
        let item = Supply::found(name.clone());
        if let Some(index) = self.place_of_same(&item) {
            return Ok(index);
        }
        // It is counted as if it had one, which it is about to.
        self.add(item, 1)?;
        let index = self.resources.len() - 1;
        self.resources[index].left = 0;
        Ok(index)
    }

    pub(in crate::table) fn set_item(&mut self, item: &Supply) -> Result<(), Limit> {
        let index = self.make_room_like(item)?;
        self.resources[index].left = item.amount.into();
        Ok(())
    }

    /// A new item is named as it was first typed, which for one of them is the singular.
    pub(in crate::table) fn prefer_plural(&mut self, index: usize, typed: &Name) {
        let supply = &mut self.resources[index].supply;
        if supply.is_found() && typed.spelling().is_plural_of(&supply.name) {
            supply.name = typed.clone();
        }
    }

    /// What the hero has left, in place of what a fresh entry started with.
    pub(in crate::table) fn take_over(&mut self, hero: &Self) {
        for old in hero.resources.iter().filter(|one| !one.supply.is_power()) {
            let Some(index) = self.place_of_same(&old.supply) else {
                self.resources
                    .extend((!old.supply.is_item()).then(|| old.clone()));
                continue;
            };
            let new = &mut self.resources[index];
            let gained = if new.supply.is_item() {
                0
            } else {
                i32::from(new.supply.amount) - i32::from(old.supply.amount)
            };
            new.left = old
                .left
                .saturating_add_signed(gained)
                .min(new.supply.most());
            new.supply.action = new.supply.action.take().or(old.supply.action.clone());
        }
        self.keep_uses_of(hero);
        self.add_missing_items(hero);
    }

    /// The items that it has any of.
    pub fn items(&self) -> impl Iterator<Item = &Resource> {
        self.resources
            .iter()
            .filter(|one| one.supply.is_item() && one.left > 0)
    }

    /// Makes room for an item that comes from elsewhere, with what it does.
    pub(in crate::table) fn make_room_like(&mut self, item: &Supply) -> Result<usize, Limit> {
        let index = self.make_room_for(&item.name)?;
        let action = &mut self.resources[index].supply.action;
        *action = item.action.clone().or(action.take());
        Ok(index)
    }

    /// The bag may overflow, since nothing that a hero had is lost.
    pub(in crate::table) fn add_missing_items(&mut self, hero: &Self) {
        for item in hero.resources.iter().filter(|one| one.supply.is_item()) {
            if self.place_of_same(&item.supply).is_none() {
                let mut item = item.clone();
                item.supply.amount = 0;
                self.resources.push(item);
            }
        }
    }

    pub(in crate::table) fn drop_used_up(&mut self) {
        self.resources.retain(|one| !one.is_used_up());
    }
}

impl Fighter {
    /// What its items do, as techniques that cost one of them.
    pub fn item_actions(&self) -> impl Iterator<Item = Ability> {
        self.resources.items().filter_map(|item| {
            let text = item.supply.action.as_ref()?;
            Some(Ability {
                is_of_an_item: true,
                ..Ability::new(item.supply.name.clone(), text)
            })
        })
    }

    /// What leaves the party with it, if that may be told.
    pub(in crate::table) fn took_along(&self) -> Option<Event> {
        let items: Vec<(Name, u32)> = self
            .resources
            .items()
            .map(|one| (one.supply.name.clone(), one.available()))
            .collect();
        (self.is_in_the_open() && !items.is_empty()).then(|| Event::TookAlong {
            fighter: self.name.clone(),
            items,
        })
    }
}
