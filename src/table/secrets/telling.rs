//! What may be said of a hidden fighter: in an event, in a refusal, or by a command's own text.

use crate::{
    name::Name,
    resolver::{Trigger, Verb},
    sheet::Participant,
    table::{Combat, Contender, Event, Fighter, FighterId, NewAction, Payment, Purchase},
};

impl Fighter {
    /// By how much it is said to have changed. The `real` amount would tell how much it had left.
    pub(in crate::table) fn told(&self, real: u32, announced: u32) -> u32 {
        if self.hidden { announced } else { real }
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
        let hides_a_creature = triggers
            .iter()
            .any(|trigger| trigger.effect.verb.summons_in_secret());
        (self.hidden && names_any) || hides_a_creature
    }

    pub(in crate::table) fn is_given_away_by_list(&self, listed: &Participant) -> bool {
        self.hidden && listed.tells_numbers()
    }
}

impl Contender {
    pub(in crate::table) fn is_given_away_by_its_payment(&self) -> bool {
        self.hidden && self.payment != Payment::default()
    }
}

/// Whether the text of `/usar` gives away its user or one of its targets.
pub(in crate::table) fn action_tells(
    action: &NewAction,
    user: Option<&Fighter>,
    targets: &[&Fighter],
) -> bool {
    let touches_hidden = user.iter().chain(targets).any(|one| one.hidden);
    let is_secret_amount =
        |verb: &Verb| verb.changes_a_resource() || matches!(verb, Verb::Shield(_));
    let names_resources = action.effects.iter().any(|one| is_secret_amount(&one.verb));
    if action
        .effects
        .iter()
        .any(|one| one.verb.summons_in_secret())
    {
        return true;
    }
    user.is_some_and(|user| user.is_given_away_by(action.purchase(), &[]))
        || (touches_hidden && names_resources)
}

/// Whether refusing an action as useless would tell something of a hidden fighter that it reaches.
pub(in crate::table) fn refusal_tells(
    combat: &Combat,
    action: &NewAction,
    targets: &[FighterId],
) -> bool {
    let reaches_others = action.effects.iter().any(|one| !one.is_for_each_target());
    combat
        .fighters
        .iter()
        .any(|one| one.hidden && (reaches_others || targets.contains(&one.id)))
}

impl Combat {
    /// Takes the secrets out of an event, and says whether anything is left to tell.
    pub(in crate::table) fn make_public(&self, event: &mut Event) -> bool {
        let is_hidden = |name: &Name| {
            self.fighters
                .iter()
                .any(|one| one.hidden && one.name == *name)
        };
        match event {
            Event::Paid { fighter, .. }
            | Event::Shielded { fighter, .. }
            | Event::ShieldHeld { fighter, .. }
            | Event::ResourceChanged { fighter, .. } => return !is_hidden(fighter),
            Event::Used(record) if is_hidden(&record.user) => {
                record.technique = None;
                record.costs.clear();
                record.waived = false;
            }
            Event::Tested { fighter, test } if is_hidden(fighter) => *test = test.veiled(),
            // These are public as they are made.
            Event::Used(_)
            | Event::Tested { .. }
            | Event::Opened
            | Event::Joined(_)
            | Event::Adjusted(_)
            | Event::Removed(_)
            | Event::LeftParty(_)
            | Event::Passed { .. }
            | Event::NewGm(_)
            | Event::RulesChanged
            | Event::Started
            | Event::RoundBegan { .. }
            | Event::TurnBegan(_)
            | Event::TurnEnded(_)
            | Event::TurnMoved(_)
            | Event::Resumed
            | Event::Bled(_)
            | Event::Expired { .. }
            | Event::Harmed { .. }
            | Event::Healed { .. }
            | Event::Marked { .. }
            | Event::Unmarked { .. }
            | Event::Defeated(_)
            | Event::Attacked { .. }
            | Event::Undone(_)
            | Event::Ended
            | Event::AttackedSeveral { .. }
            | Event::Immune { .. }
            | Event::Cleansed(_)
            | Event::OutOfAction(_)
            | Event::SecondWind(_)
            | Event::TurnLost(_)
            | Event::SideChooses(_)
            | Event::Activated(_)
            | Event::Rested
            | Event::Rolled(_)
            | Event::Changed { .. }
            | Event::JoinedParty(_)
            | Event::CoGmAdded(_)
            | Event::CoGmDismissed(_)
            | Event::Prepared
            | Event::NotSummoned(_)
            | Event::Readied(_)
            | Event::Idled(_)
            | Event::WentOnward
            | Event::Rewarded(_)
            | Event::TurnDelayed(_)
            | Event::TookAlong { .. }
            | Event::Looted
            | Event::PartyArrived
            | Event::PartyLeft
            | Event::Redone(_) => {}
        }
        true
    }
}
