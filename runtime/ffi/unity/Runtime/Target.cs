// The memory that a card is drawn into.

using System;
using System.Runtime.InteropServices;
using static Cardpress.Interop;

namespace Cardpress
{
    /// <summary>The order of a pixel's four bytes.</summary>
    public enum Channels { Rgba, Bgra }

    /// <summary>How a pixel's colour relates to its alpha.</summary>
    public enum Alpha { Straight, Premultiplied }

    /// <summary>The order of rows. A Texture2D is BottomUp.</summary>
    public enum Rows { TopDown, BottomUp }

    /// <summary>Four bytes a pixel: RGBA with straight alpha, top row first, unless you say.</summary>
    public sealed class Target
    {
        /// <summary>The longest side of a picture, in pixels.</summary>
        public const int MaxSide = 16384;

        private static readonly uint NativeSize = (uint)Marshal.SizeOf<Native.Target>();
        private readonly IntPtr memory;
        private readonly long length;

        /// <summary>A new, transparent picture.</summary>
        public Target(int width, int height)
            : this(new byte[Side(width, nameof(width)) * Side(height, nameof(height)) * 4], width, height) { }

        /// <summary>Your own array.</summary>
        public Target(byte[] pixels, int width, int height)
            : this(IntPtr.Zero, NotNull(pixels, nameof(pixels)).Length, width, height)
        {
            Pixels = pixels;
        }

        /// <summary>Native memory of this many bytes, such as a NativeArray's. Keep it valid while you draw.</summary>
        public Target(IntPtr pixels, long length, int width, int height)
        {
            memory = pixels;
            this.length = NotNegative(length, nameof(length));
            Width = Side(width, nameof(width));
            Height = Side(height, nameof(height));
        }

        /// <summary>The array, or null for native memory.</summary>
        public byte[] Pixels { get; }

        public int Width { get; }
        public int Height { get; }

        /// <summary>The bytes from one row's start to the next, or 0 for rows that lie end to end.</summary>
        public int Stride { get; set; }

        public Channels Channels { get; set; }
        public Alpha Alpha { get; set; }
        public Rows Rows { get; set; }

        /// <summary>The caller frees <paramref name="pin"/> if it is allocated.</summary>
        internal Native.Target Pin(ref GCHandle pin)
        {
            if (Pixels != null) pin = GCHandle.Alloc(Pixels, GCHandleType.Pinned);
            return new Native.Target
            {
                Size = NativeSize,
                Width = (uint)Width,
                Height = (uint)Height,
                Channels = Channels,
                Alpha = Alpha,
                Rows = Rows,
                Pixels = Pixels != null ? pin.AddrOfPinnedObject() : memory,
                Len = (UIntPtr)length,
                Stride = (UIntPtr)NotNegative(Stride, nameof(Stride)),
            };
        }

        private static int Side(int pixels, string name)
        {
            if (pixels >= 1 && pixels <= MaxSide) return pixels;
            throw new ArgumentOutOfRangeException(name, $"Each side must be 1 to {MaxSide} pixels.");
        }
    }
}
