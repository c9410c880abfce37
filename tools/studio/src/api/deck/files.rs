//! `/api/decks` and `/api/deck`: the files in `cards-src/<game>/decks/`, and nowhere else.

use super::{MAX_BYTES, refused, sent};
use crate::Context;
use crate::http::{Params, Refusal, Reply, json_reply};
use crate::library::Game;
use crate::side_files::DECKS;
use cardpress_source::files::{is_device_name, publish};
use cardpress_source::text::decode;
use serde::Serialize;
use serde_json::Value;
use std::hash::{DefaultHasher, Hasher};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::sync::PoisonError;

/// Leaves room, within a file system's 255 bytes, for the name of the unfinished file.
const MAX_NAME_BYTES: usize = 200;

#[derive(Serialize)]
struct Opened {
    text: String,
    version: String,
}

#[derive(Serialize)]
struct Saved {
    path: String,
    version: String,
}

/// Whether it names a plain file in one folder, on every system.
fn is_name(name: &str) -> bool {
    let is_odd = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    let has_stem = name.split('.').next().is_some_and(|stem| !stem.trim_end().is_empty());
    has_stem && !is_device_name(name) && name.len() <= MAX_NAME_BYTES && !name.contains(is_odd)
}

/// The folder, from the project's root.
fn folder(context: &Context, game: &Game) -> Result<String, Refusal> {
    let folder = format!("cards-src/{}/{DECKS}", game.name());
    if context.project.root().join(&folder).is_symlink() {
        return Err(Refusal::conflict(format!("{folder} is a link; make it a plain folder")));
    }
    Ok(folder)
}

/// The file that a request names.
struct File {
    path: PathBuf,
    shown: String,
    /// `None` if there is no such file.
    bytes: Option<Vec<u8>>,
}

impl File {
    fn read(context: &Context, game: &Game, params: &Params) -> Result<Self, Refusal> {
        let name = params.text("file");
        if !is_name(name) {
            return Err(Refusal::bad(format!("\"{name}\" cannot be the name of a deck's file"))
                .with_hint("choose a short name of letters, digits and dashes"));
        }
        let shown = format!("{}/{name}.deck", folder(context, game)?);
        let path = context.project.root().join(&shown);
        let unread = |error| Refusal::failed(format!("cannot read {shown}: {error}"));
        let bytes = match path.symlink_metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(unread(error)),
            Ok(found) if !found.is_file() => {
                return Err(Refusal::conflict(format!("{shown} is a link, or not a plain file")));
            }
            Ok(found) if found.len() > MAX_BYTES as u64 => {
                return Err(Refusal::conflict(format!("{shown} is over {MAX_BYTES} bytes")));
            }
            Ok(_) => Some(std::fs::read(&path).map_err(unread)?),
        };
        Ok(Self { path, shown, bytes })
    }
}

/// Comes from the content, as two saves can share a size and a time.
fn version(bytes: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    format!("{:x}", hasher.finish())
}

pub(crate) fn list(context: &Context, params: &Params) -> Result<Reply, Refusal> {
    let game = context.library.game(params)?;
    let entries = context.project.root().join(folder(context, &game)?).read_dir();
    let files = entries.into_iter().flatten().flatten();
    let mut names: Vec<String> = files
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()))
        .filter_map(|entry| Some(entry.file_name().to_str()?.strip_suffix(".deck")?.to_owned()))
        .filter(|name| is_name(name))
        .collect();
    names.sort();
    Ok(json_reply(&names))
}

pub(crate) fn get(context: &Context, params: &Params) -> Result<Reply, Refusal> {
    let game = context.library.game(params)?;
    let (database, File { shown, bytes, .. }) =
        (game.database()?, File::read(context, &game, params)?);
    let bytes = bytes.ok_or_else(|| Refusal::missing(format!("there is no {shown}")))?;
    let deck = cardpress_interchange::deck::read(database, &bytes, &shown).map_err(refused)?;
    Ok(json_reply(&Opened { text: deck.to_string(), version: version(&bytes) }))
}

/// Saves, if the file is still at the `version` that was opened, or is not there.
pub(crate) fn put(context: &Context, params: &Params, body: &Value) -> Result<Reply, Refusal> {
    let game = context.library.game(params)?;
    let deck = sent(game.database()?, body)?;
    let _saving = context.saving.lock().unwrap_or_else(PoisonError::into_inner);
    let File { path, shown, bytes } = File::read(context, &game, params)?;
    if bytes.as_ref().is_some_and(|old| body["version"] != version(old)) {
        let why = if body["version"].is_null() { "already exists" } else { "has changed on disk" };
        return Err(Refusal::conflict(format!("{shown} {why}, so it is left as it is"))
            .with_hint("your deck is still here; save it as a copy")
            .with("taken", true.into()));
    }
    let old = decode(bytes.as_deref().unwrap_or_default(), None).text;
    let lines = old.lines().map(str::trim);
    let comments = lines.filter(|line| line.starts_with('#')).flat_map(|line| [line, "\n"]);
    let text = comments.collect::<String>() + &deck.to_string();
    path.parent()
        .map_or(Ok(()), std::fs::create_dir_all)
        .and_then(|()| publish(&path, |out| out.write_all(text.as_bytes())))
        .map_err(|error| Refusal::failed(format!("cannot write {shown}: {error}")))?;
    Ok(json_reply(&Saved { path: shown, version: version(text.as_bytes()) }))
}
