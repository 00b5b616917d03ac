//! Groups, and the sides that they fight on.

use std::sync::LazyLock;

use crate::{
    name::Name,
    table::{Combat, Fighter, Turn, only},
};

pub static PLAYERS: LazyLock<Name> = LazyLock::new(|| Name::cleaned("Jogadores"));
pub static ENEMIES: LazyLock<Name> = LazyLock::new(|| Name::cleaned("Inimigos"));
/// They fight beside the players, and leave with the fight.
pub static ALLIES: LazyLock<Name> = LazyLock::new(|| Name::cleaned("Aliados"));

impl Fighter {
    pub fn side(&self) -> &Name {
        if self.is_mere_ally() {
            &PLAYERS
        } else {
            &self.group
        }
    }

    pub fn is_mere_ally(&self) -> bool {
        self.group.key() == "aliados"
    }

    pub fn is_enemy_of(&self, other: &Self) -> bool {
        self.side() != other.side()
    }
}

fn distinct<'a>(names: impl Iterator<Item = &'a Name>) -> Vec<&'a Name> {
    let mut distinct = Vec::new();
    for name in names {
        if !distinct.contains(&name) {
            distinct.push(name);
        }
    }
    distinct
}

impl Combat {
    /// In the order of their first members.
    pub fn groups(&self) -> Vec<&Name> {
        distinct(self.fighters.iter().map(|fighter| &fighter.group))
    }

    /// The sides, in the order of their first members.
    pub fn sides(&self) -> Vec<&Name> {
        distinct(self.fighters.iter().map(Fighter::side))
    }

    /// A fighter's enemies who still stand.
    pub fn enemies_of<'a>(
        &'a self,
        fighter: &'a Fighter,
    ) -> impl Iterator<Item = &'a Fighter> + Clone {
        self.standing().filter(|other| other.is_enemy_of(fighter))
    }

    /// Whom a fighter could attack: its enemies, then its allies.
    pub fn targets(&self, attacker: &Fighter) -> Vec<&Fighter> {
        let mut targets: Vec<_> = self
            .standing()
            .filter(|other| other.id != attacker.id)
            .collect();
        targets.sort_by_key(|other| !other.is_enemy_of(attacker));
        targets
    }

    pub fn only_enemy<'a>(&'a self, attacker: &'a Fighter) -> Option<&'a Fighter> {
        only(self.enemies_of(attacker))
    }

    /// The one side that is left, once another has fallen.
    pub fn last_side(&self) -> Option<&Name> {
        let mut left = self
            .fighters
            .iter()
            .filter(|fighter| !fighter.is_defeated());
        let first = left.next()?;
        let is_alone = left.all(|other| !other.is_enemy_of(first));
        let had_enemies = || self.fighters.iter().any(|other| other.is_enemy_of(first));
        (is_alone && had_enemies()).then(|| first.side())
    }

    /// A side has fallen, and nobody lies in wait.
    pub fn is_decided(&self) -> bool {
        self.round > 0 && self.last_side().is_some() && self.ambush.is_empty()
    }

    /// Whether, in this round, sides take turns to activate their fighters.
    pub fn alternates(&self) -> bool {
        !self.side_order.is_empty()
    }

    /// The side that must choose who acts.
    pub fn choosing_side(&self) -> Option<&Name> {
        if self.turn == Turn::Choosing {
            self.side_order.get(self.side_in_turn)
        } else {
            None
        }
    }

    pub(in crate::table) fn yet_to_act<'a>(
        &'a self,
        side: &'a Name,
    ) -> impl Iterator<Item = &'a Fighter> {
        self.standing()
            .filter(move |fighter| !fighter.acted && fighter.side() == side)
    }

    /// Those among whom it must choose.
    pub fn candidates(&self) -> Vec<&Fighter> {
        self.choosing_side()
            .map_or(Vec::new(), |side| self.yet_to_act(side).collect())
    }
}

impl Combat {
    /// It has a GM, and nobody for the players to fight.
    pub fn lacks_enemies(&self) -> bool {
        !self.is_duel && self.fighters.iter().all(|one| *one.side() == *PLAYERS)
    }
}
