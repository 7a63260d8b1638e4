#include <sprawl/import/detail/files.h>
#include <sprawl/import/detail/uri.h>
#include <sprawl/import/lottie.h>
#include <sprawl/import/lottie/layers.h>
#include <sprawl/memory/threads.h>

namespace sprawl::import {
namespace {

using namespace lottie;

float positive(const Json& number, float most) {
    if (!number) number.refuse("is missing");
    if (!(number_of(number) > 0 && number_of(number) <= most)) number.refuse("must be above 0, and at most ", most);
    return number_of(number);
}

LottieMovie read_movie(const Json& file, const std::filesystem::path& folder, ui::MovieOptions options,
                       Warnings& warnings) {
    constexpr float kMostFramesPerSecond = 1000;
    if (!file["layers"]) file.refuse("has no \"layers\", so it is not a Lottie file");
    options.size = {positive(file["w"], kMaxSide), positive(file["h"], kMaxSide)};
    const float rate = positive(file["fr"], kMostFramesPerSecond);
    const ui::Stretch frames{number_of(file["ip"]), number_of(file["op"]), true};
    if (frames.end < frames.first) file["op"].refuse("is before \"ip\"");
    const auto composition = LayerReader{file, folder, options.fonts, warnings}.read(file["layers"]);

    const auto movie = make_shared_in<ui::Movie>(memory::pools::ui, options);
    ui::Timeline& timeline = movie->timeline();
    const ui::Clip clip = timeline.add_clip(rate);
    // A layer's last frame is the one before its end, and a stretch that does not loop stops on its end.
    const float last = max(frames.first, std::nextafter(frames.end, frames.first));
    Stage stage{*movie};
    build(composition, stage, timeline.add_nested_clip(clip, [last](float frame) { return min(frame, last); }),
          ui::kRoot);
    for (const Json& marker : file["markers"].items()) {
        const float first = number_of(marker["tm"]);
        if (marker["cm"].is_text())
            timeline.add_label(marker["cm"].text(), clip, {first, first + number_of(marker["dr"])});
    }
    timeline.play(clip, frames);
    return {movie, clip, frames, rate};
}

}  // namespace

Result<LottieMovie> read_lottie(const std::filesystem::path& path, ui::MovieOptions options) try {
    if (SPRAWL_TRY(readable_size(path)) > kMaxMovieBytes)
        return fail(ErrorCode::bad_input, path.native(), ": is larger than the limit of ", kMaxMovieBytes / 1_MB,
                    " MB");
    const auto json = parse_json(SPRAWL_TRY(read_file(path)), "Lottie");
    const memory::BackgroundScope loading;
    Warnings warnings;
    LottieMovie movie = read_movie({json.get(), ""}, path.parent_path(), std::move(options), warnings);
    warnings.log(path);
    return movie;
} catch (const Refusal& refusal) {
    return std::unexpected{in_file(path, refusal.error)};
}

}  // namespace sprawl::import
