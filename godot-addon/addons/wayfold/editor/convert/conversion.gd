@tool
extends RefCounted
## A conversion from Godot's navigation to Wayfold. Making one only plans it.

const Backups: GDScript = preload("backups.gd")
const Code: GDScript = preload("code.gd")
const Document: GDScript = preload("document.gd")
const Files: GDScript = preload("files.gd")
const Models: GDScript = preload("models.gd")
const Note: GDScript = preload("note.gd")
const Project: GDScript = preload("project.gd")
const SceneConverter: GDScript = preload("scene_converter.gd")
const Scope: GDScript = preload("scope.gd")
const ScriptConverter: GDScript = preload("script_converter.gd")
const Source: GDScript = preload("source.gd")

## In the order of their files and lines.
var notes: Array[Note] = []
## The files that it changes.
var paths: PackedStringArray = []
## The files with something to convert that the scene does not take along.
var paths_left_out: PackedStringArray = []
var is_applied: bool = false
var _project: Project


## Plans for the scene at the path `scene` and all that must change with it, or for all of `folder`.
func _init(scene: String = "", folder: String = "res://") -> void:
	_project = Project.new(folder)
	var scene_converter: SceneConverter = SceneConverter.new(_project)
	for source: Source in _project.sources.values():
		if source is Document:
			scene_converter.convert(source)
		elif source is Code:
			ScriptConverter.new(_project, source).convert()
		else:
			Models.convert(source)
	var scope: Dictionary = Scope.of_scene(_project, scene) if scene else {}
	for source: Source in _project.sources.values():
		if not scene or source.path in scope:
			_include(source)
		elif source.is_changed():
			paths_left_out.append(source.path)


## Writes all of the files or none. Returns why it failed, or "".
func apply(backups: Backups) -> String:
	if paths.is_empty():
		return ""
	var writer: Callable = func(path: String) -> Error:
		return Files.write(path, _project.sources[path].converted_text())
	var failure: String = backups.change(paths, writer)
	is_applied = failure.is_empty()
	if is_applied:
		backups.keep_report(report())
	return failure


func notes_of(kind: Note.Kind) -> Array[Note]:
	return notes.filter(func(entry: Note) -> bool: return entry.kind == kind)


## The notes as text, each with its file and line.
func report() -> String:
	var lines: PackedStringArray = []
	for kind: Note.Kind in Note.Kind.values():
		lines.append("%s (%d)" % [Note.HEADINGS[kind], notes_of(kind).size()])
		for entry: Note in notes_of(kind):
			lines.append("  %s: %s" % [entry.place(is_applied), entry.text])
	return "\n".join(lines) + "\n"


func _include(source: Source) -> void:
	if source.is_changed():
		paths.append(source.path)
	source.number_notes()
	var seen: Dictionary = {}
	for entry: Note in source.notes:
		if not [entry.line, entry.text] in seen:
			seen[[entry.line, entry.text]] = true
			notes.append(entry)
	if Files.is_binary(source.path):
		for entry: Note in source.notes:
			entry.line = 0
