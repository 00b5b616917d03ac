//! Random things to do at a table, most of them plausible.

use curinga::internals::{
    app::{Input, SheetOrigin},
    features::{Control, Request, action, attack, combat, party, reports, sheets},
    resolver::{Armour, Game, Reserve, Side, SimpleAttack},
    table::{AutoDefence, Direction, Mode, Order, SettingsPatch, Table},
    ui::{Message, Row},
};
use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};

use super::abilities::enriched;
use crate::support::{self, Room};

/// The hidden fighter's numbers are the only ones with four digits.
pub fn cast(game: Game) -> [&'static str; 4] {
    match game {
        Game::D8 => [
            "Goblin x2 (vigor 2, defesa 1), Chefe (vigor 7919, defesa 3, rerrola 3571, oculto)",
            "Lobo",
            "**@everyone** x12 (vigor 1, defesa 2/3/1, iniciativa)",
            "Fada (vigor 3+2, defesa 1, poder 2, item Flechas 90, grupo Aliados, ataque azul 3, custa 1)",
        ],
        Game::Dragoes => [
            "Orc x2 (habilidade 2, força 3, pv 4), Chefe (habilidade 4423, força 2, pd 6007, pv 7919, oculto)",
            "Lobo",
            "**@everyone** x12 (habilidade 1, força 1, pv 1, esquiva)",
            "Fada (habilidade 4, força 4, armadura 1, pd 3, pv 6, grupo Aliados)",
        ],
    }
}

/// The fifth is a defence.
fn plays(game: Game) -> [&'static str; 9] {
    match game {
        Game::D8 => [
            "azul 5",
            "vermelho 3, 5: Choque 1 rodada",
            "amarelo 9 rerrola 1, 7: Sangramento",
            "Mordida",
            "3",
            "Mordida com Fúria",
            "Flechada",
            "azul 4, custa 2 flechas, se ferir: Sono (perde a vez) 1 rodada, tira 1 poder",
            "Flechada, sempre: ataca de novo",
        ],
        Game::Dragoes => [
            "simples",
            "manobra dano +3, condição Caído",
            "manobra habilidade -1",
            "Mordida",
            "nenhuma",
            "Mordida com Fúria",
            "Flechada",
            "sem dano, custa 2 flechas, condição Sono (perde a vez) 1 rodada",
            "Flechada, sempre: ataca de novo",
        ],
    }
}

/// Whatever is a hidden fighter's secret has one of these words in its name.
pub const SECRETS: [&str; 2] = ["Sigilo", "Arcano"];

pub const AMBUSHER: &str = "Espreita";

pub fn sheets(game: Game, rng: &mut StdRng) -> [Request; 2] {
    let texts = match game {
        Game::D8 => [
            "Lobo: vigor 5+3, defesa 3/2/1, rerrola 1, poder 3, item Flechas 90
             Mordida: vermelho 3, 5: Choque 1 rodada, ganha poder igual ao dano
             Flechada: azul 3, custa 1 flechas
             Fúria: no ataque, +2 dados, custa 1, 1x por turno
             Sorte: no ataque, rerrola 2, custa 1 flechas
             Escudo: na defesa, +1 dado, custa 1 flechas
             Couro: na defesa, reduz 1, custa 2 flechas
             Revide: passiva na defesa, 5 ou 6: usa Flechada
             Uivo: cura 1d2, custa 1, 1x por descanso",
            "Chefe: vigor 9, defesa 3, recurso Sigilo 99
             Golpe: azul 4, custa 1 sigilo, ganha 1 sigilo, sempre: usa Arcano Cura
             Arcano Fúria: no ataque, +1 dado, custa 1
             Arcano Sorte: no ataque, rerrola 1
             Arcano Escudo: na defesa, +1 dado
             Arcano Pele: passiva, defesa +1, cura 1 por turno, imune a Caído
             Arcano Revide: passiva na defesa, 7: ganha 1 sigilo e usa Golpe
             Arcano Cura: cura 1, ganha 1 sigilo, custa 2",
        ],
        Game::Dragoes => [
            "Lobo: habilidade 3, força 3, armadura 1, pv 9, pd 4, pm 5, item Flechas 90
             Mordida: manobra dano +3, condição Caído (habilidade -1), ganha 1 pm
             Flechada: simples, custa 1 flechas
             Fúria: no ataque, dano +2, custa 1 pm, 1x por turno
             Escudo: na defesa, armadura +2, custa 1 flechas
             Couro: na defesa, reduz 1, custa 2 flechas
             Revide: passiva na defesa, usa Flechada
             Uivo: cura 1d2, custa 1 pm, 1x por descanso",
            "Chefe: habilidade 4, força 2, pv 9, recurso Sigilo 99
             Golpe: simples, custa 1 sigilo, ganha 1 sigilo, usa Arcano Cura
             Arcano Fúria: no ataque, dano +1, custa 1
             Arcano Escudo: na defesa, armadura +1
             Arcano Pele: passiva, armadura +1, cura 1 por turno, imune a Caído
             Arcano Revide: passiva na defesa, ganha 1 sigilo e usa Golpe
             Arcano Cura: cura 1, ganha 1 sigilo, custa 2",
        ],
    };
    let [wolf, boss] = texts;
    let texts = [
        enriched(wolf, "Dom", 8, game, rng),
        enriched(boss, "Arcano", 4, game, rng),
    ];
    texts.map(|text| {
        support::press(
            Control::Sheets(sheets::Control::SaveSheet(SheetOrigin::Anywhere)),
            Input::Text(text),
        )
    })
}

const ACTIONS: [&str; 8] = [
    "Uivo",
    "cura 1",
    "dano 1d2",
    "+3 poder",
    "-1 poder",
    "remove todas",
    "condição Veneno",
    "condição Fraco (dano 1 por turno) 2 rodadas",
];

fn one_of<T: Clone>(rng: &mut StdRng, items: &[T]) -> T {
    items.choose(rng).unwrap().clone()
}

pub fn command(rng: &mut StdRng, game: Game, table: &Table) -> Request {
    let fighters = table
        .in_play()
        .into_iter()
        .flat_map(|combat| &combat.fighters)
        .map(|fighter| fighter.name.to_string());
    let name = one_of(
        rng,
        &fighters.chain(["Inimigos".into()]).collect::<Vec<_>>(),
    );
    let (play, list) = (
        one_of(rng, &plays(game)).to_owned(),
        one_of(rng, &cast(game)[1..]).to_owned(),
    );
    let condition = one_of(
        rng,
        &[
            "Sangramento",
            "Sangramento",
            "Choque",
            "Cobertura",
            "Maldição",
            "Caído",
        ],
    )
    .to_owned();
    let (person, amount) = (Room::person(rng.random_range(0..4)), rng.random_range(0..5));
    let reserve = one_of(
        rng,
        &[
            Reserve::Life,
            Reserve::Life,
            Reserve::Guard,
            Reserve::Armour,
        ],
    );
    let has_boss = table.live().is_ok_and(|combat| {
        combat
            .fighters
            .iter()
            .any(|one| one.name.as_str() == "Chefe")
    });
    let play = if rng.random_bool(0.3) {
        one_of(rng, &["Dom AA", "Dom BB"]).into()
    } else {
        play
    };
    let numbers = if game == Game::D8 {
        "vigor 3, defesa 1"
    } else {
        "habilidade 2, força 2, pv 3"
    };
    match rng.random_range(0..60) {
        55 => combat::Request::Add {
            list: format!("{AMBUSHER} ({numbers}, tocaia)"),
            player: None,
        }
        .into(),
        56 => combat::Request::AddGm(person).into(),
        57 | 58 => action::Request::Use {
            text: format!("{} para {name}", one_of(rng, &["+9 ouro", "dá 2 ouro"])),
            fighter: rng.random_bool(0.5).then(|| "Lobo".into()),
        }
        .into(),
        59 => attack::Request::Attack {
            play: if game == Game::D8 {
                "azul 3"
            } else {
                "simples força 3"
            }
            .into(),
            target: Some("jogadores".into()),
            attacker: None,
        }
        .into(),
        52..55 => action::Request::Use {
            text: format!("Dom {}", one_of(rng, &["CC", "DD", "EE", "FF", "GG", "HH"])),
            fighter: Some("Lobo".into()),
        }
        .into(),
        _ if table.live().is_err() && rng.random_bool(0.1) => {
            combat::Request::Duel(Some("Lobo x2".into())).into()
        }
        0..19
            if table
                .live()
                .is_ok_and(|combat| combat.is_duel && combat.sides().len() < 2) =>
        {
            combat::Request::Duel(Some(cast(game)[1].into())).into()
        }
        _ if table.live().is_err() && rng.random_bool(0.2) => party::Request.into(),
        _ if table.live().is_err() && rng.random_bool(0.3) => {
            combat::Request::Initiative(Some(cast(game)[0].into())).into()
        }
        40..43 => action::Request::Use {
            text: one_of(rng, &ACTIONS).to_owned()
                + &one_of(rng, &[String::new(), format!(" em {name}")]),
            fighter: None,
        }
        .into(),
        43..48 => attack::Request::Attack {
            play,
            target: Some(one_of(rng, &["todos".into(), name])),
            attacker: Some("Lobo".into()),
        }
        .into(),
        48 | 49 if has_boss => attack::Request::Attack {
            play: one_of(rng, &["Golpe", "Golpe com Arcano Fúria", "Arcano AA"]).into(),
            target: Some("todos".into()),
            attacker: Some("Chefe".into()),
        }
        .into(),
        50 if has_boss => action::Request::Use {
            text: "Arcano Cura".into(),
            fighter: Some("Chefe".into()),
        }
        .into(),
        51 => combat::Request::End.into(),
        0..8 => attack::Request::Attack {
            play,
            target: rng.random_bool(0.7).then_some(name),
            attacker: None,
        }
        .into(),
        8..11 => attack::Request::Defend {
            play: plays(game)[4].into(),
            fighter: rng.random_bool(0.3).then_some(name),
        }
        .into(),
        11..13 => attack::Request::Modify {
            side: one_of(rng, &[Side::Attack, Side::Defence]),
            from: amount + 2,
            to: Some(8),
            target: None,
        }
        .into(),
        13..15 => combat::Request::Initiative(None).into(),
        15..19 => combat::Request::Next.into(),
        19..21 => combat::Request::Join(rng.random::<bool>().then_some(list)).into(),
        21 => combat::Request::Add {
            list,
            player: rng.random::<bool>().then_some(person),
        }
        .into(),
        22 => combat::Request::Adjust(format!(
            "{name} ({} {amount})",
            if game == Game::D8 { "vigor" } else { "pv" }
        ))
        .into(),
        23 => combat::Request::Remove(name).into(),
        24 => combat::Request::Pass {
            fighter: name,
            to: person,
        }
        .into(),
        25 => combat::Request::MoveTurn(name).into(),
        26 => combat::Request::Rules(SettingsPatch {
            mode: Some(one_of(
                rng,
                &[Mode::Individual, Mode::Group, Mode::Alternating],
            )),
            order: Some(one_of(rng, &[Order::EachRound, Order::Fixed])),
            defence: Some(one_of(
                rng,
                &[AutoDefence::Gm, AutoDefence::All, AutoDefence::Manual],
            )),
            simple_attack: Some(one_of(rng, &[SimpleAttack::Hits, SimpleAttack::Tested])),
            armour: Some(one_of(rng, &[Armour::Lasts, Armour::Wears])),
            ..SettingsPatch::default()
        })
        .into(),
        27 => one_of(
            rng,
            &[
                combat::Request::SeatGm(person).into(),
                combat::Request::End.into(),
            ],
        ),
        28..30 => combat::Request::HarmOrHeal(Direction::Harm, name, reserve, amount).into(),
        30 => combat::Request::HarmOrHeal(Direction::Heal, name, reserve, amount).into(),
        31 | 36..40 => combat::Request::Mark {
            targets: name,
            condition,
            turns: (amount % 3 > 0).then_some(amount % 3),
        }
        .into(),
        32 => combat::Request::Unmark {
            targets: name,
            condition,
        }
        .into(),
        33 => combat::Request::Undo.into(),
        34 => reports::Request::History.into(),
        _ => reports::Request::Chances {
            attack: play,
            defence: name,
        }
        .into(),
    }
}

/// One of a message's buttons or menu options.
pub fn press(rng: &mut StdRng, message: &Message) -> Option<Request> {
    Some(match message.rows.choose(rng)? {
        Row::Buttons(buttons) => {
            support::press(Control::decode(&buttons.choose(rng)?.id)?, Input::Click)
        }
        Row::Menu(menu) => {
            // The boss's sheet only enters hidden, or its secrets would be none.
            let control = Control::decode(&menu.id)?;
            let is_of_sheets = matches!(control, Control::Combat(combat::Control::Sheet { .. }));
            let choices: Vec<_> = menu
                .choices
                .iter()
                .filter(|one| !(is_of_sheets && one.label.starts_with("Chefe")))
                .collect();
            let count = rng.random_range(1..=menu.most.min(3));
            let values = choices.sample(rng, count).map(|one| one.value.clone());
            support::press(control, Input::Choice(values.collect()))
        }
    })
}

pub fn fill_in(rng: &mut StdRng, game: Game, form: Control) -> Request {
    let text = match form {
        Control::Attack(attack::Control::Defend(_)) | Control::Action(_) => "2",
        Control::Attack(attack::Control::Menu(..)) => one_of(rng, &plays(game)),
        _ => one_of(rng, &cast(game)[1..]),
    };
    support::press(form, Input::Text(text.into()))
}
