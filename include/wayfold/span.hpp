// Views of the caller's arrays and texts. Part of wayfold.hpp.

#ifndef WAYFOLD_SPAN_HPP
#define WAYFOLD_SPAN_HPP

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <string>
#include <type_traits>
#include <utility>

namespace wayfold {

/// Items that lie together in memory. It does not own them.
template <class T> class Span {
    // Pointers to arrays convert only by gaining const, so a derived type's stride cannot get in.
    template <class Container>
    using IfHolds = std::enable_if_t<std::is_convertible_v<
        std::remove_pointer_t<decltype(std::data(std::declval<Container &>()))> (*)[], T (*)[]>>;

public:
    constexpr Span() noexcept = default;
    constexpr Span(T *first, std::size_t count) noexcept : data_(first), size_(count) {}

    /// Of an array, std::array, std::vector, std::span or anything else with `data` and `size`.
    template <class Container, class = IfHolds<Container>>
    constexpr Span(Container &&items) noexcept
        : Span(std::data(items), static_cast<std::size_t>(std::size(items))) {}

    /// Of items in braces, which last only to the end of the statement.
    template <class Item = T, class = std::enable_if_t<std::is_const_v<Item>>>
    constexpr Span(std::initializer_list<std::remove_const_t<T>> items) noexcept
        : Span(std::data(items), items.size()) {}

    constexpr T *data() const noexcept { return data_; }
    constexpr std::size_t size() const noexcept { return size_; }
    constexpr bool empty() const noexcept { return size_ == 0; }
    constexpr T *begin() const noexcept { return data_; }
    constexpr T *end() const noexcept { return data_ + size_; }
    constexpr T &operator[](std::size_t index) const noexcept { return data_[index]; }

private:
    T *data_ = nullptr;
    std::size_t size_ = 0;
};

/// UTF-8 that ends in a zero. It does not own it.
class Text {
public:
    constexpr Text(const char *text) noexcept : text_(text) {}
    Text(const std::string &text) noexcept : text_(text.c_str()) {}
    constexpr const char *c_str() const noexcept { return text_; }

private:
    const char *text_;
};

namespace detail {

/// A length that is too large for C stays too large, so that the library refuses it.
template <class Items> constexpr uint32_t length_of(const Items &items) noexcept {
    return items.size() < UINT32_MAX ? static_cast<uint32_t>(items.size()) : UINT32_MAX;
}

template <class T> constexpr T *null_if_empty(Span<T> items) noexcept {
    return items.empty() ? nullptr : items.data();
}

/// Offers all the room that a vector or string has. The least is what wf_agent_get_path_ahead can
/// fill, since that never asks for more.
template <class Items> void make_room(Items &items, std::size_t needed) {
    constexpr std::size_t least = 64;
    if (needed < least) needed = least;
    if (needed > items.capacity()) {
        // Results that grow a little each frame must not allocate each frame.
        const std::size_t grown = items.capacity() + items.capacity() / 2;
        items.clear();
        items.reserve(needed > grown ? needed : grown);
    }
    items.resize(items.capacity());
}

} // namespace detail
} // namespace wayfold

#endif
