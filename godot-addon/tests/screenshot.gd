extends SceneTree
## Plays the demo that the first argument names, and saves its picture where the second says.

const DemoList: GDScript = preload("demo_list.gd")


func _initialize() -> void:
	_run.call_deferred()


func _run() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	var demo: Node = load(DemoList.scene_of(arguments[0])).instantiate()
	root.add_child(demo)
	# Drawing without a GPU is slow, so only the last frames are drawn.
	RenderingServer.render_loop_enabled = false
	var has_shown_itself: bool = await DemoList.play(demo)
	RenderingServer.render_loop_enabled = true
	for frame: int in 3:
		await RenderingServer.frame_post_draw
	var picture: Image = root.get_texture().get_image()
	picture.convert(Image.FORMAT_RGB8)
	quit(0 if picture.save_png(arguments[1]) == OK and has_shown_itself else 1)
