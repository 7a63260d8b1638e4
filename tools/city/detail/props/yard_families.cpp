// What stands round factories.
#include <sprawl/city/detail/props/sketch.h>

namespace sprawl::city {
namespace {

using namespace coats;

Sketch pallet() {
    return Sketch(kPine).box({0, 0, -0.42}, {1.2, 0.1, 0.1}).times(3, {0, 0, 0.42}).box({0, 0.1}, {1.2, 0.03, 1});
}

Sketch lattice_mast(int storeys) {
    return Sketch(kYellow)
        .post({-0.9, 0, -0.9}, 3.0 * storeys, 0.12)
        .times(2, {1.8})
        .times(2, {0, 0, 1.8})
        .rod({-0.9, 0, -0.9}, {0.9, 3, -0.9}, 0.06)
        .times(2, {0, 0, 1.8})
        .times(storeys, {0, 3})
        .rod({-0.9, 0, 0.9}, {-0.9, 3, -0.9}, 0.06)
        .times(2, {1.8})
        .times(storeys, {0, 3})
        .in(kConcrete)
        .box({0, -1}, {3.4, 1.7, 3.4})
        .in(kYellow);
}

void add_containers_and_plant(PropShelf& shelf) {
    shelf.add(Family::container, {
                                     Sketch(kPainted)
                                         .box({0, 0.01}, {6, 2.59, 2.36})
                                         .box({-2.7, 0.15}, {0.08, 2.3, 2.44})
                                         .times(13, {0.45})
                                         .in(kZinc)
                                         .post({3.03, 0.1, -0.75}, 2.4, 0.025)
                                         .times(4, {0, 0, 0.5}),
                                     Sketch(kEnamel)
                                         .box({0, 0.01}, {6, 2.59, 2.4})
                                         .in(kIron)
                                         .box({3, 1.2}, {0.06, 1.1, 1.8})
                                         .in(kBlue)
                                         .box({-1, 1.5}, {2.6, 0.5, 2.42}),
                                     Sketch(kSteel)
                                         .pipe({-2.85, 1.3}, {2.85, 1.3}, 1.1)
                                         .in(kPainted)
                                         .post({-2.92, 0, -1.12}, 2.6, 0.1)
                                         .times(2, {5.84})
                                         .times(2, {0, 0, 2.24})
                                         .rod({-3, 0.1, -1.12}, {3, 0.1, -1.12}, 0.1)
                                         .times(2, {0, 2.4})
                                         .times(2, {0, 0, 2.24}),
                                 });
    shelf.add(Family::yard_plant,
              {
                  Sketch(kSteel)
                      .pipe({-3, 3.2, -0.5}, {3, 3.2, -0.5}, 0.22)
                      .times(2, {0, 0, 0.55})
                      .in(kYellow)
                      .pipe({-3, 3.1, 0.55}, {3, 3.1, 0.55}, 0.12)
                      .in(kRust)
                      .post({-2, -0.3, -0.8}, 3.3, 0.1)
                      .times(2, {4})
                      .times(2, {0, 0, 1.6})
                      .box({-2, 2.85}, {0.16, 0.14, 1.8})
                      .times(2, {4}),
                  Sketch(kRust)
                      .pipe({-2.8, 0.3, -0.62}, {2.8, 0.3, -0.62}, 0.3)
                      .times(3, {0, 0, 0.62})
                      .pipe({-2.6, 0.83, -0.31}, {3, 0.83, -0.31}, 0.3)
                      .times(2, {0, 0, 0.62}),
                  Sketch(kEnamel)
                      .lathe({0, 1}, {{0, 0}, {1.4, 1.6}, {1.4, 7}, {0, 7.7}})
                      .in(kZinc)
                      .post({-0.95, -0.3, -0.95}, 3, 0.09)
                      .times(2, {1.9})
                      .times(2, {0, 0, 1.9})
                      .post({1.5}, 8, 0.06),
                  Sketch(kEnamel)
                      .pipe({-2.2, 1.3}, {2.2, 1.3}, 0.95)
                      .drum({0, 2.2}, 0.25, 0.25)
                      .in(kConcrete)
                      .box({-1.4, -0.3}, {0.4, 1, 1.5})
                      .times(2, {2.8}),
                  Sketch(kZinc)
                      .box({0, -0.2}, {2, 2, 1.3})
                      .box({-0.8, 0.3}, {0.06, 1.2, 1.9})
                      .times(6, {0.32})
                      .in(kClay)
                      .drum({-0.6, 1.8}, 0.7, 0.09)
                      .times(3, {0.6}),
                  Sketch(kYellow)
                      .box({0, 0.25}, {1.7, 0.8, 1.05})
                      .in(kIron)
                      .post({-0.55, 1, -0.45}, 1.1, 0.04)
                      .times(2, {1.1})
                      .times(2, {0, 0, 0.9})
                      .box({0, 2.1}, {1.2, 0.05, 1})
                      .box({1, 0.1, -0.3}, {0.1, 2.4, 0.1})
                      .times(2, {0, 0, 0.6})
                      .box({1.55, 0.1, -0.3}, {1.1, 0.04, 0.12})
                      .times(2, {0, 0, 0.6})
                      .pipe({-0.55, 0.28, -0.56}, {-0.55, 0.28, 0.56}, 0.28)
                      .times(2, {1.1}),
                  Sketch(kPainted)
                      .prism(0, 3.2, {{0.6, -0.1}, {0.95, 1.2}, {-0.95, 1.2}, {-0.6, -0.1}})
                      .in(kRust)
                      .ball({-0.6, 0.9}, 0.6, 0.7)
                      .times(2, {1.2}),
                  Sketch({material::matte, {0.22f, 0.2f, 0.17f}}).lathe({0, -0.3}, {{2.9, 0}, {1.4, 1.3}, {0, 2.1}}),
              });
}

void add_goods_and_cranes(PropShelf& shelf) {
    shelf.add(Family::yard_goods,
              {
                  pallet().in(kCardboard).box({-0.29, 0.13}, {0.55, 0.45, 0.9}).times(2, {0.58}).times(2, {0, 0.47}),
                  pallet().in(kBrick).box({0, 0.13}, {1.05, 0.8, 0.9}),
                  pallet().in(kPainted).drum({-0.3, 0.13}, 0.88, 0.29).times(2, {0.6}),
                  Sketch(kPine).box({}, {1.2, 0.09, 0.9}).box({0, 0.14}, {1.2, 0.09, 1}).times(7, {0, 0.14}),
                  Sketch(kPine).box({}, {1.1, 1, 1.1}).in(kWood).box({0, 0.02}, {1.14, 0.1, 1.14}).times(2, {0, 0.86}),
                  Sketch(kPine)
                      .pipe({0, 0.7, -0.42}, {0, 0.7, -0.36}, 0.7)
                      .times(2, {0, 0, 0.78})
                      .in(kRubber)
                      .pipe({0, 0.7, -0.36}, {0, 0.7, 0.36}, 0.48),
                  Sketch(kLinen)
                      .box({0, 0.12}, {1, 1, 1})
                      .in(kZinc)
                      .box({}, {1.04, 0.12, 1.04})
                      .box({0, 0.4}, {1.04, 0.03, 1.04})
                      .times(3, {0, 0.3}),
              });
    shelf.add(Family::crane, {
                                 lattice_mast(11)
                                     .box({8, 33}, {34, 0.5, 0.9})
                                     .post({0, 33}, 6, 0.25)
                                     .rod({0, 39}, {20, 33.5}, 0.06)
                                     .rod({0, 39}, {-8, 33.5}, 0.06)
                                     .in(kConcrete)
                                     .box({-7.5, 31.5}, {2.4, 2.4, 1.2})
                                     .in(kGlass)
                                     .box({1.4, 31, 1}, {1.4, 1.8, 1.2})
                                     .in(kIron)
                                     .post({17, 24}, 9, 0.04),
                                 lattice_mast(7)
                                     .box({-1, 21}, {5.5, 2.8, 3})
                                     .rod({1.5, 22, -0.6}, {15, 37, 0}, 0.25)
                                     .times(2, {0, 0, 0.9})
                                     .rod({-2, 23.8}, {-1, 29}, 0.2)
                                     .in(kIron)
                                     .rod({-1, 29}, {15, 37, 0.4}, 0.06)
                                     .post({15, 25, 0.4}, 12, 0.05),
                             });
}

}  // namespace

void add_yard_families(PropShelf& shelf) {
    add_containers_and_plant(shelf);
    add_goods_and_cranes(shelf);
}

}  // namespace sprawl::city
