// A game's fields and enum values, as game.yaml declares them.

using System;
using System.Collections.Generic;
using static Cardpress.Interop;

namespace Cardpress
{
    /// <summary>What a field holds. Later versions may add more.</summary>
    public enum FieldKind { Integer, Stat, Boolean, Text, RichText, Enum, List, Set, Art, Flags, Cost }

    /// <summary>One of a game's fields. On a card of another database, it reads the field of the same name.</summary>
    public sealed class Field
    {
        // It holds no part of a database, so the collector may take its time.
        internal readonly Handle Handle;

        internal Field(IntPtr pointer)
        {
            Handle = new Handle(pointer, Native.cardpress_field_free);
            Check(Native.cardpress_field_name(Handle, out Native.Text name));
            Check(Native.cardpress_field_label(Handle, out Native.Text label));
            Check(Native.cardpress_field_kind(Handle, out FieldKind kind));
            Name = Decode(name, Handle);
            Label = Decode(label, Handle);
            Kind = kind;
            Variants = Collect(VariantAt);
        }

        /// <summary>The name that cards and queries use.</summary>
        public string Name { get; }

        /// <summary>The name to show to people.</summary>
        public string Label { get; }

        /// <summary>What it holds.</summary>
        public FieldKind Kind { get; }

        /// <summary>An enum's values, its flags, or the items that a list may hold, in order.</summary>
        public IReadOnlyList<Variant> Variants { get; }

        /// <summary>The least number allowed, if the game gives one.</summary>
        public long? Min => Check(Native.cardpress_field_min(Handle, out long min)) ? min : (long?)null;

        /// <summary>The greatest number allowed, if the game gives one.</summary>
        public long? Max => Check(Native.cardpress_field_max(Handle, out long max)) ? max : (long?)null;

        /// <summary>Whether a modification may do this to it.</summary>
        public bool Allows(Operation operation)
        {
            Check(Native.cardpress_field_allows(Handle, operation, out bool allows));
            return allows;
        }

        public override string ToString() => Name;

        private Variant VariantAt(UIntPtr index)
        {
            if (!Check(Native.cardpress_field_variant(Handle, index, out Native.Text name, out Native.Text label))) return null;
            return new Variant((int)index, Decode(name, Handle), Decode(label, Handle));
        }
    }

    /// <summary>One value of an enum.</summary>
    public sealed class Variant
    {
        internal Variant(int index, string name, string label)
        {
            Index = index;
            Name = name;
            Label = label;
        }

        /// <summary>Its place among the field's values, from 0.</summary>
        public int Index { get; }

        /// <summary>The name as game.yaml spells it.</summary>
        public string Name { get; }

        /// <summary>The name to show to people.</summary>
        public string Label { get; }

        public override string ToString() => Name;
    }
}
