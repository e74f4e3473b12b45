// Detour's path query: two nearest-point look-ups, A* and straightening.

#include <DetourCommon.h>
#include <DetourNode.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "shim.h"

namespace {

// Half extents. The pairs lie on the mesh, and a small box is Detour's fastest case.
constexpr float kSnapBox[3] = {0.5f, 1.0f, 0.5f};
constexpr int kMostNodes = 65535;

}  // namespace

bool PeerSearch::init(const PeerMesh& mesh) {
    corridor.resize(mesh.polygons + 1);
    corners.resize(3 * (mesh.polygons + 2));
    // Each search clears the pool, so it is no larger than the mesh can fill.
    const int nodes = std::min(DT_MAX_STATES_PER_NODE * (mesh.polygons + 1), kMostNodes);
    return dtStatusSucceed(query.init(&mesh.navmesh, nodes));
}

bool PeerSearch::find(const float* pair) {
    dtPolyRef start_polygon = 0;
    goal_polygon = 0;
    corridor_length = 0;
    query.findNearestPoly(pair, kSnapBox, &filter, &start_polygon, start);
    query.findNearestPoly(pair + 3, kSnapBox, &filter, &goal_polygon, goal);
    if (!start_polygon || !goal_polygon) return false;
    query.findPath(start_polygon, goal_polygon, start, goal, &filter, corridor.data(),
                   &corridor_length, int(corridor.size()));
    return corridor_length > 0 && corridor[corridor_length - 1] == goal_polygon;
}

extern "C" PeerSearch* peer_search_new(const PeerMesh* mesh) noexcept {
    auto search = std::make_unique<PeerSearch>();
    return search->init(*mesh) ? search.release() : nullptr;
}

// `costs` has one for each bit of the mask.
extern "C" void peer_search_set_filter(PeerSearch* search, unsigned mask,
                                       const float* costs) noexcept {
    search->filter.setIncludeFlags(static_cast<unsigned short>(mask));
    for (int area = 0; area < 32; ++area) search->filter.setAreaCost(area, costs[area]);
}

// The length in plan view, or -1 if the path is not complete.
extern "C" float peer_search_length(PeerSearch* search, const float* pair) noexcept {
    if (!search->find(pair)) return -1;
    int count = 0;
    float* corners = search->corners.data();
    search->query.findStraightPath(search->start, search->goal, search->corridor.data(),
                                   search->corridor_length, corners, nullptr, nullptr, &count,
                                   int(search->corners.size() / 3));
    float length = 0;
    for (int index = 1; index < count; ++index) {
        length += dtVdist2D(corners + 3 * (index - 1), corners + 3 * index);
    }
    return length;
}

extern "C" void peer_search_free(PeerSearch* search) noexcept { delete search; }
