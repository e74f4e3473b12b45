@tool
extends RefCounted
## Works out the classes of what a script's members are used on, as far as the text shows them.

const Code: GDScript = preload("code.gd")
const Project: GDScript = preload("project.gd")

## `$Path`, `%Name`, or a call that looks a node up by a path that is written out.
const NODE: String = (
	r"(?:[$%][\x22']?(?<path>~+)[\x22']?"
	+ r"|\b(?:get_node|get_node_or_null|find_child)\([\^&]?.(?<argument>~+).[^()\n]*\))"
)
const _DECLARATION: String = (
	r"(?:\bvar[ \t]+(?<name>\w+)|(?:[(,]\s*|\bfor[ \t]+)(?<name>\w+)(?=[ \t]*:[ \t]*\w))"
	+ r"(?:[ \t]*:[ \t]*(?<type>\w+)|[ \t]*:?=[ \t]*(?:"
	+ r"[^\n]*\bas[ \t]+(?<type>\w+)[ \t\r]*$|(?<type>\w+)\.new\(\)|(?:\w+\.)?"
	+ NODE
	+ r"[ \t\r]*$))?"
)

## The engine class that the script extends.
var own_class: String
var _project: Project
var _script: Code
## The engine class of each name that the script declares, or "" if it has several or none.
var _classes: Dictionary = {}


func _init(project: Project = null, script: Code = null) -> void:
	_project = project
	_script = script
	own_class = project.engine_class(script.base())
	for found: RegExMatch in script.find(_DECLARATION):
		var name: String = found.get_string("name")
		var type: String = class_of_node(found)
		if found.get_string("type"):
			type = project.engine_class(found.get_string("type"))
		_classes[name] = type if _classes.get(name, type) == type else ""
	_classes["self"] = own_class


func is_declared(name: String) -> bool:
	return name in _classes


## The engine class of a variable, or "" if that is not known.
func class_of(name: String) -> String:
	return _classes.get(name, "")


## The same for the node in a match of `NODE`.
func class_of_node(found: RegExMatch) -> String:
	for group: String in ["path", "argument"]:
		if found.get_string(group):
			return _project.class_named(_script.written(found, group).get_file().trim_prefix("%"))
	return ""
