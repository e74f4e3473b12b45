extends "res://tests/suite.gd"
## Builds each thing twice, for Godot's navigation and for Wayfold, to compare the two.
##
## Tests think in metres and in 3D. In 2D a metre is 20 pixels, and heights are dropped.

const Player: GDScript = preload("player.gd")
## A floor with a wall that leaves a gap at one end, an island with a link, and one without.
const YARD: Array[Rect2] = [
	Rect2(-10, -10, 9, 15),
	Rect2(-10, 5, 9, 5),
	Rect2(-1, 5, 2, 5),
	Rect2(1, 5, 9, 5),
	Rect2(1, -10, 9, 15),
	Rect2(16, -4, 8, 8),
	Rect2(-4, 16, 8, 8),
]
const OPEN: Array[Rect2] = [Rect2(-20, -20, 40, 40)]

const ASYNC_SETTING: String = "navigation/world/region_use_async_iterations"

var is_3d: bool = true
var metre: float:
	get:
		return 1.0 if is_3d else 20.0
var map: RID:
	get:
		var viewport: Viewport = get_viewport()
		return viewport.world_3d.navigation_map if is_3d else viewport.world_2d.navigation_map
## Godot's, then Wayfold's.
var servers: Array:
	get:
		return (
			[NavigationServer3D, WayfoldServer3D]
			if is_3d
			else [NavigationServer2D, WayfoldServer2D]
		)


func _enter_tree() -> void:
	ProjectSettings.set_setting(ASYNC_SETTING, false)


func _exit_tree() -> void:
	ProjectSettings.set_setting(ASYNC_SETTING, true)


func at(point: Vector3) -> Variant:
	if is_3d:
		return point
	return Vector2(point.x, point.z) * metre


func create(stem: String) -> Variant:
	return ClassDB.instantiate(stem + ("3D" if is_3d else "2D"))


## A `NavigationMesh` or a `NavigationPolygon`.
func polygons(rectangles: Array[Rect2]) -> Resource:
	var resource: Resource = ClassDB.instantiate("NavigationMesh" if is_3d else "NavigationPolygon")
	var vertices: Array = []
	for rectangle: Rect2 in rectangles:
		for corner: Vector2 in [Vector2.ZERO, Vector2.RIGHT, Vector2.ONE, Vector2.DOWN]:
			var point: Vector2 = rectangle.position + rectangle.size * corner
			vertices.append(at(Vector3(point.x, 0, point.y)))
	resource.vertices = vertices
	for first: int in range(0, vertices.size(), 4):
		resource.add_polygon(range(first, first + 4))
	return resource


## Godot's node and Wayfold's, with the same properties.
func add_twins(stem: String, properties: Dictionary) -> Array[Node]:
	return [add(create("Navigation" + stem), properties), add(create("Wayfold" + stem), properties)]


func add_regions(rectangles: Array[Rect2], properties: Dictionary = {}) -> Array[Node]:
	var key: String = "navigation_mesh" if is_3d else "navigation_polygon"
	return add_twins("Region", properties.merged({key: polygons(rectangles)}))


func add_links(start: Vector3, end: Vector3, properties: Dictionary = {}) -> Array[Node]:
	var ends: Dictionary = {"start_position": at(start), "end_position": at(end)}
	return add_twins("Link", properties.merged(ends))


func add_yard() -> void:
	add_regions(YARD)
	add_links(Vector3(9.5, 0, 0), Vector3(16.5, 0, 0))
	await synchronized()


## Waits until both have taken in every change.
func synchronized() -> void:
	servers[0].map_set_use_async_iterations(map, false)
	var last: int = -1
	while last != servers[0].map_get_iteration_id(map):
		last = servers[0].map_get_iteration_id(map)
		for frame: int in 4:
			OS.delay_msec(2)
			await frames(1)
	servers[1].map_force_update(map)


## Removes all nodes, to go on in the other dimension or with another level.
func clear() -> void:
	for child: Node in get_children():
		child.free()
	await synchronized()


## A body with Godot's agent and one with Wayfold's. They see no other agents, unless told to.
func add_players(
	start: Vector3, style: Dictionary = {}, properties: Dictionary = {}
) -> Array[Player]:
	var players: Array[Player] = []
	var usual: Dictionary = {"navigation_layers": 1, "avoidance_layers": 0, "max_speed": 10 * metre}
	for stem: String in ["NavigationAgent", "WayfoldAgent"]:
		var body: Node = create("CharacterBody" if style.get("is_character") else "Node")
		body.position = at(start)
		var agent: Node = add(create(stem), usual.merged(properties, true), body)
		var settings: Dictionary = {"agent": agent, "speed": 4 * metre}
		players.append(add(Player.new(), settings.merged(style, true), body))
		add(body)
	return players


## Checks that both have the same answer. `tolerance` is in metres.
func check_same(answers: Array, what: String, tolerance: float = 0.01) -> bool:
	var title: String = "%s, Wayfold's %s" % ["In 3D" if is_3d else "In 2D", what]
	match typeof(answers[0]):
		TYPE_FLOAT, TYPE_VECTOR2, TYPE_VECTOR3:
			return check_near(answers[1], answers[0], tolerance * metre, title)
		TYPE_PACKED_VECTOR2_ARRAY, TYPE_PACKED_VECTOR3_ARRAY:
			var is_same: bool = answers[0].size() == answers[1].size()
			for index: int in answers[0].size() if is_same else 0:
				is_same = (
					is_same
					and answers[0][index].distance_to(answers[1][index]) <= tolerance * metre
				)
			return check(is_same, "%s is %s, not %s" % [title, answers[1], answers[0]])
	return check_equal(answers[1], answers[0], title)


## What both agents answer to a call.
func ask(players: Array[Player], method: StringName, arguments: Array = []) -> Array:
	return players.map(
		func(player: Player) -> Variant: return player.agent.callv(method, arguments)
	)


func ask_servers(method: StringName, arguments: Array) -> Array:
	return servers.map(
		func(server: Object) -> Variant: return server.callv(method, [map] + arguments)
	)


func places(players: Array[Player]) -> Array:
	return players.map(func(player: Player) -> Variant: return player.body.position)


## Sets a property of both nodes, or of both players' agents.
func assign(twins: Array, property: StringName, value: Variant) -> void:
	for twin: Node in twins:
		(twin.agent if twin is Player else twin).set(property, value)
