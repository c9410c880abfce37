//! Commands that write files are killed, run out of room, or may not write.

use super::jobs::{Job, is_journal, is_temporary, settled};
use super::{BLOB, CARDS, finish, link, restore, snapshot};
use crate::support::Sandbox;
use std::fs::Permissions;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

/// Each command is killed this many times at set moments.
const TIMED_KILLS: u32 = 67;
/// And this many more kills must land while it writes a file.
const KILLS_IN_A_WRITE: u32 = 3;
const MAX_AIMED_KILLS: u32 = 200;
const NOBODY: u32 = 65534;
const PAGE: u64 = 4096;

fn start(sandbox: &Sandbox, job: &Job) -> Child {
    sandbox.command(job.arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

/// Whether a temporary file lies anywhere in a folder. Files may come and go meanwhile.
fn is_being_written(folder: &Path) -> bool {
    std::fs::read_dir(folder).into_iter().flatten().flatten().any(|entry| {
        let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
        let path = entry.path();
        if is_folder { is_being_written(&path) } else { is_temporary(&path.to_string_lossy()) }
    })
}

/// Kills the command at moments that are spread evenly over its run.
fn survives_timed_kills(job: &Job) {
    let (mut random, mut killed) = (fastrand::Rng::with_seed(8), 0);
    let mut time = job.time;
    while killed < TIMED_KILLS {
        let sandbox = restore(&job.before);
        let moment = time.mul_f64((f64::from(killed) + random.f64()) / f64::from(TIMED_KILLS));
        let mut child = start(&sandbox, job);
        std::thread::sleep(moment);
        child.kill().unwrap();
        if let Some(code) = child.wait().unwrap().code() {
            // It finished first, so it takes less time than it did.
            assert_eq!(code, 0);
            time = time.mul_f64(0.95);
            continue;
        }
        killed += 1;
        let case = format!("killed after {moment:?}");
        job.assert_whole(&sandbox, &case);
        job.assert_recovers(&sandbox, &case);
    }
}

/// Kills the command as soon as it is seen to write, which a timed kill may never do.
fn survives_kills_in_a_write(job: &Job) {
    let mut landed = 0;
    for _ in 0..MAX_AIMED_KILLS {
        let sandbox = restore(&job.before);
        let mut child = start(&sandbox, job);
        while child.try_wait().unwrap().is_none() && !is_being_written(sandbox.root()) {}
        child.kill().unwrap();
        child.wait().unwrap();
        // The write may have ended before the signal came, and then it left nothing behind.
        if is_being_written(sandbox.root()) {
            job.assert_whole(&sandbox, "killed in a write");
            job.assert_recovers(&sandbox, "killed in a write");
            landed += 1;
        }
        if landed == KILLS_IN_A_WRITE {
            return;
        }
    }
    panic!("{:?}: only {landed} of {MAX_AIMED_KILLS} kills landed in a write", job.arguments);
}

fn survives_kills(job: &Job) {
    survives_timed_kills(job);
    survives_kills_in_a_write(job);
}

#[test]
fn a_killed_build_recovers() {
    survives_kills(&Job::build());
}

#[test]
fn a_killed_import_recovers() {
    survives_kills(&Job::import());
}

#[test]
fn a_killed_fix_recovers() {
    survives_kills(&Job::fix());
}

#[test]
fn a_killed_import_that_prunes_recovers() {
    survives_kills(&Job::prune());
}

#[test]
fn a_killed_rename_recovers() {
    survives_kills(&Job::rename());
}

/// The sources that a job changes, with their new bytes.
fn changed_sources(job: &Job) -> Vec<(&String, &Vec<u8>)> {
    let changed = job.after.iter().filter(|(path, bytes)| job.before.get(*path) != Some(bytes));
    changed.filter(|(path, _)| !path.starts_with("build/")).collect()
}

/// The translations lose their cards first, while the files of cards still say which are gone.
#[test]
fn an_import_that_prunes_recovers_from_between_any_two_files() {
    let job = Job::prune();
    let mut changed = changed_sources(&job);
    changed.sort_by_key(|(path, _)| !path.contains("/lang/"));
    assert_eq!(changed.len(), 2 + 3, "translations, and files of cards");
    for done in 0..changed.len() {
        let sandbox = restore(&job.before);
        changed[..done].iter().for_each(|(path, bytes)| sandbox.write(path, bytes));
        job.assert_recovers(&sandbox, &format!("after {done} files"));
    }
}

/// A project as a rename leaves it when it is killed after saving its journal, with no file replaced.
fn with_journal(job: &Job) -> super::Snapshot {
    for _ in 0..MAX_AIMED_KILLS {
        let sandbox = restore(&job.before);
        let (mut child, journal) = (start(&sandbox, job), sandbox.path("build/mini.rename.json"));
        while child.try_wait().unwrap().is_none() && !journal.exists() {}
        child.kill().unwrap();
        child.wait().unwrap();
        let journal = snapshot(&sandbox).into_iter().find(|(path, _)| is_journal(path));
        if journal.is_some() {
            return job.before.clone().into_iter().chain(journal).collect();
        }
    }
    panic!("no kill landed while the journal was there");
}

#[test]
fn a_rename_that_stops_between_any_two_files_recovers() {
    let job = Job::rename();
    let (stopped, changed) = (with_journal(&job), changed_sources(&job));
    assert_eq!(changed.len(), 12 + 12 + 2, "cards, translations, the game and the layout");
    let stopped_after = |done: usize| {
        let sandbox = restore(&stopped);
        changed[..done].iter().for_each(|(path, bytes)| sandbox.write(path, bytes));
        sandbox
    };
    for done in 0..=changed.len() {
        job.assert_recovers(&stopped_after(done), &format!("after {done} files"));
    }

    // Another rename must wait, and a file that was saved meanwhile is kept.
    let (sandbox, saved) = (stopped_after(2), "cards-src/mini/more/9.yaml");
    let other = sandbox.run(&["rename", "mini", "text", "rules"]);
    other.fails_with(&["renaming `cost` to `price` was stopped part way"]);
    sandbox.edit(saved, "cost: 1", "cost: 5");
    let edited = settled(snapshot(&sandbox));
    sandbox.run(job.arguments).fails_with(&[saved, "write `price` for `cost`"]);
    assert!(
        edited
            .iter()
            .all(|(path, bytes)| path.starts_with("build/") || sandbox.read(path) == *bytes)
    );
    sandbox.write(saved, sandbox.text(saved).replace("cost", "price"));
    sandbox.run(job.arguments).ok();
    assert!(sandbox.text(saved).contains("price: 5"));

    // The sources were put back and then changed, so the journal is out of date.
    let (sandbox, game) = (stopped_after(0), "cards-src/mini/game.yaml");
    sandbox.write(game, sandbox.text(game) + "# Mine.\n");
    sandbox.run(job.arguments).ok();
    assert!(sandbox.text(game).ends_with("  price: integer\n# Mine.\n"));

    let (sandbox, journal) = (stopped_after(2), "build/mini.rename.json");
    sandbox.edit(journal, "Tern 9", "Tern 0");
    sandbox.run(job.arguments).fails_with(&["its journal in build/ is damaged"]);
    assert!(sandbox.text(saved).contains("Tern 9"));
}

/// The renames take too little time for a random kill to fall between them.
#[test]
fn an_import_that_stops_between_any_two_files_recovers() {
    let job = Job::import();
    let changed = job.after.iter().filter(|(path, bytes)| job.before.get(*path) != Some(bytes));
    let mut changed = Vec::from_iter(changed);
    changed.sort_by_key(|(path, _)| (path.starts_with("cards"), !job.before.contains_key(*path)));
    assert_eq!(changed.len(), 6 + 3 + 1, "pictures, files of cards, and the record of pictures");
    for done in 0..changed.len() {
        let sandbox = restore(&job.before);
        changed[..done].iter().for_each(|(path, bytes)| sandbox.write(path, bytes));
        for (index, (path, bytes)) in changed.iter().enumerate().skip(done) {
            let folder = path.rsplit_once('/').unwrap().0;
            sandbox.write(&format!("{folder}/.cardpress-{index:016x}"), bytes);
        }
        job.assert_recovers(&sandbox, &format!("after {done} files"));
    }
}

#[test]
fn a_temporary_file_stays_while_its_writer_lives() {
    let (sandbox, path) = (Sandbox::mini(), "build/.cardpress-0123456789abcdef");
    sandbox.write(path, "half");
    let writer = std::fs::File::open(sandbox.path("build")).unwrap();
    writer.lock_shared().unwrap();
    sandbox.run(&["build"]).ok();
    assert!(sandbox.path(path).exists());
    writer.unlock().unwrap();
    sandbox.run(&["build"]).ok();
    assert!(!sandbox.path(path).exists());
}

fn set_mode(sandbox: &Sandbox, path: &str, mode: u32) {
    std::fs::set_permissions(sandbox.path(path), Permissions::from_mode(mode)).unwrap();
}

#[test]
fn a_rewritten_file_keeps_its_permissions_and_its_link() {
    let (import, fix) = ("cards-src/mini/cards.yaml", "cards-src/mini/more/0.yaml");
    for (job, path) in [(Job::build(), BLOB), (Job::import(), import), (Job::fix(), fix)] {
        let (sandbox, mut real) = (restore(&job.before), path);
        if path != BLOB {
            real = "kept/cards";
            sandbox.write(real, &job.before[path]);
            link(&sandbox, path, sandbox.path(real));
            set_mode(&sandbox, real, 0o440);
            sandbox.run(job.arguments).fails_with(&[path, "it is read-only"]);
        }
        set_mode(&sandbox, real, 0o640);
        sandbox.run(job.arguments).ok();
        assert!(sandbox.read(real) != job.before[path]);
        assert_eq!(sandbox.path(real).metadata().unwrap().mode() & 0o777, 0o640, "{path}");
    }
}

/// A small file system over a folder.
struct Disk<'a>(&'a Path);

impl<'a> Disk<'a> {
    fn mount(folder: &'a Path) -> Self {
        let mut mount = Command::new("mount");
        finish(mount.args(["-t", "tmpfs", "-o", "size=4m", "tmpfs"]).arg(folder)).ok();
        Self(folder)
    }

    fn leave(&self, pages: u64) {
        let mut filler = std::fs::File::create(self.0.join("filler")).unwrap();
        let full = std::io::copy(&mut std::io::repeat(1), &mut filler).unwrap_err();
        assert_eq!(full.kind(), std::io::ErrorKind::StorageFull);
        filler.set_len(filler.metadata().unwrap().len() - pages * PAGE).unwrap();
    }

    fn free(&self) {
        std::fs::remove_file(self.0.join("filler")).unwrap();
    }
}

impl Drop for Disk<'_> {
    fn drop(&mut self) {
        let _ = Command::new("umount").arg("--lazy").arg(self.0).status();
    }
}

#[test]
#[ignore = "needs root, to mount a small file system"]
fn a_full_disk_loses_nothing() {
    for (job, folder) in [(Job::build(), "build/"), (Job::import(), "/mini"), (Job::fix(), "more/")]
    {
        // The disk fills a little later each time, until the work fits.
        for pages in (0..).map(|step| step * step) {
            let sandbox = Sandbox::empty();
            let disk = Disk::mount(sandbox.root());
            job.before.iter().for_each(|(path, bytes)| sandbox.write(path, bytes));
            disk.leave(pages);
            let run = sandbox.run(job.arguments);
            disk.free();
            let case = format!("{:?} with {pages} pages", job.arguments);
            job.assert_whole(&sandbox, &case);
            if run.code == 0 {
                assert!(pages > 0, "{case}");
                break;
            }
            run.fails_with(&["cannot write `", folder, "No space left on device"]);
            assert!(settled(snapshot(&sandbox)) == settled(job.before.clone()), "{case}");
            job.assert_recovers(&sandbox, &case);
        }
    }
}

/// The command, where any user can reach it.
pub struct Guest(Sandbox);

impl Guest {
    pub fn new() -> Self {
        let home = Sandbox::empty();
        set_mode(&home, "", 0o755);
        finish(Command::new("cp").arg(env!("CARGO_BIN_EXE_cardpress")).arg(home.root())).ok();
        Self(home)
    }

    /// Runs as a user who owns all of the project but one folder.
    pub fn run(&self, sandbox: &Sandbox, closed: &str, arguments: &[&str]) -> crate::support::Run {
        finish(Command::new("chown").args(["-R", &NOBODY.to_string()]).arg(sandbox.root())).ok();
        std::os::unix::fs::chown(sandbox.path(closed), Some(0), None).unwrap();
        set_mode(sandbox, closed, 0o755);
        let mut command = Command::new(self.0.path("cardpress"));
        finish(command.uid(NOBODY).gid(NOBODY).current_dir(sandbox.root()).args(arguments))
    }
}

#[test]
#[ignore = "needs root, to run as another user"]
fn a_folder_that_cannot_be_written_loses_nothing() {
    let guest = Guest::new();
    for (job, closed) in [
        (Job::build(), "build"),
        (Job::import(), "cards-src/mini"),
        (Job::import(), "assets-src/mini"),
        (Job::fix(), "cards-src/mini/more"),
    ] {
        let sandbox = restore(&job.before);
        let run = guest.run(&sandbox, closed, job.arguments);
        run.fails_with(&[&format!("cannot write `{closed}/"), "Permission denied"]);
        assert!(settled(snapshot(&sandbox)) == settled(job.before.clone()), "{closed}");
        job.assert_recovers(&sandbox, closed);
        for path in [CARDS, BLOB, "cards-src/mini/more/0.yaml", "cards-src/mini/cards-02.yaml"] {
            if job.before.contains_key(path) {
                assert_eq!(sandbox.path(path).metadata().unwrap().uid(), NOBODY, "{path}");
            }
        }
    }
}
