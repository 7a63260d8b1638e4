// What stands on pavements and quays.
#include <sprawl/city/detail/props/sketch.h>

namespace sprawl::city {
namespace {

using namespace coats;

Sketch bicycle() {
    return Sketch(kPainted)
        .rod({-0.2, 0.8}, {0.38, 0.82}, 0.022)
        .rod({-0.05, 0.3}, {0.38, 0.78}, 0.022)
        .rod({-0.05, 0.3}, {-0.24, 0.95}, 0.02)
        .rod({-0.52, 0.34}, {-0.2, 0.8}, 0.014)
        .rod({-0.52, 0.34}, {-0.05, 0.3}, 0.014)
        .rod({0.52, 0.34}, {0.34, 1.02}, 0.018)
        .in(kRubber)
        .hoop({-0.52, 0.34}, 0.32, 0.025)
        .times(2, {1.04})
        .box({-0.26, 0.94}, {0.25, 0.05, 0.13})
        .rod({0.34, 1.02, -0.27}, {0.34, 1.02, 0.27}, 0.016);
}

Sketch scooter() {
    return Sketch(kPainted)
        .pad({0, 0.3, -0.42}, {0.42, 0.42, 0.9})
        .pad({0, 0.3, 0.48}, {0.44, 0.68, 0.2})
        .pad({0, 0.36, 0.68}, {0.2, 0.2, 0.46})
        .pad({0, 0.98, 0.46}, {0.3, 0.15, 0.2})
        .in(kRubber)
        .box({0, 0.22, 0.15}, {0.38, 0.08, 0.6})
        .pipe({-0.05, 0.24, -0.58}, {0.05, 0.24, -0.58}, 0.24)
        .times(2, {0, 0, 1.26})
        .pad({0, 0.69, -0.36}, {0.3, 0.13, 0.75})
        .pad({0, 0.8, -0.9}, {0.42, 0.3, 0.36})
        .rod({-0.34, 1.06, 0.42}, {0.34, 1.06, 0.42}, 0.022)
        .rod({-0.2, 1.06, 0.44}, {-0.2, 1.28, 0.42}, 0.008)
        .times(2, {0.4})
        .pad({-0.22, 1.26, 0.42}, {0.13, 0.08, 0.03})
        .times(2, {0.44});
}

Sketch sign_pole() { return Sketch(kZinc).post({}, 2.9, 0.035); }

Sketch notice(const Coat& ink, std::string_view top, std::string_view middle, std::string_view bottom) {
    const auto width = [](std::string_view words, double letter) {
        return std::min(0.36, letter * double(words.size()));
    };
    return sign_pole()
        .box({0, 2.35, 0.036}, {0.42, 0.52, 0.015})
        .in(kLinen)
        .face({0, 2.36, 0.05}, 0.4, 0.5)
        .in(ink)
        .text({0, 2.73, 0.06}, top, width(top, 0.12), 0.17)
        .text({0, 2.56, 0.06}, middle, width(middle, 0.07), 0.085)
        .text({0, 2.44, 0.06}, bottom, width(bottom, 0.07), 0.075);
}

void add_cabinets(PropShelf& shelf) {
    shelf.add(Family::kerb_thing, {
                                      // Meters, a post box, newspaper boxes and cabinets.
                                      Sketch(kZinc)
                                          .post({}, 1.1, 0.04)
                                          .box({0, 1.1}, {0.2, 0.3, 0.13})
                                          .in(kGlass)
                                          .box({0, 1.26}, {0.14, 0.1, 0.14}),
                                      Sketch(kIron)
                                          .box({}, {0.4, 1.5, 0.3})
                                          .in(kColdLamp)
                                          .box({0, 1.1, 0.15}, {0.24, 0.18, 0.02})
                                          .in(kBlue)
                                          .box({0, 1.5}, {0.42, 0.22, 0.32}),
                                      Sketch(kBlue)
                                          .box({0, 0.2}, {0.52, 0.75, 0.52})
                                          .pipe({-0.26, 0.95}, {0.26, 0.95}, 0.27)
                                          .post({-0.22, 0, -0.22}, 0.2, 0.03)
                                          .times(2, {0.44})
                                          .times(2, {0, 0, 0.44}),
                                      Sketch(kPainted)
                                          .box({0, 0.3}, {0.48, 0.75, 0.42})
                                          .in(kGlass)
                                          .box({0, 0.62, 0.21}, {0.36, 0.32, 0.015})
                                          .in(kIron)
                                          .box({}, {0.3, 0.3, 0.3}),
                                      Sketch(kRed)
                                          .box({-0.24}, {0.42, 1, 0.4})
                                          .in(kYellow)
                                          .box({0.24}, {0.42, 0.9, 0.4})
                                          .in(kLinen)
                                          .box({-0.24, 0.5, 0.2}, {0.3, 0.3, 0.015})
                                          .times(2, {0.48}),
                                      Sketch(kGreen)
                                          .box({}, {0.9, 1.2, 0.38})
                                          .box({0, 1.2}, {0.96, 0.05, 0.44})
                                          .in(kIron)
                                          .box({0, 0.1, 0.19}, {0.015, 1.05, 0.01}),
                                      Sketch(kEnamel)
                                          .box({}, {0.32, 1.4, 0.22})
                                          .in({material::light_strip, {0.05f, 0.9f, 0.5f}})
                                          .box({0, 1.25}, {0.33, 0.04, 0.23})
                                          .in(kRubber)
                                          .hoop({0, 0.75, 0.14}, 0.16, 0.018),
                                  });
}

void add_signs_and_bins(PropShelf& shelf) {
    shelf.add(Family::kerb_thing,
              {
                  sign_pole()
                      .in(kZinc)
                      .pipe({0, 2.55, 0.035}, {0, 2.55, 0.04}, 0.3)
                      .in(kRed)
                      .plate({0, 2.55, 0.056}, 0.3, 16)
                      .in(kLinen)
                      .face({0, 2.5, 0.064}, 0.44, 0.1),
                  notice(kRed, "NO", "PARKING", "8AM-6PM")
                      .with(notice(kGreen, "2 HR", "METER", "PAY HERE"), {0, -0.55, 0.004}),
                  notice(kIron, "25", "SPEED", "LIMIT"),
                  notice(kBlue, "BUS", "STOP", "M4 M17").in(kBlue).box({0, 1.2, 0.06}, {0.24, 0.6, 0.1}),
                  notice(kRed, "TOW", "AWAY", "ZONE"),
                  sign_pole()
                      .in(kIron)
                      .box({0, 2.55, 0.04}, {0.9, 0.3, 0.015})
                      .in(kLinen)
                      .text({0, 2.7, 0.056}, "LOADING", 0.76, 0.16),
                  sign_pole()
                      .in(kYellow)
                      .sheet({0, 2.05, 0.045}, {0.42, 0.42}, {-0.42, 0.42})
                      .in(kIron)
                      .text({0, 2.47, 0.055}, "SLOW", 0.5, 0.16),
                  // Bins, planters and a clock.
                  Sketch(kSteel)
                      .lathe({}, {{0.24, 0}, {0.24, 0.85}, {0.15, 1}, {0, 1.03}})
                      .in(kRubber)
                      .box({0, 0.68, 0.2}, {0.24, 0.13, 0.08}),
                  Sketch(kBlue)
                      .box({-0.22}, {0.4, 0.95, 0.42})
                      .in(kGreen)
                      .box({0.22}, {0.4, 0.95, 0.42})
                      .in(kIron)
                      .box({0, 0.95}, {0.9, 0.07, 0.46}),
                  Sketch(kConcrete)
                      .lathe({}, {{0.3, 0}, {0.48, 0.55}, {0.4, 0.55}, {0, 0.48}})
                      .in(kLeaf)
                      .ball({0, 0.45}, 0.6, 0.36)
                      .leaves({0, 0.8}, {0.46, 0.4, 0.46}, 14),
                  Sketch(kIron)
                      .post({}, 3, 0.06)
                      .drum({}, 0.6, 0.12)
                      .pipe({0, 3.25, -0.08}, {0, 3.25, 0.08}, 0.32)
                      .in(kColdLamp)
                      .pipe({0, 3.25, -0.09}, {0, 3.25, 0.09}, 0.26),
              });
}

void add_street_furniture(PropShelf& shelf) {
    shelf.add(
        Family::kerb_row,
        {
            Sketch(kIron).lathe({}, {{0.1, 0}, {0.06, 0.2}, {0.05, 0.8}, {0.09, 0.88}, {0, 0.98}}),
            Sketch(kSteel).drum({}, 0.9, 0.1).in(kColdLamp).lathe({}, {{0.105, 0.74}, {0.105, 0.8}}),
            Sketch(kConcrete).ball({0, -0.04}, 0.52, 0.28),
            Sketch(kIron)
                .rod({-1, 1}, {1, 1}, 0.025)
                .times(2, {0, -0.8})
                .post({-0.98}, 1.02, 0.03)
                .post({-0.78, 0.2}, 0.8, 0.01)
                .times(9, {0.2}),
            Sketch(kSteel).hoop({0, 0.45}, 0.36, 0.03, 0.5).post({-0.36}, 0.45, 0.03).times(2, {0.72}),
            bicycle().in(kZinc).hoop({0, 0.4, -0.14}, 0.4, 0.03, 0.5).post({-0.4, 0, -0.14}, 0.4, 0.03).times(2, {0.8}),
            bicycle().in(kPine).box({0.58, 0.78}, {0.3, 0.22, 0.34}),
            Sketch(kConcrete).prism(0, 1.9,
                                    {{0.28, 0}, {0.1, 0.3}, {0.08, 0.8}, {-0.08, 0.8}, {-0.1, 0.3}, {-0.28, 0}}),
            Sketch(kIron)
                .box({}, {1.6, 0.5, 0.5})
                .in(kLeaf)
                .box({0, 0.5}, {1.45, 0.36, 0.38})
                .leaves({0, 0.72}, {0.85, 0.3, 0.3}, 16),
        });
    shelf.add(Family::street_seat, {
                                       Sketch(kConcrete)
                                           .box({}, {1.9, 0.4, 0.55})
                                           .in(kWood)
                                           .box({0, 0.4, -0.18}, {1.9, 0.04, 0.14})
                                           .times(3, {0, 0, 0.18}),
                                       Sketch(kSteel)
                                           .box({-0.55, 0.42}, {0.5, 0.03, 0.44})
                                           .times(3, {0.55})
                                           .box({-0.55, 0.5, -0.24}, {0.5, 0.36, 0.03})
                                           .times(3, {0.55})
                                           .in(kIron)
                                           .box({-0.6}, {0.06, 0.42, 0.4})
                                           .times(2, {1.2}),
                                       scooter(),
                                       Sketch(kIron)
                                           .box({}, {0.3, 2.4, 1.1})
                                           .in(kLightBox)
                                           .box({0, 0.5}, {0.32, 1.7, 0.9})
                                           .in(kIron)
                                           .box({0, 0.7}, {0.33, 0.1, 0.7})
                                           .times(3, {0, 0.2}),
                                       Sketch(kZinc)
                                           .post({-0.42, 0, -0.42}, 2.2, 0.04)
                                           .times(2, {0.84})
                                           .times(2, {0, 0, 0.84})
                                           .box({0, 2.2}, {0.96, 0.26, 0.96})
                                           .box({0, 0, -0.42}, {0.84, 2.2, 0.04})
                                           .in(kClearGlass)
                                           .sheet({-0.42, 0.3, -0.42}, {0, 0, 0.84}, {0, 1.9})
                                           .times(2, {0.84})
                                           .in(kColdLamp)
                                           .box({0, 2.17}, {0.6, 0.03, 0.6})
                                           .text({0, 2.33, 0.49}, "PHONE", 0.6, 0.14)
                                           .face({0.05, 1.4, -0.19}, 0.16, 0.12)
                                           .in(kSteel)
                                           .box({0, 1.1, -0.3}, {0.34, 0.5, 0.2})
                                           .in(kRubber)
                                           .pad({-0.11, 1.25, -0.17}, {0.06, 0.26, 0.06}),
                                   });
    shelf.add(Family::cover,
              {
                  Sketch(kRubber).box({}, {0.7, 0.012, 0.4}).in(kRust).box({-0.3}, {0.05, 0.022, 0.4}).times(7, {0.1}),
                  Sketch(kRust).box({-0.23}, {0.44, 0.02, 0.5}).times(2, {0.46}),
                  Sketch(kZinc).drum({}, 0.016, 0.22).in(kIron).drum({}, 0.024, 0.15),
              });
}

Sketch chairs(const Coat& coat) {
    return Sketch(coat)
        .box({-0.62, 0.43}, {0.38, 0.035, 0.38})
        .times(2, {1.24})
        .box({-0.82, 0.58}, {0.03, 0.26, 0.38})
        .times(2, {1.64})
        .in(kIron)
        .post({-0.81, 0, -0.17}, 0.6, 0.014)
        .times(2, {0, 0, 0.34})
        .times(2, {1.62})
        .post({-0.45, 0, -0.17}, 0.43, 0.014)
        .times(2, {0, 0, 0.34})
        .times(2, {0.9});
}

void add_cafe_tables(PropShelf& shelf) {
    shelf.add(Family::cafe_table,
              {
                  chairs(kPine).post({}, 0.72, 0.03).in(kEnamel).drum({0, 0.72}, 0.03, 0.33),
                  chairs(kPainted).post({}, 0.72, 0.035).in(kWood).box({0, 0.72}, {0.62, 0.04, 0.62}),
                  chairs(kWood)
                      .post({}, 2.3, 0.022)
                      .drum({0, 0.72}, 0.03, 0.35)
                      .in(kCanvas)
                      .lathe({0, 2}, {{0, 0.25}, {0.85, 0}, {0.85, 0.08}, {0, 0.4}}),
                  Sketch(kWood)
                      .box({0, 1.02}, {0.6, 0.04, 0.6})
                      .drum({-0.6, 0.72}, 0.04, 0.17)
                      .times(2, {1.2})
                      .in(kIron)
                      .post({}, 1.02, 0.03)
                      .drum({}, 0.02, 0.22)
                      .rod({-0.76, 0, -0.16}, {-0.7, 0.72, -0.1}, 0.012)
                      .times(2, {1.2})
                      .rod({-0.44, 0, -0.16}, {-0.5, 0.72, -0.1}, 0.012)
                      .times(2, {1.2})
                      .rod({-0.6, 0, 0.2}, {-0.6, 0.72, 0.13}, 0.012)
                      .times(2, {1.2})
                      .in(kGreen)
                      .lathe({0.1, 1.06}, {{0.035, 0}, {0.035, 0.14}, {0.012, 0.2}, {0.012, 0.26}}),
              });
}

void add_shop_things(PropShelf& shelf) {
    shelf.add(Family::shop_thing,
              {
                  // A cash machine.
                  Sketch(kZinc)
                      .prism(0, 0.6, {{0.28, 0}, {0.28, 0.95}, {0, 1.5}, {-0.25, 1.5}, {-0.25, 0}})
                      .in(kColdLamp)
                      .sheet({-0.2, 1.08, 0.225}, {0.4}, {0, 0.3, -0.153}),
                  // Boards and displays.
                  Sketch(kRubber)
                      .prism(0, 0.55, {{0.26, 0}, {0, 0.95}, {-0.26, 0}})
                      .in(kLinen)
                      .sheet({-0.18, 0.4, 0.16}, {0.36}, {0, 0.03, -0.008})
                      .times(4, {0, 0.12, -0.033}),
                  Sketch(kPine)
                      .prism(0, 1.3, {{0.35, 0}, {0.35, 0.6}, {-0.3, 0.85}, {-0.3, 0}})
                      .in(kOrange)
                      .ball({-0.42, 0.68}, 0.2, 0.22)
                      .in(kLeaf)
                      .ball({0, 0.68}, 0.22, 0.22)
                      .in(kRed)
                      .ball({0.42, 0.68}, 0.2, 0.22),
                  Sketch(kSteel)
                      .rod({-0.6, 1.5}, {0.6, 1.5}, 0.015)
                      .post({-0.6}, 1.5, 0.018)
                      .times(2, {1.2})
                      .in(kCanvas)
                      .box({-0.45, 0.7}, {0.06, 0.75, 0.42})
                      .times(4, {0.28})
                      .in(kLinen)
                      .box({-0.31, 0.85}, {0.06, 0.6, 0.42})
                      .times(3, {0.28}),
                  Sketch(kZinc)
                      .lathe({-0.36}, {{0.11, 0}, {0.15, 0.4}})
                      .times(3, {0.36})
                      .in(kBloom)
                      .ball({-0.36, 0.38}, 0.3, 0.18)
                      .times(2, {0.72})
                      .in(kYellow)
                      .ball({0, 0.38}, 0.34, 0.18),
                  Sketch(kLightBox)
                      .box({0, 0.25}, {0.42, 0.95, 0.2})
                      .in(kIron)
                      .box({}, {0.46, 0.25, 0.34})
                      .box({0, 0.45}, {0.26, 0.12, 0.21})
                      .times(3, {0, 0.22}),
                  // Plants and deliveries.
                  Sketch(kIron)
                      .box({}, {0.42, 0.5, 0.42})
                      .in(kWood)
                      .post({0, 0.5}, 0.6, 0.025)
                      .in(kLeaf)
                      .ball({0, 1}, 0.6, 0.3)
                      .leaves({0, 1.3}, {0.38, 0.38, 0.38}, 13),
                  Sketch(kClay)
                      .drum({}, 0.4, 0.24)
                      .in(kLeaf)
                      .lathe({0, 0.4}, {{0, 0}, {0.3, 0.15}, {0, 1.4}})
                      .leaves({0, 0.95}, {0.27, 0.6, 0.27}, 12),
                  Sketch(kPainted).box({}, {0.42, 0.28, 0.32}).times(3, {0.015, 0.3}).box({0.46}, {0.42, 0.28, 0.32}),
                  Sketch(kSteel).lathe({-0.22}, {{0.18, 0}, {0.21, 0.28}, {0.18, 0.56}, {0, 0.54}}).times(2, {0.45}),
                  Sketch(kRed)
                      .post({}, 0.7, 0.06)
                      .pipe({0, 0.65}, {-0.16, 0.78, 0.14}, 0.055)
                      .pipe({0, 0.65}, {0.16, 0.78, 0.14}, 0.055),
              });
}

void add_refuse(PropShelf& shelf) {
    shelf.add(Family::refuse,
              {
                  Sketch(kPainted)
                      .prism(0, 0.52, {{0.22, 0.05}, {0.3, 0.98}, {-0.3, 0.98}, {-0.22, 0.05}})
                      .in(kRubber)
                      .pad({0, 0.96}, {0.6, 0.11, 0.7})
                      .box({0, 0.9}, {0.57, 0.05, 0.64})
                      .rod({-0.22, 1, -0.38}, {0.22, 1, -0.38}, 0.016)
                      .pipe({-0.29, 0.1, -0.2}, {0.29, 0.1, -0.2}, 0.1),
                  Sketch(kZinc)
                      .lathe({}, {{0.22, 0}, {0.27, 0.7}, {0.29, 0.72}, {0, 0.8}})
                      .rod({-0.07, 0.82}, {0.07, 0.82}, 0.014),
                  Sketch(kGreen)
                      .prism(0, 1.5, {{0.36, 0.14}, {0.45, 1.05}, {-0.45, 1.2}, {-0.4, 0.14}})
                      .in(kRubber)
                      .sheet({-0.76, 1.07, 0.47}, {0.74}, {0, 0.16, -0.93})
                      .times(2, {0.78})
                      .box({-0.6}, {0.08, 0.14, 0.7})
                      .times(2, {1.2})
                      .in(kGreen)
                      .box({0, 0.96}, {1.58, 0.08, 0.96})
                      .box({-0.8, 0.55}, {0.1, 0.18, 0.7})
                      .times(2, {1.6})
                      .rod({-0.6, 0.14, 0.37}, {-0.6, 1, 0.46}, 0.035)
                      .times(2, {1.2})
                      .in(kLinen)
                      .text({0, 0.72, 0.44}, "METRO WASTE", 0.9, 0.11),
                  Sketch(kCardboard)
                      .box({-0.15}, {0.6, 0.42, 0.45})
                      .box({-0.1, 0.42}, {0.4, 0.3, 0.35})
                      .box({0.38, 0, 0.05}, {0.35, 0.3, 0.4}),
                  Sketch(kPine)
                      .sheet({-0.5, 0.05, 0.2}, {1}, {0, 0.12, -0.04})
                      .times(5, {0, 0.22, -0.073})
                      .rod({-0.45, 0, 0.16}, {-0.45, 1.05, -0.19}, 0.045)
                      .times(3, {0.45}),
                  Sketch(kRubber)
                      .lathe({}, {{0.26, 0}, {0.33, 0.1}, {0.26, 0.2}, {0.17, 0.19}, {0.17, 0}})
                      .times(3, {0.02, 0.2}),
                  Sketch(kOrange).lathe({-0.17}, {{0.15, 0}, {0.15, 0.55}, {0.05, 0.68}, {0, 0.78}}).times(2, {0.34}),
              });
}

Sketch hull(const Coat& coat, double length, double beam) {
    return Sketch(coat)
        .prism(0, length, {{0.3 * beam, -0.2}, {0.5 * beam, 0.5}, {-0.5 * beam, 0.5}, {-0.3 * beam, -0.2}})
        .lathe({length / 2}, {{0.25 * beam, -0.2}, {0.5 * beam, 0.49}, {0, 0.49}});
}

void add_quays(PropShelf& shelf) {
    shelf.add(Family::quay_rail, {
                                     Sketch(kIron)
                                         .rod({-1, 1.05}, {1, 1.05}, 0.03)
                                         .rod({-1, 0.35}, {1, 0.35}, 0.016)
                                         .times(2, {0, 0.35})
                                         .lathe({-0.95}, {{0.07, 0}, {0.05, 1.1}, {0, 1.2}}),
                                 });
    shelf.add(Family::quay_thing,
              {
                  Sketch(kIron).lathe({}, {{0.22, 0}, {0.14, 0.1}, {0.14, 0.38}, {0.24, 0.48}, {0, 0.56}}),
                  Sketch(kOrange).hoop({0, 1.1, 0.08}, 0.28, 0.06).in(kWood).post({}, 1.5, 0.05),
                  Sketch(kZinc).post({}, 1.25, 0.05).in(kBlue).pipe({0, 1.3, -0.2}, {0, 1.42, 0.25}, 0.1),
              });
    shelf.add(Family::boat,
              {
                  hull(kPainted, 3, 1.4).in(kPine).box({-0.9, 0.5}, {0.3, 0.04, 1.3}).times(3, {1}),
                  hull(kEnamel, 5.5, 2.3).box({0, 0.5}, {2.4, 1.1, 1.6}).in(kGlass).box({0.1, 1.05}, {2.3, 0.4, 1.62}),
                  hull(kEnamel, 5, 2)
                      .in(kSteel)
                      .post({0.6, 0.5}, 7, 0.05)
                      .in(kBlue)
                      .pipe({0.6, 1.4}, {-2.2, 1.4}, 0.11)
                      .in(kWood)
                      .box({0, 0.5}, {2, 0.35, 1.1}),
              });
}

}  // namespace

void add_street_families(PropShelf& shelf) {
    for (const auto add : {add_cabinets, add_signs_and_bins, add_street_furniture, add_cafe_tables, add_shop_things,
                           add_refuse, add_quays})
        add(shelf);
}

}  // namespace sprawl::city
