//! The attacks and passives between a participant's parentheses.

use crate::{
    limits::Limit,
    name::Name,
    notation::{
        Mistake,
        abilities::{heading, technique::technique_to_save},
        saved,
        tokens::{Kind, Known, Tokens},
    },
    resolver::Game,
    sheet::{Ability, AbilityKind, Participant},
};

/// The parts of a text between the separators that are outside all quotes and parentheses.
pub fn top_level(text: &str) -> Vec<&str> {
    // Elsewhere a quote is part of a name, and need not be closed.
    let has_abilities = ["ataque", "passiv", "cnica"]
        .iter()
        .any(|word| text.to_lowercase().contains(word))
        && text.matches(['"', '“', '”']).count().is_multiple_of(2);
    let mut depth = 0_usize;
    let mut is_quoted = false;
    let parts = text.split(|c| {
        match c {
            '"' | '“' | '”' if has_abilities => is_quoted = !is_quoted,
            '(' if !is_quoted => depth += 1,
            ')' if !is_quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && !is_quoted && matches!(c, ',' | ';' | '\n')
    });
    parts.collect()
}

/// One ability, while its clauses are gathered.
#[derive(Debug, Clone)]
pub struct Draft {
    kind: AbilityKind,
    name: Option<Name>,
    text: String,
}

impl Draft {
    /// The ability that a piece starts. After a passive, `ataque +1` is one more modifier.
    pub fn start(piece: &str, current: Option<&Self>) -> Option<Self> {
        let mut tokens = Tokens::new(piece);
        if matches!(tokens.word(0), "passiva" | "passivo") || heading::starts_with_occasion(piece) {
            return Some(Self {
                kind: AbilityKind::Technique,
                name: None,
                text: piece.trim().into(),
            });
        }
        if tokens.eat_word(&["tecnica"]) {
            tokens.eat_link();
            let (name, body) = tokens.rest().split_once(':')?;
            let name = Some(saved::attack_name(name).ok()?);
            return Some(Self {
                kind: AbilityKind::Technique,
                name,
                text: body.trim().into(),
            });
        }
        let is_modifier = matches!(tokens.peek(1), Some(Kind::Sign('+' | '-')))
            && current.is_some_and(|draft| draft.kind == AbilityKind::Technique);
        if is_modifier || !tokens.eat_word(&["ataque"]) {
            return None;
        }
        tokens.eat_link();
        let text = piece[tokens.offset()..].trim();
        let named = text
            .split_once(':')
            .filter(|(head, _)| !crate::notation::starts_declaration(head));
        Some(
            match named.and_then(|(head, body)| Some((saved::attack_name(head).ok()?, body))) {
                Some((name, body)) => Self {
                    kind: AbilityKind::Attack,
                    name: Some(name),
                    text: body.into(),
                },
                None => Self {
                    kind: AbilityKind::Attack,
                    name: None,
                    text: text.into(),
                },
            },
        )
    }

    pub fn with(&self, piece: &str) -> Self {
        Self {
            text: format!("{}, {}", self.text, piece.trim()),
            ..self.clone()
        }
    }

    /// Also gives the game that it is of, if it tells.
    pub fn read(&self, name: Name, game: Game) -> Result<(Ability, Option<Game>), Mistake> {
        match self.kind {
            AbilityKind::Attack => saved::attack_to_save(name, &self.text, game, Known::default())
                .map(|(attack, game)| (attack, Some(game))),
            AbilityKind::Technique => Ok((
                technique_to_save(name, &self.text, game, Known::default())?,
                None,
            )),
        }
    }
}

/// What a technique is called when a list gives it no name.
pub const UNNAMED_TECHNIQUE: &str = "Passiva";

pub fn give_to(drafts: &[Draft], participant: &mut Participant, game: Game) -> Result<(), Mistake> {
    for draft in drafts {
        let abilities = &mut participant.abilities;
        let usual = Name::cleaned(match draft.kind {
            AbilityKind::Attack => Ability::UNNAMED,
            AbilityKind::Technique => UNNAMED_TECHNIQUE,
        });
        let mut free = [usual.clone()]
            .into_iter()
            .chain((2..).map(|number| usual.numbered(number)))
            .filter(|name| !abilities.has(name));
        let name = draft
            .name
            .clone()
            .or_else(|| free.next())
            .unwrap_or_else(Name::unknown);
        if abilities.has(&name) {
            return Err(Mistake::RepeatedName(name));
        }

        let (ability, its_game) = draft.read(name, game)?;
        let list = match draft.kind {
            AbilityKind::Attack => &mut abilities.attacks,
            AbilityKind::Technique => &mut abilities.techniques,
        };
        list.push(ability);
        Limit::InlineAbilities.check(list.len())?;
        let settled = participant.numbers.game().or(participant.abilities_game);
        if its_game.is_some() && settled.is_some() && its_game != settled {
            return Err(Mistake::MixedGames);
        }
        participant.abilities_game = its_game.or(participant.abilities_game);
    }
    Ok(())
}
