//! The panel of a combat that is under way.

use super::controls;
use crate::{
    name::Name,
    posts::Channel,
    resolver::{Game, initiative::Faces},
    table::{Adventure, Combat, Delay, Event, Fighter, Owner, Seen, Settings, Turn},
    ui::{
        Card, DiceStyle, Message,
        text::{BRAND, cut, dotted, escape, list, when},
    },
    view::{
        buttons::fallen_note,
        events::{Voice, sentence},
        fighters,
        fighters::Detail,
        games::wording,
        open_attacks,
    },
};

const LINKS: usize = 4;

pub fn panel(channel: &Seen<Channel>, style: DiceStyle<'_>) -> Option<Message> {
    let combat = channel.table.combat.as_ref()?;
    let (card, collapsed) =
        fighters::fitting(style, |detail, style| card(channel, combat, detail, style));
    Some(controls::add(
        Message::public(card),
        channel,
        combat,
        collapsed,
    ))
}

fn title(combat: &Combat) -> String {
    let whose = combat
        .current()
        .map(|current| &current.name)
        .or(combat.choosing_side());
    match (combat.turn, whose) {
        (Turn::Lobby, _) if let Some(adventure) = &combat.adventure => format!(
            "🗺️ Aventura · luta {} de {}",
            adventure.won + 1,
            Adventure::FIGHTS
        ),
        (Turn::Lobby, _) if combat.is_duel => "⚔️ Duelo aberto".into(),
        (Turn::Lobby, _) => "⚔️ Combate aberto".into(),
        (_, Some(name)) => format!(
            "Rodada {} · Vez de {}{}",
            combat.round,
            escape(name),
            when(
                combat.extra_turn.is_some()
                    && combat
                        .current()
                        .is_some_and(|one| one.delay != Delay::Resumed),
                ", de novo"
            )
        ),
        (_, None) => format!("Rodada {} · Combate parado", combat.round),
    }
}

fn card(channel: &Channel, combat: &Combat, detail: Detail, style: DiceStyle<'_>) -> Card {
    let table = &channel.table;
    let news = channel.panel.news.iter().filter_map(|event| match event {
        Event::Opened
        | Event::Started
        | Event::TurnBegan(_)
        | Event::TurnEnded(_)
        | Event::SideChooses(_)
        | Event::Activated(_) => None,
        Event::Joined(_) if combat.turn == Turn::Lobby => None,
        Event::RoundBegan { order, .. } => initiative(combat, order, detail),
        event => Some(sentence(event, combat.game, Voice::Card)),
    });
    let roster: Vec<String> = match combat.turn {
        Turn::Lobby => lobby(combat, table.rules(), detail),
        Turn::Held(_) | Turn::Choosing | Turn::Stalled(_) => (1..)
            .zip(combat.lineup())
            .map(|(place, fighter)| {
                placed(combat, place, fighter, detail) + mark(fighter, table.rules())
            })
            .collect(),
    };
    let waiting = table.waiting();
    let links = waiting
        .iter()
        .take(if detail == Detail::Bare { 1 } else { LINKS })
        .map(|exchange| open_attacks::link(channel, exchange));
    let offer = table.party_on_offer().map(|_| {
        "🧭 Este canal tem uma equipe. **Trazer a equipe** põe todos como estavam, com o dano."
            .into()
    });
    let notes: Vec<String> = links
        .chain(offer)
        .chain(fallen_note(combat))
        .chain(hint(combat, table.rules()).filter(|_| waiting.is_empty()))
        .collect();

    let sections = vec![
        news.take(if detail == Detail::Full {
            usize::MAX
        } else {
            6
        })
        .collect(),
        roster,
        notes,
    ];
    let wording = wording(combat.game);
    let footer = dotted([
        fighters::gm(combat),
        wording.name.into(),
        when(combat.turn != Turn::Lobby, &style.test_note()),
    ]);
    Card {
        footer,
        ..Card::new(title(combat), BRAND, crate::ui::text::paragraphs(sections))
    }
}

/// The first die of each fighter, or of each side.
fn initiative(combat: &Combat, order: &[(Name, Faces)], detail: Detail) -> Option<String> {
    let side_of = |name: &Name| {
        combat
            .fighters
            .iter()
            .find(|one| one.name == *name && combat.alternates())
            .map(Fighter::side)
    };
    let mut dice: Vec<String> = order
        .iter()
        .filter_map(|(name, dice)| {
            let (first, later) = dice.split_first()?;
            let later: Vec<String> = later.iter().map(u16::to_string).collect();
            let tie = when(
                !later.is_empty(),
                &format!(", desempate {}", later.join(" e ")),
            );
            Some(format!(
                "{} ({first}{tie})",
                escape(side_of(name).unwrap_or(name))
            ))
        })
        .collect();
    dice.dedup();
    (!dice.is_empty() && detail != Detail::Bare)
        .then(|| format!("-# 🎲 Iniciativa: {}", list(dice, "e", 12)))
}

fn mark(fighter: &Fighter, rules: Settings) -> &'static str {
    if fighter.plays_itself(rules) && !fighter.is_defeated() {
        " 🤖"
    } else {
        ""
    }
}

fn lobby(combat: &Combat, rules: Settings, detail: Detail) -> Vec<String> {
    let mut lines = Vec::new();
    for group in combat.groups() {
        let mut members = combat
            .fighters
            .iter()
            .filter(|one| one.group == *group)
            .peekable();
        if let Some(first) = members.peek()
            && detail != Detail::Bare
        {
            lines.push(format!(
                "-# {} {}",
                fighters::side_icon(combat, first),
                escape(group)
            ));
        }
        lines.extend(members.map(|one| {
            dotted([
                fighters::short_line(one, detail) + mark(one, rules),
                when(detail == Detail::Full, &fighters::bag(one)),
            ])
        }));
    }
    lines
}

fn placed(combat: &Combat, place: usize, fighter: &Fighter, detail: Detail) -> String {
    let marker = if combat.turn == Turn::Held(fighter.id) {
        "👉"
    } else if fighter.delay == Delay::Waiting {
        "⏳"
    } else if fighter.acted {
        "✅"
    } else {
        ""
    };
    format!(
        "**{place}.** {marker}{} {}",
        fighters::side_icon(combat, fighter),
        fighters::short_line(fighter, detail)
    )
}

/// An adventure is how a stranger meets the bot, so it teaches one thing at a time.
fn lesson(combat: &Combat, adventure: &Adventure) -> Option<&'static str> {
    Some(match (adventure.won, combat.round) {
        (_, 0) if adventure.has_choice => {
            "Escolham juntos: **Descansar** cura tudo, **Poções** curam durante a luta, e **Bênção** fortalece os ataques até o fim."
        }
        (0, 0) => "Quem mais quiser jogar toca em **Entrar**. Com todos dentro, **Começar**.",
        (_, 0) if adventure.is_at_last_fight() => "Falta o chefe. Toque em **Começar**.",
        (_, 0) => "Ainda dá para **Entrar**. Depois, **Começar**.",
        _ if combat.has_attacked() || combat.last_side().is_some() => return None,
        (0, 1) => "Toque num ataque verde, escolha o alvo e, ao terminar, toque em **Próximo**.",
        (0, 2) => {
            "Técnicas e itens ficam em **Usar**. `/ficha ver` com o nome mostra o que cada um faz."
        }
        (0, 3) => "Sem ideia? **Jogar por mim** faz uma boa jogada.",
        (1, 1) => "Tocou errado? `/desfazer` volta um passo.",
        _ => return None,
    })
}

fn hint(combat: &Combat, rules: Settings) -> Option<String> {
    let lesson = combat
        .adventure
        .as_ref()
        .and_then(|adventure| lesson(combat, adventure));
    let hint = match (combat.turn, combat.current()) {
        _ if combat.has_automatic_turn(rules) && combat.autoplay.is_paused => {
            "Em pausa. **Continuar** deixa os automáticos jogarem."
        }
        _ if combat.has_automatic_turn(rules) => return None,
        _ if let Some(lesson) = lesson => lesson,
        (Turn::Lobby, _) if combat.is_duel => {
            "Cada lado entra com `/duelo` ou em **Entrar**. Depois, qualquer um toca em **Rolar \
             iniciativa**."
        }
        (Turn::Lobby, _) if combat.lacks_enemies() => {
            "Jogadores tocam em **Entrar**. O mestre põe os inimigos em **Adicionar**, ou toca \
             em **Sortear inimigos**."
        }

        (Turn::Lobby, _) => {
            "Jogadores tocam em **Entrar**. Com todos dentro, o mestre toca em **Rolar \
             iniciativa**."
        }
        _ if !combat.can_go_on() => {
            "Ninguém está de pé. O mestre cura alguém em **Usar**, ou toca em **Encerrar**."
        }
        _ if combat.last_side().is_some() => return None,
        (Turn::Choosing, _) => "Toque em quem age agora. ✅ marca quem já agiu.",
        (_, None) => "Toque em **Próximo** para continuar.",
        (_, Some(current)) if !current.stands() => "Toque em **Próximo** para passar a vez.",
        (_, Some(current)) if !current.can_take_turn(rules) => {
            "Ninguém pode agir. Toque em **Próximo** para passar a vez."
        }
        // By then, everybody has seen it.
        (_, Some(current)) if combat.has_attacked() => {
            return Some(format!(
                "✅ {} já atacou. Toque em **Próximo**.",
                escape(&current.name)
            ));
        }
        _ if combat.round > 1 => return None,
        (_, Some(current)) if current.is_ready && current.owner == Owner::Gm => {
            "Ataque e toque em **Próximo**, ou deixe com **Jogar por mim**. Para os inimigos \
             jogarem sozinhos: `/combate regras inimigos:automáticos`."
        }
        _ => "Ataque e, ao terminar, toque em **Próximo**.",
    };
    Some(format!("-# {hint}"))
}

/// What is left of a panel once there is a newer one.
pub fn shrunk(news: &[Event], game: Game) -> Message {
    let sentences = news.iter().filter_map(|event| match event {
        Event::Started | Event::TurnEnded(_) | Event::Activated(_) => None,
        Event::RoundBegan { round, .. } => Some(format!("Rodada {round}.")),
        event => Some(sentence(event, game, Voice::Card)),
    });
    let mut line = String::from("-#");
    for sentence in sentences.take(6) {
        line += &format!(" {sentence}");
    }
    if line == "-#" {
        line += " O painel continua mais abaixo.";
    }
    Message {
        text: Some(cut(&line, 2000)),
        ..Message::default()
    }
}
