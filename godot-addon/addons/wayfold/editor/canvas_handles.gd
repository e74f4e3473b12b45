@tool
extends RefCounted
## Handles in the 2D viewport. The nodes draw their own outlines.

const Handles: GDScript = preload("handles.gd")
const RADIUS: float = 5.0

var _history: EditorUndoRedoManager
var _node: Node2D
var _shown: PackedVector3Array
var _dragged: Handles.Handle
var _old: Variant


func _init(history: EditorUndoRedoManager = null) -> void:
	_history = history


func edit(node: Node2D) -> void:
	_node = node
	_dragged = null


## Whether the handles have moved since the last call.
func refresh() -> bool:
	var earlier: PackedVector3Array = _shown
	_shown = Handles.positions(_node) if _is_active() else PackedVector3Array()
	return _shown != earlier


func draw(overlay: Control) -> void:
	if not _is_active():
		return
	var radius: float = RADIUS * EditorInterface.get_editor_scale()
	for point: Vector3 in Handles.positions(_node):
		overlay.draw_circle(_to_screen() * Handles.flat(point), radius + 1.0, Color.BLACK)
		overlay.draw_circle(_to_screen() * Handles.flat(point), radius, Color.WHITE)


## Whether the event was used.
func take_input(event: InputEvent) -> bool:
	if not _is_active():
		return false
	if event is InputEventMouseMotion and _dragged:
		Handles.drag(_node, _dragged, Handles.solid(_to_screen().affine_inverse() * event.position))
		return true
	if not (event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT):
		return false
	if event.is_pressed():
		return _grab(event.position)
	if not _dragged:
		return false
	Handles.commit(_history, _node, _dragged, _old)
	_dragged = null
	return true


func _grab(pointer: Vector2) -> bool:
	var reach: float = 2.0 * RADIUS * EditorInterface.get_editor_scale()
	for handle: Handles.Handle in Handles.of(_node):
		if pointer.distance_to(_to_screen() * Handles.flat(handle.position)) <= reach:
			_dragged = handle
			_old = _node.get(handle.property)
			return true
	return false


func _is_active() -> bool:
	return is_instance_valid(_node) and _node.is_inside_tree() and _node.is_visible_in_tree()


func _to_screen() -> Transform2D:
	return _node.get_viewport_transform() * _node.global_transform
