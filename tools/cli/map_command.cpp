#include "command.h"
#include "picture_file.h"
#include "progress_bar.h"

#include <sprawl/cook/map.h>
#include <sprawl/math/packing.h>

#include <strings.h>

#include <format>

namespace sprawl::cli {
namespace {

constexpr std::uint64_t kLargestSize = 4096;
constexpr std::uint32_t kSamples = 3;  ///< On each side of a pixel.

/// sRGB, for each SurfaceKind.
constexpr std::array<std::uint32_t, format::kSurfaceKindCount> kColours{
    0x14171c, 0xb08968, 0xf4f1ea, 0xb9c7a0, 0x6fa3c7, 0x5c8a54, 0x8c8c94, 0xc9705a, 0x8c8c94, 0x8c8c94};

std::vector<float> mean_colours(const cook::Map& map, uint2 size) {
    std::vector<float> values;
    values.reserve(std::size_t{3} * size.x * size.y);
    for (uint row = 0; row < size.y; ++row) {
        for (uint column = 0; column < size.x; ++column) {
            float4 sum{};
            for (uint sample = 0; sample < kSamples * kSamples; ++sample) {
                const uint2 at =
                    min(uint2(column, row) * kSamples + uint2(sample % kSamples, sample / kSamples), map.size - 1u);
                sum += unpack_unorm4x8(kColours[map.kinds[std::size_t{at.y} * map.size.x + at.x]]);
            }
            sum /= float(kSamples * kSamples);
            values.insert(values.end(), {sum.z, sum.y, sum.x});
        }
    }
    return values;
}

class MapCommand final : public Command {
public:
    void declare(Options& options) override {
        options.world(world_);
        options.text({"-o,--output", "FILE.png", "The picture to write", Occurs::once}, output_);
        options.whole_number({"--size", "N", "Pixels on its longer side (default 1024)"}, size_, 1, kLargestSize);
    }

    Result<> check_usage() const override {
        if (strcasecmp(std::filesystem::path{output_}.extension().c_str(), ".png") == 0) return {};
        return fail(ErrorCode::bad_input, "--output: the name must end in .png");
    }

    Result<> run(Output& output) override {
        const cook::WorldFile world = SPRAWL_TRY(cook::WorldFile::open(world_));
        const format::Manifest manifest = SPRAWL_TRY(world.manifest());
        if (std::error_code ignored; std::filesystem::equivalent(world_, output_, ignored)) {
            return fail(ErrorCode::bad_input, output_, ": the output would replace the input");
        }
        const cook::OutputFile file = SPRAWL_TRY(cook::OutputFile::create(output_));
        const cook::Map map =
            SPRAWL_TRY(cook::paint_map(world, manifest, std::uint32_t(size_) * kSamples, ProgressBar{}.callback()));
        const uint2 size = (map.size + (kSamples - 1)) / kSamples;
        SPRAWL_TRY(write_picture(file, PictureFormat::png, render::Layer::color, {size, 3, mean_colours(map, size)}));

        const float pixel_metres = map.pixel_metres * kSamples;
        output.json = {{"size", {size.x, size.y}},
                       {"corner", {map.corner.x, map.corner.y}},
                       {"pixel_m", pixel_metres},
                       {"tiles", map.tiles}};
        output.text = std::format("{}: {} x {} pixels of {:.2f} m, from x {}, z {}\n", output_, size.x, size.y,
                                  pixel_metres, map.corner.x, map.corner.y);
        return {};
    }

private:
    std::string world_;
    std::string output_;
    std::uint64_t size_ = 1024;
};

}  // namespace

std::unique_ptr<Command> make_map_command() { return std::make_unique<MapCommand>(); }

}  // namespace sprawl::cli
