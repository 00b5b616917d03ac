//! One attack and its defences, from the first roll to the result.

use serde::{Deserialize, Serialize};

use crate::{
    name::Name,
    resolver::{Author, Condition, Contest, Landing, Side, Wait, Whom, is_default},
    table::{
        Combat, CombatId, Event, ExchangeId, Fighter, FighterId, OfferId, Payment, Person, Refusal,
        Stale, Time, UserId,
    },
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Open,
    Resolved,
    Cancelled,
    Void,
}

/// One side of an exchange: a fighter, a person, or a mere label.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contender {
    pub name: Name,
    /// Whose it is. A label is nobody's until somebody defends for it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub user: Option<UserId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fighter: Option<FighterId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::table) hidden: bool,
    /// Who acted for it, when the card should say so.
    #[serde(default, skip_serializing_if = "is_default")]
    pub played_by: Option<Person>,
    /// What its player said that it does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub narration: Option<String>,
    /// Held while the exchange is open, and taken from the fighter only when it resolves.
    #[serde(default, skip_serializing_if = "is_default")]
    pub payment: Payment,
}

impl Contender {
    pub(in crate::table) fn label(name: Name) -> Self {
        Self {
            name,
            ..Self::default()
        }
    }

    pub(in crate::table) fn fighter(combat: &Combat, fighter: &Fighter) -> Self {
        let user = Some(combat.player(fighter));
        Self {
            user,
            fighter: Some(fighter.id),
            ..Self::named_after(fighter)
        }
    }

    /// For a roll that changes nothing in that fighter.
    pub(in crate::table) fn named_after(fighter: &Fighter) -> Self {
        Self {
            hidden: fighter.hidden,
            ..Self::label(fighter.name.clone())
        }
    }

    /// Notes that `actor` acts for it. One that was nobody's becomes theirs.
    pub(in crate::table) fn played(&mut self, actor: &Person) {
        let user = *self.user.get_or_insert(actor.id);
        if user != actor.id || (self.fighter.is_none() && !self.name.same(&actor.name)) {
            self.played_by = Some(actor.clone());
        }
    }

    /// Follows its fighter as it changes hands or names, or is hidden.
    fn follow<'a>(&mut self, combat: &'a Combat) -> Option<&'a Fighter> {
        let fighter = combat.fighter(self.fighter?)?;
        self.user = Some(combat.player(fighter));
        self.hidden = fighter.hidden;
        self.name.clone_from(&fighter.name);
        Some(fighter)
    }
}

/// An attack as it bears on one target. Every pairing of an exchange holds the same attack dice.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairing {
    pub against: Option<Contender>,
    pub contest: Contest,
    /// The defence rolled by itself, and so rerolls by itself.
    pub automatic: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub aftermath: Aftermath,
}

/// What became of a target, beyond what the dice say.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aftermath {
    /// Conditions that it had no room for.
    pub unapplied: Vec<Condition>,
    pub immune_to: Vec<Condition>,
    pub fall: Option<Fall>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fall {
    Defeated,
    /// It has a second wind to come.
    OutOfAction,
}

/// A new action that a result lets a fighter take, once.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct FollowUp {
    pub fighter: FighterId,
    /// With none, it is the same attack again.
    pub ability: Option<Name>,
    /// The other fighter, if there was only one.
    pub on: Option<FighterId>,

    /// `em outro` or `em outros`: it is not for the targets of its cause.
    #[serde(default, skip_serializing_if = "is_default")]
    pub elsewhere: Option<Whom>,
}

/// What an ally has added to a side.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Help {
    pub by: Contender,
    /// Whose defence it helped, unless it helped the attack.
    pub target: Option<FighterId>,
    /// Whose place it took as the target.
    pub guarded: Option<Name>,
}

impl Pairing {
    pub(in crate::table) fn new(against: Option<Contender>, contest: Contest) -> Self {
        Self {
            against,
            contest,
            automatic: false,
            aftermath: Aftermath::default(),
        }
    }

    pub fn target(&self) -> Option<FighterId> {
        self.against.as_ref()?.fighter
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exchange {
    pub id: ExchangeId,
    /// The table's count of actions when this last changed.
    pub seq: i64,
    pub changed_at: Time,
    pub status: Status,
    /// The combat that it affects, if any.
    pub combat: Option<CombatId>,
    /// It was made after that combat ended, on members of the party.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_on_party: bool,
    /// The attacker, or whoever rolled a lone defence.
    pub by: Contender,
    /// Its only pairing, or the first.
    pub lead: Pairing,
    #[serde(default, skip_serializing_if = "is_default")]
    pub others: Vec<Pairing>,
    /// The saved attack that was used.
    pub title: Option<Name>,
    /// What a fighter declared, so that it can be repeated.
    pub text: Option<String>,
    /// Who wrote `text`, if it summons.
    #[serde(default, skip_serializing_if = "is_default")]
    pub author: Option<Author>,
    pub out_of_turn: bool,
    /// How many its attacker had made in this turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub earlier_attacks: u8,
    /// It came of `ataca de novo`, and so cannot lead to another.
    pub is_encore: bool,
    pub follow_ups: Vec<FollowUp>,
    /// The follow-up that it came of.
    #[serde(default, skip_serializing_if = "is_default")]
    pub follows: Option<OfferId>,
    /// Everyone who changed it, so that erasing any of them finds it.
    pub actors: Vec<UserId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub helpers: Vec<Help>,
    /// The most targets that it may be aimed at.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reach: Option<u16>,
    /// What its result brought about, that its phases do not tell.
    #[serde(default, skip_serializing_if = "is_default")]
    pub news: Vec<Event>,
    /// Whom its result changed, but for its targets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub affected: Vec<FighterId>,
}

impl Exchange {
    pub fn is_open(&self) -> bool {
        self.status == Status::Open
    }

    pub fn waits_in_combat(&self) -> bool {
        self.is_open() && self.combat.is_some()
    }

    pub fn pairings(&self) -> impl Iterator<Item = &Pairing> {
        [&self.lead].into_iter().chain(&self.others)
    }

    pub(in crate::table) fn pairings_mut(&mut self) -> impl Iterator<Item = &mut Pairing> {
        [&mut self.lead].into_iter().chain(&mut self.others)
    }

    /// By its place among [`Self::pairings`].
    pub fn pairing(&self, place: usize) -> &Pairing {
        self.pairings().nth(place).unwrap_or(&self.lead)
    }

    pub(in crate::table) fn pairing_mut(&mut self, place: usize) -> &mut Pairing {
        let other = place
            .checked_sub(1)
            .and_then(|index| self.others.get_mut(index));
        other.unwrap_or(&mut self.lead)
    }

    pub fn has_several_targets(&self) -> bool {
        !self.others.is_empty()
    }

    /// Whether nothing was rolled or answered since it was `earlier`, whichever targets it has lost.
    pub(in crate::table) fn has_the_dice_of(&self, earlier: &Self) -> bool {
        self.pairings()
            .all(|pairing| earlier.pairings().any(|old| old.contest == pairing.contest))
    }

    pub fn contender<'a>(&'a self, pairing: &'a Pairing, side: Side) -> Option<&'a Contender> {
        if side == pairing.contest.opened_by() {
            Some(&self.by)
        } else {
            pairing.against.as_ref()
        }
    }

    pub(in crate::table) fn contender_mut(
        &mut self,
        place: usize,
        side: Side,
    ) -> Option<&mut Contender> {
        if side == self.lead.contest.opened_by() {
            Some(&mut self.by)
        } else {
            self.pairing_mut(place).against.as_mut()
        }
    }

    pub fn targets(&self) -> impl Iterator<Item = &Contender> {
        self.pairings().flat_map(|pairing| &pairing.against)
    }

    pub fn contenders(&self) -> impl Iterator<Item = &Contender> {
        [&self.by]
            .into_iter()
            .chain(self.targets())
            .chain(self.helpers.iter().map(|help| &help.by))
    }

    pub fn involves(&self, user: UserId) -> bool {
        self.actors.contains(&user)
            || self
                .contenders()
                .any(|contender| contender.user == Some(user))
    }

    pub fn needs_target(&self) -> bool {
        self.waits_in_combat() && self.lead.against.is_none()
    }

    pub fn is_undefended(&self) -> bool {
        self.is_open()
            && self
                .pairings()
                .any(|pairing| pairing.contest.takes_defence())
    }

    pub fn wait_of(&self, pairing: &Pairing) -> Option<Wait> {
        if !self.is_open() {
            return None;
        }
        match pairing.contest.wait()? {
            Wait::Defence if self.needs_target() => Some(Wait::Target),
            wait => Some(wait),
        }
    }

    /// That of the first pairing that waits.
    pub fn wait(&self) -> Option<Wait> {
        self.pairings().find_map(|pairing| self.wait_of(pairing))
    }

    /// The contender that must act next in a pairing.
    pub fn waits_for<'a>(&'a self, pairing: &'a Pairing) -> Option<&'a Contender> {
        self.contender(pairing, self.wait_of(pairing)?.side())
    }

    /// Whether it is a result of the fighter whose turn it is.
    pub fn ends_turn_of(&self, combat: &Combat) -> bool {
        self.status == Status::Resolved && combat.turn_attacks.contains(&self.id)
    }

    /// Why a button of this exchange no longer works.
    pub fn stale(&self) -> Refusal {
        Refusal::Stale(match self.status {
            Status::Open | Status::Resolved => Stale::Card(self.id),
            Status::Cancelled => Stale::Cancelled,
            Status::Void => Stale::Void,
        })
    }

    /// How a pairing stands, in a line of history.
    pub fn event_of(&self, pairing: &Pairing, revised: bool) -> Event {
        let landing = match self.status {
            Status::Open | Status::Resolved => pairing.contest.landing(pairing.target_is_hidden()),
            Status::Cancelled | Status::Void => Landing::Cancelled,
        };
        let target = pairing.against.as_ref().map(|target| target.name.clone());
        Event::Attacked {
            attacker: self.by.name.clone(),
            target,
            landing,
            revised,
        }
    }

    pub fn events(&self) -> Vec<Event> {
        self.pairings()
            .map(|pairing| self.event_of(pairing, false))
            .collect()
    }

    /// All of it in one line.
    pub fn event(&self, revised: bool) -> Event {
        if !self.has_several_targets() {
            return self.event_of(&self.lead, revised);
        }
        let targets = self.targets().map(|target| target.name.clone()).collect();
        Event::AttackedSeveral {
            attacker: self.by.name.clone(),
            targets,
        }
    }

    /// Gives every other pairing the attacker's dice as they are in the first.
    pub(in crate::table) fn share_attack(&mut self) {
        for pairing in &mut self.others {
            pairing.contest.share_attack(&self.lead.contest);
        }
    }

    /// Follows its fighters, drops the targets that fell or left, and says whether it can go on.
    pub(in crate::table) fn follow(&mut self, combat: &Combat) -> bool {
        let has_attacker = self.by.follow(combat).is_some();
        let mut stays = |pairing: &mut Pairing| {
            pairing
                .against
                .as_mut()
                .is_none_or(|target| target.follow(combat).is_some_and(Fighter::stands))
        };
        self.others.retain_mut(&mut stays);
        if !stays(&mut self.lead) {
            if self.others.is_empty() {
                return false;
            }
            self.lead = self.others.remove(0);
        }
        let targets: Vec<Option<FighterId>> = self.pairings().map(Pairing::target).collect();
        self.helpers.retain_mut(|help| {
            help.by.follow(combat).is_some()
                && (help.target.is_none() || targets.contains(&help.target))
        });
        if self.is_on_party {
            return has_attacker || self.by.fighter.is_none();
        }
        has_attacker && self.lead.contest.game() == combat.game
    }
}
