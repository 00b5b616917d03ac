//! Our messages in serenity's builders. One body serves an answer, a follow-up and an edit.

use poise::serenity_prelude::{
    ButtonStyle, CreateActionRow, CreateAllowedMentions, CreateAttachment, CreateButton,
    CreateEmbed, CreateEmbedAuthor, CreateEmbedFooter, CreateInputText,
    CreateInteractionResponseMessage, CreateModal, CreateSelectMenu, CreateSelectMenuKind,
    CreateSelectMenuOption, EditMessage, InputTextStyle, UserId,
};

use crate::{
    posts::MessageId,
    table::InteractionId,
    ui::{Button, Card, File, Form, Menu, Message, Row, Style, fit_rows},
};

pub type Body = CreateInteractionResponseMessage;

/// The body of a message that is being posted.
pub fn new_body(message: &Message) -> Body {
    let body = edit_body(message);
    if message.private {
        body.ephemeral(true)
    } else {
        body
    }
}

/// An edit cannot change whether a message is private.
pub fn edit_body(message: &Message) -> Body {
    let pinged = message.pings.iter().map(|user| id::<UserId>(user.0));
    let embeds = message
        .card
        .as_ref()
        .map(|card| embeds(card, message.file.as_ref()));
    let mut body = Body::new()
        .allowed_mentions(CreateAllowedMentions::new().users(pinged))
        .embeds(embeds.unwrap_or_default());
    if !message.keeps_rows {
        body = body.components(fit_rows(&message.rows).iter().map(row).collect());
    }
    if let Some(text) = &message.text {
        body = body.content(text);
    }
    if let Some(file) = &message.file {
        // The body only lists the file. Its bytes go beside it.
        let mut listed = CreateAttachment::bytes([], file.name);
        listed.description.clone_from(&file.alt_text);
        body = body.add_file(listed);
    }
    body
}

pub fn only_rows(rows: &[Row]) -> EditMessage {
    EditMessage::new()
        .components(fit_rows(rows).iter().map(row).collect())
        .allowed_mentions(CreateAllowedMentions::new())
}

pub fn files(message: &Message) -> Vec<CreateAttachment> {
    message
        .file
        .iter()
        .map(|file| CreateAttachment::bytes(file.bytes.clone(), file.name))
        .collect()
}

fn embeds(card: &Card, file: Option<&File>) -> Vec<CreateEmbed> {
    let descriptions = card.descriptions();
    let last = descriptions.len().saturating_sub(1);
    let picture = file.filter(|file| file.alt_text.is_some());

    let mut embeds = Vec::new();
    for (index, description) in descriptions.into_iter().enumerate() {
        let mut embed = CreateEmbed::new().colour(card.colour);
        if index == 0 && !card.author.is_empty() {
            embed = embed.author(CreateEmbedAuthor::new(&card.author));
        }
        if index == 0 && !card.title.is_empty() {
            embed = embed.title(&card.title);
        }
        if !description.is_empty() {
            embed = embed.description(description);
        }
        if index == last && !card.footer.is_empty() {
            embed = embed.footer(CreateEmbedFooter::new(&card.footer));
        }
        if index == last
            && let Some(picture) = picture
        {
            embed = embed.attachment(picture.name);
        }
        embeds.push(embed);
    }
    embeds
}

fn row(row: &Row) -> CreateActionRow {
    match row {
        Row::Buttons(buttons) => CreateActionRow::Buttons(buttons.iter().map(button).collect()),
        Row::Menu(one) => CreateActionRow::SelectMenu(menu(one)),
    }
}

fn button(button: &Button) -> CreateButton {
    let style = match button.style {
        Style::Primary => ButtonStyle::Primary,
        Style::Plain => ButtonStyle::Secondary,
        Style::Go => ButtonStyle::Success,
        Style::Danger => ButtonStyle::Danger,
    };
    CreateButton::new(&button.id.0)
        .label(&button.label)
        .style(style)
}

fn menu(menu: &Menu) -> CreateSelectMenu {
    let mut options = Vec::new();
    for choice in &menu.choices {
        let mut option = CreateSelectMenuOption::new(&choice.label, &choice.value);
        if let Some(detail) = &choice.detail {
            option = option.description(detail);
        }
        options.push(option);
    }
    CreateSelectMenu::new(&menu.id.0, CreateSelectMenuKind::String { options })
        .placeholder(&menu.placeholder)
        .max_values(u8::try_from(menu.most).unwrap_or(1))
}

pub fn form(form: &Form, opening: InteractionId) -> CreateModal {
    let style = if form.long {
        InputTextStyle::Paragraph
    } else {
        InputTextStyle::Short
    };
    let mut field = CreateInputText::new(style, &form.label, "text").placeholder(form.example);
    if let Some(value) = &form.value {
        field = field.value(value);
    }
    CreateModal::new(form.id.made_unique(opening.0), form.title)
        .components(vec![CreateActionRow::InputText(field)])
}

/// serenity's ids cannot be zero, and ours come from Discord, whose ids never are.
pub fn id<T: From<u64>>(id: i64) -> T {
    T::from(id.cast_unsigned().max(1))
}

/// All that we read of a message that Discord sends back.
#[derive(serde::Deserialize)]
pub struct Sent {
    id: poise::serenity_prelude::MessageId,
}

impl Sent {
    pub fn id(&self) -> MessageId {
        MessageId(self.id.into())
    }
}
