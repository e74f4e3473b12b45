@tool
extends "res://tests/suite.gd"
## Tests of the editor's tools. They share one editor, and run in this order.

const CHASE: String = "res://demos/chase/chase.tscn"
const STEALTH: String = "res://demos/stealth/stealth.tscn"
const TILE_MAP: String = "res://demos/tile_map/tile_map.tscn"

var history: EditorUndoRedoManager


func test_nothing_bakes_or_walks_by_itself() -> void:
	var scene: Node = await _open(CHASE)
	var start: Vector3 = scene.get_node("Hunters/Hunter1").position
	await frames(20)
	check(not scene.get_node("Surface").is_baking(), "no bake runs")
	check_equal(scene.get_node("Surface").navmesh, null, "the navmesh")
	await _bake(scene.get_node("Surface"))
	await frames(20)
	check_equal(scene.get_node("Hunters/Hunter1").position, start, "a hunter's place")


func test_a_bake_is_undone_redone_cleared_and_saved() -> void:
	var surface: WayfoldSurface3D = (await _open(CHASE)).get_node("Surface")
	var navmesh: WayfoldNavMesh = surface.navmesh
	check(navmesh != null and surface.is_baked(), "it is baked")
	_undo_redo().undo()
	check_equal([surface.navmesh, surface.is_baked()], [null, false], "the state after undo")
	_undo_redo().redo()
	check_equal([surface.navmesh, surface.is_baked()], [navmesh, true], "the state after redo")
	await _press(surface, "Clear")
	check_equal(surface.navmesh, null, "the cleared navmesh")
	_undo_redo().undo()
	var packed: PackedScene = PackedScene.new()
	packed.pack(surface.owner)
	ResourceSaver.save(packed, "user://baked.tscn")
	var copy: Node = load("user://baked.tscn").instantiate()
	check_equal(copy.get_node("Surface").navmesh.data, navmesh.data, "the saved navmesh")
	copy.free()


func test_a_bake_can_be_cancelled() -> void:
	var surface: WayfoldSurface3D = (await _open(CHASE)).get_node("Surface")
	var version: int = _undo_redo().get_version()
	var button: Button = await _press(surface, "Bake")
	button.get_parent()._process(0.0)
	check_equal(button.text, "Cancel", "the button during a bake")
	check(button.get_parent().get_child(3).visible, "the progress is shown")
	button.pressed.emit()
	await frames(5)
	check_equal([surface.is_baking(), _undo_redo().get_version()], [false, version], "the state")


func test_a_navmesh_with_its_own_file_stays_in_it() -> void:
	var surface: WayfoldSurface3D = (await _open(CHASE)).get_node("Surface")
	var navmesh: WayfoldNavMesh = surface.navmesh
	var area: float = navmesh.get_walkable_area()
	navmesh.resource_path = "res://level.res"
	surface.agent_radius = 1.0
	await _bake(surface)
	check(surface.navmesh == navmesh and navmesh.get_walkable_area() < area, "it has the new bake")
	_undo_redo().undo()
	check_equal(navmesh.get_walkable_area(), area, "its area after undo")


func test_a_region_is_imported() -> void:
	var scene: Node = await _open(TILE_MAP)
	var polygon: NavigationPolygon = NavigationPolygon.new()
	polygon.vertices = [Vector2(0, 0), Vector2(100, 0), Vector2(100, 50), Vector2(0, 50)]
	polygon.add_polygon([0, 1, 2, 3])
	var surface: WayfoldSurface2D = scene.get_node("Surface")
	add(NavigationRegion2D.new(), {"navigation_polygon": polygon}, surface)
	await _press(surface, "Import")
	check_near(surface.navmesh.get_walkable_area(), 5000.0, 1.0, "the area")
	_undo_redo().undo()
	check_equal(surface.navmesh, null, "the navmesh after undo")


func test_a_handle_is_dragged_in_2d() -> void:
	var gate: WayfoldObstacle2D = (await _open(TILE_MAP)).get_node("Gate")
	await _select(gate)
	var to_screen: Transform2D = gate.get_viewport_transform() * gate.global_transform
	var press: InputEventMouseButton = InputEventMouseButton.new()
	press.button_index = MOUSE_BUTTON_LEFT
	press.pressed = true
	press.position = to_screen * Vector2(6, 0)
	var motion: InputEventMouseMotion = InputEventMouseMotion.new()
	motion.position = to_screen * Vector2(40, 9)
	var release: InputEventMouseButton = press.duplicate()
	release.pressed = false
	for event: InputEvent in [press, motion, release]:
		check(_plugin()._forward_canvas_gui_input(event), "the event is used")
	check_near(gate.size, Vector2(80, 32), 0.01, "the size")
	_undo_redo().undo()
	check_equal(gate.size, Vector2(12, 32), "the size after undo")


func test_handles_are_dragged_in_3d() -> void:
	var scene: Node = await _open(CHASE)
	var camera: Camera3D = EditorInterface.get_editor_viewport_3d().get_camera_3d()
	var cases: Array[Array] = [
		["Crate", 0, Vector3(2.5, 0, 0), "size", Vector3(5, 2, 2)],
		["Drop", 1, Vector3(1, -4, 5), "end_position", Vector3(1, -4, 5)],
	]
	for entry: Array in cases:
		var node: Node3D = scene.get_node(entry[0])
		await _select(node)
		var gizmo: EditorNode3DGizmo = node.get_gizmos()[0]
		var plugin: EditorNode3DGizmoPlugin = gizmo.get_plugin()
		var old: Vector3 = plugin._get_handle_value(gizmo, entry[1], false)
		camera.look_at_from_position(node.position + Vector3(3, 15, 15), node.position)
		var pointer: Vector2 = camera.unproject_position(node.to_global(entry[2]))
		plugin._set_handle(gizmo, entry[1], false, camera, pointer)
		plugin._commit_handle(gizmo, entry[1], false, old, false)
		check_near(node.get(entry[3]), entry[4], 0.05, entry[3])
		_undo_redo().undo()
		check_equal(node.get(entry[3]), old, "%s after undo" % entry[3])


func test_warnings_come_and_go_in_the_scene_dock() -> void:
	var scene: Node = await _open(CHASE)
	var link: WayfoldLink3D = scene.get_node("Drop")
	var end: Vector3 = link.end_position
	link.end_position = Vector3(0, 50, 0)
	await eventually(
		func() -> bool: return "Its end is" in _warning_of("Drop"), "a loose end shows"
	)
	link.end_position = end
	await eventually(func() -> bool: return _warning_of("Drop").is_empty(), "the warning goes")
	var wanted: Dictionary = {
		"WayfoldAgent2D": "must be a Node2D",
		"WayfoldSurface3D": "nothing to bake",
		"WayfoldSwarm3D": "MultiMesh",
		"WayfoldSteering3D": "Every weight is 0",
	}
	for type: String in wanted:
		add(ClassDB.instantiate(type), {"name": type}, scene).owner = scene
		await eventually(
			func() -> bool: return wanted[type] in _warning_of(type), "%s warns" % type
		)


func test_an_agent_warns_if_its_parent_would_sink() -> void:
	var scene: Node = await _open(CHASE)
	var body: Node = add(MeshInstance3D.new(), {"mesh": CapsuleMesh.new()}, scene)
	var agent: Node = add(WayfoldAgent3D.new(), {"name": "Wader", "move_parent": true}, body)
	body.owner = scene
	agent.owner = scene
	await eventually(func() -> bool: return "-1.00" in _warning_of("Wader"), "it warns of sinking")
	agent.path_height_offset = -1.0
	await eventually(func() -> bool: return _warning_of("Wader").is_empty(), "the warning goes")


func test_a_brain_shows_its_keys_and_warns_of_missing_actions() -> void:
	var scene: Node = await _open(STEALTH)
	var brain: WayfoldBrain3D = scene.get_node("Guard/Brain")
	await _select(brain)
	var rows: Array[Node] = EditorInterface.get_inspector().find_children(
		"*", "EditorProperty", true, false
	)
	var shown: Array = rows.map(func(row: Node) -> String: return row.get_edited_property())
	check("blackboard/walk" in shown and "blackboard/route" in shown, "the keys are shown")
	await frames(40)
	check_equal([_warning_of("Brain"), brain.get_active_path()], ["", ""], "its warning and node")
	brain.definition.file = null
	brain.definition.text = '{"root": {"action": "dance"}}'
	await eventually(func() -> bool: return "_action_dance" in _warning_of("Brain"), "it warns")
	brain.definition.text = "{"
	await eventually(func() -> bool: return "line 1" in _warning_of("Brain"), "the error shows")
	var packed: PackedScene = PackedScene.new()
	packed.pack(scene)
	check("blackboard/route" in packed._bundled.names, "a broken file loses no key")
	add(WayfoldFootprint3D.new(), {"name": "Keep"}, scene).owner = scene
	await eventually(func() -> bool: return "CostGrid" in _warning_of("Keep"), "a footprint warns")


func test_a_sensors_range_is_dragged() -> void:
	var sensor: WayfoldSensor3D = (await _open(STEALTH)).get_node("Guard/Sensor")
	await _select(sensor)
	var gizmo: EditorNode3DGizmo = sensor.get_gizmos()[0]
	var camera: Camera3D = EditorInterface.get_editor_viewport_3d().get_camera_3d()
	camera.look_at_from_position(Vector3(3, 15, 15), sensor.global_position)
	var pointer: Vector2 = camera.unproject_position(sensor.to_global(Vector3(0, 0, -4)))
	gizmo.get_plugin()._set_handle(gizmo, 0, false, camera, pointer)
	check_near(sensor.sight_range, 4.0, 0.05, "the range")


func test_each_class_has_an_icon() -> void:
	var manifest: ConfigFile = ConfigFile.new()
	manifest.load("res://addons/wayfold/wayfold.gdextension")
	for type: String in _classes():
		if check(manifest.has_section_key("icons", type), "%s has an icon" % type):
			check(
				load(manifest.get_value("icons", type)) is Texture2D, "the icon of %s loads" % type
			)


func test_the_help_describes_every_member() -> void:
	var editor: ScriptEditor = EditorInterface.get_script_editor()
	for type: String in _classes():
		editor.goto_help("class_name:" + type)
		await frames(2)
		var page: String = ""
		for help: Node in editor.find_children(type, "EditorHelp", true, false):
			page = help.find_children("*", "RichTextLabel", true, false)[0].get_parsed_text()
		check("Description" in page, "%s has a page" % type)
		var gap: int = page.find("There is currently no description")
		check(gap < 0, "%s has no gap: %s" % [type, page.substr(maxi(gap - 90, 0), 90).c_escape()])


func take_picture(path: String) -> void:
	get_window().size = Vector2i(1440, 810)
	var scene: Node = await _open(CHASE)
	await _bake(scene.get_node("Surface"))
	var viewport: SubViewport = EditorInterface.get_editor_viewport_3d()
	viewport.get_camera_3d().global_transform = scene.get_node("Camera").global_transform
	viewport.get_camera_3d().translate(Vector3(0, 0, -16))
	for frame: int in 10:
		await get_tree().process_frame
	var picture: Image = get_window().get_texture().get_image()
	picture.convert(Image.FORMAT_RGB8)
	check_equal(picture.save_png(path), OK, "saving the picture")


func _classes() -> Array:
	return Array(ClassDB.get_class_list()).filter(
		func(type: String) -> bool: return type.begins_with("Wayfold")
	)


func _open(path: String) -> Node:
	EditorInterface.open_scene_from_path(path)
	await frames(5)
	return EditorInterface.get_edited_scene_root()


func _select(node: Node) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	EditorInterface.edit_node(node)
	for frame: int in 5:
		await get_tree().process_frame


func _press(surface: Node, title: String) -> Button:
	await _select(surface)
	var button: Button = _plugin().get("_bar_3d" if surface is Node3D else "_bar_2d").get_node(
		title
	)
	check(button.is_visible_in_tree() and not button.disabled, "%s can be pressed" % title)
	button.pressed.emit()
	return button


func _bake(surface: Node) -> void:
	await _press(surface, "Bake")
	await baked(surface)


func _plugin() -> EditorPlugin:
	for sibling: Node in get_parent().get_parent().get_children():
		if sibling.get_script() == load("res://addons/wayfold/plugin.gd"):
			return sibling
	return null


func _undo_redo() -> UndoRedo:
	var scene: Node = EditorInterface.get_edited_scene_root()
	return history.get_history_undo_redo(history.get_object_history_id(scene))


## The tooltip of the warning sign beside a node in the scene dock.
func _warning_of(title: String) -> String:
	var sign_icon: Texture2D = EditorInterface.get_editor_theme().get_icon(
		"NodeWarning", "EditorIcons"
	)
	var dock: Node = get_tree().root.find_children("*", "SceneTreeDock", true, false)[0]
	for tree: Tree in dock.find_children("*", "Tree", true, false):
		var item: TreeItem = tree.get_root()
		while item:
			for index: int in item.get_button_count(0) if item.get_text(0) == title else 0:
				if item.get_button(0, index) == sign_icon:
					return item.get_button_tooltip_text(0, index).replace("\n", " ")
			item = item.get_next_in_tree()
	return ""
