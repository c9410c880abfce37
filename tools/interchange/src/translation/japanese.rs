//! The usual Japanese terms of `ygo`.

use cardpress_core::names::same_name;
use cardpress_frontend::phrases::Key;

type Terms = &'static [(&'static str, &'static str)];

const FRAME: Terms = &[
    ("normal", "通常"),
    ("effect", "効果"),
    ("fusion", "融合"),
    ("ritual", "儀式"),
    ("synchro", "シンクロ"),
    ("xyz", "エクシーズ"),
    ("link", "リンク"),
    ("token", "トークン"),
    ("spell", "魔法"),
    ("trap", "罠"),
];
const ATTRIBUTE: Terms = &[
    ("dark", "闇"),
    ("divine", "神"),
    ("earth", "地"),
    ("fire", "炎"),
    ("light", "光"),
    ("water", "水"),
    ("wind", "風"),
];
/// Each has its own 族, since a Token may have no race.
const RACE: Terms = &[
    ("Aqua", "水族"),
    ("Beast", "獣族"),
    ("Beast-Warrior", "獣戦士族"),
    ("Creator God", "創造神族"),
    ("Cyberse", "サイバース族"),
    ("Dinosaur", "恐竜族"),
    ("Divine-Beast", "幻神獣族"),
    ("Dragon", "ドラゴン族"),
    ("Fairy", "天使族"),
    ("Fiend", "悪魔族"),
    ("Fish", "魚族"),
    ("Illusion", "幻想魔族"),
    ("Insect", "昆虫族"),
    ("Machine", "機械族"),
    ("Plant", "植物族"),
    ("Psychic", "サイキック族"),
    ("Pyro", "炎族"),
    ("Reptile", "爬虫類族"),
    ("Rock", "岩石族"),
    ("Sea Serpent", "海竜族"),
    ("Spellcaster", "魔法使い族"),
    ("Thunder", "雷族"),
    ("Warrior", "戦士族"),
    ("Winged Beast", "鳥獣族"),
    ("Wyrm", "幻竜族"),
    ("Zombie", "アンデット族"),
    ("Celestial Warrior", "天界戦士族"),
    ("Cyborg", "サイボーグ族"),
    ("Galaxy", "ギャラクシー族"),
    ("High Dragon", "ハイドラゴン族"),
    ("Magical Knight", "魔導騎士族"),
    ("Omega Psychic", "オメガサイキック族"),
    ("Yokai", "妖怪族"),
];
const ABILITIES: Terms = &[
    ("Flip", "リバース"),
    ("Gemini", "デュアル"),
    ("Spirit", "スピリット"),
    ("Toon", "トゥーン"),
    ("Tuner", "チューナー"),
    ("Union", "ユニオン"),
    ("Effect", "効果"),
];
const PROPERTY: Terms = &[
    ("normal", "通常"),
    ("continuous", "永続"),
    ("counter", "カウンター"),
    ("equip", "装備"),
    ("field", "フィールド"),
    ("quick-play", "速攻"),
    ("ritual", "儀式"),
];
const ARROWS: Terms = &[
    ("bottom-left", "左下"),
    ("bottom", "下"),
    ("bottom-right", "右下"),
    ("left", "左"),
    ("right", "右"),
    ("top-left", "左上"),
    ("top", "上"),
    ("top-right", "右上"),
];
const RARITY: Terms = &[
    ("common", "ノーマル"),
    ("rare", "レア"),
    ("super", "スーパーレア"),
    ("ultra", "ウルトラレア"),
    ("secret", "シークレットレア"),
    ("parallel", "パラレルレア"),
];
const WORDS: Terms = &[
    ("[${race}", "【${race}"),
    ("/", "／"),
    ("/Pendulum", "／ペンデュラム"),
    ("/${abilities|join:/}", "／${abilities|join:／}"),
    ("/${frame}", "／${frame}"),
    ("]", "】"),
    ("[${frame} Card", "【${frame}カード"),
    ("ATK/", "ATK/"),
    ("DEF/", "DEF/"),
    ("LINK-${link}", "LINK-${link}"),
    ("ATK", "ATK"),
    ("DEF", "DEF"),
    ("LINK", "LINK"),
];

pub(super) fn term(key: &Key) -> Option<&'static str> {
    let Key::Glossary(path) = key else { return None };
    let found = match Vec::from_iter(path.iter().map(String::as_str))[..] {
        ["words", text] => WORDS.iter().find(|(known, _)| *known == text),
        ["fields", field, "values", value] => {
            let terms = match field {
                "frame" => FRAME,
                "attribute" => ATTRIBUTE,
                "race" => RACE,
                "abilities" => ABILITIES,
                "property" => PROPERTY,
                "arrows" => ARROWS,
                "rarity" => RARITY,
                _ => return None,
            };
            terms.iter().find(|(known, _)| same_name(known, value))
        }
        _ => None,
    };
    found.map(|(_, term)| *term)
}
