//! A participant in a combat, with its numbers, damage and conditions.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use crate::{
    limits::Limit,
    name::Name,
    resolver::{
        Bearer, Combatant, Condition, Conditions, Game, Infliction, Losses, Mark, Reserve, Stats,
        Supply, Technique, initiative::Faces, is_default,
    },
    sheet::{Abilities, Build, Kit, PowerNeed},
    table::{AutoDefence, Derived, Fall, FighterId, Refusal, Resources, Settings, UserId, Veil},
};

#[derive(Debug, Clone, Default, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Owner {
    /// Whoever has the GM's seat.
    #[default]
    Gm,
    Player(UserId),
}

/// Where a fighter's saved attacks are read from, if there is such a sheet when it attacks.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SheetRef {
    pub user: UserId,
    pub name: Name,
    /// The first release let a GM tie a fighter to a stranger's sheet. Such a sheet stays closed until its owner plays.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unconfirmed: bool,
}

impl SheetRef {
    pub fn new(user: UserId, name: &Name) -> Self {
        Self {
            user,
            name: name.clone(),
            unconfirmed: false,
        }
    }
}

/// What has become of a turn that was put off, in this round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Delay {
    #[default]
    None,
    Waiting,
    Resumed,
    Over,
}

/// All that players learn of a hidden fighter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Health {
    Unhurt,
    Hurt,
    Failing,
    OutOfAction,
    Defeated,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fighter {
    pub id: FighterId,
    pub name: Name,
    pub owner: Owner,
    pub group: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stats: Option<Stats>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sheet: Option<SheetRef>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub advantage: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::table) hidden: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lost: Losses,
    #[serde(default, skip_serializing_if = "is_default")]
    pub marks: Vec<Mark>,
    /// The dice of its latest initiative.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dice: Faces,
    /// For the summary, and only ever as announced in public.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dealt: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub taken: u32,
    #[serde(rename = "purse", default, skip_serializing_if = "is_default")]
    pub resources: Resources,
    #[serde(default, skip_serializing_if = "is_default")]
    pub in_second_wind: bool,
    /// Those that a list gave it. Its sheet's are not copied.
    #[serde(default, skip_serializing_if = "is_default")]
    pub abilities: Abilities,
    /// It has had its turn in a round that alternates.
    #[serde(default, skip_serializing_if = "is_default")]
    pub acted: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub delay: Delay,
    /// The panel's attack buttons carry this, so that a double tap attacks once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attacks_made: u16,
    /// Temporary life.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shield: u32,
    /// Beyond the first of each round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub extra_turns: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub extra_turns_taken: u8,
    /// It leaves with the fight.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_summoned: bool,
    /// Kept by [`crate::table::Combat::refresh_auras`].
    #[serde(skip)]
    pub auras: Derived<Arc<[Arc<Technique>]>>,
    /// The last attack that was typed for it, which the panel offers again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_roll: Option<String>,
    /// Which member of the party it is.
    #[serde(rename = "team_id", default, skip_serializing_if = "is_default")]
    pub party_id: Option<FighterId>,
    /// Its sheet, as it was when it last entered.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sheet_seen: Option<Build>,
    /// Whether it plays itself, if a list said. Otherwise the table's rule says.
    #[serde(default, skip_serializing_if = "is_default")]
    pub automatic: Option<bool>,
    /// It came from the catalogue.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_ready: bool,
    /// Who listed it, if it is the GM's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::table) listed_by: Option<UserId>,
    /// It came by a sheet that was only lent, or by a summons, so its player may not keep it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::table) is_on_loan: bool,
    /// The loader compiles it from its list and its sheet. The rules refuse a fighter with none.
    #[serde(skip)]
    pub(in crate::table) kit: Derived<Option<Arc<Kit>>>,
    /// It stands in for a hidden fighter's numbers, in what a view is handed.
    #[serde(skip)]
    pub veil: Option<Veil>,
}

impl Fighter {
    pub fn new(id: FighterId, name: Name, owner: Owner, group: Name) -> Self {
        Self {
            id,
            name,
            owner,
            group,
            ..Self::default()
        }
    }

    pub fn kit(&self) -> &Kit {
        static NONE: LazyLock<Kit> = LazyLock::new(Kit::default);
        self.kit.0.as_deref().unwrap_or(&NONE)
    }

    pub fn shared_kit(&self) -> Option<&Arc<Kit>> {
        self.kit.0.as_ref()
    }

    pub fn is_equipped(&self) -> bool {
        self.kit.0.is_some()
    }

    /// The game of its numbers, if it has any.
    pub fn game(&self) -> Option<Game> {
        match self.veil {
            Some(veil) => veil.game,
            None => self.stats.map(Stats::game),
        }
    }

    /// One whose abilities cost or gain Poder has it from now on.
    pub fn equip(&mut self, kit: Arc<Kit>) {
        let has_one_resource = self.resources.only().is_some();
        if kit.power_need == PowerNeed::Yes
            || (kit.power_need == PowerNeed::Unnamed && !has_one_resource)
        {
            self.resources.find_or_add(Some(&Supply::power(0).name));
        }
        self.kit.0 = Some(kit);
    }

    /// Its numbers, with the Vigor of its second wind once it is in that.
    pub fn current_stats(&self) -> Option<Stats> {
        if self.in_second_wind {
            self.stats?.in_second_wind()
        } else {
            self.stats
        }
    }

    /// It has fallen, and comes back as the round ends.
    pub fn is_out_of_action(&self) -> bool {
        !self.stands() && !self.is_defeated()
    }

    pub fn is_defeated(&self) -> bool {
        if let Some(veil) = self.veil {
            return veil.health == Health::Defeated;
        }

        !self.stands()
            && self
                .current_stats()
                .and_then(Stats::in_second_wind)
                .is_none()
    }

    pub fn fall(&self) -> Option<Fall> {
        if self.stands() {
            None
        } else if self.is_defeated() {
            Some(Fall::Defeated)
        } else {
            Some(Fall::OutOfAction)
        }
    }

    pub(in crate::table) fn take_second_wind(&mut self) {
        self.in_second_wind = true;
        self.lost = Losses::default();
        self.marks.clear();
    }

    /// Takes what has changed in its sheet, and keeps its damage and what it has spent.
    pub(in crate::table) fn take_build(&mut self, build: Build) {
        for old in self.sheet_seen.iter().flat_map(|seen| &seen.resources) {
            if build.resources.iter().all(|new| !new.name.same(&old.name)) {
                self.resources.discard(old);
            }
        }
        let seen = self.sheet_seen.clone();
        let is_edited = |supply: &&Supply| {
            seen.as_ref()
                .is_none_or(|seen| !seen.resources.contains(supply))
        };
        for supply in build.resources.iter().filter(is_edited) {
            // With no room, it keeps the resources that it was given by hand.
            let _ = self.resources.stock(supply);
        }
        let edited = self
            .stats
            .zip(seen.as_ref())
            .map(|(own, seen)| own.edited(seen.stats, build.stats));
        self.set_stats(Some(edited.unwrap_or(build.stats)));
        if seen.is_none_or(|seen| seen.advantage != build.advantage) {
            self.advantage = build.advantage;
        }
        if self
            .sheet_seen
            .as_ref()
            .map(|seen| seen.traits)
            .unwrap_or_default()
            != build.traits
        {
            self.extra_turns = build.traits.extra_turns;
            self.hidden = build.traits.hidden;
        }
        self.sheet_seen = Some(build);
    }

    pub fn names<'a>(fighters: impl IntoIterator<Item = &'a Self>) -> Vec<Name> {
        fighters
            .into_iter()
            .map(|fighter| fighter.name.clone())
            .collect()
    }

    /// How much damage defeats it.
    pub fn life(&self) -> Option<u32> {
        self.current_stats()?.capacity(Reserve::Life).map(u32::from)
    }

    pub fn stands(&self) -> bool {
        if let Some(veil) = self.veil {
            return !matches!(veil.health, Health::OutOfAction | Health::Defeated);
        }

        self.life().is_none_or(|life| self.lost.life < life)
    }

    pub(in crate::table) fn if_standing(&self) -> Result<&Self, Refusal> {
        if self.is_out_of_action() {
            return Err(Refusal::OutOfAction(self.name.clone()));
        }
        if !self.stands() {
            return Err(Refusal::Defeated(self.name.clone()));
        }
        Ok(self)
    }

    pub(in crate::table) fn health(&self) -> Health {
        let has_a_quarter_left = |life| (life - self.lost.life) * 4 <= life;
        if self.lost.life == 0 {
            Health::Unhurt
        } else if self.is_out_of_action() {
            Health::OutOfAction
        } else if !self.stands() {
            Health::Defeated
        } else if self.life().is_some_and(has_a_quarter_left) {
            Health::Failing
        } else {
            Health::Hurt
        }
    }

    /// `settings` are those of [`Combat::rules`](crate::table::Combat::rules).
    pub fn combatant(&self, settings: Settings) -> Combatant<'_> {
        let defends_by_itself = self.plays_itself(settings)
            || match settings.defence {
                AutoDefence::Gm => self.owner == Owner::Gm,
                AutoDefence::All => true,
                AutoDefence::Manual => false,
            };
        Combatant {
            name: &self.name,
            stats: self.current_stats(),
            lost: self.lost,
            marks: &self.marks,
            is_always_asked: self.hidden,
            defends_by_itself,
            has_built_ins: settings.conditions == Conditions::Effects
                && settings.game.has_built_in_conditions(),
            techniques: &self.kit().techniques,
            using: &[],
            auras: &self.auras.0,
            shield: self.shield,
            bearer: Some(self),
            targets: &[],
        }
    }

    /// With no number for it, life has no end, and there is none of anything else.
    pub fn capacity(&self, reserve: Reserve) -> u32 {
        match self
            .current_stats()
            .and_then(|stats| stats.capacity(reserve))
        {
            Some(capacity) => capacity.into(),
            None if reserve == Reserve::Life => u32::MAX,
            None => 0,
        }
    }

    /// Gives how much of `amount` there was to lose.
    pub(in crate::table) fn lose(&mut self, reserve: Reserve, amount: u32) -> u32 {
        let capacity = self.capacity(reserve);
        let lost = self.lost.of(reserve);
        let amount = amount.min(capacity.saturating_sub(*lost));
        *lost += amount;
        amount
    }

    pub(in crate::table) fn regain(&mut self, reserve: Reserve, amount: u32) {
        let lost = self.lost.of(reserve);
        *lost = lost.saturating_sub(amount);
    }

    /// Keeps the damage, as far as the new numbers hold it.
    pub(in crate::table) fn set_stats(&mut self, stats: Option<Stats>) {
        self.stats = stats;
        self.in_second_wind &= stats.and_then(Stats::in_second_wind).is_some();
        for reserve in Reserve::ALL {
            let capacity = self.capacity(reserve);
            let lost = self.lost.of(reserve);
            *lost = capacity.min(*lost);
        }
    }

    /// Applies a condition, keeping the longer duration. Fails if there is no room for another.
    #[must_use]
    pub(in crate::table) fn mark(&mut self, infliction: &Infliction) -> bool {
        let new = Mark {
            condition: infliction.condition.clone(),
            turns: infliction.turns,
            counting: false,
            modifiers: infliction.modifiers.clone(),
        };
        if let Some(old) = self
            .marks
            .iter_mut()
            .find(|old| old.condition.name().same(new.condition.name()))
        {
            if new.turns_to_come() > old.turns_to_come() {
                old.turns = new.turns;
                old.counting = false;
            }
            if !new.modifiers.is_empty() {
                old.modifiers = new.modifiers;
            }
            return true;
        }
        if self.marks.len() >= Limit::Conditions.most() {
            return false;
        }
        self.marks.push(new);
        true
    }

    /// Says whether it had any of them.
    pub(in crate::table) fn unmark(&mut self, conditions: &[Condition]) -> bool {
        let before = self.marks.len();
        self.marks.retain(|mark| {
            !conditions
                .iter()
                .any(|one| one.name().same(mark.condition.name()))
        });
        self.marks.len() < before
    }
}

impl Bearer for Fighter {
    fn has(&self, name: &Name) -> bool {
        let is_marked = self
            .marks
            .iter()
            .any(|mark| mark.condition.name().same(name));
        let resource = || {
            self.resources
                .find(Some(name))
                .map(|index| &self.resources.all()[index])
        };
        is_marked
            || resource().is_some_and(|one| one.available() > 0)
            || (name.key() == "escudo" && self.shield > 0)
    }

    fn is_in_second_wind(&self) -> bool {
        self.in_second_wind
    }
}
