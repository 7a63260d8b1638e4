#include <sprawl/app/detail/movie_passes.h>
#include <sprawl/jobs/builder.h>
#include <sprawl/trace/log.h>

namespace sprawl::app::detail {
namespace {

/// The whole of an advert's place, in black, with the movie fitted into its middle.
ui::Viewport viewport_of_advert(uint advert, uint length, float2 movie_size) {
    const uint2 size{length, length / 2};
    const bool is_tall = advert >= render::kWideAdverts;
    const float scale = min_lane((is_tall ? float2(size.yx) : float2(size)) / movie_size);
    const ui::Affine turned = is_tall ? ui::Affine{{0, scale}, {-scale, 0}} : ui::scaling({scale, -scale});
    return {int2(uint2(0u, advert * size.y)), size,
            ui::translation(float2(size) / 2) * turned * ui::translation(-movie_size / 2), ui::rgb(0x000000)};
}

}  // namespace

void MoviePasses::show(ShownMovies movies, const render::Settings& settings) {
    overlays_.movies.clear();
    for (Shared<const ui::Snapshot>& overlay : movies.overlays)
        overlays_.movies.emplace_back(std::move(overlay), ui::Viewport::fitting(overlay->size, settings.size));
    adverts_.movies.clear();
    replaced_adverts_ = 0;
    for (uint index = 0; index < movies.adverts.size(); ++index) {
        Shared<const ui::Snapshot>& advert = movies.adverts[index];
        if (!advert) continue;
        adverts_.movies.emplace_back(std::move(advert),
                                     viewport_of_advert(index, settings.advert_length(), advert->size));
        replaced_adverts_ |= 1u << index;
    }
    jobs::Builder scenes{jobs::Priority::high};
    for (Layer* layer : {&overlays_, &adverts_}) scenes.add_parallel("ui.scene", [layer] { layer->record(); });
    recorded_ = scenes.finish();
}

void MoviePasses::Layer::record() {
    const auto tell = [&](const Result<>& outcome) {
        if (!outcome && !std::exchange(has_warned, true)) trace::warn("a movie is left out: ", outcome.error().message);
    };
    tell(scene.begin(list, ui::Recorded::on_the_render_side));
    for (const auto& [snapshot, viewport] : movies) tell(scene.draw(snapshot, viewport));
    tell(scene.end());
}

void MoviePasses::update() { jobs::Builder::children().wait_for(recorded_); }

void MoviePasses::add_passes(render::Hook hook, const render::FrameContext& frame, render::ViewImages& images) const {
    if (hook == render::Hook::over_insets)
        overlays_.list.add_passes(frame.graph, "hud", images.picture, overlays_.movies.size(), false);
}

uint MoviePasses::add_adverts(const render::FrameContext& frame, graph::Image<float3> atlas) const {
    adverts_.list.add_passes(frame.graph, "billboards", atlas, adverts_.movies.size(), true);
    return replaced_adverts_;
}

}  // namespace sprawl::app::detail
