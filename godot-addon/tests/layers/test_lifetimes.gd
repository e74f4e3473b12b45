extends "layer_suite.gd"
## Every node of the layers at work together, while they are freed, removed and loaded again.

const Actor: GDScript = preload("actor.gd")
const ROUNDS: int = 8


func test_nodes_can_be_freed_in_any_order() -> void:
	await in_both(_frees_in_any_order)


func _frees_in_any_order() -> void:
	for turn: int in ROUNDS:
		var level: Node = _add_level()
		# Some rounds begin in the middle of the bake, or of the field's build.
		if turn % 2 == 0:
			await _comes_to_life(level)
		var nodes: Array = level.find_children("*", "", true, false)
		nodes.shuffle()
		for node: Variant in nodes:
			if is_instance_valid(node) and not node.get_class().begins_with("Collision"):
				node.free()
				await frames(randi() % 3)
		level.free()
	await _comes_to_life(_add_level())


func test_each_node_can_leave_the_tree_and_come_back() -> void:
	await in_both(_comes_back)


func _comes_back() -> void:
	var level: Node = _add_level()
	await _comes_to_life(level)
	for node: Node in _layer_nodes(level):
		var parent: Node = node.get_parent()
		parent.remove_child(node)
		await frames(2)
		parent.add_child(node)
		await _comes_to_life(level)


func test_the_scene_can_be_reloaded_at_any_moment() -> void:
	await in_both(_reloads)


func _reloads() -> void:
	var level: Node = _add_level()
	for node: Node in level.find_children("*", "", true, false):
		node.owner = level
	var scene: PackedScene = PackedScene.new()
	scene.pack(level)
	level.free()
	var path: String = "user://level_%s.tscn" % suffix
	ResourceSaver.save(scene, path)
	get_tree().change_scene_to_file(path)
	for turn: int in ROUNDS:
		await frames(2 + turn)
		if turn % 2 == 1:
			await _comes_to_life(get_tree().current_scene)
		get_tree().reload_current_scene()
	await frames(3)
	get_tree().unload_current_scene()


func _layer_nodes(level: Node) -> Array[Node]:
	return level.find_children("*", "", true, false).filter(
		func(node: Node) -> bool: return node.get_class().begins_with("Wayfold")
	)


func _comes_to_life(level: Node) -> void:
	var find: Callable = func(title: String) -> Node: return level.find_child(title, true, false)
	await baked(find.call("Surface"))
	await settled(find.call("Field"))
	await until(find.call("Sensor").can_see.bind(find.call("Target")), 2.0, "the sensor sees")
	await until(find.call("Brain").is_running.bind("swing"), 2.0, "the brain acts")
	check(find.call("Keep").is_stamped() and find.call("Map").is_ready(), "the grid is in use")
	find.call("Noise").play()
	find.call("Map").stamp(at(0, 0), metre)
	check(find.call("Query").find_retreat(at(-8, 0)) != null, "the query finds a place")


## No node names another by a path, since a path to a freed node is an error.
func _add_level() -> Node:
	var level: Node = make("Node")
	var surface: Node = add_floor()
	surface.name = "Surface"
	surface.reparent(level)
	make("WayfoldOccluder", {"use_parent_geometry": false, "position": at(0, 8)}, surface)
	var grid: Node = make("WayfoldCostGrid", {"debug_enabled": true}, level)
	make("WayfoldFootprint", {"name": "Keep", "position": at(6, 0)}, grid).add_to_group(&"k", true)
	var shown: Dictionary = {"name": "Field", "target_group": &"k", "debug_enabled": true}
	make("WayfoldFlowField", shown, grid)
	make("WayfoldInfluenceMap", {"name": "Map", "half_life": 1.0, "debug_enabled": true}, level)
	var guard: Node = make("Node", {"position": at(-4, 0)}, level)
	guard.set_script(Actor)
	make("WayfoldAgent", {"move_parent": true}, guard)
	make("WayfoldSensor", {"name": "Sensor", "view_angle": 360.0}, guard)
	make("WayfoldPositionQuery", {"name": "Query", "debug_enabled": true}, guard)
	var definition: WayfoldBrainDefinition = define(
		{"parallel": [{"action": "swing"}, {"follow_field": "way", "optional": true}]},
		{"way": "id"}
	)
	var brain: Node = make(
		"WayfoldBrain", {"name": "Brain", "definition": definition, "debug_enabled": true}, guard
	)
	brain.set("blackboard/way", brain.get_path_to(grid.get_node("Field")))
	brain.get_value("way")
	var player: Node = make("CharacterBody", {"position": at(0, -4)}, level)
	make("WayfoldTarget", {"name": "Target"}, player)
	make("WayfoldNoise", {"name": "Noise"}, player)
	make("WayfoldDebugDraw", {"topics": 0x1FFFFF}, level)
	return level
