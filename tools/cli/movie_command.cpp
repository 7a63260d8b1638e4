#include "command.h"
#include "font_option.h"
#include "picture_file.h"
#include "view_options.h"

#include <sprawl/import/lottie.h>
#include <sprawl/trace/log.h>
#include <sprawl/ui/scene.h>
#include <sprawl/ui_gpu/canvas.h>

namespace sprawl::cli {
namespace {

/// One picture is not a frame of a game, so it may take more than the UI's budgets.
constexpr ui::Budgets kBudgets{.batch_bytes = 512_MB};

Result<> draw(gpu::Device& device, const Shared<const ui::Snapshot>& snapshot, uint2 size, std::span<float4> pixels) {
    gpu::Pipelines pipelines{device};
    SPRAWL_TRY(pipelines.prepare(ui::programs()));
    const ui::Canvas canvas = SPRAWL_TRY(ui::Canvas::create(device, size));
    const Unique<ui::GpuStore> store = SPRAWL_TRY(ui::GpuStore::create(device));
    ui::VulkanList list{*store, pipelines, canvas.target()};
    const ui::Caches caches{kBudgets};
    ui::Scene scene{caches};
    SPRAWL_TRY(scene.begin(list, ui::Recorded::on_the_render_side));
    SPRAWL_TRY(scene.draw(snapshot, ui::Viewport::fitting(snapshot->size, size)));
    SPRAWL_TRY(scene.end());
    return canvas.read(pixels);
}

class MovieCommand final : public Command {
public:
    void declare(Options& options) override {
        options.text({"FILE", "", "A Lottie file: .json", Occurs::once}, input_);
        options.text({"-o,--output", "FILE", "A .png or .npy file, of RGBA", Occurs::once}, output_);
        options.number({"--frame", "N", "By the file's own numbers; it may be a fraction (default: its first)"}, frame_,
                       -1e9, 1e9);
        options.parsed({"--size", "WxH", "The movie is fitted into it (default: its own size)"}, size_, parse_size);
        options.custom({"--set", "LAYER=TEXT", "Other words for a text layer", Occurs::any_number},
                       [this](std::string_view text) -> Result<> {
                           const std::size_t equals = text.find('=');
                           if (equals == text.npos)
                               return fail(ErrorCode::bad_input, "expected LAYER=TEXT, not '", text, "'");
                           texts_.emplace_back(text.substr(0, equals), text.substr(equals + 1));
                           return {};
                       });
        fonts_.declare(options);
    }

    Result<> check_usage() const override {
        return picture_format_of(output_).transform([](PictureFormat) {});
    }

    Result<> run(Output& output) override {
        memory::pools::ui.set_budget(memory::kNoBudget);
        const ui::Fonts fonts = SPRAWL_TRY(fonts_.load());
        const import::LottieMovie file = SPRAWL_TRY(import::read_lottie(input_, {.fonts = fonts}));
        const uint2 size = size_.value_or(uint2(ceil(file.movie->size())));
        if (max_lane(size) > render::kMaxPictureSide) {
            return fail(ErrorCode::bad_input, input_, ": it is ", size.x, " by ", size.y,
                        ", and a picture's sides are at most ", render::kMaxPictureSide, ": give --size");
        }
        const float frame = SPRAWL_TRY(pose(file));

        const cook::OutputFile picture = SPRAWL_TRY(cook::OutputFile::create(output_));
        const Unique<gpu::Device> device = SPRAWL_TRY(gpu::Device::create());
        std::vector<float4> pixels(std::size_t{size.x} * size.y);
        SPRAWL_TRY(cook::in(draw(*device, file.movie->display().next_capture(), size, pixels), input_));
        SPRAWL_TRY(write_picture(picture, *picture_format_of(output_), render::Layer::color,
                                 {size, 4, {pixels[0].lanes, 4 * pixels.size()}}));
        output.json = {{"device", device->name()},
                       {"size", {size.x, size.y}},
                       {"frame", frame},
                       {"frames", {file.frames.first, file.frames.end}},
                       {"frames_per_second", file.frames_per_second},
                       {"files", {output_}}};
        output.text = output_ + '\n';
        return {};
    }

private:
    /// Captures the frame that was asked for, and gives its number.
    Result<float> pose(const import::LottieMovie& file) const {
        const auto wanted = float(frame_.value_or(file.frames.first));
        const float frame = std::clamp(wanted, file.frames.first, file.frames.end);
        if (frame != wanted)
            trace::warn(input_, ": its frames run from ", file.frames.first, " to ", file.frames.end, ", so ", frame,
                        " is drawn");
        file.movie->timeline().seek(file.clip, frame);
        for (const auto& [layer, text] : texts_) {
            if (!file.movie->tree().find(layer))
                return fail(ErrorCode::not_found, input_, ": it has no layer named '", layer, "'");
            if (!file.movie->fonts().cover(text))
                trace::warn("--set: characters that no font has are left out of '", text, "'");
            file.movie->port().set(layer, text);
        }
        file.movie->advance(0);
        return frame;
    }

    std::string input_, output_;
    std::optional<double> frame_;
    std::optional<uint2> size_;
    std::vector<std::pair<std::string, std::string>> texts_;
    FontOption fonts_;
};

}  // namespace

std::unique_ptr<Command> make_movie_command() { return std::make_unique<MovieCommand>(); }

}  // namespace sprawl::cli
