@tool
extends EditorNode3DGizmoPlugin
## Handles in the 3D viewport. The nodes draw their own outlines.

const Handles: GDScript = preload("handles.gd")
const FAR: float = 4096.0

var _history: EditorUndoRedoManager
var _node: Node3D
var _shown: PackedVector3Array


func _init(history: EditorUndoRedoManager = null) -> void:
	_history = history
	create_handle_material("handles")


func edit(node: Node3D) -> void:
	_node = node


## Keeps the handles of the selected node up with its properties.
func refresh() -> void:
	if is_instance_valid(_node) and Handles.positions(_node) != _shown:
		_shown = Handles.positions(_node)
		_node.update_gizmos()


func _get_gizmo_name() -> String:
	return "Wayfold"


func _has_gizmo(node: Node3D) -> bool:
	return Handles.has_any(node)


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var points: PackedVector3Array = Handles.positions(gizmo.get_node_3d())
	gizmo.add_handles(points, get_material("handles", gizmo), [])
	# Lines between the handles, by which the node can be picked.
	var lines: PackedVector3Array = []
	for index: int in points.size():
		lines.append_array([points[index - 1], points[index]])
	gizmo.add_collision_segments(lines)


func _get_handle_name(gizmo: EditorNode3DGizmo, id: int, _secondary: bool) -> String:
	return Handles.of(gizmo.get_node_3d())[id].property.capitalize()


func _get_handle_value(gizmo: EditorNode3DGizmo, id: int, _secondary: bool) -> Variant:
	return gizmo.get_node_3d().get(Handles.of(gizmo.get_node_3d())[id].property)


func _set_handle(
	gizmo: EditorNode3DGizmo, id: int, _secondary: bool, camera: Camera3D, pointer: Vector2
) -> void:
	var node: Node3D = gizmo.get_node_3d()
	var handle: Handles.Handle = Handles.of(node)[id]
	var from: Vector3 = node.to_local(camera.project_ray_origin(pointer))
	var ray: Vector3 = (
		(node.global_basis.inverse() * camera.project_ray_normal(pointer)).normalized()
	)
	var to: Variant
	if handle.axis:
		to = (
			Geometry3D
			. get_closest_points_between_segments(
				Vector3.ZERO, handle.axis * FAR, from, from + ray * FAR
			)[0]
		)
	else:
		# A free handle keeps its height, unless it is seen from the side.
		var is_level: bool = handle.index >= 0 or absf(ray.y) > 0.25
		to = Plane(Vector3.UP if is_level else ray, handle.position).intersects_ray(from, ray)
	if to != null:
		Handles.drag(node, handle, to)


func _commit_handle(
	gizmo: EditorNode3DGizmo, id: int, _secondary: bool, old: Variant, is_cancelled: bool
) -> void:
	var node: Node3D = gizmo.get_node_3d()
	var handle: Handles.Handle = Handles.of(node)[id]
	if is_cancelled:
		node.set(handle.property, old)
	else:
		Handles.commit(_history, node, handle, old)
