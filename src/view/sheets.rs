//! Sheets, and how an import or export went.

use super::{
    Button, Card, File, Message, Style, fighters, mistakes,
    words::{self, BRAND, bold, count, dotted, escape, quote, when},
};
use crate::{
    app::{Control, SheetNews},
    name::Name,
    notation::{
        Sheet,
        spreadsheet::{Cause, Problem, Unreadable},
    },
    table::Stamp,
};

fn sheets(number: usize) -> String {
    count(number, "ficha", "fichas")
}

pub fn sheet(sheet: &Sheet, news: &SheetNews) -> Message {
    let game = sheet.stats.game();
    let card = Card::first_fitting([300, 120, 60].map(|room| {
        let mut lines = vec![fighters::stats(sheet.stats, sheet.advantage), String::new()];
        lines.extend(
            sheet
                .attacks
                .iter()
                .map(|attack| format!("⚔️ {} · {}", bold(&attack.name), escape(words::cut(&attack.text, room)))),
        );
        lines.push(match sheet.attacks.is_empty() {
            true => format!("-# Salve os ataques com `/ficha ataque`. Uma jogada: `{}`", words::attack_example(game)),
            false => "-# Use os ataques pelo nome em `/ataque`, ou em **Atacar** no combate.".into(),
        });
        Card::new(format!("📋 {} · {}", escape(&sheet.name), words::game(game)), BRAND, lines)
    }));
    let text = match news {
        SheetNews::Shown => None,
        SheetNews::Created => Some("✅ Ficha criada. Num combate, é só tocar em **Entrar**.".into()),
        SheetNews::Updated => Some("✅ Ficha atualizada. Quem já está em combate segue com os números antigos.".into()),
        SheetNews::Learned(attack) => Some(format!("✅ Ataque {} salvo.", bold(attack))),
        SheetNews::Restored => Some("✅ Está de volta.".into()),
    };
    Message { text, ..Message::private(card) }
}

pub fn list(all: &[Sheet]) -> Message {
    if all.is_empty() {
        return Message::note(
            "Você ainda não tem fichas. Crie uma com `/ficha d8` ou `/ficha dragoes`, ou traga uma planilha com `/ficha importar`.",
        );
    }
    let title = format!("📋 {}", sheets(all.len()));
    let line = |sheet: &Sheet| {
        let attacks = when(!sheet.attacks.is_empty(), &count(sheet.attacks.len(), "ataque", "ataques"));
        dotted([bold(&sheet.name), words::game(sheet.stats.game()).into(), attacks])
    };
    let names = all.chunks(10).map(|some| dotted(some.iter().map(|sheet| escape(&sheet.name))));
    let footer = "/ficha ver com um nome mostra a ficha inteira; /ficha exportar traz todas.";
    let cards = [all.iter().map(line).collect(), names.collect()]
        .map(|lines| Card { footer: footer.into(), ..Card::new(&title, BRAND, lines) });
    Message::private(Card::first_fitting(cards))
}

pub fn deleted(sheet: &Name, attack: Option<&Name>, keepsake: Stamp) -> Message {
    let text = match attack {
        Some(attack) => format!("🗑️ Ataque {} apagado da ficha {}.", bold(attack), bold(sheet)),
        None => format!("🗑️ Ficha {} apagada.", bold(sheet)),
    };
    Message::note(text).buttons([Button::new("Restaurar", Style::Primary, Control::Restore(keepsake))])
}

pub fn imported(names: &[Name], updated: usize, ignored: &[String]) -> Message {
    let mut text = format!("✅ Importei {}: {}.", sheets(names.len()), words::names(names, "e"));
    if updated > 0 {
        text += &format!("\nJá existia com o mesmo nome, e foi atualizada: {updated} de {}.", names.len());
    }
    if !ignored.is_empty() {
        text += &format!(
            "\nColunas que não conheço e deixei de fora: {}.",
            words::list(ignored.iter().map(|heading| quote(heading)), "e", 5)
        );
    }
    Message::note(text)
}

pub fn exported(bytes: Vec<u8>, number: usize) -> Message {
    let text = match number {
        0 => "Você ainda não tem fichas, então aqui vai um modelo. Troque os exemplos e envie com `/ficha importar`."
            .into(),
        _ => format!("📋 {} em CSV. Edite numa planilha e envie de volta com `/ficha importar`.", sheets(number)),
    };
    Message { file: Some(File { name: "fichas.csv", bytes, alt_text: None }), ..Message::note(text) }
}

pub fn unreadable(why: &Unreadable) -> Message {
    let text = match why {
        Unreadable::NotText => {
            "Esse arquivo não é um CSV. Na planilha, use **Salvar como** ou **Fazer download** e escolha **CSV**."
                .into()
        }
        Unreadable::NoHeader => {
            "Não achei a linha de títulos do CSV, com `nome`, `sistema`, `vigor` e as outras colunas.".into()
        }
        Unreadable::NoSheets => "O arquivo tem a linha de títulos, mas nenhuma ficha embaixo dela.".into(),
        Unreadable::Over(limit) => mistakes::limit(*limit),
        Unreadable::Rows(problems) => return bad_rows(problems),
    };
    Message::note(format!("⚠️ {text}\n`/ficha exportar` dá um modelo. Nada foi salvo."))
}

fn bad_rows(problems: &[Problem]) -> Message {
    const SHOWN: usize = 10;
    let lines: Vec<String> = problems.iter().map(problem).collect();
    let file =
        (lines.len() > SHOWN).then(|| File { name: "problemas.md", bytes: lines.join("\n").into(), alt_text: None });
    let footer = when(file.is_some(), &format!("O arquivo lista todos os {} problemas.", lines.len()));
    let card = Card { footer, ..Card::new("", words::GREY, lines.into_iter().take(SHOWN).collect()) };
    Message { card: Some(card), file, ..Message::note("⚠️ Nada foi salvo. Corrija o arquivo e envie de novo:") }
}

fn problem(problem: &Problem) -> String {
    let column = problem.column.map(|column| format!(", coluna **{}**", column.heading())).unwrap_or_default();
    let value = when(!problem.value.is_empty(), &format!(" ({})", quote(&problem.value)));
    let cause = match &problem.cause {
        Cause::Mistake(mistake) => mistakes::explain(mistake).0,
        Cause::Missing => "Falta preencher.".into(),
        Cause::NotYesOrNo => "Use sim ou não.".into(),
        Cause::UnknownGame => "Use d8 ou dragões.".into(),
        Cause::OtherGame => "Isso é do outro sistema.".into(),
        Cause::Contradicts { line } => format!("A mesma ficha diz outra coisa na {line}ª linha."),
        Cause::RepeatedColumn => "A coluna aparece duas vezes.".into(),
        Cause::ExtraCells => "Há mais células do que colunas. Texto com vírgula vai entre aspas.".into(),
    };
    format!("- **Linha {}**{column}{value}: {cause}", problem.line)
}
