//! A picture of any kind, told from its content, as premultiplied RGBA at any size.

use super::{Fault, raster, svg};
use fast_image_resize::images::{Image, ImageRef};
use fast_image_resize::{FilterType, PixelType, ResizeAlg, ResizeOptions, Resizer};
use resvg::usvg::Tree;

#[derive(Clone)]
pub(super) struct Bitmap {
    pub size: [u32; 2],
    pub pixels: Vec<u8>,
}

pub(super) enum Picture {
    Raster { bitmap: Bitmap, is_photo: bool },
    Vector(Box<Tree>),
}

impl Picture {
    pub fn decode(bytes: Vec<u8>) -> Result<Self, Fault> {
        const AGAIN: &str = "export it again, as PNG, JPEG, WebP or SVG";
        match image::guess_format(&bytes) {
            _ if bytes.is_empty() => Err(Fault::new("is empty", AGAIN)),
            Ok(format) if format.reading_enabled() => raster::decode(&bytes, format),
            _ if let Some(name) = raster::format_name(&bytes) => {
                Err(Fault::new(format!("is a {name} file"), "export a PNG from it, and name that"))
            }
            _ if svg::is_xml(&bytes) => Ok(Self::Vector(svg::parse(&bytes)?.tree.into())),
            _ if bytes.starts_with(b"version https://git-lfs") => {
                Err(Fault::new("is only a Git LFS pointer", "run `git lfs pull`"))
            }
            _ => Err(Fault::new("is not a picture", AGAIN)),
        }
    }

    pub fn size(&self) -> [f32; 2] {
        match self {
            Self::Raster { bitmap, .. } => bitmap.size.map(|side| side as f32),
            Self::Vector(tree) => [tree.size().width(), tree.size().height()],
        }
    }

    pub fn at(&self, size: [u32; 2]) -> Result<Bitmap, Fault> {
        let bitmap = match self {
            Self::Raster { bitmap, .. } => bitmap.resized(size),
            Self::Vector(tree) => svg::draw(tree, size)?.map(|pixels| Bitmap { size, pixels }),
        };
        let [width, height] = size;
        bitmap.ok_or_else(|| {
            Fault::new(format!("cannot be drawn at {width} by {height} pixels"), "change its box")
        })
    }
}

impl Bitmap {
    pub fn resized(&self, size: [u32; 2]) -> Option<Self> {
        self.filtered(size, FilterType::Lanczos3)
    }

    /// The same at a smaller size, with no halo round an edge, which a tint would turn into a colour.
    pub fn averaged(&self, size: [u32; 2]) -> Option<Self> {
        self.filtered(size, FilterType::Hamming)
    }

    fn filtered(&self, [width, height]: [u32; 2], filter: FilterType) -> Option<Self> {
        if self.size == [width, height] {
            return Some(self.clone());
        }
        let source =
            ImageRef::new(self.size[0], self.size[1], &self.pixels, PixelType::U8x4).ok()?;
        let mut target = Image::new(width, height, PixelType::U8x4);
        let options =
            ResizeOptions::new().use_alpha(false).resize_alg(ResizeAlg::Convolution(filter));
        Resizer::new().resize(&source, &mut target, &options).ok()?;
        let mut pixels = target.into_vec();
        // The filter overshoots, and no premultiplied colour may pass its alpha.
        for pixel in pixels.as_chunks_mut::<4>().0 {
            *pixel = pixel.map(|value| value.min(pixel[3]));
        }
        Some(Self { size: [width, height], pixels })
    }
}
