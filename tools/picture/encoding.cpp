#include <sprawl/picture/encoding.h>

#include <zlib.h>

#include <cstdlib>
#include <utility>

namespace {

/// In place of stb's own, which is slower and makes larger files. stb frees the result.
unsigned char* deflate_quickly(const unsigned char* bytes, int count, int* packed_count, int /*level*/) {
    uLongf size = compressBound(uLong(count));
    auto* packed = static_cast<unsigned char*>(std::malloc(size));
    if (packed != nullptr && compress2(packed, &size, bytes, uLong(count), Z_BEST_SPEED) != Z_OK)
        std::free(std::exchange(packed, nullptr));
    *packed_count = int(size);
    return packed;
}

}  // namespace

#define STBIW_ZLIB_COMPRESS deflate_quickly
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

#include <format>

namespace sprawl::picture {
namespace {

using render::Layer;
using render::LayerPixels;

constexpr float kMotionPixelsAtFullScale = 32;
constexpr float kMiddleGrey = 0.18f;

/// Paeth's for every row. Trying all five takes longer than the compression.
[[maybe_unused]] const int png_filter = stbi_write_force_png_filter = 4;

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
        bytes.resize(values.size());
        std::ranges::transform(values, bytes.begin(), [&](float value) { return to_byte(to_share(value)); });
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

/// Version 1.0 of the format: magic, the length of a Python dictionary, that dictionary, then the values.
std::string to_npy(const LayerPixels& pixels) {
    using namespace std::string_view_literals;
    constexpr std::string_view kMagic = "\x93NUMPY\x01\x00"sv;
    constexpr std::size_t kHeaderBytes = 128;
    std::string header{kMagic};
    header += {char(kHeaderBytes - kMagic.size() - sizeof(std::uint16_t)), '\0'};
    header += std::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {}, {}), }}", pixels.size.y,
                          pixels.size.x, pixels.channels);
    header.resize(kHeaderBytes, ' ');
    header.back() = '\n';
    header.append(reinterpret_cast<const char*>(pixels.values.data()), pixels.values.size_bytes());
    return header;
}

}  // namespace

Result<std::string> encode(Format format, Layer layer, const LayerPixels& pixels) {
    constexpr int kJpegQuality = 90;
    if (format == Format::npy) return to_npy(pixels);
    const std::vector<std::uint8_t> bytes = to_bytes(layer, pixels.values);
    const int2 size{pixels.size};
    const int channels = int(bytes.size() / (std::size_t{pixels.size.x} * pixels.size.y));
    std::string file;
    const auto append = [](void* text, void* data, int count) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(data), std::size_t(count));
    };
    if (format == Format::png
            ? stbi_write_png_to_func(append, &file, size.x, size.y, channels, bytes.data(), 0)
            : stbi_write_jpg_to_func(append, &file, size.x, size.y, channels, bytes.data(), kJpegQuality))
        return file;
    return fail(ErrorCode::over_budget, "out of memory for a picture");
}

}  // namespace sprawl::picture
