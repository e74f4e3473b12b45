@tool
extends RefCounted
## Edits the outlines of a 2D region in the viewport, and bakes it after each edit.
##
## A drag moves a corner, or makes one on a side. A right click removes one.

const RegionBar: GDScript = preload("region_bar.gd")
const RADIUS: float = 5.0
const COLOR: Color = Color(1.0, 0.6, 0.3)
const NONE: Vector2i = Vector2i(-1, -1)

var _bar: RegionBar
var _region: Node2D
## The numbers of an outline and of its corner.
var _dragged: Vector2i = NONE
## The navmesh's contents before the drag.
var _earlier: Dictionary
## The corners of a new outline that is not closed yet.
var _draft: PackedVector2Array
var _shown: int


func _init(bar: RegionBar = null) -> void:
	_bar = bar


func edit(region: Node2D) -> void:
	_region = region
	_dragged = NONE


## Whether the outlines have changed since the last call.
func refresh() -> bool:
	if not _bar.add_outline.button_pressed:
		_draft.clear()
	var earlier: int = _shown
	_shown = [_outlines(), _draft].hash() if _is_active() else 0
	return _shown != earlier


func draw(overlay: Control) -> void:
	if not _is_active():
		return
	for outline: PackedVector2Array in _outlines():
		_draw_line(overlay, outline + outline.slice(0, 1))
	_draw_line(overlay, _draft)


## Whether the event was used.
func take_input(event: InputEvent) -> bool:
	if not (_is_active() and event is InputEventMouse):
		return false
	if _dragged != NONE:
		_drag(event)
		return true
	if not (event is InputEventMouseButton and event.is_pressed()):
		return false
	if event.button_index == MOUSE_BUTTON_RIGHT:
		return _remove_corner(event.position)
	if event.button_index == MOUSE_BUTTON_LEFT and _bar.add_outline.button_pressed:
		_extend_draft(event.position)
		return true
	return event.button_index == MOUSE_BUTTON_LEFT and _grab(event.position)


func _draw_line(overlay: Control, corners: PackedVector2Array) -> void:
	var points: PackedVector2Array = _to_screen() * corners
	var radius: float = RADIUS * EditorInterface.get_editor_scale()
	if points.size() > 1:
		overlay.draw_polyline(points, COLOR, radius / 2.5)
	for point: Vector2 in points:
		overlay.draw_circle(point, radius + 1.0, Color.BLACK)
		overlay.draw_circle(point, radius, Color.WHITE)


func _grab(pointer: Vector2) -> bool:
	_earlier = _bar.contents()
	_dragged = _find(pointer, false)
	var side: Vector2i = _find(pointer, true)
	if _dragged == NONE and side != NONE:
		_dragged = side + Vector2i(0, 1)
		var outline: PackedVector2Array = _bar.navmesh().get_outline(side.x)
		outline.insert(_dragged.y, _to_screen().affine_inverse() * pointer)
		_bar.navmesh().set_outline(side.x, outline)
	return _dragged != NONE


func _drag(event: InputEventMouse) -> void:
	if event is InputEventMouseMotion:
		var outline: PackedVector2Array = _bar.navmesh().get_outline(_dragged.x)
		outline[_dragged.y] = _to_screen().affine_inverse() * event.position
		_bar.navmesh().set_outline(_dragged.x, outline)
	elif event.button_index == MOUSE_BUTTON_LEFT and not event.is_pressed():
		_dragged = NONE
		if _bar.contents() != _earlier:
			_bar.bake("Edit Outline", _earlier)


func _remove_corner(pointer: Vector2) -> bool:
	var corner: Vector2i = _find(pointer, false)
	if corner == NONE:
		return false
	var earlier: Dictionary = _bar.contents()
	var outline: PackedVector2Array = _bar.navmesh().get_outline(corner.x)
	outline.remove_at(corner.y)
	if outline.size() < 3:
		_bar.navmesh().remove_outline(corner.x)
	else:
		_bar.navmesh().set_outline(corner.x, outline)
	_bar.bake("Remove Corner", earlier)
	return true


func _extend_draft(pointer: Vector2) -> void:
	if _draft.size() < 3 or not _is_near(pointer, _to_screen() * _draft[0]):
		_draft.append(_to_screen().affine_inverse() * pointer)
		return
	var earlier: Dictionary = _bar.contents()
	_bar.navmesh().add_outline(_draft)
	_bar.add_outline.button_pressed = false
	_bar.bake("Add Outline", earlier)


## The corner under the pointer, or the one at which the side under it starts.
func _find(pointer: Vector2, is_side: bool) -> Vector2i:
	var outlines: Array = _outlines()
	for number: int in outlines.size():
		var points: PackedVector2Array = _to_screen() * PackedVector2Array(outlines[number])
		for index: int in points.size():
			var end: Vector2 = points[(index + int(is_side)) % points.size()]
			if _is_near(
				pointer, Geometry2D.get_closest_point_to_segment(pointer, points[index], end)
			):
				return Vector2i(number, index)
	return NONE


func _is_near(pointer: Vector2, point: Vector2) -> bool:
	return pointer.distance_to(point) <= 2.0 * RADIUS * EditorInterface.get_editor_scale()


func _outlines() -> Array:
	return _bar.navmesh().outlines


func _is_active() -> bool:
	return is_instance_valid(_region) and _region.is_visible_in_tree() and _bar.navmesh() != null


func _to_screen() -> Transform2D:
	return _region.get_viewport_transform() * _region.global_transform
