//! The loose reader, on the longest legal texts beside a full combat.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use curinga::internals::{
    limits::Limit,
    name::Name,
    notation::loose::{self, Cast, Figure},
};

fn crowd() -> Cast {
    let figure = |number| Figure {
        name: Name::cleaned("Goblin Arqueiro").numbered(number),
        is_own: true,
        attacks: vec![Name::cleaned("Flechada")],
    };
    let mut cast = Cast {
        fighters: (1..=40).map(figure).collect(),
        ..Cast::default()
    };
    cast.known = cast.fighters.iter().map(|one| one.name.clone()).collect();
    cast.abilities.attacks = (1..=25)
        .map(|number| Name::cleaned("Golpe").numbered(number))
        .collect();
    cast
}

fn longest(piece: &str, limit: Limit) -> String {
    piece.chars().cycle().take(limit.most()).collect()
}

fn benchmarks(criterion: &mut Criterion) {
    let cast = crowd();
    for (name, piece) in [
        ("names", "goblni arqeiro 7 e "),
        ("clauses", "se tirar 7 causa asul "),
        ("short_words", "g 1 a "),
    ] {
        let text = longest(piece, Limit::LineLength);
        criterion.bench_function(&format!("attack_{name}"), |bencher| {
            bencher.iter(|| loose::attack(black_box(&text), &cast))
        });
    }
    let text = longest(
        "2 goblins arqueiros com 3 de vida (defeza 4 3 2) e ",
        Limit::ListLength,
    );
    criterion.bench_function("list", |bencher| {
        bencher.iter(|| loose::list(black_box(&text), &cast))
    });
}

criterion_group!(group, benchmarks);
criterion_main!(group);
