//! Art is found the same way on every system, and drawn as an image viewer shows it.

use super::*;
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use jpeg_encoder::{ColorType, Encoder};

const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];

/// Red on the left and blue on the right.
fn halves(alpha: u8) -> DynamicImage {
    let pixel = |x, _| Rgba(if x < 32 { [255, 0, 0, alpha] } else { [0, 0, 255, 255] });
    RgbaImage::from_fn(64, 64, pixel).into()
}

fn saved(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn jpeg(pixels: &[u8], color: ColorType, orientation: u8) -> Vec<u8> {
    let mut exif = b"Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0".to_vec();
    exif.extend([orientation, 0, 0, 0, 0, 0, 0]);
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, 95);
    encoder.add_app_segment(1, exif).unwrap();
    encoder.encode(pixels, 64, 64, color).unwrap();
    bytes
}

#[test]
fn each_kind_of_file_is_drawn_as_a_viewer_shows_it() {
    let rgb = halves(255).into_rgb8();
    let inks: Vec<u8> = rgb.pixels().flat_map(|p| [!p[0], !p[1], !p[2], 0]).collect();
    // The colours at the top left and the top right.
    let cases = [
        ("turned.jpg", jpeg(&rgb, ColorType::Rgb, 6), [RED, RED]),
        ("mirrored.jpg", jpeg(&rgb, ColorType::Rgb, 2), [BLUE, RED]),
        ("cmyk.jpg", jpeg(&inks, ColorType::Cmyk, 1), [RED, BLUE]),
        ("ycck.jpg", jpeg(&inks, ColorType::CmykAsYcck, 1), [RED, BLUE]),
        ("png.jpg", saved(halves(255), ImageFormat::Png), [RED, BLUE]),
        ("deep.png", saved(halves(255).into_rgb16(), ImageFormat::Png), [RED, BLUE]),
        ("alpha.png", saved(halves(128), ImageFormat::Png), [[255, 127, 127], BLUE]),
    ];
    for (name, bytes, wanted) in cases {
        let sandbox = Sandbox::mini();
        sandbox.write(&format!("assets-src/mini/art/{name}"), bytes);
        sandbox.write(CARDS, card(&format!("art: {name}")));
        sandbox.run(&["render", "mini"]).ok();
        let file = format!("build/mini/{}", sandbox.list("build/mini")[0]);
        let drawn = image::open(sandbox.path(&file)).unwrap().into_rgb8();
        let got = [70, 130].map(|x| drawn.get_pixel(x, 60).0);
        let mut pairs = got.as_flattened().iter().zip(wanted.as_flattened());
        assert!(pairs.all(|(a, b)| a.abs_diff(*b) < 10), "{name}: {got:?}");
    }
}

#[test]
fn a_broken_file_is_an_error_at_the_card() {
    let sandbox = Sandbox::mini();
    let png = saved(halves(255), ImageFormat::Png);
    let jpeg = jpeg(&halves(255).into_rgb8(), ColorType::Rgb, 1);
    let cases: [(&[u8], _); 5] = [
        (&png[..png.len() / 2], "cut short"),
        (&jpeg[..jpeg.len() - 20], "cut short"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'><g", "cut short"),
        (b"", "is empty"),
        (b"hello", "is not a picture"),
    ];
    sandbox.write(CARDS, card("art: a.png"));
    for (bytes, why) in cases {
        sandbox.write("assets-src/mini/art/a.png", bytes);
        sandbox.run(&["check"]).fails_with(&["a.png", why, "cards.yaml:3:8"]);
    }
}

#[test]
fn case_and_slashes_do_not_count() {
    let sandbox = Sandbox::mini();
    sandbox.write("assets-src/mini/art/sub/wyrm.png", saved(halves(255), ImageFormat::Png));
    sandbox.write(CARDS, card("art: sub/wyrm.png"));
    let clean = sandbox.blob("mini");
    sandbox.write(CARDS, card("art: sub\\Wyrm.PNG"));
    assert!(sandbox.blob("mini") == clean);
}

#[test]
fn art_outside_the_project_is_refused() {
    let cases = [
        (card("art: ../../x.png"), "3:8 error: `../../x.png` is outside the project"),
        (card("art: /x.png"), "3:8 error: `/x.png` is outside the project"),
        (card("art: C:\\x.png"), "3:8 error: `C:\\x.png` is outside the project"),
    ];
    each_gives(&Sandbox::mini(), CARDS, &cases);
}
