extends "res://tests/suite.gd"
## Levels and scripts as they are made for Godot's own navigation.

const Tiles: GDScript = preload("tiles.gd")
const SQUARE: Array[Vector2] = [
	Vector2(-50, -50), Vector2(50, -50), Vector2(50, 50), Vector2(-50, 50)
]


func test_a_door_with_an_obstacle_is_not_baked_in() -> void:
	for layout: String in ["child", "sibling", "parent"]:
		var surface: WayfoldSurface3D = add_floor_3d()
		for z: float in [-5.6, 5.6]:
			add_box(surface, Vector3(0, 1.5, z), Vector3(0.4, 3, 8.8))
		var obstacle: WayfoldObstacle3D = WayfoldObstacle3D.new()
		obstacle.size = Vector3(0.2, 3, 2.4)
		var door: Node3D = add(
			obstacle if layout == "parent" else Node3D.new(),
			{"position": Vector3.UP * 1.5},
			surface
		)
		var body: Node3D = add_box(door, Vector3.ZERO, obstacle.size)
		if layout != "parent":
			add(obstacle, {}, body if layout == "child" else door)
		add(WayfoldObstacle3D.new(), {"position": Vector3(8, 0, 8)}, surface.get_child(0))
		await baked(surface)
		var is_open: Callable = surface.is_reachable.bind(Vector3(-6, 0, 3), Vector3(6, 0, 3))
		check(not is_open.call(), "the door is shut")
		door.position.y += 3.2
		await eventually(is_open, "the door opens with its obstacle as %s" % layout)
		surface.free()


func test_a_floor_that_is_only_a_mesh_is_baked_and_decoration_is_not() -> void:
	var surface: WayfoldSurface3D = add_floor_3d(10.0)
	var glass: StandardMaterial3D = StandardMaterial3D.new()
	glass.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	_add_mesh(surface, Vector3(10, -0.5, 0), Vector3(10, 1, 10))
	_add_mesh(surface, Vector3(0, 0.5, 0), Vector3(3, 1, 3))
	_add_mesh(surface, Vector3(-10, -0.5, 0), Vector3(10, 1, 10)).material_override = glass
	_add_mesh(surface, Vector3(0, -30, 0), Vector3(3000, 1, 3000))
	await baked(surface)
	check_near(surface.navmesh.get_walkable_area(), 19.0 * 9.0, 0.1, "the area")


func test_the_old_tile_map_is_baked_and_followed() -> void:
	var surface: WayfoldSurface2D = add(WayfoldSurface2D.new(), {"agent_radius": 0.0})
	var map: Node = add(
		ClassDB.instantiate("TileMap"), {"tile_set": Tiles.create(16, false)}, surface
	)
	map.add_layer(1)
	for x: int in 6:
		map.set_cell(0, Vector2i(x, 0), 0, Tiles.FLOOR)
	map.set_cell(1, Vector2i(2, 0), 0, Tiles.WALL)
	await baked(surface)
	check_near(surface.navmesh.get_walkable_area(), 5.0 * 256.0, 0.1, "the area")
	map.erase_cell(1, Vector2i(2, 0))
	await eventually(surface.is_reachable.bind(Vector2(8, 8), Vector2(88, 8)), "the wall goes")


func test_a_polygon_under_a_region_is_a_wall_as_in_godots_bake() -> void:
	var surface: WayfoldSurface2D = add(WayfoldSurface2D.new())
	var polygon: NavigationPolygon = NavigationPolygon.new()
	polygon.add_outline(Transform2D.IDENTITY.scaled(Vector2(4, 4)) * PackedVector2Array(SQUARE))
	var region: NavigationRegion2D = add(
		NavigationRegion2D.new(), {"navigation_polygon": polygon}, surface
	)
	add(Polygon2D.new(), {"polygon": SQUARE}, region)
	region.bake_navigation_polygon(false)
	await baked(surface)
	check(Vector2(60, 60) in polygon.vertices, "Godot bakes round it")
	check_near(
		surface.get_closest_point(Vector2(40, 0)), Vector2(60, 0), 0.05, "the nearest ground"
	)
	surface.free()
	surface = add_floor_2d(400.0, {"polygons_are_walls": true})
	add(Polygon2D.new(), {"polygon": SQUARE}, surface)
	check_near(
		surface.get_closest_point(Vector2(40, 0)), Vector2(60, 0), 0.05, "that with no region"
	)


func test_a_surface_with_only_walls_names_its_outline() -> void:
	var surface: WayfoldSurface2D = add(WayfoldSurface2D.new(), {"name": "Level"})
	add_box(surface, Vector2.ZERO, Vector2(50, 50))
	expect_error("outline")
	await baked(surface)


func test_an_obstacle_takes_godots_vertices_and_may_stand_on_its_node() -> void:
	var surface: WayfoldSurface3D = add_floor_3d()
	add_box(surface, Vector3(0, 2.9, 0), Vector3(20, 0.2, 20))
	var obstacle: Node = add(
		WayfoldObstacle3D.new(), {"position": Vector3.UP * 3, "height": 8.0, "centered": false}
	)
	obstacle.set(
		"vertices",
		PackedVector3Array(
			[Vector3(-4, 0, -4), Vector3(4, 0, -4), Vector3(4, 0, 4), Vector3(-4, 0, 4)]
		)
	)
	surface.bake_now()
	check_near(
		surface.get_closest_point(Vector3(3, 3, 0)), Vector3(4.5, 3, 0), 0.05, "the nearest ground"
	)
	check_equal(surface.get_area_at(Vector3.ZERO), 0, "the area of the storey below")


func test_a_mover_that_is_given_its_target_in_every_frame_finishes_and_stays() -> void:
	var surface: WayfoldSurface3D = add_floor_3d()
	add_box(surface, Vector3(30, -0.5, 0), Vector3(10, 1, 10))
	await baked(surface)
	for target: Vector3 in [Vector3(9, 0, 0), Vector3(30, 0, 0)]:
		var agent: WayfoldAgent3D = add_agent(Vector3.ZERO, {"target_desired_distance": 5.0})
		for frame: int in 300:
			await frames(1)
			agent.target_position = target
		check(agent.is_navigation_finished(), "it has finished")
		check_equal(agent.is_target_reached(), target.x < 10, "whether it has reached %s" % target)
		check(agent.get_next_path_position().x < 9.6, "it is not sent off the floor")


func test_a_horde_with_a_moving_target_shares_the_searches() -> void:
	var surface: WayfoldSurface3D = add_floor_3d()
	add_box(surface, Vector3(0, 1, 0), Vector3(1, 2, 12))
	await baked(surface)
	var agents: Array[WayfoldAgent3D] = []
	for index: int in 600:
		agents.append(add_agent(Vector3(-6, 0, 1), {"move_parent": false}))
	for frame: int in 4:
		for agent: WayfoldAgent3D in agents:
			agent.target_position = Vector3(6, 0, 1 + 0.01 * frame)
			check(agent.get_next_path_position().z > 6.0, "each has a way at once")
		await frames(1)
	var searches: float = Performance.get_custom_monitor("Wayfold 3D/Path searches")
	check(searches >= 128 and searches < 400, "there are %d searches" % searches)
	check_near(agents[-1].get_final_position(), Vector3(6, 0, 1.03), 0.001, "the exact end")


func test_the_monitors_show_the_world() -> void:
	var surface: WayfoldSurface2D = add_floor_2d()
	for index: int in 3:
		add_agent(Vector2.ZERO)
	await baked(surface)
	var read: Callable = func(title: String) -> float:
		return Performance.get_custom_monitor("Wayfold 2D/" + title)
	check_equal(
		[read.call("Agents"), read.call("Polygons")],
		[3.0, float(surface.navmesh.get_polygon_count())],
		"the counts"
	)
	check(read.call("Step (ms)") > read.call("Step without nodes (ms)"), "the nodes take time")


func _add_mesh(parent: Node, middle: Vector3, size: Vector3) -> MeshInstance3D:
	var mesh: BoxMesh = BoxMesh.new()
	mesh.size = size
	return add(MeshInstance3D.new(), {"mesh": mesh, "position": middle}, parent)
