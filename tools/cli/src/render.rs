//! `cardpress render`.

use crate::Stop;
use crate::look::{Drawing, Look};
use crate::open::{Opened, Selection};
use crate::terminal::{Terminal, shown};
use cardpress_compiler::internal::{MAX_BAKED_SIDE, art_lenders, count, publish};
use cardpress_compiler::{Diagnostic, Project};
use cardpress_runtime::internal::fold_into;
use cardpress_runtime::{Card, Database, Image, Renderer};
use rayon::prelude::*;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

/// Each card is drawn once, so a renderer needs room only for the frames and the glyphs.
const BUDGET_IN_CARDS: usize = 24;
/// How many cards are baked again at once, which bounds the art that is in memory.
const BATCH: usize = 256;
/// With the id, this keeps a path well inside the 260 characters that Windows allows.
const MAX_SLUG_CHARS: usize = 48;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pub selection: Selection,
    /// In pixels [default: the layout's max_width]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_BAKED_SIDE)))]
    pub width: Option<u32>,
    /// The folder for the pictures [default: build/<game>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    pub look: Look,
}

pub fn run(arguments: &Arguments, terminal: &Terminal) -> Result<(), Stop> {
    let Opened { database, sources } = &mut arguments.selection.open(terminal)?;
    let source = &*database;
    let database = arguments.selection.translated(source)?;
    let baked = database.max_width()?;
    let width = arguments.width.unwrap_or(baked);
    if database.height_for(width)? > MAX_BAKED_SIDE {
        let message =
            format!("at this width a card is over the limit of {MAX_BAKED_SIDE} pixels high");
        return Err(Diagnostic::error(message).with_hint("ask for a smaller `--width`").into());
    }
    let cards = arguments.selection.cards(database)?;
    let folder = match (&arguments.out, &*sources) {
        (Some(folder), _) => folder.clone(),
        (None, Some((project, compiler))) => project.build_folder().join(compiler.game()),
        (None, None) => {
            let build = Project::open(".").map_or("build".into(), |project| project.build_folder());
            // The name comes from a file that anyone may have made.
            build.join(slug(database.game()))
        }
    };
    // Each language has a folder, as the files have its names.
    let is_translated = arguments.out.is_none() && database.language() != source.language();
    let folder = if is_translated { folder.join(slug(database.language())) } else { folder };
    if cards.is_empty() {
        let why =
            if database.is_empty() { "the game has no cards" } else { "no card matches the query" };
        terminal.warn(&Diagnostic::warning(why))?;
    }
    if arguments.look.art > 0
        && !cards.is_empty()
        && cards.iter().all(|card| card.art_count() <= arguments.look.art)
    {
        let warning = Diagnostic::warning(format!(
            "none of these cards has an artwork {}",
            arguments.look.art
        ));
        terminal.warn(&warning.with_hint("artworks count from 0, so the second is `--art 1`"))?;
    }

    let options = arguments.look.check(database)?;
    options.missing_glyph(&cards)?.iter().try_for_each(|warning| terminal.warn(warning))?;
    let size = [width, database.height_for(width)?];
    match sources {
        Some((_, compiler)) if width > baked => {
            for batch in cards.chunks(BATCH) {
                let (outcome, sharp) = compiler.bake_at(
                    width,
                    batch.iter().map(Card::id).chain(art_lenders(database, &options.chain)),
                );
                let Some(sharp) = sharp else { return terminal.report(compiler.game(), &outcome) };
                let sharp = arguments.selection.translated(&sharp)?;
                let batch: Vec<_> = batch.iter().filter_map(|card| sharp.card(card.id())).collect();
                draw(&batch, size, &options, &folder, terminal)?;
            }
        }
        None if width > baked => {
            let message =
                format!("this blob was baked for {baked} pixels, so at {width} it is blurred");
            let hint = "in the game's project, name the game and not the file";
            terminal.warn(&Diagnostic::warning(message).with_hint(hint))?;
            draw(&cards, size, &options, &folder, terminal)?;
        }
        _ => draw(&cards, size, &options, &folder, terminal)?,
    }
    terminal.clear_progress();
    if arguments.out.is_none() && sources.is_some() {
        remove_outdated(&folder, database);
    }
    let pictures = count(cards.iter().map(|card| card.sides().len()).sum(), "picture");
    Ok(writeln!(std::io::stdout(), "wrote {pictures} to {}", shown(&folder))?)
}

/// Draws and saves, on every core.
fn draw(
    cards: &[Card<'_>],
    [width, height]: [u32; 2],
    drawing: &Drawing,
    folder: &Path,
    terminal: &Terminal,
) -> Result<(), Stop> {
    let budget = width as usize * height as usize * 4 * BUDGET_IN_CARDS;
    let (progress, next) = (terminal.progress(), AtomicUsize::new(0));
    progress("drawing", 0, cards.len());
    let draw_next = |renderer: &mut Renderer| -> Result<bool, Stop> {
        let index = next.fetch_add(1, Ordering::Relaxed);
        let Some(card) = cards.get(index) else { return Ok(false) };
        for (side, name) in drawing.modify(card)?.card().sides().zip(file_names(card)) {
            save(&renderer.render_with(&side, width, &drawing.options)?, &folder.join(name))?;
        }
        progress("drawing", index + 1, cards.len());
        Ok(true)
    };
    (0..rayon::current_num_threads()).into_par_iter().try_for_each(|_| -> Result<(), Stop> {
        let mut renderer = Renderer::new().with_budget(budget.clamp(16 << 20, 1 << 30));
        while draw_next(&mut renderer)
            .inspect_err(|_| next.store(cards.len(), Ordering::Relaxed))?
        {}
        Ok(())
    })
}

/// Deletes the pictures of cards that are renamed or gone, from a folder that is ours.
fn remove_outdated(folder: &Path, database: &Database) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let id = name.split_once('-').and_then(|(id, _)| id.parse::<u32>().ok());
        let is_outdated =
            |id| database.card(id).is_none_or(|card| file_names(&card).all(|own| own != name));
        if name.ends_with(".png") && id.is_some_and(is_outdated) {
            // A picture that stays does no harm to this run.
            let _ = std::fs::remove_file(entry.path());
        }
    }
}

fn save(image: &Image, path: &Path) -> Result<(), Diagnostic> {
    let write = |file: &mut std::fs::File| {
        let mut encoder = png::Encoder::new(BufWriter::new(file), image.width(), image.height());
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(image.pixels())?;
        Ok(writer.finish()?)
    };
    publish(path, write).map_err(|error| Diagnostic::io("write", path, &error))
}

/// The id keeps names apart, and keeps them from being `CON` or `NUL` on Windows.
fn file_names(card: &Card<'_>) -> impl Iterator<Item = String> {
    let stem = format!("{}-{}", card.id(), slug(card.name()));
    (0..card.sides().len()).map(move |side| match side {
        0 => format!("{stem}.png"),
        1 => format!("{stem}-back.png"),
        _ => format!("{stem}-side-{}.png", side + 1),
    })
}

fn slug(name: &str) -> String {
    let mut folded = String::new();
    fold_into(name, &mut folded);
    let folded = folded.replace('\'', "");
    let words: Vec<_> =
        folded.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").chars().take(MAX_SLUG_CHARS).collect();
    if slug.is_empty() { "card".into() } else { slug.trim_end_matches('-').into() }
}
