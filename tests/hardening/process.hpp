// Watches the process: its heap, its threads, crashes and hangs.

#pragma once

#include <dirent.h>
#include <malloc.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>

// Far above what any call here has a reason to use.
constexpr long MOST_HEAP_BYTES = 1L << 30;
constexpr unsigned MOST_SECONDS = 120;

inline std::atomic<long> heap_bytes{0}, peak_heap_bytes{0};
// Negative outside an episode of random calls.
inline std::atomic<long long> present_seed{-1};
// The call that this thread is in, or was in last.
inline thread_local const char *present_call = "no call";

[[noreturn]] inline void fail(const char *fault, const char *detail = "") {
    dprintf(STDERR_FILENO, "%s: %s\n%s\n", present_call, fault, detail);
    if (present_seed >= 0)
        dprintf(STDERR_FILENO, "To see the calls: cargo xtask sdk shake --seed %lld --episodes 1 --trace\n",
                present_seed.load());
    _exit(1);
}

// These stand in for glibc's allocator in the library too, and count what is in use. Under valgrind
// they are replaced in turn, and the count stays zero.
extern "C" {
void *__libc_malloc(size_t);
void *__libc_calloc(size_t, size_t);
void *__libc_realloc(void *, size_t);
void *__libc_memalign(size_t, size_t);
void __libc_free(void *);

static void *counted(void *block) {
    const long bytes = heap_bytes += long(malloc_usable_size(block));
    if (bytes > peak_heap_bytes) peak_heap_bytes = bytes;
    if (bytes <= MOST_HEAP_BYTES) return block;
    heap_bytes = 0; // The report may allocate.
    fail("the heap passed 1 GB");
}

void *malloc(size_t size) noexcept { return counted(__libc_malloc(size)); }
void *calloc(size_t count, size_t size) noexcept { return counted(__libc_calloc(count, size)); }

void *realloc(void *block, size_t size) noexcept {
    heap_bytes -= long(malloc_usable_size(block));
    return counted(__libc_realloc(block, size));
}

int posix_memalign(void **block, size_t alignment, size_t size) noexcept {
    *block = counted(__libc_memalign(alignment, size));
    return *block ? 0 : ENOMEM;
}

void free(void *block) noexcept {
    heap_bytes -= long(malloc_usable_size(block));
    __libc_free(block);
}
}

inline int thread_count() {
    int count = 0;
    DIR *tasks = opendir("/proc/self/task");
    if (!tasks) fail("cannot list the threads");
    while (const dirent *task = readdir(tasks)) count += task->d_name[0] != '.';
    closedir(tasks);
    return count;
}

// The kernel may list a thread for a moment after it has been joined.
inline void expect_one_thread() {
    for (int tries = 0; thread_count() > 1; tries++) {
        if (tries == 2000) fail("a thread is left behind");
        usleep(1000);
    }
}

inline void report_signals() {
    for (int number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT})
        std::signal(number, [](int) { fail("crashed"); });
    std::signal(SIGALRM, [](int) { fail("hangs, or another thread's call does"); });
}

// Starts the time within which the work on a seed must end.
inline void begin_seed(unsigned long long seed) {
    present_seed = static_cast<long long>(seed);
    alarm(MOST_SECONDS);
}
