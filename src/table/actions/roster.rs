//! Who is in the combat: joining, adjusting, handing over and leaving.

use super::Referee;
use crate::{
    limits::Limit,
    name::Name,
    resolver::{Game, Illegal, Stats},
    sheet::{Participant, Sheet},
    table::{Combat, Event, Fighter, FighterId, Owner, Person, Refusal, SheetRef, UserId},
};

/// A sheet that participants may be taken from. In a list of them, the first of a name wins.
#[derive(Debug, Clone)]
pub struct OwnedSheet {
    pub owner: UserId,
    pub sheet: Sheet,
}

/// How fighters entered, or had their numbers changed.
#[derive(Debug, Clone, Copy, Default)]
pub struct Entrance {
    /// The list spelt out a hidden fighter's numbers.
    pub had_secrets: bool,
}

fn sheet_named<'a>(sheets: &'a [OwnedSheet], name: &Name) -> Option<&'a OwnedSheet> {
    sheets.iter().find(|owned| owned.sheet.name.same(name))
}

/// The game of the first numbers in a list, or else of the first sheet that it names.
fn game_of(list: &[Participant], sheets: &[OwnedSheet]) -> Option<Game> {
    let typed = list.iter().find_map(|one| one.numbers.game());
    let first_sheet = list.iter().find_map(|one| sheet_named(sheets, &one.name));
    typed.or(first_sheet.map(|owned| owned.sheet.stats.game()))
}

fn default_group(owner: Owner) -> Name {
    Name::cleaned(if owner == Owner::Gm {
        "Inimigos"
    } else {
        "Jogadores"
    })
}

/// A participant with its numbers settled.
struct Recruit<'a> {
    participant: &'a Participant,
    stats: Option<Stats>,
    advantage: Option<bool>,
    /// As its sheet spells it.
    name: Name,
    sheet: Option<SheetRef>,
}

impl Combat {
    /// Whether numbers of another game from `user` would change this one's, instead of being
    /// refused.
    pub fn game_is_open_to(&self, user: UserId) -> bool {
        !self.has_numbers() && (user == self.gm.id || self.fighters.is_empty())
    }

    /// The fighter that `user` joined with.
    pub fn joined_as(&self, user: UserId) -> Option<&Fighter> {
        self.fighters
            .iter()
            .find(|fighter| fighter.owner == Owner::Player(user))
    }

    /// A group keeps the spelling of its first member, so groups compare exactly.
    fn group(&self, name: Name) -> Name {
        let defaults = [Owner::Gm, Owner::Player(self.gm.id)].map(default_group);
        self.groups()
            .into_iter()
            .chain(&defaults)
            .find(|group| group.same(&name))
            .cloned()
            .unwrap_or(name)
    }

    fn free_name(&self, wanted: &Name, numbered: bool) -> Name {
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
    fn check_room(&self, user: UserId) -> Result<(), Refusal> {
        Limit::Fighters.check(self.fighters.len())?;
        if user != self.gm.id {
            Limit::OwnFighters.check(self.fighters_of(user).count())?;
        }
        Ok(())
    }

    /// Whether a fighter in it came from that sheet of `user`'s.
    pub fn has_sheet(&self, user: UserId, name: &Name) -> bool {
        let mut sheets = self
            .fighters
            .iter()
            .filter_map(|fighter| fighter.sheet.as_ref());
        sheets.any(|sheet| sheet.user == user && sheet.name.same(name))
    }

    /// Whether `user` has a fighter of that name with no numbers.
    pub fn awaits_numbers(&self, user: UserId, name: &Name) -> bool {
        let is_theirs = |fighter: &&Fighter| fighter.owner == Owner::Player(user);
        self.fighters
            .iter()
            .filter(is_theirs)
            .any(|fighter| fighter.stats.is_none() && fighter.name.same(name))
    }

    /// With no sheet of its name yet, it is tied to any that `for_user` comes to have.
    fn recruit<'a>(
        &self,
        participant: &'a Participant,
        for_user: Option<UserId>,
        sheets: &[OwnedSheet],
    ) -> Result<Recruit<'a>, Refusal> {
        let Participant { name, numbers, .. } = participant;
        let found = sheet_named(sheets, name);
        let name = found.map_or(name, |found| &found.sheet.name);
        let sheet_owner = found.map(|found| found.owner).or(for_user);
        let mut recruit = Recruit {
            participant,
            stats: None,
            advantage: participant.advantage,
            name: name.clone(),
            sheet: sheet_owner.map(|user| SheetRef {
                user,
                name: name.clone(),
            }),
        };

        let missing = || Refusal::MissingNumbers(name.clone(), self.game);
        if let Some(game) = numbers.game() {
            if game != self.game {
                return Err(Illegal::WrongGame(self.game).into());
            }
            recruit.stats = Some(numbers.over(None, game).ok_or_else(missing)?);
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
    fn claimable(&self, recruit: &Recruit<'_>, owner: Owner) -> Option<FighterId> {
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

    fn seat(
        &mut self,
        recruit: &Recruit<'_>,
        owner: Owner,
        claimed: Option<FighterId>,
    ) -> Result<&Fighter, Refusal> {
        let Recruit {
            participant,
            stats,
            advantage,
            name,
            sheet,
        } = recruit;
        let group = self.group(
            participant
                .group
                .clone()
                .unwrap_or_else(|| default_group(owner)),
        );
        if claimed.is_none() {
            self.last_fighter.0 += 1;
            let name = self.free_name(name, participant.copies > 1);
            self.fighters
                .push(Fighter::new(self.last_fighter, name, owner, group.clone()));
        }

        let fighter = self.fighter_mut(claimed.unwrap_or(self.last_fighter))?;
        if fighter.owner != owner || participant.group.is_some() {
            fighter.group = group;
        }
        fighter.owner = owner;
        fighter.sheet.clone_from(sheet);
        fighter.advantage = advantage.unwrap_or(fighter.advantage);
        fighter.hidden = participant.hidden.unwrap_or(fighter.hidden);
        fighter.set_stats(*stats);
        Ok(fighter)
    }

    fn adjust(&mut self, id: FighterId, given: &Participant) -> Result<&Fighter, Refusal> {
        let group = given.group.clone().map(|group| self.group(group));
        let fighter = self.fighter_mut(id)?;
        fighter.advantage = given.advantage.unwrap_or(fighter.advantage);
        fighter.hidden = given.hidden.unwrap_or(fighter.hidden);
        if let Some(group) = group {
            fighter.group = group;
        }
        if let Some(game) = given.numbers.game() {
            let stats = given.numbers.over(fighter.stats, game);
            fighter.set_stats(Some(
                stats.ok_or_else(|| Refusal::MissingNumbers(fighter.name.clone(), game))?,
            ));
        }
        Ok(fighter)
    }
}

impl Referee<'_> {
    /// The GM adds fighters: their own, or a player's.
    pub fn add(
        &mut self,
        list: &[Participant],
        player: Option<Person>,
        sheets: &[OwnedSheet],
    ) -> Result<Entrance, Refusal> {
        self.table.live()?.check_gm(self.user())?;
        let owner = player
            .as_ref()
            .map_or(Owner::Gm, |player| Owner::Player(player.id));
        self.report.people.extend(player);
        self.enlist(list, owner, sheets, false)
    }

    pub fn join(
        &mut self,
        list: &[Participant],
        sheets: &[OwnedSheet],
    ) -> Result<Entrance, Refusal> {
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
            self.table.live()?.check_gm(self.user())?;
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
    ) -> Result<Entrance, Refusal> {
        let actor = self.user();
        let owners = list
            .iter()
            .map(|participant| self.owner_of(participant, owner));
        let owners: Vec<Owner> = owners.collect::<Result<_, _>>()?;
        let combat = self.table.live_mut()?;
        if combat.game_is_open_to(actor)
            && let Some(game) = game_of(list, sheets)
        {
            combat.game = game;
        }

        let mut names = Vec::new();
        let mut entrance = Entrance::default();
        for (participant, owner) in list.iter().zip(owners) {
            let user = match owner {
                Owner::Player(player) => player,
                Owner::Gm => actor,
            };
            let recruit = combat.recruit(participant, (user == actor).then_some(user), sheets)?;
            let claimed = if may_claim || participant.is_mention {
                combat.claimable(&recruit, owner)
            } else {
                None
            };
            for _ in 0..participant.copies {
                let fighter = combat.seat(&recruit, owner, claimed)?;
                entrance.had_secrets |= fighter.hidden && participant.numbers.game().is_some();
                names.push(fighter.name.clone());
            }
            combat.check_room(user)?;
        }
        self.log_undoable(Event::Joined(names));
        Ok(entrance)
    }

    pub fn adjust(&mut self, list: &[Participant]) -> Result<Entrance, Refusal> {
        let user = self.user();
        let combat = self.table.live_mut()?;
        let mut names = Vec::new();
        let mut entrance = Entrance::default();
        for given in list {
            let ids = combat.finder(self.call).all(&given.typed_name())?;
            if given.copies > 1 || given.is_bare() {
                return Err(Refusal::NothingToAdjust(given.name.clone()));
            }
            if let Some(game) = given.numbers.game() {
                if game != combat.game && !combat.game_is_open_to(user) {
                    return Err(Illegal::WrongGame(combat.game).into());
                }
                combat.game = game;
            }

            for id in ids {
                combat.check_may_act(user, combat.fighter(id).ok_or(Refusal::Gone)?)?;
                let fighter = combat.adjust(id, given)?;
                entrance.had_secrets |= fighter.hidden && given.numbers.game().is_some();
                names.push(fighter.name.clone());
            }
        }
        self.log_undoable(Event::Adjusted(names));
        Ok(entrance)
    }

    pub fn remove(&mut self, typed: &str) -> Result<(), Refusal> {
        let fighter = self.table.live()?.finder(self.call).own(typed)?;
        let id = fighter.id;
        self.log_undoable(Event::Removed(fighter.name.clone()));
        self.withdraw(&[id])
    }

    /// A fighter handed to the GM becomes one of the GM's, and stays in its group.
    pub fn pass(&mut self, typed: &str, to: Person) -> Result<(), Refusal> {
        let combat = self.table.live_mut()?;
        let id = combat.finder(self.call).own(typed)?.id;
        let owner = if to.id == combat.gm.id {
            Owner::Gm
        } else {
            Owner::Player(to.id)
        };

        let fighter = combat.fighter_mut(id)?;
        fighter.owner = owner;
        if owner != Owner::Gm {
            fighter.group = default_group(owner);
        }
        let event = Event::Passed {
            fighter: fighter.name.clone(),
            to: to.name.clone(),
        };
        combat.check_room(to.id)?;
        self.log_undoable(event);
        self.report.people.push(to);
        Ok(())
    }
}
