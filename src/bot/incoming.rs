//! Interactions in our own terms.

use poise::serenity_prelude::{
    self as serenity, ActionRowComponent, CommandInteraction, ComponentInteractionDataKind,
    Interaction, Permissions,
};

use crate::{
    app::{Control, Input, Press, Request},
    name::Name,
    posts::MessageId,
    table::{Call, ChannelId, GuildId, Person, Stamp, UserId},
};

pub struct Incoming {
    pub call: Call,
    pub token: String,
    /// The message whose control was used.
    pub pressed: Option<MessageId>,
    /// Whether the bot may use the channel by itself, and not only answer there.
    pub sees_channel: bool,
}

/// The three kinds of interaction share these fields, and no trait.
macro_rules! incoming {
    ($interaction:expr, $pressed:expr) => {{
        let member = $interaction.member.as_ref();
        let moderates = Permissions::MANAGE_MESSAGES | Permissions::MANAGE_GUILD;
        let permissions = member
            .and_then(|member| member.permissions)
            .unwrap_or_default();
        Incoming {
            call: Call {
                stamp: Stamp($interaction.id.into()),
                channel: ChannelId($interaction.channel_id.into()),
                guild: $interaction.guild_id.map(|id| GuildId(id.into())),
                actor: person(
                    &$interaction.user,
                    member.and_then(|member| member.nick.as_deref()),
                ),
                moderator: permissions.intersects(moderates | Permissions::ADMINISTRATOR),
                now: super::now(),
            },
            pressed: $pressed.map(|id: serenity::MessageId| MessageId(id.into())),
            token: $interaction.token.clone(),
            sees_channel: $interaction.guild_id.is_none()
                || $interaction
                    .app_permissions
                    .is_none_or(Permissions::view_channel),
        }
    }};
}

impl Incoming {
    pub fn new(interaction: &Interaction) -> Option<Self> {
        match interaction {
            Interaction::Command(command) | Interaction::Autocomplete(command) => {
                Some(Self::command(command))
            }
            Interaction::Component(component) => {
                Some(incoming!(component, Some(component.message.id)))
            }
            Interaction::Modal(form) => Some(incoming!(
                form,
                form.message.as_ref().map(|message| message.id)
            )),
            _ => None,
        }
    }

    pub fn command(command: &CommandInteraction) -> Self {
        incoming!(command, None)
    }
}

pub fn person(user: &serenity::User, nick: Option<&str>) -> Person {
    let names = [nick, user.global_name.as_deref(), Some(&user.name)]
        .into_iter()
        .flatten()
        .map(Name::cleaned);
    let name = names
        .into_iter()
        .find(|name| *name != Name::unknown())
        .unwrap_or_else(Name::unknown);
    Person {
        id: UserId(user.id.into()),
        name,
    }
}

pub fn press(interaction: &Interaction, message: Option<MessageId>) -> Option<Request> {
    let (custom_id, input) = match interaction {
        Interaction::Component(component) => (
            &component.data.custom_id,
            match &component.data.kind {
                ComponentInteractionDataKind::StringSelect { values } => {
                    Input::Choice(values.first()?.clone())
                }
                _ => Input::Click,
            },
        ),
        Interaction::Modal(form) => {
            let ActionRowComponent::InputText(field) =
                form.data.components.first()?.components.first()?
            else {
                return None;
            };
            (
                &form.data.custom_id,
                Input::Text(field.value.clone().unwrap_or_default()),
            )
        }
        _ => return None,
    };
    Some(Request::Press(Press {
        control: Control::decode(custom_id)?,
        input,
        message,
    }))
}
