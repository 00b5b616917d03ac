//! Ordinary dice arithmetic, such as `2d6+3`.

use serde::{Deserialize, Serialize};

use super::Dice;
use crate::limits::Limit;

pub const MAX_DICE: u32 = Limit::FormulaDice.most() as u32;
pub const MAX_TOTAL: f64 = 1e15;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Formula {
    pub repeats: u16,
    pub term: Term,
    /// A closing comparison, as in `d20+5 >= 15`.
    pub goal: Option<(Comparison, Term)>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Term {
    Number(u16),
    Dice(Handful),
    Negated(Box<Term>),
    Bracketed(Box<Term>),
    Binary(Box<Term>, Operator, Box<Term>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    AddEach,
    SubtractEach,
    CountAtLeast,
    CountAtMost,
    /// Puts the dice of both sides together, to be counted.
    Pool,
}

impl Operator {
    pub fn counts(self) -> bool {
        matches!(self, Self::CountAtLeast | Self::CountAtMost)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    AtLeast,
    Greater,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Sides(u16),
    /// Shows −1, 0 or +1.
    Fate,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handful {
    pub count: u16,
    pub shape: Shape,
    /// This face or a higher one adds a die.
    pub explodes: Option<u16>,
    pub selection: Option<Selection>,
    /// This face or a higher one is pointed out.
    pub marked_from: Option<u16>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Selection {
    KeepHighest(u16),
    KeepLowest(u16),
    DropHighest(u16),
    DropLowest(u16),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Undefined {
    DivisionByZero,
    Overflow,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rolled {
    pub repeats: Vec<Repeat>,
    /// An explosion was not rolled, because of [`MAX_DICE`].
    pub cut_short: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Repeat {
    pub throws: Vec<Throw>,
    pub total: f64,
    pub reached: Option<bool>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Throw {
    pub shape: Shape,
    pub faces: Vec<i32>,
    /// Indexes into `faces`.
    pub dropped: Vec<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub marked_from: Option<u16>,
}

impl Formula {
    /// How many dice it takes, before explosions.
    pub fn dice(&self) -> u32 {
        u32::from(self.repeats)
            * (self.term.dice() + self.goal.as_ref().map_or(0, |(_, goal)| goal.dice()))
    }

    pub fn roll(&self, dice: &mut dyn Dice) -> Result<Rolled, Undefined> {
        let spare = MAX_DICE.saturating_sub(self.dice());
        let mut cup = Cup {
            dice,
            spare,
            cut_short: false,
            throws: Vec::new(),
        };
        let mut repeats = Vec::new();
        for _ in 0..self.repeats {
            let total = cup.sum(&self.term)?;
            let reached = match &self.goal {
                Some((comparison, goal)) => Some(comparison.holds(total, cup.sum(goal)?)),
                None => None,
            };
            repeats.push(Repeat {
                throws: std::mem::take(&mut cup.throws),
                total,
                reached,
            });
        }
        Ok(Rolled {
            repeats,
            cut_short: cup.cut_short,
        })
    }
}

impl Term {
    /// Whether it is dice that keep their separate values.
    pub fn is_pool(&self) -> bool {
        match self {
            Self::Dice(_) => true,
            Self::Bracketed(term) => term.is_pool(),
            Self::Binary(left, Operator::Add | Operator::Pool, right) => {
                left.is_pool() && right.is_pool()
            }
            Self::Binary(left, Operator::AddEach | Operator::SubtractEach, _) => left.is_pool(),
            Self::Number(_) | Self::Negated(_) | Self::Binary(..) => false,
        }
    }

    /// A sum of nothing but dice keeps them apart, to be counted.
    pub fn pooled(self) -> Self {
        match self {
            _ if !self.is_pool() => self,
            Self::Bracketed(term) => term.pooled(),
            Self::Binary(left, Operator::Add, right) => {
                Self::Binary(left.pooled().into(), Operator::Pool, right.pooled().into())
            }
            other => other,
        }
    }

    /// The dice of the count that it starts with, outside any brackets.
    pub fn leading_count(&mut self) -> Option<&mut Self> {
        let Self::Binary(left, operator, _) = self else {
            return None;
        };
        if operator.counts() && !left.has_count() {
            return Some(left);
        }
        left.leading_count()
    }

    pub fn has_count(&self) -> bool {
        match self {
            Self::Number(_) | Self::Dice(_) => false,
            Self::Negated(term) | Self::Bracketed(term) => term.has_count(),
            Self::Binary(left, operator, right) => {
                operator.counts() || left.has_count() || right.has_count()
            }
        }
    }

    pub fn dice(&self) -> u32 {
        match self {
            Self::Number(_) => 0,
            Self::Dice(handful) => handful.count.into(),
            Self::Negated(term) | Self::Bracketed(term) => term.dice(),
            Self::Binary(left, _, right) => left.dice() + right.dice(),
        }
    }
}

impl Comparison {
    fn holds(self, left: f64, right: f64) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::AtLeast => left >= right,
            Self::Greater => left > right,
        }
    }
}

struct Cup<'a> {
    dice: &'a mut dyn Dice,
    spare: u32,
    cut_short: bool,
    throws: Vec<Throw>,
}

impl Cup<'_> {
    fn sum(&mut self, term: &Term) -> Result<f64, Undefined> {
        bounded_sum(&self.values(term)?)
    }

    /// Dice keep their separate values until an operator needs their sum.
    fn values(&mut self, term: &Term) -> Result<Vec<f64>, Undefined> {
        let (left, operator, right) = match term {
            Term::Number(number) => return Ok(vec![f64::from(*number)]),
            Term::Dice(handful) => return Ok(self.throw(handful)),
            Term::Negated(term) => return Ok(vec![-self.sum(term)?]),
            Term::Bracketed(term) => return self.values(term),
            Term::Binary(left, Operator::Pool, right) => {
                return Ok([self.values(left)?, self.values(right)?].concat());
            }
            Term::Binary(left, operator, right) => (self.values(left)?, operator, self.sum(right)?),
        };
        let sum = bounded_sum(&left)?;
        let count = |passes: &dyn Fn(f64) -> bool| {
            vec![left.iter().filter(|&&value| passes(value)).count() as f64]
        };
        Ok(match operator {
            Operator::Add | Operator::Pool => vec![sum + right],
            Operator::Subtract => vec![sum - right],
            Operator::Multiply => vec![sum * right],
            Operator::Divide if right == 0.0 => return Err(Undefined::DivisionByZero),
            Operator::Divide => vec![sum / right],
            Operator::AddEach => left.iter().map(|value| value + right).collect(),
            Operator::SubtractEach => left.iter().map(|value| value - right).collect(),
            Operator::CountAtLeast => count(&|value| value >= right),
            Operator::CountAtMost => count(&|value| value <= right),
        })
    }

    fn throw(&mut self, handful: &Handful) -> Vec<f64> {
        let mut faces = Vec::new();
        let mut due = usize::from(handful.count);
        while faces.len() < due {
            let face = match handful.shape {
                Shape::Sides(sides) => i32::from(self.dice.roll(sides)),
                Shape::Fate => i32::from(self.dice.roll(3)) - 2,
            };
            faces.push(face);
            if handful.explodes.is_some_and(|from| face >= from.into()) {
                if self.spare == 0 {
                    self.cut_short = true;
                } else {
                    self.spare -= 1;
                    due += 1;
                }
            }
        }

        let mut ascending: Vec<usize> = (0..due).collect();
        ascending.sort_by_key(|&index| faces[index]);
        let some = |count: u16| usize::from(count).min(due);
        let dropped = match handful.selection {
            None => &[],
            Some(Selection::KeepHighest(count)) => &ascending[..due - some(count)],
            Some(Selection::KeepLowest(count)) => &ascending[some(count)..],
            Some(Selection::DropHighest(count)) => &ascending[due - some(count)..],
            Some(Selection::DropLowest(count)) => &ascending[..some(count)],
        };
        let kept = (0..due)
            .filter(|index| !dropped.contains(index))
            .map(|index| f64::from(faces[index]))
            .collect();
        self.throws.push(Throw {
            shape: handful.shape,
            faces,
            dropped: dropped.to_vec(),
            marked_from: handful.marked_from,
        });
        kept
    }
}

fn bounded_sum(values: &[f64]) -> Result<f64, Undefined> {
    let sum = values.iter().fold(0.0, |sum, value| sum + value);
    if sum.abs() <= MAX_TOTAL {
        Ok(sum)
    } else {
        Err(Undefined::Overflow)
    }
}
