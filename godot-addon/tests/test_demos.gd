extends "res://tests/suite.gd"

const DemoList: GDScript = preload("demo_list.gd")


func test_each_demo_does_what_it_is_there_to_show() -> void:
	for title: String in DemoList.names():
		var demo: Node = add(load(DemoList.scene_of(title)).instantiate())
		check(await DemoList.play(demo), "%s shows itself" % title)
		demo.queue_free()
		await frames(2)


func test_the_menu_offers_each_demo() -> void:
	var menu: Node = add(load("res://demos/menu.tscn").instantiate())
	var buttons: Array[Node] = menu.find_children("*", "Button", true, false)
	check_equal(buttons.size(), DemoList.names().size(), "the number of buttons")
