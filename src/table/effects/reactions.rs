//! Techniques that fire by themselves: `no começo da rodada`, `ao cair` and the like.

use crate::{
    name::Name,
    resolver::{Effect, Occasion, Technique},
    table::{
        ActionRecord, Applier, Combat, Event, Fall, Fighter, FighterId, Flow, Purchase, Referee,
        Refusal, Task,
    },
};

pub(in crate::table) struct Due {
    owner: FighterId,
    occasion: Occasion,
    attacker: Option<FighterId>,
    damage: u32,
}

impl Flow<'_> {
    /// `by` is whoever caused it, with the damage that they did.
    pub(in crate::table) fn note(
        &mut self,
        fighter: &Fighter,
        occasion: Occasion,
        by: Option<FighterId>,
        damage: u32,
    ) {
        if fighter
            .kit()
            .techniques
            .iter()
            .any(|one| one.reacts_to(occasion))
        {
            let attacker = by.filter(|&id| id != fighter.id);
            self.due.push(Due {
                owner: fighter.id,
                occasion,
                attacker,
                damage,
            });
        }
    }
}

impl Combat {
    pub(in crate::table) fn note_fall(
        &self,
        id: FighterId,
        by: Option<FighterId>,
        flow: &mut Flow<'_>,
    ) {
        let Some(fighter) = self.fighter(id) else {
            return;
        };
        flow.events.push(match fighter.fall() {
            Some(Fall::Defeated) => Event::Defeated(fighter.name.clone()),
            Some(Fall::OutOfAction) => Event::OutOfAction(fighter.name.clone()),
            None => return,
        });
        flow.note(fighter, Occasion::Fall, by, 0);
        if let Some(victor) = by
            .and_then(|id| self.fighter(id))
            .filter(|one| one.is_enemy_of(fighter))
        {
            flow.note(victor, Occasion::Defeat, None, 0);
        }
    }

    pub(in crate::table) fn react_to(
        &mut self,
        occasion: Occasion,
        who: Option<FighterId>,
        flow: &mut Flow<'_>,
    ) {
        let has_reactions = self.fighters.iter().any(|one| one.kit().has_reactions);
        if has_reactions {
            for fighter in self
                .lineup()
                .filter(|one| who.is_none_or(|id| id == one.id))
            {
                flow.note(fighter, occasion, None, 0);
            }
        }
        self.react(flow);
    }

    /// Plays out a chain. Each technique fires once in it, so it ends.
    pub(in crate::table) fn react(&mut self, flow: &mut Flow<'_>) {
        let mut fired: Vec<(FighterId, Name)> = Vec::new();
        self.refresh_auras();
        while !flow.due.is_empty() {
            let due = flow.due.remove(0);
            let Some(kit) = self
                .fighter(due.owner)
                .and_then(|owner| owner.kit.0.clone())
            else {
                continue;
            };
            for technique in kit
                .techniques
                .iter()
                .filter(|one| one.reacts_to(due.occasion))
            {
                let entry = (due.owner, technique.name.clone());
                if !fired.contains(&entry) {
                    fired.push(entry);
                    self.fire(technique, &due, flow);
                    self.refresh_auras();
                }
            }
        }
    }

    fn fire(&mut self, technique: &Technique, due: &Due, flow: &mut Flow<'_>) {
        let Due {
            owner: id,
            occasion,
            attacker,
            damage,
        } = *due;
        let Some(owner) = self
            .fighter(id)
            .filter(|one| one.stands() || occasion == Occasion::Fall)
        else {
            return;
        };
        let effects = technique.reaction();
        let could_hold = |effect: &Effect| {
            effect
                .guard
                .as_ref()
                .is_none_or(|guard| guard.is_on_target() || guard.holds(Some(owner), &[]))
        };
        if !effects.iter().any(could_hold) {
            return;
        }
        let lacks_target = attacker.is_none() && effects.iter().any(Effect::needs_target);
        if !technique.price.is_free() || lacks_target {
            let purchase = Purchase::of_technique(technique);
            if owner.resources.can_afford(purchase, Some(self.moment())) {
                self.leave_pending(
                    flow.stamp,
                    flow.exchange,
                    id,
                    Task::Ability {
                        name: technique.name.clone(),
                        attacker,
                        damage,
                    },
                );
            }
            return;
        }
        let user = owner.name.clone();
        let first_event = flow.events.len();
        let mut applier = Applier::new(self, flow, Some(id)).reacting_to(attacker, damage);
        applier.reaches_the_fallen = occasion == Occasion::Fall;
        // Nobody asked for it, so what cannot be done is left undone.
        _ = applier.apply_all(effects, attacker.as_slice());
        let results = applier.finish_action();
        if flow.events.len() > first_event || results.has_left_something {
            let (texts, rolls) = (results.texts, results.rolls);
            let record = ActionRecord {
                user,
                technique: Some(technique.name.clone()),
                costs: Vec::new(),
                waived: false,
                texts,
                rolls,
            };
            flow.events.insert(first_event, Event::Used(record));
        }
    }
}

impl Referee<'_> {
    /// The fight begins, for those who have just entered it late.
    pub fn greet_latecomers(&mut self) -> Result<(), Refusal> {
        let (Some(last), Ok(combat)) = (self.last_greeted, self.table.live()) else {
            return Ok(());
        };
        let new = combat
            .fighters
            .iter()
            .filter(|one| one.id > last && !one.is_summoned);
        let new: Vec<FighterId> = new.map(|one| one.id).collect();
        self.last_greeted = self.table.last_to_enter();
        for id in new {
            self.advance(|combat, flow| combat.react_to(Occasion::CombatStart, Some(id), flow))?;
        }
        Ok(())
    }
}
