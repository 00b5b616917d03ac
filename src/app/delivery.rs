//! Which messages an action outdates, from its channel before and after.

use super::{Focus, shown_exchange};
use crate::{
    limits::Limit,
    posts::{Channel, MessageId, Panel, Post, Shown, Subject},
    resolver::Side,
    store::Change,
    table::{
        ChannelId, Event, Exchange, ExchangeId, InteractionId, MenuId, OfferId, Pairing, PendingId,
        Seen, Status, Table, TurnStamp,
    },
    ui::Message,
};

/// A combat of the first release may hold more, whose buttons then only say that they are void.
const VOIDED_CARDS: usize = Limit::OpenAttacks.most();

/// Older results keep whatever buttons they last had, which still check themselves when pressed.
const FOLLOWED_RESULTS: usize = 8;

#[derive(Debug, Clone, Default)]
pub struct Delivery {
    /// The answer takes the place of the message that was pressed.
    pub in_place: bool,
    /// What the answer is, if it is a panel or a card.
    pub answer: Option<Shown>,
    /// The answer's id is worth storing, to link it and to edit it days later.
    pub tracked: bool,
    /// Nothing, if the answer will never be touched again.
    pub lifespan: Option<Lifespan>,
    /// The panel or card whose place the answer takes.
    pub superseded: Option<Shown>,
    /// Other cards that changed.
    pub outdated: Vec<Shown>,
    pub outdated_panel: Option<Shown>,
    /// Messages of any channel that something outside its table has outdated.
    pub elsewhere: Vec<(ChannelId, Shown)>,
    /// The panel must be edited though it has not changed.
    pub resets_panel: bool,
    pub menu: Option<MenuEdit>,
    /// Fighters that play themselves may have something to do, once the answer is out.
    pub plays_on: bool,
    /// The channel as the action left it, which saves reading it again for the edits.
    pub channel: Option<Box<Seen<Channel>>>,
}

/// What becomes of the private menu that led to an answer.
#[derive(Clone, Debug)]
pub struct MenuEdit {
    pub menu: MenuId,
    pub message: Message,
}

/// For how long a message is likely to be edited.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lifespan {
    /// As long as its combat keeps it open.
    Live,
    /// Only while it is among the channel's latest.
    Recent,
}

/// Where an action's answer is to go.
#[derive(Debug, Clone, Copy)]
pub struct Answering {
    pub stamp: InteractionId,
    /// The pressed message, if the answer should take its place.
    pub in_place_of: Option<MessageId>,
}

impl Answering {
    fn replaces(self, post: Post) -> bool {
        let Some(pressed) = self.in_place_of else {
            return false;
        };
        match post.message {
            Some(message) => message == pressed,
            // Ids rise with time, so a message older than an interaction is not its answer.
            None => pressed.0 > post.stamp.0,
        }
    }
}

impl Delivery {
    /// Makes the answer the latest card or panel in `after`, and finds what that and the action
    /// outdate.
    pub fn plan(
        before: &Channel,
        after: &mut Channel,
        focus: &Focus,
        events: &[Event],
        answering: Answering,
    ) -> Self {
        let mut delivery = Self {
            in_place: answering.in_place_of.is_some(),
            plays_on: after.table.may_play_itself(),
            ..Self::default()
        };
        match focus {
            Focus::Card(id) => delivery.move_card(after, *id, answering),
            Focus::Panel | Focus::Summary => {
                delivery.move_panel(after, before.table.live().is_ok(), events, answering);
            }
            Focus::Backstage => delivery.in_place = false,
            Focus::Fighters(_) | Focus::Rules | Focus::Party | Focus::Gms => {}
        }

        if let Some(answer) = &delivery.answer {
            let is_live = after.is_live(&answer.subject);
            delivery.tracked = is_live && !delivery.in_place;
            delivery.lifespan = Some(if is_live {
                Lifespan::Live
            } else {
                Lifespan::Recent
            });
        }

        delivery.find_outdated_cards(before, after, focus);
        delivery.follow_results(before, after, focus);

        // The panel lists the open attacks, with a link to each one's card.
        let stays_listed =
            |one: &Exchange| one.is_open() && delivery.in_place && delivery.superseded.is_none();
        let list_changed = shown_exchange(&after.table, focus)
            .is_some_and(|one| one.combat.is_some() && !stays_listed(one));
        let shows_panel = matches!(focus, Focus::Panel);
        if (list_changed || Change { before, after }.combat_changed())
            && !shows_panel
            && after.table.live().is_ok()
        {
            delivery.outdated_panel = Some(after.panel.clone().shown());
        }
        delivery
    }

    fn find_outdated_cards(&mut self, before: &Channel, after: &Channel, focus: &Focus) {
        let is_outdated = |exchange: &&Exchange| match before.table.exchange(exchange.id) {
            _ if *focus == Focus::Card(exchange.id) && exchange.status != Status::Void => false,
            Ok(old) if old == *exchange => {
                exchange.is_open()
                    && shown_beside(&before.table, old) != shown_beside(&after.table, exchange)
            }
            Ok(_) | Err(_) => true,
        };
        let outdated = after.table.exchanges.iter().filter(is_outdated);
        self.outdated.extend(
            outdated
                .take(VOIDED_CARDS)
                .map(|one| after.shown_card(one.id)),
        );
    }

    /// A result's text stays, and its buttons follow the turn and its offers.
    fn follow_results(&mut self, before: &Channel, after: &mut Channel, focus: &Focus) {
        let is_followed = |one: &&Exchange| {
            let ends_turn = after
                .table
                .live()
                .is_ok_and(|combat| one.ends_turn_of(combat));
            one.status == Status::Resolved
                && (ends_turn
                    || !one.follow_ups.is_empty()
                    || !choices_of(&after.table, one.id).is_empty())
        };
        let loaded = after.table.exchanges.iter().filter(is_followed);
        let loaded: Vec<(ExchangeId, Post)> =
            loaded.map(|one| (one.id, after.card(one.id))).collect();
        let results = &mut after.panel.results;
        results.retain(|(id, _)| loaded.iter().all(|(other, _)| other != id));
        results.extend(loaded);
        for &(id, post) in &*results {
            let is_drawn =
                *focus == Focus::Card(id) || self.outdated.iter().any(|shown| shown.post == post);
            if !is_drawn && later_choices(&before.table, id) != later_choices(&after.table, id) {
                self.outdated.push(Shown {
                    post,
                    subject: Subject::Buttons(id),
                });
            }
        }
        results.drain(..results.len().saturating_sub(FOLLOWED_RESULTS));
    }

    fn move_card(&mut self, channel: &mut Channel, id: ExchangeId, answering: Answering) {
        let post = Post {
            stamp: answering.stamp,
            message: answering.in_place_of,
        };
        if let Some(old) = channel.cards.insert(id, post)
            && !answering.replaces(old)
        {
            self.superseded = Some(Shown {
                post: old,
                subject: Subject::Card(id),
            });
        }
        self.answer = Some(channel.shown_card(id));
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
        } else {
            let new = Panel {
                post: Post {
                    stamp,
                    message: None,
                },
                news: events.to_vec(),
                results: std::mem::take(&mut channel.panel.results),
            };
            let old = std::mem::replace(&mut channel.panel, new);
            // A summary stays as it is.
            if was_live {
                self.superseded = Some(old.shown());
            }
        }
        self.answer = Some(channel.panel.clone().shown());
    }
}

/// What an open card shows that is not in its exchange: the techniques on offer, and what its odds come from.
fn shown_beside<'a>(table: &'a Table, exchange: &'a Exchange) -> impl PartialEq + 'a {
    let of_pairing = |pairing: &'a Pairing| {
        let offers = [Side::Attack, Side::Defence]
            .map(|side| table.techniques_on_offer(exchange, pairing, side));
        let help = [Side::Attack, Side::Defence].map(|side| {
            table
                .help_on_offer(exchange, pairing, side)
                .into_iter()
                .map(|(one, technique)| (one.id, technique))
                .collect::<Vec<_>>()
        });
        let target = pairing.target().and_then(|id| table.fighter(id));
        (offers, help, target.map(|one| (&one.marks, one.stats)))
    };
    exchange.pairings().map(of_pairing).collect::<Vec<_>>()
}

/// What a result's buttons depend on.
fn later_choices(
    table: &Table,
    id: ExchangeId,
) -> (Option<TurnStamp>, Vec<OfferId>, Vec<PendingId>) {
    let combat = table
        .live()
        .ok()
        .filter(|combat| combat.turn_attacks.contains(&id));
    let taken = table.taken_offers().filter(|offer| offer.0 == id);
    (
        combat.map(|combat| combat.turn_stamp),
        taken.collect(),
        choices_of(table, id),
    )
}

fn choices_of(table: &Table, id: ExchangeId) -> Vec<PendingId> {
    let pending = table
        .in_play()
        .into_iter()
        .flat_map(|combat| &combat.pending);
    pending
        .filter(|one| one.exchange == Some(id))
        .map(|one| one.id)
        .collect()
}
