extends "res://tests/suite.gd"
## Obstacles, area volumes and links.

const ELL: Array[Vector2] = [
	Vector2(-2, -2), Vector2(4, -2), Vector2(4, -1), Vector2(-1, -1), Vector2(-1, 4), Vector2(-2, 4)
]


func test_an_obstacle_is_carved_as_it_comes_moves_and_goes() -> void:
	var surface: WayfoldSurface3D = add_floor_3d()
	var crate: WayfoldObstacle3D = add(WayfoldObstacle3D.new())
	await baked(surface)
	check_near(_wall_at(surface), -1.5, 0.01, "the wall when the bake ends")
	var steps: Array[Array] = [
		["position", Vector3(2, 0, 0), 0.5],
		["size", Vector3(6, 2, 2), -1.5],
		["shape", crate.SHAPE_ROUND, 0.5],
		["scale", Vector3(3, 1, 3), -1.5],
		["enabled", false, INF],
		["enabled", true, -1.5],
	]
	for step: Array in steps:
		crate.set(step[0], step[1])
		await _rebuilt(surface)
		check(_wall_at(surface) == step[2] or absf(_wall_at(surface) - step[2]) < 0.15, step[0])
	crate.free()
	await _rebuilt(surface)
	check_equal(_wall_at(surface), INF, "the wall at the end")


func test_a_concave_obstacle_leaves_its_hollow_open() -> void:
	var solid: WayfoldSurface3D = add_floor_3d()
	add(WayfoldObstacle3D.new(), {"shape": WayfoldObstacle3D.SHAPE_POLYGON, "vertices": ELL})
	var flat: WayfoldSurface2D = add_floor_2d()
	var shape: Dictionary = {"shape": WayfoldObstacle2D.SHAPE_POLYGON, "vertices": ELL}
	add(WayfoldObstacle2D.new(), shape).scale = Vector2(20, 20)
	await baked(solid)
	await baked(flat)
	check_near(solid.raycast(Vector3(8, 0, 1), Vector3(-8, 0, 1)).position.x, -0.5, 0.01, "3D")
	check_near(flat.raycast(Vector2(160, 20), Vector2(-160, 20)).position.x, -10.0, 0.1, "2D")


func test_an_agent_waits_at_a_closed_door_and_goes_on_when_it_opens() -> void:
	var surface: WayfoldSurface2D = add_floor_2d()
	var door: WayfoldObstacle2D = add(WayfoldObstacle2D.new(), {"size": Vector2(10, 400)})
	var agent: WayfoldAgent2D = add_agent(Vector2(-100, 0))
	await baked(surface)
	agent.target_position = Vector2(100, 0)
	await until(agent.is_navigation_finished, 2.0, "it gets as far as it can")
	check_equal(
		[agent.get_status(), agent.is_target_reached()], [agent.STATUS_NO_PATH, false], "it"
	)
	door.enabled = false
	await _rebuilt(surface)
	await until(agent.is_target_reached, 2.0, "it arrives")


func test_a_moving_obstacle_is_avoided_with_no_rebuild() -> void:
	var surface: WayfoldSurface3D = add_floor_3d(30.0)
	var settings: Dictionary = {"carve": false, "shape": WayfoldObstacle3D.SHAPE_ROUND}
	var cart: WayfoldObstacle3D = add(WayfoldObstacle3D.new(), settings)
	cart.position = Vector3(6, 1, 0)
	var agent: WayfoldAgent3D = add_agent(Vector3(-8, 0, 0), {"avoidance_enabled": true})
	await baked(surface)
	var changes: Array[Array] = record(surface, &"navmesh_changed")
	agent.target_position = Vector3(8, 0, 0)
	var nearest: float = INF
	for frame: int in 360:
		await frames(1)
		nearest = minf(nearest, place_of(agent).distance_to(cart.position + Vector3.DOWN))
		cart.position.x -= 2.0 / 60.0
	check(nearest > 1.45, "it keeps clear, by %s" % nearest)
	check_equal([agent.is_target_reached(), changes.size()], [true, 0], "the end")


func test_a_volume_paints_ground_that_agents_price_and_close() -> void:
	var surface: WayfoldSurface3D = add_floor_3d(20.0, {"area_costs": [1, 1, 1, 20]})
	var mud: WayfoldAreaVolume3D = add(WayfoldAreaVolume3D.new(), {"area": 3})
	mud.size = Vector3(4, 2, 10)
	var agent: WayfoldAgent3D = add_agent(Vector3(-6, 0, 0), {"move_parent": false})
	await baked(surface)
	agent.target_position = Vector3(6, 0, 0)
	await frames(3)
	check(agent.get_path_length() > 16.0, "it goes round by the surface's costs")
	agent.area_costs = [1, 1, 1, 1]
	await frames(3)
	check_near(agent.get_path_length(), 12.0, 0.01, "its way by its own")
	agent.set_navigation_layer_value(4, false)
	await frames(3)
	check(agent.get_path_length() > 16.0, "it goes round an area that is closed to it")
	mud.position.z = 8.0
	await _rebuilt(surface)
	check_equal(surface.get_area_at(Vector3.ZERO), 0, "the area that the volume left")
	check_equal(surface.get_area_at(Vector3(0, 0, 8)), 3, "the area that it came to")


func test_a_volume_paints_or_removes_ground_in_2d() -> void:
	var surface: WayfoldSurface2D = add_floor_2d()
	add(WayfoldAreaVolume2D.new(), {"position": Vector2(0, 100), "area": 5})
	add(WayfoldAreaVolume2D.new(), {"unwalkable": true})
	await baked(surface)
	check_equal(surface.get_area_at(Vector2(0, 100)), 5, "the painted area")
	check_equal(
		surface.raycast(Vector2(-90, 0), Vector2.ZERO).position, Vector2(-30, 0), "the wall"
	)


func test_a_link_is_crossed_reported_closed_and_one_way() -> void:
	var surface: WayfoldSurface2D = add_floor_2d()
	add_box(surface, Vector2.ZERO, Vector2(40, 400))
	var link: WayfoldLink2D = add(WayfoldLink2D.new(), {"position": Vector2(-40, 50)})
	link.end_position = Vector2(80, 0)
	var agent: WayfoldAgent2D = add_agent(Vector2(-100, 0))
	var entries: Array[Array] = record(agent, &"link_reached")
	var exits: Array[Array] = record(agent, &"link_crossed")
	await baked(surface)
	check(link.is_attached(), "it is attached")
	await walk(agent, Vector2(100, 0), 4.0)
	check_equal([entries.size(), exits.size(), entries[0][0].owner], [1, 1, link], "the signals")
	check_near(entries[0][0].link_entry_position, Vector2(-40, 50), 5.0, "the entry")
	check_near(entries[0][0].link_exit_position, Vector2(40, 50), 0.1, "the exit")
	link.enabled = false
	await frames(1)
	check(not surface.is_reachable(Vector2(-100, 0), Vector2(100, 0)), "it is closed at once")
	link.enabled = true
	link.bidirectional = false
	await _rebuilt(surface)
	check(surface.is_reachable(Vector2(-100, 0), Vector2(100, 0)), "it leads forward")
	check(not surface.is_reachable(Vector2(100, 0), Vector2(-100, 0)), "it does not lead back")
	link.end_position = Vector2(900, 0)
	await frames(1)
	check(not link.is_attached(), "an end is loose")


func test_a_script_carries_an_agent_over_a_link_between_two_surfaces() -> void:
	var dock: WayfoldSurface3D = add_floor_3d(10.0)
	var ship: WayfoldSurface3D = add_floor_3d(10.0, {"position": Vector3(14, 1, 0)})
	add(
		WayfoldLink3D.new(), {"start_position": Vector3(4, 0, 0), "end_position": Vector3(10, 1, 0)}
	)
	var agent: WayfoldAgent3D = add_agent(Vector3.ZERO, {"manual_links": true})
	var entries: Array[Array] = record(agent, &"link_reached")
	await baked(dock)
	await baked(ship)
	agent.target_position = Vector3(16, 1, 2)
	await until(func() -> bool: return entries.size() == 1, 3.0, "it reaches the link")
	agent.get_parent().position = Vector3(7, 5, 0)
	await seconds(1.0)
	check_equal(
		[agent.get_status(), place_of(agent)], [agent.STATUS_ON_LINK, Vector3(7, 5, 0)], "it"
	)
	agent.finish_link()
	await until(agent.is_target_reached, 3.0, "it arrives")
	check_near(place_of(agent), Vector3(16, 1, 2), 0.11, "its place")


func test_fixtures_find_their_own_among_several_surfaces() -> void:
	await baked(add_floor_3d())
	add(WayfoldObstacle3D.new(), {"position": Vector3(100, 0, 0), "size": Vector3(12, 2, 12)})
	await frames(2)
	var later: WayfoldSurface3D = add_floor_3d(30.0, {"position": Vector3(100, 0, 0)})
	add(WayfoldAreaVolume3D.new(), {"position": Vector3(10, 0, 10)}, later)
	await later.bake_finished
	check_equal(later.get_area_at(Vector3(110, 0, 10)), 1, "the volume's area when the bake ends")
	await eventually(
		func() -> bool: return later.get_area_at(Vector3(100, 0, 0)) < 0, "it is carved"
	)
	await baked(add_floor_3d(20.0, {"position": Vector3(0, 0, 100)}))
	check_equal(later.get_area_at(Vector3(100, 0, 0)), -1, "the obstacle's area at the end")


func test_fixtures_on_a_moving_surface_cause_no_rebuild() -> void:
	var ship: WayfoldSurface3D = add_floor_3d()
	for fixture: Node in [WayfoldObstacle3D.new(), WayfoldAreaVolume3D.new(), WayfoldLink3D.new()]:
		add(fixture, {"position": Vector3(4, 0, 4)}, ship)
	await baked(ship)
	var changes: Array[Array] = record(ship, &"navmesh_changed")
	for frame: int in 120:
		ship.position += Vector3(8, 0, 3)
		ship.rotate_y(0.01)
		OS.delay_msec(1)
		await frames(1)
	check_equal(changes.size(), 0, "the number of rebuilds")


func _wall_at(surface: WayfoldSurface3D) -> float:
	return surface.raycast(Vector3(-9, 0, 0), Vector3(9, 0, 0)).get("position", Vector3.INF).x


func _rebuilt(surface: Node) -> void:
	var changes: Array[Array] = record(surface, &"navmesh_changed")
	await eventually(func() -> bool: return changes.size() > 0, "the ground is rebuilt")
