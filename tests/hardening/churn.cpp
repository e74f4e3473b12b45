// Agents come and go, with senses and brains, on a level that keeps changing. The heap must stay flat.
//
//   churn AGENTS MINUTES GUARD_BRAIN_FILE

#include <cmath>
#include <deque>

#include <wayfold.hpp>

#include "dice.hpp"
#include "process.hpp"

using namespace wayfold;

namespace {

constexpr int STEPS_A_SECOND = 10;
// An agent's life. Everything has been replaced several times before the heap is first measured.
constexpr size_t LIFE_SECONDS = 30;
constexpr size_t PERIODS = 10;

struct Unit {
    Owned<Agent> agent;
    Owned<Target> target;
    Owned<Sensor> sensor;
    Owned<Brain> brain;
};

class Town {
public:
    Town(size_t population, const char *brain_file)
        : population_(population), side_(uint32_t(std::sqrt(float(population)) * 3) + 16),
          guard_(BrainDefinition::load(brain_file).value()) {
        WorldSettings settings;
        // A worker's search storage grows whenever it happens to get a share of the work, to a
        // fixed size. In a small town that alone is over the bound.
        settings.worker_threads = population >= 1000 ? 1 : 0;
        settings.lockstep = true;
        world_ = World::create(settings).value();
        surface_ = world_.add_surface().value();
        std::vector<uint8_t> cells(side_ * side_);
        for (uint32_t cell = 0; cell < cells.size(); cell++)
            if (cell % side_ % 16 > 12 && cell / side_ % 16 > 12) cells[cell] = WF_BLOCKED_CELL;
        surface_.add_grid_source(side_, side_, 1, cells).value();
        surface_.bake().value();
        surface_.add_level_occluder().value();
        const Grid grid = world_.add_grid_from_navmesh(2, 0, on_surface()).value();
        field_ = world_.add_field_on_navmesh(on_surface()).value();
        InfluenceSettings fading;
        fading.half_life = 5;
        danger_ = grid.add_influence(fading).value();
        grid_ = grid;
    }

    void live_a_second(size_t second) {
        if (second % 5 == 0) change_the_level();
        for (size_t count = 0; count < population_ / LIFE_SECONDS + 1; count++) replace_a_unit();
        for (size_t count = 0; count < population_ / 50; count++)
            units_[dice_.below(units_.size())].agent.go_to(place()).value();
        world_.make_noise(place(), units_.back().target, Noise()).value();
        InfluenceStamp stamp;
        stamp.position = place();
        danger_.apply_stamps({stamp}).value();
        const Owned<Job> search = world_.query_start_paths({Segment{place(), place()}}).value();
        for (int step = 0; step < STEPS_A_SECOND; step++) advance();
    }

    size_t arrivals = 0, sensations = 0, actions = 0;

private:
    QuerySettings on_surface() const {
        QuerySettings settings;
        settings.surface = surface_;
        return settings;
    }

    // In a street, clear of the houses.
    Vec3 place() {
        const float street = float(dice_.below(side_ / 16) * 16) + dice_.between(1, 12);
        const float along = dice_.between(1, float(side_) - 1);
        return dice_.one_in(2) ? Vec3{street, 0, along} : Vec3{along, 0, street};
    }

    void replace_a_unit() {
        if (units_.size() == population_) units_.pop_front();
        Unit &unit = units_.emplace_back();
        unit.agent = Owned(surface_.add_agent(place()).value());
        const uint32_t trade = dice_.below(10);
        if (trade < 2) unit.target = Owned(unit.agent.add_target().value());
        if (trade == 2) {
            unit.sensor = Owned(unit.agent.add_sensor().value());
            BrainSettings settings;
            settings.agent = unit.agent;
            settings.sensor = unit.sensor;
            unit.brain = Owned(world_.add_brain(guard_, settings).value());
            unit.brain.set_route(*guard_.find_key("route"), {place(), place()}).value();
        } else if (trade == 3) {
            world_.agents_follow_field({unit.agent.id()}, field_).value();
        } else {
            unit.agent.go_to(place()).value();
        }
    }

    // Each assignment removes the thing before.
    void change_the_level() {
        ObstacleSettings crate;
        crate.transform.origin = place();
        crate_ = Owned(surface_.add_cuboid_obstacle({0.5f, 1, 0.5f}, crate).value());
        door_ = Owned(world_.add_cuboid_occluder(surface_, {1, 1, 1}, crate.transform).value());
        FootprintShape tent;
        tent.centre = place();
        tent_ = Owned(grid_.add_footprint(tent).value());
        BlockerSettings cart;
        cart.position = place();
        cart_ = Owned(surface_.add_blocker(cart).value());
        LinkSettings tunnel;
        tunnel.start = place();
        tunnel.end = place();
        tunnel_ = Owned(world_.add_link(surface_, surface_, tunnel).value());
        field_.start_to_points({place()}).value();
    }

    void advance() {
        world_.step(1.0f / STEPS_A_SECOND).value();
        world_.get_events(events_).value();
        for (const Event &event : events_) arrivals += event.kind == WF_EVENT_KIND_ARRIVED;
        world_.get_sense_events(sense_events_).value();
        sensations += sense_events_.size();
        world_.get_action_events(action_events_).value();
        for (const ActionEvent &event : action_events_)
            if (event.kind == WF_ACTION_EVENT_KIND_REQUESTED)
                actions += Action(world_, event.info.action).finish(true).ok();
    }

    size_t population_;
    uint32_t side_;
    Dice dice_{1};
    BrainDefinition guard_;
    World world_;
    Surface surface_;
    Grid grid_;
    Field field_;
    Influence danger_;
    std::deque<Unit> units_;
    Owned<Obstacle> crate_;
    Owned<Occluder> door_;
    Owned<Footprint> tent_;
    Owned<Blocker> cart_;
    Owned<Link> tunnel_;
    std::vector<Event> events_;
    std::vector<SenseEvent> sense_events_;
    std::vector<ActionEvent> action_events_;
};

} // namespace

int main(int count, char **words) {
    if (count != 4) fail("usage: churn AGENTS MINUTES GUARD_BRAIN_FILE");
    report_signals();
    const size_t seconds_a_period = std::stoul(words[2]) * 60 / PERIODS;
    Town town(std::stoul(words[1]), words[3]);
    double mean_bytes[PERIODS] = {};
    for (size_t period = 0, second = 0; period < PERIODS; period++) {
        for (; second < (period + 1) * seconds_a_period; second++) {
            alarm(MOST_SECONDS);
            town.live_a_second(second);
            mean_bytes[period] += double(heap_bytes) / double(seconds_a_period);
        }
        std::fprintf(stderr, "%5zu s: %.0f KB\n", second, mean_bytes[period] / 1024);
    }
    std::fprintf(stderr, "%zu arrivals, %zu sense events, %zu actions\n", town.arrivals,
                 town.sensations, town.actions);
    if (!town.arrivals || !town.sensations || !town.actions) fail("a layer had nothing to do");
    // Buffers keep the largest size that they have needed, which creeps up ever more slowly.
    if (mean_bytes[PERIODS - 1] > 1.03 * mean_bytes[PERIODS / 2 - 1])
        fail("the heap grew by over 3% in the second half");
}
