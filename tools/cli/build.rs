//! Has cargo compile the command again when a built-in game changes.

fn main() {
    println!("cargo::rerun-if-changed=cards-src");
    println!("cargo::rerun-if-changed=assets-src");
}
