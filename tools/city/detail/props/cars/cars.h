// The kinds of car, and their parts. A car stands on the origin and faces +Z.
#pragma once

#include <sprawl/city/detail/props/props.h>

namespace sprawl::city {

enum class CarKind : std::uint8_t { saloon, hatchback, estate, off_roader, van, pickup, taxi, coupe, lorry };

/// In metres. Places along a car are forward of its middle.
struct CarSize {
    float half_length;
    float half_width;
    float wheel_radius;
    std::array<float, 2> axles;  ///< Rear and front.
    float sill;                  ///< The height of the body's lower edge,
    float nose;                  ///< of the bonnet's front,
    float belt;                  ///< of the windscreen's foot,
    float tail;                  ///< of the boot's rear,
    float roof;                  ///< and of the roof.
    std::array<float, 4> cabin;  ///< The foot and the top of the rear window, then the top and foot of the windscreen.
    float tumblehome;            ///< How far the side windows lean in for each metre that they rise.
    float fillet;                ///< How round the body's edges are.
    int doors;                   ///< On each side.
    float load = 0;              ///< The top of the box behind the cabin, if it has one.

    static constexpr float kTyreWidth = 0.23f;

    /// The middle of a wheel on the side at +X.
    [[nodiscard]] constexpr float3 hub(std::size_t axle) const {
        return {half_width - kTyreWidth / 2 - 0.005f, wheel_radius, axles[axle]};
    }
};

/// In CarKind's order.
inline constexpr std::array<CarSize, kCarKinds> kCarSizes{{
    {2.36, 0.92, 0.34, {-1.36, 1.46}, 0.18, 0.76, 0.98, 1.07, 1.45, {-1.92, -0.9, 0.32, 1.22}, 0.46, 0.105, 2},
    {2.08, 0.89, 0.32, {-1.34, 1.26}, 0.17, 0.76, 0.98, 1.08, 1.48, {-2.0, -1.52, 0.3, 1.2}, 0.42, 0.12, 2},
    {2.38, 0.91, 0.33, {-1.34, 1.46}, 0.17, 0.77, 0.97, 1.03, 1.47, {-2.29, -1.9, 0.36, 1.16}, 0.4, 0.11, 2},
    {2.38, 0.97, 0.39, {-1.38, 1.48}, 0.27, 1.02, 1.16, 1.24, 1.74, {-2.3, -1.92, 0.42, 1.14}, 0.34, 0.1, 2},
    {2.6, 0.99, 0.35, {-1.55, 1.72}, 0.24, 1.0, 1.26, 1.26, 2.2, {-2.55, -2.5, 1.05, 1.95}, 0.13, 0.1, 1},
    {2.66, 0.99, 0.41, {-1.6, 1.75}, 0.34, 1.2, 1.28, 1.3, 1.88, {-0.92, -0.8, 0.72, 1.32}, 0.28, 0.09, 2},
    {2.48, 0.94, 0.34, {-1.38, 1.54}, 0.19, 0.82, 0.97, 0.99, 1.47, {-1.62, -0.98, 0.38, 1.08}, 0.4, 0.085, 2},
    {2.34, 0.99, 0.34, {-1.4, 1.36}, 0.12, 0.6, 0.89, 1.0, 1.22, {-2.15, -0.6, 0.1, 1.3}, 0.75, 0.07, 1},
    {2.8, 1.02, 0.38, {-1.5, 1.92}, 0.32, 1.08, 1.3, 1.24, 2.2, {0.66, 0.7, 1.45, 2.2}, 0.14, 0.1, 1, 3.1},
}};

constexpr const CarSize& size_of(CarKind kind) { return kCarSizes[std::size_t(kind)]; }

/// How much of a car a level of detail shows.
enum class CarDetail : std::uint8_t { outline, rough, plain, full };

/// With how far each strays, in metres.
inline constexpr std::pair<CarDetail, float> kCarLevels[] = {
    {CarDetail::full, 0}, {CarDetail::plain, 0.028f}, {CarDetail::rough, 0.08f}, {CarDetail::outline, 0.22f}};

inline constexpr Rgb kTaxiPaint{0.85f, 0.48f, 0.015f};
inline constexpr Rgb kVanPaint = grey(0.75f);
inline constexpr Rgb kLoudPaints[] = {{0.6f, 0.02f, 0.015f}, {0.8f, 0.5f, 0.02f}, {0.02f, 0.35f, 0.42f},
                                      {0.7f, 0.15f, 0.01f},  grey(0.6f),          grey(0.03f)};

struct CarBody {
    Shape body;         ///< With no wheels. Its paint is white, for a tint to colour.
    Shape lamps;        ///< What glows while its lights are on. It lies just over the body,
    Shape brake_lamps;  ///< and these over that.
    Shape left_indicators;
    Shape right_indicators;
    float3 seat{};  ///< Where the driver's hips go.
};

[[nodiscard]] CarBody make_car_body(CarKind kind, CarDetail detail);
/// Round the origin, with its axle along X and its outer face at +X.
[[nodiscard]] Shape make_car_wheel(CarKind kind, CarDetail detail);

}  // namespace sprawl::city
