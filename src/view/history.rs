//! `/historico`, and the ways back to an attack that still waits.

use super::{
    Card, File, Message,
    events::{Voice, sentence},
    message::Choice,
    words::{self, BRAND, bold, escape},
};
use crate::{
    app::{Control, Entry, History},
    resolver::{Game, d8::Side},
    table::{Contest, Event, Exchange, Table, Time},
};

const LATEST: usize = 12;

pub fn history(history: &History) -> Message {
    let History { table, entries, exchanges } = history;
    let game = table.combat.as_ref().map_or(Game::D8, |combat| combat.game);
    let told = entries.iter().rev().filter(|entry| !matches!(entry.event, Event::TurnEnded(_))).take(LATEST);
    let mut latest: Vec<(Time, String)> =
        told.map(|entry| (entry.at, sentence(&entry.event, game, Voice::Card))).collect();
    latest.extend(exchanges.iter().take(LATEST).map(|exchange| (exchange.changed_at, outside_combat(exchange))));
    latest.sort_by_key(|&(at, _)| std::cmp::Reverse(at));
    let lines = latest.into_iter().take(LATEST).rev().map(|(at, line)| format!("<t:{}:t> {line}", at.0));
    let file =
        (!entries.is_empty()).then(|| File { name: "historico.md", bytes: log(entries, game).into(), alt_text: None });
    let footer = words::when(file.is_some(), "O arquivo traz o último combate inteiro.");
    let message = Message {
        file,
        ..Message::private(Card { footer, ..Card::new("📜 Últimas ações", BRAND, lines.collect()) })
    };
    open_attacks_menu(
        message,
        table.waiting().into_iter().chain(exchanges.iter().filter(|exchange| exchange.is_open())),
    )
}

fn outside_combat(exchange: &Exchange) -> String {
    match &exchange.contest {
        Contest::Lone { roll, .. } => {
            format!("🛡️ {} se defendeu: {}.", bold(&exchange.by.name), words::successes(roll.successes()))
        }
        _ => sentence(&exchange.event(false), Game::D8, Voice::Card),
    }
}

fn log(entries: &[Entry], game: Game) -> String {
    let mut log = format!("# Histórico do combate ({})\n\n", words::game(game));
    for Entry { actor, event, .. } in entries {
        if let Event::RoundBegan { round, .. } = event {
            log += &format!("\n## Rodada {round}\n\n");
        }
        let by_itself = matches!(
            event,
            Event::RoundBegan { .. }
                | Event::TurnBegan(_)
                | Event::Bled(_)
                | Event::Expired { .. }
                | Event::Defeated(_)
        );
        log += &format!(
            "- {}{}\n",
            sentence(event, game, Voice::File),
            words::when(!by_itself, &format!(" (por {})", escape(actor)))
        );
    }
    log
}

fn pairing(exchange: &Exchange) -> String {
    format!("{} → {}", exchange.by.name, exchange.against.as_ref().map_or("sem alvo", |target| target.name.as_str()))
}

pub fn link(table: &Table, exchange: &Exchange) -> String {
    let server = table.guild.map_or("@me".into(), |guild| guild.0.to_string());
    let link = exchange
        .card
        .message
        .map(|id| format!(" · [ver](https://discord.com/channels/{server}/{}/{})", table.channel.0, id.0));
    format!("⏳ Em aberto: {}{}", escape(pairing(exchange)), link.unwrap_or_default())
}

/// Posts an open attack's card again, for when it is deleted, far up or was never delivered.
pub fn open_attacks_menu<'a>(message: Message, open: impl IntoIterator<Item = &'a Exchange>) -> Message {
    let choice = |exchange: &Exchange| {
        let dice = exchange.roll(Side::Attack).zip(exchange.colour());
        let detail =
            dice.map(|(roll, colour)| format!("{} · {}", words::kind(colour), words::successes(roll.successes())));
        Choice::new(&pairing(exchange), exchange.id).detail(&detail.unwrap_or_default())
    };
    message.menus("Mostrar um ataque em aberto", |_| Control::ShowOne, open.into_iter().take(25).map(choice))
}
