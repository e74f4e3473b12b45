// Plausible values, and wrong ones. The stage is 16 by 16 metres, and its grids have 4 by 4 cells.

#pragma once

#include <cfloat>
#include <cmath>

#include "dice.hpp"
#include "model.hpp"

inline const std::string BRAIN = R"json({
  "blackboard": {"ammo": 1, "dead": false, "route": "route", "spot": [3, 0, 3],
    "bag": {"list": "text", "capacity": 3}, "mood": "text", "odds": {"list": "number"}},
  "root": {"reactive": true, "services": [
    {"every": 0.2, "service": "scan", "number": "item(odds, ammo)"},
    {"every": 0.3, "set": {"bag": "append(bag, mood)"}}], "selector": [
    {"while": "target.visible", "chase": "target.position"},
    {"if": "ammo > 3", "patrol": "route"},
    {"if": "ammo > 2", "flee": "spot"},
    {"goal": "dead", "goap": [
      {"action": "attack", "needs": "ammo > 0", "effects": {"dead": true}},
      {"action": "reload", "effects": {"ammo": 6}}]},
    {"sequence": [{"move_to": "spot"}, {"wait": 0.2}]}]}})json";

inline float wrong_float(Dice &dice, float right) {
    return dice.among({NAN, INFINITY, -INFINITY, 0.0f, -0.0f, -1.0f, -right, FLT_MAX, -FLT_MAX, 1e-42f,
                       FLT_MIN, 1e-20f, 1e-7f, 1e20f, 1e9f, -1e9f, 3e6f, 100.0f, right * 2});
}

inline float extreme_float(Dice &dice, float right) {
    return dice.among({0.0f, 0.0f, 1e-42f, 1e-20f, 1e-6f, 1e-3f, 1.0f, 60.0f, 1e5f, 1e9f, 1e9f, -1e9f, -right});
}

inline uint32_t wrong_word(Dice &dice, uint32_t right) {
    return dice.among<uint32_t>({0, 1, 2, right + 1, right - 1, 31, 32, 33, 300, 65536, 0x7fffffff,
                                 0x80000000, UINT32_MAX - 1, UINT32_MAX});
}

inline uint32_t wrong_count(Dice &dice, uint32_t right) {
    return dice.among<uint32_t>({0, 0, 1, 2, right + 1, right - 1, 65, 300, 0x80000000, UINT32_MAX});
}

inline uint32_t plausible_count(Dice &dice, Name function, Name name) {
    if (function == "wf_brain_set_list") return dice.below(3);
    for (Name square : {"height_count", "cell_count", "cost_count", "tile_count", "value_count"})
        if (ends_with(name, square)) return 16;
    if (name == "vertex_count" || name == "point_count") return 4;
    if (name == "index_count") return 6;
    if (name == "polygon_count") return 2;
    if (name == "ring_count" || name == "path_count" || name == "navmesh_count") return 1;
    if (name == "corner_count") return dice.among({0u, 4u});
    if (name == "hit_count") return 0;
    if (name == "size_count") return dice.below(2);
    return dice.one_in(3) ? 1 : dice.below(5);
}

inline uint32_t plausible_capacity(Dice &dice, const Type &item) {
    return dice.one_in(2) ? dice.among({0u, 2u, 64u}) : item.size == 1 ? 1u << 17 : 2048u;
}

// `item` is its index in an array.
inline uint32_t plausible_word(Dice &dice, Name name, size_t item) {
    for (Name side : {"columns", "rows", "width", "height", "ring_sizes", "path_sizes"})
        if (name == side) return 4;
    if (name == "indices") return uint32_t("021032"[item % 6] - '0');
    if (name == "polygon_sizes") return 3;
    if (name == "topics" || name == "layers") return UINT32_MAX;
    
    if (name == "key") return dice.below(27);
    if (name == "planner") return dice.below(8);
    if (name == "agent_type" || name == "state" || name == "reserved") return 0;
    return dice.one_in(2) ? 0 : dice.below(3);
}

inline float plausible_float(Dice &dice, Name name) {
    if (name == "time_step") return dice.among({1.0f / 60, 0.1f, 0.5f});
    if (name == "cell_size" || name == "cell_side") return 4;
    if (name == "chances" || name == "factor" || name == "heights") return dice.between(0, 1);
    if (name == "tempos") return 1;
    if (name == "clearance" && !dice.one_in(4)) return 0;
    return dice.between(0.5f, 4);
}

inline wf_vec3 plausible_vector(Dice &dice, Name name, size_t item) {
    if (name == "half_extents" || name == "spacing")
        return {dice.between(0.3f, 2), dice.between(0.3f, 2), dice.between(0.3f, 2)};
    if (name == "vertices" || name == "corners" || name == "points") {
        // Round a square, with one corner raised so that four make a solid.
        const float x = (item + 1) % 4 < 2 ? 2 : 6, z = item % 4 < 2 ? 2 : 6;
        return {x + dice.between(0, 1), item % 4 == 2 ? 0.5f : 0, z + dice.between(0, 1)};
    }
    // Whole numbers make things coincide.
    if (dice.one_in(4)) return {float(dice.below(5) * 4), 0, float(dice.below(5) * 4)};
    return {dice.between(1, 15), 0, dice.between(1, 15)};
}

// Every path lies in the test's own folder.
inline std::string text_for(Dice &dice, Name function, Name name, bool is_wrong) {
    if (is_wrong)
        return dice.among<std::string>({"", "\xff\xfe", "missing/file", "%s%n", "stored.navmesh",
                                        "brain.json", std::string(200000, 'x')});
    if (name == "path") return contains(function, "brain") ? "brain.json" : "stored.navmesh";
    if (name == "name") return dice.among({"ammo", "route", "target.visible"});
    return dice.among({"root", "root", "action", "wait", "sequence", "blackboard", "name"});
}

inline void damage(Dice &dice, std::string &bytes) {
    if (bytes.empty()) return;
    const size_t place = dice.below(bytes.size());
    switch (dice.below(4)) {
    case 0: bytes.resize(place); break;
    case 1: bytes[place] = char(dice.next()); break;
    case 2: bytes.erase(place, dice.below(20)); break;
    default: bytes.insert(place, bytes.substr(dice.below(bytes.size()), dice.below(40)));
    }
}
