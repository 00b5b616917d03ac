//! Random things to do at a table, most of them plausible.

use curinga::internals::{
    app::{Control, Input, Request, SheetCommand, TableCommand},
    resolver::{Armour, Game, Reserve, Side, SimpleAttack},
    sheet::AbilityKind,
    table::{AutoDefence, Mode, Order, SettingsPatch, Table},
    view::{Message, Row},
};
use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};

use crate::support::{self, Room};

/// The hidden fighter's numbers are the only ones with four digits.
pub fn cast(game: Game) -> [&'static str; 4] {
    match game {
        Game::D8 => [
            "Goblin x2 (vigor 2, defesa 1), Chefe (vigor 7919, defesa 3, rerrola 3571, oculto)",
            "Lobo",
            "**@everyone** x12 (vigor 1, defesa 2/3/1, iniciativa)",
            "Fada (vigor 3, grupo Aliados)",
        ],
        Game::Dragoes => [
            "Orc x2 (habilidade 2, força 3, pv 4), Chefe (habilidade 4423, força 2, pd 6007, pv 7919, oculto)",
            "Lobo",
            "**@everyone** x12 (habilidade 1, força 1, pv 1, esquiva)",
            "Fada (habilidade 4, força 4, armadura 1, pd 3, pv 6, grupo Aliados)",
        ],
    }
}

fn plays(game: Game) -> [&'static str; 5] {
    match game {
        Game::D8 => [
            "azul 5",
            "vermelho 3, 5: Choque 1 rodada",
            "amarelo 9 rerrola 1, 7: Sangramento",
            "Mordida",
            "3",
        ],
        Game::Dragoes => [
            "simples",
            "manobra dano +3, condição Caído",
            "manobra habilidade -1",
            "Mordida",
            "nenhuma",
        ],
    }
}

pub fn sheet(game: Game) -> [Request; 2] {
    let numbers = match game {
        Game::D8 => "vigor 5, defesa 3/2/1, rerrola 1",
        Game::Dragoes => "habilidade 3, força 3, armadura 1, pv 9, pd 4",
    };
    let learn = SheetCommand::Learn {
        kind: AbilityKind::Attack,
        sheet: "Lobo".into(),
        name: "Mordida".into(),
        play: plays(game)[1].into(),
    };
    [support::sheet("Lobo", numbers), Request::Sheet(learn)]
}

fn one_of<T: Clone>(rng: &mut StdRng, items: &[T]) -> T {
    items.choose(rng).unwrap().clone()
}

pub fn command(rng: &mut StdRng, game: Game, table: &Table) -> Request {
    let fighters = table
        .combat
        .iter()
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
    Request::Table(match rng.random_range(0..40) {
        _ if table.live().is_err() && rng.random() => {
            TableCommand::Initiative(Some(cast(game)[0].into()))
        }
        0..8 => TableCommand::Attack {
            play,
            target: rng.random_bool(0.7).then_some(name),
            attacker: None,
        },
        8..11 => TableCommand::Defend {
            play: plays(game)[4].into(),
            fighter: rng.random_bool(0.3).then_some(name),
        },
        11..13 => TableCommand::Modify {
            side: one_of(rng, &[Side::Attack, Side::Defence]),
            from: amount + 2,
            to: Some(8),
            target: None,
        },
        13..15 => TableCommand::Initiative(None),
        15..19 => TableCommand::Next,
        19..21 => TableCommand::Join(rng.random::<bool>().then_some(list)),
        21 => TableCommand::Add {
            list,
            player: rng.random::<bool>().then_some(person),
        },
        22 => TableCommand::Adjust(format!(
            "{name} ({} {amount})",
            if game == Game::D8 { "vigor" } else { "pv" }
        )),
        23 => TableCommand::Remove(name),
        24 => TableCommand::Pass {
            fighter: name,
            to: person,
        },
        25 => TableCommand::MoveTurn(name),
        26 => TableCommand::Rules(SettingsPatch {
            mode: Some(one_of(rng, &[Mode::Individual, Mode::Group])),
            order: Some(one_of(rng, &[Order::EachRound, Order::Fixed])),
            defence: Some(one_of(
                rng,
                &[AutoDefence::Gm, AutoDefence::All, AutoDefence::Manual],
            )),
            simple_attack: Some(one_of(rng, &[SimpleAttack::Hits, SimpleAttack::Tested])),
            armour: Some(one_of(rng, &[Armour::Lasts, Armour::Wears])),
            ..SettingsPatch::default()
        }),
        27 => one_of(rng, &[TableCommand::SeatGm(person), TableCommand::End]),
        28..30 => TableCommand::Harm {
            targets: name,
            reserve,
            amount,
        },
        30 => TableCommand::Heal {
            targets: name,
            reserve,
            amount,
        },
        31 | 36.. => TableCommand::Mark {
            targets: name,
            condition,
            turns: (amount % 3 > 0).then_some(amount % 3),
        },
        32 => TableCommand::Unmark {
            targets: name,
            condition,
        },
        33 => TableCommand::Undo,
        34 => return Request::History,
        _ => {
            return Request::Chances {
                attack: play,
                defence: name,
            };
        }
    })
}

/// One of a message's buttons or menu options.
pub fn press(rng: &mut StdRng, message: &Message) -> Option<Request> {
    Some(match message.rows.choose(rng)? {
        Row::Buttons(buttons) => support::press(buttons.choose(rng)?.control, Input::Click),
        Row::Menu(menu) => support::press(
            menu.control,
            Input::Choice(vec![menu.choices.choose(rng)?.value.clone()]),
        ),
    })
}

pub fn fill_in(rng: &mut StdRng, game: Game, form: Control) -> Request {
    let text = match form {
        Control::Defend(_) => "2",
        Control::Menu(..) => one_of(rng, &plays(game)),
        _ => one_of(rng, &cast(game)[1..]),
    };
    support::press(form, Input::Text(text.into()))
}
