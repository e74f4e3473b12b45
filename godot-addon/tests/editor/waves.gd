extends Node3D
## A game that has a brain only while the file `wave.txt` exists.

var _definition: WayfoldBrainDefinition = WayfoldBrainDefinition.new()


func _ready() -> void:
	_definition.file = load("res://wave.json")


func _process(_delta: float) -> void:
	var is_on: bool = FileAccess.file_exists("res://wave.txt")
	if is_on and get_child_count() == 0:
		var brain: WayfoldBrain3D = WayfoldBrain3D.new()
		brain.definition = _definition
		add_child(brain)
	elif not is_on and get_child_count() > 0:
		get_child(0).queue_free()
