@tool
extends RefCounted
## Which of Wayfold's classes takes the place of each of Godot's, and how their members differ.
##
## The members come from ClassDB, so they are those of the engine and the library that are running.

const Note: GDScript = preload("note.gd")
const Source: GDScript = preload("source.gd")

const REPLACEMENTS: Dictionary = {
	"NavigationAgent2D": "WayfoldAgent2D",
	"NavigationAgent3D": "WayfoldAgent3D",
	"NavigationLink2D": "WayfoldLink2D",
	"NavigationLink3D": "WayfoldLink3D",
	"NavigationObstacle2D": "WayfoldObstacle2D",
	"NavigationObstacle3D": "WayfoldObstacle3D",
	"NavigationRegion2D": "WayfoldRegion2D",
	"NavigationRegion3D": "WayfoldRegion3D",
}
## The members of an obstacle that only have another name.
const _OBSTACLE_NAMES: Dictionary = {
	"avoidance_enabled": "enabled",
	"get_avoidance_enabled": "get_enabled",
	"set_avoidance_enabled": "set_enabled",
}
## What to do about a member that is missing, by the name of its property.
const _ADVICE: Dictionary = {
	"use_3d_avoidance": "Delete this: agents avoid on the ground.",
}


## Godot's class, for one of `REPLACEMENTS` on either side. For any other it is "".
static func original(type: String) -> String:
	if type in REPLACEMENTS:
		return type
	return REPLACEMENTS.find_key(type) if REPLACEMENTS.find_key(type) else ""


static func is_obstacle(type: String) -> bool:
	return original(type).begins_with("NavigationObstacle")


## The names of the properties, methods, signals and constants that a class adds to its base.
static func members(type: String) -> PackedStringArray:
	var names: PackedStringArray = ClassDB.class_get_integer_constant_list(type, true)
	for member: Dictionary in (
		ClassDB.class_get_property_list(type, true)
		+ ClassDB.class_get_method_list(type, true)
		+ ClassDB.class_get_signal_list(type, true)
	):
		if not member.get("usage", 0) & (PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP):
			names.append(member.name)
	return names


## The default of each property that a class adds to its base and that scenes store.
static func defaults(type: String) -> Dictionary:
	var values: Dictionary = {}
	for property: Dictionary in ClassDB.class_get_property_list(type, true):
		if property.usage & PROPERTY_USAGE_STORAGE:
			values[property.name] = ClassDB.class_get_property_default_value(type, property.name)
	return values


## The name that a member has after the conversion of its node, which is now a `type`.
static func new_name(type: String, member: String) -> String:
	return _OBSTACLE_NAMES.get(member, member) if is_obstacle(type) else member


## Why a use of this member of a `type` does not work after the conversion, or "" if it does.
static func problem(type: String, member: String) -> String:
	var old: String = original(type)
	if not old or not member in members(old):
		return ""
	var property: String = member.trim_prefix("set_").trim_prefix("get_")
	if member in ["get_rid", "get_region_rid"]:
		return "%s gives nothing that NavigationServer knows. Use the node's own members." % member
	if type == "NavigationObstacle3D" and property == "vertices":
		return "vertices are now Vector2 (x, z), and count only with shape = SHAPE_POLYGON."
	if type == "NavigationObstacle2D" and property == "vertices":
		return "vertices now count only with shape = SHAPE_POLYGON."
	if new_name(type, member) in members(REPLACEMENTS[old]):
		return ""
	return (
		("%s has no %s. %s" % [REPLACEMENTS[old], member, _ADVICE.get(property, "")]).strip_edges()
	)


## Replaces the name of one of Godot's classes, which `source` has at `offset`.
static func convert_name(source: Source, type: String, offset: int) -> void:
	source.rename(offset, type, REPLACEMENTS[type])


## Renames or reports a member of a `type`, whose name `source` has at `offset`.
static func convert_use(source: Source, type: String, member: String, offset: int) -> void:
	if problem(type, member):
		source.note(Note.Kind.BY_HAND, offset, problem(type, member))
	elif type in REPLACEMENTS and new_name(type, member) != member:
		source.rename(offset, member, new_name(type, member))
