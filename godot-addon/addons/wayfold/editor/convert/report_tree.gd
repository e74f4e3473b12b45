@tool
extends Tree
## Shows a conversion's notes by their kind. A double click opens the file of one.

const Conversion: GDScript = preload("conversion.gd")
const Note: GDScript = preload("note.gd")

const _ICONS: Array[StringName] = [&"StatusError", &"StatusWarning", &"StatusSuccess"]


func _init() -> void:
	hide_root = true
	columns = 2
	select_mode = SELECT_ROW
	size_flags_vertical = SIZE_EXPAND_FILL
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	set_column_expand_ratio(0, 1)
	set_column_expand_ratio(1, 2)
	for column: int in columns:
		set_column_clip_content(column, true)
	item_activated.connect(_on_item_activated)


func show_notes(conversion: Conversion) -> void:
	clear()
	var root: TreeItem = create_item()
	for kind: Note.Kind in Note.Kind.values():
		var notes: Array[Note] = conversion.notes_of(kind)
		if notes.is_empty():
			continue
		var heading: TreeItem = root.create_child()
		heading.set_text(0, "%s (%d)" % [Note.HEADINGS[kind], notes.size()])
		heading.set_icon(0, get_theme_icon(_ICONS[kind], &"EditorIcons"))
		for entry: Note in notes:
			var row: TreeItem = heading.create_child()
			var place: String = entry.place(conversion.is_applied).trim_prefix("res://")
			for column: int in columns:
				row.set_text(column, [place, entry.text][column])
				row.set_autowrap_mode(column, TextServer.AUTOWRAP_WORD_SMART)
			row.set_metadata(0, entry)


func _on_item_activated() -> void:
	var entry: Note = get_selected().get_metadata(0)
	if not entry:
		return
	if entry.path.get_extension() == "gd":
		EditorInterface.set_main_screen_editor("Script")
		EditorInterface.edit_script(load(entry.path), entry.line)
	elif entry.path.get_extension() in ["tscn", "scn"]:
		EditorInterface.open_scene_from_path(entry.path)
	else:
		EditorInterface.select_file(entry.path.trim_suffix(".import"))
