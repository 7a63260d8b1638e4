#pragma once

#include <sprawl/import/detail/refusal.h>
#include <sprawl/ui/movie.h>

namespace sprawl::import::lottie {

/// Builds a movie within limits. A composition is built anew for each use, so a small file can ask for a vast one.
class Stage {
public:
    static constexpr std::size_t kMaxElements = 100'000;
    static constexpr std::size_t kMaxPoints = 4'000'000;

    explicit Stage(ui::Movie& movie) : movie_{movie} {}

    [[nodiscard]] ui::Movie& movie() const { return movie_; }

    ui::Element add(ui::Element parent, std::string_view name = {}, Shared<const ui::Content> content = {}) {
        if (++elements_ > kMaxElements) refuse("it comes to more than the limit of ", kMaxElements, " elements");
        std::size_t depth = 0;
        for (ui::Element above = parent; above; above = movie_.tree().parent_of(above)) ++depth;
        if (depth > ui::Tree::kMaxDepth) refuse("its layers and groups nest more than ", ui::Tree::kMaxDepth, " deep");
        return movie_.tree().add(parent, std::move(content), name);
    }

    /// Before they are worked out.
    void count_points(std::size_t points) {
        if ((points_ += points) > kMaxPoints)
            refuse("its shapes come to more than the limit of ", kMaxPoints, " points");
    }

    /// Calls `change(tree, frame)` once, or else in every frame.
    void show(ui::Clip clip, ui::Element element, bool is_still, auto change) {
        is_still ? change(movie_.tree(), 0.0f) : movie_.timeline().animate(clip, element, std::move(change));
    }

private:
    [[noreturn]] static void refuse(const auto&... cause) {
        throw Refusal{fail(ErrorCode::bad_input, cause...).error()};
    }

    ui::Movie& movie_;
    std::size_t elements_ = 0;
    std::size_t points_ = 0;
};

/// Puts what a layer draws under its element. The clip is the layer's own.
using Body = std::function<void(Stage& stage, ui::Clip clip, ui::Element element)>;

}  // namespace sprawl::import::lottie
