// What is built or hung round a window.
#include <sprawl/city/detail/props/sketch.h>

namespace sprawl::city {
namespace {

using namespace coats;

void add_sills(PropShelf& shelf) {
    shelf.add(
        Family::sill,
        {
            Sketch(kMasonry).ledge(0, -0.11, {1.4, 0.11, 0.13}),
            Sketch(kMasonry).prism(0, 1.36, {{0, -0.12}, {0.16, -0.12}, {0.16, -0.06}, {0, 0}}),
            Sketch(kMasonry).prism(0, 1.44, {{0, -0.22}, {0.18, -0.07}, {0.18, 0}, {0, 0}}),
            Sketch(kMasonry).ledge(0, -0.1, {1.5, 0.1, 0.2}).ledge(-0.55, -0.28, {0.13, 0.18, 0.13}).times(2, {1.1}),
            Sketch(kMasonry).ledge(0, -0.09, {1.46, 0.09, 0.17}).ledge(0, -0.18, {1.3, 0.09, 0.08}),
            Sketch(kMasonry).ledge(0, -0.1, {1.4, 0.1, 0.15}).ledge(-0.54, -0.18, {0.08, 0.08, 0.09}).times(4, {0.36}),
        });
}

void add_lintels(PropShelf& shelf) {
    shelf.add(
        Family::lintel,
        {
            Sketch(kMasonry).ledge(0, 0, {1.5, 0.24, 0.06}),
            Sketch(kMasonry).ledge(0, 0, {1.44, 0.22, 0.05}).ledge(0, -0.02, {0.2, 0.33, 0.12}),
            Sketch(kMasonry).prism(0, 1.56, {{0, 0.04}, {0.2, 0.2}, {0.2, 0.26}, {0, 0.32}}),
            Sketch(kMasonry).ledge(0, 0.22, {1.62, 0.1, 0.24}).ledge(-0.66, -0.04, {0.13, 0.26, 0.15}).times(2, {1.32}),
            Sketch(kMasonry)
                .ledge(0, 0.02, {1.56, 0.11, 0.15})
                .rod({-0.78, 0.14, 0.06}, {0, 0.42, 0.06}, 0.07)
                .rod({0.78, 0.14, 0.06}, {0, 0.42, 0.06}, 0.07),
            Sketch(kMasonry).ledge(0, 0.04, {1.5, 0.12, 0.1}).ledge(-0.69, -0.22, {0.12, 0.26, 0.1}).times(2, {1.38}),
            Sketch(kMasonry)
                .ledge(0, 0, {1.5, 0.13, 0.06})
                .ledge(0, 0.13, {1, 0.1, 0.09})
                .ledge(0, 0.23, {0.45, 0.1, 0.12}),
            Sketch(kMasonry).ledge(0, 0, {1.4, 0.18, 0.05}).ledge(0, 0.18, {1.58, 0.09, 0.17}),
        });
    shelf.add(Family::window_shade,
              {
                  Sketch(kPainted).ledge(0, 0, {1.2, 0.09, 0.42}),
                  Sketch(kPainted)
                      .box({0, 0.02, 0.12}, {1.2, 0.03, 0.11})
                      .times(3, {0, 0, 0.17})
                      .ledge(-0.5, 0.05, {0.03, 0.06, 0.5})
                      .times(2, {1}),
                  Sketch(kPainted).prism(0, 1.2, {{0, 0}, {0.36, -0.14}, {0.36, -0.1}, {0, 0.14}}),
                  Sketch(kPainted).ledge(0, -0.05, {1.2, 0.2, 0.17}),
              });
}

void add_frames(PropShelf& shelf) {
    shelf.add(Family::surround,
              {
                  Sketch(kMasonry).ledge(-0.66, 0, {0.12, 1.7, 0.06}).times(2, {1.32}),
                  Sketch(kMasonry)
                      .ledge(-0.67, 0, {0.14, 1.58, 0.08})
                      .times(2, {1.34})
                      .ledge(-0.68, 1.58, {0.2, 0.12, 0.12})
                      .times(2, {1.36}),
                  Sketch(kMasonry).ledge(-0.7, 0.1, {0.2, 0.3, 0.05}).times(3, {0, 0.6}).times(2, {1.4}),
                  Sketch(kMasonry).ledge(-0.65, 0, {0.1, 1.7, 0.07}).times(2, {1.3}).ledge(0, 1.2, {1.2, 0.07, 0.05}),
                  Sketch(kMasonry).ledge(-0.65, 0, {0.1, 1.7, 0.09}).times(2, {1.3}).ledge(0, 0, {0.06, 1.7, 0.05}),
                  Sketch(kMasonry).pipe({-0.68, 0, 0.02}, {-0.68, 1.7, 0.02}, 0.075).times(2, {1.36}),
              });
    shelf.add(
        Family::shutters,
        {
            Sketch(kCanvas)
                .ledge(-0.86, 0, {0.5, 1.7, 0.05})
                .times(2, {1.72})
                .ledge(-0.86, 0.25, {0.5, 0.08, 0.08})
                .times(2, {0, 1.1})
                .times(2, {1.72}),
            Sketch(kCanvas)
                .ledge(-0.86, 0, {0.5, 1.7, 0.03})
                .times(2, {1.72})
                .sheet({-1.06, 0.1, 0.08}, {0.4}, {0, 0.08, -0.05})
                .times(9, {0, 0.17})
                .times(2, {1.72}),
            Sketch(kCanvas).sheet({-0.6, 0, 0}, {-0.42, 0, 0.3}, {0, 1.7}).sheet({0.6, 0, 0}, {0.5, 0, 0.12}, {0, 1.7}),
            Sketch(kCanvas)
                .ledge(-0.86, 0, {0.5, 1.7, 0.04})
                .times(2, {1.72})
                .ledge(-0.86, 0.12, {0.32, 0.66, 0.065})
                .times(2, {0, 0.8})
                .times(2, {1.72}),
        });
    shelf.add(
        Family::curtain_frame,
        {
            Sketch(kPainted).ledge(-0.6, 0, {0.06, 1.7, 0.14}).ledge(0.015, 0, {1.17, 0.04, 0.1}),
            Sketch(kPainted).ledge(-0.6, 0, {0.04, 1.7, 0.26}).ledge(0.01, 1.3, {1.18, 0.025, 0.07}),
            Sketch(kPainted).ledge(-0.6, 0, {0.05, 1.7, 0.12}).ledge(0.01, 0, {1.17, 0.03, 0.1}).times(2, {0, 0.42}),
            Sketch(kPainted).ledge(-0.6, 0, {0.04, 1.7, 0.12}).ledge(0, 1.66, {1.2, 0.035, 0.34}),
            Sketch(kPainted).ledge(-0.6, 0, {0.07, 1.7, 0.16}).ledge(0, 0, {0.025, 1.7, 0.07}),
            Sketch(kPainted).pipe({-0.6, 0, 0.05}, {-0.6, 1.7, 0.05}, 0.05).ledge(0, 0, {1.2, 0.035, 0.09}),
        });
    shelf.add(Family::apron, {
                                 Sketch(kMasonry).ledge(0, 0.1, {1.1, 0.8, 0.05}),
                                 Sketch(kMasonry).ledge(-0.3, 0.12, {0.5, 0.76, 0.05}).times(2, {0.6}),
                                 Sketch(kMasonry).ledge(-0.45, 0.05, {0.14, 0.9, 0.06}).times(4, {0.3}),
                                 Sketch(kMasonry).prism(0, 1.16, {{0, 0.05}, {0.1, 0.5}, {0, 0.95}}),
                                 Sketch(kMasonry).ledge(0, 0.08, {1.16, 0.2, 0.06}).times(3, {0, 0.32}),
                                 Sketch(kMasonry).ledge(0, 0.1, {1.14, 0.8, 0.035}).ledge(0, 0.3, {0.3, 0.4, 0.09}),
                             });
}

void add_window_things(PropShelf& shelf) {
    shelf.add(Family::window_thing, {
                                        // Air conditioners.
                                        Sketch(kEnamel)
                                            .ledge(0.15, 0, {0.66, 0.42, 0.4})
                                            .in(kIron)
                                            .box({0.15, 0.07, 0.4}, {0.54, 0.035, 0.02})
                                            .times(4, {0, 0.08}),
                                        Sketch(kEnamel)
                                            .box({0, -0.72, 0.25}, {0.8, 0.55, 0.3})
                                            .in(kIron)
                                            .pipe({-0.1, -0.45, 0.39}, {-0.1, -0.45, 0.41}, 0.21)
                                            .ledge(-0.3, -0.76, {0.04, 0.04, 0.42})
                                            .times(2, {0.6}),
                                        Sketch(kZinc)
                                            .ledge(-0.2, 0, {0.6, 0.38, 0.46})
                                            .in(kRust)
                                            .rod({-0.42, 0, 0.42}, {-0.42, -0.45, 0}, 0.018)
                                            .times(2, {0.44})
                                            .in(kIron)
                                            .box({-0.2, 0.06, 0.46}, {0.48, 0.26, 0.015}),
                                        Sketch(kEnamel)
                                            .box({0, -0.68, 0.24}, {1, 0.5, 0.3})
                                            .in(kIron)
                                            .pipe({-0.24, -0.43, 0.38}, {-0.24, -0.43, 0.4}, 0.19)
                                            .times(2, {0.48})
                                            .rod({0.5, -0.5, 0.2}, {0.7, -0.1, 0}, 0.018),
                                        // Flower boxes and pots.
                                        Sketch(kClay)
                                            .ledge(0, 0, {1, 0.17, 0.26})
                                            .in(kLeaf)
                                            .ball({-0.3, 0.12, 0.15}, 0.26, 0.18)
                                            .times(3, {0.3})
                                            .leaves({0, 0.28, 0.16}, {0.5, 0.18, 0.18}, 9),
                                        Sketch(kWood)
                                            .ledge(0, -0.04, {1.1, 0.2, 0.28})
                                            .in(kLeaf)
                                            .box({0, 0.16, 0.15}, {1, 0.1, 0.2})
                                            .leaves({0, 0.1, 0.26}, {0.55, 0.3, 0.14}, 8)
                                            .in(kBloom)
                                            .box({-0.4, 0.27, 0.2}, {0.08, 0.06, 0.08})
                                            .times(5, {0.2}),
                                        // Guards.
                                        Sketch(kIron)
                                            .box({0, 0.62, 0.2}, {1.3, 0.035, 0.035})
                                            .times(2, {0, -0.56})
                                            .post({-0.63, 0, 0.2}, 0.62, 0.012)
                                            .times(9, {0.1575})
                                            .ledge(-0.63, 0.62, {0.03, 0.03, 0.2})
                                            .times(2, {1.26}),
                                        Sketch(kIron)
                                            .box({0, 0.55, 0.14}, {1.26, 0.035, 0.035})
                                            .rod({-0.6, 0, 0.14}, {0, 0.55, 0.14}, 0.014)
                                            .times(2, {0.6})
                                            .rod({0, 0, 0.14}, {-0.6, 0.55, 0.14}, 0.014)
                                            .times(2, {0.6}),
                                        // Awnings and blinds.
                                        Sketch(kCanvas)
                                            .sheet({-0.66, 1.72, 0.02}, {1.32}, {0, -0.5, 0.62})
                                            .sheet({-0.66, 1.22, 0.64}, {1.32}, {0, -0.13})
                                            .in(kIron)
                                            .rod({-0.64, 0.9, 0}, {-0.64, 1.22, 0.62}, 0.012)
                                            .times(2, {1.28}),
                                        Sketch(kZinc)
                                            .ledge(0, 1.52, {1.24, 0.18, 0.15})
                                            .in(kLinen)
                                            .ledge(0, 0.8, {1.18, 0.11, 0.03})
                                            .times(6, {0, 0.12}),
                                        // Washing.
                                        Sketch(kCanvas)
                                            .sheet({-0.55, -0.1, 0.5}, {0.45}, {0, -0.62})
                                            .in(kLinen)
                                            .sheet({0, -0.1, 0.5}, {0.55}, {0, -0.8, 0.03})
                                            .in(kZinc)
                                            .ledge(-0.62, -0.1, {0.025, 0.025, 0.55})
                                            .times(2, {1.24})
                                            .rod({-0.62, -0.09, 0.5}, {0.62, -0.09, 0.5}, 0.008),
                                    });
}

}  // namespace

void add_window_families(PropShelf& shelf) {
    for (const auto add : {add_sills, add_lintels, add_frames, add_window_things}) add(shelf);
}

}  // namespace sprawl::city
