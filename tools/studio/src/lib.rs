//! The web page that `cardpress watch` serves on loopback, and its server.
//!
//! **This crate has no stable API.** It exists for that command, which pins its exact version. Any
//! item may change in any release, and so may the HTTP routes, which serve the page alone.

mod api;
mod guard;
mod http;
mod library;
mod page;
mod painter;
mod routes;
mod server;
mod zoom_bake;

use cardpress_compiler::{Diagnostic, Project, Rebuild};
use cardpress_source::diagnostic::DiagnosticExt;
use library::Library;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;

/// The same port each time lets an open page find a `watch` that has restarted.
const DEFAULT_PORT: u16 = 4417;
/// How many ports are tried, as several projects may be watched at once.
const PORTS_TRIED: u16 = 10;

/// A running server. Dropping it stops the server.
pub struct Studio {
    address: SocketAddr,
    context: Arc<Context>,
    _server: server::Running,
}

/// All that answering a request needs.
struct Context {
    project: Project,
    library: Library,
    painter: painter::Painter,
    zoom_bake: zoom_bake::ZoomBake,
    /// Held from reading a file of the project to replacing it.
    saving: std::sync::Mutex<()>,
    /// Held for an export, which takes every core.
    exporting: std::sync::Mutex<()>,
}

impl Studio {
    /// Serves on `127.0.0.1`. Port 0 is any free one, and `None` is the first free one from 4417.
    pub fn start(project: Project, port: Option<u16>) -> Result<Self, Diagnostic> {
        let context = Arc::new(Context {
            project,
            library: Library::new(),
            painter: painter::Painter::new(),
            zoom_bake: zoom_bake::ZoomBake::default(),
            saving: std::sync::Mutex::default(),
            exporting: std::sync::Mutex::default(),
        });
        let started = listen(port).and_then(|listener| {
            let address = listener.local_addr()?;
            Ok(Self { address, _server: server::start(listener, context.clone())?, context })
        });
        started.map_err(|error| {
            let port = port.unwrap_or(DEFAULT_PORT);
            Diagnostic::error(format!("cannot serve the studio on port {port}: {error}"))
                .with_hint("choose another with `--port`, or do without it with `--no-serve`")
        })
    }

    /// The page's address, such as `http://127.0.0.1:4417/`.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Shows a rebuild on every open page. It waits for no request and no drawing.
    pub fn update(&self, rebuild: Rebuild) {
        self.context.library.update(rebuild);
    }
}

impl std::fmt::Debug for Studio {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Studio").field("address", &self.address).finish()
    }
}

fn listen(port: Option<u16>) -> io::Result<TcpListener> {
    let ports = port.map_or(DEFAULT_PORT..=DEFAULT_PORT + PORTS_TRIED - 1, |port| port..=port);
    let addresses: Vec<_> =
        ports.map(|port| SocketAddr::from((Ipv4Addr::LOCALHOST, port))).collect();
    TcpListener::bind(&*addresses)
}
