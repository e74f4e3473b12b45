// Wayfold for C++17: owners and typed handles over wayfold.h. MIT OR Apache-2.0.
//
// Start with World::create, World::add_surface, Surface::add_mesh_source and Surface::bake. Then
// call World::query_path, or Surface::add_agent, Agent::go_to and World::step.
// examples/game_loop.cpp does all that. wayfold.h has the units, defaults and limits.
//
// Errors    A call returns a Result and does not throw. Only Result::value does, or with exceptions
//           switched off it prints the message and aborts.
// Owners    World, Navmesh and the like destroy their thing, and can only be moved. Agent, Surface
//           and the like are copyable handles, which Owned<Agent> turns into owners.
// Settings  A struct that has a wf_default_ function is born with its defaults.
// Arrays    A Span takes any contiguous container. Where the library decides how many results there
//           are, pass a std::vector, which grows only when it is short, or a Span, which never does.

#ifndef WAYFOLD_HPP
#define WAYFOLD_HPP

#include "wayfold/calls.hpp"

#endif
