//! What a list says of one participant beside its name: `vigor 3, defesa 2, oculto`.

use super::inline::{self, Draft};
use crate::{
    limits::Limit,
    name::Name,
    notation::{
        Mistake, Quantity,
        abilities::{amount, supply},
        games,
        grammar::Need,
        tokens::{Kind, Tokens},
    },
    resolver::{Game, Number, Numbers, Supply},
    sheet::Participant,
    table::ALLIES,
};

/// Words for a fighter's life in whichever game it is of.
const ANY_LIFE: [&str; 2] = ["vida", "hp"];
const LIFE: Quantity = Quantity::from(1, "A vida", "Goblin x3 (vida 3, defesa 2)");

const SECOND_LIFE: Quantity =
    Quantity::from(0, "O Vigor do segundo fôlego", "Lira (vigor 6+5, defesa 3)");
const WOUNDS: Quantity =
    Quantity::from(0, "O número de ferimentos", "Ogro (vigor 9, ferimentos 7)");

#[derive(Debug, Clone, Default)]
pub struct Details {
    pub numbers: Numbers,
    changes: Vec<(Number, i32)>,
    life_change: Option<i32>,
    /// Given by a word that names no game.
    life: Option<u16>,
    advantage: Option<bool>,
    hidden: Option<bool>,
    lies_in_wait: bool,
    is_ready: bool,
    automatic: Option<bool>,
    group: Option<Name>,
    second_life: Option<u16>,
    resources: Vec<Supply>,
    wounds: Option<u16>,
    extra_turns: Option<u8>,
    new_name: Option<Name>,
    abilities: Vec<Draft>,
}

pub fn is_life_word(word: &str) -> bool {
    let is_life = |number| games::grammars().any(|grammar| grammar.life == number);
    ANY_LIFE.contains(&word)
        || games::number_specs().any(|spec| is_life(spec.number) && spec.words.contains(&word))
}

pub fn is_number_word(word: &str) -> bool {
    ANY_LIFE.contains(&word)
        || games::number_specs().any(|spec| spec.quantity.is_some() && spec.words.contains(&word))
        || games::grammars().any(|grammar| grammar.other_number_words.contains(&word))
}

impl Details {
    pub fn of(text: &str, game: Game) -> Result<Self, Mistake> {
        let mut details = Self::default();
        details.read(text, game)?;
        Ok(details)
    }

    pub fn has_abilities(&self) -> bool {
        !self.abilities.is_empty()
    }

    /// What was read before a mistake is kept.
    /// `game` is that of its abilities, unless its numbers tell.
    pub fn read(&mut self, text: &str, game: Game) -> Result<(), Mistake> {
        let mut numbers = Vec::new();
        for piece in inline::top_level(text) {
            if let Some(draft) = Draft::start(piece, self.abilities.last()) {
                self.read_numbers(&std::mem::take(&mut numbers).join(","))?;
                self.abilities.push(draft);
                Limit::InlineAbilities.check(self.abilities.len() / 2)?;
                continue;
            }
            let game = self.numbers.game().unwrap_or(game);
            let Some(draft) = self.abilities.last_mut() else {
                numbers.push(piece);
                continue;
            };
            // Words such as `oculto` may stand among the clauses.
            let longer = draft.with(piece);
            if Self::default().read_numbers(piece).is_ok()
                && longer.read(Name::unknown(), game).is_err()
            {
                self.read_numbers(piece)?;
            } else {
                *draft = longer;
            }
        }
        self.read_numbers(&numbers.join(","))
    }

    fn read_numbers(&mut self, text: &str) -> Result<(), Mistake> {
        let mut tokens = Tokens::new(text);
        while tokens.more() {
            if !tokens.eat_word(&["e", "com"]) {
                self.read_one(&mut tokens)?;
            }
        }
        if self.numbers.mix_games() {
            return Err(Mistake::MixedGames);
        }
        Ok(())
    }

    fn read_one(&mut self, tokens: &mut Tokens<'_>) -> Result<(), Mistake> {
        if tokens.is_number(0) && matches!(tokens.word(1), "turno" | "turnos") {
            self.extra_turns = Some(tokens.number(Quantity::TURNS_A_ROUND)? as u8 - 1);
            tokens.skip(1);
            return Ok(());
        }
        if supply::is_keyword(tokens.word(0)) {
            return supply::read(tokens, &mut self.resources);
        }
        if tokens.word(1) == "tocaia" {
            tokens.eat_word(&["de", "em", "na"]);
        }
        if tokens.word(1) == "folego" {
            tokens.eat_word(&["segundo"]);
        }
        let denied = tokens.eat_word(&["sem"]);
        let word = tokens.word(0).to_owned();
        let typed = tokens.typed();
        tokens.skip(1);
        tokens.eat_link();
        if amount::at_signed(tokens, 0) && is_number_word(&word) {
            return self.read_change(&word, tokens);
        }
        match word.as_str() {
            "iniciativa" => self.advantage = Some(!denied),
            _ if denied => {
                let spec = games::number_specs()
                    .find(|spec| spec.need == Need::Deniable && spec.words.contains(&&*word));
                let spec = spec.ok_or_else(|| Mistake::UnknownNumber(format!("sem {typed}")))?;
                self.numbers.set(spec.number, 0);
            }
            "oculto" | "oculta" | "ocultos" | "ocultas" => self.hidden = Some(true),
            "tocaia" | "emboscada" => self.lies_in_wait = true,
            "pronto" | "pronta" | "prontos" | "prontas" => self.is_ready = true,
            "automatico" | "automatica" | "automaticos" | "automaticas" => {
                self.automatic = Some(true)
            }
            "manual" | "manuais" => self.automatic = Some(false),
            "visivel" | "visiveis" => self.hidden = Some(false),
            "aliado" | "aliada" | "aliados" | "aliadas" => self.group = Some(ALLIES.clone()),
            "ferimentos" | "ferimento" => self.wounds = Some(tokens.number(WOUNDS)?),
            "nome" => self.new_name = Some(Name::listable(tokens.take_clause())?),
            "grupo" => self.group = Some(Name::listable(tokens.take_clause())?),
            word if ANY_LIFE.contains(&word) => self.life = Some(tokens.number(LIFE)?),
            word => {
                if !read_number(word, tokens, &mut self.numbers)? {
                    return Err(Mistake::UnknownNumber(typed.into()));
                }
            }
        }
        if is_life_word(&word) && tokens.eat(&Kind::Sign('+')) {
            self.second_life = Some(tokens.number(SECOND_LIFE)?);
        }
        Ok(())
    }

    /// `força +1`, after its first word.
    fn read_change(&mut self, word: &str, tokens: &mut Tokens<'_>) -> Result<(), Mistake> {
        let sign = if tokens.peek(0) == Some(&Kind::Sign('-')) {
            -1
        } else {
            1
        };
        tokens.skip(1);
        if ANY_LIFE.contains(&word) {
            self.life_change = Some(sign * i32::from(tokens.number(LIFE)?));
            return Ok(());
        }
        let mut sizes = Numbers::default();
        read_number(word, tokens, &mut sizes)?;
        let change = |number| Some((number, sign * i32::from(sizes.get(number)?)));
        self.changes.extend(sizes.keys().filter_map(change));
        Ok(())
    }

    pub fn has_life(&self) -> bool {
        self.life.is_some()
            || games::grammars().any(|grammar| self.numbers.get(grammar.life).is_some())
    }

    /// Whether they could not be a mere name, as `Azul 2` and `Esquiva` could.
    pub fn are_defining(&self) -> bool {
        let mut defining = games::number_specs().filter(|spec| spec.need == Need::Defining);
        self.life.is_some() || defining.any(|spec| self.numbers.get(spec.number).is_some())
    }

    /// `game` is that of a life which no other number explains.
    pub fn give_to(mut self, participant: &mut Participant, game: Game) -> Result<(), Mistake> {
        if let Some(life) = self.life {
            let number = games::grammar(self.numbers.game().unwrap_or(game)).life;
            if self.numbers.get(number).is_some_and(|other| other != life) {
                return Err(Mistake::TwoLives);
            }
            self.numbers.set(number, life);
        }
        let game = self.numbers.game().unwrap_or(game);
        if let Some(second) = self.second_life {
            self.numbers.set(
                games::grammar(game)
                    .second_life
                    .ok_or(Mistake::MixedGames)?,
                second,
            );
        }
        participant.changes = self.changes;
        participant
            .changes
            .extend(self.life_change.map(|by| (games::grammar(game).life, by)));
        participant.resources = self.resources;
        participant.wounds = self.wounds;
        participant.extra_turns = self.extra_turns;
        participant.new_name = self.new_name;
        participant.numbers = self.numbers;
        participant.advantage = self.advantage;
        participant.hidden = self.hidden;
        participant.lies_in_wait = self.lies_in_wait;
        participant.is_ready = self.is_ready;
        participant.automatic = self.automatic;
        participant.group = self.group;
        inline::give_to(&self.abilities, participant, game)
    }
}

/// Says whether any game knew the word.
fn read_number(
    word: &str,
    tokens: &mut Tokens<'_>,
    numbers: &mut Numbers,
) -> Result<bool, Mistake> {
    if let Some(spec) = games::number_specs().find(|spec| spec.words.contains(&word)) {
        let value = match spec.quantity {
            Some(quantity) => tokens.number(quantity)?,
            None => 1,
        };
        numbers.set(spec.number, value);
        return Ok(true);
    }
    for grammar in games::grammars() {
        if (grammar.other_numbers)(word, tokens, numbers)? {
            return Ok(true);
        }
    }
    Ok(false)
}
