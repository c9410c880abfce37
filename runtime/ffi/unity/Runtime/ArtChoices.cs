// Which artwork a player likes for each card.

using System;
using static Cardpress.Interop;

namespace Cardpress
{
    /// <summary>An artwork's index for each card. ToString gives the text to save.</summary>
    public sealed class ArtChoices : IDisposable
    {
        private readonly Handle handle;

        /// <summary>Reads lines of "id index". With no text, every card shows its first artwork.</summary>
        public ArtChoices(string text = "")
        {
            Check(Native.cardpress_art_choices_parse(Encode(text, nameof(text)), out IntPtr choices));
            handle = new Handle(choices, Native.cardpress_art_choices_free);
        }

        private ArtChoices(IntPtr pointer)
        {
            handle = new Handle(pointer, Native.cardpress_art_choices_free);
        }

        /// <summary>Reads a file. One that does not exist holds no choices.</summary>
        public static ArtChoices Load(string path)
        {
            Check(Native.cardpress_art_choices_load(Encode(path, nameof(path)), out IntPtr choices));
            return new ArtChoices(choices);
        }

        /// <summary>The index to give to <see cref="DrawOptions.Art"/> for a card.</summary>
        public int this[uint id]
        {
            get
            {
                Check(Native.cardpress_art_choices_get(handle, id, out UIntPtr index));
                return (int)Math.Min((ulong)index, int.MaxValue);
            }
            set { Check(Native.cardpress_art_choices_set(handle, id, (UIntPtr)NotNegative(value, nameof(value)))); }
        }

        public override string ToString() =>
            ReadText((byte[] buffer, UIntPtr capacity, out UIntPtr len) => Native.cardpress_art_choices_format(handle, buffer, capacity, out len));

        public void Dispose() => handle.Dispose();
    }
}
