#include "support.h"

static void every_setting_of_an_agent_comes_back_as_it_was_given(void) {
    scene s = yard(0);
    wf_agent agent = add_agent(s, V(5, 0, 5));
    wf_agent_settings given = {sizeof given,
                               0,
                               0.3f,
                               1.7f,
                               {WF_MOVEMENT_HEADING_FIRST, 5, 6, 7, 8, 9},
                               {11, {0}, 12, 13},
                               0.14f,
                               0.15f,
                               0.16f,
                               1.7f,
                               1.8f,
                               19,
                               20,
                               21,
                               0,
                               0,
                               0,
                               0,
                               0,
                               0.75f,
                               0,
                               WF_DETAIL_REDUCED};
    for (int area = 0; area < WF_AREA_COUNT; area++) given.search.area_costs[area] = 1 + area;
    for (int flag = 0; flag < 6; flag++) {
        wf_agent_settings read;
        given.locked = flag == 0;
        given.manual_links = flag == 1;
        given.external_body = flag == 2;
        given.brakes = flag == 3;
        given.keeps_radius = flag == 4;
        given.reroutes = flag == 5;
        OK(wf_agent_set_settings(s.world, agent, &given));
        OK(wf_agent_get_settings(s.world, agent, &read, sizeof read));
        CHECK(memcmp(&read, &given, sizeof read) == 0);
        CHECK((state_of(s, agent).status == WF_AGENT_STATUS_LOCKED) == given.locked);
    }
}

static void an_agent_stops_resumes_and_arrives_with_an_event_that_stays_readable(void) {
    scene s = yard(0);
    wf_agent agent = add_agent(s, V(19, 0, 5));
    CHECK(state_of(s, agent).status == WF_AGENT_STATUS_IDLE);
    OK(wf_agent_stop(s.world, agent));
    OK(wf_agent_go_to(s.world, agent, V(19, 0, 35)));
    run_for(s, 1);
    CHECK(state_of(s, agent).status == WF_AGENT_STATUS_STOPPED);
    NEAR(distance(state_of(s, agent).position, V(19, 0, 5)), 0, 1e-3);

    OK(wf_agent_resume(s.world, agent));
    run_for(s, 1);
    wf_agent_state state = state_of(s, agent);
    CHECK(state.status == WF_AGENT_STATUS_MOVING && state.surface.id == s.surface.id);
    NEAR(distance(state.velocity, V(0, 0, 0)), 3.5, 0.01);
    wf_vec3 points[4];
    uint32_t count;
    float remaining;
    OK(wf_agent_get_path(s.world, agent, points, 4, &count));
    CHECK(count == 4 && distance(points[0], state.position) == 0 &&
          distance(points[2], V(10, 0, 22)) < 0.01);
    OK(wf_agents_get_remaining_distances(s.world, &agent, 1, &remaining));
    NEAR(remaining, distance(state.position, V(10, 0, 18)) + 4 + hypot(9, 13), 0.01);

    CHECK(run_until(s, agent, WF_EVENT_KIND_ARRIVED));
    NEAR(distance(state_of(s, agent).position, V(19, 0, 35)), 0, 0.11);
    wf_event event;
    REFUSED(BUFFER_TOO_SMALL, "needs 1", wf_world_get_events(s.world, NULL, 0, &count));
    OK(wf_world_get_events(s.world, &event, 1, &count));
    CHECK(count == 1 && event.agent.id == agent.id && event.kind == WF_EVENT_KIND_ARRIVED);
    OK(wf_world_step(s.world, 0));
    OK(wf_world_get_events(s.world, NULL, 0, &count));
    CHECK(count == 0);
}

static void routes_and_chases_lead_where_they_should(void) {
    scene s = yard(0);
    wf_agent agent = add_agent(s, V(2, 0, 2)), other = add_agent(s, V(30, 0, 10));
    wf_vec3 route[] = {{12, 0, 2}, {12, 0, 12}, {2, 0, 12}};
    OK(wf_agent_follow_route(s.world, agent, route, 3, 1));
    CHECK(!run_until(s, agent, WF_EVENT_KIND_ARRIVED));
    OK(wf_agent_cancel_order(s.world, agent));
    CHECK(state_of(s, agent).status == WF_AGENT_STATUS_IDLE);
    OK(wf_agent_follow_route(s.world, agent, route, 3, 0));
    CHECK(run_until(s, agent, WF_EVENT_KIND_ARRIVED));
    NEAR(distance(state_of(s, agent).position, route[2]), 0, 0.11);

    OK(wf_agent_chase_point(s.world, agent, V(20, 0, 12), V(4, 0, 0)));
    run_for(s, 1);
    NEAR(state_of(s, agent).velocity.x, 4 * 1.15, 0.01);
    OK(wf_agent_chase_agent(s.world, agent, other));
    CHECK(run_until(s, agent, WF_EVENT_KIND_ARRIVED));
    NEAR(distance(state_of(s, agent).position, state_of(s, other).position), 1, 0.15);
    OK(wf_agent_remove(s.world, other));
    CHECK(run_until(s, agent, WF_EVENT_KIND_PATH_FAILED));
}

static void an_order_is_read_from_one_agent_and_given_to_the_next(void) {
    scene s = yard(0);
    wf_agent first = add_agent(s, V(2, 0, 2)), next = add_agent(s, V(12, 0, 8));
    wf_vec3 route[] = {{4, 0, 2}, {30, 0, 2}, {30, 0, 12}}, left[3];
    uint32_t count;
    DEFAULT(order, order);
    OK(wf_agent_follow_route(s.world, first, route, 3, 0));
    run_for(s, 2);
    OK(wf_agent_get_order(s.world, first, &order, sizeof order));
    OK(wf_agent_get_route(s.world, first, left, 3, &count));
    CHECK(order.kind == WF_ORDER_KIND_ROUTE && !order.looped && order.goal.x == 30 && count == 2);
    OK(wf_agent_remove(s.world, first));
    OK(wf_agent_set_order(s.world, next, &order, left, count));
    CHECK(run_until(s, next, WF_EVENT_KIND_ARRIVED));
    NEAR(distance(state_of(s, next).position, route[2]), 0, 0.11);
    OK(wf_agent_get_order(s.world, next, &order, sizeof order));
    CHECK(order.kind == WF_ORDER_KIND_NONE);
}

static void what_moves_in_every_third_step_is_measured_at_its_true_speed(void) {
    scene s = yard(0);
    wf_agent chaser = add_agent(s, V(2, 0, 2)), body;
    DEFAULT(agent_settings, settings);
    DEFAULT(order, order);
    settings.external_body = 1;
    OK(wf_agent_add(s.world, s.surface, V(10, 0, 12), &settings, &body));
    wf_tracker tracker = {{0, 0, 0}, {0}};
    wf_vec3 real;
    for (int step = 0; step < 100; step++) {
        wf_vec3 place = V(10 + 0.12f * (float)(step / 3), 0, 12);
        OK(wf_agent_chase_position(s.world, chaser, place));
        OK(wf_agents_set_positions(s.world, &body, 1, &place));
        OK(wf_tracker_update(&tracker, place, 0.01f, 100));
        OK(wf_world_step(s.world, 0.01f));
    }
    OK(wf_agent_get_order(s.world, chaser, &order, sizeof order));
    OK(wf_agents_get_real_velocities(s.world, &body, 1, &real));
    NEAR(order.velocity.x, 4, 0.01);
    NEAR(tracker.velocity.x, 4, 0.01);
    NEAR(real.x, 4, 0.1);
    tracker.memory[0] = 7;
    CHECK(wf_tracker_update(&tracker, real, 0.01f, 100) == WF_STATUS_INVALID_ARGUMENT);
}

static void the_game_can_push_warp_place_and_turn_agents(void) {
    scene s = yard(0);
    wf_vec3 starts[] = {{5, 0, 5}, {15, 0, 5}, {25, 0, 5}},
            places[] = {{6, 0, 7}, {16, 0, 7}, {26, 0, 7}};
    wf_vec3 turns[] = {{2, 0, 0}, {0, 0, -3}, {-1, 1, 0}}, positions[3], velocities[3], headings[3];
    wf_agent agents[3], listed[3];
    wf_agent_state states[3];
    DEFAULT(agent_settings, settings);
    OK(wf_agents_add(s.world, s.surface, starts, 3, &settings, agents));
    OK(wf_agents_set_positions(s.world, agents, 3, places));
    OK(wf_agents_set_headings(s.world, agents, 3, turns));
    OK(wf_agent_push(s.world, agents[1], V(0, 0, 4)));
    OK(wf_agents_get_motion(s.world, agents, 3, positions, NULL, NULL));
    OK(wf_agents_get_motion(s.world, agents, 3, NULL, velocities, headings));
    OK(wf_agents_get_states(s.world, agents, 3, states));
    const wf_vec3 facing[] = {{1, 0, 0}, {0, 0, -1}, {-1, 0, 0}};
    for (int i = 0; i < 3; i++) {
        CHECK(distance(positions[i], places[i]) < 1e-3 &&
              distance(states[i].position, places[i]) < 1e-3);
        CHECK(distance(headings[i], facing[i]) < 1e-6 &&
              distance(states[i].heading, facing[i]) < 1e-6);
        CHECK(velocities[i].z == (i == 1 ? 4 : 0) && states[i].velocity.z == velocities[i].z);
    }
    OK(wf_agent_warp(s.world, agents[0], V(5, 50, 5)));
    CHECK(run_until(s, agents[0], WF_EVENT_KIND_OFF_MESH));
    CHECK(state_of(s, agents[0]).status == WF_AGENT_STATUS_OFF_MESH);

    uint32_t count;
    OK(wf_agents_remove(s.world, agents, 2));
    OK(wf_world_get_agents(s.world, listed, 3, &count));
    CHECK(count == 1 && listed[0].id == agents[2].id);
}

static void an_agent_waits_at_a_wide_gangway_until_its_ends_are_near_enough(void) {
    scene s = yard(0), deck = s;
    DEFAULT(surface_settings, surface);
    OK(wf_surface_add(s.world, &surface, &deck.surface));
    add_rectangle(deck, 50, 0, 70, 10, 0);
    bake_for(deck, 0.5f);
    wf_link link, awaited;
    wf_agent agent;
    DEFAULT(link_settings, plank);
    DEFAULT(agent_settings, settings);
    plank.start = V(39, 0, 5);
    plank.end = V(51, 0, 5);
    plank.width = plank.max_length = 6;
    plank.has_max_length = plank.agent_types = 1;
    OK(wf_link_add(s.world, s.surface, deck.surface, &plank, &link));
    OK(wf_agent_add(s.world, s.surface, V(35, 0, 8), &settings, &agent));
    OK(wf_agent_go_to(s.world, agent, V(55, 0, 8)));
    run_for(s, 4);
    OK(wf_agent_get_awaited_link(s.world, agent, &awaited));
    CHECK(awaited.id == link.id && state_of(s, agent).status == WF_AGENT_STATUS_WAITING_FOR_LINK);
    CHECK(distance(state_of(s, agent).position, V(39, 0, 8)) < 0.2);

    wf_link_settings read;
    wf_surface start, end;
    OK(wf_link_get_settings(s.world, link, &read, sizeof read));
    OK(wf_link_get_start_surface(s.world, link, &start));
    OK(wf_link_get_end_surface(s.world, link, &end));
    CHECK(read.width == 6 && read.agent_types == 1 && end.id == deck.surface.id);
    read.max_length = -1;
    REFUSED(INVALID_ARGUMENT, "max_length", wf_link_set(s.world, link, start, end, &read));
    read.max_length = 13;
    OK(wf_link_set(s.world, link, start, end, &read));
    CHECK(run_until(s, agent, WF_EVENT_KIND_ARRIVED));
    OK(wf_agent_get_awaited_link(s.world, agent, &awaited));
    CHECK(awaited.id == 0 && state_of(s, agent).surface.id == deck.surface.id);
}

static void the_game_carries_an_agent_over_a_link_to_another_surface(void) {
    scene s = yard(0), deck = s;
    DEFAULT(surface_settings, surface);
    OK(wf_surface_add(s.world, &surface, &deck.surface));
    add_rectangle(deck, 50, 0, 70, 10, 0);
    bake_for(deck, 0.5f);
    wf_link link;
    wf_agent agent;
    DEFAULT(link_settings, plank);
    DEFAULT(agent_settings, settings);
    plank.start = V(39, 0, 5);
    plank.end = V(51, 0, 5);
    settings.manual_links = 1;
    OK(wf_link_add(s.world, s.surface, deck.surface, &plank, &link));
    OK(wf_agent_add(s.world, s.surface, V(30, 0, 5), &settings, &agent));
    OK(wf_agent_go_to(s.world, agent, V(65, 0, 5)));

    wf_link_progress progress;
    OK(wf_agent_get_link_progress(s.world, agent, &progress, sizeof progress));
    CHECK(!progress.on_link && run_until(s, agent, WF_EVENT_KIND_LINK_REACHED));
    run_for(s, 10);
    OK(wf_agent_get_link_progress(s.world, agent, &progress, sizeof progress));
    CHECK(progress.on_link && progress.link.id == link.id &&
          distance(progress.end, plank.end) < 0.01);
    CHECK(state_of(s, agent).status == WF_AGENT_STATUS_ON_LINK);
    OK(wf_agent_finish_link(s.world, agent));
    CHECK(run_until(s, agent, WF_EVENT_KIND_ARRIVED));
    CHECK(state_of(s, agent).surface.id == deck.surface.id);

    wf_path path;
    DEFAULT(query_settings, query);
    NEAR(path_between(s, V(30, 0, 5), V(65, 0, 5)).length, 35, 0.01);
    query.surface = s.surface;
    OK(wf_query_path(s.world, V(30, 0, 5), V(65, 0, 5), &query, &path, NULL, 0, NULL));
    CHECK(path.status == WF_PATH_STATUS_GOAL_OFF_MESH);

    OK(wf_surface_remove(s.world, deck.surface));
    REFUSED(INVALID_HANDLE, "stale", wf_agent_stop(s.world, agent));
    REFUSED(INVALID_HANDLE, "stale", wf_link_remove(s.world, link));
}

// Sends a new agent along z = 8, and returns how near it comes to (20, 8.2).
static double nearest_pass(scene s) {
    wf_agent agent = add_agent(s, V(10, 0, 8));
    double nearest = INFINITY;
    OK(wf_agent_go_to(s.world, agent, V(30, 0, 8)));
    for (int step = 0; step < 900; step++) {
        OK(wf_world_step(s.world, 1.0f / 60));
        nearest = fmin(nearest, distance(state_of(s, agent).position, V(20, 0, 8.2f)));
    }
    CHECK(state_of(s, agent).status == WF_AGENT_STATUS_ARRIVED);
    OK(wf_agent_remove(s.world, agent));
    return nearest;
}

static void agents_keep_clear_of_a_blocker_while_it_is_there(void) {
    scene s = yard(0);
    wf_blocker blocker;
    DEFAULT(blocker_settings, settings);
    settings.position = V(20, 0, 8.2f);
    OK(wf_blocker_add(s.world, s.surface, &settings, &blocker));
    CHECK(nearest_pass(s) > 0.99);
    settings.keep_out = 2;
    OK(wf_blocker_set_settings(s.world, blocker, &settings));
    CHECK(nearest_pass(s) > 2.99);
    OK(wf_blocker_remove(s.world, blocker));
    NEAR(nearest_pass(s), 0.2, 0.02);
}

static void debug_shapes_show_the_topics_that_are_asked_for(void) {
    scene s = yard(0);
    OK(wf_agent_go_to(s.world, add_agent(s, V(19, 0, 5)), V(19, 0, 35)));
    OK(wf_world_step(s.world, 0.001f));
    static wf_debug_line lines[500];
    static wf_debug_triangle triangles[100];
    uint32_t line_count, triangle_count;
    OK(wf_world_draw(s.world, WF_ALL_TOPICS, 0, lines, 500, &line_count, triangles, 100,
                     &triangle_count));
    double area = 0;
    for (wf_debug_triangle *t = triangles; t < triangles + triangle_count; t++) {
        CHECK(t->topic == WF_TOPIC_GROUND && t->colour[3] > 0);
        area += ((t->b.z - t->a.z) * (t->c.x - t->a.x) - (t->b.x - t->a.x) * (t->c.z - t->a.z)) / 2;
    }
    NEAR(area, 1520, 0.01);

    const wf_topic topics[] = {WF_TOPIC_WALLS, WF_TOPIC_PATHS};
    const double lengths[] = {160 + 48, 35.623};
    for (int t = 0; t < 2; t++) {
        OK(wf_world_draw(s.world, 1u << topics[t], 0, lines, 500, &line_count, NULL, 0,
                         &triangle_count));
        double length = 0;
        for (uint32_t i = 0; i < line_count; i++) {
            CHECK(lines[i].topic == topics[t]);
            length += distance(lines[i].start, lines[i].end);
        }
        NEAR(length, lengths[t], 0.01);
    }
}

int main(void) {
    every_setting_of_an_agent_comes_back_as_it_was_given();
    an_agent_stops_resumes_and_arrives_with_an_event_that_stays_readable();
    routes_and_chases_lead_where_they_should();
    an_order_is_read_from_one_agent_and_given_to_the_next();
    what_moves_in_every_third_step_is_measured_at_its_true_speed();
    the_game_can_push_warp_place_and_turn_agents();
    an_agent_waits_at_a_wide_gangway_until_its_ends_are_near_enough();
    the_game_carries_an_agent_over_a_link_to_another_surface();
    agents_keep_clear_of_a_blocker_while_it_is_there();
    debug_shapes_show_the_topics_that_are_asked_for();
}
