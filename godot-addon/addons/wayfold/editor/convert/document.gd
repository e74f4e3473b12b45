@tool
extends "source.gd"
## A scene or a resource in Godot's text format.

## What is added in one place comes in this order.
enum Rank { PROPERTY, NODE, FOOTER }

const Section: GDScript = preload("section.gd")

var sections: Array[Section] = []
## The sections of nodes, by their paths from the root.
var nodes: Dictionary = {}
## The sections of the resources that it holds, by their ids.
var sub_resources: Dictionary = {}
## The paths of the files that it refers to, by their ids.
var ext_resources: Dictionary = {}
## Where its text stops making sense, or -1. It has no sections then.
var fault: int = -1


func _init(file_path: String = "", contents: String = "") -> void:
	super(file_path, contents)
	fault = Section.parse(text, sections)
	if fault >= 0:
		sections.clear()
	for section: Section in sections:
		match section.tag:
			"node":
				nodes[section.node_path()] = section
			"sub_resource":
				sub_resources[section.attribute("id")] = section
			"ext_resource":
				var target: String = resolve(section.attribute("uid"))
				target = target if target else resolve(section.attribute("path"))
				ext_resources[section.attribute("id")] = target


## The path of the scene that a node is an instance of, or "".
func instanced_scene(node: Section) -> String:
	if "instance" in node.attributes:
		return ext_resources.get(node.attribute("instance"), "")
	return resolve(node.attribute("instance_placeholder"))


## Gives properties these values, in their own lines where they have them.
func set_properties(section: Section, values: Dictionary) -> void:
	for property: String in values:
		var value: String = var_to_str(values[property])
		var field: Section.Field = section.properties.get(property)
		if not field:
			add_lines(section.heading_end, ["%s = %s" % [property, value]])
		elif field.text != value:
			replace(field.start, field.end, value)


func remove_property(field: Section.Field) -> void:
	var start: int = text.rfind("\n", field.name_start)
	replace(start - 1 if text[start - 1] == "\r" else start, field.end, "")


## Adds a section for a child of `parent`. It comes last, so that the others keep their indices.
func add_child(parent: Section, name: String, type: String, lines: Array) -> void:
	var parent_path: String = parent.node_path()
	var end: int = parent.end
	for other: String in nodes:
		if parent_path == "." or other.begins_with(parent_path + "/"):
			end = maxi(end, nodes[other].end)
	var heading: String = (
		'[node name="%s"%s parent=%s]'
		% [name, ' type="%s"' % type if type else "", var_to_str(parent_path)]
	)
	add_lines(end, ["", heading] + lines, Rank.NODE)


## The editor keeps an override on a child of an instance only if the instance is editable.
func make_editable(node: Section) -> void:
	var node_path: String = node.node_path()
	var is_mark: Callable = func(section: Section) -> bool:
		return section.tag == "editable" and section.attribute("path") == node_path
	if "instance" in node.attributes and node_path != "." and not sections.any(is_mark):
		add_lines(sections[-1].end, ["", "[editable path=%s]" % var_to_str(node_path)], Rank.FOOTER)
