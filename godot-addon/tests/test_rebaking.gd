extends "res://tests/suite.gd"
## Bakes that redo only what has changed, bakes that block, and tile maps that are followed.

const Tiles: GDScript = preload("tiles.gd")
const HOOK: String = """func _update_cells(coords: Array[Vector2i], _forced: bool) -> void:
	WayfoldServer2D.notify_cells_changed(self, coords)
"""
const GAP: Vector2i = Vector2i(20, 17)


func test_bakes_of_changes_give_what_a_bake_of_all_gives() -> void:
	var surface: WayfoldSurface3D = add_floor_3d(100.0, {"link_drop_height": 3.0})
	var crates: Array[Node3D] = []
	for edit: int in 16:
		crates.append(
			add_box(
				surface, Vector3(randf_range(-45, 45), 1, randf_range(-45, 45)), Vector3(4, 2, 4)
			)
		)
		if edit < 10:
			continue
		crates.pick_random().rotate_y(0.5)
		crates.pick_random().get_child(0).shape.size += Vector3.ONE
		crates.pop_at(randi() % crates.size()).free()
		check(surface.bake_now(), "the bake succeeds")
	var fresh: WayfoldSurface3D = add(WayfoldSurface3D.new(), {"link_drop_height": 3.0})
	for child: Node in surface.get_children():
		child.reparent(fresh)
	fresh.bake_now()
	check(
		fresh.navmesh.data.navmeshes == surface.navmesh.data.navmeshes, "the navmeshes are the same"
	)
	check_equal(surface.navmesh.get_link_count(), fresh.navmesh.get_link_count(), "the links")


func test_a_bake_of_a_small_change_takes_a_small_share_of_the_work() -> void:
	ProjectSettings.set_setting("wayfold/worker_threads", 0)
	ProjectSettings.set_setting("wayfold/spread_jobs", true)
	var surface: WayfoldSurface3D = add_floor_3d(300.0)
	var steps: Array[int] = [0, 0]
	for index: int in 2:
		add_box(surface, Vector3(10 + 5 * index, 1, 10), Vector3(2, 2, 2))
		surface.bake()
		while surface.is_baking():
			steps[index] += 1
			await frames(1)
	check(5 * steps[1] < steps[0], "the bakes take %s steps" % [steps])
	ProjectSettings.set_setting("wayfold/worker_threads", null)
	ProjectSettings.set_setting("wayfold/spread_jobs", null)


func test_a_blocking_bake_has_volumes_obstacles_and_links_at_once() -> void:
	var surface: WayfoldSurface3D = add_floor_3d(10.0, {"name": "Level"})
	add_box(surface, Vector3(14, -0.5, 0), Vector3(10, 1, 10))
	add(WayfoldAreaVolume3D.new(), {"position": Vector3(-3, 0, 0)}, surface)
	add(WayfoldObstacle3D.new(), {"size": Vector3(3, 2, 3), "position": Vector3(14, 0, 0)})
	add(
		WayfoldLink3D.new(), {"start_position": Vector3(4, 0, 0), "end_position": Vector3(10, 0, 0)}
	)
	var finishes: Array[Array] = record(surface, &"bake_finished")
	check(surface.bake_now() and not surface.is_baking(), "it is done")
	check_equal(
		[surface.get_area_at(Vector3(-3, 0, 0)), surface.get_area_at(Vector3(14, 0, 0))],
		[1, -1],
		"the areas"
	)
	check(surface.is_reachable(Vector3.ZERO, Vector3(11, 0, 3)), "the link is there")
	await frames(5)
	check_equal(finishes.size(), 1, "the number of bakes")
	surface.agent_radius = 20.0
	expect_error("/Level: the bake failed")
	check(not surface.bake_now() and surface.is_baked(), "a failure keeps the old navmesh")


func test_a_query_before_the_first_bake_waits_for_it() -> void:
	for steps: int in 2:
		var surface: WayfoldSurface3D = add_floor_3d()
		var finishes: Array[Array] = record(surface, &"bake_finished")
		await frames(steps)
		check_near(surface.get_closest_point(Vector3(5, 3, 5)), Vector3(5, 0, 5), 0.01, "the point")
		add_box(surface, Vector3(30, -0.5, 0), Vector3(10, 1, 10))
		await baked(surface)
		check_equal(finishes.size(), 1, "the number of signals")
		check_equal(surface.get_area_at(Vector3(30, 0, 0)), -steps, "the area of what came later")
		surface.free()
	add_floor_2d()
	check_equal(
		WayfoldServer2D.map_get_closest_point(RID(), Vector2(500, 0)),
		Vector2(190, 0),
		"the server's"
	)


func test_a_dug_tile_shows_within_three_frames_whatever_script_the_layer_has() -> void:
	ProjectSettings.set_setting("wayfold/lockstep_delay", 1)
	for script: Variant in [null, Tiles.plain_script(), Tiles.plain_script(HOOK)]:
		var layer: TileMapLayer = _add_map(script)
		var surface: WayfoldSurface2D = layer.get_parent()
		await baked(surface)
		for tile: Vector2i in [Tiles.FLOOR, Tiles.WALL, Tiles.FLOOR]:
			var area: float = surface.navmesh.get_walkable_area()
			layer.set_cell(GAP, 0, tile)
			await frames(3)
			check_equal(_is_open(layer), tile == Tiles.FLOOR, "whether the way is open")
			check(surface.navmesh.get_walkable_area() != area, "the resource follows too")
		layer.erase_cell(GAP)
		check(surface.bake_now() and not _is_open(layer), "a blocking bake sees the last cell")
		surface.free()
	ProjectSettings.set_setting("wayfold/lockstep_delay", null)


func test_tiles_are_followed_on_a_saved_navmesh_and_when_the_tile_set_changes() -> void:
	var layer: TileMapLayer = _add_map(null)
	layer.get_parent().bake_now()
	var saved: WayfoldNavMesh = layer.get_parent().navmesh.duplicate()
	layer.get_parent().free()
	layer = _add_map(null)
	layer.get_parent().navmesh = saved
	await frames(10)
	check_equal(layer.get_parent().navmesh, saved, "the navmesh while nothing changes")
	layer.set_cell(GAP, 0, Tiles.FLOOR)
	await eventually(_is_open.bind(layer), "the way opens")
	layer.set_cell(GAP, 0, Tiles.WALL)
	await eventually(func() -> bool: return not _is_open(layer), "the way closes")
	layer.get_cell_tile_data(GAP).remove_collision_polygon(0, 0)
	await eventually(_is_open.bind(layer), "a wall with no collision is a floor")


func test_the_chunks_of_a_turned_map_leave_no_cracks() -> void:
	for angle: float in [0.0, 0.3, 1.1]:
		var layer: TileMapLayer = _add_map(null)
		layer.transform = Transform2D(angle, Vector2.ONE * 1.37, 0.0, Vector2(-1000.3, 777.7))
		layer.get_parent().agent_radius = 5.0
		layer.get_parent().bake_now()
		var sides: Vector2 = Vector2(39, 40) * 16.0 * 1.37 - Vector2(20, 10)
		check_near(
			layer.get_parent().navmesh.get_walkable_area(), sides.x * sides.y, 100.0, "the area"
		)
		layer.get_parent().free()


func test_a_rollback_takes_a_dug_tile_back() -> void:
	var layer: TileMapLayer = _add_map(null)
	var world: WayfoldWorld2D = add(WayfoldWorld2D.new())
	await baked(layer.get_parent())
	var state: WayfoldState = world.save_state()
	layer.set_cell(GAP, 0, Tiles.FLOOR)
	await eventually(_is_open.bind(layer), "the way opens")
	check(world.restore_state(state) and not _is_open(layer), "it is closed again")
	await eventually(_is_open.bind(layer), "the cell, which was not put back, opens it again")


func _is_open(layer: TileMapLayer) -> bool:
	return layer.get_parent().is_reachable(Vector2(40, 40), Vector2(600, 40))


## Tiles of 16 pixels with a wall across them, under a surface with its defaults.
func _add_map(script: Variant) -> TileMapLayer:
	var layer: TileMapLayer = TileMapLayer.new()
	layer.set_script(script)
	add(layer, {"tile_set": Tiles.create(16, false)}, add(WayfoldSurface2D.new()))
	for y: int in 40:
		for x: int in 40:
			layer.set_cell(Vector2i(x, y), 0, Tiles.WALL if x == GAP.x else Tiles.FLOOR)
	return layer
