@tool
extends RefCounted
## Turns the properties of Godot's obstacle into those of Wayfold's.
##
## They do not match one for one, so each scene that overrides any gets the whole difference between
## the obstacle with its overrides and without them.

## What an obstacle does in Godot.
enum Role {
	## A circle that agents avoid, which may have no size yet.
	CIRCLE,
	## A polygon that a bake cuts out of the navmesh, so that it needs no avoiding.
	HOLE,
	## A polygon that avoidance keeps agents out of. Only carving does that for any shape.
	WALL,
	## A wall in a game in which no agent avoids anything.
	UNUSED_WALL,
	## A clockwise polygon, which avoidance keeps agents in. It often surrounds the level.
	FENCE,
}

const Classes: GDScript = preload("classes.gd")
const Document: GDScript = preload("document.gd")
const Note: GDScript = preload("note.gd")
const Project: GDScript = preload("project.gd")
const Section: GDScript = preload("section.gd")

const _ROLE_NOTES: Dictionary = {
	Role.WALL: "is now cut out of the navmesh, so the paths of all agents lead round it.",
	Role.UNUSED_WALL: "is disabled, since no agent has avoidance. Enable it to cut it out.",
	Role.FENCE: "kept agents inside it, and is disabled. Avoidance keeps them on the navmesh.",
}


## Edits the first of an obstacle's declarations.
static func convert(project: Project, found: Array[Project.Declaration], type: String) -> void:
	var scene: Document = found[0].document
	var node: Section = found[0].section
	var name: String = node.attribute("name")
	var old: Dictionary = _old_values(found, type)
	var new: Dictionary = _new_values(project, old, type)
	var inherited: Dictionary = Classes.defaults(Classes.REPLACEMENTS[type])
	if found.size() > 1:
		inherited = _new_values(project, _old_values(found.slice(1), type), type)
	var written: Array = old.keys().filter(func(key: String) -> bool: return key in node.properties)
	var values: Dictionary = {}
	for property: String in new:
		if new[property] != inherited[property] or property in written:
			values[property] = new[property]
	scene.set_properties(node, values)
	for property: String in written:
		if not property in new:
			scene.remove_property(node.properties[property])
	if found.size() > 1 and written:
		scene.note(Note.Kind.CONVERTED, node.start, "%s keeps its overrides." % name)
	if found.size() == 1 or written:
		for difference: String in _differences(project, old):
			scene.note(Note.Kind.TO_CHECK, node.start, "%s %s" % [name, difference])


static func _old_values(found: Array[Project.Declaration], type: String) -> Dictionary:
	var values: Dictionary = Classes.defaults(type)
	for property: String in values:
		values[property] = Project.value_of(found, property, values[property])
	return values


static func _new_values(project: Project, old: Dictionary, type: String) -> Dictionary:
	var role: Role = _role(project, old)
	var new: Dictionary = {
		"enabled": old.avoidance_enabled and role in [Role.CIRCLE, Role.WALL],
		"carve": role in [Role.WALL, Role.UNUSED_WALL],
		# The circle round these must not push everyone out, even if a script enables it.
		"avoidance_layers": 0 if role in [Role.FENCE, Role.HOLE] else old.avoidance_layers,
		"shape":
		WayfoldObstacle3D.SHAPE_ROUND if role == Role.CIRCLE else WayfoldObstacle3D.SHAPE_POLYGON,
		"radius": old.radius,
		"vertices": _corners(old),
		"affect_navigation_mesh": old.affect_navigation_mesh,
		"carve_navigation_mesh": old.carve_navigation_mesh,
	}
	if type.ends_with("3D"):
		new.merge({"centered": false, "height": old.height})
	return new


static func _role(project: Project, old: Dictionary) -> Role:
	if old.affect_navigation_mesh:
		return Role.HOLE if old.radius <= 0.0 and _is_polygon(old) else Role.CIRCLE
	if not _is_polygon(old):
		return Role.CIRCLE
	if Geometry2D.is_polygon_clockwise(_corners(old)):
		return Role.FENCE
	return Role.WALL if project.has_avoidance else Role.UNUSED_WALL


static func _corners(old: Dictionary) -> PackedVector2Array:
	var corners: PackedVector2Array = []
	for vertex: Variant in old.vertices:
		corners.append(Vector2(vertex.x, vertex.z) if vertex is Vector3 else vertex)
	return corners


## Godot's obstacle is its circle and its polygon together, so the circle may be all of it.
static func _is_polygon(old: Dictionary) -> bool:
	var is_outside: Callable = func(corner: Vector2) -> bool: return corner.length() > old.radius
	return old.vertices.size() >= 3 and Array(_corners(old)).any(is_outside)


static func _differences(project: Project, old: Dictionary) -> PackedStringArray:
	var role: Role = _role(project, old)
	var differences: PackedStringArray = [_ROLE_NOTES[role]] if role in _ROLE_NOTES else []
	if role != Role.CIRCLE and old.radius > 0.0:
		differences.append("has both vertices and a radius. Only the vertices count now.")
	if old.get("use_3d_avoidance", false):
		differences.append("is now avoided on the ground, not in three dimensions.")
	return differences
