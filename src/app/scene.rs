//! After an action on a table: what the answer shows, whom it calls, and which messages it
//! outdates.

use crate::{
    posts::{Channel, MessageId, Panel, Post},
    resolver::Side,
    store::Change,
    table::{Call, Entrance, Event, Exchange, ExchangeId, FighterId, Stamp, Status, Table, UserId},
};

/// After this many seconds with no change, a player is called when an exchange comes to them.
const IDLE: i64 = 5 * 60;

/// What the answer to an action shows.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Focus {
    Card(ExchangeId),
    Panel,
    /// The panel, in answer to a command that holds hidden numbers.
    SecretPanel,
    Fighters(Vec<FighterId>),
    Rules,
    Summary,
}

impl From<Entrance> for Focus {
    fn from(entrance: Entrance) -> Self {
        if entrance.had_secrets {
            Self::SecretPanel
        } else {
            Self::Panel
        }
    }
}

/// A channel after an action.
#[derive(Debug, Clone)]
pub struct Scene {
    pub channel: Channel,
    pub events: Vec<Event>,
    /// Whether anything happened in the game, as opposed to being shown again.
    pub happened: bool,
    pub focus: Focus,
    pub ping: Option<UserId>,
    pub delivery: Delivery,
}

/// Which messages an action touches.
#[derive(Debug, Clone, Default)]
pub struct Delivery {
    /// The answer takes the place of the message that was pressed.
    pub in_place: bool,
    /// The answer is a message whose id is worth storing, to link it and to edit it days later.
    pub tracked: bool,
    pub superseded_card: Option<Post>,
    pub superseded_panel: Option<Panel>,
    pub voided: Vec<ExchangeId>,
    pub panel_is_outdated: bool,
    /// The private menu that led here, and has no more use.
    pub spent_menu: Option<Stamp>,
}

/// Where an action's answer is to go.
#[derive(Debug, Clone, Copy)]
pub(super) struct Answering {
    pub stamp: Stamp,
    /// The pressed message, if the answer should take its place.
    pub in_place_of: Option<MessageId>,
}

impl Answering {
    fn replaces(self, post: Post) -> bool {
        self.in_place_of.is_some() && (post.message.is_none() || post.message == self.in_place_of)
    }
}

impl Delivery {
    /// Makes the answer the latest card or panel in `after`, and finds what that and the action
    /// outdate.
    pub(super) fn plan(
        before: &Channel,
        after: &mut Channel,
        focus: &Focus,
        events: &[Event],
        answering: Answering,
    ) -> Self {
        let mut delivery = Self {
            in_place: answering.in_place_of.is_some(),
            ..Self::default()
        };
        match focus {
            Focus::Card(id) => delivery.move_card(after, *id, answering),
            Focus::Panel | Focus::SecretPanel | Focus::Summary => {
                delivery.move_panel(after, before.table.live().is_ok(), events, answering);
            }
            Focus::Fighters(_) | Focus::Rules => {}
        }

        let changed = after.table.exchanges_changed_since(&before.table);
        delivery.voided = changed
            .filter(|one| one.status == Status::Void)
            .map(|one| one.id)
            .collect();

        let card = shown_exchange(&after.table, focus);
        let shows_panel = matches!(focus, Focus::Panel | Focus::SecretPanel);
        delivery.tracked =
            !delivery.in_place && (shows_panel || card.is_some_and(Exchange::waits_in_combat));

        // The panel lists the open attacks, with a link to each one's card.
        let list_changed =
            card.is_some_and(|one| one.combat.is_some() && !(one.is_open() && delivery.in_place));
        let changed = list_changed || Change { before, after }.combat_changed();
        delivery.panel_is_outdated = changed && !shows_panel && after.table.live().is_ok();
        delivery
    }

    fn move_card(&mut self, channel: &mut Channel, id: ExchangeId, answering: Answering) {
        let post = Post {
            stamp: answering.stamp,
            message: answering.in_place_of,
        };
        self.superseded_card = channel
            .cards
            .insert(id, post)
            .filter(|&old| !answering.replaces(old));
    }

    fn move_panel(
        &mut self,
        channel: &mut Channel,
        was_live: bool,
        events: &[Event],
        answering: Answering,
    ) {
        let stamp = answering.stamp;
        self.in_place = answering.replaces(channel.panel.post);
        if self.in_place {
            channel.panel.post = Post {
                stamp,
                message: answering.in_place_of,
            };
            return;
        }
        let new = Panel {
            post: Post {
                stamp,
                message: None,
            },
            news: events.to_vec(),
        };
        let old = std::mem::replace(&mut channel.panel, new);
        // A summary stays as it is.
        if was_live {
            self.superseded_panel = Some(old);
        }
    }
}

pub fn shown_exchange<'a>(table: &'a Table, focus: &Focus) -> Option<&'a Exchange> {
    let Focus::Card(id) = focus else { return None };
    table.exchange(*id).ok()
}

/// The player who must now act, if it is not the caller and they may not be watching.
pub(super) fn ping(
    before: &Table,
    after: &Table,
    focus: &Focus,
    events: &[Event],
    call: &Call,
) -> Option<UserId> {
    let user = match shown_exchange(after, focus) {
        Some(exchange) => called_to(exchange, before.exchange(exchange.id).ok(), call),
        None if events
            .iter()
            .any(|event| matches!(event, Event::TurnBegan(_))) =>
        {
            let combat = after.live().ok()?;
            Some(combat.player(combat.current()?))
        }
        None => None,
    };
    user.filter(|&user| user != call.actor.id)
}

fn called_to(exchange: &Exchange, earlier: Option<&Exchange>, call: &Call) -> Option<UserId> {
    let waits_for = |exchange: &Exchange| exchange.waits_for()?.user;
    if let Some(earlier) = earlier
        && call.now.0 - earlier.changed_at.0 >= IDLE
        && let Some(next) = waits_for(exchange)
        && waits_for(earlier) != Some(next)
        && next != call.actor.id
    {
        return Some(next);
    }
    let just_aimed = earlier.is_none_or(|earlier| earlier.against.is_none());
    if just_aimed && exchange.is_undefended() {
        return exchange.party(Side::Defence)?.user;
    }
    None
}
