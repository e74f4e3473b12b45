#include "support.h"

// 40 by 40 cells of a metre, with the yard's hole blocked.
static wf_grid yard_grid(scene s) {
    uint8_t costs[1600];
    wf_grid grid;
    wf_grid_layout layout = {{0, 0, 0}, 1, 40, 40};
    for (int cell = 0; cell < 1600; cell++)
        costs[cell] = !(cell % 40 >= 10 && cell % 40 < 30 && cell / 40 >= 18 && cell / 40 < 22);
    OK(wf_grid_add(s.world, s.surface, &layout, costs, 1600, &grid));
    return grid;
}

static wf_influence danger_at(scene s, wf_grid grid, wf_vec3 position) {
    wf_influence map;
    DEFAULT(influence_settings, settings);
    DEFAULT(influence_stamp, stamp);
    stamp.position = position;
    stamp.radius = stamp.strength = 10;
    OK(wf_influence_add(s.world, grid, &settings, &map));
    OK(wf_influence_apply_stamps(s.world, map, &stamp, 1));
    return map;
}

static float sample(scene s, wf_influence map, float x, float z) {
    float value;
    OK(wf_influence_sample(s.world, map, &V(x, 0, z), 1, &value));
    return value;
}

static uint32_t triangles_of(scene s, wf_topic topic) {
    uint32_t lines, triangles;
    wf_status status = wf_world_draw(s.world, 1u << topic, 0, NULL, 0, &lines, NULL, 0, &triangles);
    CHECK(status == WF_STATUS_OK || status == WF_STATUS_BUFFER_TOO_SMALL);
    return triangles;
}

static void influence_is_stamped_spread_faded_combined_and_searched(void) {
    scene s = yard(0);
    wf_grid grid = yard_grid(s);
    wf_influence map = danger_at(s, grid, V(20.5f, 0, 16.5f));
    NEAR(sample(s, map, 23.5f, 12.5f), 5, 1e-5);
    NEAR(sample(s, map, 20.5f, 22.5f), 0, 0);
    CHECK(triangles_of(s, WF_TOPIC_INFLUENCE) > 100);
    OK(wf_influence_spread(s.world, map, 4, 40));
    CHECK(sample(s, map, 20.5f, 22.5f) > 0.1);

    wf_influence_settings settings;
    OK(wf_influence_get_settings(s.world, map, &settings, sizeof settings));
    settings.half_life = 1;
    OK(wf_influence_set_settings(s.world, map, &settings));
    run_for(s, 1);
    OK(wf_influence_decay(s.world, map, 0.2f));
    NEAR(sample(s, map, 20.5f, 16.5f), 1, 1e-4);

    wf_influence_cell cell;
    DEFAULT(influence_term, term);
    DEFAULT(influence_search, search);
    term.map = danger_at(s, grid, V(5.5f, 0, 35.5f));
    term.weight = -1;
    OK(wf_influence_combine(s.world, map, &term));
    OK(wf_influence_find_best(s.world, map, &search, &cell));
    CHECK(cell.found && distance(cell.position, V(20.5f, 0, 16.5f)) == 0);
    search.lowest = 1;
    search.centre = V(12.5f, 0, 35.5f);
    search.radius = 3;
    OK(wf_influence_find_best(s.world, map, &search, &cell));
    CHECK(cell.value < -5 && distance(cell.position, V(9.5f, 0, 35.5f)) == 0);

    float saved[1600];
    uint32_t count;
    uint64_t hash = hash_of(s);
    OK(wf_influence_get_values(s.world, map, saved, COUNT(saved), &count));
    OK(wf_influence_fill(s.world, map, 7));
    NEAR(sample(s, map, 1, 1), 7, 0);
    OK(wf_influence_set_values(s.world, map, saved, count));
    CHECK(hash_of(s) == hash);

    DEFAULT(influence_stamp, stamp);
    stamp.falloff = 9;
    REFUSED(INVALID_ARGUMENT, "stamps[0].falloff is 9",
            wf_influence_apply_stamps(s.world, map, &stamp, 1));
    OK(wf_influence_remove(s.world, map));
    REFUSED(INVALID_HANDLE, "stale", wf_influence_fill(s.world, map, 0));
    OK(wf_world_destroy(s.world));
}

static void a_query_filters_scores_and_says_why_it_found_nothing(void) {
    scene s = yard(0);
    wf_vec3 posts[] = {{5, 0, 5}, {20, 0, 30}, {35, 0, 5}};
    wf_scored_position best[3];
    wf_ranking ranking;
    DEFAULT(query_settings, settings);
    DEFAULT(position_query, query);
    DEFAULT(criterion, blank);
    wf_criterion criteria[] = {blank, blank};
    query.start = V(8, 0, 9);
    query.generator = WF_GENERATOR_POINTS;
    criteria[0].measure = WF_MEASURE_PATH_COST;
    criteria[0].weight = -1;
    criteria[1].measure = WF_MEASURE_INFLUENCE;
    criteria[1].map = danger_at(s, yard_grid(s), V(35, 0, 8));
    criteria[1].max = 1;
    OK(wf_query_positions(s.world, &query, criteria, 2, posts, 3, &settings, best, 3, &ranking));
    CHECK(ranking.status == WF_RANKING_STATUS_COMPLETE && ranking.position_count == 2);
    NEAR(best[0].score, -5, 1e-3);
    NEAR(best[1].score, -hypot(2, 13) - hypot(10, 8), 1e-3);
    CHECK(ranking.rejected == 1 && ranking.strictest_criterion == 1 && ranking.searches == 2);

    OK(wf_world_show_position_scores(s.world, &query, criteria, 2, posts, 3, &settings));
    CHECK(triangles_of(s, WF_TOPIC_SCORES) == 4);
    OK(wf_world_hide_scores(s.world));
    CHECK(triangles_of(s, WF_TOPIC_SCORES) == 0);

    // With no centre given, rings lie round the start.
    wf_position_query ring = query;
    ring.generator = WF_GENERATOR_RING;
    ring.radius = ring.inner_radius = 4;
    OK(wf_query_positions(s.world, &ring, criteria, 1, NULL, 0, &settings, best, 1, &ranking));
    NEAR(distance(best[0].position, query.start), 4, 1e-3);

    // One expansion finds the way round one corner, and leaves none for a second search.
    wf_vec3 hidden[] = {{20, 0, 30}, {21, 0, 30}};
    settings.search.expansion_budget = 1;
    OK(wf_query_positions(s.world, &query, criteria, 2, hidden, 2, &settings, best, 3, &ranking));
    CHECK(ranking.status == WF_RANKING_STATUS_BUDGET_EXHAUSTED && ranking.expansions <= 1);
    criteria[1].min = 2;
    REFUSED(INVALID_ARGUMENT, "criteria[1]: min is 2",
            wf_query_positions(s.world, &query, criteria, 2, NULL, 0, &settings, best, 3,
                               &ranking));
    OK(wf_world_destroy(s.world));
}

static void cover_flank_and_retreat_are_ready_made(void) {
    scene s = yard(0);
    wf_occluder level;
    wf_scored_position best[3];
    wf_ranking ranking;
    DEFAULT(query_settings, settings);
    DEFAULT(occluder_settings, occluder);
    DEFAULT(encounter, encounter);
    encounter.position = V(6, 0, 16);
    encounter.threat = V(20, 0, 8);
    OK(wf_query_tactic(s.world, &encounter, NULL, 0, &settings, best, 1, &ranking));
    CHECK(ranking.position_count == 0 && ranking.rejected == ranking.candidates);

    OK(wf_occluder_add_level(s.world, s.surface, &occluder, &level));
    encounter.separation = 3;
    OK(wf_query_tactic(s.world, &encounter, NULL, 0, &settings, best, 3, &ranking));
    CHECK(ranking.position_count == 3 && distance(best[0].position, best[1].position) >= 3);
    for (int i = 0; i < 3; i++) CHECK(best[i].position.z > 18 && best[i].position.z < 22.1);

    // A second threat, which sees the near end of the wall.
    DEFAULT(criterion, hidden);
    hidden.measure = WF_MEASURE_EXPOSURE;
    hidden.point = V(2, 1.7f, 10);
    hidden.max = 0;
    OK(wf_query_tactic(s.world, &encounter, &hidden, 1, &settings, best, 1, &ranking));
    CHECK(ranking.position_count == 1 && best[0].position.z > 22 && best[0].position.x > 10);

    encounter.tactic = WF_TACTIC_RETREAT;
    OK(wf_query_tactic(s.world, &encounter, NULL, 0, &settings, best, 1, &ranking));
    CHECK(ranking.position_count == 1 && distance(best[0].position, encounter.threat) > 25);
    encounter.tactic = WF_TACTIC_FLANK;
    encounter.threat_facing = V(0, 0, 1);
    OK(wf_query_tactic(s.world, &encounter, NULL, 0, &settings, best, 1, &ranking));
    CHECK(ranking.position_count == 1 && distance(best[0].position, V(8.75f, 0, 8)) < 1.5);
    // A batch gives each the answer that it would get alone.
    wf_encounter squad[2] = {encounter, encounter};
    wf_ranking rankings[2];
    squad[0].position = V(-90, 0, 0);
    OK(wf_query_tactic_batch(s.world, squad, 2, NULL, 0, &settings, best + 1, rankings));
    CHECK(rankings[0].status == WF_RANKING_STATUS_START_OFF_MESH && !rankings[0].position_count);
    CHECK(rankings[1].position_count == 1 && distance(best[2].position, best[0].position) == 0);
    REFUSED(INVALID_ARGUMENT, "multiple of count",
            wf_query_tactic_batch(s.world, squad, 2, &hidden, 1, &settings, best, rankings));

    DEFAULT(position_query, query);
    DEFAULT(criterion, nearness);
    query.start = V(6, 0, 8);
    query.spacing = 1;
    nearness.measure = WF_MEASURE_DISTANCE;
    nearness.weight = -1;
    wf_position_query queries[2] = {query, query};
    wf_criterion wishes[2] = {nearness, nearness};
    wishes[0].point = V(4, 0, 8);
    wishes[1].point = V(9, 0, 6);
    OK(wf_query_position_batch(s.world, queries, 2, wishes, 2, &settings, best, rankings));
    for (int i = 0; i < 2; i++) CHECK(distance(best[i].position, wishes[i].point) < 0.3);

    OK(wf_world_show_tactic_scores(s.world, &encounter, NULL, 0, &settings));
    CHECK(triangles_of(s, WF_TOPIC_SCORES) > 20);
    OK(wf_world_destroy(s.world));
}

int main(void) {
    influence_is_stamped_spread_faded_combined_and_searched();
    a_query_filters_scores_and_says_why_it_found_nothing();
    cover_flank_and_retreat_are_ready_made();
}
