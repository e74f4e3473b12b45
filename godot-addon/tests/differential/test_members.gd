extends "res://tests/differential/twin_suite.gd"
## What the porting page says of each member, shown on both agents.

const GUIDE: String = "res://../docs/godot-porting.md"
const LEFT: Vector3 = Vector3(-4, 0, 1)
const RIGHT: Vector3 = Vector3(4, 0, 1)


func test_each_member_in_the_porting_page_is_compared_here() -> void:
	var tests: String = ""
	for file: String in DirAccess.get_files_at("res://tests/differential"):
		tests += FileAccess.get_file_as_string("res://tests/differential".path_join(file))
	var guide: String = FileAccess.get_file_as_string(ProjectSettings.globalize_path(GUIDE))
	for line: String in guide.get_slice("## Regions, links and the server", 1).split("\n"):
		for found: RegExMatch in RegEx.create_from_string("`(\\w+)`").search_all(
			line.get_slice("|", 1)
		):
			var member: String = found.get_string(1)
			if line.begins_with("| "):
				check(RegEx.create_from_string("\\b%s\\b" % member).search(tests) != null, member)


func test_an_infinite_target_stops_a_script() -> void:
	await add_yard()
	var players: Array[Player] = add_players(LEFT)
	for target: Vector3 in [RIGHT, Vector3.INF]:
		assign(players, &"target_position", target)
		ask(players, &"get_next_path_position")
		await frames(1)
	check_same(ask(players, &"get_next_path_position"), "next position")
	check_equal(ask(players, &"get_target_position"), [Vector3.INF, Vector3.INF], "the targets")
	check(players[1].agent.is_navigation_finished(), "Wayfold's has finished")


func test_only_godots_target_is_duplicated() -> void:
	var players: Array[Player] = add_players(LEFT, {}, {"target_position": RIGHT})
	var copies: Array = ask(players, &"duplicate")
	check_equal(
		[copies[0].target_position, copies[1].target_position], [RIGHT, Vector3.ZERO], "targets"
	)
	for copy: Node in copies:
		copy.free()


func test_only_wayfolds_agent_goes_on_with_no_calls() -> void:
	await add_yard()
	var players: Array[Player] = add_players(LEFT, {}, {"target_position": LEFT})
	await frames(3)
	check_equal([players[0].story, players[1].story], [[], Player.SIGNALS], "the stories")


func test_only_wayfolds_agent_sets_off_again_when_a_way_opens() -> void:
	add_regions(YARD)
	var links: Array[Node] = add_links(Vector3(9.5, 0, 0), Vector3(16.5, 0, 0), {"enabled": false})
	await synchronized()
	var players: Array[Player] = add_players(Vector3(7, 0, 0), {"target": Vector3(20, 0, 0)})
	await seconds(1.0)
	check_same(places(players), "place at the closed link")
	assign(links, &"enabled", true)
	await seconds(3.5)
	check_equal(ask(players, &"is_target_reached"), [false, true], "the arrivals")


func test_only_wayfolds_agent_keeps_a_target_that_is_set_in_target_reached() -> void:
	await add_yard()
	var players: Array[Player] = add_players(LEFT, {"target": LEFT})
	for player: Player in players:
		player.agent.target_reached.connect(
			player.agent.set_target_position.bind(RIGHT), CONNECT_ONE_SHOT
		)
	await seconds(4.0)
	check(places(players)[0] == LEFT and places(players)[1].x > 3.0, "the places")


func test_only_wayfolds_agent_arrives_when_gravity_holds_the_body_too_high() -> void:
	await add_yard()
	var style: Dictionary = {"target": RIGHT, "is_level": true}
	var players: Array[Player] = add_players(LEFT + Vector3.UP * 1.2, style)
	await seconds(4.0)
	check_equal(ask(players, &"is_target_reached"), [false, true], "the arrivals")


func test_only_wayfolds_agent_leads_a_body_round_a_thin_wall() -> void:
	add_regions(
		[
			Rect2(-5, -10, 4.4375, 10.5),
			Rect2(-5, 0.5, 4.4375, 4),
			Rect2(-0.5625, 0.5, 1.125, 4),
			Rect2(0.5625, 0.5, 4, 4),
			Rect2(0.5625, -10, 4, 10.5)
		]
	)
	add_box(self, Vector3(0, 0, -5), Vector3(0.1, 4, 10))
	await synchronized()
	for retarget: int in 3:
		var style: Dictionary = {
			"target": Vector3(0.6, 0, -6), "is_character": true, "retarget": retarget
		}
		var players: Array[Player] = add_players(
			Vector3(-0.6, 0, -3), style, {"path_desired_distance": 1.5}
		)
		for player: Player in players:
			player.body.collision_layer = 0
			add(CollisionShape3D.new(), {"shape": SphereShape3D.new()}, player.body)
		await seconds(5.0)
		check_equal(ask(players, &"is_target_reached"), [false, true], "the arrivals")


func test_a_height_offset_that_suits_godots_bake_suits_wayfolds() -> void:
	var surface: WayfoldSurface3D = add(WayfoldSurface3D.new())
	var region: NavigationRegion3D = add(
		NavigationRegion3D.new(), {"navigation_mesh": NavigationMesh.new()}
	)
	for parent: Node in [surface, region]:
		for x: float in [0, 18]:
			add_box(parent, Vector3(x, -0.5, 0), Vector3(10, 1, 10))
	add_links(Vector3(4, 0.3, 0), Vector3(14.5, 0.3, 0))
	region.bake_navigation_mesh(false)
	await synchronized()
	var style: Dictionary = {"target": Vector3(18, 1, 0), "is_character": true}
	var players: Array[Player] = add_players(Vector3.UP, style, {"path_height_offset": -0.5})
	for player: Player in players:
		player.body.collision_layer = 0
		add(CollisionShape3D.new(), {"shape": CapsuleShape3D.new()}, player.body)
	await seconds(2.0)
	check_same(places(players), "place over the pit")
	await seconds(3.0)
	check_equal(ask(players, &"is_target_reached"), [true, true], "the arrivals")
	var paths: Array = ask(players, &"get_current_navigation_path")
	check_equal(
		[paths[0][0].y, paths[1][0].y], [0.5, 0.0], "the heights of the paths, with no offset"
	)


func test_details_and_results_have_the_same_keys_and_values() -> void:
	for flags: int in 16:
		is_3d = flags < 8
		var regions: Array[Node] = add_regions([YARD[4], YARD[5]])
		var links: Array[Node] = add_links(Vector3(9.5, 0, 0), Vector3(16.5, 0, 0))
		await synchronized()
		var style: Dictionary = {"target": at(Vector3(20, 0, 0)), "speed": 30 * metre}
		var players: Array[Player] = add_players(
			Vector3(5, 0, 0), style, {"path_metadata_flags": flags % 8}
		)
		await seconds(0.7)
		var results: Array = ask(players, &"get_current_navigation_result")
		for property: String in ["path", "path_length", "path_types"]:
			check_same([results[0].get(property), results[1].get(property)], property)
		check_same([players[0].waypoints.size(), players[1].waypoints.size()], "waypoints")
		for index: int in players[0].waypoints.size():
			var details: Array = [players[0].waypoints[index], players[1].waypoints[index]]
			for key: String in details[0]:
				var values: Array = [details[0][key], details[1].get(key)]
				if key == "owner":
					check(values in [regions, links], "the owners match")
				elif key == "rid":
					check_equal([values[0].is_valid(), values[1].is_valid()], [true, false], "RIDs")
				else:
					check_same(values, "%s of waypoint %d" % [key, index])
		# Godot's agent needs the types to tell a link.
		check_equal(
			[players[0].links.size(), players[1].links.size()], [flags % 2, 1], "link_reached"
		)
		await clear()


func test_layers_open_the_same_ground() -> void:
	add_regions([Rect2(0, 0, 5, 5)])
	add_regions([Rect2(5, 0, 5, 5)], {"navigation_layers": 0b110})
	await synchronized()
	var players: Array[Player] = add_players(
		Vector3(1, 0, 1), {}, {"target_position": Vector3(9, 0, 1)}
	)
	for change: Array in [[2, true], [2, false], [3, true], [3, false], [32, true]]:
		ask(players, &"set_navigation_layer_value", change)
		for method: StringName in [
			&"is_target_reachable", &"get_final_position", &"get_navigation_layers"
		]:
			check_same(ask(players, method), "%s after %s" % [method, change])
		check_same(ask(players, &"get_navigation_layer_value", [change[0]]), "layer value")
		ask(players, &"set_avoidance_layer_value", change)
		ask(players, &"set_avoidance_mask_value", change)
		check_same(ask(players, &"get_avoidance_layer_value", [change[0]]), "avoidance layer")
		check_same(ask(players, &"get_avoidance_mask_value", [change[0]]), "avoidance mask")


func test_layers_count_for_a_target_that_is_set_in_the_same_frame() -> void:
	add_regions([Rect2(-9, -9, 9, 18)], {"navigation_layers": 3})
	add_regions([Rect2(0, -9, 9, 18)], {"navigation_layers": 2})
	await synchronized()
	var players: Array[Player] = add_players(LEFT)
	for layers: int in [1, 2, 1]:
		await frames(3)
		assign(players, &"navigation_layers", layers)
		assign(players, &"target_position", RIGHT)
		check_equal(ask(players, &"is_target_reachable"), [layers == 2, layers == 2], "reachable")


func test_maps_keep_regions_apart() -> void:
	add_regions([Rect2(0, 0, 5, 5)])
	var air: Array[Node] = add_regions(OPEN, {"position": Vector3.UP})
	var own: RID = NavigationServer3D.map_create()
	NavigationServer3D.map_set_active(own, true)
	NavigationServer3D.map_set_use_async_iterations(own, false)
	for region: Node in air:
		region.set_navigation_map(own)
	await synchronized()
	var players: Array[Player] = add_players(Vector3(1, 1, 1))
	check_same(ask(players, &"get_navigation_map"), "map")
	check_equal(
		ask(players, &"get_rid").map(func(rid: RID) -> bool: return rid.is_valid()),
		[true, false],
		"RIDs"
	)
	for wanted: RID in [map, own, map]:
		ask(players, &"set_navigation_map", [wanted])
		assign(players, &"target_position", Vector3(15, 1, 1))
		check_same(ask(players, &"get_final_position"), "final position")
		var points: Array = []
		for server: Object in servers:
			points.append(server.map_get_closest_point(wanted, Vector3.ONE * 9))
		check_same(points, "closest point")
	await clear()
	NavigationServer3D.free_rid(own)


func test_safe_velocities_are_the_same_with_nobody_near() -> void:
	add_regions(OPEN)
	await synchronized()
	for keeps: bool in [true, false]:
		var properties: Dictionary = {
			"avoidance_enabled": true,
			"keep_y_velocity": keeps,
			"max_speed": 3.0,
			"target_position": Vector3(15, 0, 0)
		}
		var players: Array[Player] = add_players(Vector3.ZERO, {}, properties)
		var answers: Array = players.map(
			func(player: Player) -> Array: return record(player.agent, &"velocity_computed")
		)
		for wish: Vector3 in [Vector3(1, -2, 1), Vector3(-9, 0, 0), Vector3.ZERO]:
			assign(players, &"velocity", wish)
			await frames(3)
			check_same([answers[0][-1][0], answers[1][-1][0]], "answer to %s" % wish)
		ask(players, &"set_velocity_forced", [Vector3.RIGHT])
		await frames(3)
		check_equal([answers[0][-1][0].x, answers[1][-1][0].x], [0.0, 1.0], "forced velocities")


func test_agents_avoid_the_same_others() -> void:
	add_regions(OPEN)
	await synchronized()
	# What both of two that meet head on have, what only the second has, and the room that they keep.
	var cases: Array[Array] = [
		[{}, {}, 1.0],
		[{"avoidance_layers": 2}, {}, 0.0],
		[{"avoidance_layers": 2, "avoidance_mask": 2}, {}, 1.0],
		[{}, {"avoidance_mask": 2}, 1.0],
		[{}, {"avoidance_enabled": false}, 0.0],
		[{}, {"avoidance_priority": 1.0}, 1.0],
		[{}, {"radius": 1.0}, 1.5],
		[{"height": 0.5}, {}, 1.0],
	]
	for entry: Array in cases:
		var usual: Dictionary = {
			"avoidance_enabled": true, "avoidance_layers": 1, "avoidance_priority": 0.5
		}
		usual.merge(entry[0], true)
		var first: Array[Player] = add_players(
			Vector3(-4, 0, 0), {"target": Vector3(4, 0, 0)}, usual
		)
		var second: Array[Player] = add_players(
			Vector3(4, 0, 0.1), {"target": Vector3(-4, 0, 0.1)}, usual.merged(entry[1], true)
		)
		var least: Array[float] = [INF, INF]
		for frame: int in 300:
			await frames(1)
			for side: int in 2:
				least[side] = minf(
					least[side], places(first)[side].distance_to(places(second)[side])
				)
		for gap: float in least:
			check(
				gap > 0.8 * entry[2] if entry[2] else gap < 0.2,
				"the gaps %s with %s" % [least, entry]
			)
		check_equal(
			ask(first, &"is_target_reached"), [true, true], "the arrivals with %s" % [entry]
		)
		for player: Player in first + second:
			player.body.free()


func test_properties_with_no_effect_keep_their_values_and_change_no_path() -> void:
	await add_yard()
	var inert: Dictionary = {
		"pathfinding_algorithm": 0,
		"path_postprocessing": 2,
		"simplify_path": true,
		"simplify_epsilon": 9.0,
		"path_return_max_length": 2.0,
		"path_return_max_radius": 2.0,
		"path_search_max_polygons": 1,
		"path_search_max_distance": 1.0,
		"neighbor_distance": 1.0,
		"max_neighbors": 1,
		"time_horizon_agents": 3.0,
		"time_horizon_obstacles": 3.0,
		"use_3d_avoidance": true,
		"debug_enabled": true,
		"debug_use_custom": true,
		"debug_path_custom_color": Color.RED,
		"debug_path_custom_point_size": 9.0,
	}
	var plain: Array[Player] = add_players(LEFT, {"target": RIGHT})
	var changed: Array[Player] = add_players(LEFT, {"target": RIGHT}, inert)
	await seconds(2.0)
	for property: String in inert:
		check_same(ask(changed, &"get", [property]), property)
	check_equal(places(changed)[1], places(plain)[1], "the place of Wayfold's")
	check(places(changed)[0] != places(plain)[0], "they do change Godot's path")
	is_3d = false
	check_same(
		ask(
			add_players(LEFT, {}, {"debug_path_custom_line_width": 3.0}),
			&"get",
			["debug_path_custom_line_width"]
		),
		"width"
	)
