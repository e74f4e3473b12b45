extends CenterContainer
## Lists the demos.


func _ready() -> void:
	var column: VBoxContainer = VBoxContainer.new()
	add_child(column)
	for demo: String in DirAccess.get_directories_at("res://demos"):
		var button: Button = Button.new()
		button.text = demo.capitalize()
		button.pressed.connect(
			get_tree().change_scene_to_file.bind("res://demos/%s/%s.tscn" % [demo, demo])
		)
		column.add_child(button)
