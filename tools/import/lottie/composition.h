#pragma once

#include <sprawl/import/lottie/properties.h>
#include <sprawl/import/lottie/stage.h>

namespace sprawl::import::lottie {

struct Mask {
    Outline outline;
    ui::Track<float> opacity;
    ui::Blend blend;
    bool is_inverted;
};

struct Layer {
    std::string name;
    Motion motion;
    float first_frame, end_frame;
    bool is_drawn;  ///< By itself. One that is not may still be a parent or a matte.
    Body body;      ///< May be empty.
    std::vector<Mask> masks{};
    const Layer* parent = nullptr;
    const Layer* matte = nullptr;
    ui::Blend matte_blend = ui::Blend::keep_inside;
};

/// The first layer lies on top.
using Composition = std::vector<Layer>;

void build(const std::shared_ptr<const Composition>& composition, Stage& stage, ui::Clip clip, ui::Element parent);

}  // namespace sprawl::import::lottie
