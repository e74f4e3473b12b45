extends "res://tests/suite.gd"
## What a 2D surface bakes.

const GROUND: Vector2i = Vector2i(0, 0)
const WALL: Vector2i = Vector2i(1, 0)
const WEDGE: Vector2i = Vector2i(2, 0)
const MUD: Vector2i = Vector2i(3, 0)
const SQUARE: Array[Vector2] = [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]


func test_each_kind_of_collider_is_an_obstacle() -> void:
	var hull: ConvexPolygonShape2D = ConvexPolygonShape2D.new()
	hull.points = [Vector2(-10, -10), Vector2(10, -10), Vector2(0, 10)]
	var edges: ConcavePolygonShape2D = ConcavePolygonShape2D.new()
	edges.segments = [Vector2(-10, -10), Vector2(10, -10)]
	var segment: SegmentShape2D = SegmentShape2D.new()
	segment.a = Vector2(-10, -10)
	segment.b = Vector2(10, -10)
	var capsule: CapsuleShape2D = CapsuleShape2D.new()
	capsule.radius = 5.0
	capsule.height = 20.0
	var shapes: Array[Shape2D] = [
		RectangleShape2D.new(), CircleShape2D.new(), capsule, hull, edges, segment
	]
	var surface: WayfoldSurface2D = add_floor_2d(600.0)
	for index: int in shapes.size():
		add_collider(surface, shapes[index], Vector2(60 * index - 200, 0))
	var body: StaticBody2D = add(StaticBody2D.new(), {"position": Vector2(160, 0)}, surface)
	add(CollisionPolygon2D.new(), {"polygon": hull.points}, body)
	add(Polygon2D.new(), {"polygon": _square(900.0)}, body)
	await baked(surface)
	for index: int in shapes.size() + 1:
		var start: Vector2 = Vector2(60 * index - 200, -80)
		var hit: Dictionary = surface.raycast(start, start + Vector2(0, 160))
		check_near(hit.get("position", start).y, -20.0, 0.6, "the edge of shape %d" % index)
	check_equal(surface.get_area_at(Vector2(400, 0)), -1, "the area of the body's picture")


func test_polygons_are_ground_under_any_transform() -> void:
	var place: Transform2D = Transform2D(0.6, Vector2(2, -2), 0.0, Vector2(5000, -3000))
	var surface: WayfoldSurface2D = add(WayfoldSurface2D.new(), {"transform": place})
	add(Polygon2D.new(), {"polygon": _square(50.0), "offset": Vector2(70, 0)}, surface)
	await baked(surface)
	check_near(surface.navmesh.get_walkable_area(), 180.0 * 180.0, 20.0, "the area")
	var point: Vector2 = place * Vector2(100, 30)
	check_near(surface.get_closest_point(point), point, 0.05, "a point of it")


func test_a_corridor_one_tile_wide_is_walked_along_its_axis() -> void:
	var layer: TileMapLayer = _add_map(["########", "#......#", "######.#", "#......#", "########"])
	var surface: WayfoldSurface2D = layer.get_parent()
	surface.agent_radius = 6.0
	var agent: WayfoldAgent2D = add_agent(layer.map_to_local(Vector2i(1, 1)), {"radius": 6.0})
	await baked(surface)
	await walk(agent, layer.map_to_local(Vector2i(1, 3)), 3.0)
	var hit: Dictionary = surface.raycast(Vector2(40, 24), Vector2(40, 60))
	check_equal(hit, {"position": Vector2(40, 26), "normal": Vector2.UP}, "the wall")


func test_a_layer_of_walls_blocks_the_layer_below() -> void:
	var layer: TileMapLayer = _add_map([".....", ".....", "....."])
	var walls: TileMapLayer = add(
		TileMapLayer.new(), {"tile_set": layer.tile_set}, layer.get_parent()
	)
	walls.set_cell(Vector2i(2, 1), 0, WALL)
	walls.set_cell(Vector2i(900, 900), 0, WALL)
	await baked(layer.get_parent())
	check_near(layer.get_parent().navmesh.get_walkable_area(), 14.0 * 256.0, 0.1, "the area")


func test_flipped_tiles_block_where_the_physics_has_them() -> void:
	var layer: TileMapLayer = _add_map(["........"])
	layer.position = Vector2(-37, 11)
	for turns: int in 8:
		layer.set_cell(Vector2i(turns, 0), 0, WEDGE, turns * TileSetAtlasSource.TRANSFORM_FLIP_H)
	var surface: WayfoldSurface2D = layer.get_parent()
	await baked(surface)
	var probe: PhysicsPointQueryParameters2D = PhysicsPointQueryParameters2D.new()
	var blocked: int = 0
	for index: int in 8 * 16:
		probe.position = (
			layer.position + Vector2(index % 32, floori(index / 32.0)) * 4.0 + Vector2(2, 2)
		)
		var is_solid: bool = not (
			layer.get_world_2d().direct_space_state.intersect_point(probe).is_empty()
		)
		var is_open: bool = (
			surface.get_closest_point(probe.position).distance_to(probe.position) < 0.05
		)
		check(is_solid != is_open, "%s is either solid or open" % probe.position)
		blocked += int(is_solid)
	check(blocked > 16, "the physics has the wedges")


func test_tiles_of_every_shape_join_up() -> void:
	var shares: Array[float] = [1.0, 0.5, 1.0, 0.75]
	for shape: int in shares.size():
		for axis: int in 2:
			var layer: TileMapLayer = _add_map(["....", "....", "....", "...."])
			layer.tile_set.tile_shape = shape as TileSet.TileShape
			layer.tile_set.tile_offset_axis = axis as TileSet.TileOffsetAxis
			layer.tile_set.tile_size = Vector2i(32, 16)
			var surface: WayfoldSurface2D = layer.get_parent()
			await baked(surface)
			var area: float = 16 * 512 * shares[shape]
			check_near(surface.navmesh.get_walkable_area(), area, 2.0, "area %d/%d" % [shape, axis])
			var ends: Array = [Vector2i.ZERO, Vector2i(3, 3)].map(layer.map_to_local)
			check_near(surface.find_path(ends[0], ends[1])[-1], ends[1], 0.05, "the end of a path")
			surface.free()


func test_navigation_polygons_of_tiles_are_the_ground_where_there_are_any() -> void:
	var layer: TileMapLayer = _add_map(["..~~", "..~~"])
	var polygon: NavigationPolygon = NavigationPolygon.new()
	polygon.vertices = SQUARE
	polygon.add_polygon([0, 1, 2, 3])
	layer.tile_set.add_navigation_layer()
	layer.get_cell_tile_data(Vector2i.ZERO).set_navigation_polygon(0, polygon)
	await baked(layer.get_parent())
	check_near(layer.get_parent().navmesh.get_walkable_area(), 4.0 * 256.0, 0.1, "the area")


func test_custom_data_gives_tiles_an_area_type_that_paths_avoid() -> void:
	var layer: TileMapLayer = _add_map([".....", ".~~~.", ".~~~."])
	var surface: WayfoldSurface2D = layer.get_parent()
	await baked(surface)
	check_equal(surface.get_area_at(Vector2(40, 40)), 2, "the area type of mud")
	check_equal(
		length_of(surface.find_path(Vector2(8, 40), Vector2(72, 40))), 64.0, "the plain way"
	)
	surface.area_costs = [1, 1, 10]
	await frames(1)
	check(length_of(surface.find_path(Vector2(8, 40), Vector2(72, 40))) > 95.0, "it goes round")


func _square(half: float) -> PackedVector2Array:
	return Transform2D.IDENTITY.scaled(Vector2.ONE * half / 8.0) * PackedVector2Array(SQUARE)


## A layer under a surface for agents of no size.
func _add_map(rows: Array[String]) -> TileMapLayer:
	var atlas: TileSetAtlasSource = TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(64, 16, false, Image.FORMAT_L8))
	var tiles: TileSet = TileSet.new()
	tiles.add_physics_layer()
	tiles.add_custom_data_layer()
	tiles.set_custom_data_layer_name(0, "wayfold_area")
	tiles.set_custom_data_layer_type(0, TYPE_INT)
	tiles.add_source(atlas, 0)
	for tile: Vector2i in [GROUND, WALL, WEDGE, MUD]:
		atlas.create_tile(tile)
	var solids: Dictionary = {
		WALL: SQUARE, WEDGE: [Vector2(-8, -8), Vector2(8, -8), Vector2(-8, 1)]
	}
	for tile: Vector2i in solids:
		atlas.get_tile_data(tile, 0).add_collision_polygon(0)
		atlas.get_tile_data(tile, 0).set_collision_polygon_points(0, 0, solids[tile])
	atlas.get_tile_data(MUD, 0).set_custom_data("wayfold_area", 2)
	var surface: WayfoldSurface2D = add(WayfoldSurface2D.new(), {"agent_radius": 0.0})
	var layer: TileMapLayer = add(TileMapLayer.new(), {"tile_set": tiles}, surface)
	for y: int in rows.size():
		for x: int in rows[y].length():
			layer.set_cell(Vector2i(x, y), 0, {".": GROUND, "#": WALL, "~": MUD}[rows[y][x]])
	return layer
