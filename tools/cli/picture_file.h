#pragma once

#include <sprawl/cook/output_file.h>
#include <sprawl/picture/encoding.h>

namespace sprawl::cli {

using PictureFormat = picture::Format;
/// The formats that lose nothing.
inline constexpr auto kPictureFormatNames = std::span{picture::kFormatNames}.first<2>();

/// In any letter case.
[[nodiscard]] Result<PictureFormat> parse_picture_format(std::string_view text);
/// By the end of --output.
[[nodiscard]] Result<PictureFormat> picture_format_of(std::string_view output);

/// Writes the layer and commits the file.
[[nodiscard]] Result<> write_picture(const cook::OutputFile& output, PictureFormat format, render::Layer layer,
                                     const render::LayerPixels& pixels);

/// Makes the folder if need be, and checks that files can be written in it.
[[nodiscard]] Result<> prepare_folder(const std::filesystem::path& folder);

}  // namespace sprawl::cli
