//! Keeping other web sites out. Any page that is open in the browser can send requests here.

use crate::http::Refusal;
use hyper::header::{HOST, HeaderValue, ORIGIN};
use hyper::{HeaderMap, StatusCode};

/// The page runs only its own scripts, reaches only this server, and cannot turn text into HTML.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

/// A foreign `Host` is a site that has pointed its name at loopback. The port may be any, so that
/// the studio works through a tunnel.
pub(crate) fn admit(headers: &HeaderMap, path: &str) -> Result<(), Refusal> {
    let host = headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    let is_local = matches!(name, "127.0.0.1" | "localhost") && port.parse::<u16>().is_ok();
    let own_origin = format!("http://{host}");
    // An `<img>` on another site sends no `Origin`. A link from one may lead to the page itself.
    let site = headers.get("sec-fetch-site").filter(|_| path.starts_with("/api/"));
    let is_own = site.is_none_or(|site| site == "same-origin" || site == "none");
    if is_local && is_own && headers.get_all(ORIGIN).iter().all(|origin| *origin == *own_origin) {
        return Ok(());
    }
    Err(Refusal::new(StatusCode::FORBIDDEN, "the studio answers only its own page, on loopback"))
}

/// Adds the headers that every response has.
pub(crate) fn protect(headers: &mut HeaderMap) {
    for (name, value) in [
        ("content-security-policy", POLICY),
        ("cross-origin-resource-policy", "same-origin"),
        ("referrer-policy", "same-origin"),
        ("x-content-type-options", "nosniff"),
    ] {
        headers.insert(name, HeaderValue::from_static(value));
    }
}
