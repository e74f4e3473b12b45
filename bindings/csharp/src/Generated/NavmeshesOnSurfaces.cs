// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    public unsafe partial struct Surface
    {
        /// <summary>
        /// Takes the navmesh of an agent type with no pieces in it and no obstacles carved from
        /// it, which is the one to save.
        /// </summary>
        public Navmesh GetNavmesh(int agentType)
        {
            NavmeshId navmeshValue = default;
            Library.Check(Imports.wf_surface_get_navmesh(World.Id, Id, agentType, &navmeshValue), owner);
            return new Navmesh(navmeshValue);
        }

        /// <summary>
        /// Takes the navmesh that queries and agents of this type use now, with obstacles carved
        /// from it.
        /// </summary>
        public Navmesh GetCarvedNavmesh(int agentType)
        {
            NavmeshId navmeshValue = default;
            Library.Check(Imports.wf_surface_get_carved_navmesh(World.Id, Id, agentType, &navmeshValue), owner);
            return new Navmesh(navmeshValue);
        }

        /// <summary>
        /// Gives a surface ready-made navmeshes, one for each agent type, and waits for their
        /// search tables. If they were baked from its present sources, pass the settings and sizes
        /// used, so that later edits of those sources rebuild tiles.
        /// </summary>
        public void SetNavmeshes(ReadOnlySpan<Navmesh> navmeshes, BakeSettings? settings = default, ReadOnlySpan<AgentSize> sizes = default)
        {
            BakeSettings settingsValue = settings.GetValueOrDefault();
            fixed (ulong* navmeshesPointer = NativeResource.BitsOf(navmeshes, nameof(navmeshes)))
            fixed (AgentSize* sizesPointer = sizes)
            {
                Library.Check(Imports.wf_surface_set_navmeshes(World.Id, Id, (NavmeshId*)navmeshesPointer, navmeshes.Length, settings.HasValue ? &settingsValue : null, sizesPointer, sizes.Length), owner);
            }
            NativeResource.KeepAlive(navmeshes);
        }

        /// <summary>As <c>Surface.SetNavmeshes</c>, as a job.</summary>
        public Job StartSetNavmeshes(ReadOnlySpan<Navmesh> navmeshes, BakeSettings? settings = default, ReadOnlySpan<AgentSize> sizes = default)
        {
            BakeSettings settingsValue = settings.GetValueOrDefault();
            JobId jobValue = default;
            fixed (ulong* navmeshesPointer = NativeResource.BitsOf(navmeshes, nameof(navmeshes)))
            fixed (AgentSize* sizesPointer = sizes)
            {
                Library.Check(Imports.wf_surface_start_set_navmeshes(World.Id, Id, (NavmeshId*)navmeshesPointer, navmeshes.Length, settings.HasValue ? &settingsValue : null, sizesPointer, sizes.Length, &jobValue), owner);
            }
            NativeResource.KeepAlive(navmeshes);
            return new Job(owner, jobValue);
        }

        /// <summary>
        /// Makes the meshes for up to 16 clearances now, and keeps them in place of those that
        /// were last given for this agent type. Queries with such a clearance are then as fast as
        /// on a bake for it, and builds keep the meshes up to date. No query needs this.
        /// </summary>
        public void KeepClearances(int agentType, ReadOnlySpan<float> clearances)
        {
            fixed (float* clearancesPointer = clearances)
            {
                Library.Check(Imports.wf_surface_keep_clearances(World.Id, Id, agentType, clearancesPointer, clearances.Length), owner);
            }
        }

        /// <summary>
        /// With the surface's next build, adds the tiles of <c>part</c> to a navmesh, in place of
        /// any that it has there. On a baked surface, those at which a source has been edited
        /// since the bake are baked again.
        /// </summary>
        public void LoadTiles(int agentType, Navmesh part)
        {
            Library.Check(Imports.wf_surface_load_tiles(World.Id, Id, agentType, Require.NotNull(part, nameof(part)).Id), owner);
            GC.KeepAlive(part);
        }

        /// <summary>
        /// With the surface's next build, removes a range of tiles from all its navmeshes. On a
        /// baked surface, a later edit of a source there bakes the tiles that it touches, and so
        /// brings them back.
        /// </summary>
        public void UnloadTiles(in TileRange range)
        {
            fixed (TileRange* rangePointer = &range)
            {
                Library.Check(Imports.wf_surface_unload_tiles(World.Id, Id, rangePointer), owner);
            }
        }
    }
}
