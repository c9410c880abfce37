// Uses all of the C# binding and its sample, and saves the pictures that reference.rs draws.
//
// Usage: mono Check.exe OUT_DIR, in a folder with first.cards, second.cards, patch.cards and data.cards.
// Or: mono Check.exe --sixty BLOB, which measures sixty cards of the sample.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;
using Cardpress;

internal static partial class Check
{
    private static string outDir;

    private static void Main(string[] args)
    {
        if (args[0] == "--sixty")
        {
            SixtyCards(args[1]);
            return;
        }
        outDir = args[0];
        Opening();
        Database db = Database.Open("first.cards");
        Card card = db.Card(1), cub = db.Card(3);
        Finding(db);
        Fields(db);
        Values(db, card, cub);
        Drawing(db, card, Modifying(db, card), cub);
        HitTesting(db, card);
        Keywords(db, card);
        Patches(db);
        Decks(db, card);
        Saving(db, card);
        Rules(db, card);
        Warming(card);
        Disposing(db, card);
        Reloading();
        Sample();
        SampleOnAndroid();
    }

    private static void Opening()
    {
        Fails(() => Database.Open("café.cards"), Status.Io, "café.cards");
        Throws<ArgumentNullException>(() => Database.Open(null));
        Throws<ArgumentException>(() => Database.Open("first.cards\0.bak"));
        Throws<ArgumentException>(() => Database.Open("\ud800"));
        Fails(() => Database.FromBytes(new byte[0]), Status.BadBlob, "");
        byte[] bytes = File.ReadAllBytes("first.cards");
        using (Database whole = Database.FromBytes(bytes)) whole.Verify();
        bytes[bytes.Length / 2] ^= 1;
        using (Database damaged = Database.FromBytes(bytes)) Fails(damaged.Verify, Status.BadBlob, "damaged");
    }

    private static void Finding(Database db)
    {
        Same($"{db.Game} {db.Title} {db.Count} {db.MaxWidth}", "mtg Five Colours 3 256");
        Same(db.Card(1).Name, "Éowulf, Ember Drake");
        Same(db.Card(99), null);
        Same(db.CardAt(1).Id, 2u);
        Throws<ArgumentOutOfRangeException>(() => db.CardAt(3));
        Same(Join(db.Named("bear")), "3");
        Same(Join(db.Named("Nobody")), "");
        Same(Join(db.Search("c:r order:mv")), "2|1");
        Fails(() => db.Search("powr>1"), Status.BadQuery, "`power`");
    }

    private static void Fields(Database db)
    {
        string[] names = { "mana_value", "power", "token", "type", "text", "rarity", "keywords", "types", "art", "color", "cost" };
        Same(Join(names.Select(name => db.Field(name).Kind)), Join(Enum.GetNames(typeof(FieldKind))));
        Same(db.Field("nothing"), null);
        Field color = db.Field("c");
        Same($"{color.Name} {color.Label} {db.Fields.Contains(color)}", "color Colour True");
        Variant blue = color.Variants[1];
        Same($"{color.Variants.Count} {blue.Index} {blue.Name} {blue.Label}", "5 1 blue Blue");
        Same(db.Field("mv").Min, 0L);
        Same(db.Field("mv").Max, null);
        Same($"{color.Allows(Operation.Add)} {db.Field("type").Allows(Operation.Add)}", "True False");
        Fails(() => color.Allows((Operation)3), Status.BadArgument, "`operation` is 3");
    }

    private static void Values(Database db, Card card, Card cub)
    {
        string[] numbers = { "mana_value", "toughness", "token", "rarity", "color", "cost", "loyalty" };
        Same(Join(numbers.Select(name => card.GetNumber(db.Field(name)))), "4|1|0|2|24|4|");
        string[] texts = { "text", "power", "toughness", "rarity", "cost" };
        Same(Join(texts.Select(name => card.GetText(db.Field(name)))), "{T}: Draw a card.|3|1+*|rare|{2}{R}{G}");
        Same(card.GetText(db.Field("loyalty")), null);
        Same(card.GetText(db.Field("flavor")), null);
        Same(Join(card.GetItems(db.Field("keywords"))), "flying|haste|flying");
        Same(Join(card.GetItems(db.Field("subtypes"))), "Drake|Wizard");
        Same(Join(card.GetItems(db.Field("color"))), "red|green");
        Same(Join(card.GetItems(db.Field("cost"))), "2|R|G");
        Same(card.GetItems(db.Field("art")).Count, card.ArtCount);
        Same(cub.GetItems(db.Field("keywords")).Count, 0);
        Same(card.Format(db.Field("type")), "Legendary Creature — Drake Wizard");
        Fails(() => card.GetNumber(db.Field("text")), Status.WrongKind, "`text`");
        Throws<ArgumentNullException>(() => card.GetNumber(null));
        Same($"{Join(cub.Faces())} {Join(cub.Sides())} {card.Faces().Count} {card.Sides().Count}", "Cub|Bear Cub|Bear 0 1");
    }

    // The card that reference.rs calls `modified`.
    private static Card Modifying(Database db, Card card)
    {
        using (var chain = new Chain())
        {
            chain.Push(db, "power", Operation.Add, 2);
            ulong words = chain.Push(db, "keywords", Operation.Override, new[] { "ward, twice", "élan" });
            chain.Push(db, "color=blue");
            chain.Push(db, "name", Operation.Override, "Æther Wyrm");
            Fails(() => chain.Push(db, "rarity+=rare"), Status.BadModification, "only be overridden");
            Card now = card.Modified(chain);
            Same(Join(now.GetItems(db.Field("keywords"))), "ward, twice|élan");
            Same($"{now.Matches("power=5 c:u")} {card.Matches("power=5")} {now.Fingerprint == card.Fingerprint}", "True False False");
            Same($"{chain.Remove(words)} {chain.Remove(words)} {chain.Count}", "True False 3");
            now = now.Modified(chain);
            chain.Clear();
            Same(chain.Count, 0);
            return now;
        }
    }

    private static void Drawing(Database db, Card card, Card modified, Card cub)
    {
        Same($"{db.Styles[1]} {db.Finishes[0]} {card.Finish == null}", "bare foil True");
        using (Database french = db.InLanguage(db.Languages[1])) Same(french.Card(1).Name, "Héron");
        using (var renderer = new CardRenderer())
        using (var options = new DrawOptions())
        using (var pose = new CardPose(100))
        {
            Save("plain", renderer.Render(card, 200).Pixels);
            Save("modified", renderer.Render(modified, 200).Pixels);
            Save("side", renderer.Render(cub.Sides()[1], 200).Pixels);
            Save("back", renderer.Render(card, 200, options.Back(true)).Pixels);
            Save("styled", renderer.Render(card, 200, options.Reset().Style("bare").Art(1).Bounds(true)).Pixels);
            Fails(() => renderer.Render(card, 200, options.Reset().Finish("velvet")), Status.UnknownName, "it has foil");

            var pixels = new byte[200 * db.HeightFor(200) * 4];
            IntPtr memory = Marshal.AllocHGlobal(pixels.Length);
            renderer.Draw(card, new Target(memory, pixels.Length, 200, db.HeightFor(200)), options.Finish("foil").Tilt(0.25f));
            Marshal.Copy(memory, pixels, 0, pixels.Length);
            Marshal.FreeHGlobal(memory);
            Save("foil", pixels);

            var scene = new Target(Enumerable.Repeat((byte)0x60, 1300 * 240).ToArray(), 320, 240)
            {
                Stride = 1300, Channels = Channels.Bgra, Alpha = Alpha.Premultiplied, Rows = Rows.BottomUp,
            };
            renderer.Blend(card, pose.Scale(1.25f).Rotate(0.5f).Translate(110.5f, 120.25f).Opacity(0.75f), scene, options);
            renderer.Blend(cub, pose.Reset(100).Flip(2.5f).Transform(1, 0.125f, 0.25f, 1, 220, 110).Clip(10, 20, 240, 140), scene);
            Same(pose.IsReversed, true);
            Save("blended", scene.Pixels);

            Fails(() => renderer.Draw(card, new Target(new byte[15], 2, 2)), Status.BadTarget, "need 16 bytes");
            Fails(() => renderer.Draw(card, new Target(2, 2) { Rows = (Rows)5 }), Status.BadArgument, "`rows` is 5");
            Throws<ArgumentOutOfRangeException>(() => renderer.Render(card, 0));
            Same(renderer.CachedBytes > 100000, true);
            renderer.SetBudget(100000);
            Same(renderer.CachedBytes <= 100000, true);
        }
    }

    private static void HitTesting(Database db, Card card)
    {
        db.GetCardSize(out float width, out float height);
        Same($"{width} {height}", "400 559");
        using (CardPose pose = new CardPose(200).Translate(500, 500))
        using (CardLayout layout = card.Layout())
        {
            Same(pose.Locate(db, 399, 500, out float x, out float y), false);
            Same(pose.Locate(db, 500, 450, out x, out y), true);
            Element hit = layout.ElementAt(x, y);
            Same(hit.Name, "art");
            Same(hit.X < x && x < hit.X + hit.Width && hit.Y < y && y < hit.Y + hit.Height, true);
            Same(layout.ElementAt(-1, -1), null);
            Same(layout.Elements[0].Name, "edge");
        }
        using (CardPose pose = new CardPose(200).Translate(500, 500))
        using (DrawOptions wide = new DrawOptions().Style("wide").Bleed(4))
        using (var renderer = new CardRenderer())
        {
            card.GetSize(out width, out height, wide);
            Same($"{card.Style} {width} {height} {card.HeightFor(200, wide)}", "default 800 600 150");
            Same(pose.LocateOn(card, 500, 450, out float x, out float y, wide), true);
            Same($"{x} {y}", "400 100");
            Same(renderer.Render(card, 200, wide).Pixels.Length, 208 * 158 * 4);
        }
    }

    private static void Keywords(Database db, Card card)
    {
        Same($"{Join(db.Keywords)} {db.Keywords[0].Reminder} {card.Keywords().Count}", "Ward Pay ${toll} first. 0");
        using (var chain = new Chain())
        using (var renderer = new CardRenderer())
        {
            chain.Push(db, "text+=[[Ward {2}]]");
            Card now = card.Modified(chain);
            Keyword ward = now.Keywords().Single();
            Same($"{ward.Name}|{ward.Label}|{ward.Text}|{ward.Reminder}", "Ward|Ward|Ward {2}|Pay {2} first.");
            Same(Join(ward.Parameters.Select(own => $"{own.Name}={own.Value}")), "toll={2}");
            using (CardLayout layout = now.Layout())
            {
                TextSpan span = layout.Spans.Single(own => own.Kind == SpanKind.Keyword);
                Same($"{span.Element} {span.CardId == null} {span.Rects.Single().X == span.Bounds.X}", "text True True");
                Same(layout.SpanAt(span.Bounds.X + 2, span.Bounds.Y + 8).Name, "Ward");
                Same(layout.SpanAt(1, 1), null);
            }
            Save("tooltip", renderer.RenderText(db, "Pay {2} <b>first</b>.", 18, 60, 0xff8000ff).Pixels);
            byte[] symbol = renderer.RenderSymbol(db, "T", 32).Pixels;
            Save("symbol", symbol);
            byte[] flipped = renderer.RenderSymbol(db, "T", 32, Rows.BottomUp).Pixels;
            Same(flipped.Skip(128 * 21).Take(128).SequenceEqual(symbol.Skip(128 * 10).Take(128)), true);
            Fails(() => renderer.RenderText(db, "x", 18, like: "art"), Status.UnknownName, "art");
        }
    }

    private static void Disposing(Database db, Card card)
    {
        db.Dispose();
        db.Dispose();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Same(card.GetNumber(db.Field("power")), 3L);
        Throws<ObjectDisposedException>(() => db.Card(1));
        card.Dispose();
        Throws<ObjectDisposedException>(() => card.Matches("c:r"));
    }

    private static void Reloading()
    {
        Publish("first.cards");
        using (Live live = Live.Open("live.cards"))
        {
            Same(live.Poll(), null);
            Card old = live.Database.Card(1);
            Field power = live.Database.Field("power");
            Changes changes = null;
            Action awaitNews = () => Until(() => (changes = live.Poll()) != null);
            Publish("second.cards", 100);
            Fails(awaitNews, Status.BadBlob, "cut short");
            Same(live.Database, old.Database);
            Publish("second.cards");
            awaitNews();
            Same($"{Join(changes.Added)} {Join(changes.Removed)} {Join(changes.Changed)}", "4 2 1");
            Same($"{changes.IsRestyled} {changes.Affects(1)} {changes.Affects(3)}", "False True False");
            Same($"{old.GetNumber(power)} {live.Database.Card(1).GetNumber(power)}", "3 7");
        }
    }

    // Puts all but the last bytes of a blob in place, by rename as `cardpress watch` does.
    private static void Publish(string path, int cut = 0)
    {
        using (FileStream next = File.Create("next.cards"))
        {
            byte[] bytes = File.ReadAllBytes(path);
            next.Write(bytes, 0, bytes.Length - cut);
        }
        File.Delete("live.cards");
        File.Move("next.cards", "live.cards");
    }

    private static void Until(Func<bool> done)
    {
        while (!done()) Thread.Yield();
    }

    private static void Save(string name, byte[] pixels) => File.WriteAllBytes(Path.Combine(outDir, name + ".raw"), pixels);

    private static string Join<T>(IEnumerable<T> items) => string.Join("|", items.Select(item => $"{item}"));

    private static void Same(object found, object wanted, [CallerLineNumber] int line = 0)
    {
        if (!Equals(found, wanted)) throw new Exception($"Check.cs:{line}: found `{found}`, not `{wanted}`");
    }

    private static T Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
    {
        try
        {
            action();
        }
        catch (T error)
        {
            return error;
        }
        throw new Exception($"Check.cs:{line}: no {typeof(T).Name}");
    }

    private static void Fails(Action action, Status status, string words, [CallerLineNumber] int line = 0)
    {
        CardpressException error = Throws<CardpressException>(action, line);
        Same(error.Status, status, line);
        Same(error.Message.Contains(words) ? words : error.Message, words, line);
    }
}
