@tool
extends RefCounted
## Keeps what the editor has in memory the same as what is on disk, where a conversion works.


static func save() -> void:
	var editors: Dictionary = _script_editors()
	for script: Script in editors:
		var editor: CodeEdit = editors[script]
		if editor.get_version() != editor.get_saved_version():
			script.source_code = editor.text
			if ResourceSaver.save(script) == OK:
				editor.tag_saved_version()
	EditorInterface.save_all_scenes()


## Makes the editor take these files from disk again, so that its next save does not put the old
## ones back. It takes a few frames.
static func refresh(paths: PackedStringArray) -> void:
	_refresh_scripts(paths)
	var files: EditorFileSystem = EditorInterface.get_resource_filesystem()
	var models: PackedStringArray = []
	for path: String in paths:
		if path.get_extension() == "import":
			models.append(path.get_basename())
			continue
		if path.get_extension() != "gd" and ResourceLoader.has_cached(path):
			ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_REPLACE)
		files.update_file(path)
	await _reopen_scenes()
	# The editor brings the instances of a model up to date by itself.
	if models:
		files.reimport_files(models)


static func _refresh_scripts(paths: PackedStringArray) -> void:
	var editors: Dictionary = _script_editors()
	var scripts: Array[Script] = []
	for path: String in paths:
		if path.get_extension() == "gd" and ResourceLoader.has_cached(path):
			scripts.append(load(path))
			scripts[-1].source_code = FileAccess.get_file_as_string(path)
	# Each is compiled only when all have their new text, since they may use each other.
	for script: Script in scripts:
		if script in editors:
			editors[script].text = script.source_code
			editors[script].tag_saved_version()
		script.reload(true)
	# As after an edit in another program, it then notes the files' new times.
	EditorInterface.get_script_editor().notification(Node.NOTIFICATION_APPLICATION_FOCUS_IN)


static func _reopen_scenes() -> void:
	var root: Node = EditorInterface.get_edited_scene_root()
	var current: String = root.scene_file_path if root else ""
	# After each scene the editor returns to the current one, so that one must be new by then.
	var paths: Array = Array(EditorInterface.get_open_scenes())
	paths.erase(current)
	for path: String in [current] + paths:
		if path:
			EditorInterface.reload_scene_from_path(path)
			# It ignores further requests until the change of scene is over.
			await Engine.get_main_loop().process_frame
			await Engine.get_main_loop().process_frame


## The text field of each script file that is open, by its script.
static func _script_editors() -> Dictionary:
	var scripts: Array[Script] = EditorInterface.get_script_editor().get_open_scripts()
	var tabs: Array = EditorInterface.get_script_editor().get_open_script_editors().filter(
		func(tab: ScriptEditorBase) -> bool: return tab.is_class("ScriptTextEditor")
	)
	var editors: Dictionary = {}
	for index: int in scripts.size():
		if not "::" in scripts[index].resource_path:
			editors[scripts[index]] = tabs[index].get_base_editor()
	return editors
