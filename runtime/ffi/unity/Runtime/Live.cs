// Following a blob as it is rebuilt.

using System;
using System.Collections.Generic;
using static Cardpress.Interop;

namespace Cardpress
{
    /// <summary>A database that follows its file. A native thread watches it, and never calls managed code.</summary>
    public sealed class Live : IDisposable
    {
        private readonly Handle handle;

        private Live(IntPtr pointer)
        {
            handle = new Handle(pointer, Native.cardpress_live_free);
            Database = Current();
        }

        /// <summary>Opens a blob, and starts to watch it.</summary>
        public static Live Open(string path)
        {
            Check(Native.cardpress_live_open(Encode(path, nameof(path)), out IntPtr live));
            return new Live(live);
        }

        /// <summary>The database in use. An earlier one stays whole until it is disposed or collected.</summary>
        public Database Database { get; private set; }

        /// <summary>
        /// Swaps in a new database if one is ready, and says how it differs; or gives null. It never blocks. If the
        /// file is bad it throws, once, and the old database stays.
        /// </summary>
        public Changes Poll()
        {
            if (!Check(Native.cardpress_live_poll(handle, out IntPtr pointer))) return null;
            using (var changes = new Handle(pointer, Native.cardpress_changes_free))
            {
                Database = Current();
                return new Changes(changes);
            }
        }

        /// <summary>Stops watching. The database stays open.</summary>
        public void Dispose() => handle.Dispose();

        private Database Current()
        {
            Check(Native.cardpress_live_database(handle, out IntPtr db));
            return new Database(db);
        }
    }

    /// <summary>The cards that differ between two builds. Each list is in id order.</summary>
    public sealed class Changes
    {
        private enum Change : uint { Added, Removed, Changed }

        private readonly uint[] added, removed, changed;

        internal Changes(Handle changes)
        {
            added = Ids(changes, Change.Added);
            removed = Ids(changes, Change.Removed);
            changed = Ids(changes, Change.Changed);
            Check(Native.cardpress_changes_is_restyled(changes, out bool restyled));
            IsRestyled = restyled;
        }

        /// <summary>The cards that are new.</summary>
        public IReadOnlyList<uint> Added => added;

        /// <summary>The cards that are gone.</summary>
        public IReadOnlyList<uint> Removed => removed;

        /// <summary>The cards with another value, or with other pixels in their art.</summary>
        public IReadOnlyList<uint> Changed => changed;

        /// <summary>Whether the fields, layout, frames, symbols or fonts changed, so that any card may look new.</summary>
        public bool IsRestyled { get; }

        /// <summary>Whether a texture of this card that you have kept is out of date.</summary>
        public bool Affects(uint id) => IsRestyled || Has(added, id) || Has(removed, id) || Has(changed, id);

        private static bool Has(uint[] ids, uint id) => Array.BinarySearch(ids, id) >= 0;

        private static uint[] Ids(Handle changes, Change which)
        {
            Check(Native.cardpress_changes_ids(changes, (uint)which, out IntPtr ids));
            return TakeIds(ids);
        }
    }
}
