// What the shim's files share. `src/peer/ffi.rs` declares their C functions.
#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <vector>

// Lengths are in metres unless noted.
struct PeerSettings {
    float cell_size;
    float cell_height;
    int tile_size;     // Cells.
    float edge_error;  // Cells.
    float radius;
    float height;
    float climb;
    float slope;  // Degrees.
};

// A box, or an upright cylinder with the radius in x, that gives the ground in it an area type.
struct PeerVolume {
    float centre[3];
    float half_extents[3];
    unsigned char area;
    bool is_round;
};

struct PeerMesh {
    dtNavMesh navmesh;
    int polygons = 0;
};

// A search with buffers that no path on its mesh can overflow.
struct PeerSearch {
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::vector<dtPolyRef> corridor;
    std::vector<float> corners;

    // The outcome of the last `find`.
    int corridor_length = 0;
    dtPolyRef goal_polygon = 0;
    float start[3] = {};
    float goal[3] = {};

    bool init(const PeerMesh& mesh);
    // Snaps both ends of six floats, and returns whether the corridor reaches the goal.
    bool find(const float* pair);
};
