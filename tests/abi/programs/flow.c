// Cost grids, footprints, fields and their followers.

#include "support.h"

enum { SIDE = 40 };

static wf_grid open_grid(scene s) {
    static uint8_t costs[SIDE * SIDE];
    wf_grid grid;
    wf_grid_layout layout = {{0, 0, 0}, 1, SIDE, SIDE};
    memset(costs, 1, sizeof costs);
    OK(wf_grid_add(s.world, s.surface, &layout, costs, COUNT(costs), &grid));
    return grid;
}

static wf_field field_on(scene s, wf_grid grid) {
    wf_field field;
    DEFAULT(grid_field_settings, settings);
    OK(wf_field_add_on_grid(s.world, grid, &settings, &field));
    return field;
}

static void finish(scene s, wf_job job) {
    OK(wf_job_wait(s.world, job));
    OK(wf_job_release(s.world, job));
}

static void lead_to(scene s, wf_field field, wf_vec3 goal) {
    wf_job job;
    OK(wf_field_start_to_points(s.world, field, &goal, 1, &job));
    finish(s, job);
}

static wf_flow_sample sample_at(scene s, wf_field field, wf_vec3 position) {
    wf_flow_sample sample;
    OK(wf_field_sample(s.world, field, &position, 1, &sample));
    return sample;
}

static wf_field_info field_info(scene s, wf_field field) {
    wf_field_info info;
    OK(wf_field_get_info(s.world, field, &info, sizeof info));
    return info;
}

static wf_footprint add_square(scene s, wf_grid grid, wf_vec3 centre, float half) {
    wf_footprint footprint;
    DEFAULT(footprint_shape, shape);
    shape.centre = centre;
    shape.half_extents = (wf_vec2){half, half};
    OK(wf_footprint_add(s.world, grid, &shape, NULL, 0, &footprint));
    return footprint;
}

static uint8_t cost_of(scene s, wf_grid grid, uint32_t column, uint32_t row) {
    uint8_t cost;
    OK(wf_grid_get_costs(s.world, grid, (wf_cell_range){column, row, 1, 1}, &cost, 1));
    return cost;
}

static void grids_come_from_arrays_tiles_and_navmeshes(void) {
    scene s = yard(0);
    wf_grid tiled, sampled;
    wf_grid_layout layout = {{0, 0, 0}, 16, 3, 1};
    uint32_t tiles[] = {2, 0, 1};
    uint8_t tile_costs[] = {1, 0, 7}, mud = 9;
    OK(wf_grid_add_from_tiles(s.world, (wf_surface){0}, &layout, tiles, 3, tile_costs, 3, &tiled));
    CHECK(cost_of(s, tiled, 0, 0) == 7 && cost_of(s, tiled, 2, 0) == 0);
    OK(wf_grid_set_costs(s.world, tiled, (wf_cell_range){2, 0, 1, 1}, &mud, 1));
    CHECK(cost_of(s, tiled, 2, 0) == 9);

    DEFAULT(query_settings, query);
    query.surface = s.surface;
    OK(wf_grid_add_from_navmesh(s.world, 0.5f, 0, &query, &sampled));
    OK(wf_grid_get_layout(s.world, sampled, &layout));
    CHECK(layout.cell_size == 0.5f && layout.width >= 80);
    CHECK(cost_of(s, sampled, 40, 40) == 0 && cost_of(s, sampled, 40, 20) == 1);

    /* A footprint on one grid is carved out of the navmesh, which the other follows. */
    wf_grid part;
    wf_footprint house;
    wf_grid_layout corner = {{0, 0, 0}, 1, 12, 12};
    OK(wf_grid_add_from_navmesh_with_layout(s.world, &corner, &query, &part));
    DEFAULT(footprint_shape, shape);
    shape.centre = V(5.5f, 0, 5.5f);
    for (shape.carves = 0; shape.carves < 2; shape.carves++) {
        OK(wf_footprint_add(s.world, sampled, &shape, NULL, 0, &house));
        OK(wf_surface_rebuild(s.world, s.surface));
        CHECK(cost_of(s, part, 5, 5) == !shape.carves);
    }
    OK(wf_grid_remove(s.world, sampled));
    OK(wf_surface_rebuild(s.world, s.surface));
    CHECK(cost_of(s, part, 5, 5) == 1);
    REFUSED(INVALID_HANDLE, "stale", wf_grid_get_layout(s.world, sampled, &layout));
    OK(wf_world_destroy(s.world));
}

static void a_stamp_is_repaired_while_the_old_field_serves(void) {
    scene s = empty_scene(1);
    wf_grid grid = open_grid(s);
    wf_field field = field_on(s, grid);
    wf_vec3 start = V(5.5f, 0, 20.5f), goal = V(35.5f, 0, 20.5f), used;
    uint32_t count;
    wf_job job;
    CHECK(sample_at(s, field, start).status == WF_FLOW_STATUS_NOT_READY);
    lead_to(s, field, goal);
    NEAR(sample_at(s, field, start).cost, 30, 1e-4);

    wf_footprint tower = add_square(s, grid, V(20, 0, 20), 3);
    CHECK(field_info(s, field).is_outdated);
    OK(wf_field_start_repair(s.world, field, &job));
    NEAR(sample_at(s, field, start).cost, 30, 1e-4);
    finish(s, job);
    CHECK(sample_at(s, field, start).cost > 32 && field_info(s, field).version == 2);
    CHECK(sample_at(s, field, V(17.2f, 0, 20)).status == WF_FLOW_STATUS_ESCAPING);

    DEFAULT(footprint_shape, shape);
    wf_vec3 corners[] = {V(33, 0, 18), V(38, 0, 18), V(38, 0, 22), V(33, 0, 22)};
    shape.kind = WF_FOOTPRINT_KIND_POLYGON;
    OK(wf_footprint_set(s.world, tower, &shape, corners, 4));
    while (field_info(s, field).is_outdated) OK(wf_world_step(s.world, 0));
    OK(wf_field_get_goals(s.world, field, &used, 1, &count));
    NEAR(distance(used, V(35.5f, 0, 22.5f)), 0, 1e-4);
    OK(wf_footprint_remove(s.world, tower));
    CHECK(cost_of(s, grid, 35, 20) == 1);

    goal.x = 50;
    REFUSED(INVALID_ARGUMENT, "outside the grid",
            wf_field_start_to_points(s.world, field, &goal, 1, &job));
    CHECK(sample_at(s, field, start).status == WF_FLOW_STATUS_FOLLOWING);
    OK(wf_world_destroy(s.world));
}

static void spawned_units_march_down_a_lane_to_a_castle(void) {
    scene s = yard(0);
    wf_grid grid = open_grid(s);
    wf_footprint barracks = add_square(s, grid, V(12, 0, 5), 2);
    wf_field field = field_on(s, grid);
    wf_vec3 route[] = {V(14, 0, 5), V(35, 0, 5), V(35, 0, 33), V(12, 0, 33)}, spots[6], facing;
    wf_agent units[6];
    wf_job job;
    DEFAULT(lane_settings, lane);
    DEFAULT(spawn_settings, spawn);
    lane.destination = add_square(s, grid, V(10, 0, 33), 3);
    spawn.march = V(2, 0, 0);
    OK(wf_footprint_get_spawn_positions(s.world, barracks, &spawn, spots, 6, &facing));
    CHECK(facing.x == 1 && spots[0].x >= 14.75f);
    for (int i = 0; i < 6; i++) units[i] = add_agent(s, spots[i]);
    OK(wf_agents_follow_field(s.world, units, 6, field));
    run_for(s, 0.2f);
    CHECK(state_of(s, units[0]).status == WF_AGENT_STATUS_WAITING_FOR_PATH);
    OK(wf_field_start_along_lane(s.world, field, route, 4, &lane, &job));
    finish(s, job);
    run_for(s, 10);
    CHECK(state_of(s, units[0]).position.x > 32);
    run_for(s, 25);
    for (int i = 0; i < 6; i++) {
        CHECK(state_of(s, units[i]).status == WF_AGENT_STATUS_ARRIVED);
        CHECK(distance(state_of(s, units[i]).position, V(10, 0, 33)) < 7);
    }
    OK(wf_field_start_to_footprint(s.world, field, barracks, &job));
    finish(s, job);
    CHECK(run_until(s, units[0], WF_EVENT_KIND_ARRIVED));
    CHECK(distance(state_of(s, units[0]).position, V(12, 0, 5)) < 6);
    OK(wf_field_remove(s.world, field));
    CHECK(state_of(s, units[0]).status == WF_AGENT_STATUS_IDLE);
    OK(wf_world_destroy(s.world));
}

static void a_field_on_the_navmesh_gives_the_shortest_way(void) {
    scene s = yard(0);
    wf_field field;
    DEFAULT(query_settings, query);
    query.surface = s.surface;
    OK(wf_field_add_on_navmesh(s.world, &query, &field));
    lead_to(s, field, V(19, 0, 35));
    wf_flow_sample sample = sample_at(s, field, V(19, 0, 5));
    NEAR(sample.cost, 35.623, 1e-2);
    NEAR(distance(sample.target, V(10, 0, 18)), 0, 1e-3);
    OK(wf_world_destroy(s.world));
}

static void the_game_can_take_over_an_agent_and_read_its_plan(void) {
    scene s = yard(0);
    wf_agent agent = add_agent(s, V(19, 0, 5));
    wf_agent_plan plan;
    wf_vec3 ahead[2];
    uint32_t count;
    OK(wf_agent_go_to(s.world, agent, V(19, 0, 35)));
    OK(wf_agent_get_plan(s.world, agent, &plan, sizeof plan));
    CHECK(plan.is_pending && plan.goal.z == 35);
    run_for(s, 0.5f);
    OK(wf_agent_get_plan(s.world, agent, &plan, sizeof plan));
    OK(wf_agent_get_path_ahead(s.world, agent, ahead, 2, &count));
    CHECK(!plan.is_pending && !plan.is_partial && count == 2);
    NEAR(distance(plan.next_corner, V(10, 0, 18)) + distance(ahead[1], V(10, 0, 22)), 0, 1e-3);

    OK(wf_agent_set_velocity(s.world, agent, V(6, 0, 0)));
    float before = state_of(s, agent).position.x;
    OK(wf_world_step(s.world, 0.05f));
    NEAR(state_of(s, agent).position.x - before, 0.3, 1e-3);
    OK(wf_agent_drive(s.world, agent, V(0, 0, -1)));
    run_for(s, 1);
    NEAR(distance(state_of(s, agent).velocity, V(0, 0, -1)), 0, 1e-3);
    OK(wf_agent_stop_driving(s.world, agent));
    CHECK(run_until(s, agent, WF_EVENT_KIND_ARRIVED));
    OK(wf_world_destroy(s.world));
}

int main(void) {
    grids_come_from_arrays_tiles_and_navmeshes();
    a_stamp_is_repaired_while_the_old_field_serves();
    spawned_units_march_down_a_lane_to_a_castle();
    a_field_on_the_navmesh_gives_the_shortest_way();
    the_game_can_take_over_an_agent_and_read_its_plan();
    return 0;
}
