extends "res://tests/suite.gd"
## Jumps, and levels that are tiny, flat or wrapped in a sky.


func test_an_agent_jumps_up_a_ledge_along_an_arc() -> void:
	var surface: WayfoldSurface3D = add_floor_3d(10.0, {"link_jump_height": 1.5})
	add_box(surface, Vector3(-10, 0.1, 0), Vector3(10, 2.2, 10))
	var agent: WayfoldAgent3D = add_agent(Vector3(2, 0, 0))
	var entries: Array[Array] = record(agent, &"link_reached")
	await baked(surface)
	agent.target_position = Vector3(-10, 1.2, 0)
	await until(func() -> bool: return place_of(agent).y > 1.21, 4.0, "it is above the ledge")
	await walk(agent, Vector3(-10, 1.2, 0), 4.0)
	check(entries.size() == 1 and entries[0][0].link_arc_height > 0.5, "the signal has the arc")


func test_a_saved_bake_keeps_the_links_of_each_size() -> void:
	var settings: Dictionary = {"link_jump_distance": 2.0, "link_jump_height": 1.0}
	settings.extra_agent_sizes = PackedVector2Array([Vector2(0.3, 1.0), Vector2(1.0, 1.0)])
	var surface: WayfoldSurface3D = add_floor_3d(10.0, settings)
	add_box(surface, Vector3(11.5, -0.5, 0), Vector3(10, 1, 10))
	# Only the short sizes can jump under this beam.
	add_box(surface, Vector3(5.75, 6.1, 0), Vector3(0.5, 8, 20))
	await baked(surface)
	var live: Array[PackedVector3Array] = []
	for kind: int in 3:
		live.append(surface.find_path(Vector3.ZERO, Vector3(12, 0, 0), kind))
		check_equal(surface.navmesh.get_link_count(kind) > 0, kind > 0, "links of type %d" % kind)
	check_equal(ResourceSaver.save(surface.navmesh, "user://sizes.tres"), OK, "saving")
	var arcs: PackedFloat32Array = surface.navmesh.data.link_arcs
	surface.free()
	var loaded: WayfoldNavMesh = ResourceLoader.load(
		"user://sizes.tres", "", ResourceLoader.CACHE_MODE_IGNORE
	)
	check(loaded.data.link_arcs == arcs and arcs[0] > 0.5, "the arcs are kept")
	surface = add(WayfoldSurface3D.new(), {"navmesh": loaded})
	for kind: int in 3:
		var path: PackedVector3Array = surface.find_path(Vector3.ZERO, Vector3(12, 0, 0), kind)
		check_equal(path[-1].x > 11, kind > 0, "whether type %d gets across" % kind)
		check_near(length_of(path), length_of(live[kind]), 0.01, "its path's length")


func test_a_table_top_bakes_for_a_tiny_agent() -> void:
	var surface: WayfoldSurface3D = add_floor_3d(0.9, {"agent_radius": 0.02, "cell_size": 0.01})
	await baked(surface)
	check_near(surface.navmesh.get_walkable_area(), 0.74, 0.02, "the area")


func test_a_box_with_no_thickness_is_a_floor_and_a_sky_is_left_out() -> void:
	var surface: WayfoldSurface3D = add(WayfoldSurface3D.new())
	add_box(surface, Vector3.ZERO, Vector3(10, 0, 10))
	add_box(surface, Vector3.ZERO, Vector3(500, 500, 500))
	await baked(surface)
	check_near(surface.navmesh.get_walkable_area(), 81.0, 0.01, "the area")
