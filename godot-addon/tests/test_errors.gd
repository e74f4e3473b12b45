extends "res://tests/suite.gd"
## A bad setting gives one error, which names the node and the property.


func test_bad_settings_of_a_surface() -> void:
	var cases: Dictionary = {
		"cell_size": 0.0,
		"agent_radius": -1.0,
		"agent_max_slope": 90.0,
		"link_drop_height": -1.0,
		"link_jump_height": -1.0,
		"source": 9,
		"geometry": -1,
	}
	for property: String in cases:
		expect_error("/root/Test/Level: the bake failed: %s is " % property)
		var surface: WayfoldSurface3D = add_floor_3d(
			10.0, {"name": "Level", property: cases[property]}
		)
		var finishes: Array[Array] = record(surface, &"bake_finished")
		await baked(surface)
		check_equal([finishes.size(), surface.is_baked()], [1, false], "the end")
		surface.free()


func test_a_surface_with_nothing_to_bake_says_where_it_looked() -> void:
	expect_error("/Level: the bake failed: there is no geometry among its children")
	var surface: WayfoldSurface2D = add(WayfoldSurface2D.new(), {"name": "Level"})
	await baked(surface)
	expect_error("/Level: the surface has no navmesh yet")
	check(surface.find_path(Vector2.ZERO, Vector2.ONE).is_empty(), "there is no path")
	expect_error("/Level: area_costs[1]")
	surface.area_costs = [1, -1]
	await frames(5)


func test_a_bad_source_is_named() -> void:
	var surface: WayfoldSurface3D = add_floor_3d()
	add(Node3D.new(), {"name": "Rock"}, surface).set_meta(&"wayfold_area", 40)
	expect_error("/Rock: wayfold_area is 40")
	await baked(surface)
	surface.get_node("Rock").set_meta(&"wayfold_area", "mud")
	expect_error("/Rock: wayfold_area is mud")
	surface.bake()
	await baked(surface)


func test_bad_settings_of_an_agent_hold_it_until_they_are_mended() -> void:
	await baked(add_floor_3d())
	var cases: Dictionary = {
		"radius": -1.0,
		"height": 0.0,
		"max_speed": NAN,
		"acceleration": 0.0,
		"target_desired_distance": -1.0,
		"path_desired_distance": -1.0,
		"turn_radius": -2.0,
		"avoidance_priority": 2.0,
		"agent_type": 3,
		"surface": ^"Nowhere",
	}
	for property: String in cases:
		var agent: WayfoldAgent3D = add_agent(Vector3.ZERO, {"name": "Walker"})
		var good: Variant = agent.get(property)
		expect_error("/Walker: %s is " % property)
		agent.set(property, cases[property])
		agent.target_position = Vector3.RIGHT
		await frames(10)
		check_equal(place_of(agent), Vector3.ZERO, "its place")
		agent.set(property, good)
		await until(agent.is_target_reached, 2.0, "it goes when %s is mended" % property)
		agent.free()


func test_bad_calls_to_an_agent_leave_its_order() -> void:
	await baked(add_floor_3d())
	var agent: WayfoldAgent3D = add_agent(Vector3.ZERO, {"name": "Walker"})
	agent.target_position = Vector3(5, 0, 0)
	await frames(5)
	expect_error("/Walker: target_position is [NaN, 0, 0]")
	agent.target_position = Vector3(NAN, 0, 0)
	expect_error("/Walker: it cannot chase itself")
	agent.chase(agent.get_parent())
	expect_error("/Walker: it can only chase a Node3D")
	agent.chase(add(Node2D.new()))
	expect_error("/Walker: the route has no points")
	agent.follow_route([])
	expect_error("/Walker: finish_link was called while it is not on a link")
	agent.finish_link()
	expect_error("/Walker: formation is 9")
	WayfoldAgent3D.move_group([agent], Vector3.ZERO, 9)
	expect_error("/Walker: radius is -1")
	agent.radius = -1.0
	await until(agent.is_target_reached, 3.0, "it arrives")


func test_an_agent_needs_a_parent_of_its_dimension() -> void:
	expect_error("/Walker: its parent must be a Node2D")
	var agent: WayfoldAgent2D = add(WayfoldAgent2D.new(), {"name": "Walker"}, add(Node3D.new()))
	await frames(5)
	check_equal(agent.get_next_path_position(), Vector2.ZERO, "its next position")


func test_an_agent_with_nowhere_to_walk_says_so() -> void:
	expect_error("/Walker: it has an order, but there is no WayfoldSurface3D")
	add_agent(Vector3.ZERO, {"name": "Walker"}).target_position = Vector3.ONE
	await seconds(5.0)


func test_bad_settings_of_other_nodes() -> void:
	await baked(add_floor_3d())
	var crossed: PackedVector2Array = [Vector2.ZERO, Vector2.ONE, Vector2.RIGHT, Vector2.DOWN]
	var cases: Array[Array] = [
		["WayfoldObstacle3D", {"size": Vector3(1, -1, 1)}, "size must be"],
		["WayfoldObstacle3D", {"shape": 2}, "vertices has 0 points"],
		["WayfoldObstacle3D", {"shape": 2, "vertices": crossed}, "vertices must"],
		["WayfoldObstacle3D", {"carve": false, "keep_out": -1.0}, "keep_out is -1"],
		["WayfoldAreaVolume3D", {"area": 32}, "area is 32"],
		["WayfoldLink3D", {"snap_distance": -1.0}, "snap_distance is -1"],
		["WayfoldSteering3D", {"weight_follow_path": 1.0}, "weight_follow_path needs a path"],
		["WayfoldSteering3D", {"feeler_count": 0}, "feeler_count is 0"],
	]
	for entry: Array in cases:
		expect_error("/Faulty: %s" % entry[2])
		var node: Node = add(ClassDB.instantiate(entry[0]), entry[1])
		node.name = "Faulty"
		await frames(5)
		node.free()
