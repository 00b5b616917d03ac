//! An ordinary roll, said in words.

use super::{
    Cast, Command, Doubt, Guess, Line, attack, declaration, vocabulary,
    words::{Kind, Words},
};
use crate::{name, notation, resolver::Side};

/// Each says the same as its plain form, wherever it stands.
const PHRASES: [(&str, &str); 8] = [
    ("N dado|dados de|com N lado|lados|face|faces?", "{0}d{1}"),
    ("N dado|dados d|de N", "{0}d{1}"),
    ("dado de N lado|lados|face|faces?", "d{0}"),
    ("mais A", "+{0}"),
    ("menos A", "-{0}"),
    ("vezes N", "*{0}"),
    ("com? bonus|mod|modificador de|:? +? N", "+{0}"),
    ("com? + N de bonus|mod|modificador", "+{0}"),
];

/// Each changes the dice before it.
const SELECTIONS: [(&str, &str); 6] = [
    ("com? vantagem|vant|adv|advantage", "kh1"),
    ("com? desvantagem|desvant|dis|disadvantage", "kl1"),
    (
        ",|e? tira|tirando|descarta|descartando|sem|menos|ignora|ignorando|drop o? menor|lowest",
        "d1",
    ),
    (
        ",|e? tira|tirando|descarta|descartando|sem|menos|ignora|ignorando|drop o? maior|highest",
        "dh1",
    ),
    (
        ",|e? pega|pegando|fica|ficando|mantem|mantendo|vale com? o maior|melhor",
        "kh1",
    ),
    (
        ",|e? pega|pegando|fica|ficando|mantem|mantendo|vale com? o menor|pior",
        "kl1",
    ),
];

/// What a comment may have been meant as, after the formula.
const AFTERTHOUGHTS: [(&str, &str); 18] = [
    ("maior|acima|mais do? que|de N", " > {0}"),
    ("e? soma|somando|somar|com +? N", "+{0}"),
    ("em|o? dobro|dobrado|dobrada|critico", "*2"),
    ("pela|a? metade de?", "/2"),
    ("dividido por N", "/{0}"),
    ("N x", "#{0}"),
    ("pega|pegando|so? os? N maiores|melhores", "kh{0}"),
    ("pega|pegando|so? os? N menores|piores", "kl{0}"),
    ("o? maior|melhor", "kh1"),
    ("o? menor|pior", "kl1"),
    (
        "sucesso|sucessos|acerto|acertos com|em|no? N ou? +|mais?",
        ">>{0}",
    ),
    ("explosivo|explosivos|explodindo|explode", "!"),
    ("contra|vs? cd|dc|dt|ca|dif|dificuldade de|:? N", " >= {0}"),
    ("contra|vs N", " >= {0}"),
    ("+ A", "+{0}"),
    ("- A", "-{0}"),
    ("N vezes", "#{0}"),
    ("e|,? A", "+{0}"),
];

pub fn roll(text: &str, cast: &Cast) -> Guess {
    let plain = plain_form(text);
    let words = Words::new(&plain);
    if let Some(guess) = without_dice(&words, &plain, cast) {
        return guess;
    }
    if let Some(guess) = other_request(&words, &plain) {
        return guess;
    }
    let Ok(line) = notation::dice_line(&plain) else {
        return Guess::of(Some(Doubt::Stray(text.into())), sums(&words));
    };
    let (doubt, likelier) = match counted(&line.text) {
        Some(counted) => (Doubt::Comparison, vec![Line::same(counted)]),
        None => (
            Doubt::Stray(line.comment.clone()),
            afterthoughts(&line.text, &line.comment, cast),
        ),
    };
    if !likelier.is_empty() {
        return Guess::of(Some(doubt), [likelier, vec![Line::same(plain)]].concat());
    }
    if plain == text {
        Guess::AsTyped
    } else {
        Guess::Sure(Line::same(plain))
    }
}

/// `d20 secreto` would be rolled in public, and `3x 1d6` would roll one die.
fn other_request(words: &Words<'_>, text: &str) -> Option<Guess> {
    let secrecy = (0..words.len()).find_map(|at| {
        let found = words.matches(at, "em? secreto|secreta|segredo|oculto|escondido|privado")?;
        let follows_formula = matches!(
            words.kind(at.checked_sub(1)?),
            Some(Kind::Dice | Kind::Number)
        );
        (follows_formula && found.end == words.len()).then_some(at)
    });
    let (line, typed) = if let Some(at) = secrecy {
        (
            Line::under(Command::SecretRoll, words.typed(0..at)),
            words.typed(at..words.len()),
        )
    } else {
        let times = words
            .matches(0, "N x|vezes")
            .filter(|found| words.dice(found.end).is_some())?;
        let repeated = times.fill("{0}#") + words.typed(times.end..words.len());
        (Line::same(repeated), words.typed(0..times.end))
    };
    let mut lines = vec![line, Line::same(text)];
    lines.retain(reads);
    Some(Guess::of(Some(Doubt::Stray(typed.into())), lines))
}

fn plain_form(text: &str) -> String {
    let mut text = text.to_owned();
    // Each pass mends one phrase, and no line has more than a few.
    for _ in 0..12 {
        match mended(&Words::new(&text)) {
            Some(plainer) => text = name::tidy(&plainer),
            None => break,
        }
    }
    text
}

fn mended(words: &Words<'_>) -> Option<String> {
    let pasted = words
        .matches(0, "/|!|. r|roll|rolar|rola")
        .or(words.matches(0, "r|roll|rolar|rola|rolo|role|joga|jogar|jogo"));
    if let Some(pasted) = pasted
        && (words.number(pasted.end).is_some()
            || words.dice(pasted.end).is_some()
            || words.is(0, "/ !"))
    {
        return Some(words.replaced(0..pasted.end, ""));
    }
    let first_die = (0..words.len()).find(|&at| words.dice(at).is_some());
    for at in 0..words.len() {
        if words.kind(at) == Some(Kind::Letters)
            && let (Some(count), Some((None, Some(sides)))) = (words.number(at), words.dice(at + 1))
        {
            return Some(words.replaced(at..at + 2, &format!("{count}d{sides}")));
        }
        let follows_formula =
            at > 0 && matches!(words.kind(at - 1), Some(Kind::Number | Kind::Dice));
        if let Some((plain, end)) = words.lookup(at, &PHRASES)
            && (follows_formula || plain.contains('d') && !plain.starts_with(['+', '-']))
        {
            return Some(words.replaced(at..end, &plain));
        }
        if let (Some(die), Some((selection, end))) = (first_die, words.lookup(at, &SELECTIONS)) {
            let (count, sides) = words.dice(die)?;
            let is_advantage = words.is(
                end - 1,
                "vantagem vant adv advantage desvantagem desvant dis disadvantage",
            );
            let count = match count.unwrap_or(1) {
                1 if is_advantage => 2,
                2 => 2,
                several if several > 2 && !is_advantage => several,
                _ => return None,
            };
            let rest = words.replaced(at..end, "");
            let rest = Words::new(&rest);
            let die = (0..rest.len()).find(|&at| rest.dice(at).is_some())?;
            let is_selected = rest.is_glued(die + 1) && rest.kind(die + 1) == Some(Kind::Letters);
            return (!is_selected).then(|| {
                rest.replaced(
                    die..die + 1,
                    &format!("{count}d{}{selection}", sides.unwrap_or(6)),
                )
            });
        }
    }
    None
}

/// A line with no die in it, or with a colour for its dice.
fn without_dice(words: &Words<'_>, text: &str, cast: &Cast) -> Option<Guess> {
    if (0..words.len()).any(|at| words.dice(at).is_some()) || notation::holds_dice(text) {
        return None;
    }
    let start = words.past(0, "teste de");
    let saved = cast.abilities.rolls.iter().find_map(|(name, line)| {
        let rest = words.typed(start..words.len());
        Some(format!(
            "{line} {} {name}",
            &rest[notation::end_of_name(rest, name)?..]
        ))
    });
    if let Some(line) = saved {
        return Some(Guess::Sure(Line::same(name::tidy(&line))));
    }
    if notation::skill_line(text).is_ok_and(|line| line.is_some()) {
        return Some(Guess::AsTyped);
    }
    let names_attack = cast
        .abilities
        .attacks
        .iter()
        .any(|name| notation::end_of_name(text, name).is_some());
    if names_attack || (0..words.len()).any(|at| vocabulary::colour(words.key(at)).is_some()) {
        return Some(attack(text, cast).under(Command::Attack));
    }
    let lines = match words.number(0) {
        Some(number) if words.is(1, "dado dados") => [6, 8, 20, 10]
            .map(|sides| Line::same(format!("{number}d{sides}")))
            .into(),
        Some(number)
            if words.len() == 1
                || words.is(1, "+ -")
                    && words.len() == 3
                    && [4, 6, 8, 10, 12, 20, 100].contains(&number) =>
        {
            vec![
                Line::same(words.replaced(0..1, &format!("d{number}"))),
                Line::same(text),
            ]
        }
        Some(1) if let Some(range) = words.matches(1, "a|ate N") => {
            vec![Line::same(range.fill("d{0}"))]
        }
        None if words.len() == 2 && words.matches(0, "+|- N").is_some() => ["d20", "d6"]
            .map(|die| Line::same(format!("{die}{text}")))
            .into(),
        _ if words.is(0, "iniciativa") => {
            vec![Line::under(Command::Initiative, ""), Line::same("d6")]
        }
        _ if words.is(0, "moeda cara") => vec![Line::same("d2")],
        _ if words.is(0, "dado") => ["d6", "d20"].map(Line::same).into(),
        _ if words.is(0, "vantagem") => vec![Line::same("2d20kh1")],
        _ => return Some(Guess::AsTyped),
    };
    let doubt = if words.is(0, "iniciativa") {
        Doubt::OtherCommand
    } else {
        Doubt::NoDie
    };
    Some(Guess::of(
        Some(doubt),
        lines.into_iter().filter(reads).collect(),
    ))
}

fn reads(line: &Line) -> bool {
    matches!(line.command, Command::Initiative) || notation::dice_line(&line.text).is_ok()
}

/// `2d6 e 1d4`, or `d20 5`.
fn sums(words: &Words<'_>) -> Vec<Line> {
    let is_term = |at: &usize| matches!(words.kind(*at), Some(Kind::Dice | Kind::Number));
    let only_joins = (0..words.len()).all(|at| is_term(&at) || words.is(at, "e , +"));
    let terms: Vec<&str> = (0..words.len())
        .filter(is_term)
        .map(|at| words.key(at))
        .collect();
    Vec::from_iter(
        Some(Line::same(terms.join("+")))
            .filter(|line| only_joins && terms.len() > 1 && reads(line)),
    )
}

/// `5d8>=5` as a count of dice, where the sum could hardly fail.
fn counted(formula: &str) -> Option<String> {
    let words = Words::new(formula);
    let (count, sides) = words.dice(0)?;
    let comparison = words
        .matches(1, "> =? N")
        .filter(|found| found.end == words.len())?;
    let goal = words
        .number(comparison.end - 1)?
        .saturating_add(u32::from(!words.is(2, "=")));
    let count = count?;
    let is_of_one_die = goal <= sides? && (count > 2 || goal <= count);
    is_of_one_die.then(|| format!("{}>>{goal}", words.key(0)))
}

/// What a comment could have meant, if it holds dice, numbers or a colour.
fn afterthoughts(formula: &str, comment: &str, cast: &Cast) -> Vec<Line> {
    let words = Words::new(comment);
    let is_pool = Words::new(formula)
        .dice(0)
        .is_some_and(|(_, sides)| sides == Some(8));
    if is_pool && words.matches(0, "de? C").is_some() {
        let mut lines = attack(&format!("{formula} {comment}"), cast)
            .under(Command::Attack)
            .lines();
        lines.retain(|line| declaration::reads(&line.text, cast, Side::Attack));
        return lines;
    }
    for at in 0..words.len() {
        let Some((meaning, end)) = words.lookup(at, &AFTERTHOUGHTS) else {
            continue;
        };
        // A number in the middle of words is part of them: `no goblin 2`.
        let is_in_words = words.number(end - 1).is_some()
            && !words.is(at, "+ -")
            && meaning.starts_with('+')
            && (at > 0 || words.kind(end - 1) == Some(Kind::Letters));
        let is_mere_word = words.number(end - 1).is_none()
            && words.dice(end - 1).is_none()
            && meaning.starts_with('k')
            && (at > 0 || end < words.len());
        if is_in_words || is_mere_word || (words.is(at, "-") && words.is_glued(at)) {
            continue;
        }
        let rest = words.replaced(at..end, "");
        let text = match meaning.strip_prefix('#') {
            Some(times) => format!("{times}#{formula} {rest}"),
            None if meaning.starts_with(['*', '/']) && formula.contains(['+', '-']) => {
                format!("({formula}){meaning} {rest}")
            }
            None => format!("{formula}{meaning} {rest}"),
        };
        return Vec::from_iter(Some(Line::same(name::tidy(&text))).filter(reads));
    }
    // No line says it better, but it must not pass for part of the roll.
    let is_an_order = |at| {
        words
            .matches(at, "por|de|rerrola|rerrolando|reroll|explode N")
            .is_some()
    };
    if (0..words.len()).any(is_an_order) {
        return vec![Line::same(format!("{formula} {comment}"))];
    }
    if (0..words.len()).any(|at| words.is(at, "vantagem desvantagem")) {
        return Vec::from_iter(Some(Line::same(format!("2#{formula}"))).filter(reads));
    }
    Vec::new()
}
