//! Writing a list of participants, so that it reads back the same.

use crate::{
    notation::games,
    sheet::{Ability, Participant},
    table::ALLIES,
};

pub fn list_text(list: &[Participant]) -> String {
    list.iter()
        .map(participant_text)
        .collect::<Vec<_>>()
        .join(", ")
}

fn participant_text(participant: &Participant) -> String {
    let mut text = participant.typed_name();
    if participant.copies > 1 {
        text += &format!(" x{}", participant.copies);
    }
    let details = details(participant);
    if !details.is_empty() {
        text += &format!(" ({})", details.join(", "));
    }
    text
}

fn details(participant: &Participant) -> Vec<String> {
    let mut parts = games::numbers_text(&participant.numbers);
    let either = |choice: Option<bool>, yes: &str, no: &str| {
        choice.map(|is_yes| if is_yes { yes } else { no }.to_owned())
    };
    parts.extend(either(
        participant.advantage,
        "iniciativa",
        "sem iniciativa",
    ));
    parts.extend(either(participant.hidden, "oculto", "visível"));
    parts.extend(participant.lies_in_wait.then(|| "tocaia".into()));
    parts.extend(participant.is_ready.then(|| "pronto".into()));
    parts.extend(either(participant.automatic, "automático", "manual"));
    match &participant.group {
        Some(group) if *group == *ALLIES => parts.push("aliado".into()),
        Some(group) => parts.push(format!("grupo {group}")),
        None => {}
    }
    parts.extend(participant.resources.iter().map(ToString::to_string));
    parts.extend(
        participant
            .extra_turns
            .map(|extra| format!("{} turnos", extra + 1)),
    );
    parts.extend(
        participant
            .wounds
            .map(|wounds| format!("ferimentos {wounds}")),
    );
    parts.extend(
        participant
            .new_name
            .iter()
            .map(|name| format!("nome {name}")),
    );
    for attack in &participant.abilities.attacks {
        if attack.name.as_str() == Ability::UNNAMED {
            parts.push(format!("ataque {}", attack.text));
        } else {
            parts.push(format!("ataque {}: {}", attack.name, attack.text));
        }
    }
    for technique in &participant.abilities.techniques {
        if technique.name.stem_and_number().0.as_str() == super::inline::UNNAMED_TECHNIQUE {
            parts.push(technique.text.clone());
        } else {
            parts.push(format!("técnica {}: {}", technique.name, technique.text));
        }
    }
    parts
}
