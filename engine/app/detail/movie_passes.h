#pragma once

#include <sprawl/app/movies.h>
#include <sprawl/render/extension.h>
#include <sprawl/ui/scene.h>
#include <sprawl/ui_gpu/graph_list.h>

namespace sprawl::app::detail {

/// The render side of an engine's movies: one scene over the picture, and one over the atlas of adverts.
class MoviePasses final : public render::Extension {
public:
    explicit MoviePasses(Unique<ui::GpuStore> store) : store_{std::move(store)} {}

    /// For the next frame, once the renderer is ready for it. Starts the jobs that make their geometry.
    void show(ShownMovies movies, const render::Settings& settings);
    [[nodiscard]] const jobs::Counter& recorded() const { return recorded_; }

    [[nodiscard]] shader::ProgramList programs() const override { return ui::programs(); }
    void update() override;
    void add_passes(render::Hook hook, const render::FrameContext& frame, render::ViewImages& images) const override;
    uint add_adverts(const render::FrameContext& frame, graph::Image<float3> atlas) const override;

private:
    struct Layer {
        Layer(ui::GpuStore& store, const ui::Caches& caches) : list{store}, scene{caches} {}
        void record();

        ui::GraphList list;
        ui::Scene scene;
        StaticVector<std::pair<Shared<const ui::Snapshot>, ui::Viewport>, ShownMovies::kMostOverlays> movies;
        bool has_warned = false;
    };

    Unique<ui::GpuStore> store_;
    ui::Caches caches_;
    Layer overlays_{*store_, caches_};
    Layer adverts_{*store_, caches_};
    uint replaced_adverts_ = 0;
    jobs::Counter recorded_;
};

}  // namespace sprawl::app::detail
