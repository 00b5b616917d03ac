//! Applying what the rules say happens to a fighter.

use crate::{
    name::Name,
    resolver::{Effect, Infliction, Losses, Modifier, Reserve},
    table::{Aftermath, Event, Fall, Fighter, Settings},
};

/// What came of some effects on one fighter.
#[derive(Debug, Default)]
pub struct Applied {
    /// The life lost, as far as it may be told in public.
    pub damage: u32,
    pub life_lost: u32,
    pub aftermath: Aftermath,
}

impl Fighter {
    /// Logs the conditions received, and then its fall.
    pub(in crate::table) fn apply(
        &mut self,
        effects: &[Effect],
        rules: Settings,
        events: &mut Vec<Event>,
    ) -> Applied {
        let stood = self.stands();
        let mut applied = self.suffer(effects, rules, events);
        applied.aftermath.fall = self.note_fall(stood, events);
        applied
    }

    #[inline]
    pub(super) fn suffer(
        &mut self,
        effects: &[Effect],
        rules: Settings,
        events: &mut Vec<Event>,
    ) -> Applied {
        let mut applied = Applied::default();
        for effect in effects {
            match effect {
                Effect::Lose {
                    reserve,
                    amount,
                    announced,
                } => {
                    let lost = self.lose(*reserve, *amount);
                    if *reserve == Reserve::Life {
                        applied.life_lost += lost;
                        applied.damage += if self.hidden { *announced } else { lost };
                    }
                }
                Effect::Gain { reserve, amount } => self.regain(*reserve, *amount),
                Effect::Mark(infliction) => {
                    self.inflict(infliction, rules, &mut applied.aftermath, events)
                }
            }
        }
        self.taken = self.taken.saturating_add(applied.damage);
        applied
    }

    pub(super) fn inflict(
        &mut self,
        infliction: &Infliction,
        rules: Settings,
        aftermath: &mut Aftermath,
        events: &mut Vec<Event>,
    ) {
        let condition = infliction.condition.clone();
        if self.combatant(rules).is_immune_to(&condition) {
            aftermath.immune_to.push(condition.clone());
            events.push(Event::Immune {
                fighter: self.name.clone(),
                condition,
            });
        } else if self.mark(infliction) {
            events.push(Event::Marked {
                fighters: vec![self.name.clone()],
                infliction: infliction.clone(),
            });
        } else {
            aftermath.unapplied.push(condition);
        }
    }

    pub(super) fn note_fall(&self, stood: bool, events: &mut Vec<Event>) -> Option<Fall> {
        if !stood || self.stands() {
            return None;
        }
        if self.is_defeated() {
            events.push(Event::Defeated(self.name.clone()));
            return Some(Fall::Defeated);
        }
        events.push(Event::OutOfAction(self.name.clone()));
        Some(Fall::OutOfAction)
    }

    /// A gain that the rules give, which a condition may cut.
    pub(super) fn gain(
        &mut self,
        resource: Option<&Name>,
        amount: u32,
        rules: Settings,
    ) -> Option<Event> {
        if amount == 0 {
            return None;
        }
        let index = self.resources.find_or_add(resource)?;
        let change = self.allowed_gain(index, amount, rules);
        self.change_resource(index, change)
    }

    fn allowed_gain(&self, index: usize, amount: u32, rules: Settings) -> i32 {
        let is_slowed = Some(index) == self.resources.power()
            && self.combatant(rules).has(&Modifier::SlowPower);
        let amount = i32::try_from(amount).unwrap_or(i32::MAX);
        if is_slowed { amount.min(1) } else { amount }
    }

    /// The Poder of a new round or of wounds, which only those who have Poder gain.
    pub(super) fn gain_power(&mut self, amount: u32, rules: Settings) {
        if let Some(index) = self.resources.power() {
            let change = self.allowed_gain(index, amount, rules);
            self.resources.change(index, change);
        }
    }

    pub(super) fn drain(&mut self, resource: Option<&Name>, amount: u32) -> Option<Event> {
        let index = self.resources.find(resource)?;
        self.change_resource(index, -i32::try_from(amount).unwrap_or(i32::MAX))
    }

    /// Gives what may be told of it in public.
    pub(super) fn change_resource(&mut self, index: usize, by: i32) -> Option<Event> {
        let change = self.resources.change(index, by);
        let resource = self.resources.all()[index].supply.name.clone();
        (!self.hidden).then(|| Event::ResourceChanged {
            fighter: self.name.clone(),
            resource,
            change,
        })
    }

    /// Gives what may be told of it in public, if it healed at all.
    pub(super) fn heal(&mut self, amount: u32) -> Option<Event> {
        let real = amount.min(self.lost.life);
        self.regain(Reserve::Life, real);
        if real == 0 || self.hidden {
            return None;
        }
        let amount = u16::try_from(real).unwrap_or(u16::MAX);
        Some(Event::Healed {
            fighters: vec![self.name.clone()],
            reserve: Reserve::Life,
            amount,
        })
    }

    /// Its life, resources, uses and second wind are back, and its conditions gone.
    pub(super) fn rest(&mut self) {
        self.lost = Losses::default();
        self.marks.clear();
        self.in_second_wind = false;
        self.resources.rest();
    }
}
