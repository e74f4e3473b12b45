//! The GDExtension of the Godot addon.
