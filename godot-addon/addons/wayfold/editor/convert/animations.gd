@tool
extends RefCounted
## Follows the tracks of animations to their nodes, and converts the members that they name.

const Classes: GDScript = preload("classes.gd")
const Document: GDScript = preload("document.gd")
const Note: GDScript = preload("note.gd")
const Project: GDScript = preload("project.gd")
const Section: GDScript = preload("section.gd")
const TileMaps: GDScript = preload("tile_maps.gd")

var _project: Project
## The tracks that are done, since several players may share an animation.
var _converted: Dictionary = {}
var _reference: RegEx = RegEx.create_from_string(r'(Sub|Ext)Resource\(\s*"?([^")\s]+)')
var _method: RegEx = RegEx.create_from_string(r'"method":\s*&?"(\w+)"')


func _init(project: Project = null) -> void:
	_project = project


## Converts the animations that the first of a player's declarations gives to it.
func convert(found: Array[Project.Declaration]) -> void:
	var scene: Document = found[0].document
	var root: NodePath = Project.value_of(found, "root_node", ^"..")
	var root_path: String = _follow(scene, found[0].section.node_path(), root)
	var open: Array[Project.Declaration] = [found[0]]
	var seen: Dictionary = {}
	while open:
		var holder: Project.Declaration = open.pop_back()
		if holder.section in seen:
			continue
		seen[holder.section] = true
		for property: String in holder.section.properties:
			if property.match("tracks/*/path"):
				_convert_track(scene, root_path, holder, property.trim_suffix("path"))
			elif property == "_data" or property.begins_with("libraries"):
				open.append_array(
					_resources_in(holder.document, holder.section.properties[property])
				)


func _resources_in(document: Document, field: Section.Field) -> Array[Project.Declaration]:
	var resources: Array[Project.Declaration] = []
	for found: RegExMatch in _reference.search_all(field.text):
		var id: String = found.get_string(2)
		var file: Document = _project.sources.get(document.ext_resources.get(id)) as Document
		if found.get_string(1) == "Sub" and id in document.sub_resources:
			resources.append(Project.Declaration.new(document, document.sub_resources[id]))
		elif found.get_string(1) == "Ext" and file and file.sections:
			resources.append(Project.Declaration.new(file, file.sections[-1]))
	return resources


func _convert_track(
	scene: Document, root_path: String, animation: Project.Declaration, track: String
) -> void:
	var document: Document = animation.document
	var field: Section.Field = animation.section.properties[track + "path"]
	var target: NodePath = field.string()
	var type: String = _project.class_of(scene, _follow(scene, root_path, target))
	if field in _converted or not (type in Classes.REPLACEMENTS or type.begins_with("TileMap")):
		return
	_converted[field] = true
	var keys: Section.Field = animation.section.properties.get(track + "keys")
	if target.get_subname_count() > 0:
		var member: String = target.get_subname(0)
		Classes.convert_use(document, type, member, field.start + field.text.find(":") + 1)
		if member.ends_with("navigation_enabled"):
			document.note(Note.Kind.BY_HAND, field.start, TileMaps.SWITCH_ADVICE)
	elif keys:
		for found: RegExMatch in _method.search_all(keys.text):
			Classes.convert_use(
				document, type, found.get_string(1), keys.start + found.get_start(1)
			)


## Where a path leads from a node, as a path from the scene's root.
static func _follow(scene: Document, from: String, path: NodePath) -> String:
	for index: int in path.get_name_count():
		var name: String = path.get_name(index)
		if name.begins_with("%"):
			for node: Section in scene.nodes.values():
				if (
					"unique_name_in_owner" in node.properties
					and node.attribute("name") == name.substr(1)
				):
					from = node.node_path()
		elif name == "..":
			from = from.get_base_dir() if "/" in from else "."
		elif name != ".":
			from = from.path_join(name).trim_prefix("./")
	return from
