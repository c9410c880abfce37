//! However a file was saved, it gives the same blob or says how to save it.

use super::*;

const CLEAN: &str = "- id: 1\n  name: Fête\n  text: |\n    One.\n    Two.\n- id: 2\n  name: B\n";

#[test]
fn each_way_to_save_a_file_gives_the_same_blob() {
    let sandbox = game();
    sandbox.write(CARDS, CLEAN);
    let clean = sandbox.blob("mini");
    let forms: [Vec<u8>; 7] = [
        format!("\u{feff}{CLEAN}").into(),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        utf16(CLEAN, u16::to_le_bytes),
        utf16(CLEAN, u16::to_be_bytes),
        CLEAN.replace("- id", "---\n  id").into(),
        CLEAN.replace('ê', "e\u{302}").into(),
    ];
    for (index, form) in forms.iter().enumerate() {
        sandbox.write(CARDS, form);
        assert!(sandbox.blob("mini") == clean, "form {index}");
    }
    sandbox.write(CARDS, "");
    sandbox.write("cards-src/mini/more/SET.YML", CLEAN);
    assert!(sandbox.blob("mini") == clean);
}

#[test]
fn bytes_that_cannot_be_read_are_shown() {
    let cases: [(&[u8], _); 5] = [
        (b"- id: 1\n  name: F\xeate\n", "2:10 error: this file is not saved as UTF-8"),
        (b"- id: 1\n\tname: A\n", "2:1 error: this line is indented with a tab; indent with plain"),
        (b"- id: 1\n\xc2\xa0 name: A\n", "2:1 error: this line is indented with a special space"),
        (b"- id: 1\n  name: A\x1b\n", "2:10 error: an invisible control character"),
        (b"- id: 1\n  name: A\0\n", "2:10 error: this file is not text"),
    ];
    each_gives(&game(), CARDS, &cases);
}
