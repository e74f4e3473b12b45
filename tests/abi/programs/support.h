// Assertions and small scenes for the test programs.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wayfold.h"

#define V(x, y, z) ((wf_vec3){x, y, z})
#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))
#define CHECK(condition) require((condition) != 0, #condition, __func__, __LINE__)
#define OK(call) require((call) == WF_STATUS_OK, #call, __func__, __LINE__)
#define NEAR(value, expected, tolerance) \
    near(value, expected, tolerance, #value, __func__, __LINE__)
// The call must return the status, with a message that names its function and has the words.
#define REFUSED(status, words, call) \
    require(is_refusal(call, WF_STATUS_##status, #call, words), #call, __func__, __LINE__)
// Declares a settings struct with its defaults.
#define DEFAULT(type, name) \
    wf_##type name;         \
    OK(wf_default_##type(&name, sizeof name))

static inline int message_has(const char *words) {
    char message[WF_MESSAGE_CAPACITY];
    return wf_last_error(message, sizeof message, NULL) == WF_STATUS_OK && strstr(message, words);
}

static inline void require(int holds, const char *text, const char *test, int line) {
    if (holds) return;
    char message[WF_MESSAGE_CAPACITY];
    wf_last_error(message, sizeof message, NULL);
    fprintf(stderr, "%s, line %d: %s\nlast error: %s\n", test, line, text, message);
    exit(1);
}

static inline void near(double value, double expected, double tolerance, const char *text,
                        const char *test, int line) {
    int holds = fabs(value - expected) <= tolerance;
    if (!holds) fprintf(stderr, "%g is not %g\n", value, expected);
    require(holds, text, test, line);
}

static inline int is_refusal(wf_status status, wf_status expected, const char *call,
                             const char *words) {
    char lead[100];
    snprintf(lead, sizeof lead, "%.*s: ", (int)strcspn(call, "("), call);
    return status == expected && message_has(lead) && message_has(words);
}

static inline double distance(wf_vec3 a, wf_vec3 b) {
    return hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z);
}

typedef struct {
    wf_world world;
    wf_surface surface;
} scene;

static inline scene empty_scene(uint32_t worker_threads) {
    scene s;
    DEFAULT(world_settings, world);
    DEFAULT(surface_settings, surface);
    world.worker_threads = worker_threads;
    OK(wf_world_create(&world, &s.world));
    OK(wf_surface_add(s.world, &surface, &s.surface));
    return s;
}

static inline wf_transform moved_to(wf_vec3 origin) {
    return (wf_transform){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, origin};
}

static inline wf_source add_block(scene s, wf_vec3 min, wf_vec3 max) {
    wf_source source;
    wf_vec3 half = {(max.x - min.x) / 2, (max.y - min.y) / 2, (max.z - min.z) / 2};
    DEFAULT(source_settings, settings);
    settings.transform.origin = V(min.x + half.x, min.y + half.y, min.z + half.z);
    OK(wf_source_add_cuboid(s.world, s.surface, half, &settings, &source));
    return source;
}

// A flat rectangle, which is baked exactly.
static inline void add_rectangle(scene s, float x0, float z0, float x1, float z1, uint32_t area) {
    wf_source source;
    wf_vec2 corners[] = {{x0, z0}, {x1, z0}, {x1, z1}, {x0, z1}};
    uint32_t size = 4;
    DEFAULT(source_settings, settings);
    settings.area = area;
    OK(wf_source_add_outline(s.world, s.surface, corners, 4, &size, 1, &settings, &source));
}

static inline void bake_for(scene s, float radius) {
    DEFAULT(bake_settings, settings);
    DEFAULT(agent_size, size);
    size.radius = radius;
    OK(wf_surface_bake(s.world, s.surface, &settings, &size, 1));
}

// 40 by 40, with a hole over x 10..30 and z 18..22, baked for a point.
static inline scene yard(uint32_t worker_threads) {
    scene s = empty_scene(worker_threads);
    wf_source source;
    wf_vec2 points[] = {{0, 0}, {40, 0}, {40, 40}, {0, 40}, {10, 18}, {30, 18}, {30, 22}, {10, 22}};
    uint32_t rings[] = {4, 4};
    DEFAULT(source_settings, settings);
    OK(wf_source_add_outline(s.world, s.surface, points, 8, rings, 2, &settings, &source));
    bake_for(s, 0);
    return s;
}

static inline wf_navmesh navmesh_of(scene s, uint32_t agent_type) {
    wf_navmesh navmesh;
    OK(wf_surface_get_navmesh(s.world, s.surface, agent_type, &navmesh));
    return navmesh;
}

static inline wf_navmesh_info info_of(wf_navmesh navmesh) {
    wf_navmesh_info info;
    OK(wf_navmesh_get_info(navmesh, &info, sizeof info));
    return info;
}

static inline double walkable_area(scene s) {
    wf_navmesh navmesh;
    OK(wf_surface_get_carved_navmesh(s.world, s.surface, 0, &navmesh));
    double area = info_of(navmesh).walkable_area;
    OK(wf_navmesh_destroy(navmesh));
    return area;
}

static inline int same_bytes(wf_navmesh a, wf_navmesh b) {
    static uint8_t first[1 << 18], second[1 << 18];
    uint32_t first_count, second_count;
    OK(wf_navmesh_to_bytes(a, first, sizeof first, &first_count));
    OK(wf_navmesh_to_bytes(b, second, sizeof second, &second_count));
    return first_count == second_count && memcmp(first, second, first_count) == 0;
}

static inline wf_surface_info surface_info(scene s) {
    wf_surface_info info;
    OK(wf_surface_get_info(s.world, s.surface, &info, sizeof info));
    return info;
}

static inline wf_path path_between(scene s, wf_vec3 start, wf_vec3 goal) {
    wf_path path;
    DEFAULT(query_settings, query);
    OK(wf_query_path(s.world, start, goal, &query, &path, NULL, 0, NULL));
    return path;
}

static inline wf_agent add_agent(scene s, wf_vec3 position) {
    wf_agent agent;
    DEFAULT(agent_settings, settings);
    // So that it turns on the very corners of the yard.
    settings.keeps_radius = 0;
    OK(wf_agent_add(s.world, s.surface, position, &settings, &agent));
    return agent;
}

static inline wf_agent_state state_of(scene s, wf_agent agent) {
    wf_agent_state state;
    OK(wf_agent_get_state(s.world, agent, &state));
    return state;
}

static inline uint64_t hash_of(scene s) {
    uint64_t hash;
    OK(wf_world_get_state_hash(s.world, &hash));
    return hash;
}

static inline void run_for(scene s, float seconds) {
    for (int step = 0; step < seconds * 60; step++) OK(wf_world_step(s.world, 1.0f / 60));
}

// Steps until the agent has this event, for up to a minute.
static inline int run_until(scene s, wf_agent agent, wf_event_kind kind) {
    for (int step = 0; step < 3600; step++) {
        wf_event events[64];
        uint32_t count;
        OK(wf_world_step(s.world, 1.0f / 60));
        OK(wf_world_get_events(s.world, events, COUNT(events), &count));
        for (uint32_t i = 0; i < count; i++) {
            if (events[i].agent.id == agent.id && events[i].kind == kind) return 1;
        }
    }
    return 0;
}
