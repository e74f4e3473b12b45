extends SceneTree
## Times one dug tile on a small and on a large tile map, under a surface and as a tile region.
##
## Its argument is the number of digs. The rebuild runs on the main thread, so that a frame's time
## holds all of it. The frames until a dig shows are then counted with workers, at 60 a second.

const Tiles: GDScript = preload("res://tests/tiles.gd")
const SIDES: Array[int] = [64, 512]
const WALL_SHARE: float = 0.25
const FRAME_USEC: int = 16667


func _initialize() -> void:
	_run.call_deferred()


func _run() -> void:
	var count: int = int(OS.get_cmdline_user_args()[0])
	print(
		"| One dug tile | Cells | Median ms | Ratio to the small map | Most frames until it shows |"
	)
	print("|---|---|---|---|---|")
	for kind: String in ["WayfoldSurface2D", "WayfoldTileRegion2D"]:
		var small: float = 0.0
		for side: int in SIDES:
			var times: Array = await _dig(kind, side, count, false)
			var frames: Array = await _dig(kind, side, count, true)
			var median: float = times[times.size() >> 1] / 1000.0
			small = small if small > 0.0 else median
			print(
				(
					"| %s | %d² | %.2f | %.2f× | %d |"
					% [kind, side, median, median / small, frames[-1]]
				)
			)
	quit()


## In order: the microseconds that each dig adds to its frames, or with `has_workers`, its frames.
func _dig(kind: String, side: int, count: int, has_workers: bool) -> Array:
	ProjectSettings.set_setting("wayfold/worker_threads", -1 if has_workers else 0)
	var level: Node = _add_level(kind, side)
	var layer: TileMapLayer = level if level is TileMapLayer else level.get_child(0)
	WayfoldServer2D.map_force_update(RID())
	for frame: int in 60:
		await physics_frame
	var walls: Array[Vector2i] = layer.get_used_cells_by_id(0, Tiles.WALL)
	var results: Array = []
	for dig: int in count:
		var cell: Vector2i = walls.pop_at(randi() % walls.size())
		var middle: Vector2 = layer.map_to_local(cell)
		var start: int = Time.get_ticks_usec()
		var frames: int = 0
		layer.set_cell(cell, 0, Tiles.FLOOR)
		while WayfoldServer2D.map_get_closest_point(RID(), middle).distance_to(middle) > 1.0:
			frames += 1
			if has_workers:
				OS.delay_usec(maxi(start + frames * FRAME_USEC - Time.get_ticks_usec(), 0))
			await physics_frame
		results.append(frames if has_workers else Time.get_ticks_usec() - start)
	level.free()
	results.sort()
	return results


func _add_level(kind: String, side: int) -> Node:
	var layer: TileMapLayer = TileMapLayer.new()
	layer.tile_set = Tiles.create(32, kind == "WayfoldTileRegion2D")
	layer.navigation_enabled = false
	seed(1)
	for y: int in side:
		for x: int in side:
			layer.set_cell(Vector2i(x, y), 0, Tiles.WALL if randf() < WALL_SHARE else Tiles.FLOOR)
	var node: Node = ClassDB.instantiate(kind)
	var level: Node = node if node is WayfoldSurface2D else layer
	level.add_child(layer if level == node else node)
	root.add_child(level)
	return level
