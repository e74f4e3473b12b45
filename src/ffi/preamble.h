// Wayfold: navmeshes, paths and crowds for games. C99 and C++17. MIT OR Apache-2.0.
// Generated from src/ffi by `cargo xtask header`; do not edit.
//
// Start with wf_world_create, wf_surface_add, wf_source_add_mesh and wf_surface_bake. Then call
// wf_query_path, or wf_agent_add, wf_agent_go_to and wf_world_step. examples/crowd.c does all that.
//
// Units     Y is up, and "plan view" is the view from above. Lengths are in the level's own unit,
//           called metres here; times are in seconds and angles in degrees. Points are in world
//           space unless it says otherwise, finite, and within 1e9 of the origin.
// Errors    A call returns a wf_status. One that is refused has changed nothing, and wf_last_error
//           names the function, the argument and its value.
// Memory    The library keeps no pointer after a call, and returns none. A pointer must be aligned,
//           and may be null only where it says so or where its count is 0. An output must not
//           overlap another argument. An array may have up to 2 GB.
// Buffers   Where the library decides how many results there are, pass a buffer, its capacity in
//           items and a pointer to a count. If it is short, the call returns
//           WF_STATUS_BUFFER_TOO_SMALL and writes only the count. Null and 0 ask for the count.
// Settings  Fill each struct that has a `size` field with its wf_default_ function, then change what
//           you need. A parameter named `size` takes the sizeof of the struct before it. That lets
//           a later library add fields and still serve your program.
// Flags     A flag is a uint32_t: 0 is no, and anything else is yes. The library writes 0 or 1, and
//           zeros in fields named `reserved`.
// Threads   Any function may be called from any thread. Calls that only read a world run together;
//           one that changes it runs alone. The library never calls back, and leaves the thread's
//           floating-point mode as it found it.

#ifndef WAYFOLD_H
#define WAYFOLD_H

#include <stddef.h>
#include <stdint.h>

// Declares an enum that is 32 bits wide with every compiler.
#ifdef __cplusplus
#define WF_ENUM(name) enum name : uint32_t
#else
#define WF_ENUM(name) typedef uint32_t name; enum name##_values
#endif

#ifdef __cplusplus
extern "C" {
#endif
