//! Interactions in our own terms.

use std::time::Instant;

use poise::serenity_prelude::{
    self as serenity, ActionRowComponent, AuthorizingIntegrationOwner, CommandInteraction,
    ComponentInteractionDataKind, Interaction, InteractionContext, Member, Permissions,
};

use super::{delivery::Token, services::now};
use crate::{
    app::{Input, Press},
    features::{Control, Request},
    name::Name,
    posts::MessageId,
    table::{Call, ChannelId, GuildId, InteractionId, Mention, Person, UserId},
    ui::{CustomId, More},
};

pub struct Incoming {
    pub call: Call,
    pub token: Token,
    pub install: Install,
}

/// How the bot comes to be where it is used.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Install {
    /// It is in the server, or this is no server.
    AtHome,
    /// A user carries it into a server.
    Guest,
    /// Likewise, and the server lets such apps answer only in private.
    MutedGuest,
}

/// The fields that the three kinds of interaction share, with no trait for them.
struct Common<'a> {
    id: serenity::InteractionId,
    token: &'a str,
    channel: serenity::ChannelId,
    guild: Option<serenity::GuildId>,
    user: &'a serenity::User,
    member: Option<&'a Member>,
    app_permissions: Option<Permissions>,
    /// serenity does not read these two of a form.
    owners: &'a [AuthorizingIntegrationOwner],
    context: Option<InteractionContext>,
}

macro_rules! common {
    ($interaction:ident, $member:expr) => {
        common!(
            $interaction,
            $member,
            &$interaction.authorizing_integration_owners.0,
            $interaction.context
        )
    };
    ($interaction:ident, $member:expr, $owners:expr, $context:expr) => {
        Common {
            id: $interaction.id,
            token: &$interaction.token,
            channel: $interaction.channel_id,
            guild: $interaction.guild_id,
            user: &$interaction.user,
            member: $member,
            app_permissions: $interaction.app_permissions,
            owners: $owners,
            context: $context,
        }
    };
}

impl Common<'_> {
    fn permissions(&self) -> Permissions {
        self.member
            .and_then(|member| member.permissions)
            .unwrap_or_default()
    }

    fn install(&self) -> Install {
        let by_user = |owner| matches!(owner, &AuthorizingIntegrationOwner::UserInstall(_));
        if self.guild.is_none() || self.owners.is_empty() || !self.owners.iter().all(by_user) {
            return Install::AtHome;
        }
        let permissions = self.permissions();
        if permissions.administrator() || permissions.contains(Permissions::USE_EXTERNAL_APPS) {
            Install::Guest
        } else {
            Install::MutedGuest
        }
    }

    fn sees_channel(&self) -> bool {
        match self.guild {
            Some(_) => self.app_permissions.is_none_or(Permissions::view_channel),
            None => self.context != Some(InteractionContext::PrivateChannel),
        }
    }

    fn incoming(self, pressed: Option<serenity::MessageId>) -> Incoming {
        let moderates =
            Permissions::MANAGE_MESSAGES | Permissions::MANAGE_GUILD | Permissions::ADMINISTRATOR;
        let call = Call {
            id: InteractionId(self.id.into()),
            channel: ChannelId(self.channel.into()),
            guild: self.guild.map(|id| GuildId(id.into())),
            actor: person(
                self.user,
                self.member.and_then(|member| member.nick.as_deref()),
            ),
            moderator: self.permissions().intersects(moderates),
            now: now(),
            mentions: Vec::new(),
            is_verbatim: false,
        };
        let token = Token {
            stamp: call.id,
            secret: self.token.into(),
            received: Instant::now(),
            pressed: pressed.map(|id| MessageId(id.into())),
            open_channel: self.sees_channel().then_some(call.channel),
        };
        Incoming {
            call,
            token,
            install: self.install(),
        }
    }
}

impl Incoming {
    pub fn new(interaction: &Interaction) -> Option<Self> {
        match interaction {
            Interaction::Command(command) | Interaction::Autocomplete(command) => {
                Some(Self::command(command))
            }
            Interaction::Component(press) => {
                Some(common!(press, press.member.as_ref()).incoming(Some(press.message.id)))
            }
            Interaction::Modal(form) => {
                let pressed = form.message.as_ref().map(|message| message.id);
                Some(common!(form, form.member.as_ref(), &[], None).incoming(pressed))
            }
            _ => None,
        }
    }

    fn command(command: &CommandInteraction) -> Self {
        let mut incoming = common!(command, command.member.as_deref()).incoming(None);
        let resolved = &command.data.resolved;
        for user in resolved.users.values() {
            let nick = resolved
                .members
                .get(&user.id)
                .and_then(|member| member.nick.as_deref());
            incoming.call.mentions.push(Mention {
                person: person(user, nick),
                is_bot: user.bot,
            });
        }
        incoming
    }
}

fn person(user: &serenity::User, nick: Option<&str>) -> Person {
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
                    Input::Choice(values.clone())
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
    let (id, input) = match (CustomId(custom_id.clone()), input) {
        (id, Input::Choice(mut picked)) if id.read::<More>().is_some() => {
            (CustomId(picked.pop()?), Input::Click)
        }
        as_sent => as_sent,
    };
    let control = Control::decode(&id)?;
    Some(Request::Press(control, Press { input, message }))
}
