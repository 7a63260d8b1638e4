#pragma once

#include "probe.h"

namespace sprawl::test {

enum class Shape : uint { box, ball, cone = 5 };
enum Flags { kHidden = 1, kLit = 4 };

inline int first_multiple(int of, int from) {
    for (int candidate = from;; ++candidate) {
        if (candidate % of == 0) return candidate;
    }
}

inline int sides(Shape shape) {
    int count = 0;
    switch (shape) {
        case Shape::box:
            count += 4;
            [[fallthrough]];
        case Shape::cone: {
            count += 2;
            break;
        }
        case Shape::ball:
            return 1;
        default:
            count = -1;
    }
    return count;
}

SL_COMPUTE(kProbeGroupSize, 1, 1) inline void control_flow(const Probe& probe) {
    const Input in = probe.input();
    Row row{probe};
    int sum = 0;
    for (int low = 0, high = 20; low < high; ++low, --high) {
        if (low == in.a) continue;
        if (low == in.b) break;
        sum += low * high;
    }
    SL_UNROLL
    for (uint bit = 0; bit < 4; ++bit) sum ^= int(in.bits >> bit & 1);
    uint rest = in.bits;
    while (rest > 100) rest /= 3;
    do {
        rest += 7;
    } while (rest < 50);
    row.put(sum);
    row.put(rest);
    row.put(first_multiple(in.b, in.a));
    row.put(sides(Shape(in.bits % 7)));
    if (const int twice = in.a * 2; twice > in.b) {
        row.put(twice);
    } else if (in.bits & kLit) {
        return;
    }
    row.put(in.bits & (kHidden | kLit));
}

struct Material {
    float3 tint{1.0f, 0.5f, 0.25f};
    float gloss = 0.5f;
    bool is_metal = false;
    int layers[3] = {7, 8};

    float3 shade(float light = 2.0f) const { return tint * light * (is_metal ? gloss : 1.0f); }
    void polish() { gloss = doubled(this->gloss); }
    static float doubled(float value) { return value * 2; }
};

struct Pair {
    int first, second;

    friend bool operator==(const Pair&, const Pair&) = default;
    Pair operator+(Pair other) const { return {first + other.first, second + other.second}; }
    Pair& operator+=(Pair other) { return *this = *this + other; }
    explicit operator int() const { return first * second; }
};

class Random {
public:
    explicit Random(uint seed) : state_{seed} {
        if (seed == 0) return;
        next();
    }
    Random() : Random(1) {}
    uint next() { return state_ = state_ * 747'796'405u + 1u; }

private:
    uint state_;
};

SL_COMPUTE(kProbeGroupSize, 1, 1) inline void structs(const Probe& probe) {
    const Input in = probe.input();
    Row row{probe};
    Material plain;
    Material metal{.gloss = in.x, .is_metal = in.a > 0};
    Material several[2];
    metal.polish();
    several[1] = metal;
    plain.layers[2] += in.b;
    row.put(plain.shade() + several[in.bits & 1].shade(in.y));
    for (const int layer : plain.layers) row.put(layer);

    Pair pair{};
    pair += Pair(in.a, in.b);
    row.put(int(pair + Pair{.first = 1}));
    row.put(pair != Pair{in.a, 3});
    row.put((in.a > 0 ? pair : Pair{4, 5}).second);

    Random random{in.bits};
    row.put(uint2{random.next(), random.next()});
    row.put(Random{}.next());
}

template <class T, int N>
struct Ring {
    static constexpr int kSize = N;
    T items[N] = {};
    int head = 0;

    void push(const T& item) { items[head++ % N] = item; }
};

template <int Power, class T>
T raised(T value) {
    if constexpr (Power == 0) {
        return T(1);
    } else {
        return value * raised<Power - 1>(value);
    }
}

template <class... Numbers>
auto total(Numbers... numbers) {
    return (numbers + ...);
}

struct Halve {
    float operator()(float value) const { return value / 2; }
};

template <class Curve>
float twice(Curve curve, float value) {
    return curve(curve(value));
}

SL_COMPUTE(kProbeGroupSize, 1, 1) inline void templates(const Probe& probe) {
    const Input in = probe.input();
    Row row{probe};
    Ring<float2, 3> ring;
    for (int turn = 0; turn <= ring.kSize; ++turn) ring.push(float2(in.x, float(turn)));
    for (const float2& item : ring.items) row.put(item);
    row.put(raised<3>(in.a));
    row.put(raised<2>(float2(in.x, in.y)));
    row.put(total(in.a, in.x, 2));
    row.put(twice(Halve{}, in.y));
}

constexpr float3 kTint{0.25f, -0.5f, 3.0f};
constexpr Material kGold{.tint = kTint * 2.0f, .is_metal = true};
constexpr int2 kNeighbours[4] = {{1, 0}, {0, 1}, {-1, 0}};
constexpr uint kBayer[2][2] = {{0, 2}, {3, 1}};
constexpr Ptr<const uint> kNowhere;

SL_COMPUTE(kProbeGroupSize, 1, 1) inline void constants(const Probe& probe) {
    const Input in = probe.input();
    Row row{probe};
    constexpr float kWeights[] = {0.125f, 0.75f, __builtin_inff()};
    static constexpr Shape kShapes[] = {Shape::cone, Shape::ball};
    row.put(kTint.zx * in.x);
    row.put(kGold.shade(in.y));
    row.put(kGold.layers[in.bits % 3]);
    row.put(kNeighbours[in.bits % 4]);
    row.put(kBayer[in.bits & 1][in.bits >> 1 & 1]);
    row.put(kWeights[in.bits % 3]);
    row.put(uint(kShapes[in.a > 0]));
    row.put(max(in.x, kPi));
    row.put(kNowhere.is_null());
}

inline void order(int& low, int& high) {
    const int least = min(low, high);
    high = max(low, high);
    low = least;
}

inline void fill(int (&numbers)[4], const Pair& from) {
    for (int& number : numbers) number = from.first;
    numbers[3] = from.second;
}

SL_COMPUTE(kProbeGroupSize, 1, 1) inline void references(const Probe& probe) {
    const Input in = probe.input();
    Row row{probe};
    Pair pair{in.a, in.b};
    order(pair.first, pair.second);
    int numbers[4];
    fill(numbers, pair);
    order(numbers[3], numbers[0]);

    uint index = in.bits % 4;
    int& chosen = numbers[index];
    index = 0;
    chosen += 100;
    const Pair& sum = pair + pair;
    row.put(int4(numbers[index], numbers[1], numbers[2], numbers[3]));
    row.put(sum.second);
}

// Each of these is a keyword or a function in GLSL.
inline float mix(float smooth, float sample) { return smooth - sample; }

SL_COMPUTE(kProbeGroupSize, 1, 1) inline void awkward_names(const Probe& probe) {
    const Input in = probe.input();
    Row row{probe};
    const float out = in.x, out_ = in.y, gl_Position = 3, main = 4, args = 5;
    row.put(mix(out, out_) + gl_Position * main + args);
    for (int vec2 = 0; vec2 < 2; ++vec2) row.put(vec2);
    for (int vec2 = 5; vec2 < 6; ++vec2) row.put(vec2);
}

}  // namespace sprawl::test
