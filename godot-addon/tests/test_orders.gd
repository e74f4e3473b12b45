extends "res://tests/suite.gd"
## Chases, orders that outlast an agent's place in the world, and groups.

const ROUTE: PackedVector3Array = [
	Vector3(6, 0, 0), Vector3(6, 0, 6), Vector3(-6, 0, 6), Vector3(-6, 0, 0)
]


func test_a_node_that_moves_in_every_third_frame_is_caught() -> void:
	await baked(add_floor_3d(120.0))
	var prey: Node3D = add(Node3D.new(), {"position": Vector3(-50, 0, 0)})
	var chaser: WayfoldAgent3D = add_agent(Vector3(-54, 0, 0))
	var catches: Array[Array] = record(chaser, &"target_reached")
	chaser.chase(prey)
	for move: int in 14 * 20:
		prey.position.x += 0.2
		await frames(3)
		if move == 40:
			check_near(chaser.get_current_velocity().x, 4.0 * 1.15, 0.05, "its sprint")
	check(not catches.is_empty(), "it catches up")


func test_a_passenger_of_a_moving_ship_does_not_count_as_running() -> void:
	var ship: WayfoldSurface3D = add_floor_3d(40.0)
	await baked(ship)
	var chaser: WayfoldAgent3D = add_agent(Vector3(-15, 0, 0))
	chaser.chase(add(Node3D.new(), {"position": Vector3(15, 0, 0)}, ship))
	for frame: int in 120:
		await frames(1)
		ship.position.x += 0.15
		ship.rotate_y(0.005)
	check_near(chaser.get_current_velocity().length(), 3.5, 0.01, "its speed")


func test_a_chaser_follows_an_agent_to_another_surface() -> void:
	var quay: WayfoldSurface3D = add_floor_3d()
	var island: WayfoldSurface3D = add_floor_3d(20.0, {"position": Vector3(23, 0, 0)})
	add(
		WayfoldLink3D.new(), {"start_position": Vector3(9, 0, 0), "end_position": Vector3(14, 0, 0)}
	)
	await baked(quay)
	await baked(island)
	var prey: WayfoldAgent3D = add_agent(Vector3(5, 0, 0))
	var chaser: WayfoldAgent3D = add_agent(Vector3(-9, 0, 5))
	chaser.chase(prey)
	prey.target_position = Vector3(28, 0, 5)
	await frames(2)
	await until(chaser.is_navigation_finished, 14.0, "it catches up")
	check_near(place_of(chaser), place_of(prey), 1.3, "its place")


func test_a_route_goes_on_where_it_was_after_a_time_out_of_the_tree() -> void:
	var surface: WayfoldSurface3D = add_floor_3d()
	for looped: bool in [false, true]:
		for walkers_leave: bool in [false, true]:
			await baked(surface)
			var agent: WayfoldAgent3D = add_agent(Vector3.ZERO)
			var swarm: WayfoldSwarm3D = add(WayfoldSwarm3D.new())
			swarm.spawn([Vector3.ZERO])
			agent.follow_route(ROUTE, looped)
			swarm.follow_route(ROUTE, looped)
			await seconds(4.5)
			var leavers: Array = [agent.get_parent(), swarm] if walkers_leave else [surface]
			for node: Node in leavers:
				remove_child(node)
			await frames(5)
			for node: Node in leavers:
				add_child(node)
			await baked(surface)
			var at_end: Callable = func() -> bool:
				return (
					place_of(agent).distance_to(ROUTE[3]) < 2.0
					and swarm.get_unit_position(0).distance_to(ROUTE[3]) < 2.0
				)
			await until(at_end, 5.0, "both are at the last point")
			await seconds(2.0)
			var status: int = agent.STATUS_MOVING if looped else agent.STATUS_ARRIVED
			check_equal(
				[agent.get_status(), swarm.get_unit_status(0)], [status, status], "statuses"
			)
			agent.get_parent().free()
			swarm.free()


func test_a_group_keeps_the_pace_of_its_slowest_member() -> void:
	await baked(
		add_floor_3d(90.0, {"position": Vector3(0.3, 0, 0.7), "rotation": Vector3(0, 0.3, 0)})
	)
	var agents: Array[WayfoldAgent3D] = []
	for index: int in 4:
		var speed: float = 3.5 if index else 1.5
		agents.append(add_agent(Vector3(-30, 0, 2 * index - 3), {"max_speed": speed}))
	WayfoldAgent3D.move_group(agents, Vector3(20, 0, 0), WayfoldAgent3D.FORMATION_LINE, 2.0)
	await seconds(10.0)
	var along: Array = agents.map(func(agent: Node) -> float: return place_of(agent).x)
	check(along.min() > -20.0 and along.max() - along.min() < 3.0, "they are abreast: %s" % [along])
	await until(agents[0].is_target_reached, 30.0, "the slowest arrives")


func test_units_that_have_just_spawned_wait_for_the_last_of_their_group() -> void:
	await baked(
		add_floor_3d(90.0, {"position": Vector3(0.3, 0, 0.7), "rotation": Vector3(0, 0.3, 0)})
	)
	var swarm: WayfoldSwarm3D = add(WayfoldSwarm3D.new())
	var arrivals: Array[Array] = record(swarm, &"units_arrived")
	var ids: PackedInt32Array = swarm.spawn(
		[Vector3(-32, 0, -3), Vector3(-25, 0, -1), Vector3(-25, 0, 1), Vector3(-25, 0, 3)]
	)
	swarm.move_group(ids, Vector3(30, 0, 0), WayfoldAgent3D.FORMATION_LINE, 2.0)
	await seconds(8.0)
	var along: Array = Array(swarm.get_positions()).map(func(at: Vector3) -> float: return at.x)
	check(along.min() > -15.0 and along.max() - along.min() < 3.0, "they are abreast: %s" % [along])
	await seconds(14.0)
	check_equal(
		arrivals.reduce(func(sum: int, own: Array) -> int: return sum + len(own[0]), 0),
		4,
		"arrivals"
	)


func test_at_minimal_detail_agents_and_units_avoid_nobody() -> void:
	await baked(add_floor_3d())
	add_agent(Vector3.ZERO, {"avoidance_enabled": true, "max_speed": 0.0})
	for detail: int in [WayfoldAgent3D.DETAIL_FULL, WayfoldAgent3D.DETAIL_MINIMAL]:
		var agent: WayfoldAgent3D = add_agent(
			Vector3(-3, 0, 0), {"avoidance_enabled": true, "detail": detail}
		)
		var swarm: WayfoldSwarm3D = add(WayfoldSwarm3D.new(), {"detail": detail})
		swarm.spawn([Vector3(0, 0, -8)])
		swarm.set_target(Vector3(0, 0, 8))
		agent.target_position = Vector3(8, 0, 0)
		var swerves: Vector2 = Vector2.ZERO
		for frame: int in 240:
			await frames(1)
			swerves = swerves.max(Vector2(place_of(agent).z, swarm.get_unit_position(0).x).abs())
		var avoids: bool = detail == WayfoldAgent3D.DETAIL_FULL
		check_equal([swerves.x > 0.1, swerves.y > 0.1], [avoids, avoids], "whether they swerve")
		agent.get_parent().free()
		swarm.free()


func test_a_queue_spills_to_a_further_door_unless_rerouting_is_off() -> void:
	var surface: WayfoldSurface3D = add_floor_3d(50.0)
	for wall: Vector2 in [Vector2(-25, -1), Vector2(1, 12), Vector2(18, 25)]:
		add_box(surface, Vector3(0, 1, (wall.x + wall.y) / 2), Vector3(1, 2, wall.y - wall.x))
	await baked(surface)
	for reroute: bool in [true, false]:
		var swarm: WayfoldSwarm3D = add(WayfoldSwarm3D.new(), {"reroute": reroute})
		for index: int in 80:
			swarm.spawn([Vector3(-5.0 - 1.2 * floorf(index / 8.0), 0, 1.2 * (index % 8) - 4.2)])
		swarm.set_target(Vector3(15, 0, 0))
		var uses_wide_door: bool = false
		for look: int in 60:
			await frames(15)
			uses_wide_door = uses_wide_door or len(swarm.get_units_near(Vector3(0, 0, 15), 3.0)) > 0
		check_equal(uses_wide_door, reroute, "whether some take the wide door")
		swarm.free()
