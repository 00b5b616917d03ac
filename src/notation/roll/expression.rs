//! The formula of a roll: `3#4d6d1+2 >= 12`.

use crate::{
    limits::Limit,
    notation::{Mistake, Quantity},
    resolver::formula::{Comparison, Formula, Handful, Operator, Selection, Shape, Term},
};

const SUMS: [(&str, Operator); 5] = [
    ("+", Operator::Add),
    ("-", Operator::Subtract),
    ("−", Operator::Subtract),
    ("–", Operator::Subtract),
    ("—", Operator::Subtract),
];
const PRODUCTS: [(&str, Operator); 6] = [
    ("*", Operator::Multiply),
    ("×", Operator::Multiply),
    ("x", Operator::Multiply),
    ("X", Operator::Multiply),
    ("/", Operator::Divide),
    ("÷", Operator::Divide),
];
const ON_EACH_DIE: [(&str, Operator); 4] = [
    ("++", Operator::AddEach),
    ("--", Operator::SubtractEach),
    (">>", Operator::CountAtLeast),
    ("<<", Operator::CountAtMost),
];
const COMPARISONS: [(&str, Comparison); 10] = [
    ("<=", Comparison::AtMost),
    ("≤", Comparison::AtMost),
    ("=<", Comparison::AtMost),
    (">=", Comparison::AtLeast),
    ("≥", Comparison::AtLeast),
    ("=>", Comparison::AtLeast),
    ("<", Comparison::Less),
    (">", Comparison::Greater),
    ("==", Comparison::Equal),
    ("=", Comparison::Equal),
];
const MINUS: [char; 4] = ['-', '−', '–', '—'];

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// `d6`, `d%` or `dF`.
fn starts_die(text: &str) -> bool {
    text.strip_prefix(['d', 'D']).is_some_and(|rest| {
        let fate = rest
            .strip_prefix(['f', 'F'])
            .is_some_and(|rest| !rest.starts_with(['a', 'e', 'i', 'o', 'u']));
        fate || rest.starts_with(|c| is_digit(c) || c == '%')
    })
}

/// The `d` of `2d+3`, which has six sides.
fn starts_bare_die(text: &str) -> bool {
    text.strip_prefix(['d', 'D'])
        .is_some_and(|rest| !rest.starts_with(|c: char| c.is_alphanumeric() || "'’".contains(c)))
}

/// Where the first die starts, with its count.
pub fn first_die(text: &str) -> Option<usize> {
    let starts_word = |at: usize| !text[..at].ends_with(char::is_alphanumeric);
    text.char_indices().map(|(at, _)| at).find(|&at| {
        let after_count = text[at..].trim_start_matches(is_digit);
        let has_count = after_count.len() < text.len() - at;
        starts_word(at) && (starts_die(after_count) || (has_count && starts_bare_die(after_count)))
    })
}

pub fn starts_operand(text: &str) -> bool {
    let operand = text.trim_start_matches(|c| " (+".contains(c) || MINUS.contains(&c));
    operand.starts_with(is_digit) || starts_die(operand)
}

/// Such as `kh1`, `dl` or `r1`, away from any dice.
pub fn starts_modifier(text: &str) -> bool {
    let word = text
        .split(|c: char| !c.is_alphanumeric())
        .next()
        .unwrap_or_default()
        .to_ascii_lowercase();
    let letters = word.trim_end_matches(is_digit);
    let has_number = letters.len() < word.len();
    matches!(letters, "kh" | "kl" | "dh" | "dl")
        || (has_number && matches!(letters, "k" | "d" | "c" | "r" | "rr" | "x"))
}

pub struct Reader<'a> {
    pub rest: &'a str,
    /// Such as `[fogo]`, as they stand between the terms.
    pub labels: Vec<&'a str>,
    depth: usize,
    /// Some dice were written with their count attached, so that in `d20+5 d6` the 5 is no count.
    has_tight_dice: bool,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            rest: text,
            labels: Vec::new(),
            depth: 0,
            has_tight_dice: false,
        }
    }

    pub fn formula(&mut self) -> Result<Formula, Mistake> {
        let mut repeats = 1;
        if let Some((count, rest)) = self.rest.split_once('#')
            && let count = count.trim_end()
            && !count.is_empty()
            && count.chars().all(is_digit)
        {
            repeats = Quantity::REPEATS.parse(count)?;
            self.rest = rest;
        }
        let term = self.sum()?;
        let goal = match self.operator(&COMPARISONS) {
            Some(comparison) => Some((comparison, self.sum()?)),
            None => None,
        };
        Ok(Formula {
            repeats,
            term,
            goal,
        })
    }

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
        for &(sign, operator) in operators {
            if let Some(rest) = self.rest.trim_start().strip_prefix(sign)
                && starts_operand(rest)
            {
                self.rest = rest;
                return Some(operator);
            }
        }
        None
    }

    /// A count takes in the dice that are added on its left, back to the last count.
    fn sum(&mut self) -> Result<Term, Mistake> {
        let mut terms: Vec<(Operator, Term)> = Vec::new();
        let mut uncounted = 0;
        let mut next = Some(Operator::Add);
        while let Some(mut sign) = next {
            let mut term = self.product()?;
            if let Some(counted) = term.leading_count() {
                let first_dice = terms[uncounted..]
                    .iter()
                    .position(|(_, term)| term.dice() > 0);
                for (earlier_sign, earlier) in terms
                    .split_off(first_dice.map_or(terms.len(), |at| uncounted + at))
                    .into_iter()
                    .rev()
                {
                    if sign != Operator::Add || !earlier.is_pool() {
                        return Err(Mistake::CountOfNumber);
                    }
                    let later = std::mem::replace(counted, Term::Number(0));
                    *counted = Term::Binary(earlier.pooled().into(), Operator::Pool, later.into());
                    sign = earlier_sign;
                }
            }
            if term.has_count() {
                uncounted = terms.len() + 1;
            }
            terms.push((sign, term));
            next = self.operator(&SUMS);
        }

        let mut terms = terms.into_iter();
        let first = terms.next().map_or(Term::Number(0), |(_, term)| term);
        Ok(terms.fold(first, |sum, (sign, term)| {
            Term::Binary(sum.into(), sign, term.into())
        }))
    }

    fn product(&mut self) -> Result<Term, Mistake> {
        let mut term = self.on_each_die()?;
        while let Some(operator) = self.operator(&PRODUCTS) {
            term = Term::Binary(term.into(), operator, self.on_each_die()?.into());
        }
        Ok(term)
    }

    fn on_each_die(&mut self) -> Result<Term, Mistake> {
        let mut term = self.operand()?;
        while let Some(operator) = self.operator(&ON_EACH_DIE) {
            if operator.counts() {
                if term.dice() == 0 {
                    return Err(Mistake::CountOfNumber);
                }
                term = term.pooled();
            }
            term = Term::Binary(term.into(), operator, self.operand()?.into());
        }
        Ok(term)
    }

    fn operand(&mut self) -> Result<Term, Mistake> {
        let unsigned = self
            .rest
            .trim_start_matches(|c| " +".contains(c) || MINUS.contains(&c));
        let negated = self.rest[..self.rest.len() - unsigned.len()]
            .matches(MINUS)
            .count()
            % 2
            == 1;
        self.rest = unsigned;
        let term = if self.eat("(") {
            self.bracketed()?
        } else {
            self.dice_or_number()?
        };
        self.label();
        Ok(if negated {
            Term::Negated(term.into())
        } else {
            term
        })
    }

    fn bracketed(&mut self) -> Result<Term, Mistake> {
        self.depth += 1;
        Limit::Nesting.check(self.depth)?;
        let term = self.sum()?;
        self.rest = self.rest.trim_start();
        if !self.eat(")") {
            return Err(Mistake::Formula(self.rest.into()));
        }
        self.depth -= 1;
        Ok(Term::Bracketed(term.into()))
    }

    fn label(&mut self) {
        let start = self.rest.trim_start();
        if start.starts_with('[')
            && let Some(end) = start.find(']')
            && first_die(&start[..end]).is_none()
        {
            self.labels.push(&start[..=end]);
            self.rest = &start[end + 1..];
        }
    }

    fn dice_or_number(&mut self) -> Result<Term, Mistake> {
        let digits = self.digits();
        let spaced = self.rest.trim_start();
        let spaced_sides = spaced
            .strip_prefix("d ")
            .filter(|sides| sides.starts_with(is_digit));
        let is_tight = spaced.len() == self.rest.len();
        let shape = if starts_die(spaced) && (is_tight || !self.has_tight_dice) {
            self.has_tight_dice |= is_tight;
            self.rest = spaced;
            self.shape()?
        } else if let Some(sides) = spaced_sides {
            // `2d 6` could also be two d6 and a comment.
            if is_tight && digits.is_some() {
                return Err(Mistake::Formula(sides.into()));
            }
            self.rest = sides;
            self.sides()?
        } else if digits.is_some() && starts_bare_die(self.rest) {
            self.eat("d");
            Shape::Sides(6)
        } else {
            let digits = digits.ok_or_else(|| Mistake::Formula(self.rest.into()))?;
            return Ok(Term::Number(Quantity::CONSTANT.parse(digits)?));
        };
        let count = Quantity::FORMULA_DICE.parse(digits.unwrap_or("1"))?;
        Ok(Term::Dice(self.handful(count, shape)?))
    }

    fn shape(&mut self) -> Result<Shape, Mistake> {
        if self.eat("df") {
            return Ok(Shape::Fate);
        }
        if self.eat("d%") {
            return Ok(Shape::Sides(100));
        }
        self.eat("d");
        self.sides()
    }

    fn sides(&mut self) -> Result<Shape, Mistake> {
        Ok(Shape::Sides(
            Quantity::SIDES.parse(self.digits().unwrap_or_default())?,
        ))
    }

    fn handful(&mut self, count: u16, shape: Shape) -> Result<Handful, Mistake> {
        let mut handful = Handful {
            count,
            shape,
            explodes: None,
            selection: None,
            marked_from: None,
        };
        loop {
            let spaced = self.rest.trim_start();
            let keeps_or_drops = starts_modifier(spaced)
                && spaced.starts_with(['k', 'K', 'd', 'D'])
                && !starts_die(spaced);
            if keeps_or_drops && handful.selection.is_none() {
                self.rest = spaced;
            }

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
            } else if handful.marked_from.is_none()
                && self
                    .rest
                    .strip_prefix(['c', 'C'])
                    .is_some_and(|rest| rest.starts_with(is_digit))
            {
                self.eat("c");
                handful.marked_from =
                    Some(Quantity::CONSTANT.parse(self.digits().unwrap_or_default())?);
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
