extends "res://tests/suite.gd"
## What the converter's tests extend. Each test has a folder of its own as its project.

const Backups: GDScript = preload("res://addons/wayfold/editor/convert/backups.gd")
const Conversion: GDScript = preload("res://addons/wayfold/editor/convert/conversion.gd")
const Files: GDScript = preload("res://addons/wayfold/editor/convert/files.gd")
const Note: GDScript = preload("res://addons/wayfold/editor/convert/note.gd")

var folder: String = "user://convert_%d" % Time.get_ticks_usec()
var backups: Backups = Backups.new(folder.path_join(".backups"))


func at(file: String) -> String:
	return folder.path_join(file)


func write(file: String, text: String) -> void:
	Backups.write(at(file), text.to_utf8_buffer())


func read(file: String) -> String:
	return FileAccess.get_file_as_string(at(file))


## `uses` are the files that it refers to, each with its own path as its id.
func write_scene(file: String, uses: Array, body: String) -> void:
	var text: String = "[gd_scene format=3]\n"
	for used: String in uses:
		var type: String = {"gd": "Script", "tscn": "PackedScene"}.get(
			used.get_extension(), "Resource"
		)
		text += '[ext_resource type="%s" path="%s" id="%s"]\n' % [type, at(used), used]
	write(file, text + body.dedent())


## The bytes of every file, by its path.
func contents() -> Dictionary:
	var files: Dictionary = {}
	for path: String in Files.list(folder):
		files[path] = FileAccess.get_file_as_bytes(path)
	return files


## Also checks what holds for every conversion: undo is exact, and a second one changes nothing.
func run_conversion(scene: String = "") -> Conversion:
	var path: String = at(scene) if scene else ""
	var before: Dictionary = contents()
	Conversion.new(path, folder).apply(backups)
	if backups.last_files():
		check_equal(backups.undo(), "", "the failure of undo")
	check(contents() == before, "undo puts back every byte")
	var conversion: Conversion = Conversion.new(path, folder)
	check_equal(conversion.apply(backups), "", "the failure")
	check_equal(Array(Conversion.new(path, folder).paths), [], "what a second conversion changes")
	return conversion


## The scene as it is on disk now. It is not in the tree.
func instantiate(file: String) -> Node:
	var scene: PackedScene = ResourceLoader.load(
		at(file), "", ResourceLoader.CACHE_MODE_IGNORE_DEEP
	)
	var root: Node = scene.instantiate()
	tree_exiting.connect(root.free)
	return root


## Checks the "file:line" of every note of a kind.
func check_places(conversion: Conversion, kind: Note.Kind, wanted: Array) -> void:
	var places: Array = []
	for entry: Note in conversion.notes_of(kind):
		places.append(entry.place(true).trim_prefix(folder + "/"))
	if not check_equal(places, wanted, 'the list "%s"' % Note.HEADINGS[kind]):
		printerr(conversion.report())


func check_values(node: Node, wanted: Dictionary) -> void:
	for property: String in wanted:
		check_equal(node.get(property), wanted[property], "%s's %s" % [node.name, property])
