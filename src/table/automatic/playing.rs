//! A step through the referee, and the buttons that start or resume the steps.

use crate::table::{
    Attacker, Event, Exchange, FighterId, Play, Referee, Refusal, Stale, Step, Table, Task,
};

impl Table {
    /// The fighter that [Jogar por mim] is for: the one whose turn it is or, if that one plays itself, the one that it waits for.
    pub fn fighter_to_cover(&self) -> Option<FighterId> {
        let (combat, rules) = (self.live().ok()?, self.rules());
        let current = combat.current().filter(|_| combat.last_side().is_none())?;
        if !combat.is_automatic(current.id, rules) {
            return (current.stands() && current.has_something_to_play()).then_some(current.id);
        }
        let awaited = self.waiting().into_iter().flat_map(|exchange| {
            exchange
                .pairings()
                .filter_map(|one| exchange.waits_for(one)?.fighter)
        });
        awaited
            .filter(|_| combat.adventure.is_some())
            .find(|&id| !combat.is_automatic(id, rules))
    }
}

impl Referee<'_> {
    /// In an adventure anybody may, if its player `is_away`.
    pub fn cover(&mut self, id: FighterId, is_away: bool) -> Result<(), Refusal> {
        let combat = self.table.live()?;
        if !(is_away && combat.adventure.is_some() && combat.includes(self.user())) {
            combat.check_may_act(self.user(), combat.get(id)?)?;
        }
        let autoplay = &mut self.table.live_mut()?.autoplay;
        (autoplay.covered, autoplay.is_paused) = (Some(id), false);
        self.happened = true;
        Ok(())
    }

    /// [Continuar]. After an undo it is for whoever runs the combat.
    pub fn go_on(&mut self) -> Result<(), Refusal> {
        let combat = self.table.live()?;
        let plays_it = combat
            .current()
            .is_some_and(|one| combat.may_act(self.user(), one));
        if combat.autoplay.is_paused && !plays_it {
            combat.check_runs(self.user())?;
        }
        // A tap that changes nothing must not void the choice that is being made meanwhile.
        self.happened = std::mem::take(&mut self.table.live_mut()?.autoplay.is_paused);
        Ok(())
    }

    /// The caller is the fighter's player.
    pub fn take_step(&mut self, by: FighterId, step: Step) -> Result<(), Refusal> {
        match step {
            Step::Activate => self.activate(by),
            Step::Move(Some(play)) => {
                self.table.live_mut()?.autoplay.has_moved = true;
                self.play(by, play)
            }
            Step::Move(None) => {
                self.log_undoable(Event::Idled(self.table.live()?.get(by)?.name.clone()));
                self.table.live_mut()?.autoplay.has_moved = true;
                Ok(())
            }
            Step::Answer(id, play) => {
                self.take_pending(id)?;
                self.happened = true;
                play.map_or(Ok(()), |play| self.play(by, play))?;
                // It is undone together with what led to it.
                let is_open = |id| self.table.exchange(id).is_ok_and(Exchange::is_open);
                self.report
                    .steps
                    .retain(|step| step.exchange.is_some_and(is_open));
                Ok(())
            }
            Step::Pass => self.pass_by_itself(),
            Step::Dice(id, side, action) => self.move_dice(id, side, action),
            Step::Defend(id) => self.answer(
                id,
                self.table.exchange(id)?.lead.contest.plain_defence().into(),
            ),
            Step::Technique(id, side, tag) => self.use_technique(id, side, tag),
            Step::Help(id, tag, target) => self.help(id, by, tag, target),
            Step::EndAdventure => {
                self.end()?;
                self.report.steps.clear();
                Ok(())
            }
        }
    }

    fn play(&mut self, by: FighterId, play: Play) -> Result<(), Refusal> {
        match play {
            Play::Attack(new) => self.attack(self.call.id.into(), Attacker::Fighter(by), *new),
            Play::Action(action) => self.perform(Some(by), action).map(drop),
        }
    }

    /// A move and its passing are one step to undo. With no person left to act, each round waits for a tap.
    fn pass_by_itself(&mut self) -> Result<(), Refusal> {
        let (earlier, rules) = (self.table.live()?, self.table.rules());
        let (round, has_moved) = (earlier.round, earlier.autoplay.has_moved);
        earlier.current().ok_or(Stale::Panel)?;
        self.next_turn()?;
        if has_moved {
            self.report.steps.clear();
        }
        let combat = self.table.live_mut()?;
        let has_person = combat
            .fighters
            .iter()
            .any(|one| !one.is_defeated() && !one.plays_itself(rules));
        combat.autoplay.is_paused =
            combat.round != round && !has_person && combat.last_side().is_none();
        Ok(())
    }

    /// One who plays itself has no card to take a follow-up from.
    pub(in crate::table) fn leave_automatic_offers(
        &mut self,
        exchange: &mut Exchange,
    ) -> Result<(), Refusal> {
        let (rules, stamp) = (self.table.rules(), self.call.id);
        let Ok(combat) = self.table.live_mut() else {
            return Ok(());
        };
        let spared: Vec<FighterId> = exchange.targets().filter_map(|one| one.fighter).collect();
        let offers: Vec<_> = exchange
            .follow_ups
            .extract_if(.., |offer| combat.is_automatic(offer.fighter, rules))
            .collect();
        for offer in offers {
            let (owner, cause, spared) = (offer.fighter, exchange.title.clone(), spared.clone());
            combat.leave_pending(
                stamp,
                None,
                owner,
                Task::Offer {
                    offer,
                    cause,
                    spared,
                },
            );
        }
        Ok(())
    }
}
