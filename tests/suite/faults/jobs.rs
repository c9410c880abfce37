//! Work for the commands that write files, and what a project may hold while it is done.

use super::files::{each, png};
use super::{CARDS, GAME, LAYOUT, Snapshot, append, restore, snapshot};
use crate::support::Sandbox;
use std::time::{Duration, Instant};

pub struct Job {
    pub arguments: &'static [&'static str],
    pub before: Snapshot,
    /// As [`settled`] gives it.
    pub after: Snapshot,
    /// How long it takes when nothing stops it.
    pub time: Duration,
}

pub fn is_temporary(path: &str) -> bool {
    path.contains("/.cardpress-")
}

/// Whether a file is a rename's journal, which lasts only until the rename is finished.
pub fn is_journal(path: &str) -> bool {
    path.ends_with(".rename.json")
}

/// Without the cache, and with the digits of the ids that `fix` draws at random all zero.
pub fn settled(mut files: Snapshot) -> Snapshot {
    files.retain(|path, _| is_temporary(path) || !path.starts_with("build/cache/"));
    for (_, bytes) in files.iter_mut().filter(|(path, _)| path.ends_with(".yaml")) {
        let runs = bytes.split_mut(|byte| !byte.is_ascii_digit());
        runs.filter(|run| run.len() == 8).for_each(|id| id.fill(b'0'));
    }
    files
}

impl Job {
    fn new(sandbox: &Sandbox, arguments: &'static [&'static str]) -> Self {
        let before = snapshot(sandbox);
        let (copy, start) = (restore(&before), Instant::now());
        copy.run(arguments).ok();
        Self { arguments, before, time: start.elapsed(), after: settled(snapshot(&copy)) }
    }

    /// Replaces a blob, and bakes new art.
    pub fn build() -> Self {
        let sandbox = built();
        for id in 2..10 {
            sandbox.write(&format!("assets-src/mini/art/{id}.png"), png(id));
            append(&sandbox, CARDS, &format!("- {{ id: {id}, name: Égret, art: {id}.png }}\n"));
        }
        Self::new(&sandbox, &["build"])
    }

    /// Updates a file, adds two, and copies pictures. Two cards of one name lie in different files.
    pub fn import() -> Self {
        let (sandbox, mut sheet) = (built(), String::from("name,text,art\n"));
        sandbox.write("in/cards.csv", "name,text\nAvocet,Wades.\n");
        sandbox.run(&["import", "mini", "in/cards.csv"]).ok();
        sheet += "Avocet,Wades far.,\nTwin,First.,\n";
        for seed in 0..6 {
            sandbox.write(&format!("in/Bird {seed}.png"), png(seed));
            sheet += &format!("Bird {seed},,Bird {seed}.png\n");
        }
        sheet += &each(500, |number| format!("Gull {number},,\n"));
        sandbox.write("in/cards.csv", sheet + "Twin,Second.,Bird 0.png\n");
        Self::new(&sandbox, &["import", "mini", "in/cards.csv"])
    }

    /// Gives ids and quotes to the cards of many files.
    pub fn fix() -> Self {
        let sandbox = built();
        for file in 0..24 {
            let cards = each(3, |card| format!("# Kept.\n- name: Tern {file}: part {card}\n"));
            sandbox.write(&format!("cards-src/mini/more/{file}.yaml"), cards);
        }
        Self::new(&sandbox, &["fix"])
    }

    /// Deletes cards and their translations, renames one, and adds one.
    pub fn prune() -> Self {
        let sandbox = built();
        let row = |id: u32| format!("{id},Gull {id},Flies {id} miles.\n");
        sandbox
            .write("in/cards.csv", format!("id,name,text\n{}", each(600, |n| row(n as u32 + 2))));
        sandbox.run(&["import", "mini", "in/cards.csv"]).ok();
        for tag in ["de", "fr"] {
            let names = each(600, |n| format!("- {{ id: {}, name: {tag} {n} }}\n", n + 2));
            sandbox.write(&format!("cards-src/mini/lang/{tag}/cards.yaml"), names);
        }
        let kept = String::from_iter((3..602).step_by(2).map(row)).replace("Gull 7,", "Tern,");
        sandbox.write("in/cards.csv", format!("id,name,text\n{kept}{}", row(700)));
        Self::new(&sandbox, &["import", "mini", "in/cards.csv", "--prune"])
    }

    /// Renames a field in many files of cards, in the layout, and in a translation that has stamps.
    pub fn rename() -> Self {
        let sandbox = built();
        append(&sandbox, GAME, "  cost: integer\n");
        append(&sandbox, LAYOUT, "  - { text: '${cost}', box: [0, 0, 40, 20] }\n");
        for file in 2..14 {
            let card =
                format!("- {{ id: {file}, name: Tern {file}, cost: 1, text: 'Pay ${{cost}}.' }}\n");
            sandbox.write(&format!("cards-src/mini/more/{file}.yaml"), card);
            let french =
                format!("- {{ id: {file}, name: Sterne {file}, text: 'Payez ${{cost}}.' }}\n");
            sandbox.write(&format!("cards-src/mini/lang/fr/{file}.yaml"), french);
        }
        sandbox.run(&["fix"]).ok();
        Self::new(&sandbox, &["rename", "mini", "cost", "price"])
    }

    /// Asserts that no file is lost, and that each is as it was or as it will be.
    #[track_caller]
    pub fn assert_whole(&self, sandbox: &Sandbox, case: &str) {
        let (now, before) = (settled(snapshot(sandbox)), settled(self.before.clone()));
        before.keys().for_each(|path| assert!(now.contains_key(path), "{case}: {path} is lost"));
        for (path, bytes) in now.iter().filter(|(path, _)| !is_temporary(path) && !is_journal(path))
        {
            let is_whole =
                [&before, &self.after].iter().any(|snapshot| snapshot.get(path) == Some(bytes));
            assert!(is_whole, "{case}: {path} is neither old nor new");
        }
    }

    /// Asserts that one more run leaves what an undisturbed one does, and no more.
    #[track_caller]
    pub fn assert_recovers(&self, sandbox: &Sandbox, case: &str) {
        // A field that has its new name cannot be renamed from its old one.
        if self.arguments[0] == "rename" && settled(snapshot(sandbox)) == self.after {
            return;
        }
        sandbox.run(self.arguments).ok();
        let now = settled(snapshot(sandbox));
        assert_eq!(Vec::from_iter(now.keys()), Vec::from_iter(self.after.keys()), "{case}");
        now.iter().for_each(|(path, bytes)| assert!(*bytes == self.after[path], "{case}: {path}"));
    }
}

fn built() -> Sandbox {
    let sandbox = Sandbox::mini();
    sandbox.write(CARDS, "- { id: 1, name: Heron }\n");
    sandbox.run(&["build"]).ok();
    sandbox
}
