#include <sprawl/game/ui/billboards.h>
#include <sprawl/game/ui/look.h>

namespace sprawl::game {
namespace {

using namespace ui;

/// Each loops in this many, and a frame of its clip is a second.
constexpr float kSeconds = 12;

struct Advert {
    Advert(float2 size, const Fonts& fonts, Paint ground)
        : movie{make_shared_in<Movie>(memory::pools::ui, MovieOptions{size, fonts})},
          clip{movie->timeline().add_clip(1)} {
        follow_world_clock(*movie, clip, {0, kSeconds}, 1);
        add(fill(rectangle({{}, size}), std::move(ground)));
    }

    Element add(Shared<const Content> content, Element parent = kRoot) const {
        return movie->tree().add(parent, std::move(content));
    }
    /// `pose_at` is given the share of a round, of which there are `rounds` in a loop.
    void move(Element element, float rounds, std::invocable<float> auto pose_at) const {
        movie->timeline().animate(clip, element, [=](Tree& tree, float seconds) {
            tree.set_transform(element, pose_at(frac(seconds / kSeconds * rounds)));
        });
    }
    void write(float2 place, std::string_view words, float size, Paint paint, float tracking = 0) const {
        add_label(*movie, kRoot, place, words,
                  {.size = size, .align = Align::centre, .tracking = tracking, .is_bold = true}, std::move(paint));
    }

    Shared<Movie> movie;
    Clip clip;
};

Shared<Movie> make_radio_advert(const Fonts& fonts) {
    constexpr float kHorizon = 168;
    constexpr float2 kSun{128.0f, 112.0f};
    const Advert advert{
        {512, 256}, fonts, ramp({}, {0, kHorizon}, {{0, rgb(0x14043a)}, {0.6f, rgb(0x6a0f7e)}, {1, rgb(0xff3d7a)}})};
    const Element sun = advert.add({});
    advert.add(fill(ellipse(kSun, float2(84)), ramp({0, 28}, {0, kHorizon}, {{0, rgb(0xfff36b)}, {1, rgb(0xff5a3c)}})),
               sun);
    const Element slats = advert.add({}, sun);
    advert.movie->tree().set_blend(slats, Blend::keep_outside);
    advert.add(fill(rectangle({{0, kHorizon}, {512, 256}}), rgb(0x0b0326)));
    Path rays;
    for (int ray = -8; ray <= 16; ++ray)
        rays.move_to({kSun.x + 26 * float(ray), kHorizon}).line_to({kSun.x + 96 * float(ray), 256});
    advert.add(stroke(rays, kCyan, {.width = 2}));
    for (int line = 0; line < 5; ++line) {
        const auto share_of = [line](float round) { return (float(line) + round) / 5; };
        advert.move(advert.add(fill(rectangle({{0, -1}, {512, 1}}), kCyan)), 24,
                    [=](float round) { return translation({0, kHorizon + 90 * share_of(round) * share_of(round)}); });
        advert.move(advert.add(fill(rectangle({{40, 0}, {216, 1}}), kWhite), slats), 6, [=](float round) {
            return translation({0, lerp(84.0f, kHorizon, share_of(round))}) * scaling({1, 11 * share_of(round)});
        });
    }
    for (int bar = 0; bar < 14; ++bar) {
        advert.move(advert.add(fill(rectangle({{0, -1}, {12, 0}}), kAmber)), float(17 + bar * 7 % 11),
                    [bar](float round) {
                        return translation({246 + 17.5f * float(bar), kHorizon}) *
                               scaling({1, 20 + 15 * sin(2 * kPi * round + float(bar))});
                    });
    }
    advert.write({366, 70}, "DUSK", 72, kWhite, 0.1f);
    advert.write({366, 116}, "FM 88.4", 42, kCyan, 0.08f);
    return advert.movie;
}

Shared<Movie> make_noodle_advert(const Fonts& fonts) {
    constexpr float2 kBowl{384.0f, 146.0f};
    const Advert advert{
        {512, 256}, fonts, glow(kBowl, 420, {{0, rgb(0xff8a1f)}, {0.45f, rgb(0xd3152b)}, {1, rgb(0x3d0214)}})};
    advert.move(advert.add(fill(star({.points = 14, .outer_radius = 900, .inner_radius = 46}), rgb(0xffd24a, 0.3f))), 1,
                [=](float round) { return translation(kBowl) * rotation(2 * kPi * round * 2 / 14); });
    const Element bowl = advert.add({});
    advert.move(bowl, 6, [=](float round) { return translation(kBowl) * rotation(0.06f * sin(2 * kPi * round)); });
    for (int wisp = 0; wisp < 3; ++wisp) {
        const Element steam = advert.add({}, bowl);
        Path curl;
        const float x = 40 * float(wisp - 1);
        curl.move_to({x, -22}).curve_to({x - 40, -60}, {x + 40, -84}, {x, -128});
        advert.movie->timeline().animate(advert.clip, steam, [=](Tree& tree, float seconds) {
            const float head = 1.6f * frac(seconds / 2 + float(wisp) / 3);
            tree.set_content(steam, stroke(trimmed(curl, saturate(head - 0.6f), saturate(head)), kWhite,
                                           {.width = 9, .cap = Cap::round}));
        });
    }
    Path sticks, china;
    sticks.move_to({20, -4}).line_to({112, -84}).move_to({36, 0}).line_to({120, -62});
    china.move_to({-96, 0})
        .line_to({96, 0})
        .curve_to({96, 46}, {70, 70}, {40, 78})
        .line_to({40, 90})
        .line_to({-40, 90});
    china.line_to({-40, 78}).curve_to({-70, 70}, {-96, 46}, {-96, 0}).close();
    advert.add(stroke(sticks, rgb(0x2a0710), {.width = 7, .cap = Cap::round}), bowl);
    advert.add(fill(ellipse({}, {82, 20}), rgb(0xffe27a)), bowl);
    advert.add(fill(china, kWhite), bowl);
    advert.add(stroke(Path{}.move_to({-78, 26}).line_to({78, 26}), rgb(0xd3152b), {.width = 12, .dashes = {12, 12}}),
               bowl);
    advert.write({138, 104}, "OWL", 104, kWhite);
    advert.write({138, 160}, "NOODLES", 46, kAmber, 0.03f);
    advert.write({138, 212}, "OPEN ALL NIGHT", 25, kWhite, 0.04f);
    return advert.movie;
}

Shared<Movie> make_hotel_advert(const Fonts& fonts) {
    constexpr float2 kPlanet{128.0f, 150.0f};
    constexpr std::array kGreetings{"Welcome",      "أهلاً وسهلاً",      "Καλώς ήρθατε",
                                    "ברוכים הבאים", "Ласкаво просимо", "Bienvenue"};
    const Advert advert{
        {256, 512}, fonts, glow(kPlanet, 380, {{0, rgb(0x0c6fae)}, {0.4f, rgb(0x08205c)}, {1, rgb(0x03061c)}})};
    advert.add(
        fill(ellipse(kPlanet, float2(52)), glow(kPlanet - 20, 84, {{0, kWhite}, {0.45f, kCyan}, {1, rgb(0x3a2bd6)}})));
    for (int ring = 0; ring < 3; ++ring) {
        const Path arc = trimmed(ellipse({}, float2(70 + 19 * float(ring))), 0, 0.72f - 0.18f * float(ring));
        advert.move(advert.add(stroke(arc, std::array{kWhite, kPink, kCyan}[ring], {.width = 8, .cap = Cap::round})),
                    float(4 - ring), [=](float round) {
                        return translation(kPlanet) * rotation(2 * kPi * (ring == 1 ? -round : round) + float(ring));
                    });
    }
    advert.write({128, 342}, "ORBIT", 68, kWhite, 0.03f);
    advert.write({128, 384}, "HOTEL", 30, kPink, 0.5f);
    const Element ticker = advert.add(fill(rectangle({{0, 420}, {256, 484}}), kCyan));
    const Element reel = advert.add({}, ticker);
    advert.movie->tree().set_blend(advert.add(fill(rectangle({{0, 420}, {256, 484}}), kWhite), ticker),
                                   Blend::keep_inside);
    for (std::size_t line = 0; line <= kGreetings.size(); ++line) {
        add_label(*advert.movie, reel, {128, 461 + 64 * float(line)}, kGreetings[line % kGreetings.size()],
                  {.size = 25, .align = Align::centre, .is_bold = true}, rgb(0x03061c));
    }
    advert.move(reel, 1, [lines = float(kGreetings.size())](float round) {
        return translation({0, -64 * (floor(round * lines) + smoothstep(0.75f, 1.0f, frac(round * lines)))});
    });
    return advert.movie;
}

}  // namespace

void follow_world_clock(Movie& billboard, Clip clip, const Stretch& frames, float frames_per_second) {
    billboard.bind(app::kWorldSeconds, [=, &timeline = billboard.timeline()](Tree&, const Value& seconds) {
        const double length = frames.end - frames.first;
        timeline.seek(clip,
                      frames.first + (length > 0 ? float(std::fmod(seconds.number() * frames_per_second, length)) : 0));
    });
}

std::array<Shared<Movie>, 3> make_billboards(const Fonts& fonts) {
    return {make_radio_advert(fonts), make_noodle_advert(fonts), make_hotel_advert(fonts)};
}

}  // namespace sprawl::game
