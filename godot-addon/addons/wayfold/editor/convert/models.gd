@tool
extends RefCounted
## Converts the regions that the import of a model makes. The importer makes its scene anew each
## time, so the model gets an import script.

const Note: GDScript = preload("note.gd")
const Source: GDScript = preload("source.gd")

const IMPORT_SCRIPT: String = "res://addons/wayfold/editor/convert/import_script.gd"


## `settings` is the model's `.import` file.
static func convert(settings: Source) -> void:
	var found: RegExMatch = RegEx.create_from_string(r'(?m)^import_script/path="(.*)"').search(
		settings.text
	)
	if not found or not _has_regions(settings.path.get_basename()):
		return
	if found.get_string(1).is_empty():
		settings.replace(found.get_start(1), found.get_end(1), IMPORT_SCRIPT)
		settings.note(
			Note.Kind.CONVERTED, found.get_start(), "The import makes WayfoldRegion3D nodes."
		)
	elif settings.resolve(found.get_string(1)) != IMPORT_SCRIPT:
		var message: String = "The import makes Godot's regions. Let your import script extend %s."
		settings.note(Note.Kind.BY_HAND, found.get_start(), message % IMPORT_SCRIPT)


static func _has_regions(path: String) -> bool:
	var model: PackedScene = load(path) as PackedScene if ResourceLoader.exists(path) else null
	var state: SceneState = model.get_state() if model else null
	for index: int in state.get_node_count() if state else 0:
		if state.get_node_type(index) == &"NavigationRegion3D":
			return true
	return false
