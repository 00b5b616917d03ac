//! The bag: the resources that are counts, and that belong to the hero and not to its sheet.

use crate::{limits::Limit, name::Name, resolver::Supply, table::Resources};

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
        let index = self.make_room_for(&item.name)?;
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

    /// The hero's counts, in place of those that a fresh entry started.
    pub(in crate::table) fn take_items(&mut self, hero: &Self) {
        for item in hero.resources.iter().filter(|one| one.supply.is_item()) {
            if let Some(index) = self.place_of_same(&item.supply)
                && self.resources[index].supply.is_item()
            {
                self.resources[index].left = item.left;
            }
        }
        self.add_missing_items(hero);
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
