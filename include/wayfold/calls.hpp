// The bodies of the functions. Part of wayfold.hpp.
// Generated from wayfold.h by `cargo xtask sdk generate`; do not edit.

#ifndef WAYFOLD_CALLS_HPP
#define WAYFOLD_CALLS_HPP

#include "handles.hpp"

namespace wayfold {

inline Result<LocalBounds> bounds_to_local(const WorldBounds &bounds, const Pose &pose) noexcept {
    LocalBounds result{};
    const wf_status code = wf_bounds_to_local(&bounds, &pose, &result);
    return {code, result};
}

inline Result<WorldBounds> bounds_to_world(const LocalBounds &bounds, const Pose &pose) noexcept {
    WorldBounds result{};
    const wf_status code = wf_bounds_to_world(&bounds, &pose, &result);
    return {code, result};
}

inline Result<World> World::create(const WorldSettings &settings) noexcept {
    WorldId world{};
    const wf_status code = wf_world_create(&settings, &world);
    return {code, World(world)};
}

inline Result<> WorldRef::step(float time_step) const noexcept {
    const wf_status code = wf_world_step(id_, time_step);
    return Result<>(code);
}

inline Result<uint64_t> WorldRef::get_tick() const noexcept {
    uint64_t tick{};
    const wf_status code = wf_world_get_tick(id_, &tick);
    return {code, tick};
}

inline Result<Statistics> WorldRef::get_statistics() const noexcept {
    Statistics statistics{};
    const wf_status code = wf_world_get_statistics(id_, &statistics, sizeof(wf_statistics));
    return {code, statistics};
}

inline Result<uint64_t> WorldRef::get_state_hash() const noexcept {
    uint64_t hash{};
    const wf_status code = wf_world_get_state_hash(id_, &hash);
    return {code, hash};
}

inline Result<Surface> WorldRef::add_surface(const SurfaceSettings &settings) const noexcept {
    SurfaceId surface{};
    const wf_status code = wf_surface_add(id_, &settings, &surface);
    return {code, Surface(id_, surface)};
}

inline Result<> Surface::remove() const noexcept {
    const wf_status code = wf_surface_remove(owner_, id_);
    return Result<>(code);
}

inline Result<SurfaceSettings> Surface::get_settings() const noexcept {
    SurfaceSettings settings{};
    const wf_status code = wf_surface_get_settings(
        owner_, id_, &settings, sizeof(wf_surface_settings));
    return {code, settings};
}

inline Result<> Surface::set_settings(const SurfaceSettings &settings) const noexcept {
    const wf_status code = wf_surface_set_settings(owner_, id_, &settings);
    return Result<>(code);
}

inline Result<> Surface::set_pose(const Pose &pose) const noexcept {
    const wf_status code = wf_surface_set_pose(owner_, id_, &pose);
    return Result<>(code);
}

inline Result<SurfaceInfo> Surface::get_info() const noexcept {
    SurfaceInfo info{};
    const wf_status code = wf_surface_get_info(owner_, id_, &info, sizeof(wf_surface_info));
    return {code, info};
}

inline Result<std::string> Surface::get_failure() const {
    std::string text;
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(text, count);
        code = wf_surface_get_failure(owner_, id_, text.data(), detail::length_of(text), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    text.resize(code == WF_STATUS_OK ? count : 0);
    return {code, text.c_str()};
}

inline Result<uint32_t> Surface::get_failure(Span<char> text) const noexcept {
    uint32_t count{};
    const wf_status code = wf_surface_get_failure(
        owner_, id_, text.data(), detail::length_of(text), &count);
    return {code, count};
}

inline Result<Source> Surface::add_mesh_source(
    Span<const Vec3> vertices, Span<const uint32_t> indices,
    const SourceSettings &settings) const noexcept {
    SourceId source{};
    const wf_status code = wf_source_add_mesh(
        owner_, id_, vertices.data(), detail::length_of(vertices), indices.data(),
        detail::length_of(indices), &settings, &source);
    return {code, Source(owner_, source)};
}

inline Result<Source> Surface::add_cuboid_source(
    Vec3 half_extents, const SourceSettings &settings) const noexcept {
    SourceId source{};
    const wf_status code = wf_source_add_cuboid(owner_, id_, half_extents, &settings, &source);
    return {code, Source(owner_, source)};
}

inline Result<Source> Surface::add_sphere_source(
    float radius, const SourceSettings &settings) const noexcept {
    SourceId source{};
    const wf_status code = wf_source_add_sphere(owner_, id_, radius, &settings, &source);
    return {code, Source(owner_, source)};
}

inline Result<Source> Surface::add_capsule_source(
    float radius, float height, const SourceSettings &settings) const noexcept {
    SourceId source{};
    const wf_status code = wf_source_add_capsule(owner_, id_, radius, height, &settings, &source);
    return {code, Source(owner_, source)};
}

inline Result<Source> Surface::add_cylinder_source(
    float radius, float height, const SourceSettings &settings) const noexcept {
    SourceId source{};
    const wf_status code = wf_source_add_cylinder(owner_, id_, radius, height, &settings, &source);
    return {code, Source(owner_, source)};
}

inline Result<Source> Surface::add_convex_hull_source(
    Span<const Vec3> points, const SourceSettings &settings) const noexcept {
    SourceId source{};
    const wf_status code = wf_source_add_convex_hull(
        owner_, id_, points.data(), detail::length_of(points), &settings, &source);
    return {code, Source(owner_, source)};
}

inline Result<Source> Surface::add_heightfield_source(
    uint32_t columns, uint32_t rows, Vec2 spacing, Span<const float> heights,
    const SourceSettings &settings) const noexcept {
    SourceId source{};
    const wf_status code = wf_source_add_heightfield(
        owner_, id_, columns, rows, spacing, heights.data(), detail::length_of(heights), &settings,
        &source);
    return {code, Source(owner_, source)};
}

inline Result<Source> Surface::add_outline_source(
    Span<const Vec2> points, Span<const uint32_t> ring_sizes,
    const SourceSettings &settings) const noexcept {
    SourceId source{};
    const wf_status code = wf_source_add_outline(
        owner_, id_, points.data(), detail::length_of(points), ring_sizes.data(),
        detail::length_of(ring_sizes), &settings, &source);
    return {code, Source(owner_, source)};
}

inline Result<Source> Surface::add_grid_source(
    uint32_t columns, uint32_t rows, float cell_side, Span<const uint8_t> cells,
    const SourceSettings &settings) const noexcept {
    SourceId source{};
    const wf_status code = wf_source_add_grid(
        owner_, id_, columns, rows, cell_side, cells.data(), detail::length_of(cells), &settings,
        &source);
    return {code, Source(owner_, source)};
}

inline Result<> Source::set_transform(const Transform &transform) const noexcept {
    const wf_status code = wf_source_set_transform(owner_, id_, &transform);
    return Result<>(code);
}

inline Result<> Source::remove() const noexcept {
    const wf_status code = wf_source_remove(owner_, id_);
    return Result<>(code);
}

inline Result<> Surface::bake(
    const BakeSettings &settings, Span<const AgentSize> sizes) const noexcept {
    const wf_status code = wf_surface_bake(
        owner_, id_, &settings, detail::null_if_empty(sizes), detail::length_of(sizes));
    return Result<>(code);
}

inline Result<Owned<Job>> Surface::start_bake(
    const BakeSettings &settings, Span<const AgentSize> sizes) const noexcept {
    JobId job{};
    const wf_status code = wf_surface_start_bake(
        owner_, id_, &settings, detail::null_if_empty(sizes), detail::length_of(sizes), &job);
    return {code, Owned<Job>(Job(owner_, job))};
}

inline Result<> Surface::rebuild() const noexcept {
    const wf_status code = wf_surface_rebuild(owner_, id_);
    return Result<>(code);
}

inline Result<Owned<Job>> Surface::start_rebuild() const noexcept {
    JobId job{};
    const wf_status code = wf_surface_start_rebuild(owner_, id_, &job);
    return {code, Owned<Job>(Job(owner_, job))};
}

inline Result<JobPollResult> Job::poll() const noexcept {
    JobStatus status{};
    float progress{};
    const wf_status code = wf_job_poll(owner_, id_, &status, &progress);
    return {code, {status, progress}};
}

inline Result<> Job::wait() const noexcept {
    const wf_status code = wf_job_wait(owner_, id_);
    return Result<>(code);
}

inline Result<> Job::cancel() const noexcept {
    const wf_status code = wf_job_cancel(owner_, id_);
    return Result<>(code);
}

inline Result<> Job::release() const noexcept {
    const wf_status code = wf_job_release(owner_, id_);
    return Result<>(code);
}

inline Result<Obstacle> Surface::add_cuboid_obstacle(
    Vec3 half_extents, const ObstacleSettings &settings) const noexcept {
    ObstacleId obstacle{};
    const wf_status code = wf_obstacle_add_cuboid(owner_, id_, half_extents, &settings, &obstacle);
    return {code, Obstacle(owner_, obstacle)};
}

inline Result<Obstacle> Surface::add_cylinder_obstacle(
    float radius, float height, const ObstacleSettings &settings) const noexcept {
    ObstacleId obstacle{};
    const wf_status code = wf_obstacle_add_cylinder(
        owner_, id_, radius, height, &settings, &obstacle);
    return {code, Obstacle(owner_, obstacle)};
}

inline Result<Obstacle> Surface::add_convex_hull_obstacle(
    Span<const Vec3> points, const ObstacleSettings &settings) const noexcept {
    ObstacleId obstacle{};
    const wf_status code = wf_obstacle_add_convex_hull(
        owner_, id_, points.data(), detail::length_of(points), &settings, &obstacle);
    return {code, Obstacle(owner_, obstacle)};
}

inline Result<> Obstacle::set_transform(const Transform &transform) const noexcept {
    const wf_status code = wf_obstacle_set_transform(owner_, id_, &transform);
    return Result<>(code);
}

inline Result<> Obstacle::set_area(uint32_t area) const noexcept {
    const wf_status code = wf_obstacle_set_area(owner_, id_, area);
    return Result<>(code);
}

inline Result<> Obstacle::remove() const noexcept {
    const wf_status code = wf_obstacle_remove(owner_, id_);
    return Result<>(code);
}

inline Result<Link> WorldRef::add_link(
    SurfaceId start_surface, SurfaceId end_surface, const LinkSettings &settings) const noexcept {
    LinkId link{};
    const wf_status code = wf_link_add(id_, start_surface, end_surface, &settings, &link);
    return {code, Link(id_, link)};
}

inline Result<> Link::set(
    SurfaceId start_surface, SurfaceId end_surface, const LinkSettings &settings) const noexcept {
    const wf_status code = wf_link_set(owner_, id_, start_surface, end_surface, &settings);
    return Result<>(code);
}

inline Result<LinkSettings> Link::get_settings() const noexcept {
    LinkSettings settings{};
    const wf_status code = wf_link_get_settings(owner_, id_, &settings, sizeof(wf_link_settings));
    return {code, settings};
}

inline Result<Surface> Link::get_start_surface() const noexcept {
    SurfaceId surface{};
    const wf_status code = wf_link_get_start_surface(owner_, id_, &surface);
    return {code, Surface(owner_, surface)};
}

inline Result<Surface> Link::get_end_surface() const noexcept {
    SurfaceId surface{};
    const wf_status code = wf_link_get_end_surface(owner_, id_, &surface);
    return {code, Surface(owner_, surface)};
}

inline Result<Link> Agent::get_awaited_link() const noexcept {
    LinkId link{};
    const wf_status code = wf_agent_get_awaited_link(owner_, id_, &link);
    return {code, Link(owner_, link)};
}

inline Result<> Link::remove() const noexcept {
    const wf_status code = wf_link_remove(owner_, id_);
    return Result<>(code);
}

inline Result<> Link::set_enabled(bool enabled) const noexcept {
    const wf_status code = wf_link_set_enabled(owner_, id_, enabled ? 1u : 0u);
    return Result<>(code);
}

inline Result<LinkGetAttachmentResult> Link::get_attachment(uint32_t agent_type) const noexcept {
    uint32_t start_attached{};
    uint32_t end_attached{};
    const wf_status code = wf_link_get_attachment(
        owner_, id_, agent_type, &start_attached, &end_attached);
    return {code, {start_attached != 0, end_attached != 0}};
}

inline Result<> Surface::get_generated_links(
    uint32_t agent_type, std::vector<GeneratedLink> &links) const {
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(links, count);
        code = wf_surface_get_generated_links(
            owner_, id_, agent_type, links.data(), detail::length_of(links), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    links.resize(code == WF_STATUS_OK ? count : 0);
    return Result<>(code);
}

inline Result<uint32_t> Surface::get_generated_links(
    uint32_t agent_type, Span<GeneratedLink> links) const noexcept {
    uint32_t count{};
    const wf_status code = wf_surface_get_generated_links(
        owner_, id_, agent_type, links.data(), detail::length_of(links), &count);
    return {code, count};
}

inline Result<Navmesh> Navmesh::import(
    Span<const Vec3> vertices, Span<const uint32_t> indices, Span<const uint32_t> polygon_sizes,
    Span<const uint8_t> areas, const ImportSettings &settings) noexcept {
    if (!areas.empty() && areas.size() != polygon_sizes.size())
        return detail::Refusal{"wf_navmesh_import: areas and polygon_sizes differ in length"};
    NavmeshId navmesh{};
    const wf_status code = wf_navmesh_import(
        vertices.data(), detail::length_of(vertices), indices.data(), detail::length_of(indices),
        polygon_sizes.data(), detail::null_if_empty(areas), detail::length_of(polygon_sizes),
        &settings, &navmesh);
    return {code, Navmesh(navmesh)};
}

inline Result<Navmesh> Navmesh::from_bytes(Span<const uint8_t> bytes) noexcept {
    NavmeshId navmesh{};
    const wf_status code = wf_navmesh_from_bytes(bytes.data(), detail::length_of(bytes), &navmesh);
    return {code, Navmesh(navmesh)};
}

inline Result<> NavmeshRef::to_bytes(std::vector<uint8_t> &bytes) const {
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(bytes, count);
        code = wf_navmesh_to_bytes(id_, bytes.data(), detail::length_of(bytes), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    bytes.resize(code == WF_STATUS_OK ? count : 0);
    return Result<>(code);
}

inline Result<uint32_t> NavmeshRef::to_bytes(Span<uint8_t> bytes) const noexcept {
    uint32_t count{};
    const wf_status code = wf_navmesh_to_bytes(id_, bytes.data(), detail::length_of(bytes), &count);
    return {code, count};
}

inline Result<Navmesh> Navmesh::load(Text path) noexcept {
    NavmeshId navmesh{};
    const wf_status code = wf_navmesh_load(path.c_str(), &navmesh);
    return {code, Navmesh(navmesh)};
}

inline Result<> NavmeshRef::save(Text path) const noexcept {
    const wf_status code = wf_navmesh_save(id_, path.c_str());
    return Result<>(code);
}

inline Result<Navmesh> Navmesh::merge(Span<const NavmeshId> parts) noexcept {
    NavmeshId result{};
    const wf_status code = wf_navmesh_merge(parts.data(), detail::length_of(parts), &result);
    return {code, Navmesh(result)};
}

inline Result<Navmesh> NavmeshRef::only_tiles(const TileRange &range) const noexcept {
    NavmeshId result{};
    const wf_status code = wf_navmesh_only_tiles(id_, &range, &result);
    return {code, Navmesh(result)};
}

inline Result<Navmesh> NavmeshRef::without_tiles(const TileRange &range) const noexcept {
    NavmeshId result{};
    const wf_status code = wf_navmesh_without_tiles(id_, &range, &result);
    return {code, Navmesh(result)};
}

inline Result<NavmeshInfo> NavmeshRef::get_info() const noexcept {
    NavmeshInfo info{};
    const wf_status code = wf_navmesh_get_info(id_, &info, sizeof(wf_navmesh_info));
    return {code, info};
}

inline Result<> NavmeshRef::get_polygons(
    std::vector<NavmeshPolygon> &polygons, std::vector<Corner> &corners) const {
    uint32_t polygon_count{};
    uint32_t corner_count{};
    wf_status code;
    do {
        detail::make_room(polygons, polygon_count);
        detail::make_room(corners, corner_count);
        code = wf_navmesh_get_polygons(
            id_, polygons.data(), detail::length_of(polygons), &polygon_count, corners.data(),
            detail::length_of(corners), &corner_count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    polygons.resize(code == WF_STATUS_OK ? polygon_count : 0);
    corners.resize(code == WF_STATUS_OK ? corner_count : 0);
    return Result<>(code);
}

inline Result<NavmeshGetPolygonsResult> NavmeshRef::get_polygons(
    Span<NavmeshPolygon> polygons, Span<Corner> corners) const noexcept {
    uint32_t polygon_count{};
    uint32_t corner_count{};
    const wf_status code = wf_navmesh_get_polygons(
        id_, polygons.data(), detail::length_of(polygons), &polygon_count, corners.data(),
        detail::length_of(corners), &corner_count);
    return {code, {polygon_count, corner_count}};
}

inline Result<Navmesh> Surface::get_navmesh(uint32_t agent_type) const noexcept {
    NavmeshId navmesh{};
    const wf_status code = wf_surface_get_navmesh(owner_, id_, agent_type, &navmesh);
    return {code, Navmesh(navmesh)};
}

inline Result<Navmesh> Surface::get_carved_navmesh(uint32_t agent_type) const noexcept {
    NavmeshId navmesh{};
    const wf_status code = wf_surface_get_carved_navmesh(owner_, id_, agent_type, &navmesh);
    return {code, Navmesh(navmesh)};
}

inline Result<> Surface::set_navmeshes(
    Span<const NavmeshId> navmeshes, const BakeSettings *settings,
    Span<const AgentSize> sizes) const noexcept {
    const wf_status code = wf_surface_set_navmeshes(
        owner_, id_, navmeshes.data(), detail::length_of(navmeshes), settings,
        detail::null_if_empty(sizes), detail::length_of(sizes));
    return Result<>(code);
}

inline Result<Owned<Job>> Surface::start_set_navmeshes(
    Span<const NavmeshId> navmeshes, const BakeSettings *settings,
    Span<const AgentSize> sizes) const noexcept {
    JobId job{};
    const wf_status code = wf_surface_start_set_navmeshes(
        owner_, id_, navmeshes.data(), detail::length_of(navmeshes), settings,
        detail::null_if_empty(sizes), detail::length_of(sizes), &job);
    return {code, Owned<Job>(Job(owner_, job))};
}

inline Result<> Surface::keep_clearances(
    uint32_t agent_type, Span<const float> clearances) const noexcept {
    const wf_status code = wf_surface_keep_clearances(
        owner_, id_, agent_type, clearances.data(), detail::length_of(clearances));
    return Result<>(code);
}

inline Result<> Surface::load_tiles(uint32_t agent_type, NavmeshId part) const noexcept {
    const wf_status code = wf_surface_load_tiles(owner_, id_, agent_type, part);
    return Result<>(code);
}

inline Result<> Surface::unload_tiles(const TileRange &range) const noexcept {
    const wf_status code = wf_surface_unload_tiles(owner_, id_, &range);
    return Result<>(code);
}

inline Result<Piece> Surface::add_piece(
    Span<const NavmeshId> navmeshes, const PieceSettings &settings) const noexcept {
    PieceId piece{};
    const wf_status code = wf_piece_add(
        owner_, id_, navmeshes.data(), detail::length_of(navmeshes), &settings, &piece);
    return {code, Piece(owner_, piece)};
}

inline Result<> Piece::set_pose(const Pose &pose) const noexcept {
    const wf_status code = wf_piece_set_pose(owner_, id_, &pose);
    return Result<>(code);
}

inline Result<> Piece::remove() const noexcept {
    const wf_status code = wf_piece_remove(owner_, id_);
    return Result<>(code);
}

inline Result<> WorldRef::query_nearest_points(
    Span<const Vec3> positions, Span<Point> points, const QuerySettings &settings,
    Span<SurfaceId> surfaces) const noexcept {
    if (points.size() != positions.size())
        return detail::Refusal{"wf_query_nearest_points: points and positions differ in length"};
    if (!surfaces.empty() && surfaces.size() != positions.size())
        return detail::Refusal{"wf_query_nearest_points: surfaces and positions differ in length"};
    const wf_status code = wf_query_nearest_points(
        id_, positions.data(), detail::length_of(positions), &settings, points.data(),
        detail::null_if_empty(surfaces));
    return Result<>(code);
}

inline Result<> WorldRef::query_ground(
    Span<const Vec3> positions, Span<Point> points, const QuerySettings &settings) const noexcept {
    if (points.size() != positions.size())
        return detail::Refusal{"wf_query_ground: points and positions differ in length"};
    const wf_status code = wf_query_ground(
        id_, positions.data(), detail::length_of(positions), &settings, points.data());
    return Result<>(code);
}

inline Result<> WorldRef::query_areas(
    Span<const Vec3> positions, Span<uint32_t> areas,
    const QuerySettings &settings) const noexcept {
    if (areas.size() != positions.size())
        return detail::Refusal{"wf_query_areas: areas and positions differ in length"};
    const wf_status code = wf_query_areas(
        id_, positions.data(), detail::length_of(positions), &settings, areas.data());
    return Result<>(code);
}

inline Result<> WorldRef::query_nearest_walls(
    Span<const Vec3> positions, float max_distance, Span<Hit> hits,
    const QuerySettings &settings) const noexcept {
    if (hits.size() != positions.size())
        return detail::Refusal{"wf_query_nearest_walls: hits and positions differ in length"};
    const wf_status code = wf_query_nearest_walls(
        id_, positions.data(), detail::length_of(positions), max_distance, &settings, hits.data());
    return Result<>(code);
}

inline Result<> WorldRef::query_raycasts(
    Span<const Segment> segments, Span<Hit> hits, const QuerySettings &settings) const noexcept {
    if (hits.size() != segments.size())
        return detail::Refusal{"wf_query_raycasts: hits and segments differ in length"};
    const wf_status code = wf_query_raycasts(
        id_, segments.data(), detail::length_of(segments), &settings, hits.data());
    return Result<>(code);
}

inline Result<> WorldRef::query_move_along(
    Span<const Segment> segments, Span<Point> points,
    const QuerySettings &settings) const noexcept {
    if (points.size() != segments.size())
        return detail::Refusal{"wf_query_move_along: points and segments differ in length"};
    const wf_status code = wf_query_move_along(
        id_, segments.data(), detail::length_of(segments), &settings, points.data());
    return Result<>(code);
}

inline Result<> WorldRef::query_reachable(
    Span<const Segment> segments, Span<uint32_t> flags,
    const QuerySettings &settings) const noexcept {
    if (flags.size() != segments.size())
        return detail::Refusal{"wf_query_reachable: flags and segments differ in length"};
    const wf_status code = wf_query_reachable(
        id_, segments.data(), detail::length_of(segments), &settings, flags.data());
    return Result<>(code);
}

inline Result<> WorldRef::query_random_points(
    Random &random, Span<Point> points, const QuerySettings &settings) const noexcept {
    const wf_status code = wf_query_random_points(
        id_, &random, detail::length_of(points), &settings, points.data());
    return Result<>(code);
}

inline Result<> WorldRef::query_random_points_near(
    Vec3 centre, float radius, Random &random, Span<Point> points,
    const QuerySettings &settings) const noexcept {
    const wf_status code = wf_query_random_points_near(
        id_, centre, radius, &random, detail::length_of(points), &settings, points.data());
    return Result<>(code);
}

inline Result<Path> WorldRef::query_path(
    Vec3 start, Vec3 goal, std::vector<PathPoint> &points, const QuerySettings &settings) const {
    Path path{};
    uint32_t point_count{};
    wf_status code;
    do {
        detail::make_room(points, point_count);
        code = wf_query_path(
            id_, start, goal, &settings, &path, points.data(), detail::length_of(points),
            &point_count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    points.resize(code == WF_STATUS_OK ? point_count : 0);
    return {code, path};
}

inline Result<QueryPathResult> WorldRef::query_path(
    Vec3 start, Vec3 goal, Span<PathPoint> points, const QuerySettings &settings) const noexcept {
    Path path{};
    uint32_t point_count{};
    const wf_status code = wf_query_path(
        id_, start, goal, &settings, &path, points.data(), detail::length_of(points), &point_count);
    return {code, {path, point_count}};
}

inline Result<> WorldRef::query_paths(
    Span<const Segment> segments, Span<Path> paths, std::vector<PathPoint> &points,
    const QuerySettings &settings) const {
    if (paths.size() != segments.size())
        return detail::Refusal{"wf_query_paths: paths and segments differ in length"};
    uint32_t point_count{};
    wf_status code;
    do {
        detail::make_room(points, point_count);
        code = wf_query_paths(
            id_, segments.data(), detail::length_of(segments), &settings, paths.data(),
            points.data(), detail::length_of(points), &point_count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    points.resize(code == WF_STATUS_OK ? point_count : 0);
    return Result<>(code);
}

inline Result<uint32_t> WorldRef::query_paths(
    Span<const Segment> segments, Span<Path> paths, Span<PathPoint> points,
    const QuerySettings &settings) const noexcept {
    if (paths.size() != segments.size())
        return detail::Refusal{"wf_query_paths: paths and segments differ in length"};
    uint32_t point_count{};
    const wf_status code = wf_query_paths(
        id_, segments.data(), detail::length_of(segments), &settings, paths.data(), points.data(),
        detail::length_of(points), &point_count);
    return {code, point_count};
}

inline Result<Owned<Job>> WorldRef::query_start_paths(
    Span<const Segment> segments, const QuerySettings &settings) const noexcept {
    JobId job{};
    const wf_status code = wf_query_start_paths(
        id_, segments.data(), detail::length_of(segments), &settings, &job);
    return {code, Owned<Job>(Job(id_, job))};
}

inline Result<> Job::get_paths(std::vector<Path> &paths, std::vector<PathPoint> &points) const {
    uint32_t path_count{};
    uint32_t point_count{};
    wf_status code;
    do {
        detail::make_room(paths, path_count);
        detail::make_room(points, point_count);
        code = wf_job_get_paths(
            owner_, id_, paths.data(), detail::length_of(paths), &path_count, points.data(),
            detail::length_of(points), &point_count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    paths.resize(code == WF_STATUS_OK ? path_count : 0);
    points.resize(code == WF_STATUS_OK ? point_count : 0);
    return Result<>(code);
}

inline Result<JobGetPathsResult> Job::get_paths(
    Span<Path> paths, Span<PathPoint> points) const noexcept {
    uint32_t path_count{};
    uint32_t point_count{};
    const wf_status code = wf_job_get_paths(
        owner_, id_, paths.data(), detail::length_of(paths), &path_count, points.data(),
        detail::length_of(points), &point_count);
    return {code, {path_count, point_count}};
}

inline Result<Agent> Surface::add_agent(
    Vec3 position, const AgentSettings &settings) const noexcept {
    AgentId agent{};
    const wf_status code = wf_agent_add(owner_, id_, position, &settings, &agent);
    return {code, Agent(owner_, agent)};
}

inline Result<> Surface::add_agents(
    Span<const Vec3> positions, Span<AgentId> agents,
    const AgentSettings &settings) const noexcept {
    if (agents.size() != positions.size())
        return detail::Refusal{"wf_agents_add: agents and positions differ in length"};
    const wf_status code = wf_agents_add(
        owner_, id_, positions.data(), detail::length_of(positions), &settings, agents.data());
    return Result<>(code);
}

inline Result<> Agent::remove() const noexcept {
    const wf_status code = wf_agent_remove(owner_, id_);
    return Result<>(code);
}

inline Result<> WorldRef::agents_remove(Span<const AgentId> agents) const noexcept {
    const wf_status code = wf_agents_remove(id_, agents.data(), detail::length_of(agents));
    return Result<>(code);
}

inline Result<> WorldRef::get_agents(std::vector<AgentId> &agents) const {
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(agents, count);
        code = wf_world_get_agents(id_, agents.data(), detail::length_of(agents), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    agents.resize(code == WF_STATUS_OK ? count : 0);
    return Result<>(code);
}

inline Result<uint32_t> WorldRef::get_agents(Span<AgentId> agents) const noexcept {
    uint32_t count{};
    const wf_status code = wf_world_get_agents(
        id_, agents.data(), detail::length_of(agents), &count);
    return {code, count};
}

inline Result<AgentSettings> Agent::get_settings() const noexcept {
    AgentSettings settings{};
    const wf_status code = wf_agent_get_settings(owner_, id_, &settings, sizeof(wf_agent_settings));
    return {code, settings};
}

inline Result<> Agent::set_settings(const AgentSettings &settings) const noexcept {
    const wf_status code = wf_agent_set_settings(owner_, id_, &settings);
    return Result<>(code);
}

inline Result<AgentState> Agent::get_state() const noexcept {
    AgentState state{};
    const wf_status code = wf_agent_get_state(owner_, id_, &state);
    return {code, state};
}

inline Result<> WorldRef::agents_get_states(
    Span<const AgentId> agents, Span<AgentState> states) const noexcept {
    if (states.size() != agents.size())
        return detail::Refusal{"wf_agents_get_states: states and agents differ in length"};
    const wf_status code = wf_agents_get_states(
        id_, agents.data(), detail::length_of(agents), states.data());
    return Result<>(code);
}

inline Result<> WorldRef::agents_get_motion(
    Span<const AgentId> agents, Span<Vec3> positions, Span<Vec3> velocities,
    Span<Vec3> headings) const noexcept {
    if (!positions.empty() && positions.size() != agents.size())
        return detail::Refusal{"wf_agents_get_motion: positions and agents differ in length"};
    if (!velocities.empty() && velocities.size() != agents.size())
        return detail::Refusal{"wf_agents_get_motion: velocities and agents differ in length"};
    if (!headings.empty() && headings.size() != agents.size())
        return detail::Refusal{"wf_agents_get_motion: headings and agents differ in length"};
    const wf_status code = wf_agents_get_motion(
        id_, agents.data(), detail::length_of(agents), detail::null_if_empty(positions),
        detail::null_if_empty(velocities), detail::null_if_empty(headings));
    return Result<>(code);
}

inline Result<> WorldRef::agents_get_real_velocities(
    Span<const AgentId> agents, Span<Vec3> velocities) const noexcept {
    if (velocities.size() != agents.size())
        return detail::Refusal{"wf_agents_get_real_velocities: velocities and agents differ in length"};
    const wf_status code = wf_agents_get_real_velocities(
        id_, agents.data(), detail::length_of(agents), velocities.data());
    return Result<>(code);
}

inline Result<> WorldRef::agents_get_remaining_distances(
    Span<const AgentId> agents, Span<float> distances) const noexcept {
    if (distances.size() != agents.size())
        return detail::Refusal{"wf_agents_get_remaining_distances: distances and agents differ in length"};
    const wf_status code = wf_agents_get_remaining_distances(
        id_, agents.data(), detail::length_of(agents), distances.data());
    return Result<>(code);
}

inline Result<> WorldRef::agents_set_positions(
    Span<const AgentId> agents, Span<const Vec3> positions) const noexcept {
    if (positions.size() != agents.size())
        return detail::Refusal{"wf_agents_set_positions: positions and agents differ in length"};
    const wf_status code = wf_agents_set_positions(
        id_, agents.data(), detail::length_of(agents), positions.data());
    return Result<>(code);
}

inline Result<> WorldRef::agents_set_headings(
    Span<const AgentId> agents, Span<const Vec3> headings) const noexcept {
    if (headings.size() != agents.size())
        return detail::Refusal{"wf_agents_set_headings: headings and agents differ in length"};
    const wf_status code = wf_agents_set_headings(
        id_, agents.data(), detail::length_of(agents), headings.data());
    return Result<>(code);
}

inline Result<> Agent::get_path(std::vector<Vec3> &points) const {
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(points, count);
        code = wf_agent_get_path(owner_, id_, points.data(), detail::length_of(points), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    points.resize(code == WF_STATUS_OK ? count : 0);
    return Result<>(code);
}

inline Result<uint32_t> Agent::get_path(Span<Vec3> points) const noexcept {
    uint32_t count{};
    const wf_status code = wf_agent_get_path(
        owner_, id_, points.data(), detail::length_of(points), &count);
    return {code, count};
}

inline Result<LinkProgress> Agent::get_link_progress() const noexcept {
    LinkProgress progress{};
    const wf_status code = wf_agent_get_link_progress(
        owner_, id_, &progress, sizeof(wf_link_progress));
    return {code, progress};
}

inline Result<> Agent::finish_link() const noexcept {
    const wf_status code = wf_agent_finish_link(owner_, id_);
    return Result<>(code);
}

inline Result<> Agent::go_to(Vec3 goal) const noexcept {
    const wf_status code = wf_agent_go_to(owner_, id_, goal);
    return Result<>(code);
}

inline Result<> WorldRef::agents_go_to(
    Span<const AgentId> agents, Span<const Vec3> goals) const noexcept {
    if (goals.size() != agents.size())
        return detail::Refusal{"wf_agents_go_to: goals and agents differ in length"};
    const wf_status code = wf_agents_go_to(
        id_, agents.data(), detail::length_of(agents), goals.data());
    return Result<>(code);
}

inline Result<> Agent::chase_position(Vec3 target) const noexcept {
    const wf_status code = wf_agent_chase_position(owner_, id_, target);
    return Result<>(code);
}

inline Result<> Agent::chase_point(Vec3 target, Vec3 target_velocity) const noexcept {
    const wf_status code = wf_agent_chase_point(owner_, id_, target, target_velocity);
    return Result<>(code);
}

inline Result<> Agent::chase_agent(AgentId target) const noexcept {
    const wf_status code = wf_agent_chase_agent(owner_, id_, target);
    return Result<>(code);
}

inline Result<> Agent::follow_route(Span<const Vec3> points, bool looped) const noexcept {
    const wf_status code = wf_agent_follow_route(
        owner_, id_, points.data(), detail::length_of(points), looped ? 1u : 0u);
    return Result<>(code);
}

inline Result<> Agent::cancel_order() const noexcept {
    const wf_status code = wf_agent_cancel_order(owner_, id_);
    return Result<>(code);
}

inline Result<> Agent::stop() const noexcept {
    const wf_status code = wf_agent_stop(owner_, id_);
    return Result<>(code);
}

inline Result<> Agent::resume() const noexcept {
    const wf_status code = wf_agent_resume(owner_, id_);
    return Result<>(code);
}

inline Result<> Agent::warp(Vec3 position) const noexcept {
    const wf_status code = wf_agent_warp(owner_, id_, position);
    return Result<>(code);
}

inline Result<> Agent::push(Vec3 velocity) const noexcept {
    const wf_status code = wf_agent_push(owner_, id_, velocity);
    return Result<>(code);
}

inline Result<> Agent::set_velocity(Vec3 velocity) const noexcept {
    const wf_status code = wf_agent_set_velocity(owner_, id_, velocity);
    return Result<>(code);
}

inline Result<> Agent::drive(Vec3 velocity) const noexcept {
    const wf_status code = wf_agent_drive(owner_, id_, velocity);
    return Result<>(code);
}

inline Result<> Agent::stop_driving() const noexcept {
    const wf_status code = wf_agent_stop_driving(owner_, id_);
    return Result<>(code);
}

inline Result<AgentPlan> Agent::get_plan() const noexcept {
    AgentPlan plan{};
    const wf_status code = wf_agent_get_plan(owner_, id_, &plan, sizeof(wf_agent_plan));
    return {code, plan};
}

inline Result<> Agent::get_path_ahead(std::vector<Vec3> &points) const {
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(points, count);
        code = wf_agent_get_path_ahead(
            owner_, id_, points.data(), detail::length_of(points), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    points.resize(code == WF_STATUS_OK ? count : 0);
    return Result<>(code);
}

inline Result<uint32_t> Agent::get_path_ahead(Span<Vec3> points) const noexcept {
    uint32_t count{};
    const wf_status code = wf_agent_get_path_ahead(
        owner_, id_, points.data(), detail::length_of(points), &count);
    return {code, count};
}

inline Result<> WorldRef::agents_move_group(
    Span<const AgentId> agents, Vec3 goal, Vec3 facing, const Formation &formation,
    Span<Vec3> places) const noexcept {
    if (!places.empty() && places.size() != agents.size())
        return detail::Refusal{"wf_agents_move_group: places and agents differ in length"};
    const wf_status code = wf_agents_move_group(
        id_, agents.data(), detail::length_of(agents), goal, facing, &formation,
        detail::null_if_empty(places));
    return Result<>(code);
}

inline Result<> formation_lay_out(
    const Formation &formation, Vec3 centre, Vec3 facing, Span<Vec3> places) noexcept {
    const wf_status code = wf_formation_lay_out(
        &formation, centre, facing, places.data(), detail::length_of(places));
    return Result<>(code);
}

inline Result<> formation_assign_slots(
    Span<const Vec3> positions, Span<const Vec3> places, Span<uint32_t> assigned) noexcept {
    if (places.size() != positions.size())
        return detail::Refusal{"wf_formation_assign_slots: places and positions differ in length"};
    if (assigned.size() != positions.size())
        return detail::Refusal{"wf_formation_assign_slots: assigned and positions differ in length"};
    const wf_status code = wf_formation_assign_slots(
        positions.data(), places.data(), detail::length_of(positions), assigned.data());
    return Result<>(code);
}

inline Result<Blocker> Surface::add_blocker(const BlockerSettings &settings) const noexcept {
    BlockerId blocker{};
    const wf_status code = wf_blocker_add(owner_, id_, &settings, &blocker);
    return {code, Blocker(owner_, blocker)};
}

inline Result<> Blocker::set_settings(const BlockerSettings &settings) const noexcept {
    const wf_status code = wf_blocker_set_settings(owner_, id_, &settings);
    return Result<>(code);
}

inline Result<> Blocker::remove() const noexcept {
    const wf_status code = wf_blocker_remove(owner_, id_);
    return Result<>(code);
}

inline Result<> tracker_update(
    Tracker &tracker, Vec3 position, float time_step, float teleport_speed) noexcept {
    const wf_status code = wf_tracker_update(&tracker, position, time_step, teleport_speed);
    return Result<>(code);
}

inline Result<> WorldRef::get_events(std::vector<Event> &events) const {
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(events, count);
        code = wf_world_get_events(id_, events.data(), detail::length_of(events), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    events.resize(code == WF_STATUS_OK ? count : 0);
    return Result<>(code);
}

inline Result<uint32_t> WorldRef::get_events(Span<Event> events) const noexcept {
    uint32_t count{};
    const wf_status code = wf_world_get_events(
        id_, events.data(), detail::length_of(events), &count);
    return {code, count};
}

inline Result<> WorldRef::draw(
    uint32_t topics, uint32_t agent_type, std::vector<DebugLine> &lines,
    std::vector<DebugTriangle> &triangles) const {
    uint32_t line_count{};
    uint32_t triangle_count{};
    wf_status code;
    do {
        detail::make_room(lines, line_count);
        detail::make_room(triangles, triangle_count);
        code = wf_world_draw(
            id_, topics, agent_type, lines.data(), detail::length_of(lines), &line_count,
            triangles.data(), detail::length_of(triangles), &triangle_count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    lines.resize(code == WF_STATUS_OK ? line_count : 0);
    triangles.resize(code == WF_STATUS_OK ? triangle_count : 0);
    return Result<>(code);
}

inline Result<WorldDrawResult> WorldRef::draw(
    uint32_t topics, uint32_t agent_type, Span<DebugLine> lines,
    Span<DebugTriangle> triangles) const noexcept {
    uint32_t line_count{};
    uint32_t triangle_count{};
    const wf_status code = wf_world_draw(
        id_, topics, agent_type, lines.data(), detail::length_of(lines), &line_count,
        triangles.data(), detail::length_of(triangles), &triangle_count);
    return {code, {line_count, triangle_count}};
}

inline Result<Steering> Steering::create(
    uint32_t worker_threads, const SteeringSettings &settings) noexcept {
    SteeringId steering{};
    const wf_status code = wf_steering_create(&settings, worker_threads, &steering);
    return {code, Steering(steering)};
}

inline Result<SteeringSettings> SteeringRef::get_settings() const noexcept {
    SteeringSettings settings{};
    const wf_status code = wf_steering_get_settings(id_, &settings, sizeof(wf_steering_settings));
    return {code, settings};
}

inline Result<> SteeringRef::set_settings(const SteeringSettings &settings) const noexcept {
    const wf_status code = wf_steering_set_settings(id_, &settings);
    return Result<>(code);
}

inline Result<> SteeringRef::set_shapes(Span<const SteeringShape> shapes) const noexcept {
    const wf_status code = wf_steering_set_shapes(id_, shapes.data(), detail::length_of(shapes));
    return Result<>(code);
}

inline Result<> SteeringRef::set_paths(
    Span<const Vec3> points, Span<const uint32_t> path_sizes,
    Span<const uint32_t> looped) const noexcept {
    if (!looped.empty() && looped.size() != path_sizes.size())
        return detail::Refusal{"wf_steering_set_paths: looped and path_sizes differ in length"};
    const wf_status code = wf_steering_set_paths(
        id_, points.data(), detail::length_of(points), path_sizes.data(),
        detail::null_if_empty(looped), detail::length_of(path_sizes));
    return Result<>(code);
}

inline Result<> SteeringRef::get_feelers(
    Span<const Body> bodies, std::vector<Feeler> &feelers) const {
    uint32_t feeler_count{};
    wf_status code;
    do {
        detail::make_room(feelers, feeler_count);
        code = wf_steering_get_feelers(
            id_, bodies.data(), detail::length_of(bodies), feelers.data(),
            detail::length_of(feelers), &feeler_count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    feelers.resize(code == WF_STATUS_OK ? feeler_count : 0);
    return Result<>(code);
}

inline Result<uint32_t> SteeringRef::get_feelers(
    Span<const Body> bodies, Span<Feeler> feelers) const noexcept {
    uint32_t feeler_count{};
    const wf_status code = wf_steering_get_feelers(
        id_, bodies.data(), detail::length_of(bodies), feelers.data(), detail::length_of(feelers),
        &feeler_count);
    return {code, feeler_count};
}

inline Result<> SteeringRef::steer(
    Span<Body> bodies, Span<const Behaviour> behaviours, Span<const FeelerHit> hits,
    float time_step, Span<Steered> results) const noexcept {
    if (results.size() != bodies.size())
        return detail::Refusal{"wf_steering_steer: results and bodies differ in length"};
    const wf_status code = wf_steering_steer(
        id_, bodies.data(), detail::length_of(bodies), behaviours.data(),
        detail::length_of(behaviours), hits.data(), detail::length_of(hits), time_step,
        results.data());
    return Result<>(code);
}

inline Result<> SteeringRef::get_forces(std::vector<Vec3> &forces) const {
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(forces, count);
        code = wf_steering_get_forces(id_, forces.data(), detail::length_of(forces), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    forces.resize(code == WF_STATUS_OK ? count : 0);
    return Result<>(code);
}

inline Result<uint32_t> SteeringRef::get_forces(Span<Vec3> forces) const noexcept {
    uint32_t count{};
    const wf_status code = wf_steering_get_forces(
        id_, forces.data(), detail::length_of(forces), &count);
    return {code, count};
}

inline Result<> SteeringRef::avoid(
    Span<const Body> bodies, Span<const Vec3> preferred, float time_step,
    Span<Vec3> safe) const noexcept {
    if (preferred.size() != bodies.size())
        return detail::Refusal{"wf_steering_avoid: preferred and bodies differ in length"};
    if (safe.size() != bodies.size())
        return detail::Refusal{"wf_steering_avoid: safe and bodies differ in length"};
    const wf_status code = wf_steering_avoid(
        id_, bodies.data(), detail::length_of(bodies), preferred.data(), time_step, safe.data());
    return Result<>(code);
}

inline Result<> SteeringRef::move(
    Span<Body> bodies, Span<const Vec3> wishes, float time_step) const noexcept {
    if (wishes.size() != bodies.size())
        return detail::Refusal{"wf_steering_move: wishes and bodies differ in length"};
    const wf_status code = wf_steering_move(
        id_, bodies.data(), detail::length_of(bodies), wishes.data(), time_step);
    return Result<>(code);
}

inline Result<> SteeringRef::draw(
    Span<const Body> bodies, uint32_t topics, std::vector<DebugLine> &lines) const {
    uint32_t line_count{};
    wf_status code;
    do {
        detail::make_room(lines, line_count);
        code = wf_steering_draw(
            id_, bodies.data(), detail::length_of(bodies), topics, lines.data(),
            detail::length_of(lines), &line_count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    lines.resize(code == WF_STATUS_OK ? line_count : 0);
    return Result<>(code);
}

inline Result<uint32_t> SteeringRef::draw(
    Span<const Body> bodies, uint32_t topics, Span<DebugLine> lines) const noexcept {
    uint32_t line_count{};
    const wf_status code = wf_steering_draw(
        id_, bodies.data(), detail::length_of(bodies), topics, lines.data(),
        detail::length_of(lines), &line_count);
    return {code, line_count};
}

inline Result<Grid> WorldRef::add_grid(
    SurfaceId surface, const GridLayout &layout, Span<const uint8_t> costs) const noexcept {
    GridId grid{};
    const wf_status code = wf_grid_add(
        id_, surface, &layout, costs.data(), detail::length_of(costs), &grid);
    return {code, Grid(id_, grid)};
}

inline Result<Grid> WorldRef::add_grid_from_tiles(
    SurfaceId surface, const GridLayout &layout, Span<const uint32_t> tiles,
    Span<const uint8_t> tile_costs) const noexcept {
    GridId grid{};
    const wf_status code = wf_grid_add_from_tiles(
        id_, surface, &layout, tiles.data(), detail::length_of(tiles), tile_costs.data(),
        detail::length_of(tile_costs), &grid);
    return {code, Grid(id_, grid)};
}

inline Result<Grid> WorldRef::add_grid_from_navmesh(
    float cell_size, float height, const QuerySettings &settings) const noexcept {
    GridId grid{};
    const wf_status code = wf_grid_add_from_navmesh(id_, cell_size, height, &settings, &grid);
    return {code, Grid(id_, grid)};
}

inline Result<Grid> WorldRef::add_grid_from_navmesh_with_layout(
    const GridLayout &layout, const QuerySettings &settings) const noexcept {
    GridId grid{};
    const wf_status code = wf_grid_add_from_navmesh_with_layout(id_, &layout, &settings, &grid);
    return {code, Grid(id_, grid)};
}

inline Result<> Grid::remove() const noexcept {
    const wf_status code = wf_grid_remove(owner_, id_);
    return Result<>(code);
}

inline Result<GridLayout> Grid::get_layout() const noexcept {
    GridLayout layout{};
    const wf_status code = wf_grid_get_layout(owner_, id_, &layout);
    return {code, layout};
}

inline Result<> Grid::set_costs(CellRange range, Span<const uint8_t> costs) const noexcept {
    const wf_status code = wf_grid_set_costs(
        owner_, id_, range, costs.data(), detail::length_of(costs));
    return Result<>(code);
}

inline Result<> Grid::get_costs(CellRange range, Span<uint8_t> costs) const noexcept {
    const wf_status code = wf_grid_get_costs(
        owner_, id_, range, costs.data(), detail::length_of(costs));
    return Result<>(code);
}

inline Result<Footprint> Grid::add_footprint(
    const FootprintShape &shape, Span<const Vec3> corners) const noexcept {
    FootprintId footprint{};
    const wf_status code = wf_footprint_add(
        owner_, id_, &shape, detail::null_if_empty(corners), detail::length_of(corners),
        &footprint);
    return {code, Footprint(owner_, footprint)};
}

inline Result<> Footprint::set(
    const FootprintShape &shape, Span<const Vec3> corners) const noexcept {
    const wf_status code = wf_footprint_set(
        owner_, id_, &shape, detail::null_if_empty(corners), detail::length_of(corners));
    return Result<>(code);
}

inline Result<> Footprint::remove() const noexcept {
    const wf_status code = wf_footprint_remove(owner_, id_);
    return Result<>(code);
}

inline Result<Vec3> Footprint::get_spawn_positions(
    Span<Vec3> positions, const SpawnSettings &settings) const noexcept {
    Vec3 facing{};
    const wf_status code = wf_footprint_get_spawn_positions(
        owner_, id_, &settings, positions.data(), detail::length_of(positions), &facing);
    return {code, facing};
}

inline Result<Field> Grid::add_field(const GridFieldSettings &settings) const noexcept {
    FieldId field{};
    const wf_status code = wf_field_add_on_grid(owner_, id_, &settings, &field);
    return {code, Field(owner_, field)};
}

inline Result<Field> WorldRef::add_field_on_navmesh(const QuerySettings &settings) const noexcept {
    FieldId field{};
    const wf_status code = wf_field_add_on_navmesh(id_, &settings, &field);
    return {code, Field(id_, field)};
}

inline Result<> Field::remove() const noexcept {
    const wf_status code = wf_field_remove(owner_, id_);
    return Result<>(code);
}

inline Result<FieldInfo> Field::get_info() const noexcept {
    FieldInfo info{};
    const wf_status code = wf_field_get_info(owner_, id_, &info, sizeof(wf_field_info));
    return {code, info};
}

inline Result<> Field::get_goals(std::vector<Vec3> &goals) const {
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(goals, count);
        code = wf_field_get_goals(owner_, id_, goals.data(), detail::length_of(goals), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    goals.resize(code == WF_STATUS_OK ? count : 0);
    return Result<>(code);
}

inline Result<uint32_t> Field::get_goals(Span<Vec3> goals) const noexcept {
    uint32_t count{};
    const wf_status code = wf_field_get_goals(
        owner_, id_, goals.data(), detail::length_of(goals), &count);
    return {code, count};
}

inline Result<> Field::sample(
    Span<const Vec3> positions, Span<FlowSample> samples) const noexcept {
    if (samples.size() != positions.size())
        return detail::Refusal{"wf_field_sample: samples and positions differ in length"};
    const wf_status code = wf_field_sample(
        owner_, id_, positions.data(), detail::length_of(positions), samples.data());
    return Result<>(code);
}

inline Result<> WorldRef::agents_follow_field(
    Span<const AgentId> agents, FieldId field) const noexcept {
    const wf_status code = wf_agents_follow_field(
        id_, agents.data(), detail::length_of(agents), field);
    return Result<>(code);
}

inline Result<Owned<Job>> Field::start_to_points(Span<const Vec3> goals) const noexcept {
    JobId job{};
    const wf_status code = wf_field_start_to_points(
        owner_, id_, goals.data(), detail::length_of(goals), &job);
    return {code, Owned<Job>(Job(owner_, job))};
}

inline Result<Owned<Job>> Field::start_to_footprint(FootprintId footprint) const noexcept {
    JobId job{};
    const wf_status code = wf_field_start_to_footprint(owner_, id_, footprint, &job);
    return {code, Owned<Job>(Job(owner_, job))};
}

inline Result<Owned<Job>> Field::start_along_lane(
    Span<const Vec3> route, const LaneSettings &settings) const noexcept {
    JobId job{};
    const wf_status code = wf_field_start_along_lane(
        owner_, id_, route.data(), detail::length_of(route), &settings, &job);
    return {code, Owned<Job>(Job(owner_, job))};
}

inline Result<Owned<Job>> Field::start_repair() const noexcept {
    JobId job{};
    const wf_status code = wf_field_start_repair(owner_, id_, &job);
    return {code, Owned<Job>(Job(owner_, job))};
}

inline Result<Order> Agent::get_order() const noexcept {
    Order order{};
    const wf_status code = wf_agent_get_order(owner_, id_, &order, sizeof(wf_order));
    return {code, order};
}

inline Result<> Agent::get_route(std::vector<Vec3> &points) const {
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(points, count);
        code = wf_agent_get_route(owner_, id_, points.data(), detail::length_of(points), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    points.resize(code == WF_STATUS_OK ? count : 0);
    return Result<>(code);
}

inline Result<uint32_t> Agent::get_route(Span<Vec3> points) const noexcept {
    uint32_t count{};
    const wf_status code = wf_agent_get_route(
        owner_, id_, points.data(), detail::length_of(points), &count);
    return {code, count};
}

inline Result<> Agent::set_order(const Order &order, Span<const Vec3> points) const noexcept {
    const wf_status code = wf_agent_set_order(
        owner_, id_, &order, points.data(), detail::length_of(points));
    return Result<>(code);
}

inline Result<Occluder> Surface::add_level_occluder(
    const OccluderSettings &settings) const noexcept {
    OccluderId occluder{};
    const wf_status code = wf_occluder_add_level(owner_, id_, &settings, &occluder);
    return {code, Occluder(owner_, occluder)};
}

inline Result<Occluder> WorldRef::add_cuboid_occluder(
    SurfaceId surface, Vec3 half_extents, const Transform &transform,
    const OccluderSettings &settings) const noexcept {
    OccluderId occluder{};
    const wf_status code = wf_occluder_add_cuboid(
        id_, surface, half_extents, &transform, &settings, &occluder);
    return {code, Occluder(id_, occluder)};
}

inline Result<Occluder> WorldRef::add_mesh_occluder(
    SurfaceId surface, Span<const Vec3> vertices, Span<const uint32_t> indices,
    const Transform &transform, const OccluderSettings &settings) const noexcept {
    OccluderId occluder{};
    const wf_status code = wf_occluder_add_mesh(
        id_, surface, vertices.data(), detail::length_of(vertices), indices.data(),
        detail::length_of(indices), &transform, &settings, &occluder);
    return {code, Occluder(id_, occluder)};
}

inline Result<Occluder> WorldRef::add_outline_occluder(
    SurfaceId surface, Span<const Vec2> points, const Transform &transform,
    const OccluderSettings &settings) const noexcept {
    OccluderId occluder{};
    const wf_status code = wf_occluder_add_outline(
        id_, surface, points.data(), detail::length_of(points), &transform, &settings, &occluder);
    return {code, Occluder(id_, occluder)};
}

inline Result<Occluder> WorldRef::add_sources_occluder(
    SurfaceId surface, Span<const SourceId> sources, const Transform &transform,
    const OccluderSettings &settings) const noexcept {
    OccluderId occluder{};
    const wf_status code = wf_occluder_add_sources(
        id_, surface, sources.data(), detail::length_of(sources), &transform, &settings, &occluder);
    return {code, Occluder(id_, occluder)};
}

inline Result<Occluder> WorldRef::add_copy_occluder(
    SurfaceId surface, OccluderId original, const Transform &transform,
    const OccluderSettings &settings) const noexcept {
    OccluderId occluder{};
    const wf_status code = wf_occluder_add_copy(
        id_, surface, original, &transform, &settings, &occluder);
    return {code, Occluder(id_, occluder)};
}

inline Result<> Occluder::set_transform(const Transform &transform) const noexcept {
    const wf_status code = wf_occluder_set_transform(owner_, id_, &transform);
    return Result<>(code);
}

inline Result<OccluderSettings> Occluder::get_settings() const noexcept {
    OccluderSettings settings{};
    const wf_status code = wf_occluder_get_settings(
        owner_, id_, &settings, sizeof(wf_occluder_settings));
    return {code, settings};
}

inline Result<> Occluder::set_settings(const OccluderSettings &settings) const noexcept {
    const wf_status code = wf_occluder_set_settings(owner_, id_, &settings);
    return Result<>(code);
}

inline Result<> Occluder::remove() const noexcept {
    const wf_status code = wf_occluder_remove(owner_, id_);
    return Result<>(code);
}

inline Result<> WorldRef::query_occlusion(
    Span<const Segment> lines, uint32_t layers, Span<uint8_t> blocked) const noexcept {
    if (blocked.size() != lines.size())
        return detail::Refusal{"wf_query_occlusion: blocked and lines differ in length"};
    const wf_status code = wf_query_occlusion(
        id_, lines.data(), detail::length_of(lines), layers, blocked.data());
    return Result<>(code);
}

inline Result<Obstruction> WorldRef::query_obstruction(
    Vec3 from, Vec3 to, uint32_t layers) const noexcept {
    Obstruction obstruction{};
    const wf_status code = wf_query_obstruction(id_, from, to, layers, &obstruction);
    return {code, obstruction};
}

inline Result<Target> WorldRef::add_target(
    Vec3 position, const TargetSettings &settings) const noexcept {
    TargetId target{};
    const wf_status code = wf_target_add(id_, position, &settings, &target);
    return {code, Target(id_, target)};
}

inline Result<Target> Agent::add_target(const TargetSettings &settings) const noexcept {
    TargetId target{};
    const wf_status code = wf_agent_add_target(owner_, id_, &settings, &target);
    return {code, Target(owner_, target)};
}

inline Result<TargetSettings> Target::get_settings() const noexcept {
    TargetSettings settings{};
    const wf_status code = wf_target_get_settings(
        owner_, id_, &settings, sizeof(wf_target_settings));
    return {code, settings};
}

inline Result<> Target::set_settings(const TargetSettings &settings) const noexcept {
    const wf_status code = wf_target_set_settings(owner_, id_, &settings);
    return Result<>(code);
}

inline Result<> WorldRef::targets_place(
    Span<const TargetId> targets, Span<const Vec3> positions,
    Span<const Vec3> velocities) const noexcept {
    if (positions.size() != targets.size())
        return detail::Refusal{"wf_targets_place: positions and targets differ in length"};
    if (!velocities.empty() && velocities.size() != targets.size())
        return detail::Refusal{"wf_targets_place: velocities and targets differ in length"};
    const wf_status code = wf_targets_place(
        id_, targets.data(), positions.data(), detail::null_if_empty(velocities),
        detail::length_of(targets));
    return Result<>(code);
}

inline Result<> Target::remove() const noexcept {
    const wf_status code = wf_target_remove(owner_, id_);
    return Result<>(code);
}

inline Result<Sensor> WorldRef::add_sensor(
    Vec3 position, Vec3 forward, const SensorSettings &settings) const noexcept {
    SensorId sensor{};
    const wf_status code = wf_sensor_add(id_, position, forward, &settings, &sensor);
    return {code, Sensor(id_, sensor)};
}

inline Result<Sensor> Agent::add_sensor(const SensorSettings &settings) const noexcept {
    SensorId sensor{};
    const wf_status code = wf_agent_add_sensor(owner_, id_, &settings, &sensor);
    return {code, Sensor(owner_, sensor)};
}

inline Result<SensorSettings> Sensor::get_settings() const noexcept {
    SensorSettings settings{};
    const wf_status code = wf_sensor_get_settings(
        owner_, id_, &settings, sizeof(wf_sensor_settings));
    return {code, settings};
}

inline Result<> Sensor::set_settings(const SensorSettings &settings) const noexcept {
    const wf_status code = wf_sensor_set_settings(owner_, id_, &settings);
    return Result<>(code);
}

inline Result<> WorldRef::sensors_place(
    Span<const SensorId> sensors, Span<const Vec3> positions,
    Span<const Vec3> forwards) const noexcept {
    if (positions.size() != sensors.size())
        return detail::Refusal{"wf_sensors_place: positions and sensors differ in length"};
    if (forwards.size() != sensors.size())
        return detail::Refusal{"wf_sensors_place: forwards and sensors differ in length"};
    const wf_status code = wf_sensors_place(
        id_, sensors.data(), positions.data(), forwards.data(), detail::length_of(sensors));
    return Result<>(code);
}

inline Result<> Sensor::aim(Vec3 forward) const noexcept {
    const wf_status code = wf_sensor_aim(owner_, id_, forward);
    return Result<>(code);
}

inline Result<> Sensor::follow_heading() const noexcept {
    const wf_status code = wf_sensor_follow_heading(owner_, id_);
    return Result<>(code);
}

inline Result<> Sensor::remove() const noexcept {
    const wf_status code = wf_sensor_remove(owner_, id_);
    return Result<>(code);
}

inline Result<SenseSettings> WorldRef::get_sense_settings() const noexcept {
    SenseSettings settings{};
    const wf_status code = wf_world_get_sense_settings(id_, &settings, sizeof(wf_sense_settings));
    return {code, settings};
}

inline Result<> WorldRef::set_sense_settings(const SenseSettings &settings) const noexcept {
    const wf_status code = wf_world_set_sense_settings(id_, &settings);
    return Result<>(code);
}

inline Result<SenseStatistics> WorldRef::get_sense_statistics() const noexcept {
    SenseStatistics statistics{};
    const wf_status code = wf_world_get_sense_statistics(
        id_, &statistics, sizeof(wf_sense_statistics));
    return {code, statistics};
}

inline Result<> WorldRef::get_sensor_rays(std::vector<SensorRay> &rays) const {
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(rays, count);
        code = wf_world_get_sensor_rays(id_, rays.data(), detail::length_of(rays), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    rays.resize(code == WF_STATUS_OK ? count : 0);
    return Result<>(code);
}

inline Result<uint32_t> WorldRef::get_sensor_rays(Span<SensorRay> rays) const noexcept {
    uint32_t count{};
    const wf_status code = wf_world_get_sensor_rays(
        id_, rays.data(), detail::length_of(rays), &count);
    return {code, count};
}

inline Result<> WorldRef::answer_sensor_rays(Span<const uint8_t> blocked) const noexcept {
    const wf_status code = wf_world_answer_sensor_rays(
        id_, blocked.data(), detail::length_of(blocked));
    return Result<>(code);
}

inline Result<> WorldRef::make_noise(
    Vec3 position, TargetId maker, const Noise &noise) const noexcept {
    const wf_status code = wf_world_make_noise(id_, position, maker, &noise);
    return Result<>(code);
}

inline Result<> WorldRef::make_noises(
    Span<const Vec3> positions, Span<const TargetId> makers, const Noise &noise) const noexcept {
    if (makers.size() != positions.size())
        return detail::Refusal{"wf_world_make_noises: makers and positions differ in length"};
    const wf_status code = wf_world_make_noises(
        id_, positions.data(), makers.data(), detail::length_of(positions), &noise);
    return Result<>(code);
}

inline Result<float> Sensor::get_noise_level(Vec3 position, const Noise &noise) const noexcept {
    float level{};
    const wf_status code = wf_sensor_get_noise_level(owner_, id_, position, &noise, &level);
    return {code, level};
}

inline Result<> WorldRef::get_sense_events(std::vector<SenseEvent> &events) const {
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(events, count);
        code = wf_world_get_sense_events(id_, events.data(), detail::length_of(events), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    events.resize(code == WF_STATUS_OK ? count : 0);
    return Result<>(code);
}

inline Result<uint32_t> WorldRef::get_sense_events(Span<SenseEvent> events) const noexcept {
    uint32_t count{};
    const wf_status code = wf_world_get_sense_events(
        id_, events.data(), detail::length_of(events), &count);
    return {code, count};
}

inline Result<> Sensor::get_memories(std::vector<Memory> &memories) const {
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(memories, count);
        code = wf_sensor_get_memories(
            owner_, id_, memories.data(), detail::length_of(memories), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    memories.resize(code == WF_STATUS_OK ? count : 0);
    return Result<>(code);
}

inline Result<uint32_t> Sensor::get_memories(Span<Memory> memories) const noexcept {
    uint32_t count{};
    const wf_status code = wf_sensor_get_memories(
        owner_, id_, memories.data(), detail::length_of(memories), &count);
    return {code, count};
}

inline Result<Memory> Sensor::get_memory(TargetId target) const noexcept {
    Memory memory{};
    const wf_status code = wf_sensor_get_memory(owner_, id_, target, &memory);
    return {code, memory};
}

inline Result<Memory> Sensor::get_focus() const noexcept {
    Memory memory{};
    const wf_status code = wf_sensor_get_focus(owner_, id_, &memory);
    return {code, memory};
}

inline Result<> WorldRef::sensors_get_focus(
    Span<const SensorId> sensors, Span<Memory> memories) const noexcept {
    if (memories.size() != sensors.size())
        return detail::Refusal{"wf_sensors_get_focus: memories and sensors differ in length"};
    const wf_status code = wf_sensors_get_focus(
        id_, sensors.data(), detail::length_of(sensors), memories.data());
    return Result<>(code);
}

inline Result<> Sensor::inform(TargetId target, Vec3 position) const noexcept {
    const wf_status code = wf_sensor_inform(owner_, id_, target, position);
    return Result<>(code);
}

inline Result<> Sensor::forget(TargetId target) const noexcept {
    const wf_status code = wf_sensor_forget(owner_, id_, target);
    return Result<>(code);
}

inline Result<SightReport> Sensor::explain(TargetId target) const noexcept {
    SightReport report{};
    const wf_status code = wf_sensor_explain(owner_, id_, target, &report, sizeof(wf_sight_report));
    return {code, report};
}

inline Result<> Sensor::save_memories(
    Span<const TargetId> targets, std::vector<uint8_t> &bytes) const {
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(bytes, count);
        code = wf_sensor_save_memories(
            owner_, id_, targets.data(), detail::length_of(targets), bytes.data(),
            detail::length_of(bytes), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    bytes.resize(code == WF_STATUS_OK ? count : 0);
    return Result<>(code);
}

inline Result<uint32_t> Sensor::save_memories(
    Span<const TargetId> targets, Span<uint8_t> bytes) const noexcept {
    uint32_t count{};
    const wf_status code = wf_sensor_save_memories(
        owner_, id_, targets.data(), detail::length_of(targets), bytes.data(),
        detail::length_of(bytes), &count);
    return {code, count};
}

inline Result<> Sensor::restore_memories(
    Span<const TargetId> targets, Span<const uint8_t> bytes) const noexcept {
    const wf_status code = wf_sensor_restore_memories(
        owner_, id_, targets.data(), detail::length_of(targets), bytes.data(),
        detail::length_of(bytes));
    return Result<>(code);
}

inline Result<SightBatch> SightBatch::create() noexcept {
    SightBatchId batch{};
    const wf_status code = wf_sight_batch_create(&batch);
    return {code, SightBatch(batch)};
}

inline Result<> SightBatchRef::run(
    WorldId world, Span<const Observer> observers, Span<const SightTarget> targets) const noexcept {
    const wf_status code = wf_sight_batch_run(
        id_, world, observers.data(), detail::length_of(observers), targets.data(),
        detail::length_of(targets));
    return Result<>(code);
}

inline Result<> SightBatchRef::plan(
    Span<const Observer> observers, Span<const SightTarget> targets) const noexcept {
    const wf_status code = wf_sight_batch_plan(
        id_, observers.data(), detail::length_of(observers), targets.data(),
        detail::length_of(targets));
    return Result<>(code);
}

inline Result<> SightBatchRef::get_rays(std::vector<SightRay> &rays) const {
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(rays, count);
        code = wf_sight_batch_get_rays(id_, rays.data(), detail::length_of(rays), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    rays.resize(code == WF_STATUS_OK ? count : 0);
    return Result<>(code);
}

inline Result<uint32_t> SightBatchRef::get_rays(Span<SightRay> rays) const noexcept {
    uint32_t count{};
    const wf_status code = wf_sight_batch_get_rays(
        id_, rays.data(), detail::length_of(rays), &count);
    return {code, count};
}

inline Result<> SightBatchRef::answer(Span<const uint8_t> blocked) const noexcept {
    const wf_status code = wf_sight_batch_answer(id_, blocked.data(), detail::length_of(blocked));
    return Result<>(code);
}

inline Result<> SightBatchRef::get_sightings(std::vector<Sighting> &sightings) const {
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(sightings, count);
        code = wf_sight_batch_get_sightings(
            id_, sightings.data(), detail::length_of(sightings), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    sightings.resize(code == WF_STATUS_OK ? count : 0);
    return Result<>(code);
}

inline Result<uint32_t> SightBatchRef::get_sightings(Span<Sighting> sightings) const noexcept {
    uint32_t count{};
    const wf_status code = wf_sight_batch_get_sightings(
        id_, sightings.data(), detail::length_of(sightings), &count);
    return {code, count};
}

inline Result<SightReport> WorldRef::query_sight(
    const Observer &observer, const SightTarget &target) const noexcept {
    SightReport report{};
    const wf_status code = wf_query_sight(
        id_, &observer, &target, &report, sizeof(wf_sight_report));
    return {code, report};
}

inline Result<Influence> Grid::add_influence(const InfluenceSettings &settings) const noexcept {
    InfluenceId influence{};
    const wf_status code = wf_influence_add(owner_, id_, &settings, &influence);
    return {code, Influence(owner_, influence)};
}

inline Result<> Influence::remove() const noexcept {
    const wf_status code = wf_influence_remove(owner_, id_);
    return Result<>(code);
}

inline Result<InfluenceSettings> Influence::get_settings() const noexcept {
    InfluenceSettings settings{};
    const wf_status code = wf_influence_get_settings(
        owner_, id_, &settings, sizeof(wf_influence_settings));
    return {code, settings};
}

inline Result<> Influence::set_settings(const InfluenceSettings &settings) const noexcept {
    const wf_status code = wf_influence_set_settings(owner_, id_, &settings);
    return Result<>(code);
}

inline Result<> Influence::get_values(std::vector<float> &values) const {
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(values, count);
        code = wf_influence_get_values(
            owner_, id_, values.data(), detail::length_of(values), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    values.resize(code == WF_STATUS_OK ? count : 0);
    return Result<>(code);
}

inline Result<uint32_t> Influence::get_values(Span<float> values) const noexcept {
    uint32_t count{};
    const wf_status code = wf_influence_get_values(
        owner_, id_, values.data(), detail::length_of(values), &count);
    return {code, count};
}

inline Result<> Influence::set_values(Span<const float> values) const noexcept {
    const wf_status code = wf_influence_set_values(
        owner_, id_, values.data(), detail::length_of(values));
    return Result<>(code);
}

inline Result<> Influence::fill(float value) const noexcept {
    const wf_status code = wf_influence_fill(owner_, id_, value);
    return Result<>(code);
}

inline Result<> Influence::apply_stamps(Span<const InfluenceStamp> stamps) const noexcept {
    const wf_status code = wf_influence_apply_stamps(
        owner_, id_, stamps.data(), detail::length_of(stamps));
    return Result<>(code);
}

inline Result<> Influence::decay(float factor) const noexcept {
    const wf_status code = wf_influence_decay(owner_, id_, factor);
    return Result<>(code);
}

inline Result<> Influence::spread(float half_distance, uint32_t passes) const noexcept {
    const wf_status code = wf_influence_spread(owner_, id_, half_distance, passes);
    return Result<>(code);
}

inline Result<> Influence::combine(const InfluenceTerm &term) const noexcept {
    const wf_status code = wf_influence_combine(owner_, id_, &term);
    return Result<>(code);
}

inline Result<> Influence::sample(Span<const Vec3> positions, Span<float> values) const noexcept {
    if (values.size() != positions.size())
        return detail::Refusal{"wf_influence_sample: values and positions differ in length"};
    const wf_status code = wf_influence_sample(
        owner_, id_, positions.data(), detail::length_of(positions), values.data());
    return Result<>(code);
}

inline Result<InfluenceCell> Influence::find_best(const InfluenceSearch &search) const noexcept {
    InfluenceCell cell{};
    const wf_status code = wf_influence_find_best(owner_, id_, &search, &cell);
    return {code, cell};
}

inline Result<Ranking> WorldRef::query_positions(
    const PositionQuery &query, Span<const Criterion> criteria, Span<const Vec3> points,
    Span<ScoredPosition> positions, const QuerySettings &settings) const noexcept {
    Ranking ranking{};
    const wf_status code = wf_query_positions(
        id_, &query, criteria.data(), detail::length_of(criteria), points.data(),
        detail::length_of(points), &settings, positions.data(), detail::length_of(positions),
        &ranking);
    return {code, ranking};
}

inline Result<> WorldRef::query_position_batch(
    Span<const PositionQuery> queries, Span<const Criterion> criteria,
    Span<ScoredPosition> positions, Span<Ranking> rankings,
    const QuerySettings &settings) const noexcept {
    if (positions.size() != queries.size())
        return detail::Refusal{"wf_query_position_batch: positions and queries differ in length"};
    if (rankings.size() != queries.size())
        return detail::Refusal{"wf_query_position_batch: rankings and queries differ in length"};
    const wf_status code = wf_query_position_batch(
        id_, queries.data(), detail::length_of(queries), criteria.data(),
        detail::length_of(criteria), &settings, positions.data(), rankings.data());
    return Result<>(code);
}

inline Result<> WorldRef::show_position_scores(
    const PositionQuery &query, Span<const Criterion> criteria, Span<const Vec3> points,
    const QuerySettings &settings) const noexcept {
    const wf_status code = wf_world_show_position_scores(
        id_, &query, criteria.data(), detail::length_of(criteria), points.data(),
        detail::length_of(points), &settings);
    return Result<>(code);
}

inline Result<> WorldRef::hide_scores() const noexcept {
    const wf_status code = wf_world_hide_scores(id_);
    return Result<>(code);
}

inline Result<Ranking> WorldRef::query_tactic(
    const Encounter &encounter, Span<const Criterion> criteria, Span<ScoredPosition> positions,
    const QuerySettings &settings) const noexcept {
    Ranking ranking{};
    const wf_status code = wf_query_tactic(
        id_, &encounter, criteria.data(), detail::length_of(criteria), &settings, positions.data(),
        detail::length_of(positions), &ranking);
    return {code, ranking};
}

inline Result<> WorldRef::query_tactic_batch(
    Span<const Encounter> encounters, Span<const Criterion> criteria,
    Span<ScoredPosition> positions, Span<Ranking> rankings,
    const QuerySettings &settings) const noexcept {
    if (positions.size() != encounters.size())
        return detail::Refusal{"wf_query_tactic_batch: positions and encounters differ in length"};
    if (rankings.size() != encounters.size())
        return detail::Refusal{"wf_query_tactic_batch: rankings and encounters differ in length"};
    const wf_status code = wf_query_tactic_batch(
        id_, encounters.data(), detail::length_of(encounters), criteria.data(),
        detail::length_of(criteria), &settings, positions.data(), rankings.data());
    return Result<>(code);
}

inline Result<> WorldRef::show_tactic_scores(
    const Encounter &encounter, Span<const Criterion> criteria,
    const QuerySettings &settings) const noexcept {
    const wf_status code = wf_world_show_tactic_scores(
        id_, &encounter, criteria.data(), detail::length_of(criteria), &settings);
    return Result<>(code);
}

inline Result<uint32_t> chance_choose_reactor(Span<const float> chances, Random &random) noexcept {
    uint32_t reactor{};
    const wf_status code = wf_chance_choose_reactor(
        chances.data(), detail::length_of(chances), &random, &reactor);
    return {code, reactor};
}

inline Result<float> chance_get_reaction_rate(Span<const float> chances) noexcept {
    float rate{};
    const wf_status code = wf_chance_get_reaction_rate(
        chances.data(), detail::length_of(chances), &rate);
    return {code, rate};
}

inline Result<uint32_t> chance_pick(
    Span<uint32_t> state, uint32_t avoid_last, Random &random) noexcept {
    uint32_t item{};
    const wf_status code = wf_chance_pick(
        state.data(), detail::length_of(state), avoid_last, &random, &item);
    return {code, item};
}

inline Result<float> think_time_draw(
    const ThinkTime &think, Span<const float> tempos, uint32_t archetype, float remaining,
    Random &random) noexcept {
    float seconds{};
    const wf_status code = wf_think_time_draw(
        &think, tempos.data(), detail::length_of(tempos), archetype, remaining, &random, &seconds);
    return {code, seconds};
}

inline Result<PacingReport> think_time_get_report(
    const ThinkTime &think, Span<const float> tempos, Span<const uint32_t> archetypes) noexcept {
    PacingReport report{};
    const wf_status code = wf_think_time_get_report(
        &think, tempos.data(), detail::length_of(tempos), archetypes.data(),
        detail::length_of(archetypes), &report, sizeof(wf_pacing_report));
    return {code, report};
}

inline Result<BrainDefinition> BrainDefinition::from_json(Span<const uint8_t> bytes) noexcept {
    BrainDefinitionId definition{};
    const wf_status code = wf_brain_definition_from_json(
        bytes.data(), detail::length_of(bytes), &definition);
    return {code, BrainDefinition(definition)};
}

inline Result<BrainDefinition> BrainDefinition::load(Text path) noexcept {
    BrainDefinitionId definition{};
    const wf_status code = wf_brain_definition_load(path.c_str(), &definition);
    return {code, BrainDefinition(definition)};
}

inline Result<uint32_t> BrainDefinitionRef::find_key(Text name) const noexcept {
    uint32_t key{};
    const wf_status code = wf_brain_definition_find_key(id_, name.c_str(), &key);
    return {code, key};
}

inline Result<> BrainDefinitionRef::get_keys(std::vector<KeyInfo> &keys) const {
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(keys, count);
        code = wf_brain_definition_get_keys(id_, keys.data(), detail::length_of(keys), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    keys.resize(code == WF_STATUS_OK ? count : 0);
    return Result<>(code);
}

inline Result<uint32_t> BrainDefinitionRef::get_keys(Span<KeyInfo> keys) const noexcept {
    uint32_t count{};
    const wf_status code = wf_brain_definition_get_keys(
        id_, keys.data(), detail::length_of(keys), &count);
    return {code, count};
}

inline Result<> BrainDefinitionRef::get_nodes(std::vector<NodeInfo> &nodes) const {
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(nodes, count);
        code = wf_brain_definition_get_nodes(id_, nodes.data(), detail::length_of(nodes), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    nodes.resize(code == WF_STATUS_OK ? count : 0);
    return Result<>(code);
}

inline Result<uint32_t> BrainDefinitionRef::get_nodes(Span<NodeInfo> nodes) const noexcept {
    uint32_t count{};
    const wf_status code = wf_brain_definition_get_nodes(
        id_, nodes.data(), detail::length_of(nodes), &count);
    return {code, count};
}

inline Result<Brain> WorldRef::add_brain(
    BrainDefinitionId definition, const BrainSettings &settings) const noexcept {
    BrainId brain{};
    const wf_status code = wf_brain_add(id_, definition, &settings, &brain);
    return {code, Brain(id_, brain)};
}

inline Result<> Brain::remove() const noexcept {
    const wf_status code = wf_brain_remove(owner_, id_);
    return Result<>(code);
}

inline Result<> Brain::interrupt() const noexcept {
    const wf_status code = wf_brain_interrupt(owner_, id_);
    return Result<>(code);
}

inline Result<BrainSettings> Brain::get_settings() const noexcept {
    BrainSettings settings{};
    const wf_status code = wf_brain_get_settings(owner_, id_, &settings, sizeof(wf_brain_settings));
    return {code, settings};
}

inline Result<> Brain::set_settings(const BrainSettings &settings) const noexcept {
    const wf_status code = wf_brain_set_settings(owner_, id_, &settings);
    return Result<>(code);
}

inline Result<> Brain::save(std::vector<uint8_t> &bytes) const {
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(bytes, count);
        code = wf_brain_save(owner_, id_, bytes.data(), detail::length_of(bytes), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    bytes.resize(code == WF_STATUS_OK ? count : 0);
    return Result<>(code);
}

inline Result<uint32_t> Brain::save(Span<uint8_t> bytes) const noexcept {
    uint32_t count{};
    const wf_status code = wf_brain_save(
        owner_, id_, bytes.data(), detail::length_of(bytes), &count);
    return {code, count};
}

inline Result<> Brain::restore(Span<const uint8_t> bytes) const noexcept {
    const wf_status code = wf_brain_restore(owner_, id_, bytes.data(), detail::length_of(bytes));
    return Result<>(code);
}

inline Result<> Brain::reload(BrainDefinitionId definition) const noexcept {
    const wf_status code = wf_brain_reload(owner_, id_, definition);
    return Result<>(code);
}

inline Result<uint32_t> Brain::find_key(Text name) const noexcept {
    uint32_t key{};
    const wf_status code = wf_brain_find_key(owner_, id_, name.c_str(), &key);
    return {code, key};
}

inline Result<Value> Brain::get_value(uint32_t key) const noexcept {
    Value value{};
    const wf_status code = wf_brain_get_value(owner_, id_, key, &value);
    return {code, value};
}

inline Result<> Brain::set_value(uint32_t key, const Value &value) const noexcept {
    const wf_status code = wf_brain_set_value(owner_, id_, key, &value);
    return Result<>(code);
}

inline Result<> WorldRef::brains_get_values(
    Span<const BrainId> brains, uint32_t key, Span<Value> values) const noexcept {
    if (values.size() != brains.size())
        return detail::Refusal{"wf_brains_get_values: values and brains differ in length"};
    const wf_status code = wf_brains_get_values(
        id_, brains.data(), detail::length_of(brains), key, values.data());
    return Result<>(code);
}

inline Result<> WorldRef::brains_set_values(
    Span<const BrainId> brains, uint32_t key, Span<const Value> values) const noexcept {
    if (values.size() != brains.size())
        return detail::Refusal{"wf_brains_set_values: values and brains differ in length"};
    const wf_status code = wf_brains_set_values(
        id_, brains.data(), detail::length_of(brains), key, values.data());
    return Result<>(code);
}

inline Result<> Brain::get_route(uint32_t key, std::vector<Vec3> &points) const {
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(points, count);
        code = wf_brain_get_route(
            owner_, id_, key, points.data(), detail::length_of(points), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    points.resize(code == WF_STATUS_OK ? count : 0);
    return Result<>(code);
}

inline Result<uint32_t> Brain::get_route(uint32_t key, Span<Vec3> points) const noexcept {
    uint32_t count{};
    const wf_status code = wf_brain_get_route(
        owner_, id_, key, points.data(), detail::length_of(points), &count);
    return {code, count};
}

inline Result<> Brain::set_route(uint32_t key, Span<const Vec3> points) const noexcept {
    const wf_status code = wf_brain_set_route(
        owner_, id_, key, points.data(), detail::length_of(points));
    return Result<>(code);
}

inline Result<std::string> Brain::get_text(uint32_t key) const {
    std::string text;
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(text, count);
        code = wf_brain_get_text(owner_, id_, key, text.data(), detail::length_of(text), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    text.resize(code == WF_STATUS_OK ? count : 0);
    return {code, text.c_str()};
}

inline Result<uint32_t> Brain::get_text(uint32_t key, Span<char> text) const noexcept {
    uint32_t count{};
    const wf_status code = wf_brain_get_text(
        owner_, id_, key, text.data(), detail::length_of(text), &count);
    return {code, count};
}

inline Result<> Brain::set_text(uint32_t key, Text text) const noexcept {
    const wf_status code = wf_brain_set_text(owner_, id_, key, text.c_str());
    return Result<>(code);
}

inline Result<> Brain::get_list(uint32_t key, std::vector<Value> &values) const {
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(values, count);
        code = wf_brain_get_list(
            owner_, id_, key, values.data(), detail::length_of(values), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    values.resize(code == WF_STATUS_OK ? count : 0);
    return Result<>(code);
}

inline Result<uint32_t> Brain::get_list(uint32_t key, Span<Value> values) const noexcept {
    uint32_t count{};
    const wf_status code = wf_brain_get_list(
        owner_, id_, key, values.data(), detail::length_of(values), &count);
    return {code, count};
}

inline Result<> Brain::set_list(uint32_t key, Span<const Value> values) const noexcept {
    const wf_status code = wf_brain_set_list(
        owner_, id_, key, values.data(), detail::length_of(values));
    return Result<>(code);
}

inline Result<> Brain::get_text_list(uint32_t key, std::vector<uint8_t> &bytes) const {
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(bytes, count);
        code = wf_brain_get_text_list(
            owner_, id_, key, bytes.data(), detail::length_of(bytes), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    bytes.resize(code == WF_STATUS_OK ? count : 0);
    return Result<>(code);
}

inline Result<uint32_t> Brain::get_text_list(uint32_t key, Span<uint8_t> bytes) const noexcept {
    uint32_t count{};
    const wf_status code = wf_brain_get_text_list(
        owner_, id_, key, bytes.data(), detail::length_of(bytes), &count);
    return {code, count};
}

inline Result<> Brain::set_text_list(uint32_t key, Span<const uint8_t> bytes) const noexcept {
    const wf_status code = wf_brain_set_text_list(
        owner_, id_, key, bytes.data(), detail::length_of(bytes));
    return Result<>(code);
}

inline Result<bool> Brain::is_due(float time_step) const noexcept {
    uint32_t due{};
    const wf_status code = wf_brain_is_due(owner_, id_, time_step, &due);
    return {code, due != 0};
}

inline Result<> WorldRef::get_action_events(std::vector<ActionEvent> &events) const {
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(events, count);
        code = wf_world_get_action_events(id_, events.data(), detail::length_of(events), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    events.resize(code == WF_STATUS_OK ? count : 0);
    return Result<>(code);
}

inline Result<uint32_t> WorldRef::get_action_events(Span<ActionEvent> events) const noexcept {
    uint32_t count{};
    const wf_status code = wf_world_get_action_events(
        id_, events.data(), detail::length_of(events), &count);
    return {code, count};
}

inline Result<ActionInfo> Action::get_info() const noexcept {
    ActionInfo info{};
    const wf_status code = wf_action_get_info(owner_, id_, &info);
    return {code, info};
}

inline Result<> Action::finish(bool succeeded) const noexcept {
    const wf_status code = wf_action_finish(owner_, id_, succeeded ? 1u : 0u);
    return Result<>(code);
}

inline Result<uint32_t> Brain::get_active_node() const noexcept {
    uint32_t node{};
    const wf_status code = wf_brain_get_active_node(owner_, id_, &node);
    return {code, node};
}

inline Result<std::string> Brain::get_active_path() const {
    std::string text;
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(text, count);
        code = wf_brain_get_active_path(owner_, id_, text.data(), detail::length_of(text), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    text.resize(code == WF_STATUS_OK ? count : 0);
    return {code, text.c_str()};
}

inline Result<uint32_t> Brain::get_active_path(Span<char> text) const noexcept {
    uint32_t count{};
    const wf_status code = wf_brain_get_active_path(
        owner_, id_, text.data(), detail::length_of(text), &count);
    return {code, count};
}

inline Result<std::string> Brain::describe() const {
    std::string text;
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(text, count);
        code = wf_brain_describe(owner_, id_, text.data(), detail::length_of(text), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    text.resize(code == WF_STATUS_OK ? count : 0);
    return {code, text.c_str()};
}

inline Result<uint32_t> Brain::describe(Span<char> text) const noexcept {
    uint32_t count{};
    const wf_status code = wf_brain_describe(
        owner_, id_, text.data(), detail::length_of(text), &count);
    return {code, count};
}

inline Result<> Brain::get_node_states(std::vector<NodeState> &states) const {
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(states, count);
        code = wf_brain_get_node_states(
            owner_, id_, states.data(), detail::length_of(states), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    states.resize(code == WF_STATUS_OK ? count : 0);
    return Result<>(code);
}

inline Result<uint32_t> Brain::get_node_states(Span<NodeState> states) const noexcept {
    uint32_t count{};
    const wf_status code = wf_brain_get_node_states(
        owner_, id_, states.data(), detail::length_of(states), &count);
    return {code, count};
}

inline Result<> Brain::get_plan(uint32_t planner, std::vector<uint32_t> &steps) const {
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(steps, count);
        code = wf_brain_get_plan(
            owner_, id_, planner, steps.data(), detail::length_of(steps), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    steps.resize(code == WF_STATUS_OK ? count : 0);
    return Result<>(code);
}

inline Result<uint32_t> Brain::get_plan(uint32_t planner, Span<uint32_t> steps) const noexcept {
    uint32_t count{};
    const wf_status code = wf_brain_get_plan(
        owner_, id_, planner, steps.data(), detail::length_of(steps), &count);
    return {code, count};
}

inline Result<> Brain::watch(bool enabled) const noexcept {
    const wf_status code = wf_brain_watch(owner_, id_, enabled ? 1u : 0u);
    return Result<>(code);
}

inline Result<std::string> Brain::get_report(uint32_t since) const {
    std::string text;
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(text, count);
        code = wf_brain_get_report(
            owner_, id_, since, text.data(), detail::length_of(text), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    text.resize(code == WF_STATUS_OK ? count : 0);
    return {code, text.c_str()};
}

inline Result<uint32_t> Brain::get_report(uint32_t since, Span<char> text) const noexcept {
    uint32_t count{};
    const wf_status code = wf_brain_get_report(
        owner_, id_, since, text.data(), detail::length_of(text), &count);
    return {code, count};
}

inline Result<BrainBuilder> BrainBuilder::create() noexcept {
    BrainBuilderId builder{};
    const wf_status code = wf_brain_builder_create(&builder);
    return {code, BrainBuilder(builder)};
}

inline Result<uint32_t> BrainBuilderRef::set_object(uint32_t object, Text key) const noexcept {
    uint32_t new_object{};
    const wf_status code = wf_brain_builder_set_object(id_, object, key.c_str(), &new_object);
    return {code, new_object};
}

inline Result<uint32_t> BrainBuilderRef::append_object(uint32_t object, Text key) const noexcept {
    uint32_t new_object{};
    const wf_status code = wf_brain_builder_append_object(id_, object, key.c_str(), &new_object);
    return {code, new_object};
}

inline Result<> BrainBuilderRef::set_text(uint32_t object, Text key, Text text) const noexcept {
    const wf_status code = wf_brain_builder_set_text(id_, object, key.c_str(), text.c_str());
    return Result<>(code);
}

inline Result<> BrainBuilderRef::append_text(uint32_t object, Text key, Text text) const noexcept {
    const wf_status code = wf_brain_builder_append_text(id_, object, key.c_str(), text.c_str());
    return Result<>(code);
}

inline Result<> BrainBuilderRef::set_value(
    uint32_t object, Text key, const Value &value) const noexcept {
    const wf_status code = wf_brain_builder_set_value(id_, object, key.c_str(), &value);
    return Result<>(code);
}

inline Result<BrainDefinition> BrainBuilderRef::build() const noexcept {
    BrainDefinitionId definition{};
    const wf_status code = wf_brain_builder_build(id_, &definition);
    return {code, BrainDefinition(definition)};
}

inline Result<Snapshot> WorldRef::take_snapshot() const noexcept {
    SnapshotId snapshot{};
    const wf_status code = wf_world_take_snapshot(id_, &snapshot);
    return {code, Snapshot(snapshot)};
}

inline Result<> WorldRef::retake_snapshot(SnapshotId snapshot) const noexcept {
    const wf_status code = wf_world_retake_snapshot(id_, snapshot);
    return Result<>(code);
}

inline Result<> WorldRef::restore(SnapshotId snapshot) const noexcept {
    const wf_status code = wf_world_restore(id_, snapshot);
    return Result<>(code);
}

inline Result<uint64_t> SnapshotRef::get_tick() const noexcept {
    uint64_t tick{};
    const wf_status code = wf_snapshot_get_tick(id_, &tick);
    return {code, tick};
}

inline Result<> SnapshotRef::to_bytes(std::vector<uint8_t> &bytes) const {
    uint32_t count{};
    wf_status code;
    do {
        detail::make_room(bytes, count);
        code = wf_snapshot_to_bytes(id_, bytes.data(), detail::length_of(bytes), &count);
    } while (code == WF_STATUS_BUFFER_TOO_SMALL);
    bytes.resize(code == WF_STATUS_OK ? count : 0);
    return Result<>(code);
}

inline Result<uint32_t> SnapshotRef::to_bytes(Span<uint8_t> bytes) const noexcept {
    uint32_t count{};
    const wf_status code = wf_snapshot_to_bytes(
        id_, bytes.data(), detail::length_of(bytes), &count);
    return {code, count};
}

inline Result<Snapshot> Snapshot::from_bytes(
    Span<const uint8_t> bytes, uint32_t worker_threads) noexcept {
    SnapshotId snapshot{};
    const wf_status code = wf_snapshot_from_bytes(
        bytes.data(), detail::length_of(bytes), worker_threads, &snapshot);
    return {code, Snapshot(snapshot)};
}

} // namespace wayfold

#endif
