// Rolling a world back, and carrying it over to another as bytes.
#include "support.h"

static uint64_t tick_of(scene s) {
    uint64_t tick;
    OK(wf_world_get_tick(s.world, &tick));
    return tick;
}

static wf_agent walker(scene s) {
    wf_agent agent = add_agent(s, V(20, 0, 2));
    OK(wf_agent_go_to(s.world, agent, V(20, 0, 38)));
    run_for(s, 1);
    return agent;
}

static void a_rollback_undoes_steps_and_calls(void) {
    scene s = yard(0);
    wf_snapshot snapshot;
    OK(wf_world_take_snapshot(s.world, &snapshot));
    wf_agent agent = walker(s);
    OK(wf_world_retake_snapshot(s.world, snapshot));
    uint64_t tick, before = hash_of(s);
    run_for(s, 2);
    uint64_t after = hash_of(s);
    wf_agent later = add_agent(s, V(5, 0, 5));
    OK(wf_agent_remove(s.world, agent));

    OK(wf_world_restore(s.world, snapshot));
    OK(wf_snapshot_get_tick(snapshot, &tick));
    CHECK(tick == 60 && tick_of(s) == 60 && hash_of(s) == before);
    CHECK(state_of(s, agent).position.z > 3);
    REFUSED(INVALID_HANDLE, "stale", wf_agent_remove(s.world, later));
    run_for(s, 2);
    CHECK(hash_of(s) == after);

    OK(wf_snapshot_destroy(snapshot));
    REFUSED(INVALID_HANDLE, "stale", wf_world_restore(s.world, snapshot));
    CHECK(hash_of(s) == after);
    OK(wf_world_destroy(s.world));
}

static void bytes_carry_a_world_and_its_handles_to_another(void) {
    static uint8_t bytes[1 << 16];
    scene s = yard(0), other = empty_scene(2);
    wf_agent agent = walker(s);
    wf_snapshot snapshot;
    uint32_t needed, count;
    OK(wf_world_take_snapshot(s.world, &snapshot));
    run_for(s, 2);
    uint64_t after = hash_of(s);
    OK(wf_world_destroy(s.world));
    REFUSED(BUFFER_TOO_SMALL, "needs", wf_snapshot_to_bytes(snapshot, NULL, 0, &needed));
    OK(wf_snapshot_to_bytes(snapshot, bytes, sizeof bytes, &count));
    CHECK(count == needed);
    OK(wf_snapshot_destroy(snapshot));

    REFUSED(INVALID_DATA, "truncated", wf_snapshot_from_bytes(bytes, count - 1, 0, &snapshot));
    REFUSED(LIMIT_EXCEEDED, "threads", wf_snapshot_from_bytes(bytes, count, 1000, &snapshot));
    OK(wf_snapshot_from_bytes(bytes, count, 1, &snapshot));
    OK(wf_world_restore(other.world, snapshot));
    OK(wf_snapshot_destroy(snapshot));
    run_for(other, 2);
    CHECK(hash_of(other) == after);
    CHECK(run_until(other, agent, WF_EVENT_KIND_ARRIVED));
    OK(wf_world_destroy(other.world));
}

int main(void) {
    a_rollback_undoes_steps_and_calls();
    bytes_carry_a_world_and_its_handles_to_another();
    return 0;
}
