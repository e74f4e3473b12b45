using System;
using System.Collections.Generic;
using Wayfold.Core;

namespace Wayfold.Unity
{
    // The library's snapshot makes old handles valid again. These give each component back the handles that it had.
    public static partial class WayfoldWorld
    {
        private static readonly List<WayfoldBehaviour> newcomers = new List<WayfoldBehaviour>();
        private static readonly List<WayfoldBehaviour> departed = new List<WayfoldBehaviour>();

        /// <summary>Records the world, and the state and settings of every enabled component.</summary>
        /// <param name="reused">An earlier snapshot to write over, which is faster and allocates no managed memory.</param>
        /// <exception cref="InvalidOperationException">The game is not playing, or a step is sending its events.</exception>
        public static WayfoldSnapshot TakeSnapshot(WayfoldSnapshot reused = null)
        {
            RequireRest();
            World taken = native;
            WayfoldSnapshot snapshot = reused ?? new WayfoldSnapshot(taken.TakeSnapshot());
            if (reused != null)
            {
                taken.RetakeSnapshot(reused.Native);
            }

            snapshot.Origin = taken;
            snapshot.Members.Clear();
            foreach (Roster roster in rosters)
            {
                roster.CloseGaps();
                foreach (WayfoldBehaviour member in roster.Members)
                {
                    snapshot.Members.Add(member);
                }
            }

            Agents.ReadTransforms();
            ActionDesk.List(snapshot.Actions);
            Keep(snapshot, false);
            return snapshot;
        }

        /// <summary>
        /// Goes back to a snapshot, with the transforms that agents and steered bodies write. Put back the game's
        /// own objects first. A component that was not enabled then joins afresh, and one that no longer is stays away.
        /// </summary>
        /// <exception cref="InvalidOperationException">Its world has ended, or a step is sending its events.</exception>
        public static void Restore(WayfoldSnapshot snapshot)
        {
            if ((snapshot ?? throw new ArgumentNullException(nameof(snapshot))).Native.IsDisposed)
            {
                throw new ObjectDisposedException(nameof(WayfoldSnapshot));
            }

            if (snapshot.Origin != world)
            {
                throw new InvalidOperationException("The snapshot's world has ended with Play mode, or with a change of settings.");
            }

            RequireRest();
            isMidway = true;
            try
            {
                // These call the game's listeners, which may change what is enabled.
                BakeService.Close();
                WayfoldPathRequest.CancelAll();
                ActionDesk.CancelAllBut(snapshot.Actions);
                SetNewcomersAside(snapshot);
                world.Restore(snapshot.Native);
                Recall(snapshot);
                newcomers.ForEach(member => member.Return());
                Prepare();
                ActionDesk.Resume(snapshot.Actions);
            }
            finally
            {
                isMidway = false;
                newcomers.Clear();
                departed.Clear();
            }
        }

        private static void RequireRest()
        {
            if (isMidway)
            {
                throw new InvalidOperationException(
                    "A snapshot cannot be taken or restored from an event of a component. Do so from Update, or from WayfoldWorld.stepped.");
            }
        }

        private static void SetNewcomersAside(WayfoldSnapshot snapshot)
        {
            snapshot.Members.ForEach(member => member.isRecalled = true);
            Tell(member =>
            {
                if (!member.isRecalled)
                {
                    newcomers.Add(member);
                    Withdraw(member);
                }

                member.Dismount();
            });
            snapshot.Members.ForEach(member => member.isRecalled = false);
            newcomers.Reverse();
        }

        // Those that have gone since are recalled too, so that they can take their own things out of the world.
        private static void Recall(WayfoldSnapshot snapshot)
        {
            foreach (WayfoldBehaviour member in snapshot.Members)
            {
                if (!member.IsEnrolled)
                {
                    departed.Add(member);
                }
            }

            Array.ForEach(rosters, roster => roster.Clear());
            snapshot.Members.ForEach(member => rosters[(int)member.Stage].Add(member));
            Keep(snapshot, true);
            departed.Reverse();
            departed.ForEach(member => member.Depart());
            Agents.Seat();
        }

        private static void Keep(WayfoldSnapshot snapshot, bool isReading)
        {
            Ledger ledger = snapshot.Ledger;
            ledger.Open(isReading);
            Steps = ledger.KeepList(Surfaces).Pass(Steps);
            Agents.Keep(ledger);
            WayfoldNavMesh.Keep(ledger);
            WayfoldCrowd.Keep(ledger);
            LinkDirectory.Keep(ledger);
            WayfoldPathRequest.Keep(ledger);
            SenseDesk.Keep(ledger);
            ledger.KeepMap(ActionDesk.Brains);
            foreach (WayfoldBehaviour member in snapshot.Members)
            {
                member.KeepHosts(ledger);
                member.Keep(ledger);
            }
        }
    }
}
