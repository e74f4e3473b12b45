// Bakes a level in the background, finds a path on it, and walks a crowd to its goals.
//
//     cargo build --release
//     cc -Iinclude examples/crowd.c target/release/libwayfold.a -lm -lpthread -ldl -o crowd
//     ./crowd                                 a small level of two storeys
//     ./crowd LEVEL.obj LEVEL.pairs [SCALE]   your own; a pair is a line of "x y z x y z"
//
// It exits with 0 if every agent that has a way to its goal arrives.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wayfold.h"

#define MOST_AGENTS 200
#define TIME_STEP (1.0f / 30.0f)
#define MOST_STEPS (30 * 300)

static wf_world world;
static wf_surface surface;
static wf_vec3 starts[MOST_AGENTS], goals[MOST_AGENTS];
static uint32_t agent_count;

static void quit(const char *problem, const char *detail) {
    fprintf(stderr, "%s %s\n", problem, detail);
    exit(1);
}

// A game would log the message and go on: a refused call has changed nothing.
static void check(wf_status status) {
    if (status != WF_STATUS_OK) {
        char message[WF_MESSAGE_CAPACITY];
        wf_last_error(message, sizeof message, NULL);
        quit("error:", message);
    }
}

// Resizes an array to at least `count` items.
static void *resize(void *items, size_t count, size_t item_size) {
    size_t capacity = 64;
    while (capacity < count) capacity *= 2;
    items = realloc(items, capacity * item_size);
    if (!items) quit("error:", "out of memory");
    return items;
}

static void add_box(wf_vec3 centre, wf_vec3 half_extents) {
    wf_source_settings settings;
    wf_source source;
    check(wf_default_source_settings(&settings, sizeof settings));
    settings.transform.origin = centre;
    check(wf_source_add_cuboid(world, surface, half_extents, &settings, &source));
}

static void add_mesh(const wf_vec3 *vertices, uint32_t vertex_count, const uint32_t *indices,
                     uint32_t index_count) {
    wf_source_settings settings;
    wf_source source;
    check(wf_default_source_settings(&settings, sizeof settings));
    check(wf_source_add_mesh(world, surface, vertices, vertex_count, indices, index_count,
                             &settings, &source));
}

// A yard, a balcony 4 m above its far end, and a ramp between them. The crowd starts under the
// balcony and is sent to the top of it.
static void build_level(void) {
    const wf_vec3 ramp[] = {{0, 0, 6}, {0, 4, 18}, {6, 4, 18}, {6, 0, 6}};
    const uint32_t triangles[] = {0, 1, 2, 0, 2, 3};
    add_box((wf_vec3){15, -0.25f, 15}, (wf_vec3){15, 0.25f, 15});
    add_box((wf_vec3){15, 3.75f, 24}, (wf_vec3){15, 0.25f, 6});
    add_box((wf_vec3){14, 1.5f, 11}, (wf_vec3){2, 1.5f, 2});
    add_mesh(ramp, 4, triangles, 6);
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 6; column++, agent_count++) {
            starts[agent_count] = (wf_vec3){14.0f + 2.5f * column, 0, 20.0f + 2.5f * row};
            goals[agent_count] = starts[agent_count];
            goals[agent_count].y = 4;
        }
    }
}

static FILE *open_file(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file) quit("cannot open", path);
    return file;
}

// Reads the vertices and faces of an OBJ file, and cuts each face into a fan of triangles.
static void read_level(const char *path, float scale) {
    FILE *file = open_file(path);
    wf_vec3 *vertices = NULL, at;
    uint32_t *indices = NULL, vertex_count = 0, index_count = 0;
    char line[4096];
    while (fgets(line, sizeof line, file)) {
        if (sscanf(line, "v %f %f %f", &at.x, &at.y, &at.z) == 3) {
            vertices = resize(vertices, vertex_count + 1, sizeof *vertices);
            vertices[vertex_count++] = (wf_vec3){at.x * scale, at.y * scale, at.z * scale};
        } else if (line[0] == 'f') {
            uint32_t triangle[3], corner = 0;
            for (char *word = strtok(line + 1, " \t\r\n"); word; word = strtok(NULL, " \t\r\n")) {
                long number = strtol(word, NULL, 10);
                triangle[corner] = number < 0 ? vertex_count + number : number - 1;
                if (corner < 2) {
                    corner++;
                    continue;
                }
                indices = resize(indices, index_count + 3, sizeof *indices);
                memcpy(indices + index_count, triangle, sizeof triangle);
                index_count += 3;
                triangle[1] = triangle[2];
            }
        }
    }
    fclose(file);
    add_mesh(vertices, vertex_count, indices, index_count);
    free(vertices);
    free(indices);
}

static void read_pairs(const char *path) {
    FILE *file = open_file(path);
    for (; agent_count < MOST_AGENTS; agent_count++) {
        wf_vec3 *a = &starts[agent_count], *b = &goals[agent_count];
        if (fscanf(file, "%f %f %f %f %f %f", &a->x, &a->y, &a->z, &b->x, &b->y, &b->z) != 6) break;
    }
    fclose(file);
    if (agent_count == 0) quit("no pairs in", path);
}

static void bake(void) {
    wf_bake_settings settings;
    wf_job job;
    check(wf_default_bake_settings(&settings, sizeof settings));
    check(wf_surface_start_bake(world, surface, &settings, NULL, 0, &job));
    // A game would call wf_job_poll each frame in place of waiting.
    check(wf_job_wait(world, job));
    check(wf_job_release(world, job));

    wf_navmesh navmesh;
    wf_navmesh_info info;
    check(wf_surface_get_navmesh(world, surface, 0, &navmesh));
    check(wf_navmesh_get_info(navmesh, &info, sizeof info));
    check(wf_navmesh_destroy(navmesh));
    printf("baked %u polygons, %.0f square metres\n", info.polygon_count, info.walkable_area);
}

static void print_path(wf_vec3 start, wf_vec3 goal) {
    wf_query_settings settings;
    wf_path path;
    wf_path_point *points = NULL;
    wf_status status;
    uint32_t count = 16;
    check(wf_default_query_settings(&settings, sizeof settings));
    do { // If the buffer is short, `count` comes back as the size that it needs.
        points = resize(points, count, sizeof *points);
        status = wf_query_path(world, start, goal, &settings, &path, points, count, &count);
    } while (status == WF_STATUS_BUFFER_TOO_SMALL);
    check(status);

    printf("%s path of %.1f m:", path.status == WF_PATH_STATUS_COMPLETE ? "complete" : "partial",
           path.length);
    for (uint32_t i = 0; i < count; i++) {
        wf_vec3 at = points[i].position;
        printf(" (%.1f %.1f %.1f)", at.x, at.y, at.z);
    }
    printf("\n");
    free(points);
}

static int walk_crowd(void) {
    wf_agent_settings settings;
    wf_agent agents[MOST_AGENTS];
    wf_agent_state states[MOST_AGENTS];
    check(wf_default_agent_settings(&settings, sizeof settings));
    check(wf_agents_add(world, surface, starts, agent_count, &settings, agents));
    check(wf_agents_go_to(world, agents, agent_count, goals));

    uint32_t steps = 0, arrived = 0, cut_off = 0;
    for (; steps < MOST_STEPS && arrived + cut_off < agent_count; steps++) {
        check(wf_world_step(world, TIME_STEP));
        // A game would now copy each position and heading to its character.
        check(wf_agents_get_states(world, agents, agent_count, states));
        arrived = cut_off = 0;
        for (uint32_t i = 0; i < agent_count; i++) {
            if (states[i].status == WF_AGENT_STATUS_OFF_MESH)
                quit("error:", "an agent is off the mesh");
            arrived += states[i].status == WF_AGENT_STATUS_ARRIVED;
            cut_off += states[i].status == WF_AGENT_STATUS_NO_PATH;
        }
    }
    printf("%u of %u agents arrived in %.1f s; %u have no way to their goal\n", arrived,
           agent_count, steps * TIME_STEP, cut_off);
    return arrived > 0 && arrived + cut_off == agent_count;
}

int main(int argc, char **argv) {
    if (argc == 2 || argc > 4) quit("usage:", "crowd [LEVEL.obj LEVEL.pairs [SCALE]]");
    if (wf_abi_version() >> 16 != WF_ABI_MAJOR) quit("error:", "the library is of another version");

    wf_world_settings world_settings;
    check(wf_default_world_settings(&world_settings, sizeof world_settings));
    world_settings.worker_threads = 1;
    check(wf_world_create(&world_settings, &world));

    wf_surface_settings surface_settings;
    check(wf_default_surface_settings(&surface_settings, sizeof surface_settings));
    check(wf_surface_add(world, &surface_settings, &surface));

    if (argc == 1) {
        build_level();
    } else {
        read_level(argv[1], argc == 4 ? strtof(argv[3], NULL) : 1);
        read_pairs(argv[2]);
    }
    bake();
    print_path(starts[0], goals[0]);
    int succeeded = walk_crowd();
    check(wf_world_destroy(world));
    return succeeded ? 0 : 1;
}
