#include "support.h"

static void point_queries_match_the_geometry_of_a_surface_that_has_moved(void) {
    scene s = yard(0);
    wf_pose pose = {{100, 7, 0}, {0, 0, 0, 1}};
    OK(wf_surface_set_pose(s.world, s.surface, &pose));
    DEFAULT(query_settings, query);
    wf_vec3 places[] = {{120, 8, 19}, {0, 0, 0}, {120, 7, 15}};
    wf_point points[3];
    wf_surface surfaces[3];
    OK(wf_query_nearest_points(s.world, places, 3, &query, points, surfaces));
    NEAR(distance(points[0].position, V(120, 7, 18)), 0, 1e-3);
    CHECK(points[0].found && surfaces[0].id == s.surface.id && !points[1].found && !surfaces[1].id);

    wf_hit hits[3];
    OK(wf_query_nearest_walls(s.world, places + 1, 2, 5, &query, hits));
    CHECK(!hits[0].found && hits[1].found && hits[1].blocked);
    NEAR(hits[1].distance, 3, 1e-3);
    NEAR(distance(hits[1].normal, V(0, 0, -1)), 0, 1e-3);

    wf_segment segments[] = {
        {{115, 7, 8}, {125, 7, 28}}, {{102, 7, 2}, {105, 7, 6}}, {{0, 0, 0}, {102, 7, 2}}};
    OK(wf_query_raycasts(s.world, segments, 3, &query, hits));
    NEAR(distance(hits[0].position, V(120, 7, 18)), 0, 0.01);
    NEAR(hits[1].distance, 5, 1e-3);
    CHECK(hits[0].blocked && hits[1].found && !hits[1].blocked && !hits[2].found);

    OK(wf_query_move_along(s.world, segments, 3, &query, points));
    NEAR(distance(points[0].position, V(125, 7, 18)), 0, 0.01);
    uint32_t flags[3];
    OK(wf_query_reachable(s.world, segments, 3, &query, flags));
    CHECK(flags[0] == 1 && flags[1] == 1 && flags[2] == 0);
}

static void random_points_lie_on_the_mesh_and_follow_from_their_seed(void) {
    scene s = yard(0);
    DEFAULT(query_settings, query);
    wf_point all[200], again[200];
    wf_random first = {9}, second = {9};
    OK(wf_query_random_points(s.world, &first, 200, &query, all));
    OK(wf_query_random_points(s.world, &second, 50, &query, again));
    OK(wf_query_random_points(s.world, &second, 150, &query, again + 50));
    CHECK(memcmp(all, again, sizeof all) == 0 && first.state == second.state && first.state != 9);
    OK(wf_query_random_points_near(s.world, V(5, 0, 5), 3, &first, 200, &query, again));
    int on_the_left = 0;
    for (int i = 0; i < 200; i++) {
        wf_vec3 at = all[i].position;
        CHECK(all[i].found && !(fabs(at.x - 20) < 10 && fabs(at.z - 20) < 2));
        CHECK(again[i].found && distance(again[i].position, V(5, 0, 5)) <= 3.01);
        on_the_left += at.x < 20;
    }
    NEAR(on_the_left, 100, 30);
}

static void single_batch_and_job_give_the_shortest_path_and_a_short_buffer_loses_nothing(void) {
    scene s = yard(2);
    DEFAULT(query_settings, query);
    wf_segment pairs[] = {
        {{1, 0, 1}, {4, 0, 5}}, {{-90, 0, 0}, {1, 0, 1}}, {{19, 0, 5}, {19, 0, 35}}};
    wf_path one, batch[3] = {{0}}, fetched[3];
    wf_path_point corners[4], points[6] = {{{0, 0, 0}, 0, {0}}}, fetched_points[6];
    uint32_t count, path_count;
    OK(wf_query_path(s.world, pairs[2].start, pairs[2].end, &query, &one, corners, 4, &count));
    CHECK(one.status == WF_PATH_STATUS_COMPLETE && count == 4 && one.point_count == 4);
    NEAR(one.length, 35.623, 1e-3);
    NEAR(distance(corners[1].position, V(10, 0, 18)), 0, 1e-3);

    REFUSED(BUFFER_TOO_SMALL, "needs 6",
            wf_query_paths(s.world, pairs, 3, &query, batch, points, 5, &count));
    CHECK(count == 6 && batch[0].point_count == 0 && points[0].position.x == 0);
    OK(wf_query_paths(s.world, pairs, 3, &query, batch, points, 6, &count));
    NEAR(batch[0].length, 5, 1e-3);
    CHECK(batch[1].status == WF_PATH_STATUS_START_OFF_MESH && batch[1].point_count == 0);
    CHECK(batch[2].first_point == 2 && memcmp(points + 2, corners, sizeof corners) == 0);

    wf_job job;
    OK(wf_query_start_paths(s.world, pairs, 3, &query, &job));
    OK(wf_job_wait(s.world, job));
    count = 0;
    REFUSED(BUFFER_TOO_SMALL, "paths",
            wf_job_get_paths(s.world, job, NULL, 0, &path_count, NULL, 0, &count));
    CHECK(path_count == 3 && count == 6);
    OK(wf_job_get_paths(s.world, job, fetched, 3, &path_count, fetched_points, 6, &count));
    CHECK(memcmp(fetched, batch, sizeof batch) == 0 &&
          memcmp(fetched_points, points, sizeof points) == 0);
    OK(wf_job_release(s.world, job));
    REFUSED(INVALID_HANDLE, "stale",
            wf_job_get_paths(s.world, job, fetched, 3, &path_count, NULL, 0, NULL));
    OK(wf_world_destroy(s.world));
}

static void a_filter_prices_and_closes_areas(void) {
    scene s = empty_scene(0);
    add_rectangle(s, -5, -5, 105, 20, 0);
    add_rectangle(s, -5, 10, 105, 12, 3);
    bake_for(s, 0);
    DEFAULT(query_settings, query);
    wf_path path;
    query.search.area_costs[3] = 0.25f;
    OK(wf_query_path(s.world, V(0, 0, 0), V(100, 0, 0), &query, &path, NULL, 0, NULL));
    NEAR(path.cost, 44.365, 0.02 * 44.365);
    query.search.area_mask = ~(1u << 3);
    OK(wf_query_path(s.world, V(0, 0, 0), V(0, 0, 18), &query, &path, NULL, 0, NULL));
    CHECK(path.status == WF_PATH_STATUS_UNREACHABLE);
}

static void a_link_is_marked_on_paths_while_it_is_open(void) {
    scene s = empty_scene(0);
    add_rectangle(s, 0, 0, 100, 10, 0);
    bake_for(s, 0);
    wf_link link, loose;
    DEFAULT(link_settings, settings);
    DEFAULT(query_settings, query);
    settings.start = V(2, 0, 5);
    settings.end = V(98, 0, 5);
    settings.has_cost = 1;
    OK(wf_link_add(s.world, s.surface, s.surface, &settings, &link));
    settings.end = V(200, 0, 5);
    OK(wf_link_add(s.world, s.surface, s.surface, &settings, &loose));
    OK(wf_surface_rebuild(s.world, s.surface));
    uint32_t start, end, count;
    OK(wf_link_get_attachment(s.world, loose, 0, &start, &end));
    CHECK(start == 1 && end == 0);

    wf_path path;
    wf_path_point points[4];
    OK(wf_query_path(s.world, V(5, 0, 5), V(95, 0, 5), &query, &path, points, 4, &count));
    NEAR(path.cost, 6, 1e-3);
    for (int i = 0; i < 4; i++) {
        CHECK(points[i].flags == (i == 1 ? WF_PATH_POINT_LINK : 0));
        CHECK(points[i].link.id == (i == 1 ? link.id : 0));
    }
    for (uint32_t enabled = 0; enabled < 2; enabled++) {
        OK(wf_link_set_enabled(s.world, link, enabled));
        NEAR(path_between(s, V(95, 0, 5), V(5, 0, 5)).cost, enabled ? 6 : 90, 1e-3);
    }
    OK(wf_link_remove(s.world, link));
    NEAR(path_between(s, V(5, 0, 5), V(95, 0, 5)).cost, 90, 1e-3);
}

static void an_expansion_budget_holds_through_single_batch_job_and_crowd(void) {
    // Walls from either side in turn, so that a path has to wind.
    static uint8_t cells[80][40];
    for (int z = 3; z < 78; z += 4) memset(&cells[z][z % 8 == 3 ? 0 : 4], WF_BLOCKED_CELL, 36);
    scene s = empty_scene(1);
    wf_source source;
    DEFAULT(source_settings, grid);
    OK(wf_source_add_grid(s.world, s.surface, 40, 80, 1, cells[0], sizeof cells, &grid, &source));
    bake_for(s, 0.5f);
    wf_segment pair = {{1, 0, 1}, {20, 0, 78}};
    wf_path unlimited = path_between(s, pair.start, pair.end);
    CHECK(unlimited.status == WF_PATH_STATUS_COMPLETE && unlimited.expansions > 30);

    for (uint32_t budget = 0; budget <= 30; budget += 5) {
        DEFAULT(query_settings, query);
        query.search.expansion_budget = budget;
        wf_path paths[3];
        wf_job job;
        uint32_t count;
        OK(wf_query_path(s.world, pair.start, pair.end, &query, &paths[0], NULL, 0, NULL));
        OK(wf_query_paths(s.world, &pair, 1, &query, &paths[1], NULL, 0, NULL));
        OK(wf_query_start_paths(s.world, &pair, 1, &query, &job));
        OK(wf_job_wait(s.world, job));
        OK(wf_job_get_paths(s.world, job, &paths[2], 1, &count, NULL, 0, NULL));
        for (int i = 0; i < 3; i++) {
            CHECK(paths[i].status == WF_PATH_STATUS_BUDGET_EXHAUSTED &&
                  paths[i].expansions <= budget);
        }

        wf_agent agent;
        DEFAULT(agent_settings, settings);
        settings.search = query.search;
        OK(wf_agent_add(s.world, s.surface, pair.start, &settings, &agent));
        OK(wf_agent_go_to(s.world, agent, pair.end));
        uint32_t searches = 0;
        for (int step = 0; step < 600; step++) {
            wf_statistics work;
            OK(wf_world_step(s.world, 0.05f));
            OK(wf_world_get_statistics(s.world, &work, sizeof work));
            CHECK(work.expansions <= (uint64_t)budget * work.searches && work.searches <= 1);
            searches += work.searches;
        }
        CHECK(searches > 0);
        OK(wf_agent_remove(s.world, agent));
    }
    OK(wf_world_destroy(s.world));
}

static void a_query_and_an_agent_keep_a_clearance_that_was_not_baked(void) {
    scene s = yard(0);
    DEFAULT(query_settings, query);
    query.clearance = 2;
    wf_vec3 by_the_hole = {20, 0, 17.5f};
    wf_point point;
    wf_surface surface;
    OK(wf_query_nearest_points(s.world, &by_the_hole, 1, &query, &point, &surface));
    NEAR(distance(point.position, V(20, 0, 16)), 0, 1e-3);
    OK(wf_surface_keep_clearances(s.world, s.surface, 0, &query.clearance, 1));
    OK(wf_query_nearest_points(s.world, &by_the_hole, 1, &query, &point, &surface));
    NEAR(distance(point.position, V(20, 0, 16)), 0, 1e-3);
    query.clearance = -1;
    REFUSED(INVALID_ARGUMENT, "clearances[0]",
            wf_surface_keep_clearances(s.world, s.surface, 0, &query.clearance, 1));
    REFUSED(INVALID_ARGUMENT, "clearance",
            wf_query_nearest_points(s.world, &by_the_hole, 1, &query, &point, &surface));

    wf_agent agent;
    DEFAULT(agent_settings, settings);
    settings.radius = 1.5f;
    OK(wf_agent_add(s.world, s.surface, by_the_hole, &settings, &agent));
    NEAR(state_of(s, agent).position.z, 16.5, 1e-3);
    settings.keeps_radius = 0;
    OK(wf_agent_add(s.world, s.surface, by_the_hole, &settings, &agent));
    NEAR(state_of(s, agent).position.z, 17.5, 1e-3);
    settings.clearance = 1;
    OK(wf_agent_add(s.world, s.surface, by_the_hole, &settings, &agent));
    NEAR(state_of(s, agent).position.z, 17, 1e-3);
    OK(wf_world_destroy(s.world));
}

int main(void) {
    point_queries_match_the_geometry_of_a_surface_that_has_moved();
    random_points_lie_on_the_mesh_and_follow_from_their_seed();
    single_batch_and_job_give_the_shortest_path_and_a_short_buffer_loses_nothing();
    a_filter_prices_and_closes_areas();
    a_query_and_an_agent_keep_a_clearance_that_was_not_baked();
    a_link_is_marked_on_paths_while_it_is_open();
    an_expansion_budget_holds_through_single_batch_job_and_crowd();
}
