//! What every slash command needs. A command only turns its options into a request. Its doc comment is what Discord's picker shows, so that is in Portuguese.

use std::sync::{Arc, OnceLock};

use poise::serenity_prelude::{
    AutocompleteChoice, CreateAutocompleteResponse, ResolvedValue, User,
};

use super::Request;
use crate::{
    app::{App, Failure},
    suggest::Suggester,
    table,
    table::{Call, Person, UserId, Verdict},
};

/// One interaction's way through poise, which leaves here what the command asks for.
pub struct Inbox {
    pub app: Arc<App>,
    pub call: Call,
    pub request: OnceLock<Result<Request, Failure>>,
}

pub type Command = poise::Command<Inbox, Failure>;
pub type Context<'a> = poise::ApplicationContext<'a, Inbox, Failure>;
pub type Done = Result<(), Failure>;

pub fn ask(context: Context<'_>, request: impl Into<Request>) -> Done {
    let asked = context.data().request.set(Ok(request.into()));
    asked.map_err(|_| Failure::bug("a command asked twice"))
}

/// poise wants a body for a command that has subcommands, though Discord never runs it.
pub fn group() -> Done {
    Err(Failure::bug("a command came without its subcommand"))
}

/// The person whom an option names.
pub fn person(context: Context<'_>, user: &User) -> Result<Person, Failure> {
    let mut mentions = context.data().call.mentions.iter();
    let mention = mentions.find(|one| one.person.id == UserId(user.id.into()));
    Ok(mention
        .ok_or(table::Refusal::Bug(
            "an option names a user who was not resolved",
        ))?
        .person
        .clone())
}

/// A person who is given a part in the combat.
pub fn player(context: Context<'_>, user: &User) -> Result<Person, Failure> {
    if user.bot {
        return Err(table::Refusal::BotPlayer.into());
    }
    person(context, user)
}

/// Options with a fixed list of values. Discord sends a choice's position, so new ones go last.
macro_rules! choices {
    ($($choice:ident for $value:ident { $($variant:ident = $label:literal),+ $(,)? })*) => {$(
        #[derive(Clone, Copy, poise::ChoiceParameter)]
        pub enum $choice {
            $(#[name = $label] $variant),+
        }

        impl From<$choice> for $value {
            fn from(choice: $choice) -> Self {
                match choice {
                    $($choice::$variant => Self::$variant),+
                }
            }
        }
    )*};
}

choices! {
    VerdictChoice for Verdict { Easy = "fácil", Favourable = "favorável", Even = "equilibrada", Hard = "difícil", Deadly = "mortal" }
}

/// Makes a module `complete` of poise's callbacks. After a suggester may come the option that bears on it.
macro_rules! autocomplete {
    ($($name:ident = $suggester:expr $(, $other:literal)?;)*) => {
        mod complete {
            use super::*;
            $(pub async fn $name(
                context: Context<'_>,
                typed: &str,
            ) -> poise::serenity_prelude::CreateAutocompleteResponse {
                let other = None$(.or(Some($other)))?;
                $crate::features::command::suggest(context, typed, other, $suggester).await
            })*
        }
    };
}

pub(super) use autocomplete;
pub(super) use choices;

/// A label equals its value, as Discord's client sometimes submits one for the other.
pub async fn suggest(
    context: Context<'_>,
    typed: &str,
    other: Option<&str>,
    suggester: Suggester,
) -> CreateAutocompleteResponse {
    let option = context
        .args
        .iter()
        .find(|option| Some(option.name) == other);
    let other = match option.map(|option| &option.value) {
        Some(ResolvedValue::String(text)) => Some(text.to_string()),
        _ => None,
    };
    let Inbox { app, call, .. } = context.data();
    let texts = app
        .suggest(call.clone(), typed.into(), other, suggester)
        .await
        .unwrap_or_else(|fault| {
            tracing::warn!(%fault, "no suggestions");
            Vec::new()
        });
    let choices = texts
        .into_iter()
        .map(|text| AutocompleteChoice::new(text.clone(), text));
    CreateAutocompleteResponse::new().set_choices(choices.collect())
}
