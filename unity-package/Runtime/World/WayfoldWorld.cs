using System;
using System.Collections.Generic;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>
    /// The one world that all components share. It opens when it is first needed, takes one native step a frame in
    /// Play mode, and closes when the mode changes or scripts reload. Use it from the main thread.
    /// </summary>
    public static partial class WayfoldWorld
    {
        private static readonly Roster[] rosters = MakeRosters();
        private static World world;
        private static bool hasStale;
        private static bool isPreparing;
        private static bool isStepping;
        private static bool lacksLibrary;

        /// <summary>A step or a restore has begun, and the components have not all caught up with it.</summary>
        private static bool isMidway;

        private enum Turn { Refresh, Detach, BeforeStep, AfterStep, BeforePhysics }

        /// <summary>Raised after each step, when transforms have been written. It is cleared when Play mode ends.</summary>
        public static event Action<float> stepped;

        /// <summary>
        /// The library's world, for all that the components do not cover. Do not dispose it or step it, and
        /// do not keep it beyond Play mode.
        /// </summary>
        /// <exception cref="InvalidOperationException">The game is not playing.</exception>
        /// <exception cref="LibraryLoadException">The native library is missing or of another release.</exception>
        public static World native
        {
            get
            {
                Library.EnsureLoaded();
                return Application.isPlaying && PrepareQueries() ? world : throw new InvalidOperationException("Wayfold's world exists only in Play mode.");
            }
        }

        /// <summary>Whether a native world exists now.</summary>
        public static bool isOpen => world != null;

        /// <summary>The world as it is, with nothing brought up to date. It may be null.</summary>
        internal static World Current => world;

        internal static AgentTable Agents { get; private set; }

        /// <summary>The surfaces that have a navmesh.</summary>
        internal static List<WayfoldSurface> Surfaces { get; } = new List<WayfoldSurface>();

        /// <summary>Counts steps, so that components can tell whether one has passed.</summary>
        internal static int Steps { get; private set; }

        /// <summary>
        /// Moves everything on. Call it yourself only with <see cref="WayfoldStepMode.Manual"/>.
        /// </summary>
        public static void Step(float seconds)
        {
            if (!(seconds >= 0 && seconds < Helpers.Largest))
            {
                throw new ArgumentOutOfRangeException(nameof(seconds), seconds, "It must be finite and not negative.");
            }
            if (isStepping || isMidway)
            {
                throw new InvalidOperationException("A step cannot be taken from within a step or a restore.");
            }
            if (!Application.isPlaying)
            {
                return;
            }
            isStepping = true;
            try
            {
                using var sample = Profiling.Step.Auto();
                RunStep(seconds);
            }
            finally
            {
                isStepping = isMidway = false;
            }
        }

        private static void RunStep(float seconds)
        {
            PollOperations();
            Helpers.Raise(listeners => listeners?.Invoke(), WayfoldNavMesh.onPreUpdate, null);
            if ((world == null && !hasStale) || !Prepare())
            {
                return;
            }
            ApplyDueChanges(false);

            // The game's listeners may close the world under us.
            World stepping = world;
            isMidway = true;
            foreach (Roster roster in rosters)
            {
                roster.CloseGaps();
                if (roster == rosters[(int)Stage.Agents])
                {
                    Agents?.ReadTransforms();
                }
                GiveTurns(roster, Turn.BeforeStep, seconds);
            }
            if (world == stepping)
            {
                Prepare();
            }
            if (world != stepping)
            {
                return;
            }
            SenseDesk.AnswerRays(world);
            using (Profiling.Simulate.Auto())
            {
                world.Step(seconds);
            }
            Steps++;
            Profiling.Count(world, Agents.Count);
            Surfaces.ForEach(surface => surface.EndFrame());
            Agents.WriteTransforms();
            using (Profiling.Events.Auto())
            {
                Agents.RaiseEvents();
                SenseDesk.RaiseEvents();
                ActionDesk.RaiseEvents();
            }
            foreach (Roster roster in rosters)
            {
                GiveTurns(roster, Turn.AfterStep, seconds);
            }
            isMidway = false;
            Helpers.Raise(stepped, seconds, null);
        }

        internal static void PollOperations()
        {
            BakeService.PollAll();
            WayfoldPathRequest.PollAll();
        }

        /// <summary>Takes the place of the step in a frame, when the step comes at another time.</summary>
        internal static void PassFrame()
        {
            PollOperations();
            if (world != null && !WayfoldSettings.current.lockstep && Prepare())
            {
                Surfaces.ForEach(surface => surface.EndFrame());
            }
        }

        internal static void BeforePhysics(float seconds)
        {
            foreach (Roster roster in rosters)
            {
                GiveTurns(roster, Turn.BeforePhysics, seconds);
            }
        }

        /// <summary>Opens the world and brings stale components up to date. False if there can be no world.</summary>
        internal static bool Prepare()
        {
            if (hasStale && !isPreparing && AdmitAgentTypes())
            {
                CloseNative();
            }
            if (world == null && !Open())
            {
                return false;
            }
            if (hasStale && !isPreparing)
            {
                using var sample = Profiling.Refresh.Auto();
                isPreparing = true;
                while (hasStale)
                {
                    hasStale = false;
                    Array.ForEach(rosters, roster => RefreshStale(roster));
                }
                isPreparing = false;
            }
            return true;
        }

        /// <summary>Returns whether a surface brings a new agent type. Every surface has a navmesh for every type, so the world must then start afresh.</summary>
        private static bool AdmitAgentTypes()
        {
            bool isNew = false;
            foreach (WayfoldBehaviour member in rosters[(int)Stage.Surfaces].Stale)
            {
                isNew |= member.IsEnrolled && member is WayfoldSurface surface && surface.AdmitAgentTypes();
            }
            return isNew;
        }

        /// <summary>As <see cref="Prepare"/>, and the holes, links and pieces that a query should see are there.</summary>
        internal static bool PrepareQueries()
        {
            if (!Prepare())
            {
                return false;
            }
            if (!isPreparing)
            {
                FollowEditor();
                ApplyDueChanges(true);
            }
            return true;
        }

        internal static void ApplyDueChanges(bool isQuery)
        {
            for (int index = 0; index < Surfaces.Count; index++)
            {
                Surfaces[index].ApplyDueChanges(isQuery);
            }
        }

        /// <summary>Waits for new pieces. One that looks for its ground must not take that of a neighbour instead.</summary>
        internal static void AwaitPieces() => Surfaces.ForEach(surface => surface.AwaitPieces());

        // Outside Play mode no step notices what has been moved. Every change counts as a first one, and so is waited for.
        private static void FollowEditor()
        {
            if (!Application.isPlaying)
            {
                GiveTurns(rosters[(int)Stage.Surfaces], Turn.BeforeStep, 0);
                GiveTurns(rosters[(int)Stage.Fixtures], Turn.BeforeStep, 0);
                Prepare();
            }
        }

        private static void RefreshStale(Roster roster)
        {
            while (roster.Stale.Count > 0)
            {
                WayfoldBehaviour member = roster.Stale.Dequeue();
                member.isQueued = false;
                if (member.IsEnrolled)
                {
                    GiveTurn(member, Turn.Refresh, 0);
                }
            }
        }

        private static void GiveTurns(Roster roster, Turn turn, float seconds)
        {
            for (int index = 0; index < roster.Members.Count && world != null; index++)
            {
                if (roster.Members[index] is WayfoldBehaviour member)
                {
                    GiveTurn(member, turn, seconds);
                }
            }
        }

        // One component with a bad value must not stop the others.
        private static void GiveTurn(WayfoldBehaviour member, Turn turn, float seconds)
        {
            try
            {
                switch (turn)
                {
                    case Turn.Refresh: member.Refresh(); break;
                    case Turn.Detach: member.Detach(); break;
                    case Turn.BeforeStep: member.BeforeStep(seconds); break;
                    case Turn.AfterStep: member.AfterStep(seconds); break;
                    default: member.BeforePhysics(seconds); break;
                }
            }
            catch (Exception refusal) when (refusal is WayfoldException || refusal.GetType() == typeof(InvalidOperationException))
            {
                Debug.LogError($"{member.GetType().Name} \"{member.name}\": {refusal.Message}", member);
            }
            catch (Exception exception)
            {
                Debug.LogException(exception, member);
            }
        }

        internal static void Enrol(WayfoldBehaviour member)
        {
            if (!member.IsEnrolled)
            {
                rosters[(int)member.Stage].Add(member);
                Queue(member);
                Lifetime.Begin();
            }
        }

        internal static void Withdraw(WayfoldBehaviour member)
        {
            if (member.IsEnrolled)
            {
                rosters[(int)member.Stage].Remove(member);
                GiveTurn(member, Turn.Detach, 0);
            }
        }

        internal static void Queue(WayfoldBehaviour member)
        {
            if (member.IsEnrolled && !member.isQueued)
            {
                member.isQueued = hasStale = true;
                rosters[(int)member.Stage].Stale.Enqueue(member);
            }
        }

        /// <summary>The enabled components of a stage, with nulls among them.</summary>
        internal static List<WayfoldBehaviour> Members(Stage stage) => rosters[(int)stage].Members;

        internal static void Tell(Action<WayfoldBehaviour> tell)
        {
            for (int stage = rosters.Length - 1; stage >= 0; stage--)
            {
                for (int index = 0; index < rosters[stage].Members.Count; index++)
                {
                    if (rosters[stage].Members[index] is WayfoldBehaviour member)
                    {
                        tell(member);
                    }
                }
            }
        }

        /// <summary>Whether the game is 2D: there is a surface, and every one lies in XY.</summary>
        internal static bool IsFlat => Surfaces.Count > 0 && Surfaces.TrueForAll(surface => surface.IsFlat);

        internal static WayfoldSurface SurfaceOf(SurfaceId id)
        {
            foreach (WayfoldSurface surface in Surfaces)
            {
                if (surface.Handle.Id.Bits == id.Bits)
                {
                    return surface;
                }
            }
            return null;
        }

        private static bool Open()
        {
            if (Lifetime.IsEnding || lacksLibrary)
            {
                return false;
            }
            try
            {
                world = Create(WayfoldSettings.current.lockstep && Application.isPlaying);
            }
            catch (LibraryLoadException exception)
            {
                // Said once, and not by every agent in every frame.
                lacksLibrary = true;
                Debug.LogError(exception.Message);
                return false;
            }
            Agents = new AgentTable(world);
            SenseDesk.Open(world);
            Lifetime.Begin();
            return true;
        }

        internal static World Create(bool lockstep)
        {
            WorldSettings settings = WorldSettings.Default;
            (settings.WorkerThreads, settings.Lockstep) = (WayfoldSettings.current.Threads, lockstep);
            (settings.WorkBudget, settings.SpreadJobs) = (Math.Max(1, WayfoldSettings.current.workBudget), WayfoldSettings.current.spreadJobs);
            return World.Create(settings);
        }

        /// <summary>Whether a component's failure to join has been explained already, or no longer matters.</summary>
        internal static bool IsSilent => lacksLibrary || Lifetime.IsEnding;

        /// <summary>Frees all native things and joins all threads. Enabled components would join a new world.</summary>
        internal static void Close()
        {
            BakeService.Close();
            CloseNative();
            WayfoldNavMesh.ForgetSettings();
            AgentTypesInUse.ForgetUnlisted();
        }

        /// <summary>Bakes have a world of their own, and go on.</summary>
        private static void CloseNative()
        {
            WayfoldPathRequest.CancelAll();
            if (world != null)
            {
                Tell(member => GiveTurn(member, Turn.Detach, 0));
                Tell(member => member.MarkStale());
                SenseDesk.Close();
                ActionDesk.Close();
                WayfoldCrowd.Close();
                Agents.Dispose();
                Agents = null;
                Helpers.Take(ref world).Dispose();
            }
        }

        /// <summary>Drops what one play session has left, for the next may have the same statics.</summary>
        internal static void EndSession()
        {
            WayfoldSettings.current = null;
            WayfoldNavMesh.EndSession();
            Holders.EndSession();
            (stepped, lacksLibrary) = (null, false);
            Tidy();
        }

        internal static void Tidy() => Array.ForEach(rosters, roster => roster.Tidy());

        private static Roster[] MakeRosters()
        {
            var made = new Roster[Enum.GetValues(typeof(Stage)).Length];
            for (int index = 0; index < made.Length; index++)
            {
                made[index] = new Roster();
            }
            return made;
        }
    }
}
