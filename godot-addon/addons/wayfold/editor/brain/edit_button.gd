@tool
extends EditorInspectorPlugin
## Puts a button that leads to the Brains screen above a brain node's properties.

signal pressed(brain: Node)

const Style: GDScript = preload("style.gd")


func _can_handle(object: Object) -> bool:
	return object is WayfoldBrain2D or object is WayfoldBrain3D


func _parse_begin(object: Object) -> void:
	var button: Button = Button.new()
	button.text = "Edit Brain"
	button.icon = Style.icon_of("selector")
	button.pressed.connect(pressed.emit.bind(object), CONNECT_DEFERRED)
	add_custom_control(button)
