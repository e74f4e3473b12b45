// What the library does to the process that it runs in: threads, the floating-point mode, the heap.
#define _POSIX_C_SOURCE 200809L
#include <fenv.h>
#include <pthread.h>

#include "support.h"

#define AGENTS 600

static wf_agent agents[AGENTS];

// A bake of several tiles, with two crowds that have to pass each other.
static scene crossing(uint32_t worker_threads) {
    static wf_vec3 starts[AGENTS], goals[AGENTS];
    scene s = empty_scene(worker_threads);
    add_block(s, V(0, -1, 0), V(100, 0, 70));
    for (int z = 5; z < 65; z += 12) add_block(s, V(47, 0, z), V(53, 3, z + 5));
    bake_for(s, 0.5f);
    for (int i = 0; i < AGENTS; i++) {
        float offset = (i % 2 ? 1 : -1) * (8 + 2.5f * (i / 60)), z = 3 + 2.1f * (i % 60 / 2);
        starts[i] = V(50 + offset, 0, z);
        goals[i] = V(50 - offset, 0, z);
    }
    DEFAULT(agent_settings, settings);
    OK(wf_agents_add(s.world, s.surface, starts, AGENTS, &settings, agents));
    OK(wf_agents_go_to(s.world, agents, AGENTS, goals));
    return s;
}

static uint64_t hash_after_crossing(uint32_t worker_threads) {
    scene s = crossing(worker_threads);
    uint64_t start = hash_of(s);
    run_for(s, 4);
    uint64_t end = hash_of(s);
    CHECK(end != start && distance(state_of(s, agents[0]).position, V(42, 0, 3)) > 1);
    OK(wf_world_destroy(s.world));
    return end;
}

static void the_state_hash_is_the_same_on_1_2_and_8_threads(void) {
    uint64_t alone = hash_after_crossing(0);
    CHECK(hash_after_crossing(1) == alone);
    CHECK(hash_after_crossing(7) == alone);
}

// The control register, without the bits that only record past exceptions.
#if defined(__x86_64__)
#include <xmmintrin.h>
#define FLUSH_TO_ZERO 0x8040u
static unsigned long read_mode(void) { return _mm_getcsr() & ~0x3fu; }
static void write_mode(unsigned long mode) { _mm_setcsr(mode); }
#elif defined(__aarch64__)
#define FLUSH_TO_ZERO (1u << 24)
static unsigned long read_mode(void) {
    unsigned long mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}
static void write_mode(unsigned long mode) { __asm__ volatile("msr fpcr, %0" : : "r"(mode)); }
#endif

static void the_hosts_floating_point_mode_changes_no_result_and_is_restored(void) {
#ifdef FLUSH_TO_ZERO
    uint64_t hashes[2];
    unsigned long standard = read_mode();
    for (int altered = 0; altered < 2; altered++) {
        scene s = crossing(1);
        if (altered) {
            fesetround(FE_UPWARD);
            write_mode(read_mode() | FLUSH_TO_ZERO);
        }
        unsigned long mode = read_mode();
        for (int step = 0; step < 100; step++) OK(wf_world_step(s.world, 0.02f));
        CHECK(read_mode() == mode);
        // A subnormal number is negative only if it is not flushed.
        REFUSED(INVALID_ARGUMENT, "time_step", wf_world_step(s.world, -1e-40f));
        CHECK(read_mode() == mode);
        fesetround(FE_TONEAREST);
        write_mode(standard);
        hashes[altered] = hash_of(s);
        OK(wf_world_destroy(s.world));
    }
    CHECK(hashes[0] == hashes[1]);
#endif
}

static scene shared;
static wf_job shared_job;

static void *query_until_destroyed(void *unused) {
    CHECK(!message_has("wf_"));
    DEFAULT(query_settings, query);
    wf_path path;
    wf_status status;
    while (!(status = wf_query_path(shared.world, V(19, 0, 5), V(19, 0, 35), &query, &path, NULL, 0,
                                    NULL))) {
        NEAR(path.length, 35.623, 1e-3);
    }
    CHECK(status == WF_STATUS_INVALID_HANDLE && message_has("wf_query_path: "));
    return unused;
}

static void *wait_for_the_job(void *status) {
    *(wf_status *)status = wf_job_wait(shared.world, shared_job);
    return NULL;
}

static void a_world_can_be_destroyed_while_other_threads_use_it(void) {
    for (int round = 0; round < 10; round++) {
        pthread_t threads[3];
        shared = yard(2);
        REFUSED(INVALID_ARGUMENT, "time_step", wf_world_step(shared.world, -1));
        for (int i = 0; i < 3; i++)
            CHECK(!pthread_create(&threads[i], NULL, query_until_destroyed, NULL));
        nanosleep(&(struct timespec){0, 1000000 * round}, NULL);
        run_for(shared, 0.1f);
        OK(wf_world_destroy(shared.world));
        for (int i = 0; i < 3; i++) CHECK(!pthread_join(threads[i], NULL));
        CHECK(message_has("wf_world_step: "));
    }
}

static void waiting_for_a_job_leaves_the_world_free_to_cancel_or_destroy(void) {
    for (int destroy = 0; destroy < 2; destroy++) {
        shared = empty_scene(1);
        // It would bake for far longer than this test runs.
        add_block(shared, V(0, -1, 0), V(6000, 0, 6000));
        DEFAULT(bake_settings, settings);
        OK(wf_surface_start_bake(shared.world, shared.surface, &settings, NULL, 0, &shared_job));
        pthread_t thread;
        wf_status status;
        CHECK(!pthread_create(&thread, NULL, wait_for_the_job, &status));
        nanosleep(&(struct timespec){0, 50000000}, NULL);
        OK(destroy ? wf_world_destroy(shared.world) : wf_job_cancel(shared.world, shared_job));
        CHECK(!pthread_join(thread, NULL));
        CHECK(status == (destroy ? WF_STATUS_INVALID_HANDLE : WF_STATUS_CANCELLED));
        if (!destroy) OK(wf_world_destroy(shared.world));
    }
}

#ifdef __GLIBC__
static unsigned allocations;
void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);
#define COUNTED(call) (__atomic_add_fetch(&allocations, 1, __ATOMIC_RELAXED), call)
void *malloc(size_t size) { return COUNTED(__libc_malloc(size)); }
void *calloc(size_t count, size_t size) { return COUNTED(__libc_calloc(count, size)); }
void *realloc(void *old, size_t size) { return COUNTED(__libc_realloc(old, size)); }
#endif

static void a_steady_step_and_bulk_reads_do_not_allocate(void) {
#ifdef __GLIBC__
    static wf_agent_state states[50];
    static wf_vec3 positions[50];
    static wf_event events[50];
    static float distances[50];
    unsigned before = allocations;
    scene s = empty_scene(0);
    add_rectangle(s, 0, 0, 30, 110, 0);
    bake_for(s, 0.5f);
    for (int i = 0; i < 50; i++) {
        agents[i] = add_agent(s, V(2, 0, 2 + 2 * i));
        OK(wf_agent_go_to(s.world, agents[i], V(28, 0, 2 + 2 * i)));
    }
    run_for(s, 2);
    CHECK(allocations > before);
    before = allocations;
    for (int step = 0; step < 100; step++) {
        uint32_t count;
        wf_pose pose = {{0.1f * step, 0, 0}, {0, 0, 0, 1}};
        OK(wf_surface_set_pose(s.world, s.surface, &pose));
        OK(wf_world_step(s.world, 0.02f));
        OK(wf_agents_get_states(s.world, agents, 50, states));
        OK(wf_agents_get_motion(s.world, agents, 50, positions, NULL, NULL));
        OK(wf_agents_get_remaining_distances(s.world, agents, 50, distances));
        OK(wf_world_get_events(s.world, events, 50, &count));
    }
    CHECK(allocations == before && states[49].status == WF_AGENT_STATUS_MOVING);
#endif
}

static void a_steady_steering_step_does_not_allocate(void) {
#ifdef __GLIBC__
    wf_steering steering;
    DEFAULT(steering_settings, settings);
    DEFAULT(behaviour, seek);
    DEFAULT(body, body);
    OK(wf_steering_create(&settings, 0, &steering));
    body.target = V(50, 0, 0);
    unsigned before = 0;
    for (int step = 0; step < 100; step++) {
        wf_steered result;
        wf_vec3 safe;
        if (step == 1) before = allocations;
        OK(wf_steering_steer(steering, &body, 1, &seek, 1, NULL, 0, 0.02f, &result));
        OK(wf_steering_avoid(steering, &body, 1, &result.velocity, 0.02f, &safe));
        OK(wf_steering_move(steering, &body, 1, &safe, 0.02f));
    }
    CHECK(allocations == before && body.position.x > 5);
#endif
}

int main(void) {
    the_state_hash_is_the_same_on_1_2_and_8_threads();
    the_hosts_floating_point_mode_changes_no_result_and_is_restored();
    a_world_can_be_destroyed_while_other_threads_use_it();
    waiting_for_a_job_leaves_the_world_free_to_cancel_or_destroy();
    a_steady_step_and_bulk_reads_do_not_allocate();
    a_steady_steering_step_does_not_allocate();
}
