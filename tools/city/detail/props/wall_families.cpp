// What is fixed to walls and stands on roofs.
#include <sprawl/city/detail/props/sketch.h>

namespace sprawl::city {
namespace {

using namespace coats;

/// A slab with a handrail round it.
Sketch railed_slab() {
    return Sketch(kMasonry)
        .ledge(0, -0.08, {2.6, 0.18, 1.25})
        .in(kIron)
        .box({0, 1.08, 1.22}, {2.6, 0.05, 0.05})
        .ledge(-1.275, 1.08, {0.05, 0.05, 1.2})
        .times(2, {2.55});
}

void add_balconies(PropShelf& shelf) {
    shelf.add(Family::balcony, {
                                   railed_slab()
                                       .post({-1.27, 0.1, 1.22}, 1, 0.014)
                                       .times(15, {0.1814})
                                       .post({-1.27, 0.1, 0.2}, 1, 0.014)
                                       .times(4, {0, 0, 0.25})
                                       .times(2, {2.54}),
                                   railed_slab()
                                       .in(kClearGlass)
                                       .sheet({-1.25, 0.18, 1.22}, {2.5}, {0, 0.82})
                                       .sheet({-1.27, 0.18, 0.05}, {0, 0, 1.12}, {0, 0.82})
                                       .times(2, {2.54}),
                                   railed_slab()
                                       .in(kMasonry)
                                       .box({0, 0.1, 1.2}, {2.6, 0.72, 0.1})
                                       .ledge(-1.25, 0.1, {0.1, 0.72, 1.15})
                                       .times(2, {2.5}),
                                   railed_slab()
                                       .post({-1.27, 0.1, 1.22}, 1, 0.025)
                                       .times(3, {1.27})
                                       .rod({-1.27, 0.35, 1.22}, {1.27, 0.35, 1.22}, 0.014)
                                       .times(3, {0, 0.24})
                                       .rod({-1.27, 0.35, 0}, {-1.27, 0.35, 1.22}, 0.014)
                                       .times(3, {0, 0.24})
                                       .times(2, {2.54}),
                                   railed_slab()
                                       .in(kWood)
                                       .box({0, 0.2, 1.23}, {2.6, 0.2, 0.03})
                                       .times(3, {0, 0.28})
                                       .ledge(-1.28, 0.2, {0.03, 0.76, 1.2})
                                       .times(2, {2.56}),
                               });
    shelf.add(Family::balcony_thing, {
                                         Sketch(kClay)
                                             .lathe({}, {{0.14, 0}, {0.22, 0.42}, {0, 0.4}})
                                             .in(kLeaf)
                                             .ball({0, 0.45}, 0.85, 0.28)
                                             .leaves({0, 0.95}, {0.36, 0.52, 0.36}, 12),
                                         Sketch(kZinc)
                                             .box({}, {0.8, 0.6, 0.3})
                                             .in(kLeaf)
                                             .ball({-0.2, 0.55}, 0.65, 0.22)
                                             .times(2, {0.4})
                                             .leaves({0, 0.95}, {0.48, 0.4, 0.24}, 11),
                                         Sketch(kLinen)
                                             .sheet({-0.45, 1.35, 0.15}, {0.5}, {0, -0.7})
                                             .in(kCanvas)
                                             .sheet({0.1, 1.35, 0.15}, {0.35}, {0, -0.5})
                                             .sheet({-0.3, 1.35, -0.12}, {0.7}, {0, -0.6})
                                             .in(kZinc)
                                             .rod({-0.48, 0, -0.2}, {-0.48, 1.35, 0.15}, 0.012)
                                             .times(2, {0.96})
                                             .rod({-0.48, 0, 0.2}, {-0.48, 1.35, -0.12}, 0.012)
                                             .times(2, {0.96}),
                                         Sketch(kCanvas)
                                             .sheet({-0.25, 0.35, 0.3}, {0.5}, {0, -0.05, -0.4})
                                             .sheet({-0.25, 0.3, -0.1}, {0.5}, {0, 0.65, -0.25})
                                             .in(kPine)
                                             .rod({-0.27, 0, 0.3}, {-0.27, 0.95, -0.35}, 0.02)
                                             .times(2, {0.54})
                                             .rod({-0.27, 0, -0.35}, {-0.27, 0.36, 0.3}, 0.02)
                                             .times(2, {0.54}),
                                         Sketch(kCanvas)
                                             .lathe({0, 0.9}, {{0, 0}, {0.13, 0.05}, {0, 1.1}})
                                             .in(kZinc)
                                             .post({}, 1, 0.02)
                                             .drum({}, 0.08, 0.2),
                                     });
}

void add_fixtures(PropShelf& shelf) {
    shelf.add(Family::fixture,
              {
                  // Dishes and aerials.
                  Sketch(kEnamel)
                      .pipe({0, 0.3, 0.34}, {0.015, 0.315, 0.36}, 0.32)
                      .in(kIron)
                      .rod({0, 0.1, 0}, {0, 0.28, 0.33}, 0.022)
                      .rod({0, 0.06, 0.5}, {0.2, 0.4, 0.75}, 0.012)
                      .box({0.2, 0.38, 0.75}, {0.06, 0.06, 0.08}),
                  Sketch(kZinc)
                      .post({0, 0, 0.3}, 1.2, 0.02)
                      .ledge(0, 0.05, {0.03, 0.03, 0.3})
                      .rod({0, 1.15, 0.05}, {0, 1.15, 0.9}, 0.012)
                      .rod({-0.25, 1.15, 0.15}, {0.25, 1.15, 0.15}, 0.008)
                      .times(5, {0, 0, 0.17}),
                  Sketch(kEnamel)
                      .box({0, 0, 0.2}, {0.24, 1.1, 0.12})
                      .in(kIron)
                      .ledge(0, 0.15, {0.05, 0.05, 0.15})
                      .times(2, {0, 0.7}),
                  // Vents and flues.
                  Sketch(kZinc)
                      .ledge(0, 0, {0.42, 0.36, 0.03})
                      .sheet({-0.19, 0.03, 0.09}, {0.38}, {0, 0.07, -0.06})
                      .times(4, {0, 0.08}),
                  Sketch(kSteel).prism(0, 0.32, {{0, 0}, {0.24, 0}, {0.24, 0.14}, {0, 0.34}}),
                  Sketch(kSteel)
                      .pipe({0, 0, 0}, {0, 0.06, 0.22}, 0.07)
                      .pipe({0, 0, 0.2}, {0, 0.7, 0.2}, 0.07)
                      .lathe({0, 0.72, 0.2}, {{0, 0}, {0.14, 0}, {0, 0.1}}),
                  Sketch(kZinc).ledge(0, 0, {0.48, 0.48, 0.14}).in(kIron).pipe({0, 0.24, 0.13}, {0, 0.24, 0.15}, 0.19),
                  // Boxes and cameras.
                  Sketch(kZinc)
                      .ledge(0, 0, {0.34, 0.46, 0.16})
                      .in(kIron)
                      .post({-0.08, -0.7, 0.03}, 0.7, 0.014)
                      .times(2, {0.14})
                      .in(kYellow)
                      .box({0, 0.25, 0.16}, {0.1, 0.1, 0.01}),
                  Sketch(kRed).ledge(0, 0, {0.26, 0.3, 0.09}).in(kBlue).ledge(0, -0.06, {0.16, 0.06, 0.07}),
                  Sketch(kEnamel)
                      .rod({0, 0.2, 0.14}, {0.12, 0.1, 0.5}, 0.07)
                      .ledge(0, 0.02, {0.1, 0.14, 0.03})
                      .rod({0, 0.08, 0}, {0.03, 0.14, 0.25}, 0.02)
                      .in(kGlass)
                      .box({0.12, 0.05, 0.49}, {0.09, 0.09, 0.04}),
                  Sketch(kEnamel)
                      .ledge(0, 0.2, {0.06, 0.06, 0.34})
                      .drum({0, 0.1, 0.32}, 0.1, 0.1)
                      .in(kGlass)
                      .lathe({0, 0, 0.32}, {{0, 0}, {0.07, 0.04}, {0.08, 0.1}}),
              });
    shelf.add(Family::bracket,
              {
                  Sketch(kMasonry).prism(0, 0.2, {{0, -0.6}, {0.3, -0.12}, {0.3, 0}, {0, 0}}),
                  Sketch(kMasonry).ledge(0, -0.22, {0.22, 0.22, 0.3}).ledge(0, -0.48, {0.18, 0.26, 0.15}),
                  Sketch(kMasonry).prism(-0.14, 0.12, {{0, -0.5}, {0.12, -0.42}, {0.28, 0}, {0, 0}}).times(2, {0.28}),
              });
    shelf.add(Family::quoins, {
                                  Sketch(kMasonry)
                                      .ledge(0, 0.05, {0.56, 0.4, 0.05})
                                      .times(3, {0, 1})
                                      .ledge(0, 0.55, {0.36, 0.4, 0.05})
                                      .times(3, {0, 1}),
                                  Sketch(kMasonry).ledge(0, 0, {0.42, 2.8, 0.08}).ledge(0, 2.8, {0.54, 0.2, 0.14}),
                                  Sketch(kMasonry).ledge(0, 0.04, {0.5, 0.67, 0.07}).times(4, {0, 0.75}),
                              });
}

void add_services(PropShelf& shelf) {
    shelf.add(Family::riser,
              {
                  Sketch(kIron).pipe({0, 0, 0.1}, {0, 3, 0.1}, 0.06).ledge(0, 1.4, {0.2, 0.06, 0.17}),
                  Sketch(kZinc).ledge(0, 0, {0.11, 3, 0.1}).ledge(0, 0.6, {0.2, 0.05, 0.12}).times(2, {0, 1.5}),
                  Sketch(kRust)
                      .pipe({-0.08, 0, 0.08}, {-0.08, 3, 0.08}, 0.05)
                      .in(kYellow)
                      .post({0.08, 0, 0.06}, 3, 0.025)
                      .in(kIron)
                      .ledge(0, 2, {0.3, 0.05, 0.14}),
                  Sketch(kSteel).ledge(0, 0, {0.42, 3, 0.32}).ledge(0, 0.7, {0.48, 0.05, 0.36}).times(2, {0, 1.5}),
                  Sketch(kSteel).pipe({0, 0, 0.22}, {0, 3, 0.22}, 0.17).in(kIron).ledge(0, 1.2, {0.38, 0.05, 0.3}),
              });
    shelf.add(Family::cable_run, {
                                     Sketch(kRubber)
                                         .rod({-1.5, 0, 0.05}, {-0.2, -0.13, 0.06}, 0.016)
                                         .rod({-0.2, -0.13, 0.06}, {1.5, 0, 0.05}, 0.016)
                                         .rod({-1.5, 0.04, 0.04}, {1.5, 0.04, 0.04}, 0.012)
                                         .ledge(-1.48, -0.05, {0.04, 0.14, 0.08}),
                                     Sketch(kZinc)
                                         .rod({-1.5, 0, 0.04}, {1.5, 0, 0.04}, 0.022)
                                         .times(2, {0, 0.09})
                                         .ledge(0.6, -0.06, {0.2, 0.22, 0.1}),
                                     Sketch(kZinc)
                                         .ledge(0, 0, {3, 0.04, 0.2})
                                         .prism(-0.75, 0.03, {{0, -0.18}, {0.18, 0}, {0, 0}})
                                         .times(2, {1.5}),
                                 });
    shelf.add(Family::wall_lamp,
              {
                  Sketch(kWarmLamp)
                      .lathe({0, 0, 0.26}, {{0, 0}, {0.06, 0}, {0.1, 0.24}})
                      .in(kIron)
                      .lathe({0, 0.24, 0.26}, {{0, 0}, {0.14, 0}, {0, 0.13}})
                      .ledge(0, 0.33, {0.03, 0.03, 0.26}),
                  Sketch(kIron).ledge(0, 0, {0.3, 0.2, 0.05}).in(kColdLamp).ledge(0, 0.03, {0.24, 0.14, 0.12}),
                  Sketch(kGreen)
                      .lathe({0, 0.1, 0.45}, {{0.2, 0}, {0.05, 0.13}, {0, 0.22}})
                      .rod({0, 0.15, 0}, {0, 0.34, 0.44}, 0.015)
                      .in(kWarmLamp)
                      .lathe({0, 0.04, 0.45}, {{0, 0}, {0.19, 0.06}}),
                  Sketch(kIron)
                      .ledge(0, 0.04, {0.11, 0.36, 0.11})
                      .in(kWarmLamp)
                      .ledge(0, 0, {0.09, 0.04, 0.09})
                      .times(2, {0, 0.4}),
              });
}

void add_signs_and_doors(PropShelf& shelf) {
    shelf.add(Family::small_sign, {
                                      Sketch(kLightBox)
                                          .box({0, 0, 0.5}, {0.14, 0.6, 0.7})
                                          .in(kIron)
                                          .ledge(0, 0.08, {0.05, 0.05, 0.16})
                                          .times(2, {0, 0.4})
                                          .box({0, 0.12, 0.5}, {0.15, 0.08, 0.5})
                                          .times(3, {0, 0.14}),
                                      Sketch(kLightBox)
                                          .pipe({-0.06, 0.35, 0.5}, {0.06, 0.35, 0.5}, 0.34)
                                          .in(kIron)
                                          .ledge(0, 0.32, {0.06, 0.06, 0.18})
                                          .pipe({-0.075, 0.35, 0.5}, {0.075, 0.35, 0.5}, 0.15),
                                      Sketch(kPainted)
                                          .box({0, 0, 0.5}, {0.04, 0.5, 0.66})
                                          .in(kIron)
                                          .ledge(0, 0.6, {0.03, 0.03, 0.9})
                                          .rod({0, 0.9, 0}, {0, 0.62, 0.8}, 0.012)
                                          .post({0, 0.5, 0.25}, 0.1, 0.01)
                                          .times(2, {0, 0, 0.5}),
                                      Sketch({material::light_strip, {0.05f, 0.8f, 0.2f}})
                                          .box({0, 0.22, 0.5}, {0.1, 0.22, 0.66})
                                          .box({0, 0, 0.5}, {0.11, 0.66, 0.22})
                                          .in(kIron)
                                          .ledge(0, 0.3, {0.05, 0.05, 0.17}),
                                      Sketch(kCanvas)
                                          .sheet({0, 0, 0.15}, {0, 0, 0.55}, {0, 1.5})
                                          .in(kIron)
                                          .ledge(0, 0, {0.025, 0.025, 0.75})
                                          .times(2, {0, 1.5}),
                                      Sketch(kLightBox)
                                          .box({0, 0, 0.36}, {0.18, 0.36, 0.42})
                                          .times(3, {0, 0.42})
                                          .in(kIron)
                                          .ledge(0, 0, {0.06, 1.2, 0.14}),
                                      Sketch({material::light_box, {1, 0.08f, 0.03f}})
                                          .ball({0, 0, 0.4}, 0.55, 0.2)
                                          .in(kIron)
                                          .ledge(0, 0.56, {0.025, 0.025, 0.45}),
                                  });
    shelf.add(Family::door, {
                                Sketch(kPainted)
                                    .ledge(0, 0, {1, 2.1, 0.05})
                                    .ledge(-0.22, 0.25, {0.3, 0.7, 0.07})
                                    .times(2, {0.44})
                                    .times(2, {0, 0.9})
                                    .in(kConcrete)
                                    .ledge(0, 2.1, {1.3, 0.14, 0.16})
                                    .ledge(0, -0.9, {1.4, 0.98, 0.5}),
                                Sketch(kWood)
                                    .ledge(0, 0, {1.1, 2.15, 0.05})
                                    .in(kGlass)
                                    .ledge(0, 1.1, {0.6, 0.8, 0.06})
                                    .in(kZinc)
                                    .prism(0, 1.7, {{0, 2.3}, {0.8, 2.3}, {0, 2.65}})
                                    .in(kConcrete)
                                    .ledge(0, -0.9, {1.6, 0.98, 0.8}),
                                Sketch(kGlass)
                                    .ledge(0, 0, {1.4, 2.2, 0.04})
                                    .in(kEnamel)
                                    .ledge(-0.7, 0, {0.09, 2.2, 0.09})
                                    .times(3, {0.7})
                                    .ledge(0, 2.2, {1.9, 0.12, 0.7})
                                    .in(kConcrete)
                                    .ledge(0, -0.9, {1.8, 0.98, 0.6}),
                            });
}

void add_roof_things(PropShelf& shelf) {
    shelf.add(Family::roof_thing,
              {
                  Sketch(kSteel).drum({}, 0.5, 0.16).ball({0, 0.45}, 0.4, 0.28),
                  Sketch(kZinc)
                      .box({}, {0.8, 0.4, 0.8})
                      .in(kSteel)
                      .lathe({0, 0.4}, {{0.25, 0}, {0.25, 0.15}, {0.48, 0.17}, {0.4, 0.42}, {0, 0.48}}),
                  Sketch(kZinc)
                      .pipe({}, {0, 0.8, 0}, 0.13)
                      .pipe({0, 0.75, -0.08}, {0, 0.85, 0.35}, 0.13)
                      .pipe({0, 0.9, 0.3}, {0, 0.55, 0.42}, 0.13),
                  Sketch(kRust)
                      .pipe({-0.25}, {-0.25, 1.3}, 0.06)
                      .pipe({0.05}, {0.05, 0.9}, 0.08)
                      .in(kIron)
                      .pipe({0.3}, {0.3, 1.6}, 0.05),
                  Sketch(kEnamel)
                      .box({0, 0.12}, {0.95, 0.75, 0.38})
                      .in(kIron)
                      .pipe({-0.12, 0.5, 0.18}, {-0.12, 0.5, 0.2}, 0.28)
                      .box({-0.35}, {0.08, 0.12, 0.5})
                      .times(2, {0.7}),
                  Sketch(kZinc)
                      .box({}, {0.9, 0.95, 0.9})
                      .in(kIron)
                      .drum({0, 0.95}, 0.05, 0.36)
                      .box({0, 0.15}, {0.92, 0.05, 0.92})
                      .times(4, {0, 0.17}),
                  Sketch(kEnamel)
                      .pipe({0, 1.1, 0.1}, {0, 1.13, 0.14}, 0.6)
                      .in(kZinc)
                      .post({}, 1.05, 0.05)
                      .rod({0, 0.65, 0.45}, {0, 1.45, 0.8}, 0.018)
                      .in(kConcrete)
                      .box({}, {0.7, 0.14, 0.7}),
                  Sketch(kZinc)
                      .post({}, 3, 0.03)
                      .rod({-0.7, 2.8, 0}, {0.7, 2.8, 0}, 0.016)
                      .rod({-0.6, 2.8, -0.35}, {-0.6, 2.8, 0.35}, 0.01)
                      .times(6, {0.24})
                      .rod({-0.5, 2.2, 0}, {0.5, 2.2, 0}, 0.014),
                  Sketch(kBlue)
                      .lathe({}, {{0.6, 0}, {0.6, 1.2}, {0.25, 1.45}, {0.25, 1.55}, {0, 1.55}})
                      .in(kZinc)
                      .post({0.66}, 1.1, 0.025),
                  Sketch(kSteel)
                      .pipe({-0.8, 0.85, 0}, {0.8, 0.85, 0}, 0.45)
                      .in(kIron)
                      .box({-0.5}, {0.1, 0.5, 0.7})
                      .times(2, {1}),
                  Sketch(kConcrete)
                      .box({}, {1, 0.3, 1})
                      .in(kZinc)
                      .prism(0, 1.06, {{0.53, 0.3}, {0.53, 0.35}, {-0.53, 0.48}, {-0.53, 0.3}}),
                  Sketch(kBrick).box({}, {1.2, 1.3, 0.55}).in(kClay).drum({-0.36, 1.3}, 0.4, 0.11).times(3, {0.36}),
                  Sketch(kZinc).box({}, {1.3, 0.25, 1.3}).in(kGlass).ball({0, 0.15}, 0.45, 0.58),
                  Sketch(kZinc)
                      .box({0, 0.2}, {0.8, 1.2, 0.35})
                      .post({-0.3}, 0.2, 0.03)
                      .times(2, {0.6})
                      .in(kYellow)
                      .box({0.15, 1, 0.18}, {0.16, 0.16, 0.01}),
              });
}

void add_roof_rows(PropShelf& shelf) {
    shelf.add(
        Family::roof_row,
        {
            Sketch({material::dark_glass, {0.012f, 0.025f, 0.08f}})
                .sheet({-0.95, 0.2, 0.6}, {0.92}, {0, 0.55, -1.2})
                .times(2, {0.98})
                .in(kSteel)
                .post({-0.8, 0, -0.55}, 0.72, 0.025)
                .times(2, {1.6})
                .box({0, 0, 0.58}, {2, 0.19, 0.04}),
            Sketch(kSteel)
                .box({0, 0.3}, {2, 0.45, 0.6})
                .box({-0.97, 0.27}, {0.05, 0.51, 0.66})
                .in(kIron)
                .box({}, {0.08, 0.3, 0.7}),
            Sketch(kZinc)
                .pipe({-1, 0.35, -0.2}, {1, 0.35, -0.2}, 0.08)
                .in(kRed)
                .pipe({-1, 0.33, 0.05}, {1, 0.33, 0.05}, 0.06)
                .times(2, {0, 0, 0.2})
                .in(kConcrete)
                .box({}, {0.2, 0.27, 0.8}),
            Sketch(kZinc).box({}, {1.9, 0.25, 1.3}).in(kGlass).prism(0, 1.8, {{0.6, 0.25}, {0, 0.65}, {-0.6, 0.25}}),
            Sketch(kEnamel)
                .box({0, 0.1}, {1.4, 1.1, 0.75})
                .in(kIron)
                .drum({-0.34, 1.2}, 0.06, 0.28)
                .times(2, {0.68})
                .box({0, 0.3}, {1.2, 0.7, 0.77})
                .box({}, {2, 0.1, 0.5}),
            Sketch(kWood)
                .box({}, {1.8, 0.45, 0.7})
                .in(kLeaf)
                .ball({-0.55, 0.35}, 0.6, 0.36)
                .times(3, {0.55})
                .leaves({0, 0.7}, {0.9, 0.36, 0.4}, 12),
        });
}

}  // namespace

void add_wall_families(PropShelf& shelf) {
    for (const auto add :
         {add_balconies, add_fixtures, add_services, add_signs_and_doors, add_roof_things, add_roof_rows})
        add(shelf);
}

}  // namespace sprawl::city
