@tool
extends "res://tests/suite.gd"
## Works the editor with the mouse and the keys, which needs a screen.


func settle() -> void:
	for frame: int in 3:
		await get_tree().process_frame


func press_at(point: Vector2, is_down: bool, button: MouseButton = MOUSE_BUTTON_LEFT) -> void:
	var event: InputEventMouseButton = InputEventMouseButton.new()
	event.position = point
	event.global_position = point
	event.button_index = button
	event.pressed = is_down
	get_viewport().push_input(event)


func move_to(point: Vector2, from: Vector2, is_dragging: bool) -> void:
	var event: InputEventMouseMotion = InputEventMouseMotion.new()
	event.position = point
	event.global_position = point
	event.relative = point - from
	event.button_mask = MOUSE_BUTTON_MASK_LEFT if is_dragging else 0
	get_viewport().push_input(event)


func click_at(point: Vector2) -> void:
	move_to(point, point, false)
	press_at(point, true)
	press_at(point, false)
	await settle()


## The middle of a control, once that has been scrolled into view.
func middle_of(control: Control) -> Vector2:
	var holder: Node = control
	while holder != null and not holder is ScrollContainer:
		holder = holder.get_parent()
	if holder != null:
		holder.ensure_control_visible(control)
		await settle()
	return control.get_global_rect().get_center()


func click(control: Control) -> void:
	await click_at(await middle_of(control))


func drag(from: Vector2, to: Vector2) -> void:
	move_to(from, from, false)
	press_at(from, true)
	for step: int in 4:
		move_to(from.lerp(to, (step + 1) / 4.0), from.lerp(to, step / 4.0), true)
	# Godot asks the real pointer where a drop is.
	get_viewport().warp_mouse(to)
	move_to(to, to, true)
	press_at(to, false)
	await settle()


func press_key(key: Key, has_control: bool = false, letter: int = 0) -> void:
	for is_down: bool in [true, false]:
		var event: InputEventKey = InputEventKey.new()
		event.keycode = key
		event.unicode = letter
		event.ctrl_pressed = has_control
		event.pressed = is_down
		get_viewport().push_input(event)


## Replaces the text of the field that has the focus.
func type(text: String) -> void:
	press_key(KEY_A, true)
	press_key(KEY_BACKSPACE)
	for letter: String in text:
		press_key(KEY_NONE, false, letter.unicode_at(0))
	await settle()


func choose(button: MenuButton, entry: String) -> void:
	var menu: PopupMenu = button.get_popup()
	button.about_to_popup.emit()
	var entries: Array = range(menu.item_count).map(menu.get_item_text)
	if check(entry in entries, "the menu has %s" % entry):
		menu.index_pressed.emit(entries.find(entry))
	await settle()


## The first button under a node with this text or tooltip.
func button_in(parent: Node, text: String) -> Button:
	for button: Button in parent.find_children("*", "Button", true, false):
		if text in [button.text, button.tooltip_text]:
			return button
	return null


## A point of a tree's row. `height` goes from 0 at its top to 1.
func point_in(item: TreeItem, height: float = 0.5) -> Vector2:
	var area: Rect2 = item.get_tree().get_item_area_rect(item)
	return item.get_tree().global_position + area.position + area.size * Vector2(0.5, height)


func save_picture(path: String, area: Rect2) -> void:
	get_viewport().warp_mouse(Vector2.ONE)
	move_to(Vector2.ONE, Vector2.ONE, false)
	RenderingServer.render_loop_enabled = true
	await settle()
	RenderingServer.force_draw()
	var picture: Image = get_window().get_texture().get_image().get_region(area)
	RenderingServer.render_loop_enabled = false
	picture.convert(Image.FORMAT_RGB8)
	check_equal(picture.save_png(path), OK, "saving the picture")
