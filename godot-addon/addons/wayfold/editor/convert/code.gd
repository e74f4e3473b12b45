@tool
extends "source.gd"
## A script, in GDScript or C#, with its code told from its comments, strings and node paths.

const _GDSCRIPT: String = (
	r"(?s)#[^\n]*+"
	+ r"|(?<quote>\x22{3}|'{3}|\x22|')(?<string>(?:\\.|(?!\k<quote>).)*+)\k<quote>"
	+ r"|(?:\$|(?<![\w)\]])%(?=[^\W\d]))"
	+ r"(?<path>[\w%\x{80}-\x{10ffff}]++(?:/[\w%\x{80}-\x{10ffff}]++)*+)"
)
const _C_SHARP: String = r'(?s)//[^\n]*+|/\*.*?\*/|"(?<string>(?:\\.|[^"\n])*+)"'

## As long as the text, with spaces in place of comments. A string keeps its quotes and a node path
## its first sign; the rest of each is "~".
var code: String
## The matches of its strings, whose contents are the group "string".
var strings: Array[RegExMatch] = []


func _init(file_path: String = "", contents: String = "") -> void:
	super(file_path, contents)
	var parts: PackedStringArray = []
	var copied: int = 0
	for found: RegExMatch in (
		RegEx.create_from_string(_C_SHARP if is_c_sharp() else _GDSCRIPT).search_all(text)
	):
		var group: String = "path" if found.get_string("path") else "string"
		var is_comment: bool = found.get_start(group) < 0
		var start: int = found.get_start(0) if is_comment else found.get_start(group)
		var end: int = found.get_end(0) if is_comment else found.get_end(group)
		parts.append(text.substr(copied, start - copied))
		parts.append((" " if is_comment else "~").repeat(end - start))
		copied = end
		if group == "string" and not is_comment:
			strings.append(found)
	code = "".join(parts) + text.substr(copied)


func is_c_sharp() -> bool:
	return path.get_extension() == "cs"


## The matches of a pattern in the code. "^" is the start of any line.
func find(pattern: String) -> Array[RegExMatch]:
	return RegEx.create_from_string("(?m)" + pattern).search_all(code)


## What the text has where a group was found in the code.
func written(found: RegExMatch, group: String) -> String:
	return text.substr(found.get_start(group), found.get_end(group) - found.get_start(group))


## The code that leads up to a match, as far back as a statement is likely to reach.
func before(found: RegExMatch) -> String:
	var length: int = mini(found.get_start(), 200)
	return code.substr(found.get_start() - length, length)


## Keeps a range that has been dealt with from being found again.
func strike_out(start: int, end: int) -> void:
	code = code.left(start) + " ".repeat(end - start) + code.substr(end)


## Its `class_name`, or "".
func global_name() -> String:
	var found: Array[RegExMatch] = find(r"\bclass_name\s+(\w+)")
	return found[0].get_string(1) if found else ""


## The name of the class that it extends, or the path of the script.
func base() -> String:
	var start: String = r"^(?:@\w+(?:\(.*?\))?[ \t]+|class_name[ \t]+\w+[ \t]+)*"
	for found: RegExMatch in find(start + r"extends\s+(?:(?<name>\w+)|.(?<path>~+))"):
		return (
			found.get_string("name")
			if found.get_string("name")
			else resolve(written(found, "path"))
		)
	return ""
