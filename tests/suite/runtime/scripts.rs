//! Chinese and Japanese, and ruby.

use crate::support::{NOTO, Sandbox, inside};
use cardpress_runtime::Renderer;

fn project(text: &str, width: u32) -> Sandbox {
    let sandbox = Sandbox::mini();
    let layout = sandbox.text("assets-src/mini/layout.yaml");
    let own = format!("align: justify, min_size: 1, box: [10, 50, {width}, 220]");
    sandbox.write("assets-src/mini/layout.yaml", layout.replace("box: [10, 150, 180, 120]", &own));
    sandbox.write(
        "cards-src/mini/a.yaml",
        format!("{{ id: 1, name: <ruby>青鷺<rt>あおさぎ</rt></ruby>の巣, text: '{text}' }}"),
    );
    sandbox
}

fn with_noto(sandbox: Sandbox) -> Sandbox {
    std::fs::copy(NOTO, sandbox.made("assets-src/mini/fonts/noto.ttc")).unwrap();
    let layout = sandbox.text("assets-src/mini/layout.yaml");
    sandbox.write(
        "assets-src/mini/layout.yaml",
        layout + "languages: { en: { fallback: 'noto.ttc#0' } }",
    );
    sandbox
}

#[test]
fn no_line_starts_with_a_stop_or_ends_with_an_opening_bracket() {
    let japanese = "①：「青い鷺」を１２００枚、ちょっと選ぶ。<ruby>手札<rt>てふだ</rt></ruby>をABC!「巣」へ:戻す！ 。";
    for (text, width) in [japanese, "Choisissez : piochez ! Ou « gardez » ?"]
        .into_iter()
        .flat_map(|text| (60..=130).step_by(7).map(move |width| (text, width)))
    {
        let db = project(text, width).database("mini");
        let layout = db.card(1).unwrap().layout().unwrap();
        let element = layout.element("text").unwrap();
        let lines = Vec::from_iter(element.lines().map(|line| line.text()));
        assert!(
            lines.len() > 1
                && element.size() == Some(12.0)
                && inside(element.ink(), element.bounds())
        );
        for line in &lines {
            assert!(
                !line.starts_with([
                    '、', '。', '」', ':', '!', '：', '！', 'ょ', 'っ', '０', '札', 'B'
                ]) && !line.ends_with('「'),
                "{lines:?}"
            );
        }
        if text == japanese {
            assert_eq!(
                lines.concat(),
                "①：「青い鷺」を１２００枚、ちょっと選ぶ。手札をABC!「巣」へ:戻す！ 。"
            );
            assert!(
                element.lines().take(lines.len() - 1).all(|line| line.ink().width == width as f32)
            );
        }
    }
}

#[test]
fn a_name_with_ruby_reads_and_is_found_by_its_base() {
    let db = project("<ruby>巣<rt>す</rt></ruby>へ", 100).database("mini");
    assert_eq!(db.card(1).unwrap().name(), "青鷺の巣");
    assert_eq!((db.named("青鷺の巣").count(), db.search("鷺の text:巣へ").unwrap().len()), (1, 1));
}

#[test]
fn a_title_that_ruby_makes_too_high_still_fills_its_width() {
    let sandbox = project("", 100);
    sandbox.write(
        "cards-src/mini/a.yaml",
        "{ id: 1, name: '<ruby>Marsh<rt>fen</rt></ruby> Heron of the Long Grey Evening' }",
    );
    let layout = sandbox.text("assets-src/mini/layout.yaml");
    sandbox.write("assets-src/mini/layout.yaml", layout.replace("180, 24]", "180, 20]"));
    let db = sandbox.database("mini");
    let layout = db.card(1).unwrap().layout().unwrap();
    let title = layout.element("title").unwrap();
    assert!(title.size() < Some(16.0) && (174.0..=180.0).contains(&title.ink().width), "{title:?}");
}

#[test]
#[ignore = "needs fonts-noto-cjk"]
fn ruby_lies_over_its_base_and_under_the_line_above() {
    let sandbox = with_noto(project("田田田田<ruby>田<rt>ロロロロロロ</rt></ruby>", 52));
    sandbox.run(&["check", "--deny-warnings"]).ok();
    let db = sandbox.database("mini");
    let (card, mut renderer) = (db.card(1).unwrap(), Renderer::new());
    let (layout, image) = (card.layout().unwrap(), renderer.render(&card, 800).unwrap());
    let lines = Vec::from_iter(layout.element("text").unwrap().lines());
    let [first, second] = [0, 1].map(|index| lines[index].ink());
    assert!(first.bottom() < second.y && second.height > 17.0 && second.width > 33.0);
    let inked = |y: f32| {
        image
            .pixels()
            .chunks(3200)
            .nth((y * 4.0) as usize)
            .unwrap()
            .chunks(4)
            .filter(|pixel| pixel[0] < 128)
            .count()
    };
    assert_eq!(inked((first.bottom() + second.y) / 2.0), 0);
    assert!(inked(second.y + 3.0) >= 12 && inked(second.y + 12.0) > 0);
    assert!(image == Renderer::new().portable().render(&card, 800).unwrap());
}

#[test]
#[ignore = "needs fonts-noto-cjk"]
fn an_edit_that_needs_no_new_glyph_draws_none() {
    let sandbox = with_noto(project("一二三", 100));
    let cache = || {
        let entries = sandbox.path("build/cache/mini").read_dir().unwrap().map(Result::unwrap);
        let baked = entries.filter(|entry| entry.file_name().len() == 16);
        std::collections::BTreeMap::from_iter(
            baked.map(|entry| (entry.file_name(), entry.metadata().unwrap().modified().unwrap())),
        )
    };
    let edit = |text: &str| {
        sandbox.write("cards-src/mini/a.yaml", project(text, 100).read("cards-src/mini/a.yaml"));
        (sandbox.blob("mini"), cache())
    };
    // Drawing a glyph rewrites its font's stock in the cache. Packing pages only adds an entry.
    let (first, (fewer, second), more) = (edit("一二三").1, edit("二一"), edit("四").1);
    assert!(first.iter().all(|(name, written)| second.get(name) == Some(written)));
    assert!(second.iter().any(|(name, written)| more.get(name).is_some_and(|now| now != written)));
    assert!(fewer == with_noto(project("二一", 100)).blob("mini"));
}
