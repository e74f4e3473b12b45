// Seeded random choices.

#pragma once

#include <cstdint>
#include <vector>

// SplitMix64.
struct Dice {
    uint64_t state;

    uint64_t next() {
        uint64_t bits = state += 0x9e3779b97f4a7c15;
        bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
        return bits ^ bits >> 31;
    }
    uint32_t below(size_t end) { return uint32_t(next() % end); }
    bool one_in(size_t times) { return below(times) == 0; }
    float between(float low, float high) { return low + (high - low) * float(below(1025)) / 1024; }
    template <class T> T among(std::initializer_list<T> items) {
        return items.begin()[below(items.size())];
    }
    template <class T> const T &among(const std::vector<T> &items) {
        return items[below(items.size())];
    }
};
