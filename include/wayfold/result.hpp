// How a call ended. Part of wayfold.hpp.

#ifndef WAYFOLD_RESULT_HPP
#define WAYFOLD_RESULT_HPP

#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <utility>

#include "../wayfold.h"

namespace wayfold {

/// Whether the loaded library serves this header.
inline bool is_library_compatible() noexcept {
    const uint32_t version = wf_abi_version();
    return version >> 16 == WF_ABI_MAJOR && version >= (WF_ABI_MAJOR << 16 | WF_ABI_MINOR);
}

/// The message of the last call into the library that failed on this thread.
inline std::string last_error() {
    char text[WF_MESSAGE_CAPACITY] = "";
    wf_last_error(text, WF_MESSAGE_CAPACITY, nullptr);
    return text;
}

/// What `Result::value` throws.
class Error : public std::runtime_error {
public:
    Error(wf_status cause, const std::string &text) : std::runtime_error(text), status_(cause) {}
    wf_status status() const noexcept { return status_; }

private:
    wf_status status_;
};

namespace detail {

/// Why this layer refused a call that never reached the library. It is a string literal.
struct Refusal {
    const char *reason;
};

/// What all results share.
class Outcome {
public:
    explicit Outcome(wf_status code) noexcept : status_(code) {}
    Outcome(Refusal refusal) noexcept
        : status_(WF_STATUS_INVALID_ARGUMENT), reason_(refusal.reason) {}

    bool ok() const noexcept { return status_ == WF_STATUS_OK; }
    explicit operator bool() const noexcept { return ok(); }
    wf_status status() const noexcept { return status_; }

    /// Why it failed. Read it on the same thread, before another call fails there.
    std::string message() const { return ok() ? "" : reason_ ? reason_ : last_error(); }

protected:
    void insist() const {
        if (ok()) return;
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
        throw Error(status_, message());
#else
        std::fprintf(stderr, "wayfold: %s\n", message().c_str());
        std::abort();
#endif
    }

private:
    wf_status status_;
    const char *reason_ = nullptr;
};

} // namespace detail

/// A status and a value. `*` and `->` are safe after a failure too: they give zeros, defaults or a
/// null handle, and after WF_STATUS_BUFFER_TOO_SMALL the count that is needed.
template <class T = void> class [[nodiscard]] Result : public detail::Outcome {
public:
    Result(wf_status code, T item) noexcept : Outcome(code), value_(std::move(item)) {}
    Result(detail::Refusal refusal) noexcept : Outcome(refusal), value_() {}

    T &operator*() & noexcept { return value_; }
    const T &operator*() const & noexcept { return value_; }
    T operator*() && noexcept { return std::move(value_); }
    T *operator->() noexcept { return &value_; }
    const T *operator->() const noexcept { return &value_; }

    /// The value. After a failure it throws `Error`, or aborts if exceptions are switched off.
    T &value() & { return insist(), value_; }
    const T &value() const & { return insist(), value_; }
    T value() && { return insist(), std::move(value_); }

    T value_or(T other) const & { return ok() ? value_ : std::move(other); }
    T value_or(T other) && { return std::move(ok() ? value_ : other); }

private:
    T value_;
};

/// A status alone.
template <> class [[nodiscard]] Result<void> : public detail::Outcome {
public:
    using Outcome::Outcome;

    /// After a failure it throws `Error`, or aborts if exceptions are switched off.
    void value() const { insist(); }
};

} // namespace wayfold

#endif
