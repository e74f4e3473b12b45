@tool
extends RefCounted
## Copies of the files that each conversion changed, so that it can be undone after a restart too.
##
## Conversions are numbered from 1, and each has a folder with the files as they were.

## Lists a conversion's files, each with the hash of what the conversion wrote.
const _JOURNAL: String = "journal.cfg"

var _folder: String


func _init(folder: String = "res://.godot/wayfold_conversions") -> void:
	_folder = folder


static func write(path: String, bytes: PackedByteArray) -> Error:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	if not file:
		return FileAccess.get_open_error()
	file.store_buffer(bytes)
	file.close()
	return OK if FileAccess.get_file_as_bytes(path) == bytes else ERR_FILE_CANT_WRITE


## Calls `writer` with each path, and returns "". If one fails, no file is left changed, and it
## returns why.
func change(paths: PackedStringArray, writer: Callable) -> String:
	var number: int = _count() + 1
	var failure: String = _keep(paths, _place(number, "before"))
	failure = failure if failure else _write_all(paths, writer, _place(number, "before"))
	if failure:
		return failure
	var journal: ConfigFile = ConfigFile.new()
	for path: String in paths:
		journal.set_value("files", path, FileAccess.get_sha256(path))
	var error: Error = journal.save(_place(number, _JOURNAL))
	if error:
		_put_back(paths, _place(number, "before"))
	return _failure(_place(number, _JOURNAL), error)


func keep_report(report: String) -> void:
	write(report_path(), report.to_utf8_buffer())


## Where the report of the last conversion is kept.
func report_path() -> String:
	return _place(_count(), "report.txt")


## The files of the last conversion that has not been undone.
func last_files() -> PackedStringArray:
	return _last_journal().get_section_keys("files") if _count() else PackedStringArray()


## Those of `last_files` that have been edited, moved or deleted since.
func edited_files() -> PackedStringArray:
	var edited: PackedStringArray = []
	var journal: ConfigFile = _last_journal() if _count() else null
	for path: String in last_files():
		if FileAccess.get_sha256(path) != journal.get_value("files", path):
			edited.append(path)
	return edited


## Where `undo` keeps the files that it replaces. No later conversion uses that folder.
func undone_folder() -> String:
	var number: int = 1
	while DirAccess.dir_exists_absolute(_folder.path_join("undone_%d" % number)):
		number += 1
	return _folder.path_join("undone_%d" % number)


## Puts back those files of the last conversion that are still there. Returns as `change` does.
func undo() -> String:
	var number: int = _count()
	var paths: PackedStringArray = Array(last_files()).filter(FileAccess.file_exists)
	var kept: String = undone_folder()
	var writer: Callable = func(path: String) -> Error:
		return _copy(_within(_place(number, "before"), path), path)
	var failure: String = _keep(paths, kept)
	failure = failure if failure else _write_all(paths, writer, kept)
	if not failure:
		DirAccess.remove_absolute(_place(number, _JOURNAL))
	return failure


func _count() -> int:
	var count: int = 0
	while FileAccess.file_exists(_place(count + 1, _JOURNAL)):
		count += 1
	return count


func _last_journal() -> ConfigFile:
	var journal: ConfigFile = ConfigFile.new()
	journal.load(_place(_count(), _JOURNAL))
	return journal


func _place(number: int, name: String) -> String:
	return _folder.path_join(str(number)).path_join(name)


static func _within(folder: String, path: String) -> String:
	return folder.path_join(path.get_slice("://", 1))


static func _copy(from: String, to: String) -> Error:
	var bytes: PackedByteArray = FileAccess.get_file_as_bytes(from)
	var error: Error = FileAccess.get_open_error()
	return error if error else write(to, bytes)


static func _keep(paths: PackedStringArray, folder: String) -> String:
	for path: String in paths:
		var error: Error = _copy(path, _within(folder, path))
		if error:
			return (
				"No file was changed: %s cannot be copied to %s (%s)."
				% [path, folder, error_string(error)]
			)
	return ""


static func _write_all(paths: PackedStringArray, writer: Callable, kept: String) -> String:
	for index: int in paths.size():
		var error: Error = writer.call(paths[index])
		if error:
			_put_back(paths.slice(0, index + 1), kept)
			return _failure(paths[index], error)
	return ""


static func _put_back(paths: PackedStringArray, kept: String) -> void:
	for path: String in paths:
		_copy(_within(kept, path), path)


static func _failure(path: String, error: Error) -> String:
	var message: String = "No file was changed: %s cannot be written (%s)."
	return message % [path, error_string(error)] if error else ""
