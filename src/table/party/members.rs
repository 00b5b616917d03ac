//! The party's members as lists name them: one hero, never a twin.

use crate::{
    name::Name,
    resolver::Losses,
    sheet::{Abilities, Participant, Sheet},
    table::{Fighter, FighterId, OwnedSheet, Owner, Referee, Refusal, SheetRef, Table, UserId},
};

impl Table {
    /// The members that `user` plays, and who could enter the live combat.
    pub fn heroes_of(&self, user: UserId) -> Vec<&Fighter> {
        let (Some(party), Ok(combat)) = (&self.party, self.gathering()) else {
            return Vec::new();
        };
        let own = party
            .members_for(combat.game)
            .filter(|one| one.owner == Owner::Player(user));
        // One who entered with no numbers may have made a sheet since.
        own.filter(|one| !combat.is_duel && !one.is_a_mere_name())
            .collect()
    }

    fn player_name(&self, member: &Fighter) -> Name {
        let party = self.party.iter();
        let mut people = party.flat_map(|party| {
            party
                .players
                .iter()
                .chain([&party.gm])
                .map(move |person| (party, person))
        });
        people
            .find(|(party, person)| party.player(member) == person.id)
            .map_or_else(Name::unknown, |(_, person)| person.name.clone())
    }
}

impl Referee<'_> {
    /// The member that a participant brings back as it stands. With numbers of its own it is listed
    /// anew, and then takes the member's wounds and bag.
    pub(in crate::table) fn member_named(
        &self,
        participant: &Participant,
        owner: Owner,
        sheets: &[OwnedSheet],
    ) -> Result<Option<Fighter>, Refusal> {
        let combat = self.table.gathering()?;
        let is_one =
            participant.copies == 1 && participant.new_name.is_none() && !participant.lies_in_wait;
        let Some(party) = self
            .table
            .party
            .as_ref()
            .filter(|_| is_one && !combat.is_duel)
        else {
            return Ok(None);
        };
        let game = if combat.has_numbers() {
            combat.game
        } else {
            party.game
        };
        // Of two that began with one name, the second has a number after it.
        let is_own = |one: &&Fighter| {
            let has_sheet = one
                .sheet
                .as_ref()
                .is_some_and(|sheet| sheet.name.same(&participant.name));
            let has_name = [&one.name, &one.name.stem_and_number().0]
                .iter()
                .any(|name| name.same(&participant.name));
            let is_out = combat
                .fighters
                .iter()
                .all(|other| other.party_id != Some(one.id));
            one.owner == owner
                && owner != Owner::Gm
                && (has_sheet || has_name)
                && is_out
                && !combat.is_party()
        };
        let named = party
            .members_for(game)
            .find(|one| one.name.same(&participant.name));
        let Some(member) = named
            .filter(is_own)
            .or(party.members_for(game).find(is_own))
            .or(named)
        else {
            return Ok(None);
        };
        let has_sheet_of = |user| {
            sheets
                .iter()
                .any(|one| one.owner == user && one.sheet.name.same(&member.name))
        };
        let is_gm = party.is_gm(self.user());
        let is_afresh = match owner {
            Owner::Player(user) => {
                let follows_sheet = member.owner == owner
                    && member.sheet_seen.is_some()
                    && member
                        .sheet
                        .as_ref()
                        .is_some_and(|sheet| sheet.user == user);
                !participant.is_bare() || (has_sheet_of(user) && !follows_sheet)
            }
            // An enemy may well have a hero's name.
            Owner::Gm => {
                let is_another_sheet = has_sheet_of(self.user())
                    && member
                        .sheet
                        .as_ref()
                        .is_none_or(|sheet| sheet.user != self.user());
                if !combat.is_party() && (!participant.is_bare() || is_another_sheet) {
                    return Ok(None);
                }
                false
            }
        };
        let is_theirs = match (owner, member.owner) {
            (Owner::Gm, _) => true,
            (Owner::Player(user), Owner::Player(player)) => user == player,
            (Owner::Player(_), Owner::Gm) => is_gm || is_afresh || member.stats.is_none(),
        };
        if !is_theirs && is_afresh {
            return Ok(None);
        }
        if !is_theirs {
            return Err(Refusal::HeroOf(
                member.name.clone(),
                self.table.player_name(member),
            ));
        }
        let present = combat.fighters.iter().find(|one| one.stands_for(member));
        match present {
            Some(one) if one.stats.is_none() && is_afresh => Ok(None),
            Some(_) if combat.is_party() => Err(Refusal::AlreadyInParty(member.name.clone())),
            Some(one) if one.owner == owner && owner != Owner::Gm => {
                Err(Refusal::AlreadyIn(one.name.clone()))
            }
            Some(_) => Err(Refusal::HeroOf(
                member.name.clone(),
                self.table.player_name(member),
            )),
            None if is_afresh => Ok(None),
            None if owner == Owner::Gm => Ok(Some(member.entering())),
            None => {
                let changes_hands = owner != member.owner && !member.may_be_given_by(self.user());
                Ok(Some(Fighter {
                    owner,
                    is_on_loan: member.is_on_loan || changes_hands,
                    ..member.entering()
                }))
            }
        }
    }

    /// A hero comes as it stands, whichever way it has just entered the fight.
    pub(in crate::table) fn lend_heroes(&mut self) {
        let (Some(combat), Some(party)) = (
            self.table
                .combat
                .as_mut()
                .filter(|one| !one.ended && !one.is_duel),
            &self.table.party,
        ) else {
            return;
        };
        let mut lent: Vec<FighterId> = combat
            .fighters
            .iter()
            .filter_map(|one| one.party_id)
            .collect();
        for fighter in combat
            .fighters
            .iter_mut()
            .filter(|one| one.party_id.is_none())
        {
            let earlier = self
                .before
                .as_ref()
                .filter(|before| before.id == combat.id)
                .and_then(|before| before.fighter(fighter.id));
            let member = party
                .fighters
                .iter()
                .find(|member| fighter.stands_for(member) && !lent.contains(&member.id));
            if let Some(member) = member
                && !earlier.is_some_and(|earlier| earlier.stands_for(member))
            {
                lent.push(member.id);
                fighter.party_id = Some(member.id);
                fighter.resources.take_over(&member.resources);
                if fighter.lost == Losses::default() {
                    (fighter.lost, fighter.in_second_wind) = (member.lost, member.in_second_wind);
                }
                if fighter.stats.is_none() {
                    (fighter.sheet, fighter.sheet_seen) =
                        (member.sheet.clone(), member.sheet_seen.clone());
                }
                fighter.set_stats(fighter.stats.or(member.stats));
                fighter.abilities.fill_from(member.abilities.clone());
                fighter.kit.0 = None;
            }
        }
    }

    /// The user's hero of that name plays from this sheet, which is a copy of it.
    pub fn follow_copy(&mut self, sheet: &Sheet) {
        let user = self.user();
        let live = self.table.combat.iter_mut().filter(|combat| !combat.ended);
        for fighter in live
            .chain(&mut self.table.party)
            .flat_map(|combat| &mut combat.fighters)
        {
            if fighter.owner == Owner::Player(user) && fighter.name.same(&sheet.name) {
                fighter.sheet = Some(SheetRef::new(user, &sheet.name));
                fighter.sheet_seen = Some(sheet.build());
                fighter.abilities = Abilities::default();
                fighter.kit.0 = None;
            }
        }
        self.note_aside();
    }
}
