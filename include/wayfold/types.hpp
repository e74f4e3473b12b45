// The C types under C++ names. Part of wayfold.hpp.
// Generated from wayfold.h by `cargo xtask sdk generate`; do not edit.

#ifndef WAYFOLD_TYPES_HPP
#define WAYFOLD_TYPES_HPP

#include <functional>
#include "../wayfold.h"

namespace wayfold {

using Role = wf_role;
using Winding = wf_winding;
using BakeVolume = wf_bake_volume;
using JobStatus = wf_job_status;
using PathStatus = wf_path_status;
using Movement = wf_movement;
using Detail = wf_detail;
using AgentStatus = wf_agent_status;
using FormationShape = wf_formation_shape;
using EventKind = wf_event_kind;
using Topic = wf_topic;
using BehaviourKind = wf_behaviour_kind;
using SteeringShapeKind = wf_steering_shape_kind;
using Blend = wf_blend;
using FootprintKind = wf_footprint_kind;
using FlowStatus = wf_flow_status;
using OrderKind = wf_order_kind;
using Verdict = wf_verdict;
using Falloff = wf_falloff;
using Propagation = wf_propagation;
using SenseEventKind = wf_sense_event_kind;
using Sense = wf_sense;
using StampFalloff = wf_stamp_falloff;
using Combination = wf_combination;
using Measure = wf_measure;
using Generator = wf_generator;
using RankingStatus = wf_ranking_status;
using Tactic = wf_tactic;
using ValueType = wf_value_type;
using ActionEventKind = wf_action_event_kind;
using Verb = wf_verb;

using WorldId = wf_world;
using NavmeshId = wf_navmesh;
using SteeringId = wf_steering;
using SurfaceId = wf_surface;
using SourceId = wf_source;
using ObstacleId = wf_obstacle;
using PieceId = wf_piece;
using LinkId = wf_link;
using AgentId = wf_agent;
using BlockerId = wf_blocker;
using JobId = wf_job;
using Vec3 = wf_vec3;
using WorldBounds = wf_world_bounds;
using Quat = wf_quat;
using Pose = wf_pose;
using LocalBounds = wf_local_bounds;
using Vec2 = wf_vec2;
using Segment = wf_segment;
using Transform = wf_transform;
using Statistics = wf_statistics;
using SurfaceInfo = wf_surface_info;
using TileRange = wf_tile_range;
using GeneratedLink = wf_generated_link;
using NavmeshInfo = wf_navmesh_info;
using NavmeshPolygon = wf_polygon;
using Corner = wf_corner;
using Search = wf_search;
using Point = wf_point;
using Hit = wf_hit;
using Random = wf_random;
using Path = wf_path;
using PathPoint = wf_path_point;
using Locomotion = wf_locomotion;
using AgentState = wf_agent_state;
using LinkProgress = wf_link_progress;
using AgentPlan = wf_agent_plan;
using Tracker = wf_tracker;
using Event = wf_event;
using DebugLine = wf_debug_line;
using DebugTriangle = wf_debug_triangle;
using FeelerHit = wf_feeler_hit;
using Feeler = wf_feeler;
using Steered = wf_steered;
using GridLayout = wf_grid_layout;
using GridId = wf_grid;
using CellRange = wf_cell_range;
using FootprintId = wf_footprint;
using FieldId = wf_field;
using FieldInfo = wf_field_info;
using FlowSample = wf_flow_sample;
using OccluderId = wf_occluder;
using Obstruction = wf_obstruction;
using Sight = wf_sight;
using Hearing = wf_hearing;
using Attention = wf_attention;
using Appearance = wf_appearance;
using TargetId = wf_target;
using SensorId = wf_sensor;
using SenseStatistics = wf_sense_statistics;
using SensorRay = wf_sensor_ray;
using SenseEvent = wf_sense_event;
using Memory = wf_memory;
using SightReport = wf_sight_report;
using SightBatchId = wf_sight_batch;
using SightRay = wf_sight_ray;
using Sighting = wf_sighting;
using InfluenceId = wf_influence;
using InfluenceCell = wf_influence_cell;
using ScoredPosition = wf_scored_position;
using Ranking = wf_ranking;
using PacingReport = wf_pacing_report;
using BrainDefinitionId = wf_brain_definition;
using KeyInfo = wf_key_info;
using NodeInfo = wf_node_info;
using BrainId = wf_brain;
using Value = wf_value;
using ActionId = wf_action;
using ActionInfo = wf_action_info;
using ActionEvent = wf_action_event;
using NodeState = wf_node_state;
using BrainBuilderId = wf_brain_builder;
using SnapshotId = wf_snapshot;

/// How a world uses threads, and how much work it gives to a step.
struct WorldSettings : wf_world_settings {
    WorldSettings() noexcept : wf_world_settings() {
        wf_default_world_settings(this, sizeof(wf_world_settings));
    }
    WorldSettings(const wf_world_settings &raw) noexcept : wf_world_settings(raw) {}
};
static_assert(sizeof(WorldSettings) == sizeof(wf_world_settings));

/// How a surface behaves.
struct SurfaceSettings : wf_surface_settings {
    SurfaceSettings() noexcept : wf_surface_settings() {
        wf_default_surface_settings(this, sizeof(wf_surface_settings));
    }
    SurfaceSettings(const wf_surface_settings &raw) noexcept : wf_surface_settings(raw) {}
};
static_assert(sizeof(SurfaceSettings) == sizeof(wf_surface_settings));

/// What all kinds of source have.
struct SourceSettings : wf_source_settings {
    SourceSettings() noexcept : wf_source_settings() {
        wf_default_source_settings(this, sizeof(wf_source_settings));
    }
    SourceSettings(const wf_source_settings &raw) noexcept : wf_source_settings(raw) {}
};
static_assert(sizeof(SourceSettings) == sizeof(wf_source_settings));

/// The body that a navmesh is made for.
struct AgentSize : wf_agent_size {
    AgentSize() noexcept : wf_agent_size() {
        wf_default_agent_size(this, sizeof(wf_agent_size));
    }
    AgentSize(const wf_agent_size &raw) noexcept : wf_agent_size(raw) {}
};
static_assert(sizeof(AgentSize) == sizeof(wf_agent_size));

/// What a surface is baked with. Later edits of its sources use the same.
struct BakeSettings : wf_bake_settings {
    BakeSettings() noexcept : wf_bake_settings() {
        wf_default_bake_settings(this, sizeof(wf_bake_settings));
    }
    BakeSettings(const wf_bake_settings &raw) noexcept : wf_bake_settings(raw) {}
};
static_assert(sizeof(BakeSettings) == sizeof(wf_bake_settings));

/// What all kinds of obstacle have.
struct ObstacleSettings : wf_obstacle_settings {
    ObstacleSettings() noexcept : wf_obstacle_settings() {
        wf_default_obstacle_settings(this, sizeof(wf_obstacle_settings));
    }
    ObstacleSettings(const wf_obstacle_settings &raw) noexcept : wf_obstacle_settings(raw) {}
};
static_assert(sizeof(ObstacleSettings) == sizeof(wf_obstacle_settings));

/// A way between two points of the mesh that is not walked.
struct LinkSettings : wf_link_settings {
    LinkSettings() noexcept : wf_link_settings() {
        wf_default_link_settings(this, sizeof(wf_link_settings));
    }
    LinkSettings(const wf_link_settings &raw) noexcept : wf_link_settings(raw) {}
};
static_assert(sizeof(LinkSettings) == sizeof(wf_link_settings));

/// How ready-made polygons are joined.
struct ImportSettings : wf_import_settings {
    ImportSettings() noexcept : wf_import_settings() {
        wf_default_import_settings(this, sizeof(wf_import_settings));
    }
    ImportSettings(const wf_import_settings &raw) noexcept : wf_import_settings(raw) {}
};
static_assert(sizeof(ImportSettings) == sizeof(wf_import_settings));

/// How a piece lies in its level.
struct PieceSettings : wf_piece_settings {
    PieceSettings() noexcept : wf_piece_settings() {
        wf_default_piece_settings(this, sizeof(wf_piece_settings));
    }
    PieceSettings(const wf_piece_settings &raw) noexcept : wf_piece_settings(raw) {}
};
static_assert(sizeof(PieceSettings) == sizeof(wf_piece_settings));

/// Which ground a query uses.
struct QuerySettings : wf_query_settings {
    QuerySettings() noexcept : wf_query_settings() {
        wf_default_query_settings(this, sizeof(wf_query_settings));
    }
    QuerySettings(const wf_query_settings &raw) noexcept : wf_query_settings(raw) {}
};
static_assert(sizeof(QuerySettings) == sizeof(wf_query_settings));

/// One agent's body and manners.
struct AgentSettings : wf_agent_settings {
    AgentSettings() noexcept : wf_agent_settings() {
        wf_default_agent_settings(this, sizeof(wf_agent_settings));
    }
    AgentSettings(const wf_agent_settings &raw) noexcept : wf_agent_settings(raw) {}
};
static_assert(sizeof(AgentSettings) == sizeof(wf_agent_settings));

/// A shape and its measures.
struct Formation : wf_formation {
    Formation() noexcept : wf_formation() {
        wf_default_formation(this, sizeof(wf_formation));
    }
    Formation(const wf_formation &raw) noexcept : wf_formation(raw) {}
};
static_assert(sizeof(Formation) == sizeof(wf_formation));

/// A blocker's body.
struct BlockerSettings : wf_blocker_settings {
    BlockerSettings() noexcept : wf_blocker_settings() {
        wf_default_blocker_settings(this, sizeof(wf_blocker_settings));
    }
    BlockerSettings(const wf_blocker_settings &raw) noexcept : wf_blocker_settings(raw) {}
};
static_assert(sizeof(BlockerSettings) == sizeof(wf_blocker_settings));

/// A disc that is steered. The game owns it, and may change any field between calls.
struct Body : wf_body {
    Body() noexcept : wf_body() {
        wf_default_body(this, sizeof(wf_body));
    }
    Body(const wf_body &raw) noexcept : wf_body(raw) {}
};
static_assert(sizeof(Body) == sizeof(wf_body));

/// One entry in the list that steers a batch.
struct Behaviour : wf_behaviour {
    Behaviour() noexcept : wf_behaviour() {
        wf_default_behaviour(this, sizeof(wf_behaviour));
    }
    Behaviour(const wf_behaviour &raw) noexcept : wf_behaviour(raw) {}
};
static_assert(sizeof(Behaviour) == sizeof(wf_behaviour));

/// Something that bodies steer round, of unlimited height. By default all is zero.
struct SteeringShape : wf_steering_shape {
    SteeringShape() noexcept : wf_steering_shape() {
        wf_default_steering_shape(this, sizeof(wf_steering_shape));
    }
    SteeringShape(const wf_steering_shape &raw) noexcept : wf_steering_shape(raw) {}
};
static_assert(sizeof(SteeringShape) == sizeof(wf_steering_shape));

/// Settings for all bodies of a batch.
struct SteeringSettings : wf_steering_settings {
    SteeringSettings() noexcept : wf_steering_settings() {
        wf_default_steering_settings(this, sizeof(wf_steering_settings));
    }
    SteeringSettings(const wf_steering_settings &raw) noexcept : wf_steering_settings(raw) {}
};
static_assert(sizeof(SteeringSettings) == sizeof(wf_steering_settings));

/// A footprint's shape, and what it does to cells.
struct FootprintShape : wf_footprint_shape {
    FootprintShape() noexcept : wf_footprint_shape() {
        wf_default_footprint_shape(this, sizeof(wf_footprint_shape));
    }
    FootprintShape(const wf_footprint_shape &raw) noexcept : wf_footprint_shape(raw) {}
};
static_assert(sizeof(FootprintShape) == sizeof(wf_footprint_shape));

/// The units that a producer sends out.
struct SpawnSettings : wf_spawn_settings {
    SpawnSettings() noexcept : wf_spawn_settings() {
        wf_default_spawn_settings(this, sizeof(wf_spawn_settings));
    }
    SpawnSettings(const wf_spawn_settings &raw) noexcept : wf_spawn_settings(raw) {}
};
static_assert(sizeof(SpawnSettings) == sizeof(wf_spawn_settings));

/// How a field on a grid is built.
struct GridFieldSettings : wf_grid_field_settings {
    GridFieldSettings() noexcept : wf_grid_field_settings() {
        wf_default_grid_field_settings(this, sizeof(wf_grid_field_settings));
    }
    GridFieldSettings(const wf_grid_field_settings &raw) noexcept : wf_grid_field_settings(raw) {}
};
static_assert(sizeof(GridFieldSettings) == sizeof(wf_grid_field_settings));

/// An authored route that followers join and keep to.
struct LaneSettings : wf_lane_settings {
    LaneSettings() noexcept : wf_lane_settings() {
        wf_default_lane_settings(this, sizeof(wf_lane_settings));
    }
    LaneSettings(const wf_lane_settings &raw) noexcept : wf_lane_settings(raw) {}
};
static_assert(sizeof(LaneSettings) == sizeof(wf_lane_settings));

/// What an agent has still to do. What its kind does not use is zero.
struct Order : wf_order {
    Order() noexcept : wf_order() {
        wf_default_order(this, sizeof(wf_order));
    }
    Order(const wf_order &raw) noexcept : wf_order(raw) {}
};
static_assert(sizeof(Order) == sizeof(wf_order));

/// What an occluder blocks.
struct OccluderSettings : wf_occluder_settings {
    OccluderSettings() noexcept : wf_occluder_settings() {
        wf_default_occluder_settings(this, sizeof(wf_occluder_settings));
    }
    OccluderSettings(const wf_occluder_settings &raw) noexcept : wf_occluder_settings(raw) {}
};
static_assert(sizeof(OccluderSettings) == sizeof(wf_occluder_settings));

/// What a target is like.
struct TargetSettings : wf_target_settings {
    TargetSettings() noexcept : wf_target_settings() {
        wf_default_target_settings(this, sizeof(wf_target_settings));
    }
    TargetSettings(const wf_target_settings &raw) noexcept : wf_target_settings(raw) {}
};
static_assert(sizeof(TargetSettings) == sizeof(wf_target_settings));

/// How a sensor sees, hears and remembers.
struct SensorSettings : wf_sensor_settings {
    SensorSettings() noexcept : wf_sensor_settings() {
        wf_default_sensor_settings(this, sizeof(wf_sensor_settings));
    }
    SensorSettings(const wf_sensor_settings &raw) noexcept : wf_sensor_settings(raw) {}
};
static_assert(sizeof(SensorSettings) == sizeof(wf_sensor_settings));

/// How all of a world's sensors work.
struct SenseSettings : wf_sense_settings {
    SenseSettings() noexcept : wf_sense_settings() {
        wf_default_sense_settings(this, sizeof(wf_sense_settings));
    }
    SenseSettings(const wf_sense_settings &raw) noexcept : wf_sense_settings(raw) {}
};
static_assert(sizeof(SenseSettings) == sizeof(wf_sense_settings));

/// A kind of noise.
struct Noise : wf_noise {
    Noise() noexcept : wf_noise() {
        wf_default_noise(this, sizeof(wf_noise));
    }
    Noise(const wf_noise &raw) noexcept : wf_noise(raw) {}
};
static_assert(sizeof(Noise) == sizeof(wf_noise));

/// Something that looks.
struct Observer : wf_observer {
    Observer() noexcept : wf_observer() {
        wf_default_observer(this, sizeof(wf_observer));
    }
    Observer(const wf_observer &raw) noexcept : wf_observer(raw) {}
};
static_assert(sizeof(Observer) == sizeof(wf_observer));

/// Something that the observers of a batch can see.
struct SightTarget : wf_sight_target {
    SightTarget() noexcept : wf_sight_target() {
        wf_default_sight_target(this, sizeof(wf_sight_target));
    }
    SightTarget(const wf_sight_target &raw) noexcept : wf_sight_target(raw) {}
};
static_assert(sizeof(SightTarget) == sizeof(wf_sight_target));

/// What each step of the world does to an influence map. By default, nothing.
struct InfluenceSettings : wf_influence_settings {
    InfluenceSettings() noexcept : wf_influence_settings() {
        wf_default_influence_settings(this, sizeof(wf_influence_settings));
    }
    InfluenceSettings(const wf_influence_settings &raw) noexcept : wf_influence_settings(raw) {}
};
static_assert(sizeof(InfluenceSettings) == sizeof(wf_influence_settings));

/// Influence round a point. Its distances are walked round walls, to within about 8%. The cell that
/// it is in gets its full strength. From inside a wall it comes out at the nearest open cells.
struct InfluenceStamp : wf_influence_stamp {
    InfluenceStamp() noexcept : wf_influence_stamp() {
        wf_default_influence_stamp(this, sizeof(wf_influence_stamp));
    }
    InfluenceStamp(const wf_influence_stamp &raw) noexcept : wf_influence_stamp(raw) {}
};
static_assert(sizeof(InfluenceStamp) == sizeof(wf_influence_stamp));

/// Another map, and how it is to join one.
struct InfluenceTerm : wf_influence_term {
    InfluenceTerm() noexcept : wf_influence_term() {
        wf_default_influence_term(this, sizeof(wf_influence_term));
    }
    InfluenceTerm(const wf_influence_term &raw) noexcept : wf_influence_term(raw) {}
};
static_assert(sizeof(InfluenceTerm) == sizeof(wf_influence_term));

/// Which cell is the best.
struct InfluenceSearch : wf_influence_search {
    InfluenceSearch() noexcept : wf_influence_search() {
        wf_default_influence_search(this, sizeof(wf_influence_search));
    }
    InfluenceSearch(const wf_influence_search &raw) noexcept : wf_influence_search(raw) {}
};
static_assert(sizeof(InfluenceSearch) == sizeof(wf_influence_search));

/// A filter, a part of the score, or both. A measure ignores the fields that it does not name.
struct Criterion : wf_criterion {
    Criterion() noexcept : wf_criterion() {
        wf_default_criterion(this, sizeof(wf_criterion));
    }
    Criterion(const wf_criterion &raw) noexcept : wf_criterion(raw) {}
};
static_assert(sizeof(Criterion) == sizeof(wf_criterion));

/// Who asks, and among which candidates. It is refused if it would have more than 65,536.
struct PositionQuery : wf_position_query {
    PositionQuery() noexcept : wf_position_query() {
        wf_default_position_query(this, sizeof(wf_position_query));
    }
    PositionQuery(const wf_position_query &raw) noexcept : wf_position_query(raw) {}
};
static_assert(sizeof(PositionQuery) == sizeof(wf_position_query));

/// A ready-made query for one who faces a threat.
struct Encounter : wf_encounter {
    Encounter() noexcept : wf_encounter() {
        wf_default_encounter(this, sizeof(wf_encounter));
    }
    Encounter(const wf_encounter &raw) noexcept : wf_encounter(raw) {}
};
static_assert(sizeof(Encounter) == sizeof(wf_encounter));

/// How long actors take to respond. A draw is `seconds` times the actor's tempo times jitter, held
/// between the floor and the ceiling, and last of all cut to `rail` times what is left of a running
/// timeout. An actor keeps only its archetype, from which its tempo is derived at each draw.
struct ThinkTime : wf_think_time {
    ThinkTime() noexcept : wf_think_time() {
        wf_default_think_time(this, sizeof(wf_think_time));
    }
    ThinkTime(const wf_think_time &raw) noexcept : wf_think_time(raw) {}
};
static_assert(sizeof(ThinkTime) == sizeof(wf_think_time));

/// What a brain is joined to, and how often it thinks.
struct BrainSettings : wf_brain_settings {
    BrainSettings() noexcept : wf_brain_settings() {
        wf_default_brain_settings(this, sizeof(wf_brain_settings));
    }
    BrainSettings(const wf_brain_settings &raw) noexcept : wf_brain_settings(raw) {}
};
static_assert(sizeof(BrainSettings) == sizeof(wf_brain_settings));

} // namespace wayfold

// Ids can be compared, sorted and hashed.

constexpr bool operator==(wf_world a, wf_world b) noexcept { return a.id == b.id; }
constexpr bool operator!=(wf_world a, wf_world b) noexcept { return a.id != b.id; }
constexpr bool operator<(wf_world a, wf_world b) noexcept { return a.id < b.id; }
template <> struct std::hash<wf_world> {
    std::size_t operator()(wf_world key) const noexcept { return hash<uint64_t>()(key.id); }
};

constexpr bool operator==(wf_navmesh a, wf_navmesh b) noexcept { return a.id == b.id; }
constexpr bool operator!=(wf_navmesh a, wf_navmesh b) noexcept { return a.id != b.id; }
constexpr bool operator<(wf_navmesh a, wf_navmesh b) noexcept { return a.id < b.id; }
template <> struct std::hash<wf_navmesh> {
    std::size_t operator()(wf_navmesh key) const noexcept { return hash<uint64_t>()(key.id); }
};

constexpr bool operator==(wf_steering a, wf_steering b) noexcept { return a.id == b.id; }
constexpr bool operator!=(wf_steering a, wf_steering b) noexcept { return a.id != b.id; }
constexpr bool operator<(wf_steering a, wf_steering b) noexcept { return a.id < b.id; }
template <> struct std::hash<wf_steering> {
    std::size_t operator()(wf_steering key) const noexcept { return hash<uint64_t>()(key.id); }
};

constexpr bool operator==(wf_surface a, wf_surface b) noexcept { return a.id == b.id; }
constexpr bool operator!=(wf_surface a, wf_surface b) noexcept { return a.id != b.id; }
constexpr bool operator<(wf_surface a, wf_surface b) noexcept { return a.id < b.id; }
template <> struct std::hash<wf_surface> {
    std::size_t operator()(wf_surface key) const noexcept { return hash<uint64_t>()(key.id); }
};

constexpr bool operator==(wf_source a, wf_source b) noexcept { return a.id == b.id; }
constexpr bool operator!=(wf_source a, wf_source b) noexcept { return a.id != b.id; }
constexpr bool operator<(wf_source a, wf_source b) noexcept { return a.id < b.id; }
template <> struct std::hash<wf_source> {
    std::size_t operator()(wf_source key) const noexcept { return hash<uint64_t>()(key.id); }
};

constexpr bool operator==(wf_obstacle a, wf_obstacle b) noexcept { return a.id == b.id; }
constexpr bool operator!=(wf_obstacle a, wf_obstacle b) noexcept { return a.id != b.id; }
constexpr bool operator<(wf_obstacle a, wf_obstacle b) noexcept { return a.id < b.id; }
template <> struct std::hash<wf_obstacle> {
    std::size_t operator()(wf_obstacle key) const noexcept { return hash<uint64_t>()(key.id); }
};

constexpr bool operator==(wf_piece a, wf_piece b) noexcept { return a.id == b.id; }
constexpr bool operator!=(wf_piece a, wf_piece b) noexcept { return a.id != b.id; }
constexpr bool operator<(wf_piece a, wf_piece b) noexcept { return a.id < b.id; }
template <> struct std::hash<wf_piece> {
    std::size_t operator()(wf_piece key) const noexcept { return hash<uint64_t>()(key.id); }
};

constexpr bool operator==(wf_link a, wf_link b) noexcept { return a.id == b.id; }
constexpr bool operator!=(wf_link a, wf_link b) noexcept { return a.id != b.id; }
constexpr bool operator<(wf_link a, wf_link b) noexcept { return a.id < b.id; }
template <> struct std::hash<wf_link> {
    std::size_t operator()(wf_link key) const noexcept { return hash<uint64_t>()(key.id); }
};

constexpr bool operator==(wf_agent a, wf_agent b) noexcept { return a.id == b.id; }
constexpr bool operator!=(wf_agent a, wf_agent b) noexcept { return a.id != b.id; }
constexpr bool operator<(wf_agent a, wf_agent b) noexcept { return a.id < b.id; }
template <> struct std::hash<wf_agent> {
    std::size_t operator()(wf_agent key) const noexcept { return hash<uint64_t>()(key.id); }
};

constexpr bool operator==(wf_blocker a, wf_blocker b) noexcept { return a.id == b.id; }
constexpr bool operator!=(wf_blocker a, wf_blocker b) noexcept { return a.id != b.id; }
constexpr bool operator<(wf_blocker a, wf_blocker b) noexcept { return a.id < b.id; }
template <> struct std::hash<wf_blocker> {
    std::size_t operator()(wf_blocker key) const noexcept { return hash<uint64_t>()(key.id); }
};

constexpr bool operator==(wf_job a, wf_job b) noexcept { return a.id == b.id; }
constexpr bool operator!=(wf_job a, wf_job b) noexcept { return a.id != b.id; }
constexpr bool operator<(wf_job a, wf_job b) noexcept { return a.id < b.id; }
template <> struct std::hash<wf_job> {
    std::size_t operator()(wf_job key) const noexcept { return hash<uint64_t>()(key.id); }
};

constexpr bool operator==(wf_grid a, wf_grid b) noexcept { return a.id == b.id; }
constexpr bool operator!=(wf_grid a, wf_grid b) noexcept { return a.id != b.id; }
constexpr bool operator<(wf_grid a, wf_grid b) noexcept { return a.id < b.id; }
template <> struct std::hash<wf_grid> {
    std::size_t operator()(wf_grid key) const noexcept { return hash<uint64_t>()(key.id); }
};

constexpr bool operator==(wf_footprint a, wf_footprint b) noexcept { return a.id == b.id; }
constexpr bool operator!=(wf_footprint a, wf_footprint b) noexcept { return a.id != b.id; }
constexpr bool operator<(wf_footprint a, wf_footprint b) noexcept { return a.id < b.id; }
template <> struct std::hash<wf_footprint> {
    std::size_t operator()(wf_footprint key) const noexcept { return hash<uint64_t>()(key.id); }
};

constexpr bool operator==(wf_field a, wf_field b) noexcept { return a.id == b.id; }
constexpr bool operator!=(wf_field a, wf_field b) noexcept { return a.id != b.id; }
constexpr bool operator<(wf_field a, wf_field b) noexcept { return a.id < b.id; }
template <> struct std::hash<wf_field> {
    std::size_t operator()(wf_field key) const noexcept { return hash<uint64_t>()(key.id); }
};

constexpr bool operator==(wf_occluder a, wf_occluder b) noexcept { return a.id == b.id; }
constexpr bool operator!=(wf_occluder a, wf_occluder b) noexcept { return a.id != b.id; }
constexpr bool operator<(wf_occluder a, wf_occluder b) noexcept { return a.id < b.id; }
template <> struct std::hash<wf_occluder> {
    std::size_t operator()(wf_occluder key) const noexcept { return hash<uint64_t>()(key.id); }
};

constexpr bool operator==(wf_target a, wf_target b) noexcept { return a.id == b.id; }
constexpr bool operator!=(wf_target a, wf_target b) noexcept { return a.id != b.id; }
constexpr bool operator<(wf_target a, wf_target b) noexcept { return a.id < b.id; }
template <> struct std::hash<wf_target> {
    std::size_t operator()(wf_target key) const noexcept { return hash<uint64_t>()(key.id); }
};

constexpr bool operator==(wf_sensor a, wf_sensor b) noexcept { return a.id == b.id; }
constexpr bool operator!=(wf_sensor a, wf_sensor b) noexcept { return a.id != b.id; }
constexpr bool operator<(wf_sensor a, wf_sensor b) noexcept { return a.id < b.id; }
template <> struct std::hash<wf_sensor> {
    std::size_t operator()(wf_sensor key) const noexcept { return hash<uint64_t>()(key.id); }
};

constexpr bool operator==(wf_sight_batch a, wf_sight_batch b) noexcept { return a.id == b.id; }
constexpr bool operator!=(wf_sight_batch a, wf_sight_batch b) noexcept { return a.id != b.id; }
constexpr bool operator<(wf_sight_batch a, wf_sight_batch b) noexcept { return a.id < b.id; }
template <> struct std::hash<wf_sight_batch> {
    std::size_t operator()(wf_sight_batch key) const noexcept { return hash<uint64_t>()(key.id); }
};

constexpr bool operator==(wf_influence a, wf_influence b) noexcept { return a.id == b.id; }
constexpr bool operator!=(wf_influence a, wf_influence b) noexcept { return a.id != b.id; }
constexpr bool operator<(wf_influence a, wf_influence b) noexcept { return a.id < b.id; }
template <> struct std::hash<wf_influence> {
    std::size_t operator()(wf_influence key) const noexcept { return hash<uint64_t>()(key.id); }
};

constexpr bool operator==(wf_brain_definition a, wf_brain_definition b) noexcept { return a.id == b.id; }
constexpr bool operator!=(wf_brain_definition a, wf_brain_definition b) noexcept { return a.id != b.id; }
constexpr bool operator<(wf_brain_definition a, wf_brain_definition b) noexcept { return a.id < b.id; }
template <> struct std::hash<wf_brain_definition> {
    std::size_t operator()(wf_brain_definition key) const noexcept { return hash<uint64_t>()(key.id); }
};

constexpr bool operator==(wf_brain a, wf_brain b) noexcept { return a.id == b.id; }
constexpr bool operator!=(wf_brain a, wf_brain b) noexcept { return a.id != b.id; }
constexpr bool operator<(wf_brain a, wf_brain b) noexcept { return a.id < b.id; }
template <> struct std::hash<wf_brain> {
    std::size_t operator()(wf_brain key) const noexcept { return hash<uint64_t>()(key.id); }
};

constexpr bool operator==(wf_action a, wf_action b) noexcept { return a.id == b.id; }
constexpr bool operator!=(wf_action a, wf_action b) noexcept { return a.id != b.id; }
constexpr bool operator<(wf_action a, wf_action b) noexcept { return a.id < b.id; }
template <> struct std::hash<wf_action> {
    std::size_t operator()(wf_action key) const noexcept { return hash<uint64_t>()(key.id); }
};

constexpr bool operator==(wf_brain_builder a, wf_brain_builder b) noexcept { return a.id == b.id; }
constexpr bool operator!=(wf_brain_builder a, wf_brain_builder b) noexcept { return a.id != b.id; }
constexpr bool operator<(wf_brain_builder a, wf_brain_builder b) noexcept { return a.id < b.id; }
template <> struct std::hash<wf_brain_builder> {
    std::size_t operator()(wf_brain_builder key) const noexcept { return hash<uint64_t>()(key.id); }
};

constexpr bool operator==(wf_snapshot a, wf_snapshot b) noexcept { return a.id == b.id; }
constexpr bool operator!=(wf_snapshot a, wf_snapshot b) noexcept { return a.id != b.id; }
constexpr bool operator<(wf_snapshot a, wf_snapshot b) noexcept { return a.id < b.id; }
template <> struct std::hash<wf_snapshot> {
    std::size_t operator()(wf_snapshot key) const noexcept { return hash<uint64_t>()(key.id); }
};

#endif
