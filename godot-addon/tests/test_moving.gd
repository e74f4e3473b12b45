extends "res://tests/suite.gd"
## Agents that move their parents.


func test_an_agent_walks_round_a_wall_with_no_script() -> void:
	var surface: WayfoldSurface3D = add_floor_3d()
	add_box(surface, Vector3(0, 1, 0), Vector3(1, 2, 12))
	var agent: WayfoldAgent3D = add_agent(Vector3(-6, 0, 0))
	var finishes: Array[Array] = record(agent, &"navigation_finished")
	agent.target_position = Vector3(6, 0, 0)
	check_equal(agent.get_status(), agent.STATUS_WAITING_FOR_PATH, "the status before the bake")
	await baked(surface)
	await until(func() -> bool: return place_of(agent).x > 0.0, 5.0, "it passes the wall")
	check(absf(place_of(agent).z) >= 6.49, "it keeps its radius from the wall's end")
	await until(agent.is_target_reached, 5.0, "it arrives")
	await seconds(1.0)
	check_near(place_of(agent), Vector3(6, 0, 0), 0.11, "its place")
	check_equal(finishes.size(), 1, "the number of finishes")


func test_an_agent_walks_round_a_wall_in_2d() -> void:
	var surface: WayfoldSurface2D = add_floor_2d()
	add_box(surface, Vector2.ZERO, Vector2(20, 240))
	var agent: WayfoldAgent2D = add_agent(Vector2(-120, 0), {"turn_parent": true})
	await baked(surface)
	await walk(agent, Vector2(120, 10), 5.0)
	check_near(place_of(agent), Vector2(120, 10), 2.1, "its place")
	var heading: Vector2 = (Vector2(120, 10) - Vector2(20, 125)).normalized()
	check_near(agent.get_parent().transform.x, heading, 0.1, "its heading")
