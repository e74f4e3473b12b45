// Single occlusion rays against Embree's tree, on one thread.

#include <embree3/rtcore.h>

#include <cstddef>
#include <cstring>

extern "C" {

// With `thorough`, the tree is built slowly, for the fastest rays. The scene keeps its device.
RTCScene peer_scene_new(const float* vertices, size_t vertex_count, const unsigned* triangles,
                        size_t triangle_count, bool thorough) {
    RTCDevice device = rtcNewDevice("threads=1");
    if (!device) return nullptr;
    RTCScene scene = rtcNewScene(device);
    RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    auto fill = [&](RTCBufferType type, RTCFormat format, const void* items, size_t count) {
        const size_t stride = 3 * sizeof(float);
        void* buffer = rtcSetNewGeometryBuffer(mesh, type, 0, format, stride, count);
        if (buffer) std::memcpy(buffer, items, stride * count);
    };
    fill(RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, vertices, vertex_count);
    fill(RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, triangles, triangle_count);
    rtcCommitGeometry(mesh);
    rtcAttachGeometry(scene, mesh);
    rtcReleaseGeometry(mesh);
    if (thorough) rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
    rtcCommitScene(scene);
    if (rtcGetDeviceError(device) != RTC_ERROR_NONE) {
        rtcReleaseScene(scene);
        scene = nullptr;
    }
    rtcReleaseDevice(device);
    return scene;
}

// Each line is six floats. Its ends are left out by as much as Wayfold leaves out.
void peer_scene_test(RTCScene scene, const float* lines, size_t count, bool* blocked) {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    for (size_t index = 0; index < count; index++) {
        const float *from = lines + 6 * index, *to = from + 3;
        RTCRay ray = {from[0],         from[1],         from[2],         1e-4f,
                      to[0] - from[0], to[1] - from[1], to[2] - from[2], 0,
                      1 - 1e-4f,       ~0u,             0,               0};
        rtcOccluded1(scene, &context, &ray);
        blocked[index] = ray.tfar < 0;
    }
}

void peer_scene_free(RTCScene scene) { rtcReleaseScene(scene); }
}
