extends Node2D
## One side: a keep, a swarm, a flow field for each lane, and a map of where its units are.

const STRENGTH: int = 5000
const ABREAST: int = 20
const SPACING: float = 10.0
## How far short of the middle of its lane the first rank starts.
const GAP: float = 40.0
## Physics frames in which every unit fights once.
const ROUND: int = 30
## The chance to fall in a round, for a unit with one enemy close by.
const DANGER: float = 0.08

@export var color: Color = Color.WHITE

var fallen: int = 0
var _enemy: Node2D
var _next_lane: int = 0

@onready var swarm: WayfoldSwarm2D = $Swarm
@onready var presence: WayfoldInfluenceMap2D = $Presence
@onready var _keep: WayfoldFootprint2D = $Keep
@onready var _lanes: Array[Node] = $Lanes.get_children()


func _ready() -> void:
	set_physics_process(false)
	swarm.modulate = color
	$Keep/Roof.color = color
	swarm.units_arrived.connect(swarm.despawn)
	for lane: WayfoldFlowField2D in _lanes:
		lane.get_node("Road").points = lane.get_node("Path").curve.tessellate()


func _physics_process(_delta: float) -> void:
	match Engine.get_physics_frames() % ROUND:
		0:
			presence.fill(0.0)
			presence.stamp_all(swarm.get_positions(), 1.0, 1.0, presence.FALLOFF_CONSTANT)
		1:
			_fight()
		2:
			_reinforce()


## Starts the battle with the whole army on its lanes.
func muster(grid: WayfoldCostGrid2D, enemy: Node2D) -> void:
	_enemy = enemy
	for index: int in _lanes.size():
		var path: Path2D = _lanes[index].get_node("Path")
		var share: int = floori(float(STRENGTH + index) / _lanes.size())
		var places: PackedVector2Array = []
		var along: float = path.curve.get_baked_length() / 2.0 - GAP
		while places.size() < share:
			var rank: Transform2D = path.global_transform * _rank_at(path.curve, along)
			for file: int in ABREAST:
				var place: Vector2 = rank * Vector2(0, (file - (ABREAST - 1) / 2.0) * SPACING)
				if grid.get_cell_cost(grid.global_to_cell(place)) > 0:
					places.append(place)
			along -= SPACING
		swarm.set_field(swarm.spawn(places.slice(0, share)), _lanes[index])
	set_physics_process(true)


func _rank_at(curve: Curve2D, along: float) -> Transform2D:
	var middle: Vector2 = curve.sample_baked(along)
	return Transform2D((curve.sample_baked(along + SPACING) - middle).angle(), middle)


func _fight() -> void:
	var ids: PackedInt32Array = swarm.get_ids()
	var threats: PackedFloat32Array = _enemy.presence.sample_all(swarm.get_positions())
	var lost: PackedInt32Array = []
	for index: int in ids.size():
		if randf() < DANGER * threats[index]:
			lost.append(ids[index])
	swarm.despawn(lost)
	fallen += lost.size()


func _reinforce() -> void:
	var missing: int = STRENGTH - swarm.get_count()
	var places: PackedVector2Array = _keep.get_spawn_positions(
		missing, global_transform.x, swarm.radius, 2.0
	)
	swarm.set_field(swarm.spawn(places), _lanes[_next_lane])
	_next_lane = (_next_lane + 1) % _lanes.size()
