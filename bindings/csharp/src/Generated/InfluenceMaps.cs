// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    public unsafe partial struct CostGrid
    {
        /// <summary>
        /// Adds an influence map, all zero. It moves and is removed with its grid.
        /// </summary>
        public InfluenceMap AddInfluenceMap(in InfluenceSettings settings)
        {
            InfluenceMapId influenceValue = default;
            fixed (InfluenceSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_influence_add(World.Id, Id, settingsPointer, &influenceValue), owner);
            }
            return new InfluenceMap(owner, influenceValue);
        }

        /// <summary>
        /// Adds an influence map, all zero. It moves and is removed with its grid.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public InfluenceMap AddInfluenceMap()
            => AddInfluenceMap(Core.InfluenceSettings.Default);
    }

    public unsafe partial struct InfluenceMap
    {
        /// <summary>Removes an influence map.</summary>
        public void Remove()
        {
            Library.Check(Imports.wf_influence_remove(World.Id, Id), owner);
        }

        /// <summary>Reads its settings.</summary>
        public InfluenceSettings GetSettings()
        {
            InfluenceSettings settingsValue = default;
            Library.Check(Imports.wf_influence_get_settings(World.Id, Id, &settingsValue, sizeof(InfluenceSettings)), owner);
            return settingsValue;
        }

        /// <summary>Changes its settings.</summary>
        public void SetSettings(in InfluenceSettings settings)
        {
            fixed (InfluenceSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_influence_set_settings(World.Id, Id, settingsPointer), owner);
            }
        }

        /// <summary>Reads every cell, in rows along x. The values of walls mean nothing.</summary>
        public ReadOnlySpan<float> GetValues(ResultList<float> values)
        {
            Require.NotNull(values, nameof(values)).Clear();
            int count;
            while (!TryGetValues(values.Room, out count))
            {
                Require.Grown(values.Grow(count));
            }
            values.Fill(count);
            return values.AsSpan();
        }

        /// <summary>Reads every cell, in rows along x. The values of walls mean nothing.</summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryGetValues(Span<float> values, out int count)
        {
            count = 0;
            bool fitted;
            fixed (float* valuesPointer = values)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_influence_get_values(World.Id, Id, valuesPointer, values.Length, countPointer), owner);
            }
            return fitted;
        }

        /// <summary>Replaces every cell, as to load a saved game.</summary>
        public void SetValues(ReadOnlySpan<float> values)
        {
            fixed (float* valuesPointer = values)
            {
                Library.Check(Imports.wf_influence_set_values(World.Id, Id, valuesPointer, values.Length), owner);
            }
        }

        /// <summary>Gives every cell one value.</summary>
        public void Fill(float value)
        {
            Library.Check(Imports.wf_influence_fill(World.Id, Id, value), owner);
        }

        /// <summary>Applies stamps in order.</summary>
        public void ApplyStamps(ReadOnlySpan<InfluenceStamp> stamps)
        {
            fixed (InfluenceStamp* stampsPointer = stamps)
            {
                Library.Check(Imports.wf_influence_apply_stamps(World.Id, Id, stampsPointer, stamps.Length), owner);
            }
        }

        /// <summary>Multiplies every value by <c>factor</c>, from 0 to 1.</summary>
        public void Decay(float factor)
        {
            Library.Check(Imports.wf_influence_decay(World.Id, Id, factor), owner);
        }

        /// <summary>
        /// Lets values travel round walls, one cell in each of at most 1,024 <c>passes</c>, and
        /// halving every <c>halfDistance</c> metres. A cell takes what reaches it if that is
        /// further from zero than its own.
        /// </summary>
        public void Spread(float halfDistance, int passes)
        {
            Library.Check(Imports.wf_influence_spread(World.Id, Id, halfDistance, passes), owner);
        }

        /// <summary>
        /// Joins another map to this one. Their grids must have the same layout and pose.
        /// </summary>
        public void Combine(in InfluenceTerm term)
        {
            fixed (InfluenceTerm* termPointer = &term)
            {
                Library.Check(Imports.wf_influence_combine(World.Id, Id, termPointer), owner);
            }
        }

        /// <summary>
        /// The value at each point, blended between the open cells round it but never across a
        /// wall. It is zero off the grid and deep inside a wall.
        /// </summary>
        public void Sample(ReadOnlySpan<Vec3> positions, Span<float> values)
        {
            Require.Room(values.Length, nameof(values), positions.Length, nameof(positions));
            fixed (Vec3* positionsPointer = positions)
            fixed (float* valuesPointer = values)
            {
                Library.Check(Imports.wf_influence_sample(World.Id, Id, positionsPointer, positions.Length, valuesPointer), owner);
            }
        }

        /// <summary>Finds the best open cell.</summary>
        public InfluenceCell FindBest(in InfluenceSearch search)
        {
            InfluenceCell cellValue = default;
            fixed (InfluenceSearch* searchPointer = &search)
            {
                Library.Check(Imports.wf_influence_find_best(World.Id, Id, searchPointer, &cellValue), owner);
            }
            return cellValue;
        }
    }
}
