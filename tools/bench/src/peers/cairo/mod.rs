//! Cards drawn with Cairo and Pango.
//!
//! Cairo treats its three colour channels alike, so its surfaces hold RGBA here, as the JPEG
//! decoder and Cardpress write it. No side pays to reorder channels.

mod assets;
mod canvas;
mod fit;
mod fonts;
mod layers;
mod scene;
mod typeset;

pub use assets::Assets;
pub use canvas::{Canvas, Prepared};
pub use scene::Scene;

use cairo::Context;
use cardpress_core::model::color::Color;
use cardpress_core::model::geometry::PixelRect;

fn set_color(context: &Context, color: Color) {
    let [red, green, blue, alpha] = color.to_bytes().map(|channel| f64::from(channel) / 255.0);
    context.set_source_rgba(blue, green, red, alpha);
}

fn add_rectangle(context: &Context, rect: PixelRect) {
    context.rectangle(rect.x.into(), rect.y.into(), rect.width.into(), rect.height.into());
}
