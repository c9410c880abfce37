//! Which handler answers which request.

use crate::api::deck;
use crate::http::{MAX_BODY_BYTES, Params, Refusal, Reply, off_thread, read_json};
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
        ("GET", "/api/state") => api::state::get(call.context, &call.params).await,
        ("GET", "/api/search") => call.run(api::search::get).await,
        ("GET", "/api/stats") => call.run(api::stats::get).await,
        ("GET", "/api/card") => call.run(api::card::get).await,
        ("PUT", "/api/art") => call.with(body, MAX_BODY_BYTES, api::art::put).await,
        ("GET", "/api/decks") => call.run(deck::files::list).await,
        ("GET", "/api/deck") => call.run(deck::files::get).await,
        ("PUT", "/api/deck") => call.with(body, deck::MAX_BYTES, deck::files::put).await,
        ("POST", "/api/deck") => call.with(body, deck::MAX_BYTES, deck::edit::post).await,
        ("POST", "/api/deck/list") => call.with(body, deck::MAX_BYTES, deck::export::list).await,
        ("POST", "/api/deck/export") => call.with(body, deck::MAX_BYTES, deck::export::post).await,
        ("GET", "/api/picture") => api::picture::get(&call.context, &call.params).await,
        ("GET", path) => page::get(path),
        _ => Err(Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "the studio has no such action")),
    }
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
}
