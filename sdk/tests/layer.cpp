// The C++17 layer, built with no exceptions and no run-time type information.

#include <array>
#include <cmath>
#include <set>
#include <unordered_set>

#include "check.hpp"

using namespace wayfold;

namespace {

template <class From, class To> constexpr bool converts = std::is_convertible_v<From, To>;

static_assert(!std::is_copy_constructible_v<World> && std::is_nothrow_move_assignable_v<World>);
static_assert(!std::is_copy_constructible_v<Owned<Agent>> && std::is_trivially_copyable_v<Agent>);
static_assert(converts<Agent, AgentId> && !converts<Agent, BlockerId> && !converts<uint64_t, Agent>);
static_assert(!converts<WorldRef, World> && !converts<WorldBounds, LocalBounds>);
// An Agent is longer than its id, so an array of one must not pass for an array of the other.
static_assert(!converts<std::vector<Agent> &, Span<const AgentId>>);
static_assert(!converts<const std::vector<Vec3> &, Span<Vec3>>);

bool is_alive(WorldRef world) { return world.get_state_hash().ok(); }

void an_owner_destroys_its_thing_once() {
    WorldRef first, second;
    {
        World world = World::create().value(), other = World::create().value();
        first = world, second = other;
        World moved = std::move(world);
        CHECK(!world && is_alive(first));
        moved = std::move(other);
        CHECK(!is_alive(first) && is_alive(second));
        World &same = moved;
        moved = std::move(same);
        CHECK(moved && is_alive(second));
    }
    CHECK(!is_alive(second));
    const WorldRef kept = World::create().value().detach();
    CHECK(is_alive(kept));
    World(kept).reset();
    CHECK(!is_alive(kept));
}

void an_owned_handle_may_outlive_its_world() {
    World world = World::create().value();
    const Surface surface = add_yard(world);
    const Agent agent = surface.add_agent({2, 0, 2}).value();
    {
        const Owned<Agent> owner(agent);
        CHECK(agent.get_state());
    }
    CHECK(agent.get_state().status() == WF_STATUS_INVALID_HANDLE);
    const Owned<Agent> survivor(surface.add_agent({2, 0, 2}).value());
    const Navmesh navmesh = surface.get_navmesh(0).value();
    world.reset();
    CHECK(survivor.stop().status() == WF_STATUS_INVALID_HANDLE);
    CHECK(navmesh.get_info()->walkable_area > 250);
}

void an_owner_keeps_what_a_replay_makes_again() {
    const World world = World::create().value();
    const Surface surface = add_yard(world);
    const Snapshot before = world.take_snapshot().value();
    Owned<Agent> owner(surface.add_agent({2, 0, 2}).value());
    const Agent first = owner;
    CHECK(world.restore(before) && !first.get_state());
    owner = Owned<Agent>(surface.add_agent({2, 0, 2}).value());
    CHECK(owner.id().id == first.id().id && owner.get_state());
}

void a_failure_has_a_status_a_message_and_a_harmless_value() {
    const World world = World::create().value();
    const Surface surface = add_yard(world);
    const Result<Agent> agent = surface.add_agent({NAN, 0, 0});
    CHECK(!agent && agent.status() == WF_STATUS_INVALID_ARGUMENT);
    CHECK(contains(agent.message(), "wf_agent_add") && contains(agent.message(), "NaN"));
    CHECK(!*agent && !agent->stop());
    CHECK(WorldRef().get_state_hash().value_or(7) == 7);
    CHECK(world.step(0.1f).message().empty());
}

void arrays_of_different_lengths_are_refused() {
    const World world = World::create().value();
    std::array<AgentId, 2> agents;
    CHECK(add_yard(world).add_agents({{2, 0, 2}, {4, 0, 4}}, agents));
    const Result<> order = world.agents_go_to(agents, {Vec3{5, 0, 5}});
    CHECK(order.status() == WF_STATUS_INVALID_ARGUMENT && contains(order.message(), "differ in length"));
    Vec3 headings[2] = {};
    CHECK(world.agents_get_motion(agents, {}, {}, headings));
    CHECK(std::fabs(std::hypot(headings[1].x, headings[1].z) - 1) < 1e-4f);
    CHECK(std::set(agents.begin(), agents.end()).size() == 2);
    CHECK(std::unordered_set<AgentId>{agents[0], agents[0]}.size() == 1 && agents[0] != agents[1]);
}

void an_order_passes_to_another_agent_and_a_tracker_is_changed_in_place() {
    const World world = World::create().value();
    const Surface surface = add_yard(world);
    const Agent first = surface.add_agent({2, 0, 2}).value(), next = surface.add_agent({4, 0, 4}).value();
    std::vector<Vec3> route;
    CHECK(first.follow_route({Vec3{5, 0, 2}, Vec3{5, 0, 5}}, true) && first.get_route(route));
    CHECK(next.set_order(first.get_order().value(), route));
    CHECK(next.get_order()->kind == WF_ORDER_KIND_ROUTE && next.get_order()->looped && route.size() == 2);
    Tracker tracker{};
    for (float x : {1.0f, 1.5f, 2.0f}) {
        CHECK(tracker_update(tracker, {x, 0, 0}, 0.125f, 100));
    }
    CHECK(std::fabs(tracker.velocity.x - 4) < 1e-4f);
}

void a_vector_grows_and_a_span_reports_what_it_needs() {
    const World world = World::create().value();
    const Surface surface = add_yard(world);
    std::vector<PathPoint> points;
    const Path path = world.query_path({2, 0, 2}, {18, 0, 2}, points).value();
    CHECK(path.status == WF_PATH_STATUS_COMPLETE && path.length > 30);
    CHECK(points.size() == path.point_count && points.back().position.x == 18);
    const PathPoint *const storage = points.data();
    CHECK(world.query_path({2, 0, 2}, {3, 0, 2}, points));
    CHECK(points.size() == 2 && points.data() == storage);
    CHECK(!world.query_path({NAN, 0, 2}, {3, 0, 2}, points) && points.empty());

    PathPoint room[2];
    const auto cramped = world.query_path({2, 0, 2}, {18, 0, 2}, room);
    CHECK(cramped.status() == WF_STATUS_BUFFER_TOO_SMALL && cramped->point_count == path.point_count);

    const std::vector<Segment> segments(100, {{2, 0, 2}, {18, 0, 2}});
    std::vector<Path> paths;
    Job released;
    {
        const Owned<Job> job = world.query_start_paths(segments).value();
        released = job;
        CHECK(job.wait() && job.poll()->status == WF_JOB_STATUS_DONE && job.get_paths(paths, points));
    }
    CHECK(paths.size() == 100 && points.size() == 100 * path.point_count && !released.poll());

    std::vector<uint8_t> bytes, again;
    CHECK(surface.get_navmesh(0)->to_bytes(bytes) && Navmesh::from_bytes(bytes)->to_bytes(again));
    CHECK(bytes.size() > 64 && bytes == again);
}

void a_brain_walks_an_agent_past_a_sensor() {
    const World world = World::create().value();
    const Surface surface = add_yard(world);
    AgentSettings agent_settings;
    CHECK(agent_settings.size == sizeof(wf_agent_settings) && agent_settings.radius > 0);
    agent_settings.locomotion.max_speed = 5;
    const Agent agent = surface.add_agent({2, 0, 2}, agent_settings).value();
    const Target target = agent.add_target().value();
    const Sensor sensor = world.add_sensor({18, 0, 1}, {0, 0, 1}).value();

    const std::string name(60, 'n');
    const std::string json = R"({"root": {"name": ")" + name + R"(", "sequence": [
        {"move_to": [18, 0, 6]}, {"action": "salute"}]}})";
    const Span<const uint8_t> bytes(reinterpret_cast<const uint8_t *>(json.data()), json.size());
    BrainSettings brain_settings;
    brain_settings.agent = agent;
    const Brain brain = world.add_brain(*BrainDefinition::from_json(bytes), brain_settings).value();
    std::vector<ActionEvent> events;
    for (int step = 0; step < 300 && events.empty(); step++)
        CHECK(world.step(0.1f) && world.get_action_events(events));
    CHECK(events.size() == 1 && events[0].info.name == std::string("salute"));
    const std::string active = brain.get_active_path().value();
    CHECK(active.rfind(name, 0) == 0 && active.substr(active.size() - 6) == "salute");
    CHECK(Action(world, events[0].info.action).finish(true));
    CHECK(agent.get_state()->position.x > 17 && sensor.get_focus()->target == target.id());
}

void a_field_leads_across_a_grid() {
    const World world = World::create().value();
    const Grid grid = world.add_grid({}, {{0, 0, 0}, 1, 8, 8}, std::vector<uint8_t>(64, 1)).value();
    const Field field = grid.add_field().value();
    CHECK(field.start_to_points({Vec3{7.5f, 0, 0.5f}})->wait());
    FlowSample samples[1];
    CHECK(field.sample({Vec3{0.5f, 0, 0.5f}}, samples) && samples[0].direction.x > 0.99f);
}

void a_link_is_changed_in_place() {
    const World world = World::create().value();
    const Surface surface = add_yard(world);
    LinkSettings door;
    door.start = {9, 0, 4}, door.end = {12, 0, 4};
    const Link link = world.add_link(surface, surface, door).value();
    door = link.get_settings().value();
    door.width = 4, door.arc_height = 1.5f;
    CHECK(link.set(surface, surface, door) && surface.rebuild());
    CHECK(link.get_settings()->arc_height == 1.5f);
    std::vector<PathPoint> points;
    CHECK(std::fabs(world.query_path({5, 0, 2}, {15, 0, 2}, points)->length - 10) < 0.01f);
}

void a_piece_joins_a_yard_and_a_patch_marks_it() {
    const World world = World::create().value();
    const Surface surface = add_yard(world);
    const Navmesh yard = surface.get_navmesh(0).value();
    PieceSettings beside;
    beside.pose.position = {20, 0, 0};
    const Owned<Piece> piece(surface.add_piece({yard}, beside).value());
    const Obstacle patch = surface.add_cuboid_obstacle({1, 1, 1}).value();
    CHECK(patch.set_area(3) && surface.rebuild());
    CHECK(surface.get_carved_navmesh(0)->get_info()->walkable_area > 2 * yard.get_info()->walkable_area + 18);
}

} // namespace

int main() {
    CHECK(is_library_compatible());
    an_owner_destroys_its_thing_once();
    an_owned_handle_may_outlive_its_world();
    an_owner_keeps_what_a_replay_makes_again();
    a_failure_has_a_status_a_message_and_a_harmless_value();
    arrays_of_different_lengths_are_refused();
    an_order_passes_to_another_agent_and_a_tracker_is_changed_in_place();
    a_vector_grows_and_a_span_reports_what_it_needs();
    a_brain_walks_an_agent_past_a_sensor();
    a_field_leads_across_a_grid();
    a_link_is_changed_in_place();
    a_piece_joins_a_yard_and_a_patch_marks_it();
}
