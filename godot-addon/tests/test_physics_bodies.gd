extends "res://tests/suite.gd"
## Bodies that Godot's physics moves, among each other and among things that are not in the bake.

const MODES: Array[String] = ["script", "auto_velocity", "move_body"]
const SPEED: float = 4.0


func test_thirty_bodies_pass_one_door_from_both_sides() -> void:
	var surface: WayfoldSurface3D = add(WayfoldSurface3D.new())
	add_box(surface, Vector3(0, -0.5, 0), Vector3(40, 1, 20))
	for side: int in [-1, 1]:
		add_box(surface, Vector3(0, 1.5, 5.6 * side), Vector3(0.4, 3, 8.8))
	await baked(surface)
	for run: int in 10:
		var mode: String = MODES[run % MODES.size()]
		var agents: Array[WayfoldAgent3D] = []
		for index: int in 30:
			var x: float = (6.0 + 2.0 * floorf(index / 6.0)) * (1 if index % 2 else -1)
			var start: Vector3 = Vector3(x, 0, 2.5 * (index % 6) - 6.0)
			start += Vector3(randf(), 0, randf()) * 0.5
			agents.append(_add_body(start, Vector3(-start.x, 0, start.z), mode))
		var is_through: Callable = func(agent: WayfoldAgent3D) -> bool:
			return place_of(agent).x * signf(agent.target_position.x) > 2.0
		await until(agents.all.bind(is_through), 40.0, "all pass in run %d, by %s" % [run, mode])
		for agent: WayfoldAgent3D in agents:
			agent.get_parent().free()


func test_a_body_finds_a_way_round_a_crate_that_is_not_in_the_bake() -> void:
	await baked(add_floor_3d(30.0))
	add_box(self, Vector3(0, 1, 0), Vector3(2, 2, 4))
	for mode: String in MODES:
		var agent: WayfoldAgent3D = _add_body(Vector3(-6, 0, 0), Vector3(6, 0, 0), mode)
		await until(agent.is_target_reached, 20.0, "it arrives by %s" % mode)
		agent.get_parent().free()
	var chaser: WayfoldAgent3D = _add_body(Vector3(-6, 0, 0), Vector3(6, 0, 0), "script")
	var is_there: Callable = func() -> bool:
		chaser.target_position = Vector3(6, 0, 0)
		return place_of(chaser).x > 4.5
	await until(is_there, 20.0, "one that sets its target in every frame arrives")


func test_a_body_that_is_walled_off_tells_its_real_velocity_and_says_blocked() -> void:
	await baked(add_floor_3d(30.0))
	add_box(self, Vector3(0, 1, 0), Vector3(2, 2, 30))
	for mode: String in MODES:
		var agent: WayfoldAgent3D = _add_body(Vector3(-9, 0, 0), Vector3(6, 0, 0), mode)
		var signals: Array[Array] = record(agent, &"blocked")
		await seconds(1.0)
		check_near(agent.get_current_velocity(), Vector3(SPEED, 0, 0), 0.2, "its velocity")
		await until(func() -> bool: return not signals.is_empty(), 30.0, "%s is blocked" % mode)
		check_equal(agent.get_status(), agent.STATUS_BLOCKED, "its status")
		await seconds(2.0)
		var before: Vector3 = place_of(agent)
		await frames(6)
		var real: Vector3 = (place_of(agent) - before) * 10.0
		check_near(agent.get_current_velocity(), real, 1.0, "its velocity by %s" % mode)
		agent.get_parent().free()


func _add_body(start: Vector3, target: Vector3, mode: String) -> WayfoldAgent3D:
	var body: CharacterBody3D = add(CharacterBody3D.new(), {"position": start})
	if mode != "move_body":
		# Contact with the floor would take most of the test's time.
		body.position.y = 0.05
		body.motion_mode = CharacterBody3D.MOTION_MODE_FLOATING
		body.wall_min_slide_angle = 0.0
		body.axis_lock_linear_y = true
	add(CollisionShape3D.new(), {"shape": CapsuleShape3D.new(), "position": Vector3.UP}, body)
	var properties: Dictionary = {"avoidance_enabled": true, "max_speed": SPEED}
	if mode != "script":
		properties[mode] = true
	var agent: WayfoldAgent3D = add(WayfoldAgent3D.new(), properties, body)
	agent.velocity_computed.connect(_move.bind(agent, mode == "script"))
	agent.target_position = target
	return agent


func _move(velocity: Vector3, agent: WayfoldAgent3D, steers: bool) -> void:
	var body: CharacterBody3D = agent.get_parent()
	body.velocity = velocity
	if velocity != Vector3.ZERO:
		body.move_and_slide()
	if steers and not agent.is_navigation_finished():
		var way: Vector3 = agent.get_next_path_position() - body.position
		agent.velocity = Vector3(way.x, 0, way.z).normalized() * SPEED
