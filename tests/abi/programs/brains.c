// Brain definitions, blackboards, actions, saving and inspection.

#include "support.h"

static wf_brain_definition parse(const char *text) {
    wf_brain_definition definition;
    OK(wf_brain_definition_from_json((const uint8_t *)text, (uint32_t)strlen(text), &definition));
    return definition;
}

static wf_value number(float value) {
    return (wf_value){.value_type = WF_VALUE_TYPE_NUMBER, .number = value};
}

static wf_value truth(uint32_t value) {
    return (wf_value){.value_type = WF_VALUE_TYPE_BOOL, .truth = value};
}

static uint32_t key_of(scene s, wf_brain brain, const char *name) {
    uint32_t key;
    OK(wf_brain_find_key(s.world, brain, name, &key));
    return key;
}

static void set(scene s, wf_brain brain, const char *name, wf_value value) {
    OK(wf_brain_set_value(s.world, brain, key_of(s, brain, name), &value));
}

static wf_brain add_bodiless(scene s, wf_brain_definition definition) {
    wf_brain brain;
    DEFAULT(brain_settings, settings);
    OK(wf_brain_add(s.world, definition, &settings, &brain));
    return brain;
}

static wf_action_event events[8];

// Steps, and says whether the events are as `expected` spells them: "-old +new ".
static int step_gives(scene s, float seconds, const char *expected) {
    char log[600] = "";
    uint32_t count;
    OK(wf_world_step(s.world, seconds));
    OK(wf_world_get_action_events(s.world, events, COUNT(events), &count));
    for (uint32_t i = 0; i < count; i++) {
        strcat(log, events[i].kind == WF_ACTION_EVENT_KIND_REQUESTED ? "+" : "-");
        strcat(strcat(log, events[i].info.name), " ");
    }
    return strcmp(log, expected) == 0;
}

static int path_is(scene s, wf_brain brain, const char *expected) {
    char path[100];
    uint32_t count;
    OK(wf_brain_get_active_path(s.world, brain, path, sizeof path, &count));
    return strcmp(path, expected) == 0 && count == strlen(expected) + 1;
}

static const char GUNMAN[] =
    "{\"blackboard\": {\"ammo\": 0, \"dead\": false, \"fear\": 0},\n"
    " \"root\": {\"utility\": [\n"
    "   {\"name\": \"fight\", \"score\": 0.5, \"goal\": \"dead\", \"goap\": [\n"
    "     {\"action\": \"attack\", \"needs\": \"ammo > 0\", \"effects\": {\"dead\": true},\n"
    "      \"number\": \"ammo\", \"text\": \"hip\"},\n"
    "     {\"action\": \"reload\", \"effects\": {\"ammo\": 6}}]},\n"
    "   {\"score\": \"fear\", \"machine\": [{\"flee\": [1, 2, 3]}]}]}}";

static void a_definition_lists_its_keys_and_nodes(void) {
    wf_brain_definition definition = parse(GUNMAN);
    wf_key_info keys[64];
    wf_node_info nodes[6];
    uint32_t count, key;
    OK(wf_brain_definition_get_keys(definition, keys, COUNT(keys), &count));
    OK(wf_brain_definition_find_key(definition, "dead", &key));
    CHECK(key == count - 2 && strcmp(keys[key].name, "dead") == 0);
    CHECK(keys[key].value_type == WF_VALUE_TYPE_BOOL && !keys[key].built_in && keys[0].built_in);
    REFUSED(INVALID_ARGUMENT, "did you mean \"ammo\"",
            wf_brain_definition_find_key(definition, "amo", &key));
    REFUSED(BUFFER_TOO_SMALL, "needs 6", wf_brain_definition_get_nodes(definition, nodes, 5, &count));
    OK(wf_brain_definition_get_nodes(definition, nodes, COUNT(nodes), &count));
    CHECK(nodes[0].parent == WF_NONE && nodes[3].parent == 1 && nodes[3].line == 6);
    CHECK(strcmp(nodes[3].name, "reload") == 0 && strcmp(nodes[3].kind, "action") == 0);
    OK(wf_brain_definition_destroy(definition));
    REFUSED(INVALID_HANDLE, "stale", wf_brain_definition_destroy(definition));
}

static void a_file_with_a_fault_is_refused_with_its_place(void) {
    wf_brain_definition definition;
    FILE *file = fopen("faulty-brain.json", "wb");
    fputs("\xEF\xBB\xBF{\r\n  \"root\": {\"wiat\": 1}\r\n}", file);
    fclose(file);
    REFUSED(INVALID_DATA, "faulty-brain.json: line 2, column 12: unknown node \"wiat\"",
            wf_brain_definition_load("faulty-brain.json", &definition));
    REFUSED(SYSTEM, "cannot read", wf_brain_definition_load("no-such-brain.json", &definition));
    REFUSED(INVALID_DATA, "the file ends", wf_brain_definition_from_json(NULL, 0, &definition));
}

static void actions_are_requested_finished_and_cancelled(void) {
    scene s = empty_scene(0);
    wf_brain_definition definition = parse(GUNMAN);
    wf_brain brain = add_bodiless(s, definition);
    OK(wf_brain_definition_destroy(definition));
    CHECK(step_gives(s, 0.1f, "+reload ") && events[0].info.brain.id == brain.id);

    uint32_t steps[64], count, node;
    OK(wf_brain_get_plan(s.world, brain, 1, steps, COUNT(steps), &count));
    OK(wf_brain_get_active_node(s.world, brain, &node));
    CHECK(count == 2 && steps[0] == 3 && steps[1] == 2 && node == 3);
    CHECK(path_is(s, brain, "fight > reload"));
    char text[200];
    OK(wf_brain_describe(s.world, brain, text, sizeof text, &count));
    CHECK(strstr(text, "plan reload, attack"));

    OK(wf_action_finish(s.world, events[0].info.action, 1));
    CHECK(step_gives(s, 0.1f, "+attack ") && strcmp(events[0].info.text, "hip") == 0);
    wf_action attack = events[0].info.action;
    wf_action_info info;
    set(s, brain, "ammo", number(4));
    CHECK(step_gives(s, 0.1f, ""));
    OK(wf_action_get_info(s.world, attack, &info));
    CHECK(info.number == 4 && info.verb == WF_VERB_CUSTOM && info.node == 2);

    set(s, brain, "fear", number(0.75f));
    CHECK(step_gives(s, 0.1f, "-attack +flee ") && events[0].info.action.id == attack.id);
    CHECK(events[1].info.verb == WF_VERB_FLEE && events[1].info.point.z == 3);
    wf_node_state states[6];
    OK(wf_brain_get_node_states(s.world, brain, states, COUNT(states), &count));
    CHECK(!states[1].running && states[1].score == 0.5f && states[1].state == WF_NONE);
    CHECK(states[4].running && states[4].has_score && states[4].state == 5 && !states[5].has_score);

    OK(wf_brain_interrupt(s.world, brain));
    CHECK(step_gives(s, 0.1f, "-flee +flee "));
    REFUSED(INVALID_HANDLE, "stale", wf_action_finish(s.world, attack, 1));
    OK(wf_brain_remove(s.world, brain));
    CHECK(step_gives(s, 0.1f, "-flee "));
    OK(wf_world_destroy(s.world));
}

static void values_are_typed_and_batches_are_whole(void) {
    scene s = empty_scene(0);
    wf_brain_definition definition = parse(GUNMAN);
    wf_brain brains[] = {add_bodiless(s, definition), add_bodiless(s, definition)};
    uint32_t ammo = key_of(s, brains[0], "ammo");
    wf_value values[] = {number(7), truth(1)}, read[2];
    REFUSED(INVALID_ARGUMENT, "brains[1]: \"ammo\" is a number, not a bool",
            wf_brains_set_values(s.world, brains, 2, ammo, values));
    OK(wf_brain_get_value(s.world, brains[0], ammo, read));
    CHECK(read[0].value_type == WF_VALUE_TYPE_NUMBER && read[0].number == 0);
    values[1] = number(8);
    OK(wf_brains_set_values(s.world, brains, 2, ammo, values));
    OK(wf_brains_get_values(s.world, brains, 2, ammo, read));
    CHECK(read[0].number == 7 && read[1].number == 8);
    values[0].value_type = (wf_value_type)9;
    REFUSED(INVALID_ARGUMENT, "value.value_type is 9",
            wf_brain_set_value(s.world, brains[0], ammo, values));
    REFUSED(INVALID_ARGUMENT, "key is 500", wf_brain_get_value(s.world, brains[0], 500, read));
    OK(wf_brain_definition_destroy(definition));
    OK(wf_world_destroy(s.world));
}

static void a_guard_patrols_until_it_sees_a_target(void) {
    FILE *file = fopen("guard-brain.json", "wb");
    fputs("{\"blackboard\": {\"route\": []}, \"root\": {\"reactive\": true, \"selector\": ["
          "{\"chase\": \"target.position\", \"while\": \"target.visible\"},"
          "{\"patrol\": \"route\"}]}}",
          file);
    fclose(file);
    scene s = yard(0);
    wf_brain_definition definition;
    wf_brain brain;
    DEFAULT(brain_settings, settings);
    DEFAULT(sensor_settings, senses);
    OK(wf_brain_definition_load("guard-brain.json", &definition));
    settings.agent = add_agent(s, V(2, 0, 5));
    OK(wf_brain_add(s.world, definition, &settings, &brain));
    OK(wf_agent_add_sensor(s.world, settings.agent, &senses, &settings.sensor));
    settings.interval = 0.1f;
    OK(wf_brain_set_settings(s.world, brain, &settings));
    wf_brain_settings kept;
    OK(wf_brain_get_settings(s.world, brain, &kept, sizeof kept));
    CHECK(memcmp(&kept, &settings, sizeof kept) == 0);

    wf_vec3 route[] = {{20, 0, 5}, {2, 0, 5}}, read[2];
    uint32_t count, key = key_of(s, brain, "route");
    OK(wf_brain_set_route(s.world, brain, key, route, 2));
    OK(wf_brain_get_route(s.world, brain, key, read, 2, &count));
    CHECK(count == 2 && read[0].x == 20);
    run_for(s, 2);
    CHECK(path_is(s, brain, "patrol") && state_of(s, settings.agent).position.x > 7);

    wf_target thief;
    DEFAULT(target_settings, appearance);
    OK(wf_target_add(s.world, V(22, 0, 12), &appearance, &thief));
    run_for(s, 1);
    CHECK(path_is(s, brain, "chase"));
    run_for(s, 5);
    NEAR(distance(state_of(s, settings.agent).position, V(22, 0, 12)), 1, 0.5);
    OK(wf_brain_definition_destroy(definition));
    OK(wf_world_destroy(s.world));
}

static void a_built_brain_is_saved_in_the_middle_of_a_wait(void) {
    wf_brain_builder builder;
    wf_brain_definition definition;
    uint32_t root, top, method, wait, wake;
    wf_value five = number(5);
    OK(wf_brain_builder_create(&builder));
    OK(wf_brain_builder_set_object(builder, 0, "root", &root));
    OK(wf_brain_builder_append_object(builder, root, "htn", &top));
    OK(wf_brain_builder_append_object(builder, top, "methods", &method));
    OK(wf_brain_builder_append_text(builder, method, "tasks", "wait"));
    OK(wf_brain_builder_append_text(builder, method, "tasks", "wake"));
    OK(wf_brain_builder_append_object(builder, root, "htn", &wait));
    OK(wf_brain_builder_set_value(builder, wait, "wait", &five));
    REFUSED(INVALID_DATA, "(at root.htn[0].methods[0].tasks[1])",
            wf_brain_builder_build(builder, &definition));
    OK(wf_brain_builder_append_object(builder, root, "htn", &wake));
    OK(wf_brain_builder_set_text(builder, wake, "action", "wake"));
    REFUSED(INVALID_ARGUMENT, "99 is not an object", wf_brain_builder_set_text(builder, 99, "a", "b"));
    OK(wf_brain_builder_build(builder, &definition));
    OK(wf_brain_builder_destroy(builder));

    scene s = empty_scene(0);
    wf_brain brain = add_bodiless(s, definition);
    uint8_t bytes[1000];
    uint32_t count;
    CHECK(step_gives(s, 0, "") && step_gives(s, 2, ""));
    OK(wf_brain_save(s.world, brain, bytes, sizeof bytes, &count));
    OK(wf_world_destroy(s.world));

    s = empty_scene(0);
    brain = add_bodiless(s, definition);
    REFUSED(INVALID_DATA, "truncated", wf_brain_restore(s.world, brain, bytes, count - 1));
    OK(wf_brain_restore(s.world, brain, bytes, count));
    CHECK(step_gives(s, 2.99f, "") && step_gives(s, 0.01f, "+wake "));
    OK(wf_brain_definition_destroy(definition));
    OK(wf_world_destroy(s.world));
}

static void texts_lists_conditions_and_services_are_reported_and_reloaded(void) {
    const char *json =
        "{\"blackboard\": {\"mood\": \"'calm'\", \"bag\": {\"list\": \"text\"}, \"near\": \"condition\","
        " \"odds\": {\"list\": \"number\", \"capacity\": 2}},"
        " \"root\": {\"action\": \"idle\", \"if\": \"near and contains(bag, mood)\","
        " \"services\": [{\"service\": \"scan\", \"every\": 9}]}}";
    scene s = empty_scene(0);
    wf_brain_definition definition = parse(json), other = parse("{\"root\": {\"action\": \"rest\"}}");
    wf_brain brain = add_bodiless(s, definition);
    uint32_t count, due, mood = key_of(s, brain, "mood"), bag = key_of(s, brain, "bag");
    uint32_t odds = key_of(s, brain, "odds");
    wf_key_info keys[64];
    OK(wf_brain_definition_get_keys(definition, keys, COUNT(keys), &count));
    CHECK(keys[bag].value_type == WF_VALUE_TYPE_LIST && keys[bag].item_type == WF_VALUE_TYPE_TEXT);
    CHECK(keys[key_of(s, brain, "near")].is_condition && !keys[mood].is_condition);

    char text[4000];
    OK(wf_brain_set_text(s.world, brain, mood, "wary"));
    OK(wf_brain_get_text(s.world, brain, mood, text, sizeof text, &count));
    CHECK(count == 5 && strcmp(text, "wary") == 0);
    OK(wf_brain_set_text_list(s.world, brain, bag, (const uint8_t *)"key\0wary", 9));
    OK(wf_brain_get_text_list(s.world, brain, bag, (uint8_t *)text, sizeof text, &count));
    CHECK(count == 9 && memcmp(text, "key\0wary", 9) == 0);
    wf_value values[] = {number(1), number(2), number(3)};
    REFUSED(LIMIT_EXCEEDED, "room for 2", wf_brain_set_list(s.world, brain, odds, values, 3));
    OK(wf_brain_set_list(s.world, brain, odds, values + 1, 2));
    OK(wf_brain_get_list(s.world, brain, odds, values, COUNT(values), &count));
    CHECK(count == 2 && values[0].number == 2);

    OK(wf_brain_watch(s.world, brain, 1));
    OK(wf_brain_is_due(s.world, brain, 0.1f, &due));
    set(s, brain, "near", truth(due));
    CHECK(step_gives(s, 0.1f, "+scan +idle ") && events[0].info.verb == WF_VERB_SERVICE);
    OK(wf_brain_get_report(s.world, brain, 0, text, sizeof text, &count));
    CHECK(strstr(text, "idle started, as near and contains(bag, mood) (bag = ['key', 'wary']"));
    OK(wf_brain_reload(s.world, brain, other));
    CHECK(step_gives(s, 0.1f, "-idle +rest "));
    OK(wf_brain_definition_destroy(definition));
    OK(wf_brain_definition_destroy(other));
    OK(wf_world_destroy(s.world));
}

int main(void) {
    texts_lists_conditions_and_services_are_reported_and_reloaded();
    a_definition_lists_its_keys_and_nodes();
    a_file_with_a_fault_is_refused_with_its_place();
    actions_are_requested_finished_and_cancelled();
    values_are_typed_and_batches_are_whole();
    a_guard_patrols_until_it_sees_a_target();
    a_built_brain_is_saved_in_the_middle_of_a_wait();
    return 0;
}
