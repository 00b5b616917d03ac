//! Abilities made at random from all the parts of the sentence.

use curinga::internals::{notation, resolver::Game};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use crate::support::seeded;

fn pick(rng: &mut StdRng, choices: &str) -> String {
    choices
        .split('|')
        .collect::<Vec<_>>()
        .choose(rng)
        .unwrap()
        .to_string()
}

fn of_game(rng: &mut StdRng, game: Game, d8: &str, dragoes: &str) -> String {
    pick(rng, if game == Game::D8 { d8 } else { dragoes })
}

fn effect(rng: &mut StdRng, game: Game) -> String {
    let amount = pick(rng, "1|2|1d4|igual ao dano|1 por alvo");
    let creature = of_game(rng, game, "Rato (vigor 1, defesa 1)", "Rato (H1 F1 PV1)");
    let verbs = format!(
        "dano {amount}|cura {amount}|escudo {amount}|rouba 1 poder|ganha 1 poder|remove 1 condição|remove Choque|Choque|\
         Preso (indefeso) 1 rodada|Manto (reduz 1 contra fogo, custa 1 poder por turno)|invoca {creature}|usa Mordida|ataca de novo"
    );
    let test = of_game(rng, game, "", "|||teste ou |teste -1 ou ");
    let whom = pick(
        rng,
        "||||| em si| no alvo| no atacante| em cada aliado| em cada inimigo| em outro| em outros",
    );
    format!("{test}{}{whom}", pick(rng, &verbs))
}

fn guard(rng: &mut StdRng) -> String {
    pick(
        rng,
        "|||||se o alvo tiver Sangramento: |se tiver poder: |no segundo fôlego: ",
    )
}

fn clause(rng: &mut StdRng, game: Game, is_attack: bool) -> String {
    let of_the_roll = if is_attack {
        of_game(
            rng,
            game,
            "+2 dados|rerrola 1 de novo|+1 ferimento|tipo fogo|2 alvos",
            "dano +2|força 1d4+1|esquiva -2|ignora 1 de armadura|tipo fogo|2 alvos",
        )
    } else {
        of_game(
            rng,
            game,
            "+1 dado|reduz 1|rerrola 1 de novo|rerrola 2 do atacante|anula 1 sucesso",
            "armadura +1|reduz 1|esquiva",
        )
    };
    let when = of_game(
        rng,
        game,
        "sempre|se ferir|5 ou 6|cada 7",
        "sempre|se ferir",
    );
    let body = if rng.random() {
        of_the_roll
    } else {
        format!("{when}: {}", effect(rng, game))
    };
    guard(rng) + &body
}

fn attack(rng: &mut StdRng, game: Game) -> String {
    let opening = of_game(
        rng,
        game,
        "azul 4, sem rerrolagem|vermelho 3, rerrola 1",
        "simples|manobra",
    );
    format!(
        "{opening}, {}, {}",
        clause(rng, game, true),
        clause(rng, game, true)
    )
}

/// Only what goes with a roll costs Flechas, which the ledger follows.
fn technique(rng: &mut StdRng, game: Game) -> String {
    let price = pick(rng, "||, custa 1 poder|, 1x por rodada");
    let arrows = pick(rng, ", custa 1 flechas|, custa 1 flechas, 1x por turno");
    let modifier = of_game(
        rng,
        game,
        "ataque +1|defesa -1|imune a fogo",
        "força +1|armadura +1|imune a fogo",
    );
    match rng.random_range(0..9) {
        0 => format!(
            "{}: {}{arrows}",
            pick(rng, "no ataque|no ataque de um aliado"),
            clause(rng, game, true)
        ),
        1 | 2 => format!(
            "{}: {}{arrows}",
            pick(rng, "na defesa|na defesa de um aliado"),
            clause(rng, game, false)
        ),
        3 => format!("na defesa de um aliado: recebe o ataque{arrows}"),
        4 => format!(
            "passiva {}: {}{modifier}",
            pick(rng, "em cada aliado|em cada inimigo|"),
            guard(rng)
        ),
        5 => pick(
            rng,
            "cura X, custa X poder|na defesa: reduz X, custa X poder|ao ser ferido: dano X, custa X poder",
        ),
        6 => format!(
            "ação: {}{} e {}{price}",
            guard(rng),
            effect(rng, game),
            effect(rng, game)
        ),
        _ => {
            let occasion = pick(
                rng,
                "no começo do combate|no começo da rodada|no começo do turno|no fim do turno|ao ser ferido|ao cair",
            );
            format!("{occasion}: {}{}{price}", guard(rng), effect(rng, game))
        }
    }
}

/// Adds two attacks and some techniques to a sheet, called after `stem` and a letter. Mixes that make no sense are passed over.
pub fn enriched(
    sheet: &str,
    stem: &str,
    techniques: usize,
    game: Game,
    rng: &mut StdRng,
) -> String {
    let mut text = sheet.to_owned();
    for (place, letter) in ('A'..='Z').take(2 + techniques).enumerate() {
        let make = if place < 2 { attack } else { technique };
        let mut longer = std::iter::repeat_with(|| {
            format!("{text}\n{stem} {letter}{letter}: {}", make(rng, game))
        })
        .take(200);
        text = longer
            .find(|longer| notation::read_sheet(longer, game).is_ok())
            .unwrap();
    }
    text
}

#[test]
fn every_ability_prints_and_reads_back_unchanged() {
    for seed in 0..u64::from(seeded(40).cases) {
        for (game, head) in [
            (
                Game::D8,
                "Lobo: vigor 5+3, defesa 2, 2 turnos, oculto, recurso Chama 0/3",
            ),
            (Game::Dragoes, "Lobo: H3 F3 PV9, item Flechas 9"),
        ] {
            let head = format!(
                "{head}\nMordida: {}",
                if game == Game::D8 {
                    "azul 2"
                } else {
                    "simples"
                }
            );
            let text = enriched(&head, "Dom", 10, game, &mut StdRng::seed_from_u64(seed));
            let sheet = notation::read_sheet(&text, game).unwrap();
            assert_eq!(
                notation::read_sheet(&notation::sheet_text(&sheet), game).as_ref(),
                Ok(&sheet)
            );
            assert_eq!(
                notation::kit(sheet.abilities(), game).techniques.len(),
                sheet.techniques.len(),
                "{text}"
            );
            let file = notation::spreadsheet::export(std::slice::from_ref(&sheet)).unwrap();
            assert_eq!(
                notation::spreadsheet::import(&file, &[]).unwrap().sheets,
                [sheet]
            );
        }
    }
}
