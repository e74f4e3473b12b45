#include "support.h"

static void bytes_and_files_give_the_same_mesh_back(void) {
    scene s = yard(0);
    wf_navmesh original = navmesh_of(s, 0), copy, loaded;
    OK(wf_world_destroy(s.world));
    uint32_t count;
    REFUSED(BUFFER_TOO_SMALL, "bytes", wf_navmesh_to_bytes(original, NULL, 0, &count));
    uint8_t *bytes = malloc(count);
    OK(wf_navmesh_to_bytes(original, bytes, count, &count));
    OK(wf_navmesh_from_bytes(bytes, count, &copy));
    OK(wf_navmesh_save(copy, "abi-\xc3\xa9.navmesh"));
    OK(wf_navmesh_load("abi-\xc3\xa9.navmesh", &loaded));
    CHECK(remove("abi-\xc3\xa9.navmesh") == 0 && same_bytes(loaded, original));

    REFUSED(SYSTEM, "abi-\xc3\xa9.navmesh", wf_navmesh_load("abi-\xc3\xa9.navmesh", &copy));
    REFUSED(INVALID_ARGUMENT, "not UTF-8", wf_navmesh_load("\xff", &copy));
    REFUSED(INVALID_DATA, "truncated", wf_navmesh_from_bytes(bytes, count - 1, &copy));
    bytes[count / 2] ^= 1;
    REFUSED(INVALID_DATA, "corrupt", wf_navmesh_from_bytes(bytes, count, &copy));
    free(bytes);

    s = empty_scene(0);
    OK(wf_surface_set_navmeshes(s.world, s.surface, &loaded, 1, NULL, NULL, 0));
    OK(wf_navmesh_destroy(loaded));
    REFUSED(INVALID_HANDLE, "stale", wf_navmesh_destroy(loaded));
    NEAR(path_between(s, V(19, 0, 5), V(19, 0, 35)).length, 35.623, 1e-3);
}

static void ranges_baked_apart_merge_and_stream_into_the_whole(void) {
    scene s = empty_scene(0);
    add_block(s, V(0, -1, 0), V(60, 0, 20));
    add_block(s, V(28, 0, 5), V(36, 3, 12));
    DEFAULT(bake_settings, settings);
    wf_navmesh parts[2], whole, merged, left, right;
    for (int x = 0; x < 2; x++) {
        wf_bake_settings part = settings;
        part.tiles = (wf_tile_range){x, 0, x, 0};
        OK(wf_surface_bake(s.world, s.surface, &part, NULL, 0));
        parts[x] = navmesh_of(s, 0);
    }
    OK(wf_surface_bake(s.world, s.surface, &settings, NULL, 0));
    whole = navmesh_of(s, 0);
    wf_navmesh_info info = info_of(whole);
    CHECK(info.tile_count == 2 && info.tile_side == 32 && info.tiles.max_x == 1 &&
          info.tiles.max_z == 0);
    OK(wf_navmesh_merge(parts, 2, &merged));
    CHECK(same_bytes(merged, whole) && !same_bytes(parts[0], whole));

    wf_tile_range second = {1, 0, 1, 0};
    OK(wf_navmesh_only_tiles(whole, &second, &right));
    OK(wf_navmesh_without_tiles(whole, &second, &left));
    CHECK(same_bytes(left, parts[0]) && same_bytes(right, parts[1]));

    OK(wf_surface_unload_tiles(s.world, s.surface, &second));
    run_for(s, 0.1f);
    CHECK(path_between(s, V(2, 0, 2), V(58, 0, 2)).status == WF_PATH_STATUS_GOAL_OFF_MESH);
    OK(wf_surface_load_tiles(s.world, s.surface, 0, right));
    run_for(s, 0.1f);
    NEAR(path_between(s, V(2, 0, 2), V(58, 0, 2)).length, 56, 1e-3);
}

static void a_loaded_mesh_follows_its_sources_only_if_its_settings_are_given(void) {
    scene baked = empty_scene(0);
    add_rectangle(baked, 0, 0, 11, 11, 0);
    bake_for(baked, 0.5f);
    wf_navmesh navmesh = navmesh_of(baked, 0);
    DEFAULT(bake_settings, settings);
    for (int given = 0; given < 2; given++) {
        scene s = empty_scene(0);
        wf_job job;
        add_rectangle(s, 0, 0, 11, 11, 0);
        OK(wf_surface_start_set_navmeshes(s.world, s.surface, &navmesh, 1, given ? &settings : NULL,
                                          NULL, 0, &job));
        OK(wf_job_wait(s.world, job));
        add_rectangle(s, 11, 0, 21, 11, 0);
        if (given) {
            OK(wf_surface_rebuild(s.world, s.surface));
        } else {
            REFUSED(INVALID_ARGUMENT, "cannot add ground", wf_surface_rebuild(s.world, s.surface));
        }
        NEAR(walkable_area(s), given ? 200 : 100, 0.01);
    }
}

static void imported_polygons_can_be_read_back_with_their_neighbours(void) {
    wf_vec3 vertices[] = {{0, 1, 0}, {4, 1, 0}, {4, 1, 4}, {0, 1, 4}, {8, 1, 2}};
    uint32_t indices[] = {0, 1, 2, 3, 1, 2, 4}, sizes[] = {4, 3};
    uint8_t areas[] = {2, 5};
    wf_navmesh navmesh;
    DEFAULT(import_settings, settings);
    settings.agent_height = 3;
    REFUSED(INVALID_ARGUMENT, "polygon_sizes add up to 7",
            wf_navmesh_import(vertices, 5, indices, 6, sizes, NULL, 2, &settings, &navmesh));
    OK(wf_navmesh_import(vertices, 5, indices, 7, sizes, areas, 2, &settings, &navmesh));
    wf_navmesh_info info = info_of(navmesh);
    CHECK(info.polygon_count == 2 && info.corner_count == 7 && info.agent_height == 3);
    NEAR(info.walkable_area, 24, 0.01);

    wf_polygon polygons[2] = {{0}};
    wf_corner corners[7];
    uint32_t polygon_count, corner_count;
    REFUSED(
        BUFFER_TOO_SMALL, "corners has room for 6 items, and needs 7",
        wf_navmesh_get_polygons(navmesh, polygons, 2, &polygon_count, corners, 6, &corner_count));
    CHECK(polygon_count == 2 && corner_count == 7 && polygons[0].corner_count == 0);
    OK(wf_navmesh_get_polygons(navmesh, polygons, 2, &polygon_count, corners, 7, &corner_count));
    for (uint32_t p = 0; p < 2; p++) {
        uint32_t count = polygons[p].corner_count, joins = 0;
        const wf_corner *own = corners + polygons[p].first_corner;
        double area = 0;
        for (uint32_t i = 0; i < count; i++) {
            wf_vec3 a = own[i].position, b = own[(i + 1) % count].position;
            int is_shared = fabs(a.x - 4) < 0.01 && fabs(b.x - 4) < 0.01;
            CHECK(own[i].neighbour == (is_shared ? 1 - p : WF_NONE));
            joins += is_shared;
            area += (a.x * b.z - b.x * a.z) / 2;
        }
        NEAR(area, count == 4 ? 16 : 8, 0.01);
        CHECK(joins == 1 && polygons[p].area == (count == 4 ? 2 : 5));
    }
    CHECK(polygons[0].island == polygons[1].island);
}

static void pieces_join_and_a_patch_and_a_source_change_them(void) {
    scene s = empty_scene(0);
    add_block(s, V(0, -1, 0), V(10, 0, 10));
    bake_for(s, 0.5f);
    wf_navmesh room = navmesh_of(s, 0);
    s = empty_scene(0);
    wf_piece piece;
    DEFAULT(piece_settings, settings);
    OK(wf_piece_add(s.world, s.surface, &room, 1, &settings, &piece));
    settings.pose.position.x = 10;
    OK(wf_piece_add(s.world, s.surface, &room, 1, &settings, &piece));
    OK(wf_surface_rebuild(s.world, s.surface));
    NEAR(path_between(s, V(1, 0, 5), V(19, 0, 5)).length, 18, 1e-3);

    wf_obstacle patch;
    DEFAULT(obstacle_settings, marking);
    marking.transform = moved_to(V(10, 0, 5));
    marking.area = 3;
    OK(wf_obstacle_add_cuboid(s.world, s.surface, V(1, 1, 1), &marking, &patch));
    OK(wf_surface_rebuild(s.world, s.surface));
    NEAR(path_between(s, V(1, 0, 5), V(19, 0, 5)).length, 18, 1e-3);
    REFUSED(INVALID_ARGUMENT, "area", wf_obstacle_set_area(s.world, patch, 32));
    OK(wf_obstacle_set_area(s.world, patch, WF_NONE));
    OK(wf_surface_rebuild(s.world, s.surface));
    CHECK(path_between(s, V(1, 0, 5), V(19, 0, 5)).length > 18.2);
    OK(wf_obstacle_remove(s.world, patch));
    add_block(s, V(4, 0, 4), V(6, 2, 6));
    OK(wf_surface_rebuild(s.world, s.surface));
    CHECK(path_between(s, V(1, 0, 5), V(19, 0, 5)).length > 18.2);

    settings.pose.position = V(0, 0, 10);
    OK(wf_piece_set_pose(s.world, piece, &settings.pose));
    OK(wf_surface_rebuild(s.world, s.surface));
    NEAR(path_between(s, V(1, 0, 1), V(1, 0, 19)).length, 18, 1e-3);
    OK(wf_piece_remove(s.world, piece));
    REFUSED(INVALID_HANDLE, "piece", wf_piece_remove(s.world, piece));
}

int main(void) {
    pieces_join_and_a_patch_and_a_source_change_them();
    bytes_and_files_give_the_same_mesh_back();
    ranges_baked_apart_merge_and_stream_into_the_whole();
    a_loaded_mesh_follows_its_sources_only_if_its_settings_are_given();
    imported_polygons_can_be_read_back_with_their_neighbours();
}
