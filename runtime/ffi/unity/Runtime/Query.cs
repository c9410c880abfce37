// A query that is read once, and run often.

using System;
using System.Collections.Generic;
using static Cardpress.Interop;

namespace Cardpress
{
    /// <summary>A query that has been checked against a game's fields. It outlives a reload.</summary>
    public sealed class Query : IDisposable
    {
        private readonly Handle handle;

        public Query(Database db, string text)
        {
            Check(Native.cardpress_query_new(NotNull(db, nameof(db)).Handle, Encode(text, nameof(text)), out IntPtr query));
            handle = new Handle(query, Native.cardpress_query_free);
        }

        /// <summary>Whether a card matches.</summary>
        public bool Matches(Card card)
        {
            Check(Native.cardpress_query_matches(handle, NotNull(card, nameof(card)).Handle, out bool matches));
            return matches;
        }

        /// <summary>The ids of the cards that match, sorted as by <see cref="Database.Search"/>.</summary>
        public IReadOnlyList<uint> Search(Database db)
        {
            Check(Native.cardpress_query_search(handle, NotNull(db, nameof(db)).Handle, out IntPtr ids));
            return TakeIds(ids);
        }

        public void Dispose() => handle.Dispose();
    }
}
