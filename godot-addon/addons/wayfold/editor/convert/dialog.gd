@tool
extends AcceptDialog
## **Convert to Wayfold**: shows what a conversion will do, does it, and undoes it.

enum { WHOLE_PROJECT, OPEN_SCENE }

const Backups: GDScript = preload("backups.gd")
const Conversion: GDScript = preload("conversion.gd")
const Note: GDScript = preload("note.gd")
const OpenFiles: GDScript = preload("open_files.gd")
const ReportTree: GDScript = preload("report_tree.gd")

const TITLE: String = "Convert to Wayfold"

var _backups: Backups = Backups.new()
var _conversion: Conversion
## The path of the scene that was being edited when the dialog was opened, or "".
var _scene: String
var _scope: OptionButton = OptionButton.new()
var _summary: Label = Label.new()
var _notes: ReportTree = ReportTree.new()
var _question: ConfirmationDialog = ConfirmationDialog.new()
var _convert: Button = _add_action("Convert", _on_convert)
var _undo: Button = _add_action("Undo Last Conversion", _on_undo)
var _copy: Button = _add_action("Copy Report", _on_copy)


func _init() -> void:
	title = TITLE
	ok_button_text = "Close"
	# The report stays open while its lines are worked through.
	exclusive = false
	_scope.add_item("The whole project", WHOLE_PROJECT)
	_scope.add_item("", OPEN_SCENE)
	_scope.item_selected.connect(_plan.unbind(1))
	_summary.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_summary.custom_minimum_size.x = 600.0 * EditorInterface.get_editor_scale()
	var column: VBoxContainer = VBoxContainer.new()
	for control: Control in [_scope, _summary, _notes]:
		column.add_child(control)
	add_child(column)
	_question.title = _undo.text
	_question.ok_button_text = "Undo"
	_question.confirmed.connect(_put_back)
	add_child(_question)


func open() -> void:
	var root: Node = EditorInterface.get_edited_scene_root()
	_scene = root.scene_file_path if root else ""
	var label: String = _scene.get_file() if _scene else "The open scene"
	_scope.set_item_text(OPEN_SCENE, label + ", and what must change with it")
	_scope.set_item_disabled(OPEN_SCENE, _scene.is_empty())
	if _scene.is_empty():
		_scope.select(WHOLE_PROJECT)
	_plan()
	popup_centered_clamped(Vector2(1000, 620) * EditorInterface.get_editor_scale(), 0.9)


func _add_action(text: String, action: Callable) -> Button:
	var button: Button = add_button(text, true)
	button.pressed.connect(action)
	return button


func _plan() -> void:
	OpenFiles.save()
	_conversion = Conversion.new(_scene if _scope.selected == OPEN_SCENE else "")
	var count: int = _conversion.paths.size()
	_show("%s will change." % _files(count) if count else "There is nothing to convert.")


func _on_convert() -> void:
	# Files may have been edited while the dialog was open.
	_plan()
	var failure: String = _conversion.apply(_backups)
	if _conversion.is_applied:
		await _refresh(_conversion.paths)
		var done: String = "%s changed. This report is kept in %s."
		_show(done % [_files(_conversion.paths.size()), _backups.report_path()])
	elif failure:
		_show(failure)


func _on_undo() -> void:
	OpenFiles.save()
	var edited: PackedStringArray = _backups.edited_files()
	if edited.is_empty():
		_put_back()
		return
	_question.dialog_text = (
		(
			"%s changed or moved since the conversion:\n\n%s\n%s\n"
			% [
				_files(edited.size()),
				"\n".join(edited.slice(0, 12)),
				"...\n" if edited.size() > 12 else ""
			]
		)
		+ "Undo puts back the files as they were before it, and leaves moved ones as they are.\n"
		+ "Your versions are kept in %s." % _backups.undone_folder()
	)
	_question.popup_centered()


func _put_back() -> void:
	var paths: PackedStringArray = Array(_backups.last_files()).filter(FileAccess.file_exists)
	var failure: String = _backups.undo()
	if not failure:
		await _refresh(paths)
	_plan()
	_show(
		failure if failure else "Put back %s. This is what Convert would do." % _files(paths.size())
	)


func _refresh(paths: PackedStringArray) -> void:
	# A second action would save scenes that still have the old nodes.
	gui_disable_input = true
	await OpenFiles.refresh(paths)
	gui_disable_input = false


func _on_copy() -> void:
	DisplayServer.clipboard_set(_conversion.report())


func _show(summary: String) -> void:
	_summary.text = summary
	var by_hand: int = _conversion.notes_of(Note.Kind.BY_HAND).size()
	if by_hand:
		_summary.text += ' The game needs the edits under "%s".' % Note.HEADINGS[Note.Kind.BY_HAND]
	if _conversion.paths_left_out:
		var left_out: String = " Godot's navigation stays in %s that this scene does not use."
		_summary.text += left_out % _files(_conversion.paths_left_out.size())
	_notes.show_notes(_conversion)
	_convert.disabled = _conversion.is_applied or _conversion.paths.is_empty()
	_undo.disabled = _backups.last_files().is_empty()
	_copy.disabled = _conversion.notes.is_empty()


static func _files(count: int) -> String:
	return "1 file" if count == 1 else "%d files" % count
