@tool
extends RefCounted
## One line of a conversion's report.

enum Kind {
	## The game will not work as before until someone edits this.
	BY_HAND,
	## It works, but not quite as before.
	TO_CHECK,
	CONVERTED,
}

const HEADINGS: Array[String] = ["To do by hand", "To check", "Converted"]

var kind: Kind
var path: String
var text: String
## Characters from the start of the file, before the conversion.
var offset: int
## From 1, in the file as it is before the conversion. It is 0 in a binary file.
var line: int
## The same place in the converted file.
var converted_line: int


func place(is_converted: bool) -> String:
	return "%s:%d" % [path, converted_line if is_converted else line] if line else path
