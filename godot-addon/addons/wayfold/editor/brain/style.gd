@tool
extends RefCounted
## The icons and the colors of nodes, and the small controls that the panels are made of.

## Strokes in a square of 16. A kind that is not here gets a dot.
const ICONS: Dictionary = {
	"sequence": "M2 8h11M9 4l4 4-4 4",
	"selector": "M2 8h4c3 0 2-5 5-5h3M6 8h8M6 8c3 0 2 5 5 5h3",
	"parallel": "M2 5h11M11 2.5 13.5 5 11 7.5M2 11h11M11 8.5l2.5 2.5-2.5 2.5",
	"machine": "M1.5 2h5v5h-5zM9.5 9h5v5h-5zM9 4.5h3V7M7 11.5H4V9",
	"utility": "M2 13c7 0 5-10 12-10M2 2v5",
	"goap": "M4 14V2h9l-2 3 2 3H4",
	"htn": "M6 2h4v3H6zM8 5v3M3 14V8h10v6M8 8v6",
	"methods": "M2 3h12M5 8h9M5 13h9M2 3v10",
	"use": "M7 3H3v10h10V9M8 8l6-6M10 2h4v4",
	"check": "M2.5 8.5l4 4 7-9",
	"set": "M3 6h10M3 10.5h10",
	"wait": "M8 2a6 6 0 1 0 .01 0M8 5v3.5l2.5 1.5",
	"action": "M9 1.5 3.5 9H8l-1 5.5L12.5 7H8z",
	"service": "M13.5 8a5.5 5.5 0 1 1-2-4.2M12.5 1.5v3h-3",
	"move_to": "M8 14 4.5 8a4.2 4.2 0 1 1 7 0z",
	"chase": "M2 4l4 4-4 4M7 4l4 4-4 4M14 7.9v.2",
	"flee": "M14 3v10M11 8H2M5.5 4.5 2 8l3.5 3.5",
	"take_cover": "M8 2l5 2v4c0 3-2 5-5 6-3-1-5-3-5-6V4z",
	"follow_field": "M2 5c4-4 8 4 12 0M2 11c4-4 8 4 12 0",
	"patrol": "M3 7V4h10M11 2l2 2-2 2M13 9v3H3M5 10l-2 2 2 2",
	"investigate": "M7 2.5a4.5 4.5 0 1 0 .01 0M10.5 10.5 14 14",
}
const DOT: String = "M8 6a2 2 0 1 0 .01 0"
const HUES: Dictionary = {
	"machine": Color("c49bff"),
	"utility": Color("ffb95e"),
	"goap": Color("5fd7d7"),
	"htn": Color("5fd7d7"),
	"methods": Color("5fd7d7"),
	"action": Color("ff8797"),
	"service": Color("ff8797"),
}
const BRANCH: Color = Color("7db7ff")
const MOVEMENT: Color = Color("8be08f")
const LOGIC: Color = Color("c5cad3")
const GUARD: Color = Color("f2d06b")
const Schema: GDScript = preload("schema.gd")

static var _icons: Dictionary = {}


static func scaled(pixels: float) -> float:
	return pixels * EditorInterface.get_editor_scale()


static func editor_color(color_name: StringName) -> Color:
	return EditorInterface.get_editor_theme().get_color(color_name, &"Editor")


static func editor_icon(icon_name: StringName) -> Texture2D:
	return EditorInterface.get_editor_theme().get_icon(icon_name, &"EditorIcons")


## What diagrams are drawn on. It is opaque, so that a label hides the lines behind it.
static func ground_color() -> Color:
	return editor_color(&"base_color").blend(editor_color(&"dark_color_2"))


static func text_color(opacity: float = 1.0) -> Color:
	return Color(editor_color(&"font_color"), opacity)


## A color that reads well on the editor's theme, be that dark or light.
static func legible(color: Color) -> Color:
	return color if text_color().get_luminance() > 0.5 else color.darkened(0.45)


static func color_of(kind: String) -> Color:
	if HUES.has(kind) or not Schema.kinds().has(kind):
		return legible(HUES.get(kind, LOGIC))
	if Schema.is_branch(kind) or Schema.spec_of(kind).get("x-refers-to") == Schema.PLAIN:
		return legible(BRANCH)
	return legible(MOVEMENT if Schema.group_of(kind) == "Movement" else LOGIC)


static func icon_of(kind: String, color: Color = Color.TRANSPARENT) -> Texture2D:
	var svg: String = (
		'<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16"><path d="%s" stroke="#%s"'
		+ ' fill="none" stroke-width="1.7" stroke-linecap="round" stroke-linejoin="round"/></svg>'
	)
	svg %= [ICONS.get(kind, DOT), (color if color.a > 0.0 else color_of(kind)).to_html(false)]
	if not _icons.has(svg):
		var image: Image = Image.new()
		image.load_svg_from_string(svg, scaled(1.0))
		_icons[svg] = ImageTexture.create_from_image(image)
	return _icons[svg]


static func box(fill: Color, border: Color = Color.TRANSPARENT, radius: float = 4.0) -> StyleBox:
	var style: StyleBoxFlat = StyleBoxFlat.new()
	style.bg_color = fill
	style.border_color = border
	style.set_border_width_all(int(scaled(1.0)) if border.a > 0.0 else 0)
	style.set_corner_radius_all(int(scaled(radius)))
	style.set_content_margin_all(scaled(4.0))
	return style


static func heading(text: String, parent: Node) -> Label:
	var label: Label = Label.new()
	label.text = text
	label.theme_type_variation = &"HeaderSmall"
	label.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	parent.add_child(label)
	return label


static func remark(text: String, parent: Node, color: Color = text_color(0.6)) -> Label:
	var label: Label = Label.new()
	label.text = text
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	label.add_theme_color_override(&"font_color", color)
	parent.add_child(label)
	return label


static func tool_button(icon: StringName, tip: String, parent: Node, action: Callable) -> Button:
	var button: Button = Button.new()
	button.flat = true
	button.icon = editor_icon(icon)
	button.tooltip_text = tip
	button.pressed.connect(action, CONNECT_DEFERRED)
	parent.add_child(button)
	return button


## A button with a list. `choices` gives its entries when it opens, and `take` gets the chosen one.
static func menu_button(
	icon: StringName, parent: Node, choices: Callable, take: Callable
) -> Button:
	var button: MenuButton = MenuButton.new()
	var menu: PopupMenu = button.get_popup()
	button.icon = editor_icon(icon)
	button.about_to_popup.connect(
		func() -> void:
			menu.clear()
			for choice: String in choices.call():
				menu.add_item(choice)
	)
	menu.index_pressed.connect(func(index: int) -> void: take.call(menu.get_item_text(index)))
	parent.add_child(button)
	return button


static func title_columns(tree: Tree, titles: PackedStringArray) -> void:
	tree.column_titles_visible = true
	for index: int in titles.size():
		tree.set_column_title(index, titles[index])
		tree.set_column_title_alignment(index, HORIZONTAL_ALIGNMENT_LEFT)


## Adds a control that takes the room which is left.
static func fill(control: Control, parent: Node, share: float = 1.0) -> Control:
	control.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	control.size_flags_vertical = Control.SIZE_EXPAND_FILL
	control.size_flags_stretch_ratio = share
	parent.add_child(control)
	return control


## Adds a column that scrolls.
static func column(parent: Node) -> VBoxContainer:
	var scroll: ScrollContainer = fill(ScrollContainer.new(), parent)
	scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	scroll.follow_focus = true
	return fill(VBoxContainer.new(), scroll)


static func clear(parent: Node) -> void:
	for child: Node in parent.get_children():
		# It may be the one whose signal has led here.
		child.propagate_call(&"set_block_signals", [true])
		parent.remove_child(child)
		child.queue_free()
