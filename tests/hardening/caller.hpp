// One thread's random calls, and the checks that follow each.

#pragma once

#include "call.hpp"

inline bool is_tracing = false;

class Caller {
public:
    // With `is_alone`, nothing else can change a world between two calls.
    Caller(Model &model, Stock &stock, uint64_t seed, bool is_alone)
        : model_(model), stock_(stock), dice_{seed}, is_alone_(is_alone) {}

    void make_calls(unsigned count, const std::vector<Function *> &favourites) {
        const bool is_subtle = dice_.one_in(2);
        for (unsigned made = 0; made < count; made++) {
            const bool takes_favourite = !favourites.empty() && dice_.one_in(4);
            Function *function = dice_.among(takes_favourite ? favourites : model_.functions);
            // Things must last to meet each other, and without ground few calls succeed.
            const bool ends_ground = function->name == "wf_world_destroy" ||
                                     function->name == "wf_surface_remove" ||
                                     function->name == "wf_world_restore" ||
                                     function->name == "wf_surface_unload_tiles";
            const bool is_too_soon = ends_ground ? made < count * 3 / 4
                                                 : function->ends_something() && dice_.one_in(2);
            if (is_too_soon || dice_.one_in(8)) function = &model_.functions_by_name.at("wf_world_step");
            make(*function, {dice_.among({0u, 0u, 1u, 1u, 1u, 2u}), is_subtle});
        }
    }

    // A plausible call.
    bool make(Name function) { return make(model_.functions_by_name.at(function), {}); }

private:
    bool make(Function &function, Spoiling spoiling, uint64_t world = 0, int depth = 0) {
        if (!world) world = provide(model_.types.at("wf_world"), 0, depth);
        for (const Parameter &parameter : function.parameters)
            if (parameter.kind->shape == Shape::Handle && (parameter.is_const || !parameter.is_pointer))
                provide(*parameter.kind, world, depth);

        Call call(function, world, spoiling, dice_, stock_);
        if (is_tracing) std::fprintf(stderr, "%s\n", call.print().c_str());
        const uint64_t hash = is_alone_ && spoiling.count ? hash_of(world) : 0;
        present_call = function.name.data();
        const wf_status status = call.run();

        char message[WF_MESSAGE_CAPACITY] = "";
        if (status != WF_STATUS_OK) wf_last_error(message, sizeof message, nullptr);
        if (is_tracing && status != WF_STATUS_OK) std::fprintf(stderr, "    %s\n", message);
        if (const char *fault = fault_of(call, status, message, hash))
            fail(fault, (call.print() + "\n" + message).c_str());
        (status == WF_STATUS_OK ? function.successes : function.refusals)++;
        if (status == WF_STATUS_OK) take_stock(call);
        return status == WF_STATUS_OK;
    }

    // Tries to see to it that there is such a handle.
    uint64_t provide(const Type &type, uint64_t world, int depth) {
        for (int tries = 0; tries < 3 && depth < 3 && !type.makers.empty(); tries++) {
            if (const uint64_t id = stock_.live(dice_, type, world)) return id;
            make(*dice_.among(type.makers), {}, world ? world : UINT64_MAX, depth + 1);
        }
        return stock_.live(dice_, type, world);
    }

    static uint64_t hash_of(uint64_t world) {
        uint64_t hash = 0;
        wf_world_get_state_hash({world}, &hash);
        return hash;
    }

    static const char *fault_of(const Call &call, wf_status status, Name message, uint64_t hash) {
        const Name name = call.function.name;
        if (status >= WF_STATUS_INTERNAL) return "the library has a fault of its own";
        for (const Argument &argument : call.arguments)
            if (!argument.is_fence_intact()) return "wrote past the end of an argument";
        if (status == WF_STATUS_OK) return fault_in_results(call);
        if (message.substr(0, message.find(':')) != name && name != "wf_last_error")
            return "the message does not name the function";
        // A wait hands on the failure of a job, which has taken effect.
        const bool is_refusal = status <= WF_STATUS_LIMIT_EXCEEDED && name != "wf_job_wait";
        if (is_refusal && hash && hash != hash_of(call.world)) return "a refusal changed the world";
        return nullptr;
    }

    // Calls `visit` with each leaf that a successful call may have written, and its address.
    template <class Visit> static void each_result(const Call &call, Visit visit) {
        for (size_t index = 0; index < call.arguments.size(); index++) {
            const Parameter &parameter = call.function.parameters[index];
            const Argument &argument = call.arguments[index];
            if (!parameter.is_pointer || parameter.is_const || parameter.kind->size == 1) continue;
            size_t items = argument.items;
            if (parameter.role == Role::Buffer && items && call.arguments[index + 2].data())
                items = std::min<size_t>(items, call.word(index + 2));
            for (size_t item = 0; item < items; item++)
                for (const auto &leaves : argument.type->fields)
                    visit(parameter, leaves[0], argument.item(item) + leaves[0].offset);
        }
    }

    static const char *fault_in_results(const Call &call) {
        const char *fault = nullptr;
        each_result(call, [&](const Parameter &parameter, const Leaf &leaf, const char *place) {
            // An array may still hold what the test put there.
            const bool is_written = parameter.role != Role::Array || !call.has_spoiled(parameter);
            if (leaf.type->shape == Shape::Float && is_written && std::isnan(load<float>(place)))
                fault = "a result is NaN";
            if (leaf.type->shape == Shape::Enum && leaf.type->name == "wf_status" &&
                load<uint32_t>(place) == WF_STATUS_INTERNAL)
                fault = "reports a fault in a job";
        });
        return fault;
    }

    void take_stock(const Call &call) {
        // A handle that was meant to be wrong may have led to another world.
        uint64_t world = call.world;
        const auto &parameters = call.function.parameters;
        if (parameters[0].kind->name == "wf_world" && !parameters[0].is_pointer)
            world = load<uint64_t>(call.arguments[0].data());
        each_result(call, [&](const Parameter &, const Leaf &leaf, const char *place) {
            if (leaf.type->shape == Shape::Handle) stock_.add(*leaf.type, load<uint64_t>(place), world);
        });
        for (size_t index = 0; index < parameters.size(); index++)
            if (parameters[index].role == Role::Buffer && Name(parameters[index].name) == "bytes")
                stock_.keep_bytes(call.function.name, {call.arguments[index].data(), call.word(index + 2)});
        if (call.function.ends_something()) {
            const Argument &ended = call.arguments[parameters.size() > 1];
            for (size_t item = 0; item < ended.items; item++)
                stock_.end(load<uint64_t>(ended.item(item)), world);
        }
    }

    Model &model_;
    Stock &stock_;
    Dice dice_;
    bool is_alone_;
};
