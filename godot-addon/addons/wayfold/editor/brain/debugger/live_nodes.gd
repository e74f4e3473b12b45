@tool
extends Tree
## The nodes of a running brain: which run, how the others last ended, their scores, and the plan.

const Chips: GDScript = preload("../chips.gd")
const Style: GDScript = preload("../style.gd")
## The color of each state that has one.
const COLORS: Dictionary = {
	"running": Color("ffb830"), "success": Color("73f280"), "failure": Color("ff786b")
}
## How strongly it fills the row.
const TINTS: Dictionary = {"running": 0.2, "success": 0.07, "failure": 0.09}

var _nodes: Array = []
var _items: Array[TreeItem] = []


func _init() -> void:
	columns = 2
	select_mode = SELECT_ROW
	Chips.prepare(self)
	Style.title_columns(self, ["Nodes", "State, score"])
	set_column_expand(1, false)
	set_column_custom_minimum_width(1, int(Style.scaled(116.0)))


func show_moment(nodes: Array, moment: Dictionary) -> void:
	if nodes != _nodes:
		_build(nodes)
	var notes: Array = moment.states.duplicate()
	for step: int in range(1, moment.plan.size()):
		if notes[moment.plan[step]] == moment.states[moment.plan[step]]:
			var is_running: bool = notes[moment.plan[step]] == "running"
			notes[moment.plan[step]] = "running" if is_running else "step %d of plan" % (step + 1)
	for score: Dictionary in moment.scores:
		notes[score.node] = "%s  %.2f" % [notes[score.node], score.score]
	for index: int in _items.size():
		var state: String = moment.states[index]
		var color: Color = Style.text_color(0.5)
		if COLORS.has(state):
			color = Style.legible(COLORS[state])
		_items[index].set_text(1, notes[index].strip_edges())
		_items[index].set_custom_color(1, color)
		for column: int in columns:
			_items[index].set_custom_bg_color(column, Color(color, TINTS.get(state, 0.0)))


func _build(nodes: Array) -> void:
	_nodes = nodes
	clear()
	_items.clear()
	for node: Dictionary in nodes:
		var item: TreeItem = create_item(null if node.parent < 0 else _items[node.parent])
		var row: Dictionary = node.duplicate()
		row.options = Array(node.options.split(" · ", false))
		Chips.fill(item, row)
		item.set_metadata(0, node)
		_items.append(item)
