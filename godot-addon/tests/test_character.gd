extends "res://tests/suite.gd"
## Character bodies that their agents walk, with no script.


func test_a_body_falls_turns_and_goes_round_a_wall_wherever_its_origin_is() -> void:
	var surface: WayfoldSurface3D = add_floor_3d()
	add_box(surface, Vector3(0, 1, 0), Vector3(1, 2, 12))
	for origin: float in [0.0, 0.9, 1.8]:
		var agent: WayfoldAgent3D = _add_body(
			Vector3(-5, 4 + origin, 1), CapsuleShape3D.new(), origin
		)
		var body: CharacterBody3D = agent.get_parent()
		await baked(surface)
		await walk(agent, Vector3(5, 0, 0), 9.0)
		check_near(body.position, Vector3(5, origin, 0), 0.3, "its place")
		check(body.is_on_floor() and body.basis.z.z > 0.5, "it stands, and faces the way it came")
		body.free()


func test_a_body_steps_up_whatever_the_bake_calls_walkable() -> void:
	var surface: WayfoldSurface3D = add_floor_3d(40.0)
	var lanes: Array[Vector2] = [
		Vector2(0.1, 2), Vector2(0.3, 2), Vector2(0.39, 2), Vector2(0.21, 0.24)
	]
	var agents: Array[WayfoldAgent3D] = []
	for lane: int in lanes.size():
		var count: int = 8 if lanes[lane].y < 1.0 else 2
		for step: int in count:
			var size: Vector3 = Vector3(10 - step * lanes[lane].y, lanes[lane].x, 8)
			add_box(surface, Vector3(10 - size.x / 2, size.y * (step + 0.5), 10 * lane - 15), size)
	await baked(surface)
	for lane: int in lanes.size():
		var top: float = lanes[lane].x * (8 if lanes[lane].y < 1.0 else 2)
		for kind: String in ["CapsuleShape3D", "CylinderShape3D", "BoxShape3D"]:
			for speed: float in [1.5, 8.0]:
				var start: Vector3 = Vector3(-3, 0, 10 * lane - 15 + randf_range(-2, 2))
				agents.append(
					_add_body(start, ClassDB.instantiate(kind), 0.0, {"max_speed": speed})
				)
				agents[-1].target_position = Vector3(6, top, 10 * lane - 15)
	await seconds(9.0)
	for agent: WayfoldAgent3D in agents:
		check_near(
			place_of(agent), agent.target_position, 0.3, "the place of body %d" % agents.find(agent)
		)


func test_a_body_that_a_crate_stops_neither_climbs_it_nor_says_that_it_moves() -> void:
	await baked(add_floor_3d())
	add_box(self, Vector3(0, 0.3, 0), Vector3(2, 0.6, 30))
	var agent: WayfoldAgent3D = _add_body(Vector3(-4, 0, 0), CapsuleShape3D.new())
	agent.target_position = Vector3(6, 0, 0)
	await seconds(3.0)
	check(place_of(agent).x < -1.0 and place_of(agent).y < 0.05, "it is at %s" % place_of(agent))


func test_a_body_jumps_a_link_along_its_arc() -> void:
	var surface: WayfoldSurface3D = add_floor_3d(10.0)
	add_box(surface, Vector3(14, 0.5, 0), Vector3(10, 1, 10))
	add(
		WayfoldLink3D.new(),
		{"start_position": Vector3(4, 0, 0), "end_position": Vector3(10, 1, 0), "arc_height": 2.0}
	)
	await baked(surface)
	var agent: WayfoldAgent3D = _add_body(Vector3(0, 0.9, 3), CapsuleShape3D.new(), 0.9)
	var signals: Array[Array] = [record(agent, &"link_reached"), record(agent, &"link_crossed")]
	agent.target_position = Vector3(15, 1, 3)
	await until(func() -> bool: return place_of(agent).y > 3.3, 4.0, "it is at the top of the arc")
	await until(agent.is_target_reached, 4.0, "it arrives")
	check_equal(signals.map(len), [1, 1], "the signals")
	check_near(place_of(agent), Vector3(15, 1.9, 3), 0.3, "its place")


func test_a_body_rides_a_platform_whether_or_not_the_physics_carries_it() -> void:
	for kind: String in ["StaticBody3D", "AnimatableBody3D"]:
		var deck: PhysicsBody3D = add(ClassDB.instantiate(kind))
		deck.add_to_group(&"wayfold_source")
		var shape: BoxShape3D = BoxShape3D.new()
		shape.size = Vector3(8, 1, 8)
		add(CollisionShape3D.new(), {"shape": shape, "position": Vector3.DOWN * 0.5}, deck)
		await baked(add(WayfoldSurface3D.new(), {"source": WayfoldSurface3D.SOURCE_GROUP}, deck))
		var agent: WayfoldAgent3D = _add_body(Vector3(-3, 0, 0), CapsuleShape3D.new())
		agent.target_position = Vector3(3, 0, 0)
		for frame: int in 360:
			await frames(1)
			deck.position = Vector3(frame * 0.04, 3.0 * sin(frame / 60.0), frame * 0.03)
		check(agent.is_target_reached(), "it arrives on the %s" % kind)
		check_near(
			place_of(agent) - deck.position, Vector3(3, 0, 0), 0.4, "its place on the %s" % kind
		)
		agent.get_parent().free()
		deck.free()


func test_a_body_in_2d_goes_round_a_wall_and_collides() -> void:
	var surface: WayfoldSurface2D = add_floor_2d()
	add_box(surface, Vector2.ZERO, Vector2(20, 200))
	var body: CharacterBody2D = add(CharacterBody2D.new(), {"position": Vector2(-100, 0)})
	add(CollisionShape2D.new(), {"shape": CircleShape2D.new()}, body)
	var agent: WayfoldAgent2D = add(
		WayfoldAgent2D.new(), {"move_body": true, "turn_parent": true}, body
	)
	await baked(surface)
	await walk(agent, Vector2(100, 0), 5.0)
	check(body.transform.x.x > 0.5, "it faces the way that it came")
	add_box(self, Vector2(140, 0), Vector2(20, 400))
	agent.target_position = Vector2(180, 0)
	await seconds(2.0)
	check(body.position.x < 121.0, "a wall that is not in the bake stops it")


func test_another_parent_is_refused() -> void:
	await baked(add_floor_3d())
	expect_error("/Walker: move_body needs a CharacterBody3D")
	add_agent(Vector3.ZERO, {"name": "Walker", "move_body": true})
	await frames(3)


## It is 1.8 m high and 0.8 m wide, with its origin that far above its feet.
func _add_body(
	at: Vector3, shape: Shape3D, origin: float = 0.0, properties: Dictionary = {}
) -> WayfoldAgent3D:
	if shape is BoxShape3D:
		shape.size = Vector3(0.7, 1.8, 0.7)
	else:
		shape.radius = 0.4
		shape.height = 1.8
	var body: CharacterBody3D = add(CharacterBody3D.new(), {"position": at, "collision_layer": 0})
	add(CollisionShape3D.new(), {"shape": shape, "position": Vector3.UP * (0.9 - origin)}, body)
	var usual: Dictionary = {"move_body": true, "max_speed": 4.0, "target_desired_distance": 0.2}
	return add(WayfoldAgent3D.new(), usual.merged(properties, true), body)
