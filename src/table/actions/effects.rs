//! Applying what the rules say happens to a fighter.

use crate::{
    resolver::{Condition, Effect, Reserve},
    table::{Event, Fighter},
};

/// What came of a list of effects.
#[derive(Debug, Default)]
pub struct Applied {
    /// The life lost, as far as it may be told in public.
    pub damage: u32,
    /// Conditions that there was no room for.
    pub unapplied: Vec<Condition>,
    /// The conditions received, and then the fighter's fall.
    pub events: Vec<Event>,
}

impl Fighter {
    pub(super) fn apply(&mut self, effects: Vec<Effect>) -> Applied {
        let stood = self.stands();
        let mut applied = Applied::default();
        for effect in effects {
            match effect {
                Effect::Lose {
                    reserve,
                    amount,
                    announced,
                } => {
                    let lost = self.lose(reserve, amount);
                    if reserve == Reserve::Life {
                        applied.damage += if self.hidden { announced } else { lost };
                    }
                }
                Effect::Gain { reserve, amount } => self.regain(reserve, amount),
                Effect::Mark(infliction) => {
                    if self.mark(&infliction) {
                        applied.events.push(Event::Marked {
                            fighters: vec![self.name.clone()],
                            infliction,
                        });
                    } else {
                        applied.unapplied.push(infliction.condition);
                    }
                }
            }
        }

        self.taken = self.taken.saturating_add(applied.damage);
        if stood && !self.stands() {
            applied.events.push(Event::Defeated(self.name.clone()));
        }
        applied
    }
}
