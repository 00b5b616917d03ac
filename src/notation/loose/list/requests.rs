//! Lines that ask for something else than a list: `encerrar`, `1d20`.

use crate::notation::loose::{
    Command, Doubt, Guess, Line,
    words::{Kind, Words},
};

/// Whole lines that ask for something else than a list.
const COMMANDS: [(&str, Command); 6] = [
    ("ajuda|help|socorro|como funciona|usa|usar?", Command::Help),
    (
        "encerrar|encerra|fim|terminar|termina|acabar|acabou|finalizar|parar|fechar|limpar|resetar|cancelar|end o|do|de? combate|luta?",
        Command::End,
    ),
    (
        "proximo|proxima|prox|next|passar|passa|passo|pular a|o? turno|vez|rodada?",
        Command::Next,
    ),
    ("desfazer|desfaz|voltar|undo", Command::Undo),
    (
        "entrar|entro|participar|join no|na? combate|luta?",
        Command::Join,
    ),
    (
        "rolar|rola|roll|comecar|comeca|iniciar|inicia|abrir|novo|nova|start|todos|geral|ver|lista|listar|ordem|painel|historico|equipe|ataque|dano|cura|ficha|status|mostrar|iniciativa|combate|grupo|jogadores a|o|pra|para|de? combate|luta|iniciativa|rodada|todos|ordem?",
        Command::Initiative,
    ),
];

pub fn command(words: &Words<'_>, text: &str) -> Option<Guess> {
    if words.len() == 1 && words.is(0, "eu") {
        return Some(Guess::Sure(Line::under(Command::Join, "")));
    }
    let is_all = |pattern| {
        words
            .matches(0, pattern)
            .is_some_and(|found| found.end == words.len())
    };
    let mut lines = Vec::new();
    if let Some(&(_, command)) = COMMANDS.iter().find(|(pattern, _)| is_all(pattern)) {
        lines.push(Line::under(command, ""));
    } else if words.kind(0) != Some(Kind::Letters) && is_all("+? A") {
        lines.extend([
            Line::under(Command::Initiative, ""),
            Line::under(Command::Join, ""),
        ]);
        lines.extend(words.dice(0).map(|_| Line::under(Command::Roll, text)));
    } else {
        return None;
    }
    Some(Guess::of(Some(Doubt::OtherCommand), lines))
}
