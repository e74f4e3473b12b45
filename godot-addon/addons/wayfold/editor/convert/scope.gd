@tool
extends RefCounted
## Finds the files that have to be converted together with a scene.
##
## Wayfold's agents do not walk on Godot's regions, and a script that is converted does not fit a
## node that is not. So the scene takes along all that it uses, and a changed file all that uses it.

const Code: GDScript = preload("code.gd")
const Document: GDScript = preload("document.gd")
const Project: GDScript = preload("project.gd")
const Section: GDScript = preload("section.gd")
const Source: GDScript = preload("source.gd")


## Their paths, as keys. The project's edits must have been planned.
static func of_scene(project: Project, scene: String) -> Dictionary:
	var uses: Dictionary = {}
	var users: Dictionary = {}
	for source: Source in project.sources.values():
		uses[source.path] = _files_used_by(project, source)
		for used: String in uses[source.path]:
			users.get_or_add(used, []).append(source.path)
	var roots: Array = [scene] + _autoloads(project)
	var scope: Dictionary = {}
	var size: int = -1
	while scope.size() > size:
		size = scope.size()
		scope = _reach(roots, uses)
		var changed: Array = scope.keys().filter(
			func(path: String) -> bool:
				return path in project.sources and project.sources[path].is_changed()
		)
		roots.append_array(_reach(changed, users).keys())
	return scope


static func _reach(starts: Array, edges: Dictionary) -> Dictionary:
	var reached: Dictionary = {}
	var open: Array = starts.duplicate()
	while open:
		var path: String = open.pop_back()
		if not path in reached:
			reached[path] = true
			open.append_array(edges.get(path, []))
	return reached


static func _autoloads(project: Project) -> Array:
	var paths: Array = []
	for setting: Dictionary in ProjectSettings.get_property_list():
		if setting.name.begins_with("autoload/"):
			var reference: String = ProjectSettings.get_setting(setting.name).trim_prefix("*")
			paths.append(Source.new().resolve(reference))
	return paths.filter(func(path: String) -> bool: return path in project.sources)


static func _files_used_by(project: Project, source: Source) -> Array:
	var paths: Array = []
	if source is Document:
		paths = source.ext_resources.values()
		for section: Section in source.sections:
			paths.append(source.instanced_scene(section))
			if "script/source" in section.properties:
				var text: String = section.properties["script/source"].string()
				paths.append_array(_files_used_by(project, Code.new(source.path, text)))
	elif source is Code:
		for found: RegExMatch in source.strings:
			# A scene that takes the place of this one is never in the tree with it.
			if not source.before(found).ends_with("change_scene_to_file("):
				paths.append(source.resolve(found.get_string("string")))
		for found: RegExMatch in source.find(r"\b[A-Za-z_]\w*"):
			if found.get_string() in project.global_classes:
				paths.append(project.global_classes[found.get_string()])
	var with_settings: Callable = func(path: String) -> String:
		return path + ".import" if path + ".import" in project.sources else path
	return paths.filter(func(path: String) -> bool: return not path.is_empty()).map(with_settings)
