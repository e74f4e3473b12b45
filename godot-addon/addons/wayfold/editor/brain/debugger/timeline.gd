@tool
extends Tree
## A brain's recent transitions, the latest first, each with its causes. Choosing one shows the
## brain as it was then.

signal moment_chosen

const Style: GDScript = preload("../style.gd")

## The moment that is shown in place of the present, or an empty dictionary.
var pinned: Dictionary = {}
## Oldest first.
var moments: Array[Dictionary] = []


func _init() -> void:
	columns = 2
	hide_root = true
	hide_folding = true
	select_mode = SELECT_ROW
	scroll_horizontal_enabled = false
	auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	add_theme_constant_override(&"draw_relationship_lines", 0)
	set_column_expand(0, false)
	set_column_custom_minimum_width(0, int(Style.scaled(76.0)))
	Style.title_columns(self, ["Time", "Transitions, and why"])
	item_selected.connect(_on_selected)
	reset()


func reset() -> void:
	pinned = {}
	moments.clear()
	clear()
	var now: TreeItem = create_item().create_child()
	now.set_text(0, "Now")
	now.set_metadata(0, {})
	now.set_custom_color(1, Style.editor_color(&"warning_color"))


func get_next_number() -> int:
	return 0 if moments.is_empty() else int(moments[-1].number) + 1


## The transition that came before a moment, or an empty dictionary.
func get_moment_before(moment: Dictionary) -> Dictionary:
	var index: int = moments.find(moment)
	return moments[index - 1] if index > 0 else {}


func take(report: Dictionary) -> void:
	# A reload starts the timeline afresh, a rollback cuts it short, and a new brain counts from 0.
	for item: TreeItem in get_root().get_children().slice(1):
		var moment: Dictionary = item.get_metadata(0)
		var is_kept: bool = moment.number >= report.first and moment.number < report.now.number
		if not is_kept or moment.time > report.now.time:
			moments.erase(moment)
			pinned = {} if moment == pinned else pinned
			item.free()
	for moment: Dictionary in report.moments:
		if moment.number >= get_next_number():
			_add(moment)
	get_root().get_first_child().set_text(1, report.now.path)


func _add(moment: Dictionary) -> void:
	moments.append(moment)
	var item: TreeItem = get_root().create_child(1)
	item.set_metadata(0, moment)
	item.set_text(0, "%.2f s" % moment.time)
	item.set_custom_color(0, Style.text_color(0.6))
	item.set_text(1, "(ended)" if moment.path == "" else moment.path)
	item.set_custom_font(1, get_theme_font(&"bold", &"EditorFonts"))
	for cause: String in moment.why:
		var line: TreeItem = item.create_child()
		line.set_metadata(0, moment)
		line.set_text(1, cause)
		line.set_autowrap_mode(1, TextServer.AUTOWRAP_WORD_SMART)
		line.set_custom_color(1, Style.text_color(0.6))


func _on_selected() -> void:
	pinned = get_selected().get_metadata(0)
	moment_chosen.emit()
