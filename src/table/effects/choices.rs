//! The effects that leave something for later: a choice, an offer or a summons.

use crate::{
    limits::Limit,
    name::Name,
    resolver::{Amount, Author, Effect, Whom},
    table::{Applier, Event, FighterId, FollowUp, Refusal, Summons, Task, only},
};

impl Applier<'_, '_> {
    pub(in crate::table) fn leave(&mut self, owner: FighterId, task: Task) {
        self.combat
            .leave_pending(self.flow.stamp, self.flow.exchange, owner, task);
        self.results.has_left_something = true;
    }

    /// Its amount is settled now, but for its dice.
    pub(in crate::table) fn leave_choice(
        &mut self,
        effect: &Effect,
        targets: &[FighterId],
        times: u32,
    ) {
        let spared: Vec<FighterId> = targets.iter().copied().chain(self.attacker).collect();
        let Some(owner) = self
            .owner
            .filter(|&owner| !self.combat.others_for(owner, &spared).is_empty())
        else {
            return;
        };
        let mut effect = Effect {
            guard: None,
            types: [self.types, &effect.types].concat(),
            ..effect.clone()
        };
        let mut repeats = times;
        if let Some(amount) = effect
            .verb
            .amount_mut()
            .filter(|amount| !matches!(amount, Amount::Dice { .. }))
        {
            *amount = Amount::Fixed(self.amount(amount, times));
            repeats = u32::from(*amount != Amount::Fixed(0));
        }
        for _ in 0..repeats {
            self.leave(
                owner,
                Task::Aim {
                    effect: effect.clone(),
                    spared: spared.clone(),
                },
            );
        }
    }

    /// Each is a button, and taking one takes its rivals away. With nobody to choose, the first holds.
    pub(in crate::table) fn leave_options(
        &mut self,
        options: &[Effect],
        targets: &[FighterId],
        times: u32,
    ) -> Result<(), Refusal> {
        let Some(owner) = self.owner else {
            return options
                .first()
                .map_or(Ok(0), |first| self.apply(first, targets, times))
                .map(drop);
        };
        for _ in 0..times {
            let rivals = self.combat.next_pending_id(self.flow.stamp);
            for effect in options {
                self.leave(
                    owner,
                    Task::Option {
                        effect: effect.clone(),
                        targets: targets.to_vec(),
                        rivals,
                    },
                );
            }
        }
        Ok(())
    }

    pub(in crate::table) fn offer(
        &mut self,
        ids: &[FighterId],
        ability: Option<&Name>,
        whom: Whom,
        targets: &[FighterId],
    ) {
        let elsewhere = (whom != Whom::Owner).then_some(whom);
        for &fighter in ids {
            let on = only(targets.iter().copied()).filter(|_| elsewhere.is_none());
            let new = FollowUp {
                fighter,
                ability: ability.cloned(),
                on,

                elsewhere,
            };
            let has_somebody =
                elsewhere.is_none() || !self.combat.others_for(fighter, targets).is_empty();
            if has_somebody && !self.results.follow_ups.contains(&new) {
                self.results.follow_ups.push(new);
            }
        }
    }

    pub(in crate::table) fn summon(
        &mut self,
        owner: FighterId,
        text: &str,
        copies: u16,
        author: Option<Author>,
    ) -> Result<(), Refusal> {
        let called: u16 = self.flow.summons.iter().map(|one| one.copies).sum();
        let room = Limit::Fighters.check(self.combat.fighters.len() + usize::from(called + copies));
        let room = if self.combat.is_party() {
            Err(Refusal::NoCombat)
        } else {
            room.map_err(Refusal::from)
        };
        if room.is_ok() {
            let (is_asked_for, exchange) = (self.is_asked_for, self.flow.exchange);
            self.flow.summons.push(Summons {
                owner,
                text: text.into(),
                copies,
                author,
                is_asked_for,
                exchange,
            });
            self.results.has_left_something = true;
        }
        if self.is_asked_for {
            return room;
        }
        if room.is_err() && !self.combat.is_party() {
            self.flow
                .events
                .push(Event::NotSummoned(self.combat.get(owner)?.name.clone()));
        }
        Ok(())
    }
}
