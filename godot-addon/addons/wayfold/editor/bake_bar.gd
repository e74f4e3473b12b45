@tool
extends HBoxContainer
## The buttons above the viewport while a surface is selected. Each action can be undone.

var _history: EditorUndoRedoManager
var _surface: Node
## The navmesh that each surface had before the bake that is under way.
var _earlier: Dictionary = {}
var _bake: Button = _add_button("Bake", "Bake the navmesh in the background.", _on_bake)
var _import: Button = _add_button(
	"Import", "Take the navmesh of the navigation region above or below this node.", _on_import
)
var _clear: Button = _add_button("Clear", "Remove the saved navmesh.", _on_clear)
var _progress: ProgressBar = ProgressBar.new()
var _summary: Label = Label.new()


func _init(history: EditorUndoRedoManager = null) -> void:
	_history = history
	_progress.custom_minimum_size.x = 120.0 * EditorInterface.get_editor_scale()
	_progress.size_flags_vertical = SIZE_SHRINK_CENTER
	_progress.max_value = 1.0
	_summary.mouse_filter = MOUSE_FILTER_PASS
	add_child(_progress)
	add_child(_summary)
	hide()


func _process(_delta: float) -> void:
	visible = is_instance_valid(_surface)
	if not visible:
		return
	var navmesh: WayfoldNavMesh = _surface.navmesh
	_bake.text = "Cancel" if _surface.is_baking() else "Bake"
	_import.visible = _find_region() != null
	_clear.disabled = navmesh == null
	_progress.visible = _surface.is_baking()
	_progress.value = _surface.get_bake_progress()
	_summary.tooltip_text = _surface.get_bake_error()
	if _summary.tooltip_text:
		_summary.text = "Failed: see Output"
	else:
		_summary.text = "%d polygons" % navmesh.get_polygon_count() if navmesh else ""


func edit(surface: Node) -> void:
	_surface = surface


func _add_button(text: String, tip: String, action: Callable) -> Button:
	var button: Button = Button.new()
	button.name = text
	button.text = text
	button.tooltip_text = tip
	button.theme_type_variation = &"FlatButton"
	button.pressed.connect(action)
	add_child(button)
	return button


func _find_region() -> Node:
	var wanted: String = "NavigationRegion3D" if _surface is Node3D else "NavigationRegion2D"
	for node: Node in _surface.get_children() + [_surface.get_parent()]:
		if node and node.is_class(wanted):
			return node
	return null


func _on_bake() -> void:
	var on_finished: Callable = _on_bake_finished.bind(_surface)
	if _surface.is_connected(&"bake_finished", on_finished):
		_surface.disconnect(&"bake_finished", on_finished)
	if _surface.is_baking():
		_surface.cancel_bake()
		_earlier.erase(_surface)
		return
	_earlier[_surface] = _surface.navmesh
	_surface.connect(&"bake_finished", on_finished, CONNECT_ONE_SHOT)
	_surface.bake()


func _on_bake_finished(surface: Node) -> void:
	var earlier: WayfoldNavMesh = _earlier.get(surface)
	_earlier.erase(surface)
	if not surface.get_bake_error():
		_record("Bake Navmesh", surface, earlier, surface.navmesh)


func _on_import() -> void:
	var earlier: WayfoldNavMesh = _surface.navmesh
	var region: Node = _find_region()
	# The button starts afresh, with all of the regions below the surface if it has any.
	_surface.navmesh = null
	if _surface.import_navigation(_surface if _surface.is_ancestor_of(region) else region):
		_record("Import Navmesh", _surface, earlier, _surface.navmesh)
	else:
		_surface.navmesh = earlier


func _on_clear() -> void:
	_record("Clear Navmesh", _surface, _surface.navmesh, null)


func _record(action: String, surface: Node, old: WayfoldNavMesh, new: WayfoldNavMesh) -> void:
	_history.create_action(action, UndoRedo.MERGE_DISABLE, surface)
	# A navmesh that has a file of its own stays in that file.
	if old and new and old.resource_path and not old.resource_path.contains("::"):
		_history.force_fixed_history()
		_history.add_do_property(old, &"data", new.data)
		_history.add_undo_property(old, &"data", old.data)
		new = old
	_history.add_do_property(surface, &"navmesh", new)
	_history.add_undo_property(surface, &"navmesh", old)
	_history.commit_action()
