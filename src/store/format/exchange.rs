//! An exchange is stored together with its card, and with its first pairing laid out flat.

use serde::{Deserialize, Serialize};

use crate::{
    name::Name,
    posts::{Post, PostedExchange},
    resolver::{Condition, Contest, is_default},
    table::{
        Aftermath, CombatId, Contender, Exchange, ExchangeId, Fall, FollowUp, Pairing, Status,
        Time, UserId,
    },
};

#[derive(Serialize, Deserialize)]
pub struct ExchangeDocument {
    id: ExchangeId,
    seq: i64,
    changed_at: Time,
    status: Status,
    #[serde(default, skip_serializing_if = "is_default")]
    combat: Option<CombatId>,
    by: Contender,
    #[serde(default, skip_serializing_if = "is_default")]
    against: Option<Contender>,
    contest: Contest,
    #[serde(default, skip_serializing_if = "is_default")]
    title: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    text: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    out_of_turn: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    automatic: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    unapplied: Vec<Condition>,
    #[serde(default, skip_serializing_if = "is_default")]
    immune_to: Vec<Condition>,
    #[serde(default, skip_serializing_if = "is_default")]
    fall: Option<Fall>,
    #[serde(default, skip_serializing_if = "is_default")]
    others: Vec<Pairing>,
    #[serde(default, skip_serializing_if = "is_default")]
    is_encore: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    follow_ups: Vec<FollowUp>,
    actors: Vec<UserId>,
    card: Post,
}

impl ExchangeDocument {
    pub fn new(exchange: Exchange, card: Post) -> Self {
        let Exchange {
            id,
            seq,
            changed_at,
            status,
            combat,
            by,
            lead,
            others,
            title,
            text,
            out_of_turn,
            is_encore,
            follow_ups,
            actors,
        } = exchange;
        let Pairing {
            against,
            contest,
            automatic,
            aftermath,
        } = lead;
        let Aftermath {
            unapplied,
            immune_to,
            fall,
        } = aftermath;
        Self {
            id,
            seq,
            changed_at,
            status,
            combat,
            by,
            against,
            contest,
            title,
            text,
            out_of_turn,
            automatic,
            unapplied,
            immune_to,
            fall,
            others,
            is_encore,
            follow_ups,
            actors,
            card,
        }
    }
}

impl From<ExchangeDocument> for PostedExchange {
    fn from(stored: ExchangeDocument) -> Self {
        let aftermath = Aftermath {
            unapplied: stored.unapplied,
            immune_to: stored.immune_to,
            fall: stored.fall,
        };
        let lead = Pairing {
            against: stored.against,
            contest: stored.contest,
            automatic: stored.automatic,
            aftermath,
        };
        let exchange = Exchange {
            id: stored.id,
            seq: stored.seq,
            changed_at: stored.changed_at,
            status: stored.status,
            combat: stored.combat,
            by: stored.by,
            lead,
            others: stored.others,
            title: stored.title,
            text: stored.text,
            out_of_turn: stored.out_of_turn,
            is_encore: stored.is_encore,
            follow_ups: stored.follow_ups,
            actors: stored.actors,
        };
        Self {
            exchange,
            card: stored.card,
        }
    }
}
