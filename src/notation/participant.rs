//! Lists of participants: `Marcos, Goblin x3 (vigor 3, defesa 2)`.

use super::{
    Limit, Mistake, Quantity, d8,
    tokens::{Kind, Tokens},
};
use crate::{
    name::{self, Name},
    resolver::{
        self, Game, Stats,
        d8::{Colour, PoolSize},
        dragoes,
    },
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Participant {
    pub name: Name,
    pub copies: u16,
    pub numbers: Numbers,
    pub advantage: Option<bool>,
    pub hidden: Option<bool>,
    pub group: Option<Name>,
}

/// The numbers that were given, all of one game.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Numbers {
    pub vigor: Option<u16>,
    pub defences: [Option<PoolSize>; 3],
    pub rerolls: Option<u16>,
    pub skill: Option<u16>,
    pub strength: Option<u16>,
    pub armour: Option<u16>,
    pub guard: Option<u16>,
    pub life: Option<u16>,
    pub dodges: Option<bool>,
}

impl Numbers {
    fn has_d8(&self) -> bool {
        self.vigor.is_some() || self.defences != [None; 3] || self.rerolls.is_some()
    }

    fn has_dragoes(&self) -> bool {
        [self.skill, self.strength, self.armour, self.guard, self.life] != [None; 5] || self.dodges.is_some()
    }

    pub fn game(&self) -> Option<Game> {
        if self.has_dragoes() { Some(Game::Dragoes) } else { self.has_d8().then_some(Game::D8) }
    }

    /// These numbers laid over `base`, or nothing if that leaves out one that `game` needs.
    pub fn over(&self, base: Option<Stats>, game: Game) -> Option<Stats> {
        match game {
            Game::D8 => {
                let base = if let Some(Stats::D8(base)) = base { base } else { resolver::d8::Stats::default() };
                let defences = match Colour::ALL.map(|colour| self.defences[colour as usize].or(base.defence(colour))) {
                    [None, None, None] => None,
                    [red, yellow, blue] => Some([red?, yellow?, blue?]),
                };
                let rerolls = self.rerolls.unwrap_or(base.rerolls);
                Some(Stats::D8(resolver::d8::Stats { vigor: self.vigor.or(base.vigor), defences, rerolls }))
            }
            Game::Dragoes => {
                let base = if let Some(Stats::Dragoes(base)) = base { Some(base) } else { None };
                Some(Stats::Dragoes(dragoes::Stats {
                    skill: self.skill.or(base.map(|base| base.skill))?,
                    strength: self.strength.or(base.map(|base| base.strength))?,
                    life: self.life.or(base.map(|base| base.life))?,
                    armour: self.armour.or(base.map(|base| base.armour)).unwrap_or(0),
                    guard: self.guard.or(base.map(|base| base.guard)).unwrap_or(0),
                    dodges: self.dodges.or(base.map(|base| base.dodges)).unwrap_or(false),
                }))
            }
        }
    }
}

impl Participant {
    pub fn named(name: Name) -> Self {
        Self { name, copies: 1, numbers: Numbers::default(), advantage: None, hidden: None, group: None }
    }

    fn read_numbers(&mut self, text: &str) -> Result<(), Mistake> {
        let mut tokens = Tokens::new(text);
        while tokens.more() {
            let has = !tokens.eat_word(&["sem"]);
            let (word, typed) = (tokens.word(0).to_owned(), tokens.typed());
            tokens.skip(1);
            tokens.eat_link();
            let numbers = &mut self.numbers;
            match (word.as_str(), has) {
                ("iniciativa", _) => self.advantage = Some(has),
                ("esquiva", _) => numbers.dodges = Some(has),
                (word, false) if d8::REROLL.contains(&word) => numbers.rerolls = Some(0),
                (word, true) if d8::REROLL.contains(&word) => numbers.rerolls = Some(tokens.number(Quantity::Rerolls)?),
                ("armadura", false) => numbers.armour = Some(0),
                (_, false) => return Err(Mistake::UnknownNumber(format!("sem {typed}"))),
                ("oculto" | "oculta" | "ocultos" | "ocultas", _) => self.hidden = Some(true),
                ("visivel" | "visiveis", _) => self.hidden = Some(false),
                ("grupo", _) => self.group = Some(Name::listable(tokens.take_clause())?),
                ("vigor", _) => numbers.vigor = Some(tokens.number(Quantity::Vigor)?),
                ("defesa" | "defesas", _) if d8::colour(tokens.word(0)).is_some() => {}
                ("defesa" | "defesas", _) => numbers.defences = defences(&mut tokens)?,
                ("habilidade", _) => numbers.skill = Some(tokens.number(Quantity::Skill)?),
                ("forca", _) => numbers.strength = Some(tokens.number(Quantity::Strength)?),
                ("armadura", _) => numbers.armour = Some(tokens.number(Quantity::Armour)?),
                ("pd", _) => numbers.guard = Some(tokens.number(Quantity::Guard)?),
                ("pv", _) => numbers.life = Some(tokens.number(Quantity::Life)?),
                (word, _) => {
                    let colour = d8::colour(word).ok_or_else(|| Mistake::UnknownNumber(typed.into()))?;
                    numbers.defences[colour as usize] = PoolSize::new(tokens.number(Quantity::Defence)?);
                }
            }
        }
        if self.numbers.has_d8() && self.numbers.has_dragoes() { Err(Mistake::MixedGames) } else { Ok(()) }
    }
}

fn defences(tokens: &mut Tokens<'_>) -> Result<[Option<PoolSize>; 3], Mistake> {
    let mut defences = [PoolSize::new(tokens.number(Quantity::Defence)?); 3];
    if tokens.peek(0) == Some(&Kind::Sign('/')) {
        for defence in &mut defences[1..] {
            if !tokens.eat(&Kind::Sign('/')) {
                return Err(Mistake::Number(Quantity::Defence));
            }
            *defence = PoolSize::new(tokens.number(Quantity::Defence)?);
        }
    }
    Ok(defences)
}

pub fn participants(text: &str) -> Result<Vec<Participant>, Mistake> {
    Limit::ListLength.check(text.chars().count())?;
    let mut inside = false;
    let items = text.split(|c| {
        inside = (inside || c == '(') && c != ')';
        !inside && matches!(c, ',' | ';' | '\n')
    });
    let list: Vec<_> = items.filter(|item| !item.trim().is_empty()).map(participant).collect::<Result<_, _>>()?;
    Limit::Fighters.check(list.iter().map(|participant| usize::from(participant.copies)).sum())?;
    if list.is_empty() { Err(name::BadName::Empty.into()) } else { Ok(list) }
}

/// As [`participants`], but numbers alone belong to `own`.
pub fn participants_or_own(text: &str, own: &Name) -> Result<Vec<Participant>, Mistake> {
    Limit::ListLength.check(text.chars().count())?;
    let mut participant = Participant::named(own.clone());
    if let Some(numbers) = text.trim().strip_prefix('(') {
        participant.read_numbers(numbers.strip_suffix(')').ok_or(Mistake::Brackets)?)?;
        return Ok(vec![participant]);
    }
    let read = participant.read_numbers(text);
    // A name such as `Azul 2` or `Esquiva` also reads as numbers, but gives no Vigor, Habilidade, Força or PV.
    let Numbers { vigor, skill, strength, life, .. } = participant.numbers;
    if [vigor, skill, strength, life] == [None; 4] { participants(text) } else { read.map(|()| vec![participant]) }
}

fn participant(text: &str) -> Result<Participant, Mistake> {
    let (head, numbers, tail) = match text.split_once('(') {
        Some((head, rest)) => {
            rest.split_once(')').map(|(numbers, tail)| (head, numbers, tail)).ok_or(Mistake::Brackets)?
        }
        None => (text, "", ""),
    };
    let tail = tail.trim().trim_end_matches('.');
    let tail_is_count = name::split_count(&format!(" {tail}")).is_some_and(|(stem, _)| stem.is_empty());
    if head.contains(')') || numbers.contains('(') || !(tail.is_empty() || tail_is_count) {
        return Err(Mistake::Brackets);
    }
    let head = name::tidy(&format!("{head} {tail}"));
    let (name, copies) = name::split_count(&head).unwrap_or((&head, "1"));
    let mut participant =
        Participant { copies: Quantity::Copies.parse(copies)?, ..Participant::named(Name::listable(name)?) };
    participant.read_numbers(numbers)?;
    Ok(participant)
}
