//! Rewrites a document of format 1 or 2 as format 3. It works on JSON, so that no old type has to be kept.

use serde_json::{Value, json};

pub fn upgrade(mut document: Value) -> Value {
    visit(&mut document);
    if document.get("card").is_some() {
        return of_exchange(&document);
    }
    document
}

/// An exchange was laid out flat, with its card and its first pairing.
fn of_exchange(old: &Value) -> Value {
    let list = |field| old.get(field).cloned().unwrap_or(json!([]));
    let mut exchange = json!({
        "lead": {
            "against": old["against"],
            "contest": old["contest"],
            "automatic": old["automatic"] == true,
            "aftermath": { "unapplied": list("unapplied"), "immune_to": list("immune_to"), "fall": old["fall"] },
        },
        "others": list("others"),
        "follow_ups": list("follow_ups"),
        "out_of_turn": old["out_of_turn"] == true,
        "is_encore": old["is_encore"] == true,
    });
    for field in "id seq changed_at status combat by title text actors".split(' ') {
        exchange[field] = old[field].clone();
    }
    json!({ "exchange": exchange, "card": old["card"] })
}

fn visit(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(visit),
        Value::Object(fields) => fields.values_mut().for_each(visit),
        Value::Null | Value::Bool(_) | Value::Number(_) | Value::String(_) => return,
    }

    if value.get("faces").is_some()
        && let Some(effect) = value.get_mut("effect")
    {
        *effect = of_trigger(effect.take());
    }
    for (old, verb) in [("damage_each_turn", "harm"), ("heal_each_turn", "heal")] {
        if let Some(amount) = value.get(old) {
            *value =
                json!({ "each_turn": { "verb": { verb: { "fixed": amount } }, "whom": "owner" } });
        }
    }
    for modifier in ["defence_dice", "reduce"] {
        if let Some(colour) = value
            .get_mut(modifier)
            .and_then(|parts| parts.get_mut(1))
            .filter(|one| one.is_string())
        {
            *colour = json!({ "colours": [colour], "types": [] });
        }
    }
    if let Some(name) = value.get_mut("removed") {
        *name = json!([name]);
    }
    if let Some(old) = value.get_mut("passed") {
        *old = json!({ "fighters": [old["fighter"]], "to": old["to"] });
    }
    if value.get("gm").is_some() {
        mark_strangers(value);
    }
}

/// A trigger's effect was a verb alone, which implied its recipient.
fn of_trigger(old: Value) -> Value {
    let of_resource = |cost: &Value| json!([{ "fixed": cost["amount"] }, cost["resource"]]);
    let (verb, whom) = if let Some(cost) = old.get("gain") {
        (json!({ "gain": of_resource(cost) }), "owner")
    } else if let Some(resource) = old.get("gain_damage") {
        (json!({ "gain": ["damage", resource] }), "owner")
    } else if let Some(cost) = old.get("drain") {
        (json!({ "drain": of_resource(cost) }), "target")
    } else if let Some(amount) = old.get("heal") {
        (json!({ "heal": { "fixed": amount } }), "owner")
    } else if old.get("offer").is_some() || old == "attack_again" {
        (old, "owner")
    } else {
        (old, "target")
    };
    json!({ "verb": verb, "whom": whom })
}

/// Marks the sheets of a combat whose owners may never have been in the channel.
fn mark_strangers(combat: &mut Value) {
    let players = combat["players"].as_array().into_iter().flatten();
    let present: Vec<Value> = players
        .chain([&combat["gm"]])
        .map(|one| one["id"].clone())
        .collect();
    for fighter in combat
        .get_mut("fighters")
        .and_then(Value::as_array_mut)
        .into_iter()
        .flatten()
    {
        if fighter.get("sheet_seen").is_none()
            && let Some(Value::Object(sheet)) = fighter.get_mut("sheet")
            && sheet
                .get("user")
                .is_some_and(|user| !present.contains(user))
        {
            sheet.insert("unconfirmed".into(), true.into());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::resolver::{Modifier, Trigger};

    #[test]
    fn old_effects_keep_their_meaning() {
        for (old, text) in [
            (
                json!({ "gain": { "amount": 2, "resource": "PM" } }),
                "7: ganha 2 PM",
            ),
            (json!({ "gain_damage": null }), "7: ganha igual ao dano"),
            (
                json!({ "drain": { "amount": 1, "resource": null } }),
                "7: tira 1",
            ),
            (json!({ "heal": 3 }), "7: cura 3"),
            (json!("attack_again"), "7: ataca de novo"),
            (json!("pierce"), "7: perfurar"),
        ] {
            let new = upgrade(json!({ "faces": [7], "effect": old }));
            let trigger: Trigger = serde_json::from_value(new).unwrap();
            assert_eq!(trigger.to_string(), text);
            assert_eq!(trigger.effect.whom, trigger.effect.verb.usual_whom());
        }
        let modifier: Modifier =
            serde_json::from_value(upgrade(json!({ "damage_each_turn": 2 }))).unwrap();
        assert_eq!(modifier.to_string(), "dano 2 por turno");
    }

    #[test]
    fn only_a_strangers_sheet_is_unconfirmed() {
        let fighter = |user| json!({ "sheet": { "user": user, "name": "Lira" } });
        let combat = upgrade(
            json!({ "gm": { "id": 1 }, "players": [{ "id": 2 }], "fighters": [fighter(1), fighter(2), fighter(3)] }),
        );
        let marked = [0, 1, 2].map(|at| combat["fighters"][at]["sheet"]["unconfirmed"] == true);
        assert_eq!(marked, [false, false, true]);
    }
}
