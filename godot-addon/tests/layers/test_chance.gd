extends "layer_suite.gd"
## Chance and pacing.


func test_reactions_come_at_the_stated_rate_and_repeat_from_a_state() -> void:
	var chance: WayfoldChance = WayfoldChance.new()
	var chances: PackedFloat32Array = [0.5, 0.0, 0.5]
	var roll: Callable = func(_turn: int) -> int: return chance.choose_reactor(chances)
	var state: int = chance.state
	var chosen: Array = range(4000).map(roll)
	check_equal(WayfoldChance.get_reaction_rate(chances), 0.75, "the rate")
	check_near(chosen.count(-1) / 4000.0, 0.25, 0.03, "the share of nobody")
	check_near(chosen.count(2) / 4000.0, 0.375, 0.03, "the share of the last")
	check_equal(chosen.count(1), 0, "the turns of the unwilling")
	chance.state = state
	check(range(4000).map(roll) == chosen, "the same state gives the same turns")
	var fresh: int = WayfoldChance.new().state
	check(WayfoldChance.new().state != fresh, "new ones differ")
	expect_error("WayfoldChance: ")
	check_equal(chance.choose_reactor([2.0]), -1, "the choice from a bad chance")


func test_a_picker_avoids_its_latest_picks_across_a_save() -> void:
	var chance: WayfoldChance = WayfoldChance.new()
	var picker: WayfoldPicker = WayfoldPicker.create(5, 3)
	var picks: Array[int] = []
	for turn: int in 200:
		var item: int = chance.pick(picker)
		check(item in range(5) and not item in picks.slice(-3), "%d is a fresh pick" % item)
		picks.append(item)
		var saved: PackedInt32Array = picker.save_state()
		picker = WayfoldPicker.create(9, 3)
		picker.restore_state(saved)
	picker.avoid_last = 5
	expect_error("WayfoldPicker: avoid_last is 5")
	check_equal(chance.pick(picker), -1, "a pick with nothing left")


func test_think_time_averages_its_report_and_keeps_within_a_timeout() -> void:
	var chance: WayfoldChance = WayfoldChance.new()
	var think: WayfoldThinkTime = WayfoldThinkTime.new()
	think.seconds = 2.0
	think.jitter = 0.5
	think.tempos = [1.0, 1.5]
	think.ceiling = 4.0
	var total: float = 0.0
	for turn: int in 4000:
		total += chance.draw_think_time(think, turn % 2)
	var report: Dictionary = think.get_report([0, 1])
	check_near(total / 4000.0, report.mean_seconds, 0.05, "the mean")
	check(report.ceiling_shift < 0.0 and not report.centered, "the report tells of the bias")
	check_equal(think.get_tempo(1), 1.5, "a tempo")
	check_near(chance.draw_think_time(think, 1, 1.0), 0.8, 0.001, "a draw in a timeout")
	think.jitter = 3.0
	expect_error("WayfoldThinkTime: jitter is 3")
	chance.draw_think_time(think)
