//! What one process can carry, with every action on disk before it is answered.
//!
//! `cargo bench --bench capacity` runs it all. After `--`, a word of `main` picks a part, and a
//! number says how many combats.

#[path = "../../tests/suite/support/adventurer.rs"]
mod adventurer;
mod automatic;
mod catalogue;
mod combats;
mod process;
mod room;
mod simulation;
mod usage;
mod writer;

use std::time::{Duration, Instant};

use anyhow::Result;
use tempfile::TempDir;

/// As in the program.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[tokio::main]
async fn main() -> Result<()> {
    let (flags, parts): (Vec<String>, Vec<String>) = std::env::args()
        .skip(1)
        .partition(|word| word.starts_with('-'));
    // `cargo test --all-targets` starts this too, unoptimised.
    let wanted = |part: &str| {
        flags.iter().any(|flag| flag == "--bench")
            && (parts.is_empty() || parts.iter().any(|asked| asked == part))
    };
    let tables = parts.iter().find_map(|word| word.parse().ok());
    if wanted("combats") {
        combats::run(tables.unwrap_or(7500), combats::Cast::Plain).await?;
    }
    if wanted("ready") {
        combats::run(tables.unwrap_or(1000), combats::Cast::Ready).await?;
    }
    if wanted("balance") {
        catalogue::balance().await?;
    }
    if wanted("draws") {
        catalogue::draws().await?;
    }
    if wanted("automatic") {
        automatic::fights().await?;
    }
    if wanted("adventures") {
        automatic::adventures().await?;
    }
    if wanted("simulation") {
        simulation::run().await?;
    }
    if wanted("rolls") {
        writer::rolls().await?;
    }
    if wanted("turns") {
        writer::turns().await?;
    }
    if wanted("process") {
        process::run().await?;
    }
    Ok(())
}

/// Not the system's temporary folder, which may be in memory and hide the cost of a commit.
fn folder() -> Result<TempDir> {
    Ok(TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?)
}

#[derive(Default)]
struct Timings(Vec<Duration>);

impl Timings {
    async fn time<T>(&mut self, work: impl Future<Output = T>) -> T {
        let started = Instant::now();
        let result = work.await;
        self.0.push(started.elapsed());
        result
    }

    fn report(mut self, what: &str) {
        self.0.sort();
        let [median, tail] =
            [50, 99].map(|percent| self.0[self.0.len() * percent / 100].as_secs_f64() * 1e3);
        println!("  {what}: median {median:.2} ms, 99th percentile {tail:.2} ms");
    }
}

fn per_second(count: i64, started: Instant) -> f64 {
    count as f64 / started.elapsed().as_secs_f64()
}
