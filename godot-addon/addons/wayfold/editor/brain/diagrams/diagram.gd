@tool
extends VBoxContainer
## Draws what a tree shows badly: the states of a machine, the steps of a planner, and response
## curves. It follows the selection, and hides while that has none of them.

const BrainFile: GDScript = preload("../brain_file.gd")
const CurvePlot: GDScript = preload("curve_plot.gd")
const Edits: GDScript = preload("../edits.gd")
const Graph: GDScript = preload("graph.gd")
const References: GDScript = preload("../references.gd")
const Schema: GDScript = preload("../schema.gd")
const Style: GDScript = preload("../style.gd")
const TITLES: Dictionary = {
	"state": "States. Drag from a dot to add a transition.",
	"step": "Steps, and the keys by which one opens the way for another.",
	"task": "Tasks, and the methods that break them down.",
	"choice": "Response curves. Drag a point to tune one.",
}

var _file: BrainFile
## The node that is drawn.
var _subject: String = ""
var _title: Label
var _graph: Graph
var _plots: HBoxContainer


func _init() -> void:
	custom_minimum_size.y = Style.scaled(220.0)
	_title = Style.remark("", self)
	_graph = Style.fill(Graph.new(), self)
	_plots = Style.fill(HBoxContainer.new(), Style.fill(ScrollContainer.new(), self))
	_graph.chosen.connect(func(pointer: String) -> void: _file.select(pointer), CONNECT_DEFERRED)
	_graph.linked.connect(_add_transition, CONNECT_DEFERRED)


func show_file(file: BrainFile) -> void:
	_file = file
	Style.clear(_plots)
	_subject = file.selected
	var role: String = "choice"
	if not _add_plots(_subject):
		while _subject != "" and not TITLES.has(_role_in(_subject)):
			_subject = file.node_around(BrainFile.parent_of(_subject))
		role = _role_in(_subject)
		for member: String in _members() if role == "choice" else []:
			_add_plots(member)
	_title.text = TITLES.get(role, "")
	_graph.visible = role != "choice"
	_plots.get_parent().visible = role == "choice"
	visible = _subject != "" and (_graph.visible or _plots.get_child_count() > 0)
	if visible and _graph.visible:
		_show_graph(role)


func _role_in(pointer: String) -> String:
	return Schema.role_under(Schema.kind_of(_file.value_at(pointer)))


## The children of the subject, without its services.
func _members() -> Array[String]:
	var list: String = BrainFile.join(_subject, Schema.kind_of(_file.value_at(_subject)))
	return _file.children_of(_subject).filter(
		func(pointer: String) -> bool: return BrainFile.parent_of(pointer) == list
	)


## Returns whether the node has any curve.
func _add_plots(pointer: String) -> bool:
	var node: Dictionary = _file.object_at(pointer)
	var count: int = _plots.get_child_count()
	for key: String in node.keys().filter(func(own: String) -> bool: return node[own] is String):
		for index: int in 0 if key == "note" else _file.document.get_curves(node[key]).size():
			Style.fill(CurvePlot.new(_file, BrainFile.join(pointer, key), index, self), _plots)
	return _plots.get_child_count() > count


func _show_graph(role: String) -> void:
	var boxes: Array[Dictionary] = []
	var links: Array[Dictionary] = []
	for pointer: String in _members():
		var node: Variant = _file.value_at(pointer)
		boxes.append(_box(pointer, Schema.name_of(node), Schema.kind_of(node)))
	match role:
		"state":
			_link_states(boxes, links)
		"step":
			_link_steps(boxes, links)
		"task":
			_link_tasks(boxes, links)
	_graph.show_graph(_file.path + _subject, boxes, links, role == "state")


func _box(pointer: String, title: String, kind: String) -> Dictionary:
	var is_member: bool = pointer != _subject
	return {
		"pointer": pointer,
		"title": title,
		"kind": kind,
		"is_selected": is_member and (_file.selected + "/").begins_with(pointer + "/"),
		"is_faulty": is_member and _file.fault_in(pointer) != "",
	}


func _link(links: Array[Dictionary], from: int, to: int, text: String) -> void:
	for link: Dictionary in links:
		if link.from == from and link.to == to:
			link.text += "" if text == link.text else " | " + text
			return
	if to >= 0:
		links.append({"from": from, "to": to, "text": text})


func _objects(pointer: String) -> Array:
	return _file.list_at(pointer).filter(func(entry: Variant) -> bool: return entry is Dictionary)


func _titles(boxes: Array[Dictionary]) -> Array:
	return boxes.map(func(box: Dictionary) -> String: return box.title)


func _link_states(boxes: Array[Dictionary], links: Array[Dictionary]) -> void:
	var names: Array = _titles(boxes)
	if not _objects(_subject + "/from_any").is_empty():
		boxes.append(_box(_subject, "any state", ""))
	for index: int in boxes.size():
		for way: Dictionary in _objects(_transitions_of(boxes[index].pointer)):
			var parts: Array = ["on " + str(way.on)] if way.has("on") else []
			parts += [Schema.plain(way["if"])] if way.has("if") else []
			var text: String = "on end" if parts.is_empty() else ", ".join(parts)
			_link(links, index, names.find(way.get("to")), text)


func _link_steps(boxes: Array[Dictionary], links: Array[Dictionary]) -> void:
	var goal: String = Schema.plain(_file.object_at(_subject).get("goal", ""))
	boxes.append(_box(_subject, goal, "goap"))
	for to: int in boxes.size():
		var needs: String = str(_file.object_at(boxes[to].pointer).get("needs", ""))
		var read: Array = References.parts_of(goal if to == boxes.size() - 1 else needs)
		for from: int in boxes.size() - 1:
			for field: String in ["/effects", "/expects"] if from != to else []:
				for key: String in _file.object_at(boxes[from].pointer + field).keys().filter(
					read.has
				):
					_link(links, from, to, key)


func _link_tasks(boxes: Array[Dictionary], links: Array[Dictionary]) -> void:
	var names: Array = _titles(boxes)
	for from: int in boxes.size():
		var methods: Array = _objects(boxes[from].pointer + "/methods")
		for index: int in methods.size():
			var tasks: Variant = methods[index].get("tasks")
			var text: String = "%d. %s" % [index + 1, methods[index].get("needs", "always")]
			for task: Variant in tasks if tasks is Array else []:
				if names.find(task) != from:
					_link(links, from, names.find(task), text)


func _transitions_of(pointer: String) -> String:
	return pointer + ("/from_any" if pointer == _subject else "/go")


func _add_transition(from: String, to: String) -> void:
	if to == _subject:
		return
	var change: Callable = func() -> String:
		var names: Array = _file.list_at(BrainFile.parent_of(to)).map(Schema.name_of)
		var state: String = Schema.name_of(_file.value_at(to))
		if names.count(state) > 1:
			state = Edits.unused(state, names)
			Edits.put(_file, to + "/name", JSON.stringify(state))
		var json: String = '{ "to": %s }' % JSON.stringify(state)
		_file.document.insert_json(_transitions_of(from) + "/-", json)
		return from
	_file.edit(change)
