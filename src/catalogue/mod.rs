//! The ready heroes and creatures. Their files are sheets as users write them, each under a line
//! of `# role | themes | description`. A creature's two games are parted by `--`.

use std::sync::{LazyLock, OnceLock};

use crate::{
    name::{self, Name, NoMatch, Why},
    notation,
    resolver::Game,
    sheet::Sheet,
};

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let files = [include_str!("heroes.txt"), include_str!("creatures.txt")];
    files.into_iter().flat_map(entries).collect()
});

/// How many names are offered for one that is not here.
const NEAREST: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A hero with nothing to learn.
    SimpleHero,
    Hero,
    Minion,
    Brute,
    Shooter,
    Support,
    Boss,
}

#[derive(Debug)]
pub struct Entry {
    pub name: Name,
    pub game: Game,
    pub role: Role,
    pub themes: Vec<Name>,
    pub description: &'static str,
    pub text: &'static str,
    /// It is the boss that its game offers as a model for a new sheet.
    is_model: bool,
    sheet: OnceLock<Option<Sheet>>,
}

impl Role {
    const WORDS: [(Self, &str); 7] = [
        (Self::SimpleHero, "herói simples"),
        (Self::Hero, "herói"),
        (Self::Minion, "lacaio"),
        (Self::Brute, "bruto"),
        (Self::Shooter, "atirador"),
        (Self::Support, "suporte"),
        (Self::Boss, "chefe"),
    ];

    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize].1
    }

    pub fn is_hero(self) -> bool {
        matches!(self, Self::SimpleHero | Self::Hero)
    }
}

impl Entry {
    /// It is read when it is first needed. A test holds that every entry reads.
    pub fn sheet(&self) -> Option<&Sheet> {
        self.sheet
            .get_or_init(|| notation::read_sheet(self.text, self.game).ok())
            .as_ref()
    }
}

/// Those of one file.
pub fn entries(file: &'static str) -> Vec<Entry> {
    file.split("# ").filter_map(block).flatten().collect()
}

fn block(text: &'static str) -> Option<Vec<Entry>> {
    let (heading, sheets) = text.split_once('\n')?;
    let [roles, themes, description] = heading
        .split('|')
        .map(str::trim)
        .collect::<Vec<_>>()
        .try_into()
        .ok()?;
    let (role, model) = roles.split_once(", modelo de ").unwrap_or((roles, ""));
    let &(role, _) = Role::WORDS.iter().find(|&&(_, word)| word == role)?;
    let entry = |text: &'static str| {
        let game = notation::evident_game(text.lines().next()?, Game::default());
        Some(Entry {
            name: Name::new(text.split_once(':')?.0).ok()?,
            game,
            role,
            themes: themes
                .split(',')
                .filter_map(|theme| Name::new(theme).ok())
                .collect(),
            description,
            text,
            is_model: notation::grammar(game).names.contains(&&*name::key(model)),
            sheet: OnceLock::new(),
        })
    };
    sheets.split("\n--").map(str::trim).map(entry).collect()
}

pub fn all(game: Game) -> impl Iterator<Item = &'static Entry> + Clone {
    ENTRIES.iter().filter(move |entry| entry.game == game)
}

pub fn heroes(game: Game) -> impl Iterator<Item = &'static Entry> + Clone {
    all(game).filter(|entry| entry.role.is_hero())
}

pub fn creatures(game: Game, theme: &Name) -> Vec<&'static Entry> {
    all(game)
        .filter(|entry| entry.themes.contains(theme))
        .collect()
}

/// Sheets to start one's own from. Posted menus hold places in this list, so new ones go last.
pub fn models(game: Game) -> Vec<&'static Entry> {
    let mut models: Vec<&Entry> = heroes(game).collect();
    models.splice(6..6, all(game).filter(|entry| entry.is_model));
    models
}

pub fn themes() -> Vec<Name> {
    let mut themes: Vec<Name> = ENTRIES
        .iter()
        .flat_map(|entry| entry.themes.clone())
        .collect();
    themes.sort_by(|one, other| one.key().cmp(other.key()));
    themes.dedup();
    themes
}

/// By its name, in the singular or the plural, and with any number after it.
pub fn find(game: Game, name: &Name) -> Option<&'static Entry> {
    let stem = name.stem_and_number().0;
    all(game).find(|entry| entry.name.same(&stem) || stem.spelling().is_plural_of(&entry.name))
}

/// For a name that it lacks.
pub fn nearest(game: Game, name: &Name) -> NoMatch {
    let mut names: Vec<Name> = all(game).map(|entry| entry.name.clone()).collect();
    names.sort_by_cached_key(|one| {
        (
            name.spelling().fit(one).is_none(),
            strsim::osa_distance(name.key(), one.key()),
        )
    });
    names.truncate(NEAREST);
    NoMatch {
        typed: name.to_string(),
        why: Why::Misspelt,
        candidates: names,
    }
}
