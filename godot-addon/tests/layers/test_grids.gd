extends "layer_suite.gd"
## Cost grids and footprints.


func test_an_array_is_there_at_once_with_its_corner_at_the_node() -> void:
	await in_both(_reads_an_array)


func _reads_an_array() -> void:
	var costs: PackedByteArray = [1, 2, 3, 0, 5, 6]
	var grid: Node = add_grid({"size": Vector2i(3, 2), "costs": costs, "position": at(-10, 4)})
	var changes: Array[Array] = record(grid, &"grid_changed")
	check_equal(grid.get_cell_count(), Vector2i(3, 2), "the cell count")
	for index: int in costs.size():
		var cell: Vector2i = Vector2i(index % 3, floori(index / 3.0))
		var middle: Variant = at(cell.x - 9.5, cell.y + 4.5)
		check_equal(grid.get_cell_cost(cell), costs[index], "the cost of %s" % cell)
		check_near(grid.cell_to_global(cell), middle, 0.001, "the middle of %s" % cell)
		check_equal(grid.global_to_cell(middle), cell, "the cell at %s" % middle)
	check_equal(grid.global_to_cell(at(-10.5, 3.5)), Vector2i(-1, -1), "a cell outside")
	check_equal(grid.get_cell_cost(Vector2i(-1, 0)), 0, "the cost outside")
	grid.set_region_costs(Rect2i(1, 1, 2, 1), [8, 9])
	check_equal(grid.get_cell_cost(Vector2i(2, 1)), 9, "a cost that was set")
	await frames(3)
	check_equal(changes.size(), 1, "the number of changes")
	grid.rebuild()
	check_equal(grid.get_cell_cost(Vector2i(2, 1)), 6, "the cost after rebuild")


func test_a_grid_follows_its_navmesh_and_keeps_what_scripts_set() -> void:
	await in_both(_follows_a_navmesh)


func _follows_a_navmesh() -> void:
	var surface: Node = add_floor()
	add_wall(surface, at(0, 0), 2, 8)
	var grid: Node = make("WayfoldCostGrid", {"cell_size": 0.5 * metre})
	var cost_at: Callable = func(x: float, z: float) -> int:
		return grid.get_cell_cost(grid.global_to_cell(at(x, z)))
	check(not grid.is_ready(), "it has no cells before the bake")
	await baked(surface)
	check_equal([cost_at.call(1.1, 0), cost_at.call(5, 0)], [0, 1], "the wall and the floor")
	grid.set_cell_cost(grid.global_to_cell(at(-5, 5)), 7)
	make("WayfoldObstacle", {"position": at(5, 0)})
	await eventually(func() -> bool: return cost_at.call(5, 0) == 0, "an obstacle blocks cells")
	surface.area_costs = [3.0]
	await frames(2)
	check_equal([cost_at.call(5, 5), cost_at.call(-5, 5)], [3, 7], "an area and a script's cell")


func test_one_building_stops_everyone_however_it_is_given() -> void:
	await in_both(_stops_everyone)


func _stops_everyone() -> void:
	var surface: Node = add_floor()
	var grid: Node = add_grid({"position": at(-10, -10)})
	await baked(surface)
	var has_ground: Callable = func() -> bool:
		return in_metres(surface.get_closest_point(at(0, 0))).length() < 0.01
	var house: Node = make("WayfoldFootprint", {"size": extent(4, 4)})
	await eventually(func() -> bool: return not has_ground.call(), "a footprint is carved")
	house.carves = false
	await eventually(has_ground, "the ground is back")
	check_equal(grid.get_cell_cost(Vector2i(10, 10)), 0, "the cell under the footprint")
	make("WayfoldObstacle", {"position": at(5, 5)})
	await eventually(
		func() -> bool: return grid.get_cell_cost(Vector2i(15, 15)) == 0, "an obstacle blocks cells"
	)


func test_a_grid_grows_with_its_navmesh() -> void:
	var surface: Node = add_floor()
	var grid: Node = make("WayfoldCostGrid")
	await baked(surface)
	add_box(surface, Vector3(15, -0.5, 0), Vector3(10, 1, 20))
	surface.bake()
	await baked(surface)
	check_equal(grid.get_cell_cost(grid.global_to_cell(at(17, 0))), 1, "the new ground")


func test_a_grid_settles_on_the_surface_that_it_lies_over() -> void:
	var first: Node = add_floor()
	var second: Node3D = add_floor_3d(20.0, {"position": Vector3(100, 0, 0)})
	var grid: Node = add_grid({"position": Vector3(95, 0, -5)})
	await baked(first)
	await baked(second)
	await frames(2)
	second.position.x = -300.0
	await frames(2)
	check_near(grid.cell_to_global(Vector2i.ZERO), Vector3(-304.5, 0, -4.5), 0.01, "a cell")


func test_a_tile_map_gives_walls_holes_and_costs() -> void:
	use("2D")
	var layer: TileMapLayer = add(
		TileMapLayer.new(),
		{"tile_set": _tiles(), "position": Vector2(5, 7), "scale": 2 * Vector2.ONE}
	)
	for column: int in [0, 1, 2, 3]:
		layer.set_cell(Vector2i(column - 2, -1), 0, Vector2i(column, 0))
	layer.set_cell(Vector2i(3, -1), 0, Vector2i.ZERO)
	var grid: WayfoldCostGrid2D = make("WayfoldCostGrid", {"source": 2}, layer)
	var costs: Array = range(6).map(func(x: int) -> int: return grid.get_cell_cost(Vector2i(x, 0)))
	check_equal(costs, [1, 9, 0, 0, 0, 1], "plain, mud, wall, water, hole and plain")
	var middle: Vector2 = layer.to_global(layer.map_to_local(Vector2i(-1, -1)))
	check_near(grid.cell_to_global(Vector2i(1, 0)), middle, 0.001, "the middle of the mud")

	var occluder: WayfoldOccluder2D = make("WayfoldOccluder", {}, layer)
	await frames(1)
	var is_hidden: Callable = func(x: int) -> bool:
		var cell: Vector2 = grid.cell_to_global(Vector2i(x, 0))
		return occluder.is_occluded(cell - Vector2(0, 50), cell + Vector2(0, 50))
	check_equal(range(6).filter(is_hidden), [2], "the tiles that block sight")

	layer.rotation = 0.3
	expect_error("cells must be square, and the tile map must not be turned")
	grid.rebuild()


func _tiles() -> TileSet:
	var tiles: TileSet = TileSet.new()
	tiles.add_physics_layer()
	tiles.add_custom_data_layer()
	tiles.set_custom_data_layer_name(0, "wayfold_cost")
	tiles.set_custom_data_layer_type(0, TYPE_INT)
	var atlas: TileSetAtlasSource = TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(64, 16, false, Image.FORMAT_L8))
	tiles.add_source(atlas, 0)
	for column: int in 4:
		atlas.create_tile(Vector2i(column, 0))
	atlas.get_tile_data(Vector2i(1, 0), 0).set_custom_data("wayfold_cost", 9)
	atlas.get_tile_data(Vector2i(3, 0), 0).set_custom_data("wayfold_cost", -1)
	var wall: TileData = atlas.get_tile_data(Vector2i(2, 0), 0)
	wall.add_collision_polygon(0)
	wall.set_collision_polygon_points(
		0, 0, [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	)
	return tiles


func test_a_footprint_covers_cells_until_it_moves_or_goes() -> void:
	await in_both(_covers_cells)


func _covers_cells() -> void:
	var grid: Node = add_grid()
	var covered: Callable = func(cost: int) -> Array:
		var cells: Array = range(400).map(
			func(index: int) -> Vector2i: return Vector2i(index % 20, floori(index / 20.0))
		)
		return cells.filter(func(cell: Vector2i) -> bool: return grid.get_cell_cost(cell) == cost)
	var footprint: Node = make(
		"WayfoldFootprint", {"position": at(5.5, 5.5), "size": extent(2.8, 0.8)}
	)
	await frames(1)
	check_equal(covered.call(0), [Vector2i(4, 5), Vector2i(5, 5), Vector2i(6, 5)], "a box")
	face(footprint, at(1, 0) if suffix == "3D" else at(0, 1))
	footprint.cost = 5
	await frames(1)
	check_equal(covered.call(5), [Vector2i(5, 4), Vector2i(5, 5), Vector2i(5, 6)], "turned mud")
	footprint.position = at(10.5, 10.5)
	footprint.shape = WayfoldObstacle3D.SHAPE_ROUND
	footprint.radius = 0.4 * metre
	await frames(1)
	check_equal(covered.call(5), [Vector2i(10, 10)], "a small disc")
	footprint.enabled = false
	await frames(1)
	check_equal(covered.call(1).size(), 400, "the open cells while it is off")
	footprint.enabled = true
	await frames(1)
	footprint.free()
	check_equal(covered.call(1).size(), 400, "the open cells once it is freed")


func test_new_units_stand_apart_in_front_of_their_building() -> void:
	await in_both(_spawns)


func _spawns() -> void:
	add_grid()
	var barracks: Node = make("WayfoldFootprint", {"position": at(5, 10), "size": extent(4, 4)})
	var places: Array = Array(barracks.get_spawn_positions(12, at(1, 0))).map(in_metres)
	check_equal(places.size(), 12, "the number of places")
	for index: int in places.size():
		check(places[index].x >= 7.74, "%s is clear of the front wall" % places[index])
		for other: int in index:
			check(places[index].distance_to(places[other]) >= 1.24, "units stand apart")
	expect_error("WayfoldFootprint%s" % suffix)
	check(barracks.get_spawn_positions(5000, at(1, 0)).is_empty(), "too many get no places")


func test_bad_settings_and_calls_name_the_node() -> void:
	expect_error("/Test/Short: ")
	add_grid({"name": "Short", "costs": PackedByteArray([1, 1])})
	expect_error("/Test/Huge: size is (100000, 100000)")
	add_grid({"name": "Huge", "size": Vector2i(100000, 100000)})
	expect_error("/Test/Tiles: source is 2")
	var tiles: Node = add_grid({"name": "Tiles", "source": 2})
	var grid: Node = add_grid({"name": "Good"})
	expect_error("/Test/Dear: cost is 300")
	make("WayfoldFootprint", {"name": "Dear", "cost": 300})
	expect_error("/Test/Lost: grid is .., which is no WayfoldCostGrid3D")
	make("WayfoldFootprint", {"name": "Lost", "grid": ^".."})
	await frames(5)
	expect_error("/Test/Tiles: it has no cells yet")
	tiles.set_cell_cost(Vector2i.ZERO, 1)
	expect_error("is not within its 20 by 20 cells")
	grid.fill_region(Rect2i(-1, 0, 5, 5), 2)
	expect_error("/Test/Good: cost is -1")
	grid.set_cell_cost(Vector2i.ZERO, -1)
	check_equal(grid.get_cell_cost(Vector2i.ZERO), 1, "the cost after the refusals")
