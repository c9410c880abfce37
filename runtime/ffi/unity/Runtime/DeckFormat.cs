// A game's deck formats, and their zones.

using System;
using System.Collections.Generic;
using static Cardpress.Interop;

namespace Cardpress
{
    /// <summary>The rules that a deck may be built to.</summary>
    public sealed class DeckFormat
    {
        private byte[] key;

        private DeckFormat() { }

        /// <summary>The name that decks use.</summary>
        public string Name { get; private set; }

        /// <summary>The name to show to people.</summary>
        public string Label { get; private set; }

        public IReadOnlyList<DeckZone> Zones { get; private set; }

        /// <summary>The zones that may hold a card. The first is where it goes unless the player says.</summary>
        public IReadOnlyList<DeckZone> ZonesFor(Card card)
        {
            var zones = new List<DeckZone>();
            for (int i = 0; i < Zones.Count; i++)
            {
                Check(Native.cardpress_card_fits_zone(NotNull(card, nameof(card)).Handle, key, (UIntPtr)i, out bool fits));
                if (fits) zones.Add(Zones[i]);
            }
            return zones;
        }

        /// <summary>The most copies of a card that a deck may have, before any ban list. Null for no limit.</summary>
        public uint? Copies(Card card) =>
            Check(Native.cardpress_card_copies(NotNull(card, nameof(card)).Handle, key, out uint copies)) ? copies : (uint?)null;

        internal static DeckFormat Read(Handle db, UIntPtr index)
        {
            if (!Check(Native.cardpress_database_deck_format(db, index, out Native.Text name, out Native.Text label))) return null;
            var format = new DeckFormat { Name = Decode(name, db), Label = Decode(label, db) };
            format.key = Encode(format.Name, nameof(name));
            format.Zones = Collect(i => Check(Native.cardpress_database_zone(db, format.key, i, out Native.Zone zone)) ? new DeckZone(zone, db) : null);
            return format;
        }
    }

    /// <summary>One part of a deck, such as its sideboard.</summary>
    public sealed class DeckZone
    {
        internal DeckZone(Native.Zone zone, Handle db)
        {
            Name = Decode(zone.Name, db);
            Label = Decode(zone.Label, db);
            Min = zone.Min;
            Max = zone.Max == uint.MaxValue ? (uint?)null : zone.Max;
        }

        /// <summary>The name that decks use.</summary>
        public string Name { get; }

        /// <summary>The name to show to people.</summary>
        public string Label { get; }

        /// <summary>The fewest cards that it may have.</summary>
        public uint Min { get; }

        /// <summary>The most, or null for no limit.</summary>
        public uint? Max { get; }
    }
}
