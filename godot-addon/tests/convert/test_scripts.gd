extends "convert_suite.gd"


## Each "@@" is a prefix that must change. All else must stay.
func test_classes_change_and_names_of_nodes_do_not() -> void:
	var script: String = (
		r"""
		extends Node3D
		signal made(region: @@Region3D)
		@export_node_path("@@Agent3D", "@@Agent2D") var path: NodePath
		@onready var a: @@Agent3D = $NavigationAgent3D  # A NavigationAgent3D's "note
		@onready var b: @@Agent3D = $NavigationRegion3D/NavigationAgent3D as @@Agent3D
		@onready var c: Node = %NavigationLink3D/Gegnér/NavigationAgent3D
		@onready var d: Array = [$"A B"/NavigationLink2D, $"NavigationLink2D"]
		@onready var g: Node = get_node(^"NavigationLink2D")
		var e: Array[@@Link2D] = []
		var f: String = 'It\'s # a NavigationAgent3D' + '''
		NavigationAgent3D ''' + ""
		var my_NavigationAgent3D: NavigationMesh
		func find(node: Node) -> @@Region3D:
			if node is @@Obstacle2D or node.is_class("@@Link3D") or node.name == "NavigationLink3D":
				return find_children("NavigationRegion3D", "@@Region3D")[0]
			if node.get_class() == "@@Region2D":
				return ClassDB.instantiate(&"@@Region3D")
			return @@Region3D.new()
		func ask(map: RID) -> Vector3:
			NavigationServer3D.bake_from_source_geometry_data(my_NavigationAgent3D, null)
			@@Server3D.parse_source_geometry_data(my_NavigationAgent3D, null, self)
			@@Server2D.map_changed.connect(print)
			return (
				@@Server3D
				. map_get_closest_point(map, Vector3.ZERO)
			)
		class Inner extends @@Agent2D:
			pass
	"""
		. dedent()
	)
	write("a.gd", script.replace("@@", "Navigation"))
	check(load(at("a.gd")).can_instantiate(), "it parses before")
	var conversion: Conversion = run_conversion()
	check_equal(read("a.gd"), script.replace("@@", "Wayfold"), "the script")
	write("b.gd", read("a.gd"))
	check(load(at("b.gd")).can_instantiate(), "it parses afterwards")
	check_places(conversion, Note.Kind.BY_HAND, [])
	check_places(conversion, Note.Kind.TO_CHECK, [])


func test_a_member_is_renamed_only_on_an_obstacle() -> void:
	write(
		"rock.gd",
		"class_name TestRock extends NavigationObstacle2D\nfunc f(): avoidance_enabled = true"
	)
	write_scene(
		"door.tscn",
		[],
		"""
		[node name="Block" type="NavigationObstacle2D"]
		radius = 1.0
		[node name="Agent" type="NavigationAgent2D" parent="."]
		"""
	)
	var script: String = (
		"""
		var rock: TestRock
		@onready var block = $Door/Block
		@onready var agent = $Agent
		func shut(other: TestRock, unknown):
			rock.@@enabled = true
			self.block.set_@@enabled(true)
			other.@@enabled = $Block.@@enabled or get_node("A/Block").get_@@enabled()
			agent.avoidance_enabled = $Agent.avoidance_enabled
			unknown.rock.avoidance_enabled = true
	"""
		. dedent()
	)
	write("door.gd", script.replace("@@", "avoidance_"))
	check_places(run_conversion(), Note.Kind.TO_CHECK, ["door.gd:10"])
	check_equal(read("door.gd"), script.replace("@@", ""), "the script")
	check(read("rock.gd").ends_with("f(): enabled = true"), "the subclass")


func test_a_setter_of_the_server_goes_to_the_node() -> void:
	var lines: Dictionary = {
		"NavigationServer3D.region_set_map(a.b.get_region_rid(), map)":
		"a.b.set_navigation_map(map)",
		"NavigationServer2D.agent_set_radius($A/B.get_rid(), 2)": "$A/B.set_radius(2)",
		"NavigationServer2D.link_set_end_position(get_rid(), at)": "set_global_end_position(at)",
	}
	write("a.gd", "extends NavigationLink2D\n" + "\n".join(lines.keys()))
	check_places(run_conversion(), Note.Kind.BY_HAND, [])
	check_equal(read("a.gd"), "extends WayfoldLink2D\n" + "\n".join(lines.values()), "the script")


func test_what_needs_an_edit_is_listed_by_line() -> void:
	write("base.gd", "extends NavigationAgent3D\n")
	write(
		"unit.gd",
		(
			"""extends "base.gd"
		@export var acceleration: float
		var speed: float
		func stop() -> void:
			var surface: int = 0
			target_position = Vector3.INF
			NavigationServer3D.agent_set_paused(get_rid(), true)
		func build(wall: NavigationObstacle3D, anything) -> void:
			wall.vertices = PackedVector3Array()
			wall.radius = 2.0
			anything.get_region_rid()
			anything.get_rid()
			add_child(NavigationObstacle3D.new())
			var type: String = "NavigationAgent3D"
			add_child(TileMapLayer.new())
		"""
			. replace("\n\t\t", "\n")
		)
	)
	write("Unit.cs", '// NavigationAgent3D\nNavigationAgent3D agent = Get("NavigationAgent3D");\n')
	var conversion: Conversion = run_conversion()
	var lines: Array = [2, 4, 7, 7, 9, 11, 13].map(
		func(line: int) -> String: return "unit.gd:%d" % line
	)
	check_places(conversion, Note.Kind.BY_HAND, ["Unit.cs:2"] + lines)
	check_places(conversion, Note.Kind.TO_CHECK, ["unit.gd:14", "unit.gd:15"])
	check(
		"unit.gd:4: WayfoldAgent3D has its own stop" in read(".backups/1/report.txt"), "it is kept"
	)
	check("unit.gd:4" in Conversion.new("", folder).report(), "the next report has it too")
