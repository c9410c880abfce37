// Where a card's elements lie.

using System;
using System.Collections.Generic;
using static Cardpress.Interop;

namespace Cardpress
{
    /// <summary>A laid-out card, in card units. It is the same at every size.</summary>
    public sealed class CardLayout : IDisposable
    {
        private readonly Handle handle;

        internal CardLayout(IntPtr pointer)
        {
            handle = new Handle(pointer, Native.cardpress_layout_free);
        }

        /// <summary>The elements, back to front.</summary>
        public IReadOnlyList<Element> Elements => Collect(i =>
            Check(Native.cardpress_layout_element(handle, i, out Native.Text name, out Native.Rect bounds))
                ? new Element(Decode(name, handle), bounds)
                : null);

        /// <summary>The texts, back to front, with their lines.</summary>
        public IReadOnlyList<TextBlock> Texts
        {
            get
            {
                var texts = new List<TextBlock>();
                IReadOnlyList<Element> elements = Elements;
                for (int i = 0; i < elements.Count; i++)
                {
                    if (!Check(Native.cardpress_layout_fit(handle, (UIntPtr)i, out float size, out float squeeze))) continue;
                    texts.Add(new TextBlock(handle, (UIntPtr)i, elements[i].Name, size, squeeze));
                }
                return texts;
            }
        }

        /// <summary>The topmost element whose box holds a point, or null. <see cref="CardPose.Locate"/> gives the point.</summary>
        public Element ElementAt(float x, float y) =>
            Check(Native.cardpress_layout_element_at(handle, x, y, out Native.Text name, out Native.Rect bounds))
                ? new Element(Decode(name, handle), bounds)
                : null;

        /// <summary>The keywords, symbols, card names and tagged words of all its texts.</summary>
        public IReadOnlyList<TextSpan> Spans => Collect(i => TextSpan.Read(handle, i));

        /// <summary>The span that lies under a point, or null. Of two that do, it is the inner one.</summary>
        public TextSpan SpanAt(float x, float y) =>
            Check(Native.cardpress_layout_span_at(handle, x, y, out UIntPtr index)) ? TextSpan.Read(handle, index) : null;

        public void Dispose() => handle.Dispose();
    }

    /// <summary>An element's name in layout.yaml, and its box, with y growing downwards.</summary>
    public sealed class Element
    {
        private readonly Native.Rect bounds;

        internal Element(string name, Native.Rect bounds)
        {
            Name = name;
            this.bounds = bounds;
        }

        public string Name { get; }
        public float X => bounds.X;
        public float Y => bounds.Y;
        public float Width => bounds.Width;
        public float Height => bounds.Height;
    }
}
