//! From a participant in a list to a fighter: its name, its numbers and its abilities.

use crate::{
    limits::Limit,
    name::Name,
    resolver::{Game, Illegal, Reserve, Stats},
    sheet::{Abilities, Build, Participant, Sheet},
    table::{
        ALLIES, Combat, ENEMIES, Fighter, FighterId, Owner, PLAYERS, Person, Refusal, SheetRef,
        UserId,
    },
};

/// A sheet that participants may be taken from. In a list of them, the first of a name wins.
#[derive(Debug, Clone)]
pub struct OwnedSheet {
    pub owner: UserId,
    pub sheet: Sheet,
}

impl OwnedSheet {
    /// One of the catalogue's, which is nobody's.
    pub fn ready(sheet: Sheet) -> Self {
        Self {
            owner: Person::nobody().id,
            sheet,
        }
    }

    pub fn is_ready(&self) -> bool {
        self.owner == Person::nobody().id
    }
}

fn sheet_named<'a>(sheets: &'a [OwnedSheet], name: &Name) -> Option<&'a OwnedSheet> {
    sheets.iter().find(|owned| owned.sheet.name.same(name))
}

/// The game of the first numbers in a list, or else of the first sheet that it names.
pub fn game_of(list: &[Participant], sheets: &[OwnedSheet]) -> Option<Game> {
    let typed = list.iter().find_map(|one| one.numbers.game());
    let first_sheet = list.iter().find_map(|one| sheet_named(sheets, &one.name));
    let of_abilities = list.iter().find_map(|one| one.abilities_game);
    typed
        .or(first_sheet.map(|owned| owned.sheet.stats.game()))
        .or(of_abilities)
}

fn default_group(owner: Owner) -> Name {
    if owner == Owner::Gm {
        ENEMIES.clone()
    } else {
        PLAYERS.clone()
    }
}

/// A participant with its numbers settled.
pub(in crate::table) struct Recruit<'a> {
    participant: &'a Participant,
    stats: Option<Stats>,
    advantage: Option<bool>,
    /// As its sheet spells it.
    name: Name,
    sheet: Option<SheetRef>,
    /// That of its sheet, even where typed numbers win over it.
    build: Option<Build>,
    /// Those of a ready sheet, which it keeps whatever becomes of the catalogue.
    ready: Option<Abilities>,
    pub group: Option<Name>,
}

impl Combat {
    /// Whether numbers of another game from `user` would change this one's, instead of being
    /// refused.
    pub fn game_is_open_to(&self, user: UserId) -> bool {
        !self.has_numbers() && (self.is_gm(user) || self.fighters.is_empty())
    }

    /// The fighter that `user` joined with.
    pub fn joined_as(&self, user: UserId) -> Option<&Fighter> {
        self.fighters
            .iter()
            .find(|fighter| fighter.owner == Owner::Player(user))
    }

    /// A group keeps the spelling of its first member, so groups compare exactly.
    pub(in crate::table) fn group(&self, name: Name) -> Name {
        let defaults = [&*ENEMIES, &*PLAYERS, &*ALLIES];
        self.groups()
            .into_iter()
            .chain(defaults)
            .find(|group| group.same(&name))
            .cloned()
            .unwrap_or(name)
    }

    pub(in crate::table) fn free_name(&self, wanted: &Name, numbered: bool) -> Name {
        let taken = |name: &Name| self.fighters.iter().any(|fighter| fighter.name.same(name));
        let (stem, own_number) = if numbered {
            (wanted.clone(), None)
        } else {
            wanted.stem_and_number()
        };
        let siblings =
            self.fighters
                .iter()
                .filter_map(|fighter| match fighter.name.stem_and_number() {
                    (_, Some(number)) if stem.numbered(number).same(&fighter.name) => Some(number),
                    _ => stem.same(&fighter.name).then_some(1),
                });
        let highest = siblings.max();
        if !numbered && !taken(wanted) && (own_number.is_some() || highest.is_none()) {
            return wanted.clone();
        }
        let mut candidates = (highest.unwrap_or(0) + 1..).map(|number| stem.numbered(number));
        candidates.find(|name| !taken(name)).unwrap_or(stem)
    }

    /// After `user` has gained fighters. Others may be over their limit from when they were the GM.
    pub(in crate::table) fn check_room(&self, user: UserId) -> Result<(), Refusal> {
        Limit::Fighters.check(self.fighters.len() + self.ambush.len())?;
        let entered = self
            .fighters_of(user)
            .filter(|one| !one.is_summoned)
            .count();
        if self.adventure.is_some() {
            Limit::Adventurers.check(
                self.fighters
                    .iter()
                    .filter(|one| one.belongs_to_party())
                    .count(),
            )?;
        } else if self.is_duel {
            Limit::DuelFighters.check(entered)?;
        } else if !self.is_gm(user) {
            Limit::OwnFighters.check(entered)?;
        }
        Ok(())
    }

    /// The user's first fighter that has no numbers.
    pub fn numberless(&self, user: UserId) -> Option<&Fighter> {
        self.fighters
            .iter()
            .find(|fighter| fighter.owner == Owner::Player(user) && fighter.stats.is_none())
    }

    /// Whether a fighter in it came from that sheet of `user`'s.
    pub fn has_sheet(&self, user: UserId, name: &Name) -> bool {
        let mut sheets = self
            .fighters
            .iter()
            .filter_map(|fighter| fighter.sheet.as_ref());
        sheets.any(|sheet| sheet.user == user && sheet.name.same(name) && !sheet.unconfirmed)
    }

    /// Whether `user` has a fighter of that name with no numbers.
    pub fn awaits_numbers(&self, user: UserId, name: &Name) -> bool {
        let is_theirs = |fighter: &&Fighter| fighter.owner == Owner::Player(user);
        self.fighters
            .iter()
            .filter(is_theirs)
            .any(|fighter| fighter.stats.is_none() && fighter.name.same(name))
    }

    pub(in crate::table) fn check_suits_duel(
        &self,
        participant: &Participant,
    ) -> Result<(), Refusal> {
        if self.is_duel && (participant.hidden == Some(true) || participant.group.is_some()) {
            return Err(Refusal::NotInDuels);
        }
        Ok(())
    }

    /// With no sheet of its name yet, it is tied to any that `for_user` comes to have.
    pub(in crate::table) fn recruit<'a>(
        &self,
        participant: &'a Participant,
        for_user: Option<UserId>,
        sheets: &[OwnedSheet],
    ) -> Result<Recruit<'a>, Refusal> {
        let Participant { name, numbers, .. } = participant;
        self.check_suits_duel(participant)?;
        if participant
            .abilities_game
            .is_some_and(|game| game != self.game)
        {
            return Err(Illegal::WrongGame(self.game).into());
        }
        let found = sheet_named(sheets, name);
        let name = found.map_or(name, |found| &found.sheet.name);
        let ready = found.filter(|found| found.is_ready());
        let sheet_owner = found
            .map(|found| found.owner)
            .or(for_user)
            .filter(|_| ready.is_none());
        let mut recruit = Recruit {
            participant,
            stats: None,
            advantage: participant.advantage,
            name: participant.new_name.as_ref().unwrap_or(name).clone(),
            build: found
                .map(|found| found.sheet.build())
                .filter(|build| build.stats.game() == self.game),
            ready: ready.map(|found| found.sheet.abilities()),
            group: participant.group.clone(),
            sheet: sheet_owner.map(|user| SheetRef::new(user, name)),
        };

        let missing = || Refusal::MissingNumbers(name.clone(), self.game);
        if let Some(game) = numbers.game() {
            if game != self.game {
                return Err(Illegal::WrongGame(self.game).into());
            }
            let base = found
                .filter(|found| participant.is_ready || found.is_ready())
                .map(|found| &found.sheet);
            recruit.stats = Some(
                numbers
                    .over(base.map(|sheet| sheet.stats), game)
                    .ok_or_else(missing)?,
            );
            recruit.advantage = recruit.advantage.or(base.map(|sheet| sheet.advantage));
        } else if let Some(OwnedSheet { sheet, .. }) = found {
            if sheet.stats.game() != self.game {
                return Err(Refusal::SheetOfOtherGame(
                    sheet.name.clone(),
                    sheet.stats.game(),
                ));
            }
            recruit.stats = Some(sheet.stats);
            recruit.advantage.get_or_insert(sheet.advantage);
        } else if self.game.needs_numbers() {
            return Err(missing());
        }
        Ok(recruit)
    }

    /// A fighter with no numbers that a joining player takes over: the GM's, or their own.
    pub(in crate::table) fn claimable(
        &self,
        recruit: &Recruit<'_>,
        owner: Owner,
    ) -> Option<FighterId> {
        if recruit.participant.copies > 1 {
            return None;
        }
        let named = |fighter: &&Fighter| {
            fighter.stats.is_none() && fighter.name.same(&recruit.participant.name)
        };
        let fighter = self.fighters.iter().find(named)?;
        let numbers_for_own = fighter.owner == owner && recruit.stats.is_some();
        (fighter.owner == Owner::Gm || numbers_for_own).then_some(fighter.id)
    }

    pub(in crate::table) fn seat(
        &mut self,
        recruit: &Recruit<'_>,
        owner: Owner,
        claimed: Option<FighterId>,
        by: UserId,
    ) -> Result<&Fighter, Refusal> {
        let Recruit {
            participant,
            stats,
            advantage,
            name,
            sheet,
            build,
            ready,
            group,
        } = recruit;
        let group = self.group(group.clone().unwrap_or_else(|| default_group(owner)));
        if claimed.is_none() {
            self.last_fighter.0 += 1;
            let name = self.free_name(name, participant.copies > 1);
            self.fighters
                .push(Fighter::new(self.last_fighter, name, owner, group.clone()));
        }

        let traits = build.as_ref().map(|build| build.traits).unwrap_or_default();
        let is_hidden_by_sheet = traits.hidden && !self.is_duel;
        let fighter = self.fighter_mut(claimed.unwrap_or(self.last_fighter))?;
        if fighter.owner != owner || participant.group.is_some() {
            fighter.group = group;
        }
        fighter.owner = owner;
        fighter.sheet.clone_from(sheet);
        fighter.advantage = advantage.unwrap_or(fighter.advantage);
        fighter.hidden = participant
            .hidden
            .unwrap_or(fighter.hidden || is_hidden_by_sheet);
        fighter.extra_turns = traits.extra_turns;
        fighter.set_stats(*stats);
        fighter.sheet_seen.clone_from(build);
        for supply in build.iter().flat_map(|build| &build.resources) {
            fighter.resources.stock(supply)?;
        }
        fighter.is_ready = ready.is_some();
        fighter
            .abilities
            .fill_from(ready.clone().unwrap_or_default());
        fighter.take_extras(participant)?;
        fighter.listed_by = (owner == Owner::Gm).then_some(by);
        fighter.is_on_loan = fighter.is_anothers_work(by);
        Ok(fighter)
    }

    pub(in crate::table) fn adjust(
        &mut self,
        id: FighterId,
        given: &Participant,
    ) -> Result<&Fighter, Refusal> {
        let group = given.group.clone().map(|group| self.group(group));
        if let Some(name) = &given.new_name
            && self
                .fighters
                .iter()
                .any(|other| other.id != id && other.name.same(name))
        {
            return Err(Refusal::NameTaken(name.clone()));
        }
        let fighter = self.fighter_mut(id)?;
        fighter.advantage = given.advantage.unwrap_or(fighter.advantage);
        fighter.hidden = given.hidden.unwrap_or(fighter.hidden);
        if let Some(group) = group {
            fighter.group = group;
        }
        if let Some(name) = &given.new_name {
            fighter.name = name.clone();
        }
        if let Some(own) = fighter.stats.map(Stats::game)
            && given
                .numbers
                .game()
                .or(given.abilities_game)
                .is_some_and(|game| game != own)
        {
            return Err(Illegal::WrongGame(own).into());
        }
        if let Some(game) = given.numbers.game() {
            let stats = given.numbers.over(fighter.stats, game);
            fighter.set_stats(Some(
                stats.ok_or_else(|| Refusal::MissingNumbers(fighter.name.clone(), game))?,
            ));
        }
        // An item that is all that a fighter has is what its costs are paid in, as when it enters.
        let had_resources = !fighter.resources.all().is_empty();
        let mut extras = given.clone();
        extras
            .resources
            .retain(|one| !one.is_item() || !had_resources);
        fighter.take_extras(&extras)?;
        for item in given.resources.iter().filter(|one| one.is_item()) {
            fighter.resources.set_item(item)?;
        }
        Ok(fighter)
    }
}

impl Fighter {
    /// The participant, with each signed number as the number that it comes to.
    pub(in crate::table) fn with_changes_applied(
        &self,
        given: &Participant,
    ) -> Result<Participant, Refusal> {
        let mut settled = given.clone();
        for &(number, by) in &given.changes {
            let now = self.stats.and_then(|stats| stats.get(number));
            let now = now.ok_or_else(|| Refusal::NothingToChange(self.name.clone()))?;
            let range = number.range();
            let new = (i32::from(now) + by).clamp((*range.start()).into(), (*range.end()).into());
            settled.numbers.set(number, new as u16);
        }
        Ok(settled)
    }

    /// Takes the resources, abilities and wounds that a list gives it.
    fn take_extras(&mut self, given: &Participant) -> Result<(), Refusal> {
        for supply in &given.resources {
            self.resources.stock(supply)?;
        }
        let earlier = std::mem::replace(&mut self.abilities, given.abilities.clone());
        self.abilities.fill_from(earlier);
        Limit::Techniques.check(
            self.abilities
                .attacks
                .len()
                .max(self.abilities.techniques.len()),
        )?;
        self.automatic = given.automatic.or(self.automatic);
        self.extra_turns = given.extra_turns.unwrap_or(self.extra_turns);
        if let Some(wounds) = given.wounds {
            self.lost.life = self.capacity(Reserve::Life).min(wounds.into());
        }
        self.kit.0 = None;
        Ok(())
    }
}
