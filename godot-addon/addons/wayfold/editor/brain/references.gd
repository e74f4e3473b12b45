@tool
extends RefCounted
## The names that fields refer to: what a field may name, and following a name that changes.

const BrainFile: GDScript = preload("brain_file.gd")
const Schema: GDScript = preload("schema.gd")


## Whether siblings refer to a node of this role by its name.
static func is_named_role(role: String) -> bool:
	return role in ["state", "task"]


## What may be written into a field of the node `owner`.
static func choices(file: BrainFile, spec: Dictionary, owner: String) -> Array:
	var noun: String = spec.get("x-refers-to", "")
	var types: Dictionary = file.key_types()
	if noun == Schema.PLAIN:
		return file.object_at("/nodes").keys()
	if is_named_role(noun):
		return file.list_at(_scope(file, owner, noun)).map(Schema.name_of)
	if noun == "route":
		return types.keys().filter(func(key: String) -> bool: return types[key] == noun)
	if noun != "key" and not spec.has("x-formula"):
		return []
	var names: Array = types.keys().filter(func(key: String) -> bool: return types[key] != "route")
	if noun != "key":
		for function: String in Schema.top()["x-functions"]:
			names.append(function + "()")
	return names


## Why no key may have this name, or an empty string.
static func objection_to_key(key: String) -> String:
	var trial: WayfoldBrainDocument = WayfoldBrainDocument.new()
	trial.set_text('{ "blackboard": { %s: 0 }, "root": { "wait": 1 } }' % JSON.stringify(key))
	var faults: Array[Dictionary] = trial.get_diagnostics()
	return "" if faults.is_empty() else faults[0].message


## Renames a key of the blackboard or a named node, here and wherever it is used.
static func rename_member(file: BrainFile, pointer: String, new: String) -> String:
	var table: String = BrainFile.parent_of(pointer)
	if new == "" or file.object_at(table).has(new):
		return ""
	var noun: String = Schema.PLAIN if table == "/nodes" else "key"
	var old: String = BrainFile.key_of(pointer)
	# In a formula, a name that no key may have, such as "not", means something else.
	if noun != "key" or objection_to_key(old) == "":
		for top: String in file.tops():
			_follow(file, top, [noun, old, new], "")
	file.document.rename(pointer, new)
	return BrainFile.join(table, new) if table == "/nodes" else ""


## Call it after an edit of a node, which the file's data does not have yet.
static func follow_name(file: BrainFile, pointer: String) -> void:
	var role: String = Schema.role_at(pointer)
	if not is_named_role(role):
		return
	var list: String = BrainFile.parent_of(pointer)
	var old: String = Schema.name_of(file.value_at(pointer))
	var is_unique: bool = file.list_at(list).map(Schema.name_of).count(old) == 1
	file.data = file.document.get_data()
	var new: String = Schema.name_of(file.value_at(pointer))
	if is_unique and new != old:
		_follow(file, BrainFile.parent_of(list), [role, old, new], list)


## The list of the nodes of a role that a field of `owner` can name. `is_own` is for a machine's
## own transitions, which stay inside it even if it is a state of another.
static func _scope(file: BrainFile, owner: String, role: String, is_own: bool = false) -> String:
	if Schema.role_at(owner) == role and not is_own:
		return BrainFile.parent_of(owner)
	return BrainFile.join(owner, Schema.kind_of(file.value_at(owner)))


## The names that a field of a list's entry may have, given the pointer of that field.
static func choices_at(file: BrainFile, spec: Dictionary, pointer: String) -> Array:
	var owner: String = file.node_around(pointer)
	var noun: String = spec.get("x-refers-to", "")
	if is_named_role(noun):
		return file.list_at(_scope(file, owner, noun, _is_own(file, pointer))).map(Schema.name_of)
	return choices(file, spec, owner)


## Whether a field is one of those of its node's kind, and that is a branch.
static func _is_own(file: BrainFile, pointer: String) -> bool:
	var owner: String = file.node_around(pointer)
	var kind: String = Schema.kind_of(file.value_at(owner))
	var key: String = pointer.trim_prefix(owner + "/").get_slice("/", 0)
	return Schema.is_branch(kind) and Schema.kinds()[kind].properties.has(key)


## `change` is what is named, its old name and its new one. Only names in `scope` count, if given.
static func _follow(file: BrainFile, node: String, change: Array, scope: String) -> void:
	var kind: String = Schema.kind_of(file.value_at(node))
	for form: Dictionary in Schema.forms_of(kind, Schema.role_at(node)).values():
		_follow_in(file, node, form, change, scope)
	for child: String in file.children_of(node):
		_follow(file, child, change, scope)


static func _follow_in(
	file: BrainFile, object: String, form: Dictionary, change: Array, scope: String
) -> void:
	for key: String in file.object_at(object):
		var spec: Dictionary = form.properties.get(key, {})
		var pointer: String = BrainFile.join(object, key)
		var noun: String = spec.get("x-refers-to", "key" if spec.has("x-formula") else "")
		if spec.get("items", {}).has("properties"):
			for index: int in file.list_at(pointer).size():
				_follow_in(file, BrainFile.join(pointer, index), spec.items, change, scope)
		elif noun.replace("route", "key") == change[0]:
			var owner: String = file.node_around(pointer)
			if scope == "" or scope == _scope(file, owner, noun, _is_own(file, pointer)):
				_replace(file, pointer, change)


static func _replace(file: BrainFile, pointer: String, change: Array) -> void:
	var value: Variant = file.value_at(pointer)
	if value is Array or value is Dictionary:
		for key: Variant in value.keys() if value is Dictionary else range(value.size()):
			_replace(file, BrainFile.join(pointer, key), change)
		if value is Dictionary and value.has(change[1]):
			file.document.rename(BrainFile.join(pointer, change[1]), change[2])
	elif value is String:
		var new: String = change[2] if value == change[1] else value
		if change[0] == "key":
			new = ""
			for part: String in parts_of(value):
				new += change[2] if part == change[1] else part
		if new != value:
			file.document.set_json(pointer, JSON.stringify(new))


## A formula cut into names, texts, calls, and what lies between.
static func parts_of(formula: String) -> Array:
	var parts: RegEx = RegEx.create_from_string("'[^']*'|[\\p{L}\\p{N}_.]+\\(?|[\\s\\S]")
	return parts.search_all(formula).map(func(part: RegExMatch) -> String: return part.get_string())
