// Handles, and owners of what they lead to. Part of wayfold.hpp.

#ifndef WAYFOLD_OWNED_HPP
#define WAYFOLD_OWNED_HPP

#include <cstring>
#include <utility>

#include "../wayfold.h"

namespace wayfold {
namespace detail {

/// What all handles share. `Id` is the handle as C has it, to which it converts.
template <class Id> class Handle {
public:
    constexpr Handle() noexcept = default;
    constexpr Handle(Id raw) noexcept : id_(raw) {}

    constexpr Id id() const noexcept { return id_; }
    constexpr operator Id() const noexcept { return id_; }
    /// Whether it is not null. It may still be stale.
    constexpr explicit operator bool() const noexcept { return id_.id != 0; }

protected:
    Id id_{};
};

} // namespace detail

/// A handle that removes, releases or destroys its thing when it goes out of scope. It may safely
/// outlive the thing or its world.
template <class Handle> class Owned : public Handle {
public:
    constexpr Owned() noexcept = default;
    constexpr explicit Owned(const Handle &handle) noexcept : Handle(handle) {}
    Owned(Owned &&other) noexcept : Handle(other.detach()) {}
    Owned &operator=(Owned &&other) noexcept {
        const Handle taken = other.detach();
        // After a rollback, a replay makes the same handle again, which must not be ended.
        const Handle &held = *this;
        if (std::memcmp(&held, &taken, sizeof taken) != 0) reset();
        Handle::operator=(taken);
        return *this;
    }
    ~Owned() { reset(); }

    /// Ends the thing now, and leaves this null.
    void reset() noexcept {
        if (const Handle handle = detach()) handle.dispose();
    }

    /// Gives up ownership, and leaves this null.
    [[nodiscard]] Handle detach() noexcept {
        return std::exchange(static_cast<Handle &>(*this), Handle());
    }
};

} // namespace wayfold

#endif
