//! Why a spreadsheet was not imported.

use super::mistakes;
use crate::{
    notation::spreadsheet::{Cause, Problem, Unreadable},
    view::{
        message::{Card, File, Message},
        text::{GREY, quote, when},
    },
};

pub fn unreadable(why: &Unreadable) -> Message {
    let text = match why {
        Unreadable::NotText => {
            "Esse arquivo não é um CSV. Na planilha, use **Salvar como** ou **Fazer download** \
             e escolha **CSV**."
                .into()
        }
        Unreadable::NoHeader => {
            "Não achei a linha de títulos do CSV, com `nome`, `sistema`, `vigor` e as outras colunas.".into()
        }
        Unreadable::NoSheets => "O arquivo tem a linha de títulos, mas nenhuma ficha embaixo dela.".into(),
        Unreadable::Over(limit) => mistakes::limit(*limit),
        Unreadable::Rows(problems) => return bad_rows(problems),
    };
    Message::note(format!(
        "⚠️ {text}\n`/ficha exportar` dá um modelo. Nada foi salvo."
    ))
}

fn bad_rows(problems: &[Problem]) -> Message {
    const SHOWN: usize = 10;
    let lines: Vec<String> = problems.iter().map(problem).collect();
    let file = (lines.len() > SHOWN).then(|| File {
        name: "problemas.md",
        bytes: lines.join("\n").into(),
        alt_text: None,
    });
    let footer = when(
        file.is_some(),
        &format!("O arquivo lista todos os {} problemas.", lines.len()),
    );
    let card = Card {
        footer,
        ..Card::new("", GREY, lines.into_iter().take(SHOWN).collect())
    };
    Message {
        card: Some(card),
        file,
        ..Message::note("⚠️ Nada foi salvo. Corrija o arquivo e envie de novo:")
    }
}

fn problem(problem: &Problem) -> String {
    let column = problem
        .column
        .map(|column| format!(", coluna **{}**", column.heading()))
        .unwrap_or_default();
    let value = when(
        !problem.value.is_empty(),
        &format!(" ({})", quote(&problem.value)),
    );
    let cause = match &problem.cause {
        Cause::Mistake(mistake) => mistakes::explain(mistake).cause,
        Cause::Missing => "Falta preencher.".into(),
        Cause::NotYesOrNo => "Use sim ou não.".into(),
        Cause::UnknownGame => "Use d8 ou dragões.".into(),
        Cause::OtherGame => "Isso é do outro sistema.".into(),
        Cause::Contradicts { line } => format!("A mesma ficha diz outra coisa na {line}ª linha."),
        Cause::RepeatedColumn => "A coluna aparece duas vezes.".into(),
        Cause::ExtraCells => {
            "Há mais células do que colunas. Texto com vírgula vai entre aspas.".into()
        }
    };
    format!("- **Linha {}**{column}{value}: {cause}", problem.line)
}
