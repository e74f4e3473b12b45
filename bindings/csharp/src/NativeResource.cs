using System;
using System.Threading;

namespace Wayfold.Core
{
    /// <summary>
    /// Something that holds native memory or threads until it is disposed of, or failing that, finalized.
    /// Any later use throws <see cref="ObjectDisposedException"/>.
    /// </summary>
    /// <remarks>
    /// It needs no count of calls in progress, as a SafeHandle has: the library checks every handle, and
    /// lets one thread destroy what another is using.
    /// </remarks>
    public abstract class NativeResource : IDisposable
    {
        private readonly ulong bits;
        private int isDisposed;

        private protected NativeResource(ulong bits) => this.bits = bits;

        /// <summary>Frees what was never disposed of.</summary>
        ~NativeResource() => Release();

        /// <summary>Whether it has been disposed of.</summary>
        public bool IsDisposed => Volatile.Read(ref isDisposed) != 0;

        private protected ulong Bits => IsDisposed ? throw new ObjectDisposedException(GetType().Name) : bits;

        /// <summary>Frees it and all in it, and joins its threads. A second call does nothing.</summary>
        public void Dispose()
        {
            Release();
            GC.SuppressFinalize(this);
        }

        internal bool TryGetBits(out ulong found)
        {
            found = bits;
            return !IsDisposed;
        }

        internal static ulong[] BitsOf<T>(ReadOnlySpan<T> resources, string name) where T : NativeResource
        {
            var all = new ulong[resources.Length];
            for (int index = 0; index < all.Length; index++)
            {
                NativeResource resource = resources[index];
                all[index] = resource?.Bits ?? throw new ArgumentNullException($"{name}[{index}]");
            }
            return all;
        }

        internal static void KeepAlive<T>(ReadOnlySpan<T> resources) where T : NativeResource
        {
            foreach (T resource in resources)
            {
                GC.KeepAlive(resource);
            }
        }

        private protected abstract void Destroy(ulong bits);

        private void Release()
        {
            if (Interlocked.Exchange(ref isDisposed, 1) == 0)
            {
                Destroy(bits);
            }
        }
    }
}
