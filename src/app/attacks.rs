//! Reading an attack's text, which may be a declaration or the name of a saved attack.

use super::{Failure, Refusal, fighter_sheets};
use crate::{
    name::{self, Fit, Name, NoMatch, Spelling, Why},
    notation::{self, Mistake, Setting, Targets, TypedAttack},
    resolver::Game,
    sheet::{SavedAttack, Sheet},
    store::Reader,
    table::{self, Attacker, Call, Named, NewAttack, SavedAs, Table},
};

#[derive(Clone, Copy)]
struct Saved<'a> {
    sheet: &'a Sheet,
    attack: &'a SavedAttack,
}

/// All that an attack's text may refer to.
#[derive(Clone)]
pub(super) struct AttackReader<'a> {
    setting: Setting<'a>,
    saved: Vec<Saved<'a>>,
}

fn new_attack(typed: TypedAttack, saved: Option<SavedAs>) -> NewAttack {
    let TypedAttack {
        attack,
        target,
        narration,
        text,
        ..
    } = typed;
    NewAttack {
        attack,
        target: target.map(Named::Typed),
        text,
        saved,
        narration,
    }
}

pub(super) fn game_in_play(table: &Table) -> Game {
    table.live().map_or(Game::default(), |combat| combat.game)
}

impl<'a> AttackReader<'a> {
    pub fn new(table: &'a Table, call: &'a Call, attacker: &Attacker) -> Self {
        let targets = match (table.live(), attacker) {
            (Ok(combat), Attacker::Fighter(id)) => {
                Targets::Fighters(combat.finder(call).for_attack_by(combat.fighter(*id)))
            }
            (Ok(combat), Attacker::Person(_)) => Targets::Fighters(combat.finder(call)),
            (Err(_), _) => Targets::Labels,
        };
        Self {
            setting: Setting {
                game: game_in_play(table),
                targets,
            },
            saved: Vec::new(),
        }
    }

    /// For a text that was stored without its target.
    pub fn repeating(self) -> Self {
        Self {
            setting: Setting::stored(self.setting.game),
            ..self
        }
    }

    pub fn with_sheets(self, sheets: &'a [Sheet]) -> Self {
        let saved = sheets.iter().flat_map(|sheet| {
            sheet
                .attacks
                .iter()
                .map(move |attack| Saved { sheet, attack })
        });
        Self {
            saved: saved.collect(),
            ..self
        }
    }

    /// No saved attack can be named like such a declaration, so the usual case loads no sheets.
    fn plainly_declared(&self, text: &str) -> Option<NewAttack> {
        let typed = notation::attack(text, self.setting).ok()?;
        (typed.attack.is_whole() && !typed.could_be_a_name).then(|| new_attack(typed, None))
    }

    /// A leading verb is set aside only if the text means nothing with it.
    pub fn read(&self, text: &str) -> Result<NewAttack, Refusal> {
        let as_typed = self.read_as_it_is(text);
        if as_typed.as_ref().is_ok_and(|new| new.attack.is_whole()) {
            return as_typed;
        }
        let mut readings: Vec<_> = notation::without_verb(text)
            .iter()
            .map(|rest| self.read_as_it_is(rest))
            .collect();
        let is_whole = |reading: &Result<NewAttack, Refusal>| {
            reading.as_ref().is_ok_and(|new| new.attack.is_whole())
        };
        if readings.iter().any(is_whole) {
            return readings
                .into_iter()
                .filter(is_whole)
                .max_by_key(says_most)
                .unwrap_or(as_typed);
        }
        if self.by_whole_name(text).is_some() {
            return as_typed;
        }
        readings.pop().unwrap_or(as_typed)
    }

    fn read_as_it_is(&self, text: &str) -> Result<NewAttack, Refusal> {
        if let Some(new) = self.plainly_declared(text) {
            return Ok(new);
        }
        let by_name = match self.by_whole_name(text) {
            Some(read @ (Ok(_) | Err(Refusal::WhichSheet { .. }))) => return read,
            refused => refused,
        };
        let by_start = self.by_part_of_name(text, Fit::Prefix);
        let declared = match notation::attack(text, self.setting) {
            Ok(typed) => Ok(new_attack(typed, None)),
            Err(mistake) => Err(self.explain(mistake)),
        };
        let is_whole = declared.as_ref().is_ok_and(|new| new.attack.is_whole());
        match (by_name, by_start) {
            // `azul` is a colour that lacks its count, even beside an attack called Azulejo.
            (_, Some(Ok(new))) if !notation::starts_declaration(text) => Ok(new),
            _ if is_whole => declared,
            (Some(refused), _) => refused,
            _ if notation::starts_declaration(text) => declared,
            (None, Some(refused)) => refused,
            (None, None) => self
                .by_part_of_name(text, Fit::Abbreviation)
                .unwrap_or(declared),
        }
    }

    /// By the longest saved name that `text` starts with.
    fn by_whole_name(&self, text: &str) -> Option<Result<NewAttack, Refusal>> {
        let key = name::key(text);
        let mut matches = Vec::new();
        for &saved in self
            .saved
            .iter()
            .filter(|saved| key.starts_with(saved.attack.name.key()))
        {
            let read = notation::saved_attack(
                text,
                saved.attack,
                saved.sheet.stats.game(),
                self.setting.targets,
            );
            matches.extend(read.map(|read| (saved, read)));
        }
        let length = |saved: &Saved<'_>| saved.attack.name.key().len();
        let longest = matches.iter().map(|(saved, _)| length(saved)).max()?;
        matches.retain(|(saved, _)| length(saved) == longest);

        let sheets: Vec<Name> = matches
            .iter()
            .map(|(saved, _)| saved.sheet.name.clone())
            .collect();
        let (saved, read) = matches.pop()?;
        let attack = saved.attack.name.clone();
        if sheets.len() > 1 {
            return Some(Err(Refusal::WhichSheet { attack, sheets }));
        }
        let saved = SavedAs {
            sheet: saved.sheet.name.clone(),
            attack,
        };
        Some(
            read.map(|typed| new_attack(typed, Some(saved)))
                .map_err(|mistake| self.explain(mistake)),
        )
    }

    /// By the most words that fit a saved name at least as well as `least`.
    fn by_part_of_name(&self, text: &str, least: Fit) -> Option<Result<NewAttack, Refusal>> {
        for (head, rest) in notation::split_name(text) {
            let Some((fit, found)) =
                name::best(&Spelling::of(head), &self.saved, |saved| &saved.attack.name)
            else {
                continue;
            };
            if fit > least {
                continue;
            }
            let first = &found[0].attack.name;
            if found.iter().any(|saved| !saved.attack.name.same(first)) {
                let names = found
                    .iter()
                    .map(|saved| saved.attack.name.clone())
                    .collect();
                return Some(Err(Refusal::NoAttack(NoMatch::ambiguous(head, names))));
            }
            return self.by_whole_name(&format!("{first} {rest}"));
        }
        None
    }

    /// Offers the nearest saved attack or fighter, where a word is a slip away from one.
    fn explain(&self, mistake: Mistake) -> Refusal {
        let (Mistake::UnknownStart(words) | Mistake::UnknownClause(_, words)) = &mistake else {
            return mistake.into();
        };
        if let Mistake::UnknownStart(_) = mistake {
            let first_word = words.split(' ').next().unwrap_or(words);
            for typed in [words, first_word] {
                let near = NoMatch::missing(
                    typed,
                    self.saved
                        .iter()
                        .map(|saved| saved.attack.name.clone())
                        .collect(),
                );
                if near.why == Why::Misspelt {
                    return Refusal::NoAttack(near);
                }
            }
        }
        if let Targets::Fighters(finder) = self.setting.targets
            && let Err(table::Refusal::NoFighter(near)) = finder.one(words)
            && near.why == Why::Misspelt
        {
            return table::Refusal::NoFighter(near).into();
        }
        in_game(self.setting.game, mistake)
    }
}

/// Of the readings of a text with a verb, one that uses a saved attack and names a target.
fn says_most(reading: &Result<NewAttack, Refusal>) -> (bool, bool) {
    reading.as_ref().map_or((false, false), |new| {
        (new.saved.is_some(), new.target.is_some())
    })
}

pub(super) async fn read(
    db: &mut Reader<'_>,
    table: &Table,
    call: &Call,
    attacker: &Attacker,
    text: Text<'_>,
) -> Result<NewAttack, Failure> {
    let reader = || match text {
        Text::Typed(_) => AttackReader::new(table, call, attacker),
        Text::Repeated(_) => AttackReader::new(table, call, attacker).repeating(),
    };
    let (Text::Typed(words) | Text::Repeated(words)) = text;
    if let Some(new) = reader().plainly_declared(words) {
        return Ok(new);
    }
    let sheets = fighter_sheets::of_attacker(db, table, call.actor.id, attacker).await?;
    Ok(reader().with_sheets(&sheets).read(words)?)
}

#[derive(Clone, Copy)]
pub(super) enum Text<'a> {
    Typed(&'a str),
    /// That of an earlier attack, or a menu's.
    Repeated(&'a str),
}

/// A word that starts no declaration calls for the examples of the game at hand.
pub(super) fn in_game(game: Game, mistake: Mistake) -> Refusal {
    match mistake {
        Mistake::UnknownStart(word) if game != Game::default() => Refusal::UnknownPlay(game, word),
        mistake => mistake.into(),
    }
}
