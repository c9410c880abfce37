//! Reads three games through their generated code. With a path, it binds `awkward` to that blob.

#![deny(warnings)]

use cardpress_runtime::{Chain, Database, Modification, Operation};

pub mod ygo {
    include!("ygo.rs");
}
mod awkward;
mod mini;
mod mtg;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    if let Some(path) = std::env::args().nth(1) {
        awkward::Fields::bind(&Database::open(path)?)?;
        return Ok(());
    }
    ygo()?;
    mtg()?;
    awkward()?;
    println!("all read");
    Ok(())
}

fn ygo() -> Result<(), Box<dyn std::error::Error>> {
    use ygo::{Abilities, Arrows, Attribute, Fields, Race};
    let db = Database::open("build/ygo.cards")?;
    let (fields, card) = (Fields::bind(&db)?, db.card(420017).unwrap());
    assert_eq!(fields.race(&card), Race::Dragon);
    assert_eq!((fields.level(&card), fields.rank(&card)), (Some(7), None));
    assert_eq!(fields.atk(&card).unwrap().number(), Some(2400));
    assert_eq!(fields.def(&card).unwrap().symbolic(), Some("?"));
    assert!(fields.abilities(&card).eq([Abilities::Flip]));
    assert_eq!(fields.arrows(&card), Arrows::NONE);
    assert_eq!((Attribute::default(), Attribute::None as u16), (Attribute::None, 0));
    assert_eq!((Attribute::COUNT, Attribute::ALL[0]), (7, Attribute::Dark));
    assert_eq!((Attribute::Dark.name(), Attribute::Dark.label()), ("dark", "DARK"));
    for card in db.cards() {
        let race = card.get("race").and_then(|value| value.as_str());
        assert_eq!(fields.race(&card).name(), race.unwrap_or_default());
    }

    let mut chain = Chain::new();
    chain.push(Modification::new(&db, "race", Operation::Override, Race::SeaSerpent)?);
    chain.push(Modification::new(&db, "attribute", Operation::Override, Attribute::None)?);
    chain.push(Modification::parse(&db, "atk+=500")?);
    let modified = card.modified(&chain)?;
    assert_eq!(fields.race(&modified.card()), Race::SeaSerpent);
    assert_eq!(fields.attribute(&modified.card()), Attribute::None);
    assert_eq!(fields.atk(&modified.card()).unwrap().number(), Some(2900));
    Ok(())
}

fn mtg() -> Result<(), Box<dyn std::error::Error>> {
    use mtg::{Color, Fields, Types};
    let db = Database::open("build/mtg.cards")?;
    let (fields, card) = (Fields::bind(&db)?, db.card(530018).unwrap());
    let faces: Vec<_> = card.faces().collect();
    assert_eq!(fields.cost(&faces[0]).unwrap().as_str(), "{2}");
    assert_eq!(fields.type_(&faces[0]), Some("Artifact Creature — Scarecrow"));
    assert!(fields.types(&faces[0]).eq([Types::Artifact, Types::Creature]));
    assert!(!fields.token(&card));
    let color = fields.color(&faces[1]);
    assert_eq!((color, color.bits()), (Color::BLACK | Color::RED, 0b1100));
    assert!(color.contains(Color::RED) && color.labels().eq(["Black", "Red"]));
    assert_eq!((color - Color::RED, color & Color::RED), (Color::BLACK, Color::RED));
    assert_eq!((Color::from_bits(0b1100), Color::from_bits(0b100000)), (Some(color), None));

    let mut chain = Chain::new();
    chain.push(Modification::new(&db, "color", Operation::Override, Color::BLUE | Color::GREEN)?);
    assert_eq!(fields.color(&faces[1].modified(&chain)?.card()), Color::BLUE | Color::GREEN);
    Ok(())
}

fn awkward() -> Result<(), Box<dyn std::error::Error>> {
    use awkward::{Fields, Fields_, Option_, Type, Type::*};
    let db = Database::open("build/awkward.cards")?;
    let (fields, card) = (Fields::bind(&db)?, db.card(1).unwrap());
    let all = [Self_, None_, N2nd, Plus1Plus1, Minus1Minus1, U3f, AB, AB2, U706b, Elan, ALL_];
    assert_eq!(Type::ALL, all);
    assert_eq!(Self_.label(), "say \"hi\"\nand \\ go");
    assert_eq!(None_.label(), "*/ <b> & ``` «game» \u{202e} 😀");
    assert_eq!((fields.type_(&card), fields.self_(&card)), (U706b, Some(-3)));
    assert!(fields.bind_(&card));
    assert_eq!(fields.fields(&card), Fields_::NONE_ | Fields_::N1);
    assert!(fields.option(&card).eq([Option_::Ok, Option_::Some, Option_::Ok]));
    assert!(fields.equipe(&card).eq(["a", "b"]));
    assert_eq!(fields.u529b(&card), Some(9));

    // A card of a database that was never bound is read by name.
    let other = Database::open("reordered.cards")?;
    assert!(fields.option(&other.card(1).unwrap()).eq(fields.option(&card)));
    assert_eq!(fields.fields(&other.card(1).unwrap()), fields.fields(&card));
    Ok(())
}
