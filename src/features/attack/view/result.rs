//! What came of an exchange: its title, and how it left its fighters.

use crate::{
    resolver::{Condition, Landing, TriggerEffect},
    table::{Aftermath, Bout, Combat, Exchange, Fall, Status, Table},
    view::{
        lines::fighters::{self, Detail},
        text::{count, dotted, escape, names, wounds},
    },
};

pub fn combat_of<'a>(table: &'a Table, exchange: &Exchange) -> Option<&'a Combat> {
    table
        .combat
        .as_ref()
        .filter(|combat| Some(combat.id) == exchange.combat)
}

fn was_hurt(bout: &Bout) -> bool {
    match bout.contest.landing(bout.target_is_hidden()) {
        Landing::Wounds { wounds, .. } => wounds > 0,
        Landing::Hit { life, .. } => life != Some(0),
        Landing::Touched => true,
        Landing::Pending | Landing::Cancelled | Landing::Missed | Landing::Dodged => false,
    }
}

/// Nothing, until an attack is resolved.
pub fn headline(exchange: &Exchange) -> Option<String> {
    if exchange.status != Status::Resolved {
        return None;
    }
    let by = escape(&exchange.by.name);
    if exchange.has_several_targets() {
        return Some(of_several(&by, exchange));
    }
    let bout = &exchange.lead;
    let target = escape(&bout.against.as_ref()?.name);
    let amount = match bout.contest.landing(bout.target_is_hidden()) {
        Landing::Pending | Landing::Cancelled => return None,
        Landing::Missed => return Some(format!("💨 {by} errou {target}")),
        Landing::Dodged => return Some(format!("💨 {target} esquivou de {by}")),
        Landing::Touched => return Some(format!("✨ {by} acertou {target}, sem dano")),
        Landing::Wounds { wounds: dealt, .. } => wounds(dealt),
        Landing::Hit { life: Some(0), .. } => "nenhum PV perdido".into(),
        Landing::Hit {
            life: Some(life), ..
        } => format!("{life} PV a menos"),
        Landing::Hit { life: None, damage } => format!("dano {damage}"),
    };
    Some(match bout.aftermath.fall {
        Some(Fall::Defeated) => format!("💀 {by} derrotou {target}: {amount}"),
        Some(Fall::OutOfAction) => format!("😵 {by} derrubou {target}: {amount}"),
        None if was_hurt(bout) => format!("💥 {by} acertou {target}: {amount}"),
        None => format!("🛡️ {target} se defendeu de {by}: {amount}"),
    })
}

fn of_several(by: &str, exchange: &Exchange) -> String {
    let targets = count(exchange.bouts().count(), "alvo", "alvos");
    let hurt = exchange.bouts().filter(|bout| was_hurt(bout)).count();
    let fallen = exchange
        .bouts()
        .filter(|bout| bout.aftermath.fall.is_some())
        .count();
    let whom = if hurt == exchange.bouts().count() {
        format!("os {targets}")
    } else {
        format!("{hurt} de {targets}")
    };
    match (hurt, fallen) {
        (0, _) => format!("🛡️ {by} não feriu nenhum dos {targets}"),
        (_, 0) => format!("💥 {by} acertou {whom}"),
        _ => format!("💀 {by} acertou {whom} e derrubou {fallen}"),
    }
}

/// A target as the result left it.
pub fn target_lines(
    table: &Table,
    exchange: &Exchange,
    bout: &Bout,
    detail: Detail,
) -> Vec<String> {
    let target = combat_of(table, exchange).and_then(|combat| combat.fighter(bout.target()?));
    let (Some(target), Status::Resolved) = (target, exchange.status) else {
        return Vec::new();
    };
    let Aftermath {
        unapplied,
        immune_to,
        ..
    } = &bout.aftermath;
    let mut lines = vec![fighters::line(target, detail)];
    if !immune_to.is_empty() {
        lines.push(format!(
            "-# É imune a {}.",
            names(immune_to.iter().map(Condition::name), "e")
        ));
    }
    if !unapplied.is_empty() {
        lines.push(format!(
            "-# Não coube {}: o limite é de 8 condições.",
            names(unapplied.iter().map(Condition::name), "e")
        ));
    }
    lines
}

/// Only if the attack paid, gained or healed anything.
pub fn attacker_line(table: &Table, exchange: &Exchange, detail: Detail) -> Option<String> {
    let attacker = combat_of(table, exchange)?
        .fighter(exchange.by.fighter?)
        .filter(|one| !one.hidden)?;
    let triggers = exchange.lead.contest.fired(crate::resolver::Side::Attack);
    let has = |is_wanted: fn(&TriggerEffect) -> bool| {
        triggers
            .iter()
            .any(|&(trigger, times)| times > 0 && is_wanted(&trigger.effect))
    };
    if has(|effect| matches!(effect, TriggerEffect::Heal(_))) {
        return Some(fighters::line(attacker, detail));
    }
    let changed = !exchange.by.payment.costs.is_empty() || has(|effect| effect.gained().is_some());
    changed.then(|| dotted([fighters::name(attacker), fighters::purse(attacker)]))
}
