//! What `/usar` and `/condicao aplicar` are told, in any order of words.

use super::{
    Cast, Command, Doubt, Guess, Line, Typo, attack, declaration, goods,
    leftovers::{self, Leftovers},
    names,
    vocabulary::{self, GAINING, RECOVERING, SPENDING},
    words::{Kind, Words},
};
use crate::{
    notation::Setting,
    resolver::{BuiltIn, Side},
};

const HEALING: &str = "cura curar curo curando curei curou curam heal";
const HARMING: &str = "dano danos sofre sofrem sofro leva levam levo levei levou tomei tomo tomou toma tomam sofreu machuca fere";
const SUFFERING: &str = "perdi perco levei levo tomei tomo sofri sofro -";
const REMOVING: &str = "remove remover removo tira tirar tiro limpa limpo cura curar curo livra";
const LIFE: &str = "vida vidas pv pvs hp vigor ferimento ferimentos ponto pontos";

pub fn action(text: &str, cast: &Cast) -> Guess {
    let (guess, typo) = read(text, cast);
    let Some(Typo { doubt, mended }) = typo else {
        return guess;
    };
    let mut lines = [read(&mended, cast).0.lines(), guess.lines()].concat();
    lines.retain(|line| {
        if line.command == Command::Same {
            reads(&line.text, cast)
        } else {
            declaration::reads(&line.text, cast, Side::Attack)
        }
    });
    Guess::of(Some(doubt), lines)
}

fn read(text: &str, cast: &Cast) -> (Guess, Option<Typo>) {
    let abilities = &cast.abilities;
    let mut words = Words::new(text);
    let mut leftovers = Leftovers::default();
    leftovers.take_asides(&mut words);
    let named = names::take_whole(&mut words, &abilities.actions);
    if named.is_empty() && is_attack(&words, cast) {
        let guess = attack(text, cast).under(Command::Attack);
        let is_mere_boost = !names::take_whole(&mut words.clone(), &abilities.boosts).is_empty()
            && names::take_whole(&mut words, &abilities.attacks).is_empty();
        if is_mere_boost {
            let mut lines = guess.lines();
            lines.retain(|line| declaration::reads(&line.text, cast, Side::Attack));
            return (Guess::of(Some(Doubt::NoAttack), lines), None);
        }
        // It would attack in public, and nobody said to.
        let lines = guess.lines();
        let with_target = |line: &Line| {
            let enemies = cast.fighters.iter().filter(|one| !one.is_own).take(4);
            let aimed = enemies.map(|one| Line {
                text: format!("{} em {}", line.text, one.name),
                ..line.clone()
            });
            aimed.collect::<Vec<_>>()
        };
        let has_target = !names::take_fighters(&mut words, cast, None)
            .targets
            .is_empty();
        if has_target || cast.fighters.is_empty() {
            return (attack(text, cast).under(Command::Attack), None);
        }
        let mut lines = lines;
        lines.retain(|line| declaration::reads(&line.text, cast, Side::Attack));
        let unaimed = lines.first().filter(|line| line.command == Command::Attack);
        let aimed = unaimed.map(with_target).unwrap_or_default();
        return (
            Guess::of(Some(Doubt::OtherCommand), [aimed, lines].concat()),
            None,
        );
    }
    let mut roles = names::take_fighters(
        &mut words,
        cast,
        named.first().map(|(_, place)| place.clone()),
    );
    let mut deeds: Vec<String> = named.iter().map(|(name, _)| name.to_string()).collect();
    let is_about_self = (0..words.len()).any(|at| words.is(at, SUFFERING));
    let mut is_guessed = false;
    if deeds.is_empty() {
        match goods::take(&mut words, cast, !roles.targets.is_empty()) {
            Some(readings) => {
                deeds = readings.lines;
                is_guessed = readings.is_guessed;
            }
            None => deeds = effects(&mut words),
        }
    }
    if deeds.is_empty() {
        deeds.extend(names::take_part(&mut words, &abilities.actions).map(|name| name.to_string()));
    }
    // In `ogro leva 2 de dano`, it happens to whoever is named first.
    if named.is_empty() && roles.targets.is_empty() {
        roles.targets.extend(
            roles
                .actor
                .take_if(|_| !deeds.iter().any(|deed| is_an_action(deed, cast))),
        );
    }

    if is_about_self
        && roles.targets.is_empty()
        && deeds.iter().all(|deed| deed.starts_with("dano "))
    {
        roles.targets.push("mim".into());
    }
    let typo = leftovers::typo(
        &words,
        &[&abilities.attacks[..], &abilities.actions].concat(),
    );
    leftovers.take_rest(&words, cast.game);
    let stray = leftovers
        .stray
        .or(leftovers.narration.pop().filter(|_| named.is_empty()));
    let doubt = match stray {
        Some(stray) => Some(Doubt::Stray(stray)),
        None if roles.is_unclear() => Some(Doubt::Whom),
        None if is_guessed => Some(Doubt::NoVerb),
        None => deeds.get(1).cloned().map(Doubt::Stray),
    };
    deeds.retain(|deed| !roles.excludes && (doubt.is_none() || reads(deed, cast)));
    let mut lines = Vec::new();
    for deed in deeds {
        lines.extend(roles.aims().iter().map(|aim| Line {
            actor: roles.actor.clone(),
            ..Line::same(format!("{deed}{aim}"))
        }));
    }
    (Guess::of(doubt, lines), typo)
}

fn is_attack(words: &Words<'_>, cast: &Cast) -> bool {
    let rolls = [&cast.abilities.attacks[..], &cast.abilities.boosts].concat();
    let declares = |at| {
        [
            "C A",
            "A dados? C",
            "manobra",
            "ataque simples",
            "ataco|atacar",
        ]
        .iter()
        .any(|pattern| words.matches(at, pattern).is_some())
    };
    !names::take_whole(&mut words.clone(), &rolls).is_empty() || (0..words.len()).any(declares)
}

/// The effects that the words could mean, the likeliest first.
fn effects(words: &mut Words<'_>) -> Vec<String> {
    if let Some(condition) = words.take_first(&[
        ("K por? N rodada|rodadas|turno|turnos", "{0} {1} rodadas"),
        ("K", "{0}"),
    ]) {
        let verb = if words.take_any(REMOVING) {
            "remove"
        } else {
            "condição"
        };
        words.take_any(vocabulary::CAUSING);
        words.take_any("condicao");
        return vec![format!("{verb} {condition}")];
    }
    let amount = words.take_first(&[("A", "{0}")]);
    if let Some(amount) = &amount
        && words.take_any("escudo")
    {
        words.take_any(GAINING);
        return vec![format!("escudo {amount}")];
    }

    let names_life = words.take_any(LIFE);
    let heals = words.take_any(HEALING) | words.take_any(RECOVERING)
        || (names_life && words.take_any(GAINING));
    let harms = words.take_any(HARMING) | words.take_any(vocabulary::CAUSING)
        || (names_life && words.take_any(SPENDING));
    let verb = match (heals, harms) {
        (true, _) => "cura",
        (false, true) => "dano",
        (false, false) => return Vec::new(),
    };
    match amount {
        Some(amount) => vec![format!("{verb} {amount}")],
        None => ["1", "2", "3", "1d6"]
            .map(|amount| format!("{verb} {amount}"))
            .into(),
    }
}

/// The name of a condition, which may hold its duration or be a slip away from a built-in one.
pub fn condition(text: &str) -> Guess {
    let words = Words::new(text);
    if (0..words.len()).any(|at| words.is(at, "(")) {
        return Guess::AsTyped;
    }

    let duration = (1..words.len())
        .find_map(|at| Some((at, words.matches(at, "por? N rodada|rodadas|turno|turnos")?)));
    let duration = duration.filter(|(_, found)| found.end == words.len());
    let end = duration.as_ref().map_or(words.len(), |&(at, _)| at);
    let lasting = duration
        .map(|(_, found)| found.fill(" {0} rodadas"))
        .unwrap_or_default();
    let line = |name: &str| Line::same(format!("{name}{lasting}"));
    let start = words.past(0, vocabulary::CAUSING);
    let built_in = BuiltIn::called(words.key(start))
        .or_else(|| BuiltIn::called(vocabulary::nearest_keyword(words.key(start))?));
    let as_typed = line(words.typed(0..end));
    match built_in.filter(|_| end == start + 1 || words.kind(start + 1) == Some(Kind::Number)) {
        Some(built_in) if end > 1 || BuiltIn::called(words.key(0)).is_none() => {
            let mut lines = vec![line(built_in.name()), as_typed];
            if let Some(turns) = words.number(start + 1).filter(|_| end > start + 1) {
                lines.insert(
                    0,
                    Line::same(format!("{} {turns} rodadas", built_in.name())),
                );
            }
            Guess::of(Some(Doubt::Name(text.into())), lines)
        }

        Some(_) | None => Guess::AsTyped,
    }
}

fn is_an_action(deed: &str, cast: &Cast) -> bool {
    cast.abilities
        .actions
        .iter()
        .any(|one| one.as_str() == deed)
}

fn reads(text: &str, cast: &Cast) -> bool {
    let setting = Setting {
        game: cast.game,
        ..Setting::default()
    };
    cast.abilities
        .actions
        .iter()
        .any(|one| text.starts_with(one.as_str()))
        || crate::notation::action(text, setting).is_ok()
}
