//! `/encontro simular`, from its text to its result, on one core.

use anyhow::{Result, ensure};
use curinga::internals::features::encounters::simulate::{ENOUGH_FIGHTS, Opposition, simulate};

use crate::{Timings, room::Room};

/// Four heroes against five enemies.
const CASES: [(&str, &str); 5] = [
    (
        "d8, with the tank, support, summoner and boss of the models",
        "Muralha (aliado), Alvorada (aliado), Matilha (aliado), Sereno (aliado), Fornalha, Lobo x4 (vigor 3, defesa 2, ataque vermelho 4)",
    ),
    (
        "Dragões, with the same",
        "Baluarte (aliado), Sálvia (aliado), Corvina (aliado), Candeia (aliado), Brasão, Orc x4 (H2 F3 PV8)",
    ),
    (
        "d8",
        "Herói x4 (vigor 6, defesa 3, aliado, ataque azul 5), Lobo x4 (vigor 3, defesa 2, ataque vermelho 4), Chefe (vigor 12, defesa 3, ataque amarelo 6)",
    ),
    (
        "d8, with Poder, rerolls and conditions",
        "Herói x4 (vigor 6, defesa 3, aliado, ataque azul 4, ganha poder igual ao dano, ataque azul 7, rerrola 2, custa 3), \
      Lobo x4 (vigor 3, defesa 2, ataque vermelho 4, 7: Sangramento), Chefe (vigor 12, defesa 3, ataque amarelo 6, passiva cura 1 por turno)",
    ),
    (
        "Dragões",
        "Herói x4 (H3 F4 A1 PV12 PD3, aliado), Orc x4 (H2 F3 PV8), Chefe (H4 F5 A2 PV20, esquiva)",
    ),
];

pub async fn run() -> Result<()> {
    println!("Both figures for four heroes against five enemies");
    let room = Room::open().await?;

    for (what, list) in CASES {
        let mut timings = Timings::default();
        let mut fewest = [u32::MAX; 2];
        for _ in 0..15 {
            let simulated = simulate(&room.app, room.call(1), Opposition::List(list.into()));
            let results = timings.time(simulated).await?;
            fewest = [
                fewest[0].min(results.sensible.fights),
                fewest[1].min(results.at_random.fights),
            ];
        }
        timings.report(what);
        println!(
            "    at least {} sensible fights and {} at random",
            fewest[0], fewest[1]
        );
        ensure!(
            fewest.iter().all(|&fights| fights >= ENOUGH_FIGHTS),
            "it was cut short"
        );
    }
    Ok(())
}
