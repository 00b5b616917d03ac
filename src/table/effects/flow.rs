//! What goes along with the rules as they run, at a real table or in the simulator.

use crate::{
    resolver::Dice,
    table::{Due, Event, ExchangeId, InteractionId, Settings, Summons},
};

pub(in crate::table) struct Flow<'a> {
    pub rules: Settings,
    pub stamp: InteractionId,
    pub dice: &'a mut dyn Dice,
    pub events: &'a mut Vec<Event>,
    /// The attack that is being resolved.
    pub exchange: Option<ExchangeId>,
    /// Occasions that fighters have yet to react to.
    pub due: Vec<Due>,
    pub summons: Vec<Summons>,
}

impl<'a> Flow<'a> {
    pub fn new(
        rules: Settings,
        stamp: InteractionId,
        dice: &'a mut dyn Dice,
        events: &'a mut Vec<Event>,
    ) -> Self {
        Self {
            rules,
            stamp,
            dice,
            events,
            exchange: None,
            due: Vec::new(),
            summons: Vec::new(),
        }
    }
}
