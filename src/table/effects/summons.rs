//! `invoca`. The rules only call for a creature: its sheet is fetched by whoever can reach it.

use crate::{
    resolver::Author,
    table::{Combat, ENEMIES, Event, ExchangeId, Fighter, FighterId, Owner, Referee, Refusal},
};

#[derive(Debug, Clone)]
pub struct Summons {
    pub owner: FighterId,
    /// A participant, as it was typed.
    pub text: String,
    pub copies: u16,
    pub author: Option<Author>,
    /// If it cannot be done, the whole action is refused.
    pub is_asked_for: bool,
    pub exchange: Option<ExchangeId>,
}

impl Combat {
    pub(in crate::table) fn seat_creatures(
        &mut self,
        summoner: FighterId,
        creatures: &[Fighter],
    ) -> Result<&[Fighter], Refusal> {
        let Fighter {
            owner,
            group,
            automatic,
            ..
        } = self.get(summoner)?;
        let (owner, group, automatic) = (*owner, group.clone(), *automatic);
        let first = self.fighters.len();
        for creature in creatures {
            let has_own_group = creature.group != *ENEMIES && !self.is_duel;
            self.admit(Fighter {
                owner,
                group: if has_own_group {
                    self.group(creature.group.clone())
                } else {
                    group.clone()
                },
                is_summoned: true,
                automatic: creature.automatic.or(automatic),
                hidden: creature.hidden && !self.is_duel,
                ..creature.clone()
            });
        }
        self.seat_latecomers();
        self.refresh_auras();
        Ok(&self.fighters[first..])
    }
}

impl Referee<'_> {
    /// The next creature that was called for, with the combat that it would join.
    pub fn next_summons(&mut self) -> Option<(Summons, &Combat)> {
        self.settle();
        let combat = self
            .table
            .live()
            .ok()
            .filter(|_| !self.summons.is_empty())?;
        Some((self.summons.remove(0), combat))
    }

    /// `called` holds the creatures. With none, they could not be made.
    pub fn summon(&mut self, summons: &Summons, called: Option<&Combat>) -> Result<(), Refusal> {
        let combat = self.table.live_mut()?;
        let summoner = combat.get(summons.owner)?.clone();
        let mut ids = Vec::new();
        let mut readied = None;
        let mut event = Event::NotSummoned(summoner.name.clone());
        if let Some(called) = called {
            let mut creatures = called.fighters.clone();
            if summons.is_asked_for && combat.is_duel && called.has_secrets() {
                return Err(Refusal::NotInDuels);
            }
            if summoner.owner == Owner::Gm {
                let lie_in_wait = |one: &Fighter| Fighter {
                    group: summoner.group.clone(),
                    is_summoned: true,
                    ..one.clone()
                };
                combat.ambush.extend(called.ambush.iter().map(lie_in_wait));
            } else if summons.is_asked_for && !called.ambush.is_empty() {
                return Err(Refusal::CannotAmbush);
            } else {
                creatures.extend_from_slice(&called.ambush);
            }
            let seated = combat.seat_creatures(summons.owner, &creatures)?;
            if seated.is_empty() {
                return Ok(());
            }
            ids.extend(seated.iter().map(|one| one.id));
            event = Event::Joined(Fighter::names(seated));
            readied = Event::readied(seated);
        }
        if let Some(id) = summons.exchange {
            let exchange = self.table.exchange_mut(id)?;
            exchange.news.push(event.clone());
            exchange.affected.extend(ids);
        }
        self.log(event);
        self.report
            .events
            .extend(readied.filter(|_| !summoner.is_ready));
        Ok(())
    }
}
