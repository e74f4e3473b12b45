@tool
extends RefCounted
## Reads and writes the files of a project as text. A binary scene goes through Godot's text format.

const Backups: GDScript = preload("backups.gd")

const _BYTE_ORDER_MARK: PackedByteArray = [0xef, 0xbb, 0xbf]
const _SCRATCH: String = "user://wayfold_conversion.tscn"


## The files that Godot sees under a folder, less Wayfold's own.
static func list(folder: String) -> PackedStringArray:
	var paths: PackedStringArray = []
	for file: String in DirAccess.get_files_at(folder):
		paths.append(folder.path_join(file))
	for name: String in DirAccess.get_directories_at(folder):
		var inner: String = folder.path_join(name)
		var is_hidden: bool = (
			name.begins_with(".")
			or [".gdignore", "project.godot", "wayfold.gdextension"].any(
				func(mark: String) -> bool: return FileAccess.file_exists(inner.path_join(mark))
			)
		)
		if not is_hidden:
			paths.append_array(list(inner))
	return paths


static func is_binary(path: String) -> bool:
	return path.get_extension() == "scn"


## The file's text, or null if it cannot be read, or would not be written back as it is.
static func read(path: String) -> Variant:
	if is_binary(path):
		var scene: Resource = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
		if not scene or ResourceSaver.save(scene, _SCRATCH):
			return null
		var saved: Variant = read(_SCRATCH)
		DirAccess.remove_absolute(_SCRATCH)
		return saved
	var bytes: PackedByteArray = FileAccess.get_file_as_bytes(path)
	var is_read: bool = FileAccess.get_open_error() == OK
	var text: String = bytes.get_string_from_utf8()
	if is_read and _mark_of(bytes) + text.to_utf8_buffer() == bytes:
		return text
	return null


static func write(path: String, text: String) -> Error:
	var old: PackedByteArray = FileAccess.get_file_as_bytes(path)
	if not is_binary(path):
		return Backups.write(path, _mark_of(old) + text.to_utf8_buffer())
	var error: Error = Backups.write(_SCRATCH, text.to_utf8_buffer())
	if error:
		return error
	var scene: Resource = ResourceLoader.load(_SCRATCH, "", ResourceLoader.CACHE_MODE_IGNORE)
	DirAccess.remove_absolute(_SCRATCH)
	var is_compressed: bool = old.slice(0, 4) == "RSCC".to_ascii_buffer()
	var flags: int = ResourceSaver.FLAG_COMPRESS if is_compressed else ResourceSaver.FLAG_NONE
	return ResourceSaver.save(scene, path, flags) if scene else ERR_PARSE_ERROR


static func _mark_of(bytes: PackedByteArray) -> PackedByteArray:
	return _BYTE_ORDER_MARK if bytes.slice(0, 3) == _BYTE_ORDER_MARK else PackedByteArray()
