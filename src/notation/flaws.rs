//! What is wrong with a sheet's abilities taken together, though each of them reads.

use super::{KnownNames, Mistake, Setting, abilities::technique::technique, attack};
use crate::{
    name::Name,
    resolver::{Effect, Price, Verb},
    sheet::{Ability, AbilityKind, Sheet},
};

/// Each ability that cannot work on this sheet, with the reason.
pub fn flaws(sheet: &Sheet) -> Vec<(Name, Mistake)> {
    let names = KnownNames::of([&sheet.abilities()]);
    let mut flaws = Vec::new();
    for (kind, ability) in sheet.each_ability() {
        let checked = parts(sheet, kind, ability, &names)
            .and_then(|(price, effects)| check(sheet, &price, &effects));
        flaws.extend(checked.err().map(|mistake| (ability.name.clone(), mistake)));
    }
    flaws
}

fn parts(
    sheet: &Sheet,
    kind: AbilityKind,
    ability: &Ability,
    names: &KnownNames,
) -> Result<(Price, Vec<Effect>), Mistake> {
    let game = sheet.stats.game();
    let known = names.known();
    match kind {
        AbilityKind::Attack => {
            let typed = attack(
                &ability.text,
                Setting {
                    known,
                    ..Setting::stored(game)
                },
            )?;
            let triggers = typed.attack.triggers();
            Ok((
                typed.price,
                triggers.iter().map(|one| one.effect.clone()).collect(),
            ))
        }
        AbilityKind::Technique => {
            let technique = technique(ability, game, known.abilities)?;
            let effects = technique.all_effects().into_iter().cloned().collect();
            Ok((technique.price, effects))
        }
    }
}

fn check(sheet: &Sheet, _price: &Price, effects: &[Effect]) -> Result<(), Mistake> {
    for effect in effects {
        if let Verb::Offer(name) = &effect.verb
            && !sheet.abilities().has(name)
        {
            return Err(Mistake::MissingAbility(name.clone()));
        }
    }
    Ok(())
}
