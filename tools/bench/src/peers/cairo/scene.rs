//! What a card shows, worked out before any timing, so the peer pays nothing for it.

use super::Assets;
use super::layers::{Layer, Layers};
use crate::Result;
use cairo::ImageSurface;
use cardpress_runtime::format::layout::{Content, Picture, Span, Text};
use cardpress_runtime::internal::{PixelRect, Record};
use cardpress_runtime::{Card, Database, Rect, Value};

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
        for element in assets.layout.elements.iter().filter(|element| holds(&element.when)) {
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
                    let (text, symbols, spelled) = Default::default();
                    let mut text = TextBox { style, bounds, text, symbols, spelled, pixels };
                    for span in style.parts.iter().filter(|p| holds(&p.when)).flat_map(|p| &p.spans)
                    {
                        text.write(span, db, card, assets)?;
                    }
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
        self.push(&span.literal);
        let field = span.field.and_then(|index| db.fields().nth(index as usize));
        let Some(value) = field.and_then(|field| card.get(field.id())) else { return Ok(()) };
        if span.symbol {
            let name = value.as_str().unwrap_or_default();
            let index = assets.layout.symbols.iter().position(|symbol| symbol.name == name);
            self.symbols.push((self.text.len(), index.ok_or("the layout lacks a symbol")?));
            self.text.push(OBJECT);
            self.spelled += &format!("{{{name}}}");
            return Ok(());
        }
        let text = match value {
            Value::List(list) => list.iter().collect::<Vec<_>>().join(&span.join),
            _ => format!("{:0>width$}", value.to_string(), width = span.pad.into()),
        };
        self.push(&if span.upper { text.to_uppercase() } else { text });
        Ok(())
    }

    fn push(&mut self, text: &str) {
        self.text += text;
        self.spelled += text;
    }
}
