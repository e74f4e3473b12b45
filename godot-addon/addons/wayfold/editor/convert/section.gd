@tool
extends RefCounted
## A heading in a `.tscn` or `.tres` file, such as `[node ...]`, with the properties under it.


## A value as it is written, and where.
class Field:
	var text: String
	## Where its name starts.
	var name_start: int
	var start: int
	var end: int

	func _init(found: RegExMatch = null, shift: int = 0) -> void:
		if found:
			text = found.get_string("value").strip_edges()
			name_start = shift + found.get_start("name")
			start = shift + found.get_start("value")
			end = start + text.length()

	## The contents of a string, or the id in a reference such as `ExtResource("1")`.
	func string() -> String:
		var quote: int = text.find('"')
		if quote < 0:
			return text.get_slice("(", 1).trim_suffix(")").strip_edges()
		return str_to_var(text.substr(quote, text.rfind('"') - quote + 1))


const _STRING: String = r'"(?:[^"\\]++|\\.)*+"'
## Brackets with all that is in them, over any number of lines.
const _GROUP: String = (
	r"(?(DEFINE)(?<group>[\[{(](?:" + _STRING + r'|[^"\[\]{}()]++|(?&group))*+[\]})]))'
)
const _HEADING: String = r"\[(?<tag>\w+)(?<fields>(?:" + _STRING + r'|[^"\[\](]++|(?&group))*+)\]'
const _VALUE: String = "(?<value>(?:" + _STRING + r'|[^"\[{(\r\n;]++|(?&group))++)'
const _PROPERTY: String = "(?<name>" + _STRING + r'|[^\s="\[]++)[ \t]*=[ \t]*' + _VALUE
const _STATEMENT: String = r"(?s)\G\s*+(?:;[^\n]*+|" + _HEADING + "|" + _PROPERTY + ")" + _GROUP
const _ATTRIBUTE: String = (
	r"(?s)(?<name>\w+)\s*=\s*(?<value>" + _STRING + r"|\w*(?&group)|\S+)" + _GROUP
)

var tag: String
var start: int
var heading_end: int
## Where its last property ends.
var end: int
## The fields in the heading, by name.
var attributes: Dictionary = {}
## The fields under the heading, by name.
var properties: Dictionary = {}


## Adds the sections of `text` to `sections`. Returns where it cannot read on, or -1 if it read all.
static func parse(text: String, sections: Array) -> int:
	var statement: RegEx = RegEx.create_from_string(_STATEMENT)
	var attribute_pattern: RegEx = RegEx.create_from_string(_ATTRIBUTE)
	var offset: int = 0
	var found: RegExMatch = statement.search(text)
	while found:
		if found.get_string("tag"):
			sections.append(new())
			sections[-1]._read_heading(found, attribute_pattern)
		elif found.get_string("name"):
			if sections.is_empty():
				break
			var field: Field = Field.new(found)
			sections[-1].properties[found.get_string("name")] = field
			sections[-1].end = field.end
		offset = found.get_end()
		found = statement.search(text, offset)
	var rest: String = text.substr(offset).strip_edges(true, false)
	return text.length() - rest.length() if rest else -1


## The contents of a field of the heading, or "" if there is none.
func attribute(name: String) -> String:
	return attributes[name].string() if name in attributes else ""


## For a node: its path from the scene's root, which is ".".
func node_path() -> String:
	var parent: String = attribute("parent")
	return parent.path_join(attribute("name")).trim_prefix("./") if parent else "."


func _read_heading(found: RegExMatch, attribute_pattern: RegEx) -> void:
	tag = found.get_string("tag")
	start = found.get_start("tag") - 1
	heading_end = found.get_end()
	end = heading_end
	for pair: RegExMatch in attribute_pattern.search_all(found.get_string("fields")):
		attributes[pair.get_string("name")] = Field.new(pair, found.get_start("fields"))
