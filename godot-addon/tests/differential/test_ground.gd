extends "res://tests/differential/twin_suite.gd"
## Regions, links, tiles and the server's queries, beside Godot's own.

const Tiles: GDScript = preload("res://tests/tiles.gd")
const ROOM: Array[Rect2] = [Rect2(-5, -5, 10, 10)]


func test_regions_join_come_move_and_go() -> void:
	for dimension: bool in [true, false]:
		is_3d = dimension
		var first: Array[Node] = add_regions(ROOM)
		var second: Array[Node] = add_regions(ROOM, {"position": at(Vector3(10, 0, 0))})
		check_same([second[0].get_bounds().end, second[1].get_bounds().end], "bounds")
		var changes: Array[Array] = record(servers[1], &"map_changed")
		var edits: Array[Array] = [
			[&"enabled", true],
			[&"use_edge_connections", false],
			[&"position", at(Vector3(10.04, 0, 0))],
			[&"use_edge_connections", true],
			[&"position", at(Vector3(11, 0, 0))],
			[&"position", at(Vector3(15, 0, 0))],
			[&"scale", at(Vector3(2, 1, 1)) / metre],
			[&"enabled", false],
		]
		for edit: Array in edits:
			var earlier: Array = [changes.size(), servers[1].map_get_iteration_id(map)]
			assign(second + (first if edit[0] == &"use_edge_connections" else []), edit[0], edit[1])
			await synchronized()
			check_same(_ends(Vector3.ZERO, Vector3(13, 0, 0)), "path's end after %s" % [edit])
			check(changes.size() > earlier[0], "map_changed has come")
			check(servers[1].map_get_iteration_id(map) > earlier[1], "the iteration is new")
		await clear()
		check_equal(servers[1].map_get_iteration_id(map), 0, "the iteration with no ground")


func test_costs_and_layers_choose_the_same_way() -> void:
	# A ring of ground, whose near side is a region of its own, and a link across it.
	add_regions(
		[
			Rect2(0, 0, 2, 2),
			Rect2(0, 2, 2, 6),
			Rect2(0, 8, 2, 2),
			Rect2(2, 8, 6, 2),
			Rect2(8, 8, 2, 2),
			Rect2(8, 2, 2, 6),
			Rect2(8, 0, 2, 2)
		],
		{"navigation_layers": 3}
	)
	var near: Array[Node] = add_regions([Rect2(2, 0, 6, 2)])
	var links: Array[Node] = add_links(Vector3(1.9, 0, 5), Vector3(8.1, 0, 5), {"enabled": false})
	# What changes, the layers that are asked for, and how far the way then swings out.
	var edits: Array[Array] = [
		[near, &"travel_cost", 1.0, 1, 1],
		[near, &"travel_cost", 20.0, 1, 8],
		[near, &"travel_cost", 1.0, 2, 8],
		[near, &"enter_cost", 100.0, 1, 8],
		[near, &"enter_cost", 0.0, 1, 1],
		[near, &"travel_cost", 20.0, 1, 8],
		[links, &"enabled", true, 1, 5],
		[links, &"navigation_layers", 6, 1, 8],
		[links, &"navigation_layers", 6, 2, 5],
		[links, &"enter_cost", 100.0, 2, 8],
		[links, &"enter_cost", 0.0, 2, 5],
		[links, &"travel_cost", 20.0, 2, 8],
	]
	for edit: Array in edits:
		assign(edit[0], edit[1], edit[2])
		await synchronized()
		var paths: Array = ask_servers(
			&"map_get_path", [Vector3(1, 0, 1), Vector3(9, 0, 1), true, edit[3]]
		)
		# Godot's search does not find the cheapest way here when the cost is for entering.
		for path: PackedVector3Array in paths.slice(int(edit[1] == &"enter_cost")):
			var depths: Array = Array(path).map(func(point: Vector3) -> int: return roundi(point.z))
			check_equal(depths.max(), edit[4], "the swing after %s %s" % [edit.slice(1), path])


func test_queries_on_sloping_ground_agree() -> void:
	var flat: Array[Node] = add_regions(YARD)
	var tilted: Array[Node] = add_regions(
		ROOM, {"position": Vector3(-20, 3, 0), "rotation": Vector3(0.3, 0.5, 0)}
	)
	await synchronized()
	for draw: int in 150:
		var point: Vector3 = Vector3(randf_range(-30, 30), randf_range(1, 9), randf_range(-15, 30))
		var other: Vector3 = Vector3(randf_range(-30, 30), randf_range(-9, 3), randf_range(-15, 30))
		var owners: Array = ask_servers(&"map_get_closest_point_owner", [point])
		var is_flat: bool = owners[0] == flat[0].get_rid()
		var nearest: Array = ask_servers(&"map_get_closest_point", [point])
		if is_flat and owners[1] == flat[1]:
			check_same(nearest, "closest point to %s" % point)
		# Above a slope, Wayfold's is straight below and Godot's is square to the slope.
		var gaps: Array = nearest.map(point.distance_to)
		check(gaps[1] <= 1.1 * gaps[0] + 0.01, "the distances to %s are %s" % [point, gaps])
		check(
			owners[1] == (flat if is_flat else tilted)[1] or gaps[1] > gaps[0] + 0.01, "the owner"
		)
		if owners[1] == (flat if is_flat else tilted)[1]:
			var normals: Array = ask_servers(&"map_get_closest_point_normal", [point])
			check_same([normals[0].normalized() * signf(normals[0].y), normals[1]], "normal")
		for must_hit: bool in [false, true]:
			var hits: Array = ask_servers(
				&"map_get_closest_point_to_segment", [point, other, must_hit]
			)
			var distance: Callable = func(hit: Vector3) -> float:
				return hit.distance_to(Geometry3D.get_closest_point_to_segment(hit, point, other))
			check_same(
				hits if must_hit else hits.map(distance),
				"point for %s to %s" % [point, other],
				0.05
			)


func test_paths_are_no_longer_than_godots_and_random_points_keep_to_their_layers() -> void:
	for dimension: bool in [true, false]:
		is_3d = dimension
		add_regions([Rect2(30, 30, 5, 5)], {"navigation_layers": 2})
		await add_yard()
		for draw: int in 60:
			var ends: Array = [0, 1].map(
				func(_end: int) -> Variant: return servers[1].map_get_random_point(map, 1, true)
			)
			check_same([ends[0], servers[0].map_get_closest_point(map, ends[0])], "random point")
			check(ends[0].x < 25 * metre, "%s is on layer 1" % ends[0])
			var paths: Array = ask_servers(&"map_get_path", ends + [true])
			if paths[0][-1].distance_to(ends[1]) < 0.01:
				check_same([paths[0][-1], paths[1][-1]], "end")
				check(length_of(paths[1]) <= length_of(paths[0]) + 0.01 * metre, "its length")
			else:
				check(
					(
						paths[1][-1].distance_to(ends[1])
						<= paths[0][-1].distance_to(ends[1]) + 0.01 * metre
					),
					"it ends as near"
				)
		var parameters: Object = create("NavigationPathQueryParameters")
		parameters.map = map
		parameters.start_position = at(Vector3(5, 0, 0))
		parameters.target_position = at(Vector3(20, 0, 0))
		var results: Array = [
			create("NavigationPathQueryResult"), create("NavigationPathQueryResult")
		]
		for side: int in 2:
			servers[side].query_path(parameters, results[side])
		check_same([results[0].path, results[1].path], "queried path")
		await clear()


func test_a_region_is_baked_by_godots_baker() -> void:
	var regions: Array[Node] = add_twins("Region", {})
	for on_thread: bool in [false, true]:
		var finishes: Array[Array] = record(regions[1], &"bake_finished")
		for region: Node in regions:
			region.navigation_mesh = region.navigation_mesh if on_thread else NavigationMesh.new()
			add_box(region, Vector3(10 * int(on_thread), -0.5, 0), Vector3(10, 1, 10))
			region.bake_navigation_mesh(on_thread)
		await eventually(
			func() -> bool: return finishes.size() == 1 and not regions[0].is_baking(),
			"the bakes end"
		)
		await synchronized()
		check_same(_ends(Vector3.ZERO, Vector3(30, 0, 0)), "path's end")


func test_a_bake_cuts_out_the_same_obstacle() -> void:
	is_3d = false
	var regions: Array[Node] = add_twins("Region", {})
	var cut: Dictionary = {"radius": 30.0, "affect_navigation_mesh": true}
	add(NavigationObstacle2D.new(), cut, regions[0])
	var round_one: Dictionary = {"shape": WayfoldObstacle2D.SHAPE_ROUND, "carve": false}
	add(WayfoldObstacle2D.new(), cut.merged(round_one), regions[1])
	var results: Array[Array] = []
	for side: int in 2:
		var polygon: NavigationPolygon = NavigationPolygon.new()
		polygon.add_outline(polygons(ROOM).vertices)
		regions[side].navigation_polygon = polygon
		regions[side].bake_navigation_polygon(false)
		var geometry: Resource = create("NavigationMeshSourceGeometryData")
		var calls: Array = []
		servers[side].parse_source_geometry_data(
			polygon, geometry, regions[side], calls.append.bind(1)
		)
		results.append([polygon.vertices, geometry.get_projected_obstructions(), calls])
	check_equal(results[1], results[0], "the bake, the geometry and the callbacks")
	check_equal(results[1][1].size(), 1, "the number of obstructions")
	check_equal(regions[1].get_child(0).get_child_count(true), 0, "what is left under the obstacle")


func test_tiles_are_followed_as_godot_follows_them() -> void:
	is_3d = false
	for kind: String in ["TileMapLayer", "TileMapLayer with a script", "TileMap"]:
		var node: Node = add(
			ClassDB.instantiate(kind.get_slice(" ", 0)), {"tile_set": Tiles.create(16, true)}
		)
		if "script" in kind:
			node.set_script(Tiles.plain_script())
		var set_cell: Callable = func(cell: Vector2i, tile: Vector2i) -> void:
			node.callv(&"set_cell", ([0] if kind == "TileMap" else []) + [cell, 0, tile])
		for index: int in 40 * 3:
			set_cell.call(
				Vector2i(index % 40, floori(index / 40.0)),
				Tiles.WALL if index % 40 == 16 else Tiles.FLOOR
			)
		add(WayfoldTileRegion2D.new(), {}, node)
		add_regions([Rect2(32, 0, 5, 0.8)])
		for tile: Vector2i in [Tiles.WALL, Tiles.FLOOR, Tiles.WALL]:
			set_cell.call(Vector2i(16, 0), tile)
			await synchronized()
			var ends: Array = _ends(Vector3(1, 0, 0.4), Vector3(35, 0, 0.4))
			check_same(ends, "path's end on a %s" % kind)
			check_equal(ends[1].x > 690, tile == Tiles.FLOOR, "whether the way is open")
		await clear()


func test_edge_centered_paths_agree() -> void:
	for dimension: bool in [true, false]:
		is_3d = dimension
		await add_yard()
		# Round the wall, and then over the link.
		var ends: Array = [at(Vector3(-4, 0, 1)), at(Vector3(20, 0, 1))]
		var players: Array[Player] = add_players(
			Vector3(-4, 0, 1), {"target": ends[1]}, {"path_postprocessing": 1}
		)
		await seconds(12.0)
		check_equal(ask(players, &"is_target_reached"), [true, true], "who has arrived")
		check_same([players[0].story, players[1].story], "story")
		check_equal(players[1].links.size(), 1, "the number of links")
		var path: Variant = servers[1].map_get_path(map, ends[0], ends[1], false)
		check_same([path, players[1].agent.get_current_navigation_path()], "agent's path")
		for middle: Vector3 in [Vector3(-5.5, 0, 5), Vector3(-1, 0, 7.5), Vector3(1, 0, 7.5)]:
			check(at(middle) in servers[0].map_get_path(map, ends[0], ends[1], false), "Godot's")
			check(at(middle) in path, "%s has %s" % [path, at(middle)])
		await clear()


## Tiles reach right up to their walls, so games choose this to keep bodies from catching on them.
func test_a_square_body_gets_round_tiles_on_an_edge_centered_path() -> void:
	is_3d = false
	var layer: TileMapLayer = add(TileMapLayer.new(), {"tile_set": Tiles.create(20, true)})
	for index: int in 40 * 5:
		var cell: Vector2i = Vector2i(index % 40, floori(index / 40.0))
		var is_wall: bool = cell.x % 2 == 1 and cell.y != (0 if cell.x % 4 == 1 else 4)
		layer.set_cell(cell, 0, Tiles.WALL if is_wall else Tiles.FLOOR)
	add(WayfoldTileRegion2D.new(), {}, layer)
	await synchronized()
	var ends: Array = [Vector3(12.5, 0, 2.5), Vector3(20.5, 0, 2.5)]
	check_same(ask_servers(&"map_get_path", ends.map(at) + [false]), "path")
	var square: RectangleShape2D = RectangleShape2D.new()
	square.size = Vector2(12, 12)
	for retarget: int in 3:
		var players: Array[Player] = add_players(
			ends[0],
			{"target": at(ends[1]), "is_character": true, "retarget": retarget},
			{"path_postprocessing": 1, "path_desired_distance": 3.0}
		)
		for player: Player in players:
			player.body.collision_layer = 0
			player.body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
			add(CollisionShape2D.new(), {"shape": square}, player.body)
		await seconds(8.0)
		check_equal(ask(players, &"is_target_reached"), [true, true], "who has arrived")
		check_same(places(players), "place", 0.1)


func _ends(from: Vector3, to: Vector3) -> Array:
	var paths: Array = ask_servers(&"map_get_path", [at(from), at(to), true])
	return [paths[0][-1], paths[1][-1]]
