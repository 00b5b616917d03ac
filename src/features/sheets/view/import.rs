//! How an import or an export went.

use super::sheets;
use crate::{
    limits::Limit,
    name::Name,
    notation::spreadsheet::{Cause, Column, Problem, Skipped, Unreadable},
    table::StashId,
    ui::{
        Card, File, Message, text,
        text::{GREY, count, list, quote, when},
    },
    view::{games::wording, notes, notes::mistakes},
};

pub fn unreadable(why: &Unreadable) -> Message {
    let text = match why {
        Unreadable::NotASpreadsheet => "Esse arquivo não é uma planilha que eu leia. Use **Salvar \
            como** ou **Fazer download** e escolha **.xlsx**, **.ods** ou **CSV**."
            .into(),
        Unreadable::Damaged => "Esse arquivo está danificado ou protegido por senha. Salve a \
            planilha de novo."
            .into(),

        Unreadable::NoHeader => "Não achei a linha de títulos, com `nome`, `sistema`, `vigor` e \
            as outras colunas."
            .into(),
        Unreadable::MissingColumns { missing, unknown } => missing_columns(missing, unknown),
        Unreadable::NoSheets { titles } if titles.is_empty() => "O arquivo tem a linha de \
            títulos, mas nenhuma ficha embaixo dela."
            .into(),
        Unreadable::NoSheets { titles } => {
            format!("Não achei números ao lado de {}.", quoted(titles))
        }
        Unreadable::TooManySheets => format!(
            "O arquivo traz mais de {0} fichas, e cabem {0} por pessoa. Envie só as que vai usar.",
            Limit::Sheets.most()
        ),
        Unreadable::Over(limit) => mistakes::limit(*limit),
        Unreadable::Rows(problems) => return bad_rows(problems),
    };
    Message::note(format!(
        "⚠️ {text}\n`/ficha exportar` dá um modelo. Nada foi salvo."
    ))
}

fn quoted(texts: &[String]) -> String {
    list(texts.iter().map(|text| quote(text)), "e", 8)
}

fn missing_columns(missing: &[Column], unknown: &[String]) -> String {
    let headings = list(
        missing
            .iter()
            .map(|column| format!("**{}**", column.heading())),
        "e",
        10,
    );
    let mut text = match missing {
        [] => "Não achei as colunas dos números: vigor e as defesas no d8, ou habilidade, força e \
            pv em Dragões."
            .into(),
        [_] => format!("Falta a coluna {headings}."),
        _ => format!("Faltam as colunas {headings}."),
    };
    if !unknown.is_empty() {
        text += &format!(" Não entendi {}.", quoted(unknown));
    }
    text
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
        Cause::OtherGame { game, chosen_by } => {
    let why = chosen_by.map(|column| format!(", pela coluna **{}**", column.heading()));
    format!("Isso é do outro sistema. A ficha é de {}{}.", wording(*game).name, why.unwrap_or_default())
}
Cause::NoValue => "A fórmula deu erro, ou nunca foi calculada. Abra a planilha, confira a célula e salve de novo.".into(),
        Cause::Contradicts { line } => format!("A mesma ficha diz outra coisa na {line}ª linha."),
        Cause::Date => {
            "A planilha transformou isso numa data. Formate a célula como texto e digite de novo."
                .into()
        }
        Cause::NoNumbers => "Faltam os números dessa ficha.".into(),
        Cause::UnknownDeclaration(game, word) => mistakes::unknown_declaration(*game, word).cause,
        Cause::RepeatedColumn => "A coluna aparece duas vezes.".into(),
        Cause::ExtraCells => {
            "Há mais células do que colunas. Texto com vírgula vai entre aspas.".into()
        }
    };
    let tab = problem
        .place
        .tab
        .as_ref()
        .map(|tab| format!(" da aba {}", quote(tab)));
    format!(
        "- **Linha {}**{}{column}{value}: {cause}",
        problem.place.line,
        tab.unwrap_or_default()
    )
}

pub fn imported(
    names: &[Name],
    updated: usize,
    skipped: &Skipped,
    restore: Option<StashId>,
) -> Message {
    let mut text = format!(
        "✅ Importei {}: {}.",
        sheets(names.len()),
        text::names(names, "e")
    );
    if updated > 0 {
        text += &format!(
            "\nJá existia com o mesmo nome, e foi atualizada: {updated} de {}.",
            names.len()
        );
    }
    for (what, items) in [
        ("Colunas que deixei de fora", &skipped.columns),
        ("Linhas sem números, que li como títulos", &skipped.titles),
        ("Abas sem linha de títulos, que pulei", &skipped.tabs),
    ] {
        if !items.is_empty() {
            text += &format!(
                "\n{what}: {}.",
                text::list(items.iter().map(|item| quote(item)), "e", 5)
            );
        }
    }
    if !skipped.long_cells.is_empty() {
        let cells = skipped
            .long_cells
            .iter()
            .map(|cell| format!("linha {} ({} linhas)", cell.line, cell.lines));
        text += &format!(
            "\nCélulas de várias linhas: {}. Se faltou alguma ficha, confira as aspas ali.",
            list(cells, "e", 5)
        );
    }
    Message::note(text).buttons(restore.map(notes::restore_button))
}

pub fn exported(bytes: Vec<u8>, number: usize) -> Message {
    let text = match number {
        0 => "Você ainda não tem fichas, então aqui vai um modelo. Troque os exemplos e envie com \
            `/ficha importar`."
            .into(),
        _ => format!(
            "📋 {} em CSV. Edite numa planilha e envie de volta com `/ficha importar`.",
            sheets(number)
        ),
    };
    Message {
        file: Some(File {
            name: "fichas.csv",
            bytes,
            alt_text: None,
        }),
        ..Message::note(text)
    }
}

pub fn no_room(new: usize, room: usize) -> Message {
    notes::plain(format!(
        "O arquivo traz {}, e só cabem mais {room}. {} Nada foi salvo.",
        count(new, "ficha nova", "fichas novas"),
        mistakes::limit(Limit::Sheets)
    ))
}

pub fn download_failed() -> Message {
    notes::plain("Não consegui baixar o arquivo a tempo, e nada foi salvo. Envie de novo.")
}

pub fn restored(names: &[Name], again: StashId) -> Message {
    let text = format!("✅ De volta como antes: {}.", text::names(names, "e"));
    Message::note(text).buttons([notes::restore_button(again)])
}
