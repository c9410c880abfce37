//! The thread that accepts connections. Slow work is done on others.

use crate::{Context, routes};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::oneshot;

/// Room for a long query, and for the cookies that other servers on this host have set.
const MAX_HEAD_BYTES: usize = 64 << 10;
/// Drawing has its own limits, so this is mostly for searches.
const MAX_WORK_THREADS: usize = 16;
/// Keeps the loop from spinning while the process is out of file handles.
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

/// Stops the server when it is dropped.
pub(crate) struct Running {
    _stop: oneshot::Sender<()>,
}

pub(crate) fn start(listener: std::net::TcpListener, context: Arc<Context>) -> io::Result<Running> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .max_blocking_threads(MAX_WORK_THREADS)
        .enable_all()
        .build()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { TcpListener::from_std(listener) })?;
    runtime.spawn(accept(listener, context));
    let (stop, stopped) = oneshot::channel();
    std::thread::Builder::new().name("studio".into()).spawn(move || runtime.block_on(stopped))?;
    Ok(Running { _stop: stop })
}

async fn accept(listener: TcpListener, context: Arc<Context>) {
    loop {
        match listener.accept().await {
            Ok((stream, _)) => drop(tokio::spawn(serve(stream, context.clone()))),
            Err(_) => tokio::time::sleep(ACCEPT_RETRY).await,
        }
    }
}

/// When a browser cancels a request, its answer is dropped, with any drawing not yet begun.
async fn serve(stream: TcpStream, context: Arc<Context>) {
    let answer = service_fn(|request| {
        let context = context.clone();
        async { Ok::<_, Infallible>(routes::answer(context, request).await) }
    });
    // A connection that fails concerns only its browser.
    let _ = stream.set_nodelay(true);
    let _ = http1::Builder::new()
        .timer(TokioTimer::new())
        .max_buf_size(MAX_HEAD_BYTES)
        .serve_connection(TokioIo::new(stream), answer)
        .await;
}
