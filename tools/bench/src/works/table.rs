//! A whole frame of a game: 40 turned cards and one zoomed foil card, all moving.

use crate::Result;
use crate::fixture::Fixture;
use crate::gallery::{Gallery, RenderBuffer};
use crate::report::{Row, Target};
use crate::timing::race;
use cairo::{Context, Filter, Format, ImageSurface, Operator};
use cardpress_runtime::{
    Alpha, Card, Chain, DrawOptions, FieldKind, Modification, Operation, Pose, Renderer,
};

const SIZE: [u32; 2] = [1920, 1080];
const CARDS: usize = 40;
const WIDTH: u32 = 200;
const ZOOM: f32 = 2.5;
const FRAMES: usize = 121;
const FELT: [u8; 4] = [20, 70, 50, 255];

/// A card's middle and its angle in a frame. The one after the 40 is the zoomed one.
fn place(index: usize, frame: usize) -> (f32, f32, f32) {
    let (sin, cos) = (frame as f32 * 0.05 + index as f32).sin_cos();
    if index == CARDS {
        return (960.0 + 200.0 * sin, 540.0 + 60.0 * cos, 0.05 * cos + 0.06);
    }
    let (x, y) = (150.0 + 180.0 * (index % 10) as f32, 170.0 + 246.0 * (index / 10) as f32);
    let tapped = if index.is_multiple_of(4) { std::f32::consts::FRAC_PI_2 } else { 0.0 };
    (x + 12.0 * sin, y + 9.0 * cos, tapped + 0.25 * sin + 0.02)
}

pub fn measure(pool: &Fixture) -> Result<Vec<Row>> {
    let gallery = Gallery::new(pool, CARDS + 1)?;
    let (db, cards): (_, Vec<Card<'_>>) =
        (&gallery.db, gallery.cards().into_iter().map(|(card, _)| card).collect());
    let stat = db.fields().find(|field| field.kind() == FieldKind::Stat).ok_or("no stat")?;
    let fighters: Vec<_> = (0..CARDS).filter(|&at| cards[at].get(stat.id()).is_some()).collect();
    let foil = |frame: usize| DrawOptions::new().finish("foil").tilt(frame as f32 / 60.0);

    let (mut renderer, mut pixels) = (Renderer::new(), vec![FELT; (SIZE[0] * SIZE[1]) as usize]);
    let ours = |frame: usize| {
        pixels.fill(FELT);
        let scene = cardpress_runtime::Target::new(pixels.as_flattened_mut(), SIZE[0], SIZE[1])?;
        let (mut scene, changing) =
            (scene.alpha(Alpha::Premultiplied), fighters[frame % fighters.len()]);
        let boost = Modification::new(db, stat.name(), Operation::Add, frame as i64 + 1)?;
        let changed = cards[changing].modified(&Chain::from_iter([boost]))?;
        for (index, card) in cards.iter().enumerate() {
            let (x, y, angle) = place(index, frame);
            let (zoom, options) =
                if index == CARDS { (ZOOM, foil(frame)) } else { (1.0, DrawOptions::new()) };
            let pose = Pose::new(WIDTH).scale(zoom).rotate(angle).translate(x, y);
            let card = if index == changing { changed.card() } else { *card };
            renderer.blend_with(&card, &pose, &mut scene, &options)?;
        }
        Ok(())
    };

    // Each picture is ready at the size that it is shown, and Cairo pays for no change and no foil.
    let mut pictures = Vec::new();
    for (index, card) in cards.iter().enumerate() {
        let mut buffer = RenderBuffer::new(
            db,
            if index == CARDS { (WIDTH as f32 * ZOOM) as u32 } else { WIDTH },
        )?;
        buffer
            .draw_with(card, &if index == CARDS { foil(FRAMES - 1) } else { DrawOptions::new() })?;
        let [width, height] = buffer.size.map(|side| side as i32);
        pictures.push(ImageSurface::create_for_data(
            buffer.pixels,
            Format::ARgb32,
            width,
            height,
            width * 4,
        )?);
    }
    let mut surface = ImageSurface::create(Format::ARgb32, SIZE[0] as i32, SIZE[1] as i32)?;
    let context = Context::new(&surface)?;
    let times = race(FRAMES, 1, ours, |frame| cairo(&context, &pictures, frame))?;
    drop(context);
    compare(pixels.as_flattened(), &surface.data()?)?;
    Ok(vec![Row { width: Some(SIZE[0]), against: "cairo", times, target: Target::Faster(6.0) }])
}

fn cairo(context: &Context, pictures: &[ImageSurface], frame: usize) -> Result<()> {
    let [red, green, blue, _] = FELT.map(|channel| f64::from(channel) / 255.0);
    context.set_operator(Operator::Source);
    context.set_source_rgb(blue, green, red);
    context.paint()?;
    context.set_operator(Operator::Over);
    for (index, picture) in pictures.iter().enumerate() {
        let (x, y, angle) = place(index, frame);
        context.translate(x.into(), y.into());
        context.rotate(angle.into());
        context.set_source_surface(
            picture,
            (-picture.width() / 2).into(),
            (-picture.height() / 2).into(),
        )?;
        context.source().set_filter(Filter::Bilinear);
        context.paint()?;
        context.identity_matrix();
    }
    Ok(())
}

/// The last frames differ only in the changed value, and in how sharp the zoomed card is.
fn compare(ours: &[u8], theirs: &[u8]) -> Result<()> {
    let far = ours.iter().zip(theirs).filter(|(a, b)| a.abs_diff(**b) > 32).count();
    match far * 100 > ours.len() {
        true => Err(format!("{far} bytes of the two tables differ").into()),
        false => Ok(()),
    }
}
