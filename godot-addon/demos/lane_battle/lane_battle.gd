extends Node2D
## Two armies of 5,000 follow flow fields down three lanes. A click builds or razes a tower.

const Army: GDScript = preload("army.gd")
const TOWER: PackedScene = preload("tower.tscn")
const TOWER_REACH: float = 70.0

@onready var _blue: Army = $Grid/Blue
@onready var _red: Army = $Grid/Red


func _ready() -> void:
	await $Surface.bake_finished
	_blue.muster($Grid, _red)
	_red.muster($Grid, _blue)


func _process(_delta: float) -> void:
	$Screen/Status.text = (
		"%d units, %d fallen. Click to build or raze a tower."
		% [_blue.swarm.get_count() + _red.swarm.get_count(), _blue.fallen + _red.fallen]
	)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_LEFT:
		_toggle_tower(get_global_mouse_position())


func has_shown_itself() -> bool:
	var is_full: bool = _blue.swarm.get_count() + _red.swarm.get_count() == 2 * Army.STRENGTH
	return is_full and mini(_blue.fallen, _red.fallen) >= 250


func _toggle_tower(place: Vector2) -> void:
	for tower: Node2D in $Grid/Towers.get_children():
		if tower.global_position.distance_to(place) < TOWER_REACH:
			tower.queue_free()
			return
	var tower: Node2D = TOWER.instantiate()
	tower.position = $Grid/Towers.to_local(place)
	$Grid/Towers.add_child(tower)
