//! What happened, for the panel, the history and undo.
//!
//! Events are stored and shown to anyone, so they hold names and announced amounts, and never a
//! user's id or a fighter's numbers.

use serde::{Deserialize, Serialize};

use crate::{
    name::Name,
    resolver::{
        AmountRoll, Condition, Cost, Infliction, Landing, Reserve, Test, initiative::Faces,
    },
    table::Difference,
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Opened,
    Joined(Vec<Name>),
    Adjusted(Vec<Name>),
    Removed(Vec<Name>),
    LeftParty(Vec<Name>),
    Passed {
        fighters: Vec<Name>,
        to: Name,
    },
    NewGm(Name),
    RulesChanged,
    Started,
    /// With each fighter's dice, unless the order is fixed.
    RoundBegan {
        round: u32,
        order: Vec<(Name, Faces)>,
    },
    TurnBegan(Name),
    TurnEnded(Name),
    TurnMoved(Name),
    Resumed,
    Bled(Name),
    Expired {
        fighter: Name,
        condition: Condition,
    },
    Harmed {
        fighters: Vec<Name>,
        reserve: Reserve,
        amount: u16,
    },
    Healed {
        fighters: Vec<Name>,
        reserve: Reserve,
        amount: u16,
    },
    Marked {
        fighters: Vec<Name>,
        infliction: Infliction,
    },
    Unmarked {
        fighters: Vec<Name>,
        condition: Condition,
    },
    Defeated(Name),
    Attacked {
        attacker: Name,
        target: Option<Name>,
        landing: Landing,
        revised: bool,
    },
    Undone(Box<Event>),
    Ended,
    AttackedSeveral {
        attacker: Name,
        targets: Vec<Name>,
    },
    Used(ActionRecord),
    /// For the attack that follows.
    Paid {
        fighter: Name,
        costs: Vec<Cost>,
        techniques: Vec<Name>,
    },
    ResourceChanged {
        fighter: Name,
        resource: Name,
        change: i32,
    },
    Immune {
        fighter: Name,
        condition: Condition,
    },
    /// They lost all their conditions.
    Cleansed(Vec<Name>),
    OutOfAction(Name),
    SecondWind(Name),
    TurnLost(Name),
    SideChooses(Name),
    Activated(Name),
    Rested,
    Tested {
        fighter: Name,
        test: Test,
    },
    /// For the effect of a trigger.
    Rolled(AmountRoll),
    Shielded {
        fighter: Name,
        amount: u32,
    },
    ShieldHeld {
        fighter: Name,
        amount: u32,
    },
    /// An adjustment that changed something that can be told.
    Changed {
        fighter: Name,
        differences: Vec<Difference>,
    },
    JoinedParty(Vec<Name>),
    CoGmAdded(Name),
    CoGmDismissed(Name),
    /// The GM changed the ambush. It only ever names an undo step.
    Prepared,
    Redone(Box<Event>),
    /// What this fighter's trigger called for could not come.
    NotSummoned(Name),
    TurnDelayed(Name),
    /// The bag of one who left the party.
    TookAlong {
        fighter: Name,
        items: Vec<(Name, u32)>,
    },
    Looted,
    PartyArrived,
    PartyLeft,
    /// They play with sheets of the catalogue.
    Readied(Vec<Name>),
    /// It plays itself, and had nothing that it could do.
    Idled(Name),
    WentOnward,
    /// An adventure's prize.
    Rewarded(String),
}

/// An action, as far as it is public. What it did follows in other events.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ActionRecord {
    pub user: Name,
    pub technique: Option<Name>,
    pub costs: Vec<Cost>,
    pub waived: bool,
    pub texts: Vec<String>,
    pub rolls: Vec<AmountRoll>,
}

impl Event {
    pub fn begins_a_turn(&self) -> bool {
        matches!(self, Self::TurnBegan(_) | Self::SideChooses(_))
    }

    /// The names of the people and fighters in it.
    pub fn names_mut(&mut self) -> Vec<&mut Name> {
        match self {
            Self::Opened
            | Self::RulesChanged
            | Self::Started
            | Self::Resumed
            | Self::Ended
            | Self::Rolled(_)
            | Self::Prepared
            | Self::WentOnward
            | Self::Rewarded(_)
            | Self::Looted
            | Self::PartyArrived
            | Self::PartyLeft
            | Self::Rested => Vec::new(),
            Self::Joined(fighters)
            | Self::Readied(fighters)
            | Self::Adjusted(fighters)
            | Self::Cleansed(fighters)
            | Self::Removed(fighters)
            | Self::LeftParty(fighters)
            | Self::JoinedParty(fighters)
            | Self::Harmed { fighters, .. }
            | Self::Healed { fighters, .. }
            | Self::Marked { fighters, .. }
            | Self::Unmarked { fighters, .. } => fighters.iter_mut().collect(),
            Self::NewGm(name)
            | Self::Idled(name)
            | Self::NotSummoned(name)
            | Self::TurnDelayed(name)
            | Self::TookAlong { fighter: name, .. }
            | Self::CoGmAdded(name)
            | Self::CoGmDismissed(name)
            | Self::TurnBegan(name)
            | Self::TurnEnded(name)
            | Self::TurnMoved(name)
            | Self::Bled(name)
            | Self::Defeated(name)
            | Self::OutOfAction(name)
            | Self::SecondWind(name)
            | Self::TurnLost(name)
            | Self::SideChooses(name)
            | Self::Activated(name)
            | Self::Used(ActionRecord { user: name, .. })
            | Self::ResourceChanged { fighter: name, .. }
            | Self::Paid { fighter: name, .. }
            | Self::Immune { fighter: name, .. }
            | Self::Tested { fighter: name, .. }
            | Self::Shielded { fighter: name, .. }
            | Self::ShieldHeld { fighter: name, .. }
            | Self::Expired { fighter: name, .. } => vec![name],
            Self::Passed { fighters, to } => fighters.iter_mut().chain([to]).collect(),
            Self::RoundBegan { order, .. } => order.iter_mut().map(|(name, _)| name).collect(),
            Self::Attacked {
                attacker, target, ..
            } => [attacker].into_iter().chain(target).collect(),
            Self::AttackedSeveral { attacker, targets } => {
                [attacker].into_iter().chain(targets).collect()
            }
            Self::Changed {
                fighter,
                differences,
            } => {
                let mut names = vec![fighter];
                for difference in differences {
                    if let Difference::Name(name) = difference {
                        names.push(name);
                    }
                }
                names
            }
            Self::Undone(event) | Self::Redone(event) => event.names_mut(),
        }
    }

    /// Whether an effect can bring it about.
    pub fn is_consequence(&self) -> bool {
        matches!(
            self,
            Self::Harmed { .. }
                | Self::Healed { .. }
                | Self::Marked { .. }
                | Self::Unmarked { .. }
                | Self::Cleansed(_)
                | Self::Immune { .. }
                | Self::ResourceChanged { .. }
                | Self::Defeated(_)
                | Self::OutOfAction(_)
                | Self::Tested { .. }
                | Self::Rolled(_)
                | Self::Shielded { .. }
                | Self::ShieldHeld { .. }
        )
    }

    /// The conditions that it names.
    pub fn conditions_mut(&mut self) -> Vec<&mut Condition> {
        match self {
            Self::Marked { infliction, .. } => {
                Condition::named_by(&mut infliction.condition, &mut infliction.modifiers)
            }
            Self::Unmarked { condition, .. }
            | Self::Expired { condition, .. }
            | Self::Immune { condition, .. } => vec![condition],
            Self::Undone(event) | Self::Redone(event) => event.conditions_mut(),
            Self::Opened
            | Self::Joined(_)
            | Self::Adjusted(_)
            | Self::Removed(_)
            | Self::LeftParty(_)
            | Self::Passed { .. }
            | Self::NewGm(_)
            | Self::RulesChanged
            | Self::Started
            | Self::RoundBegan { .. }
            | Self::TurnBegan(_)
            | Self::TurnEnded(_)
            | Self::TurnMoved(_)
            | Self::Resumed
            | Self::Bled(_)
            | Self::Harmed { .. }
            | Self::Healed { .. }
            | Self::Defeated(_)
            | Self::Attacked { .. }
            | Self::Ended
            | Self::AttackedSeveral { .. }
            | Self::Used(_)
            | Self::Paid { .. }
            | Self::ResourceChanged { .. }
            | Self::Cleansed(_)
            | Self::OutOfAction(_)
            | Self::SecondWind(_)
            | Self::TurnLost(_)
            | Self::SideChooses(_)
            | Self::Activated(_)
            | Self::Rested
            | Self::Tested { .. }
            | Self::Rolled(_)
            | Self::Shielded { .. }
            | Self::ShieldHeld { .. }
            | Self::Changed { .. }
            | Self::JoinedParty(_)
            | Self::CoGmAdded(_)
            | Self::CoGmDismissed(_)
            | Self::Prepared
            | Self::TurnDelayed(_)
            | Self::TookAlong { .. }
            | Self::Looted
            | Self::PartyArrived
            | Self::PartyLeft
            | Self::Readied(_)
            | Self::Idled(_)
            | Self::WentOnward
            | Self::Rewarded(_)
            | Self::NotSummoned(_) => Vec::new(),
        }
    }
}
