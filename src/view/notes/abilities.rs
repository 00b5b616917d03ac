//! Why a power could not be used, or a fight simulated.

use crate::{
    name::Name,
    resolver::{Boost, Game, Scope, Side, Supply, Technique, TechniqueKind},
    table::Unaffordable,
    ui::text::{bold, escape, names},
    view::games::wording,
};

pub fn unaffordable(fighter: &Name, why: &Unaffordable) -> String {
    let fighter = bold(fighter);
    match why {
        Unaffordable::Short {
            resource,
            cost,
            has,
        } => format!(
            "Isso custa {cost} de {}, e {fighter} tem {has}.",
            escape(resource)
        ),
        Unaffordable::NoResource(item) if Supply::could_be_item(item) => format!(
            "{fighter} não tem {}. Um item se ganha como em `/usar +3 tochas`, e um recurso vem da ficha.",
            bold(item)
        ),
        Unaffordable::NoResource(resource) => format!(
            "{fighter} não tem {}. Um recurso vem da ficha ou de `/combate ajustar`.",
            bold(resource)
        ),
        Unaffordable::Spent(name, limit) => {
            format!("{fighter} já usou {}, que vale {limit}.", bold(name))
        }
        Unaffordable::HowMuch(name, _) => format!(
            "Quanto você paga por {}? O número vai depois do nome.",
            bold(name)
        ),
        Unaffordable::LimitWithoutName => {
            "Um limite de usos só vale para um ataque salvo ou uma técnica.".into()
        }
    }
}

pub fn wrong_use(technique: &Technique) -> String {
    let name = bold(&technique.name);
    let with = format!("com {}", escape(&technique.name));
    match &technique.kind {
        _ if technique.is_passive() => format!("{name} é uma passiva, e já vale sozinha."),
        _ if technique.scope == Scope::Ally => {
            format!("{name} é uma ajuda: vira um botão no cartão do aliado.")
        }
        TechniqueKind::Boost(Boost {
            side: Side::Attack, ..
        }) => format!(
            "{name} vai junto de um ataque: em `/ataque`, escreva “{with}” depois do golpe."
        ),
        TechniqueKind::Boost(_) => format!(
            "{name} vai junto de uma defesa: toque no botão dela, ou escreva “{with}” em `/defesa`."
        ),
        TechniqueKind::Passive(..) | TechniqueKind::Reaction(..) | TechniqueKind::Action(_) => {
            format!("{name} é uma ação. Ela sai com `/usar`, ou em **Usar** no painel.")
        }
    }
}

pub fn cannot_simulate(game: Game, without_numbers: &[Name], without_attacks: &[Name]) -> String {
    let mut text = String::from("Não dá para simular.");
    if !without_numbers.is_empty() {
        text += &format!(
            " Faltam números ({}) para {}.",
            wording(game).join_form.0,
            names(without_numbers, "e")
        );
    }
    if !without_attacks.is_empty() {
        text += &format!(" Falta um ataque para {}.", names(without_attacks, "e"));
    }
    text
}
