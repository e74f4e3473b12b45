extends "layer_suite.gd"
## Sensors, targets, noises and occluders.


func test_a_target_is_seen_lost_and_forgotten() -> void:
	await in_both(_sees_and_forgets)


func _sees_and_forgets() -> void:
	var sensor: Node = add_sensor(at(0, 0), {"forget_time": 2.0})
	var player: Node = make("Node", {"position": at(-5, 0)})
	var target: Node = make("WayfoldTarget", {}, player)
	var seen: Array[Array] = record(sensor, &"target_seen")
	var lost: Array[Array] = record(sensor, &"target_lost")
	var forgotten: Array[Array] = record(sensor, &"target_forgotten")
	await seconds(0.5)
	check_equal(sensor.explain_sight(player), "beside or behind the view", "the reason")
	player.position = at(25, 0)
	await seconds(0.5)
	check_equal(sensor.explain_sight(target), "out of range", "the reason")
	check(seen.is_empty() and sensor.get_focus().is_empty(), "nothing is known")
	player.position = at(5, 1)
	await seconds(0.15)
	var awareness: float = sensor.get_awareness(player)
	check(awareness > 0.0 and not sensor.can_see(player), "awareness builds first")
	await seconds(0.5)
	check_equal(seen, [[target, null, null]], "what was seen")
	check_equal(sensor.get_seen_targets(), [target], "what is seen")
	player.position = at(-5, 0)
	await seconds(1.2)
	check_equal(lost, [[target, at(5, 1), null]], "what was lost")
	var memory: Dictionary = sensor.get_memory(player)
	check_equal([memory.position, memory.seen], [at(5, 1), false], "the memory")
	check_equal(sensor.get_memories(), [sensor.get_focus()], "all memories")
	await seconds(1.2)
	check_equal(forgotten, [[target, null, null]], "what was forgotten")


func test_colliders_block_sight_but_the_two_bodies_do_not() -> void:
	await in_both(_is_blocked_by_colliders)


func _is_blocked_by_colliders() -> void:
	var guard: Node = add_wall(self, at(0, 0), 1, 1)
	var own: Node = make("WayfoldTarget", {}, guard)
	var sensor: Node = make("WayfoldSensor", {"view_angle": 360.0}, guard)
	var target: Node = make("WayfoldTarget", {}, add_wall(self, at(8, 0), 1, 1))
	var wall: Node = add_wall(self, at(4, 0), 1, 6)
	await seconds(0.7)
	check_equal(sensor.explain_sight(target), "hidden by a collider", "the reason")
	check_equal(sensor.explain_sight(own), "its own body", "the reason for its own")
	wall.collision_layer = 2
	await seconds(0.7)
	check_equal(sensor.get_seen_targets(), [target], "what is seen through another layer")


func test_a_level_and_a_door_in_it_occlude_separately() -> void:
	await in_both(_is_blocked_by_occluders)


func _is_blocked_by_occluders() -> void:
	var level: Node = make("Node", {"position": at(1, 0)})
	add_wall(level, at(3, 6), 1, 4)
	var door: Node = add_wall(level, at(3, 0), 1, 4)
	make("WayfoldOccluder", {}, level)
	var panel: Node = make("WayfoldOccluder", {"name": "Panel"}, door)
	var sensor: Node = add_sensor(at(0, 0), {"collision_mask": 0})
	var target: Node = make("WayfoldTarget", {"position": at(8, 0)})
	await seconds(0.7)
	check_equal(sensor.explain_sight(target), "hidden by %s" % panel.get_path(), "the reason")
	door.position = at(3, -6)
	await seconds(0.7)
	check(sensor.can_see(target), "it sees through the open door")
	var is_hidden: Callable = func(z: float) -> bool: return panel.is_occluded(at(0, z), at(8, z))
	check_equal([-6.0, 0.0, 6.0].filter(is_hidden), [-6.0, 6.0], "the hidden lines")
	panel.enabled = false
	var smoke: Node = make("WayfoldOccluder", {"use_parent_geometry": false, "position": at(4, 0)})
	await frames(1)
	check_equal([-6.0, 0.0, 6.0].filter(is_hidden), [0.0, 6.0], "the lines with smoke")
	smoke.scale *= 1e-9
	door.get_child(0).position = at(0, 6)
	panel.enabled = true
	panel.rebuild()
	await frames(1)
	check_equal([-6.0, 0.0, 6.0].filter(is_hidden), [0.0, 6.0], "the lines after rebuild")


func test_teams_layers_shadow_and_the_switch_hide_a_target() -> void:
	var sensor: Node = add_sensor(at(0, 0), {"team_mask": 2, "target_mask": 1})
	var target: Node = make("WayfoldTarget", {"position": at(5, 0), "team": 1, "radius": 0.4})
	var changes: Array[Array] = [
		[target, "team", 0],
		[target, "target_layers", 2],
		[target, "visibility", 0.0],
		[sensor, "enabled", false],
		[sensor, "use_model_front", true],
		[sensor, "process_mode", PROCESS_MODE_DISABLED],
	]
	for change: Array in changes:
		await until(sensor.can_see.bind(target), 1.0, "it is seen before %s" % change[1])
		var old: Variant = change[0].get(change[1])
		change[0].set(change[1], change[2])
		await seconds(1.2)
		check(not sensor.can_see(target), "%s hides it" % change[1])
		change[0].set(change[1], old)


func test_crouching_hides_behind_a_low_wall() -> void:
	add_box(self, Vector3(5, 0.6, 0), Vector3(0.5, 1.2, 4))
	var sensor: Node = add_sensor(at(0, 0))
	var target: WayfoldTarget3D = make("WayfoldTarget", {"position": at(6, 0)})
	await until(sensor.can_see.bind(target), 2.0, "the head is seen")
	target.height = 1.0
	await until(func() -> bool: return not sensor.can_see(target), 2.0, "it is lost")


func test_a_noise_fades_is_muffled_and_names_its_maker() -> void:
	await in_both(_hears)


func _hears() -> void:
	var sensor: Node = add_sensor(at(0, 0), {"eye_height": 0.5} if suffix == "3D" else {})
	var heard: Array[Array] = []
	sensor.noise_heard.connect(
		func(position: Variant, loudness: float, tag: int, maker: Node) -> void:
			heard.append([position, snappedf(loudness, 0.125), tag, maker])
	)
	var player: Node = make("CharacterBody", {"position": at(-5, 0)})
	var target: Node = make("WayfoldTarget", {}, player)
	var steps: Node = make("WayfoldNoise", {"max_distance": 10.0 * metre, "tag": 7}, player)
	steps.play()
	steps.play_at(at(-11, 0))
	await frames(2)
	check_equal(heard, [[at(-5, 0), 0.5, 7, target]], "what was heard")
	check_equal(sensor.get_memory(player).sense, sensor.SENSE_HEARING, "the sense")
	heard.clear()
	make("WayfoldOccluder", {}, add_wall(self, at(0, 3), 4, 1))
	await frames(1)
	var stone: Node = make("WayfoldNoise", {"position": at(0, 6), "falloff": 2})
	stone.play()
	stone.free()
	await frames(2)
	check_equal(heard, [[at(0, 6), 0.5, 0, null]], "a stone behind a wall")


func test_a_sensor_can_be_told_and_made_to_forget() -> void:
	var sensor: Node = add_sensor(at(0, 0))
	var target: Node = make("WayfoldTarget", {"position": at(-5, 0)})
	sensor.inform(target, at(-4, 1))
	var focus: Dictionary = sensor.get_focus()
	check_equal([focus.target, focus.sense], [target, sensor.SENSE_REPORT], "the focus")
	sensor.forget(target)
	check(sensor.get_memories().is_empty(), "it forgets one")
	sensor.inform(target, at(-4, 1))
	sensor.forget_all()
	check(sensor.get_memories().is_empty(), "it forgets all")


func test_a_target_that_leaves_is_lost_and_one_that_is_freed_is_null() -> void:
	var sensor: Node = add_sensor(at(0, 0))
	var target: Node = make("WayfoldTarget", {"position": at(5, 0)})
	var lost: Array[Array] = record(sensor, &"target_lost")
	await seconds(0.6)
	remove_child(target)
	await frames(2)
	check(lost.size() == 1 and lost[0][0] == target, "it is lost by name")
	add_child(target)
	sensor.target_seen.connect(func(seen: WayfoldTarget3D) -> void: seen.free())
	await seconds(0.6)
	check(lost.size() == 2 and lost[1][0] == null, "it is lost as null")


func test_bad_settings_name_the_node() -> void:
	expect_error("/Test/Wide: view_angle is 400")
	add_sensor(at(0, 0), {"name": "Wide", "view_angle": 400.0})
	expect_error("/Test/Odd: team is 40")
	make("WayfoldTarget", {"name": "Odd", "team": 40})
	expect_error("/Test/Bare: its parent has no geometry")
	make("WayfoldOccluder", {"name": "Bare"})
	await frames(5)
	expect_error("/Test/Mute: max_distance is -1")
	make("WayfoldNoise", {"name": "Mute", "max_distance": -1.0}).play()
	expect_error("/Test/Eye: /root/Test/Rock has no WayfoldTarget3D")
	add_sensor(at(0, 0), {"name": "Eye"}).can_see(make("Node", {"name": "Rock"}))
