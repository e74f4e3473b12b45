extends "layer_suite.gd"
## What a guard is made of besides actions: conditions, services, lists, its gaze and its memories.

const Lookout: GDScript = preload("lookout.gd")
const IDLE: Dictionary = {"name": "idle", "wait": "forever"}
const GUARD: Dictionary = {
	"reactive": true,
	"selector": [{"name": "alert", "wait": 99, "while": "target.visible"}, {"patrol": "route"}]
}


func test_a_file_with_comments_loads() -> void:
	var definition: WayfoldBrainDefinition = WayfoldBrainDefinition.new()
	definition.file = load("res://tests/layers/commented.json")
	var brain: Node = make("WayfoldBrain", {"definition": definition})
	await frames(2)
	check_equal([definition.file.data.root.name, brain.get_active_path()], ["doze", "doze"], "it")


func test_scripts_answer_conditions_at_each_turn_and_run_services() -> void:
	var lookout: Lookout = add(Lookout.new())
	var root: Dictionary = {
		"reactive": true,
		"services": [{"service": "scan", "number": 7, "every": 0.5}],
		"selector": [{"name": "fight", "wait": 99, "while": "armed"}, IDLE]
	}
	var definition: Resource = define(root, {"armed": "condition", "mood": "'calm'"})
	var brain: Node = make("WayfoldBrain", {"definition": definition}, lookout)
	await seconds(0.8)
	check_equal([brain.get_active_path(), lookout.scans], ["idle", [7.0, 7.0]], "the start")
	lookout.is_armed = true
	await frames(1)
	check_equal(brain.get_active_path(), "fight", "its path one frame later")
	brain.think_interval = 0.25
	lookout.questions = 0
	await seconds(1.0)
	check_near(float(lookout.questions), 4.0, 1.0, "the questions in a second")


func test_a_faulty_condition_or_service_is_reported_once() -> void:
	var root: Dictionary = {"sequence": [{"service": "hum"}, {"check": "lost or vague"}, IDLE]}
	var definition: Resource = define(root, {"lost": "condition", "vague": "condition"})
	var brain: Node = make("WayfoldBrain", {"definition": definition}, add(Lookout.new()))
	expect_error("write _condition_lost")
	expect_error("must return a bool")
	expect_error("write _service_hum")
	var fatal: Resource = define(IDLE, {"fatal": "condition", "vague": "condition"})
	var doomed: Node = make("WayfoldBrain", {"definition": fatal}, add(Lookout.new()))
	await frames(5)
	check(not brain.is_running("idle") and not is_instance_valid(doomed), "they fail safely")


func test_strings_and_arrays_reach_the_blackboard() -> void:
	var keys: Dictionary = {"mood": "text", "bag": {"list": "text"}, "foes": {"list": "id"}}
	keys.merge({"foe": "id", "posts": {"list": "point", "capacity": 1}})
	var change: Dictionary = {"set": {"bag": "append(bag, mood)", "foe": "item(foes, 1)"}}
	var brain: Node = make(
		"WayfoldBrain", {"definition": define({"sequence": [change, IDLE]}, keys)}
	)
	var foes: Array[Node] = [add(Node.new()), make("WayfoldTarget")]
	brain.set("blackboard/mood", "grim")
	brain.set_value("bag", PackedStringArray(["épée"]))
	brain.set_value("foes", foes)
	brain.set_value("posts", [at(1, 2)])
	expect_error("room for 1")
	brain.set_value("posts", [at(1, 2), at(3, 4)])
	await frames(2)
	var values: Array = ["bag", "foe", "foes", "posts"].map(brain.get_value)
	check_equal(values, [["épée", "grim"], foes[1], foes, [at(1, 2)]], "the values")


func test_a_guard_sees_what_is_ahead_however_it_is_moved() -> void:
	for way: Dictionary in [{}, {"move_parent": true}, {"auto_velocity": true}]:
		await in_both(_sees_ahead.bind(way))


func _sees_ahead(way: Dictionary) -> void:
	var surface: Node = add_floor(40.0)
	var body: Node = add(ClassDB.instantiate("Node" + suffix), {"position": at(0, -15)})
	var agent: Node = make("WayfoldAgent", way, body)
	if way.has("auto_velocity"):
		agent.velocity_computed.connect(func(speed: Variant) -> void: body.position += speed / 60.0)
	var sensor: Node = make("WayfoldSensor", {"sight_range": 6.0 * metre}, body)
	var fixed: Node = make("WayfoldSensor", {"follow_agent": false}, body)
	var brain: Node = make("WayfoldBrain", {"definition": define(GUARD, {"route": "route"})}, body)
	brain.set_value("route", [at(0, 15)])
	var target: Node = make("WayfoldTarget", {"position": at(0, 0)})
	await baked(surface)
	await until(brain.is_running.bind("alert"), 8.0, "with %s, it sees the target" % way)
	check(in_metres(body.position).y < -1.0, "with %s, that is ahead of it" % way)
	if way.has("auto_velocity"):
		check(sensor.can_see(target) and not fixed.can_see(target), "only one sensor follows")


func test_a_sensor_that_the_game_aims_keeps_its_aim() -> void:
	var surface: Node = add_floor(40.0)
	var agent: Node = add_agent(at(0, 0), {"turn_parent": false})
	var sensor: Node = make("WayfoldSensor", {}, agent.get_parent())
	var target: Node = make("WayfoldTarget", {"position": at(5, 0)})
	await baked(surface)
	for step: int in 5:
		face(sensor, at(4, 4 - step))
		await frames(1)
	await walk(agent, at(-8, 0), 5.0)
	check(sensor.can_see(target), "it has backed away with its eyes on the target")


func test_memories_are_saved_with_their_age_and_awareness() -> void:
	await in_both(_saves_memories)


func _saves_memories() -> void:
	var sensor: Node = add_sensor(at(0, 0))
	var target: Node = make("WayfoldTarget", {"name": "Thief", "position": at(5, 0)})
	await seconds(1.0)
	target.position = at(-5, 0)
	await seconds(0.4)
	var state: PackedByteArray = sensor.save_state()
	var old: Dictionary = sensor.get_memory(target)
	sensor.free()
	target.free()
	sensor = add_sensor(at(0, 0))
	target = make("WayfoldTarget", {"name": "Thief", "position": at(-5, 0)})
	check(sensor.restore_state(state), "it is restored")
	old.target = target
	check_equal(sensor.get_memory(target), old, "the memory")
	check(old.age > 0.25 and old.awareness < 0.8 and old.seen, "it is one that fades")
	expect_error("truncated")
	check(not sensor.restore_state(state.slice(0, -1)), "a part is refused")


func test_a_saved_game_has_memories_strings_lists_and_conditions() -> void:
	await in_both(_saves_game)


func _saves_game() -> void:
	var server: Object = Engine.get_singleton("WayfoldServer" + suffix)
	_add_post(1)
	await seconds(1.0)
	$Thief.position = at(-5, 0)
	$Lookout/Brain.set_value("mood", "calm")
	$Lookout/Brain.set_value("bag", ["key", "rope"])
	$Lookout/Brain.set_value("foes", [$Thief, $Crate])
	await seconds(0.4)
	var bytes: PackedByteArray = server.save_game()
	var memory: Dictionary = $Sensor.get_memory($Thief)
	# The second time, a patch has changed the brain file.
	for rank: int in [1, 2]:
		for child: Node in get_children():
			child.free()
		_add_post(rank)
		$Thief.position = at(-5, 0)
		check(server.load_game(bytes), "it is loaded")
		memory.target = $Thief
		check_equal($Sensor.get_memory($Thief), memory, "the memory")
		var values: Array = ["mood", "bag", "foes", "rank"].map($Lookout/Brain.get_value)
		check_equal(values, ["calm", ["key", "rope"], [$Thief, $Crate], float(rank)], "the keys")
		$Lookout.is_armed = true
		await frames(2)
		check_equal($Lookout/Brain.get_active_path(), "fight", "its path once it is armed")


func test_a_list_takes_node_paths_and_keeps_its_nodes_in_another_run() -> void:
	var state: PackedByteArray = []
	for run: int in 2:
		_add_post(1)
		$Lookout/Brain.set("blackboard/foes", [^"../../Crate", ^"../../Thief"])
		await frames(1)
		check(run == 0 or $Lookout/Brain.restore_state(state), "it is restored")
		check_equal($Lookout/Brain.get_value("foes"), [$Crate, $Thief], "the list")
		state = $Lookout/Brain.save_state()
		for child: Node in get_children():
			child.free()


func _add_post(rank: int) -> void:
	var keys: Dictionary = {"mood": "text", "bag": {"list": "text"}, "foes": {"list": "id"}}
	keys.merge({"armed": "condition", "rank": rank})
	var fight: Dictionary = {"name": "fight", "wait": 99, "while": "armed"}
	var definition: Resource = define({"reactive": true, "selector": [fight, IDLE]}, keys)
	var lookout: Node = add(Lookout.new(), {"name": "Lookout"})
	make("WayfoldBrain", {"name": "Brain", "definition": definition}, lookout)
	add_sensor(at(0, 0)).name = "Sensor"
	make("WayfoldTarget", {"name": "Thief", "position": at(5, 0)})
	add(Node.new(), {"name": "Crate"})


func test_an_influence_source_is_as_strong_at_any_rate() -> void:
	add_grid()
	var map: Node = make("WayfoldInfluenceMap", {"half_life": 1.0})
	make("WayfoldInfluenceSource", {"position": at(5.5, 5.5), "radius": 4.0, "strength": -2.0})
	for time_scale: float in [0.25, 1.0, 4.0]:
		Engine.time_scale = time_scale
		await frames(30)
		check_near(map.sample(at(7.5, 5.5)), -1.0, 1e-4, "the value at %s" % time_scale)
