@tool
extends CodeEdit
## The text of the file. It is the only view of one whose JSON is broken.

const BrainFile: GDScript = preload("brain_file.gd")
const Style: GDScript = preload("style.gd")

var _file: BrainFile
## The text as it was last shown or typed.
var _known: String = ""


func _init() -> void:
	gutters_draw_line_numbers = true
	indent_automatic = true
	indent_use_spaces = true
	indent_size = 2
	var colors: CodeHighlighter = CodeHighlighter.new()
	colors.number_color = Style.legible(Style.MOVEMENT)
	colors.symbol_color = Style.text_color(0.6)
	colors.add_color_region('"', '"', Style.legible(Style.GUARD))
	colors.add_color_region("//", "", Style.text_color(0.5), true)
	colors.add_color_region("/*", "*/", Style.text_color(0.5))
	syntax_highlighter = colors
	text_changed.connect(_on_text_changed)
	focus_exited.connect(func() -> void: _file.end_gesture())


func show_file(file: BrainFile) -> void:
	_file = file
	editable = file.unreadable == ""
	var wanted: String = file.document.get_text().replace("\r\n", "\n").replace("\r", "\n")
	if wanted != text:
		text = wanted
		clear_undo_history()
	_known = text
	for line: int in get_line_count():
		set_line_background_color(line, Color.TRANSPARENT)
	for fault: Dictionary in file.diagnostics:
		if fault.line > 0 and fault.line <= get_line_count():
			set_line_background_color(
				fault.line - 1, Color(Style.editor_color(&"error_color"), 0.2)
			)


func show_place(line: int, column: int) -> void:
	set_caret_line(maxi(line - 1, 0))
	set_caret_column(maxi(column - 1, 0))
	grab_focus()


func _on_text_changed() -> void:
	if text != _known:
		var line_end: String = "\r\n" if "\r\n" in _file.document.get_text() else "\n"
		_file.edit(_file.document.set_text.bind(text.replace("\n", line_end)), self, "text")
