//! Reads all that a fighter can do, from the texts that are stored for it.

use super::with_each_amount;
use super::{abilities::technique::technique, tokens::Known};
use crate::{
    name::Name,
    notation::Setting,
    resolver::{Effect, Game, Price, Supply, Technique},
    sheet::{Abilities, Build, Kit, PowerNeed},
};

/// The names that a character's texts may call on.
#[derive(Debug, Clone, Default)]
pub struct KnownNames {
    abilities: Vec<Name>,
    techniques: Vec<Name>,
}

impl KnownNames {
    pub fn of<'a>(characters: impl IntoIterator<Item = &'a Abilities>) -> Self {
        let mut names = Self::default();
        for Abilities {
            attacks,
            techniques,
        } in characters
        {
            names
                .techniques
                .extend(techniques.iter().map(|one| one.name.clone()));
            names
                .abilities
                .extend(attacks.iter().chain(techniques).map(|one| one.name.clone()));
        }
        names
    }

    pub fn known(&self) -> Known<'_> {
        Known {
            abilities: &self.abilities,
            techniques: &self.techniques,
        }
    }
}

/// A text that no longer reads is left out.
pub fn read_techniques(abilities: &Abilities, game: Game) -> Vec<Technique> {
    let names = KnownNames::of([abilities]);
    abilities
        .techniques
        .iter()
        .filter_map(|one| technique(one, game, &names.abilities).ok())
        .collect()
}

pub fn kit(abilities: Abilities, game: Game, build: Option<Build>) -> Kit {
    let abilities = with_each_amount(abilities);
    let techniques = read_techniques(&abilities, game);
    let mut power_need = PowerNeed::No;
    for technique in &techniques {
        power_need = power_need.max(need_of(&technique.price, technique.all_effects()));
    }
    for attack in abilities
        .attacks
        .iter()
        .filter(|one| !super::is_chosen_amount(one))
    {
        // Most attacks need not be read to know.
        let text = attack.text.to_lowercase();
        if ["cust", "gasta", "ganha", "rouba"]
            .iter()
            .any(|word| text.contains(word))
            && let Ok(typed) = super::saved::stored_attack(
                attack,
                Setting {
                    known: KnownNames::of([&abilities]).known(),
                    ..Setting::stored(game)
                },
            )
        {
            power_need = power_need.max(need_of(
                &typed.price,
                typed.attack.triggers().into_iter().map(|one| &one.effect),
            ));
        }
    }
    Kit {
        has_reactions: techniques.iter().any(|one| !one.reaction().is_empty()),
        has_auras: techniques.iter().any(Technique::is_aura),
        abilities,
        techniques,
        power_need,
        build,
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
