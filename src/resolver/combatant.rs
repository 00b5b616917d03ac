//! A fighter, as far as the rules need to know it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Bearer, BuiltIn, Guard, Mark, Scope, Threat};
use crate::{
    name::Name,
    resolver::{Boost, Condition, Modifier, Side, Technique, TechniqueKind},
};

/// Something that a fighter can lose and regain.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reserve {
    /// Wounds, or Pontos de Vida.
    Life,
    /// Pontos de Defesa.
    Guard,
    Armour,
}

impl Reserve {
    pub const ALL: [Self; 3] = [Self::Life, Self::Guard, Self::Armour];
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Losses {
    pub life: u32,
    pub guard: u32,
    pub armour: u32,
}

impl Losses {
    pub fn of(&mut self, reserve: Reserve) -> &mut u32 {
        match reserve {
            Reserve::Life => &mut self.life,
            Reserve::Guard => &mut self.guard,
            Reserve::Armour => &mut self.armour,
        }
    }
}

/// `S` is the type of its numbers: those of any game, or of one.
#[derive(Debug, Clone, Copy)]
pub struct Combatant<'a, S> {
    pub name: &'a Name,
    pub stats: Option<S>,
    pub lost: Losses,
    pub marks: &'a [Mark],
    /// It is asked for its defence even when it has no choice, or that would tell what it has.
    pub is_always_asked: bool,
    /// Nobody is asked how it defends.
    pub defends_by_itself: bool,
    /// Whether the built-in conditions have their effects.
    pub has_built_ins: bool,
    /// All that it knows. Only the passive ones count by themselves.
    pub techniques: &'a [Technique],
    /// Those that it adds to the roll at hand.
    pub using: &'a [Technique],
    /// What others' auras give it.
    pub auras: &'a [Arc<Technique>],
    pub shield: u32,
    /// What its own guards ask.
    pub bearer: Option<&'a dyn Bearer>,
    /// Whom it attacks.
    pub targets: &'a [&'a dyn Bearer],
}

/// Where a modifier comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin<'a> {
    BuiltIn(BuiltIn),
    /// A condition or a passive.
    Named(&'a Name),
}

impl<'a, S> Combatant<'a, S> {
    /// The same fighter for one game. Numbers of another game count as none.
    pub(super) fn narrow<T: TryFrom<S>>(self) -> Combatant<'a, T> {
        Combatant {
            name: self.name,
            stats: self.stats.and_then(|stats| stats.try_into().ok()),
            lost: self.lost,
            marks: self.marks,
            is_always_asked: self.is_always_asked,
            defends_by_itself: self.defends_by_itself,
            has_built_ins: self.has_built_ins,
            techniques: self.techniques,
            using: self.using,
            auras: self.auras,
            shield: self.shield,
            bearer: self.bearer,
            targets: self.targets,
        }
    }

    /// Somebody outside any combat, who has only a name and these techniques.
    pub fn outsider(name: &'a Name, using: &'a [Technique]) -> Self {
        Self {
            name,
            stats: None,
            lost: Losses::default(),
            marks: &[],
            is_always_asked: false,
            defends_by_itself: false,
            has_built_ins: false,
            techniques: &[],
            using,
            auras: &[],
            shield: 0,
            bearer: None,
            targets: &[],
        }
    }

    /// The same fighter, adding these techniques to its roll.
    pub fn using(self, using: &'a [Technique]) -> Self {
        Self { using, ..self }
    }

    pub fn attacking(self, targets: &'a [&'a dyn Bearer]) -> Self {
        Self { targets, ..self }
    }

    pub fn meets(&self, guard: &Guard) -> bool {
        guard.holds(self.bearer, self.targets)
    }

    pub fn is_helpless(&self) -> bool {
        self.has(&Modifier::Helpless)
    }

    /// Whether what it adds to an attack depends on whom it attacks.
    pub fn asks_about_the_target(&self) -> bool {
        self.active().any(Technique::asks_about_the_target)
    }

    pub fn is_immune_to_any(&self, types: &[Name]) -> bool {
        types
            .iter()
            .any(|name| self.is_immune_to(&Condition::new(name.clone())))
    }

    fn active(&self) -> impl Iterator<Item = &'a Technique> + use<'a, S> {
        let passives = self
            .techniques
            .iter()
            .filter(|one| one.is_passive() && one.scope == Scope::Owner);
        passives
            .chain(self.auras.iter().map(Arc::as_ref))
            .chain(self.using)
    }

    pub(super) fn boosts(
        &self,
        side: Side,
    ) -> impl Iterator<Item = (&'a Name, &'a Boost)> + use<'a, S> {
        let is_unable = side == Side::Defence && self.is_helpless();
        let able = self.active().filter(move |_| !is_unable);
        able.filter_map(move |technique| Some((&technique.name, technique.boost(side)?)))
    }

    /// Those of its conditions and its passives.
    pub fn modifiers(&self) -> Vec<(Origin<'a>, &'a Modifier)> {
        let mut found = Vec::new();
        for technique in self.active() {
            if let TechniqueKind::Passive(guard, modifiers) = &technique.kind
                && guard.as_ref().is_none_or(|guard| self.meets(guard))
            {
                found.extend(
                    modifiers
                        .iter()
                        .map(|one| (Origin::Named(&technique.name), one)),
                );
            }
        }
        let passives = found.iter().map(|&(_, modifier)| modifier);
        let carried = passives.chain(self.marks.iter().flat_map(|mark| &mark.modifiers));
        let immunities: Vec<&Modifier> = carried
            .filter(|one| matches!(one, Modifier::Immune(_)))
            .collect();
        for mark in self.marks {
            // It stays on its bearer, and counts again when the immunity ends.
            if immunities
                .iter()
                .any(|immunity| immunity.blocks(&mark.condition))
            {
                continue;
            }
            let origin = Origin::Named(mark.condition.name());
            found.extend(mark.modifiers.iter().map(|one| (origin, one)));
            if self.has_built_ins
                && mark.modifiers.is_empty()
                && let Some(built_in) = mark.condition.built_in()
            {
                // Two stored words for one condition must not count twice.
                let entry = (Origin::BuiltIn(built_in), built_in.modifier());
                if !found.contains(&entry) {
                    found.push(entry);
                }
            }
        }
        found
    }

    pub fn has(&self, wanted: &Modifier) -> bool {
        self.modifiers()
            .iter()
            .any(|&(_, modifier)| modifier == wanted)
    }

    pub fn is_immune_to(&self, condition: &Condition) -> bool {
        self.modifiers()
            .iter()
            .any(|(_, modifier)| modifier.blocks(condition))
    }

    /// What is left of an effect's damage, after the reductions that name its type or hold against all.
    pub fn lessen(&self, damage: u16, threat: &Threat) -> u16 {
        let reduction = |(_, modifier): (Origin<'_>, &Modifier)| match modifier {
            Modifier::Reduce(by, Some(against)) if threat.is_met_by(Some(against)) => {
                u32::from(*by)
            }
            _ => 0,
        };
        super::loss::reduced(
            damage.into(),
            self.modifiers().into_iter().map(reduction).sum(),
        ) as u16
    }
}
