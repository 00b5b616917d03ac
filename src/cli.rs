//! The command line.

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::{Parser, Subcommand};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::{
    filter::{FilterExt, Targets},
    prelude::*,
};

use crate::{bot, config::Config, local, resolver::Roller, store};

/// A Discord bot that runs tabletop combat. With no command: the bot if DISCORD_TOKEN is set, else
/// the local table.
#[derive(Parser)]
#[command(name = "curinga", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Connect to Discord, with the settings in the environment or in .env
    Bot,
    /// Play in the terminal, with no Discord
    Local {
        /// Lines to play on a fresh database, in place of typed ones
        script: Option<PathBuf>,
    },
    /// Copy the database to a new file, even while the bot runs
    Backup { file: PathBuf },
    /// Check the settings, the database and the set-up at Discord, changing nothing
    Doctor,
    /// Ask the bot at CURINGA_HTTP whether it is healthy
    Health,
}

/// Runs the `curinga` program with this process's arguments and environment.
///
/// The local table starts the bot by running the current executable again, so call this from
/// `main`.
pub fn run() -> ExitCode {
    match execute(Arguments::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("curinga: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn execute(command: Option<Command>) -> Result<()> {
    let runtime = tokio::runtime::Runtime::new()?;
    let config = Config::load();
    let command = command.unwrap_or_else(|| {
        if !config.as_ref().is_ok_and(|config| config.token.is_none()) {
            return Command::Bot;
        }
        eprintln!(
            "DISCORD_TOKEN is not set, so this is the local table. To connect to Discord, put \
             the token in .env.\n"
        );
        Command::Local { script: None }
    });
    match command {
        Command::Doctor => runtime.block_on(bot::doctor(config))?,
        Command::Bot => {
            let config = config?;
            start_logging(config.log.clone());
            let dice = Box::new(Roller::new(config.dice.clone()).reseeded(config.seed));
            runtime.block_on(async { bot::run(config, dice, stop_signal()?).await })?;
        }
        Command::Local { script } => local::run(&runtime, &config?, script.as_deref())?,
        Command::Backup { file } => {
            runtime.block_on(store::backup(&config?.database, &file))?;
            println!("Saved {}", file.display());
        }
        Command::Health => println!("{}", runtime.block_on(bot::check_health(config?.http))?),
    }
    Ok(())
}

/// Whatever `RUST_LOG` says, libraries stay at `warn`: below it they print tokens.
fn start_logging(wanted: Targets) {
    let ceiling = Targets::new()
        .with_default(LevelFilter::WARN)
        .with_target("curinga", LevelFilter::TRACE);
    tracing_subscriber::registry()
        .with(
            tracing_subscriber::fmt::layer()
                .with_writer(std::io::stderr)
                .with_filter(wanted.and(ceiling)),
        )
        .init();
}

/// Listens from the moment that it is called, not from its first poll.
#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}
