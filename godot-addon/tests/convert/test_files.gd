extends "convert_suite.gd"

const AGENT: String = '[node name="A" type="NavigationAgent2D"]\n'
const ROOT: String = '[node name="A" type="Node"]\n'


func test_line_endings_and_a_byte_order_mark_stay() -> void:
	var scene: String = (
		"""[gd_scene format=3]
		; A comment with a " in it.
		[node name="Tür ] \\"1\\"" type="NavigationObstacle2D" groups=["a]"]]
		"metadata/a b" = {
		"é": [1, "]"]
		}
		radius = 3.0
		avoidance_enabled = false"""
		. replace("\t", "")
	)
	write("unix.tscn", scene)
	write("windows.tscn", scene.replace("\n", "\r\n"))
	var mark: PackedByteArray = [0xef, 0xbb, 0xbf]
	Backups.write(at("a.gd"), mark + "extends NavigationAgent2D\r\n# é\r\n".to_utf8_buffer())
	run_conversion()
	var files: Dictionary = contents()
	check('"WayfoldObstacle2D"' in read("unix.tscn"), "the scene is converted")
	check_equal(
		files[at("windows.tscn")], read("unix.tscn").replace("\n", "\r\n").to_utf8_buffer(), "it"
	)
	check_equal(
		files[at("a.gd")], mark + "extends WayfoldAgent2D\r\n# é\r\n".to_utf8_buffer(), "it"
	)


func test_a_broken_file_is_listed_and_left() -> void:
	write_scene("merged.tscn", [], AGENT + "<<<<<<< HEAD\nradius = 1.0\n")
	write_scene("cut.tscn", [], AGENT + "debug_path_custom_color = Color(1, ")
	write_scene("loop.tscn", ["loop.tscn"], '[node name="A" instance=ExtResource("loop.tscn")]')
	write("empty.tscn", "")
	write("loop.gd", 'extends "loop.gd"')
	write("ignored/.gdignore", "")
	write_scene("ignored/a.tscn", [], AGENT)
	var conversion: Conversion = run_conversion()
	check_equal(conversion.paths.size(), 0, "the number of changed files")
	check_places(conversion, Note.Kind.BY_HAND, ["cut.tscn:3", "merged.tscn:3"])


func test_a_scene_takes_along_what_must_change_with_it() -> void:
	write("enemy.gd", "class_name TestEnemy extends NavigationAgent2D")
	write("spawner.gd", 'const ENEMY = preload("enemy.tscn")')
	write("weapon.gd", "var target: TestEnemy\nvar link: NavigationLink2D")
	write("hud.gd", "extends Node")
	write("menu.gd", 'func f(): get_tree().change_scene_to_file("%s")' % at("other.tscn"))
	write_scene("enemy.tscn", ["enemy.gd"], AGENT)
	write_scene("first.tscn", ["enemy.tscn", "hud.gd", "menu.gd"], ROOT)
	write_scene("second.tscn", ["spawner.gd", "room.tscn"], ROOT)
	write_scene("room.tscn", [], '[node name="A" type="NavigationRegion2D"]')
	write_scene("other.tscn", ["hud.gd"], AGENT)
	var conversion: Conversion = run_conversion("first.tscn")
	var wanted: Array = ["enemy.gd", "enemy.tscn", "room.tscn", "weapon.gd"]
	check_equal(Array(conversion.paths), wanted.map(at), "the changed files")
	check_equal(Array(conversion.paths_left_out), [at("other.tscn")], "those left out")


func test_a_file_that_cannot_be_written_leaves_all_as_they_were() -> void:
	write("a.gd", "a")
	write("b.gd", "b")
	var before: Dictionary = contents()
	var writer: Callable = func(path: String) -> Error:
		Backups.write(path, "half".to_utf8_buffer())
		return ERR_FILE_NO_PERMISSION if path == at("b.gd") else OK
	check(
		"b.gd cannot be written" in backups.change([at("a.gd"), at("b.gd")], writer), "it says why"
	)
	check(contents() == before, "no file has changed")
	check(backups.last_files().is_empty(), "there is nothing to undo")


func test_undo_goes_back_step_by_step_and_keeps_later_edits() -> void:
	for file: String in ["a.gd", "b.gd", "c.gd"]:
		write(file, "extends NavigationLink2D")
		if file != "b.gd":
			Conversion.new("", folder).apply(backups)
	write("b.gd", "edited")
	DirAccess.remove_absolute(at("c.gd"))
	var later: Backups = Backups.new(at(".backups"))
	check_equal(Array(later.edited_files()), [at("b.gd"), at("c.gd")], "the edited files")
	var kept: String = later.undone_folder().path_join(at("b.gd").trim_prefix("user://"))
	later.undo()
	check_equal(
		[read("a.gd"), read("b.gd")], ["extends WayfoldLink2D", "extends NavigationLink2D"], "it"
	)
	check(not FileAccess.file_exists(at("c.gd")), "a deleted file stays deleted")
	later.undo()
	check_equal(read("a.gd"), "extends NavigationLink2D", "the first conversion's file")
	check_equal(FileAccess.get_file_as_string(kept), "edited", "the copy of the edit")
