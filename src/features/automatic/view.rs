//! The one message that tells of the turns that needed nobody.

use crate::{
    app::{Scene, Shared},
    posts::Post,
    resolver::Side,
    sheet::Ability,
    table::{Event, Exchange, Status},
    ui::{
        Button, Card, DiceStyle, Message, Style,
        text::{GREY, dotted, escape, small},
    },
    view::{
        events::{Voice, sentence},
        games,
    },
};

#[derive(Default)]
pub struct Account {
    /// Each with whether it may be left out for room.
    lines: Vec<(String, bool)>,
    buttons: Vec<Button>,
    /// It tells of more than a round's start, which is not worth a message.
    pub has_deeds: bool,
}

impl Account {
    pub fn add(&mut self, scene: &Scene) {
        let (channel, table) = (&scene.channel, &scene.channel.table);
        let game = table
            .combat
            .as_ref()
            .map_or(table.game(), |combat| combat.game);
        let results: Vec<&Exchange> = table
            .exchanges
            .iter()
            .filter(|one| one.status == Status::Resolved)
            .collect();
        // An attack that has a card tells its own result.
        if results
            .iter()
            .any(|one| channel.card(one.id) != Post::default())
        {
            return;
        }
        let mut pairings = results
            .iter()
            .flat_map(|&exchange| exchange.pairings().map(move |pairing| (exchange, pairing)));
        for event in &scene.events {
            let is_told_elsewhere = matches!(
                event,
                Event::TurnBegan(_)
                    | Event::TurnEnded(_)
                    | Event::SideChooses(_)
                    | Event::Activated(_)
                    | Event::Paid { .. }
                    | Event::Ended
            );
            if is_told_elsewhere {
                continue;
            }
            self.has_deeds |= !matches!(event, Event::RoundBegan { .. });
            self.lines.push((sentence(event, game, Voice::Card), false));
            if matches!(event, Event::Attacked { .. })
                && let Some((exchange, pairing)) = pairings.next()
            {
                let title = exchange
                    .title
                    .iter()
                    .filter(|title| !Ability::is_unnamed(title));
                let used = title
                    .chain(
                        exchange
                            .contenders()
                            .flat_map(|one| &one.payment.techniques),
                    )
                    .map(escape);
                let [attack, defence] =
                    [Side::Attack, Side::Defence].map(|side| games::dice(&pairing.contest, side));
                let dice = [
                    attack.map(|dice| format!("⚔️ {dice}")),
                    defence.map(|dice| format!("🛡️ {dice}")),
                ];
                self.lines
                    .push((small(dotted(used.chain(dice.into_iter().flatten()))), true));
            }
        }
        for exchange in results {
            let offer = table.open_offers(exchange).into_iter().next();
            let button = |name| {
                Button::new(
                    format!("Reagir ({name})"),
                    Style::Primary,
                    Shared::Show(exchange.id),
                )
            };
            self.buttons
                .extend(offer.map(|(_, _, owner)| button(&owner.name)));
        }
    }

    pub fn message(self, style: DiceStyle<'_>) -> Option<Message> {
        if !self.has_deeds {
            return None;
        }
        let card = |with_details: bool| {
            let lines = self
                .lines
                .iter()
                .filter(|(line, is_detail)| !line.is_empty() && (with_details || !is_detail));
            Card {
                footer: style.test_note(),
                ..Card::new("", GREY, lines.map(|(line, _)| line.clone()).collect())
            }
        };
        let card = Card::first_fitting([true, false].map(card));
        Some(Message::public(card).buttons(self.buttons))
    }
}
