//! The ready heroes and creatures, by theme.

use crate::{
    catalogue::{self, Entry},
    features::sheets::{Control, SheetNews},
    name::Name,
    resolver::Game,
    ui::{
        Button, Card, Choice, Message, Style,
        text::{BRAND, bold},
    },
    view::games::wording,
};

pub fn button(game: Game) -> Button {
    Button::new("Bestiário", Style::Plain, Control::Bestiary(game))
}

/// With no theme of creatures, it lists the heroes.
pub fn bestiary(game: Game, theme: Option<Name>) -> Message {
    let theme = theme.filter(|theme| catalogue::themes().contains(theme));
    let entries = theme
        .as_ref()
        .map_or(catalogue::heroes(game).collect(), |theme| {
            catalogue::creatures(game, theme)
        });
    let mut lines: Vec<String> = entries
        .iter()
        .map(|one| {
            format!(
                "{} · {} · {}",
                bold(&one.name),
                one.role.word(),
                one.description
            )
        })
        .collect();
    lines.push("-# Para pôr em jogo: `/iniciativa 3 Goblins (prontos)`.".into());
    let heroes = Name::cleaned("heróis");
    let title = format!(
        "📚 {} · {}",
        theme.as_ref().unwrap_or(&heroes).capitalised(),
        wording(game).name
    );
    let themes = catalogue::themes()
        .into_iter()
        .chain([heroes])
        .map(|one| Choice::new(one.as_str(), &one));
    let choices = entries
        .iter()
        .map(|one| Choice::new(one.name.as_str(), &one.name));
    Message {
        text: Some(String::new()),
        ..Message::private(Card::new(title, BRAND, lines))
    }
    .menus("Tema", |_| Control::Bestiary(game), themes)
    .menus("Ver a ficha", |_| Control::Ready(game), choices)
}

pub fn ready(entry: &Entry) -> Option<Message> {
    let card = super::sheet(entry.sheet()?, &SheetNews::Shown, None).card;
    let note = Message::note(format!(
        "Ficha pronta: {}. {}",
        entry.role.word(),
        entry.description
    ));
    let copy = Button::new(
        "Copiar",
        Style::Primary,
        Control::CopyReady(entry.game, entry.name.tag()),
    );
    Some(Message { card, ..note }.buttons([copy, button(entry.game)]))
}
