extends "res://tests/suite.gd"
## Lifts and ferries, links that change, wide links, and fields that lead over links.

const UP: Vector3 = Vector3(0, 6, 0)
const ACROSS: Vector3 = Vector3(12, 0, 0)


func test_a_lift_with_its_links_in_the_level() -> void:
	await _ride(UP, false, true, false)


func test_a_lift_with_its_links_under_the_car() -> void:
	await _ride(UP, true, true, false)


func test_a_lift_whose_top_link_is_added_when_it_docks() -> void:
	await _ride(UP, false, true, true)


func test_a_ferry_whose_links_are_switched() -> void:
	await _ride(ACROSS, false, true, false)


func test_a_ferry_whose_links_are_always_enabled() -> void:
	await _ride(ACROSS, false, false, false)


func test_a_body_that_a_script_moves_stands_at_the_landing() -> void:
	var level: WayfoldSurface3D = _floors(UP)
	var car: WayfoldSurface3D = add_floor_3d(4.0, {"position": UP})
	var below: WayfoldLink3D = _link(Vector3(-3, 0, 0), Vector3(-1, 0, 0))
	_link(Vector3(1, 0, 0) + UP, Vector3(3, 0, 0) + UP)
	var agent: WayfoldAgent3D = add_agent(Vector3(-8, 0, 2), {"move_parent": false})
	await baked(level)
	await baked(car)
	agent.target_position = Vector3(9, 0, 4) + UP
	var body: Node3D = agent.get_parent()
	for frame: int in 240:
		body.position = body.position.move_toward(agent.get_next_path_position(), 3.5 / 60.0)
		await frames(1)
	check_equal(agent.get_status(), agent.STATUS_WAITING_FOR_LINK, "its status")
	check_equal(agent.get_awaited_link(), below, "its link")
	check_near(body.position, Vector3(-3, 0, 0), 0.3, "its place")


func test_an_agent_jumps_along_the_arc_of_a_link() -> void:
	var level: WayfoldSurface3D = _floors(Vector3.ZERO)
	_link(Vector3(-3, 0, 0), Vector3(3, 0, 0)).arc_height = 1.5
	await baked(level)
	await eventually(level.is_reachable.bind(Vector3(-8, 0, 0), Vector3(8, 0, 0)), "it opens")
	var agent: WayfoldAgent3D = add_agent(Vector3(-5, 0, 0))
	agent.target_position = Vector3(5, 0, 0)
	await until(func() -> bool: return place_of(agent).x > 0.0, 5.0, "it is half way")
	check_near(place_of(agent).y, 1.5, 0.15, "its height")


func test_a_link_that_moves_is_never_gone() -> void:
	var level: WayfoldSurface3D = _floors(Vector3.ZERO)
	var link: WayfoldLink3D = _link(Vector3(-3, 0, -3), Vector3(3, 0, -3))
	await baked(level)
	await eventually(level.is_reachable.bind(Vector3(-8, 0, 0), Vector3(8, 0, 0)), "it opens")
	for frame: int in 60:
		link.position.z += 0.05
		link.cost = frame
		await frames(1)
		check(level.is_reachable(Vector3(-8, 0, 0), Vector3(8, 0, 0)), "it is open")


func test_a_wide_link_is_for_its_agent_types() -> void:
	var level: WayfoldSurface3D = _floors(Vector3.ZERO)
	var link: WayfoldLink3D = _link(Vector3(-3, 0, 0), Vector3(3, 0, 0))
	link.width = 6.0
	await baked(level)
	var is_open: Callable = level.is_reachable.bind(Vector3(-8, 0, 3), Vector3(8, 0, 3))
	await eventually(is_open, "it opens")
	check_near(length_of(level.find_path(Vector3(-8, 0, 3), Vector3(8, 0, 3))), 16.0, 0.1, "a path")
	link.agent_types = 2
	await eventually(func() -> bool: return not is_open.call(), "it closes for type 0")


func test_a_link_to_a_ship_is_open_up_to_its_max_length() -> void:
	var quay: WayfoldSurface3D = add_floor_3d(10.0)
	var ship: WayfoldSurface3D = add_floor_3d(10.0, {"position": Vector3(20, 0, 0)})
	var link: WayfoldLink3D = _link(Vector3(4, 0, 0), Vector3(16, 0, 0))
	await baked(quay)
	await baked(ship)
	var is_open: Callable = quay.is_reachable.bind(Vector3.ZERO, Vector3(20, 0, 0))
	await eventually(is_open, "it opens")
	link.max_length = 10.0
	await eventually(func() -> bool: return not is_open.call(), "it is too long")
	link.max_length = 14.0
	await eventually(is_open, "it opens again")


func test_a_field_leads_to_a_linked_room() -> void:
	var rooms: Array[WayfoldSurface3D] = []
	for index: int in 3:
		rooms.append(add_floor_3d(10.0, {"position": Vector3(10 * index, 0, 0)}))
		if index > 0:
			_link(Vector3(-6, 0, 3), Vector3(-4, 0, 3), rooms[index])
	var field: WayfoldFlowField3D = add(WayfoldFlowField3D.new(), {"position": Vector3(22, 0, 0)})
	var agent: WayfoldAgent3D = add_agent(Vector3.ZERO)
	await eventually(func() -> bool: return field.get_direction(Vector3.ZERO).z > 0.5, "it leads")
	check_near(field.get_direction(Vector3.ZERO), Vector3(0.8, 0, 0.6), 0.01, "the way to the door")
	agent.follow_field(field)
	for goal: Vector3 in [Vector3(22, 0, 0), Vector3(-2, 0, 0)]:
		field.position = goal
		await until(
			func() -> bool: return place_of(agent).distance_to(goal) < 0.3, 20.0, "it comes"
		)


func _floors(travel: Vector3) -> WayfoldSurface3D:
	var level: WayfoldSurface3D = add(WayfoldSurface3D.new())
	add_box(level, Vector3(-7, -0.5, 0), Vector3(10, 1, 10))
	add_box(level, Vector3(7, -0.5, 0) + travel, Vector3(10, 1, 10))
	return level


func _link(start: Vector3, end: Vector3, parent: Node = null) -> WayfoldLink3D:
	return add(WayfoldLink3D.new(), {"start_position": start, "end_position": end}, parent)


func _ride(travel: Vector3, is_on_car: bool, switches: bool, is_late: bool) -> void:
	var level: WayfoldSurface3D = _floors(travel)
	var car: WayfoldSurface3D = add_floor_3d(4.0)
	var parent: Node = car if is_on_car else null
	var shift: Vector3 = Vector3.ZERO if is_on_car else travel
	var near: WayfoldLink3D = _link(Vector3(-3, 0, 0), Vector3(-1, 0, 0), parent)
	var far: WayfoldLink3D = null
	var agent: WayfoldAgent3D = add_agent(Vector3(-8, 0, 2))
	var entries: Array[Array] = record(agent, &"link_reached")
	await baked(level)
	await baked(car)
	agent.target_position = Vector3(9, 0, 0) + travel
	for frame: int in 1200:
		var quarters: float = fmod(frame / 120.0, 4.0)
		var share: float = clampf(quarters - 1, 0, 1) - clampf(quarters - 3, 0, 1)
		car.position = travel * share
		if far == null and (share == 1 or not is_late):
			far = _link(Vector3(1, 0, 0) + shift, Vector3(3, 0, 0) + shift, parent)
		near.enabled = share == 0 or not switches
		if far != null:
			far.enabled = share == 1 or not switches
		await frames(1)
		if agent.is_target_reached():
			break
	check_near(place_of(agent), Vector3(9, 0, 0) + travel, 0.2, "its place")
	check_equal(entries.size(), 2, "the links that it took")
