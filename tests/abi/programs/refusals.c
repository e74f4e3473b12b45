#include "support.h"

// Each test makes refused calls on `s`. It must then go on just as a twin that was left alone.
static scene s, twin;
static wf_agent agents[3];

static scene busy_yard(wf_agent *three) {
    scene made = yard(0);
    wf_vec3 goals[] = {{19, 0, 35}, {25, 0, 35}, {2, 0, 30}};
    for (int i = 0; i < 3; i++) three[i] = add_agent(made, V(15 + 2 * i, 0, 5));
    OK(wf_agents_go_to(made.world, three, 3, goals));
    return made;
}

static void nothing_has_changed(void) {
    uint32_t count;
    wf_agent listed[3];
    OK(wf_world_get_agents(s.world, listed, 3, &count));
    CHECK(count == 3 && !surface_info(s).is_outdated && surface_info(s).version == 1);
    uint64_t before = hash_of(s);
    CHECK(before == hash_of(twin));
    run_for(s, 0.5f);
    run_for(twin, 0.5f);
    CHECK(hash_of(s) == hash_of(twin) && hash_of(s) != before);
}

static void null_and_misaligned_pointers_are_refused(void) {
    DEFAULT(agent_settings, settings);
    DEFAULT(source_settings, source);
    DEFAULT(bake_settings, bake);
    wf_agent agent;
    uint64_t room[32] = {0};
    void *odd = (char *)room + 1;
    REFUSED(INVALID_ARGUMENT, "settings is null",
            wf_agent_add(s.world, s.surface, V(1, 0, 1), NULL, &agent));
    REFUSED(INVALID_ARGUMENT, "agent is null",
            wf_agent_add(s.world, s.surface, V(1, 0, 1), &settings, NULL));
    REFUSED(INVALID_ARGUMENT, "source is null",
            wf_source_add_sphere(s.world, s.surface, 1, &source, NULL));
    REFUSED(INVALID_ARGUMENT, "job is null",
            wf_surface_start_bake(s.world, s.surface, &bake, NULL, 0, NULL));
    REFUSED(INVALID_ARGUMENT, "goals is null", wf_agents_go_to(s.world, agents, 3, NULL));
    REFUSED(INVALID_ARGUMENT, "count of events is null",
            wf_world_get_events(s.world, NULL, 0, NULL));
    REFUSED(INVALID_ARGUMENT, "aligned", wf_agents_go_to(s.world, agents, 3, odd));
    REFUSED(INVALID_ARGUMENT, "aligned",
            wf_agent_add(s.world, s.surface, V(1, 0, 1), &settings, odd));
    REFUSED(INVALID_ARGUMENT, "aligned", wf_agent_set_settings(s.world, agents[0], odd));
    OK(wf_agents_go_to(s.world, NULL, 0, NULL));
    OK(wf_agents_get_states(s.world, NULL, 0, NULL));
    OK(wf_agents_add(s.world, s.surface, NULL, 0, &settings, NULL));
    nothing_has_changed();
}

static void absurd_counts_are_refused_before_anything_is_read(void) {
    wf_vec3 point = {0, 0, 0};
    wf_navmesh navmesh;
    wf_event event;
    uint32_t count;
    REFUSED(LIMIT_EXCEEDED, "4294967295", wf_agents_go_to(s.world, agents, -1, &point));
    REFUSED(LIMIT_EXCEEDED, "1073741824",
            wf_agent_follow_route(s.world, agents[0], &point, 1 << 30, 0));
    REFUSED(LIMIT_EXCEEDED, "bytes", wf_navmesh_from_bytes((const uint8_t *)"", -1, &navmesh));
    REFUSED(LIMIT_EXCEEDED, "events", wf_world_get_events(s.world, &event, -1, &count));
    nothing_has_changed();
}

static void null_stale_foreign_and_wrong_handles_are_refused(void) {
    scene other = yard(0);
    wf_agent foreign = add_agent(other, V(1, 0, 1));
    wf_navmesh navmesh = navmesh_of(other, 0);
    REFUSED(INVALID_HANDLE, "null", wf_agent_stop(s.world, (wf_agent){0}));
    REFUSED(INVALID_HANDLE, "another world", wf_agent_stop(s.world, foreign));
    REFUSED(INVALID_HANDLE, "wrong kind", wf_agent_stop(s.world, (wf_agent){s.surface.id}));
    REFUSED(INVALID_HANDLE, "kind", wf_agent_stop(s.world, (wf_agent){s.world.id}));
    OK(wf_agent_remove(other.world, foreign));
    add_agent(other, V(1, 0, 1));
    REFUSED(INVALID_HANDLE, "stale", wf_agent_stop(other.world, foreign));

    REFUSED(INVALID_HANDLE, "null", wf_world_step((wf_world){0}, 0.1f));
    REFUSED(INVALID_HANDLE, "wrong kind", wf_world_step((wf_world){agents[0].id}, 0.1f));
    REFUSED(INVALID_HANDLE, "wrong kind", wf_world_destroy((wf_world){navmesh.id}));
    REFUSED(INVALID_HANDLE, "wrong kind", wf_navmesh_destroy((wf_navmesh){s.world.id}));
    OK(wf_world_destroy(other.world));
    scene next = empty_scene(0);
    REFUSED(INVALID_HANDLE, "stale", wf_world_step(other.world, 0.1f));
    REFUSED(INVALID_HANDLE, "stale", wf_world_destroy(other.world));
    REFUSED(NOT_BAKED, "no navmesh", wf_surface_rebuild(next.world, next.surface));
    nothing_has_changed();
}

static void a_bad_enum_is_refused_by_name_and_value(void) {
    DEFAULT(agent_settings, agent);
    DEFAULT(source_settings, settings);
    DEFAULT(bake_settings, bake);
    wf_source source;
    agent.locomotion.movement = 2;
    REFUSED(INVALID_ARGUMENT, "settings.locomotion.movement is 2",
            wf_agent_set_settings(s.world, agents[0], &agent));
    settings.winding = -1;
    REFUSED(INVALID_ARGUMENT, "settings.winding is 4294967295",
            wf_source_add_sphere(s.world, s.surface, 1, &settings, &source));
    settings.role = 256;
    REFUSED(INVALID_ARGUMENT, "settings.role is 256",
            wf_source_add_sphere(s.world, s.surface, 1, &settings, &source));
    bake.volume = 3;
    REFUSED(INVALID_ARGUMENT, "settings.volume is 3",
            wf_surface_bake(s.world, s.surface, &bake, NULL, 0));
    nothing_has_changed();
}

static void numbers_that_are_not_finite_or_in_range_are_refused(void) {
    const float values[] = {NAN, INFINITY, -1e30f};
    const char *words[] = {"NaN", "inf", "-1000000000000000000000000000000"};
    for (int i = 0; i < 3; i++) {
        wf_vec3 bad = {1, values[i], 1};
        wf_pose pose = {bad, {0, 0, 0, 1}};
        wf_agent agent;
        wf_path path;
        DEFAULT(agent_settings, settings);
        DEFAULT(query_settings, query);
        REFUSED(INVALID_ARGUMENT, words[i], wf_world_step(s.world, values[i]));
        REFUSED(INVALID_ARGUMENT, words[i], wf_agent_go_to(s.world, agents[0], bad));
        REFUSED(INVALID_ARGUMENT, words[i], wf_agent_warp(s.world, agents[0], bad));
        REFUSED(INVALID_ARGUMENT, "push", wf_agent_push(s.world, agents[0], bad));
        REFUSED(INVALID_ARGUMENT, words[i],
                wf_agent_add(s.world, s.surface, bad, &settings, &agent));
        REFUSED(INVALID_ARGUMENT, words[i], wf_surface_set_pose(s.world, s.surface, &pose));
        REFUSED(INVALID_ARGUMENT, words[i],
                wf_query_path(s.world, V(1, 0, 1), bad, &query, &path, NULL, 0, NULL));
        settings.radius = values[i];
        REFUSED(INVALID_ARGUMENT, "radius", wf_agent_set_settings(s.world, agents[0], &settings));
        query.search.area_costs[9] = values[i];
        REFUSED(INVALID_ARGUMENT, "area 9",
                wf_query_path(s.world, V(1, 0, 1), V(2, 0, 2), &query, &path, NULL, 0, NULL));
    }
    DEFAULT(agent_settings, settings);
    settings.priority = 256;
    REFUSED(INVALID_ARGUMENT, "priority is 256",
            wf_agent_set_settings(s.world, agents[0], &settings));
    nothing_has_changed();
}

static void a_wrong_struct_size_is_refused_and_nothing_is_overrun(void) {
    const uint32_t first_size = offsetof(wf_agent_settings, keeps_radius);
    const uint32_t sizes[] = {0, 4, first_size - 4, sizeof(wf_agent_settings) + 4, -1};
    for (uint32_t i = 0; i < COUNT(sizes); i++) {
        DEFAULT(agent_settings, settings);
        settings.size = sizes[i];
        settings.radius = 3;
        REFUSED(INVALID_ARGUMENT, "settings.size is",
                wf_agent_set_settings(s.world, agents[0], &settings));
        REFUSED(INVALID_ARGUMENT, "sizeof(wf_agent_settings)",
                wf_default_agent_settings(&settings, sizes[i]));
        REFUSED(INVALID_ARGUMENT, "size is",
                wf_agent_get_settings(s.world, agents[0], &settings, sizes[i]));
        CHECK(settings.radius == 3);
    }
    DEFAULT(bake_settings, bake);
    DEFAULT(agent_size, size);
    wf_agent_size two[] = {size, {0, 1, 2, 0.4f, 45}};
    REFUSED(INVALID_ARGUMENT, "sizes[1].size is 0",
            wf_surface_bake(s.world, s.surface, &bake, two, 2));
    nothing_has_changed();
}

static void a_bulk_call_with_one_bad_item_does_nothing(void) {
    wf_agent last_is_null[] = {agents[0], agents[1], {0}},
             repeated[] = {agents[0], agents[1], agents[0]};
    wf_vec3 good[] = {{1, 0, 1}, {3, 0, 1}, {5, 0, 1}}, bad[] = {{1, 0, 1}, {3, 0, 1}, {NAN, 0, 1}};
    REFUSED(INVALID_HANDLE, "agents[2]", wf_agents_go_to(s.world, last_is_null, 3, good));
    REFUSED(INVALID_HANDLE, "agents[2]", wf_agents_set_positions(s.world, last_is_null, 3, good));
    REFUSED(INVALID_HANDLE, "agents[2]", wf_agents_remove(s.world, last_is_null, 3));
    REFUSED(INVALID_ARGUMENT, "twice", wf_agents_remove(s.world, repeated, 3));
    REFUSED(INVALID_ARGUMENT, "NaN", wf_agents_go_to(s.world, agents, 3, bad));
    REFUSED(INVALID_ARGUMENT, "NaN", wf_agents_set_positions(s.world, agents, 3, bad));
    REFUSED(INVALID_ARGUMENT, "NaN", wf_agents_set_headings(s.world, agents, 3, bad));

    DEFAULT(agent_settings, settings);
    DEFAULT(query_settings, query);
    wf_agent added[3] = {{0}};
    uint32_t areas[3] = {77};
    REFUSED(INVALID_ARGUMENT, "agent 2",
            wf_agents_add(s.world, s.surface, bad, 3, &settings, added));
    REFUSED(INVALID_ARGUMENT, "positions[2]", wf_query_areas(s.world, bad, 3, &query, areas));
    REFUSED(INVALID_HANDLE, "agents[2]",
            wf_agents_get_motion(s.world, last_is_null, 3, good, NULL, NULL));
    CHECK(added[0].id == 0 && areas[0] == 77 && good[0].x == 1);
    nothing_has_changed();
}

static void a_short_buffer_does_not_lose_the_message(void) {
    const char *expected = "wf_world_step: the world handle is null";
    char text[64];
    uint32_t count;
    CHECK(wf_world_step((wf_world){0}, 0) == WF_STATUS_INVALID_HANDLE);
    CHECK(wf_last_error(NULL, 0, &count) == WF_STATUS_BUFFER_TOO_SMALL &&
          count == strlen(expected) + 1);
    CHECK(wf_last_error(NULL, 9, &count) == WF_STATUS_INVALID_ARGUMENT);
    memset(text, 'x', sizeof text);
    CHECK(wf_last_error(text, 9, NULL) == WF_STATUS_BUFFER_TOO_SMALL);
    CHECK(strcmp(text, "wf_world") == 0 && text[9] == 'x');
    hash_of(s);
    OK(wf_last_error(text, count, &count));
    CHECK(strcmp(text, expected) == 0);
}

int main(void) {
    CHECK(wf_abi_version() == (WF_ABI_MAJOR << 16 | WF_ABI_MINOR));
    twin = busy_yard(agents);
    s = busy_yard(agents);
    null_and_misaligned_pointers_are_refused();
    absurd_counts_are_refused_before_anything_is_read();
    null_stale_foreign_and_wrong_handles_are_refused();
    a_bad_enum_is_refused_by_name_and_value();
    numbers_that_are_not_finite_or_in_range_are_refused();
    a_wrong_struct_size_is_refused_and_nothing_is_overrun();
    a_bulk_call_with_one_bad_item_does_nothing();
    a_short_buffer_does_not_lose_the_message();
}
