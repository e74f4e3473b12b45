// The layer under C++20, with exceptions, and after macros that windows.h, X11 and Qt define.

#include <cstdio>
#include <functional>
#include <iterator>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#define min(a, b) broken
#define max(a, b) broken
#define near
#define far
#define Status int
#define None 0L
#define slots
#define signals public

#include "check.hpp"

using namespace wayfold;

int main() {
    const World world = World::create().value();
    AgentId agents[2];
    const Vec3 positions[] = {{2, 0, 2}, {4, 0, 4}};
    CHECK(add_yard(world).add_agents(std::span(positions), std::span(agents)));
    CHECK(agents[0] == agents[0] && agents[0] != agents[1]);
    try {
        world.step(-1).value();
    } catch (const Error &error) {
        CHECK(error.status() == WF_STATUS_INVALID_ARGUMENT && contains(error.what(), "time_step"));
        return 0;
    }
    CHECK(!"value() returned after a failure");
}
