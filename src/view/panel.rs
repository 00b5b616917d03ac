//! A combat at a glance: the panel, its private pages, and the closing summary.

use super::{
    Button, Card, DiceStyle, Message, Style,
    events::{Voice, sentence},
    fighters::{self, Detail},
    history,
    words::{self, BRAND, GREY, bold, count, dotted, escape, when},
};
use crate::{
    app::{Control, Roster},
    table::{Combat, Event, Fighter, Panel, Post, Table, Turn},
};

/// Eight lines with every condition always fit a card.
const PAGE: usize = 8;
const LINKS: usize = 4;

/// The latest panel of a live combat, as it should now read.
pub fn current_panel(table: &Table, style: DiceStyle<'_>) -> Option<(Post, Message)> {
    Some((table.board.post, panel(table, table.live().ok()?, style)))
}

pub fn panel(table: &Table, combat: &Combat, style: DiceStyle<'_>) -> Message {
    let (card, collapsed) = fighters::fitting(style, |detail, style| card(table, combat, detail, style));
    let main = match combat.turn {
        Turn::Lobby => vec![Button::new("Rolar iniciativa", Style::Primary, Control::Start(combat.turn_stamp))],
        _ => [Button::new("Atacar", Style::Go, Control::Attack(combat.turn_stamp)), next_button(combat)]
            .into_iter()
            .chain(end_button(combat))
            .collect(),
    };
    let join = Button::new(
        "Entrar",
        if combat.turn == Turn::Lobby { Style::Go } else { Style::Plain },
        Control::Join(combat.era),
    );
    let mut others = vec![join, Button::new("Adicionar", Style::Plain, Control::Add(combat.era))];
    if combat.fighters.iter().any(|fighter| fighter.hidden) {
        let control = Control::Roster { era: combat.era, page: 0, secret: true, turning: false };
        others.push(Button::new("Visão do mestre", Style::Plain, control));
    }
    others.extend(collapsed.then(|| details_button(combat)));
    let rows = if combat.turn == Turn::Lobby { [others, main] } else { [main, others] };
    history::open_attacks_menu(rows.into_iter().fold(Message::public(card), Message::buttons), table.waiting())
}

pub fn next_button(combat: &Combat) -> Button {
    Button::new("Próximo", Style::Primary, Control::Next(combat.turn_stamp))
}

/// It goes with [`fallen_note`].
pub fn end_button(combat: &Combat) -> Option<Button> {
    fallen_note(combat).map(|_| Button::new("Encerrar", Style::Danger, Control::End(combat.turn_stamp)))
}

pub fn details_button(combat: &Combat) -> Button {
    Button::new("Detalhes", Style::Plain, Control::Roster { era: combat.era, page: 0, secret: false, turning: false })
}

fn card(table: &Table, combat: &Combat, detail: Detail, style: DiceStyle<'_>) -> Card {
    let title = match (combat.turn, combat.current()) {
        (Turn::Lobby, _) => "⚔️ Combate aberto".into(),
        (_, Some(current)) => format!("Rodada {} · Vez de {}", combat.round, escape(&current.name)),
        (_, None) => format!("Rodada {} · Combate parado", combat.round),
    };
    let news = table.board.news.iter().filter_map(|event: &Event| match event {
        Event::Opened | Event::Started | Event::TurnBegan(_) | Event::TurnEnded(_) => None,
        Event::Joined(_) if combat.turn == Turn::Lobby => None,
        Event::RoundBegan { round, order } => {
            (*round > 1 && !order.is_empty()).then(|| "🎲 Nova rodada, nova iniciativa.".into())
        }
        event => Some(sentence(event, combat.game, Voice::Card)),
    });
    let roster: Vec<String> = match combat.turn {
        Turn::Lobby => lobby(combat, detail),
        _ => (1..).zip(combat.lineup()).map(|(place, fighter)| placed(combat, place, fighter, detail, style)).collect(),
    };
    let waiting = table.waiting();
    let links = waiting
        .iter()
        .take(if detail == Detail::Bare { 1 } else { LINKS })
        .map(|exchange| history::link(table, exchange));
    let notes: Vec<String> = links.chain(fallen_note(combat)).chain(hint(combat)).collect();
    let mut sections: Vec<Vec<String>> = vec![news.collect(), roster, notes];
    sections.retain(|lines| !lines.is_empty());
    let test = when(combat.turn != Turn::Lobby, &style.test_note());
    let footer = dotted([format!("Mestre: {}", combat.gm.name), words::game(combat.game).into(), test]);
    Card { footer, ..Card::new(title, BRAND, sections.join(&String::new())) }
}

fn lobby(combat: &Combat, detail: Detail) -> Vec<String> {
    let mut lines = Vec::new();
    for group in combat.groups() {
        lines.extend((detail != Detail::Bare).then(|| format!("-# {}", escape(group))));
        lines.extend(combat.fighters.iter().filter(|one| one.group == *group).map(|one| fighters::line(one, detail)));
    }
    lines
}

fn placed(combat: &Combat, place: usize, fighter: &Fighter, detail: Detail, style: DiceStyle<'_>) -> String {
    let marker = when(combat.turn == Turn::Held(fighter.id), "👉 ");
    let dice: String = fighter.dice.iter().take(6).map(|&face| format!(" {}", style.d6(face))).collect();
    // Bare digits would read as part of a name such as Goblin 1.
    let dice = when(style.faces.is_none() && !dice.is_empty(), " 🎲") + &dice;
    let dice = when(detail != Detail::Bare, &format!("{}{dice}", when(fighter.advantage, " ⚡")));
    dotted([format!("**{place}.** {marker}{}{dice}", fighters::name(fighter)), fighters::state(fighter, detail)])
}

pub fn fallen_note(combat: &Combat) -> Option<String> {
    let group = combat.last_group().filter(|_| !combat.ended && combat.turn != Turn::Lobby)?;
    Some(format!("🏁 Só o grupo {} segue de pé. O mestre pode **Encerrar** o combate.", bold(group)))
}

fn hint(combat: &Combat) -> Option<String> {
    let hint = match (combat.turn, combat.current()) {
        (Turn::Lobby, _) if combat.fighters.is_empty() => {
            "Jogadores tocam em **Entrar**. O mestre põe os inimigos em **Adicionar**."
        }
        (Turn::Lobby, _) if combat.fighters.iter().any(|fighter| fighter.stats.is_none()) => {
            "Jogadores tocam em **Entrar**, e o mestre em **Rolar iniciativa**. Sem números? Use `/combate ajustar`."
        }
        (Turn::Lobby, _) => "Jogadores tocam em **Entrar**. Com todos dentro, o mestre toca em **Rolar iniciativa**.",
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
pub fn shrunk(board: &Panel, game: crate::resolver::Game) -> Message {
    let worth_keeping = |event: &&Event| !matches!(event, Event::Started | Event::TurnEnded(_));
    let lines = board.news.iter().filter(worth_keeping).map(|event| sentence(event, game, Voice::Card));
    let lines: Vec<String> = lines.collect();
    let lines = if lines.is_empty() { vec!["O painel continua mais abaixo.".into()] } else { lines };
    Message { text: Some(String::new()), ..Message::public(Card::new("", GREY, lines)) }
}

pub fn roster(roster: &Roster) -> Message {
    let Roster { combat, secret, .. } = roster;
    let mut listed: Vec<&Fighter> = combat.lineup().collect();
    listed.sort_by_key(|fighter| *secret && !fighter.hidden);
    let size = if *secret { PAGE - 2 } else { PAGE };
    let pages = listed.len().div_ceil(size).max(1);
    let page = usize::from(roster.page).min(pages - 1);
    let lines = listed.iter().skip(page * size).take(size).flat_map(|fighter| {
        let health = if *secret { fighters::numbers(fighter, true) } else { fighters::health(fighter, true) };
        let lock = when(*secret && fighter.hidden, "🔒 ");
        let stats =
            fighter.stats.filter(|_| *secret).map(|stats| format!("-# {}", fighters::stats(stats, fighter.advantage)));
        [lock + &dotted([fighters::name(fighter), health, fighters::conditions(fighter, Detail::Full)])]
            .into_iter()
            .chain(stats)
    });
    let footer = when(pages > 1, &format!("Página {} de {pages}", page + 1));
    let card =
        Card { footer, ..Card::new(if *secret { "Visão do mestre" } else { "Detalhes" }, BRAND, lines.collect()) };
    let turn = |label, page: usize| {
        Button::new(
            label,
            Style::Plain,
            Control::Roster { era: combat.era, page: page as u8, secret: *secret, turning: true },
        )
    };
    let back = page.checked_sub(1).map(|page| turn("Página anterior", page));
    Message::private(card)
        .buttons(back.into_iter().chain((page + 1 < pages).then(|| turn("Página seguinte", page + 1))))
}

pub fn summary(combat: &Combat) -> Message {
    let (card, _) = fighters::fitting(DiceStyle::default(), |detail, _| {
        let mut lines =
            Vec::from_iter(combat.last_group().map(|group| format!("🏆 Vitória do grupo {}!", bold(group))));
        for (heading, stands) in [("De pé", true), ("Fora de combate", false)] {
            let mut listed = combat.fighters.iter().filter(|fighter| fighter.stands() == stands).peekable();
            lines.extend(listed.peek().map(|_| format!("__**{heading}**__")));
            lines.extend(listed.map(|fighter| {
                let damage = format!("causou {}, sofreu {}", fighter.dealt, fighter.taken);
                dotted([
                    fighters::name(fighter),
                    when(detail != Detail::Bare, &fighters::health(fighter, false)),
                    damage,
                ])
            }));
        }
        lines.push(
            "-# **Novo combate** mantém os personagens dos jogadores, com o dano. `/historico` conta a luta toda."
                .into(),
        );
        Card::new(format!("🏁 Fim do combate · {}", count(combat.round, "rodada", "rodadas")), BRAND, lines)
    });
    Message::public(card).buttons([Button::new("Novo combate", Style::Primary, Control::Rematch(combat.era))])
}
