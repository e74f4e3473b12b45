@tool
extends VBoxContainer
## The Brains screen: the open files, and the panels that show one of them.

const Blackboard: GDScript = preload("blackboard.gd")
const BrainFile: GDScript = preload("brain_file.gd")
const Diagram: GDScript = preload("diagrams/diagram.gd")
const Form: GDScript = preload("form.gd")
const Outline: GDScript = preload("outline.gd")
const Palette: GDScript = preload("palette.gd")
const Schema: GDScript = preload("schema.gd")
const ScriptTab: GDScript = preload("script_tab.gd")
const SourceView: GDScript = preload("source_view.gd")
const Style: GDScript = preload("style.gd")
const NEW_FILE: String = '{\n  "root": { "selector": [] }\n}\n'
const HINT: String = "Click a node in the palette, or drag it here."
## Pixels. In less room, the palette, the blackboard and the inspector share one column.
const WIDE: float = 1200.0
const COLUMN_WIDTH: float = 330.0

## The one that is shown, or null.
var file: BrainFile
var palette: Palette = Palette.new()
var blackboard: Blackboard = Blackboard.new()
var outline: Outline = Outline.new()
var diagram: Diagram = Diagram.new()
var form: Form = Form.new()
var source: SourceView = SourceView.new()
var problems: ItemList = ItemList.new()
var search: LineEdit = LineEdit.new()

var _files: Array[BrainFile] = []
var _tabs: TabBar = TabBar.new()
var _body: HSplitContainer = HSplitContainer.new()
## The columns on either side, and what holds the palette and the blackboard when there is one.
var _left: VSplitContainer = VSplitContainer.new()
var _right: VSplitContainer = VSplitContainer.new()
var _drawer: TabContainer = TabContainer.new()
var _welcome: Label
var _hint: Label
var _shows_text: Button
var _picker: EditorFileDialog = EditorFileDialog.new()
## What to do with the path that the picker gives.
var _on_picked: Callable
## The open question about each file that could not be saved, as it has changed on disk.
var _conflicts: Dictionary = {}


func _init() -> void:
	name = "WayfoldBrains"
	size_flags_vertical = Control.SIZE_EXPAND_FILL
	_build_toolbar()
	_build_body()
	_picker.filters = ["*.json ; Brain files"]
	_picker.file_selected.connect(func(path: String) -> void: _on_picked.call(path))
	add_child(_picker)
	visibility_changed.connect(_take_outside_edits)
	EditorInterface.get_file_system_dock().files_moved.connect(_follow_move)
	resized.connect(_arrange, CONNECT_DEFERRED)
	_show(null)


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_IN:
		_take_outside_edits()


func _shortcut_input(event: InputEvent) -> void:
	var is_command: bool = event is InputEventKey and event.is_command_or_control_pressed()
	if not (is_command and event.is_pressed() and is_visible_in_tree() and file != null):
		return
	# The docks beside it keep the scene's history.
	var focus: Control = get_viewport().gui_get_focus_owner()
	if focus != null and not is_ancestor_of(focus):
		return
	if event.is_action(&"ui_redo", true):
		file.redo()
	elif event.is_action(&"ui_undo", true):
		file.undo()
	elif event.keycode == KEY_F:
		search.grab_focus()
	else:
		return
	accept_event()


func open(path: String) -> void:
	for known: BrainFile in _files:
		if known.path == path:
			_show(known)
			_take_outside_edits()
			return
	var opened: BrainFile = BrainFile.new(path)
	opened.select("/root")
	opened.changed.connect(_refresh)
	opened.selection_changed.connect(_show_selection)
	_files.append(opened)
	_show(opened)


## Asks for a path, makes a file there with `text` or an empty brain, and opens it.
func ask_for_new_file(text: String = "", then: Callable = Callable()) -> void:
	var create: Callable = func(path: String) -> void:
		var stream: FileAccess = FileAccess.open(path, FileAccess.WRITE)
		if stream == null:
			push_error("Cannot write %s: %s" % [path, error_string(FileAccess.get_open_error())])
			return
		stream.store_string(NEW_FILE if text == "" else text)
		stream.close()
		EditorInterface.get_resource_filesystem().update_file(path)
		open(path)
		if then.is_valid():
			then.call(path)
	_pick(EditorFileDialog.FILE_MODE_SAVE_FILE, create)


func save_all() -> void:
	# A new name counts only when its typing ends.
	var line: LineEdit = get_viewport().gui_get_focus_owner() as LineEdit
	if line != null and _body.is_ancestor_of(line):
		line.text_submitted.emit(line.text)
	for own: BrainFile in _files.filter(func(own: BrainFile) -> bool: return own.is_unsaved()):
		if own.has_changed_on_disk():
			_ask_about_conflict(own)
		else:
			_save(own)


## "Save & Quit" does not wait for an answer about a conflict, so those edits go beside their file.
func rescue_edits() -> void:
	for own: BrainFile in _files:
		if _conflicts.has(own) and own.is_unsaved():
			own.write_to(own.path + ".unsaved")


func get_unsaved_paths() -> PackedStringArray:
	var paths: PackedStringArray = []
	for own: BrainFile in _files.filter(func(own: BrainFile) -> bool: return own.is_unsaved()):
		paths.append(own.path)
	return paths


func _build_toolbar() -> void:
	var bar: HBoxContainer = HBoxContainer.new()
	add_child(bar)
	Style.tool_button(&"New", "New brain", bar, ask_for_new_file)
	Style.tool_button(&"Load", "Open", bar, _pick.bind(EditorFileDialog.FILE_MODE_OPEN_FILE, open))
	Style.tool_button(&"Save", "Save", bar, save_all)
	bar.add_child(VSeparator.new())
	Style.tool_button(&"ArrowLeft", "Undo", bar, _travel.bind(&"undo"))
	Style.tool_button(&"ArrowRight", "Redo", bar, _travel.bind(&"redo"))
	Style.fill(_tabs, bar)
	_tabs.tab_close_display_policy = TabBar.CLOSE_BUTTON_SHOW_ACTIVE_ONLY
	_tabs.tab_clicked.connect(func(tab: int) -> void: _show(_files[tab]), CONNECT_DEFERRED)
	_tabs.tab_close_pressed.connect(_close, CONNECT_DEFERRED)
	search.placeholder_text = "Search"
	search.right_icon = Style.editor_icon(&"Search")
	search.clear_button_enabled = true
	# From Godot 4.4 on, Enter would end the typing.
	search.set(&"keep_editing_on_text_submit", true)
	search.custom_minimum_size.x = Style.scaled(180.0)
	search.text_changed.connect(outline.seek)
	search.text_submitted.connect(_select_next_match)
	bar.add_child(search)
	_shows_text = Style.tool_button(&"TextFile", "Show the text", bar, _refresh.bind(null))
	_shows_text.toggle_mode = true
	_shows_text.icon = null
	_shows_text.text = "JSON"


func _build_body() -> void:
	_welcome = Style.remark("Open a brain file, or make a new one.", self)
	_welcome.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_welcome.size_flags_vertical = Control.SIZE_EXPAND | Control.SIZE_SHRINK_CENTER
	Style.fill(_body, self)
	_body.add_child(_left)
	_left.hide()
	Style.fill(_drawer, _right, 0.8)
	_drawer.add_theme_stylebox_override(&"panel", Style.box(Color.TRANSPARENT))
	Style.fill(palette, Style.column(_drawer)).get_parent().get_parent().name = "Palette"
	Style.fill(blackboard, _drawer, 0.7).name = "Blackboard"
	var rest: HSplitContainer = Style.fill(HSplitContainer.new(), _body)
	var middle: VBoxContainer = Style.fill(VBoxContainer.new(), rest)
	var views: VSplitContainer = Style.fill(VSplitContainer.new(), middle)
	Style.fill(outline, views)
	Style.fill(source, views)
	Style.fill(diagram, views, 1.1)
	_hint = Style.remark(HINT, outline)
	_hint.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_hint.vertical_alignment = VERTICAL_ALIGNMENT_CENTER
	_hint.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)
	problems.item_clicked.connect(_show_problem.unbind(2))
	middle.add_child(problems)
	rest.add_child(_right)
	Style.fill(form, Style.column(_right))
	for side: Control in [_left, _right]:
		side.custom_minimum_size.x = Style.scaled(COLUMN_WIDTH)


func _arrange() -> void:
	var is_wide: bool = size.x >= Style.scaled(WIDE)
	if is_wide == _left.visible:
		return
	for panel: Control in [palette.get_parent().get_parent(), blackboard]:
		panel.reparent(_left if is_wide else _drawer, false)
		panel.visible = is_wide or panel != blackboard
	_left.visible = is_wide
	_drawer.visible = not is_wide


func _show(shown: BrainFile) -> void:
	if shown != file:
		search.text = ""
		outline.seek("")
	file = shown
	_body.visible = file != null
	_welcome.visible = file == null
	_refresh(null)


func _refresh(origin: Object) -> void:
	_tabs.tab_count = _files.size()
	for tab: int in _files.size():
		var mark: String = "(*)" if _files[tab].is_unsaved() else ""
		_tabs.set_tab_title(tab, _files[tab].path.get_file() + mark)
	if file == null:
		return
	_tabs.current_tab = _files.find(file)
	if origin is BrainFile:
		return
	# Text that is being mended stays in view.
	if origin == source:
		_shows_text.button_pressed = true
	source.visible = _shows_text.button_pressed or not file.data is Dictionary
	outline.visible = not source.visible
	_hint.visible = file.children_of("/root").is_empty() and file.tops().size() < 2
	for panel: Control in [palette, blackboard, outline, diagram, form]:
		# A field of the inspector changes no key.
		if panel != origin and not (origin == form and panel == blackboard):
			panel.show_file(file)
	if source.visible:
		source.show_file(file)
	form.show_faults()
	blackboard.show_faults()
	problems.clear()
	for fault: Dictionary in file.diagnostics:
		var place: String = "Line %d: " % fault.line if fault.line > 0 else ""
		problems.add_item(place + fault.message, Style.editor_icon(&"StatusError"))
	problems.visible = problems.item_count > 0
	problems.custom_minimum_size.y = Style.scaled(12.0 + 27.0 * mini(problems.item_count, 4))


func _show_selection() -> void:
	outline.show_selection()
	diagram.show_file(file)
	form.show_file(file)


func _show_problem(index: int) -> void:
	var fault: Dictionary = file.diagnostics[index]
	file.select(fault.pointer)
	if file.selected == "" or source.visible:
		_shows_text.button_pressed = true
		_refresh(null)
		source.show_place(fault.line, fault.column)


func _select_next_match(text: String) -> void:
	var found: Array = outline.seek(text)
	if not found.is_empty():
		file.select(found[(found.find(file.selected) + 1) % found.size()])


func _travel(direction: StringName) -> void:
	if file != null:
		file.call(direction)


func _pick(mode: int, then: Callable) -> void:
	_on_picked = then
	_picker.set(&"file_mode", mode)
	_picker.popup_centered_ratio(0.5)


func _ask_about_conflict(own: BrainFile) -> void:
	if _conflicts.has(own):
		return
	var text: String = "%s has changed on disk since it was opened." % own.path
	var dialog: ConfirmationDialog = _ask(text, "Overwrite", _save.bind(own))
	var reload: Button = dialog.add_button("Reload")
	reload.tooltip_text = "Take the file from disk. Undo brings your edits back."
	reload.pressed.connect(own.reload)
	reload.pressed.connect(dialog.queue_free)
	_conflicts[own] = dialog
	for answered: Signal in [reload.pressed, dialog.confirmed, dialog.canceled]:
		answered.connect(func() -> void: _conflicts.erase(own))


func _ask(text: String, answer: String, then: Callable) -> ConfirmationDialog:
	var dialog: ConfirmationDialog = ConfirmationDialog.new()
	dialog.dialog_text = text
	dialog.ok_button_text = answer
	dialog.exclusive = false
	dialog.confirmed.connect(then)
	dialog.confirmed.connect(dialog.queue_free)
	dialog.canceled.connect(dialog.queue_free)
	add_child(dialog)
	dialog.popup_centered()
	return dialog


func _save(saved: BrainFile) -> void:
	var error: Error = saved.save()
	if error != OK:
		push_error("Cannot write %s: %s" % [saved.path, error_string(error)])
		return
	ScriptTab.update(saved.path, saved.document.get_text())
	EditorInterface.get_resource_filesystem().update_file(saved.path)


func _follow_move(from: String, to: String) -> void:
	for own: BrainFile in _files:
		if own.path == from:
			own.path = to
			own.changed.emit(own)


func _close(tab: int) -> void:
	var closed: BrainFile = _files[tab]
	var close: Callable = func() -> void:
		_files.erase(closed)
		_show(null if _files.is_empty() else _files[-1])
	if closed.is_unsaved():
		_ask("%s has unsaved changes." % closed.path, "Discard", close)
	else:
		close.call()


## A file with unsaved changes is left alone, and saving it asks first.
func _take_outside_edits() -> void:
	for own: BrainFile in _files:
		if not own.is_unsaved() and own.has_changed_on_disk():
			own.reload()
	if file != null:
		palette.show_file(file)
