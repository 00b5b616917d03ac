//! The panel of a combat that is under way.

use crate::{
    app::Control,
    posts::Channel,
    resolver::Game,
    table::{Combat, Event, Fighter, Turn},
    view::{
        dice::DiceStyle,
        games::wording,
        lines::{
            events::{Voice, sentence},
            fighters::{self, Detail},
            open_attacks,
        },
        message::{Button, Card, Message, Style},
        text::{BRAND, GREY, bold, dotted, escape, when},
    },
};

const LINKS: usize = 4;

pub fn panel(channel: &Channel, combat: &Combat, style: DiceStyle<'_>) -> Message {
    let (card, collapsed) =
        fighters::fitting(style, |detail, style| card(channel, combat, detail, style));
    let main = match combat.turn {
        Turn::Lobby => vec![Button::new(
            "Rolar iniciativa",
            Style::Primary,
            Control::Start(combat.turn_stamp),
        )],
        _ => [
            Button::new("Atacar", Style::Go, Control::Attack(combat.turn_stamp)),
            next_button(combat),
        ]
        .into_iter()
        .chain(end_button(combat))
        .collect(),
    };
    let join = Button::new(
        "Entrar",
        if combat.turn == Turn::Lobby {
            Style::Go
        } else {
            Style::Plain
        },
        Control::Join(combat.combat_stamp),
    );
    let mut others = vec![
        join,
        Button::new("Adicionar", Style::Plain, Control::Add(combat.combat_stamp)),
    ];
    if combat.fighters.iter().any(|fighter| fighter.hidden) {
        let control = Control::Roster {
            combat: combat.combat_stamp,
            page: 0,
            secret: true,
            turning: false,
        };
        others.push(Button::new("Visão do mestre", Style::Plain, control));
    }
    others.extend(collapsed.then(|| details_button(combat)));
    let rows = if combat.turn == Turn::Lobby {
        [others, main]
    } else {
        [main, others]
    };
    open_attacks::menu(
        rows.into_iter()
            .fold(Message::public(card), Message::buttons),
        channel.table.waiting(),
    )
}

pub fn next_button(combat: &Combat) -> Button {
    Button::new("Próximo", Style::Primary, Control::Next(combat.turn_stamp))
}

/// It goes with [`fallen_note`].
pub fn end_button(combat: &Combat) -> Option<Button> {
    fallen_note(combat)
        .map(|_| Button::new("Encerrar", Style::Danger, Control::End(combat.turn_stamp)))
}

pub fn details_button(combat: &Combat) -> Button {
    Button::new(
        "Detalhes",
        Style::Plain,
        Control::Roster {
            combat: combat.combat_stamp,
            page: 0,
            secret: false,
            turning: false,
        },
    )
}

fn card(channel: &Channel, combat: &Combat, detail: Detail, style: DiceStyle<'_>) -> Card {
    let title = match (combat.turn, combat.current()) {
        (Turn::Lobby, _) => "⚔️ Combate aberto".into(),
        (_, Some(current)) => format!("Rodada {} · Vez de {}", combat.round, escape(&current.name)),
        (_, None) => format!("Rodada {} · Combate parado", combat.round),
    };
    let news = channel
        .panel
        .news
        .iter()
        .filter_map(|event: &Event| match event {
            Event::Opened | Event::Started | Event::TurnBegan(_) | Event::TurnEnded(_) => None,
            Event::Joined(_) if combat.turn == Turn::Lobby => None,
            Event::RoundBegan { round, order } => {
                (*round > 1 && !order.is_empty()).then(|| "🎲 Nova rodada, nova iniciativa.".into())
            }
            event => Some(sentence(event, combat.game, Voice::Card)),
        });
    let roster: Vec<String> = match combat.turn {
        Turn::Lobby => lobby(combat, detail),
        _ => (1..)
            .zip(combat.lineup())
            .map(|(place, fighter)| placed(combat, place, fighter, detail, style))
            .collect(),
    };
    let waiting = channel.table.waiting();
    let links = waiting
        .iter()
        .take(if detail == Detail::Bare { 1 } else { LINKS })
        .map(|exchange| open_attacks::link(channel, exchange));
    let notes: Vec<String> = links
        .chain(fallen_note(combat))
        .chain(hint(combat))
        .collect();
    let mut sections: Vec<Vec<String>> = vec![news.collect(), roster, notes];
    sections.retain(|lines| !lines.is_empty());
    let test = when(combat.turn != Turn::Lobby, &style.test_note());
    let footer = dotted([
        format!("Mestre: {}", combat.gm.name),
        wording(combat.game).name.into(),
        test,
    ]);
    Card {
        footer,
        ..Card::new(title, BRAND, sections.join(&String::new()))
    }
}

fn lobby(combat: &Combat, detail: Detail) -> Vec<String> {
    let mut lines = Vec::new();
    for group in combat.groups() {
        lines.extend((detail != Detail::Bare).then(|| format!("-# {}", escape(group))));
        lines.extend(
            combat
                .fighters
                .iter()
                .filter(|one| one.group == *group)
                .map(|one| fighters::line(one, detail)),
        );
    }
    lines
}

fn placed(
    combat: &Combat,
    place: usize,
    fighter: &Fighter,
    detail: Detail,
    style: DiceStyle<'_>,
) -> String {
    let marker = when(combat.turn == Turn::Held(fighter.id), "👉 ");
    let dice: String = fighter
        .dice
        .iter()
        .take(6)
        .map(|&face| format!(" {}", style.d6(face)))
        .collect();
    // Bare digits would read as part of a name such as Goblin 1.
    let dice = when(style.faces.is_none() && !dice.is_empty(), " 🎲") + &dice;
    let dice = when(
        detail != Detail::Bare,
        &format!("{}{dice}", when(fighter.advantage, " ⚡")),
    );
    dotted([
        format!("**{place}.** {marker}{}{dice}", fighters::name(fighter)),
        fighters::state(fighter, detail),
    ])
}

pub fn fallen_note(combat: &Combat) -> Option<String> {
    if combat.ended || combat.turn == Turn::Lobby {
        return None;
    }
    let group = combat.last_group()?;
    Some(format!(
        "🏁 Só o grupo {} segue de pé. O mestre pode **Encerrar** o combate.",
        bold(group)
    ))
}

fn hint(combat: &Combat) -> Option<String> {
    let hint = match (combat.turn, combat.current()) {
        (Turn::Lobby, _) if combat.fighters.is_empty() => {
            "Jogadores tocam em **Entrar**. O mestre põe os inimigos em **Adicionar**."
        }
        (Turn::Lobby, _)
            if combat
                .fighters
                .iter()
                .any(|fighter| fighter.stats.is_none()) =>
        {
            "Jogadores tocam em **Entrar**, e o mestre em **Rolar iniciativa**. Sem números? \
             Use `/combate ajustar`."
        }
        (Turn::Lobby, _) => {
            "Jogadores tocam em **Entrar**. Com todos dentro, o mestre toca em **Rolar \
             iniciativa**."
        }
        _ if combat.standing().next().is_none() => {
            "Ninguém está de pé. O mestre pode usar `/cura`, `/desfazer` ou `/combate encerrar`."
        }
        (_, None) => "O mestre toca em **Próximo** para continuar.",
        _ if combat.last_group().is_some() => return None,
        (_, Some(current)) if !current.stands() => "Toque em **Próximo** para passar a vez.",
        _ => "Toque em **Atacar** e, ao terminar, em **Próximo**.",
    };
    Some(format!("-# {hint}"))
}

/// What is left of a panel once there is a newer one.
pub fn shrunk(news: &[Event], game: Game) -> Message {
    let worth_keeping = |event: &&Event| !matches!(event, Event::Started | Event::TurnEnded(_));
    let lines = news
        .iter()
        .filter(worth_keeping)
        .map(|event| sentence(event, game, Voice::Card));
    let lines: Vec<String> = lines.collect();
    let lines = if lines.is_empty() {
        vec!["O painel continua mais abaixo.".into()]
    } else {
        lines
    };
    Message {
        text: Some(String::new()),
        ..Message::public(Card::new("", GREY, lines))
    }
}
