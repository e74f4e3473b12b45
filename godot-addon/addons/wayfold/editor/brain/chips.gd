@tool
extends RefCounted
## Draws a node's row in a tree: its detail after its name, and then a chip for each option.

const Style: GDScript = preload("style.gd")
const GUARDS: Array[String] = ["if", "while", "needs", "goal", "score", "every"]
const GAP: float = 8.0


## Makes a tree's highlights clear, as it draws them over the chips.
static func prepare(tree: Tree) -> void:
	var accent: Color = Style.editor_color(&"accent_color")
	var chosen: StyleBox = Style.box(Color(accent, 0.16), Color(accent, 0.7))
	for state: StringName in [&"selected", &"selected_focus"]:
		tree.add_theme_stylebox_override(state, chosen)
		tree.add_theme_stylebox_override("hovered_" + state, chosen)
	tree.add_theme_stylebox_override(&"hovered", Style.box(Style.text_color(0.06)))
	tree.scroll_horizontal_enabled = false
	tree.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED


## `row` has the `name`, `kind`, `detail` and `options` of the node, and may have a `fault` and a
## `note`.
static func fill(item: TreeItem, row: Dictionary) -> void:
	var tree: Tree = item.get_tree()
	item.set_cell_mode(0, TreeItem.CELL_MODE_CUSTOM)
	item.set_text(0, row.name)
	item.set_icon(0, Style.icon_of(row.kind))
	item.set_custom_color(0, Style.color_of(row.kind))
	item.set_custom_font(0, tree.get_theme_font(&"bold", &"EditorFonts"))
	var lines: Array = [row.kind + " " + row.detail] + row.options
	lines += [(row.get("note", "") + "\n" + row.get("fault", "")).strip_edges()]
	item.set_tooltip_text(0, "\n".join(lines).strip_edges())
	item.set_meta(&"row", row)
	item.set_custom_draw_callback(0, _draw)


static func _draw(item: TreeItem, area: Rect2) -> void:
	var tree: Tree = item.get_tree()
	var row: Dictionary = item.get_meta(&"row")
	var size: int = tree.get_theme_font_size(&"font_size")
	var title: float = item.get_custom_font(0).get_string_size(row.name, 0, -1, size).x
	area = area.grow_side(SIDE_LEFT, -title - Style.scaled(24.0 + GAP))
	if row.name != row.kind and row.kind != "":
		area = _draw_text(tree, area, row.kind, Style.text_color(0.45), false)
	area = _draw_text(tree, area, row.detail, Style.text_color(), false)
	# The row shows the formula already.
	var fault: String = row.get("fault", "")
	fault = fault.substr(fault.find('": ') + 3) if fault.begins_with("in the formula") else fault
	area = _draw_text(tree, area, fault, Style.editor_color(&"error_color"), true)
	for option: String in row.options:
		var color: Color = Style.text_color(0.7)
		if option.get_slice(" ", 0) in GUARDS:
			color = Style.legible(Style.GUARD)
		elif option.begins_with("→"):
			color = Style.color_of("machine")
		area = _draw_text(tree, area, option, color, true)
	_draw_text(tree, area, row.get("note", ""), Style.text_color(0.45), false)


## Returns the area that is left.
static func _draw_text(tree: Tree, area: Rect2, text: String, color: Color, is_chip: bool) -> Rect2:
	var margin: float = Style.scaled(6.0) if is_chip else 0.0
	if text == "" or area.size.x < Style.scaled(40.0):
		return area
	var line: TextLine = TextLine.new()
	var size: int = tree.get_theme_font_size(&"font_size") - int(is_chip)
	line.add_string(text, tree.get_theme_font(&"font"), size)
	line.width = area.size.x - 2.0 * margin
	line.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	var chip: Rect2 = Rect2(area.position, line.get_size() + Vector2(2.0 * margin, 0.0))
	chip.position.y += floorf((area.size.y - chip.size.y) / 2.0)
	if is_chip:
		tree.draw_style_box(Style.box(Color(color, 0.13), Color.TRANSPARENT, 8.0), chip)
	line.draw(tree.get_canvas_item(), chip.position + Vector2(margin, 0.0), color)
	return area.grow_side(SIDE_LEFT, -minf(chip.size.x + Style.scaled(GAP), area.size.x))
