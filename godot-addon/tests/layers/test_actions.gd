extends "layer_suite.gd"
## The actions that brains ask of scripts.

const Actor: GDScript = preload("actor.gd")
const IDLE: Dictionary = {"name": "idle", "wait": "forever"}
const SWING_OR_FLEE: Dictionary = {
	"reactive": true,
	"selector":
	[
		{"if": "afraid", "sequence": [{"action": "shout", "text": "help"}, IDLE]},
		{"sequence": [{"action": "swing", "number": 1}, IDLE]},
	]
}

var _actor: Actor


func test_methods_succeed_and_fail_by_what_they_return_after_any_await() -> void:
	await in_both(_runs_methods)


func _runs_methods() -> void:
	var miss: Dictionary = {"action": "swing", "number": 0}
	var choice: Dictionary = {
		"selector": [{"action": "refuse"}, miss, {"action": "shout", "text": "a"}, IDLE]
	}
	var brain: Node = _add_brain(
		{"sequence": [choice, {"action": "swing", "number": 1}, {"name": "won", "wait": 9}]}
	)
	await frames(30)
	check_equal(_actor.diary, ["refuse", "wind up"], "the diary before half a second")
	await seconds(1.0)
	check_equal(
		_actor.diary, ["refuse", "wind up", "hit", "shout a", "wind up", "hit"], "the diary"
	)
	check(brain.is_running("won"), "the last swing succeeds")


func test_a_cancelled_action_ends_before_the_next_begins() -> void:
	var brain: Node = _add_brain(SWING_OR_FLEE, {"afraid": false})
	var cancellations: Array[Array] = record(brain, &"action_cancelled")
	await frames(10)
	brain.set_value("afraid", true)
	await seconds(1.0)
	check_equal(_actor.diary, ["wind up", "cancelled", "broke off", "shout help"], "the diary")
	check(cancellations.size() == 1 and cancellations[0][0].is_cancelled(), "one cancellation")
	check_equal(cancellations[0][0].wait(1.0), false, "a wait after the cancellation")


func test_a_blow_never_lands_in_the_frame_in_which_it_is_cancelled() -> void:
	for delay: int in range(28, 34):
		var brain: Node = _add_brain(SWING_OR_FLEE, {"afraid": false})
		await frames(delay)
		var has_hit: bool = "hit" in _actor.diary
		brain.set_value("afraid", true)
		await frames(3)
		check_equal("hit" in _actor.diary, has_hit, "a hit after %d frames" % delay)


func test_a_wait_stands_still_while_the_brain_does() -> void:
	var brain: Node = _add_brain(SWING_OR_FLEE, {"afraid": false})
	await frames(2)
	for change: Array in [[get_tree(), "paused", true], [brain, "active", false]]:
		change[0].set(change[1], change[2])
		await seconds(1.0)
		change[0].set(change[1], not change[2])
	check_equal(_actor.diary, ["wind up"], "the diary after the pauses")
	await seconds(0.6)
	check_equal(_actor.diary, ["wind up", "hit"], "the diary")


func test_leaving_the_tree_cancels_and_coming_back_asks_again() -> void:
	var brain: Node = _add_brain(SWING_OR_FLEE, {"afraid": false, "ammo": 3})
	brain.action_cancelled.connect(func(_action: WayfoldAction) -> void: brain.set_value("ammo", 2))
	await frames(5)
	remove_child(_actor)
	check_equal(_actor.diary, ["wind up", "cancelled", "broke off"], "the diary")
	await frames(5)
	add_child(_actor)
	await seconds(0.7)
	check_equal(_actor.diary.slice(3), ["wind up", "hit"], "the diary after its return")
	check_equal(brain.get_value("ammo"), 2.0, "a value that a handler set")


func test_an_action_may_remove_its_own_character() -> void:
	_add_brain({"parallel": [{"action": "vanish"}, {"action": "shout"}]})
	var diary: Array[String] = _actor.diary
	await frames(5)
	check(not is_instance_valid(_actor) and diary.is_empty(), "nothing more is asked of it")


func test_the_signal_gets_other_actions_with_live_values() -> void:
	await in_both(_signals_actions)


func _signals_actions() -> void:
	var aim: Dictionary = {"action": "aim", "point": "spot", "number": "zoom * 2", "id": "foe"}
	var brain: Node = _add_brain(
		{"selector": [aim, {"move_to": "spot"}]}, {"spot": "point", "zoom": 1, "foe": "id"}
	)
	var requests: Array[Array] = record(brain, &"action_requested")
	brain.set_value("foe", self)
	await frames(2)
	var action: WayfoldAction = requests[0][0]
	check_equal([action.name, action.number, action.get_subject()], [&"aim", 2.0, self], "it")
	brain.set_value("spot", at(3, 4))
	await frames(1)
	check_equal(action.point, at(3, 4), "the point")
	action.fail()
	action.succeed()
	await frames(2)
	check(not action.is_running() and not action.is_cancelled(), "it has ended")
	check_equal(requests[1][0].name, &"move_to", "what a brain with no agent asks for next")


func test_a_handler_comes_first_and_a_missing_action_is_reported_once() -> void:
	var handler: Actor = add(Actor.new())
	var brain: Node = _add_brain({"sequence": [{"action": "shout"}, {"action": "dance"}]})
	brain.action_handler = handler.get_path()
	expect_error('/Brain: nothing does the action "dance", so it fails; write _action_dance')
	await frames(20)
	check(handler.diary.size() > 2 and _actor.diary.is_empty(), "the handler shouts")


func test_an_action_fails_when_its_handler_is_freed() -> void:
	var handler: Actor = add(Actor.new())
	var brain: Node = _add_brain({"selector": [{"action": "swing", "number": 1}, IDLE]})
	brain.action_handler = handler.get_path()
	await frames(5)
	brain.action_handler = ^""
	handler.free()
	await frames(3)
	check_equal(brain.get_active_path(), "idle", "the active node")


func test_a_character_that_is_freed_in_the_middle_of_an_action_leaks_nothing() -> void:
	_add_brain({"action": "pose"})
	await frames(3)
	check(_actor.pose.get_ref() != null, "the action is under way")
	var pose: WeakRef = _actor.pose
	_actor.free()
	check_equal(pose.get_ref(), null, "the action")


func _add_brain(root: Dictionary, blackboard: Dictionary = {}) -> Node:
	_actor = add(Actor.new())
	return make("WayfoldBrain", {"name": "Brain", "definition": define(root, blackboard)}, _actor)
