//! The order of play: starting, passing and moving the turn.

use super::Referee;
use crate::{
    resolver::{
        Dice,
        initiative::{self, Entrant},
    },
    table::{Combat, Event, FighterId, Mode, Order, Refusal, Settings, Stamp, Turn},
};

impl Combat {
    /// Whoever stands and has no place acts last.
    pub(super) fn seat_latecomers(&mut self) {
        if self.turn != Turn::Lobby {
            let late: Vec<_> = self
                .standing()
                .map(|fighter| fighter.id)
                .filter(|id| !self.order.contains(id))
                .collect();
            self.order.extend(late);
        }
    }

    fn place(&self, id: FighterId) -> Option<usize> {
        self.order.iter().position(|&other| other == id)
    }

    fn first_standing(&self, from: usize) -> Option<FighterId> {
        self.order
            .iter()
            .skip(from)
            .copied()
            .find(|&id| self.fighter(id).is_some_and(|fighter| fighter.stands()))
    }

    fn roll_initiative(&mut self, mode: Mode, dice: &mut dyn Dice) {
        let standing: Vec<_> = self.standing().collect();
        let entrants = standing.iter().map(|fighter| Entrant {
            team: if mode == Mode::Group {
                &fighter.group
            } else {
                &fighter.name
            },
            advantage: fighter.advantage,
        });
        let places = initiative::roll(&entrants.collect::<Vec<_>>(), dice);
        self.order = places
            .iter()
            .map(|place| standing[place.entrant].id)
            .collect();
        for fighter in &mut self.fighters {
            let place = self.order.iter().position(|&id| id == fighter.id);
            fighter.dice = place
                .map(|place| places[place].dice.clone())
                .unwrap_or_default();
        }
    }

    fn begin_round(&mut self, settings: Settings, dice: &mut dyn Dice, events: &mut Vec<Event>) {
        let mut order = Vec::new();
        if self.turn == Turn::Lobby || settings.order == Order::EachRound {
            self.roll_initiative(settings.mode, dice);
            order = self
                .lineup()
                .take(self.order.len())
                .map(|one| (one.name.clone(), one.dice.clone()))
                .collect();
        }
        self.round += 1;
        events.push(Event::RoundBegan {
            round: self.round,
            order,
        });
    }

    fn set_turn(&mut self, turn: Turn, stamp: Stamp, events: &mut Vec<Event>) {
        self.turn = turn;
        self.turn_stamp = stamp;
        for fighter in &mut self.fighters {
            for mark in &mut fighter.marks {
                mark.counting = turn == Turn::Held(fighter.id);
            }
        }
        events.extend(
            self.current()
                .map(|fighter| Event::TurnBegan(fighter.name.clone())),
        );
    }

    /// What the game does as a turn ends, and then durations.
    fn end_turn(
        &mut self,
        id: FighterId,
        settings: Settings,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        let game = self.game;
        let fighter = self.fighter_mut(id)?;
        if !fighter.stands() {
            return Ok(());
        }
        let name = fighter.name.clone();

        let effects = game.end_of_turn(fighter.combatant(settings), settings.house_rules());
        let applied = fighter.apply(effects);
        if applied.damage > 0 {
            events.push(Event::Bled(name.clone()));
        }
        events.extend(applied.events);

        for mark in fighter.marks.iter_mut().filter(|mark| mark.counting) {
            mark.turns = mark.turns.map(|turns| turns.saturating_sub(1));
        }
        let expired = fighter.marks.extract_if(.., |mark| mark.turns == Some(0));
        events.extend(expired.map(|mark| Event::Expired {
            fighter: name.clone(),
            condition: mark.condition,
        }));
        Ok(())
    }
}

impl Referee<'_> {
    pub fn start(&mut self) -> Result<(), Refusal> {
        let combat = self.table.live()?;
        combat.check_gm(self.user())?;
        if combat.standing().next().is_none() {
            return Err(Refusal::NobodyToStart);
        }
        self.log_undoable(Event::Started);
        self.hand_turn_on(0)
    }

    pub fn next_turn(&mut self) -> Result<(), Refusal> {
        let combat = self.table.live()?;
        if let Turn::Stalled(from) = combat.turn {
            return self.resume(from);
        }
        let fighter = combat.current().ok_or(Refusal::NotStarted)?;
        if !combat.may_act(self.user(), fighter) {
            return Err(Refusal::NotYourTurn(fighter.name.clone()));
        }

        let id = fighter.id;
        let next = combat.place(id).map_or(0, |place| place + 1);
        let settings = self.table.settings;
        self.log_undoable(Event::TurnEnded(fighter.name.clone()));
        self.table
            .live_mut()?
            .end_turn(id, settings, &mut self.report.events)?;
        self.hand_turn_on(next)
    }

    fn resume(&mut self, from: usize) -> Result<(), Refusal> {
        let combat = self.table.live()?;
        combat.check_gm(self.user())?;
        if combat.standing().next().is_none() {
            return Ok(());
        }
        self.log_undoable(Event::Resumed);
        self.hand_turn_on(from)
    }

    pub fn move_turn(&mut self, typed: &str) -> Result<(), Refusal> {
        let combat = self.table.live()?;
        combat.check_gm(self.user())?;
        let fighter = combat.finder(self.call).one(typed)?;
        if combat.turn == Turn::Lobby {
            return Err(Refusal::NotStarted);
        }
        let turn = Turn::Held(fighter.if_standing()?.id);
        if combat.turn != turn {
            self.log_undoable(Event::TurnMoved(fighter.name.clone()));
            self.table
                .live_mut()?
                .set_turn(turn, self.call.stamp, &mut self.report.events);
        }
        Ok(())
    }

    /// Takes fighters out. The turn moves only if it was one of theirs, and that turn does not end
    /// as others do.
    pub(super) fn withdraw(&mut self, ids: &[FighterId]) -> Result<(), Refusal> {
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
        match combat.turn {
            Turn::Held(id) if ids.contains(&id) => vacated = combat.place(id).map(staying_before),
            Turn::Stalled(from) => combat.turn = Turn::Stalled(staying_before(from)),
            Turn::Held(_) | Turn::Lobby => {}
        }

        combat.fighters.retain(|fighter| !ids.contains(&fighter.id));
        combat.order.retain(|id| !ids.contains(id));
        match vacated {
            Some(from) if combat.ended => combat.turn = Turn::Stalled(from),
            Some(from) => return self.hand_turn_on(from),
            None => {}
        }
        Ok(())
    }

    /// Gives the turn to the first who stands from that place on, in a new round if need be.
    fn hand_turn_on(&mut self, from: usize) -> Result<(), Refusal> {
        let settings = self.table.settings;
        let events = &mut self.report.events;
        let combat = self.table.live_mut()?;
        let mut next = combat.first_standing(from);
        if next.is_none() && combat.standing().next().is_some() {
            combat.begin_round(settings, self.dice, events);
            next = combat.first_standing(0);
        }
        combat.set_turn(
            next.map_or(Turn::Stalled(from), Turn::Held),
            self.call.stamp,
            events,
        );
        Ok(())
    }
}
