//! The party that lasts between a channel's fights.

use crate::{
    limits::Limit,
    name::Name,
    resolver::{Game, Losses, Renewal},
    sheet::Build,
    table::{
        Combat, Delay, ENEMIES, Event, Fighter, FighterId, Owner, PLAYERS, Person, Referee,
        Refusal, Resource, Stale, Table, Turn, UserId,
    },
};

impl Fighter {
    pub fn belongs_to_party(&self) -> bool {
        match self.owner {
            _ if self.is_summoned => false,
            Owner::Gm => self.group == *PLAYERS,
            Owner::Player(_) => self.group != *ENEMIES && !self.is_mere_ally(),
        }
    }

    /// Two players' characters of one name are not each other's copies.
    pub(in crate::table) fn is_copy_of(&self, other: &Self) -> bool {
        let are_different_players =
            self.owner != other.owner && self.owner != Owner::Gm && other.owner != Owner::Gm;
        let are_of_two_games = self
            .game()
            .zip(other.game())
            .is_some_and(|(one, other)| one != other);
        self.name.same(&other.name) && !are_different_players && !are_of_two_games
    }

    /// Whether it is that member of the party, or takes its place when the fight ends.
    pub(in crate::table) fn stands_for(&self, member: &Self) -> bool {
        match self.party_id {
            Some(id) => id == member.id,
            None => self.belongs_to_party() && self.is_copy_of(member),
        }
    }

    pub(super) fn is_a_mere_name(&self) -> bool {
        self.stats.is_none()
            && self.party_id.is_none()
            && self.resources.all().is_empty()
            && self.lost == Losses::default()
    }

    /// Drops what only made sense in its last fight.
    pub(in crate::table) fn leave_fight(&mut self) {
        self.marks.clear();
        self.dice.clear();
        self.dealt = 0;
        self.taken = 0;
        self.acted = false;
        self.attacks_made = 0;
        self.shield = 0;
        self.extra_turns_taken = 0;
        self.party_id = None;
        self.delay = Delay::None;
        self.resources.hold([].into_iter());
    }

    /// As it first entered.
    pub(in crate::table) fn renew(&mut self) {
        self.leave_fight();
        self.rest();
        self.resources.refill(Renewal::Never);
    }

    /// Takes the numbers of a sheet that changed since it last entered, and keeps its damage.
    pub fn catch_up_with_sheet(&mut self, build: Build) {
        if self.sheet_seen.as_ref() != Some(&build) {
            self.take_build(build);
        }
    }

    /// Whether a rest would change anything in it.
    pub fn is_worn(&self) -> bool {
        let is_spent = |one: &Resource| {
            one.supply.renewal == Renewal::Rest && one.available() < one.supply.amount.into()
        };
        self.lost != Losses::default()
            || self.in_second_wind
            || self.resources.all().iter().any(is_spent)
    }

    /// How a member of the party enters a fight.
    pub(in crate::table) fn entering(&self) -> Self {
        let mut fighter = Self {
            party_id: Some(self.id),
            dealt: 0,
            taken: 0,
            ..self.clone()
        };

        fighter.resources.hold([].into_iter());
        fighter.resources.begin_combat();
        fighter
    }

    pub(in crate::table) fn fits(&self, game: Game) -> bool {
        self.game().map_or(!game.needs_numbers(), |own| own == game)
    }
}

impl Combat {
    /// For the party: takes back the heroes among these fighters. Those who fought move to the end,
    /// so the longest absent come first.
    fn take_back(&mut self, combat: &Self, is_leaving: impl Fn(&Fighter) -> bool) {
        if !self.has_gm() || (self.fighters.is_empty() && !self.is_gm(combat.gm.id)) {
            self.take_seats_of(combat);
        }
        let mut returning = Vec::new();
        for fighter in combat.fighters.iter().filter(|one| is_leaving(one)) {
            let mut hero = fighter.clone();
            let earlier = self
                .fighters
                .extract_if(.., |member| fighter.stands_for(member))
                .next();
            match earlier {
                // It changed sides only for that fight.
                Some(member) if !fighter.belongs_to_party() => {
                    (hero.owner, hero.group) = (member.owner, member.group)
                }
                Some(member) if fighter.party_id.is_none() => {
                    hero.resources.add_missing_items(&member.resources)
                }
                None if !fighter.belongs_to_party() => continue,
                Some(_) | None => {}
            }
            hero.leave_fight();
            // The loader equips it again, and so catches it up with its sheet.
            hero.kit.0 = None;
            returning.push(hero);
        }
        for hero in returning {
            self.game = combat.game;
            self.admit(hero);
        }
        // Only a name with nothing to it gives way.
        let excess = self.fighters.len().saturating_sub(Limit::Fighters.most());
        self.fighters
            .extract_if(.., |one| one.is_a_mere_name())
            .take(excess)
            .for_each(drop);
        self.note_players(&combat.players);
        self.pending.clear();
    }

    /// Gives a fighter from elsewhere an id here, and a number if its name is taken.
    pub(in crate::table) fn admit(&mut self, mut fighter: Fighter) {
        if self
            .fighters
            .iter()
            .any(|other| other.name.same(&fighter.name))
        {
            fighter.name = self.free_name(&fighter.name, false);
        }
        self.last_fighter.0 += 1;
        self.fighters.push(Fighter {
            id: self.last_fighter,
            ..fighter
        });
    }

    /// For the party: those who can fight in that game.
    pub fn members_for(&self, game: Game) -> impl Iterator<Item = &Fighter> {
        self.fighters.iter().filter(move |member| member.fits(game))
    }

    /// For the party: whether `user` would become its GM by using the GM's means.
    pub fn is_free_for(&self, user: UserId) -> bool {
        !self.has_gm() || (self.fighters.is_empty() && self.co_gms.is_empty() && !self.is_gm(user))
    }

    /// Brings the party in as it stands, in place of any fresh copies.
    pub(super) fn bring(&mut self, party: &Self) -> Result<Vec<Name>, Refusal> {
        let mut names = Vec::new();
        let absent = party
            .members_for(self.game)
            .count()
            .saturating_sub(Limit::Fighters.most());
        for member in party.members_for(self.game).skip(absent) {
            if self
                .fighters
                .iter()
                .any(|one| one.party_id == Some(member.id))
            {
                continue;
            }
            let fighter = member.entering();
            let is_fresh_copy = |other: &&mut Fighter| {
                other.is_copy_of(member)
                    && other.party_id.is_none()
                    && (other.group != *ENEMIES || other.stats.is_none())
            };
            names.push(fighter.name.clone());
            match self.fighters.iter_mut().find(is_fresh_copy) {
                Some(copy) => {
                    let has_begun = self.round > 0;
                    *copy = Fighter {
                        id: copy.id,
                        dice: copy.dice.clone(),
                        acted: copy.acted,
                        attacks_made: copy.attacks_made,
                        ..fighter
                    };
                    if has_begun
                        && copy.stands()
                        && let Some(power) = copy.resources.power()
                    {
                        copy.resources.change(power, 1);
                    }
                }
                None => self.admit(fighter),
            }
        }
        Limit::Fighters.check(self.fighters.len())?;
        self.has_party = true;
        self.note_players(&party.players);
        Ok(names)
    }
}

impl Table {
    /// Takes the party's fighters back from the combat, which has just ended.
    pub(in crate::table) fn keep_party(&mut self) {
        if let Some(combat) = &self.combat
            && !combat.is_duel
        {
            let party = self.party.get_or_insert_with(|| Combat::no_party(combat));
            party.take_back(combat, |_| true);
        }
    }

    /// Those of them who are heroes wait in the party, as they stand.
    pub(in crate::table) fn sit_out(&mut self, ids: &[FighterId]) {
        let is_leaving = |one: &Fighter| ids.contains(&one.id) && !one.is_a_mere_name();
        let has_hero = |combat: &&Combat| {
            combat
                .fighters
                .iter()
                .any(|one| is_leaving(one) && (one.belongs_to_party() || one.party_id.is_some()))
        };
        if let Some(combat) = self
            .combat
            .as_ref()
            .filter(|one| !one.is_duel)
            .filter(has_hero)
        {
            let party = self.party.get_or_insert_with(|| Combat::no_party(combat));
            party.take_back(combat, is_leaving);
        }
    }

    /// The first release kept no party, so it is what its last combat left.
    pub fn infer_party(&mut self) {
        if self.party.is_none() && self.combat.as_ref().is_some_and(|combat| combat.ended) {
            self.keep_party();
        }
    }

    /// The party, while the live combat could still take it in.
    pub fn party_on_offer(&self) -> Option<&Combat> {
        let combat = self.live().ok()?;
        let party = self.party().ok()?;
        let game = if combat.has_numbers() {
            combat.game
        } else {
            party.game
        };
        let is_in_time = combat.round <= 1 && !combat.has_party && !combat.is_duel;
        let is_out = |member: &Fighter| {
            combat
                .fighters
                .iter()
                .all(|one| one.party_id != Some(member.id))
        };
        (is_in_time && party.members_for(game).any(is_out)).then_some(party)
    }

    /// The party's members, each as it now is if it is in the live combat.
    pub fn party_members(&self) -> Vec<&Fighter> {
        let fighting = self.live().map_or(&[][..], |combat| &combat.fighters);
        let members = self.party.iter().flat_map(|party| &party.fighters);
        members
            .map(|member| {
                fighting
                    .iter()
                    .find(|one| one.party_id == Some(member.id))
                    .unwrap_or(member)
            })
            .collect()
    }
}

impl Referee<'_> {
    /// With no fight open, makes sure that there is a party to enter.
    pub(in crate::table) fn gather(&mut self) {
        if self.table.live().is_ok() {
            return;
        }
        let game = self.table.settings.game;
        let empty = || Combat {
            ended: true,
            ..Combat::new(self.call.id, game, Person::nobody())
        };
        let combat = self.table.combat.get_or_insert_with(empty);
        let party = self
            .table
            .party
            .get_or_insert_with(|| Combat::unformed_party(game));
        if party.fighters.is_empty() {
            party.game = game;
        }
        self.before = Some(combat.clone());
    }

    /// The first to use the GM's means on a party becomes its GM.
    pub(in crate::table) fn gather_as_gm(&mut self) {
        self.gather();
        let actor = &self.call.actor;
        if let Ok(party) = self.table.gathering_mut()
            && party.is_party()
            && party.is_free_for(actor.id)
        {
            party.gm = actor.clone();
            party.co_gms.retain(|one| one.person.id != actor.id);
        }
    }

    /// Opens a combat with the whole party in it.
    pub fn open_with_party(&mut self) -> Result<(), Refusal> {
        if self.table.live().is_ok() {
            return Err(Stale::Panel.into());
        }
        let party = self.table.party.as_ref().ok_or(Refusal::NoParty)?;
        if party.has_gm() {
            self.check_gm_or_moderator(party)?;
        }
        self.open_with(party.game, party.clone())
    }

    pub(in crate::table) fn open_with(&mut self, game: Game, party: Combat) -> Result<(), Refusal> {
        let mut combat = Combat::new(self.call.id, game, self.call.actor.clone());
        combat.bring(&party)?;
        self.open(combat);
        Ok(())
    }

    pub fn bring_party(&mut self) -> Result<(), Refusal> {
        let user = self.user();
        let party = self.table.party_on_offer().ok_or(Stale::Panel)?.clone();
        let combat = self.table.live_mut()?;
        if !combat.is_gm(user) && !party.includes(user) {
            return Err(Refusal::NotInParty);
        }
        if !combat.has_numbers() {
            combat.game = party.game;
        }
        let names = combat.bring(&party)?;
        self.log_undoable(Event::Joined(names));
        Ok(())
    }

    /// Between fights, or before initiative.
    pub fn rest(&mut self) -> Result<(), Refusal> {
        self.table.party()?;
        self.table.in_play()?.check_gm(self.user())?;
        let earlier = self.table.clone();
        if let Ok(combat) = self.table.live_mut() {
            if combat.turn != Turn::Lobby {
                return Err(Refusal::RestInFight);
            }
            combat
                .fighters
                .iter_mut()
                .filter(|one| one.belongs_to_party())
                .for_each(Fighter::rest);
        }
        self.table
            .party
            .iter_mut()
            .flat_map(|party| &mut party.fighters)
            .for_each(Fighter::rest);
        if self.table != earlier {
            self.log_undoable(Event::Rested);
        }
        Ok(())
    }
}
