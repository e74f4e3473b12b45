extends Node3D
## The first game of the manual, with a proof that its agent got there.

const GOAL: Vector3 = Vector3(6, 0, 0)

@onready var _agent: WayfoldAgent3D = $Walker/Agent


func _ready() -> void:
	_agent.target_position = GOAL
	await $Surface.bake_finished
	await get_tree().create_timer(8.0).timeout
	if _agent.is_target_reached() and $Walker.position.distance_to(GOAL) < 1.01:
		printerr(
			"The agent arrived in a %s build" % ("debug" if OS.is_debug_build() else "release")
		)
	get_tree().quit()
