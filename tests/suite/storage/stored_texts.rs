//! Saved attacks are text, so whatever the first release read correctly must read the same.

use curinga::internals::{
    name::Name,
    notation::{self, Setting, Stored},
    resolver::Game,
};

/// `frozen/v1-plays.txt` holds texts, each with what the first release made of it, printed by that
/// release: in d8 as a declaration, and in Dragões as its clauses.
#[test]
fn saved_texts_keep_their_readings() {
    let lines = include_str!("../../frozen/v1-plays.txt").lines();
    assert!(lines.clone().count() > 1000);
    for line in lines {
        let (text, released) = line.split_once('\t').unwrap();
        let read = |text| {
            let text = notation::reworded(text, Stored::Attack, Game::D8, &[]);
            let typed = notation::attack(&text, Setting::stored(Game::D8));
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

#[test]
fn a_marker_that_holds_one_of_our_words_gets_quotes() {
    use Stored::{Attack, List, Technique};
    let cases = [
        (
            Attack,
            "azul 2, 7: condição Sangramento",
            r#"azul 2, 7: condição "condição Sangramento""#,
        ),
        (
            Attack,
            "azul 2, 7: Usa Espada 2 rodadas e Choque",
            r#"azul 2, 7: condição "Usa Espada" 2 rodadas e Choque"#,
        ),
        (
            Attack,
            "azul 2, 7: Fraco Tipo Fogo, 8: Invoca Trevas",
            r#"azul 2, 7: condição "Fraco Tipo Fogo", 8: condição "Invoca Trevas""#,
        ),
        (
            Attack,
            "manobra condição Ferido sem dano +1",
            r#"manobra condição "Ferido sem" dano +1"#,
        ),
        (
            Technique,
            "na defesa: 7: Teste",
            r#"na defesa: 7: condição "Teste""#,
        ),
        (
            List,
            "Orc (vigor 3, ataque azul 2, 7: Remove Elmo), Teste Forte",
            r#"Orc (vigor 3, ataque azul 2, 7: condição "Remove Elmo"), Teste Forte"#,
        ),
    ];
    for (kind, old, new) in cases {
        assert_eq!(notation::reworded(old, kind, Game::D8, &[]), new);
    }
}

#[test]
fn a_text_that_reads_the_same_is_left_alone() {
    use Stored::{Attack, List, Technique};
    let cases = [
        (Attack, "azul 2, 7: Usa Revide, 8: Remove Choque"),
        (
            Attack,
            "azul 2, cada 7: condição Grave, se ferir: condição Lento",
        ),
        (Attack, "azul 2, 7+acerto: condição Grave"),
        (Attack, r#"azul 2, 7: invoca Lobo, "Usa Tudo""#),
        (Technique, "Invoca Lobo, custa 2"),
        (List, "Usa Espada, Orc (vigor 3, ao cair: Invoca Rato)"),
    ];
    for (kind, text) in cases {
        assert_eq!(
            notation::reworded(text, kind, Game::D8, &[Name::cleaned("Revide")]),
            text
        );
    }
}
