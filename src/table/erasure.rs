//! Taking one user out of a combat, and leaving the others' game whole.

use std::collections::HashSet;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{
    name::Name,
    resolver::Condition,
    sheet::Participant,
    table::{
        ALLIES, Combat, Difference, ENEMIES, Event, Fighter, FighterId, Measure, Owner, PLAYERS,
        Person, Referee, Refusal, Table, UndoStep, UserId,
    },
};

/// A user who is being erased, and the names that they went by.
pub struct Erased {
    pub user: UserId,
    keys: HashSet<String>,
    /// The conditions that they made up.
    conditions: Vec<Condition>,
}

impl Erased {
    pub fn new(user: UserId, names: &[Name]) -> Self {
        Self {
            user,
            keys: names
                .iter()
                .filter(|&name| *name != Name::unknown())
                .map(|name| name.key().into())
                .collect(),
            conditions: Vec::new(),
        }
    }

    pub fn is_theirs(&self, name: &Name) -> bool {
        self.keys.contains(name.key())
    }

    /// Says whether the name was theirs.
    pub fn blank(&self, name: &mut Name) -> bool {
        let theirs = self.is_theirs(name);
        if theirs {
            *name = Name::unknown();
        }
        theirs
    }

    /// Notes the conditions in an event that they brought about, by hand or by an attack.
    pub fn note_conditions(&mut self, actor: &Name, attacker: Option<&Name>, event: &Event) {
        let mut event = event.clone();
        let is_on_others = event.names_mut().iter().any(|name| !self.is_theirs(name));
        let is_their_doing = match attacker {
            // Another's attack on them is logged under them if they defended last.
            Some(attacker) => self.is_theirs(attacker) || (self.is_theirs(actor) && is_on_others),
            None => self.is_theirs(actor),
        };
        if is_their_doing && matches!(event, Event::Marked { .. } | Event::Immune { .. }) {
            let made_up = event
                .conditions_mut()
                .into_iter()
                .filter(|one| one.built_in().is_none());
            self.conditions.extend(made_up.map(|one| one.clone()));
            self.conditions.dedup();
        }
    }

    fn blank_condition(&self, condition: &mut Condition) -> bool {
        let place = self
            .conditions
            .iter()
            .position(|one| one.name().same(condition.name()));
        if let Some(place) = place {
            *condition = Condition::new(Name::unknown().numbered(place as u32 + 1));
        }
        place.is_some()
    }

    /// Their conditions and resources keep their effects on others, under no name.
    pub fn blank_marks(&self, table: &mut Table) {
        let combats = table.combat.iter_mut().chain(&mut table.party);
        for mark in combats
            .flat_map(|combat| &mut combat.fighters)
            .flat_map(|one| &mut one.marks)
        {
            for condition in Condition::named_by(&mut mark.condition, &mut mark.modifiers) {
                self.blank_condition(condition);
            }
        }
        self.blank_all(&mut table.combat);
        self.blank_all(&mut table.party);
    }

    /// Whether a document holds one of their conditions, anywhere in it.
    pub fn has_condition(&self, document: &impl Serialize) -> bool {
        if self.conditions.is_empty() {
            return false;
        }
        let text = serde_json::to_string(document).unwrap_or_default();
        self.conditions
            .iter()
            .any(|one| text.contains(&serde_json::json!(one).to_string()))
    }

    /// `is_their_action` says that they caused it. It says whether anything was blanked.
    pub fn blank_event(&self, event: &mut Event, is_their_action: bool) -> bool {
        if let Event::Undone(undone) | Event::Redone(undone) = event {
            return self.blank_event(undone, false);
        }
        let mut is_about_them = false;
        for name in event.names_mut() {
            is_about_them |= self.blank(name);
        }
        let mut any = is_about_them;
        for condition in event.conditions_mut() {
            if is_about_them && condition.built_in().is_none() {
                *condition = Condition::new(Name::unknown());
            }
            any |= self.blank_condition(condition);
        }
        match event {
            Event::Used(record) if is_about_them || is_their_action => {
                record.technique = None;
                record.costs.clear();
                record.texts.clear();
                any = true;
            }
            Event::Paid {
                costs, techniques, ..
            } if is_about_them => {
                costs.iter_mut().for_each(|cost| cost.resource = None);
                techniques.fill(Name::unknown());
            }
            Event::Changed { differences, .. } if is_about_them || is_their_action => {
                differences.retain(|one| {
                    !matches!(
                        one,
                        Difference::Name(_)
                            | Difference::Learned(..)
                            | Difference::Group(_)
                            | Difference::Amount {
                                of: Measure::Resource(_),
                                ..
                            }
                    )
                });
                any = true;
            }
            Event::TookAlong { items, .. } if is_about_them => items
                .iter_mut()
                .for_each(|(name, _)| *name = Name::unknown()),
            Event::ResourceChanged { resource, .. } if is_about_them => *resource = Name::unknown(),

            _ => {}
        }
        // Whatever else it holds.
        self.blank_all(event) || any
    }

    /// Blanks every text of a document that is one of their names, and says whether there was any.
    pub fn blank_all<T: Serialize + DeserializeOwned>(&self, document: &mut T) -> bool {
        let Ok(mut json) = serde_json::to_value(&*document) else {
            return false;
        };
        let mut places = Vec::new();
        self.find_in(&json, String::new(), &mut places);
        let mut any = false;
        for place in places {
            let mut blanked = json.clone();
            if let Some(text) = blanked.pointer_mut(&place) {
                *text = Name::unknown().as_str().into();
            }
            // A word of the format itself may be somebody's name too.
            if let Ok(read) = T::deserialize(&blanked) {
                (*document, json, any) = (read, blanked, true);
            }
        }
        any
    }

    fn find_in(&self, value: &Value, pointer: String, places: &mut Vec<String>) {
        match value {
            Value::String(text) if self.keys.contains(&crate::name::key(text)) => {
                places.push(pointer)
            }
            Value::Array(items) => {
                for (at, item) in items.iter().enumerate() {
                    self.find_in(item, format!("{pointer}/{at}"), places);
                }
            }
            Value::Object(fields) => {
                for (field, item) in fields {
                    self.find_in(item, format!("{pointer}/{field}"), places);
                }
            }
            Value::Null | Value::Bool(_) | Value::Number(_) | Value::String(_) => {}
        }
    }

    pub fn is_in(&self, step: &mut UndoStep) -> bool {
        let named = |member: &mut Person| member.id == self.user || self.blank(&mut member.name);
        let mut members = step.before.members();
        members.extend(step.party.iter().flat_map(Combat::members));
        let names_a_side = step
            .before
            .side_order
            .iter()
            .any(|side| self.is_theirs(side));
        let disturbed_theirs = step.disturbed.iter().any(|one| one.involves(self.user));
        let is_in_ledger = step
            .before
            .ledger
            .0
            .iter()
            .any(|line| self.is_theirs(&line.fighter));
        self.blank_all(step)
            || names_a_side
            || disturbed_theirs
            || is_in_ledger
            || members.iter_mut().any(named)
            || self.has_condition(step)
            || self.blank_event(&mut step.change, false)
    }
}

impl Referee<'_> {
    /// Erases the actor from the table's combat, live or ended. `names` are those they went by in
    /// it.
    pub fn erase(&mut self, mut names: Vec<Name>) -> Result<Erased, Refusal> {
        let user = self.user();
        let own_name = &self.call.actor.name;
        let combat = self.table.combat.as_mut().ok_or(Refusal::NoCombat)?;
        let theirs = combat.brought_by(user);
        let party = self
            .table
            .party
            .iter()
            .flat_map(|party| party.kept_from(user));
        let kept: Vec<Name> = combat.kept_from(user).into_iter().chain(party).collect();
        // A fighter that they handed over is its new player's, name and all.
        names.retain(|name| kept.iter().all(|other| !other.same(name)));
        names.push(own_name.clone());
        // So is a group that anybody else is in.
        let groups = theirs
            .iter()
            .filter_map(|&id| combat.fighter(id))
            .map(|one| &one.group)
            .chain(&combat.side_order);
        let is_shared = |group: &Name| {
            let mut others = combat
                .fighters
                .iter()
                .filter(|one| !theirs.contains(&one.id));
            [&*PLAYERS, &*ENEMIES, &*ALLIES].contains(&group)
                || others.any(|one| one.group == *group)
        };
        names.extend(groups.filter(|group| !is_shared(group)).cloned());
        let erased = Erased::new(user, &names);

        let ends = combat.gm.id == user && !combat.ended;
        if combat.gm.id == user {
            combat.end(self.call.id);
        }
        combat.forget(&self.call.actor);
        combat
            .ledger
            .0
            .retain(|line| !erased.is_theirs(&line.fighter));
        for side in &mut combat.side_order {
            erased.blank(side);
        }
        self.withdraw(&theirs)?;
        if ends {
            self.table.keep_party();
        }
        self.report.events.clear();
        Ok(erased)
    }
}

impl Referee<'_> {
    /// An aura's name is copied into other people's attacks.
    pub(in crate::table) fn note_auras(&mut self) {
        let Ok(combat) = self.table.in_play() else {
            return;
        };
        for fighter in &combat.fighters {
            for aura in &fighter.kit().auras {
                let name = fighter.kit().techniques[aura.technique].name.clone();
                let author = Person {
                    id: fighter.listed_by.unwrap_or(combat.player(fighter)),
                    name,
                };
                if !self.report.coined.contains(&author) {
                    self.report.coined.push(author);
                }
            }
        }
    }

    /// The names that a list gives to a fighter, who may be somebody else's. Items are gifts.
    pub(in crate::table) fn note_coined(&mut self, given: &Participant) {
        let resources = given
            .resources
            .iter()
            .filter(|one| !one.is_item() && !one.is_power());
        let abilities: Vec<Name> = given
            .abilities
            .all()
            .map(|one| Name::cleaned(one.label()))
            .collect();
        let names = resources
            .map(|one| &one.name)
            .chain(&given.group)
            .chain(&given.new_name)
            .chain(&abilities);
        let id = self.user();
        let is_ours = |name: &Name| {
            [&*PLAYERS, &*ENEMIES, &*ALLIES]
                .iter()
                .any(|group| group.same(name))
                || name.key() == "pm"
        };
        self.report
            .coined
            .extend(names.filter(|name| !is_ours(name)).map(|name| Person {
                id,
                name: name.clone(),
            }));
    }
}

impl Combat {
    fn is_brought_by(&self, user: UserId, fighter: &Fighter) -> bool {
        self.player(fighter) == user
            || (fighter.owner == Owner::Gm && fighter.listed_by == Some(user))
    }

    /// Those that leave with `user`: their own, and those that they listed as a second GM.
    fn brought_by(&self, user: UserId) -> Vec<FighterId> {
        self.fighters
            .iter()
            .filter(|one| self.is_brought_by(user, one))
            .map(|one| one.id)
            .collect()
    }

    /// The names that other people's fighters need, whoever else used them too.
    fn kept_from(&self, user: UserId) -> Vec<Name> {
        let mut names = Vec::new();
        for fighter in self
            .fighters
            .iter()
            .chain(&self.ambush)
            .filter(|one| !self.is_brought_by(user, one))
        {
            names.push(fighter.name.clone());
            let stays = |one: &&crate::sheet::Ability| {
                fighter.listed_by.is_none() || one.author != Some(user.into())
            };
            names.extend(
                fighter
                    .kit()
                    .abilities
                    .all()
                    .filter(stays)
                    .map(|one| one.name.clone()),
            );
            let supplies = fighter.resources.all().iter().map(|one| &one.supply);
            let of_sheet = fighter.sheet_seen.iter().flat_map(|build| &build.resources);
            let is_players = fighter.owner != Owner::Gm;
            let kept = supplies
                .filter(|one| one.is_item() || is_players)
                .chain(of_sheet);
            names.extend(kept.map(|one| one.name.clone()));
        }
        names
    }

    /// Drops all that it holds of a person, but for their fighters.
    fn forget(&mut self, person: &Person) {
        if self.gm.id == person.id {
            self.gm = Person::nobody();
        }
        self.players.retain(|player| player.id != person.id);
        self.pending.clear();
        self.dismiss(person.id);
        self.redo = None;
        self.ambush.retain(|one| one.listed_by != Some(person.id));
        for fighter in self.fighters.iter_mut().chain(&mut self.ambush) {
            // They may have typed it, as the GM or for an earlier player.
            fighter.last_roll = None;
            fighter
                .abilities
                .disown(person.id.into(), fighter.listed_by.is_none());
            if fighter
                .sheet
                .take_if(|sheet| sheet.user == person.id)
                .is_some()
            {
                fighter.sheet_seen = None;
            }
            // The GM may have listed them before they joined.
            if fighter.owner == Owner::Gm
                && fighter.stats.is_none()
                && fighter.name.same(&person.name)
            {
                fighter.name = Name::unknown().numbered(fighter.id.0 as u32);
                fighter.sheet = None;
            }
        }
    }
}

impl Table {
    pub fn erase_from_party(&mut self, person: &Person) {
        if let Some(party) = &mut self.party {
            let theirs = party.brought_by(person.id);
            party.fighters.retain(|member| !theirs.contains(&member.id));
            party.forget(person);
        }
    }
}
