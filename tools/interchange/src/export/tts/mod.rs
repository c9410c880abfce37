//! Tabletop Simulator: sheets of cards, and the saved object that cuts them into a deck.

mod saved;

use super::fields::plain;
use super::files::save;
use super::{Job, Picture, Shot, View, bleed, failed, slug};
use cardpress_compiler::Diagnostic;
use cardpress_runtime::{Card, FieldKind};
use cardpress_source::diagnostic::{DiagnosticExt, count};
use saved::{CardJson, DeckJson, FACE_DOWN, ObjectJson, SaveJson, SheetJson};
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
    let copies: u64 = job.cards.iter().map(|own| u64::from(own.count)).sum();
    if !(1..=MAX_COPIES).contains(&copies) {
        let message = format!("a deck holds from 1 to {MAX_COPIES} cards, and this has {copies}");
        return Err(Diagnostic::error(message).with_hint("choose its cards with a query"));
    }
    let table = Table { job, folder, base: base_url(options, folder)? };
    let reverses = job.reverses()?;
    let groups = by_back(&reverses);
    // A second face would give its card away, so such a card hides behind the usual back.
    let two_sided = reverses.iter().find(|shot| shot.view != View::Back);
    let usual = groups.keys().flatten().chain(two_sided).next();
    let usual = usual.map(|shot| Shot { view: View::Back, ..*shot });

    let (mut sheets, mut ids) = (Vec::new(), vec![0; job.cards.len()]);
    for (&back, cards) in &groups {
        let shared = back.map(|back| table.back(back)).transpose()?;
        for cards in cards.chunks(PER_SHEET) {
            let (grid, hidden) = (Grid::of(job, cards.len())?, back.or(usual));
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
    let json = serde_json::to_string_pretty(&saved_object(job, &ids, &sheets)?).map_err(failed)?;
    save(&path, (json + "\n").as_bytes())?;
    let (cards, sheets) = (count(copies as usize, "card"), count(sheets.len(), "sheet"));
    Ok(format!("wrote {cards} on {sheets} to {}", path.display()))
}

/// The cards that share each back. Under `None` are those whose reverse is theirs alone.
fn by_back(reverses: &[Shot]) -> BTreeMap<Option<Shot>, Vec<usize>> {
    let mut uses = BTreeMap::<Shot, usize>::new();
    reverses.iter().for_each(|&shot| *uses.entry(shot).or_default() += 1);
    let backs = uses.keys().filter(|shot| shot.view == View::Back).count();
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (card, &shot) in reverses.iter().enumerate() {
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
    Ok(format!("file:///{}/", path.trim_matches('/')))
}

#[derive(Clone, Copy)]
struct Grid {
    columns: u32,
    rows: u32,
    cell: [u32; 2],
}

impl Grid {
    /// The grid with the sharpest cards, and of those the smallest. The simulator needs 2 by 2.
    fn of(job: &Job<'_>, cards: usize) -> Result<Self, Diagnostic> {
        let [across, down] = job.db.card_size().map_err(failed)?;
        let baked = job.db.max_width().map_err(failed)?;
        let fit = |columns: u32| {
            let rows = (cards as u32 + 1).div_ceil(columns).max(2);
            let by_height = ((MAX_SHEET_SIDE / rows - 1) as f32 * across / down) as u32;
            (columns, rows, baked.min(MAX_SHEET_SIDE / columns).min(by_height).max(1))
        };
        let grids = (2..=MAX_COLUMNS).map(fit).filter(|&(_, rows, _)| rows <= MAX_ROWS);
        let best = grids.min_by_key(|&(columns, rows, width)| (!width, columns * rows));
        let (columns, rows, width) = best.unwrap_or_else(|| fit(MAX_COLUMNS));
        Ok(Self { columns, rows, cell: [width, job.db.height_for(width).map_err(failed)?] })
    }
}

struct Table<'a> {
    job: &'a Job<'a>,
    folder: &'a Path,
    base: String,
}

impl Table<'_> {
    fn back(&self, shot: Shot) -> Result<String, Diagnostic> {
        let grid = Grid { columns: 1, rows: 1, ..Grid::of(self.job, 1)? };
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
        self.job.pictures(&all, cell, work, |_, (own, picture)| {
            let place = if index < shots.len() { index as u32 } else { columns * rows - 1 };
            sheet.lay(&picture, place % columns * cell[0], place / columns * cell[1]);
            shape.get_or_insert(own);
            index += 1;
            Ok(())
        })?;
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
    ids: &[usize],
    sheets: &'a [SheetJson],
) -> Result<SaveJson<'a>, Diagnostic> {
    let mut cards = Vec::new();
    for (own, &id) in job.cards.iter().zip(ids) {
        let modified = own.card.modified(&job.chain).map_err(failed)?;
        let (card, key) = (modified.card(), id / 100);
        let object = CardJson {
            name: "Card",
            transform: FACE_DOWN,
            nickname: literal(&plain(&card, "name")),
            description: literal(&description(&card)),
            card_id: id,
            hands: true,
            custom_deck: BTreeMap::from([(key, &sheets[key - 1])]),
        };
        cards.extend(std::iter::repeat_n(object, own.count as usize));
    }
    // The simulator has no deck of one card.
    let object = if cards.len() == 1 {
        ObjectJson::Card(cards.remove(0))
    } else {
        ObjectJson::Deck(DeckJson {
            name: "DeckCustom",
            transform: FACE_DOWN,
            nickname: literal(&job.name),
            deck_ids: cards.iter().map(|card| card.card_id).collect(),
            custom_deck: (1..).zip(sheets).collect(),
            contained_objects: cards,
        })
    };
    Ok(SaveJson { save_name: literal(&job.name), object_states: [object] })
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
