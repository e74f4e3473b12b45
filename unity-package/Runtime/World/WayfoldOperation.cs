using System;
using System.Runtime.CompilerServices;
using UnityEngine;

namespace Wayfold.Unity
{
    /// <summary>
    /// Work in the background. Poll it, yield it from a coroutine, await it or listen to it. Listeners and what
    /// follows an <c>await</c> run on the main thread.
    /// </summary>
    public abstract class WayfoldOperation<T> : CustomYieldInstruction where T : WayfoldOperation<T>
    {
        private Action<T> listeners;

        private protected WayfoldOperation() { }

        /// <summary>Raised when it ends, however it ends; at once if it already has.</summary>
        public event Action<T> completed
        {
            add
            {
                if (HasEnded)
                {
                    value((T)this);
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
                if (!HasEnded)
                {
                    Poll(false);
                }
                return HasEnded;
            }
        }

        /// <summary>Whether it has ended with a result.</summary>
        public bool succeeded { get; private set; }

        /// <inheritdoc/>
        public override bool keepWaiting => !isDone;

        internal bool HasEnded { get; private set; }

        /// <summary>Blocks until it ends, and returns whether it succeeded.</summary>
        public bool Wait()
        {
            while (!HasEnded)
            {
                Poll(true);
            }
            return succeeded;
        }

        /// <summary>Lets <c>await</c> wait for it. That gives the operation itself.</summary>
        public Awaiter GetAwaiter() => new Awaiter((T)this);

        private protected abstract void Poll(bool waits);

        private protected void Finish(bool hasSucceeded)
        {
            (HasEnded, succeeded) = (true, hasSucceeded);
            Helpers.Raise(Helpers.Take(ref listeners), (T)this, null);
        }

        /// <summary>What the compiler uses for <c>await</c>.</summary>
        public readonly struct Awaiter : INotifyCompletion
        {
            private readonly T operation;

            internal Awaiter(T operation) => this.operation = operation;

            /// <summary>Whether there is nothing to wait for.</summary>
            public bool IsCompleted => operation.isDone;

            /// <inheritdoc/>
            public void OnCompleted(Action continuation) => operation.completed += _ => continuation();

            /// <summary>The operation.</summary>
            public T GetResult() => operation;
        }
    }
}
