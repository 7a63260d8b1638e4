#pragma once

#include <sprawl/math/functions.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace sprawl::cook::detail {

class SrgbTables {
public:
    SrgbTables() {
        for (std::size_t code = 0; code < linear_.size(); ++code) linear_[code] = to_linear(float(code) / 255);
        for (std::size_t code = 0; code < borders_.size(); ++code)
            borders_[code] = to_linear((float(code) + 0.5f) / 255);
    }
    [[nodiscard]] float decode(std::uint8_t code) const { return linear_[code]; }
    /// From 0 to 1, in steps of 1/255.
    [[nodiscard]] float encode(float linear) const {
        return float(std::ranges::lower_bound(borders_, linear) - borders_.begin()) / 255;
    }

private:
    static float to_linear(float code) {
        return code <= 0.04045f ? code / 12.92f : pow((code + 0.055f) / 1.055f, 2.4f);
    }

    std::array<float, 256> linear_;
    std::array<float, 255> borders_;
};
inline const SrgbTables kSrgb;

}  // namespace sprawl::cook::detail
