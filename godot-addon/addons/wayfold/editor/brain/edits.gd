@tool
extends RefCounted
## Edits of nodes, for [method BrainFile.edit]. Those that place a node return its pointer.

## Where a node goes, as a tree's drop sections number them.
enum Relation { BEFORE = -1, INSIDE = 0, AFTER = 1 }

const BrainFile: GDScript = preload("brain_file.gd")
const References: GDScript = preload("references.gd")
const Schema: GDScript = preload("schema.gd")
## What a new field starts as, by the type of its formula.
const FIRST_VALUES: Dictionary = {
	"bool": "true", "number": "1", "point": '"target.position"', "id": '"none"'
}


## The JSON of a new node of a kind.
static func new_node(file: BrainFile, kind: String) -> String:
	return new_object(file, Schema.kinds()[kind], "")


## The JSON of an object with the fields that a form requires. `owner` is the node that it is for.
static func new_object(file: BrainFile, form: Dictionary, owner: String) -> String:
	var members: PackedStringArray = []
	for key: String in form.required:
		members.append('"%s": %s' % [key, _first_value(file, key, form.properties[key], owner)])
	return "{ %s }" % ", ".join(members)


static func put(file: BrainFile, pointer: String, json: String) -> void:
	if file.document.get_text().strip_edges() == "":
		file.document.set_text("{}\n")
	file.document.set_json(pointer, json)


## Adds a node beside or in `target`. The first node of a file becomes its root.
static func add(file: BrainFile, json: String, target: String, side: Relation) -> String:
	var kind: String = Schema.kind_of(_parse(json))
	if not can_add(file, kind, target, side):
		return ""
	if file.value_at("/root") == null and target == "":
		put(file, "/root", json)
		return "/root"
	return _suit_role(file, file.document.insert_json(_open_place(file, kind, target, side), json))


## Adds the nodes in a text, which may have several, and commas, as lines from a file do.
static func paste(file: BrainFile, text: String, target: String) -> String:
	var list: WayfoldBrainDocument = WayfoldBrainDocument.new()
	list.set_text("[\n%s\n]" % text)
	var nodes: Variant = list.get_data()
	var last: String = ""
	for index: int in 0 if nodes == null else nodes.size():
		var json: String = list.copy_json("/%d" % index)
		var added: String = (
			add(file, json, target, Relation.INSIDE)
			if last == ""
			else add(file, json, last, Relation.AFTER)
		)
		if added != "":
			last = added
			file.data = file.document.get_data()
	return last


## The copy of a named node is another named node.
static func clone(file: BrainFile, pointer: String) -> String:
	var json: String = file.document.copy_json(pointer)
	if BrainFile.parent_of(pointer) != "/nodes":
		return add(file, json, pointer, Relation.AFTER)
	var node_name: String = unused(BrainFile.key_of(pointer), file.object_at("/nodes").keys())
	file.document.set_json(BrainFile.join("/nodes", node_name), json)
	return BrainFile.join("/nodes", node_name)


static func can_add(file: BrainFile, kind: String, target: String, side: Relation) -> bool:
	if kind == "" or not file.data is Dictionary:
		return false
	var place: String = _place(file, kind, target, side)
	return Schema.can_be(kind, Schema.PLAIN if place == "" else _role_of_place(place))


static func can_move(file: BrainFile, pointer: String, target: String, side: Relation) -> bool:
	var is_in_itself: bool = (_or_root(target) + "/").begins_with(pointer + "/")
	var kind: String = Schema.kind_of(file.value_at(pointer))
	return not (is_in_itself or is_top(pointer)) and can_add(file, kind, target, side)


static func move(file: BrainFile, pointer: String, target: String, side: Relation) -> String:
	if not can_move(file, pointer, target, side):
		return ""
	var kind: String = Schema.kind_of(file.value_at(pointer))
	var place: String = _place(file, kind, target, side)
	if place == "":
		place = _open_place(file, kind, target, side)
		# It may have been one of the services of the leaf that has just been wrapped.
		var top: String = _or_root(target)
		if pointer.begins_with(top + "/"):
			pointer = BrainFile.join(BrainFile.parent_of(place), 0) + pointer.trim_prefix(top)
	return _suit_role(file, file.document.relocate(pointer, place))


## Moves a node up or down among its siblings.
static func shift(file: BrainFile, pointer: String, offset: int) -> String:
	var list: String = BrainFile.parent_of(pointer)
	var index: int = BrainFile.key_of(pointer).to_int() + offset
	if index < 0 or index >= file.list_at(list).size():
		return ""
	return file.document.relocate(pointer, BrainFile.join(list, index + maxi(offset, 0)))


static func remove(file: BrainFile, pointer: String) -> void:
	var list: String = BrainFile.parent_of(pointer)
	var is_last: bool = file.list_at(list).size() == 1
	var is_needed: bool = Schema.kinds().has(BrainFile.key_of(list)) or list.ends_with("/tasks")
	file.document.remove(list if is_last and not is_needed else pointer)


## Puts a new branch in the place of a node, with that node in it.
static func enclose(file: BrainFile, pointer: String, kind: String) -> String:
	var inner: String = _swap(file, pointer, new_node(file, kind))
	_suit_role(file, file.document.insert_json(pointer + "/" + kind + "/-", inner))
	return pointer


static func can_change_kind(file: BrainFile, pointer: String, kind: String) -> bool:
	var old: String = Schema.kind_of(file.value_at(pointer))
	if old == kind or not Schema.is_branch(old):
		return false
	return file.list_at(pointer + "/" + old).all(
		func(child: Variant) -> bool:
			return Schema.can_be(Schema.kind_of(child), Schema.role_under(kind))
	)


## Makes a branch one of another kind, with the same children.
static func change_kind(file: BrainFile, pointer: String, kind: String) -> void:
	if not can_change_kind(file, pointer, kind):
		return
	var node: Dictionary = file.object_at(pointer)
	var old: String = Schema.kind_of(node)
	var form: Dictionary = Schema.kinds()[kind]
	file.document.rename(pointer + "/" + old, kind)
	for key: String in Schema.kinds()[old].properties:
		if key != old and node.has(key) and not form.properties.has(key):
			file.document.remove(pointer + "/" + key)
	for key: String in form.required:
		if key != kind and not node.has(key):
			put(file, pointer + "/" + key, _first_value(file, key, form.properties[key], pointer))
	for index: int in file.list_at(pointer + "/" + old).size():
		if node[old][index] is Dictionary:
			_suit_role(file, BrainFile.join(pointer + "/" + kind, index))
	References.follow_name(file, pointer)


## Makes a node a named one that others can use, and leaves a use of it in its place.
static func extract(file: BrainFile, pointer: String) -> String:
	var stem: String = Schema.name_of(file.value_at(pointer))
	var node_name: String = unused(stem, file.object_at("/nodes").keys())
	var named: String = BrainFile.join("/nodes", node_name)
	file.document.set_json(named, _swap(file, pointer, '{ "use": %s }' % JSON.stringify(node_name)))
	if node_name != stem:
		file.document.set_json(pointer + "/name", JSON.stringify(stem))
	if file.object_at(pointer).has("name") and node_name == stem:
		file.document.remove(named + "/name")
	return _suit_role(file, named)


static func unused(stem: String, taken: Array) -> String:
	var number: int = 1
	while (stem if number == 1 else "%s_%d" % [stem, number]) in taken:
		number += 1
	return stem if number == 1 else "%s_%d" % [stem, number]


static func is_top(pointer: String) -> bool:
	return pointer == "/root" or BrainFile.parent_of(pointer) == "/nodes"


static func _or_root(pointer: String) -> String:
	return "/root" if pointer == "" else pointer


static func _parse(json: String) -> Variant:
	var document: WayfoldBrainDocument = WayfoldBrainDocument.new()
	document.set_text(json)
	return document.get_data()


## Replaces a node, hands the fields of its role to the new one, and returns the old one's JSON.
static func _swap(file: BrainFile, pointer: String, json: String) -> String:
	var handed: Dictionary = {}
	for key: String in Schema.role_form(Schema.role_at(pointer))["x-order"]:
		if file.object_at(pointer).has(key):
			handed[key] = file.document.get_json(pointer + "/" + key)
			file.document.remove(pointer + "/" + key)
	var old: String = file.document.get_json(pointer)
	file.document.set_json(pointer, json)
	for key: String in handed:
		file.document.set_json(pointer + "/" + key, handed[key])
	# Transitions and methods find it by its name.
	var is_named: bool = References.is_named_role(Schema.role_at(pointer))
	if is_named and Schema.name_of(_parse(json)) != Schema.name_of(_parse(old)):
		file.document.set_json(pointer + "/name", JSON.stringify(Schema.name_of(_parse(old))))
	return old


## The pointer to insert at. It is empty if `target` is a leaf in no list.
static func _place(file: BrainFile, kind: String, target: String, side: Relation) -> String:
	target = _or_root(target)
	if side == Relation.INSIDE or is_top(target):
		for key: String in Schema.common().properties:
			if Schema.role_under(key) == kind and file.value_at(target) != null:
				return "%s/%s/-" % [target, key]
		var own: String = Schema.kind_of(file.value_at(target))
		if Schema.is_branch(own):
			return "%s/%s/-" % [target, own]
	if is_top(target):
		return ""
	var index: int = BrainFile.key_of(target).to_int() + (0 if side == Relation.BEFORE else 1)
	return BrainFile.join(BrainFile.parent_of(target), index)


## As [method _place], but it makes room beside a lone leaf by putting that into the first branch.
static func _open_place(file: BrainFile, kind: String, target: String, side: Relation) -> String:
	var place: String = _place(file, kind, target, side)
	if place != "":
		return place
	var branch: String = Schema.kinds().keys()[0]
	var list: String = enclose(file, _or_root(target), branch) + "/" + branch
	return BrainFile.join(list, 0 if side == Relation.BEFORE else 1)


static func _role_of_place(place: String) -> String:
	return Schema.role_under(BrainFile.key_of(BrainFile.parent_of(place)))


## Gives a node the fields that its new parent requires, and drops those of other parents.
static func _suit_role(file: BrainFile, pointer: String) -> String:
	if pointer == "":
		return ""
	var node: Dictionary = _parse(file.document.get_json(pointer))
	if Schema.is_confined(Schema.kind_of(node)):
		return pointer
	var form: Dictionary = Schema.role_form(Schema.role_at(pointer))
	for key: String in form.propertyNames["not"]["enum"]:
		if node.has(key):
			file.document.remove(pointer + "/" + key)
	for key: String in form.required:
		if not node.has(key):
			var value: String = _first_value(file, key, form.properties[key], pointer)
			file.document.set_json(pointer + "/" + key, value)
	return pointer


static func _first_value(file: BrainFile, key: String, spec: Dictionary, owner: String) -> String:
	if spec.has("x-formula"):
		return FIRST_VALUES.get(spec["x-formula"][0], '""')
	if spec.get("type") in ["array", "object"]:
		return "[]" if spec.type == "array" else "{}"
	var names: Array = References.choices(file, spec, owner)
	return JSON.stringify(names[0] if not names.is_empty() else spec.get("x-refers-to", key))
