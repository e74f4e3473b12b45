// What the tests of wayfold.hpp share.

#pragma once

#include <wayfold.hpp>

#define CHECK(...) check(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

inline void check(bool holds, const char *text, const char *file, int line) {
    if (holds) return;
    std::fprintf(stderr, "%s:%d: not true: %s\n%s\n", file, line, text, wayfold::last_error().c_str());
    std::exit(1);
}

inline bool contains(const std::string &text, const char *part) {
    return text.find(part) != std::string::npos;
}

// 20 by 20 metres from the origin, with a wall from (10, 0) to (11, 15).
inline wayfold::Surface add_yard(wayfold::WorldRef world) {
    const wayfold::Surface surface = world.add_surface().value();
    std::vector<uint8_t> cells(400);
    for (size_t row = 0; row < 15; row++) cells[row * 20 + 10] = WF_BLOCKED_CELL;
    surface.add_grid_source(20, 20, 1, cells).value();
    surface.bake().value();
    return surface;
}
