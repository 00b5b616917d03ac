//! The parsers of what people type.

use curinga::internals::{
    notation,
    resolver::{Attack, Defence, Roller, Side},
};
use proptest::prelude::*;

use crate::support::{
    parsers, seeded,
    strategies::{declaration, soup},
};

const PLAYS: &str = "azul vermelhos místico dados d8 rerrola sem rerrolagem sucesso crítico cobertura curinga perfurar \
    ferimento rodadas Choque em contra simples manobra habilidade dano força condição Raio custa ganha tira cura poder pm igual ao cada ou e sempre se ferir reduz ignora armadura com usa x por turno imune a perde vez passiva no ataque na defesa remove ( ) , ; : + - = . \" “ ” İ ß";
const LISTS: &str = "Goblin x × vigor defesa rerrola oculto grupo iniciativa habilidade força pv pd esquiva ataque passiva azul Choque poder item recurso aliado nome ferimentos + \" ( ) , ; / : \n";
const FORMULAS: &str = "d d d6 d20 dF d% ! k kh kl dl dh ns # + - * / ++ -- >> << < >= = ( ) ×";

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn an_attack_prints_and_parses_back(declared in declaration(Side::Attack, 20), shout: bool) {
        let typed = notation::attack(&format!("{declared} em Goblin 2{}", if shout { " ." } else { "" }), Default::default()).unwrap();
        prop_assert_eq!(typed.attack, Attack::D8(declared));
        prop_assert_eq!(typed.target.as_deref(), Some("Goblin 2"));
    }

    #[test]
    fn a_defence_prints_and_parses_back(declared in declaration(Side::Defence, 20)) {
        prop_assert_eq!(notation::defence(&declared.to_string(), Default::default()).map(|typed| typed.defence), Ok(Defence::D8(declared)));
    }

    #[test]
    fn any_play_is_read_or_explained(text in soup(PLAYS)) {
        parsers::declaration(&text);
    }

    #[test]
    fn any_list_gives_listable_names_or_is_explained(text in soup(LISTS)) {
        parsers::participants(&text);
    }

    #[test]
    fn any_sheet_is_read_or_explained(head in soup(LISTS), lines in proptest::collection::vec(soup(PLAYS), 0..4), is_sound: bool) {
        let head = if is_sound { "vigor 3, defesa 1".into() } else { head };
        let lines: String = lines.iter().enumerate().map(|(place, line)| format!("\nGolpe {place}: {line}")).collect();
        parsers::sheet(&format!("Lira: {head}{lines}"));
    }

    #[test]
    fn any_formula_stays_within_the_limits_or_is_explained(text in soup(FORMULAS), seed: u64) {
        parsers::dice(&text, seed);
    }
}

#[test]
fn what_the_fuzzers_found_stays_mended() {
    parsers::declaration("remove(");
    parsers::loose("defendo d8azul*");
}

#[test]
fn an_emoji_can_name_a_condition() {
    for text in ["azul 5, 7: 🔥", "azul 5, 7: condição (🔥)"] {
        let read = notation::attack(text, Default::default()).map(drop);
        assert_eq!(read, Ok(()), "{text}");
    }
}

#[test]
fn formulas_add_up() {
    for (text, faces, total) in [
        ("2d6+3*2", &[1, 4][..], 11.0),
        ("(1d4+1)*2-1", &[3], 7.0),
        ("4d6d1", &[3, 1, 6, 5], 14.0),
        ("4d6dh1", &[3, 1, 6, 5], 9.0),
        ("2d20kl1", &[17, 4], 4.0),
        ("d6!", &[6, 6, 2], 14.0),
        ("d6!5", &[5, 1], 6.0),
        ("5d6<<2", &[1, 2, 3, 4, 5], 2.0),
        ("3d6++1", &[1, 1, 1], 6.0),
        ("4dF", &[1, 1, 2, 3], -1.0),
        ("d%", &[73], 73.0),
        ("d20 2 flechas", &[9], 9.0),
    ] {
        let rolled = notation::dice_line(text)
            .unwrap()
            .formula
            .roll(&mut Roller::new(faces.to_vec()))
            .unwrap();
        assert_eq!(rolled.repeats[0].total, total, "{text}");
    }
}
