//! Saved attacks are text, so whatever the first release read correctly must read the same.

use curinga::internals::{
    name::Name,
    notation::{self, Setting},
    resolver::Game,
};

/// `frozen/v1-plays.txt` holds texts, each with what the first release made of it, printed by that
/// release: in d8 as a declaration, and in Dragões as its clauses.
#[test]
fn saved_texts_keep_their_readings() {
    let lines = include_str!("../frozen/v1-plays.txt").lines();
    assert!(lines.clone().count() > 1000);
    for line in lines {
        let (text, released) = line.split_once('\t').unwrap();
        let read = |text| {
            let typed = notation::attack(text, Setting::stored(Game::D8));
            typed
                .unwrap_or_else(|mistake| panic!("{text}: {mistake:?}"))
                .attack
        };
        assert_eq!(read(text), read(released), "{text}");
        if let curinga::internals::resolver::Attack::D8(declared) = read(text) {
            assert_eq!(declared.to_string(), released, "{text}");
        }
    }
}

#[test]
fn names_that_could_be_saved_still_can() {
    let names = [
        "V5",
        "Uso",
        "Choque",
        "Golpe com Espada",
        "Az 5",
        "H-1",
        "Dano 8",
        "RR2",
        "No Queixo",
        "Cura",
        "Custa Caro",
        "Sempre Alerta",
        "Reduz 1",
        "Ignora Armadura",
        "Sem Dano",
        "+2",
        "Sangramento",
        "Cada 7",
        "Perfurar",
        "Ganha 1 Poder",
        "Cura 2",
        "1x por Rodada",
    ];
    for name in names {
        assert_eq!(notation::attack_name(name), Ok(Name::cleaned(name)));
    }
}
