#include "picture_file.h"

#include "view_options.h"

namespace sprawl::cli {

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

Result<> write_picture(const cook::OutputFile& output, PictureFormat format, render::Layer layer,
                       const render::LayerPixels& pixels) {
    const std::string bytes = SPRAWL_TRY(picture::encode(format, layer, pixels));
    SPRAWL_TRY(output.file().write(0, std::as_bytes(std::span{bytes})));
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
