#include "support.h"

#define TIME_STEP (1.0f / 60)

static wf_steering new_steering(uint32_t worker_threads) {
    wf_steering steering;
    DEFAULT(steering_settings, settings);
    OK(wf_steering_create(&settings, worker_threads, &steering));
    return steering;
}

static wf_behaviour behave(wf_behaviour_kind kind) {
    DEFAULT(behaviour, behaviour);
    behaviour.kind = kind;
    return behaviour;
}

static wf_body body_at(wf_vec3 position, wf_vec3 target) {
    DEFAULT(body, body);
    body.position = position;
    body.target = target;
    return body;
}

static void forces_point_where_each_behaviour_wants_and_blend_as_set(void) {
    wf_steering steering = new_steering(0);
    wf_body body = body_at(V(0, 0, 0), V(10, 0, 0)), before;
    body.threat = V(0, 0, 5);
    before = body;
    wf_behaviour both[] = {behave(WF_BEHAVIOUR_KIND_FLEE), behave(WF_BEHAVIOUR_KIND_SEEK)};
    both[0].weight = 0.25f;
    both[1].weight = 0.5f;
    wf_steered result;
    wf_vec3 parts[2];
    uint32_t count;
    OK(wf_steering_steer(steering, &body, 1, both, 2, NULL, 0, TIME_STEP, &result));
    NEAR(distance(result.force, V(1.75, 0, -0.875)), 0, 1e-4);
    CHECK(memcmp(&body, &before, sizeof body) == 0);
    REFUSED(BUFFER_TOO_SMALL, "needs 2", wf_steering_get_forces(steering, parts, 1, &count));
    OK(wf_steering_get_forces(steering, parts, 2, &count));
    NEAR(distance(parts[0], V(0, 0, -0.875)) + distance(parts[1], V(1.75, 0, 0)), 0, 1e-4);

    wf_debug_line lines[6];
    OK(wf_steering_draw(steering, &body, 1, 1u << WF_TOPIC_FORCES, lines, 6, &count));
    CHECK(count == 6 && distance(lines[0].end, parts[0]) == 0 &&
          distance(lines[3].end, parts[1]) == 0);

    wf_steering_settings settings;
    OK(wf_steering_get_settings(steering, &settings, sizeof settings));
    settings.blend = WF_BLEND_PRIORITY;
    OK(wf_steering_set_settings(steering, &settings));
    OK(wf_steering_steer(steering, &body, 1, both, 2, NULL, 0, TIME_STEP, &result));
    NEAR(distance(result.force, V(0, 0, -0.875)), 0, 1e-4);
    both[0].range = 4;
    OK(wf_steering_steer(steering, &body, 1, both, 2, NULL, 0, TIME_STEP, &result));
    NEAR(distance(result.force, V(1.75, 0, 0)), 0, 1e-4);
    OK(wf_steering_destroy(steering));
    REFUSED(INVALID_HANDLE, "stale", wf_steering_destroy(steering));
}

static void feelers_meet_each_kind_of_shape(void) {
    wf_steering steering = new_steering(0);
    wf_body body = body_at(V(0, 0, 0), V(0, 0, 9));
    DEFAULT(steering_shape, shape);
    wf_steering_shape shapes[] = {shape, shape, shape};
    shapes[0].position = V(0, 0, 3);
    shapes[0].radius = 1;
    shapes[1].kind = WF_STEERING_SHAPE_KIND_BOX;
    shapes[1].position = V(0, 0, 3);
    shapes[1].half_extents = V(1.5f, 0, 0.25f);
    shapes[1].yaw = 90;
    shapes[2].kind = WF_STEERING_SHAPE_KIND_WALL;
    shapes[2].position = V(-0.5f, 0, 1);
    shapes[2].end = V(0.5f, 0, 1);
    for (uint32_t kinds = 1; kinds <= 3; kinds++) {
        wf_feeler feelers[3];
        wf_debug_line lines[3];
        uint32_t count, ahead = 0;
        OK(wf_steering_set_shapes(steering, shapes, kinds));
        OK(wf_steering_get_feelers(steering, &body, 1, feelers, 3, &count));
        OK(wf_steering_draw(steering, &body, 1, 1u << WF_TOPIC_FEELERS, lines, 3, &count));
        for (int i = 0; i < 3; i++) {
            CHECK(feelers[i].hit.hit == (feelers[i].direction.z > 0.99f) &&
                  feelers[i].length == 2.5f);
            NEAR(distance(lines[i].start, lines[i].end),
                 feelers[i].hit.hit ? 2.5 - 0.5 * kinds : 2.5, 1e-4);
            if (feelers[i].hit.hit) ahead = i;
        }
        NEAR(feelers[ahead].hit.distance, 2.5 - 0.5 * kinds, 1e-4);
        NEAR(feelers[ahead].hit.normal.z, -1, 1e-4);
    }
}

static void a_body_gets_round_a_wall_that_only_the_engine_knows(void) {
    // The second steering stands in for the engine's physics.
    wf_steering steering = new_steering(0), physics = new_steering(0);
    DEFAULT(steering_shape, wall);
    wall.kind = WF_STEERING_SHAPE_KIND_BOX;
    wall.half_extents = V(4, 0, 0.5f);
    OK(wf_steering_set_shapes(physics, &wall, 1));
    wf_body body = body_at(V(0, 0, -8), V(0, 0, 8));
    wf_behaviour behaviours[] = {behave(WF_BEHAVIOUR_KIND_ARRIVE),
                                 behave(WF_BEHAVIOUR_KIND_REPULSION),
                                 behave(WF_BEHAVIOUR_KIND_FEELERS)};
    wf_steered result = {{0, 0, 0}, {0, 0, 0}, 0, 0};
    for (int step = 0; step < 1800 && !result.arrived; step++) {
        wf_feeler feelers[3];
        uint32_t count;
        OK(wf_steering_get_feelers(physics, &body, 1, feelers, 3, &count));
        wf_feeler_hit hits[] = {feelers[0].hit, feelers[1].hit, feelers[2].hit};
        OK(wf_steering_steer(steering, &body, 1, behaviours, 3, hits, 3, TIME_STEP, &result));
        OK(wf_steering_move(steering, &body, 1, &result.velocity, TIME_STEP));
        CHECK(hypot(fmax(fabs(body.position.x) - 4, 0), fmax(fabs(body.position.z) - 0.5, 0)) >=
              0.5);
    }
    CHECK(result.arrived && distance(body.position, body.target) < 0.11);
}

static void bodies_follow_their_own_paths_and_only_a_loop_has_no_end(void) {
    wf_steering steering = new_steering(0);
    wf_vec3 points[] = {{5, 0, 0}, {5, 0, 5}, {20, 0, 0}, {25, 0, 0}, {25, 0, 5}};
    uint32_t sizes[] = {2, 3}, looped[] = {0, 1}, laps = 0;
    OK(wf_steering_set_paths(steering, points, 5, sizes, looped, 2));
    wf_body bodies[] = {body_at(V(0, 0, 0), V(0, 0, 0)), body_at(V(18, 0, 0), V(0, 0, 0))};
    bodies[1].path = 1;
    wf_behaviour follow = behave(WF_BEHAVIOUR_KIND_FOLLOW_PATH);
    wf_steered results[2];
    for (int step = 0; step < 1200; step++) {
        uint32_t before = bodies[1].waypoint;
        OK(wf_steering_steer(steering, bodies, 2, &follow, 1, NULL, 0, TIME_STEP, results));
        wf_vec3 wishes[] = {results[0].velocity, results[1].velocity};
        OK(wf_steering_move(steering, bodies, 2, wishes, TIME_STEP));
        laps += bodies[1].waypoint < before;
    }
    CHECK(results[0].arrived && distance(bodies[0].position, points[1]) < 0.11);
    CHECK(!results[1].arrived && laps >= 2);
}

#define BODIES 300

// Wanders with avoidance, and checks that nobody collides.
static void roam(wf_body *bodies, uint32_t worker_threads) {
    static wf_steered results[BODIES];
    static wf_vec3 preferred[BODIES], safe[BODIES];
    wf_steering steering = new_steering(worker_threads);
    wf_behaviour wander = behave(WF_BEHAVIOUR_KIND_WANDER);
    for (int i = 0; i < BODIES; i++) bodies[i] = body_at(V(i % 20 * 4, 0, i / 20 * 4), V(0, 0, 0));
    for (int step = 0; step < 200; step++) {
        OK(wf_steering_steer(steering, bodies, BODIES, &wander, 1, NULL, 0, TIME_STEP, results));
        for (int i = 0; i < BODIES; i++) preferred[i] = results[i].velocity;
        OK(wf_steering_avoid(steering, bodies, BODIES, preferred, TIME_STEP, safe));
        OK(wf_steering_move(steering, bodies, BODIES, safe, TIME_STEP));
    }
    for (int i = 0; i < BODIES; i++) {
        for (int j = 0; j < i; j++) CHECK(distance(bodies[i].position, bodies[j].position) > 0.95);
    }
    CHECK(distance(bodies[0].position, V(0, 0, 0)) > 1);
    OK(wf_steering_destroy(steering));
}

static void wanderers_avoid_each_other_alike_on_any_number_of_threads(void) {
    static wf_body alone[BODIES], shared[BODIES];
    roam(alone, 0);
    roam(shared, 7);
    CHECK(memcmp(alone, shared, sizeof alone) == 0);
}

static void a_batch_with_one_bad_body_changes_none(void) {
    wf_steering steering = new_steering(0);
    wf_behaviour wander = behave(WF_BEHAVIOUR_KIND_WANDER);
    const char *words[] = {"body 1: position", "bodies[1].locomotion.movement is 9",
                           "bodies[1].size is 8", "body 1: memory"};
    for (int fault = 0; fault < 4; fault++) {
        wf_body good = body_at(V(0, 0, 0), V(5, 0, 0)), bodies[] = {good, good};
        wf_vec3 wishes[] = {{1, 0, 0}, {1, 0, 0}};
        wf_steered results[2];
        results[0].arrived = 77;
        if (fault == 0) bodies[1].position.x = NAN;
        if (fault == 1) bodies[1].locomotion.movement = 9;
        if (fault == 2) bodies[1].size = 8;
        if (fault == 3) memset(bodies[1].memory, 0xff, sizeof good.memory);
        REFUSED(INVALID_ARGUMENT, words[fault],
                wf_steering_steer(steering, bodies, 2, &wander, 1, NULL, 0, TIME_STEP, results));
        REFUSED(INVALID_ARGUMENT, words[fault],
                wf_steering_move(steering, bodies, 2, wishes, TIME_STEP));
        CHECK(memcmp(&bodies[0], &good, sizeof good) == 0 && results[0].arrived == 77);
    }
    wander.kind = 13;
    REFUSED(INVALID_ARGUMENT, "behaviours[0].kind is 13",
            wf_steering_steer(steering, NULL, 0, &wander, 1, NULL, 0, TIME_STEP, NULL));
    REFUSED(INVALID_HANDLE, "wrong kind", wf_steering_destroy((wf_steering){yard(0).world.id}));
}

int main(void) {
    forces_point_where_each_behaviour_wants_and_blend_as_set();
    feelers_meet_each_kind_of_shape();
    a_body_gets_round_a_wall_that_only_the_engine_knows();
    bodies_follow_their_own_paths_and_only_a_loop_has_no_end();
    wanderers_avoid_each_other_alike_on_any_number_of_threads();
    a_batch_with_one_bad_body_changes_none();
}
