//! Finding fighters and abilities anywhere in a line, and telling who acts from whom it is done to.

use std::ops::Range;

use super::{
    Cast,
    vocabulary::{self, ARTICLES, DICE, GIVING, PREPOSITIONS, VERBS},
    words::{Kind, Words},
};
use crate::name::{self, Fit, Name, Spelling};

/// A name has room for few words.
const LONGEST: usize = 7;

/// The longest whole name that starts here, and where it ends.
pub fn whole_name<'n>(
    words: &Words<'_>,
    at: usize,
    names: impl Iterator<Item = &'n Name> + Clone,
) -> Option<(&'n Name, usize)> {
    let first = words.key(at);
    let mut candidates = names
        .filter(|name| !first.is_empty() && name.key().starts_with(first))
        .peekable();
    candidates.peek()?;
    let last = words.end_of_run(at, ",").min(at + LONGEST);
    (at + 1..=last).rev().find_map(|end| {
        let spelling = Spelling::of(words.typed(at..end));
        let found = candidates
            .clone()
            .find(|name| spelling.fit(name).is_some_and(Fit::is_whole_name))?;
        Some((found, end))
    })
}

/// Takes every one of these names that the line holds whole, and gives each with its place.
pub fn take_whole(words: &mut Words<'_>, names: &[Name]) -> Vec<(Name, Range<usize>)> {
    let mut found = Vec::new();
    for at in 0..words.len() {
        // An ability called Energia does not stand in the way of `energia 5`.
        let is_pool = words.matches(at, "C N").is_some();
        if !is_pool && let Some((name, end)) = whole_name(words, at, names.iter()) {
            words.take(at..end);
            found.push((name.clone(), at..end));
        }
    }
    found
}

/// Takes a word that is part of just one of these names.
pub fn take_part(words: &mut Words<'_>, names: &[Name]) -> Option<Name> {
    for at in 0..words.len() {
        let key = words.key(at);
        if words.kind(at) != Some(Kind::Letters) || key.len() < 3 || vocabulary::is_ours(key) {
            continue;
        }
        if let Some((_, fitting)) = name::best(&Spelling::of(key), names, |name| name)
            && fitting.iter().all(|other| other.same(fitting[0]))
        {
            words.take(at..at + 1);
            return Some(fitting[0].clone());
        }
    }
    None
}

#[derive(Default)]
pub struct Roles {
    pub actor: Option<String>,
    pub targets: Vec<String>,
    /// Where a target starts that no `e` or comma joins to the one before.
    breaks: Vec<usize>,
    /// A target follows a word such as `menos`, which no plain line can say.
    pub excludes: bool,
}

impl Roles {
    pub fn is_unclear(&self) -> bool {
        !self.breaks.is_empty()
    }

    /// What could follow a plain line to aim it: each run of targets, and then all of them.
    pub fn aims(&self) -> Vec<String> {
        if self.targets.is_empty() {
            return vec![String::new()];
        }
        let edges = [&[0], &self.breaks[..], &[self.targets.len()]].concat();
        let runs = edges
            .windows(2)
            .filter_map(|edge| self.targets.get(edge[0]..edge[1]));
        let mut aims: Vec<String> = runs
            .chain([&self.targets[..]])
            .map(|run| format!(" em {}", run.join(" e ")))
            .collect();
        aims.dedup();
        aims
    }
}

/// Takes the fighters that a line names. `ability` is where it names one, if it does.
pub fn take_fighters(words: &mut Words<'_>, cast: &Cast, ability: Option<Range<usize>>) -> Roles {
    let mut roles = Roles::default();
    let mut end_of_targets = None;
    let mut at = 0;
    while at < words.len() {
        let Some((names, end)) = fighters_at(words, at, cast) else {
            at += 1;
            continue;
        };
        let is_own = cast
            .fighters
            .iter()
            .any(|one| one.is_own && one.name.as_str() == names[0]);
        let could_act = roles.actor.is_none() && names.len() == 1;
        if could_act
            && acts(
                words,
                at..end,
                is_own,
                roles.targets.is_empty(),
                ability.as_ref(),
            )
        {
            roles.actor = names.into_iter().next();
        } else {
            let lead = lead_of(words, at);
            let between = end_of_targets.replace(end).unwrap_or(lead)..lead;
            if between
                .clone()
                .any(|place| !words.is(place, "e , + tambem"))
            {
                roles.breaks.push(roles.targets.len());
                words.take_any("ou");
            }
            roles.excludes |= between
                .into_iter()
                .any(|place| words.is(place, "menos exceto fora sem nao"));
            roles.targets.extend(names);
            words.take(lead..at);
        }
        words.take(at..end);
        at = end;
    }
    roles
}

/// Where the words that lead to a name start: `no`, `contra o`, `alvo:`.
fn lead_of(words: &Words<'_>, at: usize) -> usize {
    let mut start = at;
    if vocabulary::has(ARTICLES, words.before(start, 1)) || words.before(start, 1) == ":" {
        start -= 1;
    }
    if vocabulary::has(PREPOSITIONS, words.before(start, 1)) {
        start -= 1;
    }
    start
}

fn acts(
    words: &Words<'_>,
    name: Range<usize>,
    is_own: bool,
    is_first: bool,
    ability: Option<&Range<usize>>,
) -> bool {
    let lead = lead_of(words, name.start);
    let earlier = words.before(lead, 1);
    if words.is(lead, PREPOSITIONS) {
        return false;
    }
    let owns_ability = vocabulary::has("de do da", earlier)
        && ability.is_some_and(|ability| ability.end + 1 == lead);
    if vocabulary::has("atacante personagem pelo pela", earlier)
        || (is_own && (earlier == "com" || owns_ability))
    {
        return true;
    }
    let opens_line = is_first && (0..lead).all(|at| words.is(at, "eu o a agora e ai entao"));
    // `ogro ataca` names who acts, and `ogro, ataco` whom.
    let verb = words.key(name.end);
    let gives = words.is(name.end, GIVING) && words.number(name.end + 1).is_some();
    let is_subject = (words.is(name.end, VERBS) || gives) && !verb.ends_with('o');
    let is_hit =
        words.is(name.end, "toma leva") && words.matches(name.end + 1, "N dados? C").is_some();
    opens_line && !is_hit && (is_own || is_subject)
}

/// The fighters or the group that start here, as the strict grammar would have them, and where they end.
fn fighters_at(words: &Words<'_>, at: usize, cast: &Cast) -> Option<(Vec<String>, usize)> {
    let fighters = || cast.fighters.iter().map(|one| &one.name);
    if let Some((name, end)) = whole_name(words, at, fighters().chain(&cast.others)) {
        let (more, end) = numbered(words, end, &name.stem_and_number().0, cast, "e ,");
        return Some(([vec![name.to_string()], more].concat(), end));
    }
    if cast.fighters.is_empty() {
        return None;
    }
    let place = vocabulary::ordinal(words.key(at)).map(|place| (place, at + 1));
    let place = place.or_else(|| {
        Some((words.number(at)?, at + 2))
            .filter(|_| words.is_glued(at + 1) && words.is(at + 1, "o a °"))
    });
    if let Some((place, from)) = place
        && let Some((stem, end)) = stem_at(words, from, cast)
    {
        return Some((vec![stem.numbered(place).to_string()], end));
    }
    if let Some((stem, end)) = stem_at(words, at, cast) {
        let (names, later) = numbered(words, end, &stem, cast, "");
        if names.is_empty() {
            return Some((vec![words.typed(at..end).into()], end));
        }
        return Some((names, later));
    }
    let lead = lead_of(words, at);
    let is_expected = lead < at || vocabulary::has(VERBS, words.before(at, 1));
    if let Some(everybody) = words
        .matches(at, "todos|todas|geral")
        .or(words.matches(at, "todo mundo"))
        && (is_expected || at == 0)
        && fighters_at(words, words.past(everybody.end, "os as"), cast).is_none()
    {
        return Some((vec!["todos".into()], everybody.end));
    }
    if is_expected && words.is(at, "mim") {
        return Some((vec!["mim".into()], words.past(at + 1, "mesmo mesma")));
    }
    part_of_name(words, at, cast, is_expected)
}

/// What numbered fighters are called before their numbers, in the singular or the plural.
fn stem_at(words: &Words<'_>, at: usize, cast: &Cast) -> Option<(Name, usize)> {
    let start: String = words.key(at).chars().take(2).collect();
    if start.is_empty() {
        return None;
    }
    for figure in cast
        .fighters
        .iter()
        .filter(|one| one.name.key().starts_with(&start))
    {
        let (stem, Some(_)) = figure.name.stem_and_number() else {
            continue;
        };
        let end = at + stem.spelling().words().len();
        let spelling = Spelling::of(words.typed(at..end));
        if spelling.fit(&stem).is_some_and(Fit::is_whole_name) || spelling.is_plural_of(&stem) {
            return Some((stem, end));
        }
    }
    None
}

/// The numbers that go on from a stem: `1 e 2`. The first must follow one of `joints`, if there are any.
fn numbered(
    words: &Words<'_>,
    mut end: usize,
    stem: &Name,
    cast: &Cast,
    joints: &str,
) -> (Vec<String>, usize) {
    let mut names = Vec::new();
    let mut needs_joint = !joints.is_empty();
    loop {
        let at = words.past(end, "e , o a no na #");
        let is_count = words.is(at + 1, DICE)
            || words.is(at + 1, "de :")
            || vocabulary::is_meaningful(words.key(at + 1));
        let name = words.number(at).map(|number| stem.numbered(number));
        let exists = |name: &Name| cast.fighters.iter().any(|one| one.name.same(name));
        match name.filter(exists) {
            Some(name) if !is_count && (at > end || !needs_joint) => names.push(name.to_string()),
            Some(_) | None => return (names, end),
        }
        end = at + 1;
        needs_joint = true;
    }
}

/// A word of a name, its start, or a slip away from it. The strict grammar then finds it, or asks.
fn part_of_name(
    words: &Words<'_>,
    at: usize,
    cast: &Cast,
    is_expected: bool,
) -> Option<(Vec<String>, usize)> {
    let key = words.key(at);
    if words.kind(at) != Some(Kind::Letters) || vocabulary::is_ours(key) {
        return None;
    }
    let names = || cast.fighters.iter().map(|one| &one.name);
    if words.kind(at + 1) == Some(Kind::Number) && (key.len() > 1 || words.is_glued(at + 1)) {
        let typed = format!("{key} {}", words.key(at + 1));
        let spelling = Spelling::of(&typed);
        if let Some((_, found)) = name::best(&spelling, names(), |name| name) {
            let text = if let [only] = found[..] {
                only.to_string()
            } else {
                typed
            };
            return Some((vec![text], at + 2));
        }
        if key.len() > 3
            && names().any(|name| name.stem_and_number().1.is_some() && spelling.is_near(name))
        {
            return Some((vec![words.typed(at..at + 2).into()], at + 2));
        }
    }
    let spelling = Spelling::of(key);
    let is_meant = |name: &Name| {
        let is_its_word = name.spelling().words().iter().any(|word| word == key);
        let is_begun = is_expected && spelling.fit(name).is_some();
        is_its_word || is_begun || ((is_expected || key.len() > 3) && spelling.is_near(name))
    };
    (key.len() > 2 && names().any(is_meant)).then(|| (vec![words.typed(at..at + 1).into()], at + 1))
}
