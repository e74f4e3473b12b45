#include "support.h"

static void a_line_lies_across_its_facing_and_each_takes_the_slot_ahead(void) {
    wf_vec3 slots[3], positions[] = {{0, 0, 2}, {0, 0, -2}, {0, 0, 0}};
    uint32_t assigned[3];
    DEFAULT(formation, formation);
    formation.shape = WF_FORMATION_SHAPE_LINE;
    formation.spacing = 2;
    OK(wf_formation_lay_out(&formation, V(10, 0, 0), V(1, 0, 0), slots, 3));
    OK(wf_formation_assign_slots(positions, slots, 3, assigned));
    for (int i = 0; i < 3; i++)
        NEAR(distance(slots[assigned[i]], V(10, 0, positions[i].z)), 0, 1e-4);
    formation.shape = 5;
    REFUSED(INVALID_ARGUMENT, "formation.shape is 5",
            wf_formation_lay_out(&formation, V(0, 0, 0), V(0, 0, 0), slots, 3));
}

static void a_group_takes_up_its_formation_on_a_moved_and_turned_surface(void) {
    scene s = yard(0);
    // A quarter turn: local (x, z) is world (100 + z, -x).
    wf_pose pose = {{100, 5, 0}, {0, sqrtf(0.5f), 0, sqrtf(0.5f)}};
    OK(wf_surface_set_pose(s.world, s.surface, &pose));
    wf_agent agents[5];
    wf_vec3 slots[5], goal = {132, 5, -20};
    for (int i = 0; i < 5; i++) agents[i] = add_agent(s, V(105, 5, -16 - 2 * i));
    DEFAULT(formation, formation);
    formation.shape = WF_FORMATION_SHAPE_RING;
    formation.ring_radius = 4;
    OK(wf_agents_move_group(s.world, agents, 5, goal, V(0, 0, 0), &formation, slots));
    for (int i = 0; i < 5; i++) NEAR(distance(slots[i], goal), 4, 0.01);

    formation.shape = WF_FORMATION_SHAPE_LINE;
    formation.spacing = 3;
    OK(wf_agents_move_group(s.world, agents, 5, goal, V(1, 0, 0), &formation, slots));
    run_for(s, 30);
    for (int i = 0; i < 5; i++) {
        NEAR(distance(slots[i], V(132, 5, -14 - 3 * i)), 0, 0.01);
        NEAR(distance(state_of(s, agents[i]).position, slots[i]), 0, 0.15);
    }
}

static void a_group_that_cannot_form_keeps_its_orders(void) {
    scene s = yard(0), deck = s;
    DEFAULT(surface_settings, surface);
    OK(wf_surface_add(s.world, &surface, &deck.surface));
    add_rectangle(deck, 50, 0, 70, 10, 0);
    bake_for(deck, 0.5f);
    wf_agent one = add_agent(s, V(5, 0, 5)), twice[] = {one, one},
             apart[] = {one, add_agent(deck, V(60, 0, 5))};
    wf_vec3 goal = {9, 0, 9}, any = {0, 0, 0};
    DEFAULT(formation, formation);
    REFUSED(INVALID_ARGUMENT, "more than once",
            wf_agents_move_group(s.world, twice, 2, goal, any, &formation, NULL));
    REFUSED(INVALID_ARGUMENT, "another surface",
            wf_agents_move_group(s.world, apart, 2, goal, any, &formation, NULL));
    REFUSED(OFF_MESH, "no ground",
            wf_agents_move_group(s.world, &one, 1, V(-50, 0, 0), any, &formation, NULL));
    OK(wf_agents_move_group(s.world, NULL, 0, goal, any, &formation, NULL));
    CHECK(state_of(s, one).status == WF_AGENT_STATUS_IDLE);

    // A goal on the other surface is forgotten once the agent joins a group.
    wf_link link;
    DEFAULT(link_settings, plank);
    plank.start = V(39, 0, 5);
    plank.end = V(51, 0, 5);
    OK(wf_link_add(s.world, s.surface, deck.surface, &plank, &link));
    OK(wf_agent_go_to(s.world, one, V(65, 0, 5)));
    OK(wf_agents_move_group(s.world, &one, 1, goal, any, &formation, NULL));
    run_for(s, 20);
    NEAR(distance(state_of(s, one).position, goal), 0, 0.15);
}

int main(void) {
    a_line_lies_across_its_facing_and_each_takes_the_slot_ahead();
    a_group_takes_up_its_formation_on_a_moved_and_turned_surface();
    a_group_that_cannot_form_keeps_its_orders();
}
