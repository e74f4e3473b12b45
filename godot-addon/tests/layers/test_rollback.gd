extends "layer_suite.gd"
## A world that a script steps, saves and restores.

const STEP: float = 1.0 / 60.0

var _world: Node
var _strikes: Array[String] = []


func _enter_tree() -> void:
	ProjectSettings.set_setting("wayfold/lockstep_delay", 2)


func _exit_tree() -> void:
	ProjectSettings.set_setting("wayfold/lockstep_delay", null)
	ProjectSettings.set_setting("wayfold/worker_threads", null)


func test_a_replay_repeats_every_step() -> void:
	await in_both(_replays)


func _replays() -> void:
	_add_level()
	_play(0, 30)
	var before: Array = _look()
	var state: WayfoldState = _world.save_state()
	var first: Array = _play(30, 90)
	for index: int in before.size():
		check(before[index] != first[-1][index], "part %d of the scene has changed" % index)
	for replay: int in 2:
		check(_world.restore_state(state), "it is restored")
		check_equal(_look(), before, "the restored scene")
		check(_play(30, 90) == first, "the replay is the same")


func test_a_scene_has_the_same_hash_on_any_threads_whatever_came_before() -> void:
	var hashes: Array[int] = []
	for threads: int in [0, 2]:
		ProjectSettings.set_setting("wayfold/worker_threads", threads)
		seed(7)
		_add_level()
		hashes.append(_play(0, 60)[-1][0])
		for child: Node in get_children():
			child.free()
	check_equal(hashes[1], hashes[0], "the hash with threads")


func test_nodes_may_come_and_go_between_a_save_and_a_restore() -> void:
	_add_level()
	_play(0, 30)
	var state: WayfoldState = _world.save_state()
	for title: String in ["Crate", "Keep", "Guard", "Prey"]:
		find_child(title, true, false).free()
	var late: Node = add_agent(at(-8, 8))
	var sensor: Node = add_sensor(at(-9, 8), {"view_angle": 360.0})
	var target: Node = make("WayfoldTarget", {}, late.get_parent())
	late.target_position = at(-4, 8)
	_step(10)
	check(_world.restore_state(state), "it is restored")
	var drawing: Node = make("WayfoldDebugDraw", {"topics": WayfoldDebugDraw3D.TOPIC_TARGETS})
	$Swarm.clear()
	_step(120)
	check_equal($Surface.get_area_at(at(0, 0)), 0, "the area where the crate was")
	check($Grid.get_cell_cost($Grid.global_to_cell(at(6, -6))) > 0, "the keep's cell is open")
	check(late.is_target_reached() and sensor.can_see(target), "the new nodes are at work")
	late.free()
	_step(1)
	check_equal(drawing.get_line_count(), 0, "the lines of the agents that are left")


func test_a_change_of_surface_beside_a_save_or_a_restore_is_replayed() -> void:
	_add_level()
	_play(0, 30)
	var agent: Node = $Prey.get_child(0)
	var state: WayfoldState = _world.save_state()
	var first: Array = _play(30, 50)
	for steps: int in [0, 3]:
		agent.surface = $Surface.get_path()
		_step(steps)
		check(_world.restore_state(state), "it is restored")
		agent.surface = ^""
		check(_play(30, 50) == first, "the replay is the same")
	agent.surface = $Surface.get_path()
	state = _world.save_state()
	first = _play(50, 70)
	check(_world.restore_state(state), "it is restored with a change due")
	check(_play(50, 70) == first, "the replay of the change is the same")


func test_an_action_ends_in_the_same_step_however_often_it_is_wound_back() -> void:
	_world = make("WayfoldWorld", {"manual_step": true})
	make("WayfoldBrain", {"definition": define({"action": "strike"})})
	_step(3)
	var state: WayfoldState = _world.save_state()
	_step(2)
	_world.restore_state(state)
	check_equal(_strikes, ["begun"], "what a script that still waits has seen")
	var steps: Array[int] = []
	for replay: int in 2:
		_strikes.clear()
		_world.restore_state(state)
		steps.append(0)
		while not "landed" in _strikes and steps[-1] < 20:
			_step(1)
			steps[-1] += 1
	check_equal(steps, [4, 4], "the steps until the blow")


func test_only_a_script_steps_a_manual_world_while_that_is_there() -> void:
	_world = make("WayfoldWorld", {"manual_step": true})
	var surface: Node = add_floor()
	await frames(10)
	check(not surface.is_baked(), "nothing is baked")
	_world.free()
	await baked(surface)
	check(surface.is_baked(), "it is baked")


func test_bad_calls_name_the_node_and_change_nothing() -> void:
	_add_level()
	_play(0, 10)
	var state: WayfoldState = _world.save_state()
	$Surface.bake()
	_step(5)
	var before: Array = _look()
	expect_error("/World: the state is of other ground")
	check(not _world.restore_state(state), "it is refused")
	expect_error("/World: state is null")
	_world.restore_state(null)
	expect_error("/World: delta is -1")
	_world.step(-1.0)
	_world.manual_step = false
	expect_error("/World: step needs manual_step")
	_world.step(STEP)
	check_equal(_look(), before, "the scene")


func _action_strike(action: WayfoldAction) -> void:
	_strikes.append("begun")
	if await action.wait(6.0 * STEP):
		_strikes.append("landed")


func _step(count: int) -> void:
	for step: int in count:
		_world.step(STEP)


## The game: all that it does follows from the tick. Returns a look after each step.
func _play(from: int, to: int) -> Array:
	var looks: Array = []
	for tick: int in range(from, to):
		$Crate.position = at(0, 0 if tick < 40 else 3)
		$Grid/Keep.position = at(6, -6 if tick < 50 else -3)
		if tick % 20 == 15:
			$Swarm.spawn([at(-8, -8)])
			$Map.stamp(at(0, -5), 3.0 * metre)
		if tick == 60:
			$Swarm.despawn([0])
			$Prey.get_child(0).target_position = at(0, 8)
		_step(1)
		looks.append(_look())
	return looks


func _look() -> Array:
	return [
		_world.get_state_hash(),
		$Guard.transform,
		$Prey.transform,
		$Flock/Bird.transform,
		$Swarm.get_positions(),
		$Map.sample(at(0, -5)),
		$Grid/Field.get_cost(at(-8, -8)),
		$Guard/Sensor.get_memory($Prey).get("position"),
	]


func _add_level() -> void:
	_world = make("WayfoldWorld", {"name": "World", "manual_step": true})
	add_floor().name = "Surface"
	make("WayfoldObstacle", {"name": "Crate"})
	make("WayfoldLink", {"position": at(-8, 5)})
	var grid: Node = make("WayfoldCostGrid", {"name": "Grid"})
	make("WayfoldFootprint", {"name": "Keep"}, grid).add_to_group(&"keeps")
	var field: Node = make("WayfoldFlowField", {"name": "Field", "target_group": &"keeps"}, grid)
	make("WayfoldInfluenceMap", {"name": "Map", "half_life": 1.0})
	make("WayfoldSwarm", {"name": "Swarm"}).follow_field(field)
	var flock: Node = make("WayfoldSteering", {"name": "Flock", "weight_wander": 1.0})
	make("Node", {"name": "Bird"}, flock)
	var prey: Node = add_agent(at(3, 0), {"avoidance_enabled": true})
	prey.get_parent().name = "Prey"
	prey.target_position = at(8, 8)
	make("WayfoldTarget", {}, prey.get_parent())
	var guard: Node = add_agent(at(-5, 0), {"avoidance_enabled": true}).get_parent()
	guard.name = "Guard"
	make("WayfoldSensor", {"name": "Sensor", "view_angle": 360.0}, guard)
	make("WayfoldBrain", {"definition": define({"chase": "target.position"})}, guard)
