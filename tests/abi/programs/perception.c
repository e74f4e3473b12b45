// Occluders, sensors, targets, noises and sight batches.

#include "support.h"

#define ALL 0xffffffffu

static const wf_surface NO_SURFACE = {0};
static const wf_target NO_TARGET = {0};

static int is_blocked(scene s, wf_vec3 from, wf_vec3 to) {
    wf_segment line = {from, to};
    uint8_t blocked;
    OK(wf_query_occlusion(s.world, &line, 1, ALL, &blocked));
    return blocked;
}

// Whether the line along z at this x is blocked.
static int is_blocked_at(scene s, float x) { return is_blocked(s, V(x, 0.5f, -5), V(x, 0.5f, 5)); }

static scene walled_yard(void) {
    scene s = yard(0);
    wf_occluder level;
    DEFAULT(occluder_settings, settings);
    OK(wf_occluder_add_level(s.world, s.surface, &settings, &level));
    return s;
}

static wf_sensor add_sensor(scene s, wf_vec3 position) {
    wf_sensor sensor;
    DEFAULT(sensor_settings, settings);
    OK(wf_sensor_add(s.world, position, V(0, 0, 1), &settings, &sensor));
    return sensor;
}

static wf_target add_target(scene s, wf_vec3 position) {
    wf_target target;
    DEFAULT(target_settings, settings);
    OK(wf_target_add(s.world, position, &settings, &target));
    return target;
}

static wf_verdict verdict_of(scene s, wf_sensor sensor, wf_target target) {
    wf_sight_report report;
    OK(wf_sensor_explain(s.world, sensor, target, &report, sizeof report));
    return report.verdict;
}

static wf_memory focus_of(scene s, wf_sensor sensor) {
    wf_memory memory;
    OK(wf_sensor_get_focus(s.world, sensor, &memory));
    return memory;
}

// Steps until there is an event of this kind, for up to 20 seconds.
static wf_sense_event await(scene s, wf_sense_event_kind kind) {
    wf_sense_event events[8] = {0};
    for (int step = 0; step < 1200; step++) {
        uint32_t count;
        OK(wf_world_step(s.world, 1.0f / 60));
        OK(wf_world_get_sense_events(s.world, events, COUNT(events), &count));
        for (uint32_t i = 0; i < count; i++) {
            if (events[i].kind == kind) return events[i];
        }
    }
    CHECK(!"the event came");
    return events[0];
}

static void each_kind_of_occluder_blocks_where_it_is_placed(void) {
    scene s = empty_scene(0);
    wf_occluder door, other;
    wf_vec3 vertices[] = {{-1, 0, 0}, {1, 0, 0}, {0, 2, 0}};
    wf_vec2 points[] = {{-1, -1}, {1, -1}, {0, 1}};
    uint32_t indices[] = {0, 1, 2};
    wf_source block = add_block(s, V(-1, 0, -1), V(1, 1, 1));
    wf_transform at[6];
    for (int i = 0; i < 6; i++) at[i] = moved_to(V(10.0f * (float)i, 0, 0));
    DEFAULT(occluder_settings, settings);
    OK(wf_occluder_add_cuboid(s.world, NO_SURFACE, V(1, 1, 1), at, &settings, &door));
    OK(wf_occluder_add_mesh(s.world, s.surface, vertices, 3, indices, 3, at + 1, &settings, &other));
    OK(wf_occluder_add_outline(s.world, NO_SURFACE, points, 3, at + 2, &settings, &other));
    OK(wf_occluder_add_sources(s.world, NO_SURFACE, &block, 1, at + 3, &settings, &other));
    OK(wf_occluder_add_copy(s.world, NO_SURFACE, door, at + 4, &settings, &other));
    for (int i = 0; i < 10; i++) CHECK(is_blocked_at(s, 5.0f * (float)i) == (i % 2 == 0));

    wf_obstruction found;
    OK(wf_occluder_set_transform(s.world, door, at + 5));
    OK(wf_query_obstruction(s.world, V(50, 0, -5), V(50, 0, 5), ALL, &found));
    CHECK(!is_blocked_at(s, 0) && found.occluder.id == door.id);
    NEAR(found.position.z, -1, 1e-5);

    settings.layers = 0;
    OK(wf_occluder_set_settings(s.world, door, &settings));
    settings.layers = 7;
    OK(wf_occluder_get_settings(s.world, door, &settings, sizeof settings));
    OK(wf_occluder_remove(s.world, other));
    OK(wf_surface_remove(s.world, s.surface));
    CHECK(settings.layers == 0 && !is_blocked_at(s, 50));
    CHECK(!is_blocked_at(s, 40) && !is_blocked_at(s, 10) && is_blocked_at(s, 30));
    OK(wf_world_destroy(s.world));
}

static void a_guard_sees_loses_and_forgets_a_thief(void) {
    scene s = walled_yard();
    wf_sensor guard = add_sensor(s, V(20, 0, 10));
    wf_vec3 open = {20, 0, 15}, hidden = {20, 0, 25}, velocity = {1, 0, 0};
    wf_target thief = add_target(s, hidden);
    CHECK(verdict_of(s, guard, thief) == WF_VERDICT_OCCLUDED);

    OK(wf_targets_place(s.world, &thief, &open, &velocity, 1));
    wf_sense_event seen = await(s, WF_SENSE_EVENT_KIND_SEEN);
    CHECK(seen.sensor.id == guard.id && seen.target.id == thief.id && seen.target_agent.id == 0);
    CHECK(verdict_of(s, guard, thief) == WF_VERDICT_SEEN && focus_of(s, guard).is_detected);

    wf_memory memory;
    uint32_t count;
    OK(wf_targets_place(s.world, &thief, &hidden, NULL, 1));
    NEAR(distance(await(s, WF_SENSE_EVENT_KIND_LOST).position, open), 0, 0);
    OK(wf_sensor_get_memory(s.world, guard, thief, &memory));
    CHECK(memory.exists && !memory.is_visible && memory.velocity.x == 1 && memory.age > 0.5f);
    OK(wf_sensor_get_memories(s.world, guard, &memory, 1, &count));
    CHECK(count == 1 && memory.target.id == thief.id && memory.sense == WF_SENSE_SIGHT);
    await(s, WF_SENSE_EVENT_KIND_FORGOTTEN);
    CHECK(!focus_of(s, guard).exists);

    OK(wf_sensor_inform(s.world, guard, thief, V(1, 0, 2)));
    OK(wf_sensors_get_focus(s.world, &guard, 1, &memory));
    CHECK(memory.sense == WF_SENSE_REPORT && memory.position.z == 2);
    uint8_t saved[200];
    OK(wf_sensor_save_memories(s.world, guard, &thief, 1, saved, sizeof saved, &count));
    OK(wf_sensor_forget(s.world, guard, thief));
    OK(wf_sensor_restore_memories(s.world, guard, &thief, 1, saved, count));
    CHECK(focus_of(s, guard).position.z == 2);
    OK(wf_sensor_forget(s.world, guard, NO_TARGET));
    CHECK(!focus_of(s, guard).exists);

    wf_vec3 beyond = {20, 0, 30}, back = {0, 0, -1};
    OK(wf_sensors_place(s.world, &guard, &beyond, &back, 1));
    await(s, WF_SENSE_EVENT_KIND_SEEN);
    OK(wf_target_remove(s.world, thief));
    CHECK(!focus_of(s, guard).exists && await(s, WF_SENSE_EVENT_KIND_LOST).target.id == thief.id);
    OK(wf_sensor_remove(s.world, guard));
    REFUSED(INVALID_HANDLE, "stale", wf_sensor_get_focus(s.world, guard, &memory));
    OK(wf_world_destroy(s.world));
}

static void sensors_and_targets_follow_agents_and_their_settings(void) {
    scene s = walled_yard();
    wf_agent guard = add_agent(s, V(5, 0, 5)), thief = add_agent(s, V(5, 0, 10));
    wf_sensor sensor;
    wf_target target;
    DEFAULT(sensor_settings, senses);
    DEFAULT(target_settings, looks);
    looks.appearance.team = 3;
    OK(wf_agent_add_sensor(s.world, guard, &senses, &sensor));
    OK(wf_agent_add_target(s.world, thief, &looks, &target));
    wf_sense_event seen = await(s, WF_SENSE_EVENT_KIND_SEEN);
    CHECK(seen.sensor_agent.id == guard.id && seen.target_agent.id == thief.id);

    OK(wf_sensor_aim(s.world, sensor, V(1, 0, 0)));
    CHECK(verdict_of(s, sensor, target) == WF_VERDICT_OUTSIDE_HORIZONTAL_VIEW);
    OK(wf_sensor_follow_heading(s.world, sensor));
    CHECK(verdict_of(s, sensor, target) == WF_VERDICT_SEEN);

    wf_sensor_settings senses_read;
    wf_target_settings looks_read;
    looks.appearance.visibility = 0;
    looks.appearance.sample_offsets[1] = 0.25f;
    OK(wf_target_set_settings(s.world, target, &looks));
    OK(wf_target_get_settings(s.world, target, &looks_read, sizeof looks_read));
    CHECK(verdict_of(s, sensor, target) == WF_VERDICT_INVISIBLE);
    CHECK(memcmp(&looks, &looks_read, sizeof looks) == 0);
    senses.sight.teams = ~(1u << 3);
    OK(wf_sensor_set_settings(s.world, sensor, &senses));
    OK(wf_sensor_get_settings(s.world, sensor, &senses_read, sizeof senses_read));
    CHECK(verdict_of(s, sensor, target) == WF_VERDICT_TEAM_IGNORED);
    CHECK(memcmp(&senses, &senses_read, sizeof senses) == 0);
    OK(wf_world_destroy(s.world));
}

static void a_noise_is_muffled_by_a_wall_and_tells_where_it_was(void) {
    scene s = walled_yard();
    wf_sensor guard = add_sensor(s, V(20, 0, 16));
    wf_target thief = add_target(s, V(39, 0, 39));
    wf_vec3 there = {20, 0, 24};
    float level;
    DEFAULT(noise, noise);
    noise.falloff = WF_FALLOFF_CONSTANT;
    noise.tag = 7;
    OK(wf_world_make_noise(s.world, there, thief, &noise));
    wf_sense_event heard = await(s, WF_SENSE_EVENT_KIND_HEARD);
    CHECK(heard.target.id == thief.id && heard.tag == 7 && heard.position.z == 24);
    NEAR(heard.loudness, 0.5, 1e-6);
    OK(wf_world_make_noises(s.world, &there, &NO_TARGET, 1, &noise));
    CHECK(await(s, WF_SENSE_EVENT_KIND_HEARD).target.id == 0);

    noise.falloff = WF_FALLOFF_LINEAR;
    noise.propagation = WF_PROPAGATION_ALONG_NAVMESH;
    noise.range = 50;
    OK(wf_sensor_get_noise_level(s.world, guard, there, &noise, &level));
    NEAR(level, 1 - (2 * hypot(10, 2) + 4) / 50, 1e-4);
    OK(wf_world_destroy(s.world));
}

static void the_engine_can_answer_the_rays_of_sensors(void) {
    scene s = empty_scene(0);
    wf_sensor guard = add_sensor(s, V(0, 0, 0));
    wf_target thief = add_target(s, V(0, 0, 5));
    wf_sensor_ray rays[3];
    wf_sense_statistics statistics;
    wf_memory memory;
    uint8_t blocked[] = {0, 1, 1};
    uint32_t count;
    DEFAULT(sense_settings, settings);
    settings.engine_rays = 1;
    OK(wf_world_set_sense_settings(s.world, &settings));
    OK(wf_world_get_sense_settings(s.world, &settings, sizeof settings));
    OK(wf_world_step(s.world, 0.01f));
    OK(wf_world_get_sense_statistics(s.world, &statistics, sizeof statistics));
    OK(wf_world_get_sensor_rays(s.world, rays, COUNT(rays), &count));
    CHECK(settings.engine_rays == 1 && statistics.looks == 1 && statistics.rays == 3 && count == 3);
    CHECK(rays[0].sensor.id == guard.id && rays[0].target.id == thief.id && rays[0].to.z == 5);
    REFUSED(INVALID_ARGUMENT, "2 answers for 3", wf_world_answer_sensor_rays(s.world, blocked, 2));
    OK(wf_world_answer_sensor_rays(s.world, blocked, count));
    OK(wf_world_step(s.world, 0.01f));
    OK(wf_sensor_get_memory(s.world, guard, thief, &memory));
    NEAR(memory.exposure, 1.0 / 3, 1e-6);
    OK(wf_world_destroy(s.world));
}

static void a_batch_gives_the_same_in_one_phase_and_in_two(void) {
    scene s = walled_yard();
    wf_sight_batch batch;
    wf_sighting one[2], two[2];
    wf_sight_ray rays[6];
    wf_sight_report report;
    uint8_t blocked[6];
    uint32_t count;
    DEFAULT(observer, observer);
    DEFAULT(sight_target, target);
    wf_sight_target targets[] = {target, target};
    observer.position = V(20, 0, 10);
    targets[0].position = V(20, 0, 25);
    targets[1].position = V(20, 0, 15);
    OK(wf_sight_batch_create(&batch));
    OK(wf_sight_batch_run(batch, s.world, &observer, 1, targets, 2));
    OK(wf_sight_batch_get_sightings(batch, one, 2, &count));
    CHECK(count == 1 && one[0].target == 1 && one[0].distance == 5 && one[0].exposure == 1);
    OK(wf_query_sight(s.world, &observer, targets, &report, sizeof report));
    CHECK(report.verdict == WF_VERDICT_OCCLUDED);
    NEAR(report.obstruction.position.z, 18, 1e-4);

    OK(wf_sight_batch_plan(batch, &observer, 1, targets, 2));
    OK(wf_sight_batch_get_rays(batch, rays, COUNT(rays), &count));
    for (uint32_t i = 0; i < count; i++) blocked[i] = (uint8_t)is_blocked(s, rays[i].from, rays[i].to);
    OK(wf_sight_batch_answer(batch, blocked, count));
    OK(wf_sight_batch_get_sightings(batch, two, 2, &count));
    CHECK(count == 1 && memcmp(one, two, sizeof one[0]) == 0);

    observer.forward = V(0, 0, 0);
    REFUSED(INVALID_ARGUMENT, "observers[0]: forward is [0, 0, 0]",
            wf_sight_batch_run(batch, s.world, &observer, 1, targets, 2));
    OK(wf_sight_batch_destroy(batch));
    OK(wf_world_destroy(s.world));
}

int main(void) {
    each_kind_of_occluder_blocks_where_it_is_placed();
    a_guard_sees_loses_and_forgets_a_thief();
    sensors_and_targets_follow_agents_and_their_settings();
    a_noise_is_muffled_by_a_wall_and_tells_where_it_was();
    the_engine_can_answer_the_rays_of_sensors();
    a_batch_gives_the_same_in_one_phase_and_in_two();
}
