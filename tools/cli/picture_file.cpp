#include "picture_file.h"

#include "view_options.h"

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

#include <format>

namespace sprawl::cli {
namespace {

using render::Layer;
using render::LayerPixels;

constexpr float kMotionPixelsAtFullScale = 32;
constexpr float kMiddleGrey = 0.18f;

std::uint8_t to_byte(float share) { return share > 0 ? std::uint8_t(std::min(share, 1.0f) * 255 + 0.5f) : 0; }

float to_srgb(float linear) {
    return linear <= 0.0031308f ? linear * 12.92f : 1.055f * std::pow(linear, 1 / 2.4f) - 0.055f;
}

/// What brings the geometric mean of all that is not black to middle grey.
float exposure_of(std::span<const float> radiances) {
    constexpr float kDarkest = 1e-4f;
    double log_sum = 0;
    std::size_t count = 0;
    for (const float radiance : radiances) {
        if (std::isnan(radiance) || radiance < kDarkest) continue;
        log_sum += std::log(radiance);
        ++count;
    }
    return kMiddleGrey / float(std::exp(log_sum / double(std::max<std::size_t>(count, 1))));
}

std::vector<std::uint8_t> to_bytes(Layer layer, std::span<const float> values) {
    std::vector<std::uint8_t> bytes;
    const auto add_each = [&](auto to_share) {
        for (const float value : values) bytes.push_back(to_byte(to_share(value)));
    };
    switch (layer) {
        case Layer::hdr:
        case Layer::reflections:
            add_each([exposure = exposure_of(values)](float value) { return to_srgb(1 - 1 / (1 + value * exposure)); });
            break;
        case Layer::depth:
            add_each([nearest = std::ranges::min(values)](float depth) { return std::sqrt(nearest / depth); });
            break;
        case Layer::normal:
            add_each([](float value) { return value / 2 + 0.5f; });
            break;
        case Layer::albedo:
            add_each(to_srgb);
            break;
        case Layer::kind:
            add_each([](float kind) { return kind / 255; });
            break;
        case Layer::motion:
            for (std::size_t index = 0; index < values.size(); ++index) {
                bytes.push_back(to_byte(values[index] / (2 * kMotionPixelsAtFullScale) + 0.5f));
                if (index % 2 == 1) bytes.push_back(0);
            }
            break;
        case Layer::instance:
            for (const float id : values) {
                for (const int shift : {0, 8, 16}) bytes.push_back(std::uint8_t(std::uint32_t(id) >> shift));
            }
            break;
        default:
            add_each(std::identity{});
    }
    return bytes;
}

Result<> write_png(const cook::File& file, Layer layer, const LayerPixels& pixels) {
    const std::vector<std::uint8_t> bytes = to_bytes(layer, pixels.values);
    const int channels = int(bytes.size() / (std::size_t{pixels.size.x} * pixels.size.y));
    std::string png;
    const auto append = [](void* text, void* data, int size) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(data), std::size_t(size));
    };
    if (!stbi_write_png_to_func(append, &png, int(pixels.size.x), int(pixels.size.y), channels, bytes.data(), 0)) {
        return fail(ErrorCode::over_budget, file.name(), ": out of memory");
    }
    return file.write(0, std::as_bytes(std::span{png}));
}

/// Version 1.0 of the format: magic, the length of a Python dictionary, that dictionary, then the values.
Result<> write_npy(const cook::File& file, const LayerPixels& pixels) {
    using namespace std::string_view_literals;
    constexpr std::string_view kMagic = "\x93NUMPY\x01\x00"sv;
    constexpr std::size_t kHeaderBytes = 128;
    std::string header{kMagic};
    header += {char(kHeaderBytes - kMagic.size() - sizeof(std::uint16_t)), '\0'};
    header += std::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {}, {}), }}", pixels.size.y,
                          pixels.size.x, pixels.channels);
    header.resize(kHeaderBytes, ' ');
    header.back() = '\n';
    SPRAWL_TRY(file.write(0, std::as_bytes(std::span{header})));
    return file.write(kHeaderBytes, std::as_bytes(pixels.values));
}

}  // namespace

Result<PictureFormat> parse_picture_format(std::string_view text) {
    std::string lower{text};
    std::ranges::transform(lower, lower.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return PictureFormat(SPRAWL_TRY(parse_choice(lower, kPictureFormatNames)));
}

Result<PictureFormat> picture_format_of(std::string_view output) {
    const std::size_t dot = output.rfind('.');
    if (const auto format = parse_picture_format(dot == output.npos ? "" : output.substr(dot + 1))) return *format;
    return fail(ErrorCode::bad_input, "--output: '", output, "' must end in .png or .npy");
}

Result<> write_picture(const cook::OutputFile& output, PictureFormat format, Layer layer, const LayerPixels& pixels) {
    SPRAWL_TRY(format == PictureFormat::png ? write_png(output.file(), layer, pixels)
                                            : write_npy(output.file(), pixels));
    return output.commit();
}

Result<> prepare_folder(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) return fail(ErrorCode::io, folder.native(), ": cannot make the folder: ", error.message());
    SPRAWL_TRY(cook::File::create_unnamed(folder / ""));
    return {};
}

}  // namespace sprawl::cli
