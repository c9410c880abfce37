// What can go wrong.

using System;

namespace Cardpress
{
    /// <summary>The result of a native call. Errors are negative, and later versions may add more.</summary>
    public enum Status
    {
        Ok = 0,
        Absent = 1,
        BadArgument = -1,
        Io = -2,
        BadBlob = -3,
        TooNew = -4,
        BadQuery = -5,
        BadModification = -6,
        BadTarget = -7,
        UnknownName = -8,
        WrongKind = -9,
        BufferTooSmall = -10,
        Internal = -11,
        WrongBase = -12,
        NoPixels = -13,
        BadText = -14,
    }

    /// <summary>A failure. Its message says what to do.</summary>
    public class CardpressException : Exception
    {
        public CardpressException(string message) : this(Status.BadArgument, message) { }

        public CardpressException(Status status, string message) : base(message)
        {
            Status = status;
        }

        /// <summary>The kind of failure.</summary>
        public Status Status { get; }
    }
}
