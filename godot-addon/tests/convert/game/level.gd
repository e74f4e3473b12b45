extends Node3D
## Sends everyone on their way, and says whether each ends where Godot's navigation takes them.

## The thief has no key, and gets only as far as the vault's door.
const ENDS: Dictionary = {
	"Jumper": Vector3(26, 0, 0), "Thief": Vector3(9, 0, 5), "Keyholder": Vector3(12, 0, 12)
}


func _ready() -> void:
	for cell: Vector2i in [Vector2i(0, 0), Vector2i(1, 0), Vector2i(1, 1), Vector2i(1, 2)]:
		$Minimap.set_cell(cell, 0, Vector2i.ZERO)
	var deadline: int = Time.get_ticks_msec() + 60_000
	while not _is_mapped() and Time.get_ticks_msec() < deadline:
		await get_tree().physics_frame
	get_tree().call_group("walkers", "start")
	await get_tree().create_timer(15.0, true, true).timeout
	var is_right: bool = _is_mapped() and get_tree().get_nodes_in_group("agents").size() == 3
	for walker: Walker in get_tree().get_nodes_in_group("walkers"):
		printerr(walker.name, " is at ", walker.position)
		var gap: float = walker.position.distance_to(ENDS[String(walker.name)])
		is_right = is_right and walker.is_finished and gap < 0.7
	if is_right:
		printerr(
			"Everyone is in place, led by a ", $Thief.get_node("%NavigationAgent3D").get_class()
		)
	get_tree().quit()


func _is_mapped() -> bool:
	var rooms: RID = get_world_3d().navigation_map
	var tiles: RID = $Minimap.get_world_2d().navigation_map
	if NavigationServer3D.map_get_iteration_id(rooms) == 0:
		return false
	if NavigationServer2D.map_get_iteration_id(tiles) == 0:
		return false
	var way: PackedVector3Array = NavigationServer3D.map_get_path(
		rooms, Vector3.ZERO, ENDS.Jumper, true
	)
	var nearest: Vector2 = NavigationServer2D.map_get_closest_point(tiles, Vector2(24, 100))
	return way and way[-1].x > 25.0 and nearest.distance_to(Vector2(24, 48)) < 0.1
