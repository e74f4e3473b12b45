extends Node3D
## The one thing that guard.json leaves to the game.

signal caught(thief: Node3D)


func _action_grab(action: WayfoldAction) -> void:
	var lean: Tween = create_tween()
	lean.tween_property($Mesh, ^"rotation:x", -0.5, 0.4)
	# The brain cancels the grab if the thief gets out of reach meanwhile.
	if await action.wait(0.4):
		caught.emit(action.get_subject().get_parent())
	lean.kill()
	$Mesh.rotation.x = 0.0
