//! From a keystroke or a drag in the studio to its picture, beside saving the same change in an editor.

use crate::fixture::Fixture;
use crate::report::{Row, Target};
use crate::studio::Studio;
use crate::timing::{Times, median, time};
use crate::{Result, art};
use serde_json::{Value, json};
use std::path::Path;

const ARTWORKS: usize = 1000;
const ROUNDS: usize = 41;
/// About how wide the studio shows a card, in a window that is 900 pixels high.
const WIDTH: u32 = 520;

/// One card of a game, open in the studio.
struct Open {
    studio: Studio,
    project: Fixture,
    id: u32,
    /// The parameters that name the card.
    card: String,
}

impl Open {
    fn new(pool: &Fixture) -> Result<Self> {
        let (project, id) = (pool.with_art(ARTWORKS, art::jpeg)?, pool.sample(1)?[0]);
        let card = format!("game={}&id={id}", pool.corpus.game);
        Ok(Self { studio: Studio::start(&project.path(""))?, project, id, card })
    }

    fn picture(&self, more: &str) -> Result<Vec<u8>> {
        self.studio.send(&format!("GET /api/picture?{}&width={WIDTH}{more}", self.card), "")
    }

    fn preview(&self, change: &Value) -> Result<Vec<u8>> {
        let body = json!({ "changes": [change], "cards": [self.id] }).to_string();
        let reply = self.studio.json(&format!("POST /api/preview?{}", self.card), &body)?;
        self.picture(&format!("&preview={}", reply["preview"].as_u64().ok_or(reply.to_string())?))
    }

    /// Saves a file in place, as an editor does, and waits for the rebuild as the page does.
    fn save(&self, file: &Path, text: &str, seen: &Value) -> Result<Vec<u8>> {
        std::fs::write(file, text)?;
        self.studio.send(&format!("GET /api/state?after={seen}"), "")?;
        self.picture("")
    }

    /// Each round previews one change and then saves it, and both must give the same new picture.
    /// `edit` gives a round's change, and the file's text with it.
    fn race(&self, file: &Path, edit: impl Fn(usize) -> (Value, String)) -> Result<Vec<Row>> {
        let (mut ours, mut theirs, mut last) =
            (Vec::new(), Vec::new(), pixels(&self.picture("")?)?);
        for round in 0..ROUNDS {
            let ((change, text), [mut previewed, mut saved]) =
                (edit(round), [Vec::new(), Vec::new()]);
            let seen = self.studio.json("GET /api/state", "")?["revision"].take();
            ours.push(time(|| self.preview(&change).map(|png| previewed = png))?);
            theirs.push(time(|| self.save(file, &text, &seen).map(|png| saved = png))?);
            let (previewed, saved) = (pixels(&previewed)?, pixels(&saved)?);
            if previewed != saved || saved == std::mem::replace(&mut last, previewed) {
                return Err(format!("the preview of {change} is not the new picture").into());
            }
        }
        let times = Times { ours: median(ours), theirs: median(theirs) };
        Ok(vec![Row { width: Some(WIDTH), against: "save", times, target: Target::Within(0.5) }])
    }
}

fn pixels(mut png: &[u8]) -> Result<Vec<u8>> {
    Ok(cairo::ImageSurface::create_from_png(&mut png)?.data()?.to_vec())
}

/// Types a card's name, a letter at a time.
pub fn measure_keystroke(pool: &Fixture) -> Result<Vec<Row>> {
    const NAME: &str = "TheWardenOfTheNinthGateAndHisPatientHounds";
    let open = Open::new(pool)?;
    let card = open.studio.json(&format!("GET /api/card?{}", open.card), "")?;
    let (file, _) =
        card["place"].as_str().and_then(|place| place.split_once(':')).ok_or("no place")?;
    let file = open.project.path(file);
    let text = std::fs::read_to_string(&file)?;
    let head = text.find(&format!("- id: {}\n", open.id)).ok_or("no card")?;
    let start = head + text[head..].find("  name: ").ok_or("no name")? + "  name: ".len();
    let end = start + text[start..].find('\n').ok_or("no line end")?;
    open.race(&file, |round| {
        let name = &NAME[..=round];
        let change = json!({ "do": "value", "id": open.id, "field": "name", "to": name });
        (change, [&text[..start], name, &text[end..]].concat())
    })
}

/// Drags the title down the card, a unit at a time.
pub fn measure_drag(pool: &Fixture) -> Result<Vec<Row>> {
    let open = Open::new(pool)?;
    let outline = open.studio.json(&format!("GET /api/outline?{}", open.card), "")?;
    let mut elements = outline["elements"].as_array().into_iter().flatten();
    let title = elements.find(|element| element["name"] == "title").ok_or("no title")?;
    let property = &title["properties"]["box"];
    let at = property["from"].get("at").unwrap_or(&title["here"]["at"]);
    let written: Vec<String> = serde_json::from_value(property["value"].clone())?;
    let (top, text) = (written[1].parse::<f32>()?, std::fs::read_to_string(open.project.layout())?);
    open.race(&open.project.layout(), |round| {
        let mut moved = written.clone();
        moved[1] = (top + 1.0 + round as f32).to_string();
        let text = text.replacen(&written.join(", "), &moved.join(", "), 1);
        (json!({ "do": "property", "at": at, "name": "box", "to": moved }), text)
    })
}
