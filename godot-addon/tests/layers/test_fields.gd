extends "layer_suite.gd"
## Flow fields.


func test_a_field_leads_to_itself_and_repairs_round_a_footprint() -> void:
	await in_both(_leads_to_itself)


func _leads_to_itself() -> void:
	var grid: Node = add_grid()
	var field: Node = make("WayfoldFlowField", {"position": at(18.5, 10.5)}, grid)
	var changes: Array[Array] = record(field, &"field_changed")
	var start: Variant = at(2.5, 10.5)
	check_equal(field.get_status(start), field.STATUS_NOT_READY, "the status at first")
	check_equal(field.get_cost(start), INF, "the cost at first")
	await settled(field)
	check_near(field.get_cost(start), 16.0 * metre, 0.05 * metre, "the cost")
	check_near(field.get_direction(start), at(1, 0) / metre, 0.01, "the direction")
	check_equal(field.get_directions([start])[0], field.get_direction(start), "one of many")
	check_equal(field.get_status(field.position), field.STATUS_AT_GOAL, "the status at the goal")
	check_equal(field.get_status(at(-5, 3)), field.STATUS_OUTSIDE, "the status outside")
	var wall: Node = make("WayfoldFootprint", {"position": at(10, 10), "size": extent(1, 40)})
	await settled(field)
	check_equal(field.get_status(start), field.STATUS_CUT_OFF, "the status behind a wall")
	wall.free()
	field.position = at(2.5, 0.5)
	await settled(field)
	check_near(field.get_next_position(start), field.position, 10.0 * metre, "the next position")
	check_near(field.get_cost(start), 10.0 * metre, 0.05 * metre, "the cost to the new goal")
	await frames(10)
	check_equal(changes.size(), 3, "the number of changes")


func test_a_field_leads_to_the_nearest_target_that_is_left() -> void:
	await in_both(_leads_to_targets)


func _leads_to_targets() -> void:
	var grid: Node = add_grid()
	var near: Node = make("Marker", {"position": at(2.5, 5.5)})
	var far: Node = make("Marker", {"position": at(12.5, 5.5)})
	far.add_to_group(&"towers")
	var field: Node = make("WayfoldFlowField", {"target_group": &"towers"}, grid)
	field.targets.append(near.get_path())
	await settled(field)
	check_near(field.get_cost(at(5.5, 5.5)), 3.0 * metre, 0.05 * metre, "the cost to the nearer")
	check_equal(field.get_goal_positions().size(), 2, "the number of goals")
	near.free()
	await settled(field)
	check_near(field.get_cost(at(5.5, 5.5)), 7.0 * metre, 0.05 * metre, "the cost to the other")
	far.free()
	await settled(field)
	check_near(field.get_cost(at(5.5, 5.5)), 7.0 * metre, 0.05 * metre, "the cost with none left")


func test_a_footprint_is_reached_from_any_side() -> void:
	await in_both(_leads_to_a_footprint)


func _leads_to_a_footprint() -> void:
	var grid: Node = add_grid()
	var keep: Node = make("WayfoldFootprint", {"position": at(10, 10), "size": extent(5.8, 5.8)})
	var field: Node = make("WayfoldFlowField", {}, grid)
	field.targets.append(keep.get_path())
	await settled(field)
	for start: Variant in [at(1.5, 10.5), at(18.5, 10.5), at(10.5, 1.5), at(10.5, 18.5)]:
		check_near(field.get_cost(start), 5.0 * metre, 0.1 * metre, "the cost from %s" % start)


func test_a_swarm_keeps_to_a_lane() -> void:
	await in_both(_keeps_to_a_lane)


func _keeps_to_a_lane() -> void:
	var surface: Node = add_floor(30.0)
	var lane: Node = add_path([at(-10, -10), at(-10, 10), at(10, 10)])
	var grid: Node = make("WayfoldCostGrid", {"cell_size": metre})
	var field: Node = make(
		"WayfoldFlowField", {"lane": lane.get_path(), "lane_firmness": 3.0}, grid
	)
	var swarm: Node = make("WayfoldSwarm", {"max_speed": 6.0 * metre})
	var arrivals: Array[Array] = record(swarm, &"units_arrived")
	swarm.spawn([at(-11, -10), at(-9, -10), at(-10, -8)])
	swarm.follow_field(field)
	await baked(surface)
	await settled(field)
	var nearest: float = INF
	for frame: int in 600:
		await frames(1)
		for position: Variant in swarm.get_positions():
			nearest = minf(nearest, in_metres(position).length())
	check(nearest > 7.0, "they keep off the short cut, by %s" % nearest)
	check(not arrivals.is_empty(), "they arrive")
	for position: Variant in swarm.get_positions():
		check_near(position, at(10, 10), 2.5 * metre, "a unit's place")


func test_an_agent_follows_a_field_on_the_navmesh_to_a_goal_that_moves() -> void:
	await in_both(_follows_on_the_navmesh)


func _follows_on_the_navmesh() -> void:
	var surface: Node = add_floor()
	add_wall(surface, at(0, 0), 1, 12)
	var field: Node = make("WayfoldFlowField", {"position": at(6, 0), "debug_enabled": true})
	var agent: Node = add_agent(at(-6, 0))
	agent.follow_field(field)
	await baked(surface)
	await settled(field)
	var shortest: float = length_of(surface.find_path(at(-6, 0), at(6, 0)))
	check_near(field.get_cost(at(-6, 0)), shortest, 0.01 * metre, "the cost")
	var is_there: Callable = func() -> bool:
		return place_of(agent).distance_to(field.position) < 0.7 * metre
	await until(is_there, 8.0, "it arrives")
	field.position = at(6, 8)
	await settled(field)
	await until(is_there, 4.0, "it goes on to the new goal")


func test_a_field_on_a_grid_moves_with_its_surface_and_is_not_built_again() -> void:
	var ship: Node3D = add_floor()
	var grid: Node = make("WayfoldCostGrid", {"debug_enabled": true}, ship)
	var field: Node = make("WayfoldFlowField", {"position": at(6.25, 0.25)}, grid)
	make("WayfoldFootprint", {"position": at(0, 6)}, grid)
	await baked(ship)
	# The footprint is carved by a build of its own, which the grid then follows.
	var is_carved: Callable = func() -> bool:
		return ship.get_closest_point(at(0, 6)).distance_to(at(0, 6)) > 0.5 * metre
	await eventually(is_carved, "the footprint is carved")
	await settled(field)
	var changes: Array[Array] = record(field, &"field_changed")
	for frame: int in 30:
		ship.position.x += 3.0
		ship.rotate_y(0.05)
		await frames(1)
	var direction: Vector3 = field.get_direction(ship.to_global(at(-4.25, 0.25)))
	check_near(direction, ship.basis.x, 0.01, "the direction")
	check(changes.is_empty() and field.is_up_to_date(), "nothing is built again")


func test_bad_settings_name_the_node() -> void:
	await baked(add_floor())
	var lane: NodePath = add_path([at(1, 1), at(5, 5)]).get_path()
	var grid: NodePath = add_grid().get_path()
	expect_error("/Test/Meshed: a lane needs a grid")
	make("WayfoldFlowField", {"name": "Meshed", "lane": lane})
	expect_error("/Test/Soft: lane_firmness is 0")
	make("WayfoldFlowField", {"name": "Soft", "lane": lane, "grid": grid, "lane_firmness": 0.0})
	expect_error("/Test/Bare: lane must be a Path3D")
	make("WayfoldFlowField", {"name": "Bare", "lane": grid, "grid": grid})
	expect_error("/Test/Typo: one of targets is Kep, where there is no node")
	make("WayfoldFlowField", {"name": "Typo"}).targets.append(^"Kep")
	expect_error("/Test/Wide: clearance is")
	var field: Node = make("WayfoldFlowField", {"name": "Wide", "grid": grid, "clearance": -1.0})
	await frames(5)
	field.clearance = 0.0
	await settled(field)
	expect_error("/Test/Wide: ")
	check_equal(field.get_direction(Vector3(NAN, 0, 0)), Vector3.ZERO, "the direction from NaN")
