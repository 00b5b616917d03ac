//! The chart of `/chances`. It has its own dark ground, so it reads the same in every theme.

use super::canvas::{Anchor, Canvas, WHITE};
use crate::{
    resolver::Odds,
    ui::{File, text::percent},
};

const MOST_BARS: usize = 11;
/// A tail that is less likely than this joins the bar next to it.
const TAIL: f64 = 0.01;

const WIDTH: f32 = 600.0;
const MARGIN: f32 = 22.0;
const ROW: f32 = 42.0;
const TEXT: f32 = 27.0;

#[derive(Debug, Clone, PartialEq)]
struct Bar {
    label: String,
    chance: f64,
    harmless: bool,
}

/// A few bars that between them hold every outcome. Dealing nothing always has its own.
fn bars(odds: &Odds) -> Vec<Bar> {
    let possible: Vec<(usize, f64)> = odds
        .chances
        .iter()
        .copied()
        .enumerate()
        .filter(|&(_, chance)| chance > 0.0)
        .collect();
    let (nothing, harm) = possible.split_at(
        possible
            .iter()
            .take_while(|&&(damage, _)| damage == 0)
            .count(),
    );
    let tail = |outcomes: &mut dyn Iterator<Item = &(usize, f64)>| {
        let sums = outcomes.scan(0.0, |sum, &(_, chance)| {
            *sum += chance;
            Some(*sum)
        });
        sums.take_while(|&sum| sum < TAIL).count()
    };
    let low = tail(&mut harm.iter());
    let high = harm.len() - tail(&mut harm.iter().rev());
    let step = high.saturating_sub(low).div_ceil(MOST_BARS).max(1);
    let cuts: Vec<usize> = [0]
        .into_iter()
        .chain((low + step..high).step_by(step))
        .chain([harm.len()])
        .collect();
    let groups = [nothing]
        .into_iter()
        .chain(cuts.windows(2).map(|cut| &harm[cut[0]..cut[1]]));
    let bar = |group: &[(usize, f64)]| {
        let first = group.first()?.0;
        let last = group.last()?.0;
        let label = match last {
            _ if first == last => first.to_string(),
            _ if Some(last) == possible.last().map(|&(most, _)| most) => format!("{first}+"),
            _ => format!("{first}–{last}"),
        };
        Some(Bar {
            label,
            chance: group.iter().map(|&(_, chance)| chance).sum(),
            harmless: last == 0,
        })
    };
    groups.filter_map(bar).collect()
}

fn chart(title: &str, bars: &[Bar], rgb: u32) -> Option<Vec<u8>> {
    let height = 2.0 * MARGIN + ROW * (bars.len() + 1) as f32;
    let mut canvas = Canvas::new(WIDTH as u32, height as u32)?;
    canvas.rectangle(0.0, 0.0, WIDTH, height, 0x1e1f22);
    canvas.text(
        title,
        (MARGIN, MARGIN + 14.0),
        TEXT,
        Anchor::Start,
        0xc4c9ce,
    );
    let left =
        MARGIN + 14.0 + 16.0 * bars.iter().map(|bar| bar.label.chars().count()).max()? as f32;
    let room = WIDTH - left - MARGIN - 108.0;
    let most = bars.iter().map(|bar| bar.chance).fold(0.0, f64::max);
    for (row, bar) in (1_u8..).zip(bars) {
        let y = MARGIN + ROW * (f32::from(row) + 0.5);
        let length = (room * (bar.chance / most) as f32).round().max(2.0);
        canvas.text(&bar.label, (left - 14.0, y), TEXT, Anchor::End, WHITE);
        canvas.rectangle(
            left,
            y - 15.0,
            length,
            30.0,
            if bar.harmless { 0x80848e } else { rgb },
        );
        canvas.text(
            &percent(bar.chance),
            (left + length + 12.0, y),
            TEXT,
            Anchor::Start,
            WHITE,
        );
    }
    canvas.png()
}

/// The chart as a file, with its numbers in words.
pub fn chart_file(name: &'static str, title: &str, odds: &Odds, rgb: u32) -> Option<File> {
    let bars = bars(odds);
    let told: Vec<String> = bars
        .iter()
        .map(|bar| format!("{}: {}", bar.label, percent(bar.chance)))
        .collect();
    let told = told.join("; ");
    let alt_text = Some(format!(
        "Gráfico de barras. {title} e a chance de cada total. {told}."
    ));
    Some(File {
        name,
        bytes: chart(title, &bars, rgb)?,
        alt_text,
    })
}
