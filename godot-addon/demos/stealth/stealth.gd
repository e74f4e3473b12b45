extends Node3D
## A guard with a brain and a sensor. The thief plays itself until the first click.

## Where the thief throws its stone and then goes, when it plays itself.
const DECOY: Vector3 = Vector3(7, 0, -2)
const LOOT: Vector3 = Vector3(13, 0, 2)

var _is_played: bool = false
var _has_searched: bool = false

@onready var _sensor: WayfoldSensor3D = $Guard/Sensor
@onready var _brain: WayfoldBrain3D = $Guard/Brain
@onready var _thief: WayfoldAgent3D = $Thief/Agent
@onready var _hideout: Vector3 = $Thief.position


func _ready() -> void:
	$Guard.caught.connect(_on_caught)
	var timer: Timer = Timer.new()
	timer.timeout.connect(_play_itself)
	add_child(timer)
	await $Surface.bake_finished
	timer.start(2.0)


func _physics_process(_delta: float) -> void:
	$Screen/Awareness.value = _sensor.get_awareness($Thief)
	_has_searched = _has_searched or _brain.is_running("search")


func _unhandled_input(event: InputEvent) -> void:
	if not (event is InputEventMouseButton and event.pressed):
		return
	var camera: Camera3D = $Camera
	var place: Variant = Plane(Vector3.UP).intersects_ray(
		camera.project_ray_origin(event.position), camera.project_ray_normal(event.position)
	)
	if place == null:
		return
	_is_played = true
	if event.button_index == MOUSE_BUTTON_LEFT:
		_thief.target_position = place
	elif event.button_index == MOUSE_BUTTON_RIGHT:
		$Stone.play_at(place)


func has_shown_itself() -> bool:
	return _has_searched and _brain.is_running("chase")


func _play_itself() -> void:
	if not _is_played and $Thief.position.distance_to(_hideout) < 1.0:
		$Stone.play_at(DECOY)
		_thief.target_position = LOOT


func _on_caught(thief: Node3D) -> void:
	_thief.cancel()
	_thief.warp(_hideout)
	_sensor.forget(thief)
