//! The memory of `watch` and of a reader that draws on several threads, through many reloads.

use crate::fixture::Fixture;
use crate::session::Session;
use crate::{Result, art};
use cardpress_runtime::Renderer;
use std::io::Write;
use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

const RELOADS: usize = 1000;
const REPORT_EVERY: usize = 100;
const THREADS: u64 = 3;
/// Small enough to fill early, so that what grows after that is a leak.
const BUDGET: usize = 16 << 20;

pub fn run(pool: &Fixture, out: &mut impl Write) -> Result<()> {
    let project = pool.with_art(1000, art::jpeg)?;
    let mut session = Session::start(&project)?.with_budget(BUDGET);
    let (current, done) = (RwLock::new(session.live.database().clone()), AtomicBool::new(false));
    let draw = |seed| -> Result<(), String> {
        let (mut renderer, mut random) =
            (Renderer::new().with_budget(BUDGET), fastrand::Rng::with_seed(seed));
        while !done.load(Ordering::Relaxed) {
            let db = current.read().map_err(|error| error.to_string())?.clone();
            for card in db.cards().skip(random.usize(..=db.len())).take(4) {
                renderer.render(&card, 200).map_err(|error| error.to_string())?;
            }
            std::thread::sleep(Duration::from_millis(16));
        }
        Ok(())
    };
    writeln!(out, "reloads  watch MB  reader MB")?;
    std::thread::scope(|scope| {
        let drawers: Vec<_> = (0..THREADS).map(|seed| scope.spawn(move || draw(seed))).collect();
        let reloaded = (1..=RELOADS).try_for_each(|step| -> Result<()> {
            // Every tenth save also paints an artwork anew.
            if step % 10 == 0 {
                let file = project.art().read_dir()?.nth(step / 10).ok_or("no art")??;
                std::fs::write(file.path(), art::jpeg(u32::MAX - step as u32)?)?;
            }
            session.save_and_see()?;
            *current.write().map_err(|error| error.to_string())? = session.live.database().clone();
            if step % REPORT_EVERY == 0 {
                writeln!(
                    out,
                    "{step:7} {:9} {:10}",
                    resident(session.studio.watch.id())?,
                    resident(std::process::id())?
                )?;
            }
            Ok(())
        });
        done.store(true, Ordering::Relaxed);
        for drawer in drawers {
            drawer.join().map_err(|_| "a drawing thread panicked")??;
        }
        reloaded
    })
}

fn resident(process: u32) -> Result<u64> {
    Ok(crate::memory::megabytes(process, "VmRSS").ok_or("the process is gone")?)
}
