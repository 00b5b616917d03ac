//! Rewrites a document of format 3 as format 4: its texts keep their meaning under today's grammar,
//! and whatever summons gets an author.

use serde_json::{Value, json};

use crate::{
    name::Name,
    notation::{self, Stored},
    resolver::Game,
};

pub fn upgrade(document: &mut Value) {
    visit(document, Game::default());
}

/// `game` is that of the nearest document around the value.
fn visit(value: &mut Value, game: Game) {
    let game = game_of(value).unwrap_or(game);
    if value.is_object() {
        reword_abilities(value, game);
        for (field, kind) in [("last_roll", Stored::Attack), ("list", Stored::List)] {
            reword(value.get_mut(field), kind, game, &[]);
        }
        if value.get("gm").is_some() {
            sign_listed_abilities(value);
        }
        if value.get("lead").is_some() {
            of_exchange(value, game);
        }
    }
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| visit(item, game)),
        Value::Object(fields) => fields.values_mut().for_each(|field| visit(field, game)),
        Value::Null | Value::Bool(_) | Value::Number(_) | Value::String(_) => {}
    }
}

fn game_of(value: &Value) -> Option<Game> {
    let of_numbers = value["stats"]
        .as_object()
        .and_then(|stats| stats.keys().next());
    serde_json::from_value(json!(
        of_numbers.map(String::as_str).or(value["game"].as_str())
    ))
    .ok()
}

fn items<'a>(value: &'a mut Value, field: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    value
        .get_mut(field)
        .and_then(Value::as_array_mut)
        .into_iter()
        .flatten()
}

fn reword(text: Option<&mut Value>, kind: Stored, game: Game, abilities: &[Name]) {
    if let Some(Value::String(text)) = text {
        *text = notation::reworded(text, kind, game, abilities);
    }
}

/// Those of a sheet or of a fighter, or a deleted one that can be restored.
fn reword_abilities(holder: &mut Value, game: Game) {
    let lists = [
        ("attacks", "attack", Stored::Attack),
        ("techniques", "technique", Stored::Technique),
    ];
    let mut names = Vec::new();
    for (list, ..) in lists {
        names.extend(items(holder, list).filter_map(|one| Name::new(one["name"].as_str()?).ok()));
    }
    for (list, single, kind) in lists {
        for ability in items(holder, list) {
            reword(ability.get_mut("text"), kind, game, &names);
        }
        reword(
            holder.get_mut(single).and_then(|one| one.get_mut("text")),
            kind,
            game,
            &[],
        );
    }
}

/// A fighter that its own player entered is tied to that person's sheets. The GM listed any other.
fn sign_listed_abilities(combat: &mut Value) {
    let gm = combat["gm"]["id"].clone();
    for list in ["fighters", "ambush"] {
        for fighter in items(combat, list) {
            let sheet = &fighter["sheet"];
            let is_tied = sheet.is_object() && sheet["unconfirmed"] != true;
            let author = if is_tied {
                sheet["user"].clone()
            } else {
                gm.clone()
            };
            let Some(abilities) = fighter.get_mut("abilities") else {
                continue;
            };
            for list in ["attacks", "techniques"] {
                items(abilities, list).for_each(|ability| ability["author"] = author.clone());
            }
        }
    }
}

fn of_exchange(exchange: &mut Value, game: Game) {
    if exchange["title"].is_null() {
        reword(exchange.get_mut("text"), Stored::Attack, game, &[]);
    }
    // An offer that was marked as taken now belongs to no fighter, which closes it as well.
    for offer in items(exchange, "follow_ups") {
        if offer.as_object_mut().and_then(|offer| offer.remove("used")) == Some(json!(true)) {
            offer["fighter"] = json!(0);
        }
    }
    let declarer = exchange["actors"][0].clone();
    if sign_summons(exchange, &declarer) {
        exchange["author"] = declarer;
    }
}

/// Says whether there was any.
fn sign_summons(value: &mut Value, author: &Value) -> bool {
    if let Some(Value::Array(parts)) = value.get_mut("summon") {
        parts.push(author.clone());
        return true;
    }
    let inner: Vec<&mut Value> = match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        Value::Null | Value::Bool(_) | Value::Number(_) | Value::String(_) => Vec::new(),
    };
    let mut any = false;
    for value in inner {
        any |= sign_summons(value, author);
    }
    any
}
