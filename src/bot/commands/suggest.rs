//! Autocomplete callbacks, one for each kind of option.

use poise::serenity_prelude::{AutocompleteChoice, CreateAutocompleteResponse, ResolvedValue};

use super::Context;
use crate::{app::Field, bot::incoming::Incoming};

macro_rules! callbacks {
    ($($name:ident($other:ident) => $field:expr;)*) => {$(
        pub async fn $name(context: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
            let $other = |name| option(context, name);
            let field = $field;
            suggest(context, field, typed).await
        }
    )*};
    ($($name:ident => $field:expr;)*) => {$(
        pub async fn $name(context: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
            suggest(context, $field, typed).await
        }
    )*};
}

callbacks! {
    attack(other) => Field::Attack { attacker: other("atacante") };
    saved_play(other) => Field::SavedPlay { sheet: other("ficha") };
    action(other) => Field::Action { fighter: other("personagem") };
    technique(other) => Field::Technique { sheet: other("ficha") };
    held_condition(other) => Field::HeldCondition { targets: other("alvo") };
    any_attack_name(other) => Field::SheetAttack { sheet: other("ficha"), may_be_new: true };
    attack_name(other) => Field::SheetAttack { sheet: other("nome"), may_be_new: false };
}

callbacks! {
    hypothesis => Field::Hypothesis;
    defence => Field::Defence;
    versus => Field::Versus;
    target => Field::Target;
    own_fighter => Field::OwnFighter;
    fighters => Field::Fighters;
    participants => Field::Participants;
    adjustment => Field::Adjustment;
    new_condition => Field::NewCondition;
    encounter => Field::Encounter;
    sheet => Field::Sheet;
    any_sheet => Field::AnySheet;
}

fn option(context: Context<'_>, name: &str) -> Option<String> {
    context.args.iter().find_map(|option| match option.value {
        ResolvedValue::String(text) if option.name == name => Some(text.to_owned()),
        _ => None,
    })
}

/// A label equals its value, as Discord's client sometimes submits one for the other.
async fn suggest(context: Context<'_>, field: Field, typed: &str) -> CreateAutocompleteResponse {
    let call = Incoming::command(context.interaction).call;
    let texts = context
        .data()
        .services
        .app
        .suggest(call, field, typed.to_owned())
        .await
        .unwrap_or_else(|failure| {
            tracing::warn!(%failure, "no suggestions");
            Vec::new()
        });
    CreateAutocompleteResponse::new().set_choices(
        texts
            .into_iter()
            .map(|text| AutocompleteChoice::new(text.clone(), text))
            .collect(),
    )
}
