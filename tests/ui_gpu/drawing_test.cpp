#include "support/validated_device.h"

#include <sprawl/jobs/builder.h>
#include <sprawl/ui/movie.h>
#include <sprawl/ui/scene.h>
#include <sprawl/ui_gpu/canvas.h>

namespace sprawl::ui {
namespace {

using test::must;
using Pixels = std::vector<float4>;

constexpr uint kSide = 96;
constexpr float4 kWhite = rgb(0xffffff), kRed = rgb(0xff0000), kBlue = rgb(0x0000ff);

class Drawing : public test::DeviceTest {
protected:
    Drawing() {
        EXPECT_TRUE(pipelines.prepare(programs()));
        list.emplace(*store, pipelines, canvas.target());
    }

    Result<> record(Scene& into, Backend& backend, Recorded where = Recorded::on_a_worker) {
        movie.capture();
        SPRAWL_TRY(into.begin(backend, where));
        const Result<> drawn = into.draw(movie.display().next_capture(), viewport);
        SPRAWL_TRY(into.end());
        return drawn;
    }
    Pixels read() const {
        Pixels pixels(std::size_t{kSide} * kSide);
        EXPECT_TRUE(canvas.read(pixels));
        test::wait_for(list->finished());
        return pixels;
    }
    Pixels drawn(Scene* with = nullptr) {
        EXPECT_TRUE(record(with != nullptr ? *with : scene, *list, Recorded::on_the_render_side));
        return read();
    }
    Pixels alone(Shared<const Content> content, const Affine& map = {}) {
        const Element element = tree.add(kRoot, std::move(content));
        tree.set_transform(element, map);
        const Pixels pixels = drawn();
        tree.remove(element);
        return pixels;
    }
    /// Something of everything.
    void add_medley(int count) {
        std::mt19937 random{3};
        const auto next = [&] { return float(random() % 9600) / 100; };
        for (int index = 0; index < count; ++index) {
            const Element group = tree.add(
                kRoot, stroke(star({{next(), next()}, 7, next(), next() / 3, 9}), rgb(random(), 0.7f), {.width = 2}));
            const Element text =
                tree.add(group, lettering(lay_out(Text<9>{index}, {.size = 8 + next() / 4}, movie.fonts()), kRed));
            tree.set_transform(text, translation({next(), next()}));
            tree.set_opacity(group, 0.8f);
        }
    }

    gpu::Pipelines pipelines{test::device()};
    Canvas canvas = must(Canvas::create(test::device(), uint2(kSide)));
    Unique<GpuStore> store = must(GpuStore::create(test::device(), 64_KiB));
    std::optional<VulkanList> list;
    Caches caches;
    Scene scene{caches};
    Movie movie{{float2(kSide), Fonts::standard()}};
    Tree& tree = movie.tree();
    Viewport viewport = Viewport::fitting(float2(kSide), uint2(kSide));
};

float4 at(const Pixels& pixels, uint x, uint y) { return pixels[y * kSide + x]; }

double area_of(const Pixels& pixels) {
    return std::ranges::fold_left(pixels, 0.0, [](double sum, float4 pixel) { return sum + pixel.w; });
}

/// How far any pixel's alpha is from the share of 64 by 64 points in it that are inside.
float worst_error(const Pixels& pixels, const auto& is_inside) {
    float worst = 0;
    for (uint index = 0; index < pixels.size(); ++index) {
        const float2 corner{uint2(index % kSide, index / kSide)};
        int inside = 0;
        for (uint point = 0; point < 4096; ++point)
            inside += is_inside(corner + (float2(uint2(point % 64, point / 64)) + 0.5f) / 64.0f);
        worst = max(worst, abs(pixels[index].w - float(inside) / 4096));
    }
    return worst;
}

#define EXPECT_COLOUR(actual, ...)                                  \
    EXPECT_LT(max_lane(abs((actual) - float4(__VA_ARGS__))), 0.01f) \
        << (actual).x << ' ' << (actual).y << ' ' << (actual).z << ' ' << (actual).w

TEST_F(Drawing, EdgesCoverEachPixelByItsArea) {
    const Box box{{-130.3f, -11.6f}, {20.2f, 17.9f}};
    const Affine map = translation({50, 40}) * rotation(0.4f), back = inverse(map);
    EXPECT_LT(worst_error(alone(fill(rectangle(box), kWhite), map),
                          [&](float2 point) { return box.holds(back.apply(point)); }),
              0.005f);

    const float2 centre{47.3f, 51.8f};
    EXPECT_LT(worst_error(alone(fill(ellipse({}, float2(1)), kWhite), translation(centre) * scaling(float2(40))),
                          [&](float2 point) { return distance(point, centre) < 40; }),
              0.06f);
    EXPECT_LT(worst_error(alone(stroke(ellipse(centre, float2(30)), kWhite, {.width = 7})),
                          [&](float2 point) { return abs(distance(point, centre) - 30) < 3.5f; }),
              0.08f);
}

TEST_F(Drawing, RulesCapsJoinsAndDashesHaveTheirAreas) {
    Path nested = rectangle({{10, 10}, {70, 70}});
    nested.add(rectangle({{30, 30}, {50, 50}}));
    EXPECT_NEAR(area_of(alone(fill(nested, kWhite))), 3600, 0.1);
    EXPECT_NEAR(area_of(alone(fill(nested, kWhite, FillRule::even_odd))), 3200, 0.1);

    Path corner;
    corner.move_to({20, 20}).line_to({70, 20}).line_to({70, 70});
    const auto area_with = [&](const Stroke& pen) { return area_of(alone(stroke(corner, kWhite, pen))); };
    EXPECT_NEAR(area_with({.width = 10}), 1000, 0.1);
    EXPECT_NEAR(area_with({.width = 10, .cap = Cap::square, .join = Join::bevel}), 1100 - 12.5, 0.1);
    EXPECT_NEAR(area_with({.width = 10, .cap = Cap::round, .join = Join::round}), 975 + 1.25 * 25 * kPi, 1.5);
    EXPECT_NEAR(area_with({.width = 10, .miter_limit = 1.2f}), 1000 - 12.5, 0.1);
    EXPECT_NEAR(area_with({.width = 10, .dashes = {8, 12}}), 400, 0.5);
}

TEST_F(Drawing, GradientsAndPicturesHaveTheirColours) {
    const Path all = rectangle({{}, float2(kSide)});
    const std::array<Stop, 2> stops{{{0, kRed}, {1, kBlue}}};
    const Pixels linear = alone(fill(all, Gradient{Gradient::Shape::linear, {10.5f, 0}, {50.5f, 0}, stops}));
    EXPECT_COLOUR(at(linear, 2, 9), kRed);
    EXPECT_COLOUR(at(linear, 20, 80), 0.75f, 0, 0.25f, 1);
    const Pixels radial = alone(fill(all, Gradient{Gradient::Shape::radial, {10.5f, 10.5f}, {60.5f, 10.5f}, stops}));
    EXPECT_COLOUR(at(radial, 25, 30), 0.5f, 0, 0.5f, 1);

    const auto bitmap = make_shared_in<Bitmap>(memory::pools::ui, uint2(2, 2));
    bitmap->pixels = {Bitmap::pack(kRed), Bitmap::pack(kBlue), Bitmap::pack(kWhite), 0u};
    const Pixels picture = alone(image(bitmap, {{0.5f, 0.5f}, {80.5f, 80.5f}}));
    EXPECT_COLOUR(at(picture, 70, 10), kBlue);
    EXPECT_COLOUR(at(picture, 40, 10), 0.5f, 0, 0.5f, 1);
    EXPECT_COLOUR(at(picture, 40, 70), 1, 1, 1, 0.5f);
}

TEST_F(Drawing, AGroupFadesAsOnePictureAndMasksCutIt) {
    const Element group = tree.add(kRoot, fill(rectangle({{0, 0}, {60, 60}}), kRed));
    tree.add(group, fill(rectangle({{30, 0}, {90, 60}}), kBlue));
    tree.set_opacity(group, 0.5f);
    EXPECT_COLOUR(at(drawn(), 45, 5), 0, 0, 1, 0.5f);

    const Element mask = tree.add(group, fill(rectangle({{5.5f, 40}, {25, 90}}), kWhite));
    const auto area_with = [&](Blend blend) { return tree.set_blend(mask, blend), 2 * area_of(drawn()); };
    EXPECT_NEAR(area_with(Blend::keep_inside), 390, 0.5);
    EXPECT_NEAR(area_with(Blend::keep_outside), 5400 - 390, 0.5);
    EXPECT_NEAR(area_with(Blend::keep_either), 5400 - 390 + 585, 0.5);
}

TEST_F(Drawing, CachedGlyphsAreTheirOutlines) {
    const TextLayout text = lay_out("Sg8", {.size = 40}, movie.fonts());
    const Pixels images = alone(lettering(text, kWhite), translation({4, 60}));
    const Pixels outlines = alone(fill(text.outlines(), kWhite), translation({4, 60}));
    EXPECT_GT(area_of(images), 500);
    // A glyph's image is up to an eighth of a pixel from its place.
    for (std::size_t index = 0; index < images.size(); ++index) ASSERT_NEAR(images[index].w, outlines[index].w, 0.2f);
}

TEST_F(Drawing, NothingIsTouchedOutsideTheViewport) {
    viewport = {{-7, 21}, {40, 30}};
    EXPECT_NEAR(area_of(alone(fill(rectangle({float2(-500), float2(500)}), kWhite))), 33 * 30, 0.01);
}

TEST_F(Drawing, EveryWayOfRecordingGivesTheSamePixels) {
    add_medley(60);
    const Pixels native = drawn();
    EXPECT_GT(area_of(native), 3000);
    const auto on_a_worker = [&](Backend& backend) {
        EXPECT_TRUE(scene.begin(*list, Recorded::on_the_render_side) && scene.end());
        EXPECT_EQ(area_of(read()), 0);
        jobs::Builder chain{jobs::Priority::normal};
        chain.add("record", [&] { EXPECT_TRUE(record(scene, backend)); });
        test::wait_for(chain.finish());
        EXPECT_EQ(area_of(read()), 0) << "nothing runs before it is submitted";
    };
    SoftwareList software{*list};
    for (Backend* backend : std::array<Backend*, 2>{&*list, &software}) {
        on_a_worker(*backend);
        ASSERT_TRUE(scene.submit());
        EXPECT_EQ(read(), native);
    }

    on_a_worker(*list);
    const VkCommandBuffer commands = list->command_buffer();
    const VkSubmitInfo submission{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
    const VkQueue queue = gpu::native_handles(test::device()).main_queue;
    test::wait_for(test::device().idle());
    ASSERT_EQ(vkQueueSubmit(queue, 1, &submission, VK_NULL_HANDLE), VK_SUCCESS);
    ASSERT_EQ(vkQueueWaitIdle(queue), VK_SUCCESS);
    EXPECT_EQ(read(), native);
}

TEST_F(Drawing, CachesKeepToTheirBudgetsAndThePictureStaysTheSame) {
    add_medley(400);
    const Pixels roomy = drawn();
    const std::uint64_t misses = caches.mesh_use().misses + caches.glyph_use().misses;
    Scene another{caches};
    EXPECT_EQ(drawn(&another), roomy);
    EXPECT_EQ(caches.mesh_use().misses + caches.glyph_use().misses, misses);

    const Caches small{{.mesh_bytes = 32_KiB, .glyph_bytes = 32_KiB}};
    Scene squeezed{small};
    EXPECT_EQ(drawn(&squeezed), roomy);
    for (const CacheUse use : {small.mesh_use(), small.glyph_use()}) {
        EXPECT_GT(use.evictions, 0u);
        EXPECT_LE(use.bytes, 32_KiB);
    }
}

TEST_F(Drawing, WhatIsPastALimitIsRefused) {
    add_medley(60);
    const Caches tight{{.batch_bytes = 4_KiB}};
    Scene squeezed{tight};
    EXPECT_EQ(record(squeezed, *list).error().code, ErrorCode::over_budget);
    Element group = kRoot;
    for (int depth = 0; depth < 26; ++depth)
        tree.set_opacity(group = tree.add(group, fill(ellipse({}, {9, 9}), kRed)), 0.9f);
    EXPECT_TRUE(record(scene, *list).error().message.view().contains("24 deep"));
}

}  // namespace
}  // namespace sprawl::ui
