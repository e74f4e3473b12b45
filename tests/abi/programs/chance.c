#include "support.h"

static void at_most_one_of_a_group_reacts(void) {
    float chances[] = {0.75f, 0, 0.4f}, rate;
    wf_random random = {1};
    uint32_t wins[3] = {0}, reactor;
    for (int round = 0; round < 100000; round++) {
        OK(wf_chance_choose_reactor(chances, 3, &random, &reactor));
        if (reactor != WF_NONE) wins[reactor]++;
    }
    NEAR(wins[0], 60000, 600);
    NEAR(wins[1], 0, 0);
    NEAR(wins[2], 25000, 600);
    OK(wf_chance_get_reaction_rate(chances, 3, &rate));
    NEAR(rate, 0.85, 1e-6);

    uint64_t before = random.state;
    chances[2] = 2;
    REFUSED(INVALID_ARGUMENT, "chances[2] is 2",
            wf_chance_choose_reactor(chances, 3, &random, &reactor));
    CHECK(random.state == before);
}

static void think_time_keeps_its_mean_and_its_rail(void) {
    float tempos[] = {0.8f, 1.2f}, seconds;
    uint32_t pool[] = {0, 1, 1, 1};
    wf_random random = {2};
    wf_pacing_report report;
    double sum = 0;
    DEFAULT(think_time, think);
    think.seconds = 2;
    think.jitter = 0.25f;
    for (uint32_t draw = 0; draw < 300000; draw++) {
        OK(wf_think_time_draw(&think, tempos, 2, draw % 2, INFINITY, &random, &seconds));
        sum += seconds;
    }
    NEAR(sum / 300000, 2, 0.02);

    think.floor = 5;
    OK(wf_think_time_draw(&think, NULL, 0, 7, 3, &random, &seconds));
    CHECK(seconds == 2.4f);
    OK(wf_think_time_get_report(&think, tempos, 2, pool, 4, &report, sizeof report));
    CHECK(!report.centred);
    NEAR(report.mean_tempo, 1.1, 1e-6);
    NEAR(report.floor_shift, 2.8, 1e-5);
    NEAR(report.mean_seconds, 5, 1e-5);
    REFUSED(INVALID_ARGUMENT, "archetype is 2",
            wf_think_time_draw(&think, tempos, 2, 2, INFINITY, &random, &seconds));
}

static void a_picker_in_the_callers_memory_skips_its_last_picks(void) {
    uint32_t state[5 + 1] = {0}, picks[100], seen = 0;
    wf_random random = {3};
    for (uint32_t turn = 0; turn < COUNT(picks); turn++) {
        OK(wf_chance_pick(state, COUNT(state), 2, &random, &picks[turn]));
        for (uint32_t ago = 1; ago <= 2 && ago <= turn; ago++)
            CHECK(picks[turn] != picks[turn - ago]);
        seen |= 1u << picks[turn];
    }
    CHECK(seen == 31);
    REFUSED(INVALID_ARGUMENT, "avoid_last is 5", wf_chance_pick(state, 6, 5, &random, picks));
    memset(state + 1, 0xff, 5 * sizeof *state);
    REFUSED(INVALID_DATA, "all zeros", wf_chance_pick(state, 6, 2, &random, picks));
}

int main(void) {
    at_most_one_of_a_group_reacts();
    think_time_keeps_its_mean_and_its_rail();
    a_picker_in_the_callers_memory_skips_its_last_picks();
}
