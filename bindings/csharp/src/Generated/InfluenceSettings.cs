// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>How a stamp weakens towards its rim.</summary>
    public enum StampFalloff
    {
        /// <summary>Evenly, to zero.</summary>
        Linear = 0,

        /// <summary>Not at all.</summary>
        Constant = 1,

        /// <summary>Quickly at first: the square of the linear falloff.</summary>
        Quadratic = 2,

        /// <summary>Slowly at the middle and at the rim.</summary>
        Smooth = 3,
    }

    /// <summary>How a new value joins the one that a cell has.</summary>
    public enum Combination
    {
        /// <summary>Their sum.</summary>
        Add = 0,

        /// <summary>Their product.</summary>
        Multiply = 1,

        /// <summary>The lower.</summary>
        Minimum = 2,

        /// <summary>The higher.</summary>
        Maximum = 3,

        /// <summary>The new one.</summary>
        Replace = 4,

        /// <summary>
        /// The one that is further from zero, or the new one if they are as far. Doing it again
        /// changes nothing, so it suits a source that stamps in every frame.
        /// </summary>
        Hold = 5,
    }

    /// <summary>
    /// What each step of the world does to an influence map. By default, nothing. Start from
    /// <c>Default</c>.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct InfluenceSettings
    {
        private int size;

        /// <summary>Seconds in which every value halves. Default infinity.</summary>
        public float HalfLife;

        /// <summary>
        /// Metres a second at which values spread, up to 32 cells a step. Default 0.
        /// </summary>
        public float SpreadSpeed;

        /// <summary>Metres of spreading in which a value halves. Default 4.</summary>
        public float HalfDistance;

        private int drawn;

        /// <summary>If true, <c>World.Draw</c> shows it. Default true.</summary>
        public bool Drawn
        {
            readonly get => drawn != 0;
            set => drawn = value ? 1 : 0;
        }
    }

    /// <summary>
    /// Influence round a point. Its distances are walked round walls, to within about 8%. The
    /// cell that it is in gets its full strength. From inside a wall it comes out at the
    /// nearest open cells. Start from <c>Default</c>.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct InfluenceStamp
    {
        private int size;

        /// <summary>Its position.</summary>
        public Vec3 Position;

        /// <summary>Metres to its rim. Default 5.</summary>
        public float Radius;

        /// <summary>Its value at the middle. It may be negative. Default 1.</summary>
        public float Strength;

        /// <summary>Default linear.</summary>
        public StampFalloff Falloff;

        /// <summary>What it does to the cells that it reaches. By default it adds.</summary>
        public Combination Combination;
    }

    /// <summary>The bare id of one <c>InfluenceMap</c>, for arrays and native memory.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct InfluenceMapId : IEquatable<InfluenceMapId>
    {
        private readonly ulong id;

        /// <summary>Takes the bits of an id, as from <see cref="Bits"/>.</summary>
        public InfluenceMapId(ulong bits) => id = bits;

        /// <summary>The id as the C API has it. It may differ from run to run.</summary>
        public ulong Bits => id;

        /// <summary>Whether this is the default, which stands for none.</summary>
        public bool IsNull => id == 0;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(InfluenceMapId left, InfluenceMapId right) => left.id == right.id;

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(InfluenceMapId left, InfluenceMapId right) => left.id != right.id;

        /// <inheritdoc/>
        public bool Equals(InfluenceMapId other) => id == other.id;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is InfluenceMapId other && id == other.id;

        /// <inheritdoc/>
        public override int GetHashCode() => id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"InfluenceMap {id:x}";
    }

    /// <summary>An influence map.</summary>
    public readonly unsafe partial struct InfluenceMap : IEquatable<InfluenceMap>
    {
        private readonly World owner;

        /// <summary>Joins an id to the <see cref="Core.World"/> that it came from.</summary>
        public InfluenceMap(World owner, InfluenceMapId id)
        {
            this.owner = Require.NotNull(owner, nameof(owner));
            Id = id;
        }

        /// <summary>The bare id, as batches and results have it.</summary>
        public InfluenceMapId Id { get; }

        /// <summary>What it belongs to.</summary>
        public World World => owner ?? throw Require.Unassigned(nameof(InfluenceMap));

        /// <summary>Whether this is the default, which stands for none. One that was removed is not.</summary>
        public bool IsNull => Id.IsNull;

        /// <summary>Takes the bare id.</summary>
        public static implicit operator InfluenceMapId(InfluenceMap handle) => handle.Id;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(InfluenceMap left, InfluenceMap right) => left.Equals(right);

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(InfluenceMap left, InfluenceMap right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(InfluenceMap other) => Id == other.Id && (IsNull || owner == other.owner);

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is InfluenceMap other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => Id.ToString();
    }

    /// <summary>Another map, and how it is to join one. Start from <c>Default</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct InfluenceTerm
    {
        private int size;

        /// <summary>By default it adds.</summary>
        public Combination Combination;

        /// <summary>The other map. It may be the same one.</summary>
        public InfluenceMapId Map;

        /// <summary>Multiplies the other map's values first. Default 1.</summary>
        public float Weight;

        private int reserved;
    }

    /// <summary>Which cell is the best. Start from <c>Default</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct InfluenceSearch
    {
        private int size;

        private int lowest;

        /// <summary>If true, the lowest value is best, not the highest. Default false.</summary>
        public bool Lowest
        {
            readonly get => lowest != 0;
            set => lowest = value ? 1 : 0;
        }

        /// <summary>Where the walk starts. Of equal cells, the nearest wins.</summary>
        public Vec3 Centre;

        /// <summary>
        /// Metres of walking round walls. With infinity, the default, every open cell counts, and
        /// the centre is ignored.
        /// </summary>
        public float Radius;
    }

    /// <summary>The cell that a search chose, if there is one.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct InfluenceCell
    {
        /// <summary>Its centre.</summary>
        public Vec3 Position;

        /// <summary>Its value.</summary>
        public float Value;

        private int found;

        /// <summary>Whether there is one. Without it the rest is zero.</summary>
        public bool Found
        {
            readonly get => found != 0;
            set => found = value ? 1 : 0;
        }
    }

    public unsafe partial struct InfluenceSearch
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static InfluenceSearch Default
        {
            get
            {
                Library.EnsureLoaded();
                InfluenceSearch searchValue = default;
                Library.Check(Imports.wf_default_influence_search(&searchValue, sizeof(InfluenceSearch)));
                return searchValue;
            }
        }
    }

    public unsafe partial struct InfluenceSettings
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static InfluenceSettings Default
        {
            get
            {
                Library.EnsureLoaded();
                InfluenceSettings settingsValue = default;
                Library.Check(Imports.wf_default_influence_settings(&settingsValue, sizeof(InfluenceSettings)));
                return settingsValue;
            }
        }
    }

    public unsafe partial struct InfluenceStamp
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static InfluenceStamp Default
        {
            get
            {
                Library.EnsureLoaded();
                InfluenceStamp stampValue = default;
                Library.Check(Imports.wf_default_influence_stamp(&stampValue, sizeof(InfluenceStamp)));
                return stampValue;
            }
        }
    }

    public unsafe partial struct InfluenceTerm
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static InfluenceTerm Default
        {
            get
            {
                Library.EnsureLoaded();
                InfluenceTerm termValue = default;
                Library.Check(Imports.wf_default_influence_term(&termValue, sizeof(InfluenceTerm)));
                return termValue;
            }
        }
    }
}
