//! A fighter's numbers and details in a player's words: `com 5 de vida`, `10hp`, `defesa 4 3 2`.

use super::{
    vocabulary,
    words::{Kind, Words},
};

const LABELS: [(&str, &str); 15] = [
    ("pontos|ponto|pts de? vida", "vida"),
    ("pontos|ponto|pts de? defesa", "pd"),
    ("pontos|ponto|pts de? magia|mana", "pm"),
    ("segundo? folego", "fôlego"),
    ("vigor|vig", "vigor"),
    ("vida|vidas|hp|saude", "vida"),
    ("pv|pvs", "pv"),
    ("defesa|def|defesas .? de|contra? C", "defesa {0}"),
    ("defesa|def|defesas", "defesa"),
    ("habilidade|hab", "habilidade"),
    ("forca|for", "força"),
    ("armadura|arm", "armadura"),
    ("pd|pds", "pd"),
    ("poder", "poder"),
    ("pm|pms|mana", "pm"),
];

/// These count only among other numbers, as each could be part of a name.
const LESSER_LABELS: [(&str, &str); 6] = [
    ("C", "defesa {0}"),
    (
        "rerrola|rerrolagem|rerrolagens|rerola|rerolagem|reroll|rr",
        "rerrola",
    ),
    ("ferimento|ferimentos", "ferimentos"),
    ("h", "habilidade"),
    ("f", "força"),
    ("a", "armadura"),
];

/// Left in a name, these would be lost, and some would give a secret away.
const NAME_FLAGS: [(&str, &str); 8] = [
    ("do bestiario|catalogo", "pronto"),
    ("ficha|fichas? pronto|pronta|prontos|prontas", "pronto"),
    ("aliado|aliada|aliados|aliadas", "aliado"),
    (
        "joga|jogam|jogando sozinho|sozinha|sozinhos|sozinhas",
        "automático",
    ),
    (
        "no? automatico|automatica|automaticos|automaticas|auto",
        "automático",
    ),
    ("no? manual|manuais", "manual"),
    (
        "oculto|oculta|ocultos|ocultas|escondido|escondida|escondidos|escondidas",
        "oculto",
    ),
    ("de|em|na? tocaia|emboscada|emboscado|emboscados", "tocaia"),
];

const FLAGS: [(&str, &str); 6] = [
    ("N turnos", "{0} turnos"),
    ("secreto|secreta", "oculto"),
    ("amigo|amiga", "aliado"),
    ("vantagem de|na|em? iniciativa", "iniciativa"),
    ("iniciativa", "iniciativa"),
    ("esquiva", "esquiva"),
];

/// What a misspelt label is compared with.
const KEYWORDS: &str = "vigor vida defesa defesas habilidade forca armadura iniciativa oculto aliado esquiva poder rerrola fisica energia mistica ataque";

pub fn nearest_label(key: &str) -> Option<&'static str> {
    vocabulary::nearest(key, KEYWORDS)
}

fn label(words: &Words<'_>, at: usize, among_numbers: bool) -> Option<(String, usize)> {
    let is_initial = words.key(at).len() == 1
        && words.is_glued(at + 1)
        && words.matches(at + 2, "h|f|a|pv|,").is_some();
    let lesser = || {
        words
            .lookup(at, &LESSER_LABELS)
            .filter(|_| among_numbers || is_initial)
    };
    words.lookup(at, &LABELS).or_else(lesser)
}

/// The detail that starts here, as the strict grammar has it, and where it ends.
pub fn detail(words: &Words<'_>, at: usize, among_numbers: bool) -> Option<(String, usize)> {
    if let Some((label, end)) = label(words, at, among_numbers) {
        let start = words.past(end, ": = de");
        let value = words.number(start)?;
        if label == "defesa"
            && let Some(three) = words.matches(start, "N /|-|,? N /|-|,|e? N")
            && number_first(words, three.end - 1, true).is_none()
        {
            return Some((three.fill("defesa {0}/{1}/{2}"), three.end));
        }
        if label.starts_with('v')
            && let Some(two) = words.matches(start, "N + N")
            && words.is_glued(start + 1)
        {
            return Some((format!("{label} {}", two.fill("{0}+{1}")), two.end));
        }
        return Some((
            format!("{label} {value}"),
            words.past(start + 1, "dado dados"),
        ));
    }
    number_first(words, at, among_numbers).or_else(|| {
        let flag = words.lookup(at, &NAME_FLAGS).or(words.lookup(at, &FLAGS));
        flag.filter(|_| among_numbers)
    })
}

/// `aranha de tocaia`. With a capital, as in `Rei Oculto`, the word is part of the name.
pub fn flag_after_name(words: &Words<'_>, at: usize) -> Option<(String, usize)> {
    let (flag, end) = words.lookup(at, &NAME_FLAGS)?;
    let is_plain = words.typed(end - 1..end).starts_with(char::is_lowercase);
    let ends_name = words.kind(end) != Some(Kind::Letters)
        || words.is(end, "e com vs contra")
        || detail(words, end, true).is_some();
    (is_plain && ends_name).then_some((flag, end))
}

/// `5 de vida`, `10hp` or `3 vigor 2 defesa`, but not the 2 of `Goblin 2 vigor 3`.
fn number_first(words: &Words<'_>, at: usize, among_numbers: bool) -> Option<(String, usize)> {
    let value = words
        .number(at)
        .or(words.dice(at).and_then(|(count, _)| count))?;
    let start = words.past(words.past(at + 1, "dado dados"), "de em na");
    let (label, end) = label(words, start, among_numbers && words.key(start).len() > 1)?;
    let is_linked = start > at + 1 || words.is_glued(start);
    let has_own_number = words.kind(words.past(end, ": =")) == Some(Kind::Number)
        && number_first(words, end, true).is_none();
    (is_linked || !has_own_number).then_some((format!("{label} {value}"), end))
}

/// `pv` beside a defence of the d8 game is its life.
pub fn in_one_game(details: &[String]) -> Vec<String> {
    let has = |start: &str| details.iter().any(|detail| detail.starts_with(start));
    let is_d8 = (has("defesa") || has("ataque")) && !has("habilidade") && !has("força");
    details
        .iter()
        .map(|detail| match detail.strip_prefix("pv ") {
            Some(life) if is_d8 => format!("vida {life}"),
            Some(_) | None => detail.clone(),
        })
        .collect()
}
