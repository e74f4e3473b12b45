@tool
extends HSplitContainer
## The brains of one running game. It asks for reports only while it is in view, and sends the game
## each brain file that is saved.

signal node_activated(path: String, line: int, column: int)

const Facts: GDScript = preload("facts.gd")
const LiveNodes: GDScript = preload("live_nodes.gd")
const Style: GDScript = preload("../style.gd")
const Timeline: GDScript = preload("timeline.gd")
## Seconds between two reports, and the periods between two looks at the files.
const PERIOD: float = 0.1
const FILE_PERIODS: int = 5

var brains: Tree = Tree.new()
var nodes: LiveNodes = LiveNodes.new()
var timeline: Timeline = Timeline.new()
var facts: Facts = Facts.new()

var _session: EditorDebuggerSession
var _timer: Timer = Timer.new()
var _filter: LineEdit = LineEdit.new()
## The hash of each file that the game runs, by its path.
var _files: Dictionary = {}
var _periods: int = 0
## Whether the game records its brains, and whether it owes a report.
var _is_watching: bool = false
var _is_waiting: bool = false
## The instance id of the brain that is shown, and its file.
var _chosen: int = 0
var _path: String = ""
var _report: Dictionary = {}


func _init(session: EditorDebuggerSession) -> void:
	name = "Brains"
	_session = session
	session.started.connect(_reset)
	session.stopped.connect(_timer.stop)
	_timer.wait_time = PERIOD
	_timer.timeout.connect(_poll)
	add_child(_timer)
	var left: VBoxContainer = Style.fill(VBoxContainer.new(), self, 0.16)
	_filter.placeholder_text = "Filter brains"
	_filter.right_icon = Style.editor_icon(&"Search")
	left.add_child(_filter)
	Style.fill(brains, left)
	brains.hide_root = true
	brains.hide_folding = true
	brains.columns = 2
	brains.select_mode = Tree.SELECT_ROW
	brains.create_item()
	brains.item_selected.connect(func() -> void: _choose(brains.get_selected().get_metadata(0)))
	var rest: HSplitContainer = Style.fill(HSplitContainer.new(), self)
	Style.fill(nodes, rest, 0.66)
	var right: HSplitContainer = Style.fill(HSplitContainer.new(), rest)
	Style.fill(timeline, right)
	Style.fill(facts, right, 0.85)
	timeline.moment_chosen.connect(_show)
	nodes.item_activated.connect(_open_node)


func add_file(path: String) -> void:
	_files[path] = FileAccess.get_md5(path) if FileAccess.file_exists(path) else ""
	if _timer.is_stopped():
		_timer.start()


## Each of `rows` is the id, the name, the active path and the file of a brain.
func take_report(rows: Array, id: int, json: String) -> void:
	_is_waiting = false
	_list(rows)
	if id == _chosen and json != "":
		_report = JSON.parse_string(json)
		timeline.take(_report)
		_show()
	elif not rows.is_empty() and (id == _chosen or _chosen == 0):
		_choose(rows[0][0])


func _reset() -> void:
	# The game drops what it is asked before it has told of its first brain.
	_timer.stop()
	_files.clear()
	_is_watching = false
	_is_waiting = false
	_list([])
	_choose(0)


func _choose(id: int) -> void:
	if id != _chosen:
		_chosen = id
		_report = {}
		timeline.reset()


func _poll() -> void:
	_periods += 1
	if _periods % FILE_PERIODS == 0:
		_send_edits()
	if is_visible_in_tree() and not _is_waiting:
		_is_waiting = true
		_session.send_message("wayfold:poll", [_chosen, timeline.get_next_number(), _filter.text])
	elif _is_watching and not is_visible_in_tree():
		_session.send_message("wayfold:close", [])
	_is_watching = is_visible_in_tree()


func _send_edits() -> void:
	for path: String in _files.keys().filter(FileAccess.file_exists):
		if FileAccess.get_md5(path) != _files[path]:
			add_file(path)
			_session.send_message("wayfold:reload", [path, FileAccess.get_file_as_bytes(path)])


func _list(rows: Array) -> void:
	var root: TreeItem = brains.get_root()
	while root.get_child_count() > rows.size():
		root.get_child(-1).free()
	brains.set_block_signals(true)
	for index: int in rows.size():
		var row: Array = rows[index]
		var item: TreeItem = root.get_child(index) if index < root.get_child_count() else null
		item = root.create_child() if item == null else item
		item.set_metadata(0, row[0])
		item.set_text(0, row[1].get_base_dir().get_file())
		item.set_tooltip_text(0, row[1])
		item.set_text(1, row[2].get_slice(" > ", row[2].count(" > ")))
		item.set_custom_color(1, Style.text_color(0.6))
		if row[0] == _chosen:
			_path = row[3]
			if not item.is_selected(0):
				item.select(0)
	brains.set_block_signals(false)


func _show() -> void:
	if not _report.is_empty():
		var moment: Dictionary = _report.now if timeline.pinned.is_empty() else timeline.pinned
		var time: String = "now" if timeline.pinned.is_empty() else "at %.2f s" % moment.time
		nodes.set_column_title(0, "Nodes " + time)
		nodes.show_moment(_report.nodes, moment)
		facts.show_moment(_report["keys"], moment, timeline.get_moment_before(moment))


func _open_node() -> void:
	var node: Dictionary = nodes.get_selected().get_metadata(0)
	if _path != "":
		node_activated.emit(_path, int(node.line), int(node.column))
