// What the calls of an episode have made, for later calls to use. Threads share it.

#pragma once

#include <mutex>

#include "values.hpp"

class Stock {
public:
    struct Handle {
        const Type *type;
        uint64_t id;
        // Zero for what no world owns.
        uint64_t world;
        bool is_ended;
    };

    void add(const Type &type, uint64_t id, uint64_t world) {
        const std::lock_guard lock(mutex_);
        if (id == 0) return;
        for (const Handle &known : handles_)
            if (known.id == id && known.type == &type && known.world == (type.is_resource ? 0 : world))
                return;
        handles_.push_back({&type, id, type.is_resource ? 0 : world, false});
    }

    void end(uint64_t id, uint64_t world) {
        const std::lock_guard lock(mutex_);
        for (Handle &known : handles_)
            known.is_ended |= known.id == id && (known.world == world || known.world == 0);
    }

    // One that is not known to have ended, or zero. The oldest are favoured, so that work piles up
    // on them.
    uint64_t live(Dice &dice, const Type &type, uint64_t world) {
        const std::lock_guard lock(mutex_);
        const bool takes_first = !dice.one_in(type.name == "wf_world" ? 30 : type.name == "wf_surface" ? 8 : 2);
        uint64_t chosen = 0;
        size_t seen = 0;
        for (const Handle &known : handles_) {
            if (known.type != &type || known.is_ended || (known.world && known.world != world)) continue;
            if (takes_first) return known.id;
            if (dice.one_in(++seen)) chosen = known.id;
        }
        return chosen;
    }

    // Null, made up, of any kind, or of the right kind but ended or from another world.
    uint64_t wrong(Dice &dice, const Type &type, uint64_t world, uint64_t right) {
        const std::lock_guard lock(mutex_);
        uint64_t chosen = dice.among<uint64_t>(
            {0, UINT64_MAX, dice.next(), right + 1, right ^ uint64_t(1) << dice.below(64),
             handles_.empty() ? 0 : dice.among(handles_).id});
        if (dice.one_in(2)) return chosen;
        size_t seen = 0;
        for (const Handle &known : handles_) {
            const bool is_wrong = known.is_ended || (known.world && known.world != world);
            if (known.type == &type && is_wrong && dice.one_in(++seen)) chosen = known.id;
        }
        return chosen;
    }

    // Only once the other threads have finished.
    const std::vector<Handle> &handles() const { return handles_; }

    void keep_bytes(Name function, std::string bytes) {
        const std::lock_guard lock(mutex_);
        files_.emplace_back(function, std::move(bytes));
    }

    // A brain definition, or something that a call has saved: mostly of the kind that is wanted.
    std::string bytes(Dice &dice, Name function) {
        const std::lock_guard lock(mutex_);
        if (ends_with(function, "text_list")) return {"key\0rope", 9};
        const bool wants_json = ends_with(function, "json") != dice.one_in(10);
        if (wants_json || files_.empty()) return BRAIN;
        for (int tries = 0;; tries++) {
            const auto &[writer, bytes] = dice.among(files_);
            if (tries == 4 || writer.substr(0, 8) == function.substr(0, 8)) return bytes;
        }
    }

private:
    std::mutex mutex_;
    std::vector<Handle> handles_;
    // Each with the function that wrote it.
    std::vector<std::pair<Name, std::string>> files_;
};
