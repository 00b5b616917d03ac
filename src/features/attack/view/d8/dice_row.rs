//! One side's dice, phase by phase.

use crate::{
    resolver::{
        Guard, Guarded, Side,
        d8::{Change, Clause, Colour, Face, Grade, Roll},
    },
    ui::{
        DiceStyle, text,
        text::{dotted, escape, small, successes, when},
    },
    view::{abilities, games::d8::bears_on},
};

/// Nothing limits how often dice are modified, so only the latest are spelt out.
const MODIFICATIONS: usize = 5;

/// More than these would take three rows of a phone.
const LARGE_DICE: usize = 14;

#[derive(Clone, Copy)]
pub struct Tray<'a> {
    pub colour: Colour,
    pub roll: &'a Roll,
    /// The guards that its one target does not meet.
    pub unmet: &'a [Guard],
    pub style: DiceStyle<'a>,
}

impl Tray<'_> {
    pub fn size(&self) -> String {
        if self.roll.pool.is_helpless {
            "indefeso".into()
        } else {
            text::dice(self.roll.pool.size.get())
        }
    }

    /// As they now stand, lowest first.
    pub fn final_dice(&self) -> String {
        let roll = self.roll;
        let mut dice = Vec::new();
        for (place, &face) in roll.faces().iter().enumerate() {
            // Only a die of the first roll adds another.
            let is_as_rolled = roll.first().get(place) == Some(&face);
            let grade = match roll.pool.grade(face) {
                Grade::Critical if !is_as_rolled => Grade::Success,
                grade => grade,
            };
            dice.push((face, grade));
        }
        dice.sort_by_key(|&(face, _)| face);
        let drawn: Vec<String> = dice
            .into_iter()
            .map(|(face, grade)| self.style.d8(self.colour, face, grade))
            .collect();
        drawn.join(" ")
    }

    /// The dice, what they count, and how they came to be.
    pub fn section(&self, summary: String, hurt: Option<bool>) -> Vec<String> {
        // A heading is bold throughout, and would hide which digits are successes.
        if self.roll.pool.is_helpless {
            return vec![format!("🛡️ {summary}")];
        }
        let is_large = self
            .style
            .faces
            .is_some_and(crate::ui::Emojis::are_all_there)
            && self.roll.faces().len() <= LARGE_DICE;
        let icon = match self.roll.pool.side {
            Side::Attack => "⚔️",
            Side::Defence => "🛡️",
        };
        let mut lines = vec![
            format!("{}{icon} {}", when(is_large, "### "), self.final_dice()),
            summary,
        ];
        lines.extend(self.phases().into_iter().chain([self.notes()]).map(small));
        lines.push(self.effects(hurt));
        lines
    }

    fn phases(&self) -> Vec<String> {
        let roll = self.roll;
        let mut first = roll.first().to_vec();
        first.sort();
        let has_changed = !roll.added().is_empty() || !roll.changes().is_empty();
        let first = format!("Primeira jogada {}", digits("", first));
        let criticals = format!("Críticos {}", digits("+", roll.added().iter().copied()));
        let failures = roll
            .faces()
            .iter()
            .filter(|&&face| face == Face::FAILURE)
            .count();
        let rerolled = |face: fn(&Change) -> Face| digits("", roll.rerolls().map(face));
        let rerolls = format!(
            "Rerrolagem {} → {}",
            rerolled(|change| change.from),
            rerolled(|change| change.to)
        );
        let earlier = dotted([
            first.trim_end().into(),
            when(!roll.added().is_empty(), &criticals),
        ]);
        let later = dotted([
            when(failures > 0, &format!("Falhas {failures}")),
            when(roll.rerolls().next().is_some(), &rerolls),
        ]);
        let mut lines = if has_changed {
            vec![earlier, later]
        } else {
            vec![dotted([earlier, later])]
        };
        let modified: Vec<_> = roll
            .changes()
            .iter()
            .filter_map(|change| Some((change, change.by.as_ref()?)))
            .collect();
        for (change, by) in &modified[modified.len().saturating_sub(MODIFICATIONS)..] {
            lines.push(format!(
                "{} → {} modificado por {}",
                change.from,
                change.to,
                escape(by)
            ));
        }
        lines
    }

    pub fn hits(&self) -> String {
        dotted([
            format!("**{}**", successes(self.roll.successes())),
            when(self.roll.faces().contains(&Face::WILD), "🃏 Curinga"),
        ])
    }

    /// What bears on the roll. Once it is kept, its triggers have fired or not.
    pub fn notes(&self) -> String {
        let is_shown = |clause: &&Clause| clause.trigger().is_none() || !self.roll.is_kept();
        let pool = &self.roll.pool;
        dotted(
            pool.clauses
                .iter()
                .filter(is_shown)
                .map(escape)
                .chain(bears_on(pool)),
        )
    }

    pub fn effects(&self, hurt: Option<bool>) -> String {
        let fired = abilities::fired(
            self.roll.fired().filter(|(one, _)| {
                one.effect
                    .guard
                    .as_ref()
                    .is_none_or(|guard| !self.unmet.contains(guard))
            }),
            hurt,
        );
        when(
            self.roll.is_kept() && !fired.is_empty(),
            &format!("**Efeitos** {fired}"),
        )
    }

    pub fn blocks(&self) -> String {
        let roll = self.roll;
        let covered = when(
            roll.is_kept() && roll.is_covered(),
            &format!("com cobertura, **{}**", successes(roll.successes() + 1)),
        );
        dotted([format!("**{}**", successes(roll.successes())), covered])
    }
}

fn digits(sign: &str, faces: impl IntoIterator<Item = Face>) -> String {
    faces
        .into_iter()
        .map(|face| format!("{sign}{face}"))
        .collect::<Vec<_>>()
        .join(" ")
}
