//! `cardpress layout`.

use crate::Stop;
use crate::render::Arguments;
use crate::terminal::Terminal;
use cardpress_runtime::{Element, Rect};
use serde_json::{Value, json};
use std::io::{BufWriter, Write};

pub fn run(arguments: &Arguments, terminal: &Terminal) -> Result<(), Stop> {
    let database = arguments.selection.open(terminal)?.database;
    let width = arguments.width.map_or_else(|| database.max_width(), Ok)?;
    let (pixels, units) = ([width, database.height_for(width)?], database.card_size()?);
    let scale = [0, 1].map(|axis| f64::from(pixels[axis]) / f64::from(units[axis]));
    let drawing = arguments.look.check(&database)?;
    let mut out = BufWriter::new(std::io::stdout().lock());
    for card in arguments.selection.cards(&database)? {
        for (side, card) in drawing.modify(&card)?.card().sides().enumerate() {
            let elements: Value = card
                .layout_with(&drawing.options)?
                .elements()
                .map(|element| describe(element, scale))
                .collect();
            writeln!(
                out,
                "{}",
                json!({ "id": card.id().get(), "side": side, "elements": elements })
            )?;
        }
    }
    Ok(out.flush()?)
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
