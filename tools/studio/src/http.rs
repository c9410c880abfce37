//! Requests and replies, as handlers see them.

use http_body_util::{BodyExt, Full, Limited};
use hyper::StatusCode;
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{CACHE_CONTROL, CONTENT_TYPE, HeaderValue};
use serde::Serialize;
use serde_json::Value;
use std::str::FromStr;

/// A body with no deck in it is a little JSON.
pub(crate) const MAX_BODY_BYTES: usize = 16 << 10;

pub(crate) type Reply = hyper::Response<Full<Bytes>>;

/// The parameters of a request's address.
pub(crate) struct Params(Vec<(String, String)>);

impl Params {
    pub fn new(query: &str) -> Self {
        Self(form_urlencoded::parse(query.as_bytes()).into_owned().collect())
    }

    /// Empty if it is absent.
    pub fn text(&self, name: &str) -> &str {
        self.all(name).last().unwrap_or_default()
    }

    /// Each value that is given for a name, in order.
    pub fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(own, _)| own == name).map(|(_, value)| &**value)
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Result<T, Refusal> {
        let refuse = |_| Refusal::bad(format!("`{name}` must be a whole number within its range"));
        self.text(name).parse().map_err(refuse)
    }

    pub fn number_or<T: FromStr>(&self, name: &str, default: T) -> Result<T, Refusal> {
        if self.text(name).is_empty() { Ok(default) } else { self.number(name) }
    }
}

pub(crate) async fn read_bytes(body: Incoming, limit: usize) -> Result<Bytes, Refusal> {
    let message = format!("a request's body is at most {limit} bytes");
    let too_large = || Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, &message);
    if body.size_hint().lower() > limit as u64 {
        return Err(too_large());
    }
    Ok(Limited::new(body, limit).collect().await.map_err(|_| too_large())?.to_bytes())
}

pub(crate) async fn read_json(body: Incoming, limit: usize) -> Result<Value, Refusal> {
    let bytes = read_bytes(body, limit).await?;
    serde_json::from_slice(&bytes).map_err(|_| Refusal::bad("the body is not JSON"))
}

pub(crate) fn reply(content_type: &'static str, body: impl Into<Bytes>) -> Reply {
    let mut reply = Reply::new(Full::new(body.into()));
    reply.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    reply.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    reply
}

pub(crate) fn json_reply(value: &impl Serialize) -> Reply {
    let json = serde_json::to_vec(value).expect("the replies have only text for keys");
    reply("application/json", json)
}

/// For a reply whose address changes whenever its content does.
pub(crate) fn cache_for_ever(reply: &mut Reply) {
    let value = HeaderValue::from_static("private, max-age=31536000, immutable");
    reply.headers_mut().insert(CACHE_CONTROL, value);
}

/// Runs slow work off the server's thread.
pub(crate) async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    tokio::task::spawn_blocking(work).await.map_err(Refusal::failed)?
}

/// Why a request is not answered. The page shows its `message`.
pub(crate) struct Refusal {
    status: StatusCode,
    body: Box<RefusalJson>,
}

#[derive(Default, Serialize)]
struct RefusalJson {
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
    /// Whatever else the page needs to know. `page/api.js` lists these keys.
    #[serde(flatten)]
    details: serde_json::Map<String, Value>,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl ToString) -> Self {
        Self {
            status,
            body: RefusalJson { message: message.to_string(), ..RefusalJson::default() }.into(),
        }
    }

    pub fn bad(message: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn missing(message: impl ToString) -> Self {
        Self::new(StatusCode::NOT_FOUND, message)
    }

    /// The project's files do not allow it as they are now.
    pub fn conflict(message: impl ToString) -> Self {
        Self::new(StatusCode::CONFLICT, message)
    }

    pub fn failed(message: impl ToString) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, message)
    }

    pub fn with_hint<'a>(mut self, hint: impl Into<Option<&'a str>>) -> Self {
        self.body.hint = hint.into().map(String::from);
        self
    }

    pub fn with(mut self, key: &str, detail: Value) -> Self {
        self.body.details.insert(key.into(), detail);
        self
    }

    /// Takes some words out of the message, such as the path of a temporary folder.
    pub fn without(mut self, words: &str) -> Self {
        self.body.message = self.body.message.replace(words, "");
        self
    }

    pub fn into_reply(self) -> Reply {
        let mut reply = json_reply(&self.body);
        *reply.status_mut() = self.status;
        reply
    }
}

impl From<cardpress_runtime::Error> for Refusal {
    fn from(error: cardpress_runtime::Error) -> Self {
        match error {
            cardpress_runtime::Error::Unknown { .. } => Self::bad(error),
            _ => Self::failed(error),
        }
    }
}
