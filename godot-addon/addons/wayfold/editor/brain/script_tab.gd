@tool
extends RefCounted
## The tab that Godot's script editor may have for a brain file. That editor tidies its tabs and
## writes them when a scene is saved, so one that fell behind would undo a save of the brain.


## Gives the file's tab this text, unless it has edits of its own.
static func update(path: String, text: String) -> void:
	var view: TextEdit = find(path)
	if view != null and view.get_version() == view.get_saved_version():
		view.text = text
		view.tag_saved_version()


## Null if there is none. Only the list of tabs tells which file each has.
static func find(path: String) -> TextEdit:
	var scripts: ScriptEditor = EditorInterface.get_script_editor()
	for list: ItemList in scripts.find_children("*", "ItemList", true, false):
		for row: int in list.item_count:
			if list.get_item_tooltip(row) != path:
				continue
			for tab: ScriptEditorBase in scripts.get_open_script_editors():
				if is_same(list.get_item_metadata(row), tab.get_index(false)):
					return tab.get_base_editor() as TextEdit
	return null
