//! Compiles the texts of a character's abilities, once for everybody who has those texts.

use std::sync::{Arc, LazyLock};

use super::{
    Known,
    abilities::{
        technique::{technique, technique_paying},
        variable::Unknown,
    },
    saved::stored_attack,
};
use crate::{
    memo::Memo,
    name::Name,
    resolver::{Effect, Game, Price, Supply, Technique},
    sheet::{Abilities, Ability, Aura, Compiler, Kit, KnownNames, PowerNeed, SavedAttack},
};

/// About how much memory one compiled ability takes, beside that for each byte of its text.
const BYTES_OF_AN_ABILITY: usize = 600;
const BYTES_FOR_A_LETTER: usize = 12;

static KITS: LazyLock<Memo<(Abilities, Game), Kit>> = LazyLock::new(|| Memo::new(16 << 20));

pub fn kit(abilities: Abilities, game: Game) -> Arc<Kit> {
    let key = (abilities, game);
    if let Some(kit) = KITS.get(&key) {
        return kit;
    }
    let size = |one: &Ability| BYTES_OF_AN_ABILITY + BYTES_FOR_A_LETTER * one.text.len();
    let bytes = key.0.all().map(size).sum();
    let kit = compile(key.0.clone(), game);
    KITS.keep(key, kit, bytes)
}

/// Drops every compiled text, so that an erased user's do not stay in memory.
pub fn forget_kits() {
    KITS.clear();
}

pub fn names_in(abilities: &Abilities) -> KnownNames {
    let name = |one: &Ability| one.name.clone();
    let variable = abilities
        .all()
        .filter(|one| Unknown::of(&one.text).is_paid());
    KnownNames {
        abilities: abilities.all().map(name).collect(),
        techniques: abilities.techniques.iter().map(name).collect(),
        variable: variable.map(name).collect(),
    }
}

fn compile(abilities: Abilities, game: Game) -> Kit {
    let names = names_in(&abilities);
    let known = Known::from(&names);
    let mut kit = Kit {
        game,
        compiler: Some(&Notation),
        ..Kit::default()
    };

    for ability in &abilities.attacks {
        match stored_attack(ability, game, known, None) {
            Ok(saved) => {
                let need = need_of(&saved.price, &saved.attack.effects());
                kit.power_need = kit.power_need.max(need);
                kit.attacks.push(saved);
            }
            Err(_) => kit.unreadable.push(ability.name.clone()),
        }
    }
    for ability in &abilities.techniques {
        match technique(ability, game, known) {
            Ok(technique) => learn(&mut kit, technique),
            Err(_) => kit.unreadable.push(ability.name.clone()),
        }
    }
    Kit {
        abilities,
        names,
        ..kit
    }
}

fn learn(kit: &mut Kit, technique: Technique) {
    let need = need_of(&technique.price, technique.all_effects());
    kit.power_need = kit.power_need.max(need);
    kit.has_reactions |= !technique.reaction().is_empty();
    if technique.is_aura() {
        let lent = technique.lent(|_| true);
        kit.auras.push(Aura {
            scope: technique.scope,
            technique: kit.techniques.len(),
            constant: (lent == technique.lent(|_| false)).then(|| Arc::new(lent)),
        });
    }
    kit.techniques.push(technique);
}

#[derive(Debug)]
struct Notation;

impl Compiler for Notation {
    fn attack(&self, kit: &Kit, ability: &Ability, x: u16) -> Option<SavedAttack> {
        stored_attack(ability, kit.game, Known::from(&kit.names), Some(x)).ok()
    }

    fn technique(&self, kit: &Kit, ability: &Ability, x: u16) -> Option<Technique> {
        technique_paying(ability, kit.game, Known::from(&kit.names), Some(x)).ok()
    }
}

fn need_of_resource(resource: Option<&Name>) -> PowerNeed {
    match resource {
        None => PowerNeed::Unnamed,
        Some(name) if Supply::names_power(name) => PowerNeed::Yes,
        Some(_) => PowerNeed::No,
    }
}

fn need_of<'a>(price: &'a Price, effects: impl IntoIterator<Item = &'a Effect>) -> PowerNeed {
    let costs = price.costs.iter().map(|cost| cost.resource.as_ref());
    let gains = effects.into_iter().filter_map(Effect::gained);
    costs
        .chain(gains)
        .map(need_of_resource)
        .max()
        .unwrap_or_default()
}
