//! What each move is worth, and so which to make.
//!
//! A side is as strong as the harm that it will do before it falls. If its fighters are brought
//! down one by one, the most dangerous for their life first, each attack that one of them soaks up
//! buys an attack from it and from all who outlast it. So a move is worth the attacks' worth of
//! life that it takes or gives, times the threat that this life shelters.

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
    rc::Rc,
};

use super::{
    cast::{Cast, Deed},
    moves,
    moves::{Aid, Move},
    trial,
    trial::{Fate, Part, Trial, staying_power},
};
use crate::{
    resolver::{Effect, Mark, Side},
    table::{Combat, Fighter, FighterId, Purchase, Refusal, Settings},
};

const MOST_TRIES: u32 = 256;
const FEWEST_TRIES: u32 = 4;
/// What a point of a resource is worth, in attacks: only enough not to waste it.
const THRIFT: f64 = 0.03;
/// For how many rounds a condition is counted, at most.
const LONGEST_CONDITION: u16 = 3;
/// Nobody is taken to be harmless, or proof against harm.
const LEAST: f64 = 0.25;

pub(super) struct Judge<'c> {
    cast: &'c Cast,
    /// For each kind, what an enemy's attack takes from it on average.
    softness: Vec<f64>,
    /// For each kind, how many average attacks its round is worth.
    threat: Vec<f64>,
    trials: HashMap<u64, Rc<Trial>>,
    /// For a kind and a condition: the attacks' worth that it and its enemy lose by it in a round.
    conditions: HashMap<(usize, String), [f64; 2]>,
    tries: u32,
    tries_left: u32,
}

/// One fighter, as the one who is to move sees it.
struct Stake {
    id: FighterId,
    kind: usize,
    is_ally: bool,
    left: u32,
    /// How much of it can be healed.
    room: u32,
    /// Its threat, and that of those of its side who will outlast it.
    weight: f64,
}

struct Stakes {
    all: Vec<Stake>,
    /// The whole threat of the enemies, and of the allies.
    threat: [f64; 2],
    /// What only helps later counts for less when the fight is about to end.
    horizon: f64,
}

impl<'c> Judge<'c> {
    pub fn new(cast: &'c Cast) -> Self {
        let kinds = 0..cast.kinds.len();
        let enemies = |of: usize| {
            let opposed = kinds
                .clone()
                .filter(move |&other| cast.kinds[of].model.is_enemy_of(&cast.kinds[other].model));
            opposed.flat_map(|kind| std::iter::repeat_n(kind, cast.kinds[kind].copies as usize))
        };
        // Costly attacks are rare, so the usual blow is the best free one.
        let damage = |by: usize, at: usize| {
            let ranking = cast.ranking(by, at);
            let free = ranking
                .iter()
                .find(|&&(deed, _)| cast.kinds[by].deeds[deed].purchase().price.is_free());
            free.or(ranking.last()).map_or(0.0, |&(_, mean)| mean)
        };
        let softness: Vec<f64> = kinds
            .clone()
            .map(|at| mean(enemies(at).map(|by| damage(by, at))))
            .collect();
        let turns = |kind: usize| f64::from(cast.kinds[kind].model.extra_turns) + 1.0;
        let threat = kinds
            .clone()
            .map(|by| turns(by) * mean(enemies(by).map(|at| damage(by, at) / softness[at])))
            .collect();
        let moves: usize = kinds
            .clone()
            .filter(|&by| cast.kinds[by].copies > 0)
            .map(|by| cast.kinds[by].deeds.len() * enemies(by).count())
            .sum();
        let tries = (cast.tries / 2 / (moves as u32).max(1)).clamp(FEWEST_TRIES, MOST_TRIES);
        Self {
            cast,
            softness,
            threat,
            trials: HashMap::new(),
            conditions: HashMap::new(),
            tries,
            tries_left: cast.tries,
        }
    }

    pub fn best_move(&mut self, combat: &Combat, actor: &Fighter) -> Result<Option<Move>, Refusal> {
        let stakes = self.stakes(combat, actor);
        let mut best: Option<(f64, Move)> = None;
        for (place, deed) in self.cast.kinds[self.cast.kind_of(actor)]
            .deeds
            .iter()
            .enumerate()
        {
            if deed.quote(combat, actor, 1).is_none() {
                continue;
            }
            let mut chosen = Move {
                by: actor.id,
                deed: place,
                targets: vec![actor.id],
                aids: Vec::new(),
            };
            let mut values = Vec::new();
            for target in combat
                .fighters
                .iter()
                .filter(|one| could_aim(deed, actor, one))
            {
                chosen.targets[0] = target.id;
                values.push((self.value(combat, &chosen, &stakes)?, target.id));
            }
            values.sort_by(|a, b| b.0.total_cmp(&a.0));
            let reach = deed
                .purchase()
                .reach()
                .map_or(1, usize::from)
                .min(values.len());
            let is_worth_it = |&count: &usize| {
                values[count - 1].0 > 0.0 && deed.quote(combat, actor, count).is_some()
            };
            values.truncate((2..=reach).rev().find(is_worth_it).unwrap_or(1));
            let value: f64 = values.iter().map(|&(value, _)| value).sum();
            // An attack is made even if it promises nothing, since its trials may have been unlucky.
            let is_of_use = value > 0.0 || (matches!(deed, Deed::Attack(_)) && !values.is_empty());
            if is_of_use && best.as_ref().is_none_or(|(most, _)| value > *most) {
                chosen.targets = values.into_iter().map(|(_, id)| id).collect();
                best = Some((value, chosen));
            }
        }
        Ok(best.map(|(_, chosen)| chosen))
    }

    /// Adds the best help for the attack, and the best answer to it, for each side that `is_sensible`.
    pub fn add_aids(
        &mut self,
        combat: &Combat,
        chosen: &mut Move,
        is_sensible: [bool; 2],
    ) -> Result<(), Refusal> {
        let (Some(actor), &[target]) = (combat.fighter(chosen.by), &chosen.targets[..]) else {
            return Ok(());
        };
        let target = combat.get(target)?;
        if matches!(
            self.cast.kinds[self.cast.kind_of(actor)].deeds[chosen.deed],
            Deed::Action(_)
        ) {
            return Ok(());
        }
        let sides = [(Side::Attack, actor, 1.0), (Side::Defence, target, -1.0)];
        for ((side, helped, sign), _) in sides
            .into_iter()
            .zip(is_sensible)
            .filter(|&(_, is_sensible)| is_sensible)
        {
            let aids = aids(combat, helped, side, self.cast.rules);
            if aids.is_empty() {
                continue;
            }
            let stakes = self.stakes(combat, actor);
            let mut tried = Move {
                aids: Vec::new(),
                ..chosen.clone()
            };
            let mut best = (sign * self.value(combat, &tried, &stakes)?, None);
            for aid in aids {
                tried.aids = vec![aid];
                let value = sign * self.value(combat, &tried, &stakes)?;
                if value > best.0 {
                    best = (value, Some(aid));
                }
            }
            chosen.aids.extend(best.1);
        }
        Ok(())
    }

    /// How many average attacks bring it down. The last one counts whole, however little is left.
    fn toughness(&self, kind: usize, left: u32) -> f64 {
        f64::from(left) / self.softness[kind] + f64::from(left.min(1))
    }

    fn stakes(&self, combat: &Combat, actor: &Fighter) -> Stakes {
        let stake = |one: &Fighter| {
            let left = if one.stands() { staying_power(one) } else { 0 };
            Stake {
                id: one.id,
                kind: self.cast.kind_of(one),
                is_ally: !one.is_enemy_of(actor),
                left,
                room: one.lost.life,
                weight: 0.0,
            }
        };
        let mut all: Vec<Stake> = combat.fighters.iter().map(stake).collect();
        let urgency = |one: &Stake| self.threat[one.kind] / self.toughness(one.kind, one.left);
        all.sort_by(|a, b| urgency(a).total_cmp(&urgency(b)));
        let mut threat = [0.0; 2];
        let mut toughness = 0.0;
        for stake in &mut all {
            let sheltered = &mut threat[usize::from(stake.is_ally)];
            stake.weight = *sheltered + self.threat[stake.kind];
            if stake.left > 0 {
                *sheltered = stake.weight;
            }
            if !stake.is_ally {
                toughness += self.toughness(stake.kind, stake.left);
            }
        }
        Stakes {
            all,
            threat,
            horizon: (toughness / (2.0 * threat[1]).max(LEAST)).min(1.0),
        }
    }

    /// What a move is worth to the fighter who makes it.
    fn value(&mut self, combat: &Combat, chosen: &Move, stakes: &Stakes) -> Result<f64, Refusal> {
        let trial = self.trial(combat, chosen)?;
        let mut value = 0.0;
        for (part, fate) in &trial.fates {
            let id = match part {
                Part::Actor => chosen.by,
                Part::Target => chosen.targets[0],
                Part::Other(id) => *id,
            };
            if let Some(stake) = stakes
                .all
                .iter()
                .find(|one| one.id == id && (one.left > 0 || *part == Part::Target))
            {
                let worth = self.worth(fate, stake, stakes)?;
                value += if stake.is_ally { worth } else { -worth };
            }
        }
        for (&kind, copies) in &trial.newcomers {
            let model = &self.cast.kinds[kind].model;
            let is_ally = !model.is_enemy_of(combat.get(chosen.by)?);
            let sheltered = stakes.threat[usize::from(is_ally)] + self.threat[kind];
            let toughness = self.toughness(kind, staying_power(model));
            let worth = copies * toughness * sheltered * stakes.horizon;
            value += if is_ally { worth } else { -worth };
        }
        Ok(value)
    }

    /// What a fighter's fate is worth to that fighter's side.
    fn worth(&mut self, fate: &Fate, stake: &Stake, stakes: &Stakes) -> Result<f64, Refusal> {
        let now = self.toughness(stake.kind, stake.left);
        let mut attacks = stakes.horizon * fate.shield / self.softness[stake.kind];
        for (&change, chance) in &fate.life {
            let left = stake
                .left
                .saturating_add_signed(change)
                .min(stake.left.saturating_add(stake.room));
            let gain = self.toughness(stake.kind, left) - now;
            attacks += chance
                * if gain > 0.0 {
                    gain * stakes.horizon
                } else {
                    gain
                };
        }
        let mut worth = attacks * stake.weight + THRIFT * fate.resources;
        for (mark, chance) in &fate.marks {
            let [own, enemys] = self.losses_by(stake.kind, mark)?;
            let rounds = f64::from(mark.turns.unwrap_or(u16::MAX).min(LONGEST_CONDITION));
            let opposing = stakes.threat[usize::from(!stake.is_ally)];
            let rounds = rounds.min((now - 1.0) / opposing.max(LEAST)).max(0.0);
            worth += chance * rounds * (enemys * opposing - own * stake.weight);
        }
        Ok(worth)
    }

    fn losses_by(&mut self, kind: usize, mark: &Mark) -> Result<[f64; 2], Refusal> {
        let key = (kind, mark.condition.name().key().to_owned());
        if let Some(&known) = self.conditions.get(&key) {
            return Ok(known);
        }
        let kinds = &self.cast.kinds;
        let enemies =
            (0..kinds.len()).filter(|&other| kinds[other].model.is_enemy_of(&kinds[kind].model));
        let enemy = enemies
            .max_by(|&a, &b| self.threat[a].total_cmp(&self.threat[b]))
            .ok_or(Refusal::NobodyToFight)?;
        let pair = |marks| {
            [
                Fighter {
                    marks,
                    ..kinds[kind].model.clone()
                },
                kinds[enemy].model.clone(),
            ]
        };
        let tries = self.next_tries();
        let without = trial::spar(self.cast, pair(Vec::new()), tries)?;
        let with = trial::spar(
            self.cast,
            pair(vec![Mark {
                turns: None,
                ..mark.clone()
            }]),
            tries,
        )?;
        let losses = [
            (with[0] - without[0]) / self.softness[kind],
            (with[1] - without[1]) / self.softness[enemy],
        ];
        self.conditions.insert(key, losses);
        Ok(losses)
    }

    /// A move is tried once for each state of those who take part in it, their life aside.
    fn trial(&mut self, combat: &Combat, chosen: &Move) -> Result<Rc<Trial>, Refusal> {
        let key = |with_state: bool| {
            let mut key = DefaultHasher::new();
            (chosen.deed, chosen.by == chosen.targets[0]).hash(&mut key);
            for fighter in [chosen.by, chosen.targets[0]]
                .into_iter()
                .filter_map(|id| combat.fighter(id))
            {
                self.cast.kind_of(fighter).hash(&mut key);
                if with_state {
                    (
                        fighter.in_second_wind,
                        fighter.shield > 0,
                        fighter.marks.len(),
                        fighter.auras.0.len(),
                    )
                        .hash(&mut key);
                    fighter
                        .marks
                        .iter()
                        .for_each(|mark| mark.condition.name().key().hash(&mut key));
                }
            }
            chosen
                .aids
                .iter()
                .for_each(|aid| (aid.helper.0, aid.technique).hash(&mut key));
            key.finish()
        };
        let exact = key(true);
        if let Some(known) = self.trials.get(&exact) {
            return Ok(known.clone());
        }
        // With the tries used up, what the move did in some other state has to do.
        let rough = key(false);
        let trial = match self.trials.get(&rough).filter(|_| self.tries_left == 0) {
            Some(known) => return Ok(known.clone()),
            None => Rc::new(Trial::of(self.cast, combat, chosen, self.next_tries())?),
        };
        self.trials.entry(rough).or_insert_with(|| trial.clone());
        self.trials.insert(exact, trial.clone());
        Ok(trial)
    }

    fn next_tries(&mut self) -> u32 {
        let tries = if self.tries_left > 0 {
            self.tries
        } else {
            (self.tries / 4).max(FEWEST_TRIES)
        };
        self.tries_left = self.tries_left.saturating_sub(tries);
        tries
    }
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.collect();
    (values.iter().sum::<f64>() / values.len().max(1) as f64).max(LEAST)
}

fn could_aim(deed: &Deed, actor: &Fighter, target: &Fighter) -> bool {
    let is_enemy = target.is_enemy_of(actor);
    match deed {
        Deed::Attack(_) => is_enemy && target.stands(),
        Deed::Action(technique) => {
            let mut aimed = technique
                .effects()
                .unwrap_or_default()
                .iter()
                .filter(|one| one.needs_target())
                .peekable();
            if aimed.peek().is_none() {
                target.id == actor.id
            } else if is_enemy {
                target.stands() && aimed.any(|one| one.verb.harms())
            } else {
                // Whatever an ally's fall may bring, nobody expects to be struck by a friend.
                !target.is_out_of_action() && !aimed.all(Effect::harms_the_target)
            }
        }
    }
}

/// Those that can be paid for. An attacker's own techniques are already among its deeds.
fn aids(combat: &Combat, helped: &Fighter, side: Side, rules: Settings) -> Vec<Aid> {
    let mut aids = Vec::new();
    if !helped.may_be_asked(side, rules) {
        return aids;
    }
    for helper in combat.standing().filter(|one| one.is_in_the_open()) {
        for (place, technique) in helper.kit().techniques.iter().enumerate() {
            let is_for_it = if helper.id == helped.id {
                side == Side::Defence && technique.is_choice_for(side)
            } else {
                technique.is_help_for(side) && !helper.is_enemy_of(helped)
            };
            if is_for_it
                && !helper.combatant(rules).is_helpless()
                && moves::quote(combat, helper, Purchase::of_technique(technique)).is_some()
            {
                aids.push(Aid {
                    helper: helper.id,
                    technique: place,
                    side,
                });
            }
        }
    }
    aids
}
