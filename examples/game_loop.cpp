// A squad crosses a yard. The level bakes in the background, a gate shuts across the near way
// round the wall, and a sentry reports whom it sees. It builds with or without exceptions.

#include <cstdio>
#include <vector>

#include <wayfold.hpp>

namespace {

using namespace wayfold;

constexpr float TIME_STEP = 1.0f / 60;
constexpr int GATE_FRAME = 60;
constexpr int LAST_FRAME = 60 * 60;
constexpr int SQUAD_SIZE = 12;

// `value()` ends the program on a failure, which suits loading. Test the result to carry on instead.
Surface load_level(WorldRef world) {
    const Surface surface = world.add_surface().value();
    SourceSettings settings;
    settings.transform.origin = {0, -0.5f, 0};
    surface.add_cuboid_source({20, 0.5f, 20}, settings).value();
    settings.transform.origin = {0, 1.5f, 0};
    surface.add_cuboid_source({0.5f, 1.5f, 14}, settings).value();

    // A loading screen would poll the job each frame. It is released at the end of this scope.
    const Owned<Job> bake = surface.start_bake().value();
    bake.wait().value();
    surface.add_level_occluder().value();
    return surface;
}

std::vector<AgentId> send_squad(Surface surface) {
    AgentSettings settings;
    settings.locomotion.max_speed = 4;
    TargetSettings appearance;
    std::vector<AgentId> squad;
    for (int member = 0; member < SQUAD_SIZE; member++) {
        const Vec3 start{-14 + 1.5f * float(member % 3), 0, 2 + 1.5f * float(member / 3)};
        const Agent agent = surface.add_agent(start, settings).value();
        agent.add_target(appearance).value();
        squad.push_back(agent);
    }
    surface.world().agents_move_group(squad, {12, 0, 4}, {1, 0, 0}, Formation()).value();
    return squad;
}

} // namespace

int main() {
    if (!is_library_compatible()) {
        std::fputs("the Wayfold library does not match this program's header\n", stderr);
        return 1;
    }
    WorldSettings settings;
    settings.worker_threads = 2;
    settings.lockstep = true; // Jobs take effect in fixed frames, so every run is the same.
    const World world = World::create(settings).value();
    const Surface surface = load_level(world);
    const std::vector<AgentId> squad = send_squad(surface);
    world.add_sensor({16, 0, 4}, {-1, 0, 0}).value();

    // Kept from frame to frame, so that the loop does not allocate them.
    std::vector<Vec3> positions(squad.size());
    std::vector<Event> events;
    std::vector<SenseEvent> sense_events;
    Owned<Obstacle> gate;
    int arrived = 0, frame = 0;

    for (; frame < LAST_FRAME && arrived < SQUAD_SIZE; frame++) {
        if (frame == GATE_FRAME) {
            ObstacleSettings place;
            place.transform.origin = {0, 1.5f, 17};
            gate = Owned(surface.add_cuboid_obstacle({0.5f, 1.5f, 3.5f}, place).value());
            std::printf("%5d  the gate shuts\n", frame);
        }
        if (const Result<> step = world.step(TIME_STEP); !step) {
            std::fprintf(stderr, "%s\n", step.message().c_str());
            return 1;
        }
        world.agents_get_motion(squad, positions).value(); // A game would draw them here.

        world.get_events(events).value();
        for (const Event &event : events) arrived += event.kind == WF_EVENT_KIND_ARRIVED;
        world.get_sense_events(sense_events).value();
        for (const SenseEvent &event : sense_events) {
            if (event.kind != WF_SENSE_EVENT_KIND_SEEN) continue;
            std::printf("%5d  the sentry sees someone at %.1f, %.1f\n", frame,
                        double(event.position.x), double(event.position.z));
        }
    }
    std::printf("%5d  %d of %d agents arrived; the first stands at %.1f, %.1f\n", frame, arrived,
                SQUAD_SIZE, double(positions[0].x), double(positions[0].z));
    return arrived == SQUAD_SIZE ? 0 : 1;
}
