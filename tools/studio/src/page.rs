//! The page's files. They are in the binary, so no request names a file on disk.

use crate::http::{Refusal, Reply, reply};
use include_dir::{Dir, include_dir};

static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/page");

pub(crate) fn get(path: &str) -> Result<Reply, Refusal> {
    let missing = || Refusal::missing("the studio has no such page");
    let name = if path == "/" { "index.html" } else { path.trim_start_matches('/') };
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => return Err(missing()),
    };
    Ok(reply(content_type, PAGE.get_file(name).ok_or_else(missing)?.contents()))
}
