@tool
extends "res://tests/suite.gd"
## Tests of **Convert to Wayfold**. They run in this order, in an editor that has `game` open, and
## leave it converted.

const LEVEL: String = "res://level.tscn"
const WALKER: String = "res://walker.gd"

var history: EditorUndoRedoManager


func test_the_preview_changes_nothing() -> void:
	for path: String in ["res://arena.tscn", "res://keyholder.tscn", LEVEL]:
		await _open(path)
	EditorInterface.edit_script(load(WALKER))
	EditorInterface.save_all_scenes()
	var before: Dictionary = _files()
	await _open_dialog()
	check("10 files will change" in _dialog()._summary.text, _dialog()._summary.text)
	check("drone.gd:6" in _rows(), "a line to edit by hand is listed")
	check(_button("Undo Last Conversion").disabled, "there is nothing to undo")
	check_equal(_files(), before, "the files")


func test_a_scene_is_converted_and_undone() -> void:
	var before: Dictionary = _files()
	_choose(1)
	check("stays in 2 files" in _dialog()._summary.text, _dialog()._summary.text)
	await _press("Convert")
	check_equal(_changed_since(before).size(), 8, "the number of changed files")
	check_equal(EditorInterface.get_edited_scene_root().scene_file_path, LEVEL, "the open scene")
	await _check_editor_has("Wayfold")
	check_equal(
		(await _open("res://arena.tscn")).get_child(0).get_class(), "NavigationAgent3D", "it"
	)
	await _press("Undo Last Conversion")
	check_equal(_changed_since(before), [], "the files that differ after undo")
	await _check_editor_has("Navigation")


func test_unsaved_work_is_converted_too() -> void:
	var level: Node = await _open(LEVEL)
	add(NavigationLink3D.new(), {"name": "Unsaved", "enabled": false}, level).owner = level
	EditorInterface.mark_scene_as_unsaved()
	_walker_editor().insert_line_at(2, "# Unsaved.")
	await _open("res://arena.tscn")
	_choose(0)
	await _press("Convert")
	check((await _open(LEVEL)).get_node("Unsaved") is WayfoldLink3D, "the new node is converted")
	check("# Unsaved." in FileAccess.get_file_as_string(WALKER), "the new line is kept")
	await _check_editor_has("Wayfold")


func test_an_unsaved_script_alone_is_kept() -> void:
	_walker_editor().insert_line_at(2, "var spare: NavigationLink3D")
	await _open_dialog()
	await _press("Convert")
	check("var spare: WayfoldLink3D" in FileAccess.get_file_as_string(WALKER), "it is on disk")
	await _press("Undo Last Conversion")
	check("var spare: NavigationLink3D" in _walker_editor().text, "undo goes one step back")
	await _press("Convert")


func test_what_the_editor_saves_stays_converted() -> void:
	for path: String in ["res://keyholder.tscn", "res://minimap.tscn", "res://walker.tscn", LEVEL]:
		await _open(path)
		EditorInterface.save_scene_as(path, false)
	await _open_dialog()
	check("nothing to convert" in _dialog()._summary.text, _dialog()._summary.text)
	check(_button("Convert").disabled, "it cannot convert again")


func test_a_double_click_opens_the_line() -> void:
	_rows()["drone.gd:6"].select(0)
	_dialog()._notes.item_activated.emit()
	await frames(5)
	var editor: ScriptEditor = EditorInterface.get_script_editor()
	check_equal(editor.get_current_script().resource_path, "res://drone.gd", "the script")
	check_equal(editor.get_current_editor().get_base_editor().get_caret_line() + 1, 6, "the line")


func test_undo_asks_before_it_replaces_later_edits() -> void:
	_walker_editor().insert_line_at(2, "# Later.")
	await _press("Undo Last Conversion")
	var question: ConfirmationDialog = _dialog()._question
	check(question.visible and WALKER in question.dialog_text, "it names the edited file")
	question.get_cancel_button().pressed.emit()
	await frames(5)
	check("# Later." in FileAccess.get_file_as_string(WALKER), "cancelling keeps the edit")


func test_a_converted_region_is_baked_and_cleared() -> void:
	var room: Node = await _open("res://room.tscn")
	await _select(room)
	var navmesh: NavigationMesh = room.navigation_mesh
	var corners: PackedVector3Array = navmesh.vertices
	_region_button("3d", "Clear").pressed.emit()
	check_equal(navmesh.get_polygon_count(), 0, "the number of polygons")
	_undo(room)
	var box: BoxShape3D = BoxShape3D.new()
	box.size = Vector3(20, 1, 20)
	add_collider(room, box, Vector3.DOWN)
	navmesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	_region_button("3d", "Bake").pressed.emit()
	check_near(room.get_bounds().size.x, 19.0, 0.6, "the baked width")
	_undo(room)
	check_equal([navmesh.vertices, navmesh.get_polygon_count()], [corners, 1], "it after undo")


func test_a_regions_outline_is_drawn_and_edited() -> void:
	var map: Node = await _open("res://minimap.tscn")
	var polygon: NavigationPolygon = NavigationPolygon.new()
	polygon.agent_radius = 0.0
	var region: Node2D = add(WayfoldRegion2D.new(), {"navigation_polygon": polygon}, map)
	await _select(region)
	_region_button("2d", "Add Outline").button_pressed = true
	for corner: Vector2 in [Vector2(0, 0), Vector2(200, 0), Vector2(200, 200), Vector2(0, 0)]:
		_drag(region, corner, corner)
	check_near(region.get_bounds().end, Vector2(200, 200), 0.1, "the end of a new outline")
	_drag(region, Vector2(200, 200), Vector2(200, 300))
	_drag(region, Vector2(200, 100), Vector2(400, 100))
	check_near(region.get_bounds().end, Vector2(400, 300), 0.1, "it after two drags")
	_drag(region, Vector2(400, 100), Vector2(400, 100), MOUSE_BUTTON_RIGHT)
	check_near(region.get_bounds().end, Vector2(200, 300), 0.1, "it without the new corner")
	_undo(map)
	check_equal(polygon.get_outline(0).size(), 4, "the number of corners after undo")
	check_near(region.get_bounds().end, Vector2(400, 300), 0.1, "the end after undo")


func take_picture(path: String) -> void:
	get_window().size = Vector2i(1440, 810)
	await _open(LEVEL)
	await _open_dialog()
	await frames(10)
	var picture: Image = _dialog().get_texture().get_image()
	picture.convert(Image.FORMAT_RGB8)
	check_equal(picture.save_png(path), OK, "saving the picture")


## In open scenes, in scenes that they instance or inherit, and in the script editor.
func _check_editor_has(prefix: String) -> void:
	var agent: String = prefix + "Agent3D"
	var keyholder: Node = await _open("res://keyholder.tscn")
	check_equal(keyholder.get_child(0).get_class(), agent, "the inherited agent")
	check_equal(keyholder.get_child(0).navigation_layers, 3, "its layers")
	var level: Node = await _open(LEVEL)
	check_equal(level.get_node("Vault").get_class(), prefix + "Region3D", "the instanced room")
	check_equal(level.get_node("Balcony/Floor").get_class(), prefix + "Region3D", "the model")
	check_equal(level.get_node("Barrel").radius, 1.0, "the barrel's radius")
	check_equal(level.get_node("Thief").agent.get_class(), agent, "the exported agent")
	check("var agent: " + agent in _walker_editor().text, "the script editor has " + agent)
	var exports: Array = level.get_node("Thief").get_property_list().filter(
		func(property: Dictionary) -> bool: return property.name == "agent"
	)
	check_equal(exports[0].hint_string, agent, "the type in the inspector")


func _walker_editor() -> CodeEdit:
	EditorInterface.edit_script(load(WALKER))
	return EditorInterface.get_script_editor().get_current_editor().get_base_editor()


func _files() -> Dictionary:
	var files: Dictionary = {}
	for file: String in DirAccess.get_files_at("res://"):
		files[file] = FileAccess.get_sha256(file)
	return files


func _changed_since(before: Dictionary) -> Array:
	var now: Dictionary = _files()
	return now.keys().filter(func(file: String) -> bool: return now[file] != before.get(file))


func _open(path: String) -> Node:
	EditorInterface.open_scene_from_path(path)
	await frames(5)
	return EditorInterface.get_edited_scene_root()


func _open_dialog() -> void:
	for menu: PopupMenu in get_tree().root.find_children("*", "PopupMenu", true, false):
		for index: int in menu.item_count:
			if menu.get_item_text(index) == "Convert to Wayfold...":
				menu.index_pressed.emit(index)
	await frames(5)
	check(_dialog().visible, "the menu opens the dialog")


func _dialog() -> AcceptDialog:
	for child: Node in EditorInterface.get_base_control().get_children():
		if child is AcceptDialog and child.title == "Convert to Wayfold":
			return child
	return null


func _choose(scope: int) -> void:
	_dialog()._scope.select(scope)
	_dialog()._scope.item_selected.emit(scope)


func _button(text: String) -> Button:
	for button: Node in _dialog().get_ok_button().get_parent().get_children():
		if button is Button and button.text == text:
			return button
	return null


func _press(text: String) -> void:
	check(not _button(text).disabled, "%s can be pressed" % text)
	_button(text).pressed.emit()
	await eventually(func() -> bool: return not _dialog().gui_disable_input, "it ends")
	await frames(5)


## The rows of the report, by the place that each names.
func _rows() -> Dictionary:
	var rows: Dictionary = {}
	var row: TreeItem = _dialog()._notes.get_root()
	while row:
		rows[row.get_text(0)] = row
		row = row.get_next_in_tree()
	return rows


func _plugin() -> EditorPlugin:
	var is_wayfolds: Callable = func(node: Node) -> bool: return "_region_outlines" in node
	return get_parent().get_parent().get_children().filter(is_wayfolds)[0]


func _select(node: Node) -> void:
	EditorInterface.set_main_screen_editor("2D" if node is Node2D else "3D")
	EditorInterface.edit_node(node)
	for frame: int in 5:
		await get_tree().process_frame


func _region_button(space: String, text: String) -> Button:
	var button: Button = _plugin().get("_region_bar_" + space).get_node(text)
	check(button.is_visible_in_tree() and not button.disabled, "%s can be pressed" % text)
	return button


func _undo(scene: Node) -> void:
	history.get_history_undo_redo(history.get_object_history_id(scene)).undo()


func _drag(node: Node2D, from: Vector2, to: Vector2, button: int = MOUSE_BUTTON_LEFT) -> void:
	var press: InputEventMouseButton = InputEventMouseButton.new()
	press.button_index = button as MouseButton
	var release: InputEventMouseButton = press.duplicate()
	press.pressed = true
	var motion: InputEventMouseMotion = InputEventMouseMotion.new()
	for event: InputEventMouse in [press, motion, release]:
		event.position = node.get_viewport_transform() * (from if event == press else to)
		_plugin()._forward_canvas_gui_input(event)
