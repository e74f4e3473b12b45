@tool
extends RefCounted
## Sends a script's queries to Wayfold's server, and reports the calls that have no counterpart.

const Classes: GDScript = preload("classes.gd")
const Code: GDScript = preload("code.gd")
const Note: GDScript = preload("note.gd")

## Members that stay with Godot's server: they bake its resources, which regions still use, or they
## make and tune its maps, which still keep regions apart.
const _HARMLESS: Array[String] = [
	"bake_from_source_geometry_data*",
	"is_baking_navigation_*",
	"source_geometry_parser_*",
	"simplify_path",
	"free_rid",
	"get_maps",
	"map_create",
	"map_is_active",
	"map_?et_edge_connection_margin",
	"?et_debug_enabled",
	"map_?et_cell_*",
	"map_?et_merge_rasterizer_cell_scale",
	"map_?et_use_*",
]
## What to do in place of a call, by a pattern of its name. The first that matches counts.
const _ADVICE: Dictionary = {
	"map_set_link_connection_radius": "Set each link's snap_distance.",
	"region_*": "Use a WayfoldRegion node.",
	"agent_*": "Use a WayfoldAgent node.",
	"link_*": "Use a WayfoldLink node.",
	"obstacle_*": "Use a WayfoldObstacle node.",
	"*": "Godot's map is empty after the conversion.",
}


static func convert(script: Code) -> void:
	_convert_setters(script)
	var pattern: String = r"(?<![\w.])(NavigationServer[23]D)\b(?:[\s\\]*\.\s*(\w+))?"
	for found: RegExMatch in script.find(pattern):
		var old: String = found.get_string(1)
		var new: String = old.replace("Navigation", "Wayfold")
		var member: String = found.get_string(2)
		var start: int = found.get_start()
		if not member:
			script.note(Note.Kind.TO_CHECK, start, "Queries that go through this need %s." % new)
		elif member in Classes.members(new):
			script.replace(start, found.get_end(1), new)
			script.note(Note.Kind.CONVERTED, start, "%s goes to %s." % [member, new])
			if member == "map_get_closest_point_owner":
				script.note(Note.Kind.BY_HAND, start, member + " now returns a node, not an RID.")
		elif member == "map_set_active":
			if not script.code.substr(start).get_slice("\n", 0).strip_edges().ends_with("true)"):
				script.note(
					Note.Kind.TO_CHECK, start, "Wayfold's agents move on an inactive map too."
				)
		elif not _first_match(member, _HARMLESS):
			var advice: String = _ADVICE[_first_match(member, _ADVICE.keys())]
			script.note(
				Note.Kind.BY_HAND, start, "%s does not reach Wayfold. %s" % [member, advice]
			)


## `Server.region_set_enabled(node.get_rid(), true)` becomes `node.set_enabled(true)`.
static func _convert_setters(script: Code) -> void:
	var pattern: String = (
		r"(?<![\w.])NavigationServer(?<space>[23]D)\.(?<kind>agent|link|region)_(?<setter>set_\w+)\("
		+ r"(?<node>(?:[\w$%~]+\.)*)get_(?:region_)?rid\(\), ?"
	)
	for found: RegExMatch in script.find(pattern):
		var type: String = (
			"Wayfold" + found.get_string("kind").capitalize() + found.get_string("space")
		)
		var setter: String = found.get_string("setter").replace("set_map", "set_navigation_map")
		# The server takes a link's ends in global space, and the node in its own.
		if setter.ends_with("_position"):
			setter = setter.replace("set_", "set_global_")
		if setter in Classes.members(type):
			script.replace(
				found.get_start(), found.get_end(), script.written(found, "node") + setter + "("
			)
			script.note(Note.Kind.CONVERTED, found.get_start(), "%s goes to the node." % setter)
			script.strike_out(found.get_start(), found.get_end())


static func _first_match(member: String, patterns: Array) -> String:
	for pattern: String in patterns:
		if member.match(pattern):
			return pattern
	return ""
