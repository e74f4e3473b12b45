extends Node3D
## Hunters chase a runner through three storeys. Click to send the runner somewhere.
##
## The hunters have no script: their agents have `move_parent` and a `chase_target`.

const REFUGES: Array[Vector3] = [Vector3(-9, 8, -9), Vector3(10, 0, 9), Vector3(8, 4, -8)]

var _refuge: int = 0
var _has_been_on_top: bool = false

@onready var _runner: WayfoldAgent3D = $Runner/Agent
@onready var _camera: Camera3D = $Camera


func _ready() -> void:
	_runner.target_position = REFUGES[0]
	_runner.navigation_finished.connect(_run_on)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.is_pressed():
		var from: Vector3 = _camera.project_ray_origin(event.position)
		var to: Vector3 = from + _camera.project_ray_normal(event.position) * _camera.far
		var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(from, to)
		var hit: Dictionary = get_world_3d().direct_space_state.intersect_ray(ray)
		if hit:
			_runner.target_position = hit.position


## Whether the runner has been on the top storey, and a hunter has followed it upstairs.
func has_shown_itself() -> bool:
	var is_upstairs: Callable = func(hunter: Node3D) -> bool: return hunter.position.y > 5.0
	return _has_been_on_top and $Hunters.get_children().any(is_upstairs)


func _run_on() -> void:
	_has_been_on_top = _has_been_on_top or $Runner.position.y > 7.9
	_refuge = (_refuge + 1) % REFUGES.size()
	_runner.target_position = REFUGES[_refuge]
