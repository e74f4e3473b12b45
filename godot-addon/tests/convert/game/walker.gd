class_name Walker
extends Node3D

@export var agent: NavigationAgent3D
@export var goal: Vector3

var is_finished: bool = false


func _physics_process(_delta: float) -> void:
	if not agent.is_navigation_finished():
		agent.velocity = global_position.direction_to(agent.get_next_path_position()) * 6.0


func start() -> void:
	($NavigationAgent3D as NavigationAgent3D).target_position = goal


func _on_velocity_computed(safe_velocity: Vector3) -> void:
	if not is_finished:
		global_position += safe_velocity * get_physics_process_delta_time()


func _on_navigation_finished() -> void:
	is_finished = true
