using System;
using UnityEngine;

namespace Wayfold.Unity
{
    /// <summary>A bake in the background. A coroutine can yield it, as it would an <c>AsyncOperation</c>.</summary>
    public sealed class WayfoldBake : CustomYieldInstruction
    {
        private Action<WayfoldBake> listeners;
        private Oven oven;

        internal WayfoldBake()
        {
        }

        /// <summary>Raised when it ends, however it ends; at once if it already has.</summary>
        public event Action<WayfoldBake> completed
        {
            add
            {
                if (oven == null)
                {
                    value(this);
                }
                else
                {
                    listeners += value;
                }
            }
            remove => listeners -= value;
        }

        /// <summary>Whether it has ended. Reading this also moves it on, so it works outside Play mode.</summary>
        public bool isDone
        {
            get
            {
                oven?.Poll(false);
                return oven == null;
            }
        }

        /// <summary>From 0 to 1.</summary>
        public float progress { get; internal set; }

        /// <summary>Whether it has ended with its navmesh in use.</summary>
        public bool succeeded { get; private set; }

        /// <summary>Why it failed, which is also logged; null if it has not, or was cancelled.</summary>
        public string error { get; private set; }

        /// <inheritdoc/>
        public override bool keepWaiting => !isDone;

        /// <summary>Blocks until it ends, and returns whether it succeeded.</summary>
        public bool Wait()
        {
            // It may be waiting for another.
            oven?.Poll(true);
            oven?.Poll(true);
            return succeeded;
        }

        /// <summary>Ends it with no effect, unless it is already loading its result.</summary>
        public void Cancel() => oven?.Cancel(this);

        internal void Join(Oven owner) => oven = owner;

        internal void End(bool hasSucceeded, string cause)
        {
            (oven, succeeded, error, progress) = (null, hasSucceeded, cause, hasSucceeded ? 1 : progress);
            Helpers.Raise(Helpers.Take(ref listeners), this, null);
        }
    }
}
