//! All that a game does with a database, in the terms of the game `tiny`.

use cardpress_runtime::{
    BanList, Card, Chain, Changes, Database, Deck, DrawOptions, Error, Modification, Pose, Rect,
    Renderer, Target,
};
use std::hint::black_box;

/// Small, as each input is drawn several times.
pub const WIDTH: u32 = 20;

const QUERIES: [&str; 6] = [
    "e order:-power order:name",
    "!wren or text:e or -type=a",
    "is:big or is:back or has:mate",
    "k:u color:both or color=1 or cost>=1R",
    "power>total or power:? or power>printed",
    "tags:e steps:up quick:yes art:a.svg id<3",
];
const CHANGES: [&str; 9] = [
    "power+=1",
    "cost+=R/B",
    "cost-=1",
    "type=a - b",
    "steps-=up",
    "color+=b",
    "mate=3",
    "owner=1",
    "art=a.svg,clear.svg",
];
const DECK: &str =
    "[main]\n2 1\n1 ? Sea\n1 ? Wran\n[extra]\n3 2\n1 1\n[commander]\n1 3\n[odd]\n1 9";

/// How far a database's use went.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Played {
    pub found: usize,
    pub changes: usize,
    pub broken_rules: usize,
    pub drawn: usize,
    pub refused: usize,
}

pub fn in_each_language(db: &Database) -> Vec<Played> {
    black_box(Changes::between(db, db));
    let others = db.languages().skip(1).filter_map(|tag| db.in_language(tag).ok());
    [db].into_iter().chain(others).map(play).collect()
}

pub fn play(db: &Database) -> Played {
    let chain = Chain::from_iter(CHANGES.iter().flat_map(|text| Modification::parse(db, text)));
    let modified = Vec::from_iter(db.cards().take(3).flat_map(|card| card.modified(&chain)));
    let cards = Vec::from_iter(modified.iter().map(|modified| modified.card()));
    let mut played = Played { changes: chain.len(), ..Played::default() };
    for query in QUERIES.iter().flat_map(|text| db.query(text)) {
        played.found += query.search(db).unwrap().len();
        played.found += cards.iter().filter(|card| query.matches(card)).count();
    }
    read(db);
    played.broken_rules = check(db, &DECK.parse().unwrap());
    for result in draw(db, &cards) {
        *if result.is_ok() { &mut played.drawn } else { &mut played.refused } += 1;
    }
    played
}

fn read(db: &Database) {
    for card in db.cards().take(3) {
        for named in db.named(card.name()) {
            assert!(db.cards().any(|card| card.id() == named.id()), "a name finds no card");
        }
        black_box((card.fingerprint(), card.art_count(), card.finish().ok(), card.sides().len()));
        for (_, value) in card.faces().chain([card]).flat_map(|face| face.values()) {
            black_box((value.to_string(), value.as_cost().map(|cost| cost.total())));
        }
    }
    for stage in db.sequence("turn").into_iter().flatten() {
        black_box(stage.steps().last());
    }
    black_box(db.booster(None).map(|booster| booster.pool(1, 2)).ok());
    assert!(db.deck_format(None).is_ok(), "every game has a deck format");
    // Exporters make pages and pictures of these sizes.
    let lengths = db.card_size().into_iter().chain(db.print_size().ok().flatten()).flatten();
    lengths.for_each(|length| assert!(length.is_finite() && length > 0.0, "a side of {length}"));
}

/// The number of rules that a deck breaks, over all formats.
pub fn check(db: &Database, deck: &Deck) -> usize {
    let mut bans = BanList::default();
    bans.limits.insert(2.into(), 1);
    db.deck_formats().take(4).map(|format| format.check(deck, Some(&bans)).len()).sum()
}

/// With a new renderer, as a damaged picture keeps the hash that a warm one would know it by.
fn draw(db: &Database, cards: &[Card<'_>]) -> Vec<Result<(), Error>> {
    let (mut renderer, plain) = (Renderer::new(), DrawOptions::new());
    let mut results = Vec::new();
    let mut scene = [0; (WIDTH * WIDTH * 4) as usize];
    let mut scene = Target::new(&mut scene, WIDTH, WIDTH).unwrap();
    let pose = Pose::new(WIDTH).rotate(0.5).translate(8.0, 8.0);
    if let Some(card) = cards.first() {
        let foil = plain.clone().style("full").finish("foil").tilt(0.3).art(1).bounds(true);
        results.push(lay_out(card));
        results.push(renderer.render(card, WIDTH).map(drop));
        results.push(renderer.render_with(card, WIDTH, &foil).map(drop));
        black_box(pose.locate(db, 8.0, 8.0).ok());
    }
    // The second card has another face to show, and the third its back.
    for card in cards.iter().skip(1) {
        results.push(renderer.blend(card, &pose.flip(2.5).opacity(0.5), &mut scene));
    }
    results.extend(cards.get(2).map(|card| renderer.portable().draw(card, &mut scene)));
    results
}

pub fn lay_out(card: &Card<'_>) -> Result<(), Error> {
    let list = card.layout()?;
    let is_finite = |rect: Rect| (rect.right() + rect.bottom()).is_finite();
    for element in list.elements() {
        assert!(is_finite(element.bounds()) && is_finite(element.ink()), "{element:?}");
        element.lines().for_each(|line| drop(black_box(line.text())));
    }
    black_box((list.element_at(5.0, 5.0), list.missing_characters().count()));
    Ok(())
}
