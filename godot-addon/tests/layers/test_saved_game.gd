extends "layer_suite.gd"
## A world as bytes, and back in another scene or another process.

const STEP: float = 1.0 / 60.0
const Tiles: GDScript = preload("res://tests/tiles.gd")

var _world: Node
var _strikes: int = 0
var _server: Object:
	get:
		return Engine.get_singleton("WayfoldServer" + suffix)


func _enter_tree() -> void:
	ProjectSettings.set_setting("wayfold/lockstep_delay", 2)


func _exit_tree() -> void:
	ProjectSettings.set_setting("wayfold/lockstep_delay", null)


## The first process that runs this writes the file, and the next goes on from it.
func test_a_game_goes_on_as_it_would_have() -> void:
	var file: String = OS.get_environment("WAYFOLD_SAVED_GAME")
	var games: Dictionary = {}
	if FileAccess.file_exists(file):
		games = FileAccess.open(file, FileAccess.READ).get_var()
		printerr("The games are from another process")
	await in_both(_goes_on.bind(games))
	if file:
		FileAccess.open(file, FileAccess.WRITE).store_var(games)


func _goes_on(games: Dictionary) -> void:
	if not suffix in games:
		_add_level()
		_begin()
		games[suffix] = [_server.save_game(), _look()]
		_step(90)
		games[suffix].append(_look())
		_remove_level()
	_add_level()
	check(_server.load_game(games[suffix][0]), "it is loaded")
	_check_look(_look(), games[suffix][1], "after the load")
	_strikes = 0
	_step(90)
	_check_look(_look(), games[suffix][2], "later")
	check_equal(_strikes, 1, "the number of times that the running action is asked for")


func test_nodes_that_are_gone_are_dropped_and_new_ones_start_afresh() -> void:
	_add_level()
	_begin()
	var bytes: PackedByteArray = _server.save_game()
	for title: String in ["Crate", "Guard", "Prey", "Swarm", "Grid"]:
		get_node(title).free()
	var late: Node = add_agent(at(-8, 8))
	late.target_position = at(-4, 8)
	var island: Node = add_floor(6.0)
	island.position = at(40, 0)
	_step(10)
	check(_server.load_game(bytes), "it is loaded")
	_step(120)
	check_equal($Surface.get_area_at(at(0, 0)), 0, "the area where the crate was")
	check(late.is_target_reached() and island.is_baked(), "the new nodes are at work")
	check_equal(Performance.get_custom_monitor("Wayfold 3D/Agents"), 3.0, "the agents")


func test_regions_and_scripted_agents_come_back() -> void:
	use("2D")
	var bytes: PackedByteArray = []
	for run: int in 2:
		var layer: TileMapLayer = add(
			TileMapLayer.new(), {"name": "Tiles", "tile_set": Tiles.create(16, true)}
		)
		layer.tile_set.set_navigation_layer_layers(0, 6)
		for x: int in 40:
			layer.set_cell(Vector2i(x, 0), 0, Tiles.FLOOR)
		add(WayfoldTileRegion2D.new(), {"name": "Region"}, layer)
		var agent: Node = _add_named(
			"Walker", Vector2(8, 8), {"move_parent": false, "navigation_layers": 2}
		)
		if run == 0:
			agent.target_position = Vector2(600, 8)
			agent.get_parent().position.x = 100
			await frames(3)
			bytes = _server.save_game()
		else:
			check(_server.load_game(bytes), "it is loaded")
			await frames(1)
		check_equal(
			[place_of(agent), agent.get_next_path_position()],
			[Vector2(100, 8), Vector2(600, 8)],
			"its way"
		)
		check_equal(
			_server.map_get_closest_point_owner(RID(), Vector2(300, 8)), $Tiles/Region, "the owner"
		)
		_remove_level()


func test_bad_bytes_are_refused_and_change_nothing() -> void:
	_add_level()
	_begin()
	var bytes: PackedByteArray = _server.save_game()
	_step(10)
	var before: Array = [_look(), _world.get_state_hash()]
	var flipped: PackedByteArray = bytes.duplicate()
	flipped[bytes.size() >> 1] ^= 1
	var later: PackedByteArray = bytes.duplicate()
	later[8] = 2
	var cases: Array[Array] = [
		[PackedByteArray(), "not from save_game"],
		[bytes.slice(0, -1), "damaged"],
		[flipped, "damaged"],
		[later, "has version 2"]
	]
	for entry: Array in cases:
		expect_error(entry[1])
		check(not _server.load_game(entry[0]), "it is refused")
	expect_error("WayfoldServer2D.load_game: the saved game is from WayfoldServer3D")
	check(not WayfoldServer2D.load_game(bytes), "the other dimension refuses it")
	check_equal([_look(), _world.get_state_hash()], before, "the scene")


func _action_strike(action: WayfoldAction) -> void:
	_strikes += 1
	await action.wait(100.0)


func _step(count: int) -> void:
	for step: int in count:
		_world.step(STEP)


func _begin() -> void:
	_step(10)
	$Grid.set_cell_cost(Vector2i(3, 30), 77)
	$Swarm.spawn([at(-8, -8), at(-7, -8), at(-6, -8)])
	$Swarm.follow_field($Grid/Field)
	$Swarm.despawn([1])
	$Map.stamp(at(0, -5), 3.0 * metre)
	$Prey/Agent.follow_route([at(4, 1), at(4, 8), at(-8, 8)])
	$Hound/Agent.chase($Prey)
	$Jumper/Agent.target_position = at(-8, -3)
	$Striker.set_value("ammo", 9)
	$Striker.set_value("friend", $Prey)
	_step(40)


func _look() -> Array:
	return [
		$Guard.position,
		$Prey.position,
		$Hound.position,
		$Jumper.position,
		$Flock/Bird.position,
		$Swarm.get_unit_position(2),
		$Swarm.get_ids(),
		$Map.sample(at(0, -5)),
		$Grid.get_cell_cost(Vector2i(3, 30)),
		$Guard/Sensor.get_memory($Prey).get("position"),
		$Guard/Brain.get_active_path(),
		$Striker.get_value("ammo"),
		$Striker.get_value("friend") == $Prey,
		$Surface.get_area_at(at(0, 0)),
	]


func _check_look(look: Array, wanted: Array, moment: String) -> void:
	for index: int in look.size():
		if typeof(look[index]) in [TYPE_VECTOR2, TYPE_VECTOR3]:
			check_near(look[index], wanted[index], 0.01 * metre, "part %d %s" % [index, moment])
		else:
			check_equal(look[index], wanted[index], "part %d %s" % [index, moment])


func _remove_level() -> void:
	for child: Node in get_children():
		child.free()


func _add_named(title: String, position: Variant, properties: Dictionary = {}) -> Node:
	var agent: Node = add_agent(position, properties.merged({"name": "Agent"}))
	agent.get_parent().name = title
	return agent


func _add_level() -> void:
	_world = make("WayfoldWorld", {"name": "World", "manual_step": true})
	add_floor().name = "Surface"
	make("WayfoldObstacle", {"name": "Crate", "size": extent(3, 3)})
	make(
		"WayfoldLink",
		{"name": "Link", "position": at(-8, 5), "end_position": at(0, -7), "cost": 0.0}
	)
	var grid: Node = make("WayfoldCostGrid", {"name": "Grid", "cell_size": 0.5 * metre})
	make("WayfoldFlowField", {"name": "Field", "position": at(6, -6)}, grid)
	make("WayfoldInfluenceMap", {"name": "Map", "half_life": 1.0})
	make("WayfoldSwarm", {"name": "Swarm"})
	make(
		"Node",
		{"name": "Bird", "position": at(0, 30)},
		make("WayfoldSteering", {"name": "Flock", "weight_seek": 1.0, "target": ^"../Crate"})
	)
	make("WayfoldTarget", {"name": "Target"}, _add_named("Prey", at(3, 0)).get_parent())
	_add_named("Hound", at(9, -9))
	_add_named("Jumper", at(-8, 5.5))
	var guard: Node = _add_named("Guard", at(-5, 0), {"avoidance_enabled": true}).get_parent()
	make("WayfoldSensor", {"name": "Sensor", "view_angle": 360.0}, guard)
	make(
		"WayfoldBrain", {"name": "Brain", "definition": define({"chase": "target.position"})}, guard
	)
	var striker: WayfoldBrainDefinition = define({"action": "strike"}, {"ammo": 3, "friend": "id"})
	make("WayfoldBrain", {"name": "Striker", "definition": striker})
