//! Who is in the combat: joining, adjusting, handing over and leaving.

use super::{Combat, Event, Fighter, FighterId, Focus, Owner, Person, Referee, Refusal, SheetRef, UserId};
use crate::{
    name::Name,
    notation::{Limit, Participant, Sheet},
    resolver::{Game, Stats},
};

/// The sheets that participants may be taken from, the preferred owner's first.
pub type Shelf = [(UserId, Sheet)];

fn default_group(owner: Owner) -> Name {
    Name::cleaned(if owner == Owner::Gm { "Inimigos" } else { "Jogadores" })
}

/// A participant with its numbers settled.
struct Recruit<'a> {
    participant: &'a Participant,
    stats: Option<Stats>,
    advantage: Option<bool>,
    sheet: SheetRef,
}

impl Combat {
    pub fn has_numbers(&self) -> bool {
        self.fighters.iter().any(|fighter| fighter.stats.is_some())
    }

    /// Whether numbers of another game from `user` would change this one's, instead of being refused.
    pub fn game_is_open_to(&self, user: UserId) -> bool {
        !self.has_numbers() && (user == self.gm.id || self.fighters.is_empty())
    }

    /// The fighter that `user` joined with.
    pub fn joined_as(&self, user: UserId) -> Option<&Fighter> {
        self.fighters.iter().find(|fighter| fighter.owner == Owner::Player(user))
    }

    /// A group keeps the spelling of its first member, so groups compare exactly.
    fn group(&self, name: Name) -> Name {
        let defaults = [Owner::Gm, Owner::Player(self.gm.id)].map(default_group);
        self.groups().into_iter().chain(&defaults).find(|group| group.same(&name)).cloned().unwrap_or(name)
    }

    fn free_name(&self, wanted: &Name, numbered: bool) -> Name {
        let taken = |name: &Name| self.fighters.iter().any(|fighter| fighter.name.same(name));
        let (stem, own_number) = if numbered { (wanted.clone(), None) } else { wanted.stem_and_number() };
        let siblings = self.fighters.iter().filter_map(|fighter| match fighter.name.stem_and_number() {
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

    fn check_room(&self) -> Result<(), Refusal> {
        Limit::Fighters.check(self.fighters.len())?;
        for player in self.fighters.iter().map(|fighter| self.player(fighter)).filter(|&user| user != self.gm.id) {
            Limit::OwnFighters.check(self.fighters_of(player).count())?;
        }
        Ok(())
    }

    fn recruit<'a>(&self, participant: &'a Participant, user: UserId, shelf: &Shelf) -> Result<Recruit<'a>, Refusal> {
        let Participant { name, numbers, .. } = participant;
        let found = shelf.iter().find(|(_, sheet)| sheet.name.same(name));
        let missing = || Refusal::MissingNumbers(name.clone(), self.game);
        let (stats, advantage) = match (numbers.game(), found) {
            (Some(game), _) if game != self.game => return Err(Refusal::WrongGame(self.game)),
            (Some(game), _) => (Some(numbers.over(None, game).ok_or_else(missing)?), None),
            (None, Some((_, sheet))) if sheet.stats.game() != self.game => {
                return Err(Refusal::SheetOfOtherGame(sheet.name.clone(), sheet.stats.game()));
            }
            (None, Some((_, sheet))) => (Some(sheet.stats), Some(sheet.advantage)),
            (None, None) if self.game == Game::Dragoes => return Err(missing()),
            (None, None) => (None, None),
        };
        let (user, name) = found.map_or((user, name), |(owner, sheet)| (*owner, &sheet.name));
        let sheet = SheetRef { user, name: name.clone() };
        Ok(Recruit { participant, stats, advantage: participant.advantage.or(advantage), sheet })
    }

    /// A fighter with no numbers that a joining player takes over: the GM's, or their own.
    fn claimable(&self, recruit: &Recruit<'_>, owner: Owner) -> Option<FighterId> {
        let named = |fighter: &&Fighter| fighter.stats.is_none() && fighter.name.same(&recruit.participant.name);
        let fighter = self.fighters.iter().find(named).filter(|_| recruit.participant.copies == 1)?;
        (fighter.owner == Owner::Gm || (fighter.owner == owner && recruit.stats.is_some())).then_some(fighter.id)
    }

    fn seat(&mut self, recruit: &Recruit<'_>, owner: Owner, claimed: Option<FighterId>) -> Result<&Fighter, Refusal> {
        let Recruit { participant, stats, advantage, sheet } = recruit;
        let group = self.group(participant.group.clone().unwrap_or_else(|| default_group(owner)));
        let id = claimed.unwrap_or_else(|| {
            self.last_fighter.0 += 1;
            self.fighters.push(Fighter {
                id: self.last_fighter,
                name: self.free_name(&sheet.name, participant.copies > 1),
                owner,
                group: group.clone(),
                stats: None,
                sheet: None,
                advantage: false,
                hidden: false,
                lost: Default::default(),
                marks: Vec::new(),
                dice: Vec::new(),
                dealt: 0,
                taken: 0,
            });
            self.last_fighter
        });
        let fighter = self.fighter_mut(id)?;
        (fighter.owner, fighter.group, fighter.sheet) = (owner, group, Some(sheet.clone()));
        fighter.advantage = advantage.unwrap_or(fighter.advantage);
        fighter.hidden = participant.hidden.unwrap_or(fighter.hidden);
        fighter.set_stats(*stats);
        Ok(fighter)
    }
}

impl Referee<'_> {
    /// The GM adds fighters: their own, or a player's.
    pub fn add(&mut self, list: &[Participant], player: Option<Person>, shelf: &Shelf) -> Result<Focus, Refusal> {
        self.table.live()?.check_gm(self.user())?;
        let owner = player.as_ref().map_or(Owner::Gm, |player| Owner::Player(player.id));
        self.enlist(list, owner, shelf, false)
    }

    pub fn join(&mut self, list: &[Participant], shelf: &Shelf) -> Result<Focus, Refusal> {
        self.enlist(list, Owner::Player(self.user()), shelf, true)
    }

    fn enlist(&mut self, list: &[Participant], owner: Owner, shelf: &Shelf, claims: bool) -> Result<Focus, Refusal> {
        let actor = self.user();
        let user = if let Owner::Player(player) = owner { player } else { actor };
        let combat = self.table.live_mut()?;
        if combat.game_is_open_to(actor) {
            let on_sheet = |one: &Participant| shelf.iter().find(|(_, sheet)| sheet.name.same(&one.name));
            let typed = list.iter().find_map(|one| one.numbers.game());
            combat.game = typed.or_else(|| Some(list.iter().find_map(on_sheet)?.1.stats.game())).unwrap_or(combat.game);
        }
        let (mut names, mut secret) = (Vec::new(), false);
        for participant in list {
            let recruit = combat.recruit(participant, user, shelf)?;
            let claimed = combat.claimable(&recruit, owner).filter(|_| claims);
            for _ in 0..participant.copies {
                let fighter = combat.seat(&recruit, owner, claimed)?;
                secret |= fighter.hidden && participant.numbers.game().is_some();
                names.push(fighter.name.clone());
            }
        }
        combat.check_room()?;
        self.step(Event::Joined(names));
        Ok(if secret { Focus::SecretPanel } else { Focus::Panel })
    }

    pub fn adjust(&mut self, list: &[Participant]) -> Result<Focus, Refusal> {
        let user = self.user();
        let combat = self.table.live_mut()?;
        let (mut names, mut secret) = (Vec::new(), false);
        for given in list {
            let ids = combat.find_all(given.name.as_str())?;
            if given.copies > 1 || *given == Participant::named(given.name.clone()) {
                return Err(Refusal::NothingToAdjust(given.name.clone()));
            }
            if let Some(game) = given.numbers.game().filter(|&game| game != combat.game) {
                combat.game =
                    if combat.game_is_open_to(user) { game } else { return Err(Refusal::WrongGame(combat.game)) };
            }
            let group = given.group.clone().map(|group| combat.group(group));
            for id in ids {
                combat.check_may_act(user, combat.fighter(id).ok_or(Refusal::Gone)?)?;
                let fighter = combat.fighter_mut(id)?;
                fighter.advantage = given.advantage.unwrap_or(fighter.advantage);
                fighter.hidden = given.hidden.unwrap_or(fighter.hidden);
                fighter.group = group.clone().unwrap_or_else(|| fighter.group.clone());
                if let Some(game) = given.numbers.game() {
                    let stats = given.numbers.over(fighter.stats, game);
                    fighter.set_stats(Some(stats.ok_or_else(|| Refusal::MissingNumbers(fighter.name.clone(), game))?));
                    secret |= fighter.hidden;
                }
                names.push(fighter.name.clone());
            }
        }
        self.step(Event::Adjusted(names));
        Ok(if secret { Focus::SecretPanel } else { Focus::Panel })
    }

    pub fn remove(&mut self, typed: &str) -> Result<Focus, Refusal> {
        let fighter = self.table.live()?.find_own(self.user(), typed)?;
        let id = fighter.id;
        self.step(Event::Removed(fighter.name.clone()));
        self.withdraw(&[id])
    }

    /// A fighter handed to the GM becomes one of the GM's, and stays in its group.
    pub fn pass(&mut self, typed: &str, to: Person) -> Result<Focus, Refusal> {
        let user = self.user();
        let combat = self.table.live_mut()?;
        let id = combat.find_own(user, typed)?.id;
        let owner = if to.id == combat.gm.id { Owner::Gm } else { Owner::Player(to.id) };
        let fighter = combat.fighter_mut(id)?;
        fighter.owner = owner;
        if owner != Owner::Gm {
            fighter.group = default_group(owner);
        }
        let event = Event::Passed { fighter: fighter.name.clone(), to: to.name.clone() };
        combat.check_room()?;
        self.step(event);
        self.changes.members.push(to);
        Ok(Focus::Panel)
    }
}
