//! A private question about a typed line.

use crate::{
    app::{Shared, input::Text},
    limits::Limit,
    notation::loose::{Command, Doubt, Line},
    table::{MenuId, Table, Turn},
    ui::{
        Button, Form, Message, Style, text,
        text::{escape, quote},
    },
    view::notes,
};

/// A longer label is cut, on a button or by a phone.
const SHOWN_WHOLE: usize = 70;

pub fn doubt(doubt: &Doubt) -> Message {
    let question = match doubt {
        Doubt::Typo { typed, meant } => format!(
            "Não conheço {}. Quis dizer **{}**?",
            quote(typed),
            escape(meant)
        ),
        Doubt::Mistake(mistake) => return notes::refusal(&mistake.clone().into()),
        Doubt::NoColour => "Faltou a cor: vermelho, amarelo ou azul?".into(),
        Doubt::NoCount => "Faltou dizer quantos dados. Quantos são?".into(),
        Doubt::NoVerb => "O que acontece com isso?".into(),
        Doubt::NoAttack => "Com qual ataque?".into(),
        Doubt::NoDie => "Faltou dizer o dado. É um destes?".into(),
        Doubt::Stray(words) => format!("Não sei o que fazer com {}. É isto?", quote(words)),
        Doubt::AfterTrigger(clause) => format!(
            "{} não espera o gatilho: vale sempre, ou fica de fora?",
            quote(clause)
        ),
        Doubt::Name(words) => format!(
            "Não sei se {} é parte de um nome. Qual é o certo?",
            quote(words)
        ),
        Doubt::OtherCommand => "Isso parece outro comando. É isto?".into(),
        Doubt::Initiatives => {
            "Quem rola a iniciativa sou eu, e os números ficariam nos nomes. Qual é o certo?".into()
        }
        Doubt::Whom => "Em quem?".into(),
        Doubt::NotTheGm => "Só o mestre põe inimigos neste combate. Quer entrar com isso?".into(),
        Doubt::Comparison => {
            "Isso compara a soma, que quase sempre passa. Para contar os dados que passam, é `>>`."
                .into()
        }
    };
    Message::note(format!("🤔 {question}"))
}

pub fn label(line: &Line, table: &Table) -> String {
    let command = match line.command {
        Command::Same => "",
        Command::Attack => "Atacar",
        Command::Defend => "Defender",
        Command::Use => "Usar",
        Command::Roll => "Rolar",
        Command::Initiative => match table.live() {
            Err(_) => "Abrir o combate",
            Ok(combat) if combat.turn == Turn::Lobby => "Rolar iniciativa",
            Ok(_) => "Mostrar o painel",
        },
        Command::Join => "Entrar",
        Command::Next => "Próximo",
        Command::End => "Encerrar",
        Command::Remove => "Remover",
        Command::Adjust => "Ajustar",
        Command::SecretRoll => "Em segredo",
        Command::Undo => "Desfazer",
        Command::Help => "Ajuda",
    };
    let parts = [
        command,
        line.actor.as_deref().unwrap_or_default(),
        &line.text,
    ];
    let label = parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(": ");
    if label.is_empty() {
        "A minha defesa".into()
    } else {
        crate::name::tidy(&label)
    }
}

/// Lines that a button would cut are numbered, and spelt out above.
pub fn question(
    mut message: Message,
    id: MenuId,
    labels: Vec<String>,
    can_be_corrected: bool,
) -> Message {
    let are_long = labels.iter().any(|label| text::length(label) > SHOWN_WHOLE);
    let mut buttons = Vec::new();
    let mut said = message.text.take().unwrap_or_default();
    for (place, mut label) in (0..).zip(labels) {
        if are_long {
            said += &format!("\n**{}.** {}", place + 1, escape(text::cut(&label, 300)));
            label = format!("{}. {label}", place + 1);
        }
        let style = if place == 0 { Style::Go } else { Style::Plain };
        buttons.push(Button::new(label, style, Shared::Answer(id, place)));
    }
    let correct =
        can_be_corrected.then(|| Button::new("Corrigir", Style::Primary, Shared::Reword(id)));
    Message::note(said).buttons(buttons).also(correct)
}

pub fn form(id: MenuId, text: &Text<'_>) -> Form {
    Form {
        value: text
            .get()
            .filter(|typed| !typed.is_empty())
            .map(String::from),
        long: text.limit() == Limit::ListLength,
        ..Form::new(
            Shared::Reword(id),
            "Corrigir",
            "O que você quis dizer?",
            "Ajuste o texto e envie",
        )
    }
}
