@tool
extends Node
## What tests extend. A test adds its nodes to this one, which is freed after it.
##
## Any error or warning that Godot prints fails the run, unless `expect_error` announced it.

## Real seconds that work in the background may take.
const PATIENCE: float = 60.0

var checks: int = 0
var failures: int = 0


func check(holds: bool, what: String) -> bool:
	checks += 1
	if not holds:
		failures += 1
		printerr("FAILED: ", what)
	return holds


func check_equal(value: Variant, wanted: Variant, what: String) -> bool:
	return check(value == wanted, "%s is %s, not %s" % [what, value, wanted])


## For numbers and vectors.
func check_near(value: Variant, wanted: Variant, tolerance: float, what: String) -> bool:
	var gap: float = absf(value - wanted) if value is float else value.distance_to(wanted)
	return check(
		gap <= tolerance, "%s is %s, not within %s of %s" % [what, value, tolerance, wanted]
	)


## Exactly one error that contains `text` must follow before the test ends.
func expect_error(text: String) -> void:
	checks += 1
	printerr("EXPECT ", text)


## Returns after Wayfold has stepped that many times.
func frames(count: int) -> void:
	for frame: int in count:
		await get_tree().physics_frame


func seconds(duration: float) -> void:
	await frames(roundi(duration * Engine.physics_ticks_per_second))


## Waits for a condition for at most that many seconds of the game's time, and checks it.
func until(condition: Callable, limit: float, what: String) -> bool:
	for frame: int in roundi(limit * Engine.physics_ticks_per_second):
		if condition.call():
			break
		await get_tree().physics_frame
	return check(condition.call(), "within %s s, %s" % [limit, what])


## As `until`, for what another thread does, which takes real time.
func eventually(condition: Callable, what: String) -> bool:
	var deadline: float = Time.get_ticks_msec() + 1000.0 * PATIENCE
	while not condition.call() and Time.get_ticks_msec() < deadline:
		OS.delay_msec(1)
		await get_tree().physics_frame
	return check(condition.call(), what)


## Waits for the bake of a surface that has just been added, or been told to bake.
func baked(surface: Node) -> void:
	await frames(2)
	await eventually(func() -> bool: return not surface.is_baking(), "the bake ends")
	await frames(1)


## The list gets the arguments of each emission, as an array.
func record(source: Object, signal_name: StringName) -> Array[Array]:
	var emissions: Array[Array] = []
	source.connect(
		signal_name,
		func(first: Variant = null, second: Variant = null, third: Variant = null) -> void:
			emissions.append([first, second, third])
	)
	return emissions


## Sets properties in the order given, and adds the node to `parent`, or else to the test.
func add(node: Node, properties: Dictionary = {}, parent: Node = null) -> Variant:
	for property: String in properties:
		if not property in node:
			check(false, "%s has the property %s" % [node.get_class(), property])
		node.set(property, properties[property])
	(parent if parent else self).add_child(node)
	return node


## A static body with one shape, in 2D or 3D.
func add_collider(parent: Node, shape: Resource, position: Variant) -> Variant:
	var is_solid: bool = shape is Shape3D
	var body: Node = ClassDB.instantiate("StaticBody3D" if is_solid else "StaticBody2D")
	var holder: Node = ClassDB.instantiate("CollisionShape3D" if is_solid else "CollisionShape2D")
	add(holder, {"shape": shape}, body)
	return add(body, {"position": position}, parent)


## A box or a rectangle, by the type of `size`.
func add_box(parent: Node, middle: Variant, size: Variant) -> Variant:
	var shape: Resource = ClassDB.instantiate(
		"BoxShape3D" if size is Vector3 else "RectangleShape2D"
	)
	shape.size = size
	return add_collider(parent, shape, middle)


## A surface with a square floor at y = 0, centred on its origin. It is not baked yet.
func add_floor_3d(side: float = 20.0, properties: Dictionary = {}) -> WayfoldSurface3D:
	var surface: WayfoldSurface3D = add(WayfoldSurface3D.new(), properties)
	add_box(surface, Vector3(0, -0.5, 0), Vector3(side, 1, side))
	return surface


func add_floor_2d(side: float = 400.0, properties: Dictionary = {}) -> WayfoldSurface2D:
	var surface: WayfoldSurface2D = add(WayfoldSurface2D.new(), properties)
	var half: float = side / 2.0
	surface.outline = [
		Vector2(-half, -half), Vector2(half, -half), Vector2(half, half), Vector2(-half, half)
	]
	return surface


## An agent that moves its parent, a plain node at `position`. It is 2D or 3D as that is.
func add_agent(position: Variant, properties: Dictionary = {}) -> Variant:
	var is_solid: bool = position is Vector3
	var body: Node = add(
		ClassDB.instantiate("Node3D" if is_solid else "Node2D"), {"position": position}
	)
	var usual: Dictionary = {
		"move_parent": true,
		"max_speed": 3.5 if is_solid else 100.0,
		"target_desired_distance": 0.1 if is_solid else 2.0,
	}
	usual.merge(properties, true)
	return add(ClassDB.instantiate("WayfoldAgent3D" if is_solid else "WayfoldAgent2D"), usual, body)


## Sends an agent somewhere, and checks that it gets there in time.
func walk(agent: Node, target: Variant, limit: float) -> void:
	agent.target_position = target
	await until(agent.is_navigation_finished, limit, "the agent finishes its way to %s" % target)
	check(agent.is_target_reached(), "the agent reaches %s from %s" % [target, place_of(agent)])


func place_of(agent: Node) -> Variant:
	return agent.get_parent().global_position


func length_of(path: Variant) -> float:
	var length: float = 0.0
	for index: int in range(1, path.size()):
		length += path[index - 1].distance_to(path[index])
	return length
