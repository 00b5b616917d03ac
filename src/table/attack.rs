//! Declaring an attack: who attacks whom, and the first roll.

use super::{
    Combat, Contest, Exchange, ExchangeId, Fighter, FighterId, Focus, Party, Post, Referee, Refusal, Settings, Status,
    Table, UserId, combat::only,
};
use crate::{
    name::Name,
    notation::{DeclaredPool, Play, TypedAttack},
    resolver::{
        Game,
        d8::{Allowance, Clash, Pool, Roll, Side},
        dragoes::{self, Blow},
    },
};

/// A fighter, as typed or as picked from a menu.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Named {
    Typed(String),
    Picked(FighterId),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Attacker {
    Fighter(FighterId),
    /// The user, perhaps under another name. Such an attack affects nobody.
    Person(Option<Name>),
}

/// An attack that has been read, from its text or from a sheet.
#[derive(Debug, Clone)]
pub struct Declared {
    pub aimed: TypedAttack,
    /// The names of the sheet and of the saved attack.
    pub saved: Option<(Name, Name)>,
}

impl Combat {
    pub fn named(&self, named: &Named) -> Result<&Fighter, Refusal> {
        match named {
            Named::Typed(typed) => self.find(typed),
            Named::Picked(id) => self.fighter(*id).ok_or(Refusal::Gone),
        }
    }

    /// The fighter that `user` attacks with when they name none.
    pub fn default_attacker(&self, user: UserId) -> Result<Option<&Fighter>, Refusal> {
        if let Some(current) = self.current().filter(|current| self.may_act(user, current)) {
            return Ok(Some(current));
        }
        let standing: Vec<_> = self.standing_of(user).collect();
        match standing[..] {
            [] => Ok(self.fighters_of(user).next()),
            [fighter] => Ok(Some(fighter)),
            _ => Err(Refusal::WhichAttacker(standing.iter().map(|fighter| fighter.name.clone()).collect())),
        }
    }

    pub fn check_target<'a>(&self, attacker: FighterId, target: &'a Fighter) -> Result<&'a Fighter, Refusal> {
        if target.id == attacker { Err(Refusal::SelfTarget(target.name.clone())) } else { standing(target) }
    }
}

pub(super) fn standing(fighter: &Fighter) -> Result<&Fighter, Refusal> {
    if fighter.stands() { Ok(fighter) } else { Err(Refusal::Defeated(fighter.name.clone())) }
}

pub(super) fn dragoes_stats(fighter: &Fighter) -> Result<dragoes::Stats, Refusal> {
    fighter.dragoes().ok_or_else(|| Refusal::MissingNumbers(fighter.name.clone(), Game::Dragoes))
}

/// The pool of a declaration, as its bearer's conditions leave it.
pub(super) fn pool_of(pool: Pool, bearer: Option<&Fighter>, settings: Settings) -> Pool {
    pool.afflicted(&bearer.map(|fighter| fighter.afflictions(settings)).unwrap_or_default())
}

impl Table {
    pub fn attacker(&self, user: UserId, named: Option<&Named>) -> Result<Attacker, Refusal> {
        let fighter = match (self.live(), named) {
            (Ok(combat), Some(named)) => {
                let fighter = combat.named(named)?;
                combat.check_may_act(user, fighter).map(|()| Some(fighter))?
            }
            (Ok(combat), None) => combat.default_attacker(user)?,
            (Err(_), Some(Named::Typed(label))) => return Ok(Attacker::Person(Some(Name::new(label)?))),
            (Err(_), _) => None,
        };
        fighter.map_or(Ok(Attacker::Person(None)), |fighter| Ok(Attacker::Fighter(standing(fighter)?.id)))
    }

    pub fn check_game(&self, game: Game) -> Result<(), Refusal> {
        match self.live() {
            Ok(combat) if combat.game != game => Err(Refusal::WrongGame(combat.game)),
            Err(_) if game == Game::Dragoes => Err(Refusal::NeedsDragoesCombat),
            _ => Ok(()),
        }
    }
}

impl Referee<'_> {
    /// `target` overrides the one that the declaration ends with.
    pub fn attack(
        &mut self,
        id: ExchangeId,
        attacker: Attacker,
        declared: Declared,
        target: Option<Named>,
    ) -> Result<Focus, Refusal> {
        let Declared { aimed, saved } = declared;
        self.table.check_game(aimed.play.game())?;
        let target = target.or(aimed.target.map(Named::Typed));
        let allowance = if saved.is_some() { Allowance::NONE } else { self.table.settings.typed_allowance() };
        let (sheet, title) = saved.unzip();
        let mut exchange = match attacker {
            Attacker::Fighter(fighter) => {
                Exchange { text: Some(aimed.text), ..self.fighters_attack(fighter, &aimed.play, allowance, target)? }
            }
            Attacker::Person(label) => self.persons_attack(sheet.or(label), &aimed.play, allowance, target)?,
        };
        (exchange.id, exchange.title) = (id, title);
        exchange.by.played(&self.call.actor);
        self.table.exchanges.push(exchange);
        self.declared(id)
    }

    fn persons_attack(
        &mut self,
        name: Option<Name>,
        play: &Play,
        allowance: Allowance,
        target: Option<Named>,
    ) -> Result<Exchange, Refusal> {
        let label = match (target, play, self.table.live()) {
            (None, Play::D8(_), _) => None,
            (Some(Named::Typed(label)), _, Err(_)) => Some(Party::label(Name::new(&label)?)),
            _ => return Err(Refusal::NoFighterOfYours),
        };
        let Play::D8(declaration) = play else { return Err(Refusal::NeedsDragoesCombat) };
        let contest = self.first_roll(declaration, allowance, None)?;
        let by = Party::label(name.unwrap_or_else(|| self.call.actor.name.clone()));
        Ok(Exchange { against: label, ..self.new_exchange(by, contest) })
    }

    fn fighters_attack(
        &mut self,
        id: FighterId,
        play: &Play,
        allowance: Allowance,
        target: Option<Named>,
    ) -> Result<Exchange, Refusal> {
        let combat = self.table.live()?;
        let attacker = combat.fighter(id).ok_or(Refusal::Gone)?;
        let target = match &target {
            Some(named) => Some(combat.check_target(id, combat.named(named)?)?),
            None => combat.only_enemy(attacker),
        };
        let candidates = combat.targets(attacker);
        let out_of_turn = combat.current().is_some_and(|current| current.id != id);
        let (by, against) = (Party::fighter(combat, attacker), target.map(|target| Party::fighter(combat, target)));
        // With nobody to aim at, a d8 attack is only a roll.
        let affected = (!candidates.is_empty()).then_some(combat.id);
        let contest = match (play, target) {
            (Play::D8(declaration), _) => self.first_roll(declaration, allowance, Some(id))?,
            (Play::Dragoes(_), None) => {
                return Err(Refusal::WhichTarget(candidates.iter().map(|one| one.name.clone()).collect()));
            }
            (Play::Dragoes(strike), Some(target)) => {
                let (attacker, target) = (dragoes_stats(attacker)?, dragoes_stats(target)?);
                Contest::Dragoes(Blow::roll(strike, &attacker, &target, self.table.settings.simple_attack, self.dice))
            }
        };
        let by = if affected.is_some() { by } else { Party { fighter: None, ..by } };
        Ok(Exchange { combat: affected, against, out_of_turn, ..self.new_exchange(by, contest) })
    }

    fn first_roll(
        &mut self,
        declaration: &DeclaredPool,
        allowance: Allowance,
        by: Option<FighterId>,
    ) -> Result<Contest, Refusal> {
        let (colour, size) = declaration.complete()?;
        let bearer = by.and_then(|id| self.table.live().ok()?.fighter(id));
        let pool = pool_of(Pool::new(Side::Attack, size, allowance, &declaration.clauses), bearer, self.table.settings);
        Ok(Contest::D8(Clash { colour, attack: Roll::new(pool, self.dice), defence: None }))
    }

    pub(super) fn new_exchange(&self, by: Party, contest: Contest) -> Exchange {
        Exchange {
            id: ExchangeId(self.call.stamp.0),
            seq: self.table.seq,
            changed_at: self.call.now,
            status: Status::Open,
            combat: None,
            by,
            against: None,
            contest,
            title: None,
            text: None,
            out_of_turn: false,
            automatic: false,
            unapplied: Vec::new(),
            actors: Vec::new(),
            card: Post { stamp: self.call.stamp, message: None },
        }
    }

    /// The attacker picks the target of an attack that has none.
    pub fn aim(&mut self, id: ExchangeId, target: FighterId) -> Result<Focus, Refusal> {
        let exchange = self.table.exchange(id)?;
        if !exchange.needs_target() {
            return Err(exchange.stale());
        }
        self.check_acts_for(&exchange.by)?;
        self.set_target(id, target)?;
        self.engage(id)
    }

    pub(super) fn set_target(&mut self, id: ExchangeId, target: FighterId) -> Result<(), Refusal> {
        let combat = self.table.live()?;
        let attacker = self.table.exchange(id)?.by.fighter.ok_or(Refusal::Gone)?;
        let party =
            Party::fighter(combat, combat.check_target(attacker, combat.fighter(target).ok_or(Refusal::Gone)?)?);
        self.table.exchange_mut(id)?.against = Some(party);
        Ok(())
    }

    /// The user's one standing fighter, if they have just one.
    pub(super) fn only_own_fighter(&self) -> Option<&Fighter> {
        only(self.table.live().ok()?.standing_of(self.user()))
    }
}
