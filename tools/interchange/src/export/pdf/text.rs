//! Finding the font file's glyph, and the characters, behind each piece of a scene's text.

use super::glyphs::{FontKey, PlacedGlyph, RunStyle};
use cardpress_core::layout::PreparedLayout;
use cardpress_core::model::color::Color;
use cardpress_core::model::fonts::{FALSE_SMALL_CAPITAL, FontFace, INK_UNITS};
use cardpress_core::model::geometry::{Point, Rect};
use cardpress_core::scene::{GlyphStyle, Scene, TextBlock, TextContent, TextLine};
use cardpress_core::text::font::MISSING;
use cardpress_core::text::shaped::{Gap, Piece, PieceKind};
use std::borrow::Cow;

/// All the glyphs of a text.
#[derive(Default)]
pub(super) struct Lettering<'a> {
    /// Each line's glyphs from the left. A line's ruby follows it, as a line of its own.
    pub lines: Vec<Vec<PlacedGlyph<'a>>>,
    /// The ink of each box that stands for a missing character.
    pub boxes: Vec<(Rect, Color)>,
}

/// A piece of a line, and where the endless line that it is measured along starts on the card.
#[derive(Clone, Copy)]
struct LinePiece<'a> {
    piece: &'a Piece,
    origin: Point,
    /// It is on a line that ends inside a word.
    may_be_hyphen: bool,
}

struct Letterer<'a> {
    prepared: &'a PreparedLayout,
    text: &'a TextBlock,
    content: &'a TextContent,
    styles: Vec<GlyphStyle>,
    /// The place in the text where each cluster starts, in order.
    starts: Vec<usize>,
}

pub(super) fn lettering<'a>(
    prepared: &'a PreparedLayout,
    scene: &'a Scene,
    text: &'a TextBlock,
) -> Lettering<'a> {
    let content = scene.content(text);
    let mut starts = Vec::from_iter(content.shaped.pieces.iter().map(|piece| piece.at as usize));
    starts.sort_unstable();
    starts.dedup();
    let letterer =
        Letterer { prepared, text, content, styles: scene.glyph_styles(text).collect(), starts };
    let mut lettering = Lettering::default();
    for line in scene.lines(text) {
        let is_ruby =
            |piece: &LinePiece<'_>| content.styled.looks[usize::from(piece.piece.look)].is_ruby;
        let (ruby, base): (Vec<_>, Vec<_>) = letterer.pieces(line).into_iter().partition(is_ruby);
        let mut glyphs = Vec::new();
        base.into_iter().for_each(|piece| letterer.add(piece, &mut glyphs, &mut lettering.boxes));
        lettering.lines.push(glyphs);
        for reading in ruby.chunk_by(|a, b| a.piece.at == b.piece.at) {
            let glyphs = letterer.reading(reading, &mut lettering.boxes);
            lettering.lines.push(glyphs);
        }
    }
    lettering
}

impl<'a> Letterer<'a> {
    /// A line's pieces from the left, with the spaces between its words.
    fn pieces(&self, line: &TextLine) -> Vec<LinePiece<'a>> {
        let (words, mut all) = (self.content.words(line), Vec::new());
        let may_be_hyphen = words.last().is_some_and(|word| word.gap == Gap::Hyphen);
        for (index, word) in words.iter().enumerate() {
            let own = word.pieces();
            let end = words.get(index + 1).map_or(own.end, |next| next.pieces().start);
            let origin = Point { x: word.origin, y: line.baseline };
            let pieces = self.content.shaped.pieces[own.start..end].iter();
            let drawn = pieces.filter(|piece| piece.kind != PieceKind::UnusedHyphen);
            all.extend(drawn.map(|piece| LinePiece { piece, origin, may_be_hyphen }));
        }
        all
    }

    /// The characters that start at a place, and that one glyph or a few stand for.
    fn cluster(&self, at: usize) -> &'a str {
        let all = &self.content.styled.text;
        let next = self.starts.get(self.starts.partition_point(|&start| start <= at));
        let text = all.get(at..next.copied().unwrap_or(all.len())).unwrap_or_default();
        text.split('\n').next().unwrap_or_default()
    }

    /// How a piece is drawn. A look that only spaces and symbols have needs no colour.
    fn style(&self, piece: &Piece) -> GlyphStyle {
        let (look, own) = (piece.look, &self.content.styled.looks[usize::from(piece.look)]);
        let blank = GlyphStyle {
            look,
            font: own.font,
            color: Color::BLACK,
            size: own.size,
            rise: own.rise,
        };
        self.styles.iter().copied().find(|style| style.look == look).unwrap_or(blank)
    }

    fn face(&self, piece: &Piece) -> &'a FontFace {
        &self.prepared.resources.fonts[self.style(piece).font.index()].face
    }

    /// Where a piece's pen would be, at so many ems along its line.
    fn pen(&self, LinePiece { piece, origin, .. }: LinePiece<'_>, ems: f32) -> Point {
        let fit = self.text.fit;
        let rise = self.style(piece).rise + piece.y;
        Point { x: origin.x + ems * fit.size * fit.squeeze, y: origin.y - rise * fit.size }
    }

    fn add(
        &self,
        own: LinePiece<'a>,
        glyphs: &mut Vec<PlacedGlyph<'a>>,
        boxes: &mut Vec<(Rect, Color)>,
    ) {
        let (piece, text) = (own.piece, self.cluster(own.piece.at as usize));
        match piece.kind {
            PieceKind::Symbol => {
                let name = &self.prepared.layout.symbols[usize::from(piece.index)].name;
                glyphs.extend(self.stand_in(own, format!("{{{name}}}").into()));
            }
            PieceKind::ColorGlyph => glyphs.extend(self.stand_in(own, text.into())),
            _ if piece.index == MISSING => {
                boxes.push(self.missing_box(own));
                glyphs.extend(self.stand_in(own, text.into()));
            }
            _ => glyphs.extend(self.glyph(own, piece.index, text.into()).map(|glyph| {
                // The hyphen that a line gains has the place of the letter before it.
                match own.may_be_hyphen && glyph.char == Some('-') {
                    true => PlacedGlyph { text: "-".into(), cluster: !glyph.cluster, ..glyph },
                    false => glyph,
                }
            })),
        }
    }

    /// The glyphs of one reading. They do not know their own characters, so they share its text,
    /// unless there is one for each.
    fn reading(
        &self,
        pieces: &[LinePiece<'a>],
        boxes: &mut Vec<(Rect, Color)>,
    ) -> Vec<PlacedGlyph<'a>> {
        let whole = self.content.styled.reading_at(pieces[0].piece.at as usize).unwrap_or_default();
        let chars = Vec::from_iter(whole.split_inclusive(|_| true));
        let mut glyphs = Vec::new();
        for (index, &own) in pieces.iter().enumerate() {
            let (cluster, text) =
                if chars.len() == pieces.len() { (index, chars[index]) } else { (0, whole) };
            boxes.extend((own.piece.index == MISSING).then(|| self.missing_box(own)));
            let glyph = self.glyph(own, own.piece.index, text.into());
            let drawn = glyph.filter(|_| own.piece.kind == PieceKind::Glyph);
            glyphs.extend(drawn.map(|glyph| PlacedGlyph { cluster, ..glyph }));
        }
        glyphs
    }

    /// The glyph with an index in a piece's face, at the piece's place.
    fn glyph(&self, own: LinePiece<'_>, index: u16, text: Cow<'a, str>) -> Option<PlacedGlyph<'a>> {
        let (piece, style, face) = (own.piece, self.style(own.piece), self.face(own.piece));
        let (part, file) = face.parts.iter().enumerate().find(|(_, part)| part.has_glyph(index))?;
        let glyph = file.glyphs[usize::from(index) - file.first_glyph as usize];
        let scale = if glyph.is_small { FALSE_SMALL_CAPITAL } else { 1.0 };
        let typed = text.chars().next().filter(|&c| file.glyph_of(c) == Some(glyph.id));
        let mapped = || {
            file.char_map.iter().find(|mapped| mapped.glyph == glyph.id).map(|mapped| mapped.char)
        };
        Some(PlacedGlyph {
            style: RunStyle {
                font: FontKey { face: style.font, part },
                size: self.text.fit.size * style.size * scale,
                color: style.color,
                is_right_to_left: piece.level % 2 == 1,
            },
            id: glyph.id,
            pen: self.pen(own, piece.x),
            advance: face.glyphs[usize::from(index)].advance / scale,
            cluster: piece.at as usize,
            char: typed.or_else(mapped),
            text,
        })
    }

    /// A space at each end of the room of what is not drawn as text, which together carry its words.
    fn stand_in(&self, own: LinePiece<'_>, text: Cow<'a, str>) -> Vec<PlacedGlyph<'a>> {
        let piece = own.piece;
        let space = self.face(piece).parts.iter().filter(|part| !part.is_color).find_map(|part| {
            let id = part.glyph_of(' ')?;
            let offset = part.glyphs.iter().position(|glyph| glyph.id == id)?;
            Some((part.first_glyph as usize + offset) as u16)
        });
        let glyph_at = |share: f32| {
            let glyph = self.glyph(own, space?, text.clone())?;
            let spare = (piece.advance - glyph.advance * self.style(piece).size).max(0.0);
            Some(PlacedGlyph { pen: self.pen(own, piece.pen + spare * share), ..glyph })
        };
        [0.0, 1.0].into_iter().filter_map(glyph_at).collect()
    }

    fn missing_box(&self, own: LinePiece<'_>) -> (Rect, Color) {
        let (style, fit, pen) = (self.style(own.piece), self.text.fit, self.pen(own, own.piece.x));
        let ink = self.face(own.piece).glyphs[usize::from(MISSING)].ink;
        let [left, right, above] = [ink.left, ink.right, ink.above]
            .map(|length| f32::from(length) / INK_UNITS * fit.size * style.size);
        let (x, width) = (pen.x + left * fit.squeeze, (right - left) * fit.squeeze);
        (Rect { x, y: pen.y - above, width, height: above }, style.color)
    }
}
