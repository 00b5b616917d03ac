//! The line-ups that a theme allows, and a quick guess at how strong each is against these heroes.
//!
//! A side is as strong as the harm that it does in a round, times the attacks that it takes to
//! bring it down. The guess only says where to start: the simulator has the last word.

use crate::{
    catalogue::{Entry, Role},
    name::Name,
    notation,
    resolver::{Condition, Dice, Game, Mark, Stats, Versus},
    sheet::{Ability, Participant},
    table::{Fighter, Settings},
};

const MOST_ENEMIES: u16 = 8;
/// What may be added to every attack, for a party far from the catalogue's strength.
const BONUSES: [i16; 9] = [0, -1, 1, -2, 2, 4, 7, 12, 40];
/// How many of a theme's creatures one draw looks at, so that draws differ.
const CREATURES: usize = 7;

#[derive(Clone)]
pub struct Lineup {
    groups: Vec<(&'static Entry, u16)>,
    bonus: i16,
    /// In heroes' lives for each round.
    harm: f64,
    /// In heroes' attacks.
    toughness: f64,
    /// How little this draw feels like it.
    whim: f64,
}

/// The mean damage of a fighter's best attack that costs nothing, in a round.
fn blow(by: &Fighter, at: &Fighter, rules: Settings) -> f64 {
    let basic = rules.game.basic_attack();
    let free = by
        .kit()
        .attacks
        .iter()
        .filter(|one| one.price.is_free())
        .map(|one| &one.attack);
    let mean = |attack: &crate::resolver::Attack| {
        let odds = attack.odds(
            Some(by.combatant(rules)),
            Versus::Fighter(at.combatant(rules)),
            rules.house_rules(),
        );
        odds.map_or(0.0, |(damage, _)| damage.mean())
    };
    free.chain(&basic).map(mean).fold(0.1, f64::max) * f64::from(by.extra_turns + 1)
}

fn life(fighter: &Fighter) -> f64 {
    let second = fighter
        .current_stats()
        .and_then(Stats::in_second_wind)
        .and_then(|stats| stats.capacity(crate::resolver::Reserve::Life));
    f64::from(
        fighter
            .life()
            .unwrap_or(1)
            .saturating_sub(fighter.lost.life)
            .max(1)
            + u32::from(second.unwrap_or(0)),
    )
}

/// A creature's harm with each bonus, and its toughness.
fn measure(creature: &Fighter, heroes: &[&Fighter], rules: Settings) -> ([f64; 9], f64) {
    let count = heroes.len() as f64;
    let harm = BONUSES.map(|bonus| {
        let mut creature = creature.clone();
        let modifiers = vec![rules.game.attack_bonus(bonus)];
        creature.marks = vec![Mark {
            condition: Condition::new(Name::unknown()),
            turns: None,
            counting: false,
            modifiers,
        }];
        heroes
            .iter()
            .map(|hero| blow(&creature, hero, rules))
            .sum::<f64>()
            / heroes.iter().map(|hero| life(hero)).sum::<f64>()
    });
    let usual_blow = heroes
        .iter()
        .map(|hero| blow(hero, creature, rules))
        .sum::<f64>()
        / count;
    (harm, life(creature) / usual_blow + 0.5)
}

/// A side loses its members one by one, so each fights for only a part of the time.
fn attrition(members: f64) -> f64 {
    (members + 1.0) / (2.0 * members)
}

pub fn heroes_strength(heroes: usize) -> f64 {
    let count = heroes as f64;
    count * count * attrition(count)
}

/// `creatures` are the theme's, each as a fighter. With `needs_boss`, every line-up has one.
pub fn all(
    mut creatures: Vec<(&'static Entry, Fighter)>,
    heroes: &[&Fighter],
    rules: Settings,
    needs_boss: bool,
    dice: &mut dyn Dice,
) -> Vec<Lineup> {
    let mut chance = |most: f64| most * f64::from(dice.roll(1000)) / 1000.0;
    let is_needed = |entry: &Entry| needs_boss && entry.role == Role::Boss;
    creatures.sort_by_cached_key(|(entry, _)| (!is_needed(entry), chance(1000.0) as u32));
    creatures.truncate(CREATURES);
    let measured: Vec<_> = creatures
        .iter()
        .map(|(entry, fighter)| (*entry, measure(fighter, heroes, rules)))
        .collect();
    let mut lineups = Vec::new();
    for (place, (leader, (leaders_harm, leaders_toughness))) in measured.iter().enumerate() {
        if needs_boss && leader.role != Role::Boss {
            continue;
        }
        let most_leaders = match leader.role {
            Role::Boss => 1,
            Role::Support => 2,
            Role::Minion | Role::Brute | Role::Shooter | Role::Hero | Role::SimpleHero => {
                MOST_ENEMIES
            }
        };
        let leaders_whim = chance(0.3);
        for (other, (follower, (harm, toughness))) in measured.iter().enumerate() {
            let can_follow = other != place && !matches!(follower.role, Role::Boss | Role::Support);
            let followers = if other == place {
                0..1
            } else {
                1..if can_follow { MOST_ENEMIES } else { 0 }
            };
            let whim = leaders_whim + chance(0.15);
            let counts = (1..=most_leaders)
                .flat_map(|leaders| followers.clone().map(move |followers| (leaders, followers)));
            for (leaders, followers) in counts.filter(|(one, other)| one + other <= MOST_ENEMIES) {
                let total = |first: f64, second: f64| {
                    f64::from(leaders) * first + f64::from(followers) * second
                };
                let mut groups = vec![(*leader, leaders), (*follower, followers)];
                groups.retain(|&(_, count)| count > 0);
                lineups.extend(BONUSES.iter().enumerate().map(|(at, &bonus)| Lineup {
                    groups: groups.clone(),
                    bonus,
                    harm: total(leaders_harm[at], harm[at]),
                    toughness: total(*leaders_toughness, *toughness),
                    whim,
                }));
            }
        }
    }
    lineups
}

impl Lineup {
    pub fn strength(&self) -> f64 {
        let members = self.groups.iter().map(|&(_, count)| f64::from(count)).sum();
        self.harm * self.toughness * attrition(members)
    }

    /// How badly it suits: it should need no scaling, and last about four rounds.
    pub fn misfit(&self, strength: f64, heroes: usize) -> f64 {
        let scale = strength / self.strength();
        let rounds = self.toughness * scale / heroes as f64;
        let too_short_or_long = ((rounds / 3.6).ln().abs() - 0.3).max(0.0);
        let is_changed = f64::from(self.bonus.abs()).sqrt();
        2.0 * scale.ln().abs() + 2.5 * too_short_or_long + 0.6 * is_changed + self.whim
    }

    /// With its lives multiplied by `scale`. What one group loses by rounding, the next makes up.
    pub fn participants(&self, scale: f64, game: Game) -> Vec<Participant> {
        let mut groups = self.groups.clone();
        groups.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let number = notation::grammar(game).life;
        let mut owed = 0.0;
        let mut list = Vec::new();
        for (entry, copies) in groups {
            let mut participant = Participant {
                copies,
                is_ready: true,
                ..Participant::named(entry.name.clone())
            };
            let usual = entry
                .sheet()
                .and_then(|sheet| sheet.stats.get(number))
                .unwrap_or(1);
            let wanted = f64::from(usual) * scale + owed / f64::from(copies);
            let life = (wanted.round() as u16).clamp(1, *number.range().end());
            owed = (wanted - f64::from(life)) * f64::from(copies);
            if life != usual {
                participant.numbers.set(number, life);
            }
            if self.bonus != 0 {
                let text = format!("passiva: {}", game.attack_bonus(self.bonus));
                let name = Name::cleaned(if self.bonus < 0 {
                    "Fraqueza"
                } else {
                    "Ímpeto"
                });
                participant
                    .abilities
                    .techniques
                    .push(Ability::new(name, text));
            }
            list.insert(0, participant);
        }
        list
    }
}
