//! Suggestions for attacks and defences, each checked by reading it.

use super::{MOST, complete, finish_target};
use crate::{
    app::{attacks, attacks::AttackReader, kits, kits::Character},
    name::{Name, Spelling},
    notation::{AttackLine, grammar, loose, loose::Cast},
    resolver::Side,
    suggest::Typing,
    table::{Attacker, Named, NewDefence, Table, TargetList, UserId},
};

/// How many usual attacks follow a fighter's own.
const GENERIC: usize = 3;

/// An attack that is not `for_real` is a hypothesis of `/chances`, which needs no colour and no target.
pub fn attack(typing: &Typing<'_>, for_real: bool) -> Vec<String> {
    let Typing {
        table,
        call,
        text: typed,
        ..
    } = *typing;
    let named = typing.other.map(String::from);
    let combat = table.live().ok();
    let attacker = table
        .attacker(call, named.map(Named::Typed).as_ref())
        .unwrap_or(Attacker::Person(None));
    let mut sheets = kits::characters(table, call.actor.id, &attacker, typing.sheets);
    let game = attacks::game_in_play(table);
    // Only a few attacks can be suggested, so only those that could match are tried.
    let typed_words = Spelling::of(typed).words().to_vec();
    let mut room = MOST;
    sheets.retain(|sheet| sheet.game == game);
    let names = Character::names(&sheets);
    for sheet in &mut sheets {
        sheet.abilities.attacks.retain(|attack| {
            let mut words = attack.name.spelling().words().iter();
            words.any(|word| {
                typed_words
                    .iter()
                    .any(|typed| word.starts_with(typed) || typed.starts_with(word))
            }) || typed_words.is_empty()
        });
        sheet.abilities.attacks.truncate(room);
        room -= sheet.abilities.attacks.len();
    }
    let mut words = (grammar(game).attack_hints)();
    let saved = sheets
        .iter()
        .flat_map(|sheet| &sheet.abilities.attacks)
        .map(|attack| attack.name.to_string());
    let targets = match (combat, &attacker) {
        (Some(combat), &Attacker::Fighter(id)) if for_real => {
            combat.fighter(id).map(|fighter| combat.targets(fighter))
        }
        _ => None,
    };
    let target_names: Vec<&Name> = targets
        .into_iter()
        .flatten()
        .map(|target| &target.name)
        .collect();
    let targets = target_names.iter().map(|name| format!("em {name}"));
    let techniques = names
        .techniques
        .iter()
        .take(MOST)
        .map(|name| format!("com {name}"));
    if typed.is_empty() && saved.clone().next().is_some() {
        words.plain.truncate(GENERIC);
    }
    words.plain = saved
        .chain(words.plain)
        .chain(techniques)
        .chain(targets)
        .collect();
    let reader = AttackReader::new(table, call, &attacker).with(&sheets, &names);
    let valid = |text: &str| {
        let Ok(new) = reader.read(&AttackLine::new(text)) else {
            return false;
        };
        if !new
            .techniques
            .iter()
            .all(|one| one.is_choice_for(Side::Attack) || one.is_passive())
        {
            return false;
        }
        let attack = &new.attack;
        let is_enough = if for_real || attack.game().needs_numbers() {
            attack.is_whole() && attack.game() == game
        } else {
            attack.has_odds()
        };
        let (Some(combat), Some(TargetList::Typed(target))) = (combat, &new.targets) else {
            return is_enough;
        };
        is_enough && combat.finder(call).all(target).is_ok()
    };
    let mut suggestions = complete(typed, &words, &valid);
    suggestions.extend(finish_target(typed, &target_names, &valid));
    if suggestions.is_empty() {
        // Words that are not the grammar's get their plain form.
        let plain = loose::attack(
            typed,
            &Cast {
                game,
                ..Cast::default()
            },
        )
        .lines();
        suggestions.extend(
            plain
                .into_iter()
                .map(|line| line.text)
                .filter(|text| valid(text)),
        );
    }
    suggestions
}

pub fn defence(table: &Table, user: UserId, typed: &str) -> Vec<String> {
    let game = attacks::game_in_play(table);
    let valid = |text: &str| {
        let Ok(NewDefence { defence, .. }) = attacks::read_defence(table, user, text) else {
            return false;
        };
        defence.game() == game && (table.live().is_ok() || !defence.needs_fighter())
    };
    let mut hints = (grammar(game).defence_hints)();
    let own = table
        .live()
        .into_iter()
        .flat_map(|combat| combat.fighters_of(user));
    let techniques = own
        .flat_map(|fighter| &fighter.kit().techniques)
        .filter(|one| one.is_choice_for(Side::Defence));
    hints
        .plain
        .splice(0..0, techniques.map(|one| format!("com {}", one.name)));
    complete(typed, &hints, &valid)
}
