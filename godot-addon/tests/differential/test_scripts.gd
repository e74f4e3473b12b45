extends "res://tests/differential/twin_suite.gd"
## The same script, in every way that games write it, on Godot's agent and on Wayfold's.

## Each trip's start, target, `target_desired_distance` and `path_height_offset`.
const TRIPS: Dictionary = {
	"straight": [Vector3(-8, 0, -8), Vector3(-3, 0, 2), 1.0, 0.0],
	"an archer's": [Vector3(-8, 0, -8), Vector3(-3, 0, 2), 5.0, 0.0],
	"round the wall": [Vector3(-4, 0, 1), Vector3(4, 0, 1), 1.0, 0.0],
	"near, but behind the wall": [Vector3(-7, 0, -5), Vector3(2, 0, -5), 10.0, 0.0],
	"across the pit": [Vector3(0, 0, 6), Vector3(0, 0, 20), 1.0, 0.0],
	"beside the floor": [Vector3(-5, 0, 0), Vector3(-15, 0, 1), 1.0, 0.0],
	"from beside the floor": [Vector3(-13, 0, 0), Vector3(-5, 0, 1), 1.0, 0.0],
	"into the air": [Vector3(-8, 0, -8), Vector3(-4, 3, 0), 1.0, 0.0],
	"at the waist": [Vector3(-8, 1, -8), Vector3(-4, 1, 0), 0.5, -1.0],
	"over the link": [Vector3(5, 0, 0), Vector3(20, 0, 0), 1.0, 0.0],
}
## Metres. A safe velocity comes a frame sooner from Wayfold, and at a corner Godot's paths have
## more points.
const STRIDE: float = 0.07
const CORNER_GAP: float = 0.5


func test_every_way_of_writing_the_script_in_3d() -> void:
	await _compare_all()


func test_every_way_of_writing_the_script_in_2d() -> void:
	is_3d = false
	await _compare_all()


func test_a_moving_target_is_chased_alike() -> void:
	for dimension: bool in [true, false]:
		is_3d = dimension
		add_regions(OPEN)
		await synchronized()
		var cases: Array[Array] = []
		for retarget: int in [Player.Retarget.ON_A_TIMER, Player.Retarget.EVERY_FRAME]:
			for finished_check: int in 3:
				cases.append(
					add_players(
						Vector3.ZERO, {"retarget": retarget, "finished_check": finished_check}
					)
				)
		for frame: int in 400:
			for players: Array[Player] in cases:
				for player: Player in players:
					player.target = at(Vector3(8, 0, 0).rotated(Vector3.UP, frame / 170.0))
			await frames(1)
		for players: Array[Player] in cases:
			check_same(places(players), "place")
			check_same([players[0].story, players[1].story], "story")
		await clear()


func test_a_handler_may_set_the_next_target() -> void:
	add_regions(OPEN)
	await synchronized()
	var players: Array[Player] = add_players(Vector3.ZERO, {"target": Vector3(3, 0, 0)})
	for player: Player in players:
		player.agent.navigation_finished.connect(
			func() -> void:
				player.agent.target_position = player.agent.target_position.rotated(Vector3.UP, 2)
		)
	await seconds(6.0)
	check(players[0].story.count(&"target_reached") > 4, "it patrols")
	check_same([players[0].story, players[1].story], "story")
	check_same(places(players), "place")


func _compare_all() -> void:
	await add_yard()
	var cases: Dictionary = {}
	for trip: String in TRIPS:
		for style: int in 36:
			var settings: Dictionary = {
				"target": at(TRIPS[trip][1]),
				"retarget": style % 3,
				"finished_check": floori(style / 3.0) % 3,
				"is_character": style >= 18,
			}
			var properties: Dictionary = {
				"avoidance_enabled": style % 18 >= 9,
				"target_desired_distance": TRIPS[trip][2] * metre
			}
			if is_3d:
				properties.path_height_offset = TRIPS[trip][3]
			cases["%s trip with %s %s" % [trip, settings, properties]] = add_players(
				TRIPS[trip][0], settings, properties
			)
	var gaps: Dictionary = {}
	for frame: int in 330:
		await frames(1)
		for title: String in cases:
			var both: Array = places(cases[title])
			gaps[title] = maxf(gaps.get(title, 0.0), both[0].distance_to(both[1]))
	for title: String in cases:
		_judge(cases[title], title, gaps[title] / metre)


func _judge(players: Array[Player], title: String, gap: float) -> void:
	if title.begins_with("over the link") and players[0].retarget != Player.Retarget.ONCE:
		# A new search sends Godot's agent back from the middle of a link. Wayfold's goes on.
		check_near(
			players[1].body.position, players[1].target, 1.01 * metre, "the end of the " + title
		)
		return
	var is_bent: bool = title.begins_with("round")
	var lead: int = 8 if is_bent else int(players[0].agent.avoidance_enabled)
	var allowed: float = CORNER_GAP if is_bent else maxf(lead * STRIDE, 0.01)
	check(gap <= allowed, "they part by %.2f m on the %s" % [gap, title])
	for method: StringName in [
		&"is_navigation_finished", &"is_target_reached", &"is_target_reachable"
	]:
		check_same(ask(players, method), "%s after the %s" % [method, title])
	check_same(ask(players, &"get_final_position"), "final position on the " + title)
	check_same([players[0].links.size(), players[1].links.size()], "links on the " + title)
	var delay: int = absi(players[0].finish_frame - players[1].finish_frame)
	check(delay <= lead, "they finish %d frames apart on the %s" % [delay, title])
	# One that finishes sooner does so again for each target that is set meanwhile.
	var extra: int = 0 if players[0].retarget == Player.Retarget.ONCE else lead
	for name_of_signal: StringName in Player.SIGNALS:
		var counts: Array = players.map(
			func(player: Player) -> int: return player.story.count(name_of_signal)
		)
		check(
			absi(counts[0] - counts[1]) <= extra,
			"%s comes %s times on the %s" % [name_of_signal, counts, title]
		)
	if extra == 0:
		check(players[0].story == players[1].story, "the signals are in order on the " + title)
