// The description of the header, joined up.

#pragma once

#include <atomic>
#include <cstring>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "description.hpp"

using Name = std::string_view;

inline bool ends_with(Name text, Name end) {
    return text.size() >= end.size() && text.substr(text.size() - end.size()) == end;
}

inline bool contains(Name text, Name part) { return text.find(part) != Name::npos; }

// Memory is read and written by copying, since some of it is misaligned on purpose.
template <class T> T load(const char *place) {
    T value;
    std::memcpy(&value, place, sizeof value);
    return value;
}

template <class T> void store(char *place, T value) { std::memcpy(place, &value, sizeof value); }

enum class Shape { Byte, Word, Long, Float, Double, Enum, Handle, Struct };

struct Type;
struct Function;

// A number or a handle, at any depth within a type.
struct Leaf {
    Name name;
    const Type *type;
    size_t offset;
};

struct Type {
    Name name;
    Shape shape = Shape::Struct;
    size_t size = 4;
    bool is_resource = false;
    std::vector<uint32_t> values{};
    // An array is one field with many leaves.
    std::vector<std::vector<Leaf>> fields{};
    Function *fill_defaults = nullptr;
    // The functions that give such a handle.
    std::vector<Function *> makers{};

    bool leads_with_size() const { return fields[0][0].name == "size"; }
};

struct Parameter : ParameterRow {
    const Type *kind;
};

struct Function {
    Name name;
    wf_status (*call)(void **);
    std::vector<Parameter> parameters;
    std::atomic<unsigned> successes{0}, refusals{0};

    bool ends_something() const {
        return ends_with(name, "_destroy") || ends_with(name, "_remove") ||
               ends_with(name, "_release");
    }
};

struct Model {
    std::map<Name, Type> types;
    std::map<Name, Function> functions_by_name;
    std::vector<Function *> functions;

    Model() {
        add_scalar("char", Shape::Byte, 1);
        add_scalar("uint8_t", Shape::Byte, 1);
        add_scalar("uint32_t", Shape::Word, 4);
        add_scalar("int32_t", Shape::Word, 4);
        add_scalar("uint64_t", Shape::Long, 8);
        add_scalar("float", Shape::Float, 4);
        add_scalar("double", Shape::Double, 8);
        for (auto row = VALUE_ROWS; row->owner; row++)
            add_scalar(row->owner, Shape::Enum, 4).values.push_back(row->value);
        for (auto row = TYPE_ROWS; row->name; row++) add_struct(*row);
        for (auto row = FUNCTION_ROWS; row->name; row++) {
            functions.push_back(&functions_by_name[row->name]);
            functions.back()->name = row->name;
            functions.back()->call = row->call;
        }
        for (auto row = PARAMETER_ROWS; row->owner; row++) add_parameter(*row);
    }

private:
    Type &add_scalar(Name name, Shape shape, size_t size) {
        Type &type = types[name];
        type.name = name, type.shape = shape, type.size = size;
        type.fields = {{{"", &type, 0}}};
        return type;
    }

    // C declares a struct after those of its fields.
    void add_struct(const TypeRow &row) {
        Type &type = types[row.name];
        type = {row.name, Shape::Struct, row.size, row.is_resource};
        for (auto field = FIELD_ROWS; field->owner; field++) {
            if (field->owner != type.name) continue;
            const Type &inner = types.at(field->type);
            for (const auto &leaves : inner.fields) {
                auto &copy = type.fields.emplace_back();
                for (size_t item = 0; item < field->length; item++)
                    for (const Leaf &leaf : leaves)
                        copy.push_back({inner.shape == Shape::Struct ? leaf.name : field->name,
                                        leaf.type, field->offset + item * inner.size + leaf.offset});
            }
        }
        if (type.fields.size() == 1 && type.fields[0][0].name == "id")
            add_scalar(row.name, Shape::Handle, row.size);
    }

    void add_parameter(const ParameterRow &row) {
        Function &function = functions_by_name.at(row.owner);
        Type &type = types.at(row.type);
        function.parameters.push_back({row, &type});
        if (contains(function.name, "wf_default_") && row.is_pointer) type.fill_defaults = &function;
        if (type.shape == Shape::Handle && row.role == Role::Output) type.makers.push_back(&function);
    }
};
