//! Suggestions for the options of `/ficha`.

use crate::{
    name,
    name::Name,
    notation,
    notation::{Hints, Known, grammar},
    resolver::Game,
    sheet::Sheet,
    suggest::{Typing, among, among_or_new, complete},
};

/// Those that a sheet's game does not read are left out.
const TECHNIQUES: [&str; 23] = [
    "no ataque: +2 dados",
    "no ataque: rerrola 2",
    "no ataque: dano +2",
    "na defesa: +1 dado",
    "na defesa: armadura +2",
    "na defesa: reduz 1",
    "passiva: cura 1 por turno",
    "passiva: imune a Choque",
    "cura 2",
    "dano 2d6",
    "escudo 3",
    "invoca Lobo",
    "remove 1 condição",
    "teste ou dano 1d6",
    "na defesa de um aliado: recebe o ataque",
    "na defesa: esquiva",
    "no ataque de um aliado: rerrola 1",
    "no ataque: +X dados, custa X",
    "no começo da rodada: ganha 1 poder",
    "ao ser ferido: dano 1 no atacante",
    "ao cair: dano 1 em cada inimigo",
    "passiva em cada aliado: reduz 1",
    "passiva no segundo fôlego: ataque +2",
];

/// The sheet that the command's other option names.
fn chosen<'a>(typing: &Typing<'a>) -> Option<&'a Sheet> {
    name::pick(typing.other?, typing.sheets, |sheet| &sheet.name).ok()
}

fn game(typing: &Typing<'_>) -> Game {
    chosen(typing).map_or(Game::default(), |sheet| sheet.stats.game())
}

pub fn saved_attack(typing: &Typing<'_>) -> Vec<String> {
    let game = game(typing);
    let is_valid = |text: &str| {
        let read = notation::attack_to_save(Name::unknown(), text, game, Known::default());
        read.is_ok_and(|(_, its_game)| its_game == game)
    };
    complete(typing.text, &(grammar(game).attack_hints)(), &is_valid)
}

pub fn technique(typing: &Typing<'_>) -> Vec<String> {
    let game = game(typing);
    let is_valid = |text: &str| {
        notation::technique_to_save(Name::unknown(), text, game, Known::default()).is_ok()
    };
    let hints = Hints {
        plain: TECHNIQUES.map(String::from).into(),
        clauses: &[
            "custa 1",
            "custa 2",
            "1x por rodada",
            "1x por combate",
            "1x por descanso",
        ],
    };
    complete(typing.text, &hints, &is_valid)
}

pub fn sheet(typing: &Typing<'_>) -> Vec<String> {
    among(typing.text, &typing.sheet_names())
}

/// The user's own come first.
pub fn sheet_or_ready(typing: &Typing<'_>) -> Vec<String> {
    let ready = crate::catalogue::all(typing.table.game()).map(|entry| &entry.name);
    [
        sheet(typing),
        crate::suggest::containing(typing.text, ready),
    ]
    .concat()
}

pub fn any_sheet(typing: &Typing<'_>) -> Vec<String> {
    among_or_new(typing.text, &typing.sheet_names())
}

fn abilities(typing: &Typing<'_>) -> Vec<Name> {
    let abilities = chosen(typing).into_iter().flat_map(Sheet::each_ability);
    abilities.map(|(_, one)| one.name.clone()).collect()
}

pub fn ability(typing: &Typing<'_>) -> Vec<String> {
    among(typing.text, &abilities(typing))
}

pub fn any_ability(typing: &Typing<'_>) -> Vec<String> {
    among_or_new(typing.text, &abilities(typing))
}
