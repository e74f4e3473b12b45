extends "layer_suite.gd"
## Influence maps and position queries.


func test_a_stamp_falls_off_and_stops_at_walls() -> void:
	await in_both(_stamps)


func _stamps() -> void:
	var grid: Node = add_grid()
	var map: Node = make("WayfoldInfluenceMap", {"debug_enabled": true}, grid)
	grid.fill_region(Rect2i(7, 0, 1, 20), 0)
	map.stamp(at(5.5, 10.5), 4.0 * metre, 8.0)
	check_near(map.sample(at(3.5, 10.5)), 4.0, 0.01, "the value half way")
	check_equal(map.sample(at(8.5, 10.5)), 0.0, "the value behind the wall")
	check_equal(Array(map.sample_all([at(5.5, 10.5), at(-9, 0)])), [8.0, 0.0], "many values")
	map.stamp_all([at(15.5, 3.5)], metre, -2.0, map.FALLOFF_CONSTANT, map.COMBINE_REPLACE)
	check_equal(map.find_highest(), at(5.5, 10.5), "the highest")
	check_near(map.find_lowest(), at(15.5, 3.5), 1.01 * metre, "the lowest")
	check_equal(map.find_highest(at(1.5, 10.5), 2.1 * metre), at(3.5, 10.5), "the highest near")
	check_equal(map.find_lowest(at(-50, 0), metre), null, "the lowest off the grid")
	check_equal(map.get_image().get_pixel(5, 10).r, 8.0, "a pixel")
	var other: Node = make("WayfoldInfluenceMap")
	other.fill(1.0)
	other.combine(map, map.COMBINE_ADD, -0.5)
	other.decay(0.5)
	check_equal(other.get_values()[205], -1.5, "a combined value")
	map.set_values(other.get_values())
	await frames(2)
	check_equal(map.get_values(), other.get_values(), "the values that were set")


func test_influence_fades_and_spreads_only_while_time_passes() -> void:
	var grid: Node = add_grid()
	var fading: Node = make("WayfoldInfluenceMap", {"half_life": 0.5}, grid)
	var spreading: Node = make("WayfoldInfluenceMap", {"spread_speed": 10.0}, grid)
	var still: Node = make("WayfoldInfluenceMap", {}, grid)
	for map: Node in [fading, spreading, still]:
		map.stamp(at(5.5, 5.5), 0.5, 8.0)
	get_tree().paused = true
	await seconds(0.5)
	get_tree().paused = false
	await seconds(1.0)
	check_near(fading.sample(at(5.5, 5.5)), 2.0, 0.05, "the value after two half lives")
	check_near(spreading.sample(at(9.5, 5.5)), 4.0, 0.05, "the value a half distance away")
	still.spread(4)
	check_near(still.sample(at(9.5, 5.5)), 4.0, 0.05, "the value after spread")


func test_cover_flank_and_retreat() -> void:
	await in_both(_takes_positions)


func _takes_positions() -> void:
	var surface: Node = add_floor(40.0)
	add_wall(surface, at(0, 4), 1, 3)
	var occluder: Node = make("WayfoldOccluder", {}, surface)
	var query: Node = make("WayfoldPositionQuery", {"position": at(2, 0), "debug_enabled": true})
	var threat: Node = make("Node", {"position": at(-8, 0)})
	check_equal(query.find_cover(threat.position), null, "cover before the bake")
	await baked(surface)
	var cover: Variant = query.find_cover(threat.position)
	check(in_metres(cover).distance_to(Vector2(1.5, 4)) < 2.0, "%s is at the wall" % cover)
	check(occluder.is_occluded(threat.position + _up(), cover + _up()), "cover is hidden")
	var retreat: Vector2 = in_metres(query.find_retreat(threat.position))
	check(retreat.distance_to(Vector2(-8, 0)) > 12.0, "%s is further away" % retreat)
	var off: float = absf((in_metres(query.find_flank(threat.position)) - Vector2(-8, 0)).angle())
	check(off > deg_to_rad(59.0) and off < deg_to_rad(136.0), "a flank is at the side")

	face(threat, at(0, 1))
	query.threat = threat.get_path()
	query.tactic = query.TACTIC_FLANK
	var squad: Array = Array(query.find_positions(3)).map(in_metres)
	await frames(1)
	check_equal([squad.size(), query.get_scores().size()], [3, 3], "the places and the scores")
	for index: int in squad.size():
		var way: Vector2 = squad[index] - Vector2(-8, 0)
		check(absf(way.angle_to(Vector2.DOWN)) > deg_to_rad(59.0), "it is off the facing")
		check(squad[index].distance_to(squad[index - 1]) >= 1.5, "the squad stands apart")


func _up() -> Variant:
	if suffix == "2D":
		return Vector2.ZERO
	return Vector3.UP


func test_criteria_filter_score_and_explain() -> void:
	await in_both(_applies_criteria)


func _applies_criteria() -> void:
	await baked(add_floor(40.0))
	var query: Node = make("WayfoldPositionQuery", {"tactic": 3, "spacing": metre})
	query.threat_position = at(12, 0)
	var in_range: WayfoldCriterion = WayfoldCriterion.new()
	in_range.max_value = 5.01 * metre
	var nearest: WayfoldCriterion = WayfoldCriterion.new()
	nearest.measure = nearest.MEASURE_PATH_LENGTH
	nearest.weight = -1.0
	query.criteria.assign([nearest, null, in_range])
	check_near(query.find_position(), at(7, 0), 0.01, "the nearest place in range")
	check_near(query.get_scores()[0], -7.0 * metre, 0.01, "its score")
	in_range.max_value = metre
	check_equal(query.find_position(), null, "a place that is out of reach")
	check_equal(query.explain(), "criteria[2] rejects the most candidates", "the reason")

	var map: Node = make("WayfoldInfluenceMap", {}, add_grid())
	map.stamp(at(3.5, 4.5), 3.0 * metre)
	nearest.measure = nearest.MEASURE_INFLUENCE
	nearest.subject = map.get_path()
	nearest.weight = 1.0
	query.criteria.assign([nearest])
	check_near(query.find_position(), at(3.5, 4.5), 0.8 * metre, "the place of most influence")
	make("Marker", {"position": at(-3, -3)}).add_to_group(&"posts")
	query.candidate_group = &"posts"
	query.generator = query.GENERATOR_GROUP_ONLY
	check_near(query.find_position(), at(-3, -3), 0.01, "the only post")


func test_bad_settings_and_calls_name_the_node() -> void:
	var map: Node = make("WayfoldInfluenceMap", {"name": "Map"})
	check_equal(map.sample(at(0, 0)), 0.0, "a sample with no grid")
	expect_error("/Test/Map: it has no grid with cells yet")
	map.fill(1.0)
	add_grid()
	expect_error("/Test/Map: falloff is 9")
	map.stamp(at(1, 1), 1.0, 1.0, 9)
	expect_error("/Test/Map: other must be a WayfoldInfluenceMap3D")
	map.combine(self)
	await baked(add_floor())
	var query: Node = make("WayfoldPositionQuery", {"name": "Query"})
	expect_error("/Test/Query: nothing can give cover")
	query.find_cover(at(5, 0))
	query.criteria.append(WayfoldCriterion.new())
	query.criteria[0].subject = ^"Nobody"
	expect_error("/Test/Query: criteria[0]: subject is Nobody")
	query.find_retreat(at(5, 0))
