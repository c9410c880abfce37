// Changing a card's values in play.

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Cardpress.Interop;

namespace Cardpress
{
    /// <summary>What a modification does.</summary>
    public enum Operation { Override, Add, Subtract }

    /// <summary>
    /// Modifications in the order that they apply. Each Push checks one against a game's fields, and gives the id
    /// that removes it. A chain holds no part of a database, so it outlives a reload.
    /// </summary>
    public sealed class Chain : IDisposable
    {
        internal readonly Handle Handle;

        public Chain()
        {
            Check(Native.cardpress_chain_new(out IntPtr chain));
            Handle = new Handle(chain, Native.cardpress_chain_free);
        }

        private Chain(IntPtr pointer)
        {
            Handle = new Handle(pointer, Native.cardpress_chain_free);
        }

        /// <summary>Reads what <see cref="ToJson"/> gave. Its modifications have the ids that they had.</summary>
        public static Chain FromJson(string json)
        {
            Check(Native.cardpress_chain_from_json(Encode(json, nameof(json)), out IntPtr chain));
            return new Chain(chain);
        }

        /// <summary>The chain as JSON, for a saved game.</summary>
        public string ToJson() =>
            ReadText((byte[] buffer, UIntPtr capacity, out UIntPtr len) => Native.cardpress_chain_to_json(Handle, buffer, capacity, out len));

        /// <summary>The ids of its modifications, from the first to the last.</summary>
        public IReadOnlyList<ulong> Ids
        {
            get
            {
                var ids = new List<ulong>();
                while (Check(Native.cardpress_chain_id_at(Handle, (UIntPtr)ids.Count, out ulong id))) ids.Add(id);
                return ids;
            }
        }

        /// <summary>A modification as field+=value, or null if it is not there.</summary>
        public string Format(ulong id) =>
            ReadText((byte[] buffer, UIntPtr capacity, out UIntPtr len) => Native.cardpress_chain_format(Handle, id, buffer, capacity, out len));

        /// <summary>How many modifications there are.</summary>
        public int Count
        {
            get
            {
                Check(Native.cardpress_chain_count(Handle, out UIntPtr count));
                return (int)count;
            }
        }

        /// <summary>Reads field=value, field+=value or field-=value.</summary>
        public ulong Push(Database db, string text)
        {
            Check(Native.cardpress_chain_push(Handle, Of(db), Encode(text, nameof(text)), out ulong id));
            return id;
        }

        /// <summary>Sets, adds or subtracts a number.</summary>
        public ulong Push(Database db, string field, Operation operation, long number)
        {
            Check(Native.cardpress_chain_push_number(Handle, Of(db), Encode(field, nameof(field)), operation, number, out ulong id));
            return id;
        }

        /// <summary>The same for any value, as a card's source spells it.</summary>
        public ulong Push(Database db, string field, Operation operation, string value)
        {
            byte[] text = Encode(value, nameof(value));
            Check(Native.cardpress_chain_push_text(Handle, Of(db), Encode(field, nameof(field)), operation, text, out ulong id));
            return id;
        }

        /// <summary>The same for the items of a list or a set, which may hold commas, or the names of flags.</summary>
        public ulong Push(Database db, string field, Operation operation, IReadOnlyList<string> items)
        {
            var pointers = new IntPtr[NotNull(items, nameof(items)).Count];
            try
            {
                for (int i = 0; i < pointers.Length; i++)
                {
                    byte[] item = Encode(items[i], nameof(items));
                    pointers[i] = Marshal.AllocHGlobal(item.Length);
                    Marshal.Copy(item, 0, pointers[i], item.Length);
                }
                byte[] name = Encode(field, nameof(field));
                Check(Native.cardpress_chain_push_items(Handle, Of(db), name, operation, pointers, (UIntPtr)pointers.Length, out ulong id));
                return id;
            }
            finally
            {
                foreach (IntPtr pointer in pointers) Marshal.FreeHGlobal(pointer);
            }
        }

        /// <summary>Takes a modification out, as when its effect ends. False if it is not there.</summary>
        public bool Remove(ulong id) => Check(Native.cardpress_chain_remove(Handle, id));

        /// <summary>Takes all of them out.</summary>
        public void Clear() => Check(Native.cardpress_chain_clear(Handle));

        public void Dispose() => Handle.Dispose();

        private static Handle Of(Database db) => NotNull(db, nameof(db)).Handle;
    }
}
