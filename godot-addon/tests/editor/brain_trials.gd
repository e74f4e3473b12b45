@tool
extends "screen_suite.gd"
## Tests of the brain editor and the debugger. They share one editor, and run in this order.

const BrainEditor: GDScript = preload("res://addons/wayfold/editor/brain/brain_editor.gd")
const DebuggerPanel: GDScript = preload("res://addons/wayfold/editor/brain/debugger/panel.gd")
const GUARD: String = "res://demos/stealth/guard.json"
const STEALTH: String = "res://demos/stealth/stealth.tscn"
const SCRATCH: String = "res://scratch.json"
const SENTRY: String = """// The gate.
{
  "blackboard": { "route": "route", "health": 100 },
  "root": {
    "name": "sentry",
    "from_any": [{ "to": "flee", "if": "health < 20" }],
    "machine": [
      // Its round.
      { "patrol": "route", "pause": 2, "go": [{ "to": "chase", "if": "target.visible" }] },
      {
        "chase": "target.position",
        "dwell": 1,
        "go": [{ "to": "strike", "on": "success" }, { "to": "patrol", "if": "not target.known" }]
      },
      { "action": "strike", "id": "target.id", "go": [{ "to": "chase" }] },
      { "flee": "target.position", "distance": 15 }
    ]
  }
}
"""
const DINER: String = """{
  "blackboard": { "has_food": false, "is_fed": false },
  "root": { "utility": [
    { "name": "rest", "wait": 9, "score": 0.25 },
    { "name": "dine", "score": 0.75, "goal": "is_fed", "goap": [
      { "name": "eat", "wait": 9, "needs": "has_food", "effects": { "is_fed": true } },
      { "name": "cook", "wait": "forever", "effects": { "has_food": true } }
    ] }
  ] }
}
"""

var history: EditorUndoRedoManager
var _editor: BrainEditor
## The process of the game that is played.
var _game: int


func _ready() -> void:
	# Drawing without a GPU is slow.
	RenderingServer.render_loop_enabled = false
	EditorInterface.distraction_free_mode = true
	_editor = EditorInterface.get_editor_main_screen().get_node("WayfoldBrains")


func test_every_example_survives_opening_and_saving() -> void:
	var folder: String = OS.get_environment("WAYFOLD_BRAINS")
	for example: String in DirAccess.get_files_at(folder):
		var text: String = FileAccess.get_file_as_string(folder.path_join(example))
		await _open(text.replace("\n", "\r\n"))
		var pointers: Array = _editor.file.tops()
		for pointer: String in pointers:
			pointers.append_array(_editor.file.children_of(pointer))
			_editor.file.select(pointer)
		await click(button_in(_editor, "Show the text"))
		await click(button_in(_editor, "Show the text"))
		check(pointers.size() > 3 and not _editor.problems.visible, "%s is shown" % example)
		check_equal(await _save(), text.replace("\n", "\r\n"), example)


func test_a_broken_file_shows_its_error_and_loses_nothing() -> void:
	var broken: String = SENTRY.replace('"dwell": 1,', '"dwell": 1')
	await _open(broken)
	check(_editor.source.visible and "Line 13" in _editor.problems.get_item_text(0), "the error")
	await click(button_in(_editor.palette, "wait"))
	check_equal(await _save(), broken, "the file")
	await _open(SENTRY.replace("dwell", "dwel"))
	check("did you mean" in _row("/root/machine/1").get_tooltip_text(0), "its node has the error")
	await _fill("/root/machine/0", "pause", "3")
	check_equal(await _save(), SENTRY.replace("dwell", "dwel").replace(": 2,", ": 3,"), "the file")
	await _fill("/root/machine/0", "pause", "4")
	_write(SCRATCH, SENTRY)
	check_equal(await _save(), SENTRY, "a file that has changed on disk meanwhile")
	var dialog: ConfirmationDialog = _editor.get_child(-1)
	_editor.save_all()
	check_equal(_editor.get_child(-1), dialog, "the question after another save")
	_editor.rescue_edits()
	check(": 4," in FileAccess.get_file_as_string(SCRATCH + ".unsaved"), "quitting keeps the edits")
	button_in(dialog, "Reload").pressed.emit()
	check_equal(_editor.file.document.get_text(), SENTRY, "the text after Reload")
	_editor.file.undo()
	check_equal(_editor.file.value_at("/root/machine/0/pause"), 4.0, "the edit after undo")
	_editor.file.redo()


func test_errors_come_and_go_as_one_types_and_undo_takes_it_all_back() -> void:
	await _open(SENTRY)
	await _fill("/root/machine/3", "while", "helth < 50")
	check('mean "health"' in _editor.problems.get_item_text(0), "the error is listed")
	await type("health < 50")
	check(not _editor.problems.visible, "it has gone")
	check_equal(
		_row("/root/machine/3").get_tooltip_text(0),
		"flee target.position\nwhile health < 50\ndistance 15",
		"its row"
	)
	await click_at(point_in(_row("/root")))
	press_key(KEY_Z, true)
	check_equal(_editor.file.document.get_text(), SENTRY, "the text after undo")
	await click(button_in(_editor, "Redo"))
	check_equal(_editor.file.value_at("/root/machine/3/while"), "health < 50", "it after redo")
	await click(button_in(_editor, "Undo"))


func test_renames_follow_their_uses() -> void:
	await _open(SENTRY)
	await _fill("/root/machine/2", "action", "stab")
	await click(_editor.blackboard.find_child("health", true, false).get_child(0))
	for refused: String in ["max health", "not", "target.age", "route"]:
		await type(refused)
		press_key(KEY_ENTER)
		check_equal(_editor.file.value_at("/root/from_any/0/if"), "health < 20", "the formula")
		await click(_editor.blackboard.find_child("health", true, false).get_child(0))
	await type("life")
	_editor.save_all()
	var renamed: String = SENTRY.replace("strike", "stab").replace("health", "life")
	check_equal(FileAccess.get_file_as_string(SCRATCH), renamed, "the file")


func test_lines_of_a_file_are_pasted_and_a_subtree_is_duplicated() -> void:
	await _open('{ "nodes": { "rest": { "sequence": [] } }, "root": { "selector": [] } }')
	DisplayServer.clipboard_set('\t// First.\r\n\t{ "wait": 1 },\r\n\t{ "wait": 2 }, // Last.')
	_editor.outline.run("Paste")
	check_equal(_editor.file.list_at("/root/selector"), [{"wait": 1.0}, {"wait": 2.0}], "them")
	_editor.file.select("/nodes/rest")
	_editor.outline.run("Duplicate")
	check_equal(
		_editor.file.data.nodes, {"rest": {"sequence": []}, "rest_2": {"sequence": []}}, "it"
	)
	check_equal((await _save()).count("//"), 2, "the number of comments")


func test_edits_follow_a_file_that_is_moved() -> void:
	await _open(SENTRY, "res://before.json")
	await _fill("/root/machine/0", "pause", "3")
	DirAccess.rename_absolute("res://before.json", "res://after.json")
	EditorInterface.get_file_system_dock().files_moved.emit("res://before.json", "res://after.json")
	await _save()
	check(not FileAccess.file_exists("res://before.json"), "the old file stays away")
	check(": 3," in FileAccess.get_file_as_string("res://after.json"), "the new one has the edit")


func test_nodes_are_dragged_copied_sought_and_made_subtrees() -> void:
	await _open(SENTRY)
	await drag(point_in(_row("/root/machine/0")), point_in(_row("/root/machine/3"), 0.95))
	check_equal(_names(), ["chase", "strike", "flee", "patrol"], "the states")
	check('// Its round.\n      { "patrol' in await _save(), "the comment has moved with it")
	await click_at(point_in(_row("/root/machine/2")))
	press_key(KEY_X, true)
	await click_at(point_in(_row("/root")))
	press_key(KEY_V, true)
	check_equal(_names(), ["chase", "strike", "patrol", "flee"], "the states after a paste")
	await click_at(point_in(_row("/root/machine/1")))
	_editor.outline.run("Make Subtree")
	check_equal(_editor.file.object_at("/root/machine/1").keys(), ["use", "go"], "what is left")
	check(button_in(_editor.palette, "strike") and not _editor.problems.visible, "it can be used")
	await click(_editor.search)
	await type("target.position")
	var found: Array = []
	for press: int in 3:
		press_key(KEY_ENTER)
		found.append(_editor.file.selected.get_file())
	check_equal(found, ["0", "3", "0"], "the matches in turn")
	check(not _row("/root/machine/2").visible, "other nodes are hidden")
	await type("")
	check(_row("/root/machine/2").visible, "they are back")
	await _save()


func test_a_branch_changes_its_kind_and_keeps_its_children() -> void:
	await _open('{ "root": { "reactive": true, "selector": [{ "wait": 1 }] } } // Idle.')
	_editor.outline.change_kind("utility")
	check_equal(_editor.file.data, {"root": {"utility": [{"wait": 1.0, "score": 1.0}]}}, "it")
	_editor.outline.change_kind("sequence")
	check_equal(await _save(), '{ "root": { "sequence": [{ "wait": 1 }] } } // Idle.', "the file")


func test_beside_the_docks_it_has_one_column_and_offers_the_scenes_actions() -> void:
	EditorInterface.distraction_free_mode = false
	EditorInterface.open_scene_from_path(STEALTH)
	await settle()
	await _open(FileAccess.get_file_as_string(GUARD), GUARD)
	check(_editor.outline.size.x > 0.6 * _editor.size.x, "the tree has most of the room")
	await click(button_in(_editor.palette, "grab"))
	check_equal(_editor.file.value_at(_editor.file.selected), {"action": "grab"}, "the new node")
	await click(button_in(_editor, "Undo"))
	EditorInterface.distraction_free_mode = true
	await settle()
	check(_editor.blackboard.is_visible_in_tree(), "with more room, the blackboard is in view")


func test_a_scene_opens_its_commented_or_broken_brain_and_saving_it_leaves_that_alone() -> void:
	var brain: Node = EditorInterface.get_edited_scene_root().get_node("Guard/Brain")
	var definition: Resource = brain.definition
	for text: String in [SENTRY, SENTRY.replace('"dwell": 1,', '"dwell": 1')]:
		var path: String = "res://gate_%d.json" % text.length()
		_write(path, text)
		EditorInterface.set_main_screen_editor("3D")
		brain.definition = WayfoldBrainDefinition.new()
		brain.definition.file = load(path)
		EditorInterface.edit_resource(brain.definition.file)
		await settle()
		check(_editor.visible and _editor.file.path == path, "a double click opens it")
		_editor.open(SCRATCH)
		EditorInterface.edit_node(brain)
		await settle()
		button_in(EditorInterface.get_inspector(), "Edit Brain").pressed.emit()
		await settle()
		check(_editor.visible and _editor.file.path == path, "so does the inspector's button")
		EditorInterface.save_scene_as(STEALTH, false)
		check_equal(FileAccess.get_file_as_string(path), text, "the file")
	brain.definition = definition
	EditorInterface.save_scene_as(STEALTH, false)


func test_saving_a_scene_leaves_alone_a_brain_that_another_program_has_changed() -> void:
	var original: String = FileAccess.get_file_as_string(GUARD)
	var resource: JSON = load(GUARD)
	for text: String in [original.replace("1.8", "1.7"), SENTRY, SENTRY.left(-3), original]:
		_write(GUARD, text)
		# As the editor does when it gets the focus back.
		EditorInterface.get_resource_filesystem().resources_reload.emit([GUARD])
		await settle()
		check_equal(resource.get_parsed_text(), "", "the text that Godot keeps")
		EditorInterface.save_scene_as(STEALTH, false)
		check_equal(FileAccess.get_file_as_string(GUARD), text, "the file")
	resource.data = {"root": {"wait": 7}}
	ResourceSaver.save(resource)
	check('"wait": 7' in FileAccess.get_file_as_string(GUARD), "a script can still save new data")
	_write(GUARD, original)
	EditorInterface.get_resource_filesystem().resources_reload.emit([GUARD])


func test_a_tab_of_the_script_editor_does_not_undo_a_save() -> void:
	_write("res://both.json", "{}")
	EditorInterface.edit_resource(load("res://both.json"))
	await _open("{}", "res://both.json")
	await click(button_in(_editor.palette, "wait"))
	await _save()
	EditorInterface.save_scene_as(STEALTH, false)
	check("wait" in FileAccess.get_file_as_string("res://both.json"), "the file has the node")


func test_a_transition_is_drawn_and_a_curve_is_dragged() -> void:
	await _open(SENTRY)
	var graph: Control = _editor.diagram.get("_graph")
	var corner: Vector2 = graph.global_position
	await drag(corner + graph.get_dot(3), corner + graph.get_box_rect(0).get_center())
	check_equal(_editor.file.value_at("/root/machine/3/go"), [{"to": "patrol"}], "the transition")
	await _save()
	await _open('{ "root": { "utility": [{ "wait": 1, "score": "ramp(target.age, 10, 50)" }] } }')
	var plot: Control = _editor.diagram.get("_plots").get_child(0)
	var ends: Array = [0, 1].map(func(end: int) -> Vector2: return plot.get_handle(end))
	await drag(plot.global_position + ends[0], plot.global_position + (ends[0] + ends[1]) / 2.0)
	check('"ramp(target.age, 30, 50)"' in await _save(), "the formula has the new number")


func test_a_kind_that_only_the_schema_has_gets_its_button_and_its_fields() -> void:
	var schema: Dictionary = WayfoldBrainDocument.get_schema()
	var spec: Dictionary = {"description": "Sings.", "x-formula": ["number"]}
	var form: Dictionary = {"x-order": ["sing"], "required": ["sing"], "properties": {"sing": spec}}
	schema.definitions.any_node.oneOf.append(form)
	BrainEditor.Schema.use(schema)
	_write("res://song.json", "")
	_editor.open("res://song.json")
	await settle()
	await click(button_in(_editor.palette, "sing"))
	await _fill("/root", "sing", "3")
	check_equal(_editor.file.data, {"root": {"sing": 3.0}}, "the file")
	BrainEditor.Schema.use(WayfoldBrainDocument.get_schema())
	await _save()


func test_the_stealth_guard_is_built_from_an_empty_file_and_plays() -> void:
	var original: Variant = JSON.parse_string(FileAccess.get_file_as_string(GUARD))
	_write(GUARD, "")
	_editor.open(GUARD)
	await settle()
	await click(_editor.form.get_field("/note"))
	await type(original.note)
	for key: Array in [["route", "route"], ["number", "walk", "1.8"], ["number", "run", "3.8"]]:
		await choose(button_in(_editor.blackboard, "Add a key"), key[0])
		await type(key[1])
		press_key(KEY_ENTER)
		await settle()
		if key.size() > 2:
			await click(_editor.blackboard.find_child(key[1], true, false).get_child(2))
			await type(key[2])
	await click(button_in(_editor.palette, "selector"))
	await click(_editor.form.get_field("/root/reactive"))
	for branch: Dictionary in original.root.selector:
		await _build(branch, "/root")
	check_equal(JSON.parse_string(await _save()), original, "the guard")
	await _play()
	await eventually(func() -> bool: return _cell(_panel().brains, "Guard") == "chase", "it chases")


func test_the_debugger_finds_the_chase_in_the_timeline_and_reloads_an_edit() -> void:
	var panel: DebuggerPanel = _panel()
	await _pin_chase()
	check("attack started, as target.visible holds" in panel.timeline.pinned.why, "it says why")
	check_equal(_cell(panel.nodes, "chase"), "running", "the node then")
	check(_cell(panel.facts, "Thief").begins_with("seen"), "it remembered the thief then")
	await click_at(point_in(panel.timeline.get_root().get_first_child()))
	await _fill("/root/selector/2", "name", "rounds")
	await _save()
	await eventually(func() -> bool: return _cell(panel.nodes, "rounds") != "?", "it is reloaded")
	check_equal(_cell(panel.facts, "route"), "4 points", "the route that the scene gave it")
	panel.nodes.get_root().get_first_child().select(0)
	panel.nodes.item_activated.emit()
	check_equal(_editor.file.selected, "/root/selector/0", "the node that a double click opens")


func test_the_debugger_shows_scores_and_a_plan() -> void:
	var nodes: Tree = _panel().nodes
	_write(GUARD, DINER)
	await eventually(func() -> bool: return "running" in _cell(nodes, "dine"), "it is reloaded")
	var cells: Array = ["dine", "rest", "cook", "eat"].map(
		func(title: String) -> String: return _cell(nodes, title)
	)
	check_equal(cells, ["running  0.75", "0.25", "running", "step 2 of plan"], "the nodes")
	OS.kill(_game)
	# The next game gets the same tab once the editor has noticed.
	await eventually(func() -> bool: return not _is_attached(), "it ends")


func test_the_filter_finds_a_brain_among_more_than_are_listed() -> void:
	await _play("res://tests/editor/throng.tscn")
	var brains: Tree = _panel().brains
	await eventually(func() -> bool: return _cell(brains, "Extra255") != "?", "they are listed")
	check_equal(_cell(brains, "Extra299"), "?", "the last")
	await click(_panel().find_children("*", "LineEdit", true, false)[0])
	await type("extra299")
	await eventually(func() -> bool: return _cell(brains, "Extra299") == "wait", "it is found")
	await type("")
	OS.kill(_game)
	await eventually(func() -> bool: return not _is_attached(), "it ends")


func test_an_edit_between_two_waves_reaches_the_second() -> void:
	var text: String = '{ "root": { "name": "%s", "wait": "forever" } }'
	_write("res://wave.json", text % "first")
	_write("res://wave.txt", "")
	await _play("res://tests/editor/waves.tscn")
	var brains: Tree = _panel().brains
	await eventually(func() -> bool: return _cell(brains, "Waves") == "first", "the first comes")
	DirAccess.remove_absolute("res://wave.txt")
	await eventually(func() -> bool: return _cell(brains, "Waves") == "?", "it goes")
	_write("res://wave.json", text % "second")
	await get_tree().create_timer(1.0).timeout
	_write("res://wave.txt", "")
	await eventually(func() -> bool: return _cell(brains, "Waves") == "second", "it has the edit")
	OS.kill(_game)


func take_picture(folder: String) -> void:
	var examples: String = OS.get_environment("WAYFOLD_BRAINS")
	var villager: String = FileAccess.get_file_as_string(examples.path_join("villager.json"))
	var soldier: String = FileAccess.get_file_as_string(examples.path_join("soldier.json"))
	for picture: Array in [
		[
			"tree",
			"soldier",
			soldier.replace("morale < 0.1", "moral < 0.1"),
			"/root/parallel/1/selector/1/sequence/0"
		],
		["machine", "sentry", SENTRY, "/root/machine/1"],
		["utility", "villager", villager, "/root"],
		["goap", "villager", villager, "/nodes/get_fed/goap/1"],
		["htn", "villager", villager, "/nodes/work/htn/0"],
	]:
		await _open(picture[2], "res://%s.json" % picture[1])
		_editor.file.select(picture[3])
		var path: String = folder.path_join("godot-brain-%s.png" % picture[0])
		await save_picture(path, _editor.get_global_rect())
	await _play()
	await _pin_chase()
	EditorInterface.set_main_screen_editor("3D")
	await settle()
	var debugger: Control = _panel().get_parent()
	await save_picture(folder.path_join("godot-brain-debugger.png"), debugger.get_global_rect())
	OS.kill(_game)


## Drags a node from the palette into a branch, and fills in its fields.
func _build(node: Dictionary, parent: String) -> void:
	var kind: String = BrainEditor.Schema.kind_of(node)
	await drag(await middle_of(button_in(_editor.palette, kind)), point_in(_row(parent)))
	var pointer: String = _editor.file.selected
	for key: String in node:
		var field: Control = _editor.form.get_field(pointer + "/" + key)
		if node[key] is bool:
			await click(field)
		elif node[key] is Dictionary:
			await choose(field, node[key].keys()[0])
			await _fill(pointer, key + "/" + node[key].keys()[0], str(node[key].values()[0]))
		elif not node[key] is Array:
			await _fill(pointer, key, BrainEditor.Schema.plain(node[key]))
	for child: Dictionary in node[kind] if node[kind] is Array else []:
		await _build(child, pointer)


func _fill(node: String, key: String, text: String) -> void:
	if _editor.file.selected != node:
		_editor.outline.scroll_to_item(_row(node))
		await settle()
		await click_at(point_in(_row(node)))
	await click(_editor.form.get_field(node + "/" + key))
	await type(text)


func _write(path: String, text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func _open(text: String, path: String = SCRATCH) -> void:
	_write(path, text)
	EditorInterface.set_main_screen_editor("Brains")
	_editor.open(path)
	_editor.file.select("/root")
	await settle()


## Returns what is on disk afterwards.
func _save() -> String:
	await click(button_in(_editor, "Save"))
	return FileAccess.get_file_as_string(_editor.file.path)


func _row(pointer: String) -> TreeItem:
	return _editor.outline.get_item_of(pointer)


func _names() -> Array:
	return _editor.file.list_at("/root/machine").map(BrainEditor.Schema.name_of)


## The second column of the row with this title, or "?".
func _cell(tree: Tree, title: String) -> String:
	var item: TreeItem = tree.get_root()
	while item != null and item.get_text(0) != title:
		item = item.get_next_in_tree()
	return "?" if item == null else item.get_text(1)


func _panel() -> DebuggerPanel:
	var tabs: Array[Node] = get_tree().root.find_children("Brains", "HSplitContainer", true, false)
	return null if tabs.is_empty() else tabs[0]


func _is_attached() -> bool:
	return _panel() != null and _panel().get("_session").is_active()


## Plays a scene, with the debugger's tab in view.
func _play(scene: String = STEALTH) -> void:
	var words: PackedStringArray = OS.get_environment("WAYFOLD_GAME").split("\n")
	words.append_array(
		[
			"--headless",
			"--time-scale",
			"2",
			"--path",
			ProjectSettings.globalize_path("res://"),
			scene
		]
	)
	_game = OS.create_process(words[0], words.slice(1))
	await eventually(_is_attached, "the debugger has the game")
	var node: Node = _panel()
	while node != null:
		if node.get_parent() is TabContainer:
			node.get_parent().current_tab = node.get_parent().get_tab_idx_from_control(node)
		node = node.get_parent()
	_panel().custom_minimum_size.y = 380.0
	await settle()


func _pin_chase() -> void:
	var timeline: Tree = _panel().timeline
	var find: Callable = func() -> Array:
		return timeline.get_root().get_children().slice(1).filter(
			# The first moment is that in which the recording began.
			func(item: TreeItem) -> bool:
				return item.get_text(1) == "attack > chase" and item.get_metadata(0).number > 0
		)
	await eventually(
		func() -> bool: return not find.call().is_empty(), "the timeline has the chase"
	)
	timeline.scroll_to_item(find.call()[-1])
	await click_at(point_in(find.call()[-1]))
