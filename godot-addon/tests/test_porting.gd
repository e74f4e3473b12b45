extends "res://tests/suite.gd"
## Scripts that were written for Godot's own navigation agents.

const GUIDE: String = "res://../docs/godot-porting.md"
const PAIRS: Dictionary = {
	"NavigationAgent2D": "WayfoldAgent2D", "NavigationAgent3D": "WayfoldAgent3D"
}
const SIGNALS: Array[StringName] = [&"path_changed", &"target_reached", &"navigation_finished"]


## The usual way to move a body by an agent. `agent` may be Godot's or Wayfold's.
class Runner:
	extends CharacterBody3D

	var agent: Node
	var speed: float = 4.0
	var falls: bool = true

	func _physics_process(_delta: float) -> void:
		if agent.is_navigation_finished():
			return
		var wanted: Vector3 = global_position.direction_to(agent.get_next_path_position())
		wanted = (Vector3(wanted.x, 0, wanted.z).normalized() if falls else wanted) * speed
		if agent.avoidance_enabled:
			agent.set_velocity(wanted)
		else:
			move(wanted)

	func move(safe: Vector3) -> void:
		velocity = safe + Vector3.DOWN * float(falls)
		move_and_slide()


func test_every_member_of_godots_agents_is_there_with_its_type() -> void:
	for theirs: String in PAIRS:
		var ours: String = PAIRS[theirs]
		var properties: Dictionary = _by_name(ClassDB.class_get_property_list(ours, true))
		for property: Dictionary in (
			_by_name(ClassDB.class_get_property_list(theirs, true)).values()
		):
			if check(property.name in properties, "%s has %s" % [ours, property.name]):
				check_equal(properties[property.name].type, property.type, property.name)
		for kind: String in ["method", "signal"]:
			var lister: String = "class_get_%s_list" % kind
			var own: Dictionary = _by_name(ClassDB.call(lister, ours, true))
			for member: Dictionary in _by_name(ClassDB.call(lister, theirs, true)).values():
				if check(member.name in own, "%s has %s" % [ours, member.name]):
					check_equal(_types(own[member.name]), _types(member), member.name)


func test_the_defaults_are_godots_except_for_the_layers() -> void:
	for theirs: String in PAIRS:
		var original: Node = add(ClassDB.instantiate(theirs))
		var ours: Node = ClassDB.instantiate(PAIRS[theirs])
		for property: String in _by_name(ClassDB.class_get_property_list(theirs, true)):
			if property != "navigation_layers":
				check_equal(ours.get(property), original.get(property), property)
		ours.free()


func test_the_guide_lists_every_member() -> void:
	var guide: String = FileAccess.get_file_as_string(ProjectSettings.globalize_path(GUIDE))
	for theirs: String in PAIRS:
		var properties: Dictionary = _by_name(ClassDB.class_get_property_list(theirs, true))
		var names: Array = properties.keys()
		names.append_array(_by_name(ClassDB.class_get_signal_list(theirs, true)).keys())
		for method: String in _by_name(ClassDB.class_get_method_list(theirs, true)):
			if not method.substr(4) in properties:
				names.append(method)
		for member: String in names:
			check("`%s`" % member in guide, "the guide lists %s" % member)


func test_one_script_takes_either_agent_there_with_the_same_signals() -> void:
	var surface: WayfoldSurface3D = await _add_level()
	var region: NavigationRegion3D = add(NavigationRegion3D.new())
	var mesh: NavigationMesh = NavigationMesh.new()
	var geometry: NavigationMeshSourceGeometryData3D = NavigationMeshSourceGeometryData3D.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	NavigationServer3D.parse_source_geometry_data(mesh, geometry, surface)
	NavigationServer3D.bake_from_source_geometry_data(mesh, geometry)
	region.navigation_mesh = mesh
	var map: RID = region.get_navigation_map()
	await eventually(
		func() -> bool:
			return (
				NavigationServer3D.map_get_iteration_id(map) > 0
				and NavigationServer3D.map_get_closest_point_owner(map, Vector3.ZERO).is_valid()
			),
		"Godot's map is ready"
	)
	for avoids: bool in [false, true]:
		var stories: Array[Array] = []
		for agent: Node in [NavigationAgent3D.new(), WayfoldAgent3D.new()]:
			var story: Array[StringName] = []
			for signal_name: StringName in SIGNALS:
				agent.connect(signal_name, story.append.bind(signal_name))
			agent.avoidance_enabled = avoids
			var runner: Runner = _add_runner(agent, Vector3(-6, 0, 0))
			await walk(agent, Vector3(6, 0, 0), 8.0)
			await seconds(0.5)
			check_near(
				runner.position, Vector3(6, 0, 0), 1.01, "the place of %s" % agent.get_class()
			)
			# Godot's agent may search twice for one target.
			if story.count(&"path_changed") > 1 and agent is NavigationAgent3D:
				story = story.slice(story.rfind(&"path_changed"))
			stories.append(story)
			runner.free()
		check_equal(stories[1], stories[0], "Wayfold's signals")


func test_a_body_gets_round_corners_whatever_its_size_speed_and_origin() -> void:
	await _add_level()
	for body_radius: float in [0.2, 0.5, 0.7]:
		for speed: float in [1.5, 9.0]:
			for origin: float in [0.0, 1.0]:
				var agent: WayfoldAgent3D = WayfoldAgent3D.new()
				agent.radius = body_radius
				agent.avoidance_enabled = speed > 5.0
				var runner: Runner = _add_runner(agent, Vector3(-2, origin, 3), body_radius, origin)
				runner.speed = speed
				await walk(agent, Vector3(2, 0, 3), 20.0 / speed)
				runner.free()


func test_the_way_is_known_in_the_frame_that_sets_the_target() -> void:
	await _add_level()
	var agent: WayfoldAgent3D = add_agent(Vector3(-6, 0, 1), {"move_parent": false})
	check(agent.is_navigation_finished(), "without a target it has finished")
	agent.target_position = Vector3(6, 0, 1)
	check(not agent.is_navigation_finished() and agent.is_target_reachable(), "it is on its way")
	check_near(agent.get_next_path_position(), Vector3(-1, 0, 6.5), 0.5, "the next point")
	check_near(agent.get_final_position(), Vector3(6, 0, 1), 0.01, "the final point")
	check_near(agent.distance_to_target(), 12.0, 0.01, "the distance")
	var early: PackedVector3Array = agent.get_current_navigation_path()
	await frames(2)
	var path: PackedVector3Array = agent.get_current_navigation_path()
	check_near(length_of(path), length_of(early), 0.01, "the length of the planned path")
	check_near(agent.get_path_length(), length_of(path), 0.01, "get_path_length")
	var index: int = agent.get_current_navigation_path_index()
	check_equal(agent.get_next_path_position(), path[index], "the point at the index")
	var result: NavigationPathQueryResult3D = agent.get_current_navigation_result()
	check_equal(result.path, path, "the result's path")


func test_a_target_out_of_reach_finishes_without_being_reached() -> void:
	var surface: WayfoldSurface3D = add_floor_3d()
	add_box(surface, Vector3(0, 1, 0), Vector3(1, 2, 20))
	await baked(surface)
	for target: Vector3 in [Vector3(6, 0, 0), Vector3(-60, 0, 0)]:
		var agent: WayfoldAgent3D = WayfoldAgent3D.new()
		var runner: Runner = _add_runner(agent, Vector3(-5, 0, 0))
		var reachings: Array[Array] = record(agent, &"target_reached")
		var finishes: Array[Array] = record(agent, &"navigation_finished")
		agent.target_position = target
		check(not agent.is_target_reachable(), "%s is out of reach" % target)
		var end: Vector3 = agent.get_final_position()
		await seconds(3.0)
		check_equal([reachings.size(), finishes.size()], [0, 1], "the signals")
		check_near(runner.position, end, 1.01, "its place")
		runner.free()


func test_waypoints_are_reported_once_each_with_their_details() -> void:
	var surface: WayfoldSurface3D = await _add_level()
	var agent: WayfoldAgent3D = WayfoldAgent3D.new()
	_add_runner(agent, Vector3(-6, 0, 1))
	var waypoints: Array[Array] = record(agent, &"waypoint_reached")
	agent.target_position = Vector3(6, 0, 1)
	var path: PackedVector3Array = agent.get_current_navigation_path()
	await until(agent.is_target_reached, 8.0, "it arrives")
	var positions: Array = waypoints.map(
		func(details: Array) -> Vector3: return details[0].position
	)
	check_equal(PackedVector3Array(positions), path, "the waypoints")
	check_equal(waypoints[0][0].owner, surface, "its owner")
	check_equal(
		waypoints[0][0].type, NavigationPathQueryResult3D.PATH_SEGMENT_TYPE_REGION, "its type"
	)


func test_the_safe_velocity_is_the_wanted_one_until_something_is_in_the_way() -> void:
	await baked(add_floor_3d())
	var settings: Dictionary = {"move_parent": false, "avoidance_enabled": true}
	var agent: WayfoldAgent3D = add_agent(Vector3.ZERO, settings)
	var answers: Array[Array] = record(agent, &"velocity_computed")
	for pair: Array in [
		[Vector3(2, -7, 1), Vector3(2, -7, 1)], [Vector3(9, 0, 0), Vector3(3.5, 0, 0)]
	]:
		agent.velocity = pair[0]
		await frames(2)
		check_near(answers[-1][0], pair[1], 0.01, "the answer to %s" % pair[0])
	add_agent(Vector3(1.2, 0, 0), {"avoidance_enabled": true, "locked": true})
	await frames(3)
	check(answers[-1][0].x < 2.0, "it is turned from the other: %s" % answers[-1][0])
	check_equal(answers.size(), 7, "the number of answers")


func test_scripted_bodies_swap_sides_of_a_circle() -> void:
	await baked(add_floor_3d(30.0))
	var agents: Array[WayfoldAgent3D] = []
	for index: int in 12:
		var agent: WayfoldAgent3D = WayfoldAgent3D.new()
		agent.avoidance_enabled = true
		var start: Vector3 = Vector3(8, 0, 0).rotated(Vector3.UP, TAU * index / 12.0)
		_add_runner(agent, start)
		agent.target_position = -start
		agents.append(agent)
	var nearest: float = INF
	for frame: int in 720:
		await frames(1)
		for index: int in 12:
			for other: int in index:
				nearest = minf(
					nearest, place_of(agents[index]).distance_to(place_of(agents[other]))
				)
	check(nearest > 0.84, "they keep apart, by %s" % nearest)
	for agent: WayfoldAgent3D in agents:
		check(agent.is_target_reached(), "the one at %s has arrived" % place_of(agent))


func test_auto_velocity_leads_a_physics_body() -> void:
	await _add_level()
	var agent: WayfoldAgent3D = WayfoldAgent3D.new()
	agent.auto_velocity = true
	agent.max_speed = 4.0
	var runner: Runner = _add_runner(agent, Vector3(-6, 0, 0))
	runner.set_physics_process(false)
	await walk(agent, Vector3(6, 0, 0), 6.0)
	check_near(runner.position, Vector3(6, 0, 0), 1.01, "its place")


func test_a_script_takes_its_body_over_a_link() -> void:
	var surface: WayfoldSurface3D = add_floor_3d(10.0)
	add_box(surface, Vector3(14, 2.5, 0), Vector3(10, 1, 10))
	var ends: Dictionary = {"start_position": Vector3(4, 0, 0), "end_position": Vector3(10, 3, 0)}
	add(WayfoldLink3D.new(), ends)
	await baked(surface)
	for avoids: bool in [false, true]:
		var agent: WayfoldAgent3D = WayfoldAgent3D.new()
		agent.avoidance_enabled = avoids
		var runner: Runner = _add_runner(agent, Vector3(0, 0, 3))
		runner.collision_mask = 0
		runner.falls = false
		var entries: Array[Array] = record(agent, &"link_reached")
		await walk(agent, Vector3(15, 3, 3), 6.0)
		check_equal(entries.size(), 1, "the number of links reached")
		runner.free()


func test_a_body_without_gravity_is_led_over_hills_and_not_through_them() -> void:
	var map: HeightMapShape3D = HeightMapShape3D.new()
	map.map_width = 61
	map.map_depth = 5
	map.map_data = range(61 * 5).map(
		func(index: int) -> float: return 3.0 * cos((index % 61) / 5.0)
	)
	var surface: WayfoldSurface3D = add(WayfoldSurface3D.new())
	add_collider(surface, map, Vector3(30, 0, 0))
	await baked(surface)
	var agent: WayfoldAgent3D = WayfoldAgent3D.new()
	var runner: Runner = _add_runner(agent, Vector3(1, 2.9, 0))
	runner.collision_mask = 0
	runner.falls = false
	agent.target_position = Vector3(58, 3.0 * cos(58 / 5.0), 0)
	var furthest: float = 0.0
	for frame: int in 1000:
		await frames(1)
		furthest = maxf(furthest, absf(runner.position.y - 3.0 * cos(runner.position.x / 5.0)))
	check(furthest < 0.3, "it keeps to the ground, within %s" % furthest)
	check(agent.is_target_reached(), "it arrives")


func test_layer_values_are_bits_counted_from_one() -> void:
	var agent: WayfoldAgent2D = add_agent(Vector2.ZERO, {"navigation_layers": 0, "name": "Bits"})
	agent.set_navigation_layer_value(32, true)
	agent.set_avoidance_layer_value(1, false)
	agent.set_avoidance_mask_value(3, true)
	check_equal(
		[agent.navigation_layers, agent.avoidance_layers, agent.avoidance_mask],
		[1 << 31, 0, 5],
		"bits"
	)
	check(
		agent.get_avoidance_mask_value(3) and not agent.get_navigation_layer_value(1), "the values"
	)
	expect_error("/Bits: the layer number is 33")
	agent.set_navigation_layer_value(33, true)


func test_every_mask_takes_the_low_bits_of_any_integer() -> void:
	for type: String in ClassDB.get_class_list():
		if not type.begins_with("Wayfold") or not ClassDB.is_parent_class(type, &"Node"):
			continue
		var node: Node = ClassDB.instantiate(type)
		for property: Dictionary in ClassDB.class_get_property_list(type, true):
			if property.name.ends_with("_mask") or property.name.ends_with("_layers"):
				node.set(property.name, ~2)
				check_equal(node.get(property.name), 0xfffffffd, "%s.%s" % [type, property.name])
		node.free()


func _add_level() -> WayfoldSurface3D:
	var surface: WayfoldSurface3D = add_floor_3d()
	add_box(surface, Vector3(0, 1, 0), Vector3(1, 2, 12))
	await baked(surface)
	return surface


func _add_runner(agent: Node, at: Vector3, radius: float = 0.4, origin: float = 0.0) -> Runner:
	var runner: Runner = Runner.new()
	var capsule: CapsuleShape3D = CapsuleShape3D.new()
	capsule.radius = radius
	runner.agent = agent
	runner.collision_layer = 0
	add(CollisionShape3D.new(), {"shape": capsule, "position": Vector3.UP * (1.0 - origin)}, runner)
	add(agent, {}, runner)
	agent.velocity_computed.connect(runner.move)
	return add(runner, {"position": at})


func _by_name(members: Array) -> Dictionary:
	var named: Dictionary = {}
	for member: Dictionary in members:
		var is_heading: bool = member.get("usage", 0) & PROPERTY_USAGE_GROUP
		if not is_heading and not member.name.begins_with("_"):
			named[member.name] = member
	return named


## An object may come as any value.
func _types(member: Dictionary) -> Array:
	var types: Array = member.args.map(func(argument: Dictionary) -> int: return argument.type)
	return types + [TYPE_NIL if member.return.type == TYPE_OBJECT else member.return.type]
