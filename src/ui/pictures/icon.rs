//! Dice faces, drawn to be read at the size of a letter. Shape tells the grades apart, not only
//! colour: a success is solid, a miss hollow, a critical a star, the Curinga a diamond, and a Falha
//! struck through.

use std::f32::consts::TAU;

use super::canvas::{Anchor, Canvas, WHITE};
use crate::{
    resolver::d8::{Colour, Face, Grade},
    ui::text::GREY,
};

const SIZE: u32 = 128;
const MIDDLE: f32 = 64.0;
const DARK: u32 = 0x1e1f22;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Icon {
    D8(Colour, Face, Grade),
    D6(u16),
}

impl Icon {
    /// Every face in every grade that some clause can give it.
    pub fn all() -> impl Iterator<Item = Self> {
        let grades = |face| {
            let lowest = if face == Face::FAILURE {
                Some(Grade::Failure)
            } else {
                (face != Face::CRITICAL).then_some(Grade::Miss)
            };
            lowest
                .into_iter()
                .chain([Grade::Success, Grade::Critical])
                .map(move |grade| (face, grade))
        };
        let d8 = move |colour| {
            Face::all()
                .flat_map(grades)
                .map(move |(face, grade)| Self::D8(colour, face, grade))
        };
        Colour::ALL
            .into_iter()
            .flat_map(d8)
            .chain((1..=6).map(Self::D6))
    }

    /// Short, as it counts against a message's length. Uploaded emojis are found again by it, so
    /// new drawings need new names.
    pub fn name(self) -> String {
        match self {
            Self::D6(face) => format!("w{face}d"),
            Self::D8(colour, face, grade) => {
                let grade = match grade {
                    Grade::Failure => 'f',
                    Grade::Miss => 'm',
                    Grade::Success => 's',
                    Grade::Critical => 'c',
                };
                format!("{}{face}{grade}", ['r', 'y', 'b'][colour as usize])
            }
        }
    }

    pub fn png(self) -> Option<Vec<u8>> {
        let mut canvas = Canvas::new(SIZE, SIZE)?;
        match self {
            Self::D8(colour, face, grade) => d8(&mut canvas, colour, face, grade),
            Self::D6(face) => d6(&mut canvas, face),
        }
        canvas.png()
    }
}

pub fn rgb(colour: Colour) -> u32 {
    match colour {
        Colour::Red => 0xdc3545,
        Colour::Yellow => 0xf5b917,
        Colour::Blue => 0x2f7bf0,
    }
}

/// Corners around the middle, from the top, at each of `radii` in turn.
fn ring(corners: u8, radii: &[f32]) -> Vec<(f32, f32)> {
    let corner = |(index, radius): (u8, &f32)| {
        let (sin, cos) = (TAU * f32::from(index) / f32::from(corners)).sin_cos();
        (MIDDLE + radius * sin, MIDDLE - radius * cos)
    };
    (0..corners).zip(radii.iter().cycle()).map(corner).collect()
}

fn shade(rgb: u32) -> u32 {
    u32::from_be_bytes(rgb.to_be_bytes().map(|channel| channel - channel / 5))
}

fn d8(canvas: &mut Canvas, colour: Colour, face: Face, grade: Grade) {
    let rgb = rgb(colour);
    let outline = |radius: f32| match grade {
        Grade::Critical => ring(16, &[radius, 0.74 * radius]),
        _ if face == Face::WILD => ring(4, &[radius]),
        _ => ring(6, &[radius]),
    };
    let mut ink = if colour == Colour::Yellow {
        DARK
    } else {
        WHITE
    };
    match grade {
        Grade::Miss | Grade::Failure => {
            canvas.polygon(
                &outline(57.0),
                5.0,
                if grade == Grade::Miss {
                    shade(rgb)
                } else {
                    GREY
                },
            );
            canvas.polygon(&outline(49.0), 4.0, DARK);
            ink = 0xb5bac1;
        }
        Grade::Success if face != Face::WILD => {
            // An octahedron seen face on: a triangle within a hexagon.
            canvas.polygon(&outline(58.0), 5.0, shade(rgb));
            canvas.polygon(&ring(3, &[58.0]), 5.0, rgb);
        }
        Grade::Success | Grade::Critical => canvas.polygon(&outline(60.0), 4.0, rgb),
    }
    if grade == Grade::Failure {
        canvas.polygon(&[(24.0, 100.0), (104.0, 28.0)], 6.0, rgb);
    }
    let y = if face == Face::WILD {
        MIDDLE + 5.0
    } else {
        MIDDLE
    };
    canvas.text(
        &face.to_string(),
        (MIDDLE, y),
        if face == Face::WILD { 80.0 } else { 88.0 },
        Anchor::Middle,
        ink,
    );
}

fn d6(canvas: &mut Canvas, face: u16) {
    let square = [(26.0, 26.0), (102.0, 26.0), (102.0, 102.0), (26.0, 102.0)];
    canvas.polygon(&square, 22.0, GREY);
    canvas.polygon(&square, 17.0, WHITE);
    let pairs = [(2, (-1.0, 1.0)), (4, (1.0, 1.0)), (6, (1.0, 0.0))]
        .into_iter()
        .filter(|&(from, _)| face >= from);
    let pips = pairs
        .flat_map(|(_, (x, y))| [(x, y), (-x, -y)])
        .chain((face % 2 == 1).then_some((0.0, 0.0)));
    for (x, y) in pips {
        canvas.circle(MIDDLE + 28.0 * x, MIDDLE + 30.0 * y, 12.5, DARK);
    }
}
