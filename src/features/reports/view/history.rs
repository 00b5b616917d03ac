//! `/historico`.

use crate::{
    features::reports::{Control, History},
    resolver::{Game, Side},
    store::Entry,
    table::{Event, Exchange, Time},
    ui::{
        Button, Card, File, Message, Style,
        text::{BRAND, bold, escape, when},
    },
    view::{
        ambush,
        events::{Voice, sentence},
        games,
        games::wording,
        notes, open_attacks,
    },
};

const LATEST: usize = 12;

pub fn history(history: &History) -> Message {
    let History {
        table,
        entries,
        earlier,
        is_latest,
        has_gm_view,
    } = history;
    let exchanges: Vec<&Exchange> = table
        .exchanges
        .iter()
        .filter(|one| one.combat.is_none())
        .collect();
    let game = table
        .combat
        .as_ref()
        .map_or(Game::default(), |combat| combat.game);
    let told = entries
        .iter()
        .rev()
        .filter(|entry| !matches!(entry.event, Event::TurnEnded(_) | Event::Activated(_)))
        .take(LATEST);
    let mut latest: Vec<(Time, String)> = told
        .map(|entry| (entry.at, sentence(&entry.event, game, Voice::Card)))
        .collect();
    latest.extend(
        exchanges
            .iter()
            .take(LATEST)
            .map(|exchange| (exchange.changed_at, outside_combat(exchange))),
    );
    latest.sort_by_key(|&(at, _)| std::cmp::Reverse(at));
    let style = if *is_latest { "t" } else { "d" };
    let lines = latest
        .into_iter()
        .take(LATEST)
        .rev()
        .map(|(at, line)| format!("<t:{}:{style}> {line}", at.0));
    let file = (!entries.is_empty()).then(|| File {
        name: "historico.md",
        bytes: log(entries, game).into(),
        alt_text: None,
    });
    let footer = when(file.is_some(), "O arquivo traz o combate inteiro.");
    let title = if *is_latest {
        "📜 Últimas ações"
    } else {
        "📜 Um combate anterior"
    };
    let fought = table
        .combat
        .as_ref()
        .filter(|_| !is_latest)
        .map(super::recap::who_fought)
        .unwrap_or_default();
    let card = Card {
        footer,
        ..Card::new(
            title,
            BRAND,
            fought.into_iter().take(2).chain(lines).collect(),
        )
    };
    let mut buttons = Vec::from_iter(
        earlier.map(|id| Button::new("Anterior", Style::Plain, Control::Earlier(id))),
    );
    if let Some(combat) = &table.combat {
        let has_a_story = !combat.fighters.is_empty() || !combat.ledger.0.is_empty();
        buttons.extend(
            has_a_story.then(|| Button::new("Publicar", Style::Plain, Control::Publish(combat.id))),
        );
        buttons.extend(has_gm_view.then(|| ambush::gm_view(combat.combat_stamp)));
    }
    let message = Message {
        file,
        ..Message::private(card)
    }
    .buttons(buttons);
    open_attacks::menu(
        message,
        table
            .waiting()
            .into_iter()
            .chain(exchanges.into_iter().filter(|exchange| exchange.is_open())),
    )
}

fn outside_combat(exchange: &Exchange) -> String {
    let contest = &exchange.lead.contest;
    match contest.opened_by() {
        Side::Attack => sentence(&exchange.event(false), contest.game(), Voice::Card),
        Side::Defence => format!(
            "🛡️ {} se defendeu: {}.",
            bold(&exchange.by.name),
            games::gist(contest)
        ),
    }
}

fn log(entries: &[Entry], game: Game) -> String {
    let mut log = format!("# Histórico do combate ({})\n\n", wording(game).name);
    for (Entry { actor, event, .. }, attacker) in entries.iter().zip(Entry::attackers(entries)) {
        if let Event::RoundBegan { round, .. } = event {
            log += &format!("\n## Rodada {round}\n\n");
        }
        let by_itself = attacker.is_some()
            || matches!(
                event,
                Event::Paid { .. }
                    | Event::RoundBegan { .. }
                    | Event::TurnBegan(_)
                    | Event::Bled(_)
                    | Event::Expired { .. }
                    | Event::Defeated(_)
                    | Event::OutOfAction(_)
                    | Event::SecondWind(_)
                    | Event::TurnLost(_)
                    | Event::SideChooses(_)
            );
        log += &format!(
            "- {}{}\n",
            sentence(event, game, Voice::File),
            when(!by_itself, &format!(" (por {})", escape(actor)))
        );
    }
    log
}

pub fn no_history() -> Message {
    notes::with_example("Ainda não aconteceu nada neste canal.", "/ataque azul 5")
}
