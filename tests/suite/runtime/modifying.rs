//! Changing a card's values in play.

use crate::support::{Sandbox, samples};
use cardpress_runtime::{
    Card, Chain, Database, Modification, ModifyError, Operation, Renderer, Value,
};
use std::collections::BTreeSet;

const GAME: &str = r#"
sides: true
fields:
  cost: { type: cost, symbols: { X: 0, R: [1, red], G: [1, green], U: [1, blue] } }
  power: stat
  level: { type: integer, min: 0, max: 12 }
  kind: { type: enum, values: [unit, spell] }
  text: rich text
  marks: list
  tags: { type: set, values: [fast, tall, wet] }
  color: { type: flags, values: [red, green, blue], derive: { from: cost } }
  total: { type: integer, derive: { from: cost }, faces: sum }
  shades: { type: integer, derive: { from: color } }
  counters: { type: integer, in_play: true }
  controller: { type: integer, in_play: true, override_only: true }
"#;
const CARDS: &str = r#"
- { id: 1, name: Heron, cost: 2RR, power: 1+*, level: 4, kind: unit, marks: [a, b, a], tags: [tall] }
- { id: 2, name: Husk, cost: 1G, color: none, power: "?" }
- { id: 3, name: Gust, kind: spell, cost: XU }
- { id: 4, faces: [{ name: Grub, cost: G, power: 1 }, { name: Moth, cost: 1U, power: ∞ }] }
"#;

fn project() -> Sandbox {
    let sandbox = Sandbox::mini();
    sandbox.write("cards-src/mini/game.yaml", format!("{GAME}  art: art\n"));
    sandbox.write("cards-src/mini/cards.yaml", CARDS);
    sandbox
}

fn chain(db: &Database, changes: &str) -> Chain {
    changes.split("; ").map(|text| Modification::parse(db, text).unwrap()).collect()
}

fn shown(card: &Card<'_>, field: &str) -> String {
    card.get(field).map(|value| value.to_string()).unwrap_or_default()
}

#[test]
fn each_kind_of_field_adds_and_subtracts_in_its_own_way() {
    let db = project().database("mini");
    for (id, changes, field, wanted) in [
        (1, "power+=2", "power", "3"),
        (1, "power+=2; power=*", "power", "*"),
        (1, "power-=5", "power", "-4"),
        (2, "power+=2", "power", "2"),
        (1, "power=1.5; power+=1", "power", "2"),
        (1, "cost=; cost+=1", "cost", ""),
        (3, "power+=2", "power", ""),
        (1, "level-=9", "level", "0"),
        (1, "level-=9; level+=9", "level", "4"),
        (1, "level=", "level", ""),
        (1, "counters+=2", "counters", "2"),
        (1, "controller=2", "controller", "2"),
        (1, "cost-={3}{R}{G}", "cost", "{R}"),
        (1, "cost-=9RRR", "cost", "{0}"),
        (3, "cost+=2U", "cost", "{X}{2}{U}{U}"),
        (1, "marks-=a; marks+=b", "marks", "b, a, b"),
        (1, "tags+=Tall, WET", "tags", "tall, wet"),
        (1, "color+=blue; color-=red", "color", "blue"),
        // A derived field follows, unless the chain or the source has overridden it.
        (1, "cost+=G", "color", "red, green"),
        (1, "cost+=G", "shades", "2"),
        (1, "color=blue; cost+=G", "color", "blue"),
        (2, "cost+=R", "color", "none"),
        (4, "cost+=1", "total", "5"),
        (4, "cost+=1", "cost", ""),
    ] {
        let modified = db.card(id).unwrap().modified(&chain(&db, changes)).unwrap();
        assert_eq!(shown(&modified.card(), field), wanted, "{changes}");
    }
    let both = db.card(4).unwrap().modified(&chain(&db, "power+=2")).unwrap();
    assert_eq!(Vec::from_iter(both.card().sides().map(|side| shown(&side, "power"))), ["3", "∞"]);
}

#[test]
fn what_a_field_does_not_take_is_an_error_at_once() {
    let db = project().database("mini");
    for text in ["controller+=1", "text+=more", "kind-=unit", "name+=x", "id=7"] {
        let error = Modification::parse(&db, text).unwrap_err();
        assert!(matches!(error, ModifyError::NotAllowed { .. }), "{text}");
    }
    for (text, wanted) in [
        ("powr+=1", "did you mean `power`?"),
        ("power*=2", "write `field=value`"),
        ("power", "write `field=value`"),
        ("power+=*", "a whole number"),
        ("level=13", "from 0 to 12"),
        ("kind=spel", "did you mean `spell`?"),
        ("color+=pink", "no value `pink`"),
        ("cost+={Q}", "no symbol `Q`"),
        ("name=", "needs a value"),
        ("art=none.png", "no card has that artwork"),
        ("marks+=a\u{1f}b", "control"),
    ] {
        let error = Modification::parse(&db, text).unwrap_err().to_string();
        assert!(error.contains(wanted), "{text}: {error}");
    }
    let foreign = chain(samples(), "atk+=1");
    assert!(matches!(
        db.card(1).unwrap().modified(&foreign),
        Err(ModifyError::UnknownField { .. })
    ));
}

#[test]
fn a_field_that_exists_only_in_play_cannot_be_written() {
    let sandbox = project();
    sandbox.write("cards-src/mini/cards.yaml", "{ id: 1, name: Heron, controller: 1 }");
    sandbox.run(&["check"]).fails_with(&["cards.yaml:1:23", "exists only in play"]);
}

/// The first card, as plain values.
#[derive(Debug, PartialEq)]
struct Model {
    power: i64,
    /// Generic, then each colour.
    cost: [i64; 4],
    color: u64,
    marks: Vec<String>,
    tags: BTreeSet<String>,
}

/// One modification, as its kind, its operation and some random bits.
type Link = (usize, Operation, u64);

fn picks(bits: u64, names: [&str; 3]) -> Vec<String> {
    (0..3).filter(|bit| bits >> bit & 1 == 1).map(|bit| names[bit].to_owned()).collect()
}

fn amounts(bits: u64) -> [i64; 4] {
    [0, 2, 4, 6].map(|shift| (bits >> shift & 3) as i64)
}

fn model(links: &[Link]) -> Model {
    let (marks, tags) = (["a", "b", "a"].map(String::from).into(), ["tall".to_owned()].into());
    let mut card = Model { power: 1, cost: [2, 2, 0, 0], color: 0, marks, tags };
    for &(kind, operation, bits) in links {
        let (marks, tags) = (picks(bits, ["a", "b", "c"]), picks(bits, ["fast", "tall", "wet"]));
        let number = bits as i64 - 100;
        let pairs = card.cost.iter_mut().zip(amounts(bits));
        match (kind, operation) {
            (0, Operation::Override) => card.power = number,
            (0, Operation::Add) => card.power += number,
            (0, _) => card.power -= number,
            (1, Operation::Override) => card.cost = amounts(bits),
            (1, Operation::Add) => pairs.for_each(|(own, more)| *own += more),
            (1, _) => pairs.for_each(|(own, less)| *own = (*own - less).max(0)),
            (2, Operation::Override) => card.marks = marks,
            (2, Operation::Add) => card.marks.extend(marks),
            (2, _) => {
                for mark in marks {
                    card.marks
                        .iter()
                        .position(|known| *known == mark)
                        .map(|at| card.marks.remove(at));
                }
            }
            (3, Operation::Override) => card.tags = tags.into_iter().collect(),
            (3, Operation::Add) => card.tags.extend(tags),
            (3, _) => card.tags.retain(|tag| !tags.contains(tag)),
            _ => {}
        }
    }
    card.color = (0..3).map(|bit| u64::from(card.cost[bit + 1] > 0) << bit).sum();
    for &(_, operation, bits) in links.iter().filter(|link| link.0 == 4) {
        card.color = match operation {
            Operation::Override => bits & 7,
            Operation::Add => card.color | bits & 7,
            _ => card.color & !bits,
        };
    }
    card
}

fn modification(db: &Database, (kind, operation, bits): Link) -> Modification {
    let [generic, colors @ ..] = amounts(bits);
    let symbols: String =
        ["R", "G", "U"].iter().zip(colors).map(|(s, n)| s.repeat(n as usize)).collect();
    match kind {
        0 => Modification::new(db, "power", operation, bits as i64 - 100),
        1 => Modification::new(db, "cost", operation, format!("{generic}{symbols}")),
        2 => Modification::new(db, "marks", operation, picks(bits, ["a", "b", "c"])),
        3 => Modification::new(db, "tags", operation, picks(bits, ["fast", "tall", "wet"])),
        _ => Modification::new(db, "color", operation, picks(bits, ["red", "green", "blue"])),
    }
    .unwrap()
}

fn read(card: &Card<'_>) -> Model {
    let items = |field| {
        let list = card.get(field).and_then(|value| value.as_list());
        list.into_iter().flat_map(|list| list.iter()).map(String::from)
    };
    let Some(Value::Cost(cost)) = card.get("cost") else { panic!("{card:?}") };
    let count = |name| cost.symbols().filter(|symbol| symbol.name() == name).count() as i64;
    let generic = cost.symbols().filter(|symbol| symbol.is_generic()).map(|s| s.value()).sum();
    assert_eq!(card.get("total").unwrap().as_number(), Some(cost.total()));
    Model {
        power: card.get("power").unwrap().as_number().unwrap(),
        cost: [generic, count("R"), count("G"), count("U")],
        color: card.get("color").unwrap().as_flags().unwrap().bits(),
        marks: items("marks").collect(),
        tags: items("tags").collect(),
    }
}

#[test]
fn chains_agree_with_a_plain_model_as_they_grow_shrink_and_are_saved() {
    let (db, mut random) = (project().database("mini"), fastrand::Rng::with_seed(5));
    let operations = [Operation::Override, Operation::Add, Operation::Add, Operation::Subtract];
    for _ in 0..150 {
        let (mut chain, mut links, mut ids) = (Chain::new(), Vec::new(), Vec::new());
        for _ in 0..20 {
            if !links.is_empty() && random.u8(..4) == 0 {
                let at = random.usize(..links.len());
                assert_eq!(chain.remove(ids[at]), Some(modification(&db, links.remove(at))));
                assert_eq!(chain.remove(ids.remove(at)), None);
            } else {
                links.push((
                    random.usize(..5),
                    random.choice(operations).unwrap(),
                    random.u64(..256),
                ));
                ids.push(chain.push(modification(&db, links[links.len() - 1])));
            }
            chain = serde_json::from_str(&serde_json::to_string(&chain).unwrap()).unwrap();
            let (modified, wanted) = (db.card(1).unwrap().modified(&chain).unwrap(), model(&links));
            assert_eq!(read(&modified.card()), wanted, "{chain:?}");
            let query =
                db.query(&format!("power={} color>=red power>printed", wanted.power)).unwrap();
            assert_eq!(query.matches(&modified.card()), wanted.color & 1 == 1 && wanted.power > 1);
            assert_eq!(read(&modified.card().printed()), model(&[]));
        }
    }
}

#[test]
fn a_saved_chain_keeps_its_form() {
    let saved =
        r#"{"last_id":2,"links":[[2,{"field":"atk","operation":"add","operand":{"number":500}}]]}"#;
    let modified = samples().card(420017).unwrap().modified(&serde_json::from_str(saved).unwrap());
    assert_eq!(shown(&modified.unwrap().card(), "atk"), "2900");
}

#[test]
fn a_modified_card_draws_as_a_printed_one_but_for_the_colour_of_the_change() {
    let sandbox = Sandbox::ygo();
    let card = "- { id: 1, name: Moth, frame: effect, attribute: wind, level: 4, race: Insect, atk: 2400, def: 0 }";
    let draw = |source: &str, changes: &str| {
        sandbox.write("cards-src/ygo/a.yaml", source);
        let db = sandbox.database("ygo");
        let modified = db.card(1).unwrap().modified(&chain(&db, changes)).unwrap();
        let atk = modified.card().layout().unwrap().element("atk").unwrap().bounds();
        (Renderer::new().render(&modified.card(), 401).unwrap().into_pixels(), atk)
    };
    let changed = card.replace("2400", "2900").replace("wind", "fire").replace("Moth", "Ash");
    let changes = "atk+=500; attribute=fire; name=Ash";
    let ((printed, atk), (modified, _)) = (draw(&changed, "def+=0"), draw(card, changes));
    let pixels = (0_u16..581).flat_map(|y| (0_u16..401).map(move |x| (x, y)));
    let differing: Vec<_> = pixels
        .zip(printed.chunks(4).zip(modified.chunks(4)))
        .filter(|(_, (a, b))| a != b)
        .collect();
    assert!(differing.iter().all(|((x, y), _)| atk.contains((*x).into(), (*y).into())));
    assert!(differing.iter().any(|(_, (_, pixel))| pixel[..3] == [0x0a, 0x52, 0xc4]));

    let layout = sandbox.text("assets-src/ygo/layout.yaml");
    sandbox.write("assets-src/ygo/layout.yaml", layout.replace("#0a52c4", "#120d08"));
    assert!(draw(card, changes).0 == printed);
}

#[test]
fn render_and_layout_take_changes() {
    let sandbox = project();
    let run =
        sandbox.run(&["layout", "mini", "id=1", "--set", "name=Egret", "--set", "text=Fly."]).ok();
    assert!(run.out.contains("Egret") && run.out.contains("Fly."));
    sandbox.run(&["render", "mini", "--set", "kind+=unit"]).fails_with(&["only be overridden"]);
    // Past the baked width, a card can still take another's art.
    image::RgbImage::new(4, 4).save(sandbox.made("assets-src/mini/art/a.png")).unwrap();
    sandbox.write("cards-src/mini/more.yaml", "{ id: 9, name: Ink, art: a.png }");
    let run = sandbox.run(&["render", "mini", "id=1", "--width", "300", "--set", "art=a.png"]).ok();
    assert!(run.out.contains("1 picture"));
    assert_eq!(
        image::open(sandbox.path("build/mini/1-heron.png")).unwrap().into_rgb8()[(150, 130)].0,
        [0; 3]
    );
    sandbox.run(&["render", "mini", "--set", "name=鷺"]).ok().says(&["U+9DFA", "`characters`"]);
}
