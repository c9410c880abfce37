//! `export pdf` and `export print`.

use cardpress_compiler::Diagnostic;
use cardpress_compiler::internal::{count, publish};
use cardpress_interchange::export::{Job, pdf, print};
use std::io::{self, BufWriter};

/// What most print shops ask for, in millimetres and in pixels to the inch.
const SHOP_BLEED: f32 = 3.0;
const SHOP_DPI: u16 = 300;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Paper {
    A4,
    Letter,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Preset {
    /// The Game Crafter, 2.5 by 3.5 inches
    GameCrafter,
    /// MakePlayingCards, 2.5 by 3.5 inches
    Mpc,
    /// MakePlayingCards, 63 by 88 mm
    #[value(name = "mpc-63x88")]
    Mpc63,
}

#[derive(clap::Args)]
#[group(id = "printing")]
pub struct Arguments {
    /// pdf: the size of the pages [default: a4]
    #[arg(long, value_name = "SIZE", ignore_case = true)]
    paper: Option<Paper>,
    /// pdf: follow each page with its backs
    #[arg(long)]
    duplex: bool,
    /// pdf: move the backs right and down, in millimetres
    #[arg(long, value_name = "X,Y", requires = "duplex", allow_hyphen_values = true, value_parser = offset)]
    offset: Option<[f32; 2]>,
    /// pdf: black text on a pale sketch of each card
    #[arg(long)]
    low_ink: bool,
    /// pdf, print: millimetres of frame past the cut [default: 0 for pdf, 3 for print]
    #[arg(long, value_name = "MM", allow_negative_numbers = true, value_parser = millimetres)]
    bleed: Option<f32>,
    /// pdf, print: pixels to the inch [default: 600 for pdf, 300 for print]
    #[arg(long, value_name = "N")]
    dpi: Option<u16>,
    /// print: a shop's exact size in pixels
    #[arg(long, value_name = "SHOP", conflicts_with_all = ["bleed", "dpi"])]
    preset: Option<Preset>,
}

fn millimetres(text: &str) -> Result<f32, &'static str> {
    text.trim().trim_end_matches("mm").parse().map_err(|_| "give a number of millimetres")
}

fn offset(text: &str) -> Result<[f32; 2], &'static str> {
    let (right, down) = text.split_once(',').ok_or("give two lengths, as in 0.5,-1")?;
    Ok([millimetres(right)?, millimetres(down)?])
}

fn misplaced(option: &str, format: &str) -> Diagnostic {
    Diagnostic::error(format!("`{option}` is only for `export {format}`")).with_hint("leave it out")
}

pub fn pdf(arguments: &super::Arguments, job: &Job<'_>) -> Result<String, Diagnostic> {
    let (own, path) = (&arguments.paper, &arguments.out);
    if own.preset.is_some() {
        return Err(misplaced("--preset", "print"));
    }
    let mut options = pdf::Options::default();
    options.paper = match own.paper {
        Some(Paper::Letter) => pdf::Paper::Letter,
        Some(Paper::A4) | None => pdf::Paper::A4,
    };
    options.bleed = own.bleed.unwrap_or(options.bleed);
    options.dpi = own.dpi.unwrap_or(options.dpi);
    options.offset = own.offset.unwrap_or(options.offset);
    (options.duplex, options.low_ink) = (own.duplex, own.low_ink);

    let mut written = Ok(0);
    let published = publish(path, |file| {
        written = pdf::write(job, &options, &mut BufWriter::new(file));
        if written.is_ok() { Ok(()) } else { Err(io::ErrorKind::Other.into()) }
    });
    let pages = count(written?, "page");
    published.map_err(|error| Diagnostic::io("write", path, &error))?;
    let flip = if own.duplex { ", and flip on the long edge" } else { "" };
    Ok(format!("wrote {pages} to {}; print at 100%{flip}", path.display()))
}

pub fn print(arguments: &super::Arguments, job: &Job<'_>) -> Result<String, Diagnostic> {
    let (own, folder) = (&arguments.paper, &arguments.out);
    let others =
        [("--paper", own.paper.is_some()), ("--duplex", own.duplex), ("--low-ink", own.low_ink)];
    if let Some((option, _)) = others.iter().find(|(_, given)| *given) {
        return Err(misplaced(option, "pdf"));
    }
    let size = match own.preset {
        Some(Preset::GameCrafter) => print::Size::Preset(print::Preset::GameCrafter),
        Some(Preset::Mpc) => print::Size::Preset(print::Preset::MakePlayingCards),
        Some(Preset::Mpc63) => print::Size::Preset(print::Preset::MakePlayingCards63),
        None => print::Size::Own {
            bleed: own.bleed.unwrap_or(SHOP_BLEED),
            dpi: own.dpi.unwrap_or(SHOP_DPI),
        },
    };
    let pictures = count(print::write(job, size, folder)?, "picture");
    Ok(format!("wrote {pictures} and {} to {}", print::LIST, folder.display()))
}
