@tool
extends HBoxContainer
## The buttons above the viewport while a region is selected. Each action can be undone.

## What a bake or an edit changes in one of Godot's navmeshes.
const CONTENTS: Array[StringName] = [&"vertices", &"polygons", &"outlines"]

## While it is pressed, clicks in the 2D viewport make a new outline.
var add_outline: Button = _add_button("Add Outline", "Click each corner, and the first again.")
var _history: EditorUndoRedoManager
var _region: Node
var _bake: Button = _add_button("Bake", "Bake the region's navmesh with Godot's baker.")
var _clear: Button = _add_button("Clear", "Remove the region's polygons.")


func _init(history: EditorUndoRedoManager = null) -> void:
	_history = history
	add_outline.toggle_mode = true
	_bake.pressed.connect(func() -> void: bake("Bake Region", contents()))
	_clear.pressed.connect(_on_clear)
	hide()


func _process(_delta: float) -> void:
	visible = is_instance_valid(_region)
	for button: Button in get_children():
		button.disabled = navmesh() == null


func edit(region: Node) -> void:
	_region = region
	add_outline.visible = region is Node2D
	add_outline.button_pressed = false


## The selected region's `NavigationMesh` or `NavigationPolygon`, or null.
func navmesh() -> Resource:
	if not is_instance_valid(_region):
		return null
	return _region.navigation_polygon if _region is Node2D else _region.navigation_mesh


## A copy of what `navmesh` holds now.
func contents() -> Dictionary:
	var values: Dictionary = {}
	for property: StringName in CONTENTS:
		if property in navmesh():
			values[property] = navmesh().get(property).duplicate()
	return values


## Bakes, and makes that and all else since the contents were `earlier` one step of the history.
func bake(action: String, earlier: Dictionary) -> void:
	if _region is Node2D:
		_region.bake_navigation_polygon(false)
	else:
		_region.bake_navigation_mesh(false)
	_record(action, earlier)


func _add_button(text: String, tip: String) -> Button:
	var button: Button = Button.new()
	button.name = text
	button.text = text
	button.tooltip_text = tip
	button.theme_type_variation = &"FlatButton"
	add_child(button)
	return button


func _on_clear() -> void:
	var earlier: Dictionary = contents()
	navmesh().clear()
	_record("Clear Region", earlier)


func _record(action: String, earlier: Dictionary) -> void:
	var now: Dictionary = contents()
	_history.create_action(action, UndoRedo.MERGE_DISABLE, _region)
	# The navmesh may have a file of its own.
	_history.force_fixed_history()
	for property: StringName in now:
		_history.add_do_property(navmesh(), property, now[property])
		_history.add_undo_property(navmesh(), property, earlier[property])
	_history.commit_action()
