//! What a list says of one participant beside its name: `vigor 3, defesa 2, oculto`.

use crate::{
    name::Name,
    notation::{Mistake, Quantity, games, grammar::Need, tokens::Tokens},
    resolver::{Game, Numbers},
    sheet::Participant,
};

/// Words for a fighter's life in whichever game it is of.
const ANY_LIFE: [&str; 2] = ["vida", "hp"];
const LIFE: Quantity = Quantity::from(1, "A vida", "Goblin x3 (vida 3, defesa 2)");

#[derive(Debug, Clone, Default)]
pub struct Details {
    pub numbers: Numbers,
    /// Given by a word that names no game.
    life: Option<u16>,
    advantage: Option<bool>,
    hidden: Option<bool>,
    group: Option<Name>,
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
    pub fn of(text: &str) -> Result<Self, Mistake> {
        let mut details = Self::default();
        details.read(text)?;
        Ok(details)
    }

    /// What was read before a mistake is kept.
    pub fn read(&mut self, text: &str) -> Result<(), Mistake> {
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
        let denied = tokens.eat_word(&["sem"]);
        let word = tokens.word(0).to_owned();
        let typed = tokens.typed();
        tokens.skip(1);
        tokens.eat_link();

        match word.as_str() {
            "iniciativa" => self.advantage = Some(!denied),
            _ if denied => {
                let spec = games::number_specs()
                    .find(|spec| spec.need == Need::Deniable && spec.words.contains(&&*word));
                let spec = spec.ok_or_else(|| Mistake::UnknownNumber(format!("sem {typed}")))?;
                self.numbers.set(spec.number, 0);
            }
            "oculto" | "oculta" | "ocultos" | "ocultas" => self.hidden = Some(true),
            "visivel" | "visiveis" => self.hidden = Some(false),
            "grupo" => self.group = Some(Name::listable(tokens.take_clause())?),
            word if ANY_LIFE.contains(&word) => self.life = Some(tokens.number(LIFE)?),
            word => {
                if !read_number(word, tokens, &mut self.numbers)? {
                    return Err(Mistake::UnknownNumber(typed.into()));
                }
            }
        }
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
        participant.numbers = self.numbers;
        participant.advantage = self.advantage;
        participant.hidden = self.hidden;
        participant.group = self.group;
        Ok(())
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
