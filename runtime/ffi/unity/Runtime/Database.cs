// Opening a blob, and finding cards in it.

using System;
using System.Collections.Generic;
using static Cardpress.Interop;

namespace Cardpress
{
    /// <summary>One game's cards. Threads may share it, and its cards outlive it.</summary>
    public sealed class Database : IDisposable
    {
        internal readonly Handle Handle;
        private readonly Dictionary<string, Field> fieldsByName = new Dictionary<string, Field>();

        internal Database(IntPtr pointer)
        {
            Handle = new Handle(pointer, Native.cardpress_database_free);
            Check(Native.cardpress_database_game(Handle, out Native.Text game));
            Check(Native.cardpress_database_title(Handle, out Native.Text title));
            Check(Native.cardpress_database_count(Handle, out UIntPtr count));
            Game = Decode(game, Handle);
            Title = Decode(title, Handle);
            Count = (int)count;
            Fields = Collect(i => Check(Native.cardpress_database_field_at(Handle, i, out IntPtr field)) ? new Field(field) : null);
            foreach (Field own in Fields) fieldsByName[own.Name] = own;
        }

        /// <summary>Maps a .cards file. While it is open, replace it only by renaming another over it.</summary>
        public static Database Open(string path)
        {
            Check(Native.cardpress_database_open(Encode(path, nameof(path)), out IntPtr db));
            return new Database(db);
        }

        /// <summary>Copies a blob from memory, such as a TextAsset's bytes.</summary>
        public static Database FromBytes(byte[] bytes)
        {
            Check(Native.cardpress_database_from_bytes(NotNull(bytes, nameof(bytes)), (UIntPtr)bytes.Length, out IntPtr db));
            return new Database(db);
        }

        /// <summary>Maps a patch and lays it over this database, which stays as it is.</summary>
        public Database Patched(string path)
        {
            Check(Native.cardpress_database_patched(Handle, Encode(path, nameof(path)), out IntPtr db));
            return new Database(db);
        }

        /// <summary>The same with a patch in memory, which it copies.</summary>
        public Database PatchedFromBytes(byte[] bytes)
        {
            Check(Native.cardpress_database_patched_from_bytes(Handle, NotNull(bytes, nameof(bytes)), (UIntPtr)bytes.Length, out IntPtr db));
            return new Database(db);
        }

        /// <summary>The game's name, which is that of its folder.</summary>
        public string Game { get; }

        /// <summary>The game's name for people.</summary>
        public string Title { get; }

        /// <summary>The number of cards.</summary>
        public int Count { get; }

        /// <summary>The fields, in the order of game.yaml, after id and name.</summary>
        public IReadOnlyList<Field> Fields { get; }

        /// <summary>The tags of the blob's languages, with the source's first.</summary>
        public IReadOnlyList<string> Languages =>
            Collect(i => Check(Native.cardpress_database_language(Handle, i, out Native.Text tag)) ? Decode(tag, Handle) : null);

        /// <summary>The same cards in another language. Dispose of it as of any database.</summary>
        public Database InLanguage(string tag)
        {
            Check(Native.cardpress_database_in_language(Handle, Encode(tag, nameof(tag)), out IntPtr db));
            return new Database(db);
        }

        /// <summary>The game's keywords, in the order of game.yaml.</summary>
        public IReadOnlyList<Keyword> Keywords =>
            Collect(i => Check(Native.cardpress_database_keyword(Handle, i, out IntPtr keyword)) ? new Keyword(keyword) : null);

        /// <summary>The names of the ways to lay out a card, with "default" first.</summary>
        public IReadOnlyList<string> Styles =>
            Collect(i => Check(Native.cardpress_database_style(Handle, i, out Native.Text name)) ? Decode(name, Handle) : null);

        /// <summary>The names of the finishes, such as foil.</summary>
        public IReadOnlyList<string> Finishes =>
            Collect(i => Check(Native.cardpress_database_finish(Handle, i, out Native.Text name)) ? Decode(name, Handle) : null);

        /// <summary>The game's deck formats, with the default first.</summary>
        public IReadOnlyList<DeckFormat> DeckFormats => Collect(i => DeckFormat.Read(Handle, i));

        /// <summary>The names of the game's packs, with the default first.</summary>
        public IReadOnlyList<string> Boosters =>
            Collect(i => Check(Native.cardpress_database_booster(Handle, i, out Native.Text name)) ? Decode(name, Handle) : null);

        /// <summary>The ids of the cards in a booster. A seed gives the same ones on every platform.</summary>
        public IReadOnlyList<uint> OpenBooster(ulong seed, string name = null)
        {
            Check(Native.cardpress_database_open_booster(Handle, EncodeOptional(name, nameof(name)), seed, out IntPtr ids));
            return TakeIds(ids);
        }

        /// <summary>The stages of one of the sequences of game.yaml. Empty if there is no such sequence.</summary>
        public IReadOnlyList<Stage> Sequence(string name) => Collect(i => Stage.Read(Handle, Encode(name, nameof(name)), i));

        /// <summary>The width in pixels that pictures were baked for. Wider cards are scaled up.</summary>
        public int MaxWidth
        {
            get
            {
                Check(Native.cardpress_database_max_width(Handle, out uint width));
                return (int)width;
            }
        }

        /// <summary>Checks every byte, which opening does not, and throws for any damage.</summary>
        public void Verify() => Check(Native.cardpress_database_verify(Handle));

        /// <summary>The card with this id, or null.</summary>
        public Card Card(uint id) =>
            Check(Native.cardpress_database_card(Handle, id, out IntPtr card)) ? new Card(this, card) : null;

        /// <summary>A card by its place in id order, from 0.</summary>
        public Card CardAt(int index)
        {
            var at = (UIntPtr)NotNegative(index, nameof(index));
            if (Check(Native.cardpress_database_card_at(Handle, at, out IntPtr card))) return new Card(this, card);
            throw new ArgumentOutOfRangeException(nameof(index), $"There are {Count} cards.");
        }

        /// <summary>The ids of the cards with this name, or a face of it. Case and accents do not count.</summary>
        public IReadOnlyList<uint> Named(string name)
        {
            Check(Native.cardpress_database_named(Handle, Encode(name, nameof(name)), out IntPtr ids));
            return TakeIds(ids);
        }

        /// <summary>The ids of the cards that match a query, sorted by its order:, then by the game's order, then by id.</summary>
        public IReadOnlyList<uint> Search(string query)
        {
            Check(Native.cardpress_database_search(Handle, Encode(query, nameof(query)), out IntPtr ids));
            return TakeIds(ids);
        }

        /// <summary>The field with this name or short name, or null.</summary>
        public Field Field(string name)
        {
            if (fieldsByName.TryGetValue(NotNull(name, nameof(name)), out Field exact)) return exact;
            if (!Check(Native.cardpress_database_field(Handle, Encode(name, nameof(name)), out IntPtr pointer))) return null;
            using (var found = new Handle(pointer, Native.cardpress_field_free))
            {
                Check(Native.cardpress_field_name(found, out Native.Text own));
                return fieldsByName[Decode(own, found)];
            }
        }

        /// <summary>A card's size in card units.</summary>
        public void GetCardSize(out float width, out float height) =>
            Check(Native.cardpress_database_card_size(Handle, out width, out height));

        /// <summary>The height in pixels of a card that is this wide.</summary>
        public int HeightFor(int width)
        {
            Check(Native.cardpress_database_height_for(Handle, (uint)NotNegative(width, nameof(width)), out uint height));
            return checked((int)height);
        }

        /// <summary>The file closes when its cards are disposed or collected too.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
