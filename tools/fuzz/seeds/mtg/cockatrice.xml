<?xml version="1.0"?><cockatrice_carddatabase version="4"><cards>
<card><name>Salt &amp; Silt</name><manacost>1U/BB/U</manacost><type>Creature - Eel</type><pt>*/4</pt><set rarity="Mythic Rare" num="9">FEN</set></card>
<card><name>Giant // Stoke</name><text>Reach

---

<![CDATA[Draw.]]></text><prop><manacost>8RR // 3RR</manacost><cmc>10</cmc><pt>7/7</pt><type>Creature // Sorcery - Adventure</type></prop></card>
<card><name>Moth</name><prop><side>back</side><layout>transform</layout><colors>G</colors></prop><related attach="transform">Grub</related></card>
<card><name>Grub</name><prop><side>front</side><layout>transform</layout></prop><related attach="transform">Moth</related></card>
<card><name>Toad Token </name><token>1</token></card>
</cards></cockatrice_carddatabase>
