#pragma once

#include <sprawl/cook/output_file.h>
#include <sprawl/render/renderer.h>

namespace sprawl::cli {

enum class PictureFormat { png, npy };
inline constexpr std::array<const char*, 2> kPictureFormatNames{"png", "npy"};

/// In any letter case.
[[nodiscard]] Result<PictureFormat> parse_picture_format(std::string_view text);
/// By the end of --output.
[[nodiscard]] Result<PictureFormat> picture_format_of(std::string_view output);

/// Writes the layer and commits the file. NumPy's format holds the values as they are; docs/commands.md says how each
/// layer becomes the 8-bit channels of a PNG.
[[nodiscard]] Result<> write_picture(const cook::OutputFile& output, PictureFormat format, render::Layer layer,
                                     const render::LayerPixels& pixels);

/// Makes the folder if need be, and checks that files can be written in it.
[[nodiscard]] Result<> prepare_folder(const std::filesystem::path& folder);

}  // namespace sprawl::cli
