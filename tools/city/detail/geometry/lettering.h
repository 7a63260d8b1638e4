// Words painted on signs, plates and roads.
#pragma once

#include <sprawl/city/detail/geometry/shape.h>

#include <string_view>

namespace sprawl::city {

/// The strokes of a line of capitals as anticlockwise quadrilaterals. They fill the square from -0.5 to 0.5, with Y up.
[[nodiscard]] std::vector<std::array<float2, 4>> letter_strokes(std::string_view text);
/// Paints a line of capitals round `middle`, `across` wide and `up` tall.
void add_lettering(Shape& shape, std::string_view text, float3 middle, float3 across, float3 up, Paint paint);

}  // namespace sprawl::city
