#pragma once

#include <sprawl/app/engine.h>
#include <sprawl/cook/output_file.h>
#include <sprawl/picture/encoding.h>

namespace sprawl::play::detail {

/// For the frame that write_screenshot() follows.
inline constexpr std::array kScreenshotLayers{render::Layer::color};

/// As a PNG, after Engine::finish(). Commits the file.
[[nodiscard]] inline Result<> write_screenshot(app::Engine& engine, const cook::OutputFile& output) {
    const render::Layer layer = kScreenshotLayers[0];
    const std::string bytes = SPRAWL_TRY(picture::encode(picture::Format::png, layer, engine.read(layer)));
    SPRAWL_TRY(output.file().write(0, std::as_bytes(std::span{bytes})));
    return output.commit();
}

}  // namespace sprawl::play::detail
