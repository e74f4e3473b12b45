using System;

namespace Wayfold.Core
{
    /// <summary>The native library.</summary>
    public static unsafe class Library
    {
        private const string Restart =
            "In Unity, restart the editor afterwards: it keeps a native library loaded until it quits.";

        private static volatile bool isLoaded;

        /// <summary>The ABI version of the library that is loaded.</summary>
        /// <exception cref="LibraryLoadException">There is no library, or it is not Wayfold's.</exception>
        public static Version AbiVersion
        {
            get
            {
                try
                {
                    int version = Imports.wf_abi_version();
                    return new Version((version >> 16) & 0xffff, version & 0xffff);
                }
                catch (Exception cause) when (cause is DllNotFoundException || cause is BadImageFormatException)
                {
                    throw new LibraryLoadException(
                        "Wayfold's native library could not be loaded. Put the wayfold.dll, libwayfold.so or " +
                        $"libwayfold.dylib that was built for this system and processor ({IntPtr.Size * 8}-bit) " +
                        "beside the program; in Unity, put it in a Plugins folder and enable it for this " +
                        $"platform in its inspector. {Restart}",
                        cause);
                }
                catch (EntryPointNotFoundException cause)
                {
                    throw new LibraryLoadException(
                        "The library that was loaded as \"wayfold\" is not Wayfold's native library. Remove " +
                        $"or rename it, and use the one that came with these scripts. {Restart}",
                        cause);
                }
            }
        }

        /// <summary>
        /// Loads the library and checks its version. The first use of anything else does this too; call
        /// it to fail at a time of your choosing.
        /// </summary>
        /// <exception cref="LibraryLoadException">The library is missing, or is from another release.</exception>
        public static void EnsureLoaded()
        {
            // Not a static constructor, whose exception would come wrapped, and for ever.
            if (!isLoaded)
            {
                RequireCompatible(AbiVersion, new Version(Constants.AbiMajor, Constants.AbiMinor));
                isLoaded = true;
            }
        }

        internal static void RequireCompatible(Version found, Version needed)
        {
            if (found.Major != needed.Major || found.Minor < needed.Minor)
            {
                throw new LibraryLoadException(
                    $"Wayfold's native library has ABI {found}, but these scripts need {needed} or a later " +
                    $"{needed.Major}.x. Use the library and the scripts of one release. {Restart}",
                    null);
            }
        }

        /// <summary>Throws if a call failed.</summary>
        /// <param name="status">What the call returned.</param>
        /// <param name="resource">What it was made on, which must not be finalized during it.</param>
        internal static void Check(Status status, NativeResource resource = null)
        {
            if (status != Status.Ok)
            {
                throw Failure(status);
            }
            GC.KeepAlive(resource);
        }

        /// <summary>As <see cref="Check"/>, but a short buffer gives false.</summary>
        internal static bool Fitted(Status status, NativeResource resource = null)
        {
            Check(status == Status.BufferTooSmall ? Status.Ok : status, resource);
            return status == Status.Ok;
        }

        private static WayfoldException Failure(Status status)
        {
            byte* text = stackalloc byte[Constants.MessageCapacity];
            int count = 0;
            Imports.wf_last_error(text, Constants.MessageCapacity, &count);
            string message = Utf8.Decode(new ReadOnlySpan<byte>(text, Math.Min(count, Constants.MessageCapacity)));
            if (message.Contains(".size is 0,"))
            {
                message += " In C#, start from the struct's Default, not from `new` or `default`.";
            }
            return new WayfoldException(status, message);
        }
    }

    /// <summary>
    /// The C API as it is, for Burst jobs and other unsafe code. Nothing here checks the library's
    /// version, the lengths of arrays or the status of a call.
    /// </summary>
    public static partial class Imports
    {
#if (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL) && !UNITY_EDITOR
        // These platforms link the library into the program.
        private const string LibraryName = "__Internal";
#else
        private const string LibraryName = "wayfold";
#endif
    }

    /// <summary>Limits and special values.</summary>
    public static partial class Constants
    {
    }
}
