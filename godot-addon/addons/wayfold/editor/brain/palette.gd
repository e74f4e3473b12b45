@tool
extends VBoxContainer
## A button for each kind of node, each subtree, and each action and service of the scene's scripts.
## A click adds it to the selection, and a drag puts it anywhere.

const BrainFile: GDScript = preload("brain_file.gd")
const Edits: GDScript = preload("edits.gd")
const Schema: GDScript = preload("schema.gd")
const Scripts: GDScript = preload("scripts.gd")
const Style: GDScript = preload("style.gd")

var _file: BrainFile
## The nodes that are this file's own, each as its kind and its name.
var _named: Array = []


func show_file(file: BrainFile) -> void:
	var named: Array = []
	for kind: String in ["action", "service"]:
		for own: String in Scripts.names_for(file.path, "_%s_" % kind):
			named.append([kind, own])
	for subtree: String in file.object_at("/nodes"):
		named.append(["use", subtree])
	if file == _file and named == _named:
		return
	_file = file
	_named = named
	Style.clear(self)
	var groups: Dictionary = {}
	for node: Array in named:
		var json: String = '{ "%s": %s }' % [node[0], JSON.stringify(node[1])]
		var tip: String = Schema.spec_of(node[0]).description
		_add(groups, "Your scripts and subtrees", [node[0], node[1], tip], json)
	for kind: String in Schema.kinds():
		var tip: String = Schema.spec_of(kind).description
		_add(groups, Schema.group_of(kind), [kind, Schema.title_of(kind), tip], "")


## `look` is the kind, the text and the tooltip. With no `json`, it adds a new node of the kind.
func _add(groups: Dictionary, group: String, look: Array[String], json: String) -> void:
	if not groups.has(group):
		Style.remark(group, self)
		groups[group] = HFlowContainer.new()
		add_child(groups[group])
	var button: Button = Button.new()
	button.icon = Style.icon_of(look[0])
	button.text = look[1]
	button.tooltip_text = look[2]
	button.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	button.add_theme_stylebox_override(&"normal", Style.box(Color(Style.color_of(look[0]), 0.1)))
	for state: StringName in [&"hover", &"pressed"]:
		button.add_theme_stylebox_override(state, Style.box(Color(Style.color_of(look[0]), 0.25)))
	button.pressed.connect(_on_pressed.bind(look[0], json), CONNECT_DEFERRED)
	button.set_drag_forwarding(_drag.bind(button, look[0], json), Callable(), Callable())
	groups[group].add_child(button)


func _json_of(kind: String, json: String) -> String:
	return Edits.new_node(_file, kind) if json == "" else json


func _on_pressed(kind: String, json: String) -> void:
	_file.edit(Edits.add.bind(_file, _json_of(kind, json), _file.selected, Edits.Relation.INSIDE))


func _drag(_at: Vector2, button: Button, kind: String, json: String) -> Variant:
	button.set_drag_preview(button.duplicate(0))
	return {"brain_kind": kind, "json": _json_of(kind, json)}
