//! The slash commands. Each only turns its options into a [`Request`]. Their doc comments are what
//! Discord's picker shows, so those are in Portuguese.

#[path = "../../features/attack/commands.rs"]
mod attacks;
#[path = "../../features/encounters/commands.rs"]
mod campaign;
mod choices;
#[path = "../../features/combat/commands.rs"]
mod combat;
#[path = "../../features/sheets/commands.rs"]
mod sheets;
mod suggest;
#[path = "../../features/reports/commands.rs"]
mod tools;

use std::sync::Arc;

use poise::serenity_prelude::User;

use super::{incoming, serve::Bot};
use crate::{
    app::{Failure, Request, TableCommand, Weight},
    table::{Person, Refusal},
};

pub type Command = poise::Command<Arc<Bot>, Failure>;
type Context<'a> = poise::ApplicationContext<'a, Arc<Bot>, Failure>;
type Done = Result<(), Failure>;

pub fn all() -> Vec<Command> {
    vec![
        attacks::ataque(),
        attacks::defesa(),
        attacks::modificar(),
        attacks::usar(),
        combat::iniciativa(),
        combat::proximo(),
        combat::combate(),
        combat::dano(),
        combat::cura(),
        combat::condicao(),
        combat::desfazer(),
        combat::historico(),
        sheets::ficha(),
        campaign::equipe(),
        campaign::encontro(),
        campaign::duelo(),
        tools::chances(),
        tools::sorte(),
        tools::rolar(),
        tools::ajuda(),
        tools::privacidade(),
    ]
}

async fn ask_later(
    context: Context<'_>,
    weight: Weight,
    request: impl Future<Output = Result<Request, Failure>>,
) -> Done {
    let incoming = incoming::Incoming::command(context.interaction);
    context.data().serve(&incoming, weight, request).await;
    Ok(())
}

async fn ask(context: Context<'_>, request: Request) -> Done {
    ask_later(context, request.weight(), std::future::ready(Ok(request))).await
}

async fn play(context: Context<'_>, action: TableCommand) -> Done {
    ask(context, Request::Table(action)).await
}

/// An action that gives `user` a part in the combat.
async fn involve(
    context: Context<'_>,
    user: &User,
    action: impl FnOnce(Person) -> TableCommand,
) -> Done {
    let request = if user.bot {
        Err(Refusal::BotPlayer.into())
    } else {
        Ok(action(person(context, user)))
    };
    ask_later(
        context,
        Weight::Light,
        std::future::ready(request.map(Request::Table)),
    )
    .await
}

fn person(context: Context<'_>, user: &User) -> Person {
    let member = context.interaction.data.resolved.members.get(&user.id);
    incoming::person(user, member.and_then(|member| member.nick.as_deref()))
}

/// Discord never runs a command that has subcommands, but poise wants a body for it.
async fn group(context: Context<'_>) -> Done {
    ask(context, Request::Help(crate::app::Topic::Start)).await
}
