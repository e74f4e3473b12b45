extends "res://tests/suite.gd"
## Time, and nodes that come and go. Any error or leak that Godot prints fails these.

const KINDS: Array[String] = ["Obstacle", "AreaVolume", "Link", "Swarm", "Steering", "DebugDraw"]


class Watcher:
	extends Node3D

	var on_move: Callable = func() -> void: pass

	func _init() -> void:
		set_notify_local_transform(true)

	func _notification(what: int) -> void:
		if what == NOTIFICATION_LOCAL_TRANSFORM_CHANGED:
			on_move.call()


func test_pause_holds_agents_and_they_go_on_at_speed() -> void:
	await baked(add_floor_3d(40.0))
	var agent: WayfoldAgent3D = add_agent(Vector3(-15, 0, 0))
	agent.target_position = Vector3(15, 0, 0)
	await seconds(1.0)
	get_tree().paused = true
	var rest: Vector3 = place_of(agent)
	await seconds(1.0)
	check_equal(place_of(agent), rest, "its place")
	get_tree().paused = false
	await frames(1)
	check_near(place_of(agent).x - rest.x, 3.5 / 60.0, 0.001, "its first stride")


func test_process_modes_decide_who_moves() -> void:
	await baked(add_floor_3d(40.0))
	var agents: Array[WayfoldAgent3D] = []
	for mode: ProcessMode in [PROCESS_MODE_INHERIT, PROCESS_MODE_ALWAYS, PROCESS_MODE_DISABLED]:
		agents.append(add_agent(Vector3(0, 0, 3 * agents.size()), {"process_mode": mode}))
		agents[-1].target_position = place_of(agents[-1]) + Vector3(5, 0, 0)
	var has_moved: Callable = func(agent: Node) -> bool: return place_of(agent).x > 0.01
	get_tree().paused = true
	await seconds(0.5)
	check_equal(agents.map(has_moved), [false, true, false], "who has moved in the pause")
	get_tree().paused = false
	await seconds(0.5)
	check_equal(agents.map(has_moved), [true, true, false], "who has moved after it")
	agents[2].process_mode = PROCESS_MODE_INHERIT
	await until(agents[2].is_target_reached, 2.0, "the last arrives")


func test_a_bake_ends_during_a_pause() -> void:
	get_tree().paused = true
	var surface: WayfoldSurface2D = add_floor_2d()
	await baked(surface)
	check(surface.is_baked(), "it is baked")


func test_the_time_scale_sets_the_pace() -> void:
	await baked(add_floor_3d(80.0))
	var agent: WayfoldAgent3D = add_agent(Vector3(-35, 0, 0))
	agent.target_position = Vector3(35, 0, 0)
	await seconds(0.5)
	for scale: float in [1.0, 0.25, 0.0, 4.0]:
		Engine.time_scale = scale
		await frames(2)
		var start: float = place_of(agent).x
		await frames(60)
		check_near(place_of(agent).x - start, 3.5 * scale, 0.02, "the way gone at %s" % scale)


func test_nodes_can_be_freed_in_any_order_at_any_time() -> void:
	for attempt: int in 24:
		var nodes: Array = _add_everything(attempt % 2 == 0)
		if attempt % 3 == 0:
			await baked(nodes[0])
		nodes.shuffle()
		for node: Variant in nodes:
			await frames(randi() % 3)
			if is_instance_valid(node) and randi() % 2:
				node.free()
			elif is_instance_valid(node):
				node.queue_free()
		await frames(2)
		check_equal(get_child_count(), 0, "the nodes that are left")
	await _check_that_all_is_well()


func test_a_surface_can_be_freed_in_the_middle_of_a_bake() -> void:
	for wait: int in 4:
		var surface: WayfoldSurface3D = add_floor_3d(900.0)
		await frames(wait + 1)
		check(surface.is_baking(), "it is baking")
		surface.free()
	await _check_that_all_is_well()


func test_a_level_that_leaves_the_tree_and_returns_goes_on() -> void:
	var nodes: Array = _add_everything(true)
	await baked(nodes[0])
	var agent: WayfoldAgent3D = nodes[1]
	await frames(10)
	var parent: Node = get_parent()
	parent.remove_child(self)
	parent.add_child(self)
	check(nodes[0].is_baked(), "the surface has its navmesh at once")
	await until(agent.is_target_reached, 8.0, "the agent arrives")


func test_a_scene_can_be_reloaded_and_changed() -> void:
	var tree: SceneTree = get_tree()
	tree.change_scene_to_file("res://demos/chase/chase.tscn")
	for wait: int in [2, 2, 3, 30]:
		await frames(wait)
		check_equal(tree.reload_current_scene(), OK, "reloading")
	await frames(2)
	await baked(tree.current_scene.get_node("Surface"))
	tree.change_scene_to_file("res://demos/tile_map/tile_map.tscn")
	await frames(5)
	tree.unload_current_scene()
	await _check_that_all_is_well()


func test_a_baked_level_can_be_loaded_and_instantiated_on_other_threads() -> void:
	var level: Node = add(load("res://demos/chase/chase.tscn").instantiate())
	await baked(level.get_node("Surface"))
	var packed: PackedScene = PackedScene.new()
	packed.pack(level)
	ResourceSaver.save(packed, "user://level.scn")
	level.free()
	ResourceLoader.load_threaded_request("user://level.scn")
	await eventually(
		func() -> bool:
			var status: int = ResourceLoader.load_threaded_get_status("user://level.scn")
			return status != ResourceLoader.THREAD_LOAD_IN_PROGRESS,
		"the level is loaded"
	)
	packed = ResourceLoader.load_threaded_get("user://level.scn")
	var thread: Thread = Thread.new()
	thread.start(packed.instantiate)
	level = add(thread.wait_to_finish())
	check(level.get_node("Surface").is_baked(), "it has its navmesh at once")
	await until(level.has_shown_itself, 30.0, "the chase is on")


func test_handlers_may_free_anything_and_give_orders() -> void:
	var surface: WayfoldSurface3D = add_floor_3d()
	var first: WayfoldAgent3D = add_agent(Vector3.ZERO)
	var second: WayfoldAgent3D = add_agent(Vector3(0, 0, 3))
	var third: WayfoldAgent3D = add_agent(Vector3(0, 0, 6))
	await baked(surface)
	for agent: WayfoldAgent3D in [first, second, third]:
		agent.target_position = place_of(agent) + Vector3.RIGHT
	first.target_reached.connect(second.get_parent().free, CONNECT_ONE_SHOT)
	third.target_reached.connect(
		third.set_target_position.bind(Vector3(-4, 0, 6)), CONNECT_ONE_SHOT
	)
	await until(func() -> bool: return place_of(third).x < -3.8, 4.0, "the third goes on")
	check(not is_instance_valid(second), "the second is gone")
	surface.bake_finished.connect(surface.queue_free)
	surface.bake()
	var id: int = surface.get_instance_id()
	await eventually(func() -> bool: return not is_instance_id_valid(id), "the surface goes")


func test_a_body_that_is_notified_of_its_moves_may_call_its_mover_and_leave() -> void:
	await baked(add_floor_3d())
	var walker: Watcher = add(Watcher.new())
	var agent: WayfoldAgent3D = add(WayfoldAgent3D.new(), {"move_parent": true}, walker)
	walker.on_move = func() -> void:
		agent.max_speed = 2.0
		agent.target_position = Vector3(8, 0, 0)
		if walker.position.x > 2.0 and walker.is_inside_tree():
			remove_child(walker)
	agent.warp(Vector3(1, 0, 0))
	check_equal(agent.max_speed, 2.0, "the speed that the warp led to")
	await until(func() -> bool: return not walker.is_inside_tree(), 2.0, "it leaves")
	walker.on_move = func() -> void: pass
	add_child(walker)
	await until(agent.is_target_reached, 4.0, "it goes on when it is back")

	var steering: WayfoldSteering3D = add(WayfoldSteering3D.new(), {"target_position": Vector3.ONE})
	var steered: Watcher = add(Watcher.new(), {}, steering)
	steered.on_move = func() -> void: steering.max_speed = 1.0
	await frames(2)
	check_equal(steering.max_speed, 1.0, "the speed that a steered child set")


func test_a_script_on_an_agent_may_override_its_callbacks() -> void:
	var script: GDScript = GDScript.new()
	script.source_code = "extends WayfoldAgent3D\n"
	for callback: String in ["_ready()", "_enter_tree()", "_notification(_what: int)"]:
		script.source_code += "func %s -> void: pass\n" % callback
	script.reload()
	await baked(add_floor_3d())
	var agent: WayfoldAgent3D = add(script.new(), {"move_parent": true}, add(Node3D.new()))
	await walk(agent, Vector3(5, 0, 0), 2.0)


func test_a_duplicate_has_the_settings_and_its_own_life() -> void:
	await baked(add_floor_3d())
	var agent: WayfoldAgent3D = add_agent(Vector3.ZERO, {"debug_enabled": true})
	await frames(2)
	var copy: Node3D = add(agent.get_parent().duplicate())
	await walk(copy.get_child(0), Vector3(5, 0, 0), 2.0)
	check_equal(
		[place_of(agent), copy.get_child(0).get_child_count(true)], [Vector3.ZERO, 0], "all"
	)


func test_the_debug_drawing_shows_the_topics_that_are_chosen() -> void:
	await baked(add_floor_2d())
	var drawing: WayfoldDebugDraw2D = add(WayfoldDebugDraw2D.new())
	add_agent(Vector2.ZERO).target_position = Vector2(150, 0)
	add(Node2D.new(), {}, add(WayfoldSteering2D.new(), {"weight_feelers": 1.0}))
	var counts: Dictionary = {drawing.TOPIC_PATHS: 1, drawing.TOPIC_FEELERS: 7, 0: 0}
	for topic: int in counts:
		drawing.topics = topic
		await frames(3)
		check_equal(drawing.get_line_count(), counts[topic], "the lines of topic %d" % topic)


## A surface, an agent on its way, a chaser and one node of each other kind.
func _add_everything(is_solid: bool) -> Array:
	var unit: Variant = Vector3.RIGHT
	var nodes: Array = []
	if is_solid:
		nodes.append(add_floor_3d(30.0, {"show_in_game": true}))
	else:
		unit = Vector2.RIGHT * 20.0
		nodes.append(add_floor_2d(600.0, {"show_in_game": true}))
	var agent: Node = add_agent(unit * -6.0, {"debug_enabled": true, "avoidance_enabled": true})
	var chaser: Node = add_agent(unit * -9.0, {"move_parent": false, "avoidance_enabled": true})
	agent.target_position = unit * 6.0
	chaser.chase(agent)
	nodes.append_array([agent, chaser, agent.get_parent(), chaser.get_parent()])
	for kind: String in KINDS:
		var node: Node = ClassDB.instantiate("Wayfold%s%s" % [kind, "3D" if is_solid else "2D"])
		nodes.append(add(node, {}, nodes[0] if randi() % 2 else self))
		if kind == "Swarm":
			node.multimesh = MultiMesh.new()
			node.spawn([unit * -12.0])
			node.chase(agent)
	return nodes


func _check_that_all_is_well() -> void:
	await baked(add_floor_3d())
	await walk(add_agent(Vector3.ZERO), Vector3(3, 0, 0), 2.0)
