extends Node
## Does a brain's actions, and writes down what happens.

var diary: Array[String] = []
var pose: WeakRef


func _action_shout(action: WayfoldAction) -> void:
	diary.append("shout %s" % action.text)


func _action_refuse() -> bool:
	diary.append("refuse")
	return false


func _action_swing(action: WayfoldAction) -> bool:
	diary.append("wind up")
	action.cancelled.connect(func() -> void: diary.append("cancelled"))
	if not await action.wait(0.5):
		diary.append("broke off")
		return true
	diary.append("hit")
	await get_tree().physics_frame
	return action.number > 0.0


func _action_pose(action: WayfoldAction) -> void:
	pose = weakref(action)
	var animation: AnimationPlayer = AnimationPlayer.new()
	add_child(animation)
	await animation.animation_finished


func _action_vanish() -> void:
	queue_free()
	get_parent().remove_child(self)
