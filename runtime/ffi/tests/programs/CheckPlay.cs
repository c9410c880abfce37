// Checks what a game does besides drawing: patches, decks, saved games and rules.

using System.IO;
using System.Linq;
using Cardpress;

internal static partial class Check
{
    private static void Patches(Database db)
    {
        using (Database later = db.Patched("patch.cards")) Same(Join(later.Search("order:id")), "1|3|4");
        using (Database later = db.PatchedFromBytes(File.ReadAllBytes("patch.cards")))
        {
            Same(later.Card(1).GetNumber(later.Field("power")), 7L);
            Fails(() => later.Patched("patch.cards"), Status.WrongBase, "is a patch for");
        }
        using (Database data = Database.Open("data.cards"))
        using (var renderer = new CardRenderer())
        {
            Fails(() => renderer.Render(data.Card(1), 100), Status.NoPixels, "--data-only");
        }
    }

    private static void Decks(Database db, Card card)
    {
        Fails(() => new Deck("[main]\nSpark"), Status.BadText, "line 2");
        using (var deck = new Deck("1 ? Sprak") { Name = "Fire", Format = "constructed" })
        using (var bans = new BanList("Spring"))
        {
            deck.Add("main", 1, 7, art: 1);
            Same($"{deck.Remove("main", 1, 2, art: 1)} {deck.Remove("main", 1)}", "2 0");
            Same(Join(deck.Entries.Select(own => $"{own.Zone} {own.Count} {own.Id} {own.Art} {own.Name}")), "main 1  0 Sprak|main 5 1 1 ");
            var found = deck.Violations(db).Select(own => $"{own.Rule} {own.Zone} {own.Count} {own.Min} {own.Max} {Join(own.Cards)} {Join(own.Names)}");
            Same(Join(found), "unknown-card main     Sprak|size main 6 60   |copies  5 0 4 1 ");
            bans.Limit(1, 0);
            Same(deck.Violations(db, bans).Last().ToString(), "Spring does not allow \"Éowulf, Ember Drake\"");
            Same($"{deck.RemoveAt(0)} {deck.RemoveAt(1)}", "True False");
            deck.Refresh(db);
            Same(deck.ToString(), "name: Fire\nformat: constructed\n\n[main]\n5 1/1 Éowulf, Ember Drake\n");
        }
        DeckFormat format = db.DeckFormats[0];
        Same($"{format.Name} {format.Label} {format.Copies(card)}", "constructed Constructed 4");
        Same(Join(format.ZonesFor(card).Select(zone => $"{zone.Name} {zone.Label} {zone.Min} {zone.Max}")), "main Main deck 60 |side Sideboard 0 15");
    }

    private static void Saving(Database db, Card card)
    {
        using (var chain = new Chain())
        {
            chain.Remove(chain.Push(db, "color=blue"));
            ulong buff = chain.Push(db, "power+=2");
            using (Chain loaded = Chain.FromJson(chain.ToJson()))
            {
                Same($"{Join(loaded.Ids)} {loaded.Format(buff)} {loaded.Format(99) == null}", $"{buff} power+=2 True");
                Same(card.Modified(loaded).GetNumber(db.Field("power")), 5L);
            }
        }
        Fails(() => Chain.FromJson("power+=2"), Status.BadText, "not a saved chain");
        using (ArtChoices choices = ArtChoices.Load("no-such-file.txt"))
        {
            choices[1] = 1;
            using (var again = new ArtChoices(choices.ToString())) Same($"{again[1]} {again[2]}", "1 0");
        }
    }

    private static void Rules(Database db, Card card)
    {
        Stage first = db.Sequence("turn")[0];
        Same($"{first.Name} {Join(first.Steps)} {db.Sequence("none").Count}", "Beginning Untap|Upkeep|Draw 0");
        using (var query = new Query(db, "c:r order:mv")) Same($"{query.Matches(card)} {Join(query.Search(db))}", "True 2|1");
        Same($"{db.Boosters[0]} {Join(db.OpenBooster(7)) == Join(db.OpenBooster(7, "booster"))} {db.OpenBooster(7).Count > 9}", "booster True True");
        Same(card.GetPrintSize(out float width, out float height) && width > 60 && height > width, true);
        using (CardLayout layout = card.Layout())
        {
            TextBlock text = layout.Texts.Single(own => own.Name == "text");
            TextLine line = text.Lines.Single();
            Same($"{line.Text} {text.Squeeze} {text.Size > 8} {line.Ink.Y < line.Baseline} {text.Ink.Width > 0}", "{T}: Draw a card. 1 True True True");
        }
    }

    private static void Warming(Card card)
    {
        using (var renderer = new CardRenderer())
        using (var helper = new CardRenderer(renderer))
        using (CardPose pose = new CardPose(100).Translate(200, 200))
        {
            helper.Warm(card, 200);
            long warmed = renderer.CachedBytes;
            helper.Warm(card, pose);
            Same($"{warmed > 100000} {renderer.CachedBytes > warmed}", "True True");
            CardRect bounds = pose.Bounds(card);
            Same(bounds.X <= 150 && bounds.X > 145 && bounds.Width >= 100, true);
        }
    }
}
