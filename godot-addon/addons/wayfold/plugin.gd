@tool
extends EditorPlugin
## Wayfold's editor tools. The nodes themselves work without this plugin.

const BakeBar: GDScript = preload("editor/bake_bar.gd")
const Gizmos: GDScript = preload("editor/gizmos.gd")
const CanvasHandles: GDScript = preload("editor/canvas_handles.gd")
const RegionBar: GDScript = preload("editor/region_bar.gd")
const RegionOutlines: GDScript = preload("editor/region_outlines.gd")
const ConvertDialog: GDScript = preload("editor/convert/dialog.gd")
const CONVERT_ITEM: String = ConvertDialog.TITLE + "..."
const BRAINS_PLUGIN: String = "res://addons/wayfold/editor/brain/plugin.cfg"
## The project's settings, each with its default and its range.
const SETTINGS: Dictionary = {
	"wayfold/worker_threads": [-1, "-1,64"],
	"wayfold/lockstep_delay": [-1, "-1,600,1,or_greater"],
	"wayfold/work_budget": [2000, "1,20000,1,or_greater"],
	"wayfold/spread_jobs": [false, ""],
}

var _bar_2d: BakeBar
var _bar_3d: BakeBar
var _gizmos: Gizmos
var _canvas_handles: CanvasHandles
var _region_bar_2d: RegionBar
var _region_bar_3d: RegionBar
var _region_outlines: RegionOutlines
var _convert_dialog: ConvertDialog


func _enter_tree() -> void:
	_bar_2d = BakeBar.new(get_undo_redo())
	_bar_3d = BakeBar.new(get_undo_redo())
	_gizmos = Gizmos.new(get_undo_redo())
	_canvas_handles = CanvasHandles.new(get_undo_redo())
	add_control_to_container(CONTAINER_CANVAS_EDITOR_MENU, _bar_2d)
	add_control_to_container(CONTAINER_SPATIAL_EDITOR_MENU, _bar_3d)
	add_node_3d_gizmo_plugin(_gizmos)
	_region_bar_2d = RegionBar.new(get_undo_redo())
	_region_bar_3d = RegionBar.new(get_undo_redo())
	_region_outlines = RegionOutlines.new(_region_bar_2d)
	add_control_to_container(CONTAINER_CANVAS_EDITOR_MENU, _region_bar_2d)
	add_control_to_container(CONTAINER_SPATIAL_EDITOR_MENU, _region_bar_3d)
	_convert_dialog = ConvertDialog.new()
	EditorInterface.get_base_control().add_child(_convert_dialog)
	add_tool_menu_item(CONVERT_ITEM, _convert_dialog.open)
	_add_settings()
	_enable_brains.call_deferred()


func _disable_plugin() -> void:
	if EditorInterface.is_plugin_enabled(BRAINS_PLUGIN):
		EditorInterface.set_plugin_enabled(BRAINS_PLUGIN, false)


func _exit_tree() -> void:
	remove_node_3d_gizmo_plugin(_gizmos)
	remove_control_from_container(CONTAINER_CANVAS_EDITOR_MENU, _bar_2d)
	remove_control_from_container(CONTAINER_SPATIAL_EDITOR_MENU, _bar_3d)
	remove_control_from_container(CONTAINER_CANVAS_EDITOR_MENU, _region_bar_2d)
	remove_control_from_container(CONTAINER_SPATIAL_EDITOR_MENU, _region_bar_3d)
	remove_tool_menu_item(CONVERT_ITEM)
	_convert_dialog.free()
	_bar_2d.free()
	_bar_3d.free()
	_region_bar_2d.free()
	_region_bar_3d.free()


func _process(_delta: float) -> void:
	_gizmos.refresh()
	if _canvas_handles.refresh() or _region_outlines.refresh():
		update_overlays()


func _handles(object: Object) -> bool:
	return object is Node and object.get_class().begins_with("Wayfold")


func _edit(object: Object) -> void:
	_bar_2d.edit(object as WayfoldSurface2D)
	_bar_3d.edit(object as WayfoldSurface3D)
	_region_bar_2d.edit(object as WayfoldRegion2D)
	_region_bar_3d.edit(object as WayfoldRegion3D)
	_region_outlines.edit(object as WayfoldRegion2D)
	_gizmos.edit(object as Node3D)
	_canvas_handles.edit(object as Node2D)


func _forward_canvas_draw_over_viewport(overlay: Control) -> void:
	_canvas_handles.draw(overlay)
	_region_outlines.draw(overlay)


func _forward_canvas_gui_input(event: InputEvent) -> bool:
	return _canvas_handles.take_input(event) or _region_outlines.take_input(event)


## Also in a project that enabled this plugin before there was one for brains.
func _enable_brains() -> void:
	if not EditorInterface.is_plugin_enabled(BRAINS_PLUGIN):
		EditorInterface.set_plugin_enabled(BRAINS_PLUGIN, true)


func _add_settings() -> void:
	for setting: String in SETTINGS:
		var initial: Variant = SETTINGS[setting][0]
		if not ProjectSettings.has_setting(setting):
			ProjectSettings.set_setting(setting, initial)
		ProjectSettings.set_initial_value(setting, initial)
		ProjectSettings.set_as_basic(setting, true)
		var info: Dictionary = {"name": setting, "type": typeof(initial)}
		if initial is int:
			info.merge({"hint": PROPERTY_HINT_RANGE, "hint_string": SETTINGS[setting][1]})
		ProjectSettings.add_property_info(info)
