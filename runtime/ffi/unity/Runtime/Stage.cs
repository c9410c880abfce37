// Ordered data of a game, such as the phases and steps of a turn.

using System;
using System.Collections.Generic;
using static Cardpress.Interop;

namespace Cardpress
{
    /// <summary>One stage of a sequence.</summary>
    public sealed class Stage
    {
        private Stage() { }

        /// <summary>Its name, as game.yaml spells it.</summary>
        public string Name { get; private set; }

        /// <summary>Its steps, in order. There may be none.</summary>
        public IReadOnlyList<string> Steps { get; private set; }

        internal static Stage Read(Handle db, byte[] sequence, UIntPtr index)
        {
            if (!Check(Native.cardpress_database_stage(db, sequence, index, out Native.Text name))) return null;
            return new Stage
            {
                Name = Decode(name, db),
                Steps = Collect(i => Check(Native.cardpress_database_step(db, sequence, index, i, out Native.Text step)) ? Decode(step, db) : null),
            };
        }
    }
}
