extends "res://tests/suite.gd"
## Scenes that the first release saved. Never save them again.

## The defaults that the changelog says are others now.
const NEW_DEFAULTS: Array[String] = [
	"WayfoldSensor2D.memory_size",
	"WayfoldSensor3D.memory_size",
	"WayfoldSurface2D.agent_radius",
	"WayfoldSurface3D.edge_error",
	"WayfoldSurface3D.minimum_island_area"
]


## Each class is there with every property changed, and has the values and defaults as metadata.
func test_every_stored_property_comes_back() -> void:
	var scene: Node = load("res://tests/data/version_1_classes.tscn").instantiate()
	var objects: Array = scene.get_children() + scene.get_meta("resources")
	check(objects.size() > 30, "the classes are there")
	for object: Object in objects:
		for index: int in object.get_meta("names").size():
			var property: String = object.get_meta("names")[index]
			var title: String = "%s.%s" % [object.get_class(), property]
			check_equal(object.get(property), object.get_meta("values")[index], title)
			var default: Variant = ClassDB.class_get_property_default_value(
				object.get_class(), property
			)
			check_equal(
				var_to_str(default) == var_to_str(object.get_meta("defaults")[index]),
				not title in NEW_DEFAULTS,
				"whether the default of %s is the same" % title
			)
	scene.free()


## It has saved bakes and no geometry. In 3D the way leads down a drop and round an obstacle.
func test_a_baked_level_plays() -> void:
	var level: Node = add(load("res://tests/data/version_1_level.tscn").instantiate())
	for suffix: String in ["3D", "2D"]:
		var agent: Node = level.get_node("Body" + suffix).get_child(0)
		var goal: Variant = level.get_node("Goal" + suffix).position
		await eventually(agent.is_target_reached, "the agent in %s arrives" % suffix)
		check_near(place_of(agent), goal, 1.5 * agent.target_desired_distance, "its place")
	var surface: WayfoldSurface3D = level.get_node("WayfoldSurface3D")
	await eventually(
		func() -> bool:
			return surface.get_closest_point(Vector3(2, 0, 0)).distance_to(Vector3(2, 0, 0)) > 1.0,
		"the obstacle is cut out"
	)
