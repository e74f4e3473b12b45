@tool
extends RefCounted
## Plans the edits to a script. It only replaces names, so every line keeps its number.

const Classes: GDScript = preload("classes.gd")
const Code: GDScript = preload("code.gd")
const Note: GDScript = preload("note.gd")
const Project: GDScript = preload("project.gd")
const ServerCalls: GDScript = preload("server_calls.gd")
const TileMaps: GDScript = preload("tile_maps.gd")
const Variables: GDScript = preload("variables.gd")

const _CLASS: String = r"(?<![\w./])Navigation(?:Agent|Link|Obstacle|Region)[23]D\b"
## What stands before a string that names a class.
const _BEFORE_CLASS: String = (
	r"(?:\b(?:is_class|export_node_path|ClassDB\.\w+)\((?:[^()]*,)?|\bfind_children\([^(),]*,"
	+ r"|\bget_class\(\)\s*[=!]=|\bPROPERTY_HINT_NODE_\w+\s*,)\s*&?$"
)
## What stands before a string that names a node.
const _BEFORE_NODE: String = (
	r"(?:[$%^]|(?:\b(?:get_node\w*|has_node|find_child|find_children|find_parent|NodePath)\("
	+ r"|\bname\s*[=!]?=)\s*&?)$"
)
## For a node that a script makes, which gets Wayfold's defaults.
const _NEW_NODES: Dictionary = {
	"NavigationAgent":
	[Note.Kind.TO_CHECK, "A new agent may enter all navigation_layers. Godot's may enter only 1."],
	"NavigationLink":
	[Note.Kind.TO_CHECK, "A new link's end_position is not zero. Set both of its ends."],
	"NavigationObstacle":
	[
		Note.Kind.BY_HAND,
		"A new obstacle is a box that carves. For a radius, set shape = SHAPE_ROUND and carve = false."
	],
}

var _project: Project
var _script: Code


func _init(project: Project = null, script: Code = null) -> void:
	_project = project
	_script = script


func convert() -> void:
	if _script.is_c_sharp():
		_report_c_sharp()
		return
	var variables: Variables = Variables.new(_project, _script)
	for found: RegExMatch in _script.find(_CLASS + r"(?<new>\.new\()?"):
		var type: String = found.get_string().get_slice(".", 0)
		Classes.convert_name(_script, type, found.get_start())
		if found.get_string("new"):
			_note_new_node(type, found.get_start())
	for found: RegExMatch in _script.strings:
		if found.get_string("string") in Classes.REPLACEMENTS:
			_convert_string(found)
		else:
			_check_unknown(found.get_string("string"), found.get_start())
	ServerCalls.convert(_script)
	_convert_members(variables)
	if Classes.original(variables.own_class):
		_convert_subclass(variables)
	_report_tile_maps()


func _note_new_node(type: String, offset: int) -> void:
	if type.left(-2) in _NEW_NODES:
		_script.note(_NEW_NODES[type.left(-2)][0], offset, _NEW_NODES[type.left(-2)][1])


## Nodes are often named after their class, and they keep their names.
func _convert_string(found: RegExMatch) -> void:
	var type: String = found.get_string("string")
	var before: String = _script.before(found)
	if RegEx.create_from_string(_BEFORE_CLASS).search(before):
		Classes.convert_name(_script, type, found.get_start("string"))
	elif not RegEx.create_from_string(_BEFORE_NODE).search(before):
		var message: String = 'If "%s" names a class here and not a node, write "%s".'
		_script.note(
			Note.Kind.TO_CHECK, found.get_start(), message % [type, Classes.REPLACEMENTS[type]]
		)


func _convert_members(variables: Variables) -> void:
	var receiver: String = (
		"(?:" + Variables.NODE + r"|(?<other>(?<!\bself)\.)?\b(?<name>\w++)|[)\]])"
	)
	for found: RegExMatch in _script.find(receiver + r"(?=\s*\.\s*(?<member>\w+))"):
		var member: String = found.get_string("member")
		var type: String = variables.class_of_node(found)
		if found.get_string("name") and not found.get_string("other"):
			type = variables.class_of(found.get_string("name"))
		if Classes.original(type):
			Classes.convert_use(_script, type, member, found.get_start("member"))
		else:
			_check_unknown(member, found.get_start("member"))


## For a member of something whose class is not known, or a string that may name one.
func _check_unknown(member: String, offset: int) -> void:
	if member == "get_region_rid":
		Classes.convert_use(_script, "NavigationRegion3D", member, offset)
	elif Classes.new_name("NavigationObstacle3D", member) != member and _project.has_obstacles:
		var message: String = "If this is an obstacle, its avoidance_enabled is now enabled."
		_script.note(Note.Kind.TO_CHECK, offset, message)


func _convert_subclass(variables: Variables) -> void:
	var type: String = variables.own_class
	var old: PackedStringArray = Classes.members(Classes.original(type))
	var replacement: String = Classes.REPLACEMENTS[Classes.original(type)]
	var new: PackedStringArray = Classes.members(replacement)
	for found: RegExMatch in _script.find(r"(?<![\w.]|func )\w+"):
		if found.get_string() in old and not variables.is_declared(found.get_string()):
			Classes.convert_use(_script, type, found.get_string(), found.get_start())
	var declaration: String = r"^(?:[@\w][^\n]*?[ \t])??(?:func|var|const|signal|enum)[ \t]+(\w+)"
	for found: RegExMatch in _script.find(declaration):
		var name: String = found.get_string(1)
		if name in new and not name in old and not name.begins_with("_"):
			var message: String = "%s has its own %s, so this does not parse. Rename it and its uses."
			_script.note(Note.Kind.BY_HAND, found.get_start(1), message % [replacement, name])


func _report_tile_maps() -> void:
	for found: RegExMatch in _script.find(
		r"\b(?:set_(?:layer_)?)?navigation_enabled\b(?=\s*(?:=[^=]|\())"
	):
		_script.note(Note.Kind.TO_CHECK, found.get_start(), TileMaps.SWITCH_ADVICE)
	if _script.find(r"\bfunc _tile_data_runtime_update\b"):
		for found: RegExMatch in _script.find(r"\.set_navigation_polygon\("):
			var message: String = "Wayfold does not see this. Use a tile with another polygon here."
			_script.note(Note.Kind.BY_HAND, found.get_start(), message)
	if not TileMaps.REGION in _script.code:
		for found: RegExMatch in _script.find(r"\bTileMap(?:Layer)?\.new\("):
			var message: String = "If agents walk on this tile map, add a %s under it."
			_script.note(Note.Kind.TO_CHECK, found.get_start(), message % TileMaps.REGION)


func _report_c_sharp() -> void:
	for found: RegExMatch in _script.find(
		r"\bNavigation(?:Agent|Link|Obstacle|Region|Server)[23]D\b"
	):
		var message: String = "C# has no type for %s. Use it through Get, Set and Call."
		var replacement: String = found.get_string().replace("Navigation", "Wayfold")
		_script.note(Note.Kind.BY_HAND, found.get_start(), message % replacement)
