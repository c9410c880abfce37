//! What designers head their columns with, in widely used languages.

/// Words in lower case, with spaces between them.
#[derive(Clone, Copy)]
pub(super) struct Words(pub &'static str);

impl Words {
    pub fn iter(self) -> impl Iterator<Item = &'static str> {
        self.0.split_whitespace()
    }

    pub fn has(self, word: &str) -> bool {
        self.iter().any(|known| known == word)
    }
}

/// The likeliest come first.
pub(super) const NAMES: Words = Words(
    "name cardname title cardtitle card nom nombre nome titel 名前 titre título titulo titolo naam \
     kartenname nazwa tytuł název jméno namn navn nimi név nume isim ad adı nama tên название имя \
     назва όνομα 名称 名稱 名字 卡名 卡牌名称 标题 標題 カード名 タイトル 이름 카드명 제목 ชื่อ שם اسم الاسم नाम \
     carte carta karte karta карта",
);
/// These start a longer header too, as in `Nom de la carte`.
pub(super) const NAME_STARTS: Words =
    Words("name nom nombre nome naam nazwa название titre título titulo titolo");
pub(super) const IDS: Words = Words("id cardid");
pub(super) const KEYS: Words = Words("key uniqueid uuid guid uid");
pub(super) const QUANTITIES: Words = Words(
    "quantity qty count copies cardcount anzahl quantité quantite qté exemplaires menge cantidad \
     copias quantidade qtd cópias quantità copie aantal ilość antal adet jumlah количество колво \
     数量 數量 张数 張數 枚数 수량 매수",
);
pub(super) const ART: Words = Words(
    "art artwork image picture illustration img bild imagen imagem immagine afbeelding obrazek \
     картинка изображение 图片 圖片 画像 이미지",
);
/// The likeliest to colour a card come first.
pub(super) const KINDS: Words = Words(
    "faction fraktion facción faccion fazione facção frakcja фракция 阵营 color colour couleur farbe \
     colore cor kolor цвет 颜色 element élément elemento 属性 culture suit realm clan class classe \
     klasse clase klasa класс group groupe grupo gruppo deck mazo type typ tipo тип 类型 類型 タイプ 種類 \
     종류 유형 kind category catégorie kategorie categoría categoria archetype rarity",
);
pub(super) const TRAITS: Words = Words("subtitle subtype subtypes types traits trait keywords");
pub(super) const PROSE: Words = Words(
    "text description desc rules effect ability abilities texte effet règles capacité beschreibung \
     effekt fähigkeit texto descripción descripcion efecto habilidad descrição efeito habilidade \
     testo descrizione effetto abilità tekst beschrijving opis efekt текст описание эффект 描述 效果 \
     说明 說明 テキスト 効果 説明 설명 효과",
);
pub(super) const FLAVOR: Words =
    Words("flavor flavour lore story quote ambiance citation zitat cita citazione フレーバー");
pub(super) const COSTS: Words = Words(
    "cost mana price energy twilight kosten coût cout prix coste costo precio custo koszt стоимость \
     цена 费用 費用 コスト 비용",
);
pub(super) const FOOTNOTES: Words = Words(
    "rarity artist illustrator set num number expansion copyright rareté seltenheit rareza raridade \
     rarità numéro número numero nummer nr номер редкость 编号 稀有度 番号",
);
pub(super) const TRUTHS: Words = Words("is has legendary unique foil token promo");
pub(super) const DATES: Words =
    Words("date day time datum fecha data дата 日期 日付 created updated released modified");

/// Whether a word, alone, is a likely header.
pub(super) fn is_known(word: &str) -> bool {
    let all = [NAMES, IDS, KEYS, QUANTITIES, ART, KINDS, PROSE, FLAVOR, COSTS, FOOTNOTES];
    all.iter().any(|words| words.has(word))
}
