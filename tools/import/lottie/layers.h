#pragma once

#include <sprawl/import/lottie/bodies.h>
#include <sprawl/import/lottie/composition.h>

namespace sprawl::import::lottie {

/// Reads a file's layers, and each asset that they use once.
class LayerReader {
public:
    LayerReader(const Json& file, std::filesystem::path folder, const ui::Fonts& fonts, Warnings& warnings);

    [[nodiscard]] std::shared_ptr<const Composition> read(const Json& layers);

private:
    struct Asset {
        Json json;
        std::shared_ptr<const Composition> composition{};
        std::size_t depth = 0;  ///< Of the compositions in it, itself included.
        std::optional<Shared<const ui::Content>> picture{};
    };

    [[nodiscard]] Layer read_layer(Reading& reading, const Json& layer);
    [[nodiscard]] Body read_body(Reading& reading, const Json& layer);
    [[nodiscard]] Body read_precomposition(Reading& reading, const Json& layer, Asset& asset);
    [[nodiscard]] Shared<const ui::Content> read_picture(Reading& reading, const Json& asset);

    Json file_;
    std::filesystem::path folder_;
    Typefaces typefaces_;
    Warnings& warnings_;
    std::map<std::string, Asset, std::less<>> assets_;
    std::vector<Asset*> open_;  ///< The compositions that are being read, from the outermost.
    std::uint64_t pixels_ = 0;
};

}  // namespace sprawl::import::lottie
