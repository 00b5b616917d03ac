//! Which two pools some odds are of: before an attack is made, and as it unfolds.

use super::{
    Allowance, Clash, Colour, DeclaredPool, Illegal, Pool, Roll,
    bearer::borne_by,
    odds::{Forecast, Hand, forecast},
    rolling::Fighter,
};
use crate::resolver::{Facing, Guarded, HouseRules, Odds, Side, Threat};

#[derive(Debug, Clone)]
pub struct Matchup {
    pub colour: Option<Colour>,
    pub attack: Pool,
    pub defence: Pool,
    pub forecast: Forecast,
}

impl Matchup {
    pub fn of_pools(
        attack: &DeclaredPool,
        attacker: Option<Fighter<'_>>,
        defence: &DeclaredPool,
    ) -> Result<Self, Illegal> {
        if let Some(colour) = attack.colour
            && !defence.suits(colour)
        {
            return Err(Illegal::WrongColour(colour));
        }
        let colour = attack.colour.or(defence.colour);
        Ok(Self::new(
            colour,
            as_declared(attack, Side::Attack, attacker)?,
            as_declared(defence, Side::Defence, None)?,
        ))
    }

    pub fn of_fighters(
        attack: &DeclaredPool,
        attacker: Option<Fighter<'_>>,
        target: Fighter<'_>,
        rules: HouseRules,
    ) -> Result<Self, Illegal> {
        if target.stats.and_then(|stats| stats.defences).is_none() {
            return Err(Illegal::NoDefences(target.name.clone()));
        }
        let mut pool = as_declared(attack, Side::Attack, attacker)?;
        let defence_in = |colour| {
            DeclaredPool::default().defence_pool(&pool.threat(Some(colour)), Some(target), rules)
        };
        let is_like_red = |colour| defence_in(colour) == defence_in(Colour::Red);
        let colour = match attack.colour {
            Some(colour) => colour,
            None if Colour::ALL.into_iter().all(is_like_red) => Colour::Red,
            None => return Err(Illegal::NoColour),
        };

        let defence = defence_in(colour)?;
        let mut facing = Facing::default();
        facing.read_guards(pool.triggers(), &target);
        facing.measure(&pool.threat(Some(colour)), &target);
        pool.clauses
            .retain(|clause| clause.trigger().is_none_or(|one| facing.lets_fire(one)));
        let mut matchup = Self::new(attack.colour, pool, defence);
        let stopped = if facing.is_immune {
            u32::MAX
        } else {
            facing.shield
        };
        matchup.forecast.wounds = matchup.forecast.wounds.behind(stopped);
        Ok(matchup)
    }

    fn new(colour: Option<Colour>, attack: Pool, defence: Pool) -> Self {
        let defence = defence.facing(&attack);
        let forecast = forecast(Hand::Unrolled(&attack), Hand::Unrolled(&defence));
        Self {
            colour,
            attack,
            defence,
            forecast,
        }
    }
}

fn as_declared(
    declared: &DeclaredPool,
    side: Side,
    fighter: Option<Fighter<'_>>,
) -> Result<Pool, Illegal> {
    let size = declared.size.ok_or(Illegal::NoCount)?;
    Ok(borne_by(
        declared.begin(side, size, Allowance::NONE, fighter),
        &Threat::default(),
        fighter,
    ))
}

/// The wounds that a clash leads to if misses are rerolled or, once it is settled, those that were
/// to be expected.
pub fn outlook(clash: &Clash, target: Option<Fighter<'_>>, rules: HouseRules) -> Option<Odds> {
    let attack = &clash.attack;
    let answer = clash.defence.as_ref().unwrap_or(attack);
    let is_counted = super::odds::uncounted(&attack.pool, &answer.pool)
        .next()
        .is_none();
    let is_plain = clash.facing == Facing::default() && clash.aid.is_empty() && is_counted;
    if attack.pool.allowance == Allowance::Secret || !is_plain {
        return None;
    }
    let forecast = match &clash.defence {
        None => {
            let own = DeclaredPool::default()
                .defence_pool(&clash.threat(), target, rules)
                .ok()?;
            forecast(
                Hand::Rolled(attack),
                Hand::Unrolled(&own.facing(&attack.pool)),
            )
        }
        Some(defence) if clash.wait().is_some() => {
            forecast(Hand::Rolled(attack), Hand::Rolled(defence))
        }
        Some(defence) => forecast(
            Hand::Unrolled(&as_played(attack)),
            Hand::Unrolled(&as_played(defence)),
        ),
    };
    forecast.left_out.is_empty().then_some(forecast.wounds)
}

/// An open allowance is on trust, so it is taken to be just what was used of it.
fn as_played(roll: &Roll) -> Pool {
    let mut pool = roll.pool.clone();
    if pool.allowance == Allowance::Open {
        pool.allowance = Allowance::UpTo(roll.rerolls().count() as u16);
    }
    pool
}
