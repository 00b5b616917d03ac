//! Who may start, pass and move the turn.

use crate::table::{Combat, Delay, Event, FighterId, Referee, Refusal, Stale, Turn};

impl Referee<'_> {
    pub fn start(&mut self) -> Result<(), Refusal> {
        let combat = self.table.live()?;
        combat.check_runs(self.user())?;
        if !combat.can_go_on() {
            return Err(Refusal::NobodyToStart);
        }
        if combat.is_duel && combat.sides().len() < 2 {
            return Err(Refusal::NoOpponent);
        }
        self.log_undoable(Event::Started);
        self.advance(|combat, flow| combat.hand_turn_on(0, flow))
    }

    pub fn next_turn(&mut self) -> Result<(), Refusal> {
        let combat = self.table.live()?;
        if let Turn::Stalled(from) = combat.turn {
            return self.resume(from);
        }
        if let Some(side) = combat.choosing_side() {
            return Err(Refusal::MustChoose(side.clone()));
        }
        let fighter = combat.current().ok_or(Refusal::NotStarted)?;
        if !combat.may_act(self.user(), fighter) {
            return Err(Refusal::NotYourTurn(fighter.name.clone()));
        }
        let id = fighter.id;
        self.log_undoable(Event::TurnEnded(fighter.name.clone()));
        self.advance(|combat, flow| combat.pass_turn(id, flow))
    }

    /// Moves the turn to the end of the round.
    pub fn delay_turn(&mut self) -> Result<(), Refusal> {
        let combat = self.table.live()?;
        let fighter = combat.current().ok_or(Refusal::NotStarted)?.if_standing()?;
        if !combat.may_act(self.user(), fighter) {
            return Err(Refusal::NotYourTurn(fighter.name.clone()));
        }
        if fighter.delay != Delay::None || combat.extra_turn.is_some() || combat.has_attacked() {
            return Err(Refusal::CannotDelay(fighter.name.clone()));
        }
        let id = fighter.id;
        self.log_undoable(Event::TurnDelayed(fighter.name.clone()));
        self.table.live_mut()?.fighter_mut(id)?.delay = Delay::Waiting;
        self.advance(|combat, flow| combat.hand_turn_on(combat.place_after(id), flow))
    }

    fn resume(&mut self, from: usize) -> Result<(), Refusal> {
        let combat = self.table.live()?;
        combat.check_runs(self.user())?;
        if !combat.can_go_on() {
            return Ok(());
        }
        self.log_undoable(Event::Resumed);
        self.advance(|combat, flow| combat.hand_turn_on(from, flow))
    }

    /// Gives the turn to one of the choosing side's fighters.
    pub fn activate(&mut self, id: FighterId) -> Result<(), Refusal> {
        let combat = self.table.live()?;
        let fighter = combat
            .candidates()
            .into_iter()
            .find(|one| one.id == id)
            .ok_or(Stale::Panel)?;
        combat.check_may_act(self.user(), fighter)?;
        self.log_undoable(Event::Activated(fighter.name.clone()));
        self.advance(|combat, flow| combat.activate(id, flow))
    }

    /// Moves on if the choosing side has been left with no choice, and says whether it did.
    pub(in crate::table) fn settle_choice(&mut self) -> bool {
        let has_no_choice =
            |combat: &Combat| combat.turn == Turn::Choosing && combat.candidates().len() < 2;
        self.table.live().is_ok_and(has_no_choice)
            && self
                .advance(|combat, flow| combat.hand_turn_on(combat.side_in_turn, flow))
                .is_ok()
    }

    pub fn move_turn(&mut self, typed: &str) -> Result<(), Refusal> {
        let combat = self.table.live()?;
        combat.check_gm(self.user())?;
        let fighter = combat.finder(self.call).one(typed)?;
        if combat.turn == Turn::Lobby {
            return Err(Refusal::NotStarted);
        }
        let turn = Turn::Held(fighter.if_standing()?.id);
        if combat.turn == turn {
            return Ok(());
        }
        let name = fighter.name.clone();
        let side = combat
            .side_order
            .iter()
            .position(|side| side == fighter.side());
        self.log_undoable(Event::TurnMoved(name.clone()));
        self.log(Event::TurnBegan(name));

        let combat = self.table.live_mut()?;
        // Whoever is interrupted has yet to act.
        if let (Turn::Held(interrupted), None) = (combat.turn, combat.extra_turn) {
            combat.fighter_mut(interrupted)?.acted = false;
        }
        combat.side_in_turn = side.unwrap_or(0);
        combat.set_turn(turn, self.call.id);
        Ok(())
    }

    /// Takes fighters out of the combat. The turn moves only if it was one of theirs, and that turn
    /// does not end as others do.
    pub(in crate::table) fn withdraw(&mut self, ids: &[FighterId]) -> Result<(), Refusal> {
        let combat = self.table.combat.as_mut().ok_or(Refusal::NoCombat)?;
        let staying_before = |place: usize| {
            combat
                .order
                .iter()
                .take(place)
                .filter(|id| !ids.contains(id))
                .count()
        };
        let mut vacated = None;
        let after_extra_turn = combat.extra_turn.map(staying_before);
        match combat.turn {
            Turn::Held(id) if ids.contains(&id) && after_extra_turn.is_some() => {
                vacated = after_extra_turn
            }
            Turn::Held(id) if ids.contains(&id) && combat.alternates() => {
                vacated = Some(combat.place_after(id))
            }
            Turn::Held(id) if ids.contains(&id) => vacated = combat.place(id).map(staying_before),
            Turn::Stalled(from) if !combat.alternates() => {
                combat.turn = Turn::Stalled(staying_before(from))
            }
            Turn::Held(_) | Turn::Stalled(_) | Turn::Choosing | Turn::Lobby => {}
        }

        combat.extra_turn = after_extra_turn;
        combat.fighters.retain(|fighter| !ids.contains(&fighter.id));
        combat.order.retain(|id| !ids.contains(id));
        match vacated {
            Some(from) if combat.ended => combat.turn = Turn::Stalled(from),
            Some(from) => return self.advance(|combat, flow| combat.hand_turn_on(from, flow)),
            None => {}
        }
        Ok(())
    }
}
