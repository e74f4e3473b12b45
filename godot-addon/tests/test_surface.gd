extends "res://tests/suite.gd"
## Baking, saving, importing and querying.


func test_a_surface_bakes_once_at_the_start_unless_told_not_to() -> void:
	var eager: WayfoldSurface3D = add_floor_3d()
	var lazy: WayfoldSurface2D = add_floor_2d(400.0, {"bake_on_start": false})
	var finishes: Array[Array] = record(eager, &"bake_finished")
	await baked(eager)
	await seconds(0.5)
	check_equal([eager.is_baked(), lazy.is_baked(), finishes.size()], [true, false, 1], "the state")
	lazy.bake()
	check_equal([lazy.is_baking(), lazy.get_bake_progress()], [true, 0.0], "the start")
	await baked(lazy)
	check_equal([lazy.is_baked(), lazy.get_bake_progress()], [true, 1.0], "the end")


func test_the_old_navmesh_serves_during_a_bake_and_after_a_cancelled_one() -> void:
	var surface: WayfoldSurface3D = add_floor_3d(11.0)
	await baked(surface)
	var finishes: Array[Array] = record(surface, &"bake_finished")
	add_box(surface, Vector3(400, -0.5, 0), Vector3(700, 1, 700))
	surface.bake()
	await frames(1)
	check(surface.is_baking(), "the bake runs in the background")
	check_equal(surface.find_path(Vector3.ZERO, Vector3.RIGHT).size(), 2, "a path's points")
	surface.cancel_bake()
	for wait: int in 30:
		OS.delay_msec(10)
		await frames(1)
	check_equal([finishes.size(), surface.navmesh.get_walkable_area()], [0, 100.0], "the result")
	check_equal(surface.get_area_at(Vector3(400, 0, 0)), -1, "the area that was not baked")
	var changes: Array[Array] = record(surface, &"navmesh_changed")
	add(WayfoldObstacle3D.new())
	await eventually(func() -> bool: return changes.size() > 0, "an obstacle is carved")
	check_equal(surface.get_area_at(Vector3(400, 0, 0)), -1, "that area after the carving")


func test_bakes_that_are_asked_for_in_every_frame_land() -> void:
	var surface: WayfoldSurface3D = add_floor_3d(11.0)
	await baked(surface)
	var finishes: Array[Array] = record(surface, &"bake_finished")
	add_box(surface, Vector3(200, -0.5, 0), Vector3(300, 1, 300))
	for frame: int in 2000:
		surface.bake()
		OS.delay_msec(2)
		await frames(1)
		if finishes.size() >= 2:
			break
	check_equal([finishes.size(), surface.get_area_at(Vector3(200, 0, 0))], [2, 0], "what landed")
	surface.bake()
	await frames(1)
	add_box(surface, Vector3(-50, -0.5, 0), Vector3(10, 1, 10))
	surface.bake()
	await eventually(func() -> bool: return not surface.is_baking(), "the last bake ends")
	check_equal(surface.get_area_at(Vector3(-50, 0, 0)), 0, "the area that was added last")


func test_a_failed_bake_keeps_the_old_navmesh() -> void:
	var surface: WayfoldSurface3D = add_floor_3d(11.0, {"name": "Level"})
	await baked(surface)
	surface.agent_radius = 20.0
	expect_error("/Level: the bake failed")
	surface.bake()
	await baked(surface)
	check("radius" in surface.get_bake_error(), "the error names the cause")
	var changes: Array[Array] = record(surface, &"navmesh_changed")
	add(WayfoldObstacle3D.new())
	await eventually(func() -> bool: return changes.size() > 0, "an obstacle is still carved")
	check_equal(surface.find_path(Vector3(3, 0, 3), Vector3(4, 0, 3)).size(), 2, "a path's points")


func test_a_saved_bake_works_at_once_with_its_links_and_no_geometry() -> void:
	var surface: WayfoldSurface3D = add_floor_3d(10.0, {"link_drop_height": 3.0})
	add_box(surface, Vector3(-10, 1, 0), Vector3(10, 2, 10))
	await baked(surface)
	check(surface.navmesh.get_link_count() > 0, "the bake made drops")
	var path: PackedVector3Array = surface.find_path(Vector3(-10, 2, 0), Vector3(3, 0, 0))
	var navmesh: WayfoldNavMesh = surface.navmesh
	surface.free()
	for file: String in ["user://saved.res", "user://saved.tres"]:
		check_equal(ResourceSaver.save(navmesh, file), OK, "saving")
		var loaded: Resource = ResourceLoader.load(file, "", ResourceLoader.CACHE_MODE_IGNORE)
		var offset: Vector3 = Vector3(100, 5, 0)
		surface = add(WayfoldSurface3D.new(), {"navmesh": loaded, "position": offset})
		var again: PackedVector3Array = surface.find_path(path[0] + offset, path[-1] + offset)
		check_near(again[-1], Vector3(3, 0, 0) + offset, 0.01, "the end of the path")
		check_near(length_of(again), length_of(path), 0.01, "its length")
		await frames(3)
		check(not surface.is_baking(), "it does not bake")
		surface.free()


func test_a_bake_of_the_first_release_is_still_read() -> void:
	var surface: WayfoldSurface3D = add(WayfoldSurface3D.new())
	surface.navmesh = load("res://tests/data/version_1.tres")
	check_equal(surface.navmesh.get_walkable_area(), 18.0, "the area")
	check(surface.is_reachable(Vector3(-4, 2, 0), Vector3.ZERO), "the drop leads down")
	check(not surface.is_reachable(Vector3.ZERO, Vector3(-4, 2, 0)), "it does not lead up")


func test_damaged_data_is_refused_and_kept() -> void:
	var surface: WayfoldSurface3D = add_floor_3d(11.0, {"name": "Level"})
	await baked(surface)
	var good: Dictionary = surface.navmesh.data
	var damages: Dictionary = {
		"version 2": {"version": 2},
		"": {"navmeshes": [good.navmeshes[0].slice(0, 40)]},
		'"link_ends"': {"link_ends": 3},
	}
	for cause: String in damages:
		var data: Dictionary = good.duplicate()
		data.merge(damages[cause], true)
		var damaged: WayfoldNavMesh = WayfoldNavMesh.new()
		damaged.data = data
		expect_error("/Level: navmesh cannot be read: ")
		surface.navmesh = damaged
		check_equal(damaged.data, data, "the data")
		check(surface.is_baked(), "the old navmesh serves")


func test_clearing_and_restoring_the_navmesh_stops_and_resumes_agents() -> void:
	var surface: WayfoldSurface3D = add_floor_3d()
	var agent: WayfoldAgent3D = add_agent(Vector3(-5, 0, 0))
	await baked(surface)
	var navmesh: WayfoldNavMesh = surface.navmesh
	agent.target_position = Vector3(5, 0, 0)
	await seconds(0.5)
	surface.navmesh = null
	var rest: Vector3 = place_of(agent)
	await seconds(0.5)
	check_equal([surface.is_baked(), place_of(agent)], [false, rest], "the state")
	surface.navmesh = navmesh
	await until(agent.is_target_reached, 3.0, "it arrives")


func test_a_navigation_mesh_is_imported_from_where_its_region_stands() -> void:
	var mesh: NavigationMesh = NavigationMesh.new()
	mesh.vertices = [
		Vector3(0, 0, 0),
		Vector3(8, 0, 0),
		Vector3(8, 0, 2),
		Vector3(0, 0, 2),
		Vector3(6, 0, 2),
		Vector3(8, 1, 8),
		Vector3(6, 1, 8),
	]
	mesh.add_polygon([0, 1, 2, 3])
	mesh.add_polygon([4, 2, 5, 6])
	var region: Node = add(NavigationRegion3D.new(), {"navigation_mesh": mesh, "enabled": false})
	region.position = Vector3(30, 0, 0)
	var surface: WayfoldSurface3D = add(WayfoldSurface3D.new(), {"position": Vector3(0, 0, 50)})
	check(surface.import_navigation(region), "the import")
	var path: PackedVector3Array = surface.find_path(Vector3(31, 0, 1), Vector3(37, 1, 8))
	check_near(path[1], Vector3(36, 0, 2), 0.01, "the corner")
	await walk(add_agent(Vector3(31, 0, 1)), Vector3(37, 1, 7.5), 4.0)


func test_a_navigation_polygon_is_imported_in_the_surfaces_space() -> void:
	var polygon: NavigationPolygon = NavigationPolygon.new()
	var surface: WayfoldSurface2D = add(WayfoldSurface2D.new(), {"name": "Level"})
	surface.scale = Vector2(2, 2)
	expect_error("/Level: the NavigationPolygon has no polygons")
	check(not surface.import_navigation(polygon), "an empty one is refused")
	expect_error("/Level: only a NavigationPolygon")
	check(not surface.import_navigation(NavigationMesh.new()), "a 3D one is refused")
	polygon.vertices = [Vector2(0, 0), Vector2(100, 0), Vector2(100, 50), Vector2(0, 50)]
	polygon.add_polygon([0, 1, 2, 3])
	check(surface.import_navigation(polygon), "the import")
	check_near(surface.get_closest_point(Vector2(900, 900)), Vector2(200, 100), 0.05, "its corner")


func test_queries() -> void:
	var surface: WayfoldSurface2D = add_floor_2d()
	add_box(surface, Vector2(100, 0), Vector2(20, 400))
	await baked(surface)
	check(surface.is_reachable(Vector2.ZERO, Vector2(-150, 150)), "the near side is reachable")
	check(not surface.is_reachable(Vector2.ZERO, Vector2(150, 0)), "the far side is not")
	check_equal(
		surface.find_path(Vector2.ZERO, Vector2(150, 0))[-1], Vector2(80, 0), "a path's end"
	)
	check_equal(surface.raycast(Vector2.ZERO, Vector2(50, 50)), {}, "a clear ray")
	check_near(surface.move_along(Vector2.ZERO, Vector2(100, 50)), Vector2(80, 50), 0.05, "a slide")
	var sides: Dictionary = {}
	for draw: int in 50:
		sides[surface.get_random_point().x > 100.0] = true
		var near: Vector2 = surface.get_random_point_near(Vector2(70, 0), 100.0)
		check(near.x <= 80.0 and near.distance_to(Vector2(70, 0)) <= 100.1, "%s is near" % near)
	check_equal(sides.size(), 2, "the sides that random points fall on")
	var many: PackedVector2Array = surface.get_random_points_near(Vector2(70, 0), 100.0, 200)
	check(many.size() == 200 and many[0] != many[1], "there are many random points")
	for near: Vector2 in many:
		check(near.x <= 80.0 and near.distance_to(Vector2(70, 0)) <= 100.1, "%s is near" % near)
