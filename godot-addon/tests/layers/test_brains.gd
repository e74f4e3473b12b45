extends "layer_suite.gd"
## Brains, their blackboards and their definitions.

const IDLE: Dictionary = {"name": "idle", "wait": "forever"}


func test_a_guard_patrols_a_path_and_chases_what_it_sees() -> void:
	await in_both(_patrols_and_chases)


func _patrols_and_chases() -> void:
	var surface: Node = add_floor()
	var agent: Node = add_agent(at(-6, -6), {"turn_parent": true})
	make("WayfoldSensor", {"sight_range": 6.0 * metre}, agent.get_parent())
	var hunt: Dictionary = {
		"name": "hunt",
		"while": "target.known",
		"sequence": [{"chase": "target.position", "within": metre}, IDLE]
	}
	var root: Dictionary = {"reactive": true, "selector": [hunt, {"patrol": "route"}]}
	var brain: Node = make(
		"WayfoldBrain",
		{"definition": define(root, {"route": "route"}), "debug_enabled": true},
		agent.get_parent()
	)
	brain.set("blackboard/route", add_path([at(-6, -6), at(6, -6), at(6, 6)]).get_path())
	var target: Node = make("WayfoldTarget", {"position": at(4, 8)})
	var changes: Array[Array] = record(brain, &"active_node_changed")
	await baked(surface)
	await until(func() -> bool: return in_metres(place_of(agent)).x > 5.5, 5.0, "it patrols")
	await until(brain.is_running.bind("idle"), 8.0, "it catches up")
	check_near(place_of(agent), target.position, 1.1 * metre, "its place")
	check_equal(brain.get_value("target.id"), target, "the target")
	var paths: Array = changes.map(func(change: Array) -> String: return change[0])
	check_equal(paths, ["patrol", "hunt > chase", "hunt > idle"], "the active nodes")
	check("hunt" in brain.describe(), "the description names the branch")
	check_equal(brain.get_child(0, true).text, brain.get_active_path(), "the label")
	brain.debug_enabled = false
	await frames(2)
	check_equal(brain.get_child_count(true), 0, "the labels that are left")


func test_ids_stand_for_fields_and_characters_from_before_the_bake() -> void:
	var surface: Node = add_floor()
	var agent: Node = add_agent(at(-6, 0))
	var prey: Node = add_agent(at(6, 6)).get_parent()
	var field: Node = make("WayfoldFlowField", {"position": at(6, -6)})
	var root: Dictionary = {"sequence": [{"follow_field": "way"}, {"chase": "prey"}, IDLE]}
	var brain: Node = make(
		"WayfoldBrain",
		{"definition": define(root, {"way": "id", "prey": "id"})},
		agent.get_parent()
	)
	brain.set_value("way", field)
	brain.set_value("prey", prey)
	await baked(surface)
	await settled(field)
	await until(brain.is_running.bind("chase"), 6.0, "it comes to the end of the field")
	check_near(place_of(agent), field.position, 1.0, "its place")
	await until(brain.is_running.bind("idle"), 6.0, "it catches up")
	check_equal([brain.get_value("way"), brain.get_value("prey")], [field, prey], "the ids")
	prey.free()
	await frames(1)
	check_equal(brain.get_value("prey"), null, "an id whose node is freed")


func test_the_blackboard_takes_godots_types_even_outside_the_tree() -> void:
	await in_both(_converts_values)


func _converts_values() -> void:
	var brain: Node = ClassDB.instantiate("WayfoldBrain" + suffix)
	brain.definition = _sentry()
	brain.set("blackboard/ammo", 5.0)
	brain.set("blackboard/alert", true)
	check_equal(brain.get_value("ammo"), 5.0, "a property")
	brain.set_value("ammo", 7)
	brain.set_value("route", [at(1, 2), at(3, 4)])
	add(brain, {"name": "Brain", "active": false})
	await frames(2)
	check_equal([brain.get("blackboard/ammo"), brain.get_value("alert")], [7.0, true], "values")
	check_equal(Array(brain.get_value("route")), [at(1, 2), at(3, 4)], "a route")
	var posts: Node = make("Node", {"position": at(1, 0)})
	for x: int in 2:
		make("Marker", {"position": at(x, 5)}, posts)
	brain.set_value("route", posts)
	brain.set_value("post", posts)
	check_equal(Array(brain.get_value("route")), [at(1, 5), at(2, 5)], "a route of markers")
	check_equal(brain.get_value("post"), at(1, 0), "a point from a node")
	expect_error('/Test/Brain: the key "ammo" takes a number, not many')
	brain.set_value("ammo", "many")
	expect_error('"amo"')
	check_equal(brain.get_value("amo"), null, "the value of no key")


func test_a_scene_keeps_the_file_and_only_the_keys_that_were_set() -> void:
	var root: Node3D = Node3D.new()
	var brain: Node = make("WayfoldBrain", {"name": "Brain", "definition": _sentry()}, root)
	brain.owner = root
	brain.set("blackboard/ammo", 9.0)
	brain.set("blackboard/route", ^"../Rounds")
	var scene: PackedScene = PackedScene.new()
	scene.pack(root)
	root.free()
	ResourceSaver.save(scene, "user://sentry.tscn")
	var text: String = FileAccess.get_file_as_string("user://sentry.tscn")
	check("sentry.json" in text and not "alert" in text, "what the scene holds: %s" % text)
	var copy: Node = load("user://sentry.tscn").instantiate()
	check_equal(copy.get_node("Brain").get_value("ammo"), 9.0, "the key after loading")
	check_equal(copy.get_node("Brain").get("blackboard/route"), ^"../Rounds", "the path")
	copy.free()


func test_a_brain_that_is_restored_before_the_bake_goes_on_from_its_place() -> void:
	var root: Dictionary = {
		"sequence":
		[
			{"set": {"laps": "laps + 1"}},
			{"name": "out", "move_to": [5, 0, 0]},
			{"name": "back", "move_to": [5, 0, 8]},
			IDLE,
		]
	}
	var saved: PackedByteArray = []
	for run: int in 2:
		var surface: Node = add_floor()
		var body: Node = add_agent(at(0, 0)).get_parent()
		var brain: Node = make("WayfoldBrain", {"definition": define(root, {"laps": 0})}, body)
		var changes: Array[Array] = record(brain, &"active_node_changed")
		check(saved.is_empty() or brain.restore_state(saved), "it is restored")
		await baked(surface)
		await until(brain.is_running.bind("back"), 3.0, "it is on its way back")
		saved = brain.save_state()
		await until(brain.is_running.bind("idle"), 4.0, "it ends")
		check_near(body.position, at(5, 8), 0.2, "its place")
		check_equal(changes.size(), 3 - run, "the number of nodes that it was in")
		check_equal(brain.get_value("laps"), 1.0, "the laps")
		brain.interrupt()
		await frames(2)
		check_equal(brain.get_value("laps"), 2.0, "the laps after an interruption")
		body.free()
		surface.free()
	expect_error("/Test/Other: ")
	var other: Node = make("WayfoldBrain", {"name": "Other", "definition": define(IDLE)})
	check(not other.restore_state(saved), "another definition refuses the state")


func test_equal_seeds_give_equal_chance_and_none_gives_each_its_own() -> void:
	var definition: WayfoldBrainDefinition = define(
		{"sequence": [{"wait": 0.1, "jitter": 1}, {"set": {"turns": "turns + 1"}}]}, {"turns": 0}
	)
	var brains: Array = [7, 7, 0, 0].map(
		func(number: int) -> Node:
			return make("WayfoldBrain", {"definition": definition, "random_seed": number})
	)
	await seconds(1.0)
	check(brains[0].save_state() == brains[1].save_state(), "equal seeds agree")
	check(brains[2].save_state() != brains[3].save_state(), "the others differ")


func test_a_definition_lists_its_names_and_says_where_it_is_wrong() -> void:
	var definition: WayfoldBrainDefinition = define({"action": "wave", "if": "false"})
	check_equal(Array(definition.get_action_names()), ["wave"], "the actions")
	check_equal(Array(_sentry().get_key_names()), ["alert", "ammo", "post", "route"], "the keys")
	var brain: Node = make("WayfoldBrain", {"name": "Brain", "definition": definition})
	await frames(2)
	definition.text = '{\n"root": {"wiat": 1}}'
	check("line 2" in definition.get_error(), "%s gives the line" % definition.get_error())
	expect_error("/Test/Brain: its definition's text: ")
	await frames(3)
	definition.file = JSON.new()
	definition.file.data = {"root": IDLE}
	await frames(2)
	check_equal(brain.get_active_path(), "idle", "the node of the mended definition")
	expect_error("/Test/Empty: it has no definition")
	make("WayfoldBrain", {"name": "Empty"})
	expect_error("/Test/Astray: agent is .., which is no WayfoldAgent3D")
	make("WayfoldBrain", {"name": "Astray", "definition": definition, "agent": ^".."})
	await frames(3)


func _sentry() -> WayfoldBrainDefinition:
	var definition: WayfoldBrainDefinition = WayfoldBrainDefinition.new()
	definition.file = preload("sentry.json")
	return definition
