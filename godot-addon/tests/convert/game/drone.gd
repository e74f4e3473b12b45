extends NavigationAgent3D
## Needs edits by hand, and shares no file with the level.


func _ready() -> void:
	print(NavigationServer3D.map_get_agents(get_navigation_map()).size())


func hover() -> void:
	NavigationServer3D.agent_set_paused(get_rid(), true)
