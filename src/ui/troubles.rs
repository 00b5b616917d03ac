//! Notes for what is not the user's doing.

use crate::ui::{Message, text};

/// Something that is not the user's doing, or not about what they typed.
#[derive(Debug, Clone, Copy)]
pub enum Trouble<'a> {
    /// With the reference that is also in the log.
    Fault(&'a str),
    Busy,
    TooFast(u32),
    /// A form cannot follow a deferred answer.
    TooSlowForForm,
    FormRefused,
    /// Fills a deferred private answer when the real one is public.
    Done,
    /// The server lets a user's own apps answer only in private.
    ForcedPrivate,
    /// Discord refused this message, whose change is stored already.
    Malformed(&'a Message),
}

pub fn trouble(trouble: Trouble<'_>) -> Message {
    Message::note(match trouble {
        Trouble::Fault(reference) => {
            format!(
                "😵 Desculpe, tive um problema. Tente de novo; se continuar, avise quem cuida do \
                 bot.\n-# Referência: `{reference}`"
            )
        }
        Trouble::Busy => {
            "😵 Desculpe, estou sobrecarregado e nada mudou. Tente de novo em instantes.".into()
        }
        Trouble::TooFast(limit) => {
            format!(
                "⚠️ Calma! O limite é de {} por minuto. Espere um pouco.",
                text::count(limit, "ação", "ações")
            )
        }
        Trouble::TooSlowForForm => {
            "😵 Desculpe, demorei demais para abrir o formulário. Tente de novo.".into()
        }
        Trouble::ForcedPrivate => {
            "⚠️ Só você vê as minhas respostas aqui: este servidor não deixa apps \
             externos falarem em público. Peça a quem administra que me adicione ao servidor, ou \
             que libere **Usar aplicativos externos**."
                .into()
        }
        Trouble::Malformed(refused) => return plainly(refused),
        Trouble::FormRefused => "😵 Desculpe, o Discord não abriu o formulário. Nada mudou: tente de novo, ou digite o comando.".into(),
        Trouble::Done => "Pronto.".into(),
    })
}

fn plainly(refused: &Message) -> Message {
    let mut lines = vec!["Ficou tudo anotado, mas o Discord não aceitou o cartão. `/iniciativa` e `/historico` trazem os botões de volta.".to_owned()];
    lines.extend(refused.text.clone());
    if let Some(card) = &refused.card {
        lines.extend([text::escape(&card.author), card.title.clone()]);
        lines.extend(card.lines.iter().cloned());
    }
    Message {
        private: refused.private,
        ..Message::note(lines.join("\n"))
    }
}
