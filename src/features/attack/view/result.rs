//! What came of an exchange: its title, and how it left its fighters.

use crate::{
    resolver::{Condition, Landing},
    table::{Aftermath, Exchange, Fall, Pairing, Status, Table},
    ui::text::{count, dotted, escape, names, wounds},
    view::{
        events::{Voice, sentence},
        fighters,
        fighters::Detail,
    },
};

fn was_hurt(pairing: &Pairing) -> bool {
    match pairing.contest.landing(pairing.target_is_hidden()) {
        Landing::Wounds { wounds, .. } => wounds > 0,
        Landing::Hit { life, .. } => life != Some(0),
        Landing::Touched => true,
        Landing::Pending
        | Landing::Cancelled
        | Landing::Immune
        | Landing::Missed
        | Landing::Dodged => false,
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
    let pairing = &exchange.lead;
    let target = escape(&pairing.against.as_ref()?.name);
    let amount = match pairing.contest.landing(pairing.target_is_hidden()) {
        Landing::Pending | Landing::Cancelled => return None,
        Landing::Immune => return Some(format!("🛡️ {target} é imune ao ataque de {by}")),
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
    Some(match pairing.aftermath.fall {
        Some(Fall::Defeated) => format!("💀 {by} derrotou {target}: {amount}"),
        Some(Fall::OutOfAction) => format!("😵 {by} derrubou {target}: {amount}"),
        None if was_hurt(pairing) => format!("💥 {by} acertou {target}: {amount}"),
        None => format!("🛡️ {target} se defendeu de {by}: {amount}"),
    })
}

fn of_several(by: &str, exchange: &Exchange) -> String {
    let targets = count(exchange.pairings().count(), "alvo", "alvos");
    let hurt = exchange
        .pairings()
        .filter(|pairing| was_hurt(pairing))
        .count();
    let fallen = exchange
        .pairings()
        .filter(|pairing| pairing.aftermath.fall.is_some())
        .count();
    let whom = if hurt == exchange.pairings().count() {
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
    pairing: &Pairing,
    detail: Detail,
) -> Vec<String> {
    let target = table
        .combat_of(exchange)
        .and_then(|combat| combat.fighter(pairing.target()?));
    let (Some(target), Status::Resolved) = (target, exchange.status) else {
        return Vec::new();
    };
    let Aftermath {
        unapplied,
        immune_to,
        ..
    } = &pairing.aftermath;
    let line = if exchange.has_several_targets() {
        fighters::short_line
    } else {
        fighters::line
    };
    let mut lines = vec![line(target, detail)];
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

/// What else it brought about, and those whom that changed.
pub fn aftermath(table: &Table, exchange: &Exchange, detail: Detail) -> Vec<String> {
    let Some(combat) = table.combat_of(exchange) else {
        return Vec::new();
    };
    let most = if detail == Detail::Full {
        usize::MAX
    } else {
        6
    };
    let mut lines: Vec<String> = exchange
        .news
        .iter()
        .take(most)
        .map(|event| sentence(event, combat.game, Voice::Card))
        .collect();
    let affected = exchange
        .affected
        .iter()
        .filter_map(|&id| combat.fighter(id));
    lines.extend(affected.take(most).map(|one| fighters::line(one, detail)));
    let attacker = exchange
        .by
        .fighter
        .filter(|id| !exchange.affected.contains(id))
        .and_then(|id| combat.fighter(id));
    let triggers = exchange.lead.contest.fired(crate::resolver::Side::Attack);
    let has_gained = triggers
        .iter()
        .any(|&(trigger, times)| times > 0 && trigger.effect.gained().is_some());
    if let Some(attacker) = attacker.filter(|one| one.veil.is_none())
        && (has_gained || !exchange.by.payment.costs.is_empty())
    {
        lines.push(dotted([
            fighters::name(attacker),
            fighters::all_resources(attacker),
        ]));
    }
    lines
}

/// How it stands with one of several targets.
pub fn icon(exchange: &Exchange, pairing: &Pairing) -> &'static str {
    match exchange.status {
        Status::Open
            if exchange
                .waits_for(pairing)
                .is_some_and(|one| *one != exchange.by) =>
        {
            "⏳"
        }
        Status::Resolved if was_hurt(pairing) => "💥",
        Status::Open | Status::Resolved | Status::Cancelled | Status::Void => "🛡️",
    }
}
