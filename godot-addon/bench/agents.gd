extends SceneTree
## Times whole frames of many agents with avoidance: Godot's, then Wayfold's.
##
## Its arguments are an OBJ file, with a list of starts and goals beside it, and the numbers of
## agents, frames and rounds. All targets are set in the first frame that is timed.

const SPEED: float = 3.5
const RUNS: Array[String] = [
	"NavigationAgent3D, scripted", "WayfoldAgent3D, the same script", "WayfoldAgent3D, move_parent"
]

var _pairs: Array[PackedFloat64Array] = []
var _faces: PackedVector3Array = []


class Walker:
	extends Node3D

	var agent: Node

	func _physics_process(_delta: float) -> void:
		if not agent.is_navigation_finished():
			agent.velocity = position.direction_to(agent.get_next_path_position()) * SPEED

	func move(velocity: Vector3) -> void:
		position += velocity / Engine.physics_ticks_per_second


func _initialize() -> void:
	_run.call_deferred()


func _run() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	_read_level(arguments[0])
	await _bake_for_godot()
	await _bake_for_wayfold()
	var results: Array[Array] = [[], [], []]
	for attempt: int in int(arguments[3]):
		for run: int in RUNS.size():
			results[run].append(await _measure(run, int(arguments[1]), int(arguments[2])))
	print("| %s agents | Median ms | Worst ms | Ratios | Mean metres walked |" % arguments[1])
	print("|---|---|---|---|---|")
	var peer: Vector3 = _medians(results[0])
	for run: int in RUNS.size():
		var own: Vector3 = _medians(results[run])
		var row: Array = [RUNS[run], own.x, own.y, peer.x / own.x, peer.y / own.y, own.z]
		print("| %s | %.2f | %.1f | %.1f× / %.1f× | %.1f |" % row)
	quit()


## The median and the worst frame in milliseconds, and how far the agents got on average.
func _measure(run: int, count: int, frames: int) -> Vector3:
	var crowd: Node = Node.new()
	root.add_child(crowd)
	var agents: Array[Node] = []
	for index: int in count:
		agents.append(_add_agent(crowd, run, _point(index, 0)))
	for frame: int in 10:
		await process_frame
	var times: Array[float] = []
	var last: int = Time.get_ticks_usec()
	for index: int in count:
		agents[index].target_position = _point(index, 3)
	for frame: int in frames:
		await process_frame
		var now: int = Time.get_ticks_usec()
		times.append((now - last) / 1000.0)
		last = now
	var walked: float = 0.0
	for index: int in count:
		walked += agents[index].get_parent().position.distance_to(_point(index, 0))
	crowd.free()
	return Vector3(_median(times), times.max(), walked / count)


func _add_agent(crowd: Node, run: int, start: Vector3) -> Node:
	var agent: Node = ClassDB.instantiate("WayfoldAgent3D" if run > 0 else "NavigationAgent3D")
	agent.avoidance_enabled = true
	agent.max_speed = SPEED
	agent.height = 2.0
	var body: Node3D
	if run == 2:
		agent.move_parent = true
		body = Node3D.new()
	else:
		body = Walker.new()
		body.agent = agent
		agent.velocity_computed.connect(body.move)
	body.position = start
	body.add_child(agent)
	crowd.add_child(body)
	return agent


func _read_level(path: String) -> void:
	var vertices: PackedVector3Array = []
	for line: String in FileAccess.get_file_as_string(path).split("\n"):
		var words: PackedStringArray = line.strip_edges().split(" ", false)
		if line.begins_with("v "):
			vertices.append(Vector3(float(words[1]), float(words[2]), float(words[3])))
		elif line.begins_with("f "):
			for last: int in range(3, words.size()):
				for corner: int in [1, last, last - 1]:
					_faces.append(vertices[int(words[corner].get_slice("/", 0)) - 1])
	for line: String in FileAccess.get_file_as_string(path.get_basename() + ".pairs").split(
		"\n", false
	):
		_pairs.append(line.split_floats(" ", false))


## With the settings that are Wayfold's defaults.
func _bake_for_godot() -> void:
	var mesh: NavigationMesh = NavigationMesh.new()
	mesh.cell_height = 0.1
	mesh.agent_height = 2.0
	mesh.agent_max_climb = 0.4
	var geometry: NavigationMeshSourceGeometryData3D = NavigationMeshSourceGeometryData3D.new()
	geometry.add_faces(_faces, Transform3D.IDENTITY)
	NavigationServer3D.bake_from_source_geometry_data(mesh, geometry)
	var map: RID = root.world_3d.navigation_map
	NavigationServer3D.map_set_cell_height(map, mesh.cell_height)
	var region: NavigationRegion3D = NavigationRegion3D.new()
	region.navigation_mesh = mesh
	root.add_child(region)
	while (
		NavigationServer3D.map_get_iteration_id(map) == 0
		or not NavigationServer3D.map_get_closest_point_owner(map, Vector3.ZERO).is_valid()
	):
		await physics_frame


func _bake_for_wayfold() -> void:
	var shape: ConcavePolygonShape3D = ConcavePolygonShape3D.new()
	shape.set_faces(_faces)
	var body: StaticBody3D = StaticBody3D.new()
	body.shape_owner_add_shape(body.create_shape_owner(body), shape)
	var surface: WayfoldSurface3D = WayfoldSurface3D.new()
	surface.add_child(body)
	root.add_child(surface)
	await surface.bake_finished


func _point(index: int, offset: int) -> Vector3:
	var pair: PackedFloat64Array = _pairs[index % _pairs.size()]
	return Vector3(pair[offset], pair[offset + 1], pair[offset + 2])


func _median(values: Array) -> float:
	values.sort()
	return values[values.size() >> 1]


func _medians(rounds: Array) -> Vector3:
	var medians: Vector3 = Vector3.ZERO
	for axis: int in 3:
		medians[axis] = _median(rounds.map(func(result: Vector3) -> float: return result[axis]))
	return medians
