//! Lines that ask for something else than a list: `encerrar`, `1d20`, `remover Orc`.

use crate::notation::{
    self,
    loose::{
        Cast, Command, Doubt, Guess, Line, numbers, vocabulary,
        words::{Kind, Words},
    },
};

/// A line of these words alone is a request. The first row that holds one of them says which.
const REQUESTS: [(&str, Command); 7] = [
    ("ajuda help socorro como funciona", Command::Help),
    (
        "encerrar encerra encerrado fim terminar termina terminou acabar acaba acabou finalizar \
         finaliza parar fechar fecha limpar limpa resetar reset zerar cancelar cancela end stop",
        Command::End,
    ),
    (
        "proximo proxima prox next passar passa passo pular pula seguinte avancar",
        Command::Next,
    ),
    ("desfazer desfaz voltar volta undo", Command::Undo),
    ("sair saio fugir fujo", Command::Remove),
    ("entrar entro participar join", Command::Join),
    (
        "rolar rola roll comecar comeca iniciar inicia inicio abrir abre criar novo nova start bora \
         vamos partiu todos geral ver lista listar ordem painel historico equipe ataque dano cura \
         ficha status mostrar mostra quem iniciativa iniciativas combate luta batalha briga turno \
         turnos vez rodada grupo jogadores pausar continuar teste modo regras",
        Command::Initiative,
    ),
];

const REMOVING: &str = "remover|remove|tirar|tira|excluir|retirar o|a|os|as?";

pub fn request(words: &Words<'_>, text: &str, cast: &Cast) -> Option<Guess> {
    if words.len() == 1 && words.is(0, "eu") {
        return Some(Guess::Sure(Line::under(Command::Join, "")));
    }
    if let Some(names) = without_initiatives(words, cast) {
        let lines = lists([&names, text], cast);
        return Some(Guess::of(Some(Doubt::Initiatives), lines));
    }

    let mut lines = Vec::new();
    let is_only_a_roll = words.kind(0) != Some(Kind::Letters)
        && words
            .matches(0, "+? A")
            .is_some_and(|found| found.end == words.len());
    if let Some(command) = command(words) {
        let whom = if command == Command::Remove { "eu" } else { "" };
        lines.push(Line::under(command, whom));
    } else if is_only_a_roll {
        lines.push(Line::under(Command::Initiative, ""));
        lines.push(Line::under(Command::Join, ""));
        let is_a_roll = words.dice(0).is_some() && notation::dice_line(text).is_ok();
        lines.extend(is_a_roll.then(|| Line::under(Command::Roll, text)));
    } else {
        let verb = words.matches(0, REMOVING)?;
        // `tira 2 do ogro` takes life, and no fighter.
        if words.matches(verb.end, "N de|do|da").is_some() {
            return None;
        }
        let whom = words.typed(verb.end..words.len());
        lines.extend((!whom.is_empty()).then(|| Line::under(Command::Remove, whom)));
        lines.extend(lists([text], cast));
    }
    Some(Guess::of(Some(Doubt::OtherCommand), lines))
}

/// Those that the strict grammar reads.
fn lists<const N: usize>(texts: [&str; N], cast: &Cast) -> Vec<Line> {
    let readable = texts
        .into_iter()
        .filter(|text| super::read(text, cast).is_ok());
    readable.map(Line::same).collect()
}

pub fn is_request_word(key: &str) -> bool {
    REQUESTS.iter().any(|(list, _)| vocabulary::has(list, key))
}

fn command(words: &Words<'_>) -> Option<Command> {
    let is_known = |at: usize| {
        words.kind(at) == Some(Kind::Sign)
            || vocabulary::is_glue(words.key(at))
            || words.is(at, "isso aqui mundo")
            || is_request_word(words.key(at))
    };
    if !(0..words.len()).all(is_known) {
        return None;
    }
    let is_said = |list: &str| (0..words.len()).any(|at| words.is(at, list));
    match REQUESTS.iter().find(|(list, _)| is_said(list)) {
        Some(&(_, command)) => Some(command),
        // `quero jogar` names nobody.
        None => (words.len() > 1 && is_said(vocabulary::VERBS)).then_some(Command::Join),
    }
}

/// The names alone, if each has a number that looks like its initiative: `Lira 15, Orc 8`, `Lira +2`.
fn without_initiatives(words: &Words<'_>, cast: &Cast) -> Option<String> {
    let mut names = Vec::new();
    let mut is_surely_rolled = false;
    let mut highest = 0;
    let mut start = 0;
    while start < words.len() {
        let end = words.end_of_run(start, ",");
        let is_of_name = |&at: &usize| {
            words.kind(at) == Some(Kind::Letters)
                && !words.is(at, "x e")
                && numbers::detail(words, at, true).is_none()
        };
        let last = (start..end).take_while(is_of_name).last()?;
        let number = words.matches(last + 1, "+|:|=? N")?;
        let is_in_digits = words.kind(end - 1) == Some(Kind::Number);
        let is_existing = cast.is_known(words.typed(start..end));
        if number.end != end || !is_in_digits || is_existing {
            return None;
        }
        let name = words.typed(start..last + 1);
        let value = words.number(end - 1)?;
        // `Lobo 7` is no initiative beside a Lobo 6.
        let is_far_number = value > 5 && !cast.is_known(&format!("{name} {}", value - 1));
        is_surely_rolled |= end > last + 2
            || crate::name::key(name) == cast.user.key()
            || (is_far_number && cast.is_known(name));
        highest = highest.max(value);
        names.push(name);
        start = end + 1;
    }
    let is_repeated = |(place, name): (usize, &&str)| names[..place].contains(name);
    let are_all_different = names.len() > 1 && !names.iter().enumerate().any(is_repeated);
    (is_surely_rolled || (are_all_different && (3..=30).contains(&highest)))
        .then(|| names.join(", "))
}
