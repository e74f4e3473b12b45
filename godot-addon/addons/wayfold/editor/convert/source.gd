@tool
extends RefCounted
## The text of a scene, a resource or a script, with the edits and notes that are planned for it.
##
## An edit replaces a range of the original text, so all else stays as it was, byte for byte.

const Note: GDScript = preload("note.gd")

var path: String
var text: String
var notes: Array[Note] = []
## Each is the start and the end of a range, its rank and its number, which order the edits of one
## place, and its new text.
var _edits: Array[Array] = []


func _init(file_path: String = "", contents: String = "") -> void:
	path = file_path
	text = contents


func replace(start: int, end: int, replacement: String, rank: int = 0) -> void:
	_edits.append([start, end, rank, _edits.size(), replacement])


## Replaces a word, and notes it.
func rename(offset: int, old: String, new: String) -> void:
	replace(offset, offset + old.length(), new)
	note(Note.Kind.CONVERTED, offset, "%s becomes %s." % [old, new])


## Adds lines after the one that ends at `offset`, with the file's own line endings. Of several
## that are added in one place, those of a lower rank come first.
func add_lines(offset: int, lines: PackedStringArray, rank: int = 0) -> void:
	var newline: String = "\r\n" if text.get_slice("\n", 0).ends_with("\r") else "\n"
	replace(offset, offset, newline + newline.join(lines), rank)


func note(kind: Note.Kind, offset: int, message: String) -> void:
	var entry: Note = Note.new()
	entry.kind = kind
	entry.path = path
	entry.offset = offset
	entry.text = message
	notes.append(entry)


func is_changed() -> bool:
	return not _edits.is_empty()


func converted_text() -> String:
	_edits.sort()
	var parts: PackedStringArray = []
	var copied: int = 0
	for edit: Array in _edits:
		parts.append(text.substr(copied, edit[0] - copied) + edit[4])
		copied = edit[1]
	return "".join(parts) + text.substr(copied)


## Puts the notes in the order of the text, and gives each its line before and after the edits.
func number_notes() -> void:
	notes.sort_custom(func(a: Note, b: Note) -> bool: return a.offset < b.offset)
	_edits.sort()
	var line: int = 1
	var counted: int = 0
	var added: int = 0
	var passed: int = 0
	for entry: Note in notes:
		line += text.substr(counted, entry.offset - counted).count("\n")
		counted = entry.offset
		while passed < _edits.size() and _edits[passed][1] <= entry.offset:
			var edit: Array = _edits[passed]
			added += edit[4].count("\n") - text.substr(edit[0], edit[1] - edit[0]).count("\n")
			passed += 1
		entry.line = line
		entry.converted_line = line + added


## The path of the file that a path or a UID in this text stands for. It is "" for an unknown UID.
func resolve(reference: String) -> String:
	if reference.begins_with("uid://"):
		var id: int = ResourceUID.text_to_id(reference)
		return ResourceUID.get_id_path(id) if ResourceUID.has_id(id) else ""
	if reference and reference.is_relative_path():
		return path.get_base_dir().path_join(reference).simplify_path()
	return reference
