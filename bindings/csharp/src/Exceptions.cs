using System;

namespace Wayfold.Core
{
    /// <summary>A call that the library refused, and which has changed nothing.</summary>
    public sealed class WayfoldException : Exception
    {
        internal WayfoldException(Status status, string message) : base(message) => Status = status;

        /// <summary>The kind of failure. The message names the function, the argument and its value.</summary>
        public Status Status { get; }
    }

    /// <summary>The native library is missing or does not match. The message says what to do.</summary>
    public sealed class LibraryLoadException : Exception
    {
        internal LibraryLoadException(string message, Exception cause) : base(message, cause) { }
    }
}
