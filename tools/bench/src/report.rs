//! Results, as JSON Lines or as a table.

use crate::timing::Times;

/// One comparison with one peer.
pub struct Row {
    pub width: Option<u32>,
    pub against: &'static str,
    pub times: Times,
    pub target: Target,
}

#[derive(Clone, Copy)]
pub enum Target {
    /// Cardpress is at least this many times as fast.
    Faster(f64),
    /// Cardpress takes at most this many times as long.
    Within(f64),
    /// The other side is Cardpress with more to do, and takes at most this many times as long.
    Scales(f64),
    /// The row only puts the others in context.
    None,
}

#[derive(Clone, Copy)]
pub enum Format {
    Json,
    Table,
}

impl Format {
    pub fn heading(self) -> String {
        let names = ["work", "game", "width", "against", "ours µs", "theirs µs", "ratio", "target"];
        match self {
            Self::Json => String::new(),
            Self::Table => columns(names) + "\n",
        }
    }

    pub fn line(self, work: &str, game: &str, row: &Row) -> String {
        let Times { ours, theirs } = row.times;
        if let Self::Json = self {
            let [ours, theirs] = [ours, theirs].map(|time| (time * 100.0).round() / 100.0);
            let line = serde_json::json!({
                "work": work, "game": game, "width": row.width, "against": row.against,
                "ours_us": ours, "theirs_us": theirs,
            });
            return line.to_string();
        }
        let verdict = |sign, limit, holds| {
            format!("{sign} {limit}×: {}", if holds { "holds" } else { "MISSED" })
        };
        let (faster, longer) = (theirs / ours, ours / theirs);
        let (ratio, unit, verdict) = match row.target {
            Target::Faster(least) => (faster, "as fast", verdict('≥', least, faster >= least)),
            Target::Within(most) => (longer, "as long", verdict('≤', most, longer <= most)),
            Target::Scales(most) => (faster, "growth", verdict('≤', most, faster <= most)),
            Target::None => (longer, "as long", "-".into()),
        };
        columns([
            work,
            game,
            &row.width.map_or("-".into(), |width| width.to_string()),
            row.against,
            &format!("{ours:.1}"),
            &format!("{theirs:.1}"),
            &format!("{ratio:.2}× {unit}"),
            &verdict,
        ])
    }
}

fn columns([work, game, width, against, ours, theirs, ratio, target]: [&str; 8]) -> String {
    format!(
        "{work:12} {game:5} {width:>5}  {against:19} {ours:>9} {theirs:>9} {ratio:>15}  {target}"
    )
}
