//! How many pixels a card's artworks have for their boxes.

use crate::format::art::levels;
use crate::format::layout::Content;
use crate::layout::Placement;
use crate::{Card, DrawOptions, Error};

/// Each element that draws an artwork, and the most stored pixels that it has to a card unit.
pub fn art_density(card: &Card<'_>, options: &DrawOptions) -> Result<Vec<(String, f32)>, Error> {
    let (card, drawing) = (card.front().in_source(), card.db.drawing()?);
    let (plan, mut placement, mut found) = (&drawing.plan, Placement::default(), Vec::new());
    let elements = options.elements(plan)?;
    plan.place(&card.db.schema, elements, |number| card.numbered(number), &mut placement);
    for placed in &placement.elements {
        let Content::Art(art) = &placed.case(plan).content else { continue };
        let element = &plan.layout.elements[placed.element];
        let face = card.numbered(element.face).unwrap_or(card);
        let names = art.field.map(|field| face.stored(field as usize)).unwrap_or_default();
        let name = names.items().nth(options.art).or(names.items().next());
        let Some(index) = name.and_then(|name| drawing.images.art(name)) else { continue };
        let largest = levels(card.db.chunk(index)?.1).next();
        let largest = largest.ok_or_else(|| Error::damaged("an artwork"))?;
        let across = largest.width as f32 / placed.ink.width;
        let down = largest.height as f32 / placed.ink.height;
        let density = if art.cover { across.min(down) } else { across.max(down) };
        found.push((element.name.clone(), density));
    }
    Ok(found)
}
