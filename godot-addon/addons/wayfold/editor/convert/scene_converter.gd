@tool
extends RefCounted
## Plans the edits to a scene or a resource.
##
## A node keeps its name and its place and only gets another class. So paths, unique names, groups,
## connections and overrides need no edit, unless they name a member that the new class lacks.

const Animations: GDScript = preload("animations.gd")
const Classes: GDScript = preload("classes.gd")
const Code: GDScript = preload("code.gd")
const Document: GDScript = preload("document.gd")
const Note: GDScript = preload("note.gd")
const Obstacles: GDScript = preload("obstacles.gd")
const Project: GDScript = preload("project.gd")
const ScriptConverter: GDScript = preload("script_converter.gd")
const Section: GDScript = preload("section.gd")
const TileMaps: GDScript = preload("tile_maps.gd")

## Properties that are kept but act otherwise, unless they have Godot's default.
const _DIFFERENCES: Dictionary = {
	"use_3d_avoidance": "has no effect: agents avoid each other on the ground.",
	"path_return_max_length": "has no effect: paths are whole.",
	"path_return_max_radius": "has no effect: paths are whole.",
	"target_position": "is dropped when the scene is next saved. Set it from a script.",
}

var _project: Project
var _animations: Animations


func _init(project: Project = null) -> void:
	_project = project
	_animations = Animations.new(project)


func convert(document: Document) -> void:
	for section: Section in document.sections:
		if section.tag == "node":
			_convert_node(document, section)
		elif section.tag == "connection":
			_convert_connection(document, section)
		elif "script/source" in section.properties:
			_convert_built_in_script(document, section.properties["script/source"])
		for field: Section.Field in section.properties.values():
			if field.text.begins_with("Array[") or field.text.begins_with("Dictionary["):
				_convert_element_types(document, field)


func _convert_node(scene: Document, node: Section) -> void:
	var found: Array[Project.Declaration] = _project.declarations(scene, node.node_path())
	var type: String = found[-1].section.attribute("type")
	if type in Classes.REPLACEMENTS:
		if "type" in node.attributes:
			_change_class(scene, node, type)
		if Classes.is_obstacle(type):
			Obstacles.convert(_project, found, type)
		else:
			_check_properties(scene, node, type)
	elif type in ["TileMap", "TileMapLayer"]:
		TileMaps.convert(_project, found, type)
	elif type == "AnimationPlayer" or type == "AnimationTree":
		_animations.convert(found)
	elif type == "GridMap" and "bake_navigation" in node.properties:
		if Project.value_of(found, "bake_navigation", false):
			scene.note(
				Note.Kind.BY_HAND,
				node.properties.bake_navigation.start,
				(
					"Wayfold does not read the navmeshes of a GridMap's items. "
					+ "Put it under a WayfoldSurface3D, and turn bake_navigation off."
				)
			)


func _change_class(scene: Document, node: Section, type: String) -> void:
	var replacement: String = Classes.REPLACEMENTS[type]
	scene.replace(node.attributes.type.start, node.attributes.type.end, '"%s"' % replacement)
	scene.note(
		Note.Kind.CONVERTED, node.start, "%s becomes a %s." % [node.attribute("name"), replacement]
	)
	if Classes.is_obstacle(type) or scene.instanced_scene(node):
		return
	# A scene leaves out what has its class's default, and some of Wayfold's defaults are others.
	var old: Dictionary = Classes.defaults(type)
	var new: Dictionary = Classes.defaults(replacement)
	var values: Dictionary = {}
	for property: String in old:
		if property in new and not property in node.properties:
			if not _is_same(old[property], new[property]):
				values[property] = old[property]
	if type.begins_with("NavigationLink"):
		var setting: String = (
			"navigation/%s/default_link_connection_radius" % type.right(2).to_lower()
		)
		if ProjectSettings.get_setting(setting, 0.0) > new.snap_distance:
			values.snap_distance = ProjectSettings.get_setting(setting)
	scene.set_properties(node, values)


static func _is_same(old: Variant, new: Variant) -> bool:
	return old == new or (old is float and is_equal_approx(old, new))


func _check_properties(scene: Document, node: Section, type: String) -> void:
	var defaults: Dictionary = Classes.defaults(type)
	for property: String in node.properties:
		var field: Section.Field = node.properties[property]
		if Classes.problem(type, property):
			scene.note(Note.Kind.BY_HAND, field.start, Classes.problem(type, property))
		elif property == "enter_cost" and "Region" in type:
			var message: String = "enter_cost is spread over a walk across the region."
			scene.note(Note.Kind.TO_CHECK, field.start, message)
		elif property == "path_postprocessing" and field.text == "2":
			var message: String = "path_postprocessing None has no effect: the path is straight."
			scene.note(Note.Kind.TO_CHECK, field.start, message)
		elif property in _DIFFERENCES and property in defaults:
			if str_to_var(field.text) != defaults[property]:
				scene.note(Note.Kind.TO_CHECK, field.start, property + " " + _DIFFERENCES[property])


func _convert_connection(scene: Document, connection: Section) -> void:
	for pair: Array in [["from", "signal"], ["to", "method"]]:
		var field: Section.Field = connection.attributes.get(pair[1])
		if field:
			var type: String = _project.class_of(scene, connection.attribute(pair[0]))
			Classes.convert_use(
				scene, type, field.string(), field.end - field.string().length() - 1
			)


func _convert_built_in_script(document: Document, field: Section.Field) -> void:
	var script: Code = Code.new(document.path, field.string())
	ScriptConverter.new(_project, script).convert()
	if script.is_changed():
		var escaped: String = script.converted_text().replace("\\", "\\\\").replace('"', '\\"')
		document.replace(field.start, field.end, '"%s"' % escaped)
	for entry: Note in script.notes:
		var before: String = script.text.left(entry.offset)
		var escapes: int = before.count("\\") + before.count('"')
		document.note(entry.kind, field.start + 1 + entry.offset + escapes, entry.text)


func _convert_element_types(document: Document, field: Section.Field) -> void:
	var types: String = field.text.get_slice("]", 0)
	for found: RegExMatch in RegEx.create_from_string(r"\w+").search_all(types):
		if found.get_string() in Classes.REPLACEMENTS:
			Classes.convert_name(document, found.get_string(), field.start + found.get_start())
