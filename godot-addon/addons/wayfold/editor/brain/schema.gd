@tool
extends RefCounted
## What the JSON Schema of brain files says of nodes. The editor knows kinds and their fields only
## from here, so a new kind needs no code in it.
##
## A "form" is an object of the schema: `properties`, `required` and `x-order`. A "spec" is the
## schema of one property.

## The role of a node whose parent asks nothing of it.
const PLAIN: String = "node"

static var _schema: Dictionary = {}
## The form of each kind, by the key that names the kind.
static var _kinds: Dictionary = {}
## The kinds that are no nodes, such as a task with methods, each with the only role that it has.
static var _confined: Dictionary = {}


static func top() -> Dictionary:
	if _schema.is_empty():
		use(WayfoldBrainDocument.get_schema())
	return _schema


static func use(schema: Dictionary) -> void:
	_schema = schema
	_kinds = {}
	_confined = {}
	for form: Dictionary in schema.definitions.any_node.oneOf:
		_kinds[form["x-order"][0]] = form
	for role: String in schema.definitions:
		for form: Dictionary in schema.definitions[role].get("anyOf", []).slice(0, -1):
			_kinds[form["x-order"][0]] = form
			_confined[form["x-order"][0]] = role


static func kinds() -> Dictionary:
	top()
	return _kinds


## Empty for what is no node.
static func kind_of(node: Variant) -> String:
	if node is Dictionary:
		for key: String in node:
			if kinds().has(key):
				return key
	return ""


static func spec_of(kind: String) -> Dictionary:
	return kinds()[kind].properties[kind]


## The role that a field gives the nodes in it, or an empty string if it is no list of nodes.
static func role_in(spec: Dictionary) -> String:
	return spec.get("items", {}).get("$ref", "").get_file()


static func is_branch(kind: String) -> bool:
	return kind != "" and role_in(spec_of(kind)) != ""


static func is_confined(kind: String) -> bool:
	return kinds().has(kind) and _confined.has(kind)


static func can_be(kind: String, role: String) -> bool:
	return not is_confined(kind) or _confined[kind] == role


## The role of the nodes in the list under this key.
static func role_under(key: String) -> String:
	if kinds().has(key):
		return role_in(spec_of(key))
	return role_in(common().properties.get(key, {}))


static func role_at(pointer: String) -> String:
	if not pointer.get_file().is_valid_int() or pointer.get_base_dir() == "/nodes":
		return PLAIN
	return role_under(pointer.get_base_dir().get_file())


static func common() -> Dictionary:
	return top().definitions.any_node


static func role_form(role: String) -> Dictionary:
	var form: Dictionary = top().definitions[role]
	return form.anyOf[-1] if form.has("anyOf") else form


## The forms of a node by their titles: that of its kind, of its role, and of every node.
static func forms_of(kind: String, role: String) -> Dictionary:
	var forms: Dictionary = {} if kind == "" else {title_of(kind).capitalize(): kinds()[kind]}
	if not is_confined(kind):
		forms["As a " + role] = role_form(role)
		forms["Any node"] = common()
	return forms


## The keys of a node that hold other nodes.
static func lists_of(node: Dictionary) -> Array:
	return node.keys().filter(
		func(key: String) -> bool: return node[key] is Array and role_under(key) != ""
	)


static func title_of(kind: String) -> String:
	return _confined[kind] if is_confined(kind) else kind


## As the library calls it: by its name, else by what it does, else by its kind.
static func name_of(node: Variant) -> String:
	var kind: String = kind_of(node)
	if node is Dictionary and node.get("name") is String:
		return node.name
	if kind == "":
		return "?"
	var spec: Dictionary = spec_of(kind)
	var is_name: bool = spec.has("maxLength") and spec.get("x-refers-to", PLAIN) == PLAIN
	return str(node[kind]) if is_name else kind


## The heading that a kind has in the palette.
static func group_of(kind: String) -> String:
	if is_confined(kind) or is_branch(kind):
		return "Trees" if role_in(spec_of(kind)) == PLAIN else "States, utility and plans"
	return "Movement" if kinds()[kind].properties.has("speed") else "Logic and scripts"


## A value as its field shows it.
static func plain(value: Variant) -> String:
	if value is Array:
		return "[%s]" % ", ".join(value.map(plain))
	if value is Dictionary:
		var pair: Callable = func(key: String) -> String: return key + " = " + plain(value[key])
		return ", ".join(value.keys().map(pair))
	return str(value).trim_suffix(".0") if value is float else str(value)


## The type of a key, from its declaration: a name such as `bool` or `condition`, or `list of id`.
static func type_of(declared: Variant) -> String:
	if declared is String:
		return "text" if declared.begins_with("'") else declared
	if declared is Dictionary:
		return "list of %s" % declared.get("list", "?")
	if declared is Array:
		return "route" if declared.is_empty() or declared[0] is Array else "point"
	return "bool" if declared is bool else "number"


static func key_types() -> Array:
	var types: Array = []
	for form: Dictionary in top().properties.blackboard.additionalProperties.anyOf:
		types.append_array(form.get("enum", []))
		for item: String in form.get("properties", {}).get("list", {}).get("enum", []):
			types.append("list of " + item)
	return types
