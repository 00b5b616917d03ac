//! Plays one fight many times over, by the rules that play real ones.

use super::actions::{Flow, Resolution};
use crate::{
    name::Name,
    resolver::{Dice, Effect, Illegal, Modifier, Stats, Verb, Versus},
    table::{
        Combat, Fighter, FighterId, InteractionId, Moment, NewAttack, PLAYERS, Payment, Refusal,
        Settings, Table, Turn, UserId,
    },
};

pub const FIGHTS: u32 = 10_000;
/// After these, a fight is a draw.
pub const MOST_ROUNDS: u32 = 50;

#[derive(Debug, Clone)]
pub struct Simulation {
    start: Combat,
    rules: Settings,
    side: Name,
    /// Each fighter's, in the order of the fighters.
    attacks: Vec<Vec<NewAttack>>,

    /// For an attacker and a target, the places of its attacks from the best down.
    rankings: Vec<Vec<Option<Vec<usize>>>>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct SimulationResults {
    pub side: Name,
    pub fights: u32,
    pub wins: u32,
    pub draws: u32,
    /// How many fights took each number of rounds.
    pub rounds: Vec<u32>,
    /// Each of that side's fighters, and in how many fights it fell.
    pub falls: Vec<(Name, u32)>,
    /// The techniques that were not played.
    pub left_out: Vec<Name>,
}

impl Simulation {
    /// `attacks` gives a fighter's own. The chance is that of `side`.
    pub fn new(
        mut start: Combat,
        settings: Settings,
        side: Name,
        attacks: impl Fn(&Fighter) -> Vec<NewAttack>,
    ) -> Result<Self, Refusal> {
        let game = start.game;
        let basic = game.basic_attack().map(NewAttack::plain);
        let attacks: Vec<Vec<NewAttack>> = start
            .fighters
            .iter()
            .map(|one| attacks(one).into_iter().chain(basic.clone()).collect())
            .collect();

        let mut without_numbers = Vec::new();
        let mut without_attacks = Vec::new();
        for (fighter, own) in start.fighters.iter_mut().zip(&attacks) {
            fighter.resources.hold([].into_iter());

            if !fighter.stats.is_some_and(Stats::is_complete) {
                without_numbers.push(fighter.name.clone());
            } else if own.is_empty() && !fighter.is_mere_ally() && !fighter.is_defeated() {
                without_attacks.push(fighter.name.clone());
            }
        }
        if !without_numbers.is_empty() || !without_attacks.is_empty() {
            return Err(Refusal::CannotSimulate {
                game,
                without_numbers,
                without_attacks,
            });
        }
        let count = start.fighters.len();
        let simulation = Self {
            rankings: vec![vec![None; count]; count],
            rules: start.rules(settings),
            start,
            side,
            attacks,
        };
        if simulation.is_over(&simulation.start) {
            return Err(Refusal::NobodyToFight);
        }
        Ok(simulation)
    }

    /// Stops early, after a fight at least, once `has_time` says no.
    pub fn run(
        mut self,
        dice: &mut dyn Dice,
        mut has_time: impl FnMut() -> bool,
    ) -> Result<SimulationResults, Refusal> {
        let side = self.side.clone();
        let ours = |fighter: &&Fighter| *fighter.side() == side;
        let mut results = SimulationResults {
            side: side.clone(),
            fights: 0,
            wins: 0,
            draws: 0,
            rounds: vec![0; MOST_ROUNDS as usize + 1],
            falls: self
                .start
                .fighters
                .iter()
                .filter(ours)
                .map(|one| (one.name.clone(), 0))
                .collect(),
            left_out: self.left_out(),
        };
        let mut events = Vec::new();
        let mut flow = Flow::new(self.rules, InteractionId::default(), dice, &mut events);
        while results.fights < FIGHTS && (results.fights == 0 || has_time()) {
            let mut combat = self.start.clone();
            let rounds = self.fight(&mut combat, &mut flow)?;
            results.fights += 1;
            results.rounds[rounds as usize] += 1;
            results.wins += u32::from(combat.last_side() == Some(&side));
            results.draws += u32::from(!self.is_over(&combat));
            for ((_, falls), fighter) in results
                .falls
                .iter_mut()
                .zip(combat.fighters.iter().filter(ours))
            {
                *falls += u32::from(fighter.is_defeated());
            }
        }
        Ok(results)
    }

    fn left_out(&self) -> Vec<Name> {
        let mut names: Vec<Name> = Vec::new();
        for technique in self
            .start
            .fighters
            .iter()
            .flat_map(|fighter| &fighter.kit().techniques)
        {
            let leads_on =
                |effect: &&Effect| matches!(effect.verb, Verb::Offer(_) | Verb::AttackAgain);
            let is_follow_up = technique.all_effects().iter().any(leads_on);
            if (!technique.is_passive() || is_follow_up) && !names.contains(&technique.name) {
                names.push(technique.name.clone());
            }
        }
        names
    }

    fn is_over(&self, combat: &Combat) -> bool {
        let left = || combat.fighters.iter().filter(|one| !one.is_defeated());
        left().all(|one| *one.side() == self.side) || left().all(|one| *one.side() != self.side)
    }

    /// Gives how many rounds it took.
    fn fight(&mut self, combat: &mut Combat, flow: &mut Flow<'_>) -> Result<u32, Refusal> {
        let rounds_before = combat.round;
        combat.begin_round(flow);
        combat.hand_turn_on(0, flow);
        loop {
            let round = combat.round - rounds_before;
            if round > MOST_ROUNDS {
                return Ok(MOST_ROUNDS);
            }
            flow.events.clear();
            match combat.turn {
                Turn::Held(id) => {
                    self.attack(combat, id, flow)?;
                    if self.is_over(combat) {
                        return Ok(round);
                    }
                    combat.pass_turn(id, flow);
                    // Somebody may have bled to death.
                    if self.is_over(combat) {
                        return Ok(round);
                    }
                }
                Turn::Choosing => {
                    let id = pick(&combat.candidates(), flow.dice)
                        .ok_or(Refusal::Gone)?
                        .id;
                    combat.activate(id, flow);
                }
                Turn::Stalled(_) | Turn::Lobby => return Ok(round),
            }
        }
    }

    fn attack(
        &mut self,
        combat: &mut Combat,
        id: FighterId,
        flow: &mut Flow<'_>,
    ) -> Result<(), Refusal> {
        let rules = self.rules;
        let house_rules = rules.house_rules();
        let Some(by) = combat.index_of(id) else {
            return Err(Refusal::Gone);
        };
        let attacker = &combat.fighters[by];
        let combatant = attacker.combatant(rules);
        if combatant.has(&Modifier::LosesTurn) {
            return Ok(());
        }
        let enemies: Vec<FighterId> = combat.enemies_of(attacker).map(|one| one.id).collect();
        let Some(at) = pick(&enemies, flow.dice).and_then(|id| combat.index_of(id)) else {
            return Ok(());
        };
        let Some((new, payment)) = self.best_attack(by, at, attacker, combat.moment()) else {
            return Ok(());
        };

        let target = &combat.fighters[at];
        let using = combatant.using(&new.techniques);
        let defender = Some(target.combatant(rules));
        let mut contest = new
            .attack
            .roll(true, Some(using), defender, house_rules, flow.dice)?;
        contest.face(target.combatant(rules));
        contest.throw(&mut None, flow.dice);
        contest.play_out(defender, house_rules, flow.dice)?;

        let target = target.id;
        combat.fighters[by].resources.pay(&payment);
        let mut resolution = Resolution::new(id, 1, flow);
        resolution.land_on(combat, target, &contest)?;
        resolution.finish(combat, &contest)?;
        combat.react(flow);
        flow.summons.clear();
        Ok(())
    }

    /// Of those that it can pay for, the one that dealt the most on average as the fight began.
    fn best_attack(
        &mut self,
        by: usize,
        at: usize,
        attacker: &Fighter,
        moment: Moment,
    ) -> Option<(&NewAttack, Payment)> {
        let attacks = &self.attacks[by];
        let fighters = &self.start.fighters;
        let ranking = self.rankings[by][at]
            .get_or_insert_with(|| rank(attacks, &fighters[by], &fighters[at], self.rules));
        ranking.iter().find_map(|&place| {
            let new = &attacks[place];
            Some((
                new,
                attacker
                    .resources
                    .quote(new.purchase(), Some(moment))
                    .ok()?,
            ))
        })
    }
}

fn rank(
    attacks: &[NewAttack],
    attacker: &Fighter,
    target: &Fighter,
    rules: Settings,
) -> Vec<usize> {
    let mean = |new: &NewAttack| {
        let using = attacker.combatant(rules).using(&new.techniques);
        let odds = new.attack.odds(
            Some(using),
            Versus::Fighter(target.combatant(rules)),
            rules.house_rules(),
        );
        odds.map_or(0.0, |(damage, _)| damage.mean())
    };
    let means: Vec<f64> = attacks.iter().map(mean).collect();
    let mut places: Vec<usize> = (0..attacks.len()).collect();
    places.sort_by(|&a, &b| means[b].total_cmp(&means[a]));
    places
}

fn pick<T: Copy>(choices: &[T], dice: &mut dyn Dice) -> Option<T> {
    let count = u16::try_from(choices.len()).ok()?;
    choices.get(usize::from(dice.roll(count)) - 1).copied()
}

impl Table {
    /// The combat that a simulation plays, and whose chance it gives. `listed` holds the fighters
    /// of a list, if there is one.
    pub fn to_simulate(
        &self,
        user: UserId,
        listed: Option<Combat>,
    ) -> Result<(Combat, Name), Refusal> {
        let check_secrets = |combat: &Combat, fighter: &Fighter| {
            if fighter.hidden && combat.gm.id != user {
                Err(Refusal::Secret(fighter.name.clone()))
            } else {
                Ok(())
            }
        };
        let Some(mut fight) = listed else {
            let combat = self.live()?;
            for fighter in &combat.fighters {
                check_secrets(combat, fighter)?;
            }
            let side = match combat.joined_as(user) {
                Some(own) if combat.is_duel => own.side(),
                None if combat.is_duel => return Err(Refusal::NoFighterOfYours),
                Some(_) | None => &PLAYERS,
            };
            return Ok((combat.clone(), side.clone()));
        };

        let is_hero = |fighter: &&Fighter| *fighter.side() == *PLAYERS;
        if fight.fighters.iter().any(|fighter| is_hero(&fighter)) {
            return Ok((fight, PLAYERS.clone()));
        }
        let (source, mut heroes): (_, Vec<Fighter>) = match self.live() {
            Ok(combat) if combat.fighters.iter().any(|one| is_hero(&one)) => (
                combat,
                combat.fighters.iter().filter(is_hero).cloned().collect(),
            ),
            Ok(_) | Err(_) => {
                let party = self.party().map_err(|_| Refusal::NobodyToFight)?;
                (
                    party,
                    party
                        .members_for(fight.game)
                        .map(Fighter::entering)
                        .collect(),
                )
            }
        };
        if heroes
            .iter()
            .any(|hero| hero.stats.is_some_and(|stats| stats.game() != fight.game))
        {
            return Err(Illegal::WrongGame(source.game).into());
        }
        for hero in &mut heroes {
            check_secrets(source, hero)?;
            if !hero.is_mere_ally() {
                hero.group = PLAYERS.clone();
            }
        }
        for hero in heroes {
            fight.admit(hero);
        }
        Ok((fight, PLAYERS.clone()))
    }
}
