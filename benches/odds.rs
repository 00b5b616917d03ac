//! The odds engine and its chart. `against_icepool.py` puts the first two beside icepool.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use curinga::internals::{
    resolver::{
        Side,
        d8::{
            Allowance, Pool, PoolSize,
            odds::{Forecast, Hand, forecast},
        },
    },
    ui::pictures::chart_file,
};

fn pools(attack: u8, defence: u8, rerolls: u16) -> [Pool; 2] {
    [(Side::Attack, attack), (Side::Defence, defence)].map(|(side, dice)| {
        Pool::new(
            side,
            PoolSize::new(dice).expect("a legal pool"),
            Allowance::UpTo(rerolls),
            &[],
        )
    })
}

fn odds([attack, defence]: &[Pool; 2]) -> Forecast {
    forecast(Hand::Unrolled(attack), Hand::Unrolled(defence))
}

fn benchmarks(criterion: &mut Criterion) {
    let (usual, largest) = (pools(5, 3, 0), pools(20, 20, 5));
    criterion.bench_function("5_against_3", |bencher| {
        bencher.iter(|| odds(black_box(&usual)))
    });
    criterion.bench_function("20_against_20", |bencher| {
        bencher.iter(|| odds(black_box(&largest)))
    });
    let wounds = odds(&largest).wounds;
    criterion.bench_function("chart", |bencher| {
        bencher.iter(|| {
            chart_file("chances.png", "Ferimentos", black_box(&wounds), 0x3b82f6)
                .expect("a picture")
        });
    });
}

criterion_group!(group, benchmarks);
criterion_main!(group);
