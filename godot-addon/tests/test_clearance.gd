extends "res://tests/suite.gd"
## Agents and queries that are wider than the bake.

const START: Vector3 = Vector3(-10, 0, -6)
const GOAL: Vector3 = Vector3(-10, 0, 6)


## A wall along z = 0 has a gap of 2.5 m at x = -10, and one of 5 m at x = 10.
func two_doors() -> WayfoldSurface3D:
	var surface: WayfoldSurface3D = add_floor_3d(30.0)
	for span: Vector2 in [Vector2(-15, -11.25), Vector2(-8.75, 7.5), Vector2(12.5, 15)]:
		add_box(surface, Vector3((span.x + span.y) / 2, 1.5, 0), Vector3(span.y - span.x, 3, 0.5))
	await baked(surface)
	return surface


func door_taken(agent: Node) -> float:
	await until(func() -> bool: return place_of(agent).z > 0.0, 15.0, "it comes to the wall")
	return place_of(agent).x


func test_a_query_keeps_its_clearance() -> void:
	var surface: WayfoldSurface3D = await two_doors()
	check_near(length_of(surface.find_path(START, GOAL)), 12.0, 0.01, "the narrow way")
	check(length_of(surface.find_path(START, GOAL, 0, 2.0)) > 40.0, "the wide way is long")
	surface.keep_clearances([2.0, 3.0])
	check(length_of(surface.find_path(START, GOAL, 0, 2.0)) > 40.0, "so it is on a kept mesh")
	check(not surface.is_reachable(START, GOAL, 0, 3.0), "no door is 6 m wide")
	var closest: Vector3 = surface.get_closest_point(Vector3(0, 0, -1), 0, 2.0)
	check_near(closest, Vector3(0, 0, -2.25), 0.3, "the closest point")


func test_an_agent_keeps_its_radius_only_if_asked() -> void:
	await two_doors()
	var ported: Node = add_agent(START, {"radius": 2.0})
	ported.target_position = GOAL
	check_near(await door_taken(ported), -10.0, 0.5, "the door of a ported agent")
	ported.get_parent().free()
	var giant: Node = add_agent(START, {"radius": 2.0, "keep_radius_from_walls": true})
	giant.target_position = GOAL
	check_near(await door_taken(giant), 10.0, 0.8, "the door of one that keeps its radius")
	await walk(giant, GOAL, 15.0)
