//! The rules of each game, initiative and exact odds. Dice come in through [`Dice`].
//!
//! A game lives in its own module. Everything outside reaches it through the types of `games`.

mod abilities;
mod combatant;
mod condition;
mod contest;
pub mod d8;
mod dice;
pub mod dragoes;
mod sums;

pub mod formula;
mod games;
mod house_rules;
pub mod initiative;
mod loss;
mod numbers;
mod odds;
mod tally;

pub use abilities::{
    Against, Amount, AmountRoll, Author, Bearer, Boost, Cost, Effect, Facing, Guard, Guarded,
    Modifier, Occasion, Period, Price, Renewal, Scope, Supply, Technique, TechniqueKind, Threat,
    Timing, Trigger, UseLimit, Variable, Verb, Whom, settled,
};
pub use combatant::{Losses, Origin, Reserve};
pub use condition::{BuiltIn, Condition, Infliction, Mark};
pub use contest::{Landing, Side, Wait};
pub use d8::{DiceMove, Modification};
pub use dice::{Dice, Roller};
pub use dragoes::{Response, Test};
pub use games::{
    Attack, Clauses, Combatant, Contest, Defence, Game, Illegal, Matchup, Number, Stats, Versus,
};
pub use house_rules::{Armour, Conditions, HouseRules, Rerolls, SimpleAttack};
pub use loss::Damage;
pub use numbers::Numbers;
pub use odds::Odds;
pub use tally::{Tally, fairness, rolls_needed};

/// For `skip_serializing_if`: stored documents leave defaults out.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
