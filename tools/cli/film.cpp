#include "film.h"

#include "picture_file.h"

#include <format>

namespace sprawl::cli {
namespace {

constexpr std::array kFilmLayers{render::Layer::color};

}  // namespace

Film::Film(std::uint64_t last_frame, std::uint64_t count, std::uint64_t every, uint sensors) : sensors_{sensors} {
    for (std::uint64_t index = 0; index < count; ++index) pictures_.try_emplace(last_frame - index * every);
}

app::Frame Film::prepare(app::Frame frame, std::uint64_t number) const {
    if (wants(number)) frame.layers = kFilmLayers;
    frame.keeps_jitter = true;
    return frame;
}

Result<> Film::keep(app::Engine& engine, std::uint64_t number) {
    SPRAWL_TRY(engine.finish());
    for (uint camera = std::min(sensors_, 1u); camera <= sensors_; ++camera) {
        const render::LayerPixels pixels = engine.read(kFilmLayers[0], camera);
        size_ = pixels.size;
        pictures_[number][camera].assign(pixels.values.begin(), pixels.values.end());
    }
    return {};
}

Result<std::vector<std::string>> Film::write(const std::filesystem::path& folder) const {
    std::vector<std::string> paths;
    for (const auto& [number, cameras] : pictures_) {
        for (const auto& [camera, values] : cameras) {
            paths.push_back(folder / (camera == 0 ? std::format("{:06}.png", number)
                                                  : std::format("{:06}.{}.png", number, camera)));
            const cook::OutputFile file = SPRAWL_TRY(cook::OutputFile::create(paths.back()));
            SPRAWL_TRY(
                write_picture(file, PictureFormat::png, kFilmLayers[0], {size_, channels_of(kFilmLayers[0]), values}));
        }
    }
    return paths;
}

}  // namespace sprawl::cli
