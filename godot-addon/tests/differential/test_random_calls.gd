extends "res://tests/differential/twin_suite.gd"
## Seeded random calls, with every answer and every signal compared.

const SEEDS: int = 40
const CALLS: int = 120
const QUESTIONS: Array[StringName] = [
	&"get_next_path_position",
	&"is_navigation_finished",
	&"is_target_reachable",
	&"get_final_position",
	&"is_target_reached",
	&"distance_to_target",
	&"get_target_position",
]
## Godot's agent answers these from its last search, so it is asked the way first.
const PATH_QUESTIONS: Array[StringName] = [
	&"get_current_navigation_path", &"get_current_navigation_path_index", &"get_path_length"
]


func test_random_calls_in_3d() -> void:
	await _play_all()


func test_random_calls_in_2d() -> void:
	is_3d = false
	await _play_all()


func _play_all() -> void:
	add_regions([Rect2(-10, -10, 20, 20)])
	await synchronized()
	for number: int in SEEDS:
		var random: RandomNumberGenerator = RandomNumberGenerator.new()
		random.seed = number
		var lift: float = random.randi_range(0, 2) * 0.5 if is_3d else 0.0
		var players: Array[Player] = add_players(
			Vector3.UP * lift, {}, {"path_height_offset": -lift} if is_3d else {}
		)
		await frames(1)
		check_equal(ask(players, &"is_target_reachable"), [true, false], "with no target")
		check_same(ask(players, &"is_navigation_finished"), "is_navigation_finished with no target")
		assign(players, &"target_position", at(Vector3(5, lift, 5)))
		var before: int = failures
		for index: int in CALLS:
			var what: String = "call %d of seed %d" % [index, number]
			await _play_one(players, random, lift, what)
			check_same([players[0].story, players[1].story], "story after " + what)
			check_same(
				[players[0].waypoints.size(), players[1].waypoints.size()],
				"waypoints after " + what
			)
			if failures > before:
				break
		for player: Player in players:
			player.body.free()


func _play_one(
	players: Array[Player], random: RandomNumberGenerator, lift: float, what: String
) -> void:
	var point: Vector3 = Vector3(random.randf_range(-13, 13), lift, random.randf_range(-13, 13))
	match random.randi_range(0, 11):
		0:
			point.y += 3.0 * float(random.randf() < 0.2)
			assign(players, &"target_position", at(point))
		1:
			var property: StringName = [
				&"target_desired_distance", &"path_desired_distance", &"path_max_distance"
			][random.randi_range(0, 2)]
			assign(players, property, random.randf_range(0.3, 4.0) * metre)
		2:
			for player: Player in players:
				player.body.position = at(point)
		3:
			# A frame in which no script calls Wayfold's agent would make it look for itself.
			check_same(ask(players, &"is_navigation_finished"), "is_navigation_finished at " + what)
			await frames(1)
		4, 5, 6:
			var next: Array = ask(players, &"get_next_path_position")
			check_same(next, "next position at " + what)
			var place: Variant = players[0].body.position.move_toward(
				next[0], random.randf_range(0, 5) * metre
			)
			for player: Player in players:
				player.body.position = place
		7:
			ask(players, &"get_next_path_position")
			for method: StringName in PATH_QUESTIONS:
				check_same(ask(players, method), "%s at %s" % [method, what])
		_:
			var method: StringName = QUESTIONS[random.randi_range(0, QUESTIONS.size() - 1)]
			check_same(ask(players, method), "%s at %s" % [method, what])
