extends Node3D
## Walkers go through rooms and doors, and up a lift. Click to send them somewhere.
##
## Each room is an instanced region, and joins the next with no bake. The walkers are character
## bodies with no script: their agents have `move_body`.

const FAR_ROOM: Vector3 = Vector3(13, 4, 0)

@onready var _walkers: Array[Node] = $Walkers.get_children()
@onready var _camera: Camera3D = $Camera


func _ready() -> void:
	_send(FAR_ROOM)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.is_pressed():
		var from: Vector3 = _camera.project_ray_origin(event.position)
		var to: Vector3 = from + _camera.project_ray_normal(event.position) * _camera.far
		_send(WayfoldServer3D.map_get_closest_point_to_segment(RID(), from, to))


## Whether a walker has gone through both doors and up the lift.
func has_shown_itself() -> bool:
	return _walkers.any(func(walker: Node3D) -> bool: return walker.position.x > 11.0)


func _send(target: Vector3) -> void:
	for walker: Node in _walkers:
		walker.get_node("Agent").target_position = target
