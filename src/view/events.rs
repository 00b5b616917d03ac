//! Events as sentences.

use super::{abilities, games::dragoes};
use crate::{
    name::Name,
    resolver::{AmountRoll, Game, Infliction, Landing},
    table::{ActionRecord, Difference, Event, Measure},
    ui::{
        DiceStyle,
        text::{bold, count, escape, list, successes, when, wounds},
    },
    view::games::wording,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Voice {
    /// Long lists are cut short.
    Card,

    File,
}

pub fn sentence(event: &Event, game: Game, voice: Voice) -> String {
    let most = match voice {
        Voice::Card => 5,
        Voice::File => usize::MAX - 1,
    };
    let they = |names: &[Name], one: &str, many: &str| {
        format!(
            "{} {}",
            list(names.iter().map(bold), "e", most),
            if names.len() == 1 { one } else { many }
        )
    };
    let wording = wording(game);
    match event {
        Event::Opened => "O combate foi aberto.".into(),
        Event::Joined(names) => format!("{} no combate.", they(names, "entrou", "entraram")),
        Event::Adjusted(names) => format!("Ajuste em {}.", list(names.iter().map(bold), "e", most)),
        Event::Removed(names) => format!("{} do combate.", they(names, "saiu", "saíram")),
        Event::LeftParty(names) => format!("{} da equipe.", they(names, "saiu", "saíram")),
        Event::Passed { fighters, to } => format!(
            "{} agora joga com {}.",
            bold(to),
            list(fighters.iter().map(bold), "e", most)
        ),
        Event::NewGm(name) => format!("{} agora é o mestre.", bold(name)),
        Event::RulesChanged => "As regras da mesa mudaram.".into(),
        Event::Started => "O combate começou.".into(),
        Event::RoundBegan { round, order } => {
            let rolled = order.iter().map(|(name, dice)| {
                let faces: Vec<String> = dice.iter().map(u16::to_string).collect();
                format!(
                    "{}{}",
                    escape(name),
                    when(!dice.is_empty(), &format!(" ({})", faces.join(", ")))
                )
            });
            format!(
                "🎲 Rodada {round}{}{}.",
                when(!order.is_empty(), ": "),
                list(rolled, "e", most.max(8))
            )
        }
        Event::TurnBegan(name) => format!("Vez de {}.", bold(name)),
        Event::TurnEnded(name) => format!("{} encerrou o turno.", bold(name)),
        Event::TurnMoved(name) => format!("O mestre passou a vez para {}.", bold(name)),
        Event::Resumed => "O combate continuou.".into(),
        Event::Bled(name) => format!("🩸 {} sangrou: 1 ferimento.", bold(name)),
        Event::Expired { fighter, condition } => {
            format!(
                "⌛ {} se livrou de {}.",
                bold(fighter),
                escape(condition.name())
            )
        }
        Event::Harmed {
            fighters,
            amount: 0,
            ..
        } => format!(
            "{} mais o que perder.",
            they(fighters, "não tinha", "não tinham")
        ),
        Event::Healed {
            fighters,
            amount: 0,
            ..
        } => format!(
            "{} o que recuperar.",
            they(fighters, "não tinha", "não tinham")
        ),
        Event::Harmed {
            fighters,
            reserve,
            amount,
        } => {
            let (one, many) = wording.harmed;
            format!(
                "💥 {} {}.",
                they(fighters, one, many),
                (wording.amount)(*reserve, (*amount).into())
            )
        }
        Event::Healed {
            fighters,
            reserve,
            amount,
        } => {
            let (one, many) = wording.healed;
            format!(
                "💚 {} {}.",
                they(fighters, one, many),
                (wording.amount)(*reserve, (*amount).into())
            )
        }
        Event::Marked {
            fighters,
            infliction,
        } => {
            let turns = infliction
                .turns
                .map(|turns| format!(" por {}", count(turns, "rodada", "rodadas")));
            format!(
                "{} {}{}.",
                they(fighters, "recebeu", "receberam"),
                escape(Infliction {
                    turns: None,
                    ..infliction.clone()
                }),
                turns.unwrap_or_default()
            )
        }
        Event::Unmarked { fighters, .. } if voice != Voice::File => {
            format!(
                "{} de uma condição.",
                they(fighters, "se livrou", "se livraram")
            )
        }
        Event::Unmarked {
            fighters,
            condition,
        } => {
            format!(
                "{} de {}.",
                they(fighters, "se livrou", "se livraram"),
                escape(condition.name())
            )
        }
        Event::Defeated(name) => format!("💀 {} caiu.", bold(name)),
        Event::Attacked {
            attacker,
            target,
            landing,
            revised,
        } => {
            let target = target
                .as_ref()
                .map(|target| format!(" {}", bold(target)))
                .unwrap_or_default();
            format!(
                "⚔️ {} atacou{target}{}{}.",
                bold(attacker),
                outcome(*landing),
                when(*revised, " (com dado modificado)")
            )
        }
        Event::Undone(change) => format!("↩️ Desfeito: {}", sentence(change, game, voice)),
        Event::Ended => "O combate foi encerrado.".into(),
        Event::AttackedSeveral { attacker, targets } => format!(
            "⚔️ {} atacou {}.",
            bold(attacker),
            list(targets.iter().map(bold), "e", most)
        ),
        Event::Used(record) => action(record),
        Event::Paid {
            fighter,
            costs,
            techniques,
        } => {
            let used = when(
                !techniques.is_empty(),
                &format!("usou {}", list(techniques.iter().map(escape), "e", most)),
            );
            let paid = when(
                !costs.is_empty(),
                &format!("pagou {}", escape(abilities::costs(costs))),
            );
            let effects = [used, paid].into_iter().filter(|deed| !deed.is_empty());
            format!("✨ {} {}.", bold(fighter), list(effects, "e", 2))
        }
        Event::ResourceChanged {
            fighter,
            resource,
            change,
        } => match change {
            0 => format!(
                "{} segue com o mesmo total de {}.",
                bold(fighter),
                escape(resource)
            ),
            1.. => format!("{} ganhou {change} de {}.", bold(fighter), escape(resource)),
            _ => format!(
                "{} perdeu {} de {}.",
                bold(fighter),
                change.unsigned_abs(),
                escape(resource)
            ),
        },
        Event::Immune { fighter, condition } => {
            format!("{} é imune a {}.", bold(fighter), escape(condition.name()))
        }
        Event::Cleansed(fighters) => format!(
            "{} de todas as condições.",
            they(fighters, "se livrou", "se livraram")
        ),
        Event::OutOfAction(name) => {
            format!("😵 {} está fora de ação até o fim da rodada.", bold(name))
        }
        Event::SecondWind(name) => format!("💪 {} voltou, no segundo fôlego.", bold(name)),
        Event::TurnLost(name) => format!("💤 {} perdeu a vez.", bold(name)),
        Event::SideChooses(side) => format!("Vez de {}.", bold(side)),
        Event::Activated(name) => format!("{} foi quem agiu.", bold(name)),
        Event::Tested { fighter, test } => format!(
            "🎲 {} {} no teste: {}.",
            bold(fighter),
            if test.passed() { "passou" } else { "falhou" },
            dragoes::tested(*test, DiceStyle::default())
        ),
        Event::Rolled(roll) => format!("🎲 {}.", rolled(roll)),
        Event::Shielded { fighter, amount: 0 } => format!("{} está sem escudo.", bold(fighter)),
        Event::Shielded { fighter, amount } => format!("🛡️ {} tem escudo {amount}.", bold(fighter)),
        Event::ShieldHeld { fighter, amount } => {
            format!("🛡️ O escudo de {} segurou {amount}.", bold(fighter))
        }
        Event::NotSummoned(name) => format!(
            "A invocação de {} não veio: faltou lugar, ou a ficha dela.",
            bold(name)
        ),
        Event::Changed {
            fighter,
            differences,
        } if differences.is_empty() => format!("Ajuste em {}.", bold(fighter)),
        Event::Changed {
            fighter,
            differences,
        } => {
            let told = differences.iter().map(|one| difference(one, game));
            format!("Ajuste em {}: {}.", bold(fighter), list(told, "e", most))
        }
        Event::JoinedParty(names) => format!("{} na equipe.", they(names, "entrou", "entraram")),
        Event::CoGmAdded(name) => format!("{} agora também é mestre neste canal.", bold(name)),
        Event::CoGmDismissed(name) => format!("{} deixou de ser mestre.", bold(name)),
        Event::Prepared => "Um preparo do mestre.".into(),
        Event::Redone(change) => format!("↪️ Refeito: {}", sentence(change, game, voice)),
        Event::TurnDelayed(name) => {
            format!("⏳ {} deixou o turno para o fim da rodada.", bold(name))
        }
        Event::TookAlong { fighter, items } => {
            let items = items
                .iter()
                .map(|(name, count)| format!("{} {count}", escape(name)));
            format!(
                "🎒 {} levou junto: {}. `/desfazer` traz de volta.",
                bold(fighter),
                list(items, "e", 20)
            )
        }
        Event::Readied(names) => format!("📚 {} com ficha pronta.", they(names, "joga", "jogam")),
        Event::Idled(name) => format!("{} não tinha o que fazer, e passou.", bold(name)),
        Event::WentOnward => "🗺️ Os heróis seguiram em frente.".into(),
        Event::Rewarded(prize) => format!("🎁 Cada herói ganhou {prize}."),
        Event::Looted => "💰 A equipe dividiu o saque.".into(),
        Event::PartyArrived => "🧭 A equipe chegou de outro canal.".into(),
        Event::PartyLeft => "🧭 A equipe foi para outro canal.".into(),
        Event::Rested => "🏕️ A equipe descansou.".into(),
    }
}

fn outcome(landing: Landing) -> String {
    match landing {
        Landing::Pending => " (em aberto)".into(),
        Landing::Cancelled => " (cancelado)".into(),
        Landing::Wounds {
            attack,
            defence,
            wounds: dealt,
        } => {
            format!(
                ": {} ({} contra {defence})",
                wounds(dealt),
                successes(attack)
            )
        }
        Landing::Touched => " e acertou, sem dano".into(),
        Landing::Immune => ", que é imune".into(),
        Landing::Missed => " e errou".into(),
        Landing::Dodged => ", que esquivou".into(),
        Landing::Hit { damage, life: None } => format!(": dano {damage}"),
        Landing::Hit {
            damage,
            life: Some(life),
        } => format!(": dano {damage}, {life} PV a menos"),
    }
}

fn action(record: &ActionRecord) -> String {
    let deed = match &record.technique {
        Some(technique) => format!("usou {}", bold(technique)),
        None => "agiu".into(),
    };
    let mut parts = vec![
        format!("✨ {} {deed}", bold(&record.user)),
        when(
            !record.costs.is_empty(),
            &format!("pagou {}", escape(abilities::costs(&record.costs))),
        ),
        when(record.waived, "sem custo"),
    ];
    parts.extend(record.rolls.iter().map(rolled));
    parts.extend(
        record
            .texts
            .iter()
            .map(|text| format!("*{}*", escape(text))),
    );
    crate::ui::text::dotted(parts)
}

pub fn rolled(roll: &AmountRoll) -> String {
    let faces = list(roll.faces.iter().map(i32::to_string), "e", 20);
    format!("`{}` deu {} ({faces})", roll.text, roll.total)
}

fn difference(difference: &Difference, game: Game) -> String {
    match difference {
        Difference::Amount { of, from, to } => {
            let what = match of {
                Measure::Number(number) => super::games::number_name(*number).into(),
                Measure::Damage if game == Game::D8 => "ferimentos".into(),
                Measure::Damage => "PV perdidos".into(),
                Measure::Turns => "turnos".into(),
                Measure::Resource(name) => escape(name),
            };
            let from = from.map(|from| format!("{from} → ")).unwrap_or_default();
            format!("{what} {from}{to}")
        }
        Difference::Name(earlier) => format!("antes se chamava {}", escape(earlier)),
        Difference::Group(group) => format!("grupo {}", escape(group)),
        Difference::Automatic(true) => "automático".into(),
        Difference::Automatic(false) => "manual".into(),
        Difference::Hidden(true) => "oculto".into(),
        Difference::Hidden(false) => "visível".into(),
        Difference::Advantage(true) => "com Iniciativa".into(),
        Difference::Advantage(false) => "sem Iniciativa".into(),
        Difference::Learned(name, true) => format!("aprendeu {}", escape(name)),
        Difference::Learned(name, false) => format!("mudou {}", escape(name)),
        Difference::Abilities => "ataques e passivas".into(),
    }
}
