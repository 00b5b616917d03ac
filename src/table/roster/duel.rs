//! A combat with no GM, in which each player's fighters are a side.

use crate::{
    name::Name,
    resolver::{Game, Losses},
    sheet::Participant,
    table::{
        Combat, Fighter, InteractionId, Mode, OwnedSheet, PLAYERS, Person, Referee, Refusal, Turn,
    },
};

impl Combat {
    pub fn new_duel(stamp: InteractionId, game: Game) -> Self {
        Self {
            is_duel: true,
            mode: Some(Mode::Alternating),
            ..Self::new(stamp, game, Person::nobody())
        }
    }

    /// A player's side bears their name, with a number if another's does already.
    pub(in crate::table) fn duel_side(&self, player: &Person) -> Name {
        if self.adventure.is_some() {
            return PLAYERS.clone();
        }
        if let Some(fighter) = self.joined_as(player.id) {
            return fighter.group.clone();
        }
        let is_free = |name: &Name| {
            self.fighters
                .iter()
                .all(|fighter| !fighter.side().same(name))
        };
        let numbered = (2..).map(|number| player.name.numbered(number));
        [player.name.clone()]
            .into_iter()
            .chain(numbered)
            .find(is_free)
            .unwrap_or_else(Name::unknown)
    }

    /// The same fighters, fresh.
    pub(in crate::table) fn return_match(&self, stamp: InteractionId) -> Self {
        let mut duel = Self {
            mode: self.mode,
            players: self.players.clone(),
            ..Self::new_duel(stamp, self.game)
        };
        for mut fighter in self.fighters.iter().filter(|one| !one.is_summoned).cloned() {
            fighter.renew();
            duel.admit(fighter);
        }
        duel
    }
}

impl Referee<'_> {
    /// Opens a duel unless one is open, and enters the user's fighters in it.
    pub fn duel(&mut self, list: &[Participant], sheets: &[OwnedSheet]) -> Result<(), Refusal> {
        match self.table.live() {
            Ok(combat) if !combat.is_duel => return Err(Refusal::NotADuel(combat.gm.name.clone())),
            Ok(_) => {}
            Err(_) => self.open(Combat::new_duel(self.call.id, self.table.settings.game)),
        }
        if list.is_empty() {
            return Ok(());
        }
        self.join(list, sheets)?;
        self.drop_stand_in(list)
    }

    /// Whoever entered under their own name with no numbers, and now names their fighters, meant
    /// those. Left in, the stand-in could never fall.
    fn drop_stand_in(&mut self, list: &[Participant]) -> Result<(), Refusal> {
        let actor = &self.call.actor;
        let combat = self.table.live()?;
        let is_stand_in = |fighter: &Fighter| {
            fighter.name == actor.name
                && fighter.lost == Losses::default()
                && fighter.marks.is_empty()
        };
        let is_listed = list.iter().any(|one| one.name.same(&actor.name));
        if combat.turn != Turn::Lobby
            || is_listed
            || !combat.numberless(actor.id).is_some_and(is_stand_in)
        {
            return Ok(());
        }
        self.remove(actor.name.as_str())
    }
}
