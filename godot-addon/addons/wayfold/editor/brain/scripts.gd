@tool
extends RefCounted
## What the scripts of the edited scene offer to the brains that run a file.


## The names after a prefix, such as `_action_`, of their handlers' methods.
static func names_for(path: String, prefix: String) -> Array[String]:
	var names: Array[String] = []
	for handler: Node in _handlers_of(path):
		var script: Script = handler.get_script()
		for method: Dictionary in [] if script == null else script.get_script_method_list():
			var own: String = method.name.trim_prefix(prefix)
			if own != method.name and not own in names:
				names.append(own)
	return names


static func _handlers_of(path: String) -> Array:
	var scene: Node = EditorInterface.get_edited_scene_root()
	if scene == null:
		return []
	var handlers: Array = []
	for type: String in ["WayfoldBrain2D", "WayfoldBrain3D"]:
		for brain: Node in scene.find_children("*", type, true, false):
			var file: JSON = null if brain.definition == null else brain.definition.file
			if file != null and file.resource_path == path:
				handlers += [
					brain.get_node_or_null(brain.action_handler), brain, brain.get_parent()
				]
	return handlers.filter(is_instance_valid)
