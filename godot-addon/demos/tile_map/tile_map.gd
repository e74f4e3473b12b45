extends Node2D
## Villagers on a tile map. They keep to the roads, and wade only where that pays.
## A left click gathers them in a formation, and a right click opens or shuts the gate.

const MAP: Array[String] = [
	"##############################",
	"#........#.......~~~.........#",
	"#.====...#.......~~~....###..#",
	"#.=..=...#..##...~~~....###..#",
	"#.=..=......##...~~~.........#",
	"#.=..=================.......#",
	"#.=......#.......~~~.=..##...#",
	"#.=.###..#.......~~~.=..##...#",
	"#.=.###..#......~~~~.=.......#",
	"#.=......####.##~~~..=====...#",
	"#.=......#......~~~......=...#",
	"#.=====..#......~~~......=...#",
	"#.....=..#..##..~~~~.....=...#",
	"#.##..=..#..##...~~~.....=...#",
	"#.##..====================...#",
	"#........#.......~~~.........#",
	"##############################",
]
## The column of each sign's tile in the atlas.
const SIGNS: String = ".#=~"
const VILLAGERS: int = 15

var _villagers: Array[WayfoldAgent2D] = []

@onready var _tiles: TileMapLayer = $Surface/Tiles
@onready var _gate: WayfoldObstacle2D = $Gate


func _ready() -> void:
	for y: int in MAP.size():
		for x: int in MAP[y].length():
			_tiles.set_cell(Vector2i(x, y), 0, Vector2i(SIGNS.find(MAP[y][x]), 0))
	_villagers.append($Villager/Agent)
	for index: int in range(1, VILLAGERS):
		var villager: Node2D = $Villager.duplicate()
		villager.position = _tiles.map_to_local(Vector2i(1 + 7 * (index % 2), index))
		add_child(villager)
		_villagers.append(villager.get_node("Agent"))
	_gather(_tiles.map_to_local(Vector2i(25, 11)))


func _unhandled_input(event: InputEvent) -> void:
	if not (event is InputEventMouseButton and event.is_pressed()):
		return
	if event.button_index == MOUSE_BUTTON_LEFT:
		_gather(get_global_mouse_position())
	elif event.button_index == MOUSE_BUTTON_RIGHT:
		_gate.enabled = not _gate.enabled
		_gate.visible = _gate.enabled


## Whether the first of them are over the river.
func has_shown_itself() -> bool:
	var is_over: Callable = func(agent: Node) -> bool: return agent.get_parent().position.x > 660.0
	return _villagers.filter(is_over).size() >= 3


func _gather(point: Vector2) -> void:
	WayfoldAgent2D.move_group(_villagers, point, WayfoldAgent2D.FORMATION_WEDGE)
