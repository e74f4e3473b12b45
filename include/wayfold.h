// Wayfold: navmeshes, paths and crowds for games. C99 and C++17. MIT OR Apache-2.0.
// Generated from src/ffi by `cargo xtask header`; do not edit.
//
// Start with wf_world_create, wf_surface_add, wf_source_add_mesh and wf_surface_bake. Then call
// wf_query_path, or wf_agent_add, wf_agent_go_to and wf_world_step. examples/crowd.c does all that.
//
// Units     Y is up, and "plan view" is the view from above. Lengths are in the level's own unit,
//           called metres here; times are in seconds and angles in degrees. Points are in world
//           space unless it says otherwise, finite, and within 1e9 of the origin.
// Errors    A call returns a wf_status. One that is refused has changed nothing, and wf_last_error
//           names the function, the argument and its value.
// Memory    The library keeps no pointer after a call, and returns none. A pointer must be aligned,
//           and may be null only where it says so or where its count is 0. An output must not
//           overlap another argument. An array may have up to 2 GB.
// Buffers   Where the library decides how many results there are, pass a buffer, its capacity in
//           items and a pointer to a count. If it is short, the call returns
//           WF_STATUS_BUFFER_TOO_SMALL and writes only the count. Null and 0 ask for the count.
// Settings  Fill each struct that has a `size` field with its wf_default_ function, then change what
//           you need. A parameter named `size` takes the sizeof of the struct before it. That lets
//           a later library add fields and still serve your program.
// Flags     A flag is a uint32_t: 0 is no, and anything else is yes. The library writes 0 or 1, and
//           zeros in fields named `reserved`.
// Threads   Any function may be called from any thread. Calls that only read a world run together;
//           one that changes it runs alone. The library never calls back, and leaves the thread's
//           floating-point mode as it found it.

#ifndef WAYFOLD_H
#define WAYFOLD_H

#include <stddef.h>
#include <stdint.h>

// Declares an enum that is 32 bits wide with every compiler.
#ifdef __cplusplus
#define WF_ENUM(name) enum name : uint32_t
#else
#define WF_ENUM(name) typedef uint32_t name; enum name##_values
#endif

#ifdef __cplusplus
extern "C" {
#endif

// -------------------------------------------------------------------------------------------------
// Versions and errors
// -------------------------------------------------------------------------------------------------

/// Changes only when programs built against an earlier header would break.
#define WF_ABI_MAJOR 1

/// Grows with each release that adds to the ABI.
#define WF_ABI_MINOR 1

/// Bytes that hold any message of `wf_last_error`.
#define WF_MESSAGE_CAPACITY 2048

/// How a call ended.
WF_ENUM(wf_status) {
    /// It did what was asked.
    WF_STATUS_OK = 0,
    /// A pointer is null or misaligned, or a value is not finite, is out of range, or contradicts
    /// another.
    WF_STATUS_INVALID_ARGUMENT = 1,
    /// A handle is null, stale, of another kind or from another world.
    WF_STATUS_INVALID_HANDLE = 2,
    /// A buffer is too short. The count says what it needs.
    WF_STATUS_BUFFER_TOO_SMALL = 3,
    /// The request is past a documented limit, or memory ran out.
    WF_STATUS_LIMIT_EXCEEDED = 4,
    /// A bake found nothing to walk on. The message says why.
    WF_STATUS_EMPTY_BAKE = 5,
    /// The surface has no navmesh yet.
    WF_STATUS_NOT_BAKED = 6,
    /// No navmesh lies within reach of a point.
    WF_STATUS_OFF_MESH = 7,
    /// The work was cancelled.
    WF_STATUS_CANCELLED = 8,
    /// Stored data is truncated, corrupt or from a newer release.
    WF_STATUS_INVALID_DATA = 9,
    /// The operating system refused a file or a thread.
    WF_STATUS_SYSTEM = 10,
    /// A fault in Wayfold itself. Please report it.
    WF_STATUS_INTERNAL = 11,
    /// An earlier fault in Wayfold left this world or steering in an unknown state. It can only be
    /// destroyed.
    WF_STATUS_FAILED_EARLIER = 12,
};

/// The loaded library's version, as `major << 16 | minor`. It serves this header if its major
/// equals WF_ABI_MAJOR and its minor is at least WF_ABI_MINOR.
uint32_t wf_abi_version(void);

/// Copies the message of the last call that failed on this thread, as UTF-8 with a final zero,
/// which `count` includes. `count` may be null. A short buffer gets as much as fits. Only another
/// function's failure replaces the message.
wf_status wf_last_error(char *text, uint32_t capacity, uint32_t *count);

// -------------------------------------------------------------------------------------------------
// Handles
//
// An id of zero is null. A handle goes stale when its thing is removed, and is then refused, as
// is one of another kind or from another world. Ids may differ from run to run.
// -------------------------------------------------------------------------------------------------

/// Everything that one game, or one match, navigates with.
typedef struct {
    uint64_t id;
} wf_world;

/// A navmesh outside any world. It never changes.
typedef struct {
    uint64_t id;
} wf_navmesh;

/// Steers bodies with no navmesh, outside any world.
typedef struct {
    uint64_t id;
} wf_steering;

/// Ground with a pose: a level, a ship's deck, a lift.
typedef struct {
    uint64_t id;
} wf_surface;

/// A piece of level geometry.
typedef struct {
    uint64_t id;
} wf_source;

/// A shape that is carved out of a navmesh.
typedef struct {
    uint64_t id;
} wf_obstacle;

/// A ready-made part of a level.
typedef struct {
    uint64_t id;
} wf_piece;

/// A way that is not walked: a jump, a ladder, a door, a teleporter.
typedef struct {
    uint64_t id;
} wf_link;

/// A body that walks.
typedef struct {
    uint64_t id;
} wf_agent;

/// A moving body that agents avoid.
typedef struct {
    uint64_t id;
} wf_blocker;

/// Work in the background.
typedef struct {
    uint64_t id;
} wf_job;

// -------------------------------------------------------------------------------------------------
// Geometry
// -------------------------------------------------------------------------------------------------

/// A point or a direction. Y is up.
typedef struct {
    float x;
    float y;
    float z;
} wf_vec3;

/// A box along the world's axes.
typedef struct {
    wf_vec3 min;
    wf_vec3 max;
} wf_world_bounds;

/// A rotation, with unit length. (0, 0, 0, 1) is none.
typedef struct {
    float x;
    float y;
    float z;
    float w;
} wf_quat;

/// Where a surface stands. It maps the surface's local space to the world.
typedef struct {
    wf_vec3 position;
    wf_quat rotation;
} wf_pose;

/// A box along a surface's own axes, relative to its origin.
typedef struct {
    wf_vec3 min;
    wf_vec3 max;
} wf_local_bounds;

/// A point in plan view. Its y is the z of a `wf_vec3`.
typedef struct {
    float x;
    float y;
} wf_vec2;

/// From one point to another.
typedef struct {
    wf_vec3 start;
    wf_vec3 end;
} wf_segment;

/// The columns of a matrix that places a shape in the world. It may scale, shear and mirror.
typedef struct {
    wf_vec3 x_axis;
    wf_vec3 y_axis;
    wf_vec3 z_axis;
    wf_vec3 origin;
} wf_transform;

/// The local box round a world box, for a surface at `pose`.
wf_status wf_bounds_to_local(const wf_world_bounds *bounds,
                             const wf_pose *pose,
                             wf_local_bounds *result);

/// The world box round a local box, for a surface at `pose`.
wf_status wf_bounds_to_world(const wf_local_bounds *bounds,
                             const wf_pose *pose,
                             wf_world_bounds *result);

// -------------------------------------------------------------------------------------------------
// Worlds
// -------------------------------------------------------------------------------------------------

/// How a world uses threads, and how much work it gives to a step.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// Threads besides the caller's, up to 256. With none, the default, a job runs when it is
    /// started. Results do not depend on the number, but see `lockstep` for when jobs take effect.
    uint32_t worker_threads;
    /// Flag for lockstep games: a job takes effect in a fixed step, which waits for it if it must.
    /// By default it takes effect as soon as it is seen to be finished.
    uint32_t lockstep;
    /// In lockstep, the steps from the start of a job to its effect. Default 1.
    uint32_t lockstep_delay;
    /// The work that a step gives to automatic rebuilds and repairs, with no workers or in
    /// lockstep. What needs more is spread over steps. A unit is about a microsecond on a desktop
    /// processor, but it is counted and not timed. At least 1; default 2,000.
    uint32_t work_budget;
    /// Flag: the jobs that the game starts come under the budget too.
    uint32_t spread_jobs;
} wf_world_settings;

/// The work of the last step.
typedef struct {
    /// The expansions of its searches.
    uint64_t expansions;
    /// Paths searched for.
    uint32_t searches;
    /// Agents still waiting for a search.
    uint32_t waiting;
} wf_statistics;

/// Fills in the defaults.
wf_status wf_default_world_settings(wf_world_settings *settings, uint32_t size);

/// Makes an empty world, and starts its threads.
wf_status wf_world_create(const wf_world_settings *settings, wf_world *world);

/// Frees a world and all in it, cancels its jobs and joins its threads. A call that another thread
/// is making either finishes first or gets WF_STATUS_INVALID_HANDLE.
wf_status wf_world_destroy(wf_world world);

/// Lets finished jobs take effect, starts rebuilds for pending edits, and moves every agent on by
/// `time_step` seconds. A step over 0.1 s is taken in parts, and time beyond 1 s is dropped.
wf_status wf_world_step(wf_world world, float time_step);

/// Reads how many steps it has taken. A restore sets that back.
wf_status wf_world_get_tick(wf_world world, uint64_t *tick);

/// Reads the work of the last step.
wf_status wf_world_get_statistics(wf_world world, wf_statistics *statistics, uint32_t size);

/// A hash of the state of every layer, equal in two worlds that were given the same calls, on any
/// platform. A later release may give another.
wf_status wf_world_get_state_hash(wf_world world, uint64_t *hash);

// -------------------------------------------------------------------------------------------------
// Surfaces
//
// A surface has a navmesh for each agent type, stored in its local space. Everything on it is
// given in world space, and from then on moves with it.
// -------------------------------------------------------------------------------------------------

/// How a surface behaves.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// Where it stands. By default at the origin.
    wf_pose pose;
    /// Flag: a step starts a rebuild when there are edits and none is running. Default 1.
    uint32_t automatic_rebuild;
    /// Seconds ahead that its agents look for each other. Default 1.
    float avoidance_horizon;
    /// The expansions after which a step starts no more searches. With 0, the default, a step
    /// spends what it takes for every agent to have its path within a second.
    uint32_t path_budget;
} wf_surface_settings;

/// The state of a surface's navmeshes.
typedef struct {
    /// Zero before the first bake, and one more each time a build takes effect.
    uint64_t version;
    /// The number of its navmeshes.
    uint32_t agent_types;
    /// Flag: some edit has not taken effect yet.
    uint32_t is_outdated;
    /// The tiles that the last build baked or carved anew, for its first agent type.
    uint32_t tiles_rebuilt;
    /// How the last build in the background failed, or WF_STATUS_OK. After a failure, automatic
    /// rebuilds pause until the next edit.
    wf_status failure;
} wf_surface_info;

/// Fills in the defaults.
wf_status wf_default_surface_settings(wf_surface_settings *settings, uint32_t size);

/// Adds a surface with nothing on it.
wf_status wf_surface_add(wf_world world, const wf_surface_settings *settings, wf_surface *surface);

/// Removes a surface with its sources, obstacles, links, agents and blockers, and cancels its
/// build.
wf_status wf_surface_remove(wf_world world, wf_surface surface);

/// Reads a surface's settings.
wf_status wf_surface_get_settings(wf_world world,
                                  wf_surface surface,
                                  wf_surface_settings *settings,
                                  uint32_t size);

/// Changes a surface's settings.
wf_status wf_surface_set_settings(wf_world world,
                                  wf_surface surface,
                                  const wf_surface_settings *settings);

/// Moves a surface and everything on it. It costs nothing, so it may be done every frame.
wf_status wf_surface_set_pose(wf_world world, wf_surface surface, const wf_pose *pose);

/// Reads the state of a surface's navmeshes.
wf_status wf_surface_get_info(wf_world world,
                              wf_surface surface,
                              wf_surface_info *info,
                              uint32_t size);

/// Copies the message of `wf_surface_info.failure`, which is empty if there is none, as UTF-8 with
/// a final zero that `count` includes. A short buffer gets as much as fits.
wf_status wf_surface_get_failure(wf_world world,
                                 wf_surface surface,
                                 char *text,
                                 uint32_t capacity,
                                 uint32_t *count);

// -------------------------------------------------------------------------------------------------
// Sources
//
// The geometry that a bake reads. It is copied, and a change takes effect with the surface's next
// build. Outlines and grids are flat, and are baked exactly; all others go through voxels. One
// surface cannot mix the two.
// -------------------------------------------------------------------------------------------------

/// Area types are numbered from 0 up to, but not including, this.
#define WF_AREA_COUNT 32

/// In a grid, a cell that is not part of the source.
#define WF_BLOCKED_CELL 255

/// What a source does to the navmesh.
WF_ENUM(wf_role) {
    /// It is walked on and walked round. Parts that are closed and face outward are filled.
    WF_ROLE_SOLID = 0,
    /// As a solid, but closed parts stay walkable inside.
    WF_ROLE_HOLLOW = 1,
    /// The ground inside it takes its area type. Of two, the later source wins.
    WF_ROLE_AREA_VOLUME = 2,
    /// The ground inside it is removed, and agents keep their radius from it.
    WF_ROLE_REMOVAL_VOLUME = 3,
    /// As solid, but nobody walks on it, as on water or a roof.
    WF_ROLE_UNWALKABLE = 4,
};

/// Which side of a triangle a, b, c is its front. A mirroring transform is allowed for.
WF_ENUM(wf_winding) {
    /// A floor has `cross(b - a, c - a).y > 0`, as in Unity, OBJ and glTF.
    WF_WINDING_STANDARD = 0,
    /// A floor has `cross(b - a, c - a).y < 0`, as in Godot.
    WF_WINDING_REVERSED = 1,
};

/// What all kinds of source have.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// Places it in the world. By default it stays as it is.
    wf_transform transform;
    /// The area type of the ground on it. Where two coincide, the higher wins. Default 0.
    uint32_t area;
    /// Default solid. A mesh that is a volume must be closed and face outward.
    wf_role role;
    /// Only for meshes. Default standard.
    wf_winding winding;
} wf_source_settings;

/// Fills in the defaults.
wf_status wf_default_source_settings(wf_source_settings *settings, uint32_t size);

/// Adds a triangle mesh, with three indices a triangle.
wf_status wf_source_add_mesh(wf_world world,
                             wf_surface surface,
                             const wf_vec3 *vertices,
                             uint32_t vertex_count,
                             const uint32_t *indices,
                             uint32_t index_count,
                             const wf_source_settings *settings,
                             wf_source *source);

/// Adds a box centred on its origin.
wf_status wf_source_add_cuboid(wf_world world,
                               wf_surface surface,
                               wf_vec3 half_extents,
                               const wf_source_settings *settings,
                               wf_source *source);

/// Adds a sphere centred on its origin.
wf_status wf_source_add_sphere(wf_world world,
                               wf_surface surface,
                               float radius,
                               const wf_source_settings *settings,
                               wf_source *source);

/// Adds a capsule along y, centred on its origin. `height` includes both caps.
wf_status wf_source_add_capsule(wf_world world,
                                wf_surface surface,
                                float radius,
                                float height,
                                const wf_source_settings *settings,
                                wf_source *source);

/// Adds a cylinder along y, centred on its origin.
wf_status wf_source_add_cylinder(wf_world world,
                                 wf_surface surface,
                                 float radius,
                                 float height,
                                 const wf_source_settings *settings,
                                 wf_source *source);

/// Adds the smallest convex solid that holds up to 65,536 points, which are not all on one line.
wf_status wf_source_add_convex_hull(wf_world world,
                                    wf_surface surface,
                                    const wf_vec3 *points,
                                    uint32_t point_count,
                                    const wf_source_settings *settings,
                                    wf_source *source);

/// Adds terrain whose sample `heights[row * columns + column]` lies at `x = column * spacing.x`
/// and `z = row * spacing.y`.
wf_status wf_source_add_heightfield(wf_world world,
                                    wf_surface surface,
                                    uint32_t columns,
                                    uint32_t rows,
                                    wf_vec2 spacing,
                                    const float *heights,
                                    uint32_t height_count,
                                    const wf_source_settings *settings,
                                    wf_source *source);

/// Adds a flat shape. `points` holds one ring after another, in either winding, and `ring_sizes`
/// the number of points in each. The first ring is the outline, and the rest are holes.
wf_status wf_source_add_outline(wf_world world,
                                wf_surface surface,
                                const wf_vec2 *points,
                                uint32_t point_count,
                                const uint32_t *ring_sizes,
                                uint32_t ring_count,
                                const wf_source_settings *settings,
                                wf_source *source);

/// Adds a flat grid of square cells, row after row. A cell is its area type or WF_BLOCKED_CELL;
/// those of type 0 take the area of the settings. Columns run along x, and rows along z.
wf_status wf_source_add_grid(wf_world world,
                             wf_surface surface,
                             uint32_t columns,
                             uint32_t rows,
                             float cell_side,
                             const uint8_t *cells,
                             uint32_t cell_count,
                             const wf_source_settings *settings,
                             wf_source *source);

/// Gives a source a new transform in world space.
wf_status wf_source_set_transform(wf_world world, wf_source source, const wf_transform *transform);

/// Removes a source.
wf_status wf_source_remove(wf_world world, wf_source source);

// -------------------------------------------------------------------------------------------------
// Baking
//
// A bake makes a navmesh for each of up to 16 agent sizes; the index of a size is its agent type.
// With `size_count` 0 it uses one default size. A bake that finds no ground fails and says why.
// While a blocking call runs, other threads' path, point and ray queries use the old navmeshes,
// and their other calls wait.
// -------------------------------------------------------------------------------------------------

/// Which part of the level a bake covers.
WF_ENUM(wf_bake_volume) {
    /// All of every source.
    WF_BAKE_VOLUME_EVERYTHING = 0,
    /// `build_bounds`. The world box that collects sources is derived from it.
    WF_BAKE_VOLUME_LOCAL = 1,
    /// `collect_bounds` and `build_bounds`, given separately.
    WF_BAKE_VOLUME_SEPARATE = 2,
};

/// The body that a navmesh is made for.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// Metres kept from walls and ledges. Default 0.5.
    float radius;
    /// Metres of headroom needed. Default 2.
    float height;
    /// The highest step, in metres. Default 0.4.
    float climb;
    /// The steepest slope, in degrees, up to 85. Default 45.
    float slope;
} wf_agent_size;

/// A rectangle of tiles, with both corners included. Tile (x, z) starts x and z tile sides from
/// the surface's origin.
typedef struct {
    int32_t min_x;
    int32_t min_z;
    int32_t max_x;
    int32_t max_z;
} wf_tile_range;

/// What a surface is baked with. Later edits of its sources use the same.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// The side of a cell in plan view. Half the agent radius suits most levels. Default 0.25.
    float cell_size;
    /// Surfaces closer than this in height merge. Default 0.1.
    float cell_height;
    /// Cells along the side of a tile, from 8 to 1024. Default 128.
    uint32_t tile_size;
    /// Cells by which an outline may be pulled away from a wall to save vertices. Default 0.5.
    float edge_error;
    /// Islands with fewer square metres than this are dropped. The default, -1, stands for 1,
    /// or for a small agent, a square of four radii or four cells, whichever is larger.
    float minimum_island_area;
    /// Which of the next two boxes count. By default neither.
    wf_bake_volume volume;
    /// Sources that do not touch this are left out.
    wf_world_bounds collect_bounds;
    /// The mesh is cut off at this.
    wf_local_bounds build_bounds;
    /// Only these tiles are baked, each exactly as in a whole bake. Default all.
    wf_tile_range tiles;
    /// Flag: generate jump and drop links, within the limits below. Default 0.
    uint32_t generate_links;
    /// The highest drop, in metres; 0 for none. Default 3.
    float drop_height;
    /// The widest gap of a jump, in metres; 0 for none. Default 2.
    float jump_distance;
    /// Metres between links along a ledge. Default 2.
    float link_spacing;
    /// The area type of the links. Default 0.
    uint32_t link_area;
    /// Metres that a jump lifts the feet at most. Above 0, links follow arcs that are clear of the
    /// sources, and also lead up ledges and over low walls. Default 0.
    float jump_height;
} wf_bake_settings;

/// Fills in the defaults.
wf_status wf_default_agent_size(wf_agent_size *agent_size, uint32_t size);

/// Fills in the defaults.
wf_status wf_default_bake_settings(wf_bake_settings *settings, uint32_t size);

/// Bakes a surface from its sources, and waits for the result.
wf_status wf_surface_bake(wf_world world,
                          wf_surface surface,
                          const wf_bake_settings *settings,
                          const wf_agent_size *sizes,
                          uint32_t size_count);

/// Starts a bake. The old navmeshes serve until it takes effect. If a build is already running
/// on the surface, this one follows it.
wf_status wf_surface_start_bake(wf_world world,
                                wf_surface surface,
                                const wf_bake_settings *settings,
                                const wf_agent_size *sizes,
                                uint32_t size_count,
                                wf_job *job);

/// Makes all pending edits take effect now. Only the tiles that they touch are rebuilt.
wf_status wf_surface_rebuild(wf_world world, wf_surface surface);

/// Starts a rebuild. If it is cancelled or fails, the edits stay pending.
wf_status wf_surface_start_rebuild(wf_world world, wf_surface surface, wf_job *job);

// -------------------------------------------------------------------------------------------------
// Jobs
//
// A job takes effect in a step, a poll or a wait. Its handle and result last until it is released.
// -------------------------------------------------------------------------------------------------

/// How a job stands.
WF_ENUM(wf_job_status) {
    /// It has not taken effect yet.
    WF_JOB_STATUS_RUNNING = 0,
    /// It has taken effect.
    WF_JOB_STATUS_DONE = 1,
    /// It was cancelled, and changed nothing.
    WF_JOB_STATUS_CANCELLED = 2,
    /// It failed, and changed nothing. `wf_job_wait` gives the status and the message at once.
    WF_JOB_STATUS_FAILED = 3,
};

/// Reads how a job stands, and the share of its work that is behind it, from 0 to 1. `progress`
/// may be null. Outside lockstep, a job that has finished takes effect now.
wf_status wf_job_poll(wf_world world, wf_job job, wf_job_status *status, float *progress);

/// Waits for a job and lets it take effect. Its failure, if any, is this call's. Other threads can
/// use the world meanwhile.
wf_status wf_job_wait(wf_world world, wf_job job);

/// Makes sure that a job never takes effect, unless it already has. It does not wait.
wf_status wf_job_cancel(wf_world world, wf_job job);

/// Gives up a job's handle and frees its result. A running build still takes effect.
wf_status wf_job_release(wf_world world, wf_job job);

// -------------------------------------------------------------------------------------------------
// Obstacles
//
// Convex shapes that are carved out of a surface's navmeshes by its next build. They need no
// sources, so they also work on a navmesh that was loaded or imported. One with an area type is
// an area patch: it marks the ground and does not remove it.
// -------------------------------------------------------------------------------------------------

/// What all kinds of obstacle have.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// Places it in the world. By default it stays as it is.
    wf_transform transform;
    /// The area type that it gives the ground; of two, the higher wins. By default WF_NONE, and it
    /// removes the ground.
    uint32_t area;
} wf_obstacle_settings;

/// Fills in the defaults.
wf_status wf_default_obstacle_settings(wf_obstacle_settings *settings, uint32_t size);

/// Adds a box centred on its origin.
wf_status wf_obstacle_add_cuboid(wf_world world,
                                 wf_surface surface,
                                 wf_vec3 half_extents,
                                 const wf_obstacle_settings *settings,
                                 wf_obstacle *obstacle);

/// Adds a cylinder along y, centred on its origin. It carves as the 12-sided prism round it.
wf_status wf_obstacle_add_cylinder(wf_world world,
                                   wf_surface surface,
                                   float radius,
                                   float height,
                                   const wf_obstacle_settings *settings,
                                   wf_obstacle *obstacle);

/// Adds the convex hull of 1 to 4,096 points.
wf_status wf_obstacle_add_convex_hull(wf_world world,
                                      wf_surface surface,
                                      const wf_vec3 *points,
                                      uint32_t point_count,
                                      const wf_obstacle_settings *settings,
                                      wf_obstacle *obstacle);

/// Gives an obstacle a new transform in world space.
wf_status wf_obstacle_set_transform(wf_world world,
                                    wf_obstacle obstacle,
                                    const wf_transform *transform);

/// Makes an obstacle an area patch of this type, or with WF_NONE, one that removes the ground.
wf_status wf_obstacle_set_area(wf_world world, wf_obstacle obstacle, uint32_t area);

/// Removes an obstacle.
wf_status wf_obstacle_remove(wf_world world, wf_obstacle obstacle);

// -------------------------------------------------------------------------------------------------
// Links
// -------------------------------------------------------------------------------------------------

/// A way between two points of the mesh that is not walked.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// Where it is entered.
    wf_vec3 start;
    /// Where it is left.
    wf_vec3 end;
    /// Flag: it can also be crossed from the end to the start. Default 1.
    uint32_t two_way;
    /// Flag: `cost` applies. By default it costs its length times the cost of its area.
    uint32_t has_cost;
    /// The whole cost of crossing.
    float cost;
    /// A filter that closes this area closes the link. Default 0.
    uint32_t area;
    /// How far each end may be from the mesh, in metres. Default 1.
    float snap_distance;
    /// Flag: it can be crossed now. Default 1.
    uint32_t enabled;
    /// Metres from side to side. A wide link is crossed in parallel lanes, at most an agent's width
    /// apart and at most 33 of them. Default 0.
    float width;
    /// Bit `n` lets agent type `n` use it. Default all.
    uint32_t agent_types;
    /// Flag: `max_length` applies. By default a link between two surfaces that is made with its
    /// ends together closes when they part, and any other stays open.
    uint32_t has_max_length;
    /// A link between two surfaces is closed while its ends are further apart than this.
    float max_length;
    /// Metres by which the middle of a jump lies above the straight line between the ends. Agents
    /// follow that parabola. Default 0.
    float arc_height;
} wf_link_settings;

/// A jump or a drop that a bake found. The fields are those of `wf_link_settings`.
typedef struct {
    wf_vec3 start;
    wf_vec3 end;
    uint32_t two_way;
    uint32_t area;
    float snap_distance;
    float arc_height;
    uint32_t reserved[2];
} wf_generated_link;

/// Fills in the defaults.
wf_status wf_default_link_settings(wf_link_settings *settings, uint32_t size);

/// Adds a link whose ends lie on these surfaces. A link within one surface takes effect with its
/// next build, and one between two at once. An end that has no ground on its surface attaches to any
/// other that brings some, as a lift does to its landing.
wf_status wf_link_add(wf_world world,
                      wf_surface start_surface,
                      wf_surface end_surface,
                      const wf_link_settings *settings,
                      wf_link *link);

/// Changes a link, which keeps its handle. Within one surface the old link serves until the next
/// build takes effect, but is opened or closed at once. It may be called in every step.
wf_status wf_link_set(wf_world world,
                      wf_link link,
                      wf_surface start_surface,
                      wf_surface end_surface,
                      const wf_link_settings *settings);

/// Reads a link's settings, with its ends where they are now.
wf_status wf_link_get_settings(wf_world world,
                               wf_link link,
                               wf_link_settings *settings,
                               uint32_t size);

/// Reads the surface that a link's start was given.
wf_status wf_link_get_start_surface(wf_world world, wf_link link, wf_surface *surface);

/// Reads the surface that a link's end was given.
wf_status wf_link_get_end_surface(wf_world world, wf_link link, wf_surface *surface);

/// Reads the closed link that an agent is waiting at or heading for, so that the game can send it
/// the lift. It is null if there is none.
wf_status wf_agent_get_awaited_link(wf_world world, wf_agent agent, wf_link *link);

/// Removes a link. It is closed at once.
wf_status wf_link_remove(wf_world world, wf_link link);

/// Opens or closes a link at once. Agents that need it plan again.
wf_status wf_link_set_enabled(wf_world world, wf_link link, uint32_t enabled);

/// Reads two flags: whether each end has ground of an agent type now. A link is not crossed while
/// an end is loose.
wf_status wf_link_get_attachment(wf_world world,
                                 wf_link link,
                                 uint32_t agent_type,
                                 uint32_t *start_attached,
                                 uint32_t *end_attached);

/// Reads the links that the bake generated. They are not part of a navmesh file: a game that loads
/// one without its sources stores these and adds them.
wf_status wf_surface_get_generated_links(wf_world world,
                                         wf_surface surface,
                                         uint32_t agent_type,
                                         wf_generated_link *links,
                                         uint32_t capacity,
                                         uint32_t *count);

// -------------------------------------------------------------------------------------------------
// Navmeshes: files, import and polygons
//
// A `wf_navmesh` is in a surface's local space, belongs to no world, and may be used from any
// thread. Each one that a call returns must be destroyed. Surfaces share its data and keep what
// they need, so it may be destroyed as soon as it has been handed over.
// -------------------------------------------------------------------------------------------------

/// In place of an index or an area type: there is none.
#define WF_NONE UINT32_MAX

/// How ready-made polygons are joined.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// Vertices this close in plan view become one, and edges this close join. Default 0.01.
    float weld_distance;
    /// Edges join only where their heights differ by at most this. Default 0.4.
    float step_height;
    /// The distance that the polygons already keep from walls. Nothing is eroded. Default 0.5.
    float agent_radius;
    /// The headroom that they were made for. Default 2.
    float agent_height;
} wf_import_settings;

/// What a navmesh holds.
typedef struct {
    /// Square metres in plan view, summed over storeys.
    double walkable_area;
    uint32_t polygon_count;
    /// The corners of all polygons together.
    uint32_t corner_count;
    /// The tiles that hold ground.
    uint32_t tile_count;
    /// The side of a tile, in metres.
    float tile_side;
    /// The smallest range that holds every tile; zeros if there are none.
    wf_tile_range tiles;
    /// The box round all corners; zeros if there are none.
    wf_local_bounds bounds;
    /// The radius of the agents that it was made for.
    float agent_radius;
    /// Their height.
    float agent_height;
} wf_navmesh_info;

/// A convex polygon. From each of its corners to the next, (x, z) turns counter-clockwise or runs
/// straight.
typedef struct {
    /// Where its corners start in the array of corners.
    uint32_t first_corner;
    uint32_t corner_count;
    /// Its area type.
    uint32_t area;
    /// A number shared by exactly the polygons that are joined to it on foot.
    uint32_t island;
    uint32_t reserved[2];
} wf_polygon;

/// A corner of a polygon.
typedef struct {
    wf_vec3 position;
    /// The index of the polygon across the edge to the next corner, or WF_NONE at a wall.
    uint32_t neighbour;
} wf_corner;

/// Fills in the defaults.
wf_status wf_default_import_settings(wf_import_settings *settings, uint32_t size);

/// Makes a navmesh of one tile from another tool's polygons. `indices` holds one polygon after
/// another, and `polygon_sizes` the number of corners of each. `areas` is null, or has the area
/// type of each. Polygons may have either winding, may be concave, and need not share vertices.
wf_status wf_navmesh_import(const wf_vec3 *vertices,
                            uint32_t vertex_count,
                            const uint32_t *indices,
                            uint32_t index_count,
                            const uint32_t *polygon_sizes,
                            const uint8_t *areas,
                            uint32_t polygon_count,
                            const wf_import_settings *settings,
                            wf_navmesh *navmesh);

/// Reads the bytes of a navmesh file, checking all of them.
wf_status wf_navmesh_from_bytes(const uint8_t *bytes, uint32_t count, wf_navmesh *navmesh);

/// Writes the bytes of a navmesh file. Equal meshes give equal bytes on every platform.
wf_status wf_navmesh_to_bytes(wf_navmesh navmesh,
                              uint8_t *bytes,
                              uint32_t capacity,
                              uint32_t *count);

/// Reads a navmesh file. `path` is UTF-8 on every platform.
wf_status wf_navmesh_load(const char *path, wf_navmesh *navmesh);

/// Writes a navmesh file. An existing file is replaced whole or not at all.
wf_status wf_navmesh_save(wf_navmesh navmesh, const char *path);

/// Joins parts that were baked with the same settings. Where two have a tile, the later wins.
wf_status wf_navmesh_merge(const wf_navmesh *parts, uint32_t count, wf_navmesh *result);

/// Makes a navmesh of the part of another that is in `range`.
wf_status wf_navmesh_only_tiles(wf_navmesh navmesh, const wf_tile_range *range, wf_navmesh *result);

/// Makes a navmesh of the part of another that is not in `range`.
wf_status wf_navmesh_without_tiles(wf_navmesh navmesh,
                                   const wf_tile_range *range,
                                   wf_navmesh *result);

/// Reads what a navmesh holds.
wf_status wf_navmesh_get_info(wf_navmesh navmesh, wf_navmesh_info *info, uint32_t size);

/// Reads every polygon, with its corners.
wf_status wf_navmesh_get_polygons(wf_navmesh navmesh,
                                  wf_polygon *polygons,
                                  uint32_t polygon_capacity,
                                  uint32_t *polygon_count,
                                  wf_corner *corners,
                                  uint32_t corner_capacity,
                                  uint32_t *corner_count);

/// Gives up a navmesh.
wf_status wf_navmesh_destroy(wf_navmesh navmesh);

// -------------------------------------------------------------------------------------------------
// Navmeshes on surfaces, and streaming
// -------------------------------------------------------------------------------------------------

/// Takes the navmesh of an agent type with no pieces in it and no obstacles carved from it, which
/// is the one to save.
wf_status wf_surface_get_navmesh(wf_world world,
                                 wf_surface surface,
                                 uint32_t agent_type,
                                 wf_navmesh *navmesh);

/// Takes the navmesh that queries and agents of this type use now, with obstacles carved from it.
wf_status wf_surface_get_carved_navmesh(wf_world world,
                                        wf_surface surface,
                                        uint32_t agent_type,
                                        wf_navmesh *navmesh);

/// Gives a surface ready-made navmeshes, one for each agent type, and waits for their search
/// tables. If they were baked from its present sources, pass the settings and sizes used, so that
/// later edits of those sources rebuild tiles. Otherwise pass null, null and 0.
wf_status wf_surface_set_navmeshes(wf_world world,
                                   wf_surface surface,
                                   const wf_navmesh *navmeshes,
                                   uint32_t navmesh_count,
                                   const wf_bake_settings *settings,
                                   const wf_agent_size *sizes,
                                   uint32_t size_count);

/// As `wf_surface_set_navmeshes`, as a job.
wf_status wf_surface_start_set_navmeshes(wf_world world,
                                         wf_surface surface,
                                         const wf_navmesh *navmeshes,
                                         uint32_t navmesh_count,
                                         const wf_bake_settings *settings,
                                         const wf_agent_size *sizes,
                                         uint32_t size_count,
                                         wf_job *job);

/// Makes the meshes for up to 16 clearances now, and keeps them in place of those that were last
/// given for this agent type. Queries with such a clearance are then as fast as on a bake for it,
/// and builds keep the meshes up to date. No query needs this.
wf_status wf_surface_keep_clearances(wf_world world,
                                     wf_surface surface,
                                     uint32_t agent_type,
                                     const float *clearances,
                                     uint32_t count);

/// With the surface's next build, adds the tiles of `part` to a navmesh, in place of any that it
/// has there. On a baked surface, those at which a source has been edited since the bake are baked
/// again.
wf_status wf_surface_load_tiles(wf_world world,
                                wf_surface surface,
                                uint32_t agent_type,
                                wf_navmesh part);

/// With the surface's next build, removes a range of tiles from all its navmeshes. On a baked
/// surface, a later edit of a source there bakes the tiles that it touches, and so brings them back.
wf_status wf_surface_unload_tiles(wf_world world,
                                  wf_surface surface,
                                  const wf_tile_range *range);

// -------------------------------------------------------------------------------------------------
// Pieces
//
// Ready-made parts of a level, such as rooms. A surface's next build sets them into its
// navmeshes, and joins them where their floors meet. The surface needs no other ground.
// -------------------------------------------------------------------------------------------------

/// How a piece lies in its level.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// Places it in the world. It may be turned about its surface's up axis, but not tilted.
    wf_pose pose;
    /// The widest gap across which it joins other ground: from the edge of its floor if it was
    /// baked, and from its polygons if it was imported. Default 0.01.
    float join_distance;
} wf_piece_settings;

/// Fills in the defaults.
wf_status wf_default_piece_settings(wf_piece_settings *settings, uint32_t size);

/// Adds a piece, with one navmesh for each of the surface's agent types.
wf_status wf_piece_add(wf_world world,
                       wf_surface surface,
                       const wf_navmesh *navmeshes,
                       uint32_t navmesh_count,
                       const wf_piece_settings *settings,
                       wf_piece *piece);

/// Gives a piece a new pose in world space. Agents, links and obstacles on it stay behind.
wf_status wf_piece_set_pose(wf_world world, wf_piece piece, const wf_pose *pose);

/// Removes a piece.
wf_status wf_piece_remove(wf_world world, wf_piece piece);

// -------------------------------------------------------------------------------------------------
// Point and ray queries
//
// Each takes `count` questions and writes `count` answers. A point that is too far from the mesh
// is an answer, not a failure. Distances along the mesh are in plan view. They run on the ground
// as the last finished call left it, and neither wait for a step or a bake nor hold one up.
// -------------------------------------------------------------------------------------------------

/// In place of a budget: there is none.
#define WF_NO_LIMIT UINT32_MAX

/// What ground a query or an agent may use, and how hard it searches.
typedef struct {
    /// Bit n opens area type n. Default all.
    uint32_t area_mask;
    /// The cost of a metre in each area type, from 0.001 to 1,000,000. Default 1.
    float area_costs[WF_AREA_COUNT];
    /// How far a point may be from the mesh, in metres. Default 4.
    float snap_distance;
    /// The most expansions that one search may make. An expansion is one corner visited or one
    /// polygon looked through. Default WF_NO_LIMIT.
    uint32_t expansion_budget;
} wf_search;

/// Which ground a query uses.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// Which navmesh of each surface. Default 0.
    uint32_t agent_type;
    /// Only this surface. With null, the default, a point belongs to whichever surface is nearest,
    /// and paths may cross the links between surfaces.
    wf_surface surface;
    wf_search search;
    /// Metres to keep from walls and ledges, if that is more than the navmesh was made for. It is
    /// rounded up by at most 5%. Default 0.
    float clearance;
} wf_query_settings;

/// A point on the mesh, if there is one.
typedef struct {
    wf_vec3 position;
    /// Flag. Without it the position is zero.
    uint32_t found;
} wf_point;

/// Where a ray or a search for a wall ended.
typedef struct {
    /// On the mesh: at the wall, or else above or below the end of the ray.
    wf_vec3 position;
    /// The wall's level unit normal, which points into open ground. Zero without a wall.
    wf_vec3 normal;
    /// Metres from the start.
    float distance;
    /// Flag: there is an answer. Without it all else is zero.
    uint32_t found;
    /// Flag: the position is at a wall, or at closed ground.
    uint32_t blocked;
    uint32_t reserved[3];
} wf_hit;

/// All of a random generator. Any value is a seed, and gives the same points on every platform.
typedef struct {
    uint64_t state;
} wf_random;

/// Fills in the defaults.
wf_status wf_default_query_settings(wf_query_settings *settings, uint32_t size);

/// The nearest open point to each position, and its surface. `surfaces` may be null.
wf_status wf_query_nearest_points(wf_world world,
                                  const wf_vec3 *positions,
                                  uint32_t count,
                                  const wf_query_settings *settings,
                                  wf_point *points,
                                  wf_surface *surfaces);

/// The ground straight above or below each position, along its surface's up axis.
wf_status wf_query_ground(wf_world world,
                          const wf_vec3 *positions,
                          uint32_t count,
                          const wf_query_settings *settings,
                          wf_point *points);

/// The area type of the nearest open point to each position, or WF_NONE.
wf_status wf_query_areas(wf_world world,
                         const wf_vec3 *positions,
                         uint32_t count,
                         const wf_query_settings *settings,
                         uint32_t *areas);

/// The nearest place within `max_distance` of each position where open ground ends.
wf_status wf_query_nearest_walls(wf_world world,
                                 const wf_vec3 *positions,
                                 uint32_t count,
                                 float max_distance,
                                 const wf_query_settings *settings,
                                 wf_hit *hits);

/// Walks straight along each segment, up and down with the ground, until a wall stops it. The
/// height of its end is ignored.
wf_status wf_query_raycasts(wf_world world,
                            const wf_segment *segments,
                            uint32_t count,
                            const wf_query_settings *settings,
                            wf_hit *hits);

/// Where a body ends up that moves along each segment, and slides along the walls that it meets.
wf_status wf_query_move_along(wf_world world,
                              const wf_segment *segments,
                              uint32_t count,
                              const wf_query_settings *settings,
                              wf_point *points);

/// A flag for each segment: whether a complete path joins its ends. It takes no search.
wf_status wf_query_reachable(wf_world world,
                             const wf_segment *segments,
                             uint32_t count,
                             const wf_query_settings *settings,
                             uint32_t *flags);

/// Points of the open ground, uniform by area. It advances `random`.
wf_status wf_query_random_points(wf_world world,
                                 wf_random *random,
                                 uint32_t count,
                                 const wf_query_settings *settings,
                                 wf_point *points);

/// Points within `radius` of `centre` that can be reached from it. It advances `random`. That
/// ground is found once in a call, so ask for many points together.
wf_status wf_query_random_points_near(wf_world world,
                                      wf_vec3 centre,
                                      float radius,
                                      wf_random *random,
                                      uint32_t count,
                                      const wf_query_settings *settings,
                                      wf_point *points);

// -------------------------------------------------------------------------------------------------
// Paths
//
// A call writes a `wf_path` for each query, and the points of all its paths into one buffer. If
// that is short, only `point_count` is written. A single path or a batch is then searched for
// again, while a job keeps its result. For lengths and costs alone, pass null, 0 and null for the
// points. `wf_query_path` and `wf_query_paths` neither wait for a step or a bake nor hold one up.
// -------------------------------------------------------------------------------------------------

/// In `wf_path_point.flags`: a link leads from this point to the next.
#define WF_PATH_POINT_LINK 1

/// How far a path got, and why no further.
WF_ENUM(wf_path_status) {
    /// It ends at the goal.
    WF_PATH_STATUS_COMPLETE = 0,
    /// No way leads to the goal. The path heads for the reachable point nearest to it.
    WF_PATH_STATUS_UNREACHABLE = 1,
    /// The goal can be reached, but the budget ran out. The path ends at the most promising corner.
    WF_PATH_STATUS_BUDGET_EXHAUSTED = 2,
    /// No open ground lies near the start. There are no points.
    WF_PATH_STATUS_START_OFF_MESH = 3,
    /// No open ground lies near the goal. There are no points.
    WF_PATH_STATUS_GOAL_OFF_MESH = 4,
};

/// The answer to a path query.
typedef struct {
    wf_path_status status;
    /// Where its points start in the buffer of points.
    uint32_t first_point;
    uint32_t point_count;
    /// The work that the search did, in the units of `wf_search.expansion_budget`.
    uint32_t expansions;
    /// Metres in plan view, links included.
    float length;
    /// Each metre times the cost of its area, plus the costs of links.
    float cost;
    uint32_t reserved[2];
} wf_path;

/// The start of a path, a point where it turns in plan view, or its end. All are on the mesh.
typedef struct {
    wf_vec3 position;
    /// WF_PATH_POINT_ bits.
    uint32_t flags;
    /// The link that starts here. Null if none does, or if a bake generated it.
    wf_link link;
} wf_path_point;

/// Finds the cheapest path.
wf_status wf_query_path(wf_world world,
                        wf_vec3 start,
                        wf_vec3 goal,
                        const wf_query_settings *settings,
                        wf_path *path,
                        wf_path_point *points,
                        uint32_t point_capacity,
                        uint32_t *point_count);

/// Finds a path from the start to the end of each segment, in parallel.
wf_status wf_query_paths(wf_world world,
                         const wf_segment *segments,
                         uint32_t count,
                         const wf_query_settings *settings,
                         wf_path *paths,
                         wf_path_point *points,
                         uint32_t point_capacity,
                         uint32_t *point_count);

/// As `wf_query_paths`, as a job on the world as it is now.
wf_status wf_query_start_paths(wf_world world,
                               const wf_segment *segments,
                               uint32_t count,
                               const wf_query_settings *settings,
                               wf_job *job);

/// Reads the paths of a job that is done. They can be read until the job is released.
wf_status wf_job_get_paths(wf_world world,
                           wf_job job,
                           wf_path *paths,
                           uint32_t path_capacity,
                           uint32_t *path_count,
                           wf_path_point *points,
                           uint32_t point_capacity,
                           uint32_t *point_count);

// -------------------------------------------------------------------------------------------------
// Agent settings
// -------------------------------------------------------------------------------------------------

/// How heading and travel relate.
WF_ENUM(wf_movement) {
    /// The body travels in any direction, and its heading follows.
    WF_MOVEMENT_FREE = 0,
    /// The heading turns first, and the body travels along it with no sideways slip.
    WF_MOVEMENT_HEADING_FIRST = 1,
};

/// How much work a step spends on an agent. Lower it for those that the player is far from.
WF_ENUM(wf_detail) {
    /// All that agents do.
    WF_DETAIL_FULL = 0,
    /// It looks ahead a third as often, so it swerves later.
    WF_DETAIL_REDUCED = 1,
    /// It only follows its path, and avoids nobody. Others go round it.
    WF_DETAIL_MINIMAL = 2,
};

/// What a body can do.
typedef struct {
    /// Default free.
    wf_movement movement;
    /// Metres per second. Default 3.5.
    float max_speed;
    /// Metres per second squared, for speeding up, braking and free turns. Default 20.
    float max_acceleration;
    /// The ceiling on turning, in degrees per second. Default 720.
    float max_yaw_rate;
    /// Degrees per second that a heading-first body can turn however slow it is. Default 90.
    float pivot_rate;
    /// Metres. The arc that a heading-first body holds at speed; zero for none. Default 0.
    float minimum_turn_radius;
} wf_locomotion;

/// One agent's body and manners.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// Which navmesh it walks on: the index of its size in the bake. Default 0.
    uint32_t agent_type;
    /// What others keep clear of. Default 0.5.
    float radius;
    /// Agents further apart in height than this ignore each other. Default 2.
    float height;
    wf_locomotion locomotion;
    wf_search search;
    /// It stops this far from its goal, or from the body of an agent that it chases. Default 0.1.
    float arrival_radius;
    /// It heads for the next point of a route from this far away. The radius in effect is always
    /// above the arrival radius and the turning radius. Default 0.5.
    float waypoint_radius;
    /// How far a goal may move out of the corridor before a new search. Default 1.
    float replan_distance;
    /// A chaser goes at least this many times as fast as its target. Default 1.15.
    float sprint_ratio;
    /// But no more than this many times its own top speed. Default 1.5.
    float sprint_limit;
    /// From 0 to 255. Agents give way to those with a higher priority. Default 50.
    uint32_t priority;
    /// A bit for each avoidance layer that it is on. Default 1.
    uint32_t layers;
    /// The layers that it avoids. Default all.
    uint32_t avoided_layers;
    /// Flag: it never moves, and others plan round it. Default 0.
    uint32_t locked;
    /// Flag: it waits at each link until `wf_agent_finish_link`. Default 0.
    uint32_t manual_links;
    /// Flag: the engine moves the body. A step only sets the velocity, and the game hands the real
    /// position back with `wf_agents_set_positions`. Default 0.
    uint32_t external_body;
    /// Flag: it slows down for its goal. If not, it arrives at full speed. Default 1.
    uint32_t brakes;
    /// Flag: it also keeps its radius from walls and ledges, and takes only gaps that it fits. If
    /// not, it keeps what its navmesh was made for, or `clearance`. Default 1.
    uint32_t keeps_radius;
    /// Metres that it keeps from walls and ledges whatever its radius is. Default 0.
    float clearance;
    /// Flag: it takes another way when that is quicker than a queue. Default 1.
    uint32_t reroutes;
    /// Default full.
    wf_detail detail;
} wf_agent_settings;

/// Fills in the defaults.
wf_status wf_default_agent_settings(wf_agent_settings *settings, uint32_t size);

// -------------------------------------------------------------------------------------------------
// Agents
//
// A `wf_agents_` call takes `count` agents, and an item of each other array for each. It acts on
// all of them, or on none if any is refused.
// -------------------------------------------------------------------------------------------------

/// What an agent is doing, and so why it stands still if it does.
WF_ENUM(wf_agent_status) {
    /// It has no order.
    WF_AGENT_STATUS_IDLE = 0,
    /// Its first path is not found yet.
    WF_AGENT_STATUS_WAITING_FOR_PATH = 1,
    /// It is on its way.
    WF_AGENT_STATUS_MOVING = 2,
    /// It is at its goal, or as near as the others there allow.
    WF_AGENT_STATUS_ARRIVED = 3,
    /// It was stopped, and keeps its order until it is resumed.
    WF_AGENT_STATUS_STOPPED = 4,
    /// Others have held it up for seconds, or close every way. It keeps trying.
    WF_AGENT_STATUS_BLOCKED = 5,
    /// It has gone as far as it can towards a goal that it cannot reach. It tries again when the
    /// mesh or a link changes.
    WF_AGENT_STATUS_NO_PATH = 6,
    /// It is not on the mesh. It takes up its order again when it is.
    WF_AGENT_STATUS_OFF_MESH = 7,
    /// It is crossing a link, or waits for the game to carry it across.
    WF_AGENT_STATUS_ON_LINK = 8,
    /// Its settings lock it in place.
    WF_AGENT_STATUS_LOCKED = 9,
    /// It stands at a link to or from a lift or a ferry, and waits for that to dock.
    WF_AGENT_STATUS_WAITING_FOR_LINK = 10,
};

/// An agent as of the last step.
typedef struct {
    /// Its feet.
    wf_vec3 position;
    /// Metres per second, relative to its surface and level with it.
    wf_vec3 velocity;
    /// The way it faces, with unit length.
    wf_vec3 heading;
    wf_agent_status status;
    /// The surface that it is on.
    wf_surface surface;
    uint32_t reserved[4];
} wf_agent_state;

/// The link that an agent is on.
typedef struct {
    /// Null if a bake generated it, or if it has been removed since.
    wf_link link;
    /// Where the agent entered it.
    wf_vec3 start;
    /// Where it leaves it.
    wf_vec3 end;
    /// Flag: the agent is on a link. Without it all else is zero.
    uint32_t on_link;
    /// The link's `arc_height`, for a game that animates the jump.
    float arc_height;
} wf_link_progress;

/// Adds an idle agent to a surface that has a navmesh. With no ground near, it is off the mesh.
wf_status wf_agent_add(wf_world world,
                       wf_surface surface,
                       wf_vec3 position,
                       const wf_agent_settings *settings,
                       wf_agent *agent);

/// Adds an agent at each position, all with the same settings.
wf_status wf_agents_add(wf_world world,
                        wf_surface surface,
                        const wf_vec3 *positions,
                        uint32_t count,
                        const wf_agent_settings *settings,
                        wf_agent *agents);

/// Removes an agent. Those that chase it report that their path failed.
wf_status wf_agent_remove(wf_world world, wf_agent agent);

/// Removes agents. None may be listed twice.
wf_status wf_agents_remove(wf_world world, const wf_agent *agents, uint32_t count);

/// Lists every agent.
wf_status wf_world_get_agents(wf_world world, wf_agent *agents, uint32_t capacity, uint32_t *count);

/// Reads an agent's settings.
wf_status wf_agent_get_settings(wf_world world,
                                wf_agent agent,
                                wf_agent_settings *settings,
                                uint32_t size);

/// Changes an agent's settings. A new filter or agent type gives it a new path.
wf_status wf_agent_set_settings(wf_world world, wf_agent agent, const wf_agent_settings *settings);

/// Reads where an agent is and what it is doing.
wf_status wf_agent_get_state(wf_world world, wf_agent agent, wf_agent_state *state);

/// Reads the state of each agent.
wf_status wf_agents_get_states(wf_world world,
                               const wf_agent *agents,
                               uint32_t count,
                               wf_agent_state *states);

/// Reads parts of each agent's state into arrays of their own. Any of the three may be null.
wf_status wf_agents_get_motion(wf_world world,
                               const wf_agent *agents,
                               uint32_t count,
                               wf_vec3 *positions,
                               wf_vec3 *velocities,
                               wf_vec3 *headings);

/// Reads the velocity at which each agent really moves, relative to its surface. For an
/// `external_body` it is measured from `wf_agents_set_positions`, and differs from that of its
/// state when something stops it.
wf_status wf_agents_get_real_velocities(wf_world world,
                                        const wf_agent *agents,
                                        uint32_t count,
                                        wf_vec3 *velocities);

/// Reads the metres that each agent still has to go. They are always finite.
wf_status wf_agents_get_remaining_distances(wf_world world,
                                            const wf_agent *agents,
                                            uint32_t count,
                                            float *distances);

/// Tells where the engine really put each agent. Unlike a warp it keeps the agent's velocity and
/// path where it can. Too far from the mesh, the agent is off it.
wf_status wf_agents_set_positions(wf_world world,
                                  const wf_agent *agents,
                                  uint32_t count,
                                  const wf_vec3 *positions);

/// Turns each agent to face along its heading, which must not be zero or vertical.
wf_status wf_agents_set_headings(wf_world world,
                                 const wf_agent *agents,
                                 uint32_t count,
                                 const wf_vec3 *headings);

/// Reads an agent's position and each point at which its path on this surface turns.
wf_status wf_agent_get_path(wf_world world,
                            wf_agent agent,
                            wf_vec3 *points,
                            uint32_t capacity,
                            uint32_t *count);

/// Reads the link that an agent is on.
wf_status wf_agent_get_link_progress(wf_world world,
                                     wf_agent agent,
                                     wf_link_progress *progress,
                                     uint32_t size);

/// Puts an agent that is on a link at its far end.
wf_status wf_agent_finish_link(wf_world world, wf_agent agent);

// -------------------------------------------------------------------------------------------------
// Orders
//
// An order replaces the one before. Its path is found in a later step.
// -------------------------------------------------------------------------------------------------

/// Where an agent is heading.
typedef struct {
    /// The goal of its order, or its own position if it has none.
    wf_vec3 goal;
    /// The point that it walks towards, or else its own position.
    wf_vec3 next_corner;
    /// The velocity that avoidance chose, before the limits on acceleration and turning.
    wf_vec3 desired_velocity;
    /// Flag: it waits for a path to this goal. It may still walk an earlier one.
    uint32_t is_pending;
    /// Flag: its path ends short of the goal.
    uint32_t is_partial;
} wf_agent_plan;

/// Sends an agent to `goal`, across links to other surfaces if need be. It is cheap to call every
/// step with a goal that moves.
wf_status wf_agent_go_to(wf_world world, wf_agent agent, wf_vec3 goal);

/// Sends each agent to its goal.
wf_status wf_agents_go_to(wf_world world,
                          const wf_agent *agents,
                          uint32_t count,
                          const wf_vec3 *goals);

/// Makes an agent chase something that the game moves, across links to other surfaces if need be.
/// Call it again whenever that has moved, or in every step. The steps measure its velocity. A
/// chaser sprints to stay faster than the target, and stops at its reach.
wf_status wf_agent_chase_position(wf_world world, wf_agent agent, wf_vec3 target);

/// As `wf_agent_chase_position`, for a game that knows the target's velocity relative to the surface
/// that it stands on.
wf_status wf_agent_chase_point(wf_world world,
                               wf_agent agent,
                               wf_vec3 target,
                               wf_vec3 target_velocity);

/// Makes an agent chase another, across links to other surfaces if need be, until it gets another
/// order.
wf_status wf_agent_chase_agent(wf_world world, wf_agent agent, wf_agent target);

/// Sends an agent past 1 to 65,536 points of its surface in turn. It stops at the last, unless the
/// flag `looped` is set.
wf_status wf_agent_follow_route(wf_world world,
                                wf_agent agent,
                                const wf_vec3 *points,
                                uint32_t count,
                                uint32_t looped);

/// Drops an agent's order. It brakes and stays where it stops.
wf_status wf_agent_cancel_order(wf_world world, wf_agent agent);

/// Makes an agent brake and wait. It keeps its order, and takes new ones, until resumed.
wf_status wf_agent_stop(wf_world world, wf_agent agent);

/// Lets a stopped agent go on.
wf_status wf_agent_resume(wf_world world, wf_agent agent);

/// Puts an agent at `position` on its surface, at rest. It keeps its order.
wf_status wf_agent_warp(wf_world world, wf_agent agent, wf_vec3 position);

/// Adds `velocity` to an agent, as a blow would. It fades at the agent's acceleration, and never
/// takes it off the mesh.
wf_status wf_agent_push(wf_world world, wf_agent agent, wf_vec3 velocity);

/// Makes an agent move at exactly `velocity` in the next step, as far as walls allow, and go on
/// from that speed. It avoids nobody in that step, and keeps its order.
wf_status wf_agent_set_velocity(wf_world world, wf_agent agent, wf_vec3 velocity);

/// Makes an agent wish for `velocity`, up to its top speed, whatever its order is. It still avoids
/// others, keeps to the mesh, takes links and reports its arrival.
wf_status wf_agent_drive(wf_world world, wf_agent agent, wf_vec3 velocity);

/// Ends `wf_agent_drive`, so that the agent follows its order again.
wf_status wf_agent_stop_driving(wf_world world, wf_agent agent);

/// Reads where an agent is heading, and how far its search has got.
wf_status wf_agent_get_plan(wf_world world, wf_agent agent, wf_agent_plan *plan, uint32_t size);

/// Reads as many as fit, up to 64, of the next turns of an agent's path, as far as the start of the
/// next link; on a link, its far end. Unlike other buffers, a short one is no failure.
wf_status wf_agent_get_path_ahead(wf_world world,
                                  wf_agent agent,
                                  wf_vec3 *points,
                                  uint32_t capacity,
                                  uint32_t *count);

// -------------------------------------------------------------------------------------------------
// Formations
// -------------------------------------------------------------------------------------------------

/// How a group stands.
WF_ENUM(wf_formation_shape) {
    /// Side by side.
    WF_FORMATION_SHAPE_LINE = 0,
    /// One behind another.
    WF_FORMATION_SHAPE_COLUMN = 1,
    /// One in front, and one more in each rank behind.
    WF_FORMATION_SHAPE_WEDGE = 2,
    /// Ranks of equal width.
    WF_FORMATION_SHAPE_BOX = 3,
    /// Round the centre, which stays free.
    WF_FORMATION_SHAPE_RING = 4,
};

/// A shape and its measures.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// Default box.
    wf_formation_shape shape;
    /// Metres between the centres of neighbours. Default 1.5.
    float spacing;
    /// The most slots in a rank. Zero, the default, leaves a line or a wedge unlimited, a column
    /// in single file and a box square.
    uint32_t width;
    /// Metres. Those who do not fit on a ring form further rings outside it. Zero, the default,
    /// makes one ring just large enough.
    float ring_radius;
} wf_formation;

/// Fills in the defaults.
wf_status wf_default_formation(wf_formation *formation, uint32_t size);

/// Sends agents of one surface to the slots of a formation round `goal`, and writes the slot of
/// each unless `slots` is null. A `facing` of zero means the direction of travel. The spacing is at
/// least 2.2 times the largest radius. A slot that falls in a wall moves to free ground by the
/// others; the call is refused if there is no room for all.
wf_status wf_agents_move_group(wf_world world,
                               const wf_agent *agents,
                               uint32_t count,
                               wf_vec3 goal,
                               wf_vec3 facing,
                               const wf_formation *formation,
                               wf_vec3 *slots);

/// Writes `count` slots round `centre` on open ground, front rank or inner ring first. A `facing`
/// of zero means +z. It needs no world.
wf_status wf_formation_lay_out(const wf_formation *formation,
                               wf_vec3 centre,
                               wf_vec3 facing,
                               wf_vec3 *slots,
                               uint32_t count);

/// Writes, for each position, the index of its slot, so that ways do not cross needlessly.
wf_status wf_formation_assign_slots(const wf_vec3 *positions,
                                    const wf_vec3 *slots,
                                    uint32_t count,
                                    uint32_t *assigned);

// -------------------------------------------------------------------------------------------------
// Blockers
//
// Upright cylinders that agents avoid, such as the player or a cart. Unlike obstacles they leave
// the navmesh alone, so they may move every frame.
// -------------------------------------------------------------------------------------------------

/// A blocker's body.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// The middle of its base.
    wf_vec3 position;
    /// Metres per second. Each step moves it on by this. Default zero.
    wf_vec3 velocity;
    /// Metres. Default 0.5.
    float radius;
    /// Metres. Default 2.
    float height;
    /// The width of the ring round it that bodies and goals are also kept out of. Default 0.
    float keep_out;
    /// A bit for each avoidance layer that it is on. Default 1.
    uint32_t layers;
} wf_blocker_settings;

/// Fills in the defaults.
wf_status wf_default_blocker_settings(wf_blocker_settings *settings, uint32_t size);

/// Adds a blocker to a surface that has a navmesh.
wf_status wf_blocker_add(wf_world world,
                         wf_surface surface,
                         const wf_blocker_settings *settings,
                         wf_blocker *blocker);

/// Moves or changes a blocker.
wf_status wf_blocker_set_settings(wf_world world,
                                  wf_blocker blocker,
                                  const wf_blocker_settings *settings);

/// Removes a blocker.
wf_status wf_blocker_remove(wf_world world, wf_blocker blocker);

// -------------------------------------------------------------------------------------------------
// Trackers
// -------------------------------------------------------------------------------------------------

/// Measures the velocity of something that the game moves, such as a blocker or the target of a
/// steering body. It is true even if that moves at another rate than the steps come. Start from all
/// zeros, which is at rest wherever it is first seen.
typedef struct {
    /// Metres per second, as a mean over about a fifth of a second.
    wf_vec3 velocity;
    /// The library's own.
    uint32_t memory[10];
} wf_tracker;

/// Notes where it is after `time_step` more seconds; call it once a step. A move at over
/// `teleport_speed` metres per second leaves it at rest. It needs no world.
wf_status wf_tracker_update(wf_tracker *tracker,
                            wf_vec3 position,
                            float time_step,
                            float teleport_speed);

// -------------------------------------------------------------------------------------------------
// Events
// -------------------------------------------------------------------------------------------------

/// What happened to an agent. Skip kinds that you do not know: a later release may add some.
WF_ENUM(wf_event_kind) {
    /// It reached its goal, the end of its route, or the target that it chases.
    WF_EVENT_KIND_ARRIVED = 0,
    /// Its status became blocked.
    WF_EVENT_KIND_BLOCKED = 1,
    /// Its goal is off the mesh, cannot be reached, or was an agent that is gone.
    WF_EVENT_KIND_PATH_FAILED = 2,
    /// It is at the start of a link.
    WF_EVENT_KIND_LINK_REACHED = 3,
    /// It is at the end of a link.
    WF_EVENT_KIND_LINK_CROSSED = 4,
    /// It left the mesh.
    WF_EVENT_KIND_OFF_MESH = 5,
};

/// An event of the last step.
typedef struct {
    /// To whom it happened.
    wf_agent agent;
    wf_event_kind kind;
    uint32_t reserved[5];
} wf_event;

/// Reads the events of the last step. They can be read any number of times until the next.
wf_status wf_world_get_events(wf_world world, wf_event *events, uint32_t capacity, uint32_t *count);

// -------------------------------------------------------------------------------------------------
// Debug shapes
//
// Lines and triangles in world space, for the game to draw. A mask of topics has the bit
// `1u << topic` for each that is wanted.
// -------------------------------------------------------------------------------------------------

/// The mask of every topic.
#define WF_ALL_TOPICS UINT32_MAX

/// What a shape shows.
WF_ENUM(wf_topic) {
    /// The polygons of the navmesh, as triangles.
    WF_TOPIC_GROUND = 0,
    /// Its walls.
    WF_TOPIC_WALLS = 1,
    /// The edges between its polygons.
    WF_TOPIC_EDGES = 2,
    /// Links, with a head at each end that they lead to.
    WF_TOPIC_LINKS = 3,
    /// The bodies of agents and blockers, and keep-out rings.
    WF_TOPIC_RADII = 4,
    /// The way that each agent has left to go.
    WF_TOPIC_PATHS = 5,
    /// The edges that each agent is to cross.
    WF_TOPIC_CORRIDORS = 6,
    /// Each agent's goal, with its arrival radius.
    WF_TOPIC_TARGETS = 7,
    /// Where each body would be in a second.
    WF_TOPIC_VELOCITIES = 8,
    /// The forces of steering behaviours, and the velocity that avoidance chose for each agent.
    WF_TOPIC_FORCES = 9,
    /// The feeler rays of steering bodies.
    WF_TOPIC_FEELERS = 10,
    /// The blocked and dear cells of cost grids, as triangles.
    WF_TOPIC_GRID_COSTS = 11,
    /// The outlines of footprints.
    WF_TOPIC_FOOTPRINTS = 12,
    /// The direction that each field gives, with its lane and goals.
    WF_TOPIC_FLOW = 13,
    /// The outlines of occluders that can move.
    WF_TOPIC_OCCLUDERS = 14,
    /// Each sensor's field of view.
    WF_TOPIC_CONES = 15,
    /// How far each sensor sees and hears.
    WF_TOPIC_RANGES = 16,
    /// From each sensor to the targets that it sees.
    WF_TOPIC_SIGHT_LINES = 17,
    /// Where each sensor last knew a target to be.
    WF_TOPIC_MEMORIES = 18,
    /// The cells of influence maps, as triangles shaded by value.
    WF_TOPIC_INFLUENCE = 19,
    /// The candidates of a position query, shaded by score.
    WF_TOPIC_SCORES = 20,
};

/// A line to draw.
typedef struct {
    wf_vec3 start;
    wf_vec3 end;
    wf_topic topic;
    /// Red, green, blue and opacity that tell its topic from the others.
    uint8_t colour[4];
} wf_debug_line;

/// A triangle to draw. It faces up in the standard winding.
typedef struct {
    wf_vec3 a;
    wf_vec3 b;
    wf_vec3 c;
    wf_topic topic;
    /// Red, green, blue and opacity.
    uint8_t colour[4];
} wf_debug_triangle;

/// Reads the shapes of every surface's agents, and of its navmesh and links for `agent_type`.
wf_status wf_world_draw(wf_world world,
                        uint32_t topics,
                        uint32_t agent_type,
                        wf_debug_line *lines,
                        uint32_t line_capacity,
                        uint32_t *line_count,
                        wf_debug_triangle *triangles,
                        uint32_t triangle_capacity,
                        uint32_t *triangle_count);

// -------------------------------------------------------------------------------------------------
// Steering: bodies, behaviours and shapes
// -------------------------------------------------------------------------------------------------

/// In place of a behaviour's range: the default of its kind.
#define WF_DEFAULT_RANGE -1

/// A way to steer. Each says what the range means to it, and its default. Those up to alignment
/// want a velocity, the next three push, and the last two correct the course that the others set.
WF_ENUM(wf_behaviour_kind) {
    /// Heads for the target at top speed. The range is unused.
    WF_BEHAVIOUR_KIND_SEEK = 0,
    /// Runs from the threat while that is within range. Default unlimited.
    WF_BEHAVIOUR_KIND_FLEE = 1,
    /// Stops at the target, slowing evenly from the range inward. At the default, 0, it brakes as
    /// late as it can.
    WF_BEHAVIOUR_KIND_ARRIVE = 2,
    /// Heads for where it can meet the target, at most the range ahead of it. Default 10.
    WF_BEHAVIOUR_KIND_PURSUE = 3,
    /// Runs from where the threat will be, while that is within range now. Default unlimited.
    WF_BEHAVIOUR_KIND_EVADE = 4,
    /// Roams at top speed in bends whose radius is at least the range. Default 2.
    WF_BEHAVIOUR_KIND_WANDER = 5,
    /// Passes within range of each point of its path in turn, and stops at the last unless the
    /// path is looped. Default 0.5.
    WF_BEHAVIOUR_KIND_FOLLOW_PATH = 6,
    /// Matches the mean velocity of the bodies whose rims are within range of its own. Default 3.
    WF_BEHAVIOUR_KIND_ALIGNMENT = 7,
    /// Is drawn to the mean position of the bodies within range. Default 3.
    WF_BEHAVIOUR_KIND_COHESION = 8,
    /// Is pushed from each body within range, by its top speed times `range / gap - 1`. Default 1.
    WF_BEHAVIOUR_KIND_SEPARATION = 9,
    /// Is pushed likewise from each shape, and from the nearest supplied hit. Default 1.
    WF_BEHAVIOUR_KIND_REPULSION = 10,
    /// Follows a wall that its feelers find in its way, with the range as the gap, until it can
    /// take up its course again. Default 0.5.
    WF_BEHAVIOUR_KIND_FEELERS = 11,
    /// Swerves from bodies that it would hit, as `wf_steering_avoid` does. The range is unused.
    WF_BEHAVIOUR_KIND_AVOID_NEIGHBOURS = 12,
};

/// The kinds of `wf_steering_shape`.
WF_ENUM(wf_steering_shape_kind) {
    /// A pillar: `position` and `radius`.
    WF_STEERING_SHAPE_KIND_CIRCLE = 0,
    /// A box: `position`, `half_extents` and `yaw`.
    WF_STEERING_SHAPE_KIND_BOX = 1,
    /// A wall of no thickness from `position` to `end`, solid from both sides.
    WF_STEERING_SHAPE_KIND_WALL = 2,
};

/// A disc that is steered. The game owns it, and may change any field between calls.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// The index of the path that it follows. Default 0.
    uint32_t path;
    /// With the body's index, this decides how it wanders. Default 0.
    uint64_t seed;
    /// Its centre.
    wf_vec3 position;
    /// Metres per second.
    wf_vec3 velocity;
    /// The way it faces, at any length. Zero, the default, means along its velocity, or else +z.
    wf_vec3 heading;
    /// Metres. Default 0.5.
    float radius;
    /// Bodies further apart in height than the taller one ignore each other. Default 2.
    float height;
    /// Others go round a body whose top speed is zero.
    wf_locomotion locomotion;
    /// The largest blended force, in metres per second. By default there is no limit.
    float max_force;
    /// What it seeks, arrives at or pursues.
    wf_vec3 target;
    /// Metres per second, for pursuit.
    wf_vec3 target_velocity;
    /// What it flees or evades.
    wf_vec3 threat;
    /// Metres per second, for evasion.
    wf_vec3 threat_velocity;
    /// Metres from its target, or the end of its path, that count as there. Default 0.1.
    float arrival_radius;
    /// The point of its path that it is heading for. Set it to 0 for a new path.
    uint32_t waypoint;
    /// What else behaviours carry from one call to the next. Its meaning may change between
    /// releases; all zeros is a fresh start.
    uint32_t memory[40];
} wf_body;

/// One entry in the list that steers a batch.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// Default seek.
    wf_behaviour_kind kind;
    /// Multiplies its force; from 0, which turns it off, to 1,000. Default 1.
    float weight;
    /// Metres. Default WF_DEFAULT_RANGE.
    float range;
} wf_behaviour;

/// Something that bodies steer round, of unlimited height. By default all is zero.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    wf_steering_shape_kind kind;
    /// Its middle, or the start of a wall.
    wf_vec3 position;
    wf_vec3 end;
    /// Metres along its own x and z; y is unused.
    wf_vec3 half_extents;
    /// Degrees. A positive yaw turns +z towards +x.
    float yaw;
    /// Metres.
    float radius;
} wf_steering_shape;

/// Fills in the defaults.
wf_status wf_default_body(wf_body *body, uint32_t size);

/// Fills in the defaults.
wf_status wf_default_behaviour(wf_behaviour *behaviour, uint32_t size);

/// Fills in the defaults.
wf_status wf_default_steering_shape(wf_steering_shape *shape, uint32_t size);

// -------------------------------------------------------------------------------------------------
// Steering batches
//
// They need no world and no navmesh, and work in plan view. A step is `wf_steering_steer`, then
// `wf_steering_avoid` if bodies must not collide, then `wf_steering_move` or the engine's own
// physics. A `wf_steering` keeps nothing of a body, so one can serve many batches, one at a time.
// It allocates only when a batch outgrows those before.
// -------------------------------------------------------------------------------------------------

/// How the forces of several behaviours become one.
WF_ENUM(wf_blend) {
    /// The weighted sum. Where the weights of those that want a velocity add up to more than 1,
    /// they are scaled to 1.
    WF_BLEND_WEIGHTED_SUM = 0,
    /// The first in the list that has anything to do, times its weight.
    WF_BLEND_PRIORITY = 1,
};

/// Settings for all bodies of a batch.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// Default weighted sum.
    wf_blend blend;
    /// Feelers for each body, from 1 to 9, spread evenly. Up to 5 sweep while it moves. Default 3.
    uint32_t feeler_count;
    /// Degrees from the heading to the outermost feelers, up to 180. Default 45.
    float feeler_angle;
    /// Metres that feelers reach beyond the body's rim. Default 2.
    float feeler_length;
    /// Seconds ahead that bodies avoid each other. Default 1.
    float avoidance_horizon;
    /// The nearest bodies that each avoids, from 1 to 16. Default 10.
    uint32_t max_neighbours;
} wf_steering_settings;

/// What a feeler met. All zeros is a miss.
typedef struct {
    /// Flag: it met something.
    uint32_t hit;
    /// Metres from its origin.
    float distance;
    /// The surface's normal, at any length. If zero or vertical, the surface faces the ray.
    wf_vec3 normal;
} wf_feeler_hit;

/// A level ray from the centre of a body.
typedef struct {
    wf_vec3 origin;
    /// With unit length.
    wf_vec3 direction;
    /// Metres.
    float length;
    /// The first of the steering's own shapes that it meets.
    wf_feeler_hit hit;
} wf_feeler;

/// How one body should move.
typedef struct {
    /// The change of velocity that the behaviours ask for, at most the body's `max_force`.
    wf_vec3 force;
    /// The body's velocity plus the force, at most its top speed.
    wf_vec3 velocity;
    /// Flag: it is at its target or the end of its path.
    uint32_t arrived;
    uint32_t reserved;
} wf_steered;

/// Fills in the defaults.
wf_status wf_default_steering_settings(wf_steering_settings *settings, uint32_t size);

/// Makes a steering with no shapes or paths, and starts `worker_threads` threads, up to 256, to
/// share its work with the caller's. Results never depend on their number.
wf_status wf_steering_create(const wf_steering_settings *settings,
                             uint32_t worker_threads,
                             wf_steering *steering);

/// Frees a steering and joins its threads.
wf_status wf_steering_destroy(wf_steering steering);

/// Reads a steering's settings.
wf_status wf_steering_get_settings(wf_steering steering,
                                   wf_steering_settings *settings,
                                   uint32_t size);

/// Changes a steering's settings.
wf_status wf_steering_set_settings(wf_steering steering, const wf_steering_settings *settings);

/// Replaces the shapes that bodies steer round.
wf_status wf_steering_set_shapes(wf_steering steering,
                                 const wf_steering_shape *shapes,
                                 uint32_t count);

/// Replaces the paths that `wf_body.path` chooses from. `points` holds one path after another, and
/// `path_sizes` the number of points of each. `looped` is null, or has a flag for each.
wf_status wf_steering_set_paths(wf_steering steering,
                                const wf_vec3 *points,
                                uint32_t point_count,
                                const uint32_t *path_sizes,
                                const uint32_t *looped,
                                uint32_t path_count);

/// Writes the feelers of each body in turn, for the engine's physics to cast.
wf_status wf_steering_get_feelers(wf_steering steering,
                                  const wf_body *bodies,
                                  uint32_t body_count,
                                  wf_feeler *feelers,
                                  uint32_t feeler_capacity,
                                  uint32_t *feeler_count);

/// Runs 1 to 16 behaviours for every body, and writes a result for each. Of a body it changes only
/// the waypoint and the memory. `hits` is empty, or has what the engine's physics found along each
/// feeler; these count as well as the steering's own shapes.
wf_status wf_steering_steer(wf_steering steering,
                            wf_body *bodies,
                            uint32_t body_count,
                            const wf_behaviour *behaviours,
                            uint32_t behaviour_count,
                            const wf_feeler_hit *hits,
                            uint32_t hit_count,
                            float time_step,
                            wf_steered *results);

/// Reads, from the last `wf_steering_steer`, for each body in turn, each behaviour's part of its
/// force. A body's parts add up to its force before that is limited.
wf_status wf_steering_get_forces(wf_steering steering,
                                 wf_vec3 *forces,
                                 uint32_t capacity,
                                 uint32_t *count);

/// For each body, writes the velocity nearest to its preferred one that keeps it clear of the other
/// bodies and the shapes.
wf_status wf_steering_avoid(wf_steering steering,
                            const wf_body *bodies,
                            uint32_t count,
                            const wf_vec3 *preferred,
                            float time_step,
                            wf_vec3 *safe);

/// Turns, accelerates and moves each body towards its wished velocity, as its locomotion allows.
/// Heights stay as they are, and nothing collides.
wf_status wf_steering_move(wf_steering steering,
                           wf_body *bodies,
                           uint32_t count,
                           const wf_vec3 *wishes,
                           float time_step);

/// Reads lines for the radii, velocities and feelers of bodies. If there are as many as in the last
/// `wf_steering_steer`, it adds the force of each behaviour.
wf_status wf_steering_draw(wf_steering steering,
                           const wf_body *bodies,
                           uint32_t body_count,
                           uint32_t topics,
                           wf_debug_line *lines,
                           uint32_t line_capacity,
                           uint32_t *line_count);

// -------------------------------------------------------------------------------------------------
// Cost grids
//
// Square cells in the x-z plane, row after row. A cell has the cost of a metre, from 1 to 255, or
// 0 if it is blocked. A grid on a surface is laid out in that surface's local space, moves and is
// removed with it, and its agents can follow its fields. The surface's obstacles block its cells.
// With a null surface it is in world space.
// -------------------------------------------------------------------------------------------------

/// Where a grid's cells lie.
typedef struct {
    /// The corner with the lowest x and z. Its y is the height at which the grid lies.
    wf_vec3 origin;
    /// Metres.
    float cell_size;
    /// Columns along x and rows along z, each from 1 to 8,192.
    uint32_t width;
    uint32_t height;
} wf_grid_layout;

/// What it costs to cross each cell of some ground.
typedef struct {
    uint64_t id;
} wf_grid;

/// A rectangle of a grid's cells.
typedef struct {
    /// Its first cell.
    uint32_t column;
    uint32_t row;
    /// In cells.
    uint32_t width;
    uint32_t height;
} wf_cell_range;

/// Adds a grid with a cost for each cell.
wf_status wf_grid_add(wf_world world,
                      wf_surface surface,
                      const wf_grid_layout *layout,
                      const uint8_t *costs,
                      uint32_t cost_count,
                      wf_grid *grid);

/// Adds a grid from a tile map: a cell with tile n costs `tile_costs[n]`.
wf_status wf_grid_add_from_tiles(wf_world world,
                                 wf_surface surface,
                                 const wf_grid_layout *layout,
                                 const uint32_t *tiles,
                                 uint32_t tile_count,
                                 const uint8_t *tile_costs,
                                 uint32_t tile_cost_count,
                                 wf_grid *grid);

/// Adds a grid on `settings.surface` that covers its navmesh as that is now, and follows its
/// changes there. A cell is open if its middle is on open ground, and costs what its area does,
/// rounded to a whole number. Where storeys stack, the one nearest to the local `height` counts.
/// `settings.clearance` is not used, since each field on a grid has its own.
wf_status wf_grid_add_from_navmesh(wf_world world,
                                   float cell_size,
                                   float height,
                                   const wf_query_settings *settings,
                                   wf_grid *grid);

/// As `wf_grid_add_from_navmesh`, with these cells and at the height of their origin. They may
/// cover part of the navmesh, or ground whose tiles are loaded later.
wf_status wf_grid_add_from_navmesh_with_layout(wf_world world,
                                               const wf_grid_layout *layout,
                                               const wf_query_settings *settings,
                                               wf_grid *grid);

/// Removes a grid with its footprints and fields.
wf_status wf_grid_remove(wf_world world, wf_grid grid);

/// Reads where a grid's cells lie.
wf_status wf_grid_get_layout(wf_world world, wf_grid grid, wf_grid_layout *layout);

/// Replaces the ground's costs in a range of cells. Footprints stay. On a sampled grid these costs
/// outlast changes of the navmesh, but a cell is blocked while it has lost its ground.
wf_status wf_grid_set_costs(wf_world world,
                            wf_grid grid,
                            wf_cell_range range,
                            const uint8_t *costs,
                            uint32_t cost_count);

/// Reads the costs of a range of cells, with the footprints on them. Outside the grid they are 0.
wf_status wf_grid_get_costs(wf_world world,
                            wf_grid grid,
                            wf_cell_range range,
                            uint8_t *costs,
                            uint32_t cost_count);

// -------------------------------------------------------------------------------------------------
// Footprints
//
// A shape in plan view and in world space, such as the ground that a building stands on. It
// changes every cell that it reaches into. Where footprints overlap, one that blocks wins, and else
// the dearest. A shape comes with `corners`, which are null and zero unless it is a polygon.
// -------------------------------------------------------------------------------------------------

/// The form of a footprint.
WF_ENUM(wf_footprint_kind) {
    /// From its centre, half extents and yaw.
    WF_FOOTPRINT_KIND_RECTANGLE = 0,
    /// From its centre and radius.
    WF_FOOTPRINT_KIND_CIRCLE = 1,
    /// From 3 to 4,096 corners in world space, either way round. It need not be convex.
    WF_FOOTPRINT_KIND_POLYGON = 2,
};

/// A footprint's shape, and what it does to cells.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// Default rectangle.
    wf_footprint_kind kind;
    wf_vec3 centre;
    /// Along x and z, before it is turned. Default 0.5.
    wf_vec2 half_extents;
    /// Degrees. A positive yaw turns +z towards +x. Default 0.
    float yaw;
    /// Default 0.5.
    float radius;
    /// Its cells cost at least this, up to 255. With 0, the default, they are blocked.
    uint32_t cost;
    /// Flag: if it blocks, it is also carved out of the navmeshes of its grid's surface, and so
    /// stops all agents. Without this it stops only the followers of that grid's fields. Default 1.
    uint32_t carves;
} wf_footprint_shape;

/// A shape that is stamped on a grid.
typedef struct {
    uint64_t id;
} wf_footprint;

/// The units that a producer sends out.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// The way that they are to go. Default along z.
    wf_vec3 march;
    /// Metres. Default 0.5.
    float radius;
    /// Metres between a unit and the producer, and between two units. Default 0.25.
    float margin;
} wf_spawn_settings;

/// Fills in the defaults.
wf_status wf_default_footprint_shape(wf_footprint_shape *shape, uint32_t size);

/// Stamps a shape on a grid. The next step starts to repair the grid's fields.
wf_status wf_footprint_add(wf_world world,
                           wf_grid grid,
                           const wf_footprint_shape *shape,
                           const wf_vec3 *corners,
                           uint32_t corner_count,
                           wf_footprint *footprint);

/// Moves or changes a footprint.
wf_status wf_footprint_set(wf_world world,
                           wf_footprint footprint,
                           const wf_footprint_shape *shape,
                           const wf_vec3 *corners,
                           uint32_t corner_count);

/// Takes a footprint away. Its cells get the costs that they would have had without it.
wf_status wf_footprint_remove(wf_world world, wf_footprint footprint);

/// Fills in the defaults.
wf_status wf_default_spawn_settings(wf_spawn_settings *settings, uint32_t size);

/// Writes positions for `count` units, up to 65,536, in ranks beyond a producer along the march,
/// and the way that they face. Each body is on open cells that can be walked to from the producer,
/// and clear of agents. It fails if there is no room for all.
wf_status wf_footprint_get_spawn_positions(wf_world world,
                                           wf_footprint producer,
                                           const wf_spawn_settings *settings,
                                           wf_vec3 *positions,
                                           uint32_t count,
                                           wf_vec3 *facing);

// -------------------------------------------------------------------------------------------------
// Flow fields
//
// One field leads any number of followers to its goal. It lies on a cost grid or on a navmesh.
// Each step starts to repair the fields whose ground has changed.
// -------------------------------------------------------------------------------------------------

/// How a follower stands, and so why it has no direction if it has none.
WF_ENUM(wf_flow_status) {
    /// The field has not been built yet. It should wait.
    WF_FLOW_STATUS_NOT_READY = 0,
    /// It is on its way.
    WF_FLOW_STATUS_FOLLOWING = 1,
    /// It is in a goal's cell or, on a navmesh, within the mesh's agent radius of a goal.
    WF_FLOW_STATUS_AT_GOAL = 2,
    /// It stands on closed ground, and its direction leads off that.
    WF_FLOW_STATUS_ESCAPING = 3,
    /// No way leads from it to a goal. It should wait.
    WF_FLOW_STATUS_CUT_OFF = 4,
    /// The budget ran out before the field reached it. It should wait.
    WF_FLOW_STATUS_BUDGET_EXHAUSTED = 5,
    /// It is outside the grid, and its direction leads back; or no navmesh is near it.
    WF_FLOW_STATUS_OUTSIDE = 6,
    /// It is at the start of a link, and its target is the far end.
    WF_FLOW_STATUS_AT_LINK = 7,
};

/// How a field on a grid is built.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// Metres that a cell's middle must be from every blocked cell: the followers' radius, unless
    /// the grid already allows for it. At most 64 cells. Default 0.
    float clearance;
    /// The most expansions, each of one cell, that a build or repair may make. The field then
    /// covers the cells nearest to the goal. Default WF_NO_LIMIT.
    uint32_t expansion_budget;
} wf_grid_field_settings;

/// The way to a goal from everywhere.
typedef struct {
    uint64_t id;
} wf_field;

/// The state of a field.
typedef struct {
    /// Zero before the first build, and one more each time a build or repair takes effect.
    uint64_t version;
    /// Flag: a new goal or a change of the ground has not taken effect yet.
    uint32_t is_outdated;
    /// Flag: there is a field, and the budget did not run out.
    uint32_t is_complete;
    /// The work of the last build or repair.
    uint32_t expansions;
    /// Why the last build or repair failed, or WF_STATUS_OK. The field before it still serves.
    wf_status failure;
} wf_field_info;

/// A field's answer for one position.
typedef struct {
    wf_flow_status status;
    /// The way to go in plan view, with unit length; or zero. On a grid, a stride of up to one cell
    /// along it, and not beyond the target, never enters a closed cell.
    wf_vec3 direction;
    /// The point that it heads for, or else its own position. On a grid, it has its height.
    wf_vec3 target;
    /// The cost that is left, in metres of ground that costs 1; infinite if no way is known.
    float cost;
} wf_flow_sample;

/// Fills in the defaults.
wf_status wf_default_grid_field_settings(wf_grid_field_settings *settings, uint32_t size);

/// Adds a field on a grid. It is not ready until it has been given a goal.
wf_status wf_field_add_on_grid(wf_world world,
                               wf_grid grid,
                               const wf_grid_field_settings *settings,
                               wf_field *field);

/// Adds a field on a navmesh of `settings.surface`. It works across storeys and links, and on the
/// surfaces that links join to that one. It is not ready until it has been given a goal.
wf_status wf_field_add_on_navmesh(wf_world world,
                                  const wf_query_settings *settings,
                                  wf_field *field);

/// Removes a field and cancels its jobs. Its followers stop.
wf_status wf_field_remove(wf_world world, wf_field field);

/// Reads the state of a field.
wf_status wf_field_get_info(wf_world world, wf_field field, wf_field_info *info, uint32_t size);

/// Reads where a field's followers stop: each goal, or the open ground used in its place. The one
/// for the first goal comes first.
wf_status wf_field_get_goals(wf_world world,
                             wf_field field,
                             wf_vec3 *goals,
                             uint32_t capacity,
                             uint32_t *count);

/// Writes the way on from each position.
wf_status wf_field_sample(wf_world world,
                          wf_field field,
                          const wf_vec3 *positions,
                          uint32_t count,
                          wf_flow_sample *samples);

/// Makes agents follow a field, and settle round its goal. They follow a navmesh field from any
/// surface, and a grid's only on the grid's own. An agent waits for a path while the field is not
/// ready, and has no path if it is cut off.
wf_status wf_agents_follow_field(wf_world world,
                                 const wf_agent *agents,
                                 uint32_t count,
                                 wf_field field);

// -------------------------------------------------------------------------------------------------
// Building fields
//
// Each call starts a job on a snapshot of the field's ground; release its handle. The field before
// it serves until it takes effect. Of the builds already running, the oldest goes on and the rest
// are cancelled. A goal that is blocked moves to the nearest open ground.
// -------------------------------------------------------------------------------------------------

/// An authored route that followers join and keep to.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// Metres across it, within which no line is better than another. Default 4.
    float width;
    /// The footprint that it leads to. With null, the default, the goal is its last point.
    wf_footprint destination;
    /// How many times dearer a metre is off the lane than on it, from 1 to 100. At 1 followers walk
    /// beside it; from about 2.5 they head straight for it. Default 2.
    float firmness;
    /// Ignored.
    uint32_t reserved;
} wf_lane_settings;

/// Fills in the defaults.
wf_status wf_default_lane_settings(wf_lane_settings *settings, uint32_t size);

/// Starts to build a field to whichever of 1 to 4,096 points is cheapest to reach.
wf_status wf_field_start_to_points(wf_world world,
                                   wf_field field,
                                   const wf_vec3 *goals,
                                   uint32_t count,
                                   wf_job *job);

/// Starts to build a field to the open ground in a footprint as it now stands, and if it blocks,
/// the ground right round it. On a navmesh the goal is its centre.
wf_status wf_field_start_to_footprint(wf_world world,
                                      wf_field field,
                                      wf_footprint footprint,
                                      wf_job *job);

/// Starts to build a field on a grid along a lane through 2 to 4,096 points.
wf_status wf_field_start_along_lane(wf_world world,
                                    wf_field field,
                                    const wf_vec3 *route,
                                    uint32_t count,
                                    const wf_lane_settings *settings,
                                    wf_job *job);

/// Starts to bring a field up to date with its ground, for a game that wants to wait for that or
/// does not step. On a grid, only the part that the changes affect is worked out.
wf_status wf_field_start_repair(wf_world world, wf_field field, wf_job *job);

// -------------------------------------------------------------------------------------------------
// Orders as values
//
// To keep an order while its agent is out of the world, read it before the agent or its surface is
// removed, and give it to the agent that takes its place.
// -------------------------------------------------------------------------------------------------

/// What an order asks for.
WF_ENUM(wf_order_kind) {
    /// It has no order, or has reached its goal or the end of its route.
    WF_ORDER_KIND_NONE = 0,
    /// It walks to `goal`.
    WF_ORDER_KIND_GO_TO = 1,
    /// It follows the points of `wf_agent_get_route`.
    WF_ORDER_KIND_ROUTE = 2,
    /// It chases `target`.
    WF_ORDER_KIND_CHASE_AGENT = 3,
    /// It chases something that was last at `goal`.
    WF_ORDER_KIND_CHASE_POINT = 4,
    /// It follows `field`.
    WF_ORDER_KIND_FIELD = 5,
};

/// What an agent has still to do. What its kind does not use is zero.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// Default none.
    wf_order_kind kind;
    /// The agent that it chases.
    wf_agent target;
    /// The field that it follows.
    wf_field field;
    /// Where it walks to, or the point that it chases. For a route, the next point.
    wf_vec3 goal;
    /// That of the point that it chases, relative to the surface under that.
    wf_vec3 velocity;
    /// Flag: its route goes on from the last point to the first.
    uint32_t looped;
    uint32_t reserved;
} wf_order;

/// Fills in the defaults.
wf_status wf_default_order(wf_order *order, uint32_t size);

/// Reads what is left of an agent's order.
wf_status wf_agent_get_order(wf_world world, wf_agent agent, wf_order *order, uint32_t size);

/// Reads an agent's route from the point that it is heading for. Those that it has passed come last
/// if it loops, and else are left out. With any other order there are none.
wf_status wf_agent_get_route(wf_world world,
                             wf_agent agent,
                             wf_vec3 *points,
                             uint32_t capacity,
                             uint32_t *count);

/// Gives an agent an order, as the call for that kind does. Only a route uses `points`.
wf_status wf_agent_set_order(wf_world world,
                             wf_agent agent,
                             const wf_order *order,
                             const wf_vec3 *points,
                             uint32_t count);

// -------------------------------------------------------------------------------------------------
// Occluders
//
// What blocks sight and muffles sound. Geometry is copied, and a change takes effect at once.
// Triangles block from both sides. Flat shapes become walls that block at any height. An occluder
// that is given a surface moves with it and is removed with it; with a null surface it stands in
// the world.
// -------------------------------------------------------------------------------------------------

/// What an occluder blocks.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// It blocks the lines whose mask shares a bit with this. With none it is off. Default 1.
    uint32_t layers;
    /// The share of a noise that passes each of its walls, from 0 to 1. Default 0.5.
    float transmission;
} wf_occluder_settings;

/// Something that blocks sight.
typedef struct {
    uint64_t id;
} wf_occluder;

/// Where a line is first blocked.
typedef struct {
    /// Null if nothing blocks it.
    wf_occluder occluder;
    wf_vec3 position;
    uint32_t reserved;
} wf_obstruction;

/// Fills in the defaults.
wf_status wf_default_occluder_settings(wf_occluder_settings *settings, uint32_t size);

/// Makes all of a surface's sources occlude. It takes up edits to them in the next step. Volumes
/// of triangles do not block; flat sources get a wall along each border of their ground.
wf_status wf_occluder_add_level(wf_world world,
                                wf_surface surface,
                                const wf_occluder_settings *settings,
                                wf_occluder *occluder);

/// Adds a box centred on its origin.
wf_status wf_occluder_add_cuboid(wf_world world,
                                 wf_surface surface,
                                 wf_vec3 half_extents,
                                 const wf_transform *transform,
                                 const wf_occluder_settings *settings,
                                 wf_occluder *occluder);

/// Adds a triangle mesh, with three indices a triangle, in either winding.
wf_status wf_occluder_add_mesh(wf_world world,
                               wf_surface surface,
                               const wf_vec3 *vertices,
                               uint32_t vertex_count,
                               const uint32_t *indices,
                               uint32_t index_count,
                               const wf_transform *transform,
                               const wf_occluder_settings *settings,
                               wf_occluder *occluder);

/// Adds walls round a flat polygon, in either winding.
wf_status wf_occluder_add_outline(wf_world world,
                                  wf_surface surface,
                                  const wf_vec2 *points,
                                  uint32_t point_count,
                                  const wf_transform *transform,
                                  const wf_occluder_settings *settings,
                                  wf_occluder *occluder);

/// Adds a copy of sources of any kind; `transform` applies on top of where they are in the world
/// now. They may be removed afterwards, and may be on a surface that is never baked.
wf_status wf_occluder_add_sources(wf_world world,
                                  wf_surface surface,
                                  const wf_source *sources,
                                  uint32_t source_count,
                                  const wf_transform *transform,
                                  const wf_occluder_settings *settings,
                                  wf_occluder *occluder);

/// Adds an occluder that shares the shape of `original`, which takes no time and little memory.
wf_status wf_occluder_add_copy(wf_world world,
                               wf_surface surface,
                               wf_occluder original,
                               const wf_transform *transform,
                               const wf_occluder_settings *settings,
                               wf_occluder *occluder);

/// Gives an occluder a new transform in world space. It may be done every frame.
wf_status wf_occluder_set_transform(wf_world world,
                                    wf_occluder occluder,
                                    const wf_transform *transform);

/// Reads what an occluder blocks.
wf_status wf_occluder_get_settings(wf_world world,
                                   wf_occluder occluder,
                                   wf_occluder_settings *settings,
                                   uint32_t size);

/// Changes what an occluder blocks.
wf_status wf_occluder_set_settings(wf_world world,
                                   wf_occluder occluder,
                                   const wf_occluder_settings *settings);

/// Removes an occluder.
wf_status wf_occluder_remove(wf_world world, wf_occluder occluder);

/// Writes 1 for each line that an occluder on one of `layers` blocks, and 0 for the others. What
/// lies within a ten-thousandth of a line from either end does not count.
wf_status wf_query_occlusion(wf_world world,
                             const wf_segment *lines,
                             uint32_t count,
                             uint32_t layers,
                             uint8_t *blocked);

/// Finds where an occluder on one of `layers` first blocks a line.
wf_status wf_query_obstruction(wf_world world,
                               wf_vec3 from,
                               wf_vec3 to,
                               uint32_t layers,
                               wf_obstruction *obstruction);

// -------------------------------------------------------------------------------------------------
// Sight, hearing and appearance
//
// The parts that sensors, targets and sight batches are described with.
// -------------------------------------------------------------------------------------------------

/// Sample points that a target may have.
#define WF_MOST_SAMPLES 8

/// Whether a target is seen, or else why not. Of its samples, the one that passes most of these
/// tests, in this order, gives the answer.
WF_ENUM(wf_verdict) {
    /// The target is the observer's own body.
    WF_VERDICT_ITSELF = 0,
    /// The observer does not look for its team.
    WF_VERDICT_TEAM_IGNORED = 1,
    /// The observer does not look for any of its layers.
    WF_VERDICT_LAYER_IGNORED = 2,
    /// Its visibility is zero.
    WF_VERDICT_INVISIBLE = 3,
    /// It is too far away.
    WF_VERDICT_OUT_OF_RANGE = 4,
    /// It is beside or behind the field of view.
    WF_VERDICT_OUTSIDE_HORIZONTAL_VIEW = 5,
    /// It is above or below the field of view.
    WF_VERDICT_OUTSIDE_VERTICAL_VIEW = 6,
    /// Something is in the way.
    WF_VERDICT_OCCLUDED = 7,
    /// Only for sensors: it is in plain view, but awareness is still building, the sensor's turn
    /// to look has not come, or its memory is full of other targets in view.
    WF_VERDICT_NOT_NOTICED_YET = 8,
    /// It is seen.
    WF_VERDICT_SEEN = 9,
};

/// How far and how widely something sees, and what it looks for.
typedef struct {
    /// Metres from the eye. With 0 it is blind. Default 20.
    float range;
    /// Within this many metres of the eye it sees all round. Default 0.
    float close_range;
    /// Degrees from the left edge of its view to the right, up to 360. Default 110.
    float horizontal_view;
    /// Degrees from the lower edge of its view to the upper, up to 180. Default 90.
    float vertical_view;
    /// Metres from its position up to its eye. Default 1.6.
    float eye_height;
    /// Which way is up. On an agent, that of its surface is used. Default +y.
    wf_vec3 up;
    /// It sees targets of team `n` if bit `n` is set. Default all.
    uint32_t teams;
    /// It sees targets whose layers share a bit with this. Default all.
    uint32_t target_layers;
    /// The occluders that block its view. Default all.
    uint32_t occluder_layers;
} wf_sight;

/// What a sensor hears.
typedef struct {
    /// Metres beyond which it hears nothing, however loud. With 0 it is deaf. Default 50.
    float range;
    /// It hears a noise that arrives louder than this. Default 0.1.
    float threshold;
    /// It hears makers of team `n` if bit `n` is set, and any noise with no maker. Default all.
    uint32_t teams;
    /// It hears noises whose layers share a bit with this. Default all.
    uint32_t noise_layers;
} wf_hearing;

/// How a sensor notices, loses and forgets. Awareness of a target runs from 0 to 1.
typedef struct {
    /// Seconds in which awareness goes from 0 to 1, for a target close by and in full view. It
    /// takes longer for one that is partly hidden or has a low visibility. Default 0.25.
    float rise_time;
    /// The share of that speed that is left at the end of the range. Default 0.5.
    float far_rise;
    /// Seconds in which awareness of a target out of sight goes from 1 to 0. Default 1.
    float fade_time;
    /// A target in sight is detected when awareness reaches this. Default 0.75.
    float detect_threshold;
    /// A target out of sight is lost when awareness falls to this, which must be less. Default 0.25.
    float lose_threshold;
    /// Ranges are this many times as long for a target that is in sight or detected, from 1 to 100.
    /// Default 1.1.
    float lose_range_scale;
    /// Degrees that are added to each edge of the view for such a target. Default 5.
    float lose_angle;
    /// Seconds after which a target that is neither seen nor heard is forgotten. Default 10.
    float forget_time;
    /// The most targets that it remembers, from 1 to 256. Teams share them fairly. Default 32.
    uint32_t capacity;
} wf_attention;

/// How a target looks.
typedef struct {
    /// From 0 to 31. Default 0.
    uint32_t team;
    /// Matched with the `target_layers` of a sight. Default 1.
    uint32_t layers;
    /// Multiplies how fast sensors notice it, for light and camouflage. With 0 it cannot be seen.
    /// Default 1.
    float visibility;
    /// Which way is up. On an agent, that of its surface is used. Default +y.
    wf_vec3 up;
    /// How many points of it are looked for, from 1. Each costs a ray. Default 3.
    uint32_t sample_count;
    /// Metres from its position up to each. Default 1.6, 1 and 0.4.
    float sample_heights[WF_MOST_SAMPLES];
    /// Metres that each lies to the side, across the line of sight. Default 0.
    float sample_offsets[WF_MOST_SAMPLES];
} wf_appearance;

// -------------------------------------------------------------------------------------------------
// Targets
//
// What sensors can see, and who can make a noise. A target follows an agent and is removed with
// it, or is placed by the game.
// -------------------------------------------------------------------------------------------------

/// What a target is like.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    wf_appearance appearance;
} wf_target_settings;

/// Something that can be seen.
typedef struct {
    uint64_t id;
} wf_target;

/// Fills in the defaults.
wf_status wf_default_target_settings(wf_target_settings *settings, uint32_t size);

/// Adds a target that the game places, such as the player. `position` is its feet.
wf_status wf_target_add(wf_world world,
                        wf_vec3 position,
                        const wf_target_settings *settings,
                        wf_target *target);

/// Adds a target that follows an agent.
wf_status wf_agent_add_target(wf_world world,
                              wf_agent agent,
                              const wf_target_settings *settings,
                              wf_target *target);

/// Reads a target's settings.
wf_status wf_target_get_settings(wf_world world,
                                 wf_target target,
                                 wf_target_settings *settings,
                                 uint32_t size);

/// Changes how a target looks, as when it crouches or steps into shadow.
wf_status wf_target_set_settings(wf_world world,
                                 wf_target target,
                                 const wf_target_settings *settings);

/// Moves targets that are on no agent. `velocities` may be null: each is then worked out from
/// where and when the target was last placed, and is zero once it is placed no more.
wf_status wf_targets_place(wf_world world,
                           const wf_target *targets,
                           const wf_vec3 *positions,
                           const wf_vec3 *velocities,
                           uint32_t count);

/// Removes a target. No memory of it can be read from now on, and in the next step the sensors
/// that knew it lose and forget it.
wf_status wf_target_remove(wf_world world, wf_target target);

// -------------------------------------------------------------------------------------------------
// Sensors
//
// They see, hear and remember in the world's step, taking turns under a budget. A sensor follows
// an agent and is removed with it, or is placed by the game.
// -------------------------------------------------------------------------------------------------

/// How a sensor sees, hears and remembers.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// Seconds from one look to the next, if the budget allows. Default 0.1.
    float interval;
    /// Its own body, which it neither sees nor hears, or null. A sensor on an agent needs none: it
    /// ignores the targets on that agent.
    wf_target own_target;
    wf_sight sight;
    /// Its ear is at its eye.
    wf_hearing hearing;
    wf_attention attention;
} wf_sensor_settings;

/// Something that sees and hears.
typedef struct {
    uint64_t id;
} wf_sensor;

/// How all of a world's sensors work.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// The work after which a step starts no further look, and as much again for noises. A unit
    /// is about the cost of one ray. What is left waits its turn. Default 10,000.
    uint32_t budget;
    /// Flag: the lines of sight that no occluder blocks go to the engine for a second test; see
    /// `wf_world_get_sensor_rays`. Default 0.
    uint32_t engine_rays;
} wf_sense_settings;

/// The work of the sensors in the last step.
typedef struct {
    /// Sensors that looked.
    uint32_t looks;
    /// Lines of sight that they tested.
    uint32_t rays;
    /// Sensors that were due to look, and still wait.
    uint32_t waiting_sensors;
    /// Noises that have not reached all their listeners yet.
    uint32_t waiting_noises;
} wf_sense_statistics;

/// A line of sight for the engine to test. The bodies at its two ends must not count as blocking.
typedef struct {
    wf_sensor sensor;
    wf_target target;
    /// The eye.
    wf_vec3 from;
    /// A sample of the target.
    wf_vec3 to;
    /// The sensor's `occluder_layers`.
    uint32_t layers;
    uint32_t reserved;
} wf_sensor_ray;

/// Fills in the defaults.
wf_status wf_default_sensor_settings(wf_sensor_settings *settings, uint32_t size);

/// Adds a sensor that the game places. `position` is its feet; `forward` must not be zero.
wf_status wf_sensor_add(wf_world world,
                        wf_vec3 position,
                        wf_vec3 forward,
                        const wf_sensor_settings *settings,
                        wf_sensor *sensor);

/// Adds a sensor that follows an agent's position and heading.
wf_status wf_agent_add_sensor(wf_world world,
                              wf_agent agent,
                              const wf_sensor_settings *settings,
                              wf_sensor *sensor);

/// Reads a sensor's settings.
wf_status wf_sensor_get_settings(wf_world world,
                                 wf_sensor sensor,
                                 wf_sensor_settings *settings,
                                 uint32_t size);

/// Changes a sensor's settings. It keeps its memories, as far as they fit.
wf_status wf_sensor_set_settings(wf_world world,
                                 wf_sensor sensor,
                                 const wf_sensor_settings *settings);

/// Moves and turns sensors that are on no agent.
wf_status wf_sensors_place(wf_world world,
                           const wf_sensor *sensors,
                           const wf_vec3 *positions,
                           const wf_vec3 *forwards,
                           uint32_t count);

/// Makes a sensor look along a direction in world space, as when a head turns.
wf_status wf_sensor_aim(wf_world world, wf_sensor sensor, wf_vec3 forward);

/// Makes a sensor on an agent look along the agent's heading again.
wf_status wf_sensor_follow_heading(wf_world world, wf_sensor sensor);

/// Removes a sensor, with no events.
wf_status wf_sensor_remove(wf_world world, wf_sensor sensor);

/// Fills in the defaults.
wf_status wf_default_sense_settings(wf_sense_settings *settings, uint32_t size);

/// Reads how all sensors work.
wf_status wf_world_get_sense_settings(wf_world world, wf_sense_settings *settings, uint32_t size);

/// Changes how all sensors work.
wf_status wf_world_set_sense_settings(wf_world world, const wf_sense_settings *settings);

/// Reads the work of the sensors in the last step.
wf_status wf_world_get_sense_statistics(wf_world world,
                                        wf_sense_statistics *statistics,
                                        uint32_t size);

/// With `engine_rays`, reads the lines of sight that await an answer. No sensor looks again until
/// they have one.
wf_status wf_world_get_sensor_rays(wf_world world,
                                   wf_sensor_ray *rays,
                                   uint32_t capacity,
                                   uint32_t *count);

/// Takes a byte for each of those rays, which is 0 if it is clear. Sensors learn the answers in
/// the next step.
wf_status wf_world_answer_sensor_rays(wf_world world, const uint8_t *blocked, uint32_t count);

// -------------------------------------------------------------------------------------------------
// Noises
// -------------------------------------------------------------------------------------------------

/// How a noise fades on the way to its range.
WF_ENUM(wf_falloff) {
    /// Evenly: half is left at half the range.
    WF_FALLOFF_LINEAR = 0,
    /// Fast at first: a quarter is left at half the range.
    WF_FALLOFF_QUADRATIC = 1,
    /// Not at all, until it ends at the range.
    WF_FALLOFF_CONSTANT = 2,
};

/// The way that a noise takes.
WF_ENUM(wf_propagation) {
    /// A straight line, on which each wall muffles it.
    WF_PROPAGATION_THROUGH_WALLS = 0,
    /// The shortest path on the first navmesh of a surface. With no path it is not heard. Where
    /// the two ends are not near one navmesh, it goes through walls.
    WF_PROPAGATION_ALONG_NAVMESH = 1,
};

/// A kind of noise.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// Its level at the source. Default 1.
    float loudness;
    /// Metres at which nothing is left of it. Default 15.
    float range;
    /// Metres above its position from which it spreads, so that the floor does not muffle it.
    /// Default 0.5.
    float height;
    /// Default linear.
    wf_falloff falloff;
    /// Default through walls.
    wf_propagation propagation;
    /// Matched with the `noise_layers` of a hearing. Default 1.
    uint32_t layers;
    /// The occluders that muffle it. Default all.
    uint32_t occluder_layers;
    /// Any number, which listeners get back. Default 0.
    uint32_t tag;
} wf_noise;

/// Fills in the defaults.
wf_status wf_default_noise(wf_noise *noise, uint32_t size);

/// Makes a noise, which sensors hear in the next step if the budget allows. They learn who the
/// `maker` is, unless that is null, but only where the noise was. Up to 65,536 noises may wait.
wf_status wf_world_make_noise(wf_world world,
                              wf_vec3 position,
                              wf_target maker,
                              const wf_noise *noise);

/// Makes one kind of noise at each position, each with its maker or a null handle.
wf_status wf_world_make_noises(wf_world world,
                               const wf_vec3 *positions,
                               const wf_target *makers,
                               uint32_t count,
                               const wf_noise *noise);

/// The level at which a sensor would hear a noise with no maker, or 0 if it would not.
wf_status wf_sensor_get_noise_level(wf_world world,
                                    wf_sensor sensor,
                                    wf_vec3 position,
                                    const wf_noise *noise,
                                    float *level);

// -------------------------------------------------------------------------------------------------
// What sensors know
// -------------------------------------------------------------------------------------------------

/// What a sensor noticed. Skip kinds that you do not know: a later release may add some.
WF_ENUM(wf_sense_event_kind) {
    /// It detected a target.
    WF_SENSE_EVENT_KIND_SEEN = 0,
    /// A detected target has been out of sight for too long, or was removed.
    WF_SENSE_EVENT_KIND_LOST = 1,
    /// A noise reached it.
    WF_SENSE_EVENT_KIND_HEARD = 2,
    /// It dropped its memory of something that it had detected, heard or been told of.
    WF_SENSE_EVENT_KIND_FORGOTTEN = 3,
};

/// How something was learnt.
WF_ENUM(wf_sense) {
    /// The target was in sight.
    WF_SENSE_SIGHT = 0,
    /// A noise was heard.
    WF_SENSE_HEARING = 1,
    /// The game said so, with `wf_sensor_inform`.
    WF_SENSE_REPORT = 2,
};

/// An event of the last step.
typedef struct {
    /// To whom it happened.
    wf_sensor sensor;
    /// The agent that the sensor is on, or null.
    wf_agent sensor_agent;
    /// Null for a noise with no maker. It is stale if the target was removed.
    wf_target target;
    /// The agent that the target is on, or null.
    wf_agent target_agent;
    wf_sense_event_kind kind;
    /// Where the noise was, or where the target was last known to be.
    wf_vec3 position;
    /// For "heard", the level at which the noise arrived; otherwise 0.
    float loudness;
    /// The tag of the noise, if the target was last heard; otherwise 0.
    uint32_t tag;
    uint32_t reserved[2];
} wf_sense_event;

/// What a sensor knows of one target.
typedef struct {
    /// Null for the latest noise that had no maker.
    wf_target target;
    /// The agent that the target is on, or null.
    wf_agent agent;
    /// When it was last seen or heard, in seconds of steps since the world was made.
    double time;
    /// Seconds since then.
    float age;
    /// Where it was then. That place moves with the surface of the target's agent, or else with
    /// that of the sensor's agent if it is on that ground.
    wf_vec3 position;
    /// Its velocity then, if it was seen; otherwise zero.
    wf_vec3 velocity;
    /// How it was learnt.
    wf_sense sense;
    /// The tag of the noise, if it was heard; otherwise 0.
    uint32_t tag;
    /// From 0 to 1. It builds while the target is in sight, and fades while it is not.
    float awareness;
    /// The share of its samples that were in plain view at the last look.
    float exposure;
    /// Flag: there is such a memory. If not, every field is zero.
    uint32_t exists;
    /// Flag: some sample was in plain view at the last look.
    uint32_t is_visible;
    /// Flag: set from its "seen" event to its "lost" event. This is the one to act on: it does not
    /// flicker.
    uint32_t is_detected;
    uint32_t reserved[4];
} wf_memory;

/// Why a target is seen or is not.
typedef struct {
    /// For an occluded target, what hides the first sample that is in the field of view.
    wf_obstruction obstruction;
    wf_verdict verdict;
    /// Metres from the eye to the nearest sample.
    float distance;
    /// The share of the samples that are in plain view.
    float exposure;
    uint32_t reserved;
} wf_sight_report;

/// Reads what sensors noticed in the last step. It can be read any number of times until the next.
wf_status wf_world_get_sense_events(wf_world world,
                                    wf_sense_event *events,
                                    uint32_t capacity,
                                    uint32_t *count);

/// Reads all that a sensor knows, in the order in which it first learnt of each. Glimpses that
/// have not led to a detection are among them.
wf_status wf_sensor_get_memories(wf_world world,
                                 wf_sensor sensor,
                                 wf_memory *memories,
                                 uint32_t capacity,
                                 uint32_t *count);

/// Reads what a sensor knows of one target.
wf_status wf_sensor_get_memory(wf_world world,
                               wf_sensor sensor,
                               wf_target target,
                               wf_memory *memory);

/// Reads the memory to act on. Of the detected targets it is the one known longest, so it does not
/// jump between them. With none, it is the latest of those lost, heard or reported.
wf_status wf_sensor_get_focus(wf_world world, wf_sensor sensor, wf_memory *memory);

/// As `wf_sensor_get_focus`, for each sensor.
wf_status wf_sensors_get_focus(wf_world world,
                               const wf_sensor *sensors,
                               uint32_t count,
                               wf_memory *memories);

/// Tells a sensor where a target is, as a blow or an ally's call would. It makes the sensor fully
/// aware, so that a look detects the target at once.
wf_status wf_sensor_inform(wf_world world, wf_sensor sensor, wf_target target, wf_vec3 position);

/// Makes a sensor forget a target, or with a null handle everything. The next step has the events.
wf_status wf_sensor_forget(wf_world world, wf_sensor sensor, wf_target target);

/// Says whether a sensor sees a target where both are now, and why not. With `engine_rays`, a
/// target that the last look did not find is occluded.
wf_status wf_sensor_explain(wf_world world,
                            wf_sensor sensor,
                            wf_target target,
                            wf_sight_report *report,
                            uint32_t size);

/// Writes all that a sensor knows, for a saved game. A target is saved as its index in `targets`,
/// which must have every target that the sensor remembers.
wf_status wf_sensor_save_memories(wf_world world,
                                  wf_sensor sensor,
                                  const wf_target *targets,
                                  uint32_t target_count,
                                  uint8_t *bytes,
                                  uint32_t capacity,
                                  uint32_t *count);

/// Replaces what a sensor knows with saved memories. `targets` are this world's, in the order that
/// they were saved with; a null handle drops that memory. The next step has a "seen" event for each
/// detected target.
wf_status wf_sensor_restore_memories(wf_world world,
                                     wf_sensor sensor,
                                     const wf_target *targets,
                                     uint32_t target_count,
                                     const uint8_t *bytes,
                                     uint32_t byte_count);

// -------------------------------------------------------------------------------------------------
// Sight batches
//
// Who sees whom, among arrays of observers and targets, with no sensors and no memory. A batch
// keeps only its last result and its storage, so it allocates only when it grows. It takes up to
// 16,777,216 observers, targets, sightings or rays.
// -------------------------------------------------------------------------------------------------

/// Something that looks.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// Its feet.
    wf_vec3 position;
    /// The middle of its view, of any length but zero. Default +z.
    wf_vec3 forward;
    /// The index of the target that is its own body, which it does not see. Default WF_NONE.
    uint32_t own_target;
    wf_sight sight;
} wf_observer;

/// Something that the observers of a batch can see.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// Its feet.
    wf_vec3 position;
    wf_appearance appearance;
} wf_sight_target;

/// Finds who sees whom, outside any world.
typedef struct {
    uint64_t id;
} wf_sight_batch;

/// A line of sight for the engine to test. The bodies at its two ends must not count as blocking.
typedef struct {
    /// The observer's index.
    uint32_t observer;
    /// The target's index.
    uint32_t target;
    /// The eye.
    wf_vec3 from;
    /// A sample of the target.
    wf_vec3 to;
    /// The observer's `occluder_layers`.
    uint32_t layers;
    uint32_t reserved;
} wf_sight_ray;

/// An observer sees a target.
typedef struct {
    /// The observer's index.
    uint32_t observer;
    /// The target's index.
    uint32_t target;
    /// Metres from the eye to the nearest sample.
    float distance;
    /// The share of the target's samples that are in plain view, above 0.
    float exposure;
    uint32_t reserved[2];
} wf_sighting;

/// Fills in the defaults.
wf_status wf_default_observer(wf_observer *observer, uint32_t size);

/// Fills in the defaults.
wf_status wf_default_sight_target(wf_sight_target *target, uint32_t size);

/// Makes an empty batch.
wf_status wf_sight_batch_create(wf_sight_batch *batch);

/// Frees a batch.
wf_status wf_sight_batch_destroy(wf_sight_batch batch);

/// Finds every target that each observer sees, with the occluders and the threads of a world.
wf_status wf_sight_batch_run(wf_sight_batch batch,
                             wf_world world,
                             const wf_observer *observers,
                             uint32_t observer_count,
                             const wf_sight_target *targets,
                             uint32_t target_count);

/// The first half of a run, for an engine that tests lines of sight itself: makes a ray to each
/// sample that is in an observer's field of view.
wf_status wf_sight_batch_plan(wf_sight_batch batch,
                              const wf_observer *observers,
                              uint32_t observer_count,
                              const wf_sight_target *targets,
                              uint32_t target_count);

/// Reads the rays of the last plan.
wf_status wf_sight_batch_get_rays(wf_sight_batch batch,
                                  wf_sight_ray *rays,
                                  uint32_t capacity,
                                  uint32_t *count);

/// The second half: takes a byte for each of those rays, which is 0 if it is clear.
wf_status wf_sight_batch_answer(wf_sight_batch batch, const uint8_t *blocked, uint32_t count);

/// Reads the result of the last run or answer, in order of observer and then of target.
wf_status wf_sight_batch_get_sightings(wf_sight_batch batch,
                                       wf_sighting *sightings,
                                       uint32_t capacity,
                                       uint32_t *count);

/// Says whether one observer sees one target past a world's occluders, and why not.
wf_status wf_query_sight(wf_world world,
                         const wf_observer *observer,
                         const wf_sight_target *target,
                         wf_sight_report *report,
                         uint32_t size);

// -------------------------------------------------------------------------------------------------
// Influence settings
//
// What the calls on influence maps take and give.
// -------------------------------------------------------------------------------------------------

/// How a stamp weakens towards its rim.
WF_ENUM(wf_stamp_falloff) {
    /// Evenly, to zero.
    WF_STAMP_FALLOFF_LINEAR = 0,
    /// Not at all.
    WF_STAMP_FALLOFF_CONSTANT = 1,
    /// Quickly at first: the square of the linear falloff.
    WF_STAMP_FALLOFF_QUADRATIC = 2,
    /// Slowly at the middle and at the rim.
    WF_STAMP_FALLOFF_SMOOTH = 3,
};

/// How a new value joins the one that a cell has.
WF_ENUM(wf_combination) {
    /// Their sum.
    WF_COMBINATION_ADD = 0,
    /// Their product.
    WF_COMBINATION_MULTIPLY = 1,
    /// The lower.
    WF_COMBINATION_MINIMUM = 2,
    /// The higher.
    WF_COMBINATION_MAXIMUM = 3,
    /// The new one.
    WF_COMBINATION_REPLACE = 4,
    /// The one that is further from zero, or the new one if they are as far. Doing it again
    /// changes nothing, so it suits a source that stamps in every frame.
    WF_COMBINATION_HOLD = 5,
};

/// What each step of the world does to an influence map. By default, nothing.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// Seconds in which every value halves. Default infinity.
    float half_life;
    /// Metres a second at which values spread, up to 32 cells a step. Default 0.
    float spread_speed;
    /// Metres of spreading in which a value halves. Default 4.
    float half_distance;
    /// Flag: `wf_world_draw` shows it. Default 1.
    uint32_t drawn;
} wf_influence_settings;

/// Influence round a point. Its distances are walked round walls, to within about 8%. The cell
/// that it is in gets its full strength. From inside a wall it comes out at the nearest open cells.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    wf_vec3 position;
    /// Metres to its rim. Default 5.
    float radius;
    /// Its value at the middle. It may be negative. Default 1.
    float strength;
    /// Default linear.
    wf_stamp_falloff falloff;
    /// What it does to the cells that it reaches. By default it adds.
    wf_combination combination;
} wf_influence_stamp;

/// An influence map.
typedef struct {
    uint64_t id;
} wf_influence;

/// Another map, and how it is to join one.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// By default it adds.
    wf_combination combination;
    /// The other map. It may be the same one.
    wf_influence map;
    /// Multiplies the other map's values first. Default 1.
    float weight;
    /// Ignored.
    uint32_t reserved;
} wf_influence_term;

/// Which cell is the best.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// Flag: the lowest value is best, not the highest. Default 0.
    uint32_t lowest;
    /// Where the walk starts. Of equal cells, the nearest wins.
    wf_vec3 centre;
    /// Metres of walking round walls. With infinity, the default, every open cell counts, and the
    /// centre is ignored.
    float radius;
} wf_influence_search;

/// The cell that a search chose, if there is one.
typedef struct {
    /// Its centre.
    wf_vec3 position;
    float value;
    /// Flag. Without it the rest is zero.
    uint32_t found;
} wf_influence_cell;

/// Fills in the defaults.
wf_status wf_default_influence_settings(wf_influence_settings *settings, uint32_t size);

/// Fills in the defaults.
wf_status wf_default_influence_stamp(wf_influence_stamp *stamp, uint32_t size);

/// Fills in the defaults.
wf_status wf_default_influence_term(wf_influence_term *term, uint32_t size);

/// Fills in the defaults.
wf_status wf_default_influence_search(wf_influence_search *search, uint32_t size);

// -------------------------------------------------------------------------------------------------
// Influence maps
//
// A value for each cell of a cost grid, such as danger or control. The grid's blocked cells are
// walls, footprints included. Heights are ignored, and values stay within a billion of zero.
// -------------------------------------------------------------------------------------------------

/// Adds an influence map, all zero. It moves and is removed with its grid.
wf_status wf_influence_add(wf_world world,
                           wf_grid grid,
                           const wf_influence_settings *settings,
                           wf_influence *influence);

/// Removes an influence map.
wf_status wf_influence_remove(wf_world world, wf_influence influence);

/// Reads its settings.
wf_status wf_influence_get_settings(wf_world world,
                                    wf_influence influence,
                                    wf_influence_settings *settings,
                                    uint32_t size);

/// Changes its settings.
wf_status wf_influence_set_settings(wf_world world,
                                    wf_influence influence,
                                    const wf_influence_settings *settings);

/// Reads every cell, in rows along x. The values of walls mean nothing.
wf_status wf_influence_get_values(wf_world world,
                                  wf_influence influence,
                                  float *values,
                                  uint32_t capacity,
                                  uint32_t *count);

/// Replaces every cell, as to load a saved game.
wf_status wf_influence_set_values(wf_world world,
                                  wf_influence influence,
                                  const float *values,
                                  uint32_t value_count);

/// Gives every cell one value.
wf_status wf_influence_fill(wf_world world, wf_influence influence, float value);

/// Applies stamps in order.
wf_status wf_influence_apply_stamps(wf_world world,
                                    wf_influence influence,
                                    const wf_influence_stamp *stamps,
                                    uint32_t stamp_count);

/// Multiplies every value by `factor`, from 0 to 1.
wf_status wf_influence_decay(wf_world world, wf_influence influence, float factor);

/// Lets values travel round walls, one cell in each of at most 1,024 `passes`, and halving every
/// `half_distance` metres. A cell takes what reaches it if that is further from zero than its own.
wf_status wf_influence_spread(wf_world world,
                              wf_influence influence,
                              float half_distance,
                              uint32_t passes);

/// Joins another map to this one. Their grids must have the same layout and pose.
wf_status wf_influence_combine(wf_world world,
                               wf_influence influence,
                               const wf_influence_term *term);

/// The value at each point, blended between the open cells round it but never across a wall. It is
/// zero off the grid and deep inside a wall.
wf_status wf_influence_sample(wf_world world,
                              wf_influence influence,
                              const wf_vec3 *positions,
                              uint32_t count,
                              float *values);

/// Finds the best open cell.
wf_status wf_influence_find_best(wf_world world,
                                 wf_influence influence,
                                 const wf_influence_search *search,
                                 wf_influence_cell *cell);

// -------------------------------------------------------------------------------------------------
// Criteria
//
// What a position query asks of each candidate. Distances, directions and influence are cheap.
// Exposure and line of sight cast rays at the world's occluders. The measures of the path share
// one search.
// -------------------------------------------------------------------------------------------------

/// Something that a candidate has a number for.
WF_ENUM(wf_measure) {
    /// Metres in a straight line to `point`.
    WF_MEASURE_DISTANCE = 0,
    /// Degrees in plan view, from 0 to 180, between `heading` and the way from `point` to it.
    WF_MEASURE_DIRECTION = 1,
    /// The value of `map`.
    WF_MEASURE_INFLUENCE = 2,
    /// The share of a body there that an eye at `point` sees, from 0 to 1: of nine points, at its
    /// top, waist and shins, in the middle and at both sides.
    WF_MEASURE_EXPOSURE = 3,
    /// 1 if nothing lies between an eye at `point` and the point `height` above it, else 0.
    WF_MEASURE_LINE_OF_SIGHT = 4,
    /// The cost of the cheapest path from the start.
    WF_MEASURE_PATH_COST = 5,
    /// That path's metres in plan view.
    WF_MEASURE_PATH_LENGTH = 6,
    /// The fewest metres between that path and `point`, through walls too.
    WF_MEASURE_PATH_CLEARANCE = 7,
};

/// A filter, a part of the score, or both. A measure ignores the fields that it does not name.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// Default distance.
    wf_measure measure;
    /// A candidate with less is rejected. Default minus infinity.
    float min;
    /// A candidate with more is rejected. Default infinity.
    float max;
    /// The score gains this for each unit of the measure, so a negative weight prefers less.
    /// Default 0.
    float weight;
    /// Flag: the score instead loses `weight` for each unit that the measure is off `ideal`.
    uint32_t has_ideal;
    float ideal;
    wf_vec3 point;
    wf_vec3 heading;
    /// Metres from the body's feet to its top. Give less for one that crouches. Default 2.
    float height;
    /// For exposure: metres from the body's middle to its sides. Default 0.5.
    float radius;
    /// For exposure: only what is within this many metres of the body hides it. Default infinity.
    float cover_distance;
    wf_influence map;
} wf_criterion;

/// Fills in the defaults.
wf_status wf_default_criterion(wf_criterion *criterion, uint32_t size);

// -------------------------------------------------------------------------------------------------
// Position queries
//
// Each generates candidates, filters and scores them, and returns the best few. Only ground that
// can be reached is a candidate: on the surface at its start, and on those that links lead to
// unless the settings name one. Cheap tests come first, and only leaders take the dear ones. All
// searches of a query share the one expansion budget.
// -------------------------------------------------------------------------------------------------

/// Where candidates come from. Grids and rings have one on each storey, and a point that misses
/// the mesh moves by up to the spacing onto it.
WF_ENUM(wf_generator) {
    /// A square grid.
    WF_GENERATOR_GRID = 0,
    /// Rings, from the radius in to the inner radius.
    WF_GENERATOR_RING = 1,
    /// Spots along the walls of the navmesh.
    WF_GENERATOR_COVER_SPOTS = 2,
    /// Nowhere: there are only the points that the call is given.
    WF_GENERATOR_POINTS = 3,
};

/// How far a position query got.
WF_ENUM(wf_ranking_status) {
    /// These are the best positions. There may be none.
    WF_RANKING_STATUS_COMPLETE = 0,
    /// The expansion budget ran out. The positions passed every test, but there may be better.
    WF_RANKING_STATUS_BUDGET_EXHAUSTED = 1,
    /// No open ground lies near the start.
    WF_RANKING_STATUS_START_OFF_MESH = 2,
};

/// Who asks, and among which candidates. It is refused if it would have more than 65,536.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// Where the one who asks stands.
    wf_vec3 start;
    /// Default a grid.
    wf_generator generator;
    /// The middle of the generator. With infinity in all three coordinates, the default: the start.
    wf_vec3 centre;
    /// Metres that it reaches in plan view, and also up and down. Default 10.
    float radius;
    /// Metres round the centre that it leaves out. Default 0.
    float inner_radius;
    /// Metres between its candidates. With 0, the default, a twelfth of the radius.
    float spacing;
    /// Flag: the start is a candidate too, so that one who is well placed stays. Default 0.
    uint32_t include_start;
    /// Metres that each position must be from every better one, as for a squad. Default 0.
    float separation;
    /// The layers of occluders that block its rays. Default all.
    uint32_t occluder_layers;
} wf_position_query;

/// A candidate that passed.
typedef struct {
    /// On the mesh.
    wf_vec3 position;
    /// The sum over the criteria.
    float score;
} wf_scored_position;

/// How a position query went.
typedef struct {
    wf_ranking_status status;
    /// The positions that it wrote.
    uint32_t position_count;
    /// How many candidates there were.
    uint32_t candidates;
    /// How many failed before it had its answer.
    uint32_t rejected;
    /// The index of the criterion that most of those failed, or WF_NONE. A tactic's own criteria
    /// come after the caller's.
    uint32_t strictest_criterion;
    /// Rays that it cast.
    uint32_t rays;
    /// Paths that it searched for.
    uint32_t searches;
    /// The work of all those searches.
    uint32_t expansions;
    /// Zero.
    uint32_t reserved[4];
} wf_ranking;

/// Fills in the defaults.
wf_status wf_default_position_query(wf_position_query *query, uint32_t size);

/// Finds up to `wanted` positions, at most 1,024: best first, and of equals the nearest to the
/// start. There may be 64 criteria, in any order. `points` are more candidates, such as spots that
/// a designer placed.
wf_status wf_query_positions(wf_world world,
                             const wf_position_query *query,
                             const wf_criterion *criteria,
                             uint32_t criterion_count,
                             const wf_vec3 *points,
                             uint32_t point_count,
                             const wf_query_settings *settings,
                             wf_scored_position *positions,
                             uint32_t wanted,
                             wf_ranking *ranking);

/// Finds the best position for each of `count` queries, in parallel. `criteria` has as many for
/// each query, those of the first query first. A position is zero if its ranking has none.
wf_status wf_query_position_batch(wf_world world,
                                  const wf_position_query *queries,
                                  uint32_t count,
                                  const wf_criterion *criteria,
                                  uint32_t criterion_count,
                                  const wf_query_settings *settings,
                                  wf_scored_position *positions,
                                  wf_ranking *rankings);

/// Scores every candidate of a query now, which is slow, for `wf_world_draw` to show in place of
/// any earlier ones.
wf_status wf_world_show_position_scores(wf_world world,
                                        const wf_position_query *query,
                                        const wf_criterion *criteria,
                                        uint32_t criterion_count,
                                        const wf_vec3 *points,
                                        uint32_t point_count,
                                        const wf_query_settings *settings);

/// Stops showing scores.
wf_status wf_world_hide_scores(wf_world world);

// -------------------------------------------------------------------------------------------------
// Cover, flank and retreat
//
// Ready-made position queries. Only occluders block sight, so for cover the level must be one.
// -------------------------------------------------------------------------------------------------

/// What to do about a threat.
WF_ENUM(wf_tactic) {
    /// The nearest place where something close by hides the whole body. It is not beyond the
    /// threat, and the way there keeps at least half of the present distance from it. One who is
    /// well in cover already stays.
    WF_TACTIC_COVER = 0,
    /// A place with a clear shot at the threat, from half the radius to the radius away from it
    /// and 60 to 135 degrees off its facing. The way there does not lead through the threat.
    WF_TACTIC_FLANK = 1,
    /// A place further from the threat and not beyond it, out of its sight if that costs little.
    /// The way there keeps at least 70% of the present distance. One who is cornered gets none.
    WF_TACTIC_RETREAT = 2,
};

/// A ready-made query for one who faces a threat.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// Default cover.
    wf_tactic tactic;
    /// Its feet.
    wf_vec3 position;
    /// The threat's feet.
    wf_vec3 threat;
    /// Where the threat looks, for a flank. With zero, the default, it looks at `position`.
    wf_vec3 threat_facing;
    /// Metres to look round `position`; for a flank, round the threat. Default 15.
    float radius;
    /// Metres from feet to eyes, for both. Below 0, as by default: 85% of the navmesh's agent
    /// height.
    float eye_height;
    /// Metres of the body that cover must hide; give less for one that crouches. Below 0, as by
    /// default: the navmesh's agent height.
    float body_height;
    /// Metres from its middle to its sides. Below 0, as by default: the navmesh's agent radius.
    float body_radius;
    /// Metres that each position must be from every better one, as for a squad. Default 0.
    float separation;
    /// The layers of occluders that block its rays. Default all.
    uint32_t occluder_layers;
} wf_encounter;

/// Fills in the defaults.
wf_status wf_default_encounter(wf_encounter *encounter, uint32_t size);

/// Finds up to `wanted` positions for cover, a flank or a retreat. `criteria` join the tactic's
/// own, as for more threats or an influence map: a point of score is worth about a metre's walk.
wf_status wf_query_tactic(wf_world world,
                          const wf_encounter *encounter,
                          const wf_criterion *criteria,
                          uint32_t criterion_count,
                          const wf_query_settings *settings,
                          wf_scored_position *positions,
                          uint32_t wanted,
                          wf_ranking *ranking);

/// Finds the best position for each of `count` encounters, in parallel. `criteria` has as many for
/// each, those of the first encounter first, or none. A position is zero if its ranking has none.
wf_status wf_query_tactic_batch(wf_world world,
                                const wf_encounter *encounters,
                                uint32_t count,
                                const wf_criterion *criteria,
                                uint32_t criterion_count,
                                const wf_query_settings *settings,
                                wf_scored_position *positions,
                                wf_ranking *rankings);

/// As `wf_world_show_position_scores`, for a tactic.
wf_status wf_world_show_tactic_scores(wf_world world,
                                      const wf_encounter *encounter,
                                      const wf_criterion *criteria,
                                      uint32_t criterion_count,
                                      const wf_query_settings *settings);

// -------------------------------------------------------------------------------------------------
// Chance and pacing
//
// These need no world and keep nothing. Each call that takes `random` advances it, unless the
// call is refused.
// -------------------------------------------------------------------------------------------------

/// How long actors take to respond. A draw is `seconds` times the actor's tempo times jitter, held
/// between the floor and the ceiling, and last of all cut to `rail` times what is left of a running
/// timeout. An actor keeps only its archetype, from which its tempo is derived at each draw.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// The authored mean. Default 1.
    float seconds;
    /// Each draw is scaled evenly by up to this either side of 1. From 0, the default, to 1.
    float jitter;
    /// Where a call is given no tempos, archetypes get fixed ones that spread evenly up to this
    /// either side of 1. Archetype 0 gets 1. From 0, the default, to 1.
    float tempo_spread;
    /// The least, in seconds. Default 0.
    float floor;
    /// The most, in seconds. Default infinity.
    float ceiling;
    /// The share of a running timeout's remainder that a draw may use, from 0 to 1. It overrules
    /// the floor. Default 0.8.
    float rail;
} wf_think_time;

/// What a think time comes to over a pool of actors, with no timeout running.
typedef struct {
    /// The average of the pool's tempos.
    float mean_tempo;
    /// Flag: that is within 1% of 1. If not, the pool is slower or quicker than authored.
    uint32_t centred;
    /// Seconds that the floor adds to the mean.
    float floor_shift;
    /// Seconds that the ceiling adds to the mean; never above 0.
    float ceiling_shift;
    /// The mean of the draws.
    float mean_seconds;
} wf_pacing_report;

/// At most one of a group reacts. Every member rolls against its own chance, from 0 to 1, and one
/// of those who said yes is drawn evenly. `reactor` gets that member's index, or WF_NONE.
wf_status wf_chance_choose_reactor(const float *chances,
                                   uint32_t chance_count,
                                   wf_random *random,
                                   uint32_t *reactor);

/// How often somebody of such a group reacts.
wf_status wf_chance_get_reaction_rate(const float *chances, uint32_t chance_count, float *rate);

/// Picks evenly, in constant time, among the items that are not among the last `avoid_last` picks,
/// which must be fewer than the items. `state` has one number more than there are items, and is all
/// zeros at first. It is plain data: save it with the game.
wf_status wf_chance_pick(uint32_t *state,
                         uint32_t state_count,
                         uint32_t avoid_last,
                         wf_random *random,
                         uint32_t *item);

/// Fills in the defaults.
wf_status wf_default_think_time(wf_think_time *think, uint32_t size);

/// Seconds for an actor to think: the value both to wait for and to show. `tempos` has the tempo of
/// each archetype, where above 1 is slower, or is empty. `remaining` is what is left now of a
/// running timeout, or infinity if there is none.
wf_status wf_think_time_draw(const wf_think_time *think,
                             const float *tempos,
                             uint32_t tempo_count,
                             uint32_t archetype,
                             float remaining,
                             wf_random *random,
                             float *seconds);

/// Works out, without drawing, what a pool of actors with these archetypes will average. The mean
/// tempo of a pool of one is that archetype's tempo.
wf_status wf_think_time_get_report(const wf_think_time *think,
                                   const float *tempos,
                                   uint32_t tempo_count,
                                   const uint32_t *archetypes,
                                   uint32_t archetype_count,
                                   wf_pacing_report *report,
                                   uint32_t size);

// -------------------------------------------------------------------------------------------------
// Brain definitions
//
// A definition is a brain as authored: see docs/brain-format.md. It never changes, belongs to no
// world, and may be used from any thread. Brains keep what they need of it, so it may be destroyed
// as soon as they have been added. All names are UTF-8 that ends with a zero.
// -------------------------------------------------------------------------------------------------

/// What a key of a blackboard holds.
WF_ENUM(wf_value_type) {
    /// True or false.
    WF_VALUE_TYPE_BOOL = 0,
    /// A number within 1e9 of zero.
    WF_VALUE_TYPE_NUMBER = 1,
    /// A position or a velocity.
    WF_VALUE_TYPE_POINT = 2,
    /// The id of a handle, or a number of the game's own. Zero is none.
    WF_VALUE_TYPE_ID = 3,
    /// A list of points, for a patrol.
    WF_VALUE_TYPE_ROUTE = 4,
    /// Up to 63 bytes of UTF-8.
    WF_VALUE_TYPE_TEXT = 5,
    /// Bools, numbers, points, ids or texts, up to a capacity.
    WF_VALUE_TYPE_LIST = 6,
};

/// A brain as authored, which any number of brains can run.
typedef struct {
    uint64_t id;
} wf_brain_definition;

/// A key of a blackboard. Its index among the definition's keys is the `key` that calls take.
typedef struct {
    char name[64];
    wf_value_type value_type;
    /// Flag: every definition has it, at this index.
    uint32_t built_in;
    /// For a list, the type of its items; otherwise its own type.
    wf_value_type item_type;
    /// Flag: it is a bool that the game is to set before each turn of the brain.
    uint32_t is_condition;
} wf_key_info;

/// A node of a definition. Nodes are numbered depth first, from the root at 0.
typedef struct {
    /// Its "name"; without one, the name of its action, of the node that it uses, or of its kind.
    char name[64];
    /// As brain files spell it, such as "selector".
    char kind[32];
    /// The index of the node that it is in, or WF_NONE.
    uint32_t parent;
    /// Its line in the file, from 1.
    uint32_t line;
    uint32_t reserved[2];
} wf_node_info;

/// Reads a brain file from memory, up to 4 MB. A fault gets WF_STATUS_INVALID_DATA, with its line,
/// column, cause and path in the message.
wf_status wf_brain_definition_from_json(const uint8_t *bytes,
                                        uint32_t byte_count,
                                        wf_brain_definition *definition);

/// Reads a brain file.
wf_status wf_brain_definition_load(const char *path, wf_brain_definition *definition);

/// Frees a definition. Brains that run it go on.
wf_status wf_brain_definition_destroy(wf_brain_definition definition);

/// The index of the key with this name. It holds for every brain of the definition.
wf_status wf_brain_definition_find_key(wf_brain_definition definition,
                                       const char *name,
                                       uint32_t *key);

/// The built-in keys, then its own in the order of their names.
wf_status wf_brain_definition_get_keys(wf_brain_definition definition,
                                       wf_key_info *keys,
                                       uint32_t capacity,
                                       uint32_t *count);

/// Every node, in the order of their indices.
wf_status wf_brain_definition_get_nodes(wf_brain_definition definition,
                                        wf_node_info *nodes,
                                        uint32_t capacity,
                                        uint32_t *count);

// -------------------------------------------------------------------------------------------------
// Brains
//
// A brain runs a definition in its world's step, after the sensors and before the agents move.
// The world needs no surface for it.
// -------------------------------------------------------------------------------------------------

/// What a brain is joined to, and how often it thinks.
typedef struct {
    /// The size of this struct, which its default fills in.
    uint32_t size;
    /// Seconds between its turns to think; brains take theirs spread over that time. With 0, the
    /// default, it thinks in every step.
    float interval;
    /// The agent that it moves, and whose state is in its "self." keys. With null, the default, its
    /// movements are actions for the game.
    wf_agent agent;
    /// The sensor that fills its "target." and "noise." keys. With null, the default, the game may.
    wf_sensor sensor;
    /// Where its chance starts, when it is added. Brains with one seed still differ. Default 0.
    uint64_t seed;
    /// Flag: no time passes for it. What it has started goes on. Default 0.
    uint32_t paused;
    uint32_t reserved;
} wf_brain_settings;

/// A running brain. It lasts until wf_brain_remove, or the step after its agent is removed.
typedef struct {
    uint64_t id;
} wf_brain;

/// Fills in the defaults.
wf_status wf_default_brain_settings(wf_brain_settings *settings, uint32_t size);

/// Adds a brain, which first thinks in the next step.
wf_status wf_brain_add(wf_world world,
                       wf_brain_definition definition,
                       const wf_brain_settings *settings,
                       wf_brain *brain);

/// Removes a brain. Its agent stops, and the next step has the cancellations of its actions.
wf_status wf_brain_remove(wf_world world, wf_brain brain);

/// Interrupts all that a brain is doing, so that it starts from its root. It keeps its blackboard
/// and cooldowns.
wf_status wf_brain_interrupt(wf_world world, wf_brain brain);

/// Reads a brain's settings.
wf_status wf_brain_get_settings(wf_world world,
                                wf_brain brain,
                                wf_brain_settings *settings,
                                uint32_t size);

/// Changes a brain's settings. Another agent interrupts it.
wf_status wf_brain_set_settings(wf_world world, wf_brain brain, const wf_brain_settings *settings);

/// Writes a brain's blackboard, timers, chance and place in its definition.
wf_status wf_brain_save(wf_world world,
                        wf_brain brain,
                        uint8_t *bytes,
                        uint32_t capacity,
                        uint32_t *count);

/// Interrupts a brain and puts it in a saved state. Its definition must have the nodes and keys
/// that the saved one had. Actions that were running are asked for again when it next thinks.
wf_status wf_brain_restore(wf_world world,
                           wf_brain brain,
                           const uint8_t *bytes,
                           uint32_t byte_count);

/// Has a brain go on under another version of its file. It keeps the keys that it has changed, and
/// also its place if only numbers and formulas differ. Its actions are cancelled and asked for again.
wf_status wf_brain_reload(wf_world world,
                          wf_brain brain,
                          wf_brain_definition definition);

// -------------------------------------------------------------------------------------------------
// Blackboards
//
// A key is its index in the brain's definition. Find it once, and keep it.
// -------------------------------------------------------------------------------------------------

/// The value of any key but a route, a text or a list. Only the field of its type counts.
typedef struct {
    wf_value_type value_type;
    /// Flag: the value of a bool.
    uint32_t truth;
    float number;
    wf_vec3 point;
    uint64_t id;
} wf_value;

/// wf_brain_definition_find_key for a brain's definition.
wf_status wf_brain_find_key(wf_world world, wf_brain brain, const char *name, uint32_t *key);

/// Reads a key.
wf_status wf_brain_get_value(wf_world world, wf_brain brain, uint32_t key, wf_value *value);

/// Gives a key a value of its own type.
wf_status wf_brain_set_value(wf_world world, wf_brain brain, uint32_t key, const wf_value *value);

/// Reads one key of each brain.
wf_status wf_brains_get_values(wf_world world,
                               const wf_brain *brains,
                               uint32_t count,
                               uint32_t key,
                               wf_value *values);

/// Sets one key of each brain, or of none if any is refused.
wf_status wf_brains_set_values(wf_world world,
                               const wf_brain *brains,
                               uint32_t count,
                               uint32_t key,
                               const wf_value *values);

/// Reads the points of a route.
wf_status wf_brain_get_route(wf_world world,
                             wf_brain brain,
                             uint32_t key,
                             wf_vec3 *points,
                             uint32_t capacity,
                             uint32_t *count);

/// Gives a route up to 65,536 points in world space: none, or more than any random patrol of it
/// has to avoid.
wf_status wf_brain_set_route(wf_world world,
                             wf_brain brain,
                             uint32_t key,
                             const wf_vec3 *points,
                             uint32_t point_count);

/// Reads a text. The count includes the final zero, and is at most 64.
wf_status wf_brain_get_text(wf_world world,
                            wf_brain brain,
                            uint32_t key,
                            char *text,
                            uint32_t capacity,
                            uint32_t *count);

/// Gives a text up to 63 bytes of UTF-8, which end with a zero.
wf_status wf_brain_set_text(wf_world world, wf_brain brain, uint32_t key, const char *text);

/// Reads the items of a list of anything but texts.
wf_status wf_brain_get_list(wf_world world,
                            wf_brain brain,
                            uint32_t key,
                            wf_value *values,
                            uint32_t capacity,
                            uint32_t *count);

/// Gives such a list items of its own type, up to its capacity.
wf_status wf_brain_set_list(wf_world world,
                            wf_brain brain,
                            uint32_t key,
                            const wf_value *values,
                            uint32_t value_count);

/// Reads a list of texts: the UTF-8 of one after the other, each with a zero at its end.
wf_status wf_brain_get_text_list(wf_world world,
                                 wf_brain brain,
                                 uint32_t key,
                                 uint8_t *bytes,
                                 uint32_t capacity,
                                 uint32_t *count);

/// Gives a list of texts its items, in the form that wf_brain_get_text_list writes.
wf_status wf_brain_set_text_list(wf_world world,
                                 wf_brain brain,
                                 uint32_t key,
                                 const uint8_t *bytes,
                                 uint32_t byte_count);

/// Whether a brain will think in a step of `time_step` seconds. If so, set its conditions first.
wf_status wf_brain_is_due(wf_world world, wf_brain brain, float time_step, uint32_t *due);

// -------------------------------------------------------------------------------------------------
// Actions
//
// A brain asks the game for its own actions, and if it has no agent, for its movements too. After
// each step, read the events: start what is requested, stop what is cancelled, and call
// wf_action_finish when an action ends.
// -------------------------------------------------------------------------------------------------

/// What a brain wants of the game. Skip kinds that you do not know.
WF_ENUM(wf_action_event_kind) {
    /// Start the action.
    WF_ACTION_EVENT_KIND_REQUESTED = 0,
    /// Stop the action: the brain has moved on.
    WF_ACTION_EVENT_KIND_CANCELLED = 1,
};

/// What kind of thing an action is. Fail those that you do not know: a later release may add some.
WF_ENUM(wf_verb) {
    /// One of the game's own, told apart by its name.
    WF_VERB_CUSTOM = 0,
    /// Go to within `number` metres of `point`. Patrols and investigations ask for this too.
    WF_VERB_MOVE_TO = 1,
    /// Catch up to within `number` metres of `id`, or if that is zero, of `point`.
    WF_VERB_CHASE = 2,
    /// Get `number` metres away from `point`.
    WF_VERB_FLEE = 3,
    /// Go to a spot within `number` metres that is hidden from `point`.
    WF_VERB_TAKE_COVER = 4,
    /// Follow the flow field `id` to its goal.
    WF_VERB_FOLLOW_FIELD = 5,
    /// Stand and look about. The brain cancels it after `number` seconds.
    WF_VERB_LOOK_AROUND = 6,
    /// Run one of the game's own services, told apart by its name. It needs no wf_action_finish,
    /// is never cancelled, and lasts until the next step.
    WF_VERB_SERVICE = 7,
};

/// One run of an action. It lasts until its brain has taken its result, or until the step after
/// its cancellation.
typedef struct {
    uint64_t id;
} wf_action;

/// What a brain wants done. Arguments that its leaf does not give are zero.
typedef struct {
    wf_action action;
    /// Who asks. In a cancellation it may have been removed.
    wf_brain brain;
    uint64_t id;
    wf_vec3 point;
    /// How that point moves.
    wf_vec3 velocity;
    float number;
    /// Metres per second to move at; 0 for the body's own speed.
    float speed;
    wf_verb verb;
    /// The index of the leaf. With the definition and the verb, it decides the name and the text.
    uint32_t node;
    /// As the definition has it, or for a built-in verb, such as "move_to".
    char name[64];
    char text[64];
    uint32_t reserved[4];
} wf_action_info;

/// A request or a cancellation of the last step.
typedef struct {
    wf_action_event_kind kind;
    uint32_t reserved;
    wf_action_info info;
} wf_action_event;

/// Reads the requests and cancellations of the last step, in order: a branch that loses its turn
/// is cancelled before the one that takes over is requested.
wf_status wf_world_get_action_events(wf_world world,
                                     wf_action_event *events,
                                     uint32_t capacity,
                                     uint32_t *count);

/// Reads an action, with its arguments as of its brain's last tick.
wf_status wf_action_get_info(wf_world world, wf_action action, wf_action_info *info);

/// Ends an action, as a failure if `succeeded` is 0. Its brain goes on when it next thinks. It does
/// no harm to finish one whose cancellation the game has yet to handle.
wf_status wf_action_finish(wf_world world, wf_action action, uint32_t succeeded);

// -------------------------------------------------------------------------------------------------
// Looking into a brain
//
// Nodes are named by their indices; see wf_brain_definition_get_nodes.
// -------------------------------------------------------------------------------------------------

/// How a node of a running brain stands.
typedef struct {
    /// Flag: it is running.
    uint32_t running;
    /// For a running machine, the node that is its present state; otherwise WF_NONE.
    uint32_t state;
    /// Flag: it is a child of a utility.
    uint32_t has_score;
    /// Its score when that last ticked, without inertia.
    float score;
    uint32_t reserved[2];
} wf_node_state;

/// The innermost running node, or WF_NONE. Of a parallel's children it takes the first.
wf_status wf_brain_get_active_node(wf_world world, wf_brain brain, uint32_t *node);

/// The names from the root to the active node, such as "guard > hunt > chase". The count includes
/// the final zero.
wf_status wf_brain_get_active_path(wf_world world,
                                   wf_brain brain,
                                   char *text,
                                   uint32_t capacity,
                                   uint32_t *count);

/// The running nodes as an indented text, with their states, scores and plans. It is for people,
/// and its form may change. The count includes the final zero.
wf_status wf_brain_describe(wf_world world,
                            wf_brain brain,
                            char *text,
                            uint32_t capacity,
                            uint32_t *count);

/// How every node stands, in the order of their indices.
wf_status wf_brain_get_node_states(wf_world world,
                                   wf_brain brain,
                                   wf_node_state *states,
                                   uint32_t capacity,
                                   uint32_t *count);

/// The nodes that a running "goap" or "htn" has left to run, from the present one on. There are
/// at most 64, and none for any other node.
wf_status wf_brain_get_plan(wf_world world,
                            wf_brain brain,
                            uint32_t planner,
                            uint32_t *steps,
                            uint32_t capacity,
                            uint32_t *count);

/// Starts or stops recording a brain's results and transitions for wf_brain_get_report. That changes
/// nothing that the brain does, and is no part of a snapshot.
wf_status wf_brain_watch(wf_world world,
                         wf_brain brain,
                         uint32_t enabled);

/// All that a debugger shows of a brain, as JSON: see docs/brains.md. Of its timeline it has the
/// moments from the number `since` on. The count includes the final zero.
wf_status wf_brain_get_report(wf_world world,
                              wf_brain brain,
                              uint32_t since,
                              char *text,
                              uint32_t capacity,
                              uint32_t *count);

// -------------------------------------------------------------------------------------------------
// Building brain definitions in code
//
// A builder holds the objects of a brain file, each known by a number; the file itself is object
// 0. Keys and values are those of docs/brain-format.md, and are checked when it is built.
// -------------------------------------------------------------------------------------------------

/// A definition that is being built. It lasts until wf_brain_builder_destroy.
typedef struct {
    uint64_t id;
} wf_brain_builder;

/// Makes an empty builder.
wf_status wf_brain_builder_create(wf_brain_builder *builder);

/// Frees a builder.
wf_status wf_brain_builder_destroy(wf_brain_builder builder);

/// Gives a key a new, empty object, as "root", "blackboard" and "effects" need.
wf_status wf_brain_builder_set_object(wf_brain_builder builder,
                                      uint32_t object,
                                      const char *key,
                                      uint32_t *new_object);

/// Adds a new, empty object to the list that a key holds, as "sequence" and "go" need.
wf_status wf_brain_builder_append_object(wf_brain_builder builder,
                                         uint32_t object,
                                         const char *key,
                                         uint32_t *new_object);

/// Gives a key a text: a name, a type or a formula.
wf_status wf_brain_builder_set_text(wf_brain_builder builder,
                                    uint32_t object,
                                    const char *key,
                                    const char *text);

/// Adds a text to the list that a key holds, as "tasks" needs.
wf_status wf_brain_builder_append_text(wf_brain_builder builder,
                                       uint32_t object,
                                       const char *key,
                                       const char *text);

/// Gives a key a bool, a number or a point.
wf_status wf_brain_builder_set_value(wf_brain_builder builder,
                                     uint32_t object,
                                     const char *key,
                                     const wf_value *value);

/// Makes a definition of what the builder holds. A fault's message has its cause and its path.
wf_status wf_brain_builder_build(wf_brain_builder builder, wf_brain_definition *definition);

// -------------------------------------------------------------------------------------------------
// Snapshots
//
// A snapshot is all that a world holds, but for its threads: see docs/snapshots.md. It belongs to
// no world, outlasts the one that it was taken of, and may be used from any thread.
// -------------------------------------------------------------------------------------------------

/// The state of a world at one moment, to go back to or to store.
typedef struct {
    uint64_t id;
} wf_snapshot;

/// Takes a snapshot. It does not wait for jobs, and shares navmeshes and fields with the world.
wf_status wf_world_take_snapshot(wf_world world, wf_snapshot *snapshot);

/// Takes a snapshot in place of an earlier one and in its storage, which is faster.
wf_status wf_world_retake_snapshot(wf_world world, wf_snapshot snapshot);

/// Replaces all that is in a world with what was in a snapshot, of that world or another. The
/// handles that were valid then are valid again, and no others. The world keeps its own threads.
wf_status wf_world_restore(wf_world world, wf_snapshot snapshot);

/// Reads how many steps its world had taken.
wf_status wf_snapshot_get_tick(wf_snapshot snapshot, uint64_t *tick);

/// Writes bytes that any later release can read, on any platform. They hold the navmeshes too.
wf_status wf_snapshot_to_bytes(wf_snapshot snapshot,
                               uint8_t *bytes,
                               uint32_t capacity,
                               uint32_t *count);

/// Reads stored bytes, checking all of them. Search tables and fields are built again, with the
/// help of `worker_threads` threads, up to 256, that last for this call.
wf_status wf_snapshot_from_bytes(const uint8_t *bytes,
                                 uint32_t count,
                                 uint32_t worker_threads,
                                 wf_snapshot *snapshot);

/// Frees a snapshot.
wf_status wf_snapshot_destroy(wf_snapshot snapshot);

#ifdef __cplusplus
}
#endif

#endif
