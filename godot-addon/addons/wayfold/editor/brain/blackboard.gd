@tool
extends VBoxContainer
## The keys of the file: the name, the type and the first value of each.

const BrainFile: GDScript = preload("brain_file.gd")
const Edits: GDScript = preload("edits.gd")
const References: GDScript = preload("references.gd")
const Schema: GDScript = preload("schema.gd")
const Style: GDScript = preload("style.gd")
## What an empty value field stands for. The types that are not here have no first value.
const BLANKS: Dictionary = {
	"bool": "false", "number": "0", "point": "[0, 0, 0]", "route": "[]", "text": "''", "list": "[]"
}

var _file: BrainFile
var _rows: VBoxContainer
## The label for the fault of each key, by the key's pointer.
var _faults: Dictionary = {}


func _init() -> void:
	var bar: HBoxContainer = HBoxContainer.new()
	add_child(bar)
	Style.heading("Blackboard", bar)
	Style.menu_button(&"Add", bar, Schema.key_types, _add_key).tooltip_text = "Add a key"
	_rows = Style.column(self)


func show_file(file: BrainFile) -> void:
	_file = file
	Style.clear(_rows)
	_faults.clear()
	for key: String in file.object_at("/blackboard"):
		_add_row(BrainFile.join("/blackboard", key))
	if _faults.is_empty():
		Style.remark("Keys hold what nodes and scripts share, such as health or a route.", _rows)
	show_faults()


func show_faults() -> void:
	for pointer: String in _faults:
		_faults[pointer].text = _file.fault_in(pointer)
		_faults[pointer].visible = _faults[pointer].text != ""


func _declaration(type: String) -> String:
	if type.begins_with("list"):
		return '{ "list": "%s" }' % type.get_slice(" ", 2)
	return BLANKS[type] if type in ["bool", "number"] else JSON.stringify(type)


func _add_key(type: String) -> void:
	var key: String = Edits.unused(type.get_slice(" ", 0), _file.key_types().keys())
	_file.edit(Edits.put.bind(_file, BrainFile.join("/blackboard", key), _declaration(type)))
	if _rows.has_node(key):
		var line: LineEdit = _rows.get_node(key).get_child(0)
		line.grab_focus()
		line.select_all()


func _add_row(pointer: String) -> void:
	var type: String = Schema.type_of(_file.value_at(pointer))
	var row: HBoxContainer = HBoxContainer.new()
	row.name = ("_" if pointer.ends_with("/") else BrainFile.key_of(pointer)).validate_node_name()
	_rows.add_child(row)
	var key: LineEdit = Style.fill(LineEdit.new(), row, 1.3)
	key.text = BrainFile.key_of(pointer)
	var rename: Callable = func() -> void: _rename(pointer, key.text)
	key.text_submitted.connect(rename.unbind(1))
	key.focus_exited.connect(rename)
	var retype: Callable = func(chosen: String) -> void:
		if chosen != type:
			_file.edit(Edits.put.bind(_file, pointer, _declaration(chosen)))
	var types: Button = Style.menu_button(&"GuiOptionArrow", row, Schema.key_types, retype)
	types.icon = null
	types.text = type
	types.clip_text = true
	types.tooltip_text = "Change its type"
	types.custom_minimum_size.x = Style.scaled(76.0)
	_add_value(row, pointer, type.get_slice(" ", 0))
	Style.tool_button(&"Remove", "Remove", row, _file.edit.bind(Edits.remove.bind(_file, pointer)))
	if type.begins_with("list"):
		_add_capacity(pointer + "/capacity")
	_faults[pointer] = Style.remark("", _rows, Style.editor_color(&"error_color"))


## A name that is refused does not reach the formulas, where no later rename could find it.
func _rename(pointer: String, key: String) -> void:
	show_faults()
	if key == BrainFile.key_of(pointer):
		return
	var objection: String = References.objection_to_key(key)
	if _file.object_at("/blackboard").has(key):
		objection = 'there is a key "%s" already' % key
	if objection == "":
		_file.edit(References.rename_member.bind(_file, pointer, key))
	else:
		_faults[pointer].text = objection
		_faults[pointer].show()


func _add_value(row: Control, pointer: String, type: String) -> void:
	var line: LineEdit = Style.fill(LineEdit.new(), row)
	line.add_theme_constant_override(&"minimum_character_width", 2)
	line.editable = BLANKS.has(type)
	line.placeholder_text = BLANKS.get(type, "script")
	pointer += "/items" if type == "list" else ""
	var value: Variant = _file.value_at(pointer)
	if value is String:
		line.text = value if value.begins_with("'") else ""
	elif value != null:
		line.text = _file.document.get_json(pointer).replace("\n", " ")
	line.focus_exited.connect(_file.end_gesture)
	line.text_changed.connect(
		func(text: String) -> void:
			var json: String = BLANKS[type] if text == "" else text
			if type == "text":
				json = JSON.stringify("'%s'" % json.trim_prefix("'").trim_suffix("'"))
			_write(line, pointer, json, "" if type == "list" else type)
	)


func _add_capacity(pointer: String) -> void:
	var room: SpinBox = SpinBox.new()
	var form: Dictionary = Schema.top().properties.blackboard.additionalProperties.anyOf[-1]
	room.prefix = "Room for"
	room.min_value = form.properties.capacity.minimum
	room.max_value = form.properties.capacity.maximum
	room.value = form.properties.capacity.description.get_slice("Default ", 1).to_int()
	if _file.value_at(pointer) is float:
		room.value = _file.value_at(pointer)
	room.value_changed.connect(
		func(count: float) -> void: _write(room.get_line_edit(), pointer, str(int(count)), "")
	)
	_rows.add_child(room)


## What is half typed, or of another type than the key, turns red and does not reach the file.
func _write(line: LineEdit, pointer: String, json: String, type: String) -> void:
	var typed: WayfoldBrainDocument = WayfoldBrainDocument.new()
	typed.set_text(json)
	if typed.get_data() == null or (type != "" and Schema.type_of(typed.get_data()) != type):
		line.add_theme_color_override(&"font_color", Style.editor_color(&"error_color"))
		return
	line.remove_theme_color_override(&"font_color")
	_file.edit(Edits.put.bind(_file, pointer, json), self, pointer)
