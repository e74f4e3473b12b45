// The frame of Bench.cs, as a C game would write it.

#include <time.h>

#include "wayfold.h"

static double seconds_now(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)(now.tv_sec % 100000) + (double)now.tv_nsec * 1e-9;
}

// Returns the seconds that it took, or -1 if a call failed.
double timed_frame(wf_world world, const wf_agent *agents, uint32_t count, float time_step,
                   wf_vec3 *positions, wf_vec3 *velocities, wf_vec3 *headings, wf_event *events,
                   uint32_t event_capacity) {
    double start = seconds_now();
    uint32_t event_count;
    if (wf_world_step(world, time_step) ||
        wf_agents_get_motion(world, agents, count, positions, velocities, headings) ||
        wf_world_get_events(world, events, event_capacity, &event_count)) {
        return -1;
    }
    return seconds_now() - start;
}
