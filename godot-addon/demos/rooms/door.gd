extends Node3D
## Sinks while a walker is near. Its obstacle closes the way at any other time.

const REACH: float = 2.5
const DEPTH: float = 2.0
const SPEED: float = 4.0

@onready var _leaf: AnimatableBody3D = $Leaf


func _physics_process(delta: float) -> void:
	var is_near: Callable = func(walker: Node3D) -> bool:
		return walker.global_position.distance_to(global_position) < REACH
	var is_open: bool = get_tree().get_nodes_in_group(&"walkers").any(is_near)
	_leaf.position.y = move_toward(_leaf.position.y, -DEPTH if is_open else 0.0, SPEED * delta)
	$Obstacle.enabled = _leaf.position.y > -DEPTH
