extends RefCounted
## A tile set with a floor and a wall.

const FLOOR: Vector2i = Vector2i(0, 0)
const WALL: Vector2i = Vector2i(1, 0)


static func create(side: int, has_navigation: bool) -> TileSet:
	var atlas: TileSetAtlasSource = TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(
		Image.create(2 * side, side, false, Image.FORMAT_L8)
	)
	atlas.texture_region_size = Vector2i(side, side)
	var tiles: TileSet = TileSet.new()
	tiles.tile_size = Vector2i(side, side)
	tiles.add_physics_layer()
	tiles.add_source(atlas, 0)
	atlas.create_tile(FLOOR)
	atlas.create_tile(WALL)
	var corners: PackedVector2Array = [
		Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)
	]
	var square: PackedVector2Array = Transform2D.IDENTITY.scaled(Vector2.ONE * side / 2.0) * corners
	atlas.get_tile_data(WALL, 0).add_collision_polygon(0)
	atlas.get_tile_data(WALL, 0).set_collision_polygon_points(0, 0, square)
	if has_navigation:
		var polygon: NavigationPolygon = NavigationPolygon.new()
		polygon.vertices = square
		polygon.add_polygon([0, 1, 2, 3])
		tiles.add_navigation_layer()
		atlas.get_tile_data(FLOOR, 0).set_navigation_polygon(0, polygon)
	return tiles


## A script of the game's own, which keeps Wayfold from giving the layer one.
static func plain_script(body: String = "") -> GDScript:
	var script: GDScript = GDScript.new()
	script.source_code = "extends TileMapLayer\n" + body
	script.reload()
	return script
