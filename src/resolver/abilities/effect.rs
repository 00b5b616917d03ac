//! The one vocabulary of effects: what happens, how much, and to whom. Triggers, actions and conditions all speak it.

use serde::{Deserialize, Serialize};

use super::{Guard, Supply};
use crate::{
    name::Name,
    resolver::{Dice, Infliction, Side, formula::Formula, is_default},
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effect {
    pub verb: Verb,
    pub whom: Whom,
    #[serde(default, skip_serializing_if = "is_default")]
    pub guard: Option<Guard>,
    /// `teste -1 ou`: only those who fail a test of Habilidade, with this modifier, get it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub resist: Option<i16>,
    /// `tipo fogo`, of an action.
    #[serde(default, skip_serializing_if = "is_default")]
    pub types: Vec<Name>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Whom {
    /// The fighter whose ability or condition it is.
    Owner,
    Target,
    /// Whoever made the attack, or caused the wound or the fall.
    Attacker,
    /// The standing of the owner's side, the owner too.
    Allies,
    Enemies,
    /// An enemy other than the target, whom the owner chooses.
    Other,
    Others,
}

/// A resource that goes unnamed is its holder's only one, or else Poder.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verb {
    Harm(Amount),
    Heal(Amount),
    Inflict(Infliction),
    /// A condition as it was typed, or `todas`.
    Remove(String),
    Gain(Amount, Option<Name>),
    Drain(Amount, Option<Name>),
    /// `+1 poder`, by hand. Unlike a gain, no condition cuts it.
    Raise(Amount, Option<Name>),
    /// `-2 pm`, by hand.
    Lower(Amount, Option<Name>),
    Announce(String),
    /// Offers that attack or technique, as a new action.
    Offer(Name),
    AttackAgain,
    Shield(Amount),
    Steal(Amount, Option<Name>),
    /// So many conditions, which the owner chooses.
    RemoveSome(u16),
    /// A participant as it was typed, how many copies that makes, whose sheets it may name, and
    /// whether the text tells of somebody hidden.
    Summon(
        String,
        u16,
        #[serde(default)] Option<Author>,
        #[serde(default)] bool,
    ),
    /// Only rolls a test of Habilidade.
    Test(i16),
    /// Only rolls.
    Roll(Amount),
    /// So many of an item, out of its owner's bag.
    Give(Amount, Name),
    /// `Choque ou Sangramento`: its owner chooses.
    OneOf(Vec<Effect>),
    // These change how an attack is counted, and have nothing to apply afterwards.
    ExtraWounds(u16),
    Pierce,
    NoPowerGain,
    /// So many of the attack's successes.
    Annul(u16),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Amount {
    Fixed(u16),
    Dice {
        text: String,
        formula: Box<Formula>,
    },
    /// `igual ao dano`.
    Damage,
    /// `1 por alvo`.
    PerTarget(u16),
}

impl Verb {
    pub const fn on(self, whom: Whom) -> Effect {
        Effect {
            verb: self,
            whom,
            guard: None,
            resist: None,
            types: Vec::new(),
        }
    }

    /// Whom it happens to in a trigger that names nobody.
    pub fn usual_whom(&self) -> Whom {
        match self {
            Self::Heal(_)
            | Self::Remove(_)
            | Self::Gain(..)
            | Self::Raise(..)
            | Self::Offer(_)
            | Self::Shield(_)
            | Self::RemoveSome(_)
            | Self::Summon(..)
            | Self::Test(_)
            | Self::Roll(_)
            | Self::AttackAgain => Whom::Owner,
            Self::Harm(_)
            | Self::OneOf(_)
            | Self::Inflict(_)
            | Self::Drain(..)
            | Self::Lower(..)
            | Self::Announce(_)
            | Self::ExtraWounds(_)
            | Self::Pierce
            | Self::Steal(..)
            | Self::Give(..)
            | Self::Annul(_)
            | Self::NoPowerGain => Whom::Target,
        }
    }

    /// In a defence, harm goes back to the attacker.
    pub fn usual_whom_on(&self, side: Side) -> Whom {
        let has_recipient = !matches!(self, Self::Announce(_) | Self::Annul(_));
        match self.usual_whom() {
            Whom::Target if side == Side::Defence && has_recipient => Whom::Attacker,
            whom => whom,
        }
    }

    /// An action that harms is never taken to be meant for its user.
    pub fn harms(&self) -> bool {
        match self {
            Self::Harm(_)
            | Self::Drain(..)
            | Self::ExtraWounds(_)
            | Self::Pierce
            | Self::Steal(..)
            | Self::Annul(_)
            | Self::NoPowerGain => true,
            Self::Inflict(infliction) => infliction.harms(),
            Self::OneOf(options) => options.iter().any(|one| one.verb.harms()),
            Self::Heal(_)
            | Self::Remove(_)
            | Self::Gain(..)
            | Self::Raise(..)
            | Self::Lower(..)
            | Self::Announce(_)
            | Self::Offer(_)
            | Self::Shield(_)
            | Self::RemoveSome(_)
            | Self::Summon(..)
            | Self::Test(_)
            | Self::Give(..)
            | Self::Roll(_)
            | Self::AttackAgain => false,
        }
    }

    pub fn summons_in_secret(&self) -> bool {
        matches!(self, Self::Summon(.., true))
    }

    pub fn changes_wounds(&self) -> bool {
        matches!(self, Self::ExtraWounds(_) | Self::Pierce | Self::Annul(_))
    }

    pub fn changes_a_resource(&self) -> bool {
        matches!(
            self,
            Self::Gain(..)
                | Self::Drain(..)
                | Self::Raise(..)
                | Self::Lower(..)
                | Self::Steal(..)
                | Self::Give(..)
        )
    }

    pub fn leads_to_another_action(&self) -> bool {
        matches!(self, Self::Offer(_) | Self::AttackAgain)
    }

    pub fn amount_mut(&mut self) -> Option<&mut Amount> {
        match self {
            Self::Harm(amount)
            | Self::Heal(amount)
            | Self::Shield(amount)
            | Self::Roll(amount)
            | Self::Gain(amount, _)
            | Self::Drain(amount, _)
            | Self::Raise(amount, _)
            | Self::Lower(amount, _)
            | Self::Give(amount, _)
            | Self::Steal(amount, _) => Some(amount),
            Self::Inflict(_)
            | Self::OneOf(_)
            | Self::Remove(_)
            | Self::RemoveSome(_)
            | Self::Announce(_)
            | Self::Offer(_)
            | Self::AttackAgain
            | Self::Summon(..)
            | Self::Test(_)
            | Self::ExtraWounds(_)
            | Self::Pierce
            | Self::NoPowerGain
            | Self::Annul(_) => None,
        }
    }
}

impl Effect {
    /// Whether the effect goes to its owner, or tells what its owner has.
    pub fn is_for_owner(&self) -> bool {
        self.whom == Whom::Owner || self.verb.leads_to_another_action()
    }

    /// Any other happens only once, however many targets there are.
    pub fn is_for_each_target(&self) -> bool {
        self.whom == Whom::Target
    }

    pub fn needs_owner(&self) -> bool {
        !self.is_for_each_target() || matches!(self.verb, Verb::Steal(..) | Verb::Give(..))
    }

    /// Beyond what the roll itself does.
    pub fn harms_the_target(&self) -> bool {
        matches!(self.verb, Verb::Harm(_)) && matches!(self.whom, Whom::Target | Whom::Enemies)
    }

    pub fn needs_target(&self) -> bool {
        let asks_about_it = self.guard.as_ref().is_some_and(Guard::is_on_target);
        asks_about_it || (self.whom == Whom::Target && !matches!(self.verb, Verb::Announce(_)))
    }

    /// The resource that its owner gains, if it gains any.
    pub fn gained(&self) -> Option<Option<&Name>> {
        match &self.verb {
            Verb::Gain(_, resource) if self.whom == Whom::Owner => Some(resource.as_ref()),
            Verb::Steal(_, resource) if resource.as_ref().is_none_or(Supply::names_power) => {
                Some(resource.as_ref())
            }
            _ => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct AmountRoll {
    pub text: String,
    pub faces: Vec<i32>,
    pub total: u32,
}

impl AmountRoll {
    /// A formula that comes to nothing, or to less, gives 0.
    pub fn of(text: &str, formula: &Formula, dice: &mut dyn Dice) -> Self {
        let repeats = formula
            .roll(dice)
            .map(|rolled| rolled.repeats)
            .unwrap_or_default();
        let total: f64 = repeats.iter().map(|repeat| repeat.total).sum();
        let throws = repeats.into_iter().flat_map(|repeat| repeat.throws);
        Self {
            text: text.into(),
            faces: throws.flat_map(|throw| throw.faces).collect(),
            total: total as u32,
        }
    }
}

/// The user who wrote a text. Its `invoca` may name their sheets, and nobody else's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Author(pub i64);
