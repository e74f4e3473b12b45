@tool
extends Control
## Boxes joined by labelled arrows. It lays them out itself, so the file holds no positions.

signal chosen(pointer: String)
signal linked(from: String, to: String)

const Style: GDScript = preload("../style.gd")
const BOX_HEIGHT: float = 34.0
const MAX_TEXT_WIDTH: float = 230.0
const DOT_RADIUS: float = 5.0
## How far an arrow bows out, as a share of its length, so that one back runs beside it.
const BOW: float = 0.09
const SEGMENTS: int = 160

## Each has a `pointer`, `title`, `kind`, `is_selected` and `is_faulty`.
var _boxes: Array[Dictionary] = []
## Each has the indices `from` and `to`, and a `text`.
var _links: Array[Dictionary] = []
var _is_machine: bool = false
## The middle of each box, from 0 to 1 on both axes.
var _places: PackedVector2Array = []
## What was last laid out. While it stays the same, so do boxes that were dragged.
var _shape: String = ""
var _held: int = -1
var _is_linking: bool = false
var _mouse: Vector2


func _init() -> void:
	clip_contents = true


func show_graph(
	subject: String, boxes: Array[Dictionary], links: Array[Dictionary], is_machine: bool
) -> void:
	_boxes = boxes
	_links = links
	_is_machine = is_machine
	var shape: String = str([subject, boxes.size(), 0 if is_machine else links.size()])
	if shape != _shape:
		_shape = shape
		_places = _ring() if is_machine else _layers()
	queue_redraw()


func get_box_rect(index: int) -> Rect2:
	var width: float = _line(_boxes[index].title, 0).get_size().x + Style.scaled(50.0)
	var extent: Vector2 = Vector2(width, Style.scaled(BOX_HEIGHT))
	var room: Rect2 = _room()
	var middle: Vector2 = room.position + room.size * _places[index]
	middle.x = clampf(middle.x, width / 2.0 + 8.0, maxf(size.x - width / 2.0 - 8.0, width))
	return Rect2((middle - extent / 2.0).round(), extent)


func get_dot(index: int) -> Vector2:
	return get_box_rect(index).end - Vector2(0.0, Style.scaled(BOX_HEIGHT) / 2.0)


func _room() -> Rect2:
	var margin: Vector2 = Vector2(Style.scaled(100.0), Style.scaled(48.0)).min(size / 4.0)
	return Rect2(margin, size - 2.0 * margin)


## On a ring no arrow has to pass through a box.
func _ring() -> PackedVector2Array:
	var places: PackedVector2Array = []
	for index: int in _boxes.size():
		places.append(Vector2.from_angle(PI + TAU * index / _boxes.size()))
	var bounds: Rect2 = Rect2(Vector2.LEFT, Vector2.ZERO)
	for place: Vector2 in places:
		bounds = bounds.expand(place)
	for index: int in places.size():
		places[index] = (places[index] - bounds.get_center()) / bounds.size.maxf(1.0)
		places[index] += Vector2(0.5, 0.5)
	return places


## A box is as far to the right as the longest chain of arrows that leads to it.
func _layers() -> PackedVector2Array:
	var depths: Array = _boxes.map(func(_box: Dictionary) -> int: return 0)
	for _round: int in _boxes.size():
		for link: Dictionary in _links:
			depths[link.to] = maxi(depths[link.to], depths[link.from] + 1)
	if depths.is_empty() or depths.max() >= _boxes.size():
		return _ring()
	var places: PackedVector2Array = []
	for index: int in depths.size():
		var count: int = depths.count(depths[index])
		var row: int = depths.slice(0, index).count(depths[index])
		var x: float = 0.5 if depths.max() == 0 else float(depths[index]) / depths.max()
		# A chain goes up and down, which leaves room for its labels.
		var lone: float = 0.5 if depths.max() < 2 else 0.25 + 0.5 * (depths[index] % 2)
		places.append(Vector2(x, lone if count == 1 else float(row) / (count - 1)))
	return places


func _line(text: String, shrink: int) -> TextLine:
	var line: TextLine = TextLine.new()
	line.add_string(text, get_theme_default_font(), get_theme_default_font_size() - shrink)
	line.width = Style.scaled(MAX_TEXT_WIDTH)
	line.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	return line


func _draw() -> void:
	var ground: Color = Style.ground_color()
	draw_style_box(Style.box(ground), Rect2(Vector2.ZERO, size))
	var arrows: Array = _links.map(_draw_link)
	var taken: Array = range(_boxes.size()).map(
		func(index: int) -> Rect2: return get_box_rect(index).grow(Style.scaled(DOT_RADIUS))
	)
	for index: int in _links.size():
		var line: TextLine = _line(_links[index].text, 1)
		var area: Rect2 = _place_label(arrows[index], line.get_size(), taken)
		taken.append(area)
		draw_style_box(Style.box(ground), area.grow_individual(4.0, 0.0, 4.0, 0.0))
		line.draw(get_canvas_item(), area.position, Style.legible(Style.GUARD))
	for index: int in _boxes.size():
		_draw_box(index, ground)
	if _is_linking:
		draw_dashed_line(get_dot(_held), _mouse, Style.color_of("machine"), 2.0, 6.0)


func _draw_box(index: int, ground: Color) -> void:
	var box: Dictionary = _boxes[index]
	var area: Rect2 = get_box_rect(index)
	var color: Color = Style.color_of(box.kind)
	if box.is_faulty:
		color = Style.editor_color(&"error_color")
	var fill: Color = ground.lerp(color, 0.35 if box.is_selected else 0.12)
	draw_style_box(Style.box(fill, Color(color, 1.0 if box.is_selected else 0.6), 8.0), area)
	var left: Vector2 = Vector2(area.position.x, area.get_center().y)
	var icon: Texture2D = Style.icon_of(box.kind)
	draw_texture(icon, left + Vector2(Style.scaled(10.0), -icon.get_height() / 2.0))
	var line: TextLine = _line(box.title, 0)
	var corner: Vector2 = left + Vector2(Style.scaled(33.0), -floorf(line.get_size().y / 2.0))
	line.draw(get_canvas_item(), corner, Style.text_color())
	if _is_machine:
		draw_circle(get_dot(index), Style.scaled(DOT_RADIUS), color, true, -1.0, true)
	if _is_machine and index == 0:
		var start: Vector2 = left - Vector2(Style.scaled(24.0), 0.0)
		draw_circle(start, Style.scaled(4.0), Style.text_color(), true, -1.0, true)
		_draw_arrow([start, left], Style.text_color())


## Beside the arrow, on the side that it bows to, and as near to its middle as there is room.
func _place_label(arrow: PackedVector2Array, extent: Vector2, taken: Array) -> Rect2:
	var side: Vector2 = arrow[0].direction_to(arrow[-1]).orthogonal()
	var shift: Vector2 = side * (side.abs().dot(extent / 2.0) + Style.scaled(4.0))
	var areas: Array[Rect2] = []
	for share: float in [0.5, 0.35, 0.65, 0.2, 0.8]:
		var corner: Vector2 = arrow[int(arrow.size() * share)] + shift - extent / 2.0
		areas.append(Rect2(corner.min(size - extent).maxf(0.0).round(), extent))
		if not taken.any(func(other: Rect2) -> bool: return other.intersects(areas[-1])):
			return areas[-1]
	return areas[0]


## Returns the points of its arrow.
func _draw_link(link: Dictionary) -> PackedVector2Array:
	var from: Rect2 = get_box_rect(link.from).grow(2.0)
	var to: Rect2 = get_box_rect(link.to).grow(4.0)
	var along: Vector2 = to.get_center() - from.get_center()
	var is_answered: bool = _links.any(
		func(other: Dictionary) -> bool: return other.from == link.to and other.to == link.from
	)
	var bow: Vector2 = along.orthogonal() * (BOW if is_answered else BOW / 4.0)
	var controls: Array[Vector2] = [along / 3.0 + bow, along * 2.0 / 3.0 + bow]
	if link.from == link.to:
		var rise: float = Style.scaled(60.0) * signf(0.51 - _places[link.to].y)
		controls = [Vector2(-60.0, rise), Vector2(60.0, rise)]
	var points: PackedVector2Array = []
	for step: int in SEGMENTS + 1:
		var share: float = float(step) / SEGMENTS
		var point: Vector2 = Vector2.ZERO.bezier_interpolate(controls[0], controls[1], along, share)
		point += from.get_center()
		if not (from.has_point(point) or to.has_point(point)):
			points.append(point)
	if points.size() < 2:
		return [from.get_center()]
	_draw_arrow(points, Style.text_color(0.9 if _boxes[link.from].is_selected else 0.45))
	return points


func _draw_arrow(points: PackedVector2Array, color: Color) -> void:
	var back: Vector2 = points[-1].direction_to(points[-2]) * Style.scaled(10.0)
	draw_polyline(points, color, Style.scaled(1.2), true)
	var head: Array = [points[-1], points[-1] + back.rotated(0.4), points[-1] + back.rotated(-0.4)]
	draw_colored_polygon(head, Color(color, 1.0))


func _box_at(at: Vector2) -> int:
	for index: int in _boxes.size():
		if get_box_rect(index).grow(Style.scaled(DOT_RADIUS)).has_point(at):
			return index
	return -1


func _get_tooltip(at: Vector2) -> String:
	var lines: PackedStringArray = []
	for link: Dictionary in _links:
		if link.from == _box_at(at):
			lines.append("→ %s: %s" % [_boxes[link.to].title, link.text])
	return "\n".join(lines)


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and _held >= 0:
		_mouse = event.position
		if not _is_linking:
			var place: Vector2 = _places[_held] + event.relative / _room().size
			_places[_held] = place.clamp(Vector2.ZERO, Vector2.ONE)
		queue_redraw()
	if not (event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT):
		return
	var under: int = _box_at(event.position)
	_mouse = event.position
	if not event.pressed and under >= 0 and _held >= 0:
		if not _is_linking:
			chosen.emit(_boxes[under].pointer)
		elif under != _held:
			linked.emit(_boxes[_held].pointer, _boxes[under].pointer)
	_held = under if event.pressed else -1
	var reach: float = 2.5 * Style.scaled(DOT_RADIUS)
	_is_linking = _held >= 0 and _is_machine and get_dot(_held).distance_to(_mouse) < reach
	queue_redraw()
