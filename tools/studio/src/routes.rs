//! Which handler answers which request.

use crate::api::deck;
use crate::http::{MAX_BODY_BYTES, Params, Refusal, Reply, json_reply, off_thread, read_json};
use crate::{Context, api, guard, page};
use hyper::body::Incoming;
use hyper::{Request, StatusCode};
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
    let json = match (head.method.as_str(), head.uri.path()) {
        ("GET", "/api/state") => api::state::get(context, &params).await,
        ("GET", "/api/search") => off_thread(move || api::search::get(&context, &params)).await,
        ("GET", "/api/stats") => off_thread(move || api::stats::get(&context, &params)).await,
        ("GET", "/api/card") => off_thread(move || api::card::get(&context, &params)).await,
        ("PUT", "/api/art") => {
            let body = read_json(body, MAX_BODY_BYTES).await?;
            off_thread(move || api::art::put(&context, &params, &body)).await
        }
        ("GET", "/api/decks") => off_thread(move || deck::files::list(&context, &params)).await,
        ("GET", "/api/deck") => off_thread(move || deck::files::get(&context, &params)).await,
        ("PUT", "/api/deck") => {
            let body = read_json(body, deck::MAX_BYTES).await?;
            off_thread(move || deck::files::put(&context, &params, &body)).await
        }
        ("POST", "/api/deck") => {
            let body = read_json(body, deck::MAX_BYTES).await?;
            off_thread(move || deck::edit::post(&context, &params, &body)).await
        }
        ("POST", "/api/deck/list") => {
            let body = read_json(body, deck::MAX_BYTES).await?;
            off_thread(move || deck::export::list(&context, &params, &body)).await
        }
        ("POST", "/api/deck/export") => {
            let body = read_json(body, deck::MAX_BYTES).await?;
            return off_thread(move || deck::export::post(&context, &params, &body)).await;
        }
        ("GET", "/api/picture") => return api::picture::get(&context, &params).await,
        ("GET", path) => return page::get(path),
        _ => Err(Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "the studio has no such action")),
    };
    Ok(json_reply(&json?))
}
