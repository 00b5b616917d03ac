//! Messages as Discord's JSON. One body serves an answer, a follow-up and an edit.

use poise::serenity_prelude::CreateAttachment;
use serde::Serialize;
use serde_json::{Value, json};

use crate::view::{Button, Card, File, Form, Menu, Message, Row, Style};

pub const EPHEMERAL: u8 = 64;

#[derive(Serialize)]
struct Embed<'a> {
    #[serde(skip_serializing_if = "str::is_empty")]
    title: &'a str,
    #[serde(skip_serializing_if = "String::is_empty")]
    description: String,
    color: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    footer: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    image: Option<Value>,
}

/// Privacy is set only when a message is `new`, as an edit cannot change it.
pub fn body(message: &Message, new: bool) -> Value {
    let pinged: Vec<String> = message.ping.iter().map(|user| user.0.to_string()).collect();
    let mut body = json!({ "allowed_mentions": { "parse": [], "users": pinged } });
    body["embeds"] = json!(message.card.as_ref().map(|card| embeds(card, message.file.as_ref())).unwrap_or_default());
    body["components"] = message.rows.iter().map(row).collect();
    if let Some(text) = &message.text {
        body["content"] = json!(text);
    }
    if let Some(file) = &message.file {
        body["attachments"] = json!([{ "id": 0, "filename": file.name, "description": file.alt_text }]);
    }
    if new && message.private {
        body["flags"] = json!(EPHEMERAL);
    }
    body
}

pub fn files(message: &Message) -> Vec<CreateAttachment> {
    message.file.iter().map(|file| CreateAttachment::bytes(file.bytes.clone(), file.name)).collect()
}

fn embeds<'a>(card: &'a Card, file: Option<&File>) -> Vec<Embed<'a>> {
    let embed = |description| Embed { title: "", description, color: card.colour, footer: None, image: None };
    let mut embeds: Vec<Embed<'a>> = card.descriptions().into_iter().map(embed).collect();
    if let Some(first) = embeds.first_mut() {
        first.title = &card.title;
    }
    if let Some(last) = embeds.last_mut() {
        last.footer = (!card.footer.is_empty()).then(|| json!({ "text": card.footer }));
        last.image = file
            .filter(|file| file.alt_text.is_some())
            .map(|file| json!({ "url": format!("attachment://{}", file.name) }));
    }
    embeds
}

fn row(row: &Row) -> Value {
    let mut wrapper = json!({ "type": 1 });
    wrapper["components"] = match row {
        Row::Buttons(buttons) => buttons.iter().map(button).collect(),
        Row::Menu(one) => json!([menu(one)]),
    };
    wrapper
}

fn button(button: &Button) -> Value {
    let style = match button.style {
        Style::Primary => 1,
        Style::Plain => 2,
        Style::Go => 3,
        Style::Danger => 4,
    };
    json!({ "type": 2, "style": style, "label": button.label, "custom_id": button.control.encode() })
}

fn menu(menu: &Menu) -> Value {
    let options = menu
        .choices
        .iter()
        .map(|choice| json!({ "label": choice.label, "value": choice.value, "description": choice.detail }));
    json!({ "type": 3, "custom_id": menu.control.encode(), "placeholder": menu.placeholder, "options": options.collect::<Value>() })
}

pub fn form(form: &Form) -> Value {
    let style = if form.long { 2 } else { 1 };
    let field = json!({ "type": 4, "custom_id": "text", "style": style, "label": form.label, "placeholder": form.example, "value": form.value });
    json!({ "custom_id": form.control.encode(), "title": form.title, "components": [{ "type": 1, "components": [field] }] })
}
