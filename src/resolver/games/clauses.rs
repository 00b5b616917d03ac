//! The clauses of a technique, in whichever game.

use crate::{
    name::Name,
    resolver::{Guard, Guarded, Trigger, d8, dragoes, settled},
};

/// What a technique adds to one side of an exchange.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Clauses {
    D8(Vec<d8::Clause>),
    Dragoes(Vec<dragoes::Clause>),
}

impl Clauses {
    pub fn of_d8(&self) -> &[d8::Clause] {
        if let Self::D8(clauses) = self {
            clauses
        } else {
            &[]
        }
    }

    pub fn of_dragoes(&self) -> &[dragoes::Clause] {
        if let Self::Dragoes(clauses) = self {
            clauses
        } else {
            &[]
        }
    }

    pub fn is_empty(&self) -> bool {
        self.of_d8().is_empty() && self.of_dragoes().is_empty()
    }

    pub fn triggers(&self) -> Vec<&Trigger> {
        match self {
            Self::D8(clauses) => clauses.iter().filter_map(d8::Clause::trigger).collect(),
            Self::Dragoes(clauses) => clauses
                .iter()
                .filter_map(dragoes::Clause::trigger)
                .collect(),
        }
    }

    pub fn come_after_the_roll(&self) -> bool {
        match self {
            Self::D8(clauses) => d8::comes_after_the_roll(clauses),
            Self::Dragoes(_) => false,
        }
    }

    /// Whether they wait until both sides have rerolled what they wish.
    pub fn follow_all_rerolls(&self) -> bool {
        self.of_d8()
            .iter()
            .any(|clause| matches!(clause, d8::Clause::Spoil(_)))
    }

    pub fn can_be_added_late(&self) -> bool {
        self.of_d8().iter().all(d8::Clause::can_be_added_late)
            && self
                .of_dragoes()
                .iter()
                .all(dragoes::Clause::can_be_added_late)
    }

    pub fn ask_about_the_target(&self) -> bool {
        ask_about_the_target(self.of_d8()) || ask_about_the_target(self.of_dragoes())
    }

    pub fn come_to_nothing(&self, holds: impl Fn(&Guard) -> bool) -> bool {
        settled(self.of_d8(), &holds).is_empty() && settled(self.of_dragoes(), &holds).is_empty()
    }

    /// As an ally gets them from a technique, whose owner's guards are settled now.
    pub fn lent(&self, by: &Name, holds: impl Fn(&Guard) -> bool) -> Self {
        let lend = |trigger: &mut Trigger| {
            trigger.effect.guard.take_if(|guard| !guard.is_on_target());
            trigger.lent_by = Some(by.clone());
        };
        match self {
            Self::D8(clauses) => {
                let mut clauses = but_for_the_target(clauses, holds);
                for clause in &mut clauses {
                    if let d8::Clause::Trigger(trigger) = clause {
                        lend(trigger);
                    }
                }
                Self::D8(clauses)
            }
            Self::Dragoes(clauses) => {
                let mut clauses = but_for_the_target(clauses, holds);
                for clause in &mut clauses {
                    if let dragoes::Clause::Trigger(trigger) = clause {
                        lend(trigger);
                    }
                }
                Self::Dragoes(clauses)
            }
        }
    }
}

pub(super) fn ask_about_the_target(clauses: &[impl Guarded]) -> bool {
    clauses
        .iter()
        .filter_map(Guarded::guard)
        .any(Guard::is_on_target)
}

/// Settles the guards that are not about the target.
fn but_for_the_target<C: Guarded>(clauses: &[C], holds: impl Fn(&Guard) -> bool) -> Vec<C> {
    let mut kept = Vec::new();
    for clause in clauses {
        if clause.guard().is_some_and(Guard::is_on_target) {
            kept.push(clause.clone());
        } else {
            kept.extend_from_slice(&settled(std::slice::from_ref(clause), &holds));
        }
    }
    kept
}
