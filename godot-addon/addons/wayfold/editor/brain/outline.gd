@tool
extends Tree
## The nodes of a file as a tree, with drag and drop, a menu and its shortcuts.

const BrainFile: GDScript = preload("brain_file.gd")
const Chips: GDScript = preload("chips.gd")
const Edits: GDScript = preload("edits.gd")
const Schema: GDScript = preload("schema.gd")
const Style: GDScript = preload("style.gd")
## The entries of the menu, each with its key.
const COMMANDS: Dictionary = {
	"Cut": KEY_MASK_CMD_OR_CTRL | KEY_X,
	"Copy": KEY_MASK_CMD_OR_CTRL | KEY_C,
	"Paste": KEY_MASK_CMD_OR_CTRL | KEY_V,
	"Duplicate": KEY_MASK_CMD_OR_CTRL | KEY_D,
	"Move Up": KEY_MASK_CMD_OR_CTRL | KEY_UP,
	"Move Down": KEY_MASK_CMD_OR_CTRL | KEY_DOWN,
	"Make Subtree": KEY_NONE,
	"Delete": KEY_DELETE,
}

var _file: BrainFile
## The row of each node, by its pointer.
var _items: Dictionary = {}
## The root and the named nodes as they are shown, and the fault of each node that has one.
var _tops: Dictionary = {}
var _faults: Dictionary = {}
var _sought: String = ""
var _menu: PopupMenu = PopupMenu.new()
var _wrappers: PopupMenu = PopupMenu.new()
var _conversions: PopupMenu = PopupMenu.new()


func _init() -> void:
	hide_root = true
	allow_rmb_select = true
	Chips.prepare(self)
	add_theme_constant_override(&"draw_relationship_lines", 1)
	add_theme_constant_override(&"relationship_line_width", 1)
	add_theme_color_override(&"relationship_line_color", Style.text_color(0.25))
	for command: String in COMMANDS:
		_menu.add_item(command, -1, COMMANDS[command])
	for kind: String in Schema.kinds().keys().filter(Schema.is_branch):
		_wrappers.add_icon_item(Style.icon_of(kind), kind)
		_conversions.add_icon_item(Style.icon_of(kind), kind)
	_menu.add_submenu_node_item("Wrap In", _wrappers)
	_menu.add_submenu_node_item("Change To", _conversions)
	add_child(_menu)
	_menu.index_pressed.connect(func(index: int) -> void: run(_menu.get_item_text(index)))
	_wrappers.index_pressed.connect(_enclose)
	_conversions.index_pressed.connect(
		func(index: int) -> void: change_kind(_conversions.get_item_text(index))
	)
	item_selected.connect(func() -> void: _file.select(get_selected().get_metadata(0)))
	item_mouse_selected.connect(_on_clicked)
	item_activated.connect(_follow_use, CONNECT_DEFERRED)
	nothing_selected.connect(func() -> void: _file.select(""))


func show_file(file: BrainFile) -> void:
	var is_same_file: bool = file == _file
	var marked: Array = _faults.keys()
	_file = file
	_faults = {}
	for fault: Dictionary in file.diagnostics:
		_faults.merge({file.node_around(fault.pointer): fault.message})
	var tops: Dictionary = {}
	for pointer: String in file.tops():
		tops[pointer] = file.value_at(pointer)
	var patch: Callable = func(top: String) -> bool: return _patch(top, _tops[top], tops[top])
	if (
		is_same_file
		and get_root() != null
		and tops.keys() == _tops.keys()
		and tops.keys().all(patch)
	):
		for pointer: String in marked + _faults.keys():
			if _items.has(pointer):
				_fill(pointer)
	else:
		_build(is_same_file)
	_tops = tops
	if _sought != "":
		seek(_sought)
	show_selection()


func show_selection() -> void:
	set_block_signals(true)
	deselect_all()
	if _items.has(_file.selected):
		var item: TreeItem = _items[_file.selected]
		item.get_parent().uncollapse_tree()
		item.select(0)
		scroll_to_item(item)
	set_block_signals(false)


## Shows only the nodes that have a text in them, the selected one, and those above these. It
## returns the first kind.
func seek(text: String) -> Array:
	_sought = text
	var found: Array = []
	for pointer: String in _items:
		var item: TreeItem = _items[pointer]
		var words: String = item.get_text(0) + "\n" + item.get_tooltip_text(0)
		var is_found: bool = text != "" and words.containsn(text)
		item.visible = text == ""
		item.set_custom_bg_color(0, Color(Style.GUARD, 0.1 if is_found else 0.0))
		if is_found:
			found.append(pointer)
		while (is_found or (text != "" and pointer == _file.selected)) and item != null:
			item.visible = true
			item.collapsed = false
			item = item.get_parent()
	return found


func get_item_of(pointer: String) -> TreeItem:
	return _items.get(pointer)


## Carries out an entry of the menu on the selected node.
func run(command: String) -> void:
	var pointer: String = _file.selected
	if command == "Paste":
		_file.edit(Edits.paste.bind(_file, DisplayServer.clipboard_get(), pointer))
	if pointer == "":
		return
	if command in ["Cut", "Copy"]:
		DisplayServer.clipboard_set(_file.document.copy_json(pointer))
	match command:
		"Cut", "Delete":
			_file.edit(Edits.remove.bind(_file, pointer))
		"Duplicate":
			_file.edit(Edits.clone.bind(_file, pointer))
		"Move Up", "Move Down":
			_file.edit(Edits.shift.bind(_file, pointer, -1 if command == "Move Up" else 1))
		"Make Subtree" when not Schema.is_confined(Schema.kind_of(_file.value_at(pointer))):
			_file.edit(Edits.extract.bind(_file, pointer))


## Makes the selected branch one of another kind.
func change_kind(kind: String) -> void:
	_file.edit(Edits.change_kind.bind(_file, _file.selected, kind))


func _gui_input(event: InputEvent) -> void:
	if not (event is InputEventKey and event.is_pressed()):
		return
	var keys: int = event.get_keycode_with_modifiers()
	if event.is_command_or_control_pressed():
		keys = keys & ~(KEY_MASK_CTRL | KEY_MASK_META) | KEY_MASK_CMD_OR_CTRL
	if keys != KEY_NONE and COMMANDS.find_key(keys) != null:
		accept_event()
		run(COMMANDS.find_key(keys))


func _get_drag_data(at: Vector2) -> Variant:
	var item: TreeItem = get_item_at_position(at)
	if item == null:
		return null
	var preview: Button = Button.new()
	preview.text = item.get_text(0)
	preview.icon = item.get_icon(0)
	set_drag_preview(preview)
	return {"brain_node": item.get_metadata(0)}


func _can_drop_data(at: Vector2, dragged: Variant) -> bool:
	if not (dragged is Dictionary and (dragged.has("brain_node") or dragged.has("brain_kind"))):
		return false
	drop_mode_flags = DROP_MODE_ON_ITEM | DROP_MODE_INBETWEEN
	if dragged.has("brain_node"):
		return Edits.can_move(_file, dragged.brain_node, _pointer_at(at), _side_at(at))
	return Edits.can_add(_file, dragged.brain_kind, _pointer_at(at), _side_at(at))


func _drop_data(at: Vector2, dragged: Variant) -> void:
	var change: Callable
	if dragged.has("brain_node"):
		change = Edits.move.bind(_file, dragged.brain_node, _pointer_at(at), _side_at(at))
	else:
		change = Edits.add.bind(_file, dragged.json, _pointer_at(at), _side_at(at))
	_file.edit.call_deferred(change)


func _pointer_at(at: Vector2) -> String:
	return "" if get_item_at_position(at) == null else get_item_at_position(at).get_metadata(0)


func _side_at(at: Vector2) -> Edits.Relation:
	var section: int = get_drop_section_at_position(at)
	return (section if absi(section) == 1 else 0) as Edits.Relation


func _on_clicked(at: Vector2, button: int) -> void:
	if button == MOUSE_BUTTON_RIGHT:
		for index: int in _conversions.item_count:
			var kind: String = _conversions.get_item_text(index)
			_conversions.set_item_disabled(
				index, not Edits.can_change_kind(_file, _file.selected, kind)
			)
		_menu.popup(Rect2i(get_screen_position() + at, Vector2i.ZERO))


func _enclose(index: int) -> void:
	if not Schema.is_confined(Schema.kind_of(_file.value_at(_file.selected))):
		_file.edit(Edits.enclose.bind(_file, _file.selected, _wrappers.get_item_text(index)))


func _follow_use() -> void:
	var node: Dictionary = _file.object_at(_file.selected)
	if node.has("use"):
		_file.select(BrainFile.join("/nodes", node.use))


func _build(keeps_folds: bool) -> void:
	var folded: Array = _items.keys().filter(
		func(pointer: String) -> bool: return keeps_folds and _items[pointer].collapsed
	)
	clear()
	_items.clear()
	var root: TreeItem = create_item()
	for pointer: String in _file.tops():
		_add(pointer, root)
	for pointer: String in folded:
		if _items.has(pointer):
			_items[pointer].collapsed = true


## Renews only the rows that differ, which keeps typing quick in a large file. It returns false if
## nodes have come or gone.
func _patch(pointer: String, old: Variant, new: Variant) -> bool:
	if typeof(old) == typeof(new) and old == new:
		return true
	if not (
		old is Dictionary and new is Dictionary and Schema.lists_of(old) == Schema.lists_of(new)
	):
		return false
	_fill(pointer)
	for key: String in Schema.lists_of(new):
		if old[key].size() != new[key].size():
			return false
		for index: int in new[key].size():
			if not _patch("%s/%s/%d" % [pointer, key, index], old[key][index], new[key][index]):
				return false
	return true


func _add(pointer: String, parent: TreeItem) -> void:
	_items[pointer] = create_item(parent)
	_fill(pointer)
	for child: String in _file.children_of(pointer):
		_add(child, _items[pointer])


func _fill(pointer: String) -> void:
	var row: Dictionary = describe(_file.value_at(pointer))
	row.fault = _faults.get(pointer, "")
	if BrainFile.parent_of(pointer) == "/nodes":
		row.name = BrainFile.key_of(pointer)
		row.options.push_front("subtree")
	elif Schema.role_at(pointer) == "service" and row.kind != "service":
		row.options.push_front("service")
	var item: TreeItem = _items[pointer]
	Chips.fill(item, row)
	item.set_metadata(0, pointer)
	if row.fault != "":
		item.set_icon(0, Style.editor_icon(&"StatusError"))


## A node as [method Chips.fill] takes it.
static func describe(node: Variant) -> Dictionary:
	var kind: String = Schema.kind_of(node)
	var row: Dictionary = {"name": Schema.name_of(node), "kind": kind, "detail": "", "options": []}
	for key: String in node if node is Dictionary else {}:
		var value: Variant = node[key]
		if key == "note":
			row.note = str(value)
		if key in ["name", "note"] or Schema.role_under(key) != "":
			continue
		if value is Array and not value.is_empty() and value[0] is Dictionary:
			row.options.append_array(value.map(_describe_entry))
		elif key == kind:
			row.detail = "" if Schema.plain(value) == row.name else Schema.plain(value)
		elif not is_same(value, false):
			var option: String = key if is_same(value, true) else key + " " + Schema.plain(value)
			row.options.insert(0 if key in Chips.GUARDS else row.options.size(), option)
	return row


## A transition or a method.
static func _describe_entry(entry: Variant) -> String:
	if not entry is Dictionary:
		return "?"
	if entry.has("to"):
		return "→ %s" % entry.to
	return Schema.plain(entry.get("tasks", entry))
