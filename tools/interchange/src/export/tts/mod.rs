//! Tabletop Simulator: sheets of cards, and the saved object that cuts them into a deck.

mod saved;

use super::fields::plain;
use super::files::save;
use super::{Frame, Job, Picture, Shot, View, bleed, failed, slug};
use cardpress_compiler::Diagnostic;
use cardpress_runtime::{Card, CardSize, FieldKind};
use cardpress_source::diagnostic::{DiagnosticExt, count};
use saved::{CardJson, DeckJson, ObjectJson, SaveJson, SheetJson, Transform};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const MAX_COLUMNS: u32 = 10;
const MAX_ROWS: u32 = 7;
/// The last cell is what other players see of a card in a hand, so it never holds a card.
const PER_SHEET: usize = (MAX_COLUMNS * MAX_ROWS - 1) as usize;
/// The largest texture that the simulator recommends.
const MAX_SHEET_SIDE: u32 = 4096;
/// Each copy is an object of its own, and all of them are in memory at once.
const MAX_COPIES: u64 = 100_000;
/// The simulator makes a card about this many of its units high, whatever its picture.
const CARD_HEIGHT: f32 = 3.1;
const GROUND: [u8; 3] = [0x20; 3];

/// How the saved object finds its sheets.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Where the folder will be on the web. Without it, only this computer sees the cards.
    pub base_url: Option<String>,
    /// Where the folder will be on this computer, if it is to be moved.
    pub moved_to: Option<PathBuf>,
}

/// The simulator's numbers for its shapes of card.
#[derive(Clone, Copy)]
enum Shape {
    Rounded = 0,
    Rectangle = 1,
    Circle = 4,
}

/// Writes the sheets and the saved object, and says what it wrote.
pub fn write(job: &Job<'_>, options: &Options, folder: &Path) -> Result<String, Diagnostic> {
    let copies: u64 = job.cards.iter().map(|copies| u64::from(copies.count)).sum();
    if !(1..=MAX_COPIES).contains(&copies) {
        let message = format!("a deck holds from 1 to {MAX_COPIES} cards, and this has {copies}");
        return Err(Diagnostic::error(message).with_hint("choose its cards with a query"));
    }
    let table = Table { job, folder, base: base_url(options, folder)? };
    let reverses = job.reverses()?;
    let (piles, mut groups) = (by_size(job)?, Vec::new());
    for pile in &piles {
        let backs = by_back(&reverses, &pile.cards);
        // A second face would give its card away, so such a card hides behind the usual back.
        let two_sided =
            pile.cards.iter().map(|&card| &reverses[card]).find(|shot| shot.view != View::Back);
        let usual = backs.keys().flatten().chain(two_sided).next();
        let usual = usual.map(|shot| Shot { view: View::Back, ..*shot });
        groups.extend(backs.into_iter().map(|(back, cards)| (pile.size, back, usual, cards)));
    }

    let (mut sheets, mut ids) = (Vec::new(), vec![0; job.cards.len()]);
    for (size, back, usual, cards) in groups {
        let shared = back.map(|back| table.back(back, size)).transpose()?;
        for cards in cards.chunks(PER_SHEET) {
            let (grid, hidden) = (Grid::of(job, size, cards.len())?, back.or(usual));
            let fronts =
                Vec::from_iter(cards.iter().map(|&card| Shot { card, view: View::Side(0) }));
            let (faces, shape) = table.sheet("faces", &fronts, hidden, grid)?;
            let backs = Vec::from_iter(cards.iter().map(|&card| reverses[card]));
            let backs = match &shared {
                Some(url) => url.clone(),
                None => table.sheet("backs", &backs, hidden, grid)?.0,
            };
            sheets.push(SheetJson {
                face_url: faces,
                back_url: backs,
                num_width: grid.columns,
                num_height: grid.rows,
                back_is_hidden: shared.is_some(),
                unique_back: shared.is_none(),
                shape: shape as u8,
            });
            for (cell, &card) in cards.iter().enumerate() {
                ids[card] = sheets.len() * 100 + cell;
            }
        }
    }
    let path = folder.join(format!("{}.json", slug(&job.name)));
    let json =
        serde_json::to_string_pretty(&saved_object(job, &piles, &ids, &sheets)?).map_err(failed)?;
    save(&path, (json + "\n").as_bytes())?;
    let (cards, sheets) = (count(copies as usize, "card"), count(sheets.len(), "sheet"));
    Ok(format!("wrote {cards} on {sheets} to {}", path.display()))
}

/// The cards that have one size. The simulator cuts a sheet into equal cells, so each size has its
/// own sheets, and is a deck of its own.
struct Pile {
    size: CardSize,
    /// Their places in the job.
    cards: Vec<usize>,
}

fn by_size(job: &Job<'_>) -> Result<Vec<Pile>, Diagnostic> {
    let mut piles: Vec<Pile> = Vec::new();
    for card in 0..job.cards.len() {
        let size = job.size_of(Shot { card, view: View::Side(0) })?;
        let is_same =
            |pile: &&mut Pile| [pile.size.width, pile.size.height] == [size.width, size.height];
        match piles.iter_mut().find(is_same) {
            Some(pile) => pile.cards.push(card),
            None => piles.push(Pile { size, cards: vec![card] }),
        }
    }
    Ok(piles)
}

/// Those of some cards that share each back. Under `None` are those whose reverse is theirs alone.
fn by_back(reverses: &[Shot], cards: &[usize]) -> BTreeMap<Option<Shot>, Vec<usize>> {
    let mut uses = BTreeMap::<Shot, usize>::new();
    cards.iter().for_each(|&card| *uses.entry(reverses[card]).or_default() += 1);
    let backs = uses.keys().filter(|shot| shot.view == View::Back).count();
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (card, shot) in cards.iter().map(|&card| (card, reverses[card])) {
        let is_shared = shot.view == View::Back && (uses[&shot] > 1 || backs == 1);
        groups.entry(is_shared.then_some(shot)).or_default().push(card);
    }
    groups
}

/// What comes before a file's name in its URL.
fn base_url(options: &Options, folder: &Path) -> Result<String, Diagnostic> {
    if let Some(url) = &options.base_url {
        if !url.starts_with("https://") && !url.starts_with("http://") || url.contains(['?', '#']) {
            return Err(Diagnostic::error(format!("`{url}` is not the address of a web folder"))
                .with_hint("write it like https://example.com/cards"));
        }
        return Ok(format!("{}/", url.trim_end_matches('/')));
    }
    let folder = options.moved_to.as_deref().unwrap_or(folder);
    let path = std::path::absolute(folder).map_err(|e| Diagnostic::io("find", folder, &e))?;
    // The simulator takes what follows `file:///` as a path, with no escapes.
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    // A folder on a Windows network starts with its server's name, which is the URL's host.
    let start = if cfg!(windows) && path.starts_with("//") { "file://" } else { "file:///" };
    Ok(format!("{start}{}/", path.trim_matches('/')))
}

#[derive(Clone, Copy)]
struct Grid {
    columns: u32,
    rows: u32,
    cell: [u32; 2],
}

impl Grid {
    /// The grid with the sharpest cards, and of those the smallest. The simulator needs 2 by 2.
    fn of(job: &Job<'_>, size: CardSize, cards: usize) -> Result<Self, Diagnostic> {
        let [across, down] = [size.width, size.height];
        let baked = job.db.max_width().map_err(failed)?;
        let fit = |columns: u32| {
            let rows = (cards as u32 + 1).div_ceil(columns).max(2);
            let by_height = ((MAX_SHEET_SIDE / rows - 1) as f32 * across / down) as u32;
            (columns, rows, baked.min(MAX_SHEET_SIDE / columns).min(by_height).max(1))
        };
        let grids = (2..=MAX_COLUMNS).map(fit).filter(|&(_, rows, _)| rows <= MAX_ROWS);
        let best = grids.min_by_key(|&(columns, rows, width)| (!width, columns * rows));
        let (columns, rows, width) = best.unwrap_or_else(|| fit(MAX_COLUMNS));
        Ok(Self { columns, rows, cell: [width, size.height_for(width)] })
    }
}

struct Table<'a> {
    job: &'a Job<'a>,
    folder: &'a Path,
    base: String,
}

impl Table<'_> {
    fn back(&self, shot: Shot, size: CardSize) -> Result<String, Diagnostic> {
        let grid = Grid { columns: 1, rows: 1, ..Grid::of(self.job, size, 1)? };
        Ok(self.sheet("back", &[shot], None, grid)?.0)
    }

    /// Writes a sheet, and gives its URL and the shape of its first card.
    fn sheet(
        &self,
        kind: &str,
        shots: &[Shot],
        hidden: Option<Shot>,
        Grid { columns, rows, cell }: Grid,
    ) -> Result<(String, Shape), Diagnostic> {
        let mut sheet = Picture::filled(columns * cell[0], rows * cell[1], GROUND);
        let all = Vec::from_iter(shots.iter().copied().chain(hidden));
        let (mut index, mut shape) = (0, None);
        let work = |_, picture: Picture| Ok((shape_of(&picture), bleed::for_client(picture)));
        self.job.pictures(
            &all,
            |_| Ok(Frame { size: cell, bleed: None }),
            work,
            |_, (own, picture)| {
                let place = if index < shots.len() { index as u32 } else { columns * rows - 1 };
                sheet.lay(&picture, place % columns * cell[0], place / columns * cell[1]);
                shape.get_or_insert(own);
                index += 1;
                Ok(())
            },
        )?;
        // The simulator keeps what it fetched from a URL for ever, so new pixels need a new name.
        let bytes = sheet.jpeg(None)?;
        let name = format!("{kind}-{:016x}.jpg", xxhash_rust::xxh3::xxh3_64(&bytes));
        save(&self.folder.join(&name), &bytes)?;
        Ok((format!("{}{name}", self.base), shape.unwrap_or(Shape::Rounded)))
    }
}

fn shape_of(picture: &Picture) -> Shape {
    let (width, height) = (picture.width, picture.height);
    let is_clear = |x, y| picture.pixel(x, y)[3] < 128;
    if width == height && is_clear(width / 8, height / 8) && !is_clear(width / 6, height / 6) {
        Shape::Circle
    } else if is_clear(0, 0) {
        Shape::Rounded
    } else {
        Shape::Rectangle
    }
}

fn saved_object<'a>(
    job: &Job<'_>,
    piles: &[Pile],
    ids: &[usize],
    sheets: &'a [SheetJson],
) -> Result<SaveJson<'a>, Diagnostic> {
    let [_, usual_height] = job.db.card_size().map_err(failed)?;
    let (mut object_states, mut x) = (Vec::new(), 0.0);
    for pile in piles {
        let width = pile.size.width / usual_height * CARD_HEIGHT;
        x += if object_states.is_empty() { 0.0 } else { width / 2.0 };
        let transform = Transform::face_down(x, pile.size.height / usual_height);
        object_states.push(pile_object(job, pile, transform, ids, sheets)?);
        x += width / 2.0 + CARD_HEIGHT / 4.0;
    }
    Ok(SaveJson { save_name: literal(&job.name), object_states })
}

fn pile_object<'a>(
    job: &Job<'_>,
    pile: &Pile,
    transform: Transform,
    ids: &[usize],
    sheets: &'a [SheetJson],
) -> Result<ObjectJson<'a>, Diagnostic> {
    let mut cards = Vec::new();
    for (own, id) in pile.cards.iter().map(|&card| (job.cards[card], ids[card])) {
        let modified = own.card.modified(&job.chain).map_err(failed)?;
        let (card, key) = (modified.card(), id / 100);
        let object = CardJson {
            name: "Card",
            transform,
            nickname: literal(&plain(&card, "name")),
            description: literal(&description(&card)),
            card_id: id,
            hands: true,
            custom_deck: BTreeMap::from([(key, &sheets[key - 1])]),
        };
        cards.extend(std::iter::repeat_n(object, own.count as usize));
    }
    // The simulator has no deck of one card.
    Ok(if cards.len() == 1 {
        ObjectJson::Card(cards.remove(0))
    } else {
        ObjectJson::Deck(DeckJson {
            name: "DeckCustom",
            transform,
            nickname: literal(&job.name),
            deck_ids: cards.iter().map(|card| card.card_id).collect(),
            custom_deck: cards.iter().flat_map(|card| card.custom_deck.clone()).collect(),
            contained_objects: cards,
        })
    })
}

/// The rich text of a card, or of each face under its name.
fn description(card: &Card<'_>) -> String {
    let texts = |card: &Card<'_>| {
        let fields = card.values().filter(|(field, _)| field.kind() == FieldKind::RichText);
        Vec::from_iter(fields.map(|(field, _)| plain(card, field.name()))).join("\n")
    };
    let faces = card.faces().map(|face| format!("{}\n{}", plain(&face, "name"), texts(&face)));
    if card.faces().len() == 0 { texts(card) } else { Vec::from_iter(faces).join("\n\n") }
}

/// BBCode has no escape, but a bracket with a zero-width space after it opens no tag.
fn literal(text: &str) -> String {
    text.replace('[', "[\u{200b}")
}
