//! What a card shows, worked out before any timing, so the peer pays nothing for it.

use super::Assets;
use super::layers::{Layer, Layers};
use crate::Result;
use cairo::ImageSurface;
use cardpress_core::markup::{Token, tokens};
use cardpress_core::model::color::Color;
use cardpress_core::model::geometry::{PixelRect, Scale};
use cardpress_core::model::ids::QueryId;
use cardpress_core::model::layout::{QuoteStyle, Segment, TextStyle};
use cardpress_core::names::same_name;
use cardpress_core::scene::{self, Effects, Leaf};
use cardpress_core::text::language::Curler;
use cardpress_core::text::values::emphasised;
use cardpress_runtime::{Card, Database, FieldKind, Rect, Value};

/// Stands in a text for a symbol.
const OBJECT: char = '\u{fffc}';

pub struct Scene<'a> {
    pub(super) backdrop: ImageSurface,
    pub(super) jpeg: &'a [u8],
    pub(super) art: PixelRect,
    /// Over the art.
    pub(super) layers: Vec<Layer>,
    pub texts: Vec<TextBox<'a>>,
}

pub struct TextBox<'a> {
    pub(super) style: &'a TextStyle,
    pub(super) color: Color,
    /// The colour of the rule that each blank line is drawn as.
    pub(super) divider: Option<Color>,
    pub(super) bounds: Rect,
    pub(super) text: String,
    /// Each symbol's byte in `text`, and its index in the layout.
    pub(super) symbols: Vec<(usize, usize)>,
    /// The byte at which each face starts, and its slot: 1 for italic, plus 2 for bold.
    pub(super) slots: Vec<(usize, usize)>,
    /// The text with its symbols in braces, as a draw list gives it.
    pub spelled: String,
    pub pixels: PixelRect,
    curler: Option<Curler>,
}

impl<'a> Scene<'a> {
    pub(super) fn new(
        (db, card, jpeg): (&Database, &Card<'_>, &'a [u8]),
        assets: &'a Assets,
        cache: &mut Layers<'_>,
        size: [u32; 2],
    ) -> Result<Self> {
        let layout = &assets.layout;
        let scale = Scale::to_fill(layout.default_canvas().size, size[0], size[1]);
        let holds = |when: Option<QueryId>| {
            let query = when.map(|when| db.query(&layout.queries[when.index()].text));
            query.is_none_or(|query| query.is_ok_and(|query| query.matches(card)))
        };
        let (mut under_art, mut layers, mut texts) = (None, Vec::new(), Vec::new());
        // Cardpress's scene says which pictures the card has, and where. The peer sets its own text.
        let list = card.layout()?;
        let scene: &scene::Scene = list.as_ref();
        for group in &scene.groups {
            let Effects { is_clipped, mask, shadow, rotation, opacity } = &group.effects;
            let masks_children = mask.is_some() && group.descendants > 0;
            if *is_clipped
                || masks_children
                || shadow.is_some()
                || *rotation != 0.0
                || *opacity < 1.0
            {
                let name = &layout.element(group.origin.element).name;
                return Err(format!("the peer cannot draw the effects of `{name}`").into());
            }
            let first_layer = layers.len();
            for leaf in scene.leaves(group) {
                let pixels = PixelRect::by_edges(leaf.bounds(), scale);
                match leaf {
                    Leaf::Shape(shape) => layers.push(cache.shape(scene, shape, scale)?),
                    Leaf::Picture(picture) => {
                        let Some(region) = picture.region else { continue };
                        let pixels = match picture.is_repeated {
                            true => PixelRect::by_size(picture.bounds, scale),
                            false => pixels,
                        };
                        layers.push(cache.picture(region, scene.colors(&picture.tint), pixels)?);
                    }
                    Leaf::Artwork(_) => under_art = Some((std::mem::take(&mut layers), pixels)),
                    Leaf::Text(block) => {
                        let case = &layout.element(group.origin.element).cases[group.origin.case];
                        let text = case.content.as_text().ok_or("a text has no style")?;
                        let mut text_box = TextBox::new(
                            &text.style,
                            scene
                                .glyph_styles(block)
                                .next()
                                .map_or(Color::BLACK, |style| style.color),
                            block.bounds,
                            pixels,
                        );
                        text_box.divider = scene.rules(block).first().map(|rule| rule.color);
                        let parts = text.parts.iter().filter(|part| holds(part.when));
                        for segment in parts.flat_map(|part| &part.segments) {
                            text_box.write(segment, db, card, assets)?;
                        }
                        text_box.text.truncate(text_box.text.trim_end().len());
                        texts.push(text_box);
                    }
                }
            }
            if let Some(region) = mask.as_ref().and_then(|mask| mask.region) {
                let mask = cache.picture(region, &[], PixelRect::by_edges(group.bounds, scale))?;
                let own = layers.split_off(first_layer.min(layers.len()));
                layers.push(cache.masked(own, mask)?);
            }
        }
        let radius = scene.canvas.radius * scale.x.min(scale.y);
        let (under, art) = under_art.ok_or("the layout has no art")?;
        Ok(Self { backdrop: cache.backdrop(under, size, radius)?, jpeg, art, layers, texts })
    }
}

impl<'a> TextBox<'a> {
    fn new(style: &'a TextStyle, color: Color, bounds: Rect, pixels: PixelRect) -> Self {
        Self {
            style,
            color,
            divider: None,
            bounds,
            text: String::new(),
            symbols: Vec::new(),
            slots: Vec::new(),
            spelled: String::new(),
            curler: (style.quotes == QuoteStyle::Curly).then(|| Curler::new("en")),
            pixels,
        }
    }

    fn write(
        &mut self,
        segment: &Segment,
        db: &Database,
        card: &Card<'_>,
        assets: &Assets,
    ) -> Result<()> {
        self.rich(&segment.literal, 0, assets)?;
        let field = segment.field.and_then(|index| db.fields().nth(index));
        let Some(value) = field.and_then(|field| card.get(field.id())) else { return Ok(()) };
        if segment.symbol {
            return self.symbol(value.as_str().unwrap_or_default(), assets);
        }
        if field.is_some_and(|field| matches!(field.kind(), FieldKind::RichText | FieldKind::Cost))
        {
            let (outer, mut scratch) = (self.slot(), String::new());
            self.rich(
                emphasised(segment, value.as_str().unwrap_or_default(), &mut scratch),
                outer,
                assets,
            )?;
            self.slots.push((self.text.len(), outer));
            return Ok(());
        }
        let text = match value {
            Value::List(list) => list.iter().collect::<Vec<_>>().join(&segment.join),
            _ => format!("{:0>width$}", value.to_string(), width = segment.pad.into()),
        };
        self.push(&if segment.upper { text.to_uppercase() } else { text });
        Ok(())
    }

    fn slot(&self) -> usize {
        self.slots.last().map_or(0, |(_, slot)| *slot)
    }

    /// Its tags work inside the slot `outer`.
    fn rich(&mut self, text: &str, outer: usize, assets: &Assets) -> Result<()> {
        for token in tokens(text) {
            let (at, slot) = (self.text.len(), self.slot());
            match token {
                Token::Text(text) => self.push(text),
                Token::Tag(tag) => self.push(tag.0),
                Token::Mark(_) | Token::EndMark => {}
                Token::Symbol(braced) => self.symbol(&braced[1..braced.len() - 1], assets)?,
                Token::Ruby(_) => return Err("the peer sets no ruby".into()),
                Token::Italic(on) => {
                    self.slots.push((at, slot & 2 | (usize::from(on) ^ outer) & 1))
                }
                Token::Bold(on) => {
                    self.slots.push((at, slot & 1 | (usize::from(on) * 2) | outer & 2))
                }
            }
        }
        Ok(())
    }

    fn symbol(&mut self, name: &str, assets: &Assets) -> Result<()> {
        let symbols = &assets.layout.symbols;
        let index = symbols
            .iter()
            .position(|symbol| same_name(&symbol.name, name))
            .ok_or("the layout lacks a symbol")?;
        self.symbols.push((self.text.len(), index));
        self.text.push(OBJECT);
        self.spelled += &format!("{{{}}}", symbols[index].name);
        Ok(())
    }

    fn push(&mut self, text: &str) {
        let text = if self.text.is_empty() { text.trim_start() } else { text };
        let start = self.text.len();
        match &mut self.curler {
            Some(curler) => curler.push(text, &mut self.text),
            None => self.text += text,
        }
        self.spelled += &self.text[start..];
    }
}
