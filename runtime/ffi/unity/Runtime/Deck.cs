// Decks, and their text.

using System;
using System.Collections.Generic;
using static Cardpress.Interop;

namespace Cardpress
{
    /// <summary>A list of cards by zone. It holds ids, so it outlives a reload. ToString gives its .deck file.</summary>
    public sealed class Deck : IDisposable
    {
        private readonly Handle handle;

        /// <summary>Reads the text of a .deck file. With no text, the deck is empty.</summary>
        public Deck(string text = "")
        {
            Check(Native.cardpress_deck_parse(Encode(text, nameof(text)), out IntPtr deck));
            handle = new Handle(deck, Native.cardpress_deck_free);
        }

        /// <summary>Its name for people. It may be empty.</summary>
        public string Name
        {
            get
            {
                Check(Native.cardpress_deck_heading(handle, out Native.Text name, out Native.Text format));
                return Decode(name, handle);
            }
            set { SetNames(value, Format); }
        }

        /// <summary>The name of its format, which is empty for the game's first.</summary>
        public string Format
        {
            get
            {
                Check(Native.cardpress_deck_heading(handle, out Native.Text name, out Native.Text format));
                return Decode(format, handle);
            }
            set { SetNames(Name, value); }
        }

        /// <summary>A copy of its entries, in the order that they are listed.</summary>
        public IReadOnlyList<DeckEntry> Entries =>
            Collect(i => Check(Native.cardpress_deck_entry(handle, i, out Native.DeckEntry entry)) ? new DeckEntry(entry, handle) : null);

        /// <summary>Adds copies, to those of the same card and artwork if the zone has any.</summary>
        public void Add(string zone, uint id, int count = 1, int art = 0) =>
            Check(Native.cardpress_deck_add(handle, Encode(zone, nameof(zone)), id, (UIntPtr)NotNegative(art, nameof(art)), (uint)NotNegative(count, nameof(count))));

        /// <summary>Takes out such copies, and says how many there were to take.</summary>
        public int Remove(string zone, uint id, int count = 1, int art = 0)
        {
            var artwork = (UIntPtr)NotNegative(art, nameof(art));
            Check(Native.cardpress_deck_remove(handle, Encode(zone, nameof(zone)), id, artwork, (uint)NotNegative(count, nameof(count)), out uint removed));
            return (int)removed;
        }

        /// <summary>Takes out a whole entry, as for a card that the game lacks. False if there is none.</summary>
        public bool RemoveAt(int index) => Check(Native.cardpress_deck_remove_entry(handle, (UIntPtr)NotNegative(index, nameof(index))));

        /// <summary>Gives each entry its card's id and present name, as before saving.</summary>
        public void Refresh(Database db) => Check(Native.cardpress_deck_refresh(handle, NotNull(db, nameof(db)).Handle));

        /// <summary>Each rule of its format that it breaks. A legal deck has none.</summary>
        public IReadOnlyList<Violation> Violations(Database db, BanList bans = null)
        {
            Check(Native.cardpress_deck_check(handle, NotNull(db, nameof(db)).Handle, (bans ?? BanList.None).Handle, out IntPtr pointer));
            using (var found = new Handle(pointer, Native.cardpress_violations_free)) return Collect(i => Violation.Read(found, i));
        }

        public override string ToString() =>
            ReadText((byte[] buffer, UIntPtr capacity, out UIntPtr len) => Native.cardpress_deck_write(handle, buffer, capacity, out len));

        public void Dispose() => handle.Dispose();

        private void SetNames(string name, string format) =>
            Check(Native.cardpress_deck_set_heading(handle, Encode(name, nameof(name)), Encode(format, nameof(format))));
    }

    /// <summary>Some copies of one card in one zone.</summary>
    public sealed class DeckEntry
    {
        internal DeckEntry(Native.DeckEntry entry, Handle deck)
        {
            Zone = Decode(entry.Zone, deck);
            Name = Decode(entry.Name, deck);
            Id = entry.Id < 0 ? (uint?)null : (uint)entry.Id;
            Art = (int)Math.Min((ulong)entry.Art, int.MaxValue);
            Count = (int)entry.Count;
        }

        public string Zone { get; }
        public int Count { get; }

        /// <summary>Null for a card that is known only by its name.</summary>
        public uint? Id { get; }

        /// <summary>The card's name when it was listed. It may be empty.</summary>
        public string Name { get; }

        /// <summary>Which artwork, from 0.</summary>
        public int Art { get; }
    }
}
