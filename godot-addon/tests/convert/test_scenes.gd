extends "convert_suite.gd"

const Classes: GDScript = preload("res://addons/wayfold/editor/convert/classes.gd")
const TILES: String = """
	[sub_resource type="TileSet" id="ground"]
	navigation_layer_0/layers = 1
	[sub_resource type="TileSet" id="plain"]
"""


## Godot writes the scenes and reads them back, so it is the judge of what they hold.
func test_random_nodes_keep_every_value() -> void:
	var root: Node = Node.new()
	for type: String in Classes.REPLACEMENTS:
		for index: int in 0 if Classes.is_obstacle(type) else 8:
			var node: Node = add(ClassDB.instantiate(type), {"name": type + str(index)}, root)
			node.owner = root
			_randomize(node, index / 7.0)
	var scene: PackedScene = PackedScene.new()
	scene.pack(root)
	root.free()
	DirAccess.make_dir_recursive_absolute(folder)
	ResourceSaver.save(scene, at("text.tscn"))
	ResourceSaver.save(scene, at("binary.scn"), ResourceSaver.FLAG_COMPRESS)
	var before: Node = instantiate("text.tscn")
	run_conversion()
	for file: String in ["text.tscn", "binary.scn"]:
		var after: Node = instantiate(file)
		for old: Node in before.get_children():
			var new: Node = after.get_child(old.get_index())
			check_equal(new.get_class(), Classes.REPLACEMENTS[old.get_class()], "the class")
			for property: String in Classes.defaults(old.get_class()):
				var value: Variant = old.get(property)
				if value is float:
					check_near(new.get(property), value, 0.001, "%s's %s" % [new.name, property])
				elif property != "target_position":
					check_values(new, {property: value})


func test_an_obstacle_keeps_its_overrides_through_instances_and_inheritance() -> void:
	write_scene(
		"cart.tscn",
		[],
		"""
		[node name="Cart" type="Node3D"]
		[node name="Load" type="NavigationObstacle3D" parent="."]
		radius = 2.0
		avoidance_layers = 6
		"""
	)
	write_scene(
		"wall.tscn",
		["cart.tscn"],
		"""
		[node name="Wall" instance=ExtResource("cart.tscn")]
		[node name="Load" parent="." index="0"]
		radius = 0.0
		height = 3.0
		vertices = PackedVector3Array(0, 0, 0, 4, 0, 0, 4, 0, 1)
		affect_navigation_mesh = true
		"""
	)
	write_scene(
		"level.tscn",
		["cart.tscn", "wall.tscn"],
		"""
		[node name="Level" type="Node3D"]
		[node name="Plain" parent="." instance=ExtResource("cart.tscn")]
		[node name="Ghost" parent="." instance=ExtResource("cart.tscn")]
		[node name="Load" parent="Ghost" index="0"]
		avoidance_enabled = false
		[node name="Wall" parent="." instance=ExtResource("wall.tscn")]
		[node name="Post" parent="." instance=ExtResource("wall.tscn")]
		[node name="Load" parent="Post" index="0"]
		radius = 5.0
		affect_navigation_mesh = false
		"""
	)
	check_places(run_conversion(), Note.Kind.TO_CHECK, [])
	var level: Node = instantiate("level.tscn")
	var cart: Dictionary = {"shape": 1, "carve": false, "avoidance_layers": 6, "centered": false}
	check_values(
		level.get_node("Plain/Load"), cart.merged({"radius": 2.0, "height": 1.0, "enabled": true})
	)
	check_values(level.get_node("Ghost/Load"), cart.merged({"enabled": false}))
	check_values(level.get_node("Post/Load"), cart.merged({"radius": 5.0, "height": 3.0}))
	var corners: PackedVector2Array = [Vector2(0, 0), Vector2(4, 0), Vector2(4, 1)]
	check_values(
		level.get_node("Wall/Load"),
		{"shape": 2, "enabled": false, "affect_navigation_mesh": true, "vertices": corners}
	)


## It must not carve sooner: a game may first put its building on the nearest ground.
func test_an_obstacle_is_baked_in_when_and_where_godots_is() -> void:
	var text: String = """
		[sub_resource type="BoxShape3D" id="floor"]
		size = Vector3(30, 1, 30)
		[sub_resource type="NavigationMesh" id="NavigationMesh"]
		geometry_parsed_geometry_type = 1
		geometry_source_geometry_mode = %d
		geometry_source_group_name = &"ground"
		[sub_resource type="NavigationPolygon" id="NavigationPolygon"]
		outlines = [PackedVector2Array(-99, -99, 99, -99, 99, 99, -99, 99)]
		source_geometry_mode = %d
		source_geometry_group_name = &"ground"
		[node name="Level" type="Node"]
		[node name="Solid" type="NavigationRegion3D" parent="."]
		position = Vector3(4, 2, 0)
		navigation_mesh = SubResource("NavigationMesh")
		[node name="Floor" type="StaticBody3D" parent="Solid" groups=["ground"]]
		position = Vector3(0, -0.5, 0)
		[node name="Shape" type="CollisionShape3D" parent="Solid/Floor"]
		shape = SubResource("floor")
		[node name="Hut" type="NavigationObstacle3D" parent="Solid" groups=["ground"]]
		rotation = Vector3(0, 0.4, 0)
		vertices = PackedVector3Array(0, 0, 0, 8, 0, 0, 8, 0, 5)
		radius = %d.0
		affect_navigation_mesh = true
		carve_navigation_mesh = %s
		[node name="Flat" type="NavigationRegion2D" parent="."]
		position = Vector2(40, 0)
		navigation_polygon = SubResource("NavigationPolygon")
		[node name="Hut" type="NavigationObstacle2D" parent="Flat" groups=["ground"]]
		vertices = PackedVector2Array(0, 0, 50, 0, 50, 30)
		radius = %d.0
		avoidance_enabled = false
		affect_navigation_mesh = true
	"""
	for mode: int in 3:
		write_scene("level.tscn", [], text % [mode, mode, mode, mode == 1, 20 * mode])
		var levels: Array[Node] = [instantiate("level.tscn")]
		check_places(run_conversion(), Note.Kind.TO_CHECK, [])
		levels.append(instantiate("level.tscn"))
		var corners: Array = []
		for level: Node in levels:
			add_child(level)
			var regions: Array[Node] = level.get_children()
			regions[0].bake_navigation_mesh(false)
			regions[1].bake_navigation_polygon(false)
			corners.append(
				[regions[0].navigation_mesh.vertices, regions[1].navigation_polygon.vertices]
			)
			await frames(2)
			remove_child(level)
		check(corners[0][0].size() > 6 and corners[0][1].size() > 6, "Godot's bakes have holes")
		check_equal(corners[1], corners[0], "the corners in mode %d" % mode)
		check(not levels[1].get_node("Solid/Hut").carve, "it carves nothing by itself")
		backups.undo()


## Godot's polygons stop only agents with avoidance, and only from one side.
func test_a_polygon_carves_only_if_it_kept_godots_agent_out() -> void:
	for index: int in 4:
		var corners: Array = [Vector2(30, -90), Vector2(90, -90), Vector2(90, 90), Vector2(30, 90)]
		if index & 1:
			corners.reverse()
		var text: String = """
			[node name="Level" type="Node2D"]
			[node name="Wall" type="NavigationObstacle2D" parent="."]
			vertices = %s
			[node name="Body" type="Node2D" parent="."]
			[node name="Agent" type="NavigationAgent2D" parent="Body"]
			avoidance_enabled = %s
		"""
		write_scene("level.tscn", [], text % [var_to_str(PackedVector2Array(corners)), index >= 2])
		var level: Node = instantiate("level.tscn")
		add_child(level)
		var agent: Node = level.get_node("Body/Agent")
		var velocities: Array[Array] = record(agent, "velocity_computed")
		agent.target_position = Vector2(500, 0)
		for frame: int in 60:
			agent.velocity = Vector2(100, 0)
			await frames(1)
			agent.get_parent().position += (
				(velocities[-1][0] if velocities else agent.velocity) / 60.0
			)
		var is_kept_out: bool = agent.get_parent().position.x < 30.0
		remove_child(level)
		check_equal(is_kept_out, index == 2, "whether Godot's agent %d is kept out" % index)
		check_equal(run_conversion().notes_of(Note.Kind.TO_CHECK).size(), 1, "the number of notes")
		var wall: Node = instantiate("level.tscn").get_node("Wall")
		check_equal(wall.enabled and wall.carve, is_kept_out, "whether wall %d carves" % index)
		backups.undo()


func test_tracks_and_connections_follow_an_obstacles_members() -> void:
	write(
		"shut.tres",
		"""[gd_resource type="Animation" format=3]
		[resource]
		tracks/0/type = "value"
		tracks/0/path = NodePath("Door/Block:avoidance_enabled")
		tracks/1/type = "value"
		tracks/1/path = NodePath("%Agent:avoidance_enabled")
		tracks/2/type = "value"
		tracks/2/path = NodePath("Door/Block:vertices")
		tracks/3/type = "method"
		tracks/3/path = NodePath("Door/Block")
		tracks/3/keys = {
		"times": PackedFloat32Array(0),
		"values": [{"args": [true], "method": &"set_avoidance_enabled"}]
		}
		"""
	)
	write_scene(
		"door.tscn",
		[],
		"""
		[node name="Door" type="Node2D"]
		[node name="Block" type="NavigationObstacle2D" parent="."]
		radius = 8.0
		"""
	)
	write_scene(
		"level.tscn",
		["door.tscn", "shut.tres"],
		"""
		[sub_resource type="AnimationLibrary" id="library"]
		_data = {
		&"shut": ExtResource("shut.tres")
		}
		[node name="Level" type="Node2D"]
		[node name="Door" parent="." instance=ExtResource("door.tscn")]
		[node name="Lever" type="CheckBox" parent="."]
		[node name="Agent" type="NavigationAgent2D" parent="Lever"]
		unique_name_in_owner = true
		[node name="Player" type="AnimationPlayer" parent="Lever"]
		root_node = NodePath("../..")
		libraries = {"": SubResource("library")}
		[connection signal="toggled" from="Lever" to="Door/Block" method="set_avoidance_enabled"]
		"""
	)
	check_places(run_conversion(), Note.Kind.BY_HAND, ["shut.tres:8"])
	var level: Node = instantiate("level.tscn")
	var shut: Animation = level.get_node("Lever/Player").get_animation("shut")
	check_equal(shut.track_get_path(0), ^"Door/Block:enabled", "the obstacle's track")
	check_equal(shut.track_get_path(1), ^"%Agent:avoidance_enabled", "the agent's track")
	check_equal(shut.method_track_get_name(3, 0), &"set_enabled", "the method")
	level.get_node("Lever").toggled.emit(false)
	check_values(level.get_node("Door/Block"), {"enabled": false})


func test_tile_maps_with_navigation_get_a_region() -> void:
	write(
		"tiles.tres",
		'[gd_resource type="TileSet" format=3]\n[resource]\nnavigation_layer_0/layers = 2'
	)
	write_scene(
		"level.tscn",
		["tiles.tres"],
		(
			TILES.dedent()
			+ (
				"""
		[node name="Level" type="Node2D"]
		[node name="Ground" type="TileMapLayer" parent="."]
		tile_set = SubResource("ground")
		[node name="Tree" type="Node2D" parent="Ground"]
		[node name="Roof" type="TileMapLayer" parent="."]
		tile_set = SubResource("plain")
		[node name="Off" type="TileMapLayer" parent="."]
		tile_set = SubResource("ground")
		navigation_enabled = false
		[node name="Old" type="TileMap" parent="."]
		tile_set = ExtResource("tiles.tres")
		layer_1/name = "Bridges"
		"""
				. dedent()
			)
		)
	)
	run_conversion()
	var level: Node = instantiate("level.tscn")
	var regions: Array[Node] = level.find_children("*", "WayfoldTileRegion2D")
	check_equal(
		regions.map(Callable(level, "get_path_to")).map(str),
		["Ground/WayfoldTileRegion2D", "Old/WayfoldTileRegion2D"],
		"the regions"
	)
	check_equal(level.get_node("Ground/Tree").get_index(), 0, "the other child's index")
	check_values(level.get_node("Ground"), {"navigation_enabled": false})
	check(not level.get_node("Old").is_layer_navigation_enabled(1), "Godot's navigation is off")


func test_an_instanced_tile_map_keeps_its_overrides() -> void:
	var layer: String = TILES.dedent() + '[node name="Layer" type="TileMapLayer"]\n'
	write_scene("ground.tscn", [], layer + 'tile_set = SubResource("ground")')
	write_scene("bare.tscn", [], layer)
	write_scene(
		"level.tscn",
		["ground.tscn", "bare.tscn"],
		(
			TILES.dedent()
			+ (
				"""
		[node name="Level" type="Node2D"]
		[node name="Same" parent="." instance=ExtResource("ground.tscn")]
		[node name="Given" parent="." instance=ExtResource("bare.tscn")]
		tile_set = SubResource("ground")
		[node name="Off" parent="." instance=ExtResource("ground.tscn")]
		navigation_enabled = false
		"""
				. dedent()
			)
		)
	)
	run_conversion()
	for node: Node in instantiate("level.tscn").get_children():
		check_equal(node.get_child_count(), 1, "the number of regions under %s" % node.name)
		check_values(node.get_child(0), {"enabled": node.name != "Off"})
		check_values(node, {"navigation_enabled": false})
	check(
		read("level.tscn").strip_edges().ends_with('[editable path="Off"]'), "the editor keeps it"
	)


func test_a_built_in_script_is_converted_and_other_text_is_not() -> void:
	var label: String = 'Use\n[node name="A" type="NavigationAgent3D"]\nradius = 1 \\'
	write_scene(
		"level.tscn",
		[],
		(
			(
				r"""
		[sub_resource type="GDScript" id="script"]
		script/source = "extends Label
		const QUOTE: String = \"\\\"\"
		@export var agents: Array[NavigationAgent3D] = []
		func make() -> RID: return NavigationServer3D.agent_create()
		"
		[node name="Sign" type="Label"]
		script = SubResource("script")
		agents = Array[NavigationAgent3D]([])
		text = """
				. dedent()
			)
			+ var_to_str(label)
		)
	)
	check_places(run_conversion(), Note.Kind.BY_HAND, ["level.tscn:7"])
	var sign_post: Node = instantiate("level.tscn")
	check_values(sign_post, {"text": label, "QUOTE": '"'})
	check_equal(sign_post.agents.get_typed_class_name(), &"WayfoldAgent3D", "the array's type")


func test_lines_are_counted_in_the_file_as_it_is() -> void:
	write_scene(
		"level.tscn",
		[],
		"""
		[node name="Level" type="Node3D"]
		[node name="Agent" type="NavigationAgent3D" parent="."]
		[node name="Grid" type="GridMap" parent="."]
		bake_navigation = true
		"""
	)
	var before: String = read("level.tscn")
	var entry: Note = run_conversion().notes_of(Note.Kind.BY_HAND)[0]
	check("bake_navigation" in before.split("\n")[entry.line - 1], "the line before")
	check(
		"bake_navigation" in read("level.tscn").split("\n")[entry.converted_line - 1], "and after"
	)


## Changes each property with that chance.
func _randomize(node: Node, chance: float) -> void:
	for property: Dictionary in ClassDB.class_get_property_list(node.get_class(), true):
		if property.usage & PROPERTY_USAGE_STORAGE and randf() < chance:
			var is_choice: bool = property.hint == PROPERTY_HINT_ENUM
			var values: Dictionary = {
				TYPE_BOOL: randf() < 0.5,
				TYPE_INT: 0 if is_choice else randi_range(1, 7),
				TYPE_FLOAT: randf_range(0.2, 1.0),
				TYPE_VECTOR2: Vector2(randi_range(-9, 9), 2),
				TYPE_VECTOR3: Vector3(randi_range(-9, 9), 2, 3),
				TYPE_COLOR: Color(0.5, 0.25, 1.0),
			}
			node.set(property.name, values.get(property.type))
