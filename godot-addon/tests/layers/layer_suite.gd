extends "res://tests/suite.gd"
## What the tests of the layers extend. Most run in both dimensions, through `in_both`.

## "2D" or "3D".
var suffix: String = "3D"
## The length of a metre: 20 pixels in 2D.
var metre: float = 1.0


## Runs `body` in 3D and then in 2D, and frees what it has added after each.
func in_both(body: Callable) -> void:
	for dimension: String in ["3D", "2D"]:
		use(dimension)
		var failed: int = failures
		await body.call()
		if failures > failed:
			printerr("    (in ", dimension, ")")
		for child: Node in get_children():
			child.queue_free()
		await frames(2)


func use(dimension: String) -> void:
	suffix = dimension
	metre = 20.0 if dimension == "2D" else 1.0


## A point of the ground, from metres.
func at(x: float, z: float) -> Variant:
	if suffix == "2D":
		return Vector2(x, z) * metre
	return Vector3(x, 0, z)


## The size of something that stands on the ground, from metres.
func extent(x: float, z: float) -> Variant:
	if suffix == "2D":
		return at(x, z)
	return Vector3(x, 6, z)


func in_metres(point: Variant) -> Vector2:
	return point / metre if point is Vector2 else Vector2(point.x, point.z)


## Adds a node whose class is `stem` and the suffix.
func make(stem: String, properties: Dictionary = {}, parent: Node = null) -> Variant:
	return add(ClassDB.instantiate(stem + suffix), properties, parent)


func add_floor(side: float = 20.0) -> Node:
	if suffix == "2D":
		return add_floor_2d(side * metre)
	return add_floor_3d(side)


func add_wall(parent: Node, middle: Variant, across: float, along: float) -> Node:
	return add_box(parent, middle, extent(across, along))


## A grid of 20 by 20 cells of a metre, with its corner at the origin.
func add_grid(properties: Dictionary = {}) -> Node:
	var usual: Dictionary = {"source": 1, "size": Vector2i(20, 20), "cell_size": metre}
	usual.merge(properties, true)
	return make("WayfoldCostGrid", usual)


## Turns a node so that its front points along a direction of the ground.
func face(node: Node, direction: Variant) -> void:
	node.look_at(node.global_position + direction)


## A sensor that looks along +X.
func add_sensor(position: Variant, properties: Dictionary = {}) -> Node:
	var sensor: Node = make("WayfoldSensor", properties)
	sensor.position = position
	face(sensor, at(1, 0))
	return sensor


func add_path(points: Array) -> Node:
	var curve: Resource = ClassDB.instantiate("Curve" + suffix)
	for point: Variant in points:
		curve.add_point(point)
	return make("Path", {"curve": curve})


func settled(field: Node) -> void:
	await frames(2)
	await eventually(field.is_up_to_date, "the field is up to date")


func define(root: Dictionary, blackboard: Dictionary = {}) -> WayfoldBrainDefinition:
	var definition: WayfoldBrainDefinition = WayfoldBrainDefinition.new()
	definition.text = JSON.stringify({"blackboard": blackboard, "root": root})
	return definition
