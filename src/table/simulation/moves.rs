//! What a fighter does with its turn, and what it pays for that.

use super::{
    attack::attack,
    cast::{Cast, Deed},
};
use crate::{
    resolver::{Effect, Side, Technique},
    table::{
        Applier, Combat, Fighter, FighterId, Flow, FollowUp, Payment, Purchase, Refusal, Results,
    },
};

#[derive(Clone)]
pub(super) struct Move {
    pub by: FighterId,
    /// Its place among the deeds of its fighter's kind.
    pub deed: usize,
    pub targets: Vec<FighterId>,
    /// The techniques that are added to it, if it is an attack on a single target.
    pub aids: Vec<Aid>,
}

/// A technique that the defender, or an ally of either side, uses if it turns out to be of use.
#[derive(Clone, Copy)]
pub(super) struct Aid {
    pub helper: FighterId,
    /// Its place in the helper's kit.
    pub technique: usize,
    pub side: Side,
}

pub(super) fn quote(combat: &Combat, fighter: &Fighter, purchase: Purchase<'_>) -> Option<Payment> {
    if purchase.price.is_free() && purchase.techniques.is_empty() {
        return Some(Payment::default());
    }
    fighter
        .resources
        .quote(purchase, Some(combat.moment()))
        .ok()
}

impl Deed {
    pub fn quote(&self, combat: &Combat, by: &Fighter, targets: usize) -> Option<Payment> {
        match self {
            Self::Attack(new) => quote(combat, by, new.aimed_at(targets).purchase()),
            Self::Action(_) if targets == 1 => quote(combat, by, self.purchase()),
            Self::Action(technique) => {
                let mut price = technique.price.clone();
                price.aim_at(targets);
                quote(
                    combat,
                    by,
                    Purchase {
                        price: &price,
                        ..self.purchase()
                    },
                )
            }
        }
    }
}

impl Cast {
    pub fn deed_of(&self, combat: &Combat, chosen: &Move) -> Result<&Deed, Refusal> {
        Ok(&self.kinds[self.kind_of(combat.get(chosen.by)?)].deeds[chosen.deed])
    }

    /// A move that can no longer be paid for does nothing.
    pub fn carry_out(
        &self,
        combat: &mut Combat,
        chosen: &Move,
        flow: &mut Flow<'_>,
    ) -> Result<Vec<FollowUp>, Refusal> {
        let by = combat.get(chosen.by)?;
        let deed = self.deed_of(combat, chosen)?;
        let Some(payment) = deed.quote(combat, by, chosen.targets.len()) else {
            return Ok(Vec::new());
        };
        combat.fighter_mut(chosen.by)?.resources.pay(&payment);
        match deed {
            Deed::Attack(new) => attack(combat, new, chosen, flow),
            Deed::Action(technique) => {
                act(
                    Applier::new(combat, flow, Some(chosen.by)),
                    technique.effects().unwrap_or_default(),
                    &chosen.targets,
                );
                combat.react(flow);
                Ok(Vec::new())
            }
        }
    }

    pub fn answer_summons(&self, combat: &mut Combat, flow: &mut Flow<'_>) -> Result<(), Refusal> {
        for summons in flow.summons.drain(..) {
            let kind = combat
                .fighter(summons.owner)
                .map(|owner| &self.kinds[self.kind_of(owner)]);
            if let Some(called) =
                kind.and_then(|kind| kind.summons.iter().find(|one| one.text == summons.text))
            {
                combat.seat_creatures(summons.owner, &called.fighters)?;
            }
        }
        Ok(())
    }
}

/// Effects that a table would refuse come to nothing here.
pub(super) fn act(
    mut applier: Applier<'_, '_>,
    effects: &[Effect],
    targets: &[FighterId],
) -> Results {
    _ = applier.apply_all(effects, targets);
    applier.finish_action()
}

impl Aid {
    pub fn parts(self, combat: &Combat) -> Result<(&Fighter, &Technique), Refusal> {
        let helper = combat.get(self.helper)?;
        let technique = helper.kit().techniques.get(self.technique);
        Ok((helper, technique.ok_or(Refusal::FighterLeft)?))
    }
}
