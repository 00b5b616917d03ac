//! The party's members as lists name them: one hero, never a twin.

use crate::{
    name::Name,
    sheet::Participant,
    table::{Fighter, FighterId, OwnedSheet, Owner, Referee, Refusal, Table, UserId},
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
        own.filter(|_| !combat.is_duel).collect()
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
    /// The member that a participant brings back as it stands. With numbers or a sheet of its
    /// player's own, it enters afresh instead.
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
        let Some(member) = party
            .members_for(game)
            .find(|one| one.name.same(&participant.name))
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
            Owner::Player(user) => !participant.is_bare() || has_sheet_of(user),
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

    /// A hero's items come with it, whichever way it has just entered the fight.
    pub(in crate::table) fn hand_over_bags(&mut self) {
        let (Some(combat), Some(party)) = (
            self.table
                .combat
                .as_mut()
                .filter(|one| !one.ended && !one.is_duel),
            &self.table.party,
        ) else {
            return;
        };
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
                .find(|member| fighter.stands_for(member));
            if let Some(member) = member
                && !earlier.is_some_and(|earlier| earlier.stands_for(member))
            {
                fighter.resources.take_items(&member.resources);
            }
        }
    }

    /// Gives the names of the members that these fighters were.
    pub(in crate::table) fn leave_party(&mut self, ids: &[FighterId]) -> Vec<Name> {
        let (Some(combat), Some(party)) = (
            self.table.combat.as_ref().filter(|one| !one.is_duel),
            &mut self.table.party,
        ) else {
            return Vec::new();
        };
        let (leaving, staying): (Vec<&Fighter>, Vec<&Fighter>) = combat
            .fighters
            .iter()
            .partition(|one| ids.contains(&one.id));
        let leaves = |member: &mut Fighter| {
            leaving.iter().any(|one| one.stands_for(member))
                && !staying.iter().any(|one| one.stands_for(member))
        };
        let names = party
            .fighters
            .extract_if(.., leaves)
            .map(|member| member.name)
            .collect();
        party.note_players([]);
        names
    }
}
