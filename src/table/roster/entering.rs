//! Who is in the combat: joining, adjusting, handing over and leaving.

use crate::{
    name::Name,
    resolver::Illegal,
    sheet::Participant,
    table::{
        Event, Fighter, FighterId, OwnedSheet, Owner, PLAYERS, Person, Referee, Refusal, game_of,
    },
};

impl Referee<'_> {
    /// The GM adds fighters: their own, or a player's.
    pub fn add(
        &mut self,
        list: &[Participant],
        player: Option<Person>,
        sheets: &[OwnedSheet],
    ) -> Result<(), Refusal> {
        self.gather_as_gm();
        self.table.gathering()?.check_gm(self.user())?;
        let owner = player
            .as_ref()
            .map_or(Owner::Gm, |player| Owner::Player(player.id));
        self.report.people.extend(player);
        self.enlist(list, owner, sheets, false)
    }

    pub fn join(&mut self, list: &[Participant], sheets: &[OwnedSheet]) -> Result<(), Refusal> {
        self.gather();
        self.enlist(list, Owner::Player(self.user()), sheets, true)
    }

    /// A mention is its person's, whom only the GM may bring in.
    fn owner_of(&mut self, participant: &Participant, otherwise: Owner) -> Result<Owner, Refusal> {
        if !participant.is_mention {
            return Ok(otherwise);
        }
        let mention = self
            .call
            .mention(&participant.typed_name())
            .ok_or(Refusal::Gone)?;
        if mention.is_bot {
            return Err(Refusal::BotPlayer);
        }
        if mention.person.id != self.user() {
            self.table.gathering()?.check_gm(self.user())?;
        }
        self.report.people.push(mention.person.clone());
        Ok(Owner::Player(mention.person.id))
    }

    fn enlist(
        &mut self,
        list: &[Participant],
        owner: Owner,
        sheets: &[OwnedSheet],
        may_claim: bool,
    ) -> Result<(), Refusal> {
        let actor = self.user();
        let owners = list
            .iter()
            .map(|participant| self.owner_of(participant, owner));
        let owners: Vec<Owner> = owners.collect::<Result<_, _>>()?;
        let combat = self.table.gathering_mut()?;
        if combat.game_is_open_to(actor)
            && let Some(game) = game_of(list, sheets)
        {
            combat.game = game;
        }
        let mut names = Vec::new();
        for (participant, owner) in list.iter().zip(owners) {
            if !participant.changes.is_empty() {
                return Err(Refusal::NothingToChange(participant.name.clone()));
            }
            self.note_coined(participant);
            if participant.lies_in_wait {
                self.lay_ambush(participant, owner, sheets)?;
            } else if let Some(member) = self.member_named(participant, owner, sheets)? {
                names.push(self.recall(member)?);
            } else if let Some(model) = self.kind_named(participant, owner)? {
                names.extend(self.reinforce(model, participant)?);
            } else {
                names.extend(self.enlist_one(participant, owner, sheets, may_claim)?);
            }
        }
        self.lend_heroes();
        let is_unasked = |one: &&Fighter| {
            let is_listed = |given: &Participant| {
                !given.is_ready && given.name.same(&one.name.stem_and_number().0)
            };
            names.contains(&one.name) && list.iter().any(is_listed)
        };
        let readied = Event::readied(self.table.gathering()?.fighters.iter().filter(is_unasked));
        if self.table.live().is_err() {
            self.log_undoable(Event::JoinedParty(names));
        } else if names.is_empty() && !list.is_empty() {
            self.prepare_in_secret();
        } else {
            self.log_undoable(Event::Joined(names));
        }
        self.report.events.extend(readied);
        Ok(())
    }

    /// Gives the names of its copies.
    fn enlist_one(
        &mut self,
        participant: &Participant,
        owner: Owner,
        sheets: &[OwnedSheet],
        may_claim: bool,
    ) -> Result<Vec<Name>, Refusal> {
        let actor = self.user();
        let user = match owner {
            Owner::Player(player) => player,
            Owner::Gm => actor,
        };
        let combat = self.table.gathering_mut()?;
        let mut recruit = combat.recruit(participant, (user == actor).then_some(user), sheets)?;
        if combat.is_duel {
            recruit.group = Some(combat.duel_side(&self.call.actor));
        }
        if combat.is_party() {
            recruit.group.get_or_insert(PLAYERS.clone());
        }
        let claimed = if may_claim || participant.is_mention {
            combat.claimable(&recruit, owner)
        } else {
            None
        };
        let mut names = Vec::new();
        for _ in 0..participant.copies {
            let fighter = combat.seat(&recruit, owner, claimed, actor)?;
            self.report.has_secrets |= fighter.is_given_away_by_list(participant);
            names.push(fighter.name.clone());
        }
        combat.check_room(user)?;
        Ok(names)
    }

    /// One of the GM's that is in the fight already, if the GM only asks for more of its kind.
    fn kind_named(
        &self,
        participant: &Participant,
        owner: Owner,
    ) -> Result<Option<Fighter>, Refusal> {
        let (combat, user) = (self.table.gathering()?, self.user());
        let is_for_gm = combat.is_gm(user) && (owner == Owner::Gm || owner == Owner::Player(user));
        let is_bare = !participant.is_ready
            && Participant {
                copies: 1,
                ..participant.clone()
            }
            .is_bare()
            && !participant.is_mention;
        let stem = participant.name.stem_and_number().0;
        let is_of_kind = |one: &&Fighter| {
            one.owner == Owner::Gm
                && !one.belongs_to_party()
                && one.stats.is_some()
                && one.name.stem_and_number().0.same(&stem)
        };
        Ok(combat
            .fighters
            .iter()
            .filter(|_| is_for_gm && is_bare)
            .rfind(is_of_kind)
            .cloned())
    }

    fn reinforce(
        &mut self,
        mut model: Fighter,
        participant: &Participant,
    ) -> Result<Vec<Name>, Refusal> {
        let user = self.user();
        let combat = self.table.gathering_mut()?;
        model.renew();
        let stem = model.name.stem_and_number().0;
        let wanted = participant
            .name
            .stem_and_number()
            .1
            .map_or(stem.clone(), |number| stem.numbered(number));
        let mut names = Vec::new();
        for _ in 0..participant.copies {
            let name = combat.free_name(&wanted, participant.copies > 1);
            names.push(name.clone());
            combat.admit(Fighter {
                name,
                listed_by: Some(user),
                ..model.clone()
            });
        }
        combat.check_room(user)?;
        Ok(names)
    }

    fn recall(&mut self, member: Fighter) -> Result<Name, Refusal> {
        let players = self.table.party()?.players.clone();
        let combat = self.table.live_mut()?;
        if !combat.has_numbers()
            && let Some(game) = member.game()
        {
            combat.game = game;
        }
        let (name, player) = (member.name.clone(), combat.player(&member));
        combat.admit(member);
        combat.note_players(&players);
        combat.check_room(player)?;
        Ok(name)
    }

    pub fn adjust(&mut self, list: &[Participant]) -> Result<(), Refusal> {
        let user = self.user();
        let is_party = self.table.live().is_err();
        list.iter().for_each(|given| self.note_coined(given));
        let combat = self.table.in_play_mut()?;
        let mut names = Vec::new();
        let mut events = Vec::new();
        let mut has_secrets = false;
        for given in list {
            if given.lies_in_wait {
                return Err(Refusal::CannotAmbush);
            }
            let ids = combat.finder(self.call).all(&given.typed_name())?;
            if given.copies > 1 || given.is_bare() {
                return Err(Refusal::NothingToAdjust(given.name.clone()));
            }
            combat.check_suits_duel(given)?;
            if !is_party && let Some(game) = given.numbers.game().or(given.abilities_game) {
                if game != combat.game && !combat.game_is_open_to(user) {
                    return Err(Illegal::WrongGame(combat.game).into());
                }
                combat.game = game;
            }

            for id in ids {
                let earlier = combat.get(id)?.clone();
                combat.check_may_act(user, &earlier)?;
                let given = &earlier.with_changes_applied(given)?;
                let fighter = combat.adjust(id, given)?;
                let differences = fighter.differences(&earlier, &given.numbers);
                events.push(if differences.is_empty() {
                    Event::Adjusted(vec![fighter.name.clone()])
                } else {
                    Event::Changed {
                        fighter: fighter.name.clone(),
                        differences,
                    }
                });
                has_secrets |= fighter.is_given_away_by_list(given);
                names.push(fighter.name.clone());
            }
        }
        events.into_iter().for_each(|event| self.log(event));
        self.push_undo_step(Event::Adjusted(names), None);
        self.report.has_secrets |= has_secrets;
        Ok(())
    }

    pub fn remove(&mut self, list: &str) -> Result<(), Refusal> {
        let fighters = self.table.in_play()?.finder(self.call).all_own(list)?;
        let ids: Vec<FighterId> = fighters.iter().map(|one| one.id).collect();
        let bags: Vec<Event> = fighters.iter().filter_map(|one| one.took_along()).collect();
        let names = Fighter::names(fighters);
        if self.table.live().is_ok() {
            self.log_undoable(Event::Removed(names));
            self.table.sit_out(&ids);
            return self.withdraw(&ids);
        }
        self.log_undoable(Event::LeftParty(names));
        self.report.events.extend(bags);
        self.table
            .in_play_mut()?
            .fighters
            .retain(|member| !ids.contains(&member.id));
        Ok(())
    }

    /// A fighter handed to the GM becomes one of the GM's, and stays in its group.
    pub fn pass(&mut self, typed: &str, to: Person) -> Result<(), Refusal> {
        let user = self.user();
        let combat = self.table.in_play_mut()?;
        let fighters = combat.finder(self.call).all_own(typed)?;
        let ids: Vec<FighterId> = fighters.iter().map(|one| one.id).collect();
        let event = Event::Passed {
            fighters: Fighter::names(fighters),
            to: to.name.clone(),
        };
        let owner = if to.id == combat.gm.id {
            Owner::Gm
        } else {
            Owner::Player(to.id)
        };

        let group = if combat.is_duel {
            combat.duel_side(&to)
        } else {
            PLAYERS.clone()
        };
        for id in ids {
            let fighter = combat.fighter_mut(id)?;
            fighter.is_on_loan = !fighter.may_be_given_by(user) && fighter.is_anothers_work(to.id);
            fighter.listed_by = None;
            fighter.owner = owner;
            if owner != Owner::Gm {
                fighter.group = group.clone();
            }
        }
        combat.check_room(to.id)?;
        self.lend_heroes();
        self.log_undoable(event);
        self.report.people.push(to);
        Ok(())
    }
}
