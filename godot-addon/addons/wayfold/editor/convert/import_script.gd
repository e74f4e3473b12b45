@tool
extends EditorScenePostImport
## The import script of a model that has navmeshes: it makes each a `WayfoldRegion3D`.


func _post_import(scene: Node) -> Object:
	for old: NavigationRegion3D in scene.find_children("*", "NavigationRegion3D", true, false):
		var region: WayfoldRegion3D = WayfoldRegion3D.new()
		for property: Dictionary in old.get_property_list():
			if property.usage & PROPERTY_USAGE_STORAGE:
				region.set(property.name, old.get(property.name))
		region.name = old.name
		old.replace_by(region, true)
		old.free()
	return scene
