//! One side's dice, phase by phase.

use crate::{
    play::view::{abilities, games::d8::bears_on},
    resolver::d8::{Change, Clause, Colour, Face, Grade, Roll},
    ui::{
        DiceStyle,
        text::{dotted, escape, successes, when},
    },
};

/// Nothing limits how often dice are modified, so only the latest are spelt out.
const MODIFICATIONS: usize = 5;

#[derive(Clone, Copy)]
pub struct Tray<'a> {
    pub colour: Colour,
    pub roll: &'a Roll,

    pub is_open: bool,
    pub style: DiceStyle<'a>,
}

impl Tray<'_> {
    /// Only on the first roll is a critical more than a success.
    fn die(&self, face: Face, first: bool) -> String {
        let grade = match self.roll.pool.grade(face) {
            Grade::Critical if !first => Grade::Success,
            grade => grade,
        };
        self.style.d8(self.colour, face, grade)
    }

    fn row(&self, faces: impl Iterator<Item = Face>, first: bool) -> String {
        faces
            .map(|face| self.die(face, first))
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn sorted(&self, faces: &[Face], first: bool) -> String {
        let mut faces = faces.to_vec();
        faces.sort();
        self.row(faces.into_iter(), first)
    }

    pub fn final_dice(&self) -> String {
        self.sorted(&self.roll.faces(), false)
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

    /// `heading` names the first roll.
    pub fn phases(&self, heading: &str) -> Vec<String> {
        let roll = self.roll;
        let failures = roll
            .faces()
            .iter()
            .filter(|&&face| face == Face::FAILURE)
            .count();
        let criticals = when(
            !roll.added().is_empty(),
            &format!("**Críticos** + {}", self.sorted(roll.added(), false)),
        );
        let locked = when(
            failures > 0,
            &format!(
                "**Falhas** {}",
                crate::ui::text::count(failures, "travada", "travadas")
            ),
        );
        let notes = self.notes();
        let mut lines = vec![
            format!("{heading} {}", self.sorted(roll.first(), true)),
            when(!notes.is_empty(), &format!("-# {notes}")),
            dotted([criticals, locked]),
        ];

        let rerolled = |face: fn(&Change) -> Face| self.row(roll.rerolls().map(face), false);
        if roll.rerolls().next().is_some() {
            lines.push(format!(
                "**Rerrolagem** {} → {}",
                rerolled(|change| change.from),
                rerolled(|change| change.to)
            ));
        }
        let modified: Vec<_> = roll
            .changes()
            .iter()
            .filter_map(|change| Some((change, change.by.as_ref()?)))
            .collect();
        for (change, by) in &modified[modified.len().saturating_sub(MODIFICATIONS)..] {
            lines.push(format!(
                "{} → {} modificado por {}",
                self.die(change.from, false),
                self.die(change.to, false),
                escape(by)
            ));
        }
        // Whoever may still reroll needs to see what they have.
        if !roll.changes().is_empty() && self.is_open && !roll.is_kept() {
            lines.push(format!("**Ficou** {}", self.final_dice()));
        }
        lines.retain(|line| !line.is_empty());
        lines
    }

    pub fn effects(&self, hurt: Option<bool>) -> String {
        let fired = abilities::fired(self.roll.fired(), hurt);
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
        dotted([format!("🛡️ **{}**", successes(roll.successes())), covered])
    }
}
