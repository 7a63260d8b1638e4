#pragma once

#include <sprawl/ui/detail/call.h>
#include <sprawl/ui/track.h>
#include <sprawl/ui/tree.h>

namespace sprawl::ui {

/// A playhead of one movie. It lasts as long as the movie.
enum class Clip : uint {};

/// Frames from `first` up to `end`.
struct Stretch {
    float first = 0;
    float end = 0;
    bool loops = false;
};

/// Clips, and what they animate. Only what belongs to a clip whose frame has changed is worked out, at the next
/// advance.
///
///     const Clip slide = timeline.add_clip(60);
///     timeline.animate(slide, panel, Track<Pose>{{0, {{-400, 0}}, kEaseOut}, {20, {}}});
///     timeline.play(slide, {0, 20});
///
/// Threads: as its Movie.
class Timeline {
public:
    /// It stands at frame 0 until it is played.
    Clip add_clip(float frames_per_second);
    /// One whose frame is `frame_at(the parent's frame)`.
    template <std::invocable<float> Function>
    Clip add_nested_clip(Clip parent, Function frame_at) {
        clips_.push_back({.parent = parent, .frame_at = detail::hold<float, float>(std::move(frame_at))});
        return Clip(clips_.size() - 1);
    }

    /// Calls `change(tree, frame)` whenever the clip's frame changes, for as long as the element lasts.
    template <std::invocable<Tree&, float> Function>
    void animate(Clip clip, Element element, Function change) {
        state_of(clip).animations.push_back({element, detail::hold<void, Tree&, float>(std::move(change))});
        state_of(clip).shown.reset();
    }
    void animate(Clip clip, Element element, Track<Pose> pose);
    void animate_opacity(Clip clip, Element element, Track<float> opacity);

    // These three do nothing to a nested clip.
    void play(Clip clip, const Stretch& stretch);
    void stop(Clip clip) { state_of(clip).playing.reset(); }
    /// It stops there.
    void seek(Clip clip, float frame);
    [[nodiscard]] float frame_of(Clip clip) const { return float(clips_[std::to_underlying(clip)].frame); }
    [[nodiscard]] bool is_playing(Clip clip) const { return clips_[std::to_underlying(clip)].playing.has_value(); }

    /// The action of that name then plays the stretch.
    void add_label(std::string_view name, Clip clip, const Stretch& stretch);

private:
    friend class Movie;

    struct Animation {
        Element element;
        Unique<const detail::Call<void, Tree&, float>> change;
    };
    struct ClipState {
        float frames_per_second = 0;
        Clip parent{};
        Unique<const detail::Call<float, float>> frame_at{};
        double frame = 0;
        std::optional<Stretch> playing{};
        std::optional<float> shown{};
        Vector<Animation> animations{memory::pools::ui};
    };

    [[nodiscard]] ClipState& state_of(Clip clip) { return clips_[std::to_underlying(clip)]; }
    void play_label(std::string_view name);
    void move_playheads(double seconds);
    void apply(Tree& tree);

    Vector<ClipState> clips_{memory::pools::ui};  ///< Each after its parent.
    HashMap<std::uint64_t, std::pair<Clip, Stretch>> labels_{memory::pools::ui};
};

}  // namespace sprawl::ui
