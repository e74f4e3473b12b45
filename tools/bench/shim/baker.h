// Recast's standard tiled pipeline, through to a dtNavMesh that is ready for queries.
#pragma once

#include <DetourAlloc.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "shim.h"

// These are the defaults of Recast's demo.
constexpr int kVerticesPerPolygon = 6;
constexpr int kLeastRegionCells = 8 * 8;
constexpr int kMergedRegionCells = 20 * 20;
constexpr float kLongestEdgeMetres = 12;
constexpr float kDetailSampleCells = 6;
// Bits that a polygon reference has for its tile and its polygon.
constexpr int kReferenceBits = 22;

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

class Baker {
public:
    Baker(const PeerSettings& settings, const float* min, const float* max) : settings(settings) {
        // The allowance keeps 0.4 / 0.1 from rounding to the wrong whole number.
        const float allowance = 1e-3f;
        config.cs = settings.cell_size;
        config.ch = settings.cell_height;
        config.walkableHeight = int(std::ceil(settings.height / config.ch - allowance));
        config.walkableClimb = int(std::floor(settings.climb / config.ch + allowance));
        config.walkableRadius = int(std::ceil(settings.radius / config.cs - allowance));
        config.maxEdgeLen = int(kLongestEdgeMetres / config.cs);
        config.minRegionArea = kLeastRegionCells;
        config.tileSize = settings.tile_size;
        config.borderSize = config.walkableRadius + 3;
        config.width = config.height = config.tileSize + 2 * config.borderSize;
        rcVcopy(config.bmin, min);
        rcVcopy(config.bmax, max);
        rcCalcGridSize(min, max, config.cs, &columns, &rows);
        columns = std::max(1, (columns + config.tileSize - 1) / config.tileSize);
        rows = std::max(1, (rows + config.tileSize - 1) / config.tileSize);
    }

    float tile_side() const { return config.tileSize * config.cs; }
    float border() const { return config.borderSize * config.cs; }

    // `fill(column, row, field)` puts a tile's spans in its heightfield. Tiles for which
    // `is_empty(column, row)` cost nothing. Null on any failure.
    template <typename IsEmpty, typename Fill>
    PeerMesh* run(IsEmpty is_empty, Fill fill) {
        auto mesh = std::make_unique<PeerMesh>();
        if (!prepare(*mesh, columns * rows)) return nullptr;
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                if (!is_empty(column, row) && !bake_tile(column, row, fill, *mesh)) return nullptr;
            }
        }
        return mesh.release();
    }

    bool prepare(PeerMesh& mesh, int tile_count) const {
        int tile_bits = 0;
        while (1 << tile_bits < tile_count) ++tile_bits;
        dtNavMeshParams layout = {};
        rcVcopy(layout.orig, config.bmin);
        layout.tileWidth = layout.tileHeight = tile_side();
        layout.maxTiles = 1 << tile_bits;
        layout.maxPolys = 1 << (kReferenceBits - tile_bits);
        return dtStatusSucceed(mesh.navmesh.init(&layout));
    }

    template <typename Fill>
    bool bake_tile(int column, int row, Fill fill, PeerMesh& mesh) {
        const auto open = open_ground(column, row, fill);
        if (!open) return false;
        for (const PeerVolume& volume : volumes) mark(volume, *open);
        return finish_tile(column, row, *open, mesh);
    }

    // Where an agent's centre may be in a tile and its border. Null on any failure.
    template <typename Fill>
    Owned<rcCompactHeightfield> open_ground(int column, int row, Fill fill) {
        const float x = config.bmin[0] + column * tile_side();
        const float z = config.bmin[2] + row * tile_side();
        const float reach = tile_side() + border();
        const float min[3] = {x - border(), config.bmin[1], z - border()};
        const float max[3] = {x + reach, config.bmax[1], z + reach};
        Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
        Owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        if (!rcCreateHeightfield(&context, *field, config.width, config.height, min, max,
                                 config.cs, config.ch) ||
            !fill(column, row, *field) ||
            !rcBuildCompactHeightfield(&context, config.walkableHeight, config.walkableClimb,
                                       *field, *open) ||
            !rcErodeWalkableArea(&context, config.walkableRadius, *open)) {
            open.reset();
        }
        return open;
    }

    // Adds the spans of some triangles, given as vertex indices.
    bool rasterise(const float* vertices, int vertex_count, const std::vector<int>& indices,
                   rcHeightfield& field) {
        const int count = int(indices.size() / 3);
        areas.assign(count, RC_NULL_AREA);
        rcMarkWalkableTriangles(&context, settings.slope, vertices, vertex_count, indices.data(),
                                count, areas.data());
        return rcRasterizeTriangles(&context, vertices, vertex_count, indices.data(), areas.data(),
                                    count, field, config.walkableClimb);
    }

    void filter(rcHeightfield& field) {
        rcFilterLowHangingWalkableObstacles(&context, config.walkableClimb, field);
        rcFilterLedgeSpans(&context, config.walkableHeight, config.walkableClimb, field);
        rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, field);
    }

    // The first and last tile along an axis that a stretch touches, with their borders.
    std::pair<int, int> tiles_under(int axis, float low, float high) const {
        const auto tile = [&](float metres) {
            const float place = (metres - config.bmin[axis]) / tile_side();
            return std::clamp(int(place), 0, (axis == 0 ? columns : rows) - 1);
        };
        return {tile(low - border()), tile(high + border())};
    }

    rcContext context{false};  // No log and no timers.
    rcConfig config = {};
    int columns = 0;
    int rows = 0;
    std::vector<PeerVolume> volumes;

private:
    void mark(const PeerVolume& volume, rcCompactHeightfield& open) {
        float min[3], max[3];
        rcVsub(min, volume.centre, volume.half_extents);
        rcVadd(max, volume.centre, volume.half_extents);
        if (!volume.is_round) return rcMarkBoxArea(&context, min, max, volume.area, open);
        const float foot[3] = {volume.centre[0], min[1], volume.centre[2]};
        rcMarkCylinderArea(&context, foot, volume.half_extents[0], max[1] - min[1], volume.area,
                           open);
    }

    bool finish_tile(int column, int row, rcCompactHeightfield& open, PeerMesh& mesh) {
        Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
        if (!rcBuildDistanceField(&context, open) ||
            !rcBuildRegions(&context, open, config.borderSize, config.minRegionArea,
                            kMergedRegionCells) ||
            !rcBuildContours(&context, open, settings.edge_error, config.maxEdgeLen, *contours)) {
            return false;
        }
        if (contours->nconts == 0) return true;

        Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
        Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
        if (!rcBuildPolyMesh(&context, *contours, kVerticesPerPolygon, *polygons) ||
            !rcBuildPolyMeshDetail(&context, *polygons, open, kDetailSampleCells * config.cs,
                                   config.ch, *detail)) {
            return false;
        }
        return polygons->npolys == 0 || add_tile(column, row, *polygons, *detail, mesh);
    }

    bool add_tile(int column, int row, rcPolyMesh& polygons, const rcPolyMeshDetail& detail,
                  PeerMesh& mesh) const {
        // Filters go by flags, so each area has one. Plain ground is area 0, as in Wayfold.
        for (int index = 0; index < polygons.npolys; ++index) {
            if (polygons.areas[index] == RC_WALKABLE_AREA) polygons.areas[index] = 0;
            polygons.flags[index] = 1 << polygons.areas[index];
        }
        dtNavMeshCreateParams tile = {};
        tile.verts = polygons.verts;
        tile.vertCount = polygons.nverts;
        tile.polys = polygons.polys;
        tile.polyAreas = polygons.areas;
        tile.polyFlags = polygons.flags;
        tile.polyCount = polygons.npolys;
        tile.nvp = polygons.nvp;
        tile.detailMeshes = detail.meshes;
        tile.detailVerts = detail.verts;
        tile.detailVertsCount = detail.nverts;
        tile.detailTris = detail.tris;
        tile.detailTriCount = detail.ntris;
        tile.walkableHeight = settings.height;
        tile.walkableRadius = settings.radius;
        tile.walkableClimb = settings.climb;
        tile.tileX = column;
        tile.tileY = row;
        rcVcopy(tile.bmin, polygons.bmin);
        rcVcopy(tile.bmax, polygons.bmax);
        tile.cs = config.cs;
        tile.ch = config.ch;
        tile.buildBvTree = true;

        unsigned char* data = nullptr;
        int size = 0;
        if (polygons.npolys > mesh.navmesh.getParams()->maxPolys ||
            !dtCreateNavMeshData(&tile, &data, &size)) {
            return false;
        }
        if (dtStatusFailed(mesh.navmesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr))) {
            dtFree(data);
            return false;
        }
        mesh.polygons += polygons.npolys;
        return true;
    }

    PeerSettings settings;
    std::vector<unsigned char> areas;
};

// For each tile, the vertex indices of the triangles whose boxes touch it or its border.
inline std::vector<std::vector<int>> sort_into_tiles(const Baker& baker, const float* vertices,
                                                     const int* triangles, int triangle_count) {
    std::vector<std::vector<int>> tiles(baker.columns * baker.rows);
    for (const int* corners = triangles; corners != triangles + 3 * triangle_count; corners += 3) {
        const auto span = [&](int axis) {
            const auto [low, high] =
                std::minmax({vertices[3 * corners[0] + axis], vertices[3 * corners[1] + axis],
                             vertices[3 * corners[2] + axis]});
            return baker.tiles_under(axis, low, high);
        };
        const auto [first_column, last_column] = span(0);
        const auto [first_row, last_row] = span(2);
        for (int row = first_row; row <= last_row; ++row) {
            for (int column = first_column; column <= last_column; ++column) {
                auto& tile = tiles[row * baker.columns + column];
                tile.insert(tile.end(), corners, corners + 3);
            }
        }
    }
    return tiles;
}
