// Navmeshes that follow a box: by baking tiles again with Recast, and with DetourTileCache.

#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>

#include <cstring>

#include "baker.h"

namespace {

// Metres above the level that a box may reach.
constexpr float kHeadroom = 4;
// Cells. The default of Recast's demo of obstacles; its layers overflow in much larger tiles.
constexpr int kCacheTileSize = 48;

// A level whose triangles are already sorted into tiles. The grid starts at a whole number of
// tiles from the origin, as Wayfold's does.
struct Level {
    Level(const PeerSettings& settings, const float* vertices, int vertex_count,
          const int* triangles, int triangle_count)
        : vertices(vertices, vertices + 3 * vertex_count),
          baker(aligned(settings, vertices, vertex_count)),
          tiles(sort_into_tiles(baker, vertices, triangles, triangle_count)) {}

    static Baker aligned(const PeerSettings& settings, const float* vertices, int vertex_count) {
        float min[3], max[3];
        rcCalcBounds(vertices, vertex_count, min, max);
        const float side = settings.tile_size * settings.cell_size;
        for (int axis : {0, 2}) min[axis] = std::floor(min[axis] / side) * side;
        max[1] += kHeadroom;
        return Baker(settings, min, max);
    }

    bool fill(int column, int row, rcHeightfield& field) {
        const auto& indices = tiles[row * baker.columns + column];
        if (!baker.rasterise(vertices.data(), int(vertices.size() / 3), indices, field) ||
            !baker.rasterise(box_vertices.data(), 8, box_indices, field)) {
            return false;
        }
        baker.filter(field);
        return true;
    }

    auto filler() {
        return [this](int column, int row, rcHeightfield& field) {
            return fill(column, row, field);
        };
    }

    std::vector<float> vertices;
    Baker baker;
    std::vector<std::vector<int>> tiles;
    std::vector<float> box_vertices;
    std::vector<int> box_indices;
};

// Layers are stored as they are, which is faster than any compression.
struct Copier : dtTileCacheCompressor {
    int maxCompressedSize(const int size) override { return size; }
    dtStatus compress(const unsigned char* from, const int size, unsigned char* to, const int,
                      int* written) override {
        std::memcpy(to, from, *written = size);
        return DT_SUCCESS;
    }
    dtStatus decompress(const unsigned char* from, const int size, unsigned char* to,
                        const int room, int* written) override {
        std::memcpy(to, from, *written = std::min(size, room));
        return DT_SUCCESS;
    }
};

// The default filter passes only polygons that have a flag.
struct Flagger : dtTileCacheMeshProcess {
    void process(dtNavMeshCreateParams* tile, unsigned char*, unsigned short* flags) override {
        std::fill_n(flags, tile->polyCount, 1);
    }
};

}  // namespace

struct PeerEditor {
    virtual ~PeerEditor() = default;
    // Adds the box, or takes it away again. Returns the tiles rebuilt, or -1 on a failure.
    virtual int edit(const float* min, const float* max, bool is_added) = 0;

    std::unique_ptr<PeerMesh> mesh;
};

namespace {

struct Rebaker : PeerEditor {
    explicit Rebaker(Level&& from) : level(std::move(from)) {
        mesh.reset(level.baker.run([](int, int) { return false; }, level.filler()));
    }

    int edit(const float* min, const float* max, bool is_added) override {
        level.box_vertices.clear();
        level.box_indices.clear();
        if (is_added) {
            for (int corner = 0; corner < 8; ++corner) {
                for (int axis = 0; axis < 3; ++axis) {
                    level.box_vertices.push_back(corner >> axis & 1 ? max[axis] : min[axis]);
                }
            }
            level.box_indices = {2, 6, 7, 2, 7, 3, 0, 1, 5, 0, 5, 4, 0, 2, 3, 0, 3, 1,
                                 4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
        }
        const auto [first_column, last_column] = level.baker.tiles_under(0, min[0], max[0]);
        const auto [first_row, last_row] = level.baker.tiles_under(2, min[2], max[2]);
        for (int row = first_row; row <= last_row; ++row) {
            for (int column = first_column; column <= last_column; ++column) {
                mesh->navmesh.removeTile(mesh->navmesh.getTileRefAt(column, row, 0), nullptr,
                                         nullptr);
                if (!level.baker.bake_tile(column, row, level.filler(), *mesh)) return -1;
            }
        }
        return (last_row - first_row + 1) * (last_column - first_column + 1);
    }

    Level level;
};

struct Carver : PeerEditor {
    Carver(Level&& level, const PeerSettings& settings) : radius(settings.radius) {
        Baker& baker = level.baker;
        std::vector<std::pair<unsigned char*, int>> layers;
        bool is_whole = true;
        for (int row = 0; row < baker.rows; ++row) {
            for (int column = 0; column < baker.columns; ++column) {
                is_whole = is_whole && add_layers(level, column, row, layers);
            }
        }
        dtTileCacheParams layout = {};
        rcVcopy(layout.orig, baker.config.bmin);
        layout.cs = settings.cell_size;
        layout.ch = settings.cell_height;
        layout.width = layout.height = settings.tile_size;
        layout.walkableHeight = settings.height;
        layout.walkableRadius = settings.radius;
        layout.walkableClimb = settings.climb;
        layout.maxSimplificationError = settings.edge_error;
        layout.maxTiles = int(layers.size());
        layout.maxObstacles = 8;
        mesh = std::make_unique<PeerMesh>();
        is_whole = is_whole && baker.prepare(*mesh, layout.maxTiles) &&
                   dtStatusSucceed(cache.init(&layout, &allocator, &copier, &flagger));
        for (const auto& [data, size] : layers) {
            dtCompressedTileRef tile = 0;
            if (!is_whole ||
                dtStatusFailed(cache.addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, &tile))) {
                dtFree(data);
            }
            is_whole = tile != 0 && dtStatusSucceed(cache.buildNavMeshTile(tile, &mesh->navmesh));
        }
        if (!is_whole) mesh.reset();
    }

    bool add_layers(Level& level, int column, int row,
                    std::vector<std::pair<unsigned char*, int>>& layers) {
        Baker& baker = level.baker;
        const auto open = baker.open_ground(column, row, level.filler());
        Owned<rcHeightfieldLayerSet> set(rcAllocHeightfieldLayerSet(), rcFreeHeightfieldLayerSet);
        if (!open || !rcBuildHeightfieldLayers(&baker.context, *open, baker.config.borderSize,
                                               baker.config.walkableHeight, *set)) {
            return false;
        }
        for (int index = 0; index < set->nlayers; ++index) {
            const rcHeightfieldLayer& layer = set->layers[index];
            dtTileCacheLayerHeader header = {};
            header.magic = DT_TILECACHE_MAGIC;
            header.version = DT_TILECACHE_VERSION;
            header.tx = column;
            header.ty = row;
            header.tlayer = index;
            rcVcopy(header.bmin, layer.bmin);
            rcVcopy(header.bmax, layer.bmax);
            header.width = layer.width;
            header.height = layer.height;
            header.minx = layer.minx;
            header.maxx = layer.maxx;
            header.miny = layer.miny;
            header.maxy = layer.maxy;
            header.hmin = layer.hmin;
            header.hmax = layer.hmax;
            auto& [data, size] = layers.emplace_back();
            if (dtStatusFailed(dtBuildTileCacheLayer(&copier, &header, layer.heights, layer.areas,
                                                     layer.cons, &data, &size))) {
                return false;
            }
        }
        return true;
    }

    int edit(const float* min, const float* max, bool is_added) override {
        // The cache does not keep agents' radius from an obstacle, so the box is grown by it.
        const float low[3] = {min[0] - radius, min[1], min[2] - radius};
        const float high[3] = {max[0] + radius, max[1], max[2] + radius};
        if (dtStatusFailed(is_added ? cache.addBoxObstacle(low, high, &obstacle)
                                    : cache.removeObstacle(obstacle))) {
            return -1;
        }
        // Each update builds one layer of one tile.
        int updates = 0;
        for (bool is_done = false; !is_done; ++updates) {
            if (dtStatusFailed(cache.update(0, &mesh->navmesh, &is_done))) return -1;
        }
        return updates;
    }

    float radius;
    dtTileCacheAlloc allocator;
    Copier copier;
    Flagger flagger;
    dtTileCache cache;
    dtObstacleRef obstacle = 0;
};

}  // namespace

extern "C" PeerEditor* peer_editor_new(const PeerSettings* given, const float* vertices,
                                       int vertex_count, const int* triangles, int triangle_count,
                                       bool carves) noexcept {
    PeerSettings settings = *given;
    if (carves) settings.tile_size = kCacheTileSize;
    Level level(settings, vertices, vertex_count, triangles, triangle_count);
    std::unique_ptr<PeerEditor> editor;
    if (carves) {
        editor = std::make_unique<Carver>(std::move(level), settings);
    } else {
        editor = std::make_unique<Rebaker>(std::move(level));
    }
    return editor->mesh ? editor.release() : nullptr;
}

// `corners` has the box's least and greatest corner.
extern "C" int peer_editor_edit(PeerEditor* editor, const float* corners, bool is_added) noexcept {
    return editor->edit(corners, corners + 3, is_added);
}

// A search is sized by the polygons, which edits do not count.
extern "C" PeerMesh* peer_editor_mesh(PeerEditor* editor) noexcept {
    const dtNavMesh& navmesh = editor->mesh->navmesh;
    editor->mesh->polygons = 0;
    for (int index = 0; index < navmesh.getMaxTiles(); ++index) {
        const dtMeshHeader* header = navmesh.getTile(index)->header;
        editor->mesh->polygons += header ? header->polyCount : 0;
    }
    return editor->mesh.get();
}

extern "C" void peer_editor_free(PeerEditor* editor) noexcept { delete editor; }
