//! The smallest changes to a fighter, which the effects are made of.

use crate::{
    resolver::{Damage, Losses, Modifier, Reserve},
    table::{Combat, Event, Fighter, FighterId, Settings},
};

impl Fighter {
    /// Gives the life that it really lost.
    pub(in crate::table) fn suffer(&mut self, damage: Damage) -> u32 {
        self.lose(Reserve::Guard, damage.lost.guard);
        self.lose(Reserve::Armour, damage.lost.armour);
        let shielded = self.shield.min(damage.lost.life);
        self.shield -= shielded;
        let life = self.lose(Reserve::Life, damage.lost.life - shielded);
        self.taken = self.taken.saturating_add(self.told(life, damage.announced));
        life
    }

    pub(in crate::table) fn allowed_gain(&self, index: usize, amount: u32, rules: Settings) -> i32 {
        let is_slowed = Some(index) == self.resources.power()
            && self.combatant(rules).has(&Modifier::SlowPower);
        let amount = i32::try_from(amount).unwrap_or(i32::MAX);
        if is_slowed { amount.min(1) } else { amount }
    }

    /// The Poder of a new round or of wounds, which only those who have Poder gain.
    pub(in crate::table) fn gain_power(&mut self, amount: u32, rules: Settings) -> u16 {
        let Some(index) = self.resources.power() else {
            return 0;
        };
        let change = self.allowed_gain(index, amount, rules);
        self.resources.change(index, change) as u16
    }

    pub(in crate::table) fn change_resource(&mut self, index: usize, by: i32) -> Event {
        let change = self.resources.change(index, by);
        let resource = self.resources.all()[index].supply.name.clone();
        Event::ResourceChanged {
            fighter: self.name.clone(),
            resource,
            change,
        }
    }

    /// Its life, resources, uses and second wind are back, and its conditions gone.
    pub(in crate::table) fn rest(&mut self) {
        self.lost = Losses::default();
        self.marks.clear();
        self.in_second_wind = false;
        self.shield = 0;
        self.resources.rest();
    }

    /// Whether its life, shield or conditions are others.
    pub fn fares_otherwise(&self, earlier: &Self) -> bool {
        let conditions = |one: &Self| {
            one.marks
                .iter()
                .map(|mark| (mark.condition.clone(), mark.turns, mark.modifiers.clone()))
                .collect::<Vec<_>>()
        };
        self.lost != earlier.lost
            || self.shield != earlier.shield
            || (self.marks != earlier.marks && conditions(self) != conditions(earlier))
    }
}

impl Combat {
    /// Those who are new, or whose line reads otherwise.
    pub fn changed_since(&self, earlier: &Self) -> Vec<FighterId> {
        let left = |one: &Fighter| {
            one.resources
                .all()
                .iter()
                .map(|resource| resource.left)
                .collect::<Vec<_>>()
        };
        let has_changed = |one: &&Fighter| {
            earlier.fighter(one.id).is_none_or(|old| {
                one.fares_otherwise(old)
                    || (one.is_in_the_open()
                        && one.resources != old.resources
                        && left(one) != left(old))
            })
        };
        self.fighters
            .iter()
            .filter(has_changed)
            .map(|one| one.id)
            .collect()
    }
}
