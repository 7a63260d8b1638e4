#include <sprawl/ui/path.h>
#include <sprawl/ui/track.h>

namespace sprawl::ui {

float Easing::progress_at(float time) const {
    if (time <= 0 || (leaving.x == leaving.y && arriving.x == arriving.y)) return time;
    // With its handles between 0 and 1 the curve never turns back in time, so halving finds the point.
    const Curve curve{{0, 0}, {saturate(leaving.x), leaving.y}, {saturate(arriving.x), arriving.y}, {1, 1}};
    constexpr int kHalvings = 20;
    float parameter = 0.5f, step = 0.25f;
    for (int halving = 0; halving < kHalvings; ++halving, step /= 2)
        parameter += curve.at(parameter).x < time ? step : -step;
    return curve.at(parameter).y;
}

}  // namespace sprawl::ui
