extends "res://tests/suite.gd"
## Levels made of pieces, and changes to ground that cannot be baked again.


func square(half: float) -> NavigationMesh:
	var mesh: NavigationMesh = NavigationMesh.new()
	mesh.vertices = [
		Vector3(-half, 0, -half),
		Vector3(half, 0, -half),
		Vector3(half, 0, half),
		Vector3(-half, 0, half),
	]
	mesh.add_polygon([0, 1, 2, 3])
	return mesh


func region_at(x: float, parent: Node = null) -> Node:
	var properties: Dictionary = {
		"navigation_mesh": square(5.0), "enabled": false, "position": Vector3(x, 0, 0)
	}
	return add(NavigationRegion3D.new(), properties, parent)


func reaches(surface: Node, to: Variant) -> bool:
	return surface.is_baked() and surface.find_path(to * 0.0, to)[-1].distance_to(to) < 0.1


func test_a_second_import_adds_to_the_level() -> void:
	var surface: WayfoldSurface3D = add(WayfoldSurface3D.new(), {"bake_on_start": false})
	var second: Node = region_at(10.0)
	check(surface.import_navigation(region_at(0.0)), "the first import")
	check(surface.import_navigation(second), "the second import")
	await walk(add_agent(Vector3.ZERO), Vector3(12, 0, 0), 6.0)
	check_near(surface.navmesh.get_walkable_area(), 200.0, 0.1, "the area of both")
	second.position = Vector3(-10, 0, 0)
	check(surface.import_navigation(second), "the same region again")
	check(reaches(surface, Vector3(-12, 0, 0)), "its new place is joined")
	check(not reaches(surface, Vector3(12, 0, 0)), "its old place is gone")


func test_all_regions_under_a_node_are_imported() -> void:
	var holder: Node = add(Node3D.new())
	region_at(0.0, holder)
	region_at(10.2, holder)
	var surface: WayfoldSurface3D = add(WayfoldSurface3D.new(), {"bake_on_start": false})
	check(surface.import_navigation(holder), "the import")
	check(reaches(surface, Vector3(12, 0, 0)), "regions join within Godot's own margin")


func test_rooms_are_added_moved_and_freed() -> void:
	var workshop: WayfoldSurface3D = add_floor_3d(10.0)
	await baked(workshop)
	var room: WayfoldNavMesh = workshop.navmesh
	workshop.free()
	var surface: WayfoldSurface3D = add(WayfoldSurface3D.new())
	var first: Node = add(WayfoldPiece3D.new(), {"navmesh": room}, surface)
	add_box(first, Vector3(0, -0.5, 0), Vector3(10, 1, 10))
	var second: Node = add(
		WayfoldPiece3D.new(), {"navmesh": room, "position": Vector3(10, 0, 0)}, surface
	)
	second.rotate_y(PI / 2.0)
	await eventually(reaches.bind(surface, Vector3(12, 0, 0)), "the rooms join")
	await walk(add_agent(Vector3.ZERO), Vector3(12, 0, 3), 6.0)
	second.position = Vector3(0, 0, 10)
	await eventually(reaches.bind(surface, Vector3(0, 0, 12)), "the room moves")
	second.free()
	await eventually(func() -> bool: return not reaches(surface, Vector3(0, 0, 12)), "it goes")
	expect_error("/Tilted: the piece is tilted")
	add(WayfoldPiece3D.new(), {"name": "Tilted", "navmesh": room, "rotation": Vector3.ONE}, surface)
	await frames(3)


func test_one_of_godots_navmeshes_is_a_piece_in_2d() -> void:
	var polygon: NavigationPolygon = NavigationPolygon.new()
	polygon.vertices = [Vector2(-50, -50), Vector2(50, -50), Vector2(50, 50), Vector2(-50, 50)]
	polygon.add_polygon([0, 1, 2, 3])
	var surface: WayfoldSurface2D = add(WayfoldSurface2D.new())
	for x: float in [0.0, 100.0]:
		add(WayfoldPiece2D.new(), {"navmesh": polygon, "position": Vector2(x, 0)}, surface)
	await eventually(reaches.bind(surface, Vector2(140, 0)), "the rooms join")


func test_a_piece_follows_one_of_godots_navmeshes_when_that_is_made_again() -> void:
	var mesh: NavigationMesh = square(5.0)
	var surface: WayfoldSurface3D = add(WayfoldSurface3D.new())
	add(WayfoldPiece3D.new(), {"navmesh": mesh}, surface)
	await eventually(reaches.bind(surface, Vector3(4, 0, 0)), "the room is there")
	mesh.vertices = square(9.0).vertices
	await eventually(reaches.bind(surface, Vector3(8, 0, 0)), "it grows")


func test_patches_and_volumes_mark_imported_ground() -> void:
	var surface: WayfoldSurface3D = add(WayfoldSurface3D.new(), {"bake_on_start": false})
	surface.import_navigation(square(20.0))
	var fire: Node = add(WayfoldObstacle3D.new(), {"area": 3, "position": Vector3(9, 0, 0)})
	add(WayfoldAreaVolume3D.new(), {"area": 5}, surface)
	await eventually(func() -> bool: return surface.get_area_at(Vector3.ZERO) == 5, "the volume")
	for area: int in [3, 4]:
		fire.area = area
		await eventually(
			func() -> bool: return surface.get_area_at(Vector3(9, 0, 0)) == area, "the patch"
		)
