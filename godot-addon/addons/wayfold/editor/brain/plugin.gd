@tool
extends EditorPlugin
## Adds the Brains screen and the debugger. It is a plugin of its own, as Godot would switch to a
## plugin's screen for every node that the plugin handles.

const BrainEditor: GDScript = preload("brain_editor.gd")
const Debugger: GDScript = preload("debugger/debugger.gd")
const EditButton: GDScript = preload("edit_button.gd")
const Style: GDScript = preload("style.gd")
const SCREEN: String = "Brains"

var _editor: BrainEditor
var _debugger: Debugger
var _edit_button: EditButton


func _enter_tree() -> void:
	_editor = BrainEditor.new()
	_debugger = Debugger.new()
	_edit_button = EditButton.new()
	_editor.hide()
	EditorInterface.get_editor_main_screen().add_child(_editor)
	add_debugger_plugin(_debugger)
	add_inspector_plugin(_edit_button)
	_debugger.node_activated.connect(_show_node)
	_edit_button.pressed.connect(_edit_brain)


func _exit_tree() -> void:
	_editor.rescue_edits()
	remove_inspector_plugin(_edit_button)
	remove_debugger_plugin(_debugger)
	_editor.queue_free()
	_editor = null


func _has_main_screen() -> bool:
	return true


func _get_plugin_name() -> String:
	return SCREEN


func _get_plugin_icon() -> Texture2D:
	return Style.icon_of("selector", Style.text_color())


func _make_visible(is_visible: bool) -> void:
	if _editor != null:
		_editor.visible = is_visible


func _handles(object: Object) -> bool:
	if not (object is JSON and object.resource_path.get_extension().to_lower() == "json"):
		return false
	var document: WayfoldBrainDocument = WayfoldBrainDocument.new()
	document.set_bytes(FileAccess.get_file_as_bytes(object.resource_path))
	var data: Variant = document.get_data()
	if data is Dictionary:
		return BrainEditor.Schema.kind_of(data.get("root")) != ""
	return data == null and '"root"' in document.get_text()


func _edit(object: Object) -> void:
	if object != null:
		_editor.open(object.resource_path)


func _save_external_data() -> void:
	# Godot also calls this while it shuts down.
	if _editor != null:
		_editor.save_all()


func _get_unsaved_status(for_scene: String) -> String:
	var paths: PackedStringArray = _editor.get_unsaved_paths()
	if paths.is_empty() or not for_scene.is_empty():
		return ""
	return "Save these brains?\n" + "\n".join(paths)


func _show_node(path: String, line: int, column: int) -> void:
	EditorInterface.set_main_screen_editor(SCREEN)
	_editor.open(path)
	_editor.file.select(_editor.file.document.get_pointer_at(line, column))


## Opens the file of a brain node, or makes one for it.
func _edit_brain(brain: Node) -> void:
	EditorInterface.set_main_screen_editor(SCREEN)
	var old: WayfoldBrainDefinition = brain.definition
	if old != null and old.file != null and not old.file.is_built_in():
		_editor.open(old.file.resource_path)
		return
	var text: String = "" if old == null else old.text
	if old != null and old.file != null:
		text = JSON.stringify(old.file.data, "  ", false)
	_editor.ask_for_new_file(text, _assign.bind(brain))


func _assign(path: String, brain: Variant) -> void:
	if not is_instance_valid(brain):
		return
	var definition: WayfoldBrainDefinition = WayfoldBrainDefinition.new()
	definition.file = load(path)
	var history: EditorUndoRedoManager = get_undo_redo()
	history.create_action("Set Brain File")
	history.add_do_property(brain, &"definition", definition)
	history.add_undo_property(brain, &"definition", brain.definition)
	history.commit_action()
