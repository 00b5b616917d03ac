//! `/usar`.

use super::{Request, suggest};
use crate::features::command::{Command, Context, Done, ask, autocomplete};

pub fn all() -> Vec<Command> {
    vec![usar()]
}

autocomplete! {
    action = suggest::action, "personagem";
    own_fighter = crate::suggest::own_fighter;
}

/// Usa uma técnica, cura, causa dano ou gasta um recurso. Ex.: cura 2 na Lira
#[poise::command(slash_command)]
async fn usar(
    context: Context<'_>,
    #[description = "Uma técnica sua, ou cura 1d6, dano 2, remove Choque, -2 pm. Depois, em quem"]
    #[autocomplete = "complete::action"]
    #[max_length = 300]
    efeito: String,
    #[description = "Quem usa, se não for o personagem da vez"]
    #[autocomplete = "complete::own_fighter"]
    #[max_length = 100]
    personagem: Option<String>,
) -> Done {
    ask(
        context,
        Request::Use {
            text: efeito,
            fighter: personagem,
        },
    )
}
