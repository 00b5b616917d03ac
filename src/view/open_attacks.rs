//! The ways back to an attack that still waits.

use crate::{
    app::Shared,
    posts::Channel,
    resolver::Side,
    table::Exchange,
    ui::{Choice, Message, text::escape},
    view::games,
};

fn who_attacks_whom(exchange: &Exchange) -> String {
    let target = match &exchange.lead.against {
        _ if exchange.has_several_targets() => format!("{} alvos", exchange.pairings().count()),
        Some(target) => target.name.to_string(),
        None => "sem alvo".into(),
    };
    format!("{} → {target}", exchange.by.name)
}

pub fn link(channel: &Channel, exchange: &Exchange) -> String {
    let mut line = format!("⏳ Em aberto: {}", escape(who_attacks_whom(exchange)));
    if let Some(message) = channel.card(exchange.id).message {
        let table = &channel.table;
        let server = table
            .guild
            .map_or("@me".into(), |guild| guild.0.to_string());
        let path = format!("{server}/{}/{}", table.channel.0, message.0);
        line += &format!(" · [ver](https://discord.com/channels/{path})");
    }
    line
}

/// Posts an open attack's card again, for when it is deleted, far up or was never delivered.
pub fn menu<'a>(message: Message, open: impl IntoIterator<Item = &'a Exchange>) -> Message {
    message.menus(
        "Mostrar um ataque em aberto",
        |part| {
            if part == 0 {
                Shared::ShowOne
            } else {
                Shared::ShowOneOfMore
            }
        },
        open.into_iter().map(choice),
    )
}

fn choice(exchange: &Exchange) -> Choice {
    let choice = Choice::new(&who_attacks_whom(exchange), exchange.id);
    if exchange.lead.contest.opened_by() == Side::Defence {
        return choice;
    }
    choice.detail(&games::gist(&exchange.lead.contest))
}
