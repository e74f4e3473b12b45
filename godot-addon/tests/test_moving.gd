extends "res://tests/suite.gd"
## Agents that move their parents.


func test_an_agent_walks_round_a_wall_with_no_script() -> void:
	var surface: WayfoldSurface3D = add_floor_3d()
	add_box(surface, Vector3(0, 1, 0), Vector3(1, 2, 12))
	var agent: WayfoldAgent3D = add_agent(Vector3(-6, 0, 0))
	var finishes: Array[Array] = record(agent, &"navigation_finished")
	agent.target_position = Vector3(6, 0, 0)
	check_equal(agent.get_status(), agent.STATUS_WAITING_FOR_PATH, "the status before the bake")
	await baked(surface)
	await until(func() -> bool: return place_of(agent).x > 0.0, 5.0, "it passes the wall")
	check(absf(place_of(agent).z) >= 6.49, "it keeps its radius from the wall's end")
	await until(agent.is_target_reached, 5.0, "it arrives")
	await seconds(1.0)
	check_near(place_of(agent), Vector3(6, 0, 0), 0.11, "its place")
	check_equal(finishes.size(), 1, "the number of finishes")


func test_an_agent_walks_round_a_wall_in_2d() -> void:
	var surface: WayfoldSurface2D = add_floor_2d()
	add_box(surface, Vector2.ZERO, Vector2(20, 240))
	var agent: WayfoldAgent2D = add_agent(Vector2(-120, 0), {"turn_parent": true})
	await baked(surface)
	await walk(agent, Vector2(120, 10), 5.0)
	check_near(place_of(agent), Vector2(120, 10), 2.1, "its place")
	var heading: Vector2 = (Vector2(120, 10) - Vector2(20, 125)).normalized()
	check_near(agent.get_parent().transform.x, heading, 0.1, "its heading")


func test_the_parent_faces_its_way_and_keeps_its_scale_and_height() -> void:
	var surface: WayfoldSurface3D = add_floor_3d()
	var usual: WayfoldAgent3D = add_agent(Vector3(-5, 1, 0), {"path_height_offset": -1.0})
	var model: WayfoldAgent3D = add_agent(Vector3(-5, 0, 4), {"use_model_front": true})
	usual.get_parent().scale = Vector3(2, 3, 4)
	await baked(surface)
	model.target_position = Vector3(5, 0, 4)
	await walk(usual, Vector3(5, 0, 0), 5.0)
	check_near(place_of(usual), Vector3(5, 1, 0), 0.11, "the raised parent's place")
	check_near(-usual.get_parent().basis.z, Vector3(4, 0, 0), 0.01, "its front")
	check_near(usual.get_parent().scale, Vector3(2, 3, 4), 0.01, "its scale")
	check_near(model.get_parent().basis.z, Vector3.RIGHT, 0.01, "the model's front")


func test_a_character_body_shows_the_velocity_that_it_is_moved_at() -> void:
	await baked(add_floor_3d())
	var body: CharacterBody3D = add(CharacterBody3D.new(), {"position": Vector3(-8, 0.7, 0)})
	var agent: WayfoldAgent3D = add(WayfoldAgent3D.new(), {"move_parent": true}, body)
	agent.max_speed = 3.0
	agent.target_position = Vector3(8, 0, 0)
	await seconds(1.0)
	check_near(body.velocity, Vector3(3, 0, 0), 0.01, "its velocity")
	check_near(body.position.y, 0.0, 0.01, "its height")


func test_an_agent_goes_on_from_where_a_script_puts_its_parent() -> void:
	await baked(add_floor_3d())
	var agent: WayfoldAgent3D = add_agent(Vector3(-8, 0, 0))
	agent.target_position = Vector3(8, 0, 0)
	await seconds(0.5)
	agent.get_parent().position = Vector3(8, 0, 6)
	await frames(2)
	check_near(place_of(agent), Vector3(8, 0, 6), 0.2, "its place after the jump")
	agent.warp(Vector3(8, 0, -3))
	await frames(2)
	check_near(place_of(agent), Vector3(8, 0, -3), 0.2, "its place after the warp")
	await until(agent.is_target_reached, 1.5, "it arrives")


func test_an_agent_that_is_thrown_off_the_mesh_says_so_and_resumes() -> void:
	await baked(add_floor_3d())
	var agent: WayfoldAgent3D = add_agent(Vector3.ZERO)
	var leavings: Array[Array] = record(agent, &"left_navmesh")
	agent.target_position = Vector3(8, 0, 0)
	await frames(5)
	agent.get_parent().position = Vector3(0, 9, 0)
	await seconds(1.0)
	check_equal([leavings.size(), agent.get_status()], [1, agent.STATUS_OFF_NAVMESH], "its state")
	check_equal(place_of(agent), Vector3(0, 9, 0), "its place")
	agent.get_parent().position = Vector3(4, 0, 0)
	await until(agent.is_target_reached, 2.0, "it arrives")


func test_an_agent_sent_into_a_building_waits_at_its_wall_until_it_is_gone() -> void:
	await baked(add_floor_3d(30.0))
	var building: WayfoldObstacle3D = add(WayfoldObstacle3D.new(), {"size": Vector3(10, 4, 12)})
	var agent: WayfoldAgent3D = add_agent(Vector3(-12, 0, 2))
	var reachings: Array[Array] = record(agent, &"target_reached")
	agent.target_position = Vector3(-0.1, 0, 0)
	await eventually(func() -> bool: return agent.get_status() == agent.STATUS_NO_PATH, "it stops")
	check_near(place_of(agent), Vector3(-5.5, 0, 0), 0.2, "its place")
	check(agent.is_navigation_finished() and not agent.is_target_reachable(), "it has not arrived")
	check_equal(reachings.size(), 0, "the arrivals at the wall")
	building.free()
	await eventually(agent.is_target_reached, "it goes on by itself")
	check_near(place_of(agent), Vector3(-0.1, 0, 0), 0.15, "its place")


func test_stop_resume_push_and_cancel() -> void:
	await baked(add_floor_3d())
	var agent: WayfoldAgent3D = add_agent(Vector3(-8, 0, 0))
	var finishes: Array[Array] = record(agent, &"navigation_finished")
	agent.stop()
	agent.target_position = Vector3(8, 0, 0)
	await seconds(0.5)
	check_equal(agent.get_status(), agent.STATUS_STOPPED, "its status")
	check_near(place_of(agent), Vector3(-8, 0, 0), 0.01, "its place")
	agent.resume()
	await seconds(1.0)
	agent.cancel()
	await seconds(0.5)
	var rest: Vector3 = place_of(agent)
	check(rest.x > -6.0 and rest.x < -3.0, "it went on until it was cancelled")
	agent.push(Vector3(0, 0, 10))
	await seconds(0.4)
	check(place_of(agent).z > 1.5, "the push moves it")
	check_equal([finishes.size(), agent.is_navigation_finished()], [0, true], "the end")


func test_a_route_is_passed_in_order() -> void:
	await baked(add_floor_2d())
	var agent: WayfoldAgent2D = add_agent(Vector2.ZERO)
	var route: PackedVector2Array = [Vector2(100, 0), Vector2(100, 100), Vector2(-100, 100)]
	agent.follow_route(route)
	for point: Vector2 in route:
		await until(
			func() -> bool: return place_of(agent).distance_to(point) < 15.0, 3.0, "it passes"
		)
	await until(agent.is_target_reached, 1.0, "it stops at the last point")


func test_a_chaser_catches_an_agent_of_its_own_speed() -> void:
	await baked(add_floor_3d(120.0))
	var prey: WayfoldAgent3D = add_agent(Vector3(-50, 0, 0), {"avoidance_enabled": true})
	var chaser: WayfoldAgent3D = add_agent(Vector3(-54, 0, 0), {"avoidance_enabled": true})
	prey.target_position = Vector3(55, 0, 0)
	chaser.chase(prey.get_parent())
	await until(chaser.is_target_reached, 10.0, "it catches up")
	check(not prey.is_navigation_finished(), "the prey is still running")
	check_near(place_of(chaser), place_of(prey), 1.3, "its place")


func test_a_chase_follows_any_node_and_ends_when_that_is_freed() -> void:
	await baked(add_floor_2d())
	var prey: Node2D = add(Node2D.new(), {"position": Vector2(100, 0)})
	var chaser: WayfoldAgent2D = add_agent(Vector2.ZERO, {"chase_target": prey.get_path()})
	var catches: Array[Array] = record(chaser, &"target_reached")
	await until(func() -> bool: return catches.size() == 1, 2.0, "it catches the node")
	prey.position = Vector2(-100, 100)
	await until(func() -> bool: return catches.size() == 2, 4.0, "it catches it again")
	prey.position = Vector2(150, -150)
	await seconds(0.5)
	prey.free()
	await seconds(0.5)
	check_equal([chaser.get_status(), catches.size()], [chaser.STATUS_IDLE, 2], "the end")
	check(chaser.is_navigation_finished(), "the chase is over")


func test_a_turn_radius_makes_an_arc_with_no_slip() -> void:
	await baked(add_floor_3d(60.0))
	var agent: WayfoldAgent3D = add_agent(Vector3.ZERO, {"turn_radius": 3.0, "pivot_rate": 10.0})
	agent.target_position = Vector3(0, 0, -25)
	await seconds(2.0)
	agent.target_position = Vector3(0, 0, 20)
	var widest: float = 0.0
	var slip: float = 0.0
	for frame: int in 300:
		await frames(1)
		widest = maxf(widest, absf(place_of(agent).x))
		slip = maxf(slip, absf(agent.get_current_velocity().dot(agent.get_parent().basis.x)))
	check(widest > 3.0, "it swings wide, by %s" % widest)
	check_near(slip, 0.0, 0.01, "its sideways speed")
	await until(agent.is_target_reached, 10.0, "it arrives")


func test_agents_keep_apart_only_with_avoidance() -> void:
	await baked(add_floor_3d())
	for avoids: bool in [true, false]:
		var left: WayfoldAgent3D = add_agent(Vector3(-5, 0, 0), {"avoidance_enabled": avoids})
		var right: WayfoldAgent3D = add_agent(Vector3(5, 0, 0), {"avoidance_enabled": avoids})
		left.target_position = Vector3(5, 0, 0)
		right.target_position = Vector3(-5, 0, 0)
		var nearest: float = INF
		for frame: int in 270:
			await frames(1)
			nearest = minf(nearest, place_of(left).distance_to(place_of(right)))
		check(nearest > 0.99 if avoids else nearest < 0.2, "they pass at %s" % nearest)
		check(left.is_target_reached() and right.is_target_reached(), "they swap")
		left.free()
		right.free()


func test_a_group_forms_a_line_before_and_after_the_bake() -> void:
	var surface: WayfoldSurface3D = add_floor_3d(30.0)
	var agents: Array[WayfoldAgent3D] = []
	for index: int in 5:
		agents.append(add_agent(Vector3(2 * index - 4, 0, 0), {"avoidance_enabled": true}))
	for z: float in [8.0, -8.0]:
		var slots: PackedVector3Array = WayfoldAgent3D.move_group(
			agents, Vector3(0, 0, z), WayfoldAgent3D.FORMATION_LINE, 3.0
		)
		await baked(surface)
		await seconds(6.0)
		for index: int in 5:
			check_near(slots[index], Vector3(3 * index - 6, 0, z), 0.01, "a slot")
			check_near(place_of(agents[index]), slots[index], 0.11, "its agent's place")


func test_an_agent_takes_the_navmesh_that_fits_its_radius() -> void:
	var sizes: PackedVector2Array = [Vector2(1.0, 2.0)]
	var surface: WayfoldSurface3D = add_floor_3d(30.0, {"extra_agent_sizes": sizes})
	add_box(surface, Vector3(-8, 1, 0), Vector3(14, 2, 1))
	add_box(surface, Vector3(5.25, 1, 0), Vector3(9, 2, 1))
	await baked(surface)
	for radius: float in [0.4, 0.5, 0.8, 3.0]:
		var agent: WayfoldAgent3D = add_agent(Vector3(0, 0, -5), {"radius": radius})
		agent.target_position = Vector3(0, 0, 5)
		check_equal(agent.get_path_length() < 11.0, radius <= 0.5, "use of the gap at %s" % radius)


func test_agents_ride_a_moving_surface() -> void:
	var ship: WayfoldSurface3D = add_floor_3d()
	add_box(ship, Vector3(0, 1, 0), Vector3(1, 2, 8))
	var loose: WayfoldAgent3D = add_agent(Vector3(-6, 0, 2))
	var aboard: WayfoldAgent3D = add_agent(Vector3(-6, 0, -2))
	aboard.get_parent().reparent(ship)
	await baked(ship)
	var changes: Array[Array] = record(ship, &"navmesh_changed")
	loose.target_position = Vector3(6, 0, 2)
	aboard.target_position = Vector3(6, 0, -2)
	for frame: int in 360:
		await frames(1)
		ship.position.x += 5.0 / 60.0
		ship.rotate_y(deg_to_rad(20.0 / 60.0))
	await frames(1)
	check_near(ship.to_local(place_of(loose)), Vector3(6, 0, 2), 0.11, "the loose one's place")
	check_near(ship.to_local(place_of(aboard)), Vector3(6, 0, -2), 0.11, "the child's place")
	check(loose.is_target_reached() and aboard.is_target_reached(), "both have arrived")
	check_equal(changes.size(), 0, "the number of rebuilds")


func test_an_agent_moves_to_the_surface_that_it_is_put_on() -> void:
	var near: WayfoldSurface3D = add_floor_3d()
	var far: WayfoldSurface3D = add_floor_3d(20.0, {"position": Vector3(100, 0, 0)})
	var agent: WayfoldAgent3D = add_agent(Vector3(100, 0, 0))
	await baked(near)
	await baked(far)
	await walk(agent, Vector3(104, 0, 0), 2.0)
	agent.get_parent().position = Vector3.ZERO
	await walk(agent, Vector3(4, 0, 0), 2.5)


func test_an_agent_moves_to_the_surface_that_it_is_told_to() -> void:
	var narrow: WayfoldSurface3D = add_floor_3d(6.0)
	var wide: WayfoldSurface3D = add_floor_3d(20.0)
	var agent: WayfoldAgent3D = add_agent(Vector3.ZERO, {"surface": narrow.get_path()})
	await baked(narrow)
	await baked(wide)
	agent.surface = wide.get_path()
	await walk(agent, Vector3(8, 0, 0), 3.0)
	wide.position.z = 3.0
	await frames(2)
	check_near(place_of(agent), Vector3(8, 0, 3), 0.11, "its place on the surface that moved")


func test_properties_that_are_set_on_the_way_take_effect() -> void:
	await baked(add_floor_3d())
	var agent: WayfoldAgent3D = add_agent(Vector3(-8, 0, 0))
	agent.target_position = Vector3(8, 0, 0)
	await seconds(0.5)
	agent.max_speed = 1.0
	agent.set_indexed(^"path_height_offset", -1.0)
	await seconds(0.5)
	check_near(agent.get_current_velocity().length(), 1.0, 0.01, "its speed")
	check_near(place_of(agent).y, 1.0, 0.01, "its height")
	agent.move_parent = false
	var place: Vector3 = place_of(agent)
	await seconds(0.5)
	check_equal(place_of(agent), place, "its place")
