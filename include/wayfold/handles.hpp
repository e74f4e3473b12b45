// The classes and functions. Part of wayfold.hpp.
// Generated from wayfold.h by `cargo xtask sdk generate`; do not edit.

#ifndef WAYFOLD_HANDLES_HPP
#define WAYFOLD_HANDLES_HPP

#include <vector>
#include "owned.hpp"
#include "result.hpp"
#include "span.hpp"
#include "types.hpp"

namespace wayfold {

class World;
class Navmesh;
class Steering;
class Surface;
class Source;
class Obstacle;
class Piece;
class Link;
class Agent;
class Blocker;
class Job;
class Grid;
class Footprint;
class Field;
class Occluder;
class Target;
class Sensor;
class SightBatch;
class Influence;
class BrainDefinition;
class Brain;
class Action;
class BrainBuilder;
class Snapshot;

/// What wf_job_poll writes.
struct JobPollResult {
    JobStatus status;
    float progress;
};

/// What wf_link_get_attachment writes.
struct LinkGetAttachmentResult {
    bool start_attached;
    bool end_attached;
};

/// What wf_navmesh_get_polygons writes.
struct NavmeshGetPolygonsResult {
    uint32_t polygon_count;
    uint32_t corner_count;
};

/// What wf_query_path writes.
struct QueryPathResult {
    Path path;
    uint32_t point_count;
};

/// What wf_job_get_paths writes.
struct JobGetPathsResult {
    uint32_t path_count;
    uint32_t point_count;
};

/// What wf_world_draw writes.
struct WorldDrawResult {
    uint32_t line_count;
    uint32_t triangle_count;
};

/// The methods of a World, in a handle that does not own it.
class WorldRef : public detail::Handle<wf_world> {
public:
    using Handle::Handle;

    /// Lets finished jobs take effect, starts rebuilds for pending edits, and moves every agent on
    /// by `time_step` seconds. A step over 0.1 s is taken in parts, and time beyond 1 s is dropped.
    /// Calls wf_world_step.
    Result<> step(float time_step) const noexcept;

    /// Reads how many steps it has taken. A restore sets that back. Calls wf_world_get_tick.
    Result<uint64_t> get_tick() const noexcept;

    /// Reads the work of the last step. Calls wf_world_get_statistics.
    Result<Statistics> get_statistics() const noexcept;

    /// A hash of the state of every layer, equal in two worlds that were given the same calls, on
    /// any platform. A later release may give another. Calls wf_world_get_state_hash.
    Result<uint64_t> get_state_hash() const noexcept;

    /// Adds a surface with nothing on it. Calls wf_surface_add.
    Result<Surface> add_surface(const SurfaceSettings &settings = {}) const noexcept;

    /// Adds a link whose ends lie on these surfaces. A link within one surface takes effect with
    /// its next build, and one between two at once. An end that has no ground on its surface
    /// attaches to any other that brings some, as a lift does to its landing. Calls wf_link_add.
    Result<Link> add_link(
        SurfaceId start_surface, SurfaceId end_surface,
        const LinkSettings &settings = {}) const noexcept;

    /// The nearest open point to each position, and its surface. `surfaces` may be null. Calls
    /// wf_query_nearest_points.
    Result<> query_nearest_points(
        Span<const Vec3> positions, Span<Point> points, const QuerySettings &settings = {},
        Span<SurfaceId> surfaces = {}) const noexcept;

    /// The ground straight above or below each position, along its surface's up axis. Calls
    /// wf_query_ground.
    Result<> query_ground(
        Span<const Vec3> positions, Span<Point> points,
        const QuerySettings &settings = {}) const noexcept;

    /// The area type of the nearest open point to each position, or WF_NONE. Calls wf_query_areas.
    Result<> query_areas(
        Span<const Vec3> positions, Span<uint32_t> areas,
        const QuerySettings &settings = {}) const noexcept;

    /// The nearest place within `max_distance` of each position where open ground ends. Calls
    /// wf_query_nearest_walls.
    Result<> query_nearest_walls(
        Span<const Vec3> positions, float max_distance, Span<Hit> hits,
        const QuerySettings &settings = {}) const noexcept;

    /// Walks straight along each segment, up and down with the ground, until a wall stops it. The
    /// height of its end is ignored. Calls wf_query_raycasts.
    Result<> query_raycasts(
        Span<const Segment> segments, Span<Hit> hits,
        const QuerySettings &settings = {}) const noexcept;

    /// Where a body ends up that moves along each segment, and slides along the walls that it
    /// meets. Calls wf_query_move_along.
    Result<> query_move_along(
        Span<const Segment> segments, Span<Point> points,
        const QuerySettings &settings = {}) const noexcept;

    /// A flag for each segment: whether a complete path joins its ends. It takes no search. Calls
    /// wf_query_reachable.
    Result<> query_reachable(
        Span<const Segment> segments, Span<uint32_t> flags,
        const QuerySettings &settings = {}) const noexcept;

    /// Points of the open ground, uniform by area. It advances `random`. Calls
    /// wf_query_random_points.
    Result<> query_random_points(
        Random &random, Span<Point> points, const QuerySettings &settings = {}) const noexcept;

    /// Points within `radius` of `centre` that can be reached from it. It advances `random`. That
    /// ground is found once in a call, so ask for many points together. Calls
    /// wf_query_random_points_near.
    Result<> query_random_points_near(
        Vec3 centre, float radius, Random &random, Span<Point> points,
        const QuerySettings &settings = {}) const noexcept;

    /// Finds the cheapest path. Calls wf_query_path.
    Result<Path> query_path(
        Vec3 start, Vec3 goal, std::vector<PathPoint> &points,
        const QuerySettings &settings = {}) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<QueryPathResult> query_path(
        Vec3 start, Vec3 goal, Span<PathPoint> points,
        const QuerySettings &settings = {}) const noexcept;

    /// Finds a path from the start to the end of each segment, in parallel. Calls wf_query_paths.
    Result<> query_paths(
        Span<const Segment> segments, Span<Path> paths, std::vector<PathPoint> &points,
        const QuerySettings &settings = {}) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> query_paths(
        Span<const Segment> segments, Span<Path> paths, Span<PathPoint> points,
        const QuerySettings &settings = {}) const noexcept;

    /// As `wf_query_paths`, as a job on the world as it is now. Calls wf_query_start_paths.
    Result<Owned<Job>> query_start_paths(
        Span<const Segment> segments, const QuerySettings &settings = {}) const noexcept;

    /// Removes agents. None may be listed twice. Calls wf_agents_remove.
    Result<> agents_remove(Span<const AgentId> agents) const noexcept;

    /// Lists every agent. Calls wf_world_get_agents.
    Result<> get_agents(std::vector<AgentId> &agents) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> get_agents(Span<AgentId> agents) const noexcept;

    /// Reads the state of each agent. Calls wf_agents_get_states.
    Result<> agents_get_states(Span<const AgentId> agents, Span<AgentState> states) const noexcept;

    /// Reads parts of each agent's state into arrays of their own. Any of the three may be null.
    /// Calls wf_agents_get_motion.
    Result<> agents_get_motion(
        Span<const AgentId> agents, Span<Vec3> positions = {}, Span<Vec3> velocities = {},
        Span<Vec3> headings = {}) const noexcept;

    /// Reads the velocity at which each agent really moves, relative to its surface. For an
    /// `external_body` it is measured from `wf_agents_set_positions`, and differs from that of its
    /// state when something stops it. Calls wf_agents_get_real_velocities.
    Result<> agents_get_real_velocities(
        Span<const AgentId> agents, Span<Vec3> velocities) const noexcept;

    /// Reads the metres that each agent still has to go. They are always finite. Calls
    /// wf_agents_get_remaining_distances.
    Result<> agents_get_remaining_distances(
        Span<const AgentId> agents, Span<float> distances) const noexcept;

    /// Tells where the engine really put each agent. Unlike a warp it keeps the agent's velocity
    /// and path where it can. Too far from the mesh, the agent is off it. Calls
    /// wf_agents_set_positions.
    Result<> agents_set_positions(
        Span<const AgentId> agents, Span<const Vec3> positions) const noexcept;

    /// Turns each agent to face along its heading, which must not be zero or vertical. Calls
    /// wf_agents_set_headings.
    Result<> agents_set_headings(
        Span<const AgentId> agents, Span<const Vec3> headings) const noexcept;

    /// Sends each agent to its goal. Calls wf_agents_go_to.
    Result<> agents_go_to(Span<const AgentId> agents, Span<const Vec3> goals) const noexcept;

    /// Sends agents of one surface to the slots of a formation round `goal`, and writes the slot of
    /// each unless `slots` is null. A `facing` of zero means the direction of travel. The spacing
    /// is at least 2.2 times the largest radius. A slot that falls in a wall moves to free ground
    /// by the others; the call is refused if there is no room for all. Calls wf_agents_move_group.
    Result<> agents_move_group(
        Span<const AgentId> agents, Vec3 goal, Vec3 facing, const Formation &formation,
        Span<Vec3> places = {}) const noexcept;

    /// Reads the events of the last step. They can be read any number of times until the next.
    /// Calls wf_world_get_events.
    Result<> get_events(std::vector<Event> &events) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> get_events(Span<Event> events) const noexcept;

    /// Reads the shapes of every surface's agents, and of its navmesh and links for `agent_type`.
    /// Calls wf_world_draw.
    Result<> draw(
        uint32_t topics, uint32_t agent_type, std::vector<DebugLine> &lines,
        std::vector<DebugTriangle> &triangles) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<WorldDrawResult> draw(
        uint32_t topics, uint32_t agent_type, Span<DebugLine> lines,
        Span<DebugTriangle> triangles) const noexcept;

    /// Adds a grid with a cost for each cell. Calls wf_grid_add.
    Result<Grid> add_grid(
        SurfaceId surface, const GridLayout &layout, Span<const uint8_t> costs) const noexcept;

    /// Adds a grid from a tile map: a cell with tile n costs `tile_costs[n]`. Calls
    /// wf_grid_add_from_tiles.
    Result<Grid> add_grid_from_tiles(
        SurfaceId surface, const GridLayout &layout, Span<const uint32_t> tiles,
        Span<const uint8_t> tile_costs) const noexcept;

    /// Adds a grid on `settings.surface` that covers its navmesh as that is now, and follows its
    /// changes there. A cell is open if its middle is on open ground, and costs what its area does,
    /// rounded to a whole number. Where storeys stack, the one nearest to the local `height`
    /// counts. `settings.clearance` is not used, since each field on a grid has its own. Calls
    /// wf_grid_add_from_navmesh.
    Result<Grid> add_grid_from_navmesh(
        float cell_size, float height, const QuerySettings &settings) const noexcept;

    /// As `wf_grid_add_from_navmesh`, with these cells and at the height of their origin. They may
    /// cover part of the navmesh, or ground whose tiles are loaded later. Calls
    /// wf_grid_add_from_navmesh_with_layout.
    Result<Grid> add_grid_from_navmesh_with_layout(
        const GridLayout &layout, const QuerySettings &settings) const noexcept;

    /// Adds a field on a navmesh of `settings.surface`. It works across storeys and links, and on
    /// the surfaces that links join to that one. It is not ready until it has been given a goal.
    /// Calls wf_field_add_on_navmesh.
    Result<Field> add_field_on_navmesh(const QuerySettings &settings) const noexcept;

    /// Makes agents follow a field, and settle round its goal. They follow a navmesh field from any
    /// surface, and a grid's only on the grid's own. An agent waits for a path while the field is
    /// not ready, and has no path if it is cut off. Calls wf_agents_follow_field.
    Result<> agents_follow_field(Span<const AgentId> agents, FieldId field) const noexcept;

    /// Adds a box centred on its origin. Calls wf_occluder_add_cuboid.
    Result<Occluder> add_cuboid_occluder(
        SurfaceId surface, Vec3 half_extents, const Transform &transform,
        const OccluderSettings &settings = {}) const noexcept;

    /// Adds a triangle mesh, with three indices a triangle, in either winding. Calls
    /// wf_occluder_add_mesh.
    Result<Occluder> add_mesh_occluder(
        SurfaceId surface, Span<const Vec3> vertices, Span<const uint32_t> indices,
        const Transform &transform, const OccluderSettings &settings = {}) const noexcept;

    /// Adds walls round a flat polygon, in either winding. Calls wf_occluder_add_outline.
    Result<Occluder> add_outline_occluder(
        SurfaceId surface, Span<const Vec2> points, const Transform &transform,
        const OccluderSettings &settings = {}) const noexcept;

    /// Adds a copy of sources of any kind; `transform` applies on top of where they are in the
    /// world now. They may be removed afterwards, and may be on a surface that is never baked.
    /// Calls wf_occluder_add_sources.
    Result<Occluder> add_sources_occluder(
        SurfaceId surface, Span<const SourceId> sources, const Transform &transform,
        const OccluderSettings &settings = {}) const noexcept;

    /// Adds an occluder that shares the shape of `original`, which takes no time and little memory.
    /// Calls wf_occluder_add_copy.
    Result<Occluder> add_copy_occluder(
        SurfaceId surface, OccluderId original, const Transform &transform,
        const OccluderSettings &settings = {}) const noexcept;

    /// Writes 1 for each line that an occluder on one of `layers` blocks, and 0 for the others.
    /// What lies within a ten-thousandth of a line from either end does not count. Calls
    /// wf_query_occlusion.
    Result<> query_occlusion(
        Span<const Segment> lines, uint32_t layers, Span<uint8_t> blocked) const noexcept;

    /// Finds where an occluder on one of `layers` first blocks a line. Calls wf_query_obstruction.
    Result<Obstruction> query_obstruction(Vec3 from, Vec3 to, uint32_t layers) const noexcept;

    /// Adds a target that the game places, such as the player. `position` is its feet. Calls
    /// wf_target_add.
    Result<Target> add_target(Vec3 position, const TargetSettings &settings = {}) const noexcept;

    /// Moves targets that are on no agent. `velocities` may be null: each is then worked out from
    /// where and when the target was last placed, and is zero once it is placed no more. Calls
    /// wf_targets_place.
    Result<> targets_place(
        Span<const TargetId> targets, Span<const Vec3> positions,
        Span<const Vec3> velocities = {}) const noexcept;

    /// Adds a sensor that the game places. `position` is its feet; `forward` must not be zero.
    /// Calls wf_sensor_add.
    Result<Sensor> add_sensor(
        Vec3 position, Vec3 forward, const SensorSettings &settings = {}) const noexcept;

    /// Moves and turns sensors that are on no agent. Calls wf_sensors_place.
    Result<> sensors_place(
        Span<const SensorId> sensors, Span<const Vec3> positions,
        Span<const Vec3> forwards) const noexcept;

    /// Reads how all sensors work. Calls wf_world_get_sense_settings.
    Result<SenseSettings> get_sense_settings() const noexcept;

    /// Changes how all sensors work. Calls wf_world_set_sense_settings.
    Result<> set_sense_settings(const SenseSettings &settings) const noexcept;

    /// Reads the work of the sensors in the last step. Calls wf_world_get_sense_statistics.
    Result<SenseStatistics> get_sense_statistics() const noexcept;

    /// With `engine_rays`, reads the lines of sight that await an answer. No sensor looks again
    /// until they have one. Calls wf_world_get_sensor_rays.
    Result<> get_sensor_rays(std::vector<SensorRay> &rays) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> get_sensor_rays(Span<SensorRay> rays) const noexcept;

    /// Takes a byte for each of those rays, which is 0 if it is clear. Sensors learn the answers in
    /// the next step. Calls wf_world_answer_sensor_rays.
    Result<> answer_sensor_rays(Span<const uint8_t> blocked) const noexcept;

    /// Makes a noise, which sensors hear in the next step if the budget allows. They learn who the
    /// `maker` is, unless that is null, but only where the noise was. Up to 65,536 noises may wait.
    /// Calls wf_world_make_noise.
    Result<> make_noise(Vec3 position, TargetId maker, const Noise &noise) const noexcept;

    /// Makes one kind of noise at each position, each with its maker or a null handle. Calls
    /// wf_world_make_noises.
    Result<> make_noises(
        Span<const Vec3> positions, Span<const TargetId> makers, const Noise &noise) const noexcept;

    /// Reads what sensors noticed in the last step. It can be read any number of times until the
    /// next. Calls wf_world_get_sense_events.
    Result<> get_sense_events(std::vector<SenseEvent> &events) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> get_sense_events(Span<SenseEvent> events) const noexcept;

    /// As `wf_sensor_get_focus`, for each sensor. Calls wf_sensors_get_focus.
    Result<> sensors_get_focus(Span<const SensorId> sensors, Span<Memory> memories) const noexcept;

    /// Says whether one observer sees one target past a world's occluders, and why not. Calls
    /// wf_query_sight.
    Result<SightReport> query_sight(
        const Observer &observer, const SightTarget &target) const noexcept;

    /// Finds up to `wanted` positions, at most 1,024: best first, and of equals the nearest to the
    /// start. There may be 64 criteria, in any order. `points` are more candidates, such as spots
    /// that a designer placed. Calls wf_query_positions.
    Result<Ranking> query_positions(
        const PositionQuery &query, Span<const Criterion> criteria, Span<const Vec3> points,
        Span<ScoredPosition> positions, const QuerySettings &settings = {}) const noexcept;

    /// Finds the best position for each of `count` queries, in parallel. `criteria` has as many for
    /// each query, those of the first query first. A position is zero if its ranking has none.
    /// Calls wf_query_position_batch.
    Result<> query_position_batch(
        Span<const PositionQuery> queries, Span<const Criterion> criteria,
        Span<ScoredPosition> positions, Span<Ranking> rankings,
        const QuerySettings &settings = {}) const noexcept;

    /// Scores every candidate of a query now, which is slow, for `wf_world_draw` to show in place
    /// of any earlier ones. Calls wf_world_show_position_scores.
    Result<> show_position_scores(
        const PositionQuery &query, Span<const Criterion> criteria, Span<const Vec3> points,
        const QuerySettings &settings = {}) const noexcept;

    /// Stops showing scores. Calls wf_world_hide_scores.
    Result<> hide_scores() const noexcept;

    /// Finds up to `wanted` positions for cover, a flank or a retreat. `criteria` join the tactic's
    /// own, as for more threats or an influence map: a point of score is worth about a metre's
    /// walk. Calls wf_query_tactic.
    Result<Ranking> query_tactic(
        const Encounter &encounter, Span<const Criterion> criteria, Span<ScoredPosition> positions,
        const QuerySettings &settings = {}) const noexcept;

    /// Finds the best position for each of `count` encounters, in parallel. `criteria` has as many
    /// for each, those of the first encounter first, or none. A position is zero if its ranking has
    /// none. Calls wf_query_tactic_batch.
    Result<> query_tactic_batch(
        Span<const Encounter> encounters, Span<const Criterion> criteria,
        Span<ScoredPosition> positions, Span<Ranking> rankings,
        const QuerySettings &settings = {}) const noexcept;

    /// As `wf_world_show_position_scores`, for a tactic. Calls wf_world_show_tactic_scores.
    Result<> show_tactic_scores(
        const Encounter &encounter, Span<const Criterion> criteria,
        const QuerySettings &settings = {}) const noexcept;

    /// Adds a brain, which first thinks in the next step. Calls wf_brain_add.
    Result<Brain> add_brain(
        BrainDefinitionId definition, const BrainSettings &settings = {}) const noexcept;

    /// Reads one key of each brain. Calls wf_brains_get_values.
    Result<> brains_get_values(
        Span<const BrainId> brains, uint32_t key, Span<Value> values) const noexcept;

    /// Sets one key of each brain, or of none if any is refused. Calls wf_brains_set_values.
    Result<> brains_set_values(
        Span<const BrainId> brains, uint32_t key, Span<const Value> values) const noexcept;

    /// Reads the requests and cancellations of the last step, in order: a branch that loses its
    /// turn is cancelled before the one that takes over is requested. Calls
    /// wf_world_get_action_events.
    Result<> get_action_events(std::vector<ActionEvent> &events) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> get_action_events(Span<ActionEvent> events) const noexcept;

    /// Takes a snapshot. It does not wait for jobs, and shares navmeshes and fields with the world.
    /// Calls wf_world_take_snapshot.
    Result<Snapshot> take_snapshot() const noexcept;

    /// Takes a snapshot in place of an earlier one and in its storage, which is faster. Calls
    /// wf_world_retake_snapshot.
    Result<> retake_snapshot(SnapshotId snapshot) const noexcept;

    /// Replaces all that is in a world with what was in a snapshot, of that world or another. The
    /// handles that were valid then are valid again, and no others. The world keeps its own
    /// threads. Calls wf_world_restore.
    Result<> restore(SnapshotId snapshot) const noexcept;

private:
    friend class Owned<WorldRef>;
    void dispose() const noexcept { wf_world_destroy(id_); }
};

/// Everything that one game, or one match, navigates with.
class World : public Owned<WorldRef> {
public:
    using Owned::Owned;

    /// Makes an empty world, and starts its threads. Calls wf_world_create.
    static Result<World> create(const WorldSettings &settings = {}) noexcept;
};

/// The methods of a Navmesh, in a handle that does not own it.
class NavmeshRef : public detail::Handle<wf_navmesh> {
public:
    using Handle::Handle;

    /// Writes the bytes of a navmesh file. Equal meshes give equal bytes on every platform. Calls
    /// wf_navmesh_to_bytes.
    Result<> to_bytes(std::vector<uint8_t> &bytes) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> to_bytes(Span<uint8_t> bytes) const noexcept;

    /// Writes a navmesh file. An existing file is replaced whole or not at all. Calls
    /// wf_navmesh_save.
    Result<> save(Text path) const noexcept;

    /// Makes a navmesh of the part of another that is in `range`. Calls wf_navmesh_only_tiles.
    Result<Navmesh> only_tiles(const TileRange &range) const noexcept;

    /// Makes a navmesh of the part of another that is not in `range`. Calls
    /// wf_navmesh_without_tiles.
    Result<Navmesh> without_tiles(const TileRange &range) const noexcept;

    /// Reads what a navmesh holds. Calls wf_navmesh_get_info.
    Result<NavmeshInfo> get_info() const noexcept;

    /// Reads every polygon, with its corners. Calls wf_navmesh_get_polygons.
    Result<> get_polygons(
        std::vector<NavmeshPolygon> &polygons, std::vector<Corner> &corners) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<NavmeshGetPolygonsResult> get_polygons(
        Span<NavmeshPolygon> polygons, Span<Corner> corners) const noexcept;

private:
    friend class Owned<NavmeshRef>;
    void dispose() const noexcept { wf_navmesh_destroy(id_); }
};

/// A navmesh outside any world. It never changes.
class Navmesh : public Owned<NavmeshRef> {
public:
    using Owned::Owned;

    /// Makes a navmesh of one tile from another tool's polygons. `indices` holds one polygon after
    /// another, and `polygon_sizes` the number of corners of each. `areas` is null, or has the area
    /// type of each. Polygons may have either winding, may be concave, and need not share vertices.
    /// Calls wf_navmesh_import.
    static Result<Navmesh> import(
        Span<const Vec3> vertices, Span<const uint32_t> indices, Span<const uint32_t> polygon_sizes,
        Span<const uint8_t> areas = {}, const ImportSettings &settings = {}) noexcept;

    /// Reads the bytes of a navmesh file, checking all of them. Calls wf_navmesh_from_bytes.
    static Result<Navmesh> from_bytes(Span<const uint8_t> bytes) noexcept;

    /// Reads a navmesh file. `path` is UTF-8 on every platform. Calls wf_navmesh_load.
    static Result<Navmesh> load(Text path) noexcept;

    /// Joins parts that were baked with the same settings. Where two have a tile, the later wins.
    /// Calls wf_navmesh_merge.
    static Result<Navmesh> merge(Span<const NavmeshId> parts) noexcept;
};

/// The methods of a Steering, in a handle that does not own it.
class SteeringRef : public detail::Handle<wf_steering> {
public:
    using Handle::Handle;

    /// Reads a steering's settings. Calls wf_steering_get_settings.
    Result<SteeringSettings> get_settings() const noexcept;

    /// Changes a steering's settings. Calls wf_steering_set_settings.
    Result<> set_settings(const SteeringSettings &settings) const noexcept;

    /// Replaces the shapes that bodies steer round. Calls wf_steering_set_shapes.
    Result<> set_shapes(Span<const SteeringShape> shapes) const noexcept;

    /// Replaces the paths that `wf_body.path` chooses from. `points` holds one path after another,
    /// and `path_sizes` the number of points of each. `looped` is null, or has a flag for each.
    /// Calls wf_steering_set_paths.
    Result<> set_paths(
        Span<const Vec3> points, Span<const uint32_t> path_sizes,
        Span<const uint32_t> looped = {}) const noexcept;

    /// Writes the feelers of each body in turn, for the engine's physics to cast. Calls
    /// wf_steering_get_feelers.
    Result<> get_feelers(Span<const Body> bodies, std::vector<Feeler> &feelers) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> get_feelers(Span<const Body> bodies, Span<Feeler> feelers) const noexcept;

    /// Runs 1 to 16 behaviours for every body, and writes a result for each. Of a body it changes
    /// only the waypoint and the memory. `hits` is empty, or has what the engine's physics found
    /// along each feeler; these count as well as the steering's own shapes. Calls
    /// wf_steering_steer.
    Result<> steer(
        Span<Body> bodies, Span<const Behaviour> behaviours, Span<const FeelerHit> hits,
        float time_step, Span<Steered> results) const noexcept;

    /// Reads, from the last `wf_steering_steer`, for each body in turn, each behaviour's part of
    /// its force. A body's parts add up to its force before that is limited. Calls
    /// wf_steering_get_forces.
    Result<> get_forces(std::vector<Vec3> &forces) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> get_forces(Span<Vec3> forces) const noexcept;

    /// For each body, writes the velocity nearest to its preferred one that keeps it clear of the
    /// other bodies and the shapes. Calls wf_steering_avoid.
    Result<> avoid(
        Span<const Body> bodies, Span<const Vec3> preferred, float time_step,
        Span<Vec3> safe) const noexcept;

    /// Turns, accelerates and moves each body towards its wished velocity, as its locomotion
    /// allows. Heights stay as they are, and nothing collides. Calls wf_steering_move.
    Result<> move(Span<Body> bodies, Span<const Vec3> wishes, float time_step) const noexcept;

    /// Reads lines for the radii, velocities and feelers of bodies. If there are as many as in the
    /// last `wf_steering_steer`, it adds the force of each behaviour. Calls wf_steering_draw.
    Result<> draw(Span<const Body> bodies, uint32_t topics, std::vector<DebugLine> &lines) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> draw(
        Span<const Body> bodies, uint32_t topics, Span<DebugLine> lines) const noexcept;

private:
    friend class Owned<SteeringRef>;
    void dispose() const noexcept { wf_steering_destroy(id_); }
};

/// Steers bodies with no navmesh, outside any world.
class Steering : public Owned<SteeringRef> {
public:
    using Owned::Owned;

    /// Makes a steering with no shapes or paths, and starts `worker_threads` threads, up to 256, to
    /// share its work with the caller's. Results never depend on their number. Calls
    /// wf_steering_create.
    static Result<Steering> create(
        uint32_t worker_threads, const SteeringSettings &settings = {}) noexcept;
};

/// The methods of a SightBatch, in a handle that does not own it.
class SightBatchRef : public detail::Handle<wf_sight_batch> {
public:
    using Handle::Handle;

    /// Finds every target that each observer sees, with the occluders and the threads of a world.
    /// Calls wf_sight_batch_run.
    Result<> run(
        WorldId world, Span<const Observer> observers,
        Span<const SightTarget> targets) const noexcept;

    /// The first half of a run, for an engine that tests lines of sight itself: makes a ray to each
    /// sample that is in an observer's field of view. Calls wf_sight_batch_plan.
    Result<> plan(Span<const Observer> observers, Span<const SightTarget> targets) const noexcept;

    /// Reads the rays of the last plan. Calls wf_sight_batch_get_rays.
    Result<> get_rays(std::vector<SightRay> &rays) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> get_rays(Span<SightRay> rays) const noexcept;

    /// The second half: takes a byte for each of those rays, which is 0 if it is clear. Calls
    /// wf_sight_batch_answer.
    Result<> answer(Span<const uint8_t> blocked) const noexcept;

    /// Reads the result of the last run or answer, in order of observer and then of target. Calls
    /// wf_sight_batch_get_sightings.
    Result<> get_sightings(std::vector<Sighting> &sightings) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> get_sightings(Span<Sighting> sightings) const noexcept;

private:
    friend class Owned<SightBatchRef>;
    void dispose() const noexcept { wf_sight_batch_destroy(id_); }
};

/// Finds who sees whom, outside any world.
class SightBatch : public Owned<SightBatchRef> {
public:
    using Owned::Owned;

    /// Makes an empty batch. Calls wf_sight_batch_create.
    static Result<SightBatch> create() noexcept;
};

/// The methods of a BrainDefinition, in a handle that does not own it.
class BrainDefinitionRef : public detail::Handle<wf_brain_definition> {
public:
    using Handle::Handle;

    /// The index of the key with this name. It holds for every brain of the definition. Calls
    /// wf_brain_definition_find_key.
    Result<uint32_t> find_key(Text name) const noexcept;

    /// The built-in keys, then its own in the order of their names. Calls
    /// wf_brain_definition_get_keys.
    Result<> get_keys(std::vector<KeyInfo> &keys) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> get_keys(Span<KeyInfo> keys) const noexcept;

    /// Every node, in the order of their indices. Calls wf_brain_definition_get_nodes.
    Result<> get_nodes(std::vector<NodeInfo> &nodes) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> get_nodes(Span<NodeInfo> nodes) const noexcept;

private:
    friend class Owned<BrainDefinitionRef>;
    void dispose() const noexcept { wf_brain_definition_destroy(id_); }
};

/// A brain as authored, which any number of brains can run.
class BrainDefinition : public Owned<BrainDefinitionRef> {
public:
    using Owned::Owned;

    /// Reads a brain file from memory, up to 4 MB. A fault gets WF_STATUS_INVALID_DATA, with its
    /// line, column, cause and path in the message. Calls wf_brain_definition_from_json.
    static Result<BrainDefinition> from_json(Span<const uint8_t> bytes) noexcept;

    /// Reads a brain file. Calls wf_brain_definition_load.
    static Result<BrainDefinition> load(Text path) noexcept;
};

/// The methods of a BrainBuilder, in a handle that does not own it.
class BrainBuilderRef : public detail::Handle<wf_brain_builder> {
public:
    using Handle::Handle;

    /// Gives a key a new, empty object, as "root", "blackboard" and "effects" need. Calls
    /// wf_brain_builder_set_object.
    Result<uint32_t> set_object(uint32_t object, Text key) const noexcept;

    /// Adds a new, empty object to the list that a key holds, as "sequence" and "go" need. Calls
    /// wf_brain_builder_append_object.
    Result<uint32_t> append_object(uint32_t object, Text key) const noexcept;

    /// Gives a key a text: a name, a type or a formula. Calls wf_brain_builder_set_text.
    Result<> set_text(uint32_t object, Text key, Text text) const noexcept;

    /// Adds a text to the list that a key holds, as "tasks" needs. Calls
    /// wf_brain_builder_append_text.
    Result<> append_text(uint32_t object, Text key, Text text) const noexcept;

    /// Gives a key a bool, a number or a point. Calls wf_brain_builder_set_value.
    Result<> set_value(uint32_t object, Text key, const Value &value) const noexcept;

    /// Makes a definition of what the builder holds. A fault's message has its cause and its path.
    /// Calls wf_brain_builder_build.
    Result<BrainDefinition> build() const noexcept;

private:
    friend class Owned<BrainBuilderRef>;
    void dispose() const noexcept { wf_brain_builder_destroy(id_); }
};

/// A definition that is being built. It lasts until wf_brain_builder_destroy.
class BrainBuilder : public Owned<BrainBuilderRef> {
public:
    using Owned::Owned;

    /// Makes an empty builder. Calls wf_brain_builder_create.
    static Result<BrainBuilder> create() noexcept;
};

/// The methods of a Snapshot, in a handle that does not own it.
class SnapshotRef : public detail::Handle<wf_snapshot> {
public:
    using Handle::Handle;

    /// Reads how many steps its world had taken. Calls wf_snapshot_get_tick.
    Result<uint64_t> get_tick() const noexcept;

    /// Writes bytes that any later release can read, on any platform. They hold the navmeshes too.
    /// Calls wf_snapshot_to_bytes.
    Result<> to_bytes(std::vector<uint8_t> &bytes) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> to_bytes(Span<uint8_t> bytes) const noexcept;

private:
    friend class Owned<SnapshotRef>;
    void dispose() const noexcept { wf_snapshot_destroy(id_); }
};

/// The state of a world at one moment, to go back to or to store.
class Snapshot : public Owned<SnapshotRef> {
public:
    using Owned::Owned;

    /// Reads stored bytes, checking all of them. Search tables and fields are built again, with the
    /// help of `worker_threads` threads, up to 256, that last for this call. Calls
    /// wf_snapshot_from_bytes.
    static Result<Snapshot> from_bytes(Span<const uint8_t> bytes, uint32_t worker_threads) noexcept;
};

/// Ground with a pose: a level, a ship's deck, a lift.
class Surface : public detail::Handle<wf_surface> {
public:
    constexpr Surface() noexcept = default;
    constexpr Surface(wf_world owner, wf_surface raw) noexcept : Handle(raw), owner_(owner) {}
    constexpr WorldRef world() const noexcept { return owner_; }

    /// Removes a surface with its sources, obstacles, links, agents and blockers, and cancels its
    /// build. Calls wf_surface_remove.
    Result<> remove() const noexcept;

    /// Reads a surface's settings. Calls wf_surface_get_settings.
    Result<SurfaceSettings> get_settings() const noexcept;

    /// Changes a surface's settings. Calls wf_surface_set_settings.
    Result<> set_settings(const SurfaceSettings &settings) const noexcept;

    /// Moves a surface and everything on it. It costs nothing, so it may be done every frame. Calls
    /// wf_surface_set_pose.
    Result<> set_pose(const Pose &pose) const noexcept;

    /// Reads the state of a surface's navmeshes. Calls wf_surface_get_info.
    Result<SurfaceInfo> get_info() const noexcept;

    /// Copies the message of `wf_surface_info.failure`, which is empty if there is none, as UTF-8
    /// with a final zero that `count` includes. A short buffer gets as much as fits. Calls
    /// wf_surface_get_failure.
    Result<std::string> get_failure() const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> get_failure(Span<char> text) const noexcept;

    /// Adds a triangle mesh, with three indices a triangle. Calls wf_source_add_mesh.
    Result<Source> add_mesh_source(
        Span<const Vec3> vertices, Span<const uint32_t> indices,
        const SourceSettings &settings = {}) const noexcept;

    /// Adds a box centred on its origin. Calls wf_source_add_cuboid.
    Result<Source> add_cuboid_source(
        Vec3 half_extents, const SourceSettings &settings = {}) const noexcept;

    /// Adds a sphere centred on its origin. Calls wf_source_add_sphere.
    Result<Source> add_sphere_source(
        float radius, const SourceSettings &settings = {}) const noexcept;

    /// Adds a capsule along y, centred on its origin. `height` includes both caps. Calls
    /// wf_source_add_capsule.
    Result<Source> add_capsule_source(
        float radius, float height, const SourceSettings &settings = {}) const noexcept;

    /// Adds a cylinder along y, centred on its origin. Calls wf_source_add_cylinder.
    Result<Source> add_cylinder_source(
        float radius, float height, const SourceSettings &settings = {}) const noexcept;

    /// Adds the smallest convex solid that holds up to 65,536 points, which are not all on one
    /// line. Calls wf_source_add_convex_hull.
    Result<Source> add_convex_hull_source(
        Span<const Vec3> points, const SourceSettings &settings = {}) const noexcept;

    /// Adds terrain whose sample `heights[row * columns + column]` lies at `x = column * spacing.x`
    /// and `z = row * spacing.y`. Calls wf_source_add_heightfield.
    Result<Source> add_heightfield_source(
        uint32_t columns, uint32_t rows, Vec2 spacing, Span<const float> heights,
        const SourceSettings &settings = {}) const noexcept;

    /// Adds a flat shape. `points` holds one ring after another, in either winding, and
    /// `ring_sizes` the number of points in each. The first ring is the outline, and the rest are
    /// holes. Calls wf_source_add_outline.
    Result<Source> add_outline_source(
        Span<const Vec2> points, Span<const uint32_t> ring_sizes,
        const SourceSettings &settings = {}) const noexcept;

    /// Adds a flat grid of square cells, row after row. A cell is its area type or WF_BLOCKED_CELL;
    /// those of type 0 take the area of the settings. Columns run along x, and rows along z. Calls
    /// wf_source_add_grid.
    Result<Source> add_grid_source(
        uint32_t columns, uint32_t rows, float cell_side, Span<const uint8_t> cells,
        const SourceSettings &settings = {}) const noexcept;

    /// Bakes a surface from its sources, and waits for the result. Calls wf_surface_bake.
    Result<> bake(
        const BakeSettings &settings = {}, Span<const AgentSize> sizes = {}) const noexcept;

    /// Starts a bake. The old navmeshes serve until it takes effect. If a build is already running
    /// on the surface, this one follows it. Calls wf_surface_start_bake.
    Result<Owned<Job>> start_bake(
        const BakeSettings &settings = {}, Span<const AgentSize> sizes = {}) const noexcept;

    /// Makes all pending edits take effect now. Only the tiles that they touch are rebuilt. Calls
    /// wf_surface_rebuild.
    Result<> rebuild() const noexcept;

    /// Starts a rebuild. If it is cancelled or fails, the edits stay pending. Calls
    /// wf_surface_start_rebuild.
    Result<Owned<Job>> start_rebuild() const noexcept;

    /// Adds a box centred on its origin. Calls wf_obstacle_add_cuboid.
    Result<Obstacle> add_cuboid_obstacle(
        Vec3 half_extents, const ObstacleSettings &settings = {}) const noexcept;

    /// Adds a cylinder along y, centred on its origin. It carves as the 12-sided prism round it.
    /// Calls wf_obstacle_add_cylinder.
    Result<Obstacle> add_cylinder_obstacle(
        float radius, float height, const ObstacleSettings &settings = {}) const noexcept;

    /// Adds the convex hull of 1 to 4,096 points. Calls wf_obstacle_add_convex_hull.
    Result<Obstacle> add_convex_hull_obstacle(
        Span<const Vec3> points, const ObstacleSettings &settings = {}) const noexcept;

    /// Reads the links that the bake generated. They are not part of a navmesh file: a game that
    /// loads one without its sources stores these and adds them. Calls
    /// wf_surface_get_generated_links.
    Result<> get_generated_links(uint32_t agent_type, std::vector<GeneratedLink> &links) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> get_generated_links(
        uint32_t agent_type, Span<GeneratedLink> links) const noexcept;

    /// Takes the navmesh of an agent type with no pieces in it and no obstacles carved from it,
    /// which is the one to save. Calls wf_surface_get_navmesh.
    Result<Navmesh> get_navmesh(uint32_t agent_type) const noexcept;

    /// Takes the navmesh that queries and agents of this type use now, with obstacles carved from
    /// it. Calls wf_surface_get_carved_navmesh.
    Result<Navmesh> get_carved_navmesh(uint32_t agent_type) const noexcept;

    /// Gives a surface ready-made navmeshes, one for each agent type, and waits for their search
    /// tables. If they were baked from its present sources, pass the settings and sizes used, so
    /// that later edits of those sources rebuild tiles. Otherwise pass null, null and 0. Calls
    /// wf_surface_set_navmeshes.
    Result<> set_navmeshes(
        Span<const NavmeshId> navmeshes, const BakeSettings *settings = nullptr,
        Span<const AgentSize> sizes = {}) const noexcept;

    /// As `wf_surface_set_navmeshes`, as a job. Calls wf_surface_start_set_navmeshes.
    Result<Owned<Job>> start_set_navmeshes(
        Span<const NavmeshId> navmeshes, const BakeSettings *settings = nullptr,
        Span<const AgentSize> sizes = {}) const noexcept;

    /// Makes the meshes for up to 16 clearances now, and keeps them in place of those that were
    /// last given for this agent type. Queries with such a clearance are then as fast as on a bake
    /// for it, and builds keep the meshes up to date. No query needs this. Calls
    /// wf_surface_keep_clearances.
    Result<> keep_clearances(uint32_t agent_type, Span<const float> clearances) const noexcept;

    /// With the surface's next build, adds the tiles of `part` to a navmesh, in place of any that
    /// it has there. On a baked surface, those at which a source has been edited since the bake are
    /// baked again. Calls wf_surface_load_tiles.
    Result<> load_tiles(uint32_t agent_type, NavmeshId part) const noexcept;

    /// With the surface's next build, removes a range of tiles from all its navmeshes. On a baked
    /// surface, a later edit of a source there bakes the tiles that it touches, and so brings them
    /// back. Calls wf_surface_unload_tiles.
    Result<> unload_tiles(const TileRange &range) const noexcept;

    /// Adds a piece, with one navmesh for each of the surface's agent types. Calls wf_piece_add.
    Result<Piece> add_piece(
        Span<const NavmeshId> navmeshes, const PieceSettings &settings = {}) const noexcept;

    /// Adds an idle agent to a surface that has a navmesh. With no ground near, it is off the mesh.
    /// Calls wf_agent_add.
    Result<Agent> add_agent(Vec3 position, const AgentSettings &settings = {}) const noexcept;

    /// Adds an agent at each position, all with the same settings. Calls wf_agents_add.
    Result<> add_agents(
        Span<const Vec3> positions, Span<AgentId> agents,
        const AgentSettings &settings = {}) const noexcept;

    /// Adds a blocker to a surface that has a navmesh. Calls wf_blocker_add.
    Result<Blocker> add_blocker(const BlockerSettings &settings = {}) const noexcept;

    /// Makes all of a surface's sources occlude. It takes up edits to them in the next step.
    /// Volumes of triangles do not block; flat sources get a wall along each border of their
    /// ground. Calls wf_occluder_add_level.
    Result<Occluder> add_level_occluder(const OccluderSettings &settings = {}) const noexcept;

private:
    friend class Owned<Surface>;
    void dispose() const noexcept { wf_surface_remove(owner_, id_); }
    wf_world owner_{};
};

/// A piece of level geometry.
class Source : public detail::Handle<wf_source> {
public:
    constexpr Source() noexcept = default;
    constexpr Source(wf_world owner, wf_source raw) noexcept : Handle(raw), owner_(owner) {}
    constexpr WorldRef world() const noexcept { return owner_; }

    /// Gives a source a new transform in world space. Calls wf_source_set_transform.
    Result<> set_transform(const Transform &transform) const noexcept;

    /// Removes a source. Calls wf_source_remove.
    Result<> remove() const noexcept;

private:
    friend class Owned<Source>;
    void dispose() const noexcept { wf_source_remove(owner_, id_); }
    wf_world owner_{};
};

/// A shape that is carved out of a navmesh.
class Obstacle : public detail::Handle<wf_obstacle> {
public:
    constexpr Obstacle() noexcept = default;
    constexpr Obstacle(wf_world owner, wf_obstacle raw) noexcept : Handle(raw), owner_(owner) {}
    constexpr WorldRef world() const noexcept { return owner_; }

    /// Gives an obstacle a new transform in world space. Calls wf_obstacle_set_transform.
    Result<> set_transform(const Transform &transform) const noexcept;

    /// Makes an obstacle an area patch of this type, or with WF_NONE, one that removes the ground.
    /// Calls wf_obstacle_set_area.
    Result<> set_area(uint32_t area) const noexcept;

    /// Removes an obstacle. Calls wf_obstacle_remove.
    Result<> remove() const noexcept;

private:
    friend class Owned<Obstacle>;
    void dispose() const noexcept { wf_obstacle_remove(owner_, id_); }
    wf_world owner_{};
};

/// A ready-made part of a level.
class Piece : public detail::Handle<wf_piece> {
public:
    constexpr Piece() noexcept = default;
    constexpr Piece(wf_world owner, wf_piece raw) noexcept : Handle(raw), owner_(owner) {}
    constexpr WorldRef world() const noexcept { return owner_; }

    /// Gives a piece a new pose in world space. Agents, links and obstacles on it stay behind.
    /// Calls wf_piece_set_pose.
    Result<> set_pose(const Pose &pose) const noexcept;

    /// Removes a piece. Calls wf_piece_remove.
    Result<> remove() const noexcept;

private:
    friend class Owned<Piece>;
    void dispose() const noexcept { wf_piece_remove(owner_, id_); }
    wf_world owner_{};
};

/// A way that is not walked: a jump, a ladder, a door, a teleporter.
class Link : public detail::Handle<wf_link> {
public:
    constexpr Link() noexcept = default;
    constexpr Link(wf_world owner, wf_link raw) noexcept : Handle(raw), owner_(owner) {}
    constexpr WorldRef world() const noexcept { return owner_; }

    /// Changes a link, which keeps its handle. Within one surface the old link serves until the
    /// next build takes effect, but is opened or closed at once. It may be called in every step.
    /// Calls wf_link_set.
    Result<> set(
        SurfaceId start_surface, SurfaceId end_surface,
        const LinkSettings &settings = {}) const noexcept;

    /// Reads a link's settings, with its ends where they are now. Calls wf_link_get_settings.
    Result<LinkSettings> get_settings() const noexcept;

    /// Reads the surface that a link's start was given. Calls wf_link_get_start_surface.
    Result<Surface> get_start_surface() const noexcept;

    /// Reads the surface that a link's end was given. Calls wf_link_get_end_surface.
    Result<Surface> get_end_surface() const noexcept;

    /// Removes a link. It is closed at once. Calls wf_link_remove.
    Result<> remove() const noexcept;

    /// Opens or closes a link at once. Agents that need it plan again. Calls wf_link_set_enabled.
    Result<> set_enabled(bool enabled) const noexcept;

    /// Reads two flags: whether each end has ground of an agent type now. A link is not crossed
    /// while an end is loose. Calls wf_link_get_attachment.
    Result<LinkGetAttachmentResult> get_attachment(uint32_t agent_type) const noexcept;

private:
    friend class Owned<Link>;
    void dispose() const noexcept { wf_link_remove(owner_, id_); }
    wf_world owner_{};
};

/// A body that walks.
class Agent : public detail::Handle<wf_agent> {
public:
    constexpr Agent() noexcept = default;
    constexpr Agent(wf_world owner, wf_agent raw) noexcept : Handle(raw), owner_(owner) {}
    constexpr WorldRef world() const noexcept { return owner_; }

    /// Reads the closed link that an agent is waiting at or heading for, so that the game can send
    /// it the lift. It is null if there is none. Calls wf_agent_get_awaited_link.
    Result<Link> get_awaited_link() const noexcept;

    /// Removes an agent. Those that chase it report that their path failed. Calls wf_agent_remove.
    Result<> remove() const noexcept;

    /// Reads an agent's settings. Calls wf_agent_get_settings.
    Result<AgentSettings> get_settings() const noexcept;

    /// Changes an agent's settings. A new filter or agent type gives it a new path. Calls
    /// wf_agent_set_settings.
    Result<> set_settings(const AgentSettings &settings) const noexcept;

    /// Reads where an agent is and what it is doing. Calls wf_agent_get_state.
    Result<AgentState> get_state() const noexcept;

    /// Reads an agent's position and each point at which its path on this surface turns. Calls
    /// wf_agent_get_path.
    Result<> get_path(std::vector<Vec3> &points) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> get_path(Span<Vec3> points) const noexcept;

    /// Reads the link that an agent is on. Calls wf_agent_get_link_progress.
    Result<LinkProgress> get_link_progress() const noexcept;

    /// Puts an agent that is on a link at its far end. Calls wf_agent_finish_link.
    Result<> finish_link() const noexcept;

    /// Sends an agent to `goal`, across links to other surfaces if need be. It is cheap to call
    /// every step with a goal that moves. Calls wf_agent_go_to.
    Result<> go_to(Vec3 goal) const noexcept;

    /// Makes an agent chase something that the game moves, across links to other surfaces if need
    /// be. Call it again whenever that has moved, or in every step. The steps measure its velocity.
    /// A chaser sprints to stay faster than the target, and stops at its reach. Calls
    /// wf_agent_chase_position.
    Result<> chase_position(Vec3 target) const noexcept;

    /// As `wf_agent_chase_position`, for a game that knows the target's velocity relative to the
    /// surface that it stands on. Calls wf_agent_chase_point.
    Result<> chase_point(Vec3 target, Vec3 target_velocity) const noexcept;

    /// Makes an agent chase another, across links to other surfaces if need be, until it gets
    /// another order. Calls wf_agent_chase_agent.
    Result<> chase_agent(AgentId target) const noexcept;

    /// Sends an agent past 1 to 65,536 points of its surface in turn. It stops at the last, unless
    /// the flag `looped` is set. Calls wf_agent_follow_route.
    Result<> follow_route(Span<const Vec3> points, bool looped) const noexcept;

    /// Drops an agent's order. It brakes and stays where it stops. Calls wf_agent_cancel_order.
    Result<> cancel_order() const noexcept;

    /// Makes an agent brake and wait. It keeps its order, and takes new ones, until resumed. Calls
    /// wf_agent_stop.
    Result<> stop() const noexcept;

    /// Lets a stopped agent go on. Calls wf_agent_resume.
    Result<> resume() const noexcept;

    /// Puts an agent at `position` on its surface, at rest. It keeps its order. Calls
    /// wf_agent_warp.
    Result<> warp(Vec3 position) const noexcept;

    /// Adds `velocity` to an agent, as a blow would. It fades at the agent's acceleration, and
    /// never takes it off the mesh. Calls wf_agent_push.
    Result<> push(Vec3 velocity) const noexcept;

    /// Makes an agent move at exactly `velocity` in the next step, as far as walls allow, and go on
    /// from that speed. It avoids nobody in that step, and keeps its order. Calls
    /// wf_agent_set_velocity.
    Result<> set_velocity(Vec3 velocity) const noexcept;

    /// Makes an agent wish for `velocity`, up to its top speed, whatever its order is. It still
    /// avoids others, keeps to the mesh, takes links and reports its arrival. Calls wf_agent_drive.
    Result<> drive(Vec3 velocity) const noexcept;

    /// Ends `wf_agent_drive`, so that the agent follows its order again. Calls
    /// wf_agent_stop_driving.
    Result<> stop_driving() const noexcept;

    /// Reads where an agent is heading, and how far its search has got. Calls wf_agent_get_plan.
    Result<AgentPlan> get_plan() const noexcept;

    /// Reads as many as fit, up to 64, of the next turns of an agent's path, as far as the start of
    /// the next link; on a link, its far end. Unlike other buffers, a short one is no failure.
    /// Calls wf_agent_get_path_ahead.
    Result<> get_path_ahead(std::vector<Vec3> &points) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> get_path_ahead(Span<Vec3> points) const noexcept;

    /// Reads what is left of an agent's order. Calls wf_agent_get_order.
    Result<Order> get_order() const noexcept;

    /// Reads an agent's route from the point that it is heading for. Those that it has passed come
    /// last if it loops, and else are left out. With any other order there are none. Calls
    /// wf_agent_get_route.
    Result<> get_route(std::vector<Vec3> &points) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> get_route(Span<Vec3> points) const noexcept;

    /// Gives an agent an order, as the call for that kind does. Only a route uses `points`. Calls
    /// wf_agent_set_order.
    Result<> set_order(const Order &order, Span<const Vec3> points) const noexcept;

    /// Adds a target that follows an agent. Calls wf_agent_add_target.
    Result<Target> add_target(const TargetSettings &settings = {}) const noexcept;

    /// Adds a sensor that follows an agent's position and heading. Calls wf_agent_add_sensor.
    Result<Sensor> add_sensor(const SensorSettings &settings = {}) const noexcept;

private:
    friend class Owned<Agent>;
    void dispose() const noexcept { wf_agent_remove(owner_, id_); }
    wf_world owner_{};
};

/// A moving body that agents avoid.
class Blocker : public detail::Handle<wf_blocker> {
public:
    constexpr Blocker() noexcept = default;
    constexpr Blocker(wf_world owner, wf_blocker raw) noexcept : Handle(raw), owner_(owner) {}
    constexpr WorldRef world() const noexcept { return owner_; }

    /// Moves or changes a blocker. Calls wf_blocker_set_settings.
    Result<> set_settings(const BlockerSettings &settings) const noexcept;

    /// Removes a blocker. Calls wf_blocker_remove.
    Result<> remove() const noexcept;

private:
    friend class Owned<Blocker>;
    void dispose() const noexcept { wf_blocker_remove(owner_, id_); }
    wf_world owner_{};
};

/// Work in the background.
class Job : public detail::Handle<wf_job> {
public:
    constexpr Job() noexcept = default;
    constexpr Job(wf_world owner, wf_job raw) noexcept : Handle(raw), owner_(owner) {}
    constexpr WorldRef world() const noexcept { return owner_; }

    /// Reads how a job stands, and the share of its work that is behind it, from 0 to 1. `progress`
    /// may be null. Outside lockstep, a job that has finished takes effect now. Calls wf_job_poll.
    Result<JobPollResult> poll() const noexcept;

    /// Waits for a job and lets it take effect. Its failure, if any, is this call's. Other threads
    /// can use the world meanwhile. Calls wf_job_wait.
    Result<> wait() const noexcept;

    /// Makes sure that a job never takes effect, unless it already has. It does not wait. Calls
    /// wf_job_cancel.
    Result<> cancel() const noexcept;

    /// Gives up a job's handle and frees its result. A running build still takes effect. Calls
    /// wf_job_release.
    Result<> release() const noexcept;

    /// Reads the paths of a job that is done. They can be read until the job is released. Calls
    /// wf_job_get_paths.
    Result<> get_paths(std::vector<Path> &paths, std::vector<PathPoint> &points) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<JobGetPathsResult> get_paths(Span<Path> paths, Span<PathPoint> points) const noexcept;

private:
    friend class Owned<Job>;
    void dispose() const noexcept { wf_job_release(owner_, id_); }
    wf_world owner_{};
};

/// What it costs to cross each cell of some ground.
class Grid : public detail::Handle<wf_grid> {
public:
    constexpr Grid() noexcept = default;
    constexpr Grid(wf_world owner, wf_grid raw) noexcept : Handle(raw), owner_(owner) {}
    constexpr WorldRef world() const noexcept { return owner_; }

    /// Removes a grid with its footprints and fields. Calls wf_grid_remove.
    Result<> remove() const noexcept;

    /// Reads where a grid's cells lie. Calls wf_grid_get_layout.
    Result<GridLayout> get_layout() const noexcept;

    /// Replaces the ground's costs in a range of cells. Footprints stay. On a sampled grid these
    /// costs outlast changes of the navmesh, but a cell is blocked while it has lost its ground.
    /// Calls wf_grid_set_costs.
    Result<> set_costs(CellRange range, Span<const uint8_t> costs) const noexcept;

    /// Reads the costs of a range of cells, with the footprints on them. Outside the grid they are
    /// 0. Calls wf_grid_get_costs.
    Result<> get_costs(CellRange range, Span<uint8_t> costs) const noexcept;

    /// Stamps a shape on a grid. The next step starts to repair the grid's fields. Calls
    /// wf_footprint_add.
    Result<Footprint> add_footprint(
        const FootprintShape &shape, Span<const Vec3> corners = {}) const noexcept;

    /// Adds a field on a grid. It is not ready until it has been given a goal. Calls
    /// wf_field_add_on_grid.
    Result<Field> add_field(const GridFieldSettings &settings = {}) const noexcept;

    /// Adds an influence map, all zero. It moves and is removed with its grid. Calls
    /// wf_influence_add.
    Result<Influence> add_influence(const InfluenceSettings &settings = {}) const noexcept;

private:
    friend class Owned<Grid>;
    void dispose() const noexcept { wf_grid_remove(owner_, id_); }
    wf_world owner_{};
};

/// A shape that is stamped on a grid.
class Footprint : public detail::Handle<wf_footprint> {
public:
    constexpr Footprint() noexcept = default;
    constexpr Footprint(wf_world owner, wf_footprint raw) noexcept : Handle(raw), owner_(owner) {}
    constexpr WorldRef world() const noexcept { return owner_; }

    /// Moves or changes a footprint. Calls wf_footprint_set.
    Result<> set(const FootprintShape &shape, Span<const Vec3> corners = {}) const noexcept;

    /// Takes a footprint away. Its cells get the costs that they would have had without it. Calls
    /// wf_footprint_remove.
    Result<> remove() const noexcept;

    /// Writes positions for `count` units, up to 65,536, in ranks beyond a producer along the
    /// march, and the way that they face. Each body is on open cells that can be walked to from the
    /// producer, and clear of agents. It fails if there is no room for all. Calls
    /// wf_footprint_get_spawn_positions.
    Result<Vec3> get_spawn_positions(
        Span<Vec3> positions, const SpawnSettings &settings = {}) const noexcept;

private:
    friend class Owned<Footprint>;
    void dispose() const noexcept { wf_footprint_remove(owner_, id_); }
    wf_world owner_{};
};

/// The way to a goal from everywhere.
class Field : public detail::Handle<wf_field> {
public:
    constexpr Field() noexcept = default;
    constexpr Field(wf_world owner, wf_field raw) noexcept : Handle(raw), owner_(owner) {}
    constexpr WorldRef world() const noexcept { return owner_; }

    /// Removes a field and cancels its jobs. Its followers stop. Calls wf_field_remove.
    Result<> remove() const noexcept;

    /// Reads the state of a field. Calls wf_field_get_info.
    Result<FieldInfo> get_info() const noexcept;

    /// Reads where a field's followers stop: each goal, or the open ground used in its place. The
    /// one for the first goal comes first. Calls wf_field_get_goals.
    Result<> get_goals(std::vector<Vec3> &goals) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> get_goals(Span<Vec3> goals) const noexcept;

    /// Writes the way on from each position. Calls wf_field_sample.
    Result<> sample(Span<const Vec3> positions, Span<FlowSample> samples) const noexcept;

    /// Starts to build a field to whichever of 1 to 4,096 points is cheapest to reach. Calls
    /// wf_field_start_to_points.
    Result<Owned<Job>> start_to_points(Span<const Vec3> goals) const noexcept;

    /// Starts to build a field to the open ground in a footprint as it now stands, and if it
    /// blocks, the ground right round it. On a navmesh the goal is its centre. Calls
    /// wf_field_start_to_footprint.
    Result<Owned<Job>> start_to_footprint(FootprintId footprint) const noexcept;

    /// Starts to build a field on a grid along a lane through 2 to 4,096 points. Calls
    /// wf_field_start_along_lane.
    Result<Owned<Job>> start_along_lane(
        Span<const Vec3> route, const LaneSettings &settings = {}) const noexcept;

    /// Starts to bring a field up to date with its ground, for a game that wants to wait for that
    /// or does not step. On a grid, only the part that the changes affect is worked out. Calls
    /// wf_field_start_repair.
    Result<Owned<Job>> start_repair() const noexcept;

private:
    friend class Owned<Field>;
    void dispose() const noexcept { wf_field_remove(owner_, id_); }
    wf_world owner_{};
};

/// Something that blocks sight.
class Occluder : public detail::Handle<wf_occluder> {
public:
    constexpr Occluder() noexcept = default;
    constexpr Occluder(wf_world owner, wf_occluder raw) noexcept : Handle(raw), owner_(owner) {}
    constexpr WorldRef world() const noexcept { return owner_; }

    /// Gives an occluder a new transform in world space. It may be done every frame. Calls
    /// wf_occluder_set_transform.
    Result<> set_transform(const Transform &transform) const noexcept;

    /// Reads what an occluder blocks. Calls wf_occluder_get_settings.
    Result<OccluderSettings> get_settings() const noexcept;

    /// Changes what an occluder blocks. Calls wf_occluder_set_settings.
    Result<> set_settings(const OccluderSettings &settings) const noexcept;

    /// Removes an occluder. Calls wf_occluder_remove.
    Result<> remove() const noexcept;

private:
    friend class Owned<Occluder>;
    void dispose() const noexcept { wf_occluder_remove(owner_, id_); }
    wf_world owner_{};
};

/// Something that can be seen.
class Target : public detail::Handle<wf_target> {
public:
    constexpr Target() noexcept = default;
    constexpr Target(wf_world owner, wf_target raw) noexcept : Handle(raw), owner_(owner) {}
    constexpr WorldRef world() const noexcept { return owner_; }

    /// Reads a target's settings. Calls wf_target_get_settings.
    Result<TargetSettings> get_settings() const noexcept;

    /// Changes how a target looks, as when it crouches or steps into shadow. Calls
    /// wf_target_set_settings.
    Result<> set_settings(const TargetSettings &settings) const noexcept;

    /// Removes a target. No memory of it can be read from now on, and in the next step the sensors
    /// that knew it lose and forget it. Calls wf_target_remove.
    Result<> remove() const noexcept;

private:
    friend class Owned<Target>;
    void dispose() const noexcept { wf_target_remove(owner_, id_); }
    wf_world owner_{};
};

/// Something that sees and hears.
class Sensor : public detail::Handle<wf_sensor> {
public:
    constexpr Sensor() noexcept = default;
    constexpr Sensor(wf_world owner, wf_sensor raw) noexcept : Handle(raw), owner_(owner) {}
    constexpr WorldRef world() const noexcept { return owner_; }

    /// Reads a sensor's settings. Calls wf_sensor_get_settings.
    Result<SensorSettings> get_settings() const noexcept;

    /// Changes a sensor's settings. It keeps its memories, as far as they fit. Calls
    /// wf_sensor_set_settings.
    Result<> set_settings(const SensorSettings &settings) const noexcept;

    /// Makes a sensor look along a direction in world space, as when a head turns. Calls
    /// wf_sensor_aim.
    Result<> aim(Vec3 forward) const noexcept;

    /// Makes a sensor on an agent look along the agent's heading again. Calls
    /// wf_sensor_follow_heading.
    Result<> follow_heading() const noexcept;

    /// Removes a sensor, with no events. Calls wf_sensor_remove.
    Result<> remove() const noexcept;

    /// The level at which a sensor would hear a noise with no maker, or 0 if it would not. Calls
    /// wf_sensor_get_noise_level.
    Result<float> get_noise_level(Vec3 position, const Noise &noise) const noexcept;

    /// Reads all that a sensor knows, in the order in which it first learnt of each. Glimpses that
    /// have not led to a detection are among them. Calls wf_sensor_get_memories.
    Result<> get_memories(std::vector<Memory> &memories) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> get_memories(Span<Memory> memories) const noexcept;

    /// Reads what a sensor knows of one target. Calls wf_sensor_get_memory.
    Result<Memory> get_memory(TargetId target) const noexcept;

    /// Reads the memory to act on. Of the detected targets it is the one known longest, so it does
    /// not jump between them. With none, it is the latest of those lost, heard or reported. Calls
    /// wf_sensor_get_focus.
    Result<Memory> get_focus() const noexcept;

    /// Tells a sensor where a target is, as a blow or an ally's call would. It makes the sensor
    /// fully aware, so that a look detects the target at once. Calls wf_sensor_inform.
    Result<> inform(TargetId target, Vec3 position) const noexcept;

    /// Makes a sensor forget a target, or with a null handle everything. The next step has the
    /// events. Calls wf_sensor_forget.
    Result<> forget(TargetId target) const noexcept;

    /// Says whether a sensor sees a target where both are now, and why not. With `engine_rays`, a
    /// target that the last look did not find is occluded. Calls wf_sensor_explain.
    Result<SightReport> explain(TargetId target) const noexcept;

    /// Writes all that a sensor knows, for a saved game. A target is saved as its index in
    /// `targets`, which must have every target that the sensor remembers. Calls
    /// wf_sensor_save_memories.
    Result<> save_memories(Span<const TargetId> targets, std::vector<uint8_t> &bytes) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> save_memories(
        Span<const TargetId> targets, Span<uint8_t> bytes) const noexcept;

    /// Replaces what a sensor knows with saved memories. `targets` are this world's, in the order
    /// that they were saved with; a null handle drops that memory. The next step has a "seen" event
    /// for each detected target. Calls wf_sensor_restore_memories.
    Result<> restore_memories(
        Span<const TargetId> targets, Span<const uint8_t> bytes) const noexcept;

private:
    friend class Owned<Sensor>;
    void dispose() const noexcept { wf_sensor_remove(owner_, id_); }
    wf_world owner_{};
};

/// An influence map.
class Influence : public detail::Handle<wf_influence> {
public:
    constexpr Influence() noexcept = default;
    constexpr Influence(wf_world owner, wf_influence raw) noexcept : Handle(raw), owner_(owner) {}
    constexpr WorldRef world() const noexcept { return owner_; }

    /// Removes an influence map. Calls wf_influence_remove.
    Result<> remove() const noexcept;

    /// Reads its settings. Calls wf_influence_get_settings.
    Result<InfluenceSettings> get_settings() const noexcept;

    /// Changes its settings. Calls wf_influence_set_settings.
    Result<> set_settings(const InfluenceSettings &settings) const noexcept;

    /// Reads every cell, in rows along x. The values of walls mean nothing. Calls
    /// wf_influence_get_values.
    Result<> get_values(std::vector<float> &values) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> get_values(Span<float> values) const noexcept;

    /// Replaces every cell, as to load a saved game. Calls wf_influence_set_values.
    Result<> set_values(Span<const float> values) const noexcept;

    /// Gives every cell one value. Calls wf_influence_fill.
    Result<> fill(float value) const noexcept;

    /// Applies stamps in order. Calls wf_influence_apply_stamps.
    Result<> apply_stamps(Span<const InfluenceStamp> stamps) const noexcept;

    /// Multiplies every value by `factor`, from 0 to 1. Calls wf_influence_decay.
    Result<> decay(float factor) const noexcept;

    /// Lets values travel round walls, one cell in each of at most 1,024 `passes`, and halving
    /// every `half_distance` metres. A cell takes what reaches it if that is further from zero than
    /// its own. Calls wf_influence_spread.
    Result<> spread(float half_distance, uint32_t passes) const noexcept;

    /// Joins another map to this one. Their grids must have the same layout and pose. Calls
    /// wf_influence_combine.
    Result<> combine(const InfluenceTerm &term) const noexcept;

    /// The value at each point, blended between the open cells round it but never across a wall. It
    /// is zero off the grid and deep inside a wall. Calls wf_influence_sample.
    Result<> sample(Span<const Vec3> positions, Span<float> values) const noexcept;

    /// Finds the best open cell. Calls wf_influence_find_best.
    Result<InfluenceCell> find_best(const InfluenceSearch &search) const noexcept;

private:
    friend class Owned<Influence>;
    void dispose() const noexcept { wf_influence_remove(owner_, id_); }
    wf_world owner_{};
};

/// A running brain. It lasts until wf_brain_remove, or the step after its agent is removed.
class Brain : public detail::Handle<wf_brain> {
public:
    constexpr Brain() noexcept = default;
    constexpr Brain(wf_world owner, wf_brain raw) noexcept : Handle(raw), owner_(owner) {}
    constexpr WorldRef world() const noexcept { return owner_; }

    /// Removes a brain. Its agent stops, and the next step has the cancellations of its actions.
    /// Calls wf_brain_remove.
    Result<> remove() const noexcept;

    /// Interrupts all that a brain is doing, so that it starts from its root. It keeps its
    /// blackboard and cooldowns. Calls wf_brain_interrupt.
    Result<> interrupt() const noexcept;

    /// Reads a brain's settings. Calls wf_brain_get_settings.
    Result<BrainSettings> get_settings() const noexcept;

    /// Changes a brain's settings. Another agent interrupts it. Calls wf_brain_set_settings.
    Result<> set_settings(const BrainSettings &settings) const noexcept;

    /// Writes a brain's blackboard, timers, chance and place in its definition. Calls
    /// wf_brain_save.
    Result<> save(std::vector<uint8_t> &bytes) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> save(Span<uint8_t> bytes) const noexcept;

    /// Interrupts a brain and puts it in a saved state. Its definition must have the nodes and keys
    /// that the saved one had. Actions that were running are asked for again when it next thinks.
    /// Calls wf_brain_restore.
    Result<> restore(Span<const uint8_t> bytes) const noexcept;

    /// Has a brain go on under another version of its file. It keeps the keys that it has changed,
    /// and also its place if only numbers and formulas differ. Its actions are cancelled and asked
    /// for again. Calls wf_brain_reload.
    Result<> reload(BrainDefinitionId definition) const noexcept;

    /// wf_brain_definition_find_key for a brain's definition. Calls wf_brain_find_key.
    Result<uint32_t> find_key(Text name) const noexcept;

    /// Reads a key. Calls wf_brain_get_value.
    Result<Value> get_value(uint32_t key) const noexcept;

    /// Gives a key a value of its own type. Calls wf_brain_set_value.
    Result<> set_value(uint32_t key, const Value &value) const noexcept;

    /// Reads the points of a route. Calls wf_brain_get_route.
    Result<> get_route(uint32_t key, std::vector<Vec3> &points) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> get_route(uint32_t key, Span<Vec3> points) const noexcept;

    /// Gives a route up to 65,536 points in world space: none, or more than any random patrol of it
    /// has to avoid. Calls wf_brain_set_route.
    Result<> set_route(uint32_t key, Span<const Vec3> points) const noexcept;

    /// Reads a text. The count includes the final zero, and is at most 64. Calls wf_brain_get_text.
    Result<std::string> get_text(uint32_t key) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> get_text(uint32_t key, Span<char> text) const noexcept;

    /// Gives a text up to 63 bytes of UTF-8, which end with a zero. Calls wf_brain_set_text.
    Result<> set_text(uint32_t key, Text text) const noexcept;

    /// Reads the items of a list of anything but texts. Calls wf_brain_get_list.
    Result<> get_list(uint32_t key, std::vector<Value> &values) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> get_list(uint32_t key, Span<Value> values) const noexcept;

    /// Gives such a list items of its own type, up to its capacity. Calls wf_brain_set_list.
    Result<> set_list(uint32_t key, Span<const Value> values) const noexcept;

    /// Reads a list of texts: the UTF-8 of one after the other, each with a zero at its end. Calls
    /// wf_brain_get_text_list.
    Result<> get_text_list(uint32_t key, std::vector<uint8_t> &bytes) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> get_text_list(uint32_t key, Span<uint8_t> bytes) const noexcept;

    /// Gives a list of texts its items, in the form that wf_brain_get_text_list writes. Calls
    /// wf_brain_set_text_list.
    Result<> set_text_list(uint32_t key, Span<const uint8_t> bytes) const noexcept;

    /// Whether a brain will think in a step of `time_step` seconds. If so, set its conditions
    /// first. Calls wf_brain_is_due.
    Result<bool> is_due(float time_step) const noexcept;

    /// The innermost running node, or WF_NONE. Of a parallel's children it takes the first. Calls
    /// wf_brain_get_active_node.
    Result<uint32_t> get_active_node() const noexcept;

    /// The names from the root to the active node, such as "guard > hunt > chase". The count
    /// includes the final zero. Calls wf_brain_get_active_path.
    Result<std::string> get_active_path() const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> get_active_path(Span<char> text) const noexcept;

    /// The running nodes as an indented text, with their states, scores and plans. It is for
    /// people, and its form may change. The count includes the final zero. Calls wf_brain_describe.
    Result<std::string> describe() const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> describe(Span<char> text) const noexcept;

    /// How every node stands, in the order of their indices. Calls wf_brain_get_node_states.
    Result<> get_node_states(std::vector<NodeState> &states) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> get_node_states(Span<NodeState> states) const noexcept;

    /// The nodes that a running "goap" or "htn" has left to run, from the present one on. There are
    /// at most 64, and none for any other node. Calls wf_brain_get_plan.
    Result<> get_plan(uint32_t planner, std::vector<uint32_t> &steps) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> get_plan(uint32_t planner, Span<uint32_t> steps) const noexcept;

    /// Starts or stops recording a brain's results and transitions for wf_brain_get_report. That
    /// changes nothing that the brain does, and is no part of a snapshot. Calls wf_brain_watch.
    Result<> watch(bool enabled) const noexcept;

    /// All that a debugger shows of a brain, as JSON: see docs/brains.md. Of its timeline it has
    /// the moments from the number `since` on. The count includes the final zero. Calls
    /// wf_brain_get_report.
    Result<std::string> get_report(uint32_t since) const;

    /// The same in fixed room, with the count that was written or is needed.
    Result<uint32_t> get_report(uint32_t since, Span<char> text) const noexcept;

private:
    friend class Owned<Brain>;
    void dispose() const noexcept { wf_brain_remove(owner_, id_); }
    wf_world owner_{};
};

/// One run of an action. It lasts until its brain has taken its result, or until the step after its
/// cancellation.
class Action : public detail::Handle<wf_action> {
public:
    constexpr Action() noexcept = default;
    constexpr Action(wf_world owner, wf_action raw) noexcept : Handle(raw), owner_(owner) {}
    constexpr WorldRef world() const noexcept { return owner_; }

    /// Reads an action, with its arguments as of its brain's last tick. Calls wf_action_get_info.
    Result<ActionInfo> get_info() const noexcept;

    /// Ends an action, as a failure if `succeeded` is 0. Its brain goes on when it next thinks. It
    /// does no harm to finish one whose cancellation the game has yet to handle. Calls
    /// wf_action_finish.
    Result<> finish(bool succeeded) const noexcept;

private:
    wf_world owner_{};
};

/// The local box round a world box, for a surface at `pose`. Calls wf_bounds_to_local.
inline Result<LocalBounds> bounds_to_local(const WorldBounds &bounds, const Pose &pose) noexcept;

/// The world box round a local box, for a surface at `pose`. Calls wf_bounds_to_world.
inline Result<WorldBounds> bounds_to_world(const LocalBounds &bounds, const Pose &pose) noexcept;

/// Writes `count` slots round `centre` on open ground, front rank or inner ring first. A `facing`
/// of zero means +z. It needs no world. Calls wf_formation_lay_out.
inline Result<> formation_lay_out(
    const Formation &formation, Vec3 centre, Vec3 facing, Span<Vec3> places) noexcept;

/// Writes, for each position, the index of its slot, so that ways do not cross needlessly. Calls
/// wf_formation_assign_slots.
inline Result<> formation_assign_slots(
    Span<const Vec3> positions, Span<const Vec3> places, Span<uint32_t> assigned) noexcept;

/// Notes where it is after `time_step` more seconds; call it once a step. A move at over
/// `teleport_speed` metres per second leaves it at rest. It needs no world. Calls
/// wf_tracker_update.
inline Result<> tracker_update(
    Tracker &tracker, Vec3 position, float time_step, float teleport_speed) noexcept;

/// At most one of a group reacts. Every member rolls against its own chance, from 0 to 1, and one
/// of those who said yes is drawn evenly. `reactor` gets that member's index, or WF_NONE. Calls
/// wf_chance_choose_reactor.
inline Result<uint32_t> chance_choose_reactor(Span<const float> chances, Random &random) noexcept;

/// How often somebody of such a group reacts. Calls wf_chance_get_reaction_rate.
inline Result<float> chance_get_reaction_rate(Span<const float> chances) noexcept;

/// Picks evenly, in constant time, among the items that are not among the last `avoid_last` picks,
/// which must be fewer than the items. `state` has one number more than there are items, and is all
/// zeros at first. It is plain data: save it with the game. Calls wf_chance_pick.
inline Result<uint32_t> chance_pick(
    Span<uint32_t> state, uint32_t avoid_last, Random &random) noexcept;

/// Seconds for an actor to think: the value both to wait for and to show. `tempos` has the tempo of
/// each archetype, where above 1 is slower, or is empty. `remaining` is what is left now of a
/// running timeout, or infinity if there is none. Calls wf_think_time_draw.
inline Result<float> think_time_draw(
    const ThinkTime &think, Span<const float> tempos, uint32_t archetype, float remaining,
    Random &random) noexcept;

/// Works out, without drawing, what a pool of actors with these archetypes will average. The mean
/// tempo of a pool of one is that archetype's tempo. Calls wf_think_time_get_report.
inline Result<PacingReport> think_time_get_report(
    const ThinkTime &think, Span<const float> tempos, Span<const uint32_t> archetypes) noexcept;

} // namespace wayfold

#endif
