//! The cards in play: where they lie, what has been done to them, and drawing them.

use crate::{HEIGHT, Result, WIDTH, felt, tooltip};
use cardpress_runtime::{
    Alpha, CardId, Chain, Channels, Database, DrawOptions, FieldKind, Modification, Operation,
    Pose, Renderer, Target,
};
use std::f32::consts::{FRAC_PI_2, PI};

const CARD_WIDTH: u32 = 176;
/// The middles of the places in the top row. The last is the deck's.
const ZONES: [[f32; 2]; 5] =
    [[180.0, 205.0], [410.0, 205.0], [640.0, 205.0], [870.0, 205.0], [1100.0, 205.0]];
/// A hand is fanned about a point this far below its middle card.
const FAN_RADIUS: f32 = 1150.0;

/// A card in play. It holds an id and no `Card`, so it outlives a reload.
struct Piece {
    id: CardId,
    buffs: Chain,
    foil: bool,
    home: [f32; 2],
    lean: f32,
    zoom: Switch,
    tap: Switch,
    flip: Switch,
}

/// On or off, with a level that glides between 0 and 1 to follow.
#[derive(Clone, Copy, Default)]
struct Switch {
    on: bool,
    level: f32,
}

impl Switch {
    fn glide(&mut self, seconds: f32) {
        let goal = f32::from(self.on);
        let gap = (self.level - goal) * (-14.0 * seconds).exp();
        // A card that comes fully to rest on whole pixels is crisp.
        self.level = if gap.abs() < 0.001 { goal } else { goal + gap };
    }
}

impl Piece {
    fn new(id: CardId, home: [f32; 2], lean: f32) -> Self {
        let (buffs, foil, zoom, tap, flip) = Default::default();
        Self { id, buffs, foil, home, lean, zoom, tap, flip }
    }

    /// Its middle, angle and scale. Zooming from 0 to 1 straightens it and doubles it.
    fn place(&self, zoom: f32) -> ([f32; 2], f32, f32) {
        let inside = |at: f32, side: usize| at + (at.clamp(270.0, side as f32 - 270.0) - at) * zoom;
        let middle = [inside(self.home[0], WIDTH), inside(self.home[1], HEIGHT)];
        (middle, self.lean * (1.0 - zoom) + self.tap.level * FRAC_PI_2, 1.0 + zoom)
    }

    fn pose(&self, zoom: f32, flip: f32) -> Pose {
        let ([x, y], angle, scale) = self.place(zoom);
        Pose::new(CARD_WIDTH).flip(flip * PI).scale(scale).rotate(angle).translate(x, y)
    }
}

pub struct Table {
    renderer: Renderer,
    /// The felt and the deck's shadow, which are painted once.
    backdrop: Vec<u32>,
    /// From the bottom up.
    pieces: Vec<Piece>,
    hovered: Option<usize>,
    pointer: Option<(f32, f32)>,
    /// The name of what the last frame showed a tooltip for.
    explained: Option<String>,
    style: usize,
    tilt: f32,
}

impl Table {
    /// Deals from all through the game's cards: four to the table, seven to a hand, and a deck.
    pub fn deal(db: &Database) -> Result<Self> {
        if db.is_empty() {
            return Err("this game has no cards yet; add some, and run again".into());
        }
        let [field @ .., deck] = ZONES;
        let hand = (-3..=3).map(|place| {
            let lean = place as f32 * 0.115;
            ([640.0 + FAN_RADIUS * lean.sin(), 545.0 + FAN_RADIUS * (1.0 - lean.cos())], lean)
        });
        let places = field.into_iter().map(|zone| (zone, 0.0)).chain(hand);
        let cards = db.cards().cycle().step_by((db.len() / 11).max(1));
        let mut pieces: Vec<_> = places
            .zip(cards)
            .map(|((home, lean), card)| Piece::new(card.id(), home, lean))
            .collect();
        pieces.iter_mut().skip(1).step_by(3).for_each(|piece| piece.foil = true);

        let size = [CARD_WIDTH as f32, db.height_for(CARD_WIDTH)? as f32];
        let mut backdrop = felt::paint(&ZONES, size);
        felt::shadow(&mut backdrop, deck, size, 0.0, 8.0);
        Ok(Self {
            renderer: Renderer::new(),
            backdrop,
            pieces,
            hovered: None,
            pointer: None,
            explained: None,
            style: 0,
            tilt: 0.0,
        })
    }

    /// Finds the card under the pointer. Places at rest come first, so that a zoomed card does not
    /// hide its neighbours from the pointer.
    pub fn hover(&mut self, db: &Database, pointer: Option<(f32, f32)>) -> Result {
        let at_rest = (0..self.pieces.len()).rev().map(|index| (index, 0.0));
        let zoomed = self.hovered.take().map(|index| (index, 1.0));
        self.pointer = pointer;
        let Some((x, y)) = pointer else { return Ok(()) };
        for (index, zoom) in at_rest.chain(zoomed) {
            // Taken as flat, a card keeps the pointer while it is edge on in a flip.
            if self.pieces[index].pose(zoom, 0.0).locate(db, x, y)?.is_some() {
                self.hovered = Some(index);
                break;
            }
        }
        Ok(())
    }

    fn chosen(&mut self) -> Option<&mut Piece> {
        self.pieces.get_mut(self.hovered?)
    }

    pub fn tap(&mut self) {
        let Some(piece) = self.chosen() else { return };
        piece.tap.on = !piece.tap.on;
        println!("{} {}", if piece.tap.on { "tapped" } else { "untapped" }, piece.id);
    }

    pub fn flip(&mut self) {
        let Some(piece) = self.chosen() else { return };
        piece.flip.on = !piece.flip.on;
        println!("flipped {}", piece.id);
    }

    /// Raises the card's first stat by a quarter, which suits a game of any scale.
    pub fn buff(&mut self, db: &Database) -> Result {
        let Some(piece) = self.chosen() else { return Ok(()) };
        let Some(card) = db.card(piece.id) else { return Ok(()) };
        let mut values = card.sides().flat_map(|side| side.values());
        let Some((field, value)) = values.find(|(field, _)| field.kind() == FieldKind::Stat) else {
            println!("{} has no stat to buff", card.name());
            return Ok(());
        };
        let amount = (value.as_number().unwrap_or(0) / 4).max(1);
        let buff = Modification::new(db, field.name(), Operation::Add, amount)?;
        println!("buffed {}: {buff}", piece.id);
        piece.buffs.push(buff);
        Ok(())
    }

    /// Grants the card the first of the game's keywords that it lacks, with 1 for each parameter.
    pub fn grant(&mut self, db: &Database) -> Result {
        let Some(piece) = self.chosen() else { return Ok(()) };
        let Some(card) = db.card(piece.id) else { return Ok(()) };
        let modified = card.modified(&piece.buffs)?;
        let own = modified.card().keywords();
        let lacked =
            db.keywords().find(|keyword| own.iter().all(|held| held.name() != keyword.name()));
        let text = db.fields().find(|field| field.kind() == FieldKind::RichText);
        let Some((keyword, text)) = lacked.zip(text) else {
            println!("there is no keyword to grant {}", card.name());
            return Ok(());
        };
        let words = format!("[[{}{}]]", keyword.name(), " 1".repeat(keyword.parameters().len()));
        let grant = Modification::new(db, text.name(), Operation::Add, words)?;
        println!("granted {}: {grant}", piece.id);
        piece.buffs.push(grant);
        Ok(())
    }

    /// Ends the card's latest buff or keyword.
    pub fn end_buff(&mut self) {
        let Some(piece) = self.chosen() else { return };
        let latest = piece.buffs.iter().last().map(|(id, _)| id);
        if let Some(buff) = latest.and_then(|id| piece.buffs.remove(id)) {
            println!("ended {}: {buff}", piece.id);
        }
    }

    pub fn next_style(&mut self, db: &Database) -> Result {
        self.style = (self.style + 1) % db.styles()?.len();
        println!("style: {}", db.styles()?.nth(self.style).unwrap_or_default());
        Ok(())
    }

    pub fn animate(&mut self, seconds: f32) {
        self.tilt = (self.tilt + seconds / 5.0).fract();
        for (index, piece) in self.pieces.iter_mut().enumerate() {
            piece.zoom.on = self.hovered == Some(index);
            for switch in [&mut piece.zoom, &mut piece.tap, &mut piece.flip] {
                switch.glide(seconds);
            }
        }
    }

    /// Draws a frame. Styles and finishes are looked up afresh, as a reload may rename them.
    pub fn draw(&mut self, db: &Database, pixels: &mut [u32]) -> Result {
        pixels.copy_from_slice(&self.backdrop);
        let style = db.styles()?.nth(self.style).unwrap_or("default");
        let plain = DrawOptions::new().style(style).tilt(self.tilt);
        let foil = plain.clone().finish(db.finishes()?.last().unwrap_or("none"));

        // Any card will do for a deck, as only backs show.
        if let Some(card) = db.cards().next() {
            let ([.., [x, y]], back) = (ZONES, plain.clone().back(true));
            for step in [4.0, 2.0, 0.0, -2.0, -4.0] {
                let pose = Pose::new(CARD_WIDTH).translate(x + step, y + step);
                self.renderer.blend_with(&card, &pose, &mut target(pixels)?, &back)?;
            }
        }

        let mut pieces: Vec<_> = self.pieces.iter().collect();
        pieces.sort_by(|a, b| a.zoom.level.total_cmp(&b.zoom.level));
        for piece in pieces {
            // A reload may take away a card, or the field that a buff is on.
            let Some(printed) = db.card(piece.id) else { continue };
            let modified = printed.modified(&piece.buffs);
            let card = modified.as_ref().map_or(printed, |modified| modified.card());

            let (middle, angle, scale) = piece.place(piece.zoom.level);
            let width = CARD_WIDTH as f32 * (piece.flip.level * PI).cos().abs();
            let size = [width * scale, db.height_for(CARD_WIDTH)? as f32 * scale];
            felt::shadow(pixels, middle, size, angle, 5.0 + 14.0 * piece.zoom.level);

            let pose = piece.pose(piece.zoom.level, piece.flip.level);
            let options = if piece.foil { &foil } else { &plain };
            self.renderer.blend_with(&card, &pose, &mut target(pixels)?, options)?;
        }
        self.draw_tooltip(db, &plain, pixels)
    }

    fn draw_tooltip(&mut self, db: &Database, options: &DrawOptions, pixels: &mut [u32]) -> Result {
        let explained = self.explained.take();
        let piece = self.hovered.map(|index| &self.pieces[index]).filter(|piece| !piece.flip.on);
        let Some((piece, (x, y))) = piece.zip(self.pointer) else { return Ok(()) };
        let Some(printed) = db.card(piece.id) else { return Ok(()) };
        let modified = printed.modified(&piece.buffs);
        let card = modified.as_ref().map_or(printed, |modified| modified.card());

        let list = card.layout_with(options)?;
        let point = piece.pose(piece.zoom.level, 0.0).locate_on(list.size(), x, y);
        let Some(span) = point.and_then(|[x, y]| list.span_at(x, y)) else { return Ok(()) };
        if let Some(picture) = tooltip::picture(&mut self.renderer, db, &card, &span)? {
            tooltip::paint(pixels, &picture, (x, y));
            if explained.as_deref() != Some(span.name()) {
                println!("tooltip: {}", span.name());
            }
            self.explained = Some(span.name().into());
        }
        Ok(())
    }
}

/// The window's `0x00RRGGBB` pixels are BGRA bytes. Premultiplied blending leaves their colour
/// right whatever the unused top byte holds.
fn target(pixels: &mut [u32]) -> Result<Target<'_>> {
    let target = Target::new(bytemuck::cast_slice_mut(pixels), WIDTH as u32, HEIGHT as u32)?;
    Ok(target.channels(Channels::Bgra).alpha(Alpha::Premultiplied))
}
