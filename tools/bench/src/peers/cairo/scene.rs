//! What a card shows, worked out before any timing, so the peer pays nothing for it.

use super::Assets;
use super::layers::{Layer, Layers};
use crate::Result;
use cairo::ImageSurface;
use cardpress_runtime::format::layout::{Content, Picture, Span, Text};
use cardpress_runtime::internal::{PixelRect, Record, Token, emphasised, same_name, tokens};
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
    pub(super) style: &'a Text,
    pub(super) bounds: Rect,
    pub(super) text: String,
    /// Each symbol's byte in `text`, and its index in the layout.
    pub(super) symbols: Vec<(usize, usize)>,
    /// The byte at which each face starts, and its slot: 1 for italic, plus 2 for bold.
    pub(super) slots: Vec<(usize, usize)>,
    /// The text with its symbols in braces, as a draw list gives it.
    pub spelled: String,
    pub pixels: PixelRect,
}

impl<'a> Scene<'a> {
    pub(super) fn new(
        (db, card, jpeg): (&Database, &Card<'_>, &'a [u8]),
        assets: &'a Assets,
        cache: &mut Layers<'_>,
        size: [u32; 2],
    ) -> Result<Self> {
        let scale = [0, 1].map(|axis| size[axis] as f32 / assets.layout.size[axis]);
        let holds = |when: &str| when.is_empty() || db.query(when).is_ok_and(|q| q.matches(card));
        let (mut under_art, mut layers, mut texts) = (None, Vec::new(), Vec::new());
        let list = card.layout()?;
        let front = assets.layout.styles[0].front.iter();
        for element in front
            .map(|&at| &assets.layout.elements[at as usize])
            .filter(|element| element.face < 2 && holds(&element.when))
        {
            let Some(case) = element.cases.iter().find(|case| holds(&case.when)) else { continue };
            let bounds = Rect::from(case.bounds);
            let pixels = PixelRect::by_edges(bounds, scale);
            match &case.content {
                Content::Fill(color) => layers.push(Layer::Fill(**color, pixels)),
                Content::Image(picture) => {
                    if let Some(image) = choose(picture, card) {
                        layers.push(cache.picture(image, &picture.tint, pixels)?);
                    }
                }
                Content::Row(row) => {
                    let Some(image) = choose(&row.picture, card) else { continue };
                    for index in 0..card.number(row.count as usize).unwrap_or(0) {
                        let [dx, dy] = row.step.map(|step| step * index as f32);
                        let rect = Rect { x: bounds.x + dx, y: bounds.y + dy, ..bounds };
                        let rect = PixelRect::by_size(rect, scale);
                        layers.push(cache.picture(image, &row.picture.tint, rect)?);
                    }
                }
                Content::Art(_) => under_art = Some((std::mem::take(&mut layers), pixels)),
                Content::Text(style) => {
                    // A box may end at another element's ink.
                    let bounds = list.element(&element.name).map_or(bounds, |own| own.bounds());
                    let pixels = PixelRect::by_edges(bounds, scale);
                    let (text, symbols, slots, spelled) = Default::default();
                    let mut text = TextBox { style, bounds, text, symbols, slots, spelled, pixels };
                    for span in style.parts.iter().filter(|p| holds(&p.when)).flat_map(|p| &p.spans)
                    {
                        text.write(span, db, card, assets)?;
                    }
                    text.text.truncate(text.text.trim_end().len());
                    texts.extend((!text.text.is_empty()).then_some(text));
                }
            }
        }
        let (under, art) = under_art.ok_or("the layout has no art")?;
        Ok(Self { backdrop: cache.backdrop(under, size)?, jpeg, art, layers, texts })
    }
}

fn choose(picture: &Picture, card: &Card<'_>) -> Option<u32> {
    let index = picture.selectors.iter().try_fold(0, |index, selector| {
        let digit = card.number(selector.field as usize)? - selector.first;
        Some(index * i64::from(selector.count) + digit)
    });
    picture.images.get(index? as usize).copied()
}

impl TextBox<'_> {
    fn write(
        &mut self,
        span: &Span,
        db: &Database,
        card: &Card<'_>,
        assets: &Assets,
    ) -> Result<()> {
        self.rich(&span.literal, 0, assets)?;
        let field = span.field.and_then(|index| db.fields().nth(index as usize));
        let Some(value) = field.and_then(|field| card.get(field.id())) else { return Ok(()) };
        if span.symbol {
            return self.symbol(value.as_str().unwrap_or_default(), assets);
        }
        if field.is_some_and(|field| matches!(field.kind(), FieldKind::RichText | FieldKind::Cost))
        {
            let (outer, mut scratch) = (self.slot(), String::new());
            self.rich(
                emphasised(span, value.as_str().unwrap_or_default(), &mut scratch),
                outer,
                assets,
            )?;
            self.slots.push((self.text.len(), outer));
            return Ok(());
        }
        let text = match value {
            Value::List(list) => list.iter().collect::<Vec<_>>().join(&span.join),
            _ => format!("{:0>width$}", value.to_string(), width = span.pad.into()),
        };
        self.push(&if span.upper { text.to_uppercase() } else { text });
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
        self.text += text;
        self.spelled += text;
    }
}
