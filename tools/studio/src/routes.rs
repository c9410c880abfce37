//! Which handler answers which request.

use crate::api::{deck, design, start};
use crate::edit::MAX_UPLOAD_BYTES;
use crate::http::{MAX_BODY_BYTES, Params, Refusal, Reply, off_thread, read_bytes, read_json};
use crate::{Context, api, guard, page};
use hyper::body::Incoming;
use hyper::{Request, StatusCode};
use serde_json::Value;
use std::sync::Arc;

pub(crate) async fn answer(context: Arc<Context>, request: Request<Incoming>) -> Reply {
    let mut reply = route(context, request).await.unwrap_or_else(Refusal::into_reply);
    guard::protect(reply.headers_mut());
    reply
}

async fn route(context: Arc<Context>, request: Request<Incoming>) -> Result<Reply, Refusal> {
    let (head, body) = request.into_parts();
    guard::admit(&head.headers, head.uri.path())?;
    let params = Params::new(head.uri.query().unwrap_or_default());
    let call = Call { context, params };
    match (head.method.as_str(), head.uri.path()) {
        ("PUT", path) => write(call, path, body).await,
        ("GET", "/api/state") => api::state::get(call.context, &call.params).await,
        ("GET", "/api/search") => call.run(api::search::get).await,
        ("GET", "/api/stats") => call.run(api::stats::get).await,
        ("GET", "/api/card") => call.run(api::card::get).await,
        ("GET", "/api/symbol") => call.run(api::symbol::get).await,
        ("GET", "/api/cover") => call.run(start::cover).await,
        ("GET", "/api/form") => call.run(design::form::get).await,
        ("GET", "/api/written") => call.run(design::form::written).await,
        ("GET", "/api/outline") => call.run(design::outline::get).await,
        ("POST", "/api/preview") => call.with(body, design::MAX_BYTES, design::preview::post).await,
        ("POST", "/api/reach") => call.with(body, design::MAX_BYTES, design::reach::post).await,
        ("GET", "/api/decks") => call.run(deck::files::list).await,
        ("GET", "/api/deck") => call.run(deck::files::get).await,
        ("POST", "/api/deck") => call.with(body, deck::MAX_BYTES, deck::edit::post).await,
        ("POST", "/api/deck/list") => call.with(body, deck::MAX_BYTES, deck::export::list).await,
        ("POST", "/api/deck/export") => call.with(body, deck::MAX_BYTES, deck::export::post).await,
        ("GET", "/api/picture") => api::picture::get(&call.context, &call.params).await,
        ("GET", path) => page::get(path),
        _ => Err(no_such_action()),
    }
}

/// Every route that writes a source file is here, and has the method `PUT`.
async fn write(call: Call, path: &str, body: Incoming) -> Result<Reply, Refusal> {
    if call.context.options.is_read_only {
        let refusal = Refusal::new(StatusCode::FORBIDDEN, "this studio is read-only");
        return Err(refusal.with_hint("start `cardpress watch` without `--read-only`"));
    }
    match path {
        "/api/art" => call.with(body, MAX_BODY_BYTES, api::art::put).await,
        "/api/deck" => call.with(body, deck::MAX_BYTES, deck::files::put).await,
        "/api/edit" => call.with(body, design::MAX_BYTES, design::save::edit).await,
        "/api/upload" => call.with_file(body, design::save::upload).await,
        "/api/undo" => call.run(design::save::undo).await,
        "/api/redo" => call.run(design::save::redo).await,
        "/api/start" => call.run(start::copy).await,
        "/api/start/sheet" => call.with_file(body, start::sheet).await,
        _ => Err(no_such_action()),
    }
}

fn no_such_action() -> Refusal {
    Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "the studio has no such action")
}

/// What every handler is given. Handlers may be slow, so they run off the server's thread.
struct Call {
    context: Arc<Context>,
    params: Params,
}

impl Call {
    async fn run(
        self,
        handler: impl FnOnce(&Context, &Params) -> Result<Reply, Refusal> + Send + 'static,
    ) -> Result<Reply, Refusal> {
        off_thread(move || handler(&self.context, &self.params)).await
    }

    /// For a handler that takes a JSON body of up to `limit` bytes.
    async fn with(
        self,
        body: Incoming,
        limit: usize,
        handler: fn(&Context, &Params, &Value) -> Result<Reply, Refusal>,
    ) -> Result<Reply, Refusal> {
        let body = read_json(body, limit).await?;
        self.run(move |context, params| handler(context, params, &body)).await
    }

    /// For a handler whose body is a file that was dropped onto the page.
    async fn with_file(
        self,
        body: Incoming,
        handler: fn(&Context, &Params, &[u8]) -> Result<Reply, Refusal>,
    ) -> Result<Reply, Refusal> {
        let bytes = read_bytes(body, MAX_UPLOAD_BYTES).await?;
        self.run(move |context, params| handler(context, params, &bytes)).await
    }
}
