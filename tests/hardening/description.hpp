// The header as tables, which `cargo xtask test sdk` generates. Each ends with an empty row.

#pragma once

#include <cstddef>

#include "wayfold.h"

// As in the generator of the C# bindings.
enum class Role {
    Value, Flag, Resource, Text, Input, Nullable, Reference, Output, FlagOutput,
    Array, Count, Size, Buffer, Capacity, Needed,
};

struct TypeRow {
    const char *name;
    size_t size;
    // Whether it is a handle that no world owns.
    bool is_resource;
};

struct FieldRow {
    const char *owner, *name, *type;
    size_t offset, length;
};

struct ValueRow {
    const char *owner;
    uint32_t value;
};

struct FunctionRow {
    const char *name;
    // Takes the address of each value, and each pointer as it is.
    wf_status (*call)(void **arguments);
};

struct ParameterRow {
    const char *owner, *name, *type;
    Role role;
    bool is_pointer, is_const;
    // For an array, the index of its count.
    size_t count;
};

extern const TypeRow TYPE_ROWS[];
extern const FieldRow FIELD_ROWS[];
extern const ValueRow VALUE_ROWS[];
extern const FunctionRow FUNCTION_ROWS[];
extern const ParameterRow PARAMETER_ROWS[];
