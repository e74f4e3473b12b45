using System;
using System.Collections.Generic;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>
    /// The world and its components at one moment, for rollback, rewinding and checkpoints. It serves until Play
    /// mode ends, scripts reload or the settings are replaced. See <see cref="WayfoldWorld.TakeSnapshot"/>.
    /// </summary>
    public sealed class WayfoldSnapshot : IDisposable
    {
        internal readonly Ledger Ledger = new Ledger();
        internal readonly List<WayfoldBehaviour> Members = new List<WayfoldBehaviour>();
        internal readonly Dictionary<ulong, WayfoldAction> Actions = new Dictionary<ulong, WayfoldAction>();

        internal WayfoldSnapshot(Snapshot native) => Native = native;

        /// <summary>How many steps the world had taken.</summary>
        public ulong tick => Native.GetTick();

        internal Snapshot Native { get; }

        internal World Origin { get; set; }

        /// <summary>Frees its native memory now, and not when it is collected.</summary>
        public void Dispose() => Native.Dispose();
    }
}
