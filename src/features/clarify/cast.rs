//! Gathers what a line could name: the fighters, and the abilities that are the user's to use.

use crate::{
    app::{Failure, attacks, input::Role, kits, lists::Library},
    features::{Request, sheets},
    name,
    name::Name,
    notation,
    notation::loose::{AbilityNames, Cast, Figure},
    resolver::{Cost, Effect, Renewal, Supply, Technique, Verb},
    sheet::{Abilities, Sheet},
    store::Reader,
    table::{Call, Fighter, Table},
};

pub async fn load(
    db: &mut Reader<'_>,
    call: &Call,
    request: &Request,
    role: Role,
) -> Result<(Table, Cast), Failure> {
    let user = call.actor.id;
    let table = kits::equipped_table(db, call).await?;
    let mut cast = Cast {
        game: attacks::game_in_play(&table),
        user: call.actor.name.clone(),
        ..Cast::default()
    };
    cast.others.extend(
        call.mentions
            .iter()
            .filter_map(|one| Name::new(&format!("@{}", one.person.name)).ok()),
    );
    if let Request::Sheets(sheets::Request::Learn { sheet, .. }) = request {
        if let Ok(sheet) = name::pick(sheet, &db.sheets(user).await?, |one| &one.name) {
            cast.game = sheet.stats.game();
            add_sheet(&mut cast.abilities, sheet);
            cast.abilities.attacks.clear();
            cast.abilities.actions.clear();
        }
        return Ok((table, cast));
    }

    let in_play = if matches!(role, Role::Action | Role::Roll | Role::Adjustments) {
        table.in_play()
    } else {
        table.live()
    };
    if let Ok(combat) = in_play {
        cast.game = combat.game;
        cast.others.extend(combat.groups().into_iter().cloned());
        let ambush = combat.ambush.iter().filter(|_| combat.is_gm(user));
        for fighter in combat.fighters.iter().chain(ambush) {
            let attacks = fighter
                .kit()
                .abilities
                .attacks
                .iter()
                .filter(|_| combat.may_act(user, fighter));
            let is_own = combat.player(fighter) == user;
            cast.fighters.push(Figure {
                name: fighter.name.clone(),
                is_own,
                attacks: attacks.map(|one| one.name.clone()).collect(),
            });
        }
        let current = combat.current().filter(|one| combat.may_act(user, one));
        for fighter in current
            .into_iter()
            .chain(combat.fighters_of(combat.usual_player(user)))
        {
            add_fighter(&mut cast.abilities, fighter);
        }
    }
    if matches!(role, Role::Participants | Role::Adjustments) {
        cast.game = table.game();
        let people = table
            .in_play()
            .into_iter()
            .flat_map(|combat| &combat.players);
        cast.people.extend(people.map(|one| one.name.clone()));
        cast.known = Library::at(db, &table, user).await?.names();
        cast.known.extend(
            table
                .in_play()
                .into_iter()
                .flat_map(|combat| Fighter::names(&combat.fighters)),
        );
        cast.known.push(call.actor.name.clone());
    } else if !cast.fighters.iter().any(|one| one.is_own) {
        for sheet in db
            .sheets(user)
            .await?
            .iter()
            .filter(|one| one.stats.game() == cast.game || role == Role::Roll)
        {
            add_sheet(&mut cast.abilities, sheet);
        }
    }
    Ok((table, cast))
}

fn add_sheet(names_of_abilities: &mut AbilityNames, sheet: &Sheet) {
    let kit = notation::kit(sheet.abilities(), sheet.stats.game());
    add(
        names_of_abilities,
        &kit.abilities,
        &kit.techniques,
        &sheet.resources,
    );
    add_rolls(names_of_abilities, &sheet.name, &kit.techniques);
}

fn add_fighter(names_of_abilities: &mut AbilityNames, fighter: &Fighter) {
    let supplies: Vec<Supply> = fighter
        .resources
        .all()
        .iter()
        .map(|one| one.supply.clone())
        .collect();
    add(
        names_of_abilities,
        &fighter.kit().abilities,
        &fighter.kit().techniques,
        &supplies,
    );
    add_rolls(names_of_abilities, &fighter.name, &fighter.kit().techniques);
}

fn add(
    names_of_abilities: &mut AbilityNames,
    abilities: &Abilities,
    techniques: &[Technique],
    supplies: &[Supply],
) {
    let add_new = |names: &mut Vec<Name>, new: &Name| {
        if !names.contains(new) {
            names.push(new.clone());
        }
    };
    names_of_abilities
        .variable
        .extend(notation::names_in(abilities).variable);
    for attack in &abilities.attacks {
        add_new(&mut names_of_abilities.attacks, &attack.name);
    }
    for technique in techniques.iter().filter(|one| !one.is_passive()) {
        let names = if technique.effects().is_some() {
            &mut names_of_abilities.actions
        } else {
            &mut names_of_abilities.boosts
        };
        add_new(names, &technique.name);
    }
    for (place, supply) in supplies.iter().enumerate() {
        let is_of_it = |cost: &Cost| {
            cost.resource
                .as_ref()
                .map_or(Supply::unnamed(supplies.iter()) == Some(place), |name| {
                    Supply::place_of(name, supplies.iter()) == Some(place)
                })
        };
        let costs_it = |one: &&Technique| {
            supply.renewal == Renewal::Never
                && one.effects().is_some()
                && one.price.costs.iter().any(is_of_it)
        };
        let actions = techniques
            .iter()
            .filter(costs_it)
            .map(|one| one.name.clone());
        names_of_abilities
            .resources
            .push((supply.name.clone(), actions.collect()));
    }
}

fn add_rolls(names_of_abilities: &mut AbilityNames, owner: &Name, techniques: &[Technique]) {
    for technique in techniques.iter().filter(|one| one.price.is_free()) {
        let line = match technique.effects() {
            Some(
                [
                    Effect {
                        verb: Verb::Test(modifier),
                        ..
                    },
                ],
            ) => format!("teste {owner} {modifier:+}"),
            Some(
                [
                    Effect {
                        verb: Verb::Roll(amount),
                        ..
                    },
                ],
            ) => amount.to_string(),
            Some(_) | None => continue,
        };
        names_of_abilities
            .rolls
            .push((technique.name.clone(), line));
    }
}
