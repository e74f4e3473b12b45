extends "res://tests/suite.gd"


func test_a_body_arrives_once_and_stays() -> void:
	var settings: Dictionary = {"weight_arrive": 1.0, "target_position": Vector2(150, 80)}
	var steering: WayfoldSteering2D = add(WayfoldSteering2D.new(), settings)
	var body: Node2D = add(Node2D.new(), {}, steering)
	var arrivals: Array[Array] = record(steering, &"arrived")
	await seconds(4.0)
	check_near(body.position, Vector2(150, 80), 2.0, "its place")
	check_equal([arrivals.size(), arrivals[0][0]], [1, body], "the signal")
	check_near(steering.get_velocity(body), Vector2.ZERO, 0.1, "its velocity")


func test_feelers_take_a_character_body_round_a_wall_of_the_physics() -> void:
	add_box(self, Vector3(0, 1, 0), Vector3(1, 2, 6))
	var goal: Node3D = add(Node3D.new(), {"position": Vector3(8, 0, 0)})
	var settings: Dictionary = {
		"weight_arrive": 1.0, "weight_feelers": 1.0, "target": goal.get_path()
	}
	var steering: WayfoldSteering3D = add(WayfoldSteering3D.new(), settings)
	var body: CharacterBody3D = add(
		CharacterBody3D.new(), {"position": Vector3(-8, 0, 0)}, steering
	)
	add(CollisionShape3D.new(), {"shape": SphereShape3D.new(), "position": Vector3.UP * 0.5}, body)
	var touches: int = 0
	for frame: int in 600:
		await frames(1)
		touches += body.get_slide_collision_count()
	check_equal(touches, 0, "the number of touches")
	check_near(body.position, goal.position, 0.11, "its place")


func test_feelers_work_in_2d() -> void:
	add_box(self, Vector2.ZERO, Vector2(20, 120))
	var settings: Dictionary = {
		"weight_arrive": 1.0, "weight_feelers": 1.0, "target_position": Vector2(160, 0)
	}
	var body: Node2D = add(Node2D.new(), {}, add(WayfoldSteering2D.new(), settings))
	body.position = Vector2(-160, 0)
	await until(func() -> bool: return body.position.x > 0.0, 5.0, "it passes the wall")
	check(absf(body.position.y) > 69.0, "it passes beyond the wall's end")


func test_a_body_follows_a_path_and_flees_a_threat() -> void:
	var path: Path3D = add(Path3D.new(), {"curve": Curve3D.new(), "position": Vector3(0, 0, 2)})
	for point: Vector3 in [Vector3.ZERO, Vector3(6, 0, 0), Vector3(6, 0, 6)]:
		path.curve.add_point(point)
	var settings: Dictionary = {"weight_follow_path": 1.0, "path": path.get_path()}
	var steering: WayfoldSteering3D = add(WayfoldSteering3D.new(), settings)
	var body: Node3D = add(Node3D.new(), {}, steering)
	for point: Vector3 in [Vector3(6, 0, 2), Vector3(6, 0, 8)]:
		await until(func() -> bool: return body.position.distance_to(point) < 0.6, 4.0, "it passes")
	steering.weight_follow_path = 0.0
	steering.weight_flee = 1.0
	steering.threat = path.get_path()
	await seconds(2.0)
	check(body.position.distance_to(path.position) > 9.9, "it is out of the threat's range")


func test_a_flock_keeps_together_and_apart_as_members_come_and_go() -> void:
	var settings: Dictionary = {
		"weight_seek": 1.0,
		"weight_alignment": 0.5,
		"weight_cohesion": 0.3,
		"weight_separation": 0.5,
		"target_position": Vector3(100, 0, 0),
	}
	var steering: WayfoldSteering3D = add(WayfoldSteering3D.new(), settings)
	for index: int in 12:
		add(Node3D.new(), {"position": Vector3(index % 4, 0, index % 3) * 1.5}, steering)
		await frames(1)
	steering.get_child(3).free()
	await seconds(5.0)
	for body: Node3D in steering.get_children():
		var nearest: float = INF
		for other: Node3D in steering.get_children():
			if other != body:
				nearest = minf(nearest, other.position.distance_to(body.position))
		check(nearest > 0.99 and nearest < 4.0, "its nearest neighbor is %s away" % nearest)
		check(body.position.x > 10.0, "it has come along")


func test_a_target_is_not_steered_and_its_last_place_is_kept() -> void:
	var settings: Dictionary = {"weight_arrive": 1.0, "weight_separation": 1.0, "target": ^"Goal"}
	var steering: WayfoldSteering3D = add(WayfoldSteering3D.new(), settings)
	var goal: Node3D = add(Node3D.new(), {"name": "Goal", "position": Vector3(5, 0, 0)}, steering)
	var body: Node3D = add(Node3D.new(), {"position": Vector3(3.5, 0, 0)}, steering)
	await frames(10)
	check_equal(goal.position, Vector3(5, 0, 0), "the target's place")
	goal.free()
	await seconds(2.0)
	check_near(body.position, Vector3(5, 0, 0), 0.11, "the body's place")


func test_a_script_can_do_the_moving() -> void:
	var settings: Dictionary = {"weight_wander": 1.0, "move_children": false}
	var steering: WayfoldSteering3D = add(WayfoldSteering3D.new(), settings)
	var body: Node3D = add(Node3D.new(), {}, steering)
	await seconds(1.0)
	check_equal(body.position, Vector3.ZERO, "its place")
	check_near(steering.get_velocity(body).length(), 3.5, 0.1, "its speed")
