//! What an adjustment changed in a fighter.

use serde::{Deserialize, Serialize};

use crate::{
    name::Name,
    resolver::{Number, Numbers},
    table::Fighter,
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Difference {
    Amount {
        of: Measure,
        from: Option<u32>,
        to: u32,
    },
    /// Its earlier name.
    Name(Name),
    Group(Name),
    Hidden(bool),
    Advantage(bool),
    Automatic(bool),
    /// Earlier releases did not say which.
    Abilities,
    /// An ability, and whether it is new.
    Learned(Name, bool),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    Number(Number),
    Damage,
    Turns,
    /// The size of a resource, or the count of an item.
    Resource(Name),
}

impl Fighter {
    /// `given` are the numbers that were typed. Those of a hidden fighter are not told.
    pub(in crate::table) fn differences(&self, earlier: &Self, given: &Numbers) -> Vec<Difference> {
        let mut differences = Vec::new();
        if self.name != earlier.name {
            differences.push(Difference::Name(earlier.name.clone()));
        }
        if self.group != earlier.group {
            differences.push(Difference::Group(self.group.clone()));
        }
        if self.hidden != earlier.hidden {
            differences.push(Difference::Hidden(self.hidden));
        }
        differences.extend(
            self.automatic
                .filter(|_| self.automatic != earlier.automatic)
                .map(Difference::Automatic),
        );
        if self.hidden || earlier.hidden {
            return differences;
        }
        let old = earlier.measures(given);
        for (of, to) in self.measures(given) {
            let from = old
                .iter()
                .find(|(other, _)| *other == of)
                .map(|&(_, amount)| amount);
            if from != Some(to) {
                differences.push(Difference::Amount { of, from, to });
            }
        }
        if self.advantage != earlier.advantage {
            differences.push(Difference::Advantage(self.advantage));
        }
        for ability in self.abilities.all() {
            if earlier.abilities.all().all(|old| old != ability) {
                let is_new = !earlier.abilities.has(&ability.name);
                differences.push(Difference::Learned(Name::cleaned(ability.label()), is_new));
            }
        }
        differences
    }

    fn measures(&self, given: &Numbers) -> Vec<(Measure, u32)> {
        let numbers = given
            .keys()
            .filter_map(|number| Some((Measure::Number(number), self.stats?.get(number)?.into())));
        let resources = self.resources.all().iter().map(|one| {
            let amount = if one.supply.is_item() {
                one.available()
            } else {
                one.supply.ceiling.unwrap_or(one.supply.amount).into()
            };
            (Measure::Resource(one.supply.name.clone()), amount)
        });
        let others = [
            (Measure::Damage, self.lost.life),
            (Measure::Turns, u32::from(self.extra_turns) + 1),
        ];
        numbers.chain(others).chain(resources).collect()
    }
}
