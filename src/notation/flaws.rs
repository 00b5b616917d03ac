//! What is wrong with a sheet's abilities taken together, though each of them reads.

use super::{Mistake, abilities::technique::technique, loose};
use crate::{
    name::Name,
    notation::Known,
    resolver::{Effect, Infliction, Price, Renewal, Supply, Verb},
    sheet::{Ability, AbilityKind, KnownNames, Sheet},
};

/// Each ability that cannot work on this sheet, with the reason.
pub fn flaws(sheet: &Sheet) -> Vec<(Name, Mistake)> {
    let names = super::names_in(&sheet.abilities());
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
    if let Some([.., clause]) = loose::clause_after_trigger(&ability.text) {
        return Err(Mistake::AfterTrigger(clause));
    }
    let game = sheet.stats.game();
    let known = Known::from(names);
    match kind {
        AbilityKind::Attack => {
            let typed = super::saved::stored_attack(ability, game, known, None)?;
            let effects = typed.attack.effects();
            Ok((typed.price, effects))
        }
        AbilityKind::Technique => {
            let technique = technique(ability, game, known)?;
            let effects = technique.all_effects().into_iter().cloned().collect();
            Ok((technique.price, effects))
        }
    }
}

fn check(sheet: &Sheet, price: &Price, effects: &[Effect]) -> Result<(), Mistake> {
    for cost in &price.costs {
        let supply = supply(sheet, cost.resource.as_ref())?;
        if supply.renewal != Renewal::Never && u32::from(cost.amount) > supply.most() {
            return Err(Mistake::NeverAffordable(supply));
        }
    }
    for effect in effects {
        if let Some(resource) = effect.gained() {
            supply(sheet, resource)?;
        }
        if let Verb::Offer(name) = &effect.verb
            && !sheet.abilities().has(name)
        {
            return Err(Mistake::MissingAbility(name.clone()));
        }
    }
    Ok(())
}

/// The resource that an amount would be of.
fn supply(sheet: &Sheet, name: Option<&Name>) -> Result<Supply, Mistake> {
    match (name, &sheet.resources[..]) {
        (None, all) if let Some(place) = Supply::unnamed(all.iter()) => Ok(all[place].clone()),
        (Some(name), all) if !Supply::names_power(name) => {
            let found = Supply::place_of(name, all.iter()).map(|place| all[place].clone());
            found.ok_or_else(|| Mistake::MissingResource(name.clone()))
        }
        _ => Ok(Supply::power(0)),
    }
}

/// The conditions that its abilities inflict, and that have no effect in its game.
pub fn mere_markers(sheet: &Sheet) -> Vec<Name> {
    let names = super::names_in(&sheet.abilities());
    let read = sheet
        .each_ability()
        .filter_map(|(kind, ability)| parts(sheet, kind, ability, &names).ok());
    let mut markers = Vec::new();
    for effect in read.flat_map(|(_, effects)| effects) {
        let Verb::Inflict(Infliction {
            condition,
            modifiers,
            ..
        }) = effect.verb
        else {
            continue;
        };
        let is_built_in =
            condition.built_in().is_some() && sheet.stats.game().has_built_in_conditions();
        if !is_built_in && modifiers.is_empty() && !markers.contains(condition.name()) {
            markers.push(condition.name().clone());
        }
    }
    markers
}
