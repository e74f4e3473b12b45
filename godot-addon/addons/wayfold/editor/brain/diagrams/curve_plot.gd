@tool
extends Control
## One response curve of a formula. Dragging one of its points rewrites that number in the formula.

const BrainFile: GDScript = preload("../brain_file.gd")
const Edits: GDScript = preload("../edits.gd")
const References: GDScript = preload("../references.gd")
const Schema: GDScript = preload("../schema.gd")
const Style: GDScript = preload("../style.gd")
const HANDLE_RADIUS: float = 5.0

var _file: BrainFile
var _pointer: String
## Which of the formula's curves it is.
var _index: int
## The origin of its edits, so that it is not built again in the middle of a drag.
var _panel: Object
var _formula: String
var _curve: Dictionary
## The inputs and the outputs that it shows. They stay as they are during a drag.
var _range: Rect2
var _held: int = -1


func _init(file: BrainFile, pointer: String, index: int, panel: Object) -> void:
	_file = file
	_pointer = pointer
	_index = index
	_panel = panel
	custom_minimum_size = Vector2(Style.scaled(190.0), Style.scaled(150.0))
	clip_contents = true
	_read()


func get_handle(index: int) -> Vector2:
	return _to_screen(_curve.handles[index].point)


func _read() -> void:
	_formula = _file.value_at(_pointer)
	_curve = _file.document.get_curves(_formula)[_index]
	tooltip_text = _formula
	if _held < 0:
		_range = Rect2(_curve.points[0].x, 0.0, 1e-6, 1.0)
		for point: Vector2 in _curve.points:
			_range = _range.expand(point)
	queue_redraw()


func _argument(index: int) -> String:
	var span: Vector2i = _curve.arguments[index]
	return _formula.substr(span.x, span.y - span.x)


## The field, or if its formula does more with the curve, the function in it.
func _subject() -> String:
	var before: String = _formula.left(_curve.arguments[0].x).strip_edges().trim_suffix("(")
	var function: String = References.parts_of(before.strip_edges())[-1]
	var after: String = _formula.substr(_curve.arguments[-1].y).strip_edges()
	var field: String = BrainFile.key_of(_pointer)
	return field if before == function and after == ")" else "%s in %s" % [function, field]


func _frame() -> Rect2:
	var corner: Vector2 = Vector2(Style.scaled(28.0), Style.scaled(34.0))
	return Rect2(corner, size - corner - Vector2(Style.scaled(14.0), Style.scaled(44.0)))


func _to_screen(point: Vector2) -> Vector2:
	var share: Vector2 = (point - _range.position) / _range.size
	return _frame().position + _frame().size * Vector2(share.x, 1.0 - share.y)


func _write(text: String, middle: Vector2, color: Color) -> void:
	var font: Font = get_theme_default_font()
	var font_size: int = get_theme_default_font_size() - 1
	var width: float = font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size).x
	var start: Vector2 = (middle + Vector2(-width / 2.0, font_size / 3.0)).round().maxf(2.0)
	draw_string(font, start, text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size, color)


func _draw() -> void:
	var frame: Rect2 = _frame()
	var color: Color = Style.color_of("utility")
	var faint: Color = Style.text_color(0.6)
	var line: float = Style.scaled(16.0)
	draw_style_box(Style.box(Style.ground_color()), Rect2(Vector2.ZERO, size))
	var node_name: String = Schema.name_of(_file.value_at(BrainFile.parent_of(_pointer)))
	_write("%s: %s" % [node_name, _subject()], Vector2(size.x / 2, line), color)
	_write(_argument(0), Vector2(frame.get_center().x, size.y - 0.8 * line), Style.text_color())
	for quarter: int in 5:
		var left: Vector2 = frame.position + Vector2(0.0, frame.size.y * quarter / 4.0)
		draw_line(left, left + Vector2(frame.size.x, 0.0), Style.text_color(0.1))
	for output: float in [_range.position.y, _range.end.y]:
		var at: Vector2 = _to_screen(Vector2(_range.position.x, output)) - Vector2(line, 0.0)
		_write(Schema.plain(snappedf(output, 0.1)), at, faint)
	var points: PackedVector2Array = Array(_curve.points).map(_to_screen)
	for index: int in points.size() - 1:
		var feet: Array = [points[index + 1].x, points[index].x].map(
			func(x: float) -> Vector2: return Vector2(x, frame.end.y)
		)
		draw_primitive([points[index], points[index + 1]] + feet, [Color(color, 0.12)], [])
	draw_polyline(points, color, Style.scaled(1.6), true)
	for index: int in _curve.handles.size():
		var at: Vector2 = get_handle(index)
		var foot: Vector2 = Vector2(at.x, frame.end.y)
		draw_dashed_line(at, foot, Style.text_color(0.3), -1.0, 3.0)
		_write(_argument(_curve.handles[index].argument), foot + Vector2(0.0, 0.9 * line), faint)
		draw_circle(
			at, Style.scaled(HANDLE_RADIUS), Style.text_color(), _is_free(index), -1.0, true
		)


## Whether a handle is placed by a plain number. One that a key places cannot be dragged.
func _is_free(index: int) -> bool:
	return _argument(_curve.handles[index].argument).is_valid_float()


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and _held >= 0:
		_drag(event.position)
	elif event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		_held = -1
		_file.end_gesture()
		for index: int in _curve.handles.size() if event.pressed else 0:
			var reach: float = 2.5 * Style.scaled(HANDLE_RADIUS)
			if get_handle(index).distance_to(event.position) < reach and _is_free(index):
				_held = index
		_read()


func _drag(at: Vector2) -> void:
	var share: Vector2 = ((at - _frame().position) / _frame().size).clamp(Vector2.ZERO, Vector2.ONE)
	var point: Vector2 = _range.position + _range.size * Vector2(share.x, 1.0 - share.y)
	var handle: Dictionary = _curve.handles[_held]
	var formula: String = _formula
	if handle.has_output:
		# The inputs of a curve must rise.
		if _held > 0:
			point.x = maxf(point.x, _curve.handles[_held - 1].point.x)
		if _held + 1 < _curve.handles.size():
			point.x = minf(point.x, _curve.handles[_held + 1].point.x)
		formula = _with(formula, handle.argument + 1, point.y, _range.size.y)
	formula = _with(formula, handle.argument, point.x, _range.size.x)
	_file.edit(Edits.put.bind(_file, _pointer, JSON.stringify(formula)), _panel, _pointer + "#drag")
	_read()


## The formula with a number, rounded to about a hundredth of `extent`, as one of its arguments.
func _with(formula: String, argument: int, number: float, extent: float) -> String:
	if not _argument(argument).is_valid_float():
		return formula
	var decimals: int = maxi(0, 2 - roundi(log(extent) / log(10.0)))
	var span: Vector2i = _curve.arguments[argument]
	var text: String = String.num(number, decimals).trim_suffix(".0")
	return formula.left(span.x) + text + formula.substr(span.y)
