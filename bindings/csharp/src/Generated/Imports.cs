// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    public static unsafe partial class Imports
    {
        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int wf_abi_version();

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_last_error(byte* text, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_bounds_to_local(WorldBounds* bounds, RigidPose* pose, LocalBounds* result);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_bounds_to_world(LocalBounds* bounds, RigidPose* pose, WorldBounds* result);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_world_settings(WorldSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_world_create(WorldSettings* settings, WorldId* world);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_world_destroy(WorldId world);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_world_step(WorldId world, float timeStep);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_world_get_tick(WorldId world, ulong* tick);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_world_get_statistics(WorldId world, Statistics* statistics, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_world_get_state_hash(WorldId world, ulong* hash);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_surface_settings(SurfaceSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_surface_add(WorldId world, SurfaceSettings* settings, SurfaceId* surface);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_surface_remove(WorldId world, SurfaceId surface);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_surface_get_settings(WorldId world, SurfaceId surface, SurfaceSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_surface_set_settings(WorldId world, SurfaceId surface, SurfaceSettings* settings);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_surface_set_pose(WorldId world, SurfaceId surface, RigidPose* pose);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_surface_get_info(WorldId world, SurfaceId surface, SurfaceInfo* info, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_surface_get_failure(WorldId world, SurfaceId surface, byte* text, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_source_settings(SourceSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_source_add_mesh(WorldId world, SurfaceId surface, Vec3* vertices, int vertexCount, int* indices, int indexCount, SourceSettings* settings, SourceId* source);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_source_add_cuboid(WorldId world, SurfaceId surface, Vec3 halfExtents, SourceSettings* settings, SourceId* source);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_source_add_sphere(WorldId world, SurfaceId surface, float radius, SourceSettings* settings, SourceId* source);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_source_add_capsule(WorldId world, SurfaceId surface, float radius, float height, SourceSettings* settings, SourceId* source);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_source_add_cylinder(WorldId world, SurfaceId surface, float radius, float height, SourceSettings* settings, SourceId* source);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_source_add_convex_hull(WorldId world, SurfaceId surface, Vec3* points, int pointCount, SourceSettings* settings, SourceId* source);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_source_add_heightfield(WorldId world, SurfaceId surface, int columns, int rows, Vec2 spacing, float* heights, int heightCount, SourceSettings* settings, SourceId* source);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_source_add_outline(WorldId world, SurfaceId surface, Vec2* points, int pointCount, int* ringSizes, int ringCount, SourceSettings* settings, SourceId* source);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_source_add_grid(WorldId world, SurfaceId surface, int columns, int rows, float cellSide, byte* cells, int cellCount, SourceSettings* settings, SourceId* source);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_source_set_transform(WorldId world, SourceId source, Affine* transform);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_source_remove(WorldId world, SourceId source);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_agent_size(AgentSize* agentSize, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_bake_settings(BakeSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_surface_bake(WorldId world, SurfaceId surface, BakeSettings* settings, AgentSize* sizes, int sizeCount);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_surface_start_bake(WorldId world, SurfaceId surface, BakeSettings* settings, AgentSize* sizes, int sizeCount, JobId* job);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_surface_rebuild(WorldId world, SurfaceId surface);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_surface_start_rebuild(WorldId world, SurfaceId surface, JobId* job);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_job_poll(WorldId world, JobId job, JobStatus* status, float* progress);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_job_wait(WorldId world, JobId job);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_job_cancel(WorldId world, JobId job);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_job_release(WorldId world, JobId job);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_obstacle_settings(ObstacleSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_obstacle_add_cuboid(WorldId world, SurfaceId surface, Vec3 halfExtents, ObstacleSettings* settings, ObstacleId* obstacle);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_obstacle_add_cylinder(WorldId world, SurfaceId surface, float radius, float height, ObstacleSettings* settings, ObstacleId* obstacle);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_obstacle_add_convex_hull(WorldId world, SurfaceId surface, Vec3* points, int pointCount, ObstacleSettings* settings, ObstacleId* obstacle);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_obstacle_set_transform(WorldId world, ObstacleId obstacle, Affine* transform);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_obstacle_set_area(WorldId world, ObstacleId obstacle, int area);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_obstacle_remove(WorldId world, ObstacleId obstacle);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_link_settings(LinkSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_link_add(WorldId world, SurfaceId startSurface, SurfaceId endSurface, LinkSettings* settings, LinkId* link);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_link_set(WorldId world, LinkId link, SurfaceId startSurface, SurfaceId endSurface, LinkSettings* settings);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_link_get_settings(WorldId world, LinkId link, LinkSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_link_get_start_surface(WorldId world, LinkId link, SurfaceId* surface);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_link_get_end_surface(WorldId world, LinkId link, SurfaceId* surface);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_get_awaited_link(WorldId world, AgentId agent, LinkId* link);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_link_remove(WorldId world, LinkId link);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_link_set_enabled(WorldId world, LinkId link, int enabled);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_link_get_attachment(WorldId world, LinkId link, int agentType, int* startAttached, int* endAttached);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_surface_get_generated_links(WorldId world, SurfaceId surface, int agentType, GeneratedLink* links, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_import_settings(ImportSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_navmesh_import(Vec3* vertices, int vertexCount, int* indices, int indexCount, int* polygonSizes, byte* areas, int polygonCount, ImportSettings* settings, NavmeshId* navmesh);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_navmesh_from_bytes(byte* bytes, int count, NavmeshId* navmesh);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_navmesh_to_bytes(NavmeshId navmesh, byte* bytes, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_navmesh_load(byte* path, NavmeshId* navmesh);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_navmesh_save(NavmeshId navmesh, byte* path);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_navmesh_merge(NavmeshId* parts, int count, NavmeshId* result);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_navmesh_only_tiles(NavmeshId navmesh, TileRange* range, NavmeshId* result);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_navmesh_without_tiles(NavmeshId navmesh, TileRange* range, NavmeshId* result);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_navmesh_get_info(NavmeshId navmesh, NavmeshInfo* info, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_navmesh_get_polygons(NavmeshId navmesh, Polygon* polygons, int polygonCapacity, int* polygonCount, Corner* corners, int cornerCapacity, int* cornerCount);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_navmesh_destroy(NavmeshId navmesh);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_surface_get_navmesh(WorldId world, SurfaceId surface, int agentType, NavmeshId* navmesh);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_surface_get_carved_navmesh(WorldId world, SurfaceId surface, int agentType, NavmeshId* navmesh);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_surface_set_navmeshes(WorldId world, SurfaceId surface, NavmeshId* navmeshes, int navmeshCount, BakeSettings* settings, AgentSize* sizes, int sizeCount);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_surface_start_set_navmeshes(WorldId world, SurfaceId surface, NavmeshId* navmeshes, int navmeshCount, BakeSettings* settings, AgentSize* sizes, int sizeCount, JobId* job);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_surface_keep_clearances(WorldId world, SurfaceId surface, int agentType, float* clearances, int count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_surface_load_tiles(WorldId world, SurfaceId surface, int agentType, NavmeshId part);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_surface_unload_tiles(WorldId world, SurfaceId surface, TileRange* range);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_piece_settings(PieceSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_piece_add(WorldId world, SurfaceId surface, NavmeshId* navmeshes, int navmeshCount, PieceSettings* settings, PieceId* piece);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_piece_set_pose(WorldId world, PieceId piece, RigidPose* pose);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_piece_remove(WorldId world, PieceId piece);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_query_settings(QuerySettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_query_nearest_points(WorldId world, Vec3* positions, int count, QuerySettings* settings, MeshPoint* points, SurfaceId* surfaces);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_query_ground(WorldId world, Vec3* positions, int count, QuerySettings* settings, MeshPoint* points);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_query_areas(WorldId world, Vec3* positions, int count, QuerySettings* settings, int* areas);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_query_nearest_walls(WorldId world, Vec3* positions, int count, float maxDistance, QuerySettings* settings, MeshHit* hits);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_query_raycasts(WorldId world, Segment* segments, int count, QuerySettings* settings, MeshHit* hits);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_query_move_along(WorldId world, Segment* segments, int count, QuerySettings* settings, MeshPoint* points);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_query_reachable(WorldId world, Segment* segments, int count, QuerySettings* settings, int* flags);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_query_random_points(WorldId world, RandomState* random, int count, QuerySettings* settings, MeshPoint* points);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_query_random_points_near(WorldId world, Vec3 centre, float radius, RandomState* random, int count, QuerySettings* settings, MeshPoint* points);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_query_path(WorldId world, Vec3 start, Vec3 goal, QuerySettings* settings, PathResult* path, PathPoint* points, int pointCapacity, int* pointCount);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_query_paths(WorldId world, Segment* segments, int count, QuerySettings* settings, PathResult* paths, PathPoint* points, int pointCapacity, int* pointCount);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_query_start_paths(WorldId world, Segment* segments, int count, QuerySettings* settings, JobId* job);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_job_get_paths(WorldId world, JobId job, PathResult* paths, int pathCapacity, int* pathCount, PathPoint* points, int pointCapacity, int* pointCount);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_agent_settings(AgentSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_add(WorldId world, SurfaceId surface, Vec3 position, AgentSettings* settings, AgentId* agent);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agents_add(WorldId world, SurfaceId surface, Vec3* positions, int count, AgentSettings* settings, AgentId* agents);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_remove(WorldId world, AgentId agent);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agents_remove(WorldId world, AgentId* agents, int count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_world_get_agents(WorldId world, AgentId* agents, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_get_settings(WorldId world, AgentId agent, AgentSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_set_settings(WorldId world, AgentId agent, AgentSettings* settings);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_get_state(WorldId world, AgentId agent, AgentState* state);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agents_get_states(WorldId world, AgentId* agents, int count, AgentState* states);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agents_get_motion(WorldId world, AgentId* agents, int count, Vec3* positions, Vec3* velocities, Vec3* headings);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agents_get_real_velocities(WorldId world, AgentId* agents, int count, Vec3* velocities);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agents_get_remaining_distances(WorldId world, AgentId* agents, int count, float* distances);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agents_set_positions(WorldId world, AgentId* agents, int count, Vec3* positions);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agents_set_headings(WorldId world, AgentId* agents, int count, Vec3* headings);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_get_path(WorldId world, AgentId agent, Vec3* points, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_get_link_progress(WorldId world, AgentId agent, LinkProgress* progress, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_finish_link(WorldId world, AgentId agent);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_go_to(WorldId world, AgentId agent, Vec3 goal);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agents_go_to(WorldId world, AgentId* agents, int count, Vec3* goals);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_chase_position(WorldId world, AgentId agent, Vec3 target);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_chase_point(WorldId world, AgentId agent, Vec3 target, Vec3 targetVelocity);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_chase_agent(WorldId world, AgentId agent, AgentId target);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_follow_route(WorldId world, AgentId agent, Vec3* points, int count, int looped);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_cancel_order(WorldId world, AgentId agent);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_stop(WorldId world, AgentId agent);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_resume(WorldId world, AgentId agent);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_warp(WorldId world, AgentId agent, Vec3 position);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_push(WorldId world, AgentId agent, Vec3 velocity);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_set_velocity(WorldId world, AgentId agent, Vec3 velocity);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_drive(WorldId world, AgentId agent, Vec3 velocity);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_stop_driving(WorldId world, AgentId agent);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_get_plan(WorldId world, AgentId agent, AgentPlan* plan, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_get_path_ahead(WorldId world, AgentId agent, Vec3* points, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_formation(Formation* formation, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agents_move_group(WorldId world, AgentId* agents, int count, Vec3 goal, Vec3 facing, Formation* formation, Vec3* slots);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_formation_lay_out(Formation* formation, Vec3 centre, Vec3 facing, Vec3* slots, int count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_formation_assign_slots(Vec3* positions, Vec3* slots, int count, int* assigned);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_blocker_settings(BlockerSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_blocker_add(WorldId world, SurfaceId surface, BlockerSettings* settings, BlockerId* blocker);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_blocker_set_settings(WorldId world, BlockerId blocker, BlockerSettings* settings);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_blocker_remove(WorldId world, BlockerId blocker);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_tracker_update(Tracker* tracker, Vec3 position, float timeStep, float teleportSpeed);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_world_get_events(WorldId world, WorldEvent* events, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_world_draw(WorldId world, int topics, int agentType, DebugLine* lines, int lineCapacity, int* lineCount, DebugTriangle* triangles, int triangleCapacity, int* triangleCount);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_body(SteeringBody* body, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_behaviour(SteeringBehaviour* behaviour, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_steering_shape(SteeringShape* shape, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_steering_settings(SteeringSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_steering_create(SteeringSettings* settings, int workerThreads, SteeringId* steering);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_steering_destroy(SteeringId steering);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_steering_get_settings(SteeringId steering, SteeringSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_steering_set_settings(SteeringId steering, SteeringSettings* settings);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_steering_set_shapes(SteeringId steering, SteeringShape* shapes, int count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_steering_set_paths(SteeringId steering, Vec3* points, int pointCount, int* pathSizes, int* looped, int pathCount);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_steering_get_feelers(SteeringId steering, SteeringBody* bodies, int bodyCount, Feeler* feelers, int feelerCapacity, int* feelerCount);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_steering_steer(SteeringId steering, SteeringBody* bodies, int bodyCount, SteeringBehaviour* behaviours, int behaviourCount, FeelerHit* hits, int hitCount, float timeStep, Steered* results);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_steering_get_forces(SteeringId steering, Vec3* forces, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_steering_avoid(SteeringId steering, SteeringBody* bodies, int count, Vec3* preferred, float timeStep, Vec3* safe);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_steering_move(SteeringId steering, SteeringBody* bodies, int count, Vec3* wishes, float timeStep);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_steering_draw(SteeringId steering, SteeringBody* bodies, int bodyCount, int topics, DebugLine* lines, int lineCapacity, int* lineCount);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_grid_add(WorldId world, SurfaceId surface, CellLayout* layout, byte* costs, int costCount, CostGridId* grid);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_grid_add_from_tiles(WorldId world, SurfaceId surface, CellLayout* layout, int* tiles, int tileCount, byte* tileCosts, int tileCostCount, CostGridId* grid);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_grid_add_from_navmesh(WorldId world, float cellSize, float height, QuerySettings* settings, CostGridId* grid);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_grid_add_from_navmesh_with_layout(WorldId world, CellLayout* layout, QuerySettings* settings, CostGridId* grid);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_grid_remove(WorldId world, CostGridId grid);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_grid_get_layout(WorldId world, CostGridId grid, CellLayout* layout);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_grid_set_costs(WorldId world, CostGridId grid, CellRange range, byte* costs, int costCount);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_grid_get_costs(WorldId world, CostGridId grid, CellRange range, byte* costs, int costCount);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_footprint_shape(FootprintShape* shape, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_footprint_add(WorldId world, CostGridId grid, FootprintShape* shape, Vec3* corners, int cornerCount, FootprintId* footprint);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_footprint_set(WorldId world, FootprintId footprint, FootprintShape* shape, Vec3* corners, int cornerCount);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_footprint_remove(WorldId world, FootprintId footprint);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_spawn_settings(SpawnSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_footprint_get_spawn_positions(WorldId world, FootprintId producer, SpawnSettings* settings, Vec3* positions, int count, Vec3* facing);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_grid_field_settings(GridFieldSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_field_add_on_grid(WorldId world, CostGridId grid, GridFieldSettings* settings, FlowFieldId* field);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_field_add_on_navmesh(WorldId world, QuerySettings* settings, FlowFieldId* field);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_field_remove(WorldId world, FlowFieldId field);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_field_get_info(WorldId world, FlowFieldId field, FlowFieldInfo* info, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_field_get_goals(WorldId world, FlowFieldId field, Vec3* goals, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_field_sample(WorldId world, FlowFieldId field, Vec3* positions, int count, FlowSample* samples);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agents_follow_field(WorldId world, AgentId* agents, int count, FlowFieldId field);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_lane_settings(LaneSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_field_start_to_points(WorldId world, FlowFieldId field, Vec3* goals, int count, JobId* job);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_field_start_to_footprint(WorldId world, FlowFieldId field, FootprintId footprint, JobId* job);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_field_start_along_lane(WorldId world, FlowFieldId field, Vec3* route, int count, LaneSettings* settings, JobId* job);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_field_start_repair(WorldId world, FlowFieldId field, JobId* job);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_order(AgentOrder* order, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_get_order(WorldId world, AgentId agent, AgentOrder* order, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_get_route(WorldId world, AgentId agent, Vec3* points, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_set_order(WorldId world, AgentId agent, AgentOrder* order, Vec3* points, int count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_occluder_settings(OccluderSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_occluder_add_level(WorldId world, SurfaceId surface, OccluderSettings* settings, OccluderId* occluder);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_occluder_add_cuboid(WorldId world, SurfaceId surface, Vec3 halfExtents, Affine* transform, OccluderSettings* settings, OccluderId* occluder);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_occluder_add_mesh(WorldId world, SurfaceId surface, Vec3* vertices, int vertexCount, int* indices, int indexCount, Affine* transform, OccluderSettings* settings, OccluderId* occluder);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_occluder_add_outline(WorldId world, SurfaceId surface, Vec2* points, int pointCount, Affine* transform, OccluderSettings* settings, OccluderId* occluder);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_occluder_add_sources(WorldId world, SurfaceId surface, SourceId* sources, int sourceCount, Affine* transform, OccluderSettings* settings, OccluderId* occluder);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_occluder_add_copy(WorldId world, SurfaceId surface, OccluderId original, Affine* transform, OccluderSettings* settings, OccluderId* occluder);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_occluder_set_transform(WorldId world, OccluderId occluder, Affine* transform);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_occluder_get_settings(WorldId world, OccluderId occluder, OccluderSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_occluder_set_settings(WorldId world, OccluderId occluder, OccluderSettings* settings);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_occluder_remove(WorldId world, OccluderId occluder);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_query_occlusion(WorldId world, Segment* lines, int count, int layers, byte* blocked);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_query_obstruction(WorldId world, Vec3 from, Vec3 to, int layers, Obstruction* obstruction);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_target_settings(TargetSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_target_add(WorldId world, Vec3 position, TargetSettings* settings, TargetId* target);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_add_target(WorldId world, AgentId agent, TargetSettings* settings, TargetId* target);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_target_get_settings(WorldId world, TargetId target, TargetSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_target_set_settings(WorldId world, TargetId target, TargetSettings* settings);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_targets_place(WorldId world, TargetId* targets, Vec3* positions, Vec3* velocities, int count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_target_remove(WorldId world, TargetId target);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_sensor_settings(SensorSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_sensor_add(WorldId world, Vec3 position, Vec3 forward, SensorSettings* settings, SensorId* sensor);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_agent_add_sensor(WorldId world, AgentId agent, SensorSettings* settings, SensorId* sensor);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_sensor_get_settings(WorldId world, SensorId sensor, SensorSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_sensor_set_settings(WorldId world, SensorId sensor, SensorSettings* settings);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_sensors_place(WorldId world, SensorId* sensors, Vec3* positions, Vec3* forwards, int count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_sensor_aim(WorldId world, SensorId sensor, Vec3 forward);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_sensor_follow_heading(WorldId world, SensorId sensor);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_sensor_remove(WorldId world, SensorId sensor);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_sense_settings(SenseSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_world_get_sense_settings(WorldId world, SenseSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_world_set_sense_settings(WorldId world, SenseSettings* settings);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_world_get_sense_statistics(WorldId world, SenseStatistics* statistics, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_world_get_sensor_rays(WorldId world, SensorRay* rays, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_world_answer_sensor_rays(WorldId world, byte* blocked, int count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_noise(Noise* noise, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_world_make_noise(WorldId world, Vec3 position, TargetId maker, Noise* noise);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_world_make_noises(WorldId world, Vec3* positions, TargetId* makers, int count, Noise* noise);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_sensor_get_noise_level(WorldId world, SensorId sensor, Vec3 position, Noise* noise, float* level);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_world_get_sense_events(WorldId world, SenseEvent* events, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_sensor_get_memories(WorldId world, SensorId sensor, SensorMemory* memories, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_sensor_get_memory(WorldId world, SensorId sensor, TargetId target, SensorMemory* memory);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_sensor_get_focus(WorldId world, SensorId sensor, SensorMemory* memory);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_sensors_get_focus(WorldId world, SensorId* sensors, int count, SensorMemory* memories);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_sensor_inform(WorldId world, SensorId sensor, TargetId target, Vec3 position);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_sensor_forget(WorldId world, SensorId sensor, TargetId target);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_sensor_explain(WorldId world, SensorId sensor, TargetId target, SightReport* report, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_sensor_save_memories(WorldId world, SensorId sensor, TargetId* targets, int targetCount, byte* bytes, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_sensor_restore_memories(WorldId world, SensorId sensor, TargetId* targets, int targetCount, byte* bytes, int byteCount);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_observer(Observer* observer, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_sight_target(SightTarget* target, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_sight_batch_create(SightBatchId* batch);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_sight_batch_destroy(SightBatchId batch);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_sight_batch_run(SightBatchId batch, WorldId world, Observer* observers, int observerCount, SightTarget* targets, int targetCount);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_sight_batch_plan(SightBatchId batch, Observer* observers, int observerCount, SightTarget* targets, int targetCount);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_sight_batch_get_rays(SightBatchId batch, SightRay* rays, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_sight_batch_answer(SightBatchId batch, byte* blocked, int count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_sight_batch_get_sightings(SightBatchId batch, Sighting* sightings, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_query_sight(WorldId world, Observer* observer, SightTarget* target, SightReport* report, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_influence_settings(InfluenceSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_influence_stamp(InfluenceStamp* stamp, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_influence_term(InfluenceTerm* term, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_influence_search(InfluenceSearch* search, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_influence_add(WorldId world, CostGridId grid, InfluenceSettings* settings, InfluenceMapId* influence);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_influence_remove(WorldId world, InfluenceMapId influence);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_influence_get_settings(WorldId world, InfluenceMapId influence, InfluenceSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_influence_set_settings(WorldId world, InfluenceMapId influence, InfluenceSettings* settings);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_influence_get_values(WorldId world, InfluenceMapId influence, float* values, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_influence_set_values(WorldId world, InfluenceMapId influence, float* values, int valueCount);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_influence_fill(WorldId world, InfluenceMapId influence, float value);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_influence_apply_stamps(WorldId world, InfluenceMapId influence, InfluenceStamp* stamps, int stampCount);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_influence_decay(WorldId world, InfluenceMapId influence, float factor);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_influence_spread(WorldId world, InfluenceMapId influence, float halfDistance, int passes);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_influence_combine(WorldId world, InfluenceMapId influence, InfluenceTerm* term);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_influence_sample(WorldId world, InfluenceMapId influence, Vec3* positions, int count, float* values);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_influence_find_best(WorldId world, InfluenceMapId influence, InfluenceSearch* search, InfluenceCell* cell);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_criterion(Criterion* criterion, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_position_query(PositionQuery* query, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_query_positions(WorldId world, PositionQuery* query, Criterion* criteria, int criterionCount, Vec3* points, int pointCount, QuerySettings* settings, ScoredPosition* positions, int wanted, Ranking* ranking);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_query_position_batch(WorldId world, PositionQuery* queries, int count, Criterion* criteria, int criterionCount, QuerySettings* settings, ScoredPosition* positions, Ranking* rankings);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_world_show_position_scores(WorldId world, PositionQuery* query, Criterion* criteria, int criterionCount, Vec3* points, int pointCount, QuerySettings* settings);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_world_hide_scores(WorldId world);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_encounter(Encounter* encounter, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_query_tactic(WorldId world, Encounter* encounter, Criterion* criteria, int criterionCount, QuerySettings* settings, ScoredPosition* positions, int wanted, Ranking* ranking);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_query_tactic_batch(WorldId world, Encounter* encounters, int count, Criterion* criteria, int criterionCount, QuerySettings* settings, ScoredPosition* positions, Ranking* rankings);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_world_show_tactic_scores(WorldId world, Encounter* encounter, Criterion* criteria, int criterionCount, QuerySettings* settings);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_chance_choose_reactor(float* chances, int chanceCount, RandomState* random, int* reactor);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_chance_get_reaction_rate(float* chances, int chanceCount, float* rate);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_chance_pick(int* state, int stateCount, int avoidLast, RandomState* random, int* item);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_think_time(ThinkTime* think, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_think_time_draw(ThinkTime* think, float* tempos, int tempoCount, int archetype, float remaining, RandomState* random, float* seconds);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_think_time_get_report(ThinkTime* think, float* tempos, int tempoCount, int* archetypes, int archetypeCount, PacingReport* report, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_definition_from_json(byte* bytes, int byteCount, BrainDefinitionId* definition);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_definition_load(byte* path, BrainDefinitionId* definition);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_definition_destroy(BrainDefinitionId definition);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_definition_find_key(BrainDefinitionId definition, byte* name, int* key);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_definition_get_keys(BrainDefinitionId definition, KeyInfo* keys, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_definition_get_nodes(BrainDefinitionId definition, NodeInfo* nodes, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_default_brain_settings(BrainSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_add(WorldId world, BrainDefinitionId definition, BrainSettings* settings, BrainId* brain);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_remove(WorldId world, BrainId brain);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_interrupt(WorldId world, BrainId brain);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_get_settings(WorldId world, BrainId brain, BrainSettings* settings, int size);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_set_settings(WorldId world, BrainId brain, BrainSettings* settings);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_save(WorldId world, BrainId brain, byte* bytes, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_restore(WorldId world, BrainId brain, byte* bytes, int byteCount);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_reload(WorldId world, BrainId brain, BrainDefinitionId definition);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_find_key(WorldId world, BrainId brain, byte* name, int* key);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_get_value(WorldId world, BrainId brain, int key, BrainValue* value);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_set_value(WorldId world, BrainId brain, int key, BrainValue* value);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brains_get_values(WorldId world, BrainId* brains, int count, int key, BrainValue* values);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brains_set_values(WorldId world, BrainId* brains, int count, int key, BrainValue* values);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_get_route(WorldId world, BrainId brain, int key, Vec3* points, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_set_route(WorldId world, BrainId brain, int key, Vec3* points, int pointCount);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_get_text(WorldId world, BrainId brain, int key, byte* text, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_set_text(WorldId world, BrainId brain, int key, byte* text);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_get_list(WorldId world, BrainId brain, int key, BrainValue* values, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_set_list(WorldId world, BrainId brain, int key, BrainValue* values, int valueCount);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_get_text_list(WorldId world, BrainId brain, int key, byte* bytes, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_set_text_list(WorldId world, BrainId brain, int key, byte* bytes, int byteCount);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_is_due(WorldId world, BrainId brain, float timeStep, int* due);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_world_get_action_events(WorldId world, ActionEvent* events, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_action_get_info(WorldId world, BrainActionId action, ActionInfo* info);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_action_finish(WorldId world, BrainActionId action, int succeeded);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_get_active_node(WorldId world, BrainId brain, int* node);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_get_active_path(WorldId world, BrainId brain, byte* text, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_describe(WorldId world, BrainId brain, byte* text, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_get_node_states(WorldId world, BrainId brain, NodeState* states, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_get_plan(WorldId world, BrainId brain, int planner, int* steps, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_watch(WorldId world, BrainId brain, int enabled);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_get_report(WorldId world, BrainId brain, int since, byte* text, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_builder_create(BrainBuilderId* builder);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_builder_destroy(BrainBuilderId builder);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_builder_set_object(BrainBuilderId builder, int @object, byte* key, int* newObject);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_builder_append_object(BrainBuilderId builder, int @object, byte* key, int* newObject);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_builder_set_text(BrainBuilderId builder, int @object, byte* key, byte* text);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_builder_append_text(BrainBuilderId builder, int @object, byte* key, byte* text);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_builder_set_value(BrainBuilderId builder, int @object, byte* key, BrainValue* value);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_brain_builder_build(BrainBuilderId builder, BrainDefinitionId* definition);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_world_take_snapshot(WorldId world, SnapshotId* snapshot);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_world_retake_snapshot(WorldId world, SnapshotId snapshot);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_world_restore(WorldId world, SnapshotId snapshot);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_snapshot_get_tick(SnapshotId snapshot, ulong* tick);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_snapshot_to_bytes(SnapshotId snapshot, byte* bytes, int capacity, int* count);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_snapshot_from_bytes(byte* bytes, int count, int workerThreads, SnapshotId* snapshot);

        /// <summary>See wayfold.h.</summary>
        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status wf_snapshot_destroy(SnapshotId snapshot);
    }
}
