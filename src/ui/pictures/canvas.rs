//! Shapes and text on a bitmap.

use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform,
};
use ttf_parser::OutlineBuilder;

const FONT: &[u8] = include_bytes!("../../../assets/NotoSans-Bold.ttf");

pub const WHITE: u32 = 0xffffff;

/// Which part of a text stands at the given place.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

pub struct Canvas {
    pixmap: Pixmap,
    font: ttf_parser::Face<'static>,
}

fn paint(rgb: u32) -> Paint<'static> {
    let [_, red, green, blue] = rgb.to_be_bytes();
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

fn path(points: &[(f32, f32)]) -> Option<Path> {
    let mut path = PathBuilder::new();
    let (&(x, y), rest) = points.split_first()?;
    path.move_to(x, y);
    rest.iter().for_each(|&(x, y)| path.line_to(x, y));
    path.close();
    path.finish()
}

impl Canvas {
    pub fn new(width: u32, height: u32) -> Option<Self> {
        Some(Self {
            pixmap: Pixmap::new(width, height)?,
            font: ttf_parser::Face::parse(FONT, 0).ok()?,
        })
    }

    fn fill(&mut self, path: Option<&Path>, rgb: u32, transform: Transform) {
        if let Some(path) = path {
            self.pixmap
                .fill_path(path, &paint(rgb), FillRule::Winding, transform, None);
        }
    }

    pub fn rectangle(&mut self, x: f32, y: f32, width: f32, height: f32, rgb: u32) {
        if let Some(rect) = Rect::from_xywh(x, y, width, height) {
            self.pixmap
                .fill_rect(rect, &paint(rgb), Transform::identity(), None);
        }
    }

    pub fn circle(&mut self, x: f32, y: f32, radius: f32, rgb: u32) {
        self.fill(
            PathBuilder::from_circle(x, y, radius).as_ref(),
            rgb,
            Transform::identity(),
        );
    }

    /// A polygon, grown by `margin` with round corners.
    pub fn polygon(&mut self, points: &[(f32, f32)], margin: f32, rgb: u32) {
        let Some(path) = path(points) else { return };
        self.fill(Some(&path), rgb, Transform::identity());
        let stroke = Stroke {
            width: 2.0 * margin,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        self.pixmap
            .stroke_path(&path, &paint(rgb), &stroke, Transform::identity(), None);
    }

    /// `y` is the middle of a digit's height.
    pub fn text(&mut self, text: &str, (x, y): (f32, f32), size: f32, anchor: Anchor, rgb: u32) {
        let mut pen = Pen {
            path: PathBuilder::new(),
            x: 0.0,
        };
        for glyph in text.chars().filter_map(|c| self.font.glyph_index(c)) {
            self.font.outline_glyph(glyph, &mut pen);
            pen.x += f32::from(self.font.glyph_hor_advance(glyph).unwrap_or(0));
        }
        let scale = size / f32::from(self.font.units_per_em());
        let shift = match anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => pen.x / 2.0,
            Anchor::End => pen.x,
        };
        let transform =
            Transform::from_row(scale, 0.0, 0.0, -scale, x - shift * scale, y + 0.357 * size);
        self.fill(pen.path.finish().as_ref(), rgb, transform);
    }

    pub fn png(&self) -> Option<Vec<u8>> {
        self.pixmap.encode_png().ok()
    }
}

/// Lays glyph outlines side by side.
struct Pen {
    path: PathBuilder,
    x: f32,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.x + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.x + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.x + x1, y1, self.x + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path
            .cubic_to(self.x + x1, y1, self.x + x2, y2, self.x + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
