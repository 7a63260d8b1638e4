#include <sprawl/core/hash.h>
#include <sprawl/ui/message.h>
#include <sprawl/ui/timeline.h>

namespace sprawl::ui {

Clip Timeline::add_clip(float frames_per_second) {
    clips_.push_back({.frames_per_second = frames_per_second});
    return Clip(clips_.size() - 1);
}

void Timeline::animate(Clip clip, Element element, Track<Pose> pose) {
    animate(clip, element, [element, track = std::move(pose)](Tree& tree, float frame) {
        tree.set_transform(element, track.at(frame));
    });
}

void Timeline::animate_opacity(Clip clip, Element element, Track<float> opacity) {
    animate(clip, element, [element, track = std::move(opacity)](Tree& tree, float frame) {
        tree.set_opacity(element, track.at(frame));
    });
}

void Timeline::play(Clip clip, const Stretch& stretch) {
    seek(clip, stretch.first);
    if (!state_of(clip).frame_at && stretch.end > stretch.first) state_of(clip).playing = stretch;
}

void Timeline::seek(Clip clip, float frame) {
    stop(clip);
    state_of(clip).frame = frame;
}

void Timeline::add_label(std::string_view name, Clip clip, const Stretch& stretch) {
    labels_[hash_name(Name{name})] = {clip, stretch};
}

void Timeline::play_label(std::string_view name) {
    if (const auto label = labels_.find(hash_name(name)); label != labels_.end())
        play(label->second.first, label->second.second);
}

void Timeline::move_playheads(double seconds) {
    for (ClipState& clip : clips_) {
        if (!clip.playing) continue;
        const auto [first, end, loops] = *clip.playing;
        clip.frame += seconds * clip.frames_per_second;
        if (clip.frame < end) continue;
        clip.frame = loops ? first + std::fmod(clip.frame - first, double(end) - first) : end;
        if (!loops) clip.playing.reset();
    }
}

void Timeline::apply(Tree& tree) {
    for (ClipState& clip : clips_) {
        if (clip.frame_at) clip.frame = (*clip.frame_at)(frame_of(clip.parent));
        const auto frame = float(clip.frame);
        if (std::exchange(clip.shown, frame) == frame) continue;
        boost::container::erase_if(clip.animations, [&](const Animation& one) { return !tree.has(one.element); });
        for (const Animation& animation : clip.animations) (*animation.change)(tree, frame);
    }
}

}  // namespace sprawl::ui
