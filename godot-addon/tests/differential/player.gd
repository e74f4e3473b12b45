extends Node
## Moves its parent by either kind of agent, in one of the ways in which games do that.

enum Retarget { ONCE, ON_A_TIMER, EVERY_FRAME }
enum Check { FIRST, LAST, NEVER }

const SIGNALS: Array[StringName] = [&"path_changed", &"target_reached", &"navigation_finished"]

var agent: Node
var speed: float
## Without one it does nothing, and the test makes the calls.
var target: Variant
var retarget: Retarget = Retarget.ONCE
var finished_check: Check = Check.FIRST
var is_character: bool = false
## Whether it keeps its height, as one that gravity holds on a floor does.
var is_level: bool = false

## The names of the signals in order, and the details of those that have some.
var story: Array[StringName] = []
var waypoints: Array[Dictionary] = []
var links: Array[Dictionary] = []
var frame: int = 0
## When it first found the agent finished, or -1.
var finish_frame: int = -1

var _age: int = 0

@onready var body: Node = get_parent()


func _ready() -> void:
	for title: StringName in SIGNALS:
		agent.connect(title, story.append.bind(title))
	agent.waypoint_reached.connect(waypoints.append)
	agent.link_reached.connect(links.append)
	agent.velocity_computed.connect(_move)


func _physics_process(_delta: float) -> void:
	# Godot's agent joins its map at the end of its first frame, and would then search once more.
	_age += 1
	if target == null or _age < 3:
		return
	var period: int = [1 << 30, 30, 1][retarget]
	if frame % period == 0:
		agent.target_position = target
	frame += 1
	if finished_check == Check.FIRST and _is_finished():
		return
	var way: Variant = agent.get_next_path_position() - body.position
	if finished_check == Check.LAST and _is_finished():
		return
	if is_level and way is Vector3:
		way.y = 0.0
	var velocity: Variant = (way * Engine.physics_ticks_per_second).limit_length(speed)
	if agent.avoidance_enabled:
		agent.velocity = velocity
	else:
		_move(velocity)


func _is_finished() -> bool:
	var is_finished: bool = agent.is_navigation_finished()
	if is_finished and finish_frame < 0:
		finish_frame = frame
	return is_finished


func _move(velocity: Variant) -> void:
	if is_character:
		body.velocity = velocity
		body.move_and_slide()
	else:
		body.position += velocity / Engine.physics_ticks_per_second
