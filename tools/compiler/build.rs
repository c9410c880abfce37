//! Copies the six Libertinus Serif faces out of `typst-assets`, so that its other fonts stay out
//! of the binary.

const FACES: [&str; 6] = ["Regular", "Bold", "Italic", "BoldItalic", "Semibold", "SemiboldItalic"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = std::path::PathBuf::from(std::env::var_os("OUT_DIR").ok_or("run this with cargo")?);
    for (face, bytes) in FACES.iter().zip(typst_assets::fonts()) {
        let name = format!("LibertinusSerif-{face}");
        if !bytes.windows(name.len()).any(|window| window == name.as_bytes()) {
            return Err(format!("typst-assets no longer lists {name} here").into());
        }
        std::fs::write(out.join(format!("{face}.otf")), bytes)?;
    }
    Ok(())
}
