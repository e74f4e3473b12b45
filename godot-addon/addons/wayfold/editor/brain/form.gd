@tool
extends VBoxContainer
## The inspector of the selected node, or with none, of the file. Its fields come from the schema,
## and write to the file at every key press.

const BrainFile: GDScript = preload("brain_file.gd")
const Edits: GDScript = preload("edits.gd")
const References: GDScript = preload("references.gd")
const Schema: GDScript = preload("schema.gd")
const Style: GDScript = preload("style.gd")
const LABEL_WIDTH: float = 96.0

var _file: BrainFile
## The control of each field, and the label for its fault, by the field's pointer.
var _fields: Dictionary = {}
var _faults: Dictionary = {}


func show_file(file: BrainFile) -> void:
	_file = file
	Style.clear(self)
	_fields.clear()
	_faults.clear()
	if not file.data is Dictionary:
		return
	if file.selected == "":
		Style.heading(file.path.get_file(), self)
		_add_field(self, "/note", Schema.top().properties.note, false)
	else:
		_add_node(file.selected)
	show_faults()


## Puts each fault under the innermost field that it is about.
func show_faults() -> void:
	for label: Label in _faults.values():
		label.hide()
	for fault: Dictionary in _file.diagnostics:
		var pointer: String = fault.pointer
		while pointer != "" and not _faults.has(pointer):
			pointer = BrainFile.parent_of(pointer)
		if pointer != "" and _file.node_around(fault.pointer) == _file.selected:
			_faults[pointer].text = fault.message
			_faults[pointer].show()


func get_field(pointer: String) -> Control:
	return _fields.get(pointer)


func _add_node(pointer: String) -> void:
	var node: Dictionary = _file.object_at(pointer)
	var kind: String = Schema.kind_of(node)
	var forms: Dictionary = Schema.forms_of(kind, Schema.role_at(pointer))
	var known: Array = ["name"]
	_add_title(pointer, kind)
	for title: String in forms:
		var form: Dictionary = forms[title]
		var keys: Array = form["x-order"].filter(
			func(key: String) -> bool: return key != "name" and Schema.role_under(key) == ""
		)
		known += form["x-order"]
		if not keys.is_empty() and form != Schema.kinds().get(kind):
			add_child(HSeparator.new())
			Style.heading(title, self)
		for key: String in keys:
			var is_required: bool = key in form.get("required", [])
			_add_field(self, BrainFile.join(pointer, key), form.properties[key], is_required)
	for key: String in node.keys().filter(func(own: String) -> bool: return not own in known):
		var stray: String = BrainFile.join(pointer, key)
		_add_remover(_add_row(self, stray, "This node has no such field."), stray)


func _add_title(pointer: String, kind: String) -> void:
	var row: HBoxContainer = HBoxContainer.new()
	var icon: TextureRect = TextureRect.new()
	icon.texture = Style.icon_of(kind)
	icon.stretch_mode = TextureRect.STRETCH_KEEP_CENTERED
	row.add_child(icon)
	add_child(row)
	Style.heading(Schema.title_of(kind), row).add_theme_color_override(
		&"font_color", Style.color_of(kind)
	)
	if kind != "":
		Style.remark(Schema.spec_of(kind).description, self)
	_add_fault(self, pointer)
	if BrainFile.parent_of(pointer) != "/nodes":
		_add_field(self, pointer + "/name", Schema.common().properties.name, false)
		return
	var line: LineEdit = Style.fill(LineEdit.new(), _add_row(self, "subtree", "Its name."))
	_fields[pointer] = line
	line.text = BrainFile.key_of(pointer)
	var rename: Callable = func() -> void:
		if line.text != BrainFile.key_of(pointer):
			_file.edit(References.rename_member.bind(_file, pointer, line.text))
	line.text_submitted.connect(rename.unbind(1))
	line.focus_exited.connect(rename)


func _add_fault(parent: Control, pointer: String) -> void:
	_faults[pointer] = Style.remark("", parent, Style.editor_color(&"error_color"))


func _add_row(parent: Control, pointer: String, tip: String) -> HBoxContainer:
	var row: HBoxContainer = HBoxContainer.new()
	var label: Label = Label.new()
	label.text = BrainFile.key_of(pointer)
	label.tooltip_text = tip
	label.mouse_filter = Control.MOUSE_FILTER_PASS
	label.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	label.custom_minimum_size.x = Style.scaled(LABEL_WIDTH)
	row.add_child(label)
	parent.add_child(row)
	_add_fault(parent, pointer)
	return row


func _add_field(parent: Control, pointer: String, spec: Dictionary, is_required: bool) -> void:
	var row: HBoxContainer = _add_row(parent, pointer, spec.get("description", ""))
	if spec.get("type") is String and spec.type == "boolean":
		_add_flag(row, pointer)
	elif spec.has("enum"):
		_add_choice(row, pointer, spec["enum"])
	elif spec.has("additionalProperties"):
		_add_assignments(row, pointer, spec, is_required)
	elif spec.get("items", {}).has("properties"):
		_add_entries(row, pointer, spec.items)
	else:
		_add_line(row, pointer, spec, is_required)


func _add_flag(row: Control, pointer: String) -> void:
	var box: CheckBox = Style.fill(CheckBox.new(), row)
	_fields[pointer] = box
	box.button_pressed = is_same(_file.value_at(pointer), true)
	box.toggled.connect(func(is_on: bool) -> void: _write(pointer, "true" if is_on else "", ""))


func _add_choice(row: Control, pointer: String, names: Array) -> void:
	var button: OptionButton = Style.fill(OptionButton.new(), row)
	_fields[pointer] = button
	for choice: String in ["(default)"] + names:
		button.add_item(choice)
	button.selected = names.find(_file.value_at(pointer)) + 1
	button.item_selected.connect(
		func(index: int) -> void:
			_write(pointer, "" if index == 0 else JSON.stringify(names[index - 1]), "")
	)


func _add_line(row: Control, pointer: String, spec: Dictionary, is_required: bool) -> void:
	var line: LineEdit = Style.fill(LineEdit.new(), row)
	var value: Variant = _file.value_at(pointer)
	var is_list: bool = spec.has("items")
	_fields[pointer] = line
	if value != null:
		line.text = ", ".join(value) if is_list and value is Array else _text_of(pointer)
	line.tooltip_text = spec.get("description", "")
	line.placeholder_text = " or ".join(spec.get("x-formula", []))
	if "Default " in line.tooltip_text:
		line.placeholder_text = line.tooltip_text.get_slice("Default ", 1).trim_suffix(".")
	line.focus_exited.connect(_file.end_gesture)
	line.text_changed.connect(
		func(text: String) -> void:
			_write(pointer, _json_of(text, spec) if text != "" or is_required else "", pointer)
	)
	if spec.has("x-formula") or spec.has("x-refers-to"):
		var choices: Callable = References.choices_at.bind(_file, spec, pointer)
		Style.menu_button(&"GuiOptionArrow", row, choices, _complete.bind(line, spec))


func _add_assignments(row: Control, pointer: String, spec: Dictionary, is_required: bool) -> void:
	var assign: Callable = func(key: String) -> void:
		_file.edit(Edits.put.bind(_file, BrainFile.join(pointer, key), JSON.stringify(key)))
	var choices: Callable = References.choices_at.bind(_file, spec, pointer)
	_fields[pointer] = Style.menu_button(&"Add", row, choices, assign)
	var keys: Array = _file.object_at(pointer).keys()
	for key: String in keys:
		var own: String = BrainFile.join(pointer, key)
		var line: HBoxContainer = _add_row(_add_card(row.get_parent()), own, key)
		_add_line(line, own, {"x-formula": [_file.key_types().get(key, "")]}, true)
		_add_remover(line, pointer if keys.size() == 1 and not is_required else own)


func _add_entries(row: Control, pointer: String, form: Dictionary) -> void:
	var add: Callable = func() -> void:
		_file.document.insert_json(pointer + "/-", Edits.new_object(_file, form, _file.selected))
	_fields[pointer] = Style.tool_button(&"Add", "Add", row, _file.edit.bind(add))
	for index: int in _file.list_at(pointer).size():
		var entry: String = BrainFile.join(pointer, index)
		var card: Control = _add_card(row.get_parent())
		for key: String in form["x-order"]:
			if key not in ["name", "note"] or _file.object_at(entry).has(key):
				_add_field(card, entry + "/" + key, form.properties[key], key in form.required)
		if index > 0:
			var raise: Callable = _file.edit.bind(Edits.shift.bind(_file, entry, -1))
			Style.tool_button(&"MoveUp", "Try it earlier", card.get_child(0), raise)
		_add_remover(card.get_child(0), entry)


func _add_card(parent: Control) -> Control:
	var panel: PanelContainer = PanelContainer.new()
	panel.add_theme_stylebox_override(&"panel", Style.box(Style.text_color(0.05)))
	parent.add_child(panel)
	return Style.fill(VBoxContainer.new(), panel)


func _add_remover(row: Control, pointer: String) -> void:
	Style.tool_button(&"Remove", "Remove", row, _file.edit.bind(Edits.remove.bind(_file, pointer)))


## A number or a point is shown as the file has it.
func _text_of(pointer: String) -> String:
	var value: Variant = _file.value_at(pointer)
	return value if value is String else _file.document.get_json(pointer).replace("\n", " ")


func _json_of(text: String, spec: Dictionary) -> String:
	if spec.has("items"):
		var names: Array = Array(text.split(",", false)).map(
			func(own: String) -> String: return JSON.stringify(own.strip_edges())
		)
		return "[%s]" % ", ".join(names)
	var typed: WayfoldBrainDocument = WayfoldBrainDocument.new()
	typed.set_text(text)
	var is_fixed: bool = typeof(typed.get_data()) in [TYPE_BOOL, TYPE_FLOAT, TYPE_ARRAY]
	var is_text: bool = is_same(spec.get("type"), "string") or "/" in text
	return text.strip_edges() if is_fixed and not is_text else JSON.stringify(text)


func _complete(choice: String, line: LineEdit, spec: Dictionary) -> void:
	var is_fixed: bool = line.text.is_valid_float() or line.text in ["true", "false"]
	if spec.has("items"):
		line.text += choice if line.text == "" else ", " + choice
	elif spec.has("x-formula") and not is_fixed and not _file.key_types().has(line.text):
		line.insert_text_at_caret(choice)
	else:
		line.text = choice
		line.caret_column = choice.length()
	line.caret_column -= int(choice.ends_with("()"))
	line.grab_focus()
	line.text_changed.emit(line.text)


## With no `json`, it removes the field.
func _write(pointer: String, json: String, gesture: String) -> void:
	var change: Callable = func() -> void:
		if json == "":
			_file.document.remove(pointer)
		else:
			Edits.put(_file, pointer, json)
		References.follow_name(_file, _file.selected)
	_file.edit(change, self, gesture)
