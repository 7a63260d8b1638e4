// What stands on tall poles: lamps, signals and signs over the road.
#include <sprawl/city/detail/props/sketch.h>
#include <sprawl/format/signal_shape.h>

namespace sprawl::city {
namespace {

using namespace coats;

constexpr double kOut = kStreetLampHead.out, kHigh = kStreetLampHead.y;
constexpr Coat kLens{material::lamp_glow, {1, 0.88f, 0.7f}};
constexpr Coat kPole{material::painted_metal, {0.13f, 0.135f, 0.14f}};

/// Bolted down, with a hatch, straps and what passers-by have stuck on it.
Sketch pole(const Coat& coat, double height) {
    constexpr double kStickerReach = 0.103;
    Sketch made(coat);
    made.lathe({}, {{0.2, -0.2},
                    {0.2, 0.12},
                    {0.16, 0.17},
                    {0.15, 0.92},
                    {0.165, 0.95},
                    {0.1, 1.1},
                    {0.06, height},
                    {0, height + 0.08}})
        .box({}, {0.5, 0.035, 0.5})
        .pad({0, 0.35, -0.14}, {0.13, 0.4, 0.06})
        .in(kSteel)
        .post({-0.2, 0, -0.2}, 0.09, 0.022)
        .times(2, {0.4})
        .times(2, {0, 0, 0.4})
        .lathe({0, 2.55}, {{0.096, 0}, {0.096, 0.02}})
        .times(2, {0, 0.34});
    for (double y = 1.15; const Coat& paper : {kLinen, kYellow, kLinen, kBloom, kLinen}) {
        const Sketch sticker = Sketch(paper)
                                   .face({0, y, kStickerReach}, 0.085, 0.17)
                                   .in(kIron)
                                   .text({0, y + 0.12, kStickerReach + 0.003}, "LOST", 0.07, 0.035);
        made.with(sticker, {}, 530 * y);
        y += 0.17;
    }
    return made.in(coat);
}

Sketch cobra_lamp() {
    return pole(kZinc, kHigh - 0.9)
        .bend({0, kHigh - 1.3}, {0, kHigh + 0.25, 0.15}, {0, kHigh + 0.22, kOut - 0.35}, 0.048)
        .pad({0, kHigh + 0.1, kOut}, {0.36, 0.2, 0.9})
        .in(kLens)
        .pad({0, kHigh + 0.03, kOut + 0.1}, {0.26, 0.14, 0.5})
        .in(kLinen)
        .box({0, 2.5, 0.1}, {0.32, 0.46, 0.015})
        .in(kRed)
        .text({0, 2.85, 0.112}, "NO", 0.14, 0.11)
        .text({0, 2.72, 0.112}, "STANDING", 0.28, 0.07)
        .text({0, 2.6, 0.112}, "ANY TIME", 0.28, 0.07);
}

/// With a lantern over the pavement, and banners.
Sketch avenue_lamp() {
    Sketch lamp = pole(kIron, kHigh + 0.3);
    lamp.rod({0, kHigh + 0.2}, {0, kHigh + 0.2, kOut}, 0.05)
        .bend({0, kHigh - 1.1}, {0, kHigh, 0.2}, {0, kHigh + 0.18, 1.3}, 0.025)
        .lathe({0, kHigh, kOut}, {{0.33, 0}, {0.28, 0.14}, {0.09, 0.3}, {0, 0.42}})
        .bend({0, 4.1}, {0, 4.9, -0.2}, {0, 4.75, -0.85}, 0.025)
        .lathe({0, 4.5, -0.85}, {{0.2, 0}, {0.06, 0.2}, {0, 0.26}})
        .rod({0, 7, -0.8}, {0, 7, 0.8}, 0.014)
        .times(2, {0, -1.7})
        .in(kLens)
        .lathe({0, kHigh, kOut}, {{0, -0.24}, {0.2, -0.14}, {0.27, 0}})
        .in(kWarmLamp)
        .ball({0, 4.24, -0.85}, 0.3, 0.15);
    for (const auto& [z, colour, words] :
         {std::tuple{0.45, Rgb{0.35f, 0.02f, 0.06f}, std::array{"CITY", "ARTS", "FEST"}},
          std::tuple{-0.45, Rgb{0.02f, 0.12f, 0.25f}, std::array{"OLD", "TOWN", "WALK"}}}) {
        Sketch face({material::matte, colour});
        face.box({0, 5.32}, {0.62, 1.66, 0.012}).in(kYellow).plate({0, 6.6, 0.016}, 0.2, 12).in(kLinen);
        for (double y = 6.15; const char* word : words) face.text({0, y -= 0.22, 0.016}, word, 0.48, 0.16);
        lamp.with(face, {0, 0, z}, 90).with(face, {0, 0, z}, -90);
    }
    return lamp;
}

Sketch blade_lamp() {
    return pole(kPole, kHigh - 0.4)
        .prism(0, 0.1, {{0.02, kHigh - 1.6}, {0.85, kHigh + 0.08}, {0.7, kHigh + 0.22}, {-0.04, kHigh - 0.9}})
        .pad({0, kHigh + 0.06, kOut - 0.4}, {0.34, 0.18, 2.3})
        .box({0, 4.6, -0.24}, {0.34, 0.7, 0.3})
        .post({0.1, 5.3, -0.3}, 1.3, 0.012)
        .box({0, 2.4, 0.12}, {0.07, 2.1, 0.1})
        .in(kRubber)
        .bend({-0.1, 4.6, -0.25}, {-0.25, 3.6, -0.3}, {-0.04, 3.7, -0.08}, 0.012)
        .in(kEnamel)
        .pipe({0.1, 5.6, 0.05}, {0.46, 5.48, 0.26}, 0.07)
        .in(kLens)
        .box({0, kHigh + 0.02, kOut - 0.2}, {0.18, 0.06, 1.2})
        .in({material::light_strip, {0.05f, 0.5f, 0.7f}})
        .box({0, 2.5, 0.15}, {0.08, 1.9, 0.02});
}

Sketch park_lamp() {
    constexpr double kY = kParkLampHead.y;
    return Sketch(kIron)
        .lathe({},
               {{0.16, -0.2}, {0.15, 0.2}, {0.1, 0.3}, {0.1, 0.75}, {0.055, 0.95}, {0.04, kY - 0.3}, {0.12, kY - 0.2}})
        .lathe({}, {{0.19, kY + 0.2}, {0.27, kY + 0.2}, {0.06, kY + 0.4}, {0, kY + 0.55}})
        .in({material::lamp_glow, {0.6f, 0.42f, 0.22f}})
        .lathe({}, {{0.11, kY - 0.2}, {0.19, kY + 0.2}});
}

/// From far off a lamp is a stick and a spark, which is larger than its lens so that it fills some of a pixel.
std::vector<PropShelf::Level> with_spark(const Sketch& lamp, ProfilePoint head, double radius) {
    const float3 middle = {0, float(head.y), float(head.out)};
    std::vector<PropShelf::Level> levels = lamp.levels();
    for (const auto& [error, size, sides] : {std::tuple{0.28f, radius, 4}, {0.62f, 1.8 * radius, 3}}) {
        Shape far;
        far.add_tube({}, {0, middle.y, 0}, 0.14f, 0, 3, {material::matte, kPole.colour});
        far.add_turned(middle, {{0, -0.6 * size}, {size, 0}, {0, 0.6 * size}}, sides,
                       {material::lamp_spark, {1, 0.68f, 0.36f}});
        levels.push_back({std::move(far), error});
    }
    return levels;
}

Sketch signal_head(int lit_lens) {
    Sketch head(kYellow);
    head.box({0, -0.55}, {0.36, 1.1, 0.24}).in(kIron).box({0, -0.68, -0.06}, {0.62, 1.36, 0.02});
    for (int lens = 0; lens < 3; ++lens) {
        const double y = format::kSignalLensPitch * double(1 - lens);
        const float3 lit = format::kSignalColours[lens];
        const Rgb colour{lit.x, lit.y, lit.z};
        head.in(lens == lit_lens ? Coat{material::signal_glow, colour} : Coat{material::dark_glass, colour * 0.04})
            .plate({0, y, format::kSignalLensDepth}, format::kSignalLensRadius, 12)
            .in(kIron)
            .box({0, y + 0.14, 0.24}, {0.28, 0.015, 0.24})
            .box({-0.145, y - 0.03, 0.2}, {0.012, 0.17, 0.16})
            .times(2, {0.29});
    }
    return head;
}

/// Faces the traffic from the kerb on the driver's right, with its arm out over the lanes.
Sketch traffic_signal(bool is_red) {
    const Sketch head = signal_head(is_red ? 0 : 2);
    const Sketch walk = Sketch(kYellow)
                            .box({}, {0.42, 0.42, 0.2})
                            .in(kIron)
                            .box({0, 0.03, 0.1}, {0.36, 0.36, 0.01})
                            .in({material::signal_glow, is_red ? Rgb{0.5f, 0.55f, 0.6f} : Rgb{1, 0.15f, 0.01f}})
                            .text({0, 0.21, 0.112}, is_red ? "WALK" : "WAIT", 0.32, 0.16);
    const Sketch notice =
        Sketch(kIron).box({}, {0.9, 0.3, 0.015}).in(kLinen).text({0, 0.15, 0.012}, "KEEP CLEAR", 0.78, 0.15);
    Sketch whole = pole(kPole, 7.3);
    whole.bend({0, 5.3}, {-1.5, 6.3}, {format::kSignalHeads[0].middle.x - 0.4, 6.3}, 0.07)
        .rod({0, 7.2}, {-3.6, 6.3}, 0.014)
        .in(kZinc)
        .box({0, 0.9, -0.28}, {0.45, 0.8, 0.32})
        .in(kEnamel)
        .pipe({-3.9, 6.5, -0.1}, {-3.9, 6.42, 0.3}, 0.06)
        .in({material::painted_metal, {0.01f, 0.17f, 0.08f}})
        .box({-1.25, 5.35, 0.1}, {1.6, 0.36, 0.02})
        .in(kLinen)
        .text({-1.25, 5.53, 0.115}, is_red ? "CROSSTOWN" : "CITY CENTRE", 1.4, 0.2)
        .with(walk, {format::kWalkBox.x, format::kWalkBox.y}, -90)
        .with(notice, {0, 4.6, 0.11});
    for (const auto& [middle, faces_back] : format::kSignalHeads)
        whole.with(head, {middle.x, middle.y, middle.z}, faces_back ? 180 : 0);
    return whole;
}

/// It stands as a signal does.
Sketch gantry() {
    return Sketch(kZinc)
        .drum({}, 7.9, 0.17)
        .pipe({0, 6.4}, {-7, 6.4}, 0.07)
        .times(2, {0, 1.1})
        .rod({0, 6.4}, {-0.7, 7.5}, 0.03)
        .times(5, {-1.4})
        .rod({-0.7, 7.5}, {-1.4, 6.4}, 0.03)
        .times(5, {-1.4});
}

Sketch direction_signs() {
    Sketch signs = gantry();
    for (const auto& [x, colour, top, bottom] : {std::tuple{-5.5, Rgb{0.01f, 0.16f, 0.08f}, "RING ROAD", "AIRPORT 9"},
                                                 std::tuple{-2.4, Rgb{0.015f, 0.07f, 0.3f}, "HARBOUR", "EXIT 12"}}) {
        signs.in(kEnamel)
            .box({x, 6, 0.1}, {2.8, 1.8, 0.04})
            .in({material::painted_metal, colour})
            .box({x, 6.05, 0.125}, {2.7, 1.7, 0.02})
            .in({material::light_box, grey(0.7f)})
            .text({x, 7.35, 0.145}, top, 2.3, 0.36)
            .text({x, 6.85, 0.145}, bottom, 1.8, 0.3)
            .text({x, 6.35, 0.145}, "V", 0.5, 0.3);
    }
    return signs;
}

Sketch message_board() {
    return gantry()
        .in(kIron)
        .box({-4.4, 6.15, 0.2}, {5, 1.5, 0.3})
        .in({material::signal_glow, {0.6f, 0.22f, 0.01f}})
        .text({-4.4, 7.22, 0.36}, "SECTOR 7 CLOSED", 4.5, 0.42)
        .text({-4.4, 6.58, 0.36}, "EXPECT DELAYS", 3.9, 0.42);
}

}  // namespace

void add_street_lights(PropShelf& shelf) {
    shelf.set(Prop::street_lamp, with_spark(cobra_lamp(), kStreetLampHead, 0.5));
    shelf.set(Prop::avenue_lamp, with_spark(avenue_lamp(), kStreetLampHead, 0.5));
    shelf.set(Prop::blade_lamp, with_spark(blade_lamp(), kStreetLampHead, 0.5));
    shelf.set(Prop::park_lamp, with_spark(park_lamp(), kParkLampHead, 0.35));
    shelf.set(Prop::signal_red, traffic_signal(true).levels());
    shelf.set(Prop::signal_green, traffic_signal(false).levels());
    shelf.set(Prop::direction_signs, direction_signs().levels());
    shelf.set(Prop::message_board, message_board().levels());
}

}  // namespace sprawl::city
