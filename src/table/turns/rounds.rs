//! How turns and rounds follow each other. A real table and the simulator both play by this.

use crate::{
    resolver::{Dice, Effect, Modifier, Occasion, Origin, Price, initiative, initiative::Entrant},
    table::{
        Applier, Autoplay, Combat, Delay, Event, Fighter, FighterId, Flow, InteractionId, Mode,
        Order, Purchase, Settings, Turn, only,
    },
};

impl Combat {
    /// Whoever stands and has no place acts last.
    pub(in crate::table) fn seat_latecomers(&mut self) {
        if self.turn == Turn::Lobby {
            return;
        }
        for fighter in self.fighters.iter().filter(|fighter| fighter.stands()) {
            if !self.order.contains(&fighter.id) {
                self.order.push(fighter.id);
            }
            if !self.side_order.is_empty() && !self.side_order.contains(fighter.side()) {
                self.side_order.push(fighter.side().clone());
            }
        }
    }

    pub(in crate::table) fn place(&self, id: FighterId) -> Option<usize> {
        self.order.iter().position(|&other| other == id)
    }

    fn roll_initiative(&mut self, mode: Mode, dice: &mut dyn Dice) {
        let mut standing = Vec::with_capacity(self.fighters.len());
        standing.extend(self.standing());
        let side_has_advantage = |fighter: &Fighter| {
            standing
                .iter()
                .any(|one| one.advantage && !one.is_enemy_of(fighter))
        };
        let entrants = standing.iter().map(|fighter| match mode {
            Mode::Individual => Entrant {
                team: None,
                advantage: fighter.advantage,
            },
            Mode::Group => Entrant {
                team: Some(&fighter.group),
                advantage: fighter.advantage,
            },
            Mode::Alternating => Entrant {
                team: Some(fighter.side()),
                advantage: side_has_advantage(fighter),
            },
        });
        let places = initiative::roll(&entrants.collect::<Vec<_>>(), dice);

        let mut sides = Vec::new();
        if mode == Mode::Alternating {
            sides.extend(
                places
                    .iter()
                    .map(|place| standing[place.entrant].side().clone()),
            );
            sides.dedup();
        }
        self.order = places
            .iter()
            .map(|place| standing[place.entrant].id)
            .collect();

        self.side_order = sides;
        for fighter in &mut self.fighters {
            fighter.dice.clear();
        }
        for (at, place) in places.into_iter().enumerate() {
            if let Ok(fighter) = self.fighter_mut(self.order[at]) {
                fighter.dice = place.dice;
            }
        }
    }

    pub(in crate::table) fn begin_round(&mut self, flow: &mut Flow<'_>) {
        let rules = flow.rules;
        for fighter in &mut self.fighters {
            fighter.acted = false;
            fighter.delay = Delay::None;
            fighter.extra_turns_taken = 0;
            if fighter.is_out_of_action() {
                fighter.take_second_wind();
                flow.events.push(Event::SecondWind(fighter.name.clone()));
            }
            if fighter.stands()
                && let Some(power) = fighter.resources.power()
            {
                fighter.gain_power(1, rules);
                if fighter.combatant(rules).has(&Modifier::PowerLeak) {
                    fighter.resources.change(power, -1);
                }
            }
        }

        let mut order = Vec::new();
        let mode_changed = self.alternates() != (rules.mode == Mode::Alternating);
        if self.turn == Turn::Lobby || rules.order == Order::EachRound || mode_changed {
            self.roll_initiative(rules.mode, flow.dice);
            let placed = self.order.iter().filter_map(|&id| self.fighter(id));
            order.extend(placed.map(|one| (one.name.clone(), one.dice.clone())));
        } else {
            self.seat_latecomers();
        }
        self.round += 1;
        flow.events.push(Event::RoundBegan {
            round: self.round,
            order,
        });
        if self.round == 1 {
            self.react_to(Occasion::CombatStart, None, flow);
        }
        self.react_to(Occasion::RoundStart, None, flow);
    }

    pub(in crate::table) fn set_turn(&mut self, turn: Turn, stamp: InteractionId) {
        self.turn = turn;
        self.autoplay = Autoplay::default();
        self.turn_attacks.clear();
        self.extra_turn = None;
        self.turn_stamp = stamp.into();
        self.turns_taken = self.turns_taken.wrapping_add(1);
        self.drop_lapsed_choices();
        for fighter in &mut self.fighters {
            for mark in &mut fighter.marks {
                mark.counting = turn == Turn::Held(fighter.id);
            }
        }
        if self.alternates()
            && let Turn::Held(id) = turn
            && let Ok(fighter) = self.fighter_mut(id)
        {
            fighter.acted = true;
        }
    }

    /// What its modifiers do as a fighter's turn ends, and then durations.
    fn end_turn(&mut self, id: FighterId, flow: &mut Flow<'_>) {
        let Some(fighter) = self.fighter(id).filter(|fighter| fighter.stands()) else {
            return;
        };
        let name = fighter.name.clone();
        let mut has_fallen = false;
        for (is_bleeding, effect) in effects_of_a_turn(fighter, flow.rules) {
            let first_event = flow.events.len();
            // An effect that nobody asked for is never refused.
            let mut applier = Applier::new(self, flow, Some(id));
            _ = applier.apply(&effect, &[], 1);
            has_fallen |= !applier.fallen.is_empty();
            if is_bleeding && matches!(flow.events.last(), Some(Event::Harmed { .. })) {
                flow.events
                    .splice(first_event.., [Event::Bled(name.clone())]);
            }
        }
        if has_fallen {
            self.note_fall(id, None, flow);
        }
        self.react_to(Occasion::TurnEnd, Some(id), flow);
        let Ok(fighter) = self.fighter_mut(id) else {
            return;
        };
        for mark in fighter.marks.iter_mut().filter(|mark| mark.counting) {
            mark.turns = mark.turns.map(|turns| turns.saturating_sub(1));
        }
        fighter.pay_upkeep(flow.events);
        let expired = fighter.marks.extract_if(.., |mark| mark.turns == Some(0));
        flow.events.extend(expired.map(|mark| Event::Expired {
            fighter: fighter.name.clone(),
            condition: mark.condition,
        }));
    }

    /// Where the round goes on from after that fighter: a place among the sides, or in the order.
    pub(in crate::table) fn place_after(&self, id: FighterId) -> usize {
        if let Some(place) = self.extra_turn {
            place
        } else if self.alternates() {
            self.side_in_turn + 1
        } else {
            self.place(id).map_or(0, |place| place + 1)
        }
    }

    pub(in crate::table) fn pass_turn(&mut self, id: FighterId, flow: &mut Flow<'_>) {
        let was_delayed = self
            .fighter(id)
            .is_some_and(|one| one.delay == Delay::Resumed);
        if self.extra_turn.is_none() || was_delayed {
            self.end_turn(id, flow);
        }
        if let Some(fighter) = self.fighter_mut(id).ok().filter(|_| was_delayed) {
            fighter.delay = Delay::Over;
        }
        self.hand_turn_on(self.place_after(id), flow);
    }

    /// The next turn of this round, from that place on.
    fn next_turn(&mut self, from: usize) -> Option<Turn> {
        if !self.alternates() {
            let mut later = self.order.iter().skip(from);
            return later
                .find(|&&id| self.fighter(id).is_some_and(Fighter::stands))
                .map(|&id| Turn::Held(id));
        }
        let sides = self.side_order.len();
        let mut places = (from..from + sides).map(|place| place % sides);
        self.side_in_turn =
            places.find(|&place| self.yet_to_act(&self.side_order[place]).next().is_some())?;
        let last_one = only(self.yet_to_act(&self.side_order[self.side_in_turn]));
        Some(last_one.map_or(Turn::Choosing, |fighter| Turn::Held(fighter.id)))
    }

    /// Gives the turn to whoever is next from that place on, in a new round if need be.
    pub(in crate::table) fn hand_turn_on(&mut self, mut from: usize, flow: &mut Flow<'_>) {
        loop {
            let mut next = self.next_turn(from);
            if next.is_none()
                && (self.resume_delayed_turn(from, flow) || self.begin_extra_turn(from, flow))
            {
                return;
            }
            if next.is_none() && self.can_go_on() {
                self.begin_round(flow);
                next = self.next_turn(0);
            }
            let Some(Turn::Held(id)) = next else {
                self.set_turn(next.unwrap_or(Turn::Stalled(from)), flow.stamp);
                return flow
                    .events
                    .extend(self.choosing_side().cloned().map(Event::SideChooses));
            };
            if self.begin_turn(id, flow) {
                return;
            }
            from = self.place_after(id);
        }
    }

    /// Says whether the fighter keeps the turn. One that loses it does, if nobody else could act.
    fn begin_turn(&mut self, id: FighterId, flow: &mut Flow<'_>) -> bool {
        self.set_turn(Turn::Held(id), flow.stamp);
        let Some(fighter) = self.current() else {
            return true;
        };
        let loses_turn =
            |fighter: &Fighter| fighter.combatant(flow.rules).has(&Modifier::LosesTurn);
        if !loses_turn(fighter) || self.standing().all(loses_turn) {
            flow.events.push(Event::TurnBegan(fighter.name.clone()));
            self.react_to(Occasion::TurnStart, Some(id), flow);
            return true;
        }
        flow.events.push(Event::TurnLost(fighter.name.clone()));
        self.end_turn(id, flow);
        false
    }

    /// It has begun already, so nothing fires again.
    fn resume_delayed_turn(&mut self, from: usize, flow: &mut Flow<'_>) -> bool {
        let waits = |one: &&Fighter| one.delay == Delay::Waiting && one.stands();
        let Some(id) = self.lineup().find(waits).map(|one| one.id) else {
            return false;
        };
        self.set_turn(Turn::Held(id), flow.stamp);
        self.extra_turn = Some(from.min(self.order.len()));
        if let Ok(fighter) = self.fighter_mut(id) {
            fighter.delay = Delay::Resumed;
            flow.events.push(Event::TurnBegan(fighter.name.clone()));
        }
        true
    }

    /// Once everybody has acted. Conditions and occasions count only a fighter's first turn.
    fn begin_extra_turn(&mut self, from: usize, flow: &mut Flow<'_>) -> bool {
        let is_due = |one: &&Fighter| {
            one.extra_turns_taken < one.extra_turns
                && one.stands()
                && !one.combatant(flow.rules).has(&Modifier::LosesTurn)
        };
        if self.turn == Turn::Lobby
            || !self.fighters.iter().any(|one| is_due(&one))
            || self.last_side().is_some()
        {
            return false;
        }
        let Some(id) = self
            .lineup()
            .filter(is_due)
            .min_by_key(|one| one.extra_turns_taken)
            .map(|one| one.id)
        else {
            return false;
        };
        self.set_turn(Turn::Held(id), flow.stamp);
        self.extra_turn = Some(from.min(self.order.len()));
        if let Ok(fighter) = self.fighter_mut(id) {
            fighter.extra_turns_taken += 1;
            fighter
                .marks
                .iter_mut()
                .for_each(|mark| mark.counting = false);
            flow.events.push(Event::TurnBegan(fighter.name.clone()));
        }
        true
    }

    /// The choosing side picks who acts.
    pub(in crate::table) fn activate(&mut self, id: FighterId, flow: &mut Flow<'_>) {
        if !self.begin_turn(id, flow) {
            self.hand_turn_on(self.place_after(id), flow);
        }
    }
}

/// What its conditions and passives do as its turn ends: bleeding, then other harm, then the rest. Each says whether it is bleeding.
fn effects_of_a_turn(fighter: &Fighter, rules: Settings) -> Vec<(bool, Effect)> {
    let mut effects = Vec::new();
    for (origin, modifier) in fighter.combatant(rules).modifiers() {
        if let Modifier::EachTurn(effect) = modifier {
            effects.push((matches!(origin, Origin::BuiltIn(_)), effect.clone()));
        }
    }
    effects.sort_by_key(|(is_bleeding, effect)| (!is_bleeding, !effect.verb.harms()));
    effects
}

impl Fighter {
    /// A condition that cannot be paid for has no turns left.
    fn pay_upkeep(&mut self, events: &mut Vec<Event>) {
        for mark in self.marks.iter_mut().filter(|mark| mark.turns != Some(0)) {
            let cost = |modifier: &Modifier| {
                if let Modifier::Upkeep(cost) = modifier {
                    Some(cost.clone())
                } else {
                    None
                }
            };
            let price = Price {
                costs: mark.modifiers.iter().filter_map(cost).collect(),
                ..Price::FREE
            };
            if price.is_free() {
                continue;
            }
            match self.resources.quote(
                Purchase {
                    title: None,
                    price: &price,
                    techniques: &[],
                },
                None,
            ) {
                Ok(payment) => {
                    self.resources.pay(&payment);
                    events.push(Event::Paid {
                        fighter: self.name.clone(),
                        costs: payment.costs,
                        techniques: Vec::new(),
                    });
                }
                Err(_) => mark.turns = Some(0),
            }
        }
    }
}
