//! What an effect or an occasion has left for its owner to choose. Each is a button.

use serde::{Deserialize, Serialize};

use crate::{
    limits::Limit,
    name::Name,
    resolver::Effect,
    table::{
        Combat, ExchangeId, Fighter, FighterId, FollowUp, InteractionId, Refusal, Stale, UserId,
    },
};

const MOST: usize = Limit::Fighters.most();

/// The interaction that gave rise to it, and its place among those of that one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct PendingId(pub InteractionId, pub u8);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pending {
    pub id: PendingId,
    pub owner: FighterId,
    /// The attack whose result it is part of.
    pub exchange: Option<ExchangeId>,
    /// It lasts through the turn after this one.
    pub turn: u32,
    /// Something else has been done since, so it can no longer share its cause's undo step.
    pub is_overtaken: bool,
    pub task: Task,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    /// `em outro` and `em outros`.
    Aim {
        effect: Effect,
        spared: Vec<FighterId>,
    },
    /// `remove 1 condição`.
    Cleanse { bearer: FighterId, count: u16 },
    /// A reaction that has a price or needs a target, or an ability that `usa` offers.
    Ability {
        name: Name,
        attacker: Option<FighterId>,
        damage: u32,
    },
    /// One of the effects that `ou` parts. Its rivals are those with the same `rivals`.
    Option {
        effect: Effect,
        targets: Vec<FighterId>,
        rivals: PendingId,
    },
    /// A result's follow-up, for a fighter that plays itself. `cause` is the attack that made it.
    Offer {
        offer: FollowUp,
        cause: Option<Name>,
        spared: Vec<FighterId>,
    },
    /// What a public table shows of a hidden fighter's choice. It is never stored.
    #[serde(skip_deserializing)]
    Secret { is_reaction: bool },
}

impl Combat {
    pub(in crate::table) fn leave_pending(
        &mut self,
        stamp: InteractionId,
        exchange: Option<ExchangeId>,
        owner: FighterId,
        task: Task,
    ) {
        let id = self.next_pending_id(stamp);
        if let Task::Ability { name: new, .. } = &task {
            self.pending.retain(|old| {
                old.owner != owner
                    || !matches!(&old.task, Task::Ability { name, .. } if name == new)
            });
        }
        self.pending.push(Pending {
            id,
            owner,
            exchange,
            turn: self.turns_taken,
            is_overtaken: false,
            task,
        });
        let excess = self.pending.len().saturating_sub(MOST);
        self.pending.drain(..excess);
    }

    pub(in crate::table) fn next_pending_id(&self, stamp: InteractionId) -> PendingId {
        let places = self
            .pending
            .iter()
            .filter(|one| one.id.0 == stamp)
            .map(|one| one.id.1);
        PendingId(stamp, places.max().map_or(0, |place| place.wrapping_add(1)))
    }

    /// Takes a choice away, with its rivals. One that takes several conditions goes on with one less.
    pub(in crate::table) fn use_up(&mut self, taken: &Pending, stamp: InteractionId) {
        let rivals = |one: &Pending| {
            if let Task::Option { rivals, .. } = one.task {
                Some(rivals)
            } else {
                None
            }
        };
        self.pending.retain(|one| {
            one.id != taken.id && (rivals(one).is_none() || rivals(one) != rivals(taken))
        });
        if let Task::Cleanse {
            bearer,
            count: count @ 2..,
        } = taken.task
        {
            let (id, task) = (
                self.next_pending_id(stamp),
                Task::Cleanse {
                    bearer,
                    count: count - 1,
                },
            );
            self.pending.push(Pending {
                id,
                task,
                ..taken.clone()
            });
        }
    }

    pub(in crate::table) fn drop_lapsed_choices(&mut self) {
        let mut pending = std::mem::take(&mut self.pending);
        pending.retain(|one| {
            let has_options = match &one.task {
                Task::Aim { spared, .. } => !self.others_for(one.owner, spared).is_empty(),
                Task::Cleanse { bearer, .. } => self
                    .fighter(*bearer)
                    .is_some_and(|one| !one.marks.is_empty()),
                Task::Option { targets, .. } => targets
                    .iter()
                    .any(|&id| self.fighter(id).is_some_and(Fighter::stands)),
                Task::Ability { .. } | Task::Offer { .. } | Task::Secret { .. } => true,
            };
            has_options
                && !self.ended
                && self.turns_taken.wrapping_sub(one.turn) <= 1
                && self.fighter(one.owner).is_some()
        });
        self.pending = pending;
    }

    /// The owner's standing enemies, but for some.
    pub fn others_for(&self, owner: FighterId, spared: &[FighterId]) -> Vec<&Fighter> {
        let enemies = self
            .fighter(owner)
            .into_iter()
            .flat_map(|owner| self.enemies_of(owner));
        enemies.filter(|one| !spared.contains(&one.id)).collect()
    }

    /// One who fell has yet to answer that, and may rise again.
    pub fn awaits_the_fallen(&self) -> bool {
        let has_fallen = |id| self.fighter(id).is_some_and(|one| !one.stands());
        self.pending.iter().any(|one| {
            matches!(
                one.task,
                Task::Ability { .. } | Task::Secret { is_reaction: true }
            ) && has_fallen(one.owner)
        })
    }

    pub fn pending_for(
        &self,
        user: UserId,
        id: PendingId,
    ) -> Result<(&Pending, &Fighter), Refusal> {
        let pending = self
            .pending
            .iter()
            .find(|one| one.id == id)
            .ok_or(Stale::Used)?;
        let owner = self.get(pending.owner)?;
        self.check_may_act(user, owner)?;
        Ok((pending, owner))
    }
}
