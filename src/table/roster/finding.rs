//! Which fighters a typed name, or a list of names, stands for.

use crate::{
    limits::Limit,
    name,
    name::{ARTICLES, Fit, Name, NoMatch, Spelling, Why},
    table::{Call, Combat, Fighter, FighterId, Owner, Refusal, UserId},
};

const PREPOSITIONS: [&str; 8] = ["em", "no", "na", "nos", "nas", "contra", "ao", "aos"];

/// Looks for fighters on behalf of whoever typed their names.
#[derive(Clone, Copy)]
pub struct Finder<'a> {
    combat: &'a Combat,
    call: &'a Call,
    /// In an attack, `todos` is this fighter's standing enemies.
    attacker: Option<&'a Fighter>,
}

/// How well a text names fighters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    No,
    Misspelt,
    /// By a prefix, a word or a plural, and perhaps ambiguously.
    Loosely,
    Exactly,
}

impl Combat {
    pub fn finder<'a>(&'a self, call: &'a Call) -> Finder<'a> {
        Finder {
            combat: self,
            call,
            attacker: None,
        }
    }
}

/// What follows its first word, if that is one of `words`.
fn without<'t>(words: &[&str], typed: &'t str) -> Option<&'t str> {
    let (first, rest) = typed.trim().split_once(' ')?;
    words.contains(&&*name::key(first)).then_some(rest)
}

/// The grammar asks about the rest of its text at every word, so a long one must cost little.
fn is_too_long(text: impl Iterator<Item = char>) -> bool {
    let letters = text.filter(|c| c.is_alphanumeric());
    letters.count() > 2 * Name::MAX
}

impl<'a> Finder<'a> {
    pub fn for_attack_by(self, attacker: Option<&'a Fighter>) -> Self {
        Self { attacker, ..self }
    }

    pub fn one(self, typed: &str) -> Result<&'a Fighter, Refusal> {
        let found = self
            .fighter(typed)
            .or_else(|no_match| match without(&ARTICLES, typed) {
                Some(rest) if no_match.why != Why::Ambiguous => self.fighter(rest),
                Some(_) | None => Err(no_match),
            });
        found.map_err(Refusal::NoFighter)
    }

    /// Finds a fighter that the caller may act for.
    pub fn own(self, typed: &str) -> Result<&'a Fighter, Refusal> {
        let fighter = self.one(typed)?;
        self.combat.check_may_act(self.call.actor.id, fighter)?;
        Ok(fighter)
    }

    /// A list of those that the caller may act for.
    pub fn all_own(self, list: &str) -> Result<Vec<&'a Fighter>, Refusal> {
        let mut fighters = Vec::new();
        for id in self.all(list)? {
            let fighter = self.combat.get(id)?;
            self.combat.check_may_act(self.call.actor.id, fighter)?;
            fighters.push(fighter);
        }
        Ok(fighters)
    }

    /// The fighters in a list of names, groups and plurals, each once and in the order named.
    pub fn all(self, list: &str) -> Result<Vec<FighterId>, Refusal> {
        let parts: Vec<&str> = list
            .trim_matches([' ', ',', ';'])
            .split([',', ';'])
            .collect();
        Limit::Fighters.check(parts.len())?;
        let mut found: Vec<&Fighter> = Vec::new();
        let mut items = 0;
        for item in parts.into_iter().flat_map(|part| self.items(part)) {
            items += 1;
            Limit::Fighters.check(items)?;
            for fighter in self
                .after(found.last().copied(), &item)
                .map_err(Refusal::NoFighter)?
            {
                if found.iter().all(|other| other.id != fighter.id) {
                    found.push(fighter);
                }
            }
        }
        Ok(found.iter().map(|fighter| fighter.id).collect())
    }

    pub fn naming(self, text: &str) -> Naming {
        if self.is_whole_name(text) {
            return Naming::Exactly;
        }
        let first_piece = text
            .split_whitespace()
            .take_while(|word| !word.eq_ignore_ascii_case("e"));
        if is_too_long(first_piece.flat_map(str::chars)) {
            return Naming::No;
        }
        let first = self.items(text).into_iter().next().unwrap_or_default();
        match self.item(&first).map_err(|no_match| no_match.why) {
            Ok(_) | Err(Why::Ambiguous) => Naming::Loosely,
            Err(Why::Misspelt) => Naming::Misspelt,
            Err(Why::Unknown) => Naming::No,
        }
    }

    fn best(self, spelling: &Spelling) -> Option<(Fit, Vec<&'a Fighter>)> {
        name::best(spelling, &self.combat.fighters, |fighter| &fighter.name)
    }

    /// Of a fighter, a group, or a person who was really mentioned.
    pub fn is_whole_name(self, text: &str) -> bool {
        if is_too_long(text.chars()) {
            return false;
        }
        let spelling = Spelling::of(text);
        let mut names = self
            .combat
            .fighters
            .iter()
            .flat_map(|fighter| [&fighter.name, &fighter.group]);
        names.any(|name| spelling.fit(name).is_some_and(Fit::is_whole_name))
            || self.call.mention(text).is_some()
    }

    /// Parts a text at each `e` that is not within a name.
    fn items(self, text: &str) -> Vec<String> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let pieces: Vec<String> = words
            .split(|word| word.eq_ignore_ascii_case("e"))
            .map(|piece| piece.join(" "))
            .collect();
        if pieces.len() == 1
            || self
                .best(&Spelling::of(text))
                .is_some_and(|(fit, _)| fit <= Fit::Prefix)
        {
            return vec![text.trim().into()];
        }

        let mut items = Vec::new();
        let mut rest = &pieces[..];
        while !rest.is_empty() && items.len() <= Limit::Fighters.most() {
            // A name has room for few of them.
            let longest = (2..=rest.len().min(4))
                .rev()
                .find(|&count| self.is_whole_name(&rest[..count].join(" e ")));
            let (item, later) = rest.split_at(longest.unwrap_or(1));
            items.push(item.join(" e "));
            rest = later;
        }
        items.retain(|item| !item.is_empty());
        items
    }

    /// An item that may lean on the one before it: `goblin 1 e 3`, `no lobo e no ogro`.
    fn after(self, previous: Option<&Fighter>, typed: &str) -> Result<Vec<&'a Fighter>, NoMatch> {
        if let (Some(previous), Ok(number)) = (previous, typed.parse::<u16>())
            && let (stem, Some(_)) = previous.name.stem_and_number()
            && !self.is_whole_name(typed)
        {
            return Ok(vec![self.fighter(stem.numbered(number.into()).as_str())?]);
        }
        match without(&PREPOSITIONS, typed) {
            Some(rest) if previous.is_some() && !self.is_whole_name(typed) => self.item(rest),
            Some(_) | None => self.item(typed),
        }
    }

    fn item(self, typed: &str) -> Result<Vec<&'a Fighter>, NoMatch> {
        self.item_as_typed(typed)
            .or_else(|no_match| match without(&ARTICLES, typed) {
                Some(rest) if no_match.why != Why::Ambiguous => self.item_as_typed(rest),
                Some(_) | None => Err(no_match),
            })
    }

    fn item_as_typed(self, typed: &str) -> Result<Vec<&'a Fighter>, NoMatch> {
        let spelling = Spelling::of(typed);
        let fit = self.best(&spelling).map(|(fit, _)| fit);
        if fit.is_some_and(Fit::is_whole_name) || typed.starts_with('@') {
            return Ok(vec![self.fighter(typed)?]);
        }

        let groups = self.combat.groups();
        let group = name::best(&spelling, &groups, |group| group);
        if let Some((fit, named)) = &group
            && fit.is_whole_name()
        {
            return Ok(self.members(|fighter| fighter.group == **named[0]));
        }
        match spelling.words() {
            [all] if all == "todos" || all == "todas" => return Ok(self.everyone()),
            [all, article, ..]
                if (all == "todos" || all == "todas")
                    && ARTICLES.contains(&&**article)
                    && fit.is_none() =>
            {
                return self.item(typed.trim().split_once(' ').map_or("", |(_, rest)| rest));
            }
            _ => {}
        }

        let plural =
            self.members(|fighter| spelling.is_plural_of(&fighter.name.stem_and_number().0));
        if !plural.is_empty() && fit.is_none_or(|fit| fit > Fit::Prefix) {
            return Ok(plural);
        }
        match (self.fighter(typed), group) {
            (Err(no_match), Some((_, named))) if no_match.why != Why::Ambiguous => {
                match named[..] {
                    [group] => Ok(self.members(|fighter| fighter.group == **group)),
                    _ => Err(NoMatch::ambiguous(
                        typed,
                        named.into_iter().map(|&group| group.clone()).collect(),
                    )),
                }
            }
            (Err(no_match), _) if no_match.why == Why::Unknown => {
                let names = Fighter::names(&self.combat.fighters)
                    .into_iter()
                    .chain(groups.iter().map(|&group| group.clone()));
                Err(NoMatch::missing(typed, names.collect()))
            }
            (found, _) => Ok(vec![found?]),
        }
    }

    /// An attack on many passes over the attacker and the fallen, unless nobody else is meant.
    fn members(self, belongs: impl Fn(&Fighter) -> bool) -> Vec<&'a Fighter> {
        let members: Vec<&Fighter> = self
            .combat
            .fighters
            .iter()
            .filter(|fighter| belongs(fighter))
            .collect();
        let Some(attacker) = self.attacker else {
            return members;
        };
        let can_be_hit = members
            .iter()
            .copied()
            .filter(|one| one.stands() && one.id != attacker.id);
        let can_be_hit: Vec<&Fighter> = can_be_hit.collect();
        if can_be_hit.is_empty() {
            members
        } else {
            can_be_hit
        }
    }

    fn everyone(self) -> Vec<&'a Fighter> {
        self.members(|fighter| {
            self.attacker
                .is_none_or(|attacker| attacker.is_enemy_of(fighter))
        })
    }

    fn fighter(self, typed: &str) -> Result<&'a Fighter, NoMatch> {
        let spelling = Spelling::of(typed);
        let mut found = Vec::new();
        if let Some(mentioned) = self.call.mention(typed) {
            found = self.fighters_of(mentioned.person.id);
        }
        if found.is_empty() {
            found = self.by_name_or_person(typed, &spelling);
        }
        match found[..] {
            [] => Err(NoMatch::missing(
                typed,
                Fighter::names(&self.combat.fighters),
            )),
            [fighter] => Ok(fighter),
            _ => Err(NoMatch::ambiguous(typed, Fighter::names(found))),
        }
    }

    fn by_name_or_person(self, typed: &str, spelling: &Spelling) -> Vec<&'a Fighter> {
        let by_name = self.best(spelling);
        let bare = Spelling::of(typed.trim().trim_start_matches('@'));
        let Some((fit, mut found)) = by_name else {
            let theirs = self.of_people(&bare, |name| bare.fit(name).is_some());
            // The GM may have listed somebody who has yet to join.
            let listed = self
                .best(&bare)
                .filter(|(fit, _)| fit.is_whole_name() && theirs.is_empty());
            return listed.map_or(theirs, |(_, listed)| listed);
        };
        if !fit.is_whole_name() {
            let is_called_so = |name: &Name| {
                bare.fit(name).is_some_and(Fit::is_whole_name)
                    || name.spelling().words().get(..1) == Some(bare.words())
            };
            for fighter in self.of_people(&bare, is_called_so) {
                if found.iter().all(|other| other.id != fighter.id) {
                    found.push(fighter);
                }
            }
        }
        found
    }

    fn of_people(self, typed: &Spelling, is_meant: impl Fn(&Name) -> bool) -> Vec<&'a Fighter> {
        if matches!(typed.words(), [word] if word == "eu" || word == "mim") {
            return self.fighters_of(self.call.actor.id);
        }
        let people = self
            .combat
            .players
            .iter()
            .filter(|player| is_meant(&player.name));
        people
            .flat_map(|player| self.fighters_of(player.id))
            .collect()
    }

    /// A GM who also plays a character means that one.
    fn fighters_of(self, user: UserId) -> Vec<&'a Fighter> {
        let as_player = self
            .combat
            .fighters
            .iter()
            .filter(|one| one.owner == Owner::Player(user));
        let as_player: Vec<&Fighter> = as_player.collect();
        if as_player.is_empty() {
            self.combat.fighters_of(user).collect()
        } else {
            as_player
        }
    }
}
