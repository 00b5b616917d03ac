//! A whole character as one block of text: its numbers, then a line for each ability.

use super::{
    abilities::{
        heading::has_heading,
        technique::{technique, technique_to_save},
    },
    games,
    list::Details,
    saved,
};
use crate::{
    name::{self, Name},
    notation::{Known, Mistake, tokens::Tokens},
    resolver::{Effect, Game, Supply, Verb},
    sheet::{Abilities, Ability, AbilityKind, Participant, Sheet, Traits},
};

/// Far more than a sheet has room for, so that one with more is refused all the same.
pub(super) const MOST_LINES: usize = 100;

/// Makes an attack of a line that would be taken for an action.
const ATTACK_MARK: &str = "golpe: ";

/// Lines count from 1, blank ones included.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BadLine {
    pub line: usize,
    pub mistake: Mistake,
}

pub fn sheet_text(sheet: &Sheet) -> String {
    let mut numbers = games::numbers_text(&games::numbers_of(sheet.stats));
    if sheet.advantage {
        numbers.push("iniciativa".into());
    }
    numbers.extend(traits_text(sheet.traits));
    numbers.extend(sheet.resources.iter().map(Supply::to_string));
    let numbers = numbers.join(", ");
    let mut text = if sheet.name.as_str().contains(':') {
        format!("{} ({numbers})", sheet.name)
    } else {
        format!("{}: {numbers}", sheet.name)
    };

    let game = sheet.stats.game();
    for (
        kind,
        Ability {
            name, text: body, ..
        },
    ) in sheet.each_ability()
    {
        let needs_quotes =
            name.as_str().contains(':') || name.as_str().starts_with(['«', '-', '*', '•']);
        let name = if needs_quotes {
            format!("«{name}»")
        } else {
            name.to_string()
        };
        let mark = match kind {
            AbilityKind::Attack if only_helps(body, game) => ATTACK_MARK,
            AbilityKind::Technique if looks_like_attack(body, game) => "ação: ",
            AbilityKind::Attack | AbilityKind::Technique => "",
        };
        text += &format!("\n{name}: {mark}{body}");
    }
    text
}

/// `game` is that of a `vida` which no other number explains.
pub fn read_sheet(text: &str, game: Game) -> Result<Sheet, Vec<BadLine>> {
    let mut lines = (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty())
        .take(MOST_LINES)
        .peekable();
    let mut bad = Vec::new();
    let (first_line, first) = lines.next().unwrap_or((1, ""));
    let mut more_numbers = Vec::new();
    while let Some((_, line)) = lines.next_if(|(_, line)| holds_only_numbers(line, game)) {
        more_numbers.push(without_bullet(line));
    }
    let head = head(first, &more_numbers, game).map_err(|mistake| {
        bad.push(BadLine {
            line: first_line,
            mistake,
        })
    });
    let game = match &head {
        Ok(sheet) => sheet.stats.game(),
        Err(()) => evident_game(&format!("{first} {}", more_numbers.join(" ")), game),
    };

    let mut named = Vec::new();
    for (line, text) in lines {
        match name_and_body(text) {
            Ok((name, _)) if named.iter().any(|(_, other, _)| name.same(other)) => {
                bad.push(BadLine {
                    line,
                    mistake: Mistake::RepeatedName(name),
                })
            }
            Ok((name, body)) => named.push((line, name, body)),
            Err(mistake) => bad.push(BadLine { line, mistake }),
        }
    }
    // Which lines are attacks is not known yet, so any of them may be called as a technique.
    let written = named
        .iter()
        .map(|(_, name, body)| Ability::new(name.clone(), *body));
    let names = super::names_in(&Abilities {
        attacks: Vec::new(),
        techniques: written.collect(),
    });
    let mut sheet = head.ok();
    for (line, name, body) in named {
        let learnt = ability(name, body, game, Known::from(&names)).and_then(|(kind, ability)| {
            match &mut sheet {
                Some(sheet) => Ok(sheet.learn(kind, ability)?),
                None => Ok(()),
            }
        });
        bad.extend(learnt.err().map(|mistake| BadLine { line, mistake }));
    }
    bad.sort_by_key(|bad| bad.line);
    match sheet {
        Some(sheet) if bad.is_empty() => Ok(sheet),
        Some(_) | None => Err(bad),
    }
}

/// The numbers of a related game that a sheet's text holds, and the text without them.
pub fn without_foreign_numbers(text: &str) -> Option<(Vec<String>, String)> {
    const FOREIGN: [&str; 5] = ["r", "res", "resistencia", "pdf", "poderdefogo"];
    let mut dropped = Vec::new();
    let mut lines = Vec::new();
    for line in text.lines() {
        let (label, numbers) = line
            .split_once(':')
            .filter(|(_, rest)| rest.contains(','))
            .unwrap_or(("", line));
        let pieces = super::list::top_level(numbers);
        let label_of = |piece: &str| {
            name::key(
                piece
                    .split(|c: char| c.is_ascii_digit() || c == ':')
                    .next()
                    .unwrap_or_default(),
            )
        };
        let is_foreign = |piece: &&str| {
            FOREIGN.contains(&&*label_of(piece)) && piece.contains(|c: char| c.is_ascii_digit())
        };
        if !pieces.iter().any(is_foreign) {
            lines.push(line.to_owned());
            continue;
        }
        let (foreign, ours): (Vec<&str>, Vec<&str>) = pieces.into_iter().partition(is_foreign);
        dropped.extend(foreign.iter().map(|piece| name::tidy(piece)));
        let mut kept = Vec::new();
        for piece in ours {
            let (number, remark) = piece.split_once('(').unwrap_or((piece, ""));
            dropped.extend((!remark.is_empty()).then(|| format!("({remark}")));
            kept.push(number.trim());
        }
        let colon = if label.is_empty() { "" } else { ": " };
        lines.push(format!("{label}{colon}{}", kept.join(", ")));
    }
    (!dropped.is_empty()).then(|| (dropped, lines.join("\n")))
}

/// So that the other lines can be checked, even if the first is wrong.
pub fn evident_game(line: &str, otherwise: Game) -> Game {
    let words = name::Spelling::of(&line.replace([':', ',', '('], " "));
    let mut specs = games::number_specs();
    let named = specs.find(|spec| {
        spec.words
            .first()
            .is_some_and(|word| words.words().iter().any(|typed| typed == word))
    });
    named.map_or(otherwise, |spec| spec.number.game())
}

/// As in a sheet written downwards, with `Vigor: 6` on a line of its own.
fn holds_only_numbers(line: &str, game: Game) -> bool {
    let is_ability = name_and_body(line).is_ok_and(|(name, body)| {
        Game::ALL
            .into_iter()
            .any(|game| ability(name.clone(), body, game, Known::default()).is_ok())
    });
    let details = Details::of(without_bullet(line), game);
    !is_ability && details.is_ok_and(|details| !details.has_abilities())
}

fn name_and_numbers(line: &str) -> (&str, &str) {
    let in_parentheses = line.strip_suffix(')').and_then(|line| line.split_once('('));
    // After a colon and numbers, the parentheses are an item's.
    let has_numbers = |head: &str| {
        head.split_once(':')
            .is_some_and(|(_, rest)| Tokens::new(rest).is_number(1) && rest.contains(','))
    };
    in_parentheses
        .filter(|(head, _)| !has_numbers(head))
        .or(line.split_once(':'))
        .unwrap_or((line, ""))
}

fn head(line: &str, more_numbers: &[&str], game: Game) -> Result<Sheet, Mistake> {
    let (name, numbers) = match name_and_numbers(line) {
        (_, "") if more_numbers.is_empty() => return Err(Mistake::NoSheetHead),
        (label, name) if name::key(label) == "nome" && Details::of(name, game).is_err() => {
            (name, "")
        }
        parts => parts,
    };
    let numbers = [&[numbers], more_numbers].concat().join(", ");
    let mut given = Participant::named(Name::listable(name)?);
    Details::of(&numbers, game)?.give_to(&mut given, game)?;
    let is_for_combat = given.group.is_some()
        || given.wounds.is_some()
        || given.new_name.is_some()
        || given.lies_in_wait
        || !given.changes.is_empty()
        || given.is_ready
        || given.automatic.is_some();
    if is_for_combat || !given.abilities.is_empty() {
        return Err(Mistake::NotOnSheet);
    }
    let game = given.numbers.game().ok_or(Mistake::NoSheetHead)?;
    let stats = given
        .numbers
        .over(None, game)
        .filter(|stats| stats.is_complete())
        .ok_or(Mistake::IncompleteSheet(game))?;
    Ok(Sheet {
        advantage: given.advantage == Some(true),
        resources: given.resources,
        traits: Traits {
            extra_turns: given.extra_turns.unwrap_or(0),
            hidden: given.hidden == Some(true),
        },
        ..Sheet::new(given.name, stats)
    })
}

fn without_bullet(line: &str) -> &str {
    line.strip_prefix(['-', '*', '•'])
        .and_then(|rest| rest.strip_prefix(' '))
        .unwrap_or(line)
}

fn name_and_body(line: &str) -> Result<(Name, &str), Mistake> {
    let line = without_bullet(line);
    let quoted = line
        .strip_prefix('«')
        .and_then(|rest| rest.split_once("»:"));
    let (name, body) = quoted
        .or(line.split_once(':'))
        .ok_or(Mistake::NoAbilityName)?;
    match saved::attack_name(name) {
        Err(Mistake::AttackNameIsDeclaration(_)) => Err(Mistake::NoAbilityName),
        name => Ok((name?, body.trim())),
    }
}

/// A blessing also reads as a manoeuvre, which would wound the friend who receives it.
fn only_helps(body: &str, game: Game) -> bool {
    let ability = Ability::new(Name::unknown(), body);
    let Ok(technique) = technique(&ability, game, Known::default()) else {
        return false;
    };
    let effects = technique.effects().unwrap_or_default();
    let blesses =
        |effect: &Effect| matches!(&effect.verb, Verb::Inflict(one) if !one.modifiers.is_empty());
    effects.iter().any(blesses) && !effects.iter().any(|effect| effect.verb.harms())
}

fn looks_like_attack(body: &str, game: Game) -> bool {
    games::opens_attack(body, game) && !has_heading(body) && !only_helps(body, game)
}

/// A line is an attack if it reads as one, unless all that it does is help.
fn ability(
    name: Name,
    body: &str,
    game: Game,
    known: Known<'_>,
) -> Result<(AbilityKind, Ability), Mistake> {
    if let Some(body) = body.strip_prefix(ATTACK_MARK) {
        return Ok((
            AbilityKind::Attack,
            saved::attack_for(name, body, game, known)?,
        ));
    }
    let as_technique =
        technique_to_save(name.clone(), body, game, known).map(|one| (AbilityKind::Technique, one));
    let as_attack =
        saved::attack_for(name, body, game, known).map(|one| (AbilityKind::Attack, one));
    let is_attack = match (&as_attack, &as_technique) {
        (Ok(_), Ok(_)) => looks_like_attack(body, game),
        (Ok(_), Err(_)) => games::opens_attack(body, game) || !has_heading(body),
        (Err(_), Ok(_)) => false,
        (Err(_), Err(_)) => super::starts_declaration(body) && !has_heading(body),
    };
    if is_attack { as_attack } else { as_technique }
}

pub fn traits_text(traits: Traits) -> impl Iterator<Item = String> {
    let turns = (traits.extra_turns > 0).then(|| format!("{} turnos", traits.extra_turns + 1));
    turns
        .into_iter()
        .chain(traits.hidden.then(|| "oculto".into()))
}
