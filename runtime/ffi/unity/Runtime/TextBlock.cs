// A laid-out text, and its lines.

using System;
using System.Collections.Generic;
using static Cardpress.Interop;

namespace Cardpress
{
    /// <summary>A text element after fitting. Lengths are in card units.</summary>
    public sealed class TextBlock
    {
        internal TextBlock(Handle layout, UIntPtr element, string name, float size, float squeeze)
        {
            Check(Native.cardpress_layout_ink(layout, element, out Native.Rect ink));
            Name = name;
            Size = size;
            Squeeze = squeeze;
            Ink = new CardRect(ink);
            Lines = Collect(i => TextLine.Read(layout, element, i));
        }

        /// <summary>Its name in layout.yaml.</summary>
        public string Name { get; }

        /// <summary>Its font size.</summary>
        public float Size { get; }

        /// <summary>Its width as a share of its natural width: 1 if it is not squeezed.</summary>
        public float Squeeze { get; }

        /// <summary>The part of the card that it draws on.</summary>
        public CardRect Ink { get; }

        /// <summary>Its lines, from the top.</summary>
        public IReadOnlyList<TextLine> Lines { get; }
    }

    /// <summary>One line of a text.</summary>
    public sealed class TextLine
    {
        private TextLine() { }

        /// <summary>Its words, without tags, and with symbols in braces.</summary>
        public string Text { get; private set; }

        /// <summary>The rectangle that its glyphs and symbols cover.</summary>
        public CardRect Ink { get; private set; }

        /// <summary>The y that its letters stand on.</summary>
        public float Baseline { get; private set; }

        internal static TextLine Read(Handle layout, UIntPtr element, UIntPtr index)
        {
            if (!Check(Native.cardpress_layout_line(layout, element, index, out Native.Rect ink, out float baseline))) return null;
            string text = ReadText((byte[] buffer, UIntPtr capacity, out UIntPtr len) =>
                Native.cardpress_layout_line_text(layout, element, index, buffer, capacity, out len));
            return new TextLine { Text = text, Ink = new CardRect(ink), Baseline = baseline };
        }
    }
}
