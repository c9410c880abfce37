// One card, and its values.

using System;
using System.Collections.Generic;
using static Cardpress.Interop;

namespace Cardpress
{
    /// <summary>A card or one of its faces. It never changes, and keeps its database's memory alive.</summary>
    public sealed class Card : IDisposable
    {
        internal readonly Handle Handle;

        internal Card(Database database, IntPtr pointer)
        {
            Handle = new Handle(pointer, Native.cardpress_card_free);
            Database = database;
            Check(Native.cardpress_card_id(Handle, out uint id));
            Check(Native.cardpress_card_name(Handle, out Native.Text name));
            Id = id;
            Name = Decode(name, Handle);
        }

        /// <summary>Its identity, which outlives renames and rebuilds.</summary>
        public uint Id { get; }

        /// <summary>Its name. Two cards may share one.</summary>
        public string Name { get; }

        /// <summary>The database that it came from.</summary>
        public Database Database { get; }

        /// <summary>How many artworks there are to choose from.</summary>
        public int ArtCount
        {
            get
            {
                Check(Native.cardpress_card_art_count(Handle, out UIntPtr count));
                return (int)count;
            }
        }

        /// <summary>The finish that the layout gives it, or null.</summary>
        public string Finish => Check(Native.cardpress_card_finish(Handle, out Native.Text name)) ? Decode(name, Handle) : null;

        /// <summary>Changes when its values, its art or its game's look do: a key for textures that you keep.</summary>
        public ulong Fingerprint
        {
            get
            {
                Check(Native.cardpress_card_fingerprint(Handle, out ulong fingerprint));
                return fingerprint;
            }
        }

        /// <summary>The faces of a card that has several. A plain card has none.</summary>
        public IReadOnlyList<Card> Faces() =>
            Collect(i => Check(Native.cardpress_card_face(Handle, i, out IntPtr face)) ? new Card(Database, face) : null);

        /// <summary>What to draw for each side, front first.</summary>
        public IReadOnlyList<Card> Sides() =>
            Collect(i => Check(Native.cardpress_card_side(Handle, i, out IntPtr side)) ? new Card(Database, side) : null);

        /// <summary>
        /// An integer, what a stat counts as, 0 or 1 for a boolean, an enum's index, the bits of flags or a cost's
        /// total. Null if the card has none.
        /// </summary>
        public long? GetNumber(Field field) =>
            Check(Native.cardpress_card_number(Handle, Of(field), out long number)) ? number : (long?)null;

        /// <summary>Text with its markup, a stat as printed, an enum's name or a cost. Null if the card has none.</summary>
        public string GetText(Field field)
        {
            if (Check(Native.cardpress_card_text(Handle, Of(field), out Native.Text text))) return Decode(text, Handle);
            return field.Kind == FieldKind.Stat ? Format(field) : null;
        }

        /// <summary>The items of a list or a set, artworks, flags' names or a cost's symbols. Empty if it has none.</summary>
        public IReadOnlyList<string> GetItems(Field field) =>
            Collect(i => Check(Native.cardpress_card_item(Handle, Of(field), i, out Native.Text item)) ? Decode(item, Handle) : null);

        /// <summary>A value of any kind, as people read it. Null if the card has none.</summary>
        public string Format(Field field) =>
            ReadText((byte[] buffer, UIntPtr capacity, out UIntPtr len) => Native.cardpress_card_format(Handle, Of(field), buffer, capacity, out len));

        /// <summary>The keywords in its texts, with their parameters filled in.</summary>
        public IReadOnlyList<Keyword> Keywords() =>
            Collect(i => Check(Native.cardpress_card_keyword(Handle, i, out IntPtr keyword)) ? new Keyword(keyword) : null);

        /// <summary>Whether it matches a query.</summary>
        public bool Matches(string query)
        {
            Check(Native.cardpress_card_matches(Handle, Encode(query, nameof(query)), out bool matches));
            return matches;
        }

        /// <summary>The printed card with a chain applied, as the chain is now. Earlier modifications do not carry over.</summary>
        public Card Modified(Chain chain)
        {
            Check(Native.cardpress_card_modified(Handle, NotNull(chain, nameof(chain)).Handle, out IntPtr card));
            return new Card(Database, card);
        }

        /// <summary>Where its elements lie, in the style and on the side that the options choose.</summary>
        public CardLayout Layout(DrawOptions options = null)
        {
            Check(Native.cardpress_card_layout(Handle, DrawOptions.HandleOf(options), out IntPtr layout));
            return new CardLayout(layout);
        }

        /// <summary>The name of the card style that the layout gives this card.</summary>
        public string Style => Check(Native.cardpress_card_style(Handle, out Native.Text name)) ? Decode(name, Handle) : null;

        /// <summary>Its size in card units, in its own style or in the one that the options choose.</summary>
        public void GetSize(out float width, out float height, DrawOptions options = null) =>
            Check(Native.cardpress_card_size(Handle, DrawOptions.HandleOf(options), out width, out height));

        /// <summary>Its printed size in millimetres. False if the layout gives none.</summary>
        public bool GetPrintSize(out float width, out float height, DrawOptions options = null) =>
            Check(Native.cardpress_card_print_size(Handle, DrawOptions.HandleOf(options), out width, out height));

        /// <summary>Its height in pixels when it is this many wide.</summary>
        public int HeightFor(int width, DrawOptions options = null)
        {
            Check(Native.cardpress_card_height_for(Handle, DrawOptions.HandleOf(options), (uint)NotNegative(width, nameof(width)), out uint height));
            return (int)height;
        }

        public override string ToString() => Name;

        public void Dispose() => Handle.Dispose();

        private static Handle Of(Field field) => NotNull(field, nameof(field)).Handle;
    }
}
