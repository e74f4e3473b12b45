// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>
    /// How long actors take to respond. A draw is <c>Seconds</c> times the actor's tempo times
    /// jitter, held between the floor and the ceiling, and last of all cut to <c>Rail</c>
    /// times what is left of a running timeout. An actor keeps only its archetype, from which
    /// its tempo is derived at each draw. Start from <c>Default</c>.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct ThinkTime
    {
        private int size;

        /// <summary>The authored mean. Default 1.</summary>
        public float Seconds;

        /// <summary>
        /// Each draw is scaled evenly by up to this either side of 1. From 0, the default, to 1.
        /// </summary>
        public float Jitter;

        /// <summary>
        /// Where a call is given no tempos, archetypes get fixed ones that spread evenly up to
        /// this either side of 1. Archetype 0 gets 1. From 0, the default, to 1.
        /// </summary>
        public float TempoSpread;

        /// <summary>The least, in seconds. Default 0.</summary>
        public float Floor;

        /// <summary>The most, in seconds. Default infinity.</summary>
        public float Ceiling;

        /// <summary>
        /// The share of a running timeout's remainder that a draw may use, from 0 to 1. It
        /// overrules the floor. Default 0.8.
        /// </summary>
        public float Rail;
    }

    /// <summary>
    /// What a think time comes to over a pool of actors, with no timeout running.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct PacingReport
    {
        /// <summary>The average of the pool's tempos.</summary>
        public float MeanTempo;

        private int centred;

        /// <summary>
        /// If true, that is within 1% of 1. If not, the pool is slower or quicker than authored.
        /// </summary>
        public bool Centred
        {
            readonly get => centred != 0;
            set => centred = value ? 1 : 0;
        }

        /// <summary>Seconds that the floor adds to the mean.</summary>
        public float FloorShift;

        /// <summary>Seconds that the ceiling adds to the mean; never above 0.</summary>
        public float CeilingShift;

        /// <summary>The mean of the draws.</summary>
        public float MeanSeconds;
    }

    /// <summary>
    /// Draws that need no world and keep nothing. Each call that takes a generator advances
    /// it.
    /// </summary>
    public static unsafe partial class Chance
    {
        /// <summary>
        /// At most one of a group reacts. Every member rolls against its own chance, from 0 to 1,
        /// and one of those who said yes is drawn evenly. Returns that member's index, or
        /// <c>Constants.None</c>.
        /// </summary>
        public static int ChooseReactor(ReadOnlySpan<float> chances, ref RandomState random)
        {
            Library.EnsureLoaded();
            int reactorValue = default;
            fixed (float* chancesPointer = chances)
            fixed (RandomState* randomPointer = &random)
            {
                Library.Check(Imports.wf_chance_choose_reactor(chancesPointer, chances.Length, randomPointer, &reactorValue));
            }
            return reactorValue;
        }

        /// <summary>How often somebody of such a group reacts.</summary>
        public static float GetReactionRate(ReadOnlySpan<float> chances)
        {
            Library.EnsureLoaded();
            float rateValue = default;
            fixed (float* chancesPointer = chances)
            {
                Library.Check(Imports.wf_chance_get_reaction_rate(chancesPointer, chances.Length, &rateValue));
            }
            return rateValue;
        }

        /// <summary>
        /// Picks evenly, in constant time, among the items that are not among the last
        /// <c>avoidLast</c> picks, which must be fewer than the items. <c>state</c> has one number
        /// more than there are items, and is all zeros at first. It is plain data: save it with
        /// the game.
        /// </summary>
        public static int Pick(Span<int> state, int avoidLast, ref RandomState random)
        {
            Library.EnsureLoaded();
            int itemValue = default;
            fixed (int* statePointer = state)
            fixed (RandomState* randomPointer = &random)
            {
                Library.Check(Imports.wf_chance_pick(statePointer, state.Length, avoidLast, randomPointer, &itemValue));
            }
            return itemValue;
        }
    }

    public unsafe partial struct ThinkTime
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static ThinkTime Default
        {
            get
            {
                Library.EnsureLoaded();
                ThinkTime thinkValue = default;
                Library.Check(Imports.wf_default_think_time(&thinkValue, sizeof(ThinkTime)));
                return thinkValue;
            }
        }

        /// <summary>
        /// Seconds for an actor to think: the value both to wait for and to show. <c>tempos</c>
        /// has the tempo of each archetype, where above 1 is slower, or is empty. <c>remaining</c>
        /// is what is left now of a running timeout, or infinity if there is none.
        /// </summary>
        public readonly float Draw(ReadOnlySpan<float> tempos, int archetype, float remaining, ref RandomState random)
        {
            Library.EnsureLoaded();
            var self = this;
            float secondsValue = default;
            fixed (float* temposPointer = tempos)
            fixed (RandomState* randomPointer = &random)
            {
                Library.Check(Imports.wf_think_time_draw(&self, temposPointer, tempos.Length, archetype, remaining, randomPointer, &secondsValue));
            }
            return secondsValue;
        }

        /// <summary>
        /// Works out, without drawing, what a pool of actors with these archetypes will average.
        /// The mean tempo of a pool of one is that archetype's tempo.
        /// </summary>
        public readonly PacingReport GetReport(ReadOnlySpan<float> tempos, ReadOnlySpan<int> archetypes)
        {
            Library.EnsureLoaded();
            var self = this;
            PacingReport reportValue = default;
            fixed (float* temposPointer = tempos)
            fixed (int* archetypesPointer = archetypes)
            {
                Library.Check(Imports.wf_think_time_get_report(&self, temposPointer, tempos.Length, archetypesPointer, archetypes.Length, &reportValue, sizeof(PacingReport)));
            }
            return reportValue;
        }
    }
}
