//! Follows a blob as `cardpress watch` rebuilds it, and prints a card's name each time that changes.
//!
//! Usage: `follow BLOB ID [OTHER_BLOB...]`. It keeps the other blobs mapped, as a running game would.

use cardpress_runtime::{Database, Live, Renderer};
use std::time::Duration;

const FRAME: Duration = Duration::from_millis(16);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, blob, id, others @ ..] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: follow BLOB ID [OTHER_BLOB...]".into());
    };
    let others = others.iter().map(Database::open).collect::<Result<Vec<_>, _>>()?;
    let (mut live, id, mut renderer) = (Live::open(blob)?, id.parse::<u32>()?, Renderer::new());
    loop {
        let card = live.database().card(id).ok_or("no such card")?;
        let picture = renderer.render(&card, 200)?;
        others.iter().try_for_each(Database::verify)?;
        println!("{}, drawn at {}x{}", card.name(), picture.width(), picture.height());
        while !live.poll().transpose()?.is_some_and(|changes| changes.affects(id)) {
            std::thread::sleep(FRAME);
        }
    }
}
