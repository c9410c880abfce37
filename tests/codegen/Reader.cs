// Reads three games through their generated code. With a path, it binds `awkward` to that blob.

using System;
using System.Linq;
using Cardpress;
using Cardpress.Games;

static class Reader
{
    static int Main(string[] arguments)
    {
        if (arguments.Length > 0) return Bind(arguments[0]);
        ReadYgo();
        ReadMtg();
        ReadAwkward();
        Console.WriteLine("all read");
        return 0;
    }

    static int Bind(string path)
    {
        try { Awkward.Fields.Bind(Database.Open(path)); }
        catch (CardpressException error) { Console.Error.WriteLine(error.Message); return 1; }
        return 0;
    }

    static void Same<T>(T got, T wanted)
    {
        if (!Equals(got, wanted)) throw new Exception("got " + got + ", wanted " + wanted);
    }

    static void ReadYgo()
    {
        var db = Database.Open("build/ygo.cards");
        var fields = Ygo.Fields.Bind(db);
        var card = db.Card(420017);
        Same(fields.Race(card), Ygo.Race.Dragon);
        Same(fields.Level(card), 7);
        Same(fields.Rank(card), null);
        Same(fields.Atk(card).Value.Number, 2400);
        Same(fields.Atk(card).Value.Text, "2400");
        Same(fields.Def(card).Value.Number, null);
        Same(fields.Def(card).Value.Text, "?");
        Same(fields.Abilities(card).Single(), Ygo.Abilities.Flip);
        Same(fields.Arrows(card), Ygo.Arrows.None);
        Same(fields.Property(card), Ygo.Property.None);
        Same(default(Ygo.Attribute), Ygo.Attribute.None);
        Same(Ygo.AttributeCount, 7);
        Same(Ygo.AttributeValues[0].Name() + Ygo.AttributeValues[0].Label(), "darkDARK");

        var chain = new Chain();
        chain.Push(db, "race", Operation.Override, Ygo.Race.SeaSerpent.Name());
        chain.Push(db, "atk+=500");
        Same(fields.Race(card.Modified(chain)), Ygo.Race.SeaSerpent);
        Same(fields.Atk(card.Modified(chain)).Value.Number, 2900);
    }

    static void ReadMtg()
    {
        var db = Database.Open("build/mtg.cards");
        var fields = Mtg.Fields.Bind(db);
        var card = db.Card(530018);
        Same(fields.Identity(card), Mtg.Identity.Black | Mtg.Identity.Red);
        Same(fields.Identity(card).Label(), "Black, Red");
        Same(fields.Cost(card.Faces()[0]), "{2}");
        Same(fields.Power(card.Faces()[1]).Value.Number, 5);
        Same(string.Join(" ", fields.Types(card.Faces()[0])), "Artifact Creature");
        Same(fields.Token(card), false);
        Same(fields.Loyalty(card), null);
    }

    static void ReadAwkward()
    {
        var db = Database.Open("build/awkward.cards");
        var fields = Awkward.Fields.Bind(db);
        var card = db.Card(1);
        Same(string.Join(" ", Awkward.TypeValues), "Self None_ N2nd Plus1Plus1 Minus1Minus1 U3f AB AB2 U706b Elan ALL");
        Same(Awkward.Type.Self.Label(), "say \"hi\"\nand \\ go");
        Same(Awkward.Type.None_.Label(), "*/ <b> & ``` «game» \u202e 😀");
        Same(fields.Type(card), Awkward.Type.U706b);
        Same(fields.Self(card), -3);
        Same(fields.Bind_(card), true);
        Same(fields.Fields_(card), Awkward.Fields_.None_ | Awkward.Fields_.N1);
        Same(string.Join(" ", fields.Option(card)), "Ok Some Ok");
        Same(string.Join(" ", fields.Equipe(card)), "a b");
        Same(fields.Result(card).Count, 0);
        Same(fields.Card(card), null);
        Same(fields.U529b(card), 9);

        try { fields.Type(Database.Open("reordered.cards").Card(1)); }
        catch (CardpressException error) when (error.Message.Contains("Bind again")) { return; }
        throw new Exception("a card of another database was read");
    }
}
