#include "support.h"

#define PI 3.14159265358979

static const uint32_t QUAD[] = {0, 1, 2, 0, 2, 3}, QUAD_DOWN[] = {0, 2, 1, 0, 3, 2};

// From the origin to x = width and z = depth, where it has risen by `rise`.
static void add_quad(scene s, float width, float depth, float rise, const uint32_t *indices,
                     const wf_source_settings *settings) {
    wf_vec3 corners[] = {{0, 0, 0}, {0, rise, depth}, {width, rise, depth}, {width, 0, 0}};
    wf_source source;
    OK(wf_source_add_mesh(s.world, s.surface, corners, 4, indices, 6, settings, &source));
}

static wf_point ground_at(scene s, wf_vec3 position) {
    wf_point point;
    DEFAULT(query_settings, query);
    query.search.snap_distance = 1;
    OK(wf_query_ground(s.world, &position, 1, &query, &point));
    return point;
}

// A floor with a pillar, on a surface at `position` that is turned about y.
static scene placed_level(wf_vec3 position, double degrees, wf_pose *pose) {
    scene s = empty_scene(0);
    double angle = degrees * PI / 180;
    float cosine = cos(angle), sine = sin(angle);
    *pose = (wf_pose){position, {0, sin(angle / 2), 0, cos(angle / 2)}};
    OK(wf_surface_set_pose(s.world, s.surface, pose));
    DEFAULT(source_settings, settings);
    settings.transform = (wf_transform){{cosine, 0, -sine}, {0, 1, 0}, {sine, 0, cosine}, position};
    add_quad(s, 40, 24, 0, QUAD, &settings);
    wf_vec3 pillar[] = {{5.1f, 0, 5.1f}, {11.1f, 0, 5.1f}, {5.1f, 0, 9.1f},
                        {5.1f, 3, 5.1f}, {11.1f, 3, 5.1f}, {5.1f, 3, 9.1f}};
    wf_source source;
    OK(wf_source_add_convex_hull(s.world, s.surface, pillar, 6, &settings, &source));
    return s;
}

static void a_moved_and_turned_surface_gets_the_same_mesh_as_at_the_origin(void) {
    wf_pose pose;
    scene home = placed_level(V(0, 0, 0), 0, &pose),
          away = placed_level(V(500, 20, -300), 30, &pose);
    DEFAULT(bake_settings, settings);
    settings.volume = WF_BAKE_VOLUME_LOCAL;
    settings.build_bounds = (wf_local_bounds){{2, -1, 2}, {38, 5, 20}};
    OK(wf_surface_bake(home.world, home.surface, &settings, NULL, 0));
    wf_navmesh expected = navmesh_of(home, 0);
    CHECK(info_of(expected).bounds.min.x == 2 && info_of(expected).bounds.max.z == 20);

    OK(wf_surface_bake(away.world, away.surface, &settings, NULL, 0));
    CHECK(same_bytes(navmesh_of(away, 0), expected));
    settings.volume = WF_BAKE_VOLUME_SEPARATE;
    OK(wf_bounds_to_world(&settings.build_bounds, &pose, &settings.collect_bounds));
    NEAR(settings.collect_bounds.max.x, 500 + 38 * cos(PI / 6) + 20 * sin(PI / 6), 1e-3);
    OK(wf_surface_bake(away.world, away.surface, &settings, NULL, 0));
    CHECK(same_bytes(navmesh_of(away, 0), expected));
}

static void world_bounds_passed_as_local_are_recognised(void) {
    wf_pose pose;
    scene s = placed_level(V(500, 20, -300), 30, &pose);
    DEFAULT(bake_settings, settings);
    settings.volume = WF_BAKE_VOLUME_SEPARATE;
    settings.collect_bounds = (wf_world_bounds){{450, -30, -350}, {550, 70, -250}};
    settings.build_bounds = (wf_local_bounds){{450, -30, -350}, {550, 70, -250}};
    REFUSED(EMPTY_BAKE, "World bounds seem to have been passed as local",
            wf_surface_bake(s.world, s.surface, &settings, NULL, 0));
    CHECK(message_has("world bounds [450, -30, -350] to [550, 70, -250]"));
    CHECK(message_has("local bounds [450, -30, -350] to [550, 70, -250]"));
    CHECK(surface_info(s).version == 0);

    OK(wf_bounds_to_local(&settings.collect_bounds, &pose, &settings.build_bounds));
    NEAR(settings.build_bounds.max.x, 50 * (cos(PI / 6) + sin(PI / 6)), 1e-3);
    OK(wf_surface_bake(s.world, s.surface, &settings, NULL, 0));
}

static void an_empty_bake_names_its_cause_blocking_or_as_a_job(void) {
    const char *causes[] = {"no sources", "too steep", "facing down", "eroded", "no headroom"};
    DEFAULT(bake_settings, settings);
    for (int cause = 0; cause < 5; cause++) {
        scene s = empty_scene(1);
        DEFAULT(source_settings, source);
        if (cause > 0) {
            add_quad(s, cause == 3 ? 0.7f : 9, 9, cause == 1 ? 18 : 0,
                     cause == 2 ? QUAD_DOWN : QUAD, &source);
        }
        source.transform.origin.y = 1.5f;
        if (cause == 4) add_quad(s, 9, 9, 0, QUAD_DOWN, &source);
        REFUSED(EMPTY_BAKE, causes[cause], wf_surface_bake(s.world, s.surface, &settings, NULL, 0));

        wf_job job;
        wf_job_status status;
        char text[WF_MESSAGE_CAPACITY];
        uint32_t count;
        OK(wf_surface_start_bake(s.world, s.surface, &settings, NULL, 0, &job));
        REFUSED(EMPTY_BAKE, causes[cause], wf_job_wait(s.world, job));
        OK(wf_job_poll(s.world, job, &status, NULL));
        CHECK(status == WF_JOB_STATUS_FAILED && surface_info(s).failure == WF_STATUS_EMPTY_BAKE);
        OK(wf_surface_get_failure(s.world, s.surface, text, sizeof text, &count));
        CHECK(strstr(text, causes[cause]) && count == strlen(text) + 1);
        OK(wf_world_destroy(s.world));
    }
}

static void an_oversized_or_broken_mesh_is_refused(void) {
    scene s = empty_scene(0);
    wf_source source;
    wf_vec3 corners[] = {{0, 0, 0}, {0, 0, 9}, {9, NAN, 9}, {9, 0, 0}};
    DEFAULT(source_settings, settings);
    REFUSED(INVALID_ARGUMENT, "vertex 2 is [9, NaN, 9]",
            wf_source_add_mesh(s.world, s.surface, corners, 4, QUAD, 6, &settings, &source));
    corners[2].y = 0;
    REFUSED(INVALID_ARGUMENT, "triangle 1 has index 3",
            wf_source_add_mesh(s.world, s.surface, corners, 3, QUAD, 6, &settings, &source));
    REFUSED(INVALID_ARGUMENT, "index_count is 5",
            wf_source_add_mesh(s.world, s.surface, corners, 4, QUAD, 5, &settings, &source));
    CHECK(!surface_info(s).is_outdated);

    settings.transform = (wf_transform){{4400, 0, 0}, {0, 4400, 0}, {0, 0, 4400}, {0, 0, 0}};
    add_quad(s, 48, 48, 0, QUAD, &settings);
    DEFAULT(bake_settings, bake);
    bake.cell_size = 0.05f;
    REFUSED(LIMIT_EXCEEDED, "too large for cell size 0.05",
            wf_surface_bake(s.world, s.surface, &bake, NULL, 0));
}

static void each_solid_takes_its_own_ground_away_and_gives_it_back(void) {
    scene s = empty_scene(0);
    wf_source sphere, capsule, cylinder;
    DEFAULT(source_settings, settings);
    settings.winding = WF_WINDING_REVERSED;
    add_quad(s, 40, 20, 0, QUAD_DOWN, &settings);
    settings.transform.origin = V(8, 0, 10);
    OK(wf_source_add_sphere(s.world, s.surface, 4, &settings, &sphere));
    settings.transform.origin = V(20, 0, 10);
    OK(wf_source_add_capsule(s.world, s.surface, 2, 12, &settings, &capsule));
    settings.transform.origin = V(32, 0, 10);
    OK(wf_source_add_cylinder(s.world, s.surface, 3, 10, &settings, &cylinder));
    bake_for(s, 0.5f);
    const float centres[] = {8, 20, 32}, radii[] = {4, 2, 3}, tops[] = {4, 6, 5};
    for (int i = 0; i < 3; i++) {
        CHECK(!ground_at(s, V(centres[i], 0, 10 + radii[i])).found);
        CHECK(ground_at(s, V(centres[i], 0, 11.5f + radii[i])).found);
        NEAR(ground_at(s, V(centres[i], tops[i], 10)).position.y, tops[i], 0.1);
    }

    wf_transform aside = moved_to(V(100, 0, 0));
    OK(wf_source_remove(s.world, sphere));
    OK(wf_source_remove(s.world, cylinder));
    OK(wf_source_set_transform(s.world, capsule, &aside));
    CHECK(surface_info(s).is_outdated && !ground_at(s, V(20, 0, 10)).found);
    OK(wf_surface_rebuild(s.world, s.surface));
    CHECK(surface_info(s).version == 2 && !surface_info(s).is_outdated);
    for (int i = 0; i < 3; i++) CHECK(ground_at(s, V(centres[i], 0, 10)).found);
    CHECK(ground_at(s, V(100, 6, 0)).found);
}

static void terrain_keeps_its_heights_and_volumes_mark_or_remove_it(void) {
    scene s = empty_scene(0);
    float heights[3][5];
    wf_source source;
    for (int i = 0; i < 15; i++) heights[i / 5][i % 5] = 1.0f * (i % 5) + 0.5f * (i / 5);
    DEFAULT(source_settings, settings);
    OK(wf_source_add_heightfield(s.world, s.surface, 5, 3, (wf_vec2){8, 5}, heights[0], 15,
                                 &settings, &source));
    settings.role = WF_ROLE_AREA_VOLUME;
    settings.area = 7;
    settings.transform.origin = V(8, 0, 5);
    OK(wf_source_add_cuboid(s.world, s.surface, V(2, 9, 2), &settings, &source));
    settings.role = WF_ROLE_REMOVAL_VOLUME;
    settings.transform.origin = V(16, 0, 5);
    OK(wf_source_add_cuboid(s.world, s.surface, V(2, 9, 2), &settings, &source));
    bake_for(s, 0.5f);

    NEAR(ground_at(s, V(28, 4, 3)).position.y, 28 / 8.0 + 3 / 10.0, 0.05);
    CHECK(!ground_at(s, V(16, 2.5f, 5)).found);
    wf_vec3 places[] = {{8, 1.5f, 5}, {28, 4, 3}, {90, 0, 0}};
    uint32_t areas[3];
    DEFAULT(query_settings, query);
    OK(wf_query_areas(s.world, places, 3, &query, areas));
    CHECK(areas[0] == 7 && areas[1] == 0 && areas[2] == WF_NONE);
}

static void each_size_of_one_bake_takes_the_gap_that_it_fits(void) {
    scene s = empty_scene(0);
    uint8_t cells[20][30] = {{0}};
    for (int x = 0; x < 30; x++) {
        cells[10][x] = (x >= 4 && x < 6) || (x >= 24 && x < 27) ? 0 : WF_BLOCKED_CELL;
    }
    wf_source source;
    wf_agent_size sizes[3];
    DEFAULT(source_settings, grid);
    DEFAULT(bake_settings, settings);
    DEFAULT(query_settings, query);
    OK(wf_source_add_grid(s.world, s.surface, 30, 20, 1, cells[0], sizeof cells, &grid, &source));
    for (int i = 0; i < 3; i++) {
        OK(wf_default_agent_size(&sizes[i], sizeof sizes[i]));
        sizes[i].radius = 0.5f + 0.6f * i;
    }
    OK(wf_surface_bake(s.world, s.surface, &settings, sizes, 3));
    CHECK(surface_info(s).agent_types == 3 &&
          info_of(navmesh_of(s, 1)).agent_radius == sizes[1].radius);
    wf_path paths[3];
    for (; query.agent_type < 3; query.agent_type++) {
        OK(wf_query_path(s.world, V(5, 0, 3), V(5, 0, 17), &query, &paths[query.agent_type], NULL,
                         0, NULL));
    }
    NEAR(paths[0].length, 14, 1e-3);
    CHECK(paths[1].status == WF_PATH_STATUS_COMPLETE && paths[1].length > 40);
    CHECK(paths[2].status == WF_PATH_STATUS_UNREACHABLE);
}

static void a_ledge_gets_drops_and_jumps_when_they_are_asked_for(void) {
    scene s = empty_scene(0);
    add_block(s, V(0, -1, 0), V(20, 0, 10));
    add_block(s, V(0, 0, 0), V(8, 2.5f, 10));
    DEFAULT(bake_settings, settings);
    wf_generated_link links[32];
    uint32_t count;
    for (settings.generate_links = 0; settings.generate_links < 2; settings.generate_links++) {
        OK(wf_surface_bake(s.world, s.surface, &settings, NULL, 0));
        OK(wf_surface_get_generated_links(s.world, s.surface, 0, links, COUNT(links), &count));
        CHECK((count > 0) == settings.generate_links);
    }
    for (uint32_t i = 0; i < count; i++) {
        NEAR(links[i].start.y - links[i].end.y, 2.5, 0.05);
        CHECK(!links[i].two_way);
    }
    CHECK(path_between(s, V(4, 2.5f, 5), V(15, 0, 5)).status == WF_PATH_STATUS_COMPLETE);
    CHECK(path_between(s, V(15, 0, 5), V(4, 2.5f, 5)).status == WF_PATH_STATUS_UNREACHABLE);

    settings.jump_height = 3;
    OK(wf_surface_bake(s.world, s.surface, &settings, NULL, 0));
    OK(wf_surface_get_generated_links(s.world, s.surface, 0, links, COUNT(links), &count));
    CHECK(count > 0 && links[0].two_way && links[0].arc_height > 1);
    CHECK(path_between(s, V(15, 0, 5), V(4, 2.5f, 5)).status == WF_PATH_STATUS_COMPLETE);
}

static void obstacles_carve_their_own_area(void) {
    scene s = yard(1);
    wf_obstacle box, pillar, wedge;
    wf_vec3 points[] = {{0, -1, 0}, {4, -1, 0}, {0, -1, 3}, {0, 1, 0}, {4, 1, 0}, {0, 1, 3}};
    DEFAULT(obstacle_settings, settings);
    settings.transform.origin = V(5, 0, 5);
    OK(wf_obstacle_add_cuboid(s.world, s.surface, V(1, 1, 2), &settings, &box));
    settings.transform.origin = V(15, 0, 5);
    OK(wf_obstacle_add_cylinder(s.world, s.surface, 2, 3, &settings, &pillar));
    settings.transform.origin = V(25, 0, 5);
    OK(wf_obstacle_add_convex_hull(s.world, s.surface, points, 6, &settings, &wedge));
    wf_job job;
    OK(wf_surface_start_rebuild(s.world, s.surface, &job));
    OK(wf_job_wait(s.world, job));
    NEAR(walkable_area(s), 1520 - 8 - 12 * 4 * tan(PI / 12) - 6, 0.1);
    NEAR(info_of(navmesh_of(s, 0)).walkable_area, 1520, 1e-3);
    CHECK(surface_info(s).tiles_rebuilt == 1);

    wf_transform half_off = moved_to(V(0, 0, 5));
    OK(wf_obstacle_set_transform(s.world, box, &half_off));
    OK(wf_obstacle_remove(s.world, pillar));
    OK(wf_surface_rebuild(s.world, s.surface));
    NEAR(walkable_area(s), 1520 - 4 - 6, 0.1);
    OK(wf_world_destroy(s.world));
}

static void a_bake_is_spread_over_steps_and_a_second_follows_it(void) {
    scene s;
    DEFAULT(world_settings, world);
    DEFAULT(surface_settings, surface);
    DEFAULT(bake_settings, settings);
    world.work_budget = 0;
    REFUSED(INVALID_ARGUMENT, "work_budget", wf_world_create(&world, &s.world));
    world.work_budget = 100;
    world.spread_jobs = 1;
    OK(wf_world_create(&world, &s.world));
    OK(wf_surface_add(s.world, &surface, &s.surface));
    add_block(s, V(0, -1, 0), V(60, 0, 60));

    wf_job first, second;
    wf_job_status status;
    OK(wf_surface_start_bake(s.world, s.surface, &settings, NULL, 0, &first));
    OK(wf_world_step(s.world, 0.1f));
    OK(wf_surface_start_bake(s.world, s.surface, &settings, NULL, 0, &second));
    OK(wf_job_poll(s.world, first, &status, NULL));
    CHECK(status == WF_JOB_STATUS_RUNNING);
    OK(wf_job_wait(s.world, second));
    OK(wf_job_poll(s.world, first, &status, NULL));
    CHECK(status == WF_JOB_STATUS_DONE && surface_info(s).version == 2);
    OK(wf_world_destroy(s.world));
}

static void in_lockstep_a_job_takes_effect_on_its_step_unless_it_is_cancelled(void) {
    scene s;
    DEFAULT(world_settings, world);
    DEFAULT(surface_settings, surface);
    DEFAULT(bake_settings, settings);
    world.worker_threads = world.lockstep = 1;
    world.lockstep_delay = 3;
    OK(wf_world_create(&world, &s.world));
    OK(wf_surface_add(s.world, &surface, &s.surface));
    add_block(s, V(0, -1, 0), V(20, 0, 20));

    wf_job job;
    wf_job_status status;
    float progress;
    OK(wf_surface_start_bake(s.world, s.surface, &settings, NULL, 0, &job));
    OK(wf_job_cancel(s.world, job));
    run_for(s, 0.1f);
    OK(wf_job_poll(s.world, job, &status, NULL));
    CHECK(status == WF_JOB_STATUS_CANCELLED && surface_info(s).version == 0);
    REFUSED(CANCELLED, "cancelled", wf_job_wait(s.world, job));

    OK(wf_surface_start_bake(s.world, s.surface, &settings, NULL, 0, &job));
    for (int step = 1; step <= 3; step++) {
        OK(wf_world_step(s.world, 0.1f));
        OK(wf_job_poll(s.world, job, &status, &progress));
        CHECK(status == (step < 3 ? WF_JOB_STATUS_RUNNING : WF_JOB_STATUS_DONE));
        CHECK(progress >= 0 && progress <= 1);
    }
    CHECK(progress == 1 && surface_info(s).version == 1);

    OK(wf_surface_start_bake(s.world, s.surface, &settings, NULL, 0, &job));
    OK(wf_job_release(s.world, job));
    REFUSED(INVALID_HANDLE, "stale", wf_job_cancel(s.world, job));
    run_for(s, 0.1f);
    CHECK(surface_info(s).version == 2);
    OK(wf_world_destroy(s.world));
}

static void without_automatic_rebuilds_an_edit_waits(void) {
    scene s = yard(0);
    wf_surface_settings settings;
    for (uint32_t automatic = 0; automatic < 2; automatic++) {
        OK(wf_surface_get_settings(s.world, s.surface, &settings, sizeof settings));
        CHECK(settings.automatic_rebuild != automatic && settings.path_budget == 77 * automatic);
        settings.automatic_rebuild = automatic;
        settings.path_budget = 77;
        OK(wf_surface_set_settings(s.world, s.surface, &settings));
        if (!automatic) add_rectangle(s, 40, 0, 50, 10, 0);
        run_for(s, 0.1f);
        NEAR(walkable_area(s), 1520 + 100 * automatic, 1e-3);
    }
}

int main(void) {
    a_moved_and_turned_surface_gets_the_same_mesh_as_at_the_origin();
    world_bounds_passed_as_local_are_recognised();
    an_empty_bake_names_its_cause_blocking_or_as_a_job();
    an_oversized_or_broken_mesh_is_refused();
    each_solid_takes_its_own_ground_away_and_gives_it_back();
    terrain_keeps_its_heights_and_volumes_mark_or_remove_it();
    each_size_of_one_bake_takes_the_gap_that_it_fits();
    a_ledge_gets_drops_and_jumps_when_they_are_asked_for();
    obstacles_carve_their_own_area();
    a_bake_is_spread_over_steps_and_a_second_follows_it();
    in_lockstep_a_job_takes_effect_on_its_step_unless_it_is_cancelled();
    without_automatic_rebuilds_an_edit_waits();
}
