//! What a simulation needs from outside its table.

use crate::{
    app::{Failure, summons},
    resolver::{Author, Effect, Stats, Technique, Verb},
    store::Reader,
    table::{Call, Combat, Creatures, Fighter},
};

/// Further ones are not played, and a forecast names them as left out.
const MOST_SUMMONS: usize = 10;

/// What its abilities may call for, each with who wrote that.
pub fn called_by(fighter: &Fighter) -> Vec<(String, Option<Author>)> {
    let of_attacks = fighter
        .kit()
        .attacks
        .iter()
        .flat_map(|one| one.attack.effects());
    let of_techniques = fighter
        .kit()
        .techniques
        .iter()
        .flat_map(Technique::all_effects)
        .cloned();
    let summons = |effect: Effect| match effect.verb {
        Verb::Summon(text, _, author, _) => Some((text, author)),
        _ => None,
    };
    of_attacks
        .chain(of_techniques)
        .filter_map(summons)
        .collect()
}

/// Those that the combat's fighters may summon, as far as they have all their numbers.
pub async fn creatures(
    db: &mut Reader<'_>,
    call: &Call,
    combat: &Combat,
) -> Result<Vec<Creatures>, Failure> {
    let mut creatures = Vec::new();
    let wanted = combat
        .fighters
        .iter()
        .flat_map(|one| called_by(one).into_iter().map(|called| (one.id, called)));
    for (summoner, (text, author)) in wanted.take(MOST_SUMMONS).collect::<Vec<_>>() {
        match summons::creatures(db, call, author, combat.game, &text).await {
            Ok(called) => creatures.push(Creatures {
                summoner,
                text,
                fighters: called.fighters,
            }),
            Err(Failure::Refused(_)) => {}
            Err(failure) => return Err(failure),
        }
    }
    creatures.retain(|one| {
        one.fighters
            .iter()
            .all(|creature| creature.stats.is_some_and(Stats::is_complete))
    });
    Ok(creatures)
}
