// Whole bakes with Recast.

#include "baker.h"

extern "C" PeerMesh* peer_bake_triangles(const PeerSettings* settings, const float* vertices,
                                         int vertex_count, const int* triangles,
                                         int triangle_count, const PeerVolume* volumes,
                                         int volume_count) noexcept {
    float min[3], max[3];
    rcCalcBounds(vertices, vertex_count, min, max);
    Baker baker(*settings, min, max);
    baker.volumes.assign(volumes, volumes + volume_count);
    const auto tiles = sort_into_tiles(baker, vertices, triangles, triangle_count);
    const auto is_empty = [&](int column, int row) {
        return tiles[row * baker.columns + column].empty();
    };
    return baker.run(is_empty, [&](int column, int row, rcHeightfield& field) {
        const auto& indices = tiles[row * baker.columns + column];
        if (!baker.rasterise(vertices, vertex_count, indices, field)) return false;
        baker.filter(field);
        return true;
    });
}

// A map of 1 m squares. Its spans are written directly and no ledge is filtered, so the outline
// is exact before erosion. Long edges stay whole, which leaves Detour the fewest polygons.
extern "C" PeerMesh* peer_bake_grid(const PeerSettings* settings, const bool* open, int width,
                                    int height) noexcept {
    const float min[3] = {0, -settings->cell_height, 0};
    const float max[3] = {float(width), settings->height, float(height)};
    Baker baker(*settings, min, max);
    baker.config.minRegionArea = 0;
    baker.config.maxEdgeLen = 0;
    return baker.run([](int, int) { return false; }, [&](int, int, rcHeightfield& field) {
        for (int z = 0; z < field.height; ++z) {
            for (int x = 0; x < field.width; ++x) {
                const int column = int(std::floor(field.bmin[0] + (x + 0.5f) * field.cs));
                const int row = int(std::floor(field.bmin[2] + (z + 0.5f) * field.cs));
                const bool is_open = column >= 0 && column < width && row >= 0 && row < height &&
                                     open[row * width + column];
                if (is_open && !rcAddSpan(&baker.context, field, x, z, 0, 1, RC_WALKABLE_AREA, 1)) {
                    return false;
                }
            }
        }
        return true;
    });
}

extern "C" int peer_mesh_polygons(const PeerMesh* mesh) noexcept { return mesh->polygons; }

extern "C" void peer_mesh_free(PeerMesh* mesh) noexcept { delete mesh; }
