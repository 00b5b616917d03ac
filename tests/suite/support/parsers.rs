//! What must hold of any input to each parser. The property tests and the fuzzers of `.fuzz/` share
//! these.

use curinga::internals::{
    app::Refusal,
    bot,
    features::{Control, sheets},
    limits::Limit,
    local::limits,
    name::Name,
    notation,
    notation::{
        Mistake, loose,
        loose::{AbilityNames, Cast, Command, Figure, Guess},
        spreadsheet,
    },
    resolver::{
        Attack, Defence, Game, Roller,
        d8::DeclaredPool,
        formula::{MAX_TOTAL, Undefined},
    },
    sheet::{Abilities, Ability},
    ui::CustomId,
    view::notes,
};

fn is_explained(refusal: impl Into<Refusal>) {
    let note = notes::refusal(&refusal.into());
    assert_eq!(
        limits::message(&serde_json::json!(bot::new_body(&note))),
        [""; 0]
    );
    assert!(note.private && note.text.is_some_and(|text| text.chars().count() > 15));
}

/// Printing may add spaces, and so pass the limit.
fn reprinted(declared: &DeclaredPool) -> Option<String> {
    Some(declared.to_string()).filter(|text| Limit::LineLength.check(text.chars().count()).is_ok())
}

pub fn declaration(text: &str) {
    match notation::attack(text, Default::default()).map(|typed| typed.attack) {
        Ok(Attack::D8(declared)) => {
            if let Some(text) = reprinted(&declared) {
                assert_eq!(
                    notation::attack(&text, Default::default()).map(|typed| typed.attack),
                    Ok(Attack::D8(declared))
                );
            }
        }
        Ok(Attack::Dragoes(_)) => {}
        Err(mistake) => is_explained(mistake),
    }
    match notation::defence(text, Default::default()).map(|typed| typed.defence) {
        Ok(Defence::D8(declared)) => {
            if let Some(text) = reprinted(&declared) {
                assert_eq!(
                    notation::defence(&text, Default::default()).map(|typed| typed.defence),
                    Ok(Defence::D8(declared))
                );
            }
        }
        Ok(Defence::Dragoes(_)) => {}
        Err(mistake) => is_explained(mistake),
    }
    for game in Game::ALL {
        let names = [Name::cleaned("Raio")];
        let setting = notation::Setting {
            game,
            known: notation::Known {
                variable: &[],
                abilities: &names,
                techniques: &names,
            },
            ..Default::default()
        };
        let reads = [
            notation::attack(text, setting).map(drop),
            notation::defence(text, setting).map(drop),
            notation::action(text, setting).map(drop),
            notation::condition(text, game).map(drop),
            notation::skill_line(text).map(drop),
            notation::supplies(text).map(drop),
            notation::technique_to_save(Name::unknown(), text, game, setting.known).map(drop),
        ];
        reads
            .into_iter()
            .filter_map(Result::err)
            .for_each(is_explained);
    }
    let attacks = vec![Ability::new(Name::cleaned("Raio"), "azul 5")];
    let kit = notation::kit(
        Abilities {
            attacks,
            techniques: Vec::new(),
        },
        Game::D8,
    );
    if let Err(mistake) = notation::saved_attack(&kit.attacks[0], text, Default::default()) {
        is_explained(mistake);
    }
}

pub fn participants(text: &str) {
    match notation::participants(text, &Default::default()) {
        Ok(list) => list
            .iter()
            .for_each(|one| assert_eq!(Name::listable(one.name.as_str()).as_ref(), Ok(&one.name))),
        Err(mistake) => is_explained(mistake),
    }
    // Any display name can stand in a list.
    let name = Name::cleaned(text);
    let setting = notation::ListSetting {
        known: vec![name.clone()],
        ..Default::default()
    };
    let listed = notation::participants(&format!("{name} (vigor 3)"), &setting);
    let listed: Result<Vec<_>, Mistake> =
        listed.map(|list| list.into_iter().map(|one| (one.name, one.copies)).collect());
    assert_eq!(listed, Ok(vec![(name, 1)]));
}

pub fn sheet(text: &str) {
    match notation::read_sheet(text, Game::D8) {
        Ok(sheet) => assert_eq!(
            notation::read_sheet(&notation::sheet_text(&sheet), Game::D8),
            Ok(sheet)
        ),
        Err(lines) => lines.into_iter().for_each(|bad| is_explained(bad.mistake)),
    }
}

pub fn dice(text: &str, seed: u64) {
    match notation::dice_line(text).map(|line| line.formula.roll(&mut Roller::seeded(seed))) {
        Ok(Ok(rolled)) => {
            let throws = rolled.repeats.iter().flat_map(|repeat| &repeat.throws);
            assert!(throws.map(|throw| throw.faces.len()).sum::<usize>() <= 200);
            assert!(
                rolled
                    .repeats
                    .iter()
                    .all(|repeat| repeat.total.abs() <= MAX_TOTAL)
            );
        }
        Ok(Err(Undefined::DivisionByZero | Undefined::Overflow)) => {}
        Err(mistake) => is_explained(mistake),
    }
}

pub fn custom_id(text: &str) {
    if let Some(control) = Control::decode(&CustomId(text.into())) {
        assert_eq!(Control::decode(&control.id()), Some(control));
    }
}

pub fn csv(bytes: &[u8]) {
    match spreadsheet::import(bytes, &[]) {
        Ok(read) => {
            let exported =
                spreadsheet::export(&read.sheets).expect("sheets that were read can be written");
            assert_eq!(
                spreadsheet::import(&exported, &[]).map(|again| again.sheets),
                Ok(read.sheets)
            );
        }
        Err(why) => is_explained(sheets::view::unreadable(&why)),
    }
}

fn cast(game: Game) -> Cast {
    let names = |names: &[&str]| {
        names
            .iter()
            .map(|name| Name::cleaned(name))
            .collect::<Vec<_>>()
    };
    let figure = |name| Figure {
        name,
        is_own: false,
        attacks: Vec::new(),
    };
    Cast {
        game,
        fighters: names(&["Ogro", "Goblin 1", "Goblin 2"])
            .into_iter()
            .map(figure)
            .collect(),
        abilities: AbilityNames {
            boosts: names(&["Foco"]),
            resources: vec![(Name::cleaned("Poções"), Vec::new())],
            ..AbilityNames::default()
        },
        ..Cast::default()
    }
}

/// Whatever the loose reader offers on a button, the strict grammar reads.
pub fn loose(text: &str) {
    if Limit::LineLength.check(text.chars().count()).is_err() {
        return;
    }
    for game in Game::ALL {
        let cast = cast(game);
        let known = notation::Known {
            variable: &[],
            abilities: &cast.abilities.boosts,
            techniques: &cast.abilities.boosts,
        };
        let setting = notation::Setting {
            game,
            known,
            ..Default::default()
        };
        let of_lists = notation::ListSetting {
            game,
            ..Default::default()
        };
        let check = |guess: Guess, typed_under: Option<Command>| {
            let Guess::Unsure(_, lines) = guess else {
                return;
            };
            for line in lines {
                let command = if line.command == Command::Same {
                    typed_under
                } else {
                    Some(line.command)
                };
                let read = match command {
                    None | Some(Command::Defend) => {
                        notation::defence(&line.text, setting).map(drop)
                    }
                    Some(Command::Attack) => notation::attack(&line.text, setting).map(drop),
                    Some(Command::Use) => notation::action(&line.text, setting).map(drop),
                    Some(Command::Roll | Command::SecretRoll) => {
                        notation::dice_line(&line.text).map(drop)
                    }
                    Some(Command::Join) if !line.text.is_empty() => {
                        notation::participants_or_own(&line.text, &cast.user, &of_lists).map(drop)
                    }
                    Some(_) => Ok(()),
                };
                assert_eq!(read, Ok(()), "{text:?} gave {line:?} in {game:?}");
            }
        };
        check(loose::attack(text, &cast), Some(Command::Attack));
        check(loose::defence(text, &cast), None);
        // It only ever gives what the strict grammar has read, so it need only not panic.
        loose::technique(text, &cast);
        check(loose::action(text, &cast), Some(Command::Use));
        check(loose::roll(text, &cast), Some(Command::Roll));
        check(loose::list(text, &cast), Some(Command::Join));
        loose::condition(text);
        loose::is_suspect(text, true);
        loose::sheet(text, game);
    }
}
