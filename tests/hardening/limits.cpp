// Asks for one more than each limit. The refusal must name the limit, and come before the work.
//
//   limits PAGE   where PAGE is docs/limits.md, which must state each limit too

#include <sys/mman.h>

#include <fstream>
#include <iterator>

#include <wayfold.hpp>

#include "process.hpp"

using namespace wayfold;

namespace {

// A refusal that comes after a copy of the input, or after the work, passes this.
constexpr long MOST_BYTES_FOR_A_REFUSAL = 1 << 20;

std::string page;

// Zeros that take no memory until they are written.
template <class T> Span<T> zeros(size_t count) {
    void *block = mmap(nullptr, count * sizeof(T), PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (block == MAP_FAILED) fail("cannot reserve memory");
    return {static_cast<T *>(block), count};
}

std::string with_commas(uint32_t number) {
    std::string text = std::to_string(number);
    for (size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
    return text;
}

// `row` is how the page names the limit, and `ask` takes a number that is past it.
template <class Ask> void refuses(const char *row, uint32_t limit, Ask ask) {
    present_call = row;
    const std::string statement = std::string("| ") + row + " | " + with_commas(limit);
    if (page.find(statement) == std::string::npos) fail("the page lacks", statement.c_str());
    alarm(MOST_SECONDS);
    const long before = peak_heap_bytes = heap_bytes.load();
    const auto result = ask(limit + 1);
    const long used = peak_heap_bytes - before;
    const std::string message = result.message();
    if (result.status() != WF_STATUS_LIMIT_EXCEEDED && result.status() != WF_STATUS_INVALID_ARGUMENT)
        fail("was not refused", message.c_str());
    if (message.find(std::to_string(limit)) == std::string::npos)
        fail("the refusal does not name the limit", message.c_str());
    if (used > MOST_BYTES_FOR_A_REFUSAL) fail("was refused late, in bytes:", std::to_string(used).c_str());
}

void try_levels(Surface surface) {
    const auto points = zeros<Vec3>;
    refuses("Vertices or triangles of a mesh source", 1 << 26,
            [&](uint32_t count) { return surface.add_mesh_source(points(count), {0u, 1u, 2u}); });
    refuses("Points of a convex hull", 1 << 16,
            [&](uint32_t count) { return surface.add_convex_hull_source(points(count)); });
    refuses("Points of an outline with its holes", 1 << 26,
            [&](uint32_t count) { return surface.add_outline_source(zeros<Vec2>(count), {count}); });
    refuses("Cells of a tile grid", 1 << 28, [&](uint32_t count) {
        return surface.add_grid_source(count, 1, 1, zeros<uint8_t>(count));
    });
    refuses("Points of an obstacle", 4096,
            [&](uint32_t count) { return surface.add_convex_hull_obstacle(points(count)); });
    refuses("Agent types on a surface", 16,
            [&](uint32_t count) { return surface.bake({}, std::vector<AgentSize>(count)); });
    refuses("Corners of an imported polygon", 4096, [&](uint32_t count) {
        return Navmesh::import(points(3), zeros<uint32_t>(count), {count});
    });
    refuses("Cells in one bake", 1 << 30, [&](uint32_t) {
        const Owned<Surface> vast(*surface.world().add_surface());
        vast.add_cuboid_source({10000, 1, 10000}).value();
        return vast.bake();
    });
}

void try_movement(Surface surface) {
    const WorldRef world = surface.world();
    refuses("Things of one kind in a world", 1 << 22, [&](uint32_t count) {
        return surface.add_agents(zeros<Vec3>(count), zeros<AgentId>(count));
    });
    const Agent agent = surface.add_agent({2, 0, 2}).value();
    refuses("Points of a route", 1 << 16,
            [&](uint32_t count) { return agent.follow_route(zeros<Vec3>(count), false); });
    refuses("Cells along a side of a cost grid", 8192, [&](uint32_t count) {
        return world.add_grid({}, {{0, 0, 0}, 1, count, count}, zeros<uint8_t>(count * count));
    });
    const Grid grid = world.add_grid({}, {{0, 0, 0}, 1, 4, 4}, std::vector<uint8_t>(16, 1)).value();
    const Field field = grid.add_field().value();
    refuses("Goals of a field", 4096,
            [&](uint32_t count) { return field.start_to_points(zeros<Vec3>(count)); });
    refuses("Points of a lane", 4096,
            [&](uint32_t count) { return field.start_along_lane(zeros<Vec3>(count)); });
    refuses("Corners of a footprint", 4096, [&](uint32_t count) {
        FootprintShape shape;
        shape.kind = WF_FOOTPRINT_KIND_POLYGON;
        return grid.add_footprint(shape, zeros<Vec3>(count));
    });
    refuses("Passes in one spread of influence", 1024,
            [&](uint32_t count) { return grid.add_influence()->spread(1, count); });
    refuses("Behaviours in a steering batch", 16, [&](uint32_t count) {
        return Steering::create(0)->steer({}, std::vector<Behaviour>(count), {}, 0.1f, {});
    });
}

void try_minds(WorldRef world) {
    refuses("Memories of a sensor", 256, [&](uint32_t count) {
        SensorSettings settings;
        settings.attention.capacity = count;
        return world.add_sensor({0, 0, 0}, {1, 0, 0}, settings);
    });
    refuses("Noises that wait to be heard", 1 << 16, [&](uint32_t count) {
        return world.make_noises(zeros<Vec3>(count), zeros<TargetId>(count), Noise());
    });
    refuses("Results of a position query", 1024, [&](uint32_t count) {
        return world.query_positions(PositionQuery(), {}, {}, zeros<ScoredPosition>(count));
    });
    refuses("Criteria of a position query", 64, [&](uint32_t count) {
        const std::vector<Criterion> criteria(count);
        return world.query_positions(PositionQuery(), criteria, {}, zeros<ScoredPosition>(1));
    });
    refuses("Bytes of a brain file", 4 << 20,
            [&](uint32_t count) { return BrainDefinition::from_json(zeros<uint8_t>(count)); });
}

} // namespace

int main(int count, char **words) {
    if (count != 2) fail("usage: limits PAGE");
    report_signals();
    std::ifstream file(words[1]);
    page.assign(std::istreambuf_iterator<char>(file), {});
    refuses("Worker threads of a world", 256, [](uint32_t threads) {
        WorldSettings settings;
        settings.worker_threads = threads;
        return World::create(settings);
    });
    const World world = World::create().value();
    const Surface surface = world.add_surface().value();
    surface.add_grid_source(8, 8, 1, zeros<uint8_t>(64)).value();
    surface.bake().value();
    try_levels(surface);
    try_movement(surface);
    try_minds(world);
}
