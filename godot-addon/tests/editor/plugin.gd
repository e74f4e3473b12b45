@tool
extends EditorPlugin
## Runs the editor's tests, or takes its picture if WAYFOLD_PICTURE names a file, and quits.
## If WAYFOLD_BRAINS names the folder of example brains, those are the brain editor's.

const Trials: GDScript = preload("trials.gd")
const BrainTrials: GDScript = preload("brain_trials.gd")


func _enter_tree() -> void:
	var files: EditorFileSystem = EditorInterface.get_resource_filesystem()
	var calm: int = 0
	while calm < 30:
		await get_tree().process_frame
		calm = 0 if files.is_scanning() else calm + 1
	var trials: Node = BrainTrials.new() if OS.has_environment("WAYFOLD_BRAINS") else Trials.new()
	trials.history = get_undo_redo()
	add_child(trials)
	if OS.has_environment("WAYFOLD_PICTURE"):
		await trials.take_picture(OS.get_environment("WAYFOLD_PICTURE"))
	else:
		for method: Dictionary in trials.get_method_list():
			if method.name.begins_with("test_"):
				printerr("TEST editor::", method.name)
				await trials.call(method.name)
		printerr("%d checks, %d failed" % [trials.checks, trials.failures])
	await trials.frames(10)
	get_tree().quit(1 if trials.failures else 0)
