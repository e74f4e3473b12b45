extends "res://tests/suite.gd"
## What a 3D surface bakes. Godot's physics is the judge of where the ground is.

const ASKEW: Transform3D = Transform3D(
	Vector3(1.2, 0, -0.9), Vector3(0, 1.5, 0), Vector3(0.9, 0, 1.2), Vector3(500, 20, -300)
)


func test_each_kind_of_collider_is_an_obstacle() -> void:
	var hull: ConvexPolygonShape3D = BoxMesh.new().create_convex_shape()
	var shapes: Array[Shape3D] = [
		BoxShape3D.new(),
		SphereShape3D.new(),
		CapsuleShape3D.new(),
		CylinderShape3D.new(),
		hull,
		BoxMesh.new().create_trimesh_shape(),
	]
	var surface: WayfoldSurface3D = add_floor_3d(40.0)
	for index: int in shapes.size():
		add_collider(surface, shapes[index], Vector3(5 * index - 12, 0.5, 0))
	await baked(surface)
	for index: int in shapes.size():
		var start: Vector3 = Vector3(5 * index - 12, 0, -4)
		var hit: Dictionary = surface.raycast(start, start + Vector3(0, 0, 8))
		check_near(hit.get("position", start).z, -1.1, 0.31, "the edge of %s" % shapes[index])


func test_a_height_map_lies_where_the_physics_has_it() -> void:
	for has_hole: bool in [false, true]:
		var map: HeightMapShape3D = HeightMapShape3D.new()
		map.map_width = 21
		map.map_depth = 16
		var heights: PackedFloat32Array = []
		for index: int in 21 * 16:
			heights.append(0.1 * (index % 21) + sin(floorf(index / 21.0) / 3.0))
		heights[8 * 21 + 17] = NAN if has_hole else heights[8 * 21 + 17]
		map.map_data = heights
		var surface: WayfoldSurface3D = add(WayfoldSurface3D.new())
		add_collider(surface, map, Vector3(3, 1, -2))
		await baked(surface)
		for point: Vector3 in [Vector3(-4.3, 0, -7.4), Vector3(5.5, 0, 2.2), Vector3(9.1, 0, -6.7)]:
			_check_ground(surface, point)
		var hole: Vector3 = surface.get_closest_point(Vector3(10, 3.2, -1.5))
		check_equal(
			Vector2(hole.x, hole.z).distance_to(Vector2(10, -1.5)) > 0.9, has_hole, "a hole"
		)
		surface.free()


func test_an_endless_plane_and_a_flat_hull_are_floors() -> void:
	var flat: ConvexPolygonShape3D = ConvexPolygonShape3D.new()
	flat.points = [Vector3(-5, 0, -5), Vector3(5, 0, -5), Vector3(5, 0, 5), Vector3(-5, 0, 5)]
	for shape: Shape3D in [WorldBoundaryShape3D.new(), flat]:
		var surface: WayfoldSurface3D = add(WayfoldSurface3D.new())
		add_collider(surface, shape, Vector3(0, 2, 0))
		await baked(surface)
		check_near(surface.get_closest_point(Vector3(3, 0, 3)), Vector3(3, 2, 3), 0.02, str(shape))
		surface.free()


func test_csg_is_baked_in_the_frame_that_it_is_made() -> void:
	var surface: WayfoldSurface3D = add(WayfoldSurface3D.new())
	var slab: CSGBox3D = add(CSGBox3D.new(), {"size": Vector3(20, 1, 20)}, surface)
	var cut: Dictionary = {"size": Vector3(6, 3, 6), "operation": CSGShape3D.OPERATION_SUBTRACTION}
	add(CSGBox3D.new(), cut, slab)
	await baked(surface)
	check_near(surface.navmesh.get_walkable_area(), 19.0 * 19.0 - 7.0 * 7.0, 8.0, "the area")


func test_a_grid_map_is_baked_from_its_shapes_or_else_its_meshes() -> void:
	for has_shapes: bool in [true, false]:
		var library: MeshLibrary = MeshLibrary.new()
		for item: int in 2:
			var mesh: BoxMesh = BoxMesh.new()
			mesh.size = Vector3(2, 2, 2) if item == 0 else Vector3(2, 2, 0.5)
			var offset: Transform3D = Transform3D.IDENTITY.translated(Vector3(0, 0, 0.75 * item))
			library.create_item(item)
			if has_shapes:
				library.set_item_shapes(item, [mesh.create_convex_shape(), offset])
			else:
				library.set_item_mesh(item, mesh)
				library.set_item_mesh_transform(item, offset)
		var surface: WayfoldSurface3D = add(WayfoldSurface3D.new())
		var map: GridMap = add(GridMap.new(), {"mesh_library": library}, surface)
		for index: int in 36:
			map.set_cell_item(Vector3i(index % 6, -1, floori(index / 6.0)), 0)
		var quarter: int = map.get_orthogonal_index_from_basis(Basis(Vector3.UP, PI / 2.0))
		map.set_cell_item(Vector3i(3, 0, 3), 1, quarter)
		await baked(surface)
		var hit: Dictionary = surface.raycast(Vector3(2, 0, 7), Vector3(11, 0, 7))
		check_near(hit.get("position", Vector3.ZERO), Vector3(6.9, 0, 7), 0.21, "the turned wall")
		surface.free()


func test_meshes_count_when_asked_for_or_where_there_is_nothing_else() -> void:
	var surface: WayfoldSurface3D = add(WayfoldSurface3D.new())
	var plane: PlaneMesh = PlaneMesh.new()
	plane.size = Vector2(11, 11)
	add(MeshInstance3D.new(), {"mesh": plane, "position": Vector3(20, 0, 0)}, surface)
	add(
		MeshInstance3D.new(),
		{"mesh": plane, "position": Vector3(40, 0, 0), "visible": false},
		surface
	)
	await baked(surface)
	check_near(surface.navmesh.get_walkable_area(), 100.0, 0.1, "the area of the mesh")
	add_box(surface, Vector3(0, -0.5, 0), Vector3(6, 1, 6))
	var areas: Array[float] = [125.0, 25.0, 100.0, 125.0]
	for geometry: int in areas.size():
		surface.geometry = geometry
		surface.bake()
		await baked(surface)
		check_near(surface.navmesh.get_walkable_area(), areas[geometry], 0.1, "area %d" % geometry)


func test_the_instances_of_a_multimesh_are_baked() -> void:
	var instances: MultiMesh = MultiMesh.new()
	instances.transform_format = MultiMesh.TRANSFORM_3D
	instances.mesh = PlaneMesh.new()
	instances.instance_count = 2
	instances.buffer = [3, 0, 0, 0, 0, 1, 0, 0, 0, 0, 3, 0, 3, 0, 0, 20, 0, 1, 0, 4, 0, 0, 3, 7]
	var surface: WayfoldSurface3D = add(WayfoldSurface3D.new())
	add(MultiMeshInstance3D.new(), {"multimesh": instances}, surface)
	await baked(surface)
	check_near(surface.navmesh.get_walkable_area(), 50.0, 0.1, "the area")
	check_near(surface.get_closest_point(Vector3(20, 5, 7)), Vector3(20, 4, 7), 0.02, "the second")


func test_any_transform_of_the_surface_gives_the_same_ground() -> void:
	var mirrored: Transform3D = ASKEW.scaled_local(Vector3(-1, 1, 1))
	for place: Transform3D in [ASKEW, mirrored]:
		var surface: WayfoldSurface3D = add(WayfoldSurface3D.new(), {"transform": place})
		var plane: PlaneMesh = PlaneMesh.new()
		plane.size = Vector2(10, 10)
		add(MeshInstance3D.new(), {"mesh": plane, "position": Vector3(7, 0, 0)}, surface)
		await baked(surface)
		check_near(surface.navmesh.get_walkable_area(), 14.0 * 14.0, 0.1, "the area")
		var point: Vector3 = place * Vector3(9, 0, 2)
		check_near(surface.get_closest_point(point + Vector3.UP), point, 0.02, "a point of it")
		surface.free()


func test_sources_come_from_children_a_group_or_the_scene() -> void:
	var surface: WayfoldSurface3D = add_floor_3d(3.0)
	var holder: Node = add(Node.new())
	holder.add_to_group(&"wayfold_source")
	add_box(holder, Vector3(10, -0.5, 0), Vector3(5, 1, 5)).add_to_group(&"wayfold_source")
	add_box(self, Vector3(20, -0.5, 0), Vector3(9, 1, 9))
	add_floor_3d(17.0, {"position": Vector3(50, 0, 0)})
	var areas: Array[float] = [4.0, 16.0, 84.0]
	for source: int in areas.size():
		surface.source = source
		surface.bake()
		await baked(surface)
		check_near(surface.navmesh.get_walkable_area(), areas[source], 0.1, "area %d" % source)


func test_what_moves_or_is_switched_off_is_left_out() -> void:
	var surface: WayfoldSurface3D = add_floor_3d(21.0, {"geometry": 3, "collision_mask": 1})
	add_box(surface, Vector3(-6, 1, 0), Vector3.ONE).collision_layer = 2
	add_box(surface, Vector3(-3, 1, 0), Vector3.ONE).set_meta(&"wayfold_ignore", true)
	add_box(surface, Vector3(0, 1, 0), Vector3.ONE).get_child(0).disabled = true
	var player: Node = add(CharacterBody3D.new(), {"position": Vector3(3, 1, 0)}, surface)
	add(MeshInstance3D.new(), {"mesh": BoxMesh.new()}, player)
	var walker: Node = add(MeshInstance3D.new(), {"mesh": BoxMesh.new()}, surface)
	add(WayfoldAgent3D.new(), {}, walker)
	await baked(surface)
	check_near(surface.navmesh.get_walkable_area(), 400.0, 0.1, "the area")


func test_metadata_gives_ground_an_area_type_and_bounds_cut_it_off() -> void:
	var surface: WayfoldSurface3D = add_floor_3d()
	surface.bake_bounds = AABB(Vector3(0, -2, -20), Vector3(40, 6, 40))
	var road: Node3D = add(Node3D.new(), {}, surface)
	road.set_meta(&"wayfold_area", 4)
	add_box(road, Vector3(15, -0.5, 0), Vector3(10, 1, 20))
	await baked(surface)
	var areas: Array = [-5, 5, 15].map(
		func(x: float) -> int: return surface.get_area_at(Vector3(x, 0, 0))
	)
	check_equal(areas, [-1, 0, 4], "the area types")


func _check_ground(surface: WayfoldSurface3D, point: Vector3) -> void:
	var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(
		point + Vector3.UP * 50.0, point + Vector3.DOWN * 50.0
	)
	var ground: Vector3 = surface.get_world_3d().direct_space_state.intersect_ray(ray).position
	check_near(surface.get_closest_point(ground), ground, 0.05, "the ground")
