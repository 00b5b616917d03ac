//! An exchange is stored together with its card.

use serde::{Deserialize, Serialize};

use crate::{
    name::Name,
    posts::{Post, PostedExchange},
    resolver::{Condition, Contest, is_default},
    table::{CombatId, Exchange, ExchangeId, Party, Status, Time, UserId},
};

#[derive(Serialize, Deserialize)]
pub struct ExchangeDocument {
    id: ExchangeId,
    seq: i64,
    changed_at: Time,
    status: Status,
    #[serde(default, skip_serializing_if = "is_default")]
    combat: Option<CombatId>,
    by: Party,
    #[serde(default, skip_serializing_if = "is_default")]
    against: Option<Party>,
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
            against,
            contest,
            title,
            text,
            out_of_turn,
            automatic,
            unapplied,
            actors,
        } = exchange;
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
            actors,
            card,
        }
    }
}

impl From<ExchangeDocument> for PostedExchange {
    fn from(document: ExchangeDocument) -> Self {
        let ExchangeDocument {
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
            actors,
            card,
        } = document;
        Self {
            exchange: Exchange {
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
                actors,
            },
            card,
        }
    }
}
