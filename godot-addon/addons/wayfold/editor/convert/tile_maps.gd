@tool
extends RefCounted
## Gives a `WayfoldTileRegion2D` to each tile map that has navigation, and turns Godot's own off.

const Document: GDScript = preload("document.gd")
const Note: GDScript = preload("note.gd")
const Project: GDScript = preload("project.gd")
const Section: GDScript = preload("section.gd")

const REGION: String = "WayfoldTileRegion2D"
const SWITCH_ADVICE: String = (
	"A tile map's navigation is now turned on and off with the property enabled of its "
	+ REGION
	+ "."
)


## Edits the first of the declarations of a `TileMapLayer` or a `TileMap`.
static func convert(project: Project, found: Array[Project.Declaration], type: String) -> void:
	var scene: Document = found[0].document
	var node: Section = found[0].section
	var name: String = node.attribute("name")
	var switches: PackedStringArray = _switches(found, type)
	var navigates: bool = _navigates(project, found, type)
	var inherited: bool = found.size() > 1 and _navigates(project, found.slice(1), type)
	var has_region: bool = range(1, found.size()).any(
		func(depth: int) -> bool: return _navigates(project, found.slice(depth), type)
	)
	if navigates and not has_region and not project.class_of(scene, _region_path(node)):
		scene.add_child(node, REGION, REGION, [])
		scene.note(Note.Kind.CONVERTED, node.start, "%s gets a %s." % [name, REGION])
		_note_differences(found, switches)
	elif has_region and navigates != inherited:
		scene.add_child(node, REGION, "", ["enabled = %s" % navigates])
		scene.note(Note.Kind.CONVERTED, node.start, "%s keeps its overrides." % name)
		scene.make_editable(node)
	for switch: String in switches if navigates else PackedStringArray():
		if not inherited or switch in node.properties:
			scene.set_properties(node, {switch: false})


## The properties that turn navigation on: a `TileMap` has one for each of its layers.
static func _switches(found: Array[Project.Declaration], type: String) -> PackedStringArray:
	if type == "TileMapLayer":
		return ["navigation_enabled"]
	var switches: Dictionary = {"layer_0/navigation_enabled": true}
	for declaration: Project.Declaration in found:
		for property: String in declaration.section.properties:
			if property.match("layer_*/*"):
				switches[property.get_slice("/", 0) + "/navigation_enabled"] = true
	return switches.keys()


static func _navigates(project: Project, found: Array[Project.Declaration], type: String) -> bool:
	var setter: Project.Declaration = Project.setter_of(found, "tile_set")
	var is_on: Callable = func(switch: String) -> bool: return Project.value_of(found, switch, true)
	if not setter or not Array(_switches(found, type)).any(is_on):
		return false
	var field: Section.Field = setter.section.properties.tile_set
	var tile_set: Section = null
	if field.text.begins_with("SubResource"):
		tile_set = setter.document.sub_resources.get(field.string())
	elif field.text.begins_with("ExtResource"):
		var path: String = setter.document.ext_resources.get(field.string(), "")
		var file: Document = project.sources.get(path) as Document
		if not file:
			var binary: TileSet = load(path) if ResourceLoader.exists(path) else null
			return binary != null and binary.get_navigation_layers_count() > 0
		tile_set = file.sections[-1] if file.sections else null
	return tile_set != null and "navigation_layer_0/layers" in tile_set.properties


static func _region_path(node: Section) -> String:
	return node.node_path().path_join(REGION).trim_prefix("./")


static func _note_differences(
	found: Array[Project.Declaration], switches: PackedStringArray
) -> void:
	var scene: Document = found[0].document
	var node: Section = found[0].section
	for switch: String in switches:
		if not Project.value_of(found, switch, true):
			var message: String = "%s was off, but the %s reads every layer." % [switch, REGION]
			scene.note(Note.Kind.TO_CHECK, node.start, message)
	if Project.setter_of(found, "script") and switches[0] == "navigation_enabled":
		scene.note(
			Note.Kind.TO_CHECK,
			node.start,
			(
				"A layer with a script is searched for changes, which is slow on a large map. "
				+ "Call WayfoldServer2D.notify_cells_changed(self, coords) in its _update_cells."
			)
		)
