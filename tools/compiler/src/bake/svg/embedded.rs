//! The pictures inside an SVG. Each is told from its content, and is shown as a viewer would show it.

use super::{is_xml, parse_within};
use crate::bake::{Fault, raster};
use cardpress_frontend::memo::lock;
use image::ImageFormat;
use resvg::usvg::ImageKind;
use std::io::Cursor;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

/// Past this many pixels in one SVG, pictures go to the renderer unchecked, which has its own limit.
const MAX_CHECKED_PIXELS: u64 = 2 * raster::MAX_PIXELS;

#[derive(Default)]
pub(super) struct EmbeddedPictures {
    /// How many SVG pictures they lie inside.
    embedding: usize,
    checked_pixels: AtomicU64,
    pub flaws: Mutex<Vec<String>>,
    /// The first fault that stops the build.
    pub refused: OnceLock<Fault>,
}

impl EmbeddedPictures {
    pub fn new(embedding: usize) -> Self {
        Self { embedding, ..Self::default() }
    }

    pub fn resolve(&self, data: Arc<Vec<u8>>) -> Option<ImageKind> {
        let format = image::guess_format(&data).ok();
        let as_it_is = match format {
            Some(ImageFormat::Png) => ImageKind::PNG(data.clone()),
            Some(ImageFormat::Jpeg) => ImageKind::JPEG(data.clone()),
            Some(ImageFormat::WebP) => ImageKind::WEBP(data.clone()),
            Some(ImageFormat::Gif) => return Some(ImageKind::GIF(data)),
            _ if is_xml(&data) => {
                let svg = parse_within(&data, self.embedding)
                    .map_err(|error| self.refused.set(error))
                    .ok()?;
                lock(&self.flaws).extend(svg.flaws);
                return Some(ImageKind::SVG(svg.tree));
            }
            _ => {
                let kind = raster::format_name(&data).unwrap_or_else(|| "no known".into());
                self.flaw(format!("embeds a picture in {kind} format, which is not supported"));
                return None;
            }
        };
        Some(self.as_viewed(&data, format?).unwrap_or(as_it_is))
    }

    /// The renderer knows nothing of orientation or of profiles, so a picture with those is redone.
    fn as_viewed(&self, data: &[u8], format: ImageFormat) -> Option<ImageKind> {
        let size = image::ImageReader::with_format(Cursor::new(data), format).into_dimensions();
        let pixels = size.map_or(0, |(width, height)| u64::from(width) * u64::from(height));
        let so_far = self.checked_pixels.fetch_add(pixels, Ordering::Relaxed);
        if pixels > raster::MAX_PIXELS || so_far > MAX_CHECKED_PIXELS {
            return None;
        }
        let viewed = raster::view(data, format);
        let viewed = viewed
            .map_err(|error| self.flaw(format!("embeds a picture that {}", error.why)))
            .ok()?;
        let mut png = Cursor::new(Vec::new());
        viewed.is_adjusted.then(|| viewed.image.write_to(&mut png, ImageFormat::Png))?.ok()?;
        Some(ImageKind::PNG(Arc::new(png.into_inner())))
    }

    fn flaw(&self, why: String) {
        lock(&self.flaws).push(why);
    }
}
