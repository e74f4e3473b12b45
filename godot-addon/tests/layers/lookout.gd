extends Node
## Answers a brain's conditions and runs its services.

var is_armed: bool = false
var questions: int = 0
var scans: Array[float] = []


func _condition_armed() -> bool:
	questions += 1
	return is_armed and get_child(0).get_value("mood") == "calm"


func _condition_vague() -> int:
	return 1


func _condition_fatal() -> bool:
	get_child(0).free()
	return true


func _service_scan(service: WayfoldAction) -> void:
	scans.append(service.number)
