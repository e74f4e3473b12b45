@tool
extends Tree
## A brain's memories and its blackboard at one moment.

const Style: GDScript = preload("../style.gd")

var _memories: TreeItem
var _own: TreeItem
var _built_in: TreeItem


func _init() -> void:
	columns = 2
	hide_root = true
	select_mode = SELECT_ROW
	scroll_horizontal_enabled = false
	auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	add_theme_constant_override(&"item_margin", int(Style.scaled(6.0)))
	hide_folding = true
	Style.title_columns(self, ["Knowledge", "Value"])
	create_item()
	_memories = _add_group("Memories")
	_own = _add_group("Blackboard")
	_built_in = _add_group("Built in")


## Values that differ from those at `earlier`, if that is a moment, are marked.
func show_moment(keys: Array, moment: Dictionary, earlier: Dictionary) -> void:
	var rows: Dictionary = {_memories: [], _own: [], _built_in: []}
	for memory: Dictionary in moment.memories:
		var gist: String = "%s, %.1f s ago" % [memory.state, memory.age]
		rows[_memories].append([memory.target, gist, memory.state == "seen"])
		rows[_memories].append(["  awareness", "%.2f" % memory.awareness, false])
		rows[_memories].append(["  position", memory.position, false])
	for index: int in keys.size():
		var value: String = moment["values"][index]
		var has_changed: bool = not earlier.is_empty() and earlier["values"][index] != value
		rows[_built_in if keys[index].built_in else _own].append(
			[keys[index].name, value, has_changed]
		)
	for group: TreeItem in rows:
		_fill(group, rows[group])


func _add_group(title: String) -> TreeItem:
	var group: TreeItem = get_root().create_child()
	group.set_text(0, title)
	group.set_custom_font(0, EditorInterface.get_editor_theme().get_font(&"bold", &"EditorFonts"))
	return group


## It keeps the rows that it has, so that the view does not jump.
func _fill(group: TreeItem, rows: Array) -> void:
	while group.get_child_count() > rows.size():
		group.get_child(-1).free()
	while group.get_child_count() < rows.size():
		group.create_child().set_autowrap_mode(1, TextServer.AUTOWRAP_WORD_SMART)
	for index: int in rows.size():
		var item: TreeItem = group.get_child(index)
		item.set_text(0, rows[index][0])
		item.set_text(1, rows[index][1])
		var color: Color = Style.editor_color(&"warning_color" if rows[index][2] else &"font_color")
		item.set_custom_color(1, color)
