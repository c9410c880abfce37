//! `cardpress layout`.

use crate::Stop;
use crate::output::stream;
use crate::render::Arguments;
use crate::terminal::Terminal;
use cardpress_runtime::{Element, Rect};
use serde_json::{Value, json};

/// `layout` takes any command line of `render`, but it writes no file.
pub fn hide_file_options(option: clap::Arg) -> clap::Arg {
    let is_for_files =
        ["out", "format", "contact_sheet", "columns"].contains(&option.get_id().as_str());
    option.hide(is_for_files)
}

pub fn run(arguments: &Arguments, terminal: &Terminal) -> Result<(), Stop> {
    let database = arguments.selection.open(terminal)?.database;
    let width = arguments.width(&database)?;
    let (pixels, units) = ([width, database.height_for(width)?], database.card_size()?);
    let scale = [0, 1].map(|axis| f64::from(pixels[axis]) / f64::from(units[axis]));
    let drawing = arguments.look.check(&database)?;
    let cards = arguments.selection.cards(&database)?;
    stream(|out| {
        for card in cards {
            for (side, card) in drawing.modify(&card)?.card().sides().enumerate() {
                let elements: Value = card
                    .layout_with(&drawing.options)?
                    .elements()
                    .map(|element| describe(element, scale))
                    .collect();
                let line = json!({ "id": card.id().get(), "side": side, "elements": elements });
                writeln!(out, "{line}")?;
            }
        }
        Ok(())
    })
}

fn describe(element: Element<'_>, [across, down]: [f64; 2]) -> Value {
    let scaled = |length: f32, scale: f64| (f64::from(length) * scale * 1000.0).round() / 1000.0;
    let rect = |r: Rect| {
        json!([
            scaled(r.x, across),
            scaled(r.y, down),
            scaled(r.width, across),
            scaled(r.height, down)
        ])
    };
    let lines = element.lines().map(|line| json!({ "text": line.text(), "ink": rect(line.ink()) }));
    json!({
        "name": element.name(),
        "box": rect(element.bounds()),
        "ink": rect(element.ink()),
        "size": element.size().map(|size| scaled(size, across)),
        "squeeze": element.squeeze().map(|squeeze| scaled(squeeze, 1.0)),
        "lines": lines.collect::<Value>(),
    })
}
