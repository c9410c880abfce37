//! The web page that `cardpress watch` serves on loopback, and its server.
//!
//! **This crate has no stable API.** It exists for that command, which pins its exact version. Any
//! item may change in any release, and so may the HTTP routes, which serve the page alone.

mod api;
mod census;
#[allow(missing_docs, reason = "it is public only for the fuzz targets")]
pub mod edit;
mod editors;
mod guard;
mod http;
mod library;
mod page;
mod painter;
mod previews;
mod routes;
mod server;
mod side_files;
mod zoom_bake;

use cardpress_compiler::{Diagnostic, Project, Rebuild};
use cardpress_source::diagnostic::DiagnosticExt;
use library::Library;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::Path;
use std::sync::Arc;

/// The same port each time lets an open page find a `watch` that has restarted.
const DEFAULT_PORT: u16 = 4417;
/// How many ports are tried, as several projects may be watched at once.
const PORTS_TRIED: u16 = 10;

/// How a studio is served.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Port 0 is any free one, and `None` is the first free one from 4417.
    pub port: Option<u16>,
    /// No source file is written.
    pub is_read_only: bool,
    /// A spreadsheet is imported at each of its saves, which replaces edits to the cards.
    pub follows_sheet: bool,
    /// The page offers these to a folder that has no game.
    pub built_in_games: &'static [BuiltInGame],
}

/// A game that a project can start from.
#[derive(Debug, serde::Serialize)]
pub struct BuiltInGame {
    /// The name of its folder.
    pub name: &'static str,
    /// Its name for people.
    pub title: &'static str,
    /// One sentence that says whom it suits.
    pub summary: &'static str,
    /// One of its cards, as WebP.
    #[serde(skip)]
    pub cover: &'static [u8],
    /// Copies the game with a name into a project's folder.
    #[serde(skip)]
    pub copy_to: fn(&str, &Path) -> Result<(), Diagnostic>,
}

/// A running server. Dropping it stops the server.
pub struct Studio {
    address: SocketAddr,
    context: Arc<Context>,
    _server: server::Running,
}

/// All that answering a request needs.
struct Context {
    project: Project,
    options: Options,
    library: Library,
    editors: editors::Editors,
    previews: previews::Previews,
    census: census::LastCensus,
    painter: painter::Painter,
    zoom_bake: zoom_bake::ZoomBake,
    /// Held from reading a file of the project to replacing it.
    saving: std::sync::Mutex<()>,
    /// Held for an export, which takes every core.
    exporting: std::sync::Mutex<()>,
}

impl Studio {
    /// Serves on `127.0.0.1`.
    pub fn start(project: Project, options: Options) -> Result<Self, Diagnostic> {
        let context = Arc::new(Context {
            editors: editors::Editors::new(project.clone()),
            project,
            options,
            previews: previews::Previews::default(),
            census: census::LastCensus::default(),
            library: Library::new(),
            painter: painter::Painter::new(),
            zoom_bake: zoom_bake::ZoomBake::default(),
            saving: std::sync::Mutex::default(),
            exporting: std::sync::Mutex::default(),
        });
        let started = listen(options.port).and_then(|listener| {
            let address = listener.local_addr()?;
            Ok(Self { address, _server: server::start(listener, context.clone())?, context })
        });
        started.map_err(|error| {
            let port = options.port.unwrap_or(DEFAULT_PORT);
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
