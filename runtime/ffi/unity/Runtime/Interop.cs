// What every call into the library shares: handles, statuses and UTF-8.

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Cardpress
{
    /// <summary>Owns one native handle. Only managed code makes one, so stripping cannot break it.</summary>
    internal sealed class Handle : SafeHandle
    {
        private readonly Action<IntPtr> free;

        internal Handle(IntPtr pointer, Action<IntPtr> free) : base(IntPtr.Zero, true)
        {
            this.free = free;
            SetHandle(pointer);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            free(handle);
            return true;
        }
    }

    internal static class Interop
    {
        private static readonly UTF8Encoding Strict = new UTF8Encoding(false, true);

        /// <summary>Throws for an error. False means that there is no such thing.</summary>
        internal static bool Check(Status status)
        {
            if (status >= Status.Ok) return status == Status.Ok;
            IntPtr message = Native.cardpress_last_error();
            int length = 0;
            while (Marshal.ReadByte(message, length) != 0) length++;
            throw new CardpressException(status, Decode(message, length));
        }

        internal static T NotNull<T>(T value, string name) where T : class
        {
            if (value == null) throw new ArgumentNullException(name);
            return value;
        }

        internal static long NotNegative(long value, string name)
        {
            if (value < 0) throw new ArgumentOutOfRangeException(name, "It cannot be negative.");
            return value;
        }

        /// <summary>UTF-8 that ends in a NUL.</summary>
        internal static byte[] Encode(string text, string name)
        {
            if (NotNull(text, name).IndexOf('\0') >= 0) throw new ArgumentException("It cannot hold a NUL character.", name);
            var bytes = new byte[Strict.GetByteCount(text) + 1];
            Strict.GetBytes(text, 0, text.Length, bytes, 0);
            return bytes;
        }

        /// <summary>The same, or null for null.</summary>
        internal static byte[] EncodeOptional(string text, string name) => text == null ? null : Encode(text, name);

        internal delegate Status TextWriter(byte[] buffer, UIntPtr capacity, out UIntPtr len);

        /// <summary>Measures a text that the library writes into a buffer, and then fetches it. Null if there is none.</summary>
        internal static string ReadText(TextWriter write)
        {
            Status status = write(null, UIntPtr.Zero, out UIntPtr len);
            if (status != Status.BufferTooSmall && !Check(status)) return null;
            var buffer = new byte[(int)len + 1];
            Check(write(buffer, (UIntPtr)buffer.Length, out len));
            return Strict.GetString(buffer, 0, (int)len);
        }

        /// <summary>Copies text that <paramref name="owner"/> lends.</summary>
        internal static string Decode(Native.Text text, Handle owner)
        {
            string copy = Decode(text.Data, (int)text.Len);
            GC.KeepAlive(owner);
            return copy;
        }

        private static string Decode(IntPtr data, int length)
        {
            if (length == 0) return "";
            var bytes = new byte[length];
            Marshal.Copy(data, bytes, 0, length);
            return Strict.GetString(bytes);
        }

        /// <summary>The items from index 0 to the first null.</summary>
        internal static IReadOnlyList<T> Collect<T>(Func<UIntPtr, T> item) where T : class
        {
            var items = new List<T>();
            for (T next; (next = item((UIntPtr)items.Count)) != null;) items.Add(next);
            return items.AsReadOnly();
        }

        /// <summary>Copies a native list of ids, and frees it.</summary>
        internal static uint[] TakeIds(IntPtr pointer)
        {
            using (var handle = new Handle(pointer, Native.cardpress_ids_free))
            {
                Check(Native.cardpress_ids_get(handle, out IntPtr data, out UIntPtr len));
                var ids = new uint[(int)len];
                for (int i = 0; i < ids.Length; i++) ids[i] = unchecked((uint)Marshal.ReadInt32(data, i * sizeof(uint)));
                return ids;
            }
        }
    }
}
