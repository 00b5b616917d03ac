//! What autocomplete offers, the likeliest first.

use super::colour_word;
use crate::{notation::Hints, resolver::d8::Colour};

const COUNTS: [u8; 8] = [5, 4, 6, 3, 2, 7, 8, 1];

fn pools() -> Vec<String> {
    let mut pools = Vec::new();
    for count in COUNTS {
        pools.extend(Colour::ALL.map(|colour| format!("{} {count}", colour_word(colour))));
    }
    pools.extend(COUNTS.map(|count| count.to_string()));
    pools.extend(Colour::ALL.map(|colour| colour_word(colour).to_owned()));
    pools
}

pub fn attack() -> Hints {
    let clauses = &[
        "rerrola 1",
        "rerrola 2",
        "sem rerrolagem",
        "7: Sangramento",
        "7: Choque",
        "7: Incinerado",
        "7: Maldição",
        "7: +1 ferimento",
        "7: perfurar",
        "sucesso 4+",
        "+1 dado",
        "+2 dados",
        "-1 dado",
        "ignora cobertura",
        "se ferir: Choque",
        "cada 7: +1 ferimento",
        "ganha poder igual ao dano",
        "se ferir: cura igual ao dano",
        "7: dano 1 em outro",
        "se o alvo tiver Sangramento: +2 dados",
        "tipo fogo",
        "3 alvos",
        "custa 1",
        "custa 2",
        "sem custo",
    ];
    Hints {
        plain: pools(),
        clauses,
    }
}

pub fn defence() -> Hints {
    Hints {
        plain: COUNTS.iter().map(u8::to_string).chain(pools()).collect(),
        clauses: &[
            "cobertura",
            "rerrola 1",
            "rerrola 2",
            "sem rerrolagem",
            "sucesso 5+",
            "+1 dado",
            "reduz 1",
            "7: anula 1 sucesso",
        ],
    }
}
