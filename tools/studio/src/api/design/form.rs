//! `/api/form` and `/api/written`: what the controls of a card need, and what they hold.

use crate::Context;
use crate::edit::EditError;
use crate::http::{Params, Refusal, Reply, json_reply};
use cardpress_core::blob::Blob;
use cardpress_core::model::schema::{FieldDef, FieldKind, ID};
use cardpress_frontend::cards::ART_FOLDER;
use cardpress_frontend::game::Game;
use cardpress_frontend::layout::built_in_families;
use cardpress_source::files::Folder;
use serde::Serialize;

/// A page of the table has fewer cards than this.
const MAX_CARDS: usize = 100;
/// A browser is slow to offer more choices than this.
const MAX_OFFERED_FILES: usize = 2000;
const PICTURES: [&str; 5] = ["png", "jpg", "jpeg", "webp", "svg"];

#[derive(Serialize)]
struct FormJson<'a> {
    fields: Vec<ControlJson<'a>>,
    symbols: Vec<&'a str>,
    keywords: Vec<KeywordJson<'a>>,
    /// The layout's own tags for rich text.
    tags: Vec<&'a str>,
    colors: Vec<&'a str>,
    /// The built-in families, and the files in the folder of fonts.
    fonts: Vec<&'a str>,
    artworks: Vec<&'a str>,
    /// The pictures outside the art folder.
    pictures: Vec<&'a str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ControlJson<'a> {
    name: &'a str,
    #[serde(rename = "type")]
    kind: &'static str,
    help: Option<&'a str>,
    min: Option<i64>,
    max: Option<i64>,
    /// The printed forms of a stat, or the symbols of a cost.
    suggestions: Vec<&'a str>,
    /// It has a default or is derived, so a card has a value even if none is written.
    has_fallback: bool,
    is_translated: bool,
}

#[derive(Serialize)]
struct KeywordJson<'a> {
    name: &'a str,
    takes: &'a [String],
}

pub(crate) fn get(context: &Context, params: &Params) -> Result<Reply, Refusal> {
    let game = context.library.game(params)?;
    let blob: &Blob = game.translated(params)?.as_ref();
    let layout = &blob.prepared_layout()?.layout;
    let (settings, sources) =
        context.editors.of(game.name())?.settings().map_err(EditError::from)?;
    let fields = settings
        .schema
        .fields
        .iter()
        .enumerate()
        .filter(|(field, def)| *field != ID && !def.in_play);
    let keywords = blob.schema.keywords.list.iter();
    let assets = &sources.assets;
    Ok(json_reply(&FormJson {
        fields: fields.map(|(field, def)| control(&settings, field, def)).collect(),
        symbols: layout.symbols.iter().map(|symbol| &*symbol.name).collect(),
        keywords: keywords
            .map(|keyword| KeywordJson { name: &keyword.shown, takes: &keyword.takes })
            .collect(),
        tags: layout.tags.iter().map(|tag| &*tag.name).collect(),
        colors: layout.named_colors.iter().map(|color| &*color.name).collect(),
        fonts: built_in_families()
            .into_iter()
            .chain(files(assets, "fonts/", &["ttf", "otf", "ttc"]))
            .collect(),
        artworks: files(assets, ART_FOLDER, &PICTURES).take(MAX_OFFERED_FILES).collect(),
        pictures: files(assets, "", &PICTURES)
            .filter(|name| !name.starts_with(ART_FOLDER))
            .take(MAX_OFFERED_FILES)
            .collect(),
    }))
}

/// The names, from a sub-folder, of its files with some extensions.
fn files<'a>(
    assets: &'a Folder,
    within: &'a str,
    extensions: &'a [&str],
) -> impl Iterator<Item = &'a str> {
    let wanted = assets.files.iter().filter(|(_, file)| file.has_extension(extensions));
    wanted.filter_map(move |(name, _)| name.strip_prefix(within))
}

fn control<'a>(game: &'a Game, field: usize, def: &'a FieldDef) -> ControlJson<'a> {
    let printed = def.printed.iter().flatten().map(String::as_str);
    ControlJson {
        name: &def.name,
        kind: match def.kind {
            _ if def.is_color => "color",
            _ if def.is_reference => "reference",
            FieldKind::Integer => "integer",
            FieldKind::Stat => "stat",
            FieldKind::Boolean => "boolean",
            FieldKind::RichText => "rich",
            FieldKind::Enum => "enum",
            FieldKind::List => "list",
            FieldKind::Set | FieldKind::Flags => "set",
            FieldKind::Art => "art",
            FieldKind::Cost => "cost",
            _ => "text",
        },
        help: game.fields[field].help.as_deref(),
        min: def.min,
        max: def.max,
        suggestions: printed.chain(def.symbols.iter().map(|symbol| &*symbol.name)).collect(),
        has_fallback: game.fields[field].default.is_some() || def.derivation.is_some(),
        is_translated: game.translates(field),
    }
}

/// The values that each card of `id` has in its file.
pub(crate) fn written(context: &Context, params: &Params) -> Result<Reply, Refusal> {
    let game = context.library.game(params)?;
    let ids: Result<Vec<u32>, _> = params.all("id").map(str::parse).collect();
    let ids = ids.ok().filter(|ids| ids.len() <= MAX_CARDS);
    let ids = ids.ok_or_else(|| {
        Refusal::bad(format!("give `id` at most {MAX_CARDS} times, each with a card's id"))
    })?;
    Ok(json_reply(
        &context.editors.of(game.name())?.written_cards(&ids, params.all("lang").last())?,
    ))
}
