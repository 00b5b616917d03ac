//! Ordinary rolls in Rollem's notation: `3#4d6d1+2 a comment`.

use super::{Mistake, Quantity};
use crate::{
    limits::Limit,
    name,
    resolver::formula::{Comparison, Formula, Handful, Operator, Selection, Shape, Term},
};

#[derive(Debug, Clone, PartialEq)]
pub struct DiceLine {
    pub formula: Formula,
    /// The formula as it was typed.
    pub text: String,
    pub comment: String,
}

/// Loosest first.
const OPERATORS: [&[(&str, Operator)]; 3] = [
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[
        ("*", Operator::Multiply),
        ("×", Operator::Multiply),
        ("/", Operator::Divide),
        ("÷", Operator::Divide),
    ],
    &[
        ("++", Operator::AddEach),
        ("--", Operator::SubtractEach),
        (">>", Operator::CountAtLeast),
        ("<<", Operator::CountAtMost),
    ],
];

const COMPARISONS: [(&str, Comparison); 5] = [
    ("<=", Comparison::AtMost),
    (">=", Comparison::AtLeast),
    ("<", Comparison::Less),
    (">", Comparison::Greater),
    ("=", Comparison::Equal),
];

pub fn dice_line(text: &str) -> Result<DiceLine, Mistake> {
    Limit::PlayLength.check(text.chars().count())?;
    let text = name::tidy(&text.replace('−', "-"));
    let mut reader = Reader {
        rest: &text,
        depth: 0,
    };
    let mut repeats = 1;
    if let Some((count, rest)) = text.split_once('#')
        && is_digits(count.trim_end())
    {
        repeats = Quantity::REPEATS.parse(count.trim_end())?;
        reader.rest = rest;
    }

    let term = reader.term(0)?;
    let goal = match reader.operator(&COMPARISONS) {
        Some(comparison) => Some((comparison, reader.term(0)?)),
        None => None,
    };
    let comment = reader.rest.trim_start();
    // A sign with nothing after it, or a second comparison, is a slip and not a comment.
    let dangling =
        comment.chars().all(|c| "+-*/<>= ".contains(c)) || reader.operator(&COMPARISONS).is_some();
    if !comment.is_empty() && (dangling || !reader.rest.starts_with(' ')) {
        return Err(Mistake::Formula(comment.into()));
    }
    let formula = Formula {
        repeats,
        term,
        goal,
    };
    Limit::FormulaDice.check(formula.dice() as usize)?;
    Ok(DiceLine {
        formula,
        text: text[..text.len() - reader.rest.len()].into(),
        comment: comment.into(),
    })
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn starts_die(text: &str) -> bool {
    text.strip_prefix(['d', 'D']).is_some_and(|rest| {
        let fate = rest
            .strip_prefix(['f', 'F'])
            .is_some_and(|rest| !rest.starts_with(['a', 'e', 'i', 'o', 'u']));
        fate || rest.starts_with(|c: char| c.is_ascii_digit() || c == '%')
    })
}

struct Reader<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn eat(&mut self, prefix: &str) -> bool {
        let found = self
            .rest
            .get(..prefix.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(prefix));
        if found {
            self.rest = &self.rest[prefix.len()..];
        }
        found
    }

    fn digits(&mut self) -> Option<&'a str> {
        let (digits, rest) = self
            .rest
            .split_at(self.rest.bytes().take_while(u8::is_ascii_digit).count());
        self.rest = rest;
        (!digits.is_empty()).then_some(digits)
    }

    /// An operator counts only if an operand follows: in `d20 - ataque` it starts the comment.
    fn operator<T: Copy>(&mut self, operators: &[(&str, T)]) -> Option<T> {
        operators.iter().find_map(|&(sign, operator)| {
            let rest = self.rest.trim_start().strip_prefix(sign)?;
            let operand = rest.trim_start_matches([' ', '(', '-', '+']);
            (operand.starts_with(|c: char| c.is_ascii_digit()) || starts_die(operand)).then(|| {
                self.rest = rest;
                operator
            })
        })
    }

    fn term(&mut self, level: usize) -> Result<Term, Mistake> {
        let Some(operators) = OPERATORS.get(level) else {
            return self.operand();
        };
        let mut term = self.term(level + 1)?;
        while let Some(operator) = self.operator(operators) {
            term = Term::Binary(term.into(), operator, self.term(level + 1)?.into());
        }
        Ok(term)
    }

    fn operand(&mut self) -> Result<Term, Mistake> {
        let unsigned = self.rest.trim_start_matches([' ', '-', '+']);
        let negated = self.rest[..self.rest.len() - unsigned.len()]
            .matches('-')
            .count()
            % 2
            == 1;
        self.rest = unsigned;
        let term = if self.eat("(") {
            self.depth += 1;
            Limit::Nesting.check(self.depth)?;
            let term = self.term(0)?;
            self.rest = self.rest.trim_start();
            if !self.eat(")") {
                return Err(Mistake::Formula(self.rest.into()));
            }
            self.depth -= 1;
            term
        } else {
            let digits = self.digits();
            if starts_die(self.rest) {
                Term::Dice(self.handful(Quantity::FORMULA_DICE.parse(digits.unwrap_or("1"))?)?)
            } else {
                Term::Number(
                    Quantity::CONSTANT
                        .parse(digits.ok_or_else(|| Mistake::Formula(self.rest.into()))?)?,
                )
            }
        };
        Ok(if negated {
            Term::Negated(term.into())
        } else {
            term
        })
    }

    fn handful(&mut self, count: u16) -> Result<Handful, Mistake> {
        let shape = if self.eat("df") {
            Shape::Fate
        } else if self.eat("d%") {
            Shape::Sides(100)
        } else {
            self.eat("d");
            Shape::Sides(Quantity::SIDES.parse(self.digits().unwrap_or_default())?)
        };
        let mut handful = Handful {
            count,
            shape,
            explodes: None,
            selection: None,
        };
        loop {
            if let (Shape::Sides(sides), None) = (shape, handful.explodes)
                && self.eat("!")
            {
                let from = self
                    .digits()
                    .map_or(Ok(sides), |digits| Quantity::CONSTANT.parse(digits))?;
                if from < 2 {
                    return Err(Mistake::EndlessExplosion);
                }
                handful.explodes = Some(from);
            } else if handful.selection.is_none()
                && let Some(selection) = self.selection()?
            {
                handful.selection = Some(selection);
            } else if !self.eat("ns") {
                // `ns` asks for unsorted dice, which they always are.
                return Ok(handful);
            }
        }
    }

    fn selection(&mut self) -> Result<Option<Selection>, Mistake> {
        let select = if self.eat("kl") {
            Selection::KeepLowest
        } else if self.eat("kh") || self.eat("k") {
            Selection::KeepHighest
        } else if self.eat("dh") {
            Selection::DropHighest
        } else if self.eat("dl") || self.eat("d") {
            Selection::DropLowest
        } else {
            return Ok(None);
        };
        Ok(Some(select(
            Quantity::CONSTANT.parse(self.digits().unwrap_or("1"))?,
        )))
    }
}
