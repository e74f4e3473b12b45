extends Node
## A game with more brains than the debugger lists.


func _ready() -> void:
	var definition: WayfoldBrainDefinition = WayfoldBrainDefinition.new()
	definition.text = '{ "root": { "wait": "forever" } }'
	for index: int in 300:
		var character: Node3D = Node3D.new()
		var brain: WayfoldBrain3D = WayfoldBrain3D.new()
		character.name = "Extra%d" % index
		brain.definition = definition
		character.add_child(brain)
		add_child(character)
