extends AnimatableBody3D
## Goes up and down for ever. Its links attach to the rooms by themselves whenever it is there.

const RISE: float = 4.0
## Seconds at each floor, and between them.
const STAY: float = 3.0
const RIDE: float = 2.0

var _time: float = 0.0


func _physics_process(delta: float) -> void:
	_time += delta
	var share: float = clampf((pingpong(_time, STAY + RIDE) - STAY / 2.0) / RIDE, 0.0, 1.0)
	position.y = RISE * smoothstep(0.0, 1.0, share)
	$Lower.enabled = share == 0.0
	$Upper.enabled = share == 1.0
