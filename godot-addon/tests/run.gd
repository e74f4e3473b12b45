extends SceneTree
## Runs every `test_` method of every `test_*.gd` under this folder, each on a node of its own.
##
## An argument after `--` keeps only the tests whose "file::method" contains it.

const Suite: GDScript = preload("suite.gd")


func _initialize() -> void:
	_run.call_deferred()


func _run() -> void:
	var filter: String = "".join(OS.get_cmdline_user_args())
	var passed: int = 0
	var failed: int = 0
	for path: String in _find("res://tests"):
		var script: GDScript = load(path)
		if not script.can_instantiate():
			failed += 1
			continue
		for method: Dictionary in script.get_script_method_list():
			var title: String = "%s::%s" % [path.trim_prefix("res://tests/"), method.name]
			if method.name.begins_with("test_") and (filter.is_empty() or filter in title):
				if await _passes(script, method.name, title):
					passed += 1
				else:
					failed += 1
	printerr("%d passed, %d failed" % [passed, failed])
	quit(0 if passed > 0 and failed == 0 else 1)


func _passes(script: GDScript, method: String, title: String) -> bool:
	printerr("TEST ", title)
	seed(1)
	var suite: Suite = script.new()
	suite.name = "Test"
	root.add_child(suite)
	await suite.call(method)
	if suite.checks == 0:
		suite.check(false, "the test checks something")
	var passed: bool = suite.failures == 0
	suite.queue_free()
	paused = false
	Engine.time_scale = 1.0
	await process_frame
	await process_frame
	return passed


func _find(folder: String) -> PackedStringArray:
	var found: PackedStringArray = []
	for file: String in DirAccess.get_files_at(folder):
		if file.begins_with("test_") and file.ends_with(".gd"):
			found.append(folder.path_join(file))
	for inner: String in DirAccess.get_directories_at(folder):
		found.append_array(_find(folder.path_join(inner)))
	return found
