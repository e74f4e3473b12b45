@tool
extends RefCounted
## An open brain file: its text, which is the only model, its history, and what is selected in it.

## `origin` is the panel that made the edit, and need not be built again; or null.
signal changed(origin: Object)
signal selection_changed

const Schema: GDScript = preload("schema.gd")
const MAX_HISTORY: int = 500

var path: String
var document: WayfoldBrainDocument = WayfoldBrainDocument.new()
## What the text holds. It is null while the JSON is broken.
var data: Variant
var diagnostics: Array[Dictionary] = []
## The pointer of the selected node, or an empty one.
var selected: String = ""
## Why the file cannot be shown at all. Such a file is never written.
var unreadable: String = ""

## The bytes that were last read or written.
var _saved: PackedByteArray
## Texts, each with its selection.
var _undo: Array[Array] = []
var _redo: Array[Array] = []
var _last_gesture: String = ""


func _init(file_path: String) -> void:
	path = file_path
	reload()


static func join(pointer: String, key: Variant) -> String:
	return pointer + "/" + str(key).replace("~", "~0").replace("/", "~1")


static func key_of(pointer: String) -> String:
	return pointer.substr(pointer.rfind("/") + 1).replace("~1", "/").replace("~0", "~")


static func parent_of(pointer: String) -> String:
	return pointer.left(maxi(pointer.rfind("/"), 0))


## Takes what is on disk. Undo brings back what it had before.
func reload() -> void:
	if not _saved.is_empty():
		_undo.append([document.get_text(), selected])
	_saved = FileAccess.get_file_as_bytes(path)
	unreadable = ""
	if FileAccess.get_open_error() != OK:
		unreadable = "cannot read %s: %s" % [path, error_string(FileAccess.get_open_error())]
	elif not document.set_bytes(_saved):
		unreadable = document.error
	_last_gesture = ""
	_refresh(null)


func is_unsaved() -> bool:
	return unreadable == "" and document.get_bytes() != _saved


func has_changed_on_disk() -> bool:
	return FileAccess.file_exists(path) and FileAccess.get_file_as_bytes(path) != _saved


func save() -> Error:
	if not is_unsaved():
		return OK
	var error: Error = write_to(path)
	if error == OK:
		_saved = document.get_bytes()
		changed.emit(self)
	return error


func write_to(place: String) -> Error:
	var stream: FileAccess = FileAccess.open(place, FileAccess.WRITE)
	if stream == null:
		return FileAccess.get_open_error()
	stream.store_buffer(document.get_bytes())
	stream.close()
	var is_whole: bool = FileAccess.get_file_as_bytes(place) == document.get_bytes()
	return OK if is_whole else ERR_FILE_CANT_WRITE


## Runs `change` as one step of the history. It may return the pointer to select.
##
## An edit with the same `gesture` as the last, such as typing into one field, replaces that one: it
## starts from the same text.
func edit(change: Callable, origin: Object = null, gesture: String = "") -> void:
	if unreadable != "":
		return
	if gesture != "" and gesture == _last_gesture:
		document.set_text(_undo.pop_back()[0])
		data = document.get_data()
	var before: Array = [document.get_text(), selected]
	var chosen: Variant = change.call()
	_last_gesture = ""
	if document.get_text() != before[0]:
		_undo.append(before)
		_undo = _undo.slice(-MAX_HISTORY)
		_redo.clear()
		_last_gesture = gesture
	if chosen is String and chosen != "":
		selected = chosen
	_refresh(origin)


func end_gesture() -> void:
	_last_gesture = ""


func undo() -> void:
	_travel(_undo, _redo)


func redo() -> void:
	_travel(_redo, _undo)


## Selects the node that a pointer is in.
func select(pointer: String) -> void:
	if node_around(pointer) != selected:
		selected = node_around(pointer)
		end_gesture()
		selection_changed.emit()


## Null if there is nothing.
func value_at(pointer: String) -> Variant:
	var value: Variant = data
	for token: String in pointer.split("/").slice(1):
		if value is Array and token.is_valid_int() and token.to_int() < value.size():
			value = value[token.to_int()]
		else:
			value = value.get(key_of(token)) if value is Dictionary else null
	return value


func object_at(pointer: String) -> Dictionary:
	return value_at(pointer) if value_at(pointer) is Dictionary else {}


func list_at(pointer: String) -> Array:
	return value_at(pointer) if value_at(pointer) is Array else []


## The innermost node that has this pointer in it, or an empty string.
func node_around(pointer: String) -> String:
	while pointer != "":
		var is_item: bool = key_of(pointer).is_valid_int() and Schema.role_at(pointer) != ""
		var is_node: bool = is_item or pointer == "/root" or parent_of(pointer) == "/nodes"
		if is_node and value_at(pointer) != null:
			break
		pointer = parent_of(pointer)
	return pointer


## The root, and then the named nodes.
func tops() -> Array[String]:
	var pointers: Array[String] = []
	if value_at("/root") != null:
		pointers.append("/root")
	for node_name: String in object_at("/nodes"):
		pointers.append(join("/nodes", node_name))
	return pointers


func children_of(pointer: String) -> Array[String]:
	var pointers: Array[String] = []
	for key: String in Schema.lists_of(object_at(pointer)):
		for index: int in object_at(pointer)[key].size():
			pointers.append(join(join(pointer, key), index))
	return pointers


## The type of each key, built in or declared, by its name.
func key_types() -> Dictionary:
	var types: Dictionary = {}
	for key: String in object_at("/blackboard"):
		types[key] = Schema.type_of(data.blackboard[key])
	types.merge(Schema.top()["x-built-in-keys"])
	return types


## The message about a value or about anything in it, or an empty string.
func fault_in(pointer: String) -> String:
	for fault: Dictionary in diagnostics:
		if (fault.pointer + "/").begins_with(pointer + "/"):
			return fault.message
	return ""


func _travel(from: Array[Array], to: Array[Array]) -> void:
	if not from.is_empty():
		to.append([document.get_text(), selected])
		var state: Array = from.pop_back()
		document.set_text(state[0])
		selected = state[1]
		_last_gesture = ""
		_refresh(null)


func _refresh(origin: Object) -> void:
	data = null
	diagnostics = [{"message": unreadable, "pointer": "", "line": 0, "column": 0}]
	if unreadable == "":
		data = {} if document.get_text().strip_edges() == "" else document.get_data()
		diagnostics = document.get_diagnostics()
	selected = node_around(selected)
	changed.emit(origin)
