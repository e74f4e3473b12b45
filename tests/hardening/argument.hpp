// The memory of one argument. It is always as large as the call is told.

#pragma once

#include <sys/mman.h>

#include "model.hpp"
#include "process.hpp"

class Argument {
public:
    const Type *type = nullptr;
    // Those that are filled in. A huge array is only reserved, and reads as zeros.
    size_t items = 0;

    Argument() = default;
    Argument(const Argument &) = delete;
    ~Argument() { release(); }

    void allocate(const Type &kind, size_t count) {
        type = &kind;
        items = count * kind.size < HUGE_BYTES ? count : 0;
        resize(count * kind.size);
    }

    // Keeps the contents that fit.
    void resize(size_t bytes, size_t misalignment = 0) {
        const size_t reserved = misalignment + bytes + sizeof FENCE;
        void *block = reserved < HUGE_BYTES
                          ? calloc(reserved, 1)
                          : mmap(nullptr, reserved, PROT_READ | PROT_WRITE,
                                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        // Where the system will not reserve so much, the call gets null.
        if (block == MAP_FAILED) return make_null();
        char *const start = static_cast<char *>(block) + misalignment;
        if (bytes < items * type->size) items = bytes / type->size;
        if (data_ && bytes_ < HUGE_BYTES) std::memcpy(start, data_, bytes < bytes_ ? bytes : bytes_);
        release();
        block_ = block, reserved_ = reserved, data_ = start, bytes_ = bytes;
        store(data_ + bytes_, FENCE);
    }

    void misalign() { resize(bytes_, 1); }

    void make_null() {
        release();
        block_ = data_ = nullptr;
        items = bytes_ = 0;
    }

    char *data() const { return data_; }
    char *item(size_t index) const { return data_ + index * type->size; }
    bool is_fence_intact() const { return !data_ || load<uint64_t>(data_ + bytes_) == FENCE; }

    std::string print() const {
        if (!data_) return "null";
        std::string text = items == 1 ? "" : "[" + std::to_string(bytes_ / type->size) + "]";
        for (size_t index = 0; index < items && index < 6; index++) {
            text += "{";
            for (const auto &leaves : type->fields) text += print(leaves[0], item(index));
            text.back() = '}';
        }
        return text;
    }

private:
    static constexpr size_t HUGE_BYTES = 1 << 24;
    static constexpr uint64_t FENCE = 0xfe9ce0fe9ce0fe9c;

    static std::string print(const Leaf &leaf, const char *item) {
        char text[40];
        uint64_t bits = 0;
        std::memcpy(&bits, item + leaf.offset, leaf.type->size);
        if (leaf.type->shape == Shape::Float)
            snprintf(text, sizeof text, "%.9g ", double(load<float>(item + leaf.offset)));
        else
            snprintf(text, sizeof text, leaf.type->size == 8 ? "%#lx " : "%lu ", bits);
        return leaf.name.empty() ? text : std::string(leaf.name) + "=" + text;
    }

    void release() {
        if (reserved_ < HUGE_BYTES) free(block_);
        else if (block_) munmap(block_, reserved_);
    }

    void *block_ = nullptr;
    char *data_ = nullptr;
    size_t reserved_ = 0, bytes_ = 0;
};
