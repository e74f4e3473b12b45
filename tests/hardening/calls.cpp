// Looks for crashes, hangs, leaks and faults that the library admits to.
//
//   hardening calls SEED EPISODES [cover | trace]   random calls, some with wrong values
//   hardening cycles                                1,000 worlds, made and destroyed
//
// It writes files in the present folder. An episode on one thread with no workers repeats exactly.

#include <thread>

#include "caller.hpp"

namespace {

constexpr unsigned CALLS_IN_AN_EPISODE = 600;
// What the thread pool's dependencies keep for the whole process, however many worlds there were.
constexpr long MOST_BYTES_KEPT = 64 << 10;

void require(wf_status status) {
    char message[WF_MESSAGE_CAPACITY];
    wf_last_error(message, sizeof message, nullptr);
    if (status != WF_STATUS_OK) fail("a right call was refused", message);
}

// A world with baked ground, exact or from voxels.
void set_stage(Model &model, Stock &stock, uint32_t workers, bool is_flat, bool is_lockstep) {
    wf_world_settings settings;
    wf_surface_settings surface_settings;
    wf_source_settings source_settings;
    wf_bake_settings bake_settings;
    require(wf_default_world_settings(&settings, sizeof settings));
    require(wf_default_surface_settings(&surface_settings, sizeof surface_settings));
    require(wf_default_source_settings(&source_settings, sizeof source_settings));
    require(wf_default_bake_settings(&bake_settings, sizeof bake_settings));
    settings.worker_threads = workers;
    settings.lockstep = is_lockstep;
    source_settings.transform.origin = {8, is_flat ? 0 : -0.5f, 8};

    wf_world world;
    wf_surface surface;
    wf_source source;
    const wf_vec2 corners[] = {{-8, -8}, {8, -8}, {8, 8}, {-8, 8}};
    const uint32_t ring = 4;
    require(wf_world_create(&settings, &world));
    require(wf_surface_add(world, &surface_settings, &surface));
    require(is_flat ? wf_source_add_outline(world, surface, corners, 4, &ring, 1, &source_settings, &source)
                    : wf_source_add_cuboid(world, surface, {8, 0.5f, 8}, &source_settings, &source));
    // A pillar, for paths to bend round.
    source_settings.transform.origin = {10, 0, 10};
    source_settings.role = WF_ROLE_REMOVAL_VOLUME;
    const wf_vec2 pillar[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    require(is_flat ? wf_source_add_outline(world, surface, pillar, 4, &ring, 1, &source_settings, &source)
                    : wf_source_add_cuboid(world, surface, {1, 2, 1}, &source_settings, &source));
    require(wf_surface_bake(world, surface, &bake_settings, nullptr, 0));
    stock.add(model.types.at("wf_world"), world.id, 0);
        stock.add(model.types.at("wf_surface"), surface.id, world.id);
}

// What random calls would seldom arrive at: an agent that waits on a link, and a whole brain in a
// builder.
void add_rarities(Model &model, Stock &stock) {
    const wf_world world{stock.handles()[0].id};
    const wf_surface surface{stock.handles()[1].id};
    wf_link_settings link_settings;
    wf_agent_settings agent_settings;
    require(wf_default_link_settings(&link_settings, sizeof link_settings));
    require(wf_default_agent_settings(&agent_settings, sizeof agent_settings));
    link_settings.start = {2, 0, 2}, link_settings.end = {14, 0, 14};
    link_settings.has_cost = agent_settings.manual_links = 1;
    link_settings.cost = 1;
    wf_link link;
    wf_agent agent;
    require(wf_link_add(world, surface, surface, &link_settings, &link));
    require(wf_agent_add(world, surface, link_settings.start, &agent_settings, &agent));
    require(wf_agent_go_to(world, agent, link_settings.end));
    stock.add(model.types.at("wf_agent"), agent.id, world.id);

    wf_brain_builder builder;
    uint32_t root;
    require(wf_brain_builder_create(&builder));
    require(wf_brain_builder_set_object(builder, 0, "root", &root));
    require(wf_brain_builder_set_text(builder, root, "action", "wave"));
    stock.add(model.types.at("wf_brain_builder"), builder.id, 0);
}

// Gives every layer something to do in a step.
void populate(Caller &caller) {
    for (Name function :
         {"wf_agent_add", "wf_agents_add", "wf_agent_go_to", "wf_link_add", "wf_agent_add_sensor",
          "wf_target_add", "wf_brain_add", "wf_brain_add", "wf_grid_add", "wf_field_add_on_grid",
          "wf_field_start_to_points", "wf_influence_add", "wf_world_step", "wf_world_get_action_events"})
        caller.make(function);
}

// Whatever the calls have done to a world, it must come back from its bytes with the same hash.
void check_snapshot(wf_world world) {
    wf_snapshot taken, read;
    uint64_t hash, restored_hash;
    present_call = "the last snapshot";
    if (wf_world_get_state_hash(world, &hash) == WF_STATUS_INVALID_HANDLE) return;
    require(wf_world_take_snapshot(world, &taken));
    uint32_t count = 0;
    if (wf_snapshot_to_bytes(taken, nullptr, 0, &count) != WF_STATUS_BUFFER_TOO_SMALL) fail("has no size");
    std::vector<uint8_t> bytes(count);
    require(wf_snapshot_to_bytes(taken, bytes.data(), count, &count));
    require(wf_snapshot_from_bytes(bytes.data(), count, 0, &read));
    require(wf_world_restore(world, read));
    require(wf_world_get_state_hash(world, &restored_hash));
    if (restored_hash != hash) fail("comes back with another hash");
    require(wf_snapshot_destroy(taken));
    require(wf_snapshot_destroy(read));
}

// Destroys everything while jobs are running.
void clear_stage(Model &model, Stock &stock, Caller &caller) {
    for (Name function : {"wf_query_start_paths", "wf_surface_start_bake", "wf_field_start_to_points"})
        caller.make(function);
    for (Stock::Handle handle : stock.handles()) {
        if (!handle.type->is_resource || handle.is_ended) continue;
        Function &destroy = model.functions_by_name.at(std::string(handle.type->name) + "_destroy");
        void *arguments[] = {&handle.id};
        present_call = destroy.name.data();
        require(destroy.call(arguments));
    }
}

void run_episode(Model &model, uint64_t seed, const std::vector<Function *> &favourites = {}) {
    begin_seed(seed);
    const unsigned threads = seed % 4 == 3 ? 3 : 1;
    const uint32_t workers = seed % 4 >= 2 ? 2 : 0;
    Dice dice{seed};
    Stock stock;
    set_stage(model, stock, workers, dice.one_in(3), dice.one_in(3));
    if (dice.one_in(3)) add_rarities(model, stock);
    Caller caller(model, stock, dice.next(), workers == 0);
    populate(caller);
    std::vector<std::thread> others;
    for (unsigned thread = 1; thread < threads; thread++)
        others.emplace_back([&, own_seed = dice.next()] {
            Caller(model, stock, own_seed, false).make_calls(CALLS_IN_AN_EPISODE / threads, {});
        });
    caller.make_calls(CALLS_IN_AN_EPISODE / threads, favourites);
    for (std::thread &other : others) other.join();
    check_snapshot({stock.handles()[0].id});
    clear_stage(model, stock, caller);
}

// The queues of ended workers are freed by later workers, so idle pools come and go until they are.
long expect_nothing_left(long bytes_before, long allowance) {
    for (int tries = 0; heap_bytes - bytes_before > allowance; tries++) {
        if (tries == 200 || allowance == 0)
            fail("memory is left behind, in bytes:", std::to_string(heap_bytes - bytes_before).c_str());
        wf_world_settings settings;
        wf_world world;
        require(wf_default_world_settings(&settings, sizeof settings));
        settings.worker_threads = 2;
        require(wf_world_create(&settings, &world));
        require(wf_world_destroy(world));
    }
    expect_one_thread();
    return heap_bytes - bytes_before;
}

// Those that have not both succeeded and been refused.
std::vector<Function *> uncovered(const Model &model) {
    std::vector<Function *> missed;
    for (Function *function : model.functions)
        if (!function->successes || !function->refusals) missed.push_back(function);
    return missed;
}

void run_calls(Model &model, uint64_t first_seed, uint64_t episodes, bool insists_on_cover) {
    const long before = heap_bytes;
    for (uint64_t seed = first_seed; seed < first_seed + episodes; seed++) {
        run_episode(model, seed);
        expect_nothing_left(before, MOST_BYTES_KEPT);
    }
    for (uint64_t extra = 0; insists_on_cover && !uncovered(model).empty(); extra++) {
        if (extra == 100) {
            std::string names;
            for (const Function *function : uncovered(model)) names.append(function->name) += '\n';
            fail("teach values.hpp to make these both succeed and fail:", names.c_str());
        }
        run_episode(model, 4 * (first_seed + episodes + extra), uncovered(model));
    }
    unsigned successes = 0, refusals = 0;
    for (const Function *function : model.functions)
        successes += function->successes, refusals += function->refusals;
    std::printf("%zu functions: %u calls succeeded, %u were refused\n", model.functions.size(),
                successes, refusals);
}

void run_cycles(Model &model, uint32_t workers, uint64_t count) {
    for (uint64_t seed = 0; seed < count; seed++) {
        alarm(MOST_SECONDS);
        Stock stock;
        set_stage(model, stock, workers, seed % 10 != 0, seed % 2);
        Caller caller(model, stock, seed, false);
        populate(caller);
        if (thread_count() <= int(workers)) fail("the count of threads misses the workers");
        clear_stage(model, stock, caller);
    }
}

void run_cycles(Model &model) {
    for (uint32_t workers : {0u, 2u}) {
        run_cycles(model, workers, 20);
        const long before = heap_bytes;
        if (before == 0) fail("the heap is not being counted");
        run_cycles(model, workers, 1000);
        const long kept = expect_nothing_left(before, workers ? MOST_BYTES_KEPT : 0);
        std::fprintf(stderr, "1000 worlds with %u workers: the heap changed by %ld bytes\n", workers, kept);
    }
}

} // namespace

int main(int count, char **words) {
    report_signals();
    std::FILE *brain = std::fopen("brain.json", "w");
    if (!brain || std::fputs(BRAIN.c_str(), brain) < 0 || std::fclose(brain)) fail("cannot write here");
    Model model;
    const Name option = count > 4 ? words[4] : "";
    is_tracing = option == "trace";
    if (count == 2 && Name(words[1]) == "cycles") run_cycles(model);
    else if (count >= 4) run_calls(model, std::stoull(words[2]), std::stoull(words[3]), option == "cover");
    else fail("usage: hardening cycles | hardening calls SEED EPISODES [cover | trace]");
}
