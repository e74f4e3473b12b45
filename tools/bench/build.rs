//! Compiles the shim over the system's Recast, Detour with its crowd and tile cache, and Embree.

fn main() {
    let mut build = cc::Build::new();
    build.cpp(true).std("c++17").opt_level(3).define("NDEBUG", None);
    build.warnings(true).extra_warnings(true).warnings_into_errors(true);
    for prefix in ["/usr/local", "/usr"] {
        // As system headers, so that their warnings are not errors here.
        build.flag("-isystem").flag(format!("{prefix}/include/recastnavigation"));
    }
    build
        .files([
            "shim/bake.cpp",
            "shim/crowd.cpp",
            "shim/paths.cpp",
            "shim/rays.cpp",
            "shim/rebuild.cpp",
        ])
        .compile("peer_shim");
    for library in ["DetourCrowd", "DetourTileCache", "Detour", "Recast", "embree3"] {
        println!("cargo::rustc-link-lib={library}");
    }
    println!("cargo::rerun-if-changed=shim");
}
