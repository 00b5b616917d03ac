//! The one place that says what is secret of a hidden fighter: its numbers, its resources, and the names and costs of its abilities.
//!
//! A view gets a [`Seen`] table, from which those are already gone. Events are stored and shown to anyone, so they lose their secrets before they leave the referee.

use crate::table::Task;
use std::ops::Deref;

use crate::{
    name::Name,
    resolver::{Game, Side, Trigger},
    table::{
        ActionRecord, Combat, Contender, Event, Exchange, Fighter, Health, NewAction, Payment,
        Purchase, Table,
    },
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Viewer {
    Anyone,
    Gm,
}

/// A table, or something that holds one, with all that its viewer may not know taken out.
#[derive(Debug, Clone)]
pub struct Seen<T>(T);

impl<T: AsMut<Table>> Seen<T> {
    pub fn by(viewer: Viewer, mut holder: T) -> Self {
        if viewer == Viewer::Anyone {
            holder.as_mut().drop_secrets();
        }
        Self(holder)
    }
}

impl<T> Deref for Seen<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.0
    }
}

impl AsMut<Self> for Table {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}

/// What stands in for the numbers of a hidden fighter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Veil {
    pub health: Health,
    /// The game of its numbers, if it has any.
    pub game: Option<Game>,
}

impl Table {
    fn drop_secrets(&mut self) {
        for exchange in &mut self.exchanges {
            let combat = if exchange.is_on_party {
                &self.party
            } else {
                &self.combat
            };
            exchange.drop_secrets(combat.as_ref());
        }
        for combat in self.combat.iter_mut().chain(&mut self.party) {
            combat.ambush.clear();
            for fighter in combat.fighters.iter_mut().filter(|one| one.hidden) {
                *fighter = fighter.veiled();
                for pending in combat
                    .pending
                    .iter_mut()
                    .filter(|one| one.owner == fighter.id)
                {
                    if let Task::Ability { name, .. } = &mut pending.task {
                        *name = Name::cleaned("Reagir");
                    }
                }
            }
        }
    }
}

impl Fighter {
    /// It lists what is public, so a new field is secret until it is added here.
    fn veiled(&self) -> Self {
        Self {
            hidden: true,
            veil: Some(Veil {
                health: self.health(),
                game: self.game(),
            }),
            marks: self.marks.clone(),
            dice: self.dice.clone(),
            dealt: self.dealt,
            taken: self.taken,
            in_second_wind: self.in_second_wind,
            is_summoned: self.is_summoned,
            acted: self.acted,
            attacks_made: self.attacks_made,
            party_id: self.party_id,
            ..Self::new(self.id, self.name.clone(), self.owner, self.group.clone())
        }
    }

    /// By how much it is said to have changed. The `real` amount would tell how much it had left.
    pub(in crate::table) fn told(&self, real: u32, announced: u32) -> u32 {
        if self.hidden { announced } else { real }
    }

    /// Healing that nobody asked for would tell of a passive.
    pub(in crate::table) fn tells_of_healing(&self, real: u32) -> bool {
        real > 0 && !self.hidden
    }

    /// Whether a refusal may say that it lacks a resource.
    pub(in crate::table) fn admits_lacking(&self) -> bool {
        !self.hidden
    }

    /// Whether the text of a command that asks for this could name its abilities or resources.
    pub(in crate::table) fn is_given_away_by(
        &self,
        purchase: Purchase<'_>,
        triggers: &[&Trigger],
    ) -> bool {
        let names_any = purchase.title.is_some()
            || !purchase.price.is_free()
            || !purchase.techniques.is_empty()
            || triggers.iter().any(|trigger| trigger.effect.is_for_owner());
        self.hidden && names_any
    }
}

/// Whether the text of `/usar` gives away its user or one of its targets.
pub(in crate::table) fn action_tells(
    action: &NewAction,
    user: Option<&Fighter>,
    targets: &[&Fighter],
) -> bool {
    let touches_hidden = user.iter().chain(targets).any(|one| one.hidden);
    let names_resources = action
        .effects
        .iter()
        .any(|one| one.verb.changes_a_resource());
    user.is_some_and(|user| user.is_given_away_by(action.purchase(), &[]))
        || (touches_hidden && names_resources)
}

impl Exchange {
    fn drop_secrets(&mut self, combat: Option<&Combat>) {
        let fighter = |id| combat?.fighter(id);
        // The conditions that bear on a roll are public, and its techniques are not.
        let conditions_of = |contender: &Contender| match contender.fighter.and_then(fighter) {
            Some(fighter) => &fighter.marks[..],
            None => &[],
        };
        let by = self.by.hidden.then(|| conditions_of(&self.by));
        for pairing in self.pairings_mut() {
            if let Some(conditions) = by {
                pairing
                    .contest
                    .drop_secrets(pairing.contest.opened_by(), conditions);
            }
            if let Some(target) = pairing.against.as_mut().filter(|one| one.hidden) {
                pairing
                    .contest
                    .drop_secrets(Side::Defence, conditions_of(target));
                target.drop_payment();
            }
        }
        for help in self.helpers.iter_mut().filter(|help| help.by.hidden) {
            help.by.drop_payment();
        }
        if self.by.hidden {
            self.title = None;
            self.text = None;
            self.by.drop_payment();
        }
        for offer in &mut self.follow_ups {
            if fighter(offer.fighter).is_some_and(|one| one.hidden) {
                offer.ability = None;
            }
        }
    }
}

impl Contender {
    fn drop_payment(&mut self) {
        self.payment = Payment {
            waived: self.payment.waived,
            ..Payment::default()
        };
    }
}

impl Combat {
    /// Takes the secrets out of an event, and says whether anything is left to tell.
    pub(in crate::table) fn make_public(&self, event: &mut Event) -> bool {
        let is_hidden = |name: &Name| {
            self.fighters
                .iter()
                .any(|one| one.hidden && one.name == *name)
        };
        if let Event::Used(record) = event
            && is_hidden(&record.user)
        {
            *record = ActionRecord {
                technique: None,
                costs: Vec::new(),
                waived: false,
                ..record.clone()
            };
        }
        if let Event::Tested { fighter, test } = event
            && is_hidden(fighter)
        {
            *test = test.veiled();
        }
        !matches!(event, Event::Paid { fighter, .. } | Event::Shielded { fighter, .. } | Event::ShieldHeld { fighter, .. } | Event::ResourceChanged { fighter, .. } if is_hidden(fighter))
    }
}
