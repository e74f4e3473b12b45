// DetourCrowd with the flags, ranges and "medium" avoidance of Recast's demo.

#include <DetourCommon.h>
#include <DetourCrowd.h>

#include <algorithm>
#include <memory>

#include "shim.h"

namespace {

// A corridor of dtCrowd must stay under 256 polygons. It searches on when one runs out.
constexpr int kLongestCorridor = 255;

// dtCrowd's own queue would leave most of a large crowd standing for minutes.
void give_corridor(dtCrowdAgent& agent, const PeerSearch& search) {
    const int length = std::min(search.corridor_length, kLongestCorridor);
    float end[3];
    search.query.closestPointOnPoly(search.corridor[length - 1], search.goal, end, nullptr);
    agent.corridor.reset(search.corridor[0], search.start);
    agent.corridor.setCorridor(end, search.corridor.data(), length);
    agent.partial = search.corridor[length - 1] != search.goal_polygon;
    agent.targetRef = search.goal_polygon;
    dtVcopy(agent.targetPos, search.goal);
    agent.targetState = DT_CROWDAGENT_TARGET_VALID;
}

}  // namespace

// An agent for each pair of six floats, already on its way. Null if an end is off the mesh.
extern "C" dtCrowd* peer_crowd_new(PeerMesh* mesh, const float* pairs, int count, float radius,
                                   float height, float speed, float acceleration) noexcept {
    auto crowd = std::make_unique<dtCrowd>();
    PeerSearch search;
    if (!crowd->init(count, radius, &mesh->navmesh) || !search.init(*mesh)) return nullptr;

    dtObstacleAvoidanceParams medium = *crowd->getObstacleAvoidanceParams(0);
    medium.velBias = 0.5f;
    medium.adaptiveDivs = 5;
    medium.adaptiveRings = 2;
    medium.adaptiveDepth = 2;
    crowd->setObstacleAvoidanceParams(0, &medium);

    dtCrowdAgentParams body = {};
    body.radius = radius;
    body.height = height;
    body.maxSpeed = speed;
    body.maxAcceleration = acceleration;
    body.collisionQueryRange = 12 * radius;
    body.pathOptimizationRange = 30 * radius;
    body.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE |
                       DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
    for (int index = 0; index < count; ++index) {
        search.find(pairs + 6 * index);
        if (search.corridor_length == 0 || crowd->addAgent(search.start, &body) != index) {
            return nullptr;
        }
        give_corridor(*crowd->getEditableAgent(index), search);
    }
    return crowd.release();
}

extern "C" void peer_crowd_step(dtCrowd* crowd, float seconds) noexcept {
    crowd->update(seconds, nullptr);
}

// Writes six floats for each agent: its position and its velocity.
extern "C" void peer_crowd_read(dtCrowd* crowd, float* motions) noexcept {
    for (int index = 0; index < crowd->getAgentCount(); ++index) {
        dtVcopy(motions + 6 * index, crowd->getAgent(index)->npos);
        dtVcopy(motions + 6 * index + 3, crowd->getAgent(index)->vel);
    }
}

extern "C" void peer_crowd_free(dtCrowd* crowd) noexcept { delete crowd; }
