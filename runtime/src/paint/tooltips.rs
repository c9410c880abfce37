//! Drawing a short rich text or one symbol with no card round it, as a tooltip needs.

use super::Renderer;
use super::options::Side;
use super::painter::Finishing;
use super::target::{Image, Target, check_size};
use crate::database::Database;
use cardpress_core::error::{self, Error};
use cardpress_core::layout::TextRequest;
use cardpress_core::model::color::Color;
use cardpress_core::model::geometry::MAX_SIDE;
use cardpress_core::wording::Expander;
use unicode_normalization::UnicodeNormalization;

/// Choices for [`Renderer::render_text`].
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct TextOptions {
    size: u32,
    width: u32,
    color: Option<Color>,
    like: Option<Box<str>>,
}

impl TextOptions {
    /// Text with this many pixels to the em, in the font and the colour of the cards' rules text.
    /// Its lines break only where it has a line feed.
    pub fn new(size: u32) -> Self {
        Self { size, width: MAX_SIDE, color: None, like: None }
    }

    /// Breaks lines so that the picture is at most this many pixels wide.
    pub fn width(self, pixels: u32) -> Self {
        Self { width: pixels, ..self }
    }

    /// Gives the text a colour: its red, green, blue and alpha. Tags keep their own.
    pub fn color(self, rgba: [u8; 4]) -> Self {
        Self { color: Some(Color::from_bytes(rgba)), ..self }
    }

    /// Takes the fonts and the style of the layout's text element with this name.
    pub fn like(self, element: &str) -> Self {
        Self { like: Some(element.into()), ..self }
    }
}

impl Renderer {
    /// Draws a rich text into a clear picture that is just large enough for it. The text may have
    /// all that a card's may: symbols, tags, keywords and the names of cards.
    ///
    /// ```no_run
    /// # use cardpress_runtime::{Database, Renderer, TextOptions};
    /// # let db = Database::open("build/starter.cards")?;
    /// let options = TextOptions::new(18).width(260).color([255, 255, 255, 255]);
    /// let tooltip = Renderer::new().render_text(&db, "Pay 2 {lamp}: <b>draw</b>.", &options)?;
    /// # Ok::<(), cardpress_runtime::Error>(())
    /// ```
    pub fn render_text(
        &mut self,
        db: &Database,
        text: &str,
        options: &TextOptions,
    ) -> Result<Image, Error> {
        check_size(options.width, options.size)?;
        let prepared = db.blob.prepared_layout()?;
        let like = prepared.find_text(options.like.as_deref()).ok_or_else(|| {
            let elements = prepared.layout.elements.iter();
            let texts = elements.filter(|element| {
                element.cases.iter().any(|case| case.content.as_text().is_some())
            });
            error::unknown(
                "text element",
                options.like.as_deref().unwrap_or("text"),
                texts.map(|element| &*element.name),
            )
        })?;
        let is_printable = |c: &char| !c.is_control() || matches!(c, '\n' | '\t');
        let written: String = text.trim().nfc().filter(is_printable).collect();
        let expander = Expander { schema: db.schema(), card: None, names: &*db.blob };
        let request = TextRequest {
            text: &expander.expand(&written).drawn,
            like,
            size: options.size as f32,
            width: options.width as f32,
            color: options.color,
        };
        self.builder.build_text(prepared, request);
        self.render_built_scene(db)
    }

    /// Draws one of the layout's symbols into a clear picture that is `height` pixels high.
    pub fn render_symbol(
        &mut self,
        db: &Database,
        name: &str,
        height: u32,
    ) -> Result<Image, Error> {
        check_size(1, height)?;
        let layout = db.layout()?;
        let index = layout.find_symbol(name.trim_matches(['{', '}'])).ok_or_else(|| {
            error::unknown("symbol", name, layout.symbols.iter().map(|symbol| &*symbol.name))
        })?;
        self.builder.build_symbol(&layout.symbols[index], height as f32);
        self.render_built_scene(db)
    }

    /// Paints the builder's scene with one pixel for each of its units.
    fn render_built_scene(&mut self, db: &Database) -> Result<Image, Error> {
        let size = self.builder.scene().canvas.size;
        let (width, height) = (size.width as u32, size.height as u32);
        check_size(width, height)?;
        let mut pixels = vec![0; width as usize * height as usize * 4];
        let mut target = Target::new(&mut pixels, width, height)?;
        let finishing = Finishing { shows_bounds: false, cuts_corners: false };
        let result = self.paint_built_scene(&db.blob, Side::Front, 0, 0.0, finishing, &mut target);
        target.rearrange(self.kernels);
        self.trim();
        result.map(|()| Image { pixels, width, height })
    }
}
