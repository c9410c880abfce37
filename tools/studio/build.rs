//! Has cargo embed the page again when it gains or loses a file.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
