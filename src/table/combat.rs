//! A combat: the one document that is stored, and that undo keeps snapshots of.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    name::Name,
    resolver::{Condition, Game, is_default},
    table::{
        Adventure, Autoplay, ChannelId, CoGm, CombatId, CombatStamp, ExchangeId, Fighter,
        FighterId, InteractionId, Ledger, Mode, Moment, OfferId, Owner, Pending, Refusal, Settings,
        StashId, TurnStamp, UserId,
    },
};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub id: UserId,
    pub name: Name,
}

impl Person {
    /// In the GM's seat of a duel, or of one who was erased.
    pub fn nobody() -> Self {
        Self::default()
    }
}

#[derive(Debug, Clone, Default, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    /// Initiative has not been rolled.
    #[default]
    Lobby,
    Held(FighterId),
    /// Nobody stood when the turn was passed. The round goes on from this place in the order.
    Stalled(usize),
    /// A side must say which of its fighters acts.
    Choosing,
}

/// The party is one of these too, which never starts, so that the same actions serve both.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Combat {
    pub id: CombatId,
    pub game: Game,
    pub gm: Person,
    pub ended: bool,

    #[serde(rename = "era")]
    pub combat_stamp: CombatStamp,

    pub turn_stamp: TurnStamp,
    pub round: u32,
    pub turn: Turn,
    /// In joining order.
    pub fighters: Vec<Fighter>,
    /// Those who have fighters of their own, under the names that they last went by.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub players: Vec<Person>,
    /// Those who have a place in this round.
    pub order: Vec<FighterId>,
    pub(in crate::table) last_fighter: FighterId,
    /// Tells one turn from another, for limits on uses.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::table) turns_taken: u32,
    /// The sides that take turns in this round, if it alternates.
    #[serde(default, skip_serializing_if = "is_default")]
    pub side_order: Vec<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::table) side_in_turn: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_duel: bool,
    /// It holds in place of the channel's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mode: Option<Mode>,
    /// The party was brought in.
    #[serde(rename = "has_team", default, skip_serializing_if = "is_default")]
    pub has_party: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub autoplay: Autoplay,
    /// An adventure is a duel too: it has no GM, and does not touch the party.
    #[serde(default, skip_serializing_if = "is_default")]
    pub adventure: Option<Adventure>,
    /// When it opened, its GM had a party in another channel, and none here.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_party_elsewhere: bool,
    /// For a party: the channel that its heroes were taken to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_moved_to: Option<ChannelId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::table) spent_offers: Vec<OfferId>,
    /// The latest results of the fighter whose turn it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn_attacks: Vec<ExchangeId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pending: Vec<Pending>,
    /// In a turn beyond its holder's first: where the order goes on after it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub extra_turn: Option<usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub co_gms: Vec<CoGm>,
    /// Those who lie in wait. They are no part of the fight until they show themselves.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ambush: Vec<Fighter>,
    /// Where the latest undo put what it took, until anything else changes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub redo: Option<StashId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ledger: Ledger,
}

impl Combat {
    pub(in crate::table) fn new(stamp: InteractionId, game: Game, gm: Person) -> Self {
        Self {
            id: stamp.into(),
            game,
            gm,

            combat_stamp: stamp.into(),
            turn_stamp: stamp.into(),
            ..Self::default()
        }
    }

    /// A party with nobody in it yet.
    pub(in crate::table) fn no_party(combat: &Self) -> Self {
        let mut party = Self::new(InteractionId::default(), combat.game, Person::nobody());
        party.take_seats_of(combat);
        party
    }

    /// The party of a channel that has had none.
    pub fn unformed_party(game: Game) -> Self {
        Self::new(InteractionId::default(), game, Person::nobody())
    }

    /// A fight that is only simulated, with nobody in it yet.
    pub fn unformed(game: Game) -> Self {
        Self::new(InteractionId(1), game, Person::nobody())
    }

    /// The channel's settings, as they hold here.
    pub fn rules(&self, settings: Settings) -> Settings {
        Settings {
            game: self.game,
            mode: self.mode.unwrap_or(settings.mode),
            ..settings
        }
    }

    pub fn moment(&self) -> Moment {
        Moment {
            turn: self.turns_taken,
            round: self.round,
        }
    }

    /// Whether anybody stands, or will again.
    pub fn can_go_on(&self) -> bool {
        self.fighters.iter().any(|fighter| !fighter.is_defeated())
    }

    pub fn is_party(&self) -> bool {
        self.id == CombatId::default()
    }

    /// Whether the fighter whose turn it is has attacked in it.
    pub fn has_attacked(&self) -> bool {
        !self.turn_attacks.is_empty()
    }

    pub(in crate::table) fn end(&mut self, stamp: InteractionId) {
        self.ended = true;
        self.ambush.clear();
        self.combat_stamp = stamp.into();
        // Its open attacks are void, and so cost nothing.
        for fighter in &mut self.fighters {
            fighter.resources.hold([].into_iter());
        }
    }

    /// Keeps the names of these people, if they are players, and of nobody who no longer is.
    pub(in crate::table) fn note_players<'a>(
        &mut self,
        people: impl IntoIterator<Item = &'a Person>,
    ) {
        for person in people {
            match self
                .players
                .iter_mut()
                .find(|player| player.id == person.id)
            {
                Some(player) => player.name.clone_from(&person.name),
                None => self.players.push(person.clone()),
            }
        }
        let fighters = &self.fighters;
        self.players.retain(|player| {
            fighters
                .iter()
                .any(|fighter| fighter.owner == Owner::Player(player.id))
        });
    }

    pub fn has_numbers(&self) -> bool {
        self.fighters
            .iter()
            .chain(&self.ambush)
            .any(|fighter| fighter.game().is_some())
    }

    /// Its place in the joining order.
    pub(in crate::table) fn index_of(&self, id: FighterId) -> Option<usize> {
        self.fighters.iter().position(|fighter| fighter.id == id)
    }

    pub fn fighter(&self, id: FighterId) -> Option<&Fighter> {
        self.fighters.get(self.index_of(id)?)
    }

    pub fn get(&self, id: FighterId) -> Result<&Fighter, Refusal> {
        self.fighter(id).ok_or(Refusal::FighterLeft)
    }

    pub(in crate::table) fn fighter_mut(&mut self, id: FighterId) -> Result<&mut Fighter, Refusal> {
        let index = self.index_of(id).ok_or(Refusal::FighterLeft)?;
        Ok(&mut self.fighters[index])
    }

    pub fn current(&self) -> Option<&Fighter> {
        self.fighters
            .iter()
            .find(|one| self.turn == Turn::Held(one.id))
    }

    /// Those with a place, in order, then the others.
    pub fn lineup(&self) -> impl Iterator<Item = &Fighter> {
        let placed = self.order.iter().filter_map(|&id| self.fighter(id));
        placed.chain(
            self.fighters
                .iter()
                .filter(|fighter| !self.order.contains(&fighter.id)),
        )
    }

    pub fn standing(&self) -> impl Iterator<Item = &Fighter> + Clone {
        self.fighters.iter().filter(|fighter| fighter.stands())
    }

    pub fn player(&self, fighter: &Fighter) -> UserId {
        match fighter.owner {
            Owner::Gm => self.gm.id,
            Owner::Player(user) => user,
        }
    }

    pub fn fighters_of(&self, user: UserId) -> impl Iterator<Item = &Fighter> {
        self.fighters
            .iter()
            .filter(move |fighter| self.player(fighter) == user)
    }

    pub fn standing_of(&self, user: UserId) -> impl Iterator<Item = &Fighter> {
        self.fighters_of(user).filter(|fighter| fighter.stands())
    }

    /// The conditions that any of these fighters has, each once.
    pub fn conditions(&self, ids: &[FighterId]) -> Vec<Condition> {
        let marks = ids
            .iter()
            .filter_map(|&id| self.fighter(id))
            .flat_map(|fighter| &fighter.marks);
        let by_key: BTreeMap<_, _> = marks
            .map(|mark| (mark.condition.name().key(), &mark.condition))
            .collect();
        by_key.into_values().cloned().collect()
    }

    /// Every user in it, with each name that is theirs.
    pub fn members(&self) -> Vec<Person> {
        let fighters = self
            .fighters
            .iter()
            .chain(&self.ambush)
            .flat_map(|fighter| {
                let sheet = fighter.sheet.iter().map(|sheet| Person {
                    id: sheet.user,
                    name: sheet.name.clone(),
                });
                let people = [self.player(fighter)].into_iter().chain(fighter.listed_by);
                sheet.chain(people.map(|id| Person {
                    id,
                    name: fighter.name.clone(),
                }))
            });
        let duellists = if self.is_duel {
            &self.fighters[..]
        } else {
            &[]
        };
        let sides = duellists.iter().map(|fighter| Person {
            id: self.player(fighter),
            name: fighter.group.clone(),
        });
        fighters
            .chain(sides)
            .chain(self.players.iter().cloned())
            .chain(self.gms().cloned())
            .collect()
    }
}

pub fn only<T>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut items = items.into_iter();
    let first = items.next()?;
    items.next().is_none().then_some(first)
}
