//! A technique in a player's words: `quando morrer causa 2 de dano em todos os inimigos`.

use super::{Cast, Guess, Line, words::Words};
use crate::{
    name::{self, Name},
    notation::{self, Known, abilities},
    resolver::TechniqueKind,
};

/// When it happens, which the plain line says first.
const HEADINGS: [(&str, &str); 16] = [
    (
        "quando|se um|algum? aliado|amigo for|e atacado",
        "na defesa de um aliado",
    ),
    (
        "quando|se um|algum? aliado|amigo atacar|ataca",
        "no ataque de um aliado",
    ),
    (
        "quando|ao|se eu? morrer|morre|morro|cair|cai|caio",
        "ao cair",
    ),
    (
        "quando|ao|se eu? for|sou|e|ser derrotado|derrotada",
        "ao cair",
    ),
    (
        "quando|ao|se eu? for|sou|e|ser ferido|ferida",
        "ao ser ferido",
    ),
    (
        "quando|ao|se eu? levar|leva|levo|sofrer|sofre|sofro|tomar|toma|tomo dano",
        "ao ser ferido",
    ),
    (
        "quando|ao|se eu? for|sou|e|ser atacado|atacada",
        "na defesa",
    ),
    ("quando|ao eu? me|se? defender|defendo|defende", "na defesa"),
    ("quando|ao eu? atacar|ataco|ataca", "no ataque"),
    (
        "no|ao inicio|comeco de|do cada|todo|meu|seu? turno",
        "no começo do turno",
    ),
    (
        "no|ao fim|final de|do cada|todo|meu|seu? turno",
        "no fim do turno",
    ),
    (
        "no|ao inicio|comeco de|da cada|toda? rodada",
        "no começo da rodada",
    ),
    (
        "no|ao inicio|comeco de|do|da cada? combate|luta|batalha",
        "no começo do combate",
    ),
    ("a? cada|todo turno", "no começo do turno"),
    (
        "todos? os? aliados ganham|recebem|tem",
        "passiva em cada aliado",
    ),
    (
        "todos? os? inimigos ganham|recebem|sofrem|tem",
        "passiva em cada inimigo",
    ),
];

const PHRASES: [(&str, &str); 11] = [
    ("em|a|para|nos|aos todos? os? aliados", "em cada aliado"),
    ("em|a|para|nos|aos todos? os? inimigos", "em cada inimigo"),
    (
        "gasta|gasto|gastando|gastar N ponto|pontos? de?",
        "custa {0}",
    ),
    (
        "so? N vez|vezes por luta|combate|batalha",
        "{0}x por combate",
    ),
    ("so? N vez|vezes por turno", "{0}x por turno"),
    ("so? N vez|vezes por rodada", "{0}x por rodada"),
    ("causa|causo|da|dou|inflige? A de dano", "dano {0}"),
    (
        "recupera|recupero|cura|curo A ponto|pontos? de? vida|pv|ferimento|ferimentos",
        "cura {0}",
    ),
    ("ganha|ganho|tenho? + N de|na|em defesa", "defesa +{0}"),
    ("ganha|ganho|tenho? + N de|no|em ataque", "ataque +{0}"),
    (
        "recebo|recebe|levo|leva|tomo|toma o ataque|golpe no|em seu? lugar dele|dela?",
        "recebe o ataque",
    ),
];

/// An action's target is picked when it is used, so its plain line names none.
const ONE_TARGET: [(&str, &str); 1] = [("em|a|para|de um|uma aliado|inimigo|alvo|criatura", "")];

/// It is sure only if the strict grammar reads all that is left, so no word is dropped.
pub fn technique(text: &str, cast: &Cast) -> Guess {
    let words = Words::new(text);
    let mut heading = None;
    let mut names_a_target = false;
    let mut body = String::new();
    let mut copied = 0;
    let mut at = 0;
    while at < words.len() {
        let (plain, end) = if heading.is_none()
            && let Some((when, end)) = words.lookup(at, &HEADINGS)
        {
            heading = Some(when);
            (String::new(), end)
        } else if let Some(phrase) = words.lookup(at, &PHRASES) {
            phrase
        } else if !names_a_target && let Some(phrase) = words.lookup(at, &ONE_TARGET) {
            names_a_target = true;
            phrase
        } else {
            at += 1;
            continue;
        };
        let bytes = words.bytes(at..end);
        body += &text[copied..bytes.start];
        body += &plain;
        copied = bytes.end;
        at = end;
    }
    body += &text[copied..];

    let body = name::tidy(&body).replace(" ,", ",");
    let body = body.trim_matches([',', ':', ' ']);
    let plain = match heading {
        Some(heading) => format!("{heading}: {body}"),
        None => body.into(),
    };
    let Ok(saved) =
        notation::technique_to_save(Name::unknown(), &plain, cast.game, Known::default())
    else {
        return Guess::AsTyped;
    };
    let is_action = abilities::technique::technique(&saved, cast.game, Known::default())
        .is_ok_and(|read| matches!(read.kind, TechniqueKind::Action(_)));
    if names_a_target && !is_action {
        return Guess::AsTyped;
    }
    Guess::Sure(Line::same(saved.text))
}
