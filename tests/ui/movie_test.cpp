#include <sprawl/jobs/scheduler.h>
#include <sprawl/ui/movie.h>

#include <map>

namespace sprawl::ui {
namespace {

using namespace std::chrono_literals;

Shared<const Content> square(float2 corner, float side = 10) {
    return fill(rectangle({corner, corner + side}), float4(1));
}

class Movies : public testing::Test {
protected:
    Shared<const Snapshot> shown() const { return movie.display().next_capture(); }

    std::vector<std::string> events() {
        std::vector<std::string> names;
        while (const auto event = movie.port().next_event()) names.emplace_back(event->name.view());
        return names;
    }

    jobs::Scheduler scheduler{1};
    Movie movie{{{100, 100}, Fonts::standard()}};
    Tree& tree = movie.tree();
};

TEST_F(Movies, ChangesShowOnlyOnceCapturedAndNeverInAnOlderSnapshot) {
    const Element element = tree.add(kRoot, square({}));
    EXPECT_EQ(shown(), nullptr);
    movie.capture();
    const auto first = shown();
    tree.set_opacity(element, 0.5f);
    EXPECT_EQ(shown(), first);
    movie.advance(0);
    EXPECT_EQ((*shown())[element.index].opacity, 0.5f);
    EXPECT_EQ((*first)[element.index].opacity, 1);
}

TEST_F(Movies, SnapshotsShareWhatDidNotChange) {
    std::vector<Element> elements(1000);
    for (Element& element : elements) element = tree.add(kRoot);
    movie.capture();
    const auto before = shown();
    tree.set_visible(elements[500], false);
    movie.capture();
    const auto after = shown();
    const auto copied =
        std::ranges::count_if(elements, [&](Element one) { return &(*before)[one.index] != &(*after)[one.index]; });
    EXPECT_GE(copied, 1);
    EXPECT_LE(copied, 8);
    movie.advance(1);
    EXPECT_EQ(shown(), after) << "a still movie captures nothing";
}

TEST_F(Movies, SnapshotsMatchAPlainModelOfRandomEdits) {
    struct Known {
        Element element;
        std::vector<uint> children;
    };
    std::map<uint, Known> model{{0, {kRoot, {}}}};
    const std::function<void(uint)> forget = [&](uint index) {
        for (const uint child : model.at(index).children) forget(child);
        model.erase(index);
    };
    std::mt19937 random{7};
    for (int step = 0; step < 3000; ++step) {
        const Element element = std::next(model.begin(), std::ptrdiff_t(random() % model.size()))->second.element;
        if (random() % 8 == 0 && element != kRoot) {
            std::erase(model.at(tree.parent_of(element).index).children, element.index);
            forget(element.index);
            tree.remove(element);
            ASSERT_FALSE(tree.add(element)) << "a stale element does nothing";
        } else {
            const Element child = tree.add(element);
            model.at(element.index).children.push_back(child.index);
            ASSERT_TRUE(model.emplace(child.index, Known{child, {}}).second);
        }
        if (step % 37 != 0) continue;
        movie.capture();
        const auto snapshot = shown();
        for (const auto& [index, known] : model) {
            std::vector<uint> children;
            for (uint child = (*snapshot)[index].first_child; child != kNoNode; child = (*snapshot)[child].next_sibling)
                children.push_back(child);
            ASSERT_EQ(children, known.children);
        }
    }
}

TEST_F(Movies, ClipsPlayLoopNestAndAnswerToLabels) {
    Timeline& timeline = movie.timeline();
    const Element outer = tree.add(kRoot), inner = tree.add(outer);
    const Clip clip = timeline.add_clip(10);
    timeline.animate(clip, outer, Track<Pose>{{0, {}}, {20, {{200, 0}}}});
    timeline.animate_opacity(timeline.add_nested_clip(clip, [](float frame) { return 2 * frame; }), inner,
                             {{0, 0.0f}, {40, 1.0f}});
    timeline.play(clip, {0, 20, true});
    movie.advance(2.5);
    EXPECT_NEAR(tree[outer].transform.origin.x, 50, 1e-3);
    EXPECT_NEAR(tree[inner].opacity, 0.25, 1e-5);

    const std::string label(70, 'x');  // Longer than a Name.
    timeline.add_label(label, clip, {10, 15});
    ASSERT_TRUE(movie.port().invoke(label));
    movie.advance(0);
    EXPECT_EQ(timeline.frame_of(clip), 10);
    movie.advance(9);
    EXPECT_EQ(timeline.frame_of(clip), 15);
    EXPECT_FALSE(timeline.is_playing(clip));
}

TEST(Easings, FollowTheirCurve) {
    // With these handles x is the parameter, and y is 3 x^2 - 2 x^3.
    const Easing easing{{1.0f / 3, 0}, {2.0f / 3, 1}};
    for (int step = 0; step <= 16; ++step)
        EXPECT_NEAR(easing.progress_at(float(step) / 16), smoothstep(0.0f, 16.0f, float(step)), 1e-4);
    EXPECT_NEAR((Easing{{0.25f, 0.1f}, {0.25f, 1}}.progress_at(0.5f)), 0.8024, 1e-3) << "CSS's ease";
}

TEST(Paths, AreTrimmedByLength) {
    const Path circle = ellipse({}, float2(100));
    EXPECT_NEAR(circle.length(), 200 * kPi, 0.2);
    const Path arc = trimmed(circle, 0.875f, 1.25f);
    EXPECT_NEAR(arc.length(), 75 * kPi, 0.2);
    EXPECT_LT(distance(arc.points().front(), float2(-70.71f)), 0.1);
    EXPECT_LT(distance(arc.points().back(), float2(100, 0)), 0.1);
}

jobs::Script<> echo(Movie& movie) {
    while (true) {
        const Message message = SPRAWL_CO_TRY(co_await movie.next_message());
        constexpr std::array kKinds{"value ", "action ", "focused ", "pressed ", "key "};
        SPRAWL_CO_TRY(movie.send(Name{kKinds[std::to_underlying(message.kind)], message.name}));
    }
}

jobs::Script<> ring(Movie& movie) {
    co_await jobs::delay(1s);
    co_return movie.send("ring");
}

TEST_F(Movies, LogicHearsTheLastValueThenActionsAndKeepsTheMoviesTime) {
    const Element text = movie.add_text(kRoot, "speed", {}, float4(1));
    movie.start(echo(movie));
    movie.start(ring(movie));
    movie.advance(0);
    ASSERT_TRUE(movie.port().invoke("honk"));
    movie.port().set("speed", 7);
    movie.port().set("speed", 140);
    movie.advance(0.9);
    EXPECT_EQ(events(), (std::vector<std::string>{"value speed", "action honk"}));
    EXPECT_EQ(tree[text].content->text->glyphs.size(), 3u);
    movie.advance(0.2);
    EXPECT_EQ(events(), std::vector<std::string>{"ring"});
}

TEST_F(Movies, KeysAndThePointerMoveTheFocusAndPress) {
    const Element left = tree.add(kRoot, square({0, 0})), below = tree.add(kRoot, square({0, 50}));
    const Element hidden = tree.add(kRoot, square({25, 0})), right = tree.add(kRoot, square({50, 0}));
    tree.set_blend(tree.add(right, square({55, 0})), Blend::keep_outside);
    tree.set_visible(hidden, false);
    for (const auto& [button, name] : {std::pair{left, "left"}, {below, "below"}, {hidden, "hidden"}, {right, "right"}})
        movie.buttons().add(button, name);
    movie.start(echo(movie));
    movie.advance(0);
    const auto after = [&](std::initializer_list<Input> inputs) {
        for (const Input& input : inputs) EXPECT_TRUE(movie.port().input(input));
        movie.advance(0);
        return events();
    };
    using Names = std::vector<std::string>;
    using enum Pointer::Action;
    EXPECT_EQ(after({Key::down, Key::right, Key::right, Key::accept}),
              (Names{"focused left", "focused right", "key right", "pressed right"}));
    EXPECT_EQ(after({Key::previous, Key::up}), (Names{"focused below", "focused left"}));
    EXPECT_EQ(after({Pointer{press, {5, 55}}, Pointer{release, {6, 56}}}), (Names{"focused below", "pressed below"}));
    EXPECT_EQ(after({Pointer{press, {5, 55}}, Pointer{release, {52, 5}}}), Names{"focused right"}) << "dragged off";
    EXPECT_EQ(after({Pointer{press, {57, 5}}, Pointer{release, {57, 5}}, Pointer{move, {30, 5}}}), Names{})
        << "masked, and hidden";
}

}  // namespace
}  // namespace sprawl::ui
