//! The simulator's sensible play, seated at a real table. It only chooses: the referee does the rest.

use std::time::{Duration, Instant};

use super::{
    Creatures, Tactic,
    cast::{Cast, Deed},
    fight::Fight,
    judge::Judge,
    moves::Move,
    sequels::Sequel,
};
use crate::{
    resolver::{Roller, Side, Stats, Technique},
    table::{
        Combat, Exchange, FighterId, Health, NewAction, NewAttack, Pending, Play, Refusal,
        Settings, TargetList, Veiled,
    },
};

/// Past this, it attacks without weighing its moves.
const THINKING: Duration = Duration::from_secs(1);

fn likely_loss(health: Health, life: u32) -> u32 {
    match health {
        Health::Unhurt => 0,
        Health::Hurt => life / 2,
        Health::Failing => life * 3 / 4,
        Health::OutOfAction | Health::Defeated => life,
    }
}

pub(in crate::table) struct Seated {
    combat: Combat,
    cast: Cast,
}

impl Seated {
    /// A player's `actor` knows only what its player does, or its choice would give a secret away.
    pub fn new(
        combat: &Combat,
        actor: FighterId,
        rules: Settings,
        creatures: &[Creatures],
    ) -> Self {
        let mut combat = combat.clone();
        if combat.belongs_to_a_player(actor) {
            for fighter in combat.fighters.iter_mut().filter(|one| one.id != actor) {
                *fighter = std::mem::take(fighter).veiled();
            }
        }
        // It must weigh an attack on one who has no numbers too.
        for fighter in combat
            .fighters
            .iter_mut()
            .filter(|one| !one.stats.is_some_and(Stats::is_complete))
        {
            fighter.stats = rules.game.stand_in(fighter.stats);
            if let Some(veil) = fighter.veil.take() {
                fighter.in_second_wind = false;
                fighter.lost.life = likely_loss(veil.health, fighter.life().unwrap_or(0));
            }
        }
        combat.pending.clear();
        let held = combat
            .fighters
            .iter()
            .map(|one| one.resources.clone())
            .collect::<Vec<_>>();
        let cast = Cast::new(&mut combat, rules, creatures.to_vec());
        for (fighter, resources) in combat.fighters.iter_mut().zip(held) {
            fighter.resources = resources;
        }
        cast.deadline.set(Some(Instant::now() + THINKING));
        Self { combat, cast }
    }

    fn play_of(&self, chosen: &Move) -> Option<Play> {
        let targets = Some(TargetList::Picked(chosen.targets.clone()));
        Some(match self.cast.deed_of(&self.combat, chosen).ok()? {
            Deed::Attack(new) => Play::Attack(
                NewAttack {
                    targets,
                    ..(**new).clone()
                }
                .into(),
            ),
            Deed::Action(technique) => Play::Action(NewAction {
                title: Some(technique.name.clone()),
                effects: technique.effects()?.to_vec(),
                price: technique.price.clone(),
                targets,
                ..NewAction::default()
            }),
        })
    }

    pub fn turn_of(&self, id: FighterId) -> Option<Play> {
        let fighter = self.combat.fighter(id)?;
        let chosen = Judge::new(&self.cast)
            .best_move(&self.combat, fighter)
            .unwrap_or_else(|_: Refusal| {
                let fight = Fight {
                    cast: &self.cast,
                    side: fighter.side(),
                    tactics: [Tactic::AtRandom; 2],
                    judge: None,
                };
                fight.at_random(&self.combat, fighter, &mut Roller::new(Vec::new()))
            });
        self.play_of(&chosen?)
    }

    pub fn answer(&self, pending: &Pending) -> Option<Play> {
        match self.cast.answer_choice(&self.combat, pending)? {
            Sequel::Move(chosen) => self.play_of(&chosen),
            Sequel::Encore(chosen) => match self.play_of(&chosen)? {
                Play::Attack(new) => Some(Play::Attack(new.into_encore().into())),
                Play::Action(_) => None,
            },
            Sequel::Effects(technique, effects, targets) => Some(Play::Action(NewAction {
                title: technique.as_ref().map(|one| one.name.clone()),
                effects,
                price: technique.map(|one| one.price).unwrap_or_default(),
                targets: Some(TargetList::Picked(targets)),
                ..NewAction::default()
            })),
        }
    }

    /// The technique that is worth adding to that side of an attack, and whose it is. It looks at no die.
    pub fn aid(&mut self, exchange: &Exchange, side: Side) -> Option<(FighterId, &Technique)> {
        let id = exchange.by.fighter?;
        // The attack is tried anew, so what it holds must be there to pay for it.
        let resources = &mut self.combat.fighter_mut(id).ok()?.resources;
        resources.hold([].into_iter());
        let mut chosen = Move {
            by: id,
            deed: self.deed_in(exchange)?,
            targets: vec![exchange.lead.target()?],
            aids: Vec::new(),
        };
        let sides = [side == Side::Attack, side == Side::Defence];
        Judge::new(&self.cast)
            .add_aids(&self.combat, &mut chosen, sides)
            .ok()?;
        let (helper, technique) = chosen.aids.first()?.parts(&self.combat).ok()?;
        Some((helper.id, technique))
    }

    /// An attack that was typed, or that is of a hidden sheet, is taken as its card shows it.
    fn deed_in(&mut self, exchange: &Exchange) -> Option<usize> {
        let place = self
            .cast
            .kind_of(self.combat.fighter(exchange.by.fighter?)?);
        let kind = &mut self.cast.kinds[place];
        let title = exchange.title.as_ref();
        let known = kind
            .deed_paid_by(title, &exchange.by.payment)
            .or_else(|| kind.deed_named(title?));
        if known.is_some() {
            return known;
        }
        let shown = NewAttack::plain(exchange.lead.contest.bare_attack()?);
        kind.deeds.push(Deed::Attack(shown.into()));
        Some(kind.deeds.len() - 1)
    }
}
