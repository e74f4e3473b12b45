@tool
extends RefCounted
## The scenes, resources and scripts of a project as they are on disk, and what follows from several
## of them together.

const Code: GDScript = preload("code.gd")
const Document: GDScript = preload("document.gd")
const Files: GDScript = preload("files.gd")
const Note: GDScript = preload("note.gd")
const Section: GDScript = preload("section.gd")
const Source: GDScript = preload("source.gd")

## Scenes that instance each other, and scripts that extend each other, are followed this far.
const _MAX_DEPTH: int = 64
## How a scene may turn avoidance on: by a property, a track or a connection.
const _AVOIDANCE_SIGNS: Array[String] = [
	"avoidance_enabled = true", ":avoidance_enabled", "set_avoidance_enabled"
]


## What one scene says of a node, which may come from a scene that it instances or inherits.
class Declaration:
	var document: Document
	var section: Section

	func _init(scene: Document = null, node: Section = null) -> void:
		document = scene
		section = node


## Every file that was read, by its path. For a model, that is its `.import` file.
var sources: Dictionary = {}
## The paths of scripts, by their `class_name`.
var global_classes: Dictionary = {}
## Whether any scene has one of Godot's obstacles.
var has_obstacles: bool = false
## Whether anything may turn an agent's avoidance on.
var has_avoidance: bool = false
## The class that the nodes of each name have, or "" if they differ.
var _classes_by_name: Dictionary = {}


func _init(folder: String = "res://") -> void:
	for path: String in Files.list(folder):
		if path.get_extension() in ["tscn", "scn", "tres", "gd", "cs"]:
			sources[path] = _read(path)
		elif path.get_extension() == "import":
			if 'type="PackedScene"' in FileAccess.get_file_as_string(path):
				sources[path] = _read(path)
	for source: Source in sources.values():
		if source is Code:
			has_avoidance = has_avoidance or not source.find("(?i)avoidance_?enabled").is_empty()
			if source.global_name():
				global_classes[source.global_name()] = source.path
		elif source is Document:
			has_avoidance = (
				has_avoidance
				or _AVOIDANCE_SIGNS.any(func(mark: String) -> bool: return mark in source.text)
			)
			_index_nodes(source)


## All that is said of a node of `scene`: first in that scene, and last where the node is made.
func declarations(scene: Document, node_path: String, depth: int = 0) -> Array[Declaration]:
	var found: Array[Declaration] = []
	var holder: String = node_path
	while depth < _MAX_DEPTH:
		var section: Section = scene.nodes.get(holder)
		if section and holder == node_path:
			found.append(Declaration.new(scene, section))
		var inner: Document = (
			sources.get(scene.instanced_scene(section)) as Document if section else null
		)
		if inner:
			var rest: String = node_path if holder == "." else node_path.substr(holder.length() + 1)
			found.append_array(declarations(inner, rest if rest else ".", depth + 1))
		if holder == "." or (found and found[-1].section.attribute("type")):
			break
		holder = holder.get_base_dir() if "/" in holder else "."
	return found


## The engine class of a node of `scene`, or "" if that is not known.
func class_of(scene: Document, node_path: String) -> String:
	var found: Array[Declaration] = declarations(scene, node_path)
	return found[-1].section.attribute("type") if found else ""


## The class of every node with this name in any scene, or "" if they have no one class.
func class_named(node_name: String) -> String:
	return _classes_by_name.get(node_name, "")


## The engine class behind the name of a class or the path of a script.
func engine_class(type: String) -> String:
	for depth: int in _MAX_DEPTH:
		var script: Code = sources.get(global_classes.get(type, type)) as Code
		if not script:
			break
		type = script.base()
	return type


## The first of a node's declarations that sets a property, or null.
static func setter_of(found: Array[Declaration], property: String) -> Declaration:
	for declaration: Declaration in found:
		if property in declaration.section.properties:
			return declaration
	return null


## The value that a node's declarations give to a property which holds no resource.
static func value_of(found: Array[Declaration], property: String, default: Variant) -> Variant:
	var setter: Declaration = setter_of(found, property)
	return str_to_var(setter.section.properties[property].text) if setter else default


func _index_nodes(scene: Document) -> void:
	for node_path: String in scene.nodes:
		var name: String = scene.nodes[node_path].attribute("name")
		var type: String = class_of(scene, node_path)
		has_obstacles = has_obstacles or type.begins_with("NavigationObstacle")
		_classes_by_name[name] = type if _classes_by_name.get(name, type) == type else ""


static func _read(path: String) -> Source:
	var text: Variant = Files.read(path)
	if text == null:
		var unread: Source = Source.new(path)
		unread.note(
			Note.Kind.BY_HAND, 0, "It cannot be read, or is not UTF-8, so it is left as it is."
		)
		return unread
	if path.get_extension() == "import":
		return Source.new(path, text)
	if path.get_extension() in ["gd", "cs"]:
		return Code.new(path, text)
	var document: Document = Document.new(path, text)
	if document.fault >= 0:
		var message: String = "The file cannot be read from here on, so it is left as it is."
		document.note(Note.Kind.BY_HAND, document.fault, message)
	return document
