// The larger things that crowd a pavement, and what is dropped on it.
#include <sprawl/city/detail/geometry/random.h>
#include <sprawl/city/detail/props/sketch.h>

namespace sprawl::city {
namespace {

using namespace coats;

constexpr Rgb kWares[] = {{0.7f, 0.06f, 0.04f}, {0.8f, 0.55f, 0.05f}, {0.05f, 0.25f, 0.6f}, {0.7f, 0.7f, 0.65f},
                          {0.08f, 0.4f, 0.15f}, {0.6f, 0.1f, 0.35f},  {0.08f, 0.08f, 0.1f}, {0.8f, 0.25f, 0.03f}};

/// Rows of lit packets or papers that face +Z, from the bottom left.
Sketch wares(int columns, int rows, double pitch, double rise) {
    Random random(mix(std::uint64_t(columns), std::uint64_t(rows)));
    Sketch all(kIron);
    for (int index = 0; index < columns * rows; ++index) {
        const int row = index / columns;
        const double x = (index % columns + 0.5) * pitch, y = row * rise, height = rise * random.range(0.65, 0.88);
        const auto ink = [&] { return Coat{material::light_box, random.pick(kWares) * 0.45}; };
        all.in(ink()).face({x, y}, 0.84 * pitch, height);
        // A title, and a picture under it.
        all.in(ink()).face({x, y + 0.72 * height, 0.005}, 0.7 * pitch, 0.16 * height);
        all.in(ink()).plate({x + random.spread(0.08 * pitch), y + 0.36 * height, 0.005}, 0.28 * std::min(pitch, height),
                            3 + index % 4);
    }
    return all;
}

Sketch vending_machine(const Coat& coat, Rgb glow, std::string_view word) {
    return Sketch(coat)
        .box({0, 0.06}, {0.98, 1.85, 0.72})
        .in(kIron)
        .box({}, {0.9, 0.06, 0.64})
        .box({-0.12, 0.22, 0.36}, {0.6, 0.18, 0.02})
        .box({0.36, 0.85, 0.36}, {0.16, 0.6, 0.02})
        .in({material::room_glow, {0.2f, 0.25f, 0.28f}})
        .face({-0.12, 0.6, 0.366}, 0.68, 0.96)
        .in({material::room_glow, glow})
        .face({0, 1.62, 0.366}, 0.92, 0.25)
        .face({0.36, 1.28, 0.376}, 0.11, 0.1)
        .in(kIron)
        .text({0, 1.745, 0.376}, word, 0.7, 0.16)
        .with(wares(6, 4, 0.108, 0.235), {-0.445, 0.63, 0.376});
}

Sketch news_stand() {
    return Sketch(kGreen)
        .box({0, 0, -0.25}, {3, 2.4, 1})
        .box({0, 0, 0.45}, {3, 0.85, 0.4})
        .box({0, 2.4, 0.15}, {3.3, 0.36, 1.9})
        .in(kWarmLamp)
        .box({0, 2.36, 0.7}, {2.4, 0.04, 0.06})
        .text({0, 2.58, 1.11}, "NEWS & SNACKS", 2.4, 0.22)
        .with(wares(11, 4, 0.26, 0.35), {-1.43, 0.92, 0.26})
        .with(wares(12, 2, 0.235, 0.34), {-1.41, 0.15, 0.66})
        .with(wares(3, 4, 0.3, 0.39), {1.51, 0.7, 0.19}, 90)
        .with(wares(3, 4, 0.3, 0.39), {-1.51, 0.7, -0.69}, -90)
        .with(wares(7, 3, 0.4, 0.52), {1.4, 0.8, -0.76}, 180);
}

Sketch food_cart() {
    const Sketch side = Sketch(kRed)
                            .face({0, 1.95}, 2.1, 0.3)
                            .in({material::neon, {1, 0.6f, 0.1f}})
                            .text({0, 2.1, 0.01}, "HOT NOODLES", 1.8, 0.18)
                            .with(wares(6, 2, 0.3, 0.3), {-0.9, 0.45, -0.1});
    return Sketch(kSteel)
        .box({0, 0.3}, {2, 0.8, 0.95})
        .box({0, 1.93}, {2.2, 0.34, 1.16})
        .post({-0.95, 1.1, -0.43}, 0.85, 0.025)
        .times(2, {1.9})
        .times(2, {0, 0, 0.86})
        .drum({-0.5, 1.1}, 0.3, 0.2)
        .times(2, {0.5})
        .in(kRubber)
        .pipe({-0.55, 0.25, -0.52}, {-0.55, 0.25, 0.52}, 0.25)
        .post({0.8}, 0.3, 0.04)
        .in(kWarmLamp)
        .box({0, 1.88}, {1.6, 0.04, 0.3})
        .in(kSteel)
        .post({1.35}, 2.7, 0.02)
        .in(kYellow)
        .lathe({1.2, 2.4}, {{0, 0.28}, {0.85, 0}, {0.85, 0.1}, {0, 0.42}})
        .with(side, {0, 0, 0.59})
        .with(side, {0, 0, -0.59}, 180);
}

Sketch metro_stairs() {
    const Sketch board =
        Sketch(kIron).box({}, {1.5, 0.36, 0.05}).in(kColdLamp).text({0, 0.18, 0.035}, "METRO", 1.1, 0.22);
    return Sketch(kGreen)
        .box({0, 0, -0.75}, {3.6, 0.3, 0.1})
        .times(2, {0, 0, 1.5})
        .box({-1.75}, {0.1, 0.3, 1.5})
        .rod({-1.8, 1.05, -0.75}, {1.8, 1.05, -0.75}, 0.035)
        .times(2, {0, 0, 1.5})
        .post({-1.75, 0.3, -0.75}, 0.75, 0.014)
        .times(22, {0.16})
        .times(2, {0, 0, 1.5})
        .drum({1.75, 0, -0.75}, 2.5, 0.06)
        .times(2, {0, 0, 1.5})
        .in({material::matte, grey(0.004f)})
        .box({}, {3.4, 0.02, 1.4})
        .in({material::neon, {0.15f, 0.6f, 0.25f}})
        .ball({1.75, 2.5, -0.75}, 0.34, 0.17)
        .times(2, {0, 0, 1.5})
        .with(board, {1.75, 2.05}, 90)
        .with(board, {-1.77, 0.68}, -90);
}

Sketch cone() {
    return Sketch(kOrange)
        .lathe({}, {{0.15, 0}, {0.025, 0.7}, {0, 0.7}})
        .in(kLinen)
        .lathe({}, {{0.1, 0.33}, {0.075, 0.47}})
        .in(kRubber)
        .box({}, {0.38, 0.04, 0.38});
}

Sketch striped(const Sketch& under, double radius, double from, int stripes, double pitch) {
    return Sketch(under).in(kLinen).lathe({0, from}, {{radius, 0}, {radius, pitch / 2}}).times(stripes, {0, pitch});
}

Sketch barrel() {
    return striped(Sketch(kOrange).lathe({}, {{0.33, 0}, {0.26, 0.1}, {0.24, 0.95}, {0, 0.97}}), 0.262, 0.4, 2, 0.28)
        .in({material::neon, {1, 0.35f, 0.02f}})
        .pad({0, 0.98}, {0.07, 0.18, 0.18});
}

Sketch trestle() {
    return Sketch(kLinen)
        .box({0, 0.5}, {1.8, 0.18, 0.03})
        .times(2, {0, 0.35})
        .in(kOrange)
        .box({-0.7, 0.495}, {0.22, 0.19, 0.04})
        .times(4, {0.46})
        .times(2, {0, 0.35})
        .in(kZinc)
        .rod({-0.85, 0, -0.25}, {-0.85, 1.05}, 0.022)
        .times(2, {1.7})
        .rod({-0.85, 0, 0.25}, {-0.85, 1.05}, 0.022)
        .times(2, {1.7});
}

Sketch steam_works() {
    return Sketch(kRust)
        .box({}, {2.6, 0.03, 1.6})
        .with(striped(Sketch(kOrange).drum({}, 2.9, 0.3), 0.306, 0.5, 3, 0.8), {})
        .with(trestle(), {1.4}, 90)
        .with(trestle(), {-1.4}, 84)
        .with(trestle(), {0, 0, 0.75})
        .with(cone(), {2.3, 0, 0.6})
        .with(cone(), {-2.3, 0, 0.5});
}

Sketch skip_and_barrels() {
    return Sketch(kBlue)
        .prism(0, 2.8, {{0.6, 0.05}, {0.8, 1.15}, {-0.8, 1.15}, {-0.6, 0.05}})
        .box({0, 1.08, -0.8}, {2.9, 0.1, 0.08})
        .times(2, {0, 0, 1.6})
        .rod({-1.2, 0.1, 0.62}, {-1.2, 1.1, 0.81}, 0.05)
        .times(4, {0.8})
        .in(kPine)
        .rod({-1.1, 1.15, -0.3}, {0.6, 1.6, 0.2}, 0.06)
        .times(3, {0.3, -0.05, 0.15})
        .in(kConcrete)
        .sack({0.7, 0.9}, 0.6, 0.55)
        .sack({-0.6, 0.9, -0.1}, 0.5, 0.6)
        .with(barrel(), {2.1, 0, 0.5})
        .with(barrel(), {-2.1, 0, 0.55})
        .with(cone(), {-2.3, 0, -0.3});
}

Sketch rubbish_heap(std::uint64_t seed, int count) {
    constexpr Rgb kBags[] = {grey(0.012f),           grey(0.012f),        grey(0.02f),
                             {0.02f, 0.06f, 0.035f}, {0.1f, 0.2f, 0.36f}, grey(0.45f)};
    Random random(seed);
    Sketch heap(kCardboard);
    heap.box({0.2 * count, 0, -0.1}, {0.5, 0.42, 0.42}).box({0.2 * count + 0.04, 0.42, -0.08}, {0.36, 0.24, 0.32});
    for (int bag = 0; bag < count; ++bag) {
        const Xyz foot{0.25 * (bag - count * 0.6) + random.spread(0.08), bag % 3 == 2 ? 0.3 : 0,
                       bag % 3 == 2 ? 0 : 0.44 * (bag % 3) - 0.22};
        heap.in({material::plastic, random.pick(kBags)});
        heap.sack(foot, random.range(0.48, 0.68), 0.33);
    }
    return heap;
}

Sketch scraps(std::uint64_t seed, int count) {
    constexpr Rgb kPapers[] = {grey(0.5f),           grey(0.38f),         {0.3f, 0.2f, 0.1f}, {0.16f, 0.09f, 0.03f},
                               {0.2f, 0.12f, 0.03f}, {0.4f, 0.06f, 0.04f}};
    Random random(seed);
    Sketch litter(kLinen);
    for (int scrap = 0; scrap < count; ++scrap) {
        const Xyz at{random.spread(1.4), 0.016, random.spread(0.4) * random.unit()};
        const double size = 0.05 + 0.2 * std::pow(random.unit(), 3);
        const Point way = heading(random.range(0, kTurn)) * size;
        litter.in({material::matte, random.pick(kPapers)});
        if (scrap % 7 == 6) {
            litter.in(kSteel).pipe({at.x, 0.035, at.z}, {at.x + 0.1, 0.035, at.z + way.z}, 0.032);
        } else {
            litter.sheet(at, {way.x, 0.2 * size, way.z}, {-0.7 * way.z, 0, 0.7 * way.x});
        }
    }
    return litter;
}

/// One bay of a shed over the pavement with scaffolding above, from the wall at Z = 0.
Sketch scaffold() {
    constexpr double kHalf = kScaffoldBay / 2, kDepth = kScaffoldDepth - 0.1;
    return Sketch(kGreen)
        .box({0, 3.5, kDepth}, {kScaffoldBay, 1.15, 0.05})
        .in(kPine)
        .box({0, 3.42, kDepth / 2 + 0.1}, {kScaffoldBay, 0.08, kDepth - 0.2})
        .box({0, 5.6, 0.9}, {kScaffoldBay, 0.06, 0.9})
        .times(3, {0, 2})
        .in(kZinc)
        .post({0.05 - kHalf, -0.1, kDepth}, 3.5, 0.045)
        .times(2, {kHalf})
        .post({0.05 - kHalf, -0.1, 0.4}, 11, 0.04)
        .times(2, {kHalf})
        .post({0.05 - kHalf, 3.5, 1.4}, 7.4, 0.03)
        .times(2, {kHalf})
        .rod({-kHalf, 1.1, kDepth}, {0, 1.1, kDepth}, 0.025)
        .rod({-kHalf, 2.5, kDepth}, {0, 3.3, kDepth}, 0.02)
        .times(2, {kHalf})
        .rod({-kHalf, 3.3, kDepth}, {0, 2.5, kDepth}, 0.02)
        .times(2, {kHalf})
        .rod({-kHalf, 5.6, 1.4}, {kHalf, 5.6, 1.4}, 0.025)
        .times(6, {0, 1})
        .rod({-kHalf, 3.6, 1.43}, {kHalf, 5.6, 1.43}, 0.022)
        .times(3, {0, 2})
        .in({material::neon, {0.7f, 0.8f, 0.8f}})
        .box({0, 3.34, kDepth / 2}, {1.1, 0.06, 0.08});
}

}  // namespace

void add_clutter_props(PropShelf& shelf) { shelf.set(Prop::scaffold, scaffold().levels()); }

void add_clutter_families(PropShelf& shelf) {
    const Sketch drinks = vending_machine(kRed, {1, 0.85f, 0.7f}, "FIZZO"),
                 snacks = vending_machine(kBlue, {0.1f, 0.7f, 1}, "SNAX"),
                 tea = vending_machine(kEnamel, {1, 0.12f, 0.4f}, "ICE TEA");
    shelf.add(Family::shop_thing, {drinks, snacks, tea});
    shelf.add(Family::stall, {news_stand(), food_cart(), metro_stairs(),
                              Sketch(snacks)
                                  .with(drinks, {1.02})
                                  .with(tea, {-1.02})
                                  .with(tea, {0.5, 0, -0.74}, 180)
                                  .with(drinks, {-0.52, 0, -0.74}, 180)});
    shelf.add(Family::road_works,
              {steam_works(), skip_and_barrels(),
               cone().with(cone(), {1.7, 0, 0.5}).with(barrel(), {-1.8, 0, 0.6}).with(trestle(), {-0.2, 0, 0.7}, 8)});
    shelf.add(Family::kerb_thing, {cone(), barrel()});
    shelf.add(Family::kerb_row, {trestle()});
    shelf.add(Family::refuse, {rubbish_heap(1, 2), rubbish_heap(2, 3)});
    shelf.add(Family::rubbish_heap, {rubbish_heap(3, 5), rubbish_heap(4, 8), rubbish_heap(5, 6)});
    shelf.add(Family::litter, {scraps(1, 14), scraps(2, 22), scraps(3, 9)});
}

}  // namespace sprawl::city
