extends "res://tests/suite.gd"


func test_units_spawned_before_the_bake_gather_at_the_target() -> void:
	var surface: WayfoldSurface3D = add_floor_3d(40.0)
	add_box(surface, Vector3(0, 1, 0), Vector3(1, 2, 16))
	var swarm: WayfoldSwarm3D = add(WayfoldSwarm3D.new())
	var arrived: Dictionary = {}
	swarm.units_arrived.connect(
		func(ids: PackedInt32Array) -> void:
			for id: int in ids:
				arrived[id] = true
	)
	swarm.set_target(Vector3(12, 0, 0))
	check_equal(swarm.spawn(_block(36)), PackedInt32Array(range(36)), "the ids")
	await baked(surface)
	await until(func() -> bool: return arrived.size() == 36, 25.0, "all arrive")
	check_equal(
		swarm.get_units_near(Vector3(12, 0, 0), 6.0).size(), 36, "the units near the target"
	)
	check_equal(swarm.get_child_count(true), 0, "the number of nodes")


func test_instances_show_units_in_the_nodes_space() -> void:
	await baked(add_floor_3d(40.0))
	var instances: MultiMesh = MultiMesh.new()
	instances.use_colors = true
	instances.use_custom_data = true
	var swarm: WayfoldSwarm3D = add(WayfoldSwarm3D.new(), {"multimesh": instances})
	swarm.position = Vector3(100, 0, 0)
	swarm.unit_transform = Transform3D.IDENTITY.translated(Vector3.UP)
	swarm.spawn([Vector3.ZERO, Vector3(2, 0, 3), Vector3(5, 0, 5)], Vector3.RIGHT)
	swarm.set_unit_color(1, Color.RED)
	swarm.set_unit_custom_data(1, Color(1, 2, 3, 4))
	swarm.despawn([0])
	await frames(2)
	var wanted: Array = [0, 0, -1, -98, 0, 1, 0, 1, 1, 0, 0, 3, 1, 0, 0, 1, 1, 2, 3, 4]
	for index: int in 20:
		check_equal(instances.buffer[index], 0.0, "a value of the unit that is gone")
		check_near(instances.buffer[20 + index], float(wanted[index]), 0.01, "value %d" % index)
	check_equal(instances.visible_instance_count, 3, "the visible instances")
	check_equal(swarm.spawn([Vector3.ZERO, Vector3.LEFT]), PackedInt32Array([0, 3]), "the new ids")
	swarm.clear()
	await frames(1)
	check_equal([swarm.get_count(), instances.visible_instance_count], [0, 0], "what is left")


func test_units_take_their_own_targets_in_2d() -> void:
	var surface: WayfoldSurface2D = add_floor_2d()
	add_box(surface, Vector2(150, 0), Vector2(10, 400))
	await baked(surface)
	var swarm: WayfoldSwarm2D = add(WayfoldSwarm2D.new(), {"multimesh": MultiMesh.new()})
	var failures_seen: Array[Array] = record(swarm, &"units_failed")
	var ids: PackedInt32Array = swarm.spawn([Vector2.ZERO, Vector2(50, -50)])
	swarm.set_targets(ids, [Vector2(0, 100), Vector2(180, -50)])
	await seconds(0.5)
	check_near(swarm.get_unit_velocity(0), Vector2(0, 100), 0.5, "the first one's velocity")
	await seconds(1.5)
	check_equal(swarm.get_unit_status(0), WayfoldAgent2D.STATUS_ARRIVED, "its status")
	check_equal(failures_seen[0][0], PackedInt32Array([1]), "those that failed")
	var wanted: Array = [0, -1, 0, 0, 1, 0, 0, swarm.get_unit_position(0).y]
	for index: int in 8:
		check_near(swarm.multimesh.buffer[index], float(wanted[index]), 0.01, "value %d" % index)


func test_units_form_up_chase_and_take_new_settings() -> void:
	await baked(add_floor_3d(60.0))
	var swarm: WayfoldSwarm3D = add(WayfoldSwarm3D.new())
	var ids: PackedInt32Array = swarm.spawn(_block(9))
	await frames(2)
	var slots: PackedVector3Array = swarm.move_group(
		ids, Vector3.ZERO, WayfoldAgent3D.FORMATION_RING
	)
	await seconds(10.0)
	for id: int in ids:
		check_near(swarm.get_positions()[id], slots[id], 0.3, "the place of unit %d" % id)
	swarm.max_speed = 8.0
	swarm.chase(add(Node3D.new(), {"position": Vector3(25, 0, 0)}))
	await seconds(1.5)
	check_near(swarm.get_unit_velocity(0).length(), 8.0, 1.0, "the new speed")
	swarm.cancel(ids)
	await seconds(2.0)
	check_equal(swarm.get_unit_status(0), WayfoldAgent3D.STATUS_IDLE, "the status at the end")


func test_a_bad_call_changes_nothing() -> void:
	var swarm: WayfoldSwarm3D = add(WayfoldSwarm3D.new(), {"name": "Horde"})
	swarm.spawn(_block(2))
	expect_error("/Horde: positions has [NaN, 0, 0] at index 1")
	swarm.spawn([Vector3.ZERO, Vector3(NAN, 0, 0)])
	expect_error("/Horde: there is no unit -1")
	swarm.despawn([0, -1])
	expect_error("/Horde: there are 2 units for 1 targets")
	swarm.set_targets([0, 1], [Vector3.ZERO])
	expect_error("/Horde: /root/Test is no flow field")
	swarm.follow_field(self)
	check_equal(swarm.get_ids(), PackedInt32Array([0, 1]), "the units")


func _block(count: int) -> PackedVector3Array:
	var positions: PackedVector3Array = []
	for index: int in count:
		positions.append(Vector3(-16 + 1.3 * (index % 6), 0, -4 + 1.3 * floori(index / 6.0)))
	return positions
