// The arguments of one call: plausible, but for the few that are chosen to be wrong.

#pragma once

#include "argument.hpp"
#include "stock.hpp"

struct Spoiling {
    unsigned count = 0;
    // Only numbers, and only to extremes that may be accepted, so that they reach the algorithms.
    bool is_subtle = false;
};

class Call {
public:
    Function &function;
    std::vector<Argument> arguments;
    // The one that the handles are taken from.
    uint64_t world;

    Call(Function &callee, uint64_t home, Spoiling spoiling, Dice &dice, Stock &stock)
        : function(callee), arguments(callee.parameters.size()), world(home), dice_(dice),
          stock_(stock), is_wrong_(arguments.size()), is_subtle_(spoiling.is_subtle) {
        std::vector<size_t> spoilable;
        for (size_t index = 0; index < arguments.size(); index++)
            if (!is_subtle_ || holds_numbers(function.parameters[index])) spoilable.push_back(index);
        while (!spoilable.empty() && spoiling.count--) is_wrong_[dice.among(spoilable)] = true;
        // Values first, since they give the lengths of the rest.
        for (bool pointers : {false, true})
            for (size_t index = 0; index < arguments.size(); index++)
                if (function.parameters[index].is_pointer == pointers)
                    pointers ? make_pointer(index) : make_value(index);
    }

    uint32_t word(size_t index) const { return load<uint32_t>(arguments[index].data()); }

    bool has_spoiled(const Parameter &parameter) const {
        return is_wrong_[size_t(&parameter - function.parameters.data())];
    }

    wf_status run() {
        std::vector<void *> addresses;
        for (const Argument &argument : arguments) addresses.push_back(argument.data());
        return function.call(addresses.data());
    }

    std::string print() const {
        std::string text(function.name);
        for (size_t index = 0; index < arguments.size(); index++) {
            const Parameter &parameter = function.parameters[index];
            text += std::string(is_wrong_[index] ? " !" : " ") + parameter.name;
            if (parameter.role != Role::Output && parameter.role != Role::Buffer)
                text += arguments[index].print();
        }
        return text;
    }

private:
    static bool holds_numbers(const Parameter &parameter) {
        const Role role = parameter.role;
        return parameter.kind->shape != Shape::Handle &&
               (role == Role::Value || role == Role::Input || role == Role::Nullable || role == Role::Array);
    }

    void make_value(size_t index) {
        const Parameter &parameter = function.parameters[index];
        Argument &argument = arguments[index];
        argument.allocate(*parameter.kind, 1);
        uint32_t number;
        switch (parameter.role) {
        case Role::Count: number = plausible_count(dice_, function.name, parameter.name); break;
        case Role::Capacity: number = plausible_capacity(dice_, *function.parameters[index - 1].kind); break;
        case Role::Size: number = uint32_t(function.parameters[index - 1].kind->size); break;
        default:
            fill(argument.data(), *parameter.kind, parameter.name, 0);
            if (is_wrong_[index]) spoil_leaf(argument);
            return;
        }
        store(argument.data(), is_wrong_[index] ? wrong_count(dice_, number) : number);
    }

    void make_pointer(size_t index) {
        const Parameter &parameter = function.parameters[index];
        Argument &argument = arguments[index];
        const Role role = parameter.role;
        const bool spoils_pointer = 
            is_wrong_[index] && !is_subtle_ && (!parameter.is_const || dice_.one_in(8));
        const bool spoils_contents = is_wrong_[index] && (!spoils_pointer || !parameter.is_const);
        if (role == Role::Text) {
            copy(index, text_for(dice_, function.name, parameter.name, spoils_contents) + '\0');
        } else if (role == Role::Array && Name(parameter.name) == "bytes" && !is_wrong_[parameter.count]) {
            std::string bytes = stock_.bytes(dice_, function.name);
            if (spoils_contents) damage(dice_, bytes);
            copy(index, bytes);
            store(arguments[parameter.count].data(), uint32_t(bytes.size()));
        } else if (role == Role::Buffer) {
            argument.allocate(*parameter.kind, word(index + 1));
        } else if (role == Role::Output || role == Role::FlagOutput || role == Role::Needed) {
            argument.allocate(*parameter.kind, 1);
            if (index + 1 < arguments.size() && function.parameters[index + 1].role == Role::Size)
                argument.resize(word(index + 1));
        } else {
            // An array that is not const may be read too, as bodies are.
            argument.allocate(*parameter.kind, role == Role::Array ? word(parameter.count) : 1);
            for (size_t item = 0; item < argument.items; item++)
                fill(argument.item(item), *parameter.kind, parameter.name, item);
            if (spoils_contents && argument.items > 0 && (parameter.is_const || !dice_.one_in(4)))
                return spoil_leaf(argument);
            if (role == Role::Nullable && dice_.one_in(2)) argument.make_null();
        }
        if (spoils_pointer) dice_.one_in(2) ? argument.make_null() : argument.misalign();
    }

    void copy(size_t index, const std::string &bytes) {
        arguments[index].allocate(*function.parameters[index].kind, bytes.size());
        bytes.copy(arguments[index].data(), bytes.size());
    }

    void fill(char *place, const Type &type, Name name, size_t item) {
        switch (type.shape) {
        case Shape::Byte: return store(place, uint8_t(dice_.among({1, 1, 1, 2, 0})));
        case Shape::Word: return store(place, plausible_word(dice_, name, item));
        case Shape::Long: return store(place, dice_.next());
        case Shape::Float: return store(place, plausible_float(dice_, name));
        case Shape::Double: return store(place, double(plausible_float(dice_, name)));
        case Shape::Enum: return store(place, dice_.among(type.values));
        case Shape::Handle:
            return store(place, type.name == "wf_world" ? world : stock_.live(dice_, type, world));
        case Shape::Struct: break;
        }
        if (type.fill_defaults) return fill_settings(place, type);
        const wf_vec3 point = plausible_vector(dice_, name, item);
        if (type.name == "wf_vec3") return store(place, point);
        if (type.name == "wf_vec2") return store(place, wf_vec2{point.x, point.z});
        if (type.name == "wf_segment")
            return store(place, wf_segment{point, plausible_vector(dice_, name, item)});
        if (type.name == "wf_pose")
            return store(place, dice_.one_in(4) ? wf_pose{point, {0, 0.6f, 0, 0.8f}}
                                                : wf_pose{{0, 0, 0}, {0, 0, 0, 1}});
        if (type.name == "wf_transform")
            return store(place, wf_transform{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, point});
        if (type.name == "wf_grid_layout") return store(place, wf_grid_layout{{0, 0, 0}, 4, 4, 4});
        if (type.name == "wf_cell_range") return store(place, wf_cell_range{0, 0, 4, 4});
        if (type.name == "wf_tile_range") return store(place, wf_tile_range{0, 0, 0, 0});
        if (ends_with(type.name, "_bounds")) return store(place, wf_segment{{0, -1, 0}, point});
        for (const auto &leaves : type.fields)
            for (const Leaf &leaf : leaves) fill(place + leaf.offset, *leaf.type, leaf.name, item);
    }

    // The defaults, with things spread over the stage, every choice tried, and handles filled in.
    void fill_settings(char *place, const Type &type) {
        uint32_t size = uint32_t(type.size);
        void *pair[] = {place, &size};
        if (type.fill_defaults->call(pair) != WF_STATUS_OK) fail("a default was refused");
        for (const auto &leaves : type.fields) {
            const Leaf &leaf = leaves[0];
            char *const field = place + leaf.offset;
            const Shape shape = leaf.type->shape;
            const bool is_zero = leaf.type->size == 4 && load<uint32_t>(field) == 0;
            if (shape == Shape::Float && is_zero && (leaf.name == "x" || leaf.name == "z")) {
                if (is_place(type, leaf)) store(field, dice_.between(1, 15));
            } else if (shape == Shape::Handle ? !dice_.one_in(3)
                       : shape == Shape::Enum ? dice_.one_in(3)
                                              : leaf.name != "size" && dice_.one_in(4 * type.fields.size())) {
                fill(field, *leaf.type, leaf.name, 0);
            }
        }
    }

    // Whether a coordinate belongs to a point, and not to an axis, a rotation or a box.
    static bool is_place(const Type &type, const Leaf &leaf) {
        for (auto row = FIELD_ROWS; row->owner; row++) {
            if (type.name[3] != row->owner[3] || type.name != row->owner) continue;
            const size_t start = row->offset + (Name(row->type) == "wf_transform" ? 36 : 0);
            const bool has_point = Name(row->type) == "wf_vec3" || start != row->offset;
            if (has_point && leaf.offset >= start && leaf.offset < start + sizeof(wf_vec3)) return true;
        }
        return false;
    }

    void spoil_leaf(Argument &argument) {
        const Leaf &leaf = dice_.among(dice_.among(argument.type->fields));
        char *const place = argument.item(dice_.below(argument.items)) + leaf.offset;
        if (is_subtle_ && leaf.type->shape == Shape::Float)
            return store(place, extreme_float(dice_, load<float>(place)));
        if (leaf.name == "size") {
            // It is the stride too, so the memory must grow with it.
            const uint32_t size = load<uint32_t>(place);
            const uint32_t wrong = dice_.among({0u, 3u, 4u, size - 4, size + 4, size + 8, 4096u});
            store(place, wrong);
            if (wrong > size) argument.resize(argument.items * wrong);
            return;
        }
        switch (leaf.type->shape) {
        case Shape::Byte: return store(place, uint8_t(dice_.among({0, 32, 128, 255})));
        case Shape::Float: return store(place, wrong_float(dice_, load<float>(place)));
        case Shape::Double: return store(place, double(wrong_float(dice_, 1)));
        case Shape::Word:
        case Shape::Enum: return store(place, wrong_word(dice_, load<uint32_t>(place)));
        default: return store(place, stock_.wrong(dice_, *leaf.type, world, load<uint64_t>(place)));
        }
    }

    Dice &dice_;
    Stock &stock_;
    std::vector<bool> is_wrong_;
    bool is_subtle_;
};
