//! The exact chances of a plain sum of dice, such as `2d6+3`.

use std::collections::BTreeMap;

use super::formula::{Formula, Handful, Operator, Shape, Term};

/// The sides of all its dice together.
const MOST_SIDES: u32 = 300;

type Chances = BTreeMap<i32, f64>;

impl Formula {
    /// Of each total, unless it is more than a plain sum.
    pub fn chances(&self) -> Option<Chances> {
        let mut sides_left = MOST_SIDES;
        let is_plain = self.repeats == 1 && self.goal.is_none();
        of_term(&self.term, &mut sides_left).filter(|_| is_plain)
    }
}

fn of_term(term: &Term, sides_left: &mut u32) -> Option<Chances> {
    match term {
        Term::Number(number) => Some(Chances::from([((*number).into(), 1.0)])),
        Term::Dice(Handful {
            count,
            shape: Shape::Sides(sides),
            explodes: None,
            selection: None,
            ..
        }) => {
            *sides_left = sides_left.checked_sub(u32::from(*count) * u32::from(*sides))?;
            let die = (1..=*sides)
                .map(|face| (face.into(), 1.0 / f64::from(*sides)))
                .collect();
            Some((0..*count).fold(Chances::from([(0, 1.0)]), |total, _| sum(&total, &die, 1)))
        }
        Term::Bracketed(inner) => of_term(inner, sides_left),
        Term::Binary(left, operator @ (Operator::Add | Operator::Subtract), right) => {
            let sign = if *operator == Operator::Add { 1 } else { -1 };
            Some(sum(
                &of_term(left, sides_left)?,
                &of_term(right, sides_left)?,
                sign,
            ))
        }
        Term::Dice(_) | Term::Negated(_) | Term::Binary(..) => None,
    }
}

fn sum(left: &Chances, right: &Chances, sign: i32) -> Chances {
    let mut total = Chances::new();
    for (first, first_chance) in left {
        for (second, second_chance) in right {
            *total.entry(first + sign * second).or_default() += first_chance * second_chance;
        }
    }
    total
}
