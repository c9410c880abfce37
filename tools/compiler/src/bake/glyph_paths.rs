//! Drawing the glyphs that fontdue cannot, with tiny-skia: those of a variable font, and those that
//! have colours of their own.

use super::font_file::LoadedFont;
use super::outlines::BitmapBox;
use super::picture::Picture;
use harfrust::font::glyph::bitmap::Pixels;
use harfrust::font::glyph::color::{self, Brush, ColorStop, CompositeMode, Extend, PaintSink};
use harfrust::font::glyph::outline::{DrawMemory, DrawOptions, PathSink};
use harfrust::{Font, GlyphId};
use resvg::tiny_skia::{
    BlendMode, Color, FillRule, FilterQuality, GradientStop, IntSize, LinearGradient, Mask, Paint,
    Path, PathBuilder, Pixmap, PixmapPaint, Point, RadialGradient, Rect, Shader, SpreadMode,
    SweepGradient, Transform,
};
use subset_fonts::types::{self, BoundingBox, Matrix};

/// One glyph of a font, and the pixels that it is to fill.
#[derive(Clone, Copy)]
pub(super) struct GlyphCanvas<'a> {
    pub file: &'a LoadedFont,
    pub id: u16,
    pub pixels_per_em: f32,
    pub frame: BitmapBox,
}

/// Whether a glyph has colours of its own.
pub(super) fn is_picture(file: &LoadedFont, id: u16) -> bool {
    let (font, id) = (&file.font, GlyphId::from(id));
    font.color_glyphs().get(id).is_some()
        || file.has_color_bitmaps() && font.bitmap_strikes().select_bitmap(id, None).is_some()
}

impl GlyphCanvas<'_> {
    /// Draws its outline, as one byte of coverage for each pixel.
    pub fn coverage(self) -> Option<Vec<u8>> {
        let mut mask = Mask::new(self.frame.width as u32, self.frame.height as u32)?;
        let path = outline(&self.file.font, self.id.into())?;
        mask.fill_path(&path, FillRule::Winding, true, self.font_to_pixels());
        Some(mask.take())
    }

    /// Draws it in its own colours, as premultiplied RGBA.
    pub fn picture(self) -> Option<Vec<u8>> {
        let (font, id) = (&self.file.font, GlyphId::from(self.id));
        let mut pixmap = Pixmap::new(self.frame.width as u32, self.frame.height as u32)?;
        if let Some(glyph) = font.color_glyphs().get(id) {
            let mut painter = ColorPainter {
                font,
                palette: font.palettes().get(0).map_or(&[], |palette| palette.colors()),
                transforms: vec![self.font_to_pixels()],
                clips: Vec::new(),
                layers: vec![pixmap],
            };
            glyph.paint(&mut painter).ok()?;
            return painter.layers.into_iter().next().map(Pixmap::take);
        }
        let bitmap = font.bitmap_strikes().select_bitmap(id, Some(self.pixels_per_em))?;
        let Pixels::Png(png) = bitmap.pixels() else { return None };
        let ink = self.file.reader().ink(self.id)?.scaled(self.pixels_per_em);
        let size =
            [ink.right - ink.left, ink.above + ink.below].map(|side| side.round().max(1.0) as u32);
        let scaled = Picture::decode(png.to_vec()).and_then(|picture| picture.at(size)).ok()?;
        let scaled = Pixmap::from_vec(scaled.pixels, IntSize::from_wh(size[0], size[1])?)?;
        let (x, y) = (ink.left - self.frame.left as f32, self.frame.top as f32 - ink.above);
        let paint = PixmapPaint { quality: FilterQuality::Nearest, ..PixmapPaint::default() };
        pixmap.draw_pixmap(
            x as i32,
            y as i32,
            scaled.as_ref(),
            &paint,
            Transform::identity(),
            None,
        );
        Some(pixmap.take())
    }

    /// A font's `y` grows upwards.
    fn font_to_pixels(self) -> Transform {
        let scale = self.pixels_per_em / self.file.units_per_em();
        Transform::from_row(scale, 0.0, 0.0, -scale, -self.frame.left as f32, self.frame.top as f32)
    }
}

/// A glyph's outline, in its font's units. It gives `None` for a blank glyph.
fn outline(font: &Font, id: GlyphId) -> Option<Path> {
    let mut pen = Pen(PathBuilder::new());
    font.outline_glyphs().get(id)?.draw(&DrawOptions::new(), DrawMemory::Scratch, &mut pen).ok()?;
    pen.0.finish()
}

struct Pen(PathBuilder);

impl PathSink for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        self.0.quad_to(control_x, control_y, x, y);
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.cubic_to(x0, y0, x1, y1, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

/// Paints a glyph of a `COLR` table. The last of each of its lists is the one in force.
struct ColorPainter<'a> {
    font: &'a Font,
    palette: &'a [color::Color],
    transforms: Vec<Transform>,
    /// Each is `None` if it leaves nothing to paint on.
    clips: Vec<Option<Mask>>,
    layers: Vec<Pixmap>,
}

impl ColorPainter<'_> {
    fn transform(&self) -> Transform {
        self.transforms.last().copied().unwrap_or_default()
    }

    fn push_clip(&mut self, path: Option<Path>) {
        let (transform, first) = (self.transform(), &self.layers[0]);
        let clip = path.and_then(|path| match self.clips.last() {
            Some(outer) => outer.clone().map(|mut mask| {
                mask.intersect_path(&path, FillRule::Winding, true, transform);
                mask
            }),
            None => Mask::new(first.width(), first.height()).map(|mut mask| {
                mask.fill_path(&path, FillRule::Winding, true, transform);
                mask
            }),
        });
        self.clips.push(clip);
    }

    /// An index past the palette's end asks for the colour of the text. A glyph is baked once for all
    /// texts, so that is black.
    fn color(&self, index: u16, alpha: f32) -> Color {
        let own = self.palette.get(usize::from(index));
        let mut color = own.map_or(Color::BLACK, |color| {
            Color::from_rgba8(color.red, color.green, color.blue, color.alpha)
        });
        color.apply_opacity(alpha);
        color
    }

    fn shader(&self, brush: Brush<'_>) -> Option<Shader<'static>> {
        let point = |at: types::Point<f32>| Point::from_xy(at.x, at.y);
        let stop = |stop: &ColorStop| {
            GradientStop::new(stop.offset, self.color(stop.palette_index, stop.alpha))
        };
        let stops = |all: &[ColorStop]| all.iter().map(stop).collect();
        let spread = |extend| match extend {
            Extend::Repeat => SpreadMode::Repeat,
            Extend::Reflect => SpreadMode::Reflect,
            _ => SpreadMode::Pad,
        };
        let transform = self.transform();
        match brush {
            Brush::Solid { palette_index, alpha } => {
                Some(Shader::SolidColor(self.color(palette_index, alpha)))
            }
            Brush::LinearGradient { p0, p1, color_stops, extend } => LinearGradient::new(
                point(p0),
                point(p1),
                stops(color_stops),
                spread(extend),
                transform,
            ),
            Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => {
                let (stops, spread) = (stops(color_stops), spread(extend));
                RadialGradient::new(
                    point(c0),
                    r0.max(0.0),
                    point(c1),
                    r1.max(0.0),
                    stops,
                    spread,
                    transform,
                )
            }
            Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
                // The angles run clockwise, as they do once `y` grows downwards.
                let (center, flipped) =
                    (Point::from_xy(c0.x, -c0.y), transform.pre_scale(1.0, -1.0));
                SweepGradient::new(
                    center,
                    start_angle,
                    end_angle,
                    stops(color_stops),
                    spread(extend),
                    flipped,
                )
            }
        }
    }
}

impl PaintSink for ColorPainter<'_> {
    fn push_transform(&mut self, Matrix { xx, yx, xy, yy, dx, dy }: Matrix<f32>) {
        self.transforms
            .push(self.transform().pre_concat(Transform::from_row(xx, yx, xy, yy, dx, dy)));
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        self.push_clip(outline(self.font, glyph));
    }

    fn push_clip_box(&mut self, BoundingBox { x_min, y_min, x_max, y_max }: BoundingBox<f32>) {
        self.push_clip(Rect::from_ltrb(x_min, y_min, x_max, y_max).map(PathBuilder::from_rect));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn fill(&mut self, brush: Brush<'_>) {
        let (Some(shader), Some(layer)) = (self.shader(brush), self.layers.last_mut()) else {
            return;
        };
        let clip = match self.clips.last() {
            Some(None) => return,
            clip => clip.and_then(Option::as_ref),
        };
        if let Some(all) = Rect::from_xywh(0.0, 0.0, layer.width() as f32, layer.height() as f32) {
            layer.fill_rect(
                all,
                &Paint { shader, ..Paint::default() },
                Transform::identity(),
                clip,
            );
        }
    }

    fn push_layer(&mut self, _: CompositeMode) {
        self.layers.extend(Pixmap::new(self.layers[0].width(), self.layers[0].height()));
    }

    fn pop_layer_with_mode(&mut self, mode: CompositeMode) {
        if let [.., under, over] = &mut self.layers[..] {
            let paint = PixmapPaint { blend_mode: blend_mode(mode), ..PixmapPaint::default() };
            under.draw_pixmap(0, 0, over.as_ref(), &paint, Transform::identity(), None);
            self.layers.pop();
        }
    }
}

fn blend_mode(mode: CompositeMode) -> BlendMode {
    match mode {
        CompositeMode::Clear => BlendMode::Clear,
        CompositeMode::Src => BlendMode::Source,
        CompositeMode::Dest => BlendMode::Destination,
        CompositeMode::DestOver => BlendMode::DestinationOver,
        CompositeMode::SrcIn => BlendMode::SourceIn,
        CompositeMode::DestIn => BlendMode::DestinationIn,
        CompositeMode::SrcOut => BlendMode::SourceOut,
        CompositeMode::DestOut => BlendMode::DestinationOut,
        CompositeMode::SrcAtop => BlendMode::SourceAtop,
        CompositeMode::DestAtop => BlendMode::DestinationAtop,
        CompositeMode::Xor => BlendMode::Xor,
        CompositeMode::Plus => BlendMode::Plus,
        CompositeMode::Screen => BlendMode::Screen,
        CompositeMode::Overlay => BlendMode::Overlay,
        CompositeMode::Darken => BlendMode::Darken,
        CompositeMode::Lighten => BlendMode::Lighten,
        CompositeMode::ColorDodge => BlendMode::ColorDodge,
        CompositeMode::ColorBurn => BlendMode::ColorBurn,
        CompositeMode::HardLight => BlendMode::HardLight,
        CompositeMode::SoftLight => BlendMode::SoftLight,
        CompositeMode::Difference => BlendMode::Difference,
        CompositeMode::Exclusion => BlendMode::Exclusion,
        CompositeMode::Multiply => BlendMode::Multiply,
        CompositeMode::HslHue => BlendMode::Hue,
        CompositeMode::HslSaturation => BlendMode::Saturation,
        CompositeMode::HslColor => BlendMode::Color,
        CompositeMode::HslLuminosity => BlendMode::Luminosity,
        _ => BlendMode::SourceOver,
    }
}
