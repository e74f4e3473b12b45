@tool
extends EditorDebuggerPlugin
## Gives each running game a Brains tab in the debugger, and hands it the game's messages.

signal node_activated(path: String, line: int, column: int)

const DebuggerPanel: GDScript = preload("panel.gd")

## By the id of their session.
var _panels: Dictionary = {}


func _has_capture(prefix: String) -> bool:
	return prefix == "wayfold"


func _setup_session(id: int) -> void:
	_panels[id] = DebuggerPanel.new(get_session(id))
	_panels[id].node_activated.connect(node_activated.emit)
	get_session(id).add_session_tab(_panels[id])


func _capture(message: String, data: Array, id: int) -> bool:
	match message:
		"wayfold:file":
			_panels[id].add_file(data[0])
		"wayfold:report":
			_panels[id].take_report(data[0], data[1], data[2])
		_:
			return false
	return true
