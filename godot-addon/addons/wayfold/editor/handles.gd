@tool
extends RefCounted
## The points by which links, shapes and ranges are dragged, in 2D and 3D alike.
##
## Points are in the node's space. In 2D, x and z stand for x and y.

const SHAPED: Array[String] = [
	"WayfoldObstacle", "WayfoldAreaVolume", "WayfoldFootprint", "WayfoldOccluder"
]
## The property that says how far a node reaches.
const RANGES: Dictionary = {"WayfoldSensor": &"sight_range", "WayfoldNoise": &"max_distance"}
const SHORTEST: float = 0.01


class Handle:
	var property: StringName
	var position: Vector3
	## The line through the node's origin that it slides on. If zero, it moves freely.
	var axis: Vector3
	## For a corner of a polygon.
	var index: int

	func _init(owner: StringName, at: Vector3, along: Vector3, corner: int = -1) -> void:
		property = owner
		position = at
		axis = along
		index = corner


static func has_any(node: Node) -> bool:
	return node.get_class().left(-2) in SHAPED + RANGES.keys() + ["WayfoldLink"]


static func of(node: Node) -> Array[Handle]:
	var handles: Array[Handle] = []
	if not has_any(node) or node.get(&"use_parent_geometry"):
		return handles
	var range_property: StringName = RANGES.get(node.get_class().left(-2), &"")
	if range_property:
		var front: Vector3 = Vector3.RIGHT if node is Node2D else Vector3.FORWARD
		front *= -1.0 if node.get(&"use_model_front") else 1.0
		handles.append(Handle.new(range_property, front * node.get(range_property), front))
		return handles
	if not node.get_class().left(-2) in SHAPED:
		for end: StringName in [&"start_position", &"end_position"]:
			handles.append(Handle.new(end, solid(node.get(end)), Vector3.ZERO))
		return handles
	if node.shape == WayfoldObstacle3D.SHAPE_BOX:
		for axis: Vector3 in [Vector3.RIGHT, Vector3.UP, Vector3.BACK]:
			if node is Node3D or axis != Vector3.UP:
				handles.append(
					Handle.new(&"size", solid(node.size) * axis * _share(node, axis), axis)
				)
		return handles
	if node.shape == WayfoldObstacle3D.SHAPE_ROUND:
		handles.append(Handle.new(&"radius", Vector3.RIGHT * node.radius, Vector3.RIGHT))
	else:
		for index: int in node.vertices.size():
			handles.append(
				Handle.new(&"vertices", solid(node.vertices[index]), Vector3.ZERO, index)
			)
	if node is Node3D:
		handles.append(
			Handle.new(&"height", Vector3.UP * node.height * _share(node, Vector3.UP), Vector3.UP)
		)
	return handles


static func drag(node: Node, handle: Handle, to: Vector3) -> void:
	var reach: float = maxf(to.dot(handle.axis), SHORTEST)
	match handle.property:
		&"radius", &"sight_range", &"max_distance":
			node.set(handle.property, reach)
		&"height":
			node.height = reach / _share(node, handle.axis)
		&"size":
			var size: Vector3 = solid(node.size) * (Vector3.ONE - handle.axis)
			_set_vector(node, &"size", size + handle.axis * reach / _share(node, handle.axis))
		&"vertices":
			var vertices: PackedVector2Array = node.vertices
			vertices[handle.index] = flat(to)
			node.vertices = vertices
		_:
			_set_vector(node, handle.property, to)


## Makes a drag that has ended one step of the history.
static func commit(
	history: EditorUndoRedoManager, node: Node, handle: Handle, old: Variant
) -> void:
	history.create_action("Set %s" % handle.property.capitalize(), UndoRedo.MERGE_DISABLE, node)
	history.add_do_property(node, handle.property, node.get(handle.property))
	history.add_undo_property(node, handle.property, old)
	history.commit_action()


static func positions(node: Node) -> PackedVector3Array:
	var points: PackedVector3Array = []
	if is_instance_valid(node):
		for handle: Handle in of(node):
			points.append(handle.position)
	return points


static func solid(vector: Variant) -> Vector3:
	return vector if vector is Vector3 else Vector3(vector.x, 0.0, vector.y)


static func flat(vector: Vector3) -> Vector2:
	return Vector2(vector.x, vector.z)


## How much of a shape lies on the positive side of its node.
static func _share(node: Node, axis: Vector3) -> float:
	return 1.0 if axis == Vector3.UP and node.get(&"centered") == false else 0.5


static func _set_vector(node: Node, property: StringName, value: Vector3) -> void:
	if node is Node3D:
		node.set(property, value)
	else:
		node.set(property, flat(value))
