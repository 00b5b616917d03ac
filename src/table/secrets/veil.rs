//! What anyone may see of a table. Each value is built by naming what it keeps, so a new field is
//! secret until it is added here.

use super::Veiled;
use crate::{
    resolver::{Game, Side},
    table::{Combat, Contender, Exchange, Fighter, Health, Help, Payment, Pending, Table, Task},
};

/// What stands in for the numbers of a hidden fighter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Veil {
    pub health: Health,
    /// The game of its numbers, if it has any.
    pub game: Option<Game>,
}

impl Veiled for Table {
    fn veiled(self) -> Self {
        let veil = |exchange: Exchange| {
            let combat = if exchange.is_on_party {
                &self.party
            } else {
                &self.combat
            };
            exchange.veiled(combat.as_ref())
        };
        let exchanges = self.exchanges.into_iter().map(veil).collect();
        Self {
            channel: self.channel,
            guild: self.guild,
            settings: self.settings,
            seq: self.seq,
            exchanges,
            has_party_elsewhere: self.has_party_elsewhere,
            combat: self.combat.map(Combat::veiled),
            party: self.party.map(Combat::veiled),
        }
    }
}

impl Veiled for Combat {
    fn veiled(self) -> Self {
        let veil = |pending: Pending| {
            let is_hidden = self
                .fighters
                .iter()
                .any(|one| one.id == pending.owner && one.hidden);
            let task = match pending.task {
                Task::Aim { .. } if is_hidden => Task::Secret { is_reaction: false },
                Task::Option { effect, .. } if is_hidden && effect.is_for_owner() => {
                    Task::Secret { is_reaction: false }
                }
                Task::Ability { .. } | Task::Offer { .. } if is_hidden => {
                    Task::Secret { is_reaction: true }
                }
                task @ (Task::Aim { .. }
                | Task::Option { .. }
                | Task::Offer { .. }
                | Task::Ability { .. }
                | Task::Cleanse { .. }
                | Task::Secret { .. }) => task,
            };
            Pending { task, ..pending }
        };
        let pending = self.pending.into_iter().map(veil).collect();
        Self {
            ambush: Vec::new(),
            pending,
            fighters: self.fighters.into_iter().map(Fighter::veiled).collect(),
            id: self.id,
            game: self.game,
            gm: self.gm,
            co_gms: self.co_gms,
            players: self.players,
            ended: self.ended,
            combat_stamp: self.combat_stamp,
            turn_stamp: self.turn_stamp,
            round: self.round,
            turn: self.turn,
            order: self.order,
            last_fighter: self.last_fighter,
            turns_taken: self.turns_taken,
            side_order: self.side_order,
            side_in_turn: self.side_in_turn,
            is_duel: self.is_duel,
            mode: self.mode,
            has_party: self.has_party,
            autoplay: self.autoplay,
            adventure: self.adventure,
            has_party_elsewhere: self.has_party_elsewhere,
            has_moved_to: self.has_moved_to,
            spent_offers: self.spent_offers,
            turn_attacks: self.turn_attacks,
            extra_turn: self.extra_turn,
            redo: self.redo,
            ledger: self.ledger,
        }
    }
}

impl Veiled for Fighter {
    fn veiled(self) -> Self {
        if !self.hidden || self.veil.is_some() {
            return self;
        }
        Self {
            hidden: true,
            veil: Some(Veil {
                health: self.health(),
                game: self.game(),
            }),
            marks: self.marks,
            dice: self.dice,
            dealt: self.dealt,
            taken: self.taken,
            in_second_wind: self.in_second_wind,
            is_summoned: self.is_summoned,
            acted: self.acted,
            delay: self.delay,
            automatic: self.automatic,
            attacks_made: self.attacks_made,
            party_id: self.party_id,
            ..Self::new(self.id, self.name, self.owner, self.group)
        }
    }
}

impl Exchange {
    fn veiled(mut self, combat: Option<&Combat>) -> Self {
        let fighter = |id| combat?.fighter(id);
        // The conditions that bear on a roll are public, and its techniques are not.
        let conditions_of = |contender: &Contender| match contender.fighter.and_then(fighter) {
            Some(fighter) => &fighter.marks[..],
            None => &[],
        };
        let by = self.by.hidden.then(|| conditions_of(&self.by));
        for pairing in self.pairings_mut() {
            if let Some(conditions) = by {
                pairing
                    .contest
                    .drop_secrets(pairing.contest.opened_by(), conditions);
            }
            if let Some(target) = pairing.against.as_ref().filter(|one| one.hidden) {
                pairing
                    .contest
                    .drop_secrets(Side::Defence, conditions_of(target));
            }
            pairing.against = pairing.against.take().map(Contender::veiled);
        }
        for offer in &mut self.follow_ups {
            offer
                .ability
                .take_if(|_| fighter(offer.fighter).is_some_and(|one| one.hidden));
        }

        let is_open = !self.by.hidden;
        let veil = |help: Help| Help {
            by: help.by.veiled(),
            target: help.target,
            guarded: help.guarded,
        };
        Self {
            title: self.title.filter(|_| is_open),
            text: self.text.filter(|_| is_open),
            by: self.by.veiled(),
            helpers: self.helpers.into_iter().map(veil).collect(),
            id: self.id,
            seq: self.seq,
            changed_at: self.changed_at,
            status: self.status,
            combat: self.combat,
            is_on_party: self.is_on_party,
            lead: self.lead,
            others: self.others,
            author: self.author,
            out_of_turn: self.out_of_turn,
            earlier_attacks: self.earlier_attacks,
            is_encore: self.is_encore,
            follow_ups: self.follow_ups,
            follows: self.follows,
            actors: self.actors,
            reach: self.reach,
            news: self.news,
            affected: self.affected,
        }
    }
}

impl Veiled for Contender {
    fn veiled(self) -> Self {
        if !self.hidden {
            return self;
        }
        Self {
            payment: Payment {
                waived: self.payment.waived,
                ..Payment::default()
            },
            user: self.user,
            fighter: self.fighter,
            hidden: true,
            played_by: self.played_by,
            narration: self.narration,
            ..Self::label(self.name)
        }
    }
}
