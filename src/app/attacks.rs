//! Reading an attack's text, which may be a declaration or the name of a saved attack.

use super::{
    Failure, Refusal,
    kits::{self, Character},
};
use crate::{
    name::{self, Name, NoMatch, Spelling, Why},
    notation::{self, AttackLine, Mistake, Reading, Setting, Targets, TypedAttack},
    resolver::{Author, Game},
    sheet::{Ability, Kit, KnownNames},
    store::Reader,
    table::{
        self, Attacker, Call, Fighter, Named, NewAttack, NewDefence, SavedAs, Table, TargetList,
        UserId, only,
    },
};

#[derive(Clone, Copy)]
struct Saved<'a> {
    sheet: &'a Character,
    attack: &'a Ability,
}

/// All that an attack's text may refer to.
#[derive(Clone)]
pub struct AttackReader<'a> {
    setting: Setting<'a>,
    saved: Vec<Saved<'a>>,
    characters: &'a [Character],
    /// What is meant by a text that names no attack.
    only_attack: Option<&'a Name>,
    /// No fighter brings its passives, so its sheet must.
    is_outsider: bool,
}

pub fn game_in_play(table: &Table) -> Game {
    table
        .in_play()
        .map_or(Game::default(), |combat| combat.game)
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
                author: Some(call.actor.id.into()),
                ..Setting::default()
            },
            saved: Vec::new(),
            characters: &[],
            only_attack: only_attack(table, attacker),
            is_outsider: matches!(attacker, Attacker::Person(_)),
        }
    }

    /// For a text that was stored without its target.
    pub fn repeating(self, author: Option<Author>) -> Self {
        Self {
            setting: Setting {
                author,
                ..Setting::stored(self.setting.game)
            },
            only_attack: None,
            ..self
        }
    }

    pub fn with(self, characters: &'a [Character], names: &'a KnownNames) -> Self {
        let saved = characters.iter().flat_map(|sheet| {
            sheet
                .abilities
                .attacks
                .iter()
                .map(move |attack| Saved { sheet, attack })
        });
        Self {
            saved: saved.collect(),
            characters,
            setting: Setting {
                known: names.into(),
                ..self.setting
            },
            ..self
        }
    }

    /// Its techniques are those of the attack's own sheet, before any other's.
    fn new_attack(
        &self,
        typed: TypedAttack,
        saved: Option<(&Character, &Name)>,
    ) -> Result<NewAttack, Refusal> {
        let own = saved.map(|(sheet, _)| sheet);
        let mut techniques = Vec::new();
        for name in &typed.techniques {
            let mut sheets = own.into_iter().chain(self.characters);
            let technique = sheets.find_map(|sheet| sheet.kit().technique(name));
            let technique =
                technique.ok_or_else(|| table::Refusal::UnknownTechnique(name.clone()))?;
            if !technique.is_passive() {
                techniques.push(technique.into_owned());
            }
        }
        if self.is_outsider {
            let known = own.into_iter().flat_map(|sheet| &sheet.kit().techniques);
            techniques.extend(known.filter(|one| one.is_passive()).cloned());
        }
        Ok(NewAttack {
            targets: typed.target.map(TargetList::Typed),
            text: typed.text,
            author: self.setting.author,
            saved: saved.map(|(sheet, attack)| SavedAs {
                sheet: sheet.name.clone(),
                attack: attack.clone(),
            }),
            narration: typed.narration,
            price: typed.price,
            techniques,
            ..NewAttack::plain(typed.attack)
        })
    }

    /// Gives the first reading that makes a whole attack, or else the likeliest that was refused.
    pub fn read(&self, line: &AttackLine) -> Result<NewAttack, Refusal> {
        if let Some(bare) = &line.bare {
            return self.new_attack(bare.clone(), None);
        }
        let text = &line.text;
        let mut refused_name = None;
        let mut declared = Err(Refusal::GONE);
        for &reading in line.readings {
            let Some(bound) = self.bind_as(reading, text) else {
                continue;
            };
            if is_whole(&bound) || matches!(bound, Err(Refusal::WhichSheet { .. })) {
                return bound;
            }
            match reading {
                Reading::WholeName | Reading::PartOfName(_) => {
                    _ = refused_name.get_or_insert(bound)
                }
                Reading::Declared => declared = bound,
                Reading::Implied => {}
            }
        }
        refused_name.unwrap_or(declared)
    }

    /// Nothing, if the table has no attack for that reading.
    fn bind_as(&self, reading: Reading, text: &str) -> Option<Result<NewAttack, Refusal>> {
        match reading {
            Reading::WholeName => {
                let names = self.saved.iter().map(|saved| &saved.attack.name);
                let ends =
                    names.filter_map(|name| Some((notation::end_of_name(text, name)?, name)));
                let (end, name) = ends.max_by_key(|&(end, _)| end)?;
                Some(self.saved_attack(name, &text[end..]))
            }
            Reading::PartOfName(least) => {
                notation::split_name(text)
                    .into_iter()
                    .find_map(|(head, rest)| {
                        let (fit, found) =
                            name::best(&Spelling::of(head), &self.saved, |one| &one.attack.name)?;
                        let mut names: Vec<Name> =
                            found.iter().map(|one| one.attack.name.clone()).collect();
                        names.dedup_by(|one, other| one.same(other));
                        (fit <= least).then(|| match &names[..] {
                            [name] => self.saved_attack(name, rest),
                            _ => Err(Refusal::NoAttack(NoMatch::ambiguous(head, names))),
                        })
                    })
            }
            Reading::Implied => {
                let name = self.only_attack?;
                notation::attack(text, self.setting).ok()?;
                Some(self.saved_attack(name, text))
            }
            Reading::Declared => Some(match notation::attack(text, self.setting) {
                Ok(typed) => self.new_attack(typed, None),
                Err(mistake) => Err(self.explain(mistake)),
            }),
        }
    }

    /// The saved attack of that name, with `rest` added to it.
    pub fn saved_attack(&self, name: &Name, rest: &str) -> Result<NewAttack, Refusal> {
        let holders: Vec<&Saved<'_>> = self
            .saved
            .iter()
            .filter(|one| one.attack.name.same(name))
            .collect();
        let saved = match holders[..] {
            [] => return Err(Refusal::GONE),
            [saved] => *saved,
            _ => {
                let sheets = holders.iter().map(|one| one.sheet.name.clone()).collect();
                return Err(Refusal::WhichSheet {
                    attack: name.clone(),
                    sheets,
                });
            }
        };
        let setting = Setting {
            game: saved.sheet.game,
            ..self.setting
        };
        let kit = saved.sheet.kit();
        let mut attack = kit
            .attack(name)
            .ok_or_else(|| Refusal::Unreadable(name.clone()))?;
        let mut rest = rest;
        if attack.price.lacks_amount()
            && let Some((x, after)) = notation::leading_amount(rest)
        {
            // With an amount that it cannot take, it stays open, and the amount is asked for.
            attack = kit.attack(&name.numbered(x.into())).unwrap_or(attack);
            rest = after;
        }
        match notation::saved_attack(&attack, rest, setting) {
            Ok(typed) => self.new_attack(typed, Some((saved.sheet, &attack.name))),
            Err(mistake) => Err(self.explain(mistake)),
        }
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
        let typed = words.strip_prefix("com ").unwrap_or(words);
        let near = NoMatch::missing(typed, self.setting.known.techniques.to_vec());
        if near.why == Why::Misspelt {
            let mut known = self
                .characters
                .iter()
                .flat_map(|sheet| &sheet.kit().techniques);
            return match known.find(|one| one.name.key() == name::key(typed)) {
                Some(technique) => table::Refusal::WrongUse(technique.clone().into()).into(),
                None => Refusal::NoTechnique(near),
            };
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

fn is_whole(reading: &Result<NewAttack, Refusal>) -> bool {
    reading.as_ref().is_ok_and(|new| new.attack.is_whole())
}

pub async fn read(
    db: &mut Reader<'_>,
    table: &Table,
    call: &Call,
    attacker: &Attacker,
    text: Text<'_>,
) -> Result<NewAttack, Failure> {
    let reader = AttackReader::new(table, call, attacker);
    if let Text::Typed(line) = text
        && line.bare.is_some()
    {
        return Ok(reader.read(line)?);
    }

    let characters = kits::of_attacker(db, table, call.actor.id, attacker).await?;
    let names = Character::names(&characters);
    Ok(match text {
        Text::Typed(words) => reader.with(&characters, &names).read(words)?,
        Text::Repeated(words, author) => reader
            .repeating(author)
            .with(&characters, &names)
            .read(&AttackLine::new(words))?,
        Text::Saved(name) => {
            let line = AttackLine::of_name(name);
            reader
                .repeating(None)
                .with(&characters, &names)
                .read(&line)?
        }
    })
}

/// Who makes a typed attack. Of several fighters of the user's, it is the only one that could.
pub async fn attacker(
    db: &mut Reader<'_>,
    table: &Table,
    call: &Call,
    named: Option<String>,
    text: &AttackLine,
) -> Result<Attacker, Failure> {
    let candidates = match table.attacker(call, named.map(Named::Typed).as_ref()) {
        Err(table::Refusal::WhichAttacker(candidates)) => candidates,
        settled => return Ok(settled?),
    };
    let combat = table.live()?;
    let mut able = Vec::new();
    for fighter in combat
        .fighters
        .iter()
        .filter(|one| candidates.contains(&one.name))
    {
        let Ok(new) = read(
            db,
            table,
            call,
            &Attacker::Fighter(fighter.id),
            Text::Typed(text),
        )
        .await
        else {
            continue;
        };
        let is_target = match &new.targets {
            Some(TargetList::Typed(list)) => combat
                .finder(call)
                .for_attack_by(Some(fighter))
                .all(list)
                .is_ok_and(|ids| ids.contains(&fighter.id)),
            Some(TargetList::Picked(_)) | None => false,
        };
        if new.attack.is_whole() && !is_target {
            able.push(fighter);
        }
    }
    match able[..] {
        [] => Err(table::Refusal::WhichAttacker(candidates).into()),
        [fighter] => Ok(Attacker::Fighter(fighter.id)),
        _ => Err(table::Refusal::WhichAttacker(Fighter::names(able)).into()),
    }
}

/// A fighter's one inline attack or, where a game has no basic attack, its only one.
fn only_attack<'a>(table: &'a Table, attacker: &Attacker) -> Option<&'a Name> {
    let Attacker::Fighter(id) = attacker else {
        return None;
    };
    let fighter = table.fighter(*id)?;
    let has_basic = table.game().basic_attack().is_some();
    let attacks = if has_basic || !fighter.abilities.attacks.is_empty() {
        &fighter.abilities.attacks
    } else {
        &fighter.kit().abilities.attacks
    };
    only(attacks).map(|attack| &attack.name)
}

/// It may call on the abilities of any fighter that the user may act for.
pub fn read_defence(table: &Table, user: UserId, text: &str) -> Result<NewDefence, Refusal> {
    let game = game_in_play(table);
    let own = table.in_play().into_iter().flat_map(|combat| {
        combat
            .fighters
            .iter()
            .filter(move |one| combat.may_act(user, one))
    });
    let mut kits: Vec<&Kit> = own.map(Fighter::kit).collect();
    kits.dedup_by(|one, other| std::ptr::eq(*one, *other));
    let mut names = KnownNames::default();
    for kit in kits {
        names.extend(&kit.names);
    }
    notation::defence(
        text,
        Setting {
            game,
            known: (&names).into(),
            author: Some(user.into()),
            ..Setting::default()
        },
    )
    .map_err(|mistake| {
        if let Mistake::UnknownStart(words) | Mistake::UnknownClause(_, words) = &mistake
            && let near = NoMatch::missing(
                words.strip_prefix("com ").unwrap_or(words),
                names.techniques.clone(),
            )
            && near.why == Why::Misspelt
        {
            return Refusal::NoTechnique(near);
        }
        in_game(game, mistake)
    })
}

#[derive(Clone, Copy)]
pub enum Text<'a> {
    Typed(&'a AttackLine),
    /// That of an earlier attack or of a menu, with who wrote it.
    Repeated(&'a str, Option<Author>),
    /// The attack that a button stands for.
    Saved(&'a Name),
}

/// A word that starts no declaration calls for the examples of the game at hand.
pub fn in_game(game: Game, mistake: Mistake) -> Refusal {
    match mistake {
        Mistake::UnknownStart(word) if game != Game::default() => {
            Refusal::UnknownDeclaration(game, word)
        }
        mistake => mistake.into(),
    }
}

/// Between fights: the attack, if it is on members of the party and the caller has a part in it.
pub async fn on_party(
    db: &mut Reader<'_>,
    table: &Table,
    call: &Call,
    named: Option<&str>,
    play: &AttackLine,
    target: Option<&str>,
) -> Result<Option<(Attacker, NewAttack)>, Failure> {
    let Some(party) = table
        .party()
        .ok()
        .filter(|party| table.live().is_err() && party.check_includes(call.actor.id).is_ok())
    else {
        return Ok(None);
    };
    let attacker = match party.attacker_between_fights(call, named) {
        Some(hero) => Attacker::Fighter(hero.id),
        None => Attacker::Person(named.map(Name::new).transpose()?),
    };
    let new = match read(db, table, call, &attacker, Text::Typed(play)).await {
        Ok(new) => new,
        Err(Failure::Refused(_)) => return Ok(None),
        Err(failure) => return Err(failure),
    };
    let typed = match &new.targets {
        Some(TargetList::Typed(list)) => Some(list.as_str()),
        Some(TargetList::Picked(_)) | None => None,
    };
    let members = target
        .or(typed)
        .and_then(|list| party.members_named(call, list));
    Ok(members.map(|ids| {
        (
            attacker,
            NewAttack {
                targets: Some(TargetList::Picked(ids)),
                ..new
            },
        )
    }))
}
