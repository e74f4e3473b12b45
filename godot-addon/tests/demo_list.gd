extends RefCounted
## A demo is `demos/NAME/NAME.tscn`. Its root has `has_shown_itself() -> bool`, which turns true
## once it has done what it is there to show. Its picture is taken then.

## Seconds of the game's time that a demo may take.
const LIMIT: float = 90.0


static func names() -> PackedStringArray:
	return DirAccess.get_directories_at("res://demos")


static func scene_of(demo: String) -> String:
	return "res://demos/%s/%s.tscn" % [demo, demo]


## Returns whether the demo has shown itself. The game's clock waits for bakes.
static func play(demo: Node) -> bool:
	var surfaces: Array[Node] = demo.find_children("*", "WayfoldSurface3D", true, false)
	surfaces.append_array(demo.find_children("*", "WayfoldSurface2D", true, false))
	var left: float = LIMIT * Engine.physics_ticks_per_second
	while left > 0 and not demo.has_shown_itself():
		await demo.get_tree().physics_frame
		left -= 1
		if surfaces.any(func(surface: Node) -> bool: return surface.is_baking()):
			OS.delay_msec(20)
	return demo.has_shown_itself()
