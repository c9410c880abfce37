// Ban lists, and the rules that a deck breaks.

using System;
using System.Collections.Generic;
using static Cardpress.Interop;

namespace Cardpress
{
    /// <summary>Limits on single cards, on top of a format's own.</summary>
    public sealed class BanList : IDisposable
    {
        internal static readonly BanList None = new BanList("");
        internal readonly Handle Handle;

        /// <summary>A list with no cards. A whitelist bans each card that it does not list.</summary>
        public BanList(string name, bool isWhitelist = false)
        {
            Check(Native.cardpress_ban_list_new(Encode(name, nameof(name)), isWhitelist, out IntPtr bans));
            Handle = new Handle(bans, Native.cardpress_ban_list_free);
        }

        /// <summary>Sets the most copies of a card.</summary>
        public void Limit(uint id, int copies) => Check(Native.cardpress_ban_list_limit(Handle, id, (uint)NotNegative(copies, nameof(copies))));

        public void Dispose() => Handle.Dispose();
    }

    /// <summary>One rule that a deck breaks. ToString says it in English, and the rest lets a game word its own.</summary>
    public sealed class Violation
    {
        private string message;

        private Violation() { }

        /// <summary>unknown-card, unknown-zone, size, zone, copies, banned, within or pair. More may come.</summary>
        public string Rule { get; private set; }

        /// <summary>The zone that it is about, or null.</summary>
        public string Zone { get; private set; }

        /// <summary>The ids of the cards that it is about.</summary>
        public IReadOnlyList<uint> Cards { get; private set; }

        /// <summary>How many cards or copies there are, or null for a rule that counts none.</summary>
        public long? Count { get; private set; }

        /// <summary>The least that the count may be, or null.</summary>
        public uint? Min { get; private set; }

        /// <summary>The most that the count may be, or null.</summary>
        public uint? Max { get; private set; }

        /// <summary>For unknown-card, the deck's name for the card. For zone, where the card goes. For within, the flags outside.</summary>
        public IReadOnlyList<string> Names { get; private set; }

        public override string ToString() => message;

        internal static Violation Read(Handle list, UIntPtr index)
        {
            if (!Check(Native.cardpress_violations_get(list, index, out Native.Violation found))) return null;
            Check(Native.cardpress_violations_cards(list, index, out IntPtr ids));
            bool hasNumbers = found.Count >= 0;
            return new Violation
            {
                message = Decode(found.Message, list),
                Rule = Decode(found.Rule, list),
                Zone = found.Zone.Len == UIntPtr.Zero ? null : Decode(found.Zone, list),
                Cards = TakeIds(ids),
                Count = hasNumbers ? found.Count : (long?)null,
                Min = hasNumbers ? found.Min : (uint?)null,
                Max = hasNumbers && found.Max < uint.MaxValue ? found.Max : (uint?)null,
                Names = Collect(i => Check(Native.cardpress_violations_name(list, index, i, out Native.Text name)) ? Decode(name, list) : null),
            };
        }
    }
}
