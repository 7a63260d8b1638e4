// What stands in gardens and in rooms.
#include <sprawl/city/detail/props/sketch.h>

namespace sprawl::city {
namespace {

using namespace coats;

void add_fences(PropShelf& shelf) {
    // Fences go on under the ground, for slopes.
    shelf.add(
        Family::fence,
        {
            Sketch(kLinen)
                .box({0, 0.25}, {2, 0.1, 0.03})
                .times(2, {0, 0.42})
                .sheet({-0.96, -0.2, 0.025}, {0.08}, {0, 1.15})
                .times(12, {0.1667}),
            Sketch(kWood)
                .box({0, -0.3}, {2, 1.6, 0.03})
                .box({-0.95, -0.3}, {0.1, 1.72, 0.1})
                .box({0, 0.2}, {2, 0.07, 0.07})
                .times(2, {0, 0.85}),
            Sketch(kBrick).box({0, -0.3}, {2, 0.95, 0.22}).in(kConcrete).box({0, 0.65}, {2, 0.07, 0.3}),
            Sketch(kConcrete)
                .box({0, -0.3}, {2, 0.6, 0.18})
                .in(kIron)
                .rod({-1, 1}, {1, 1}, 0.018)
                .post({-0.9, 0.3}, 0.82, 0.012)
                .times(10, {0.2}),
            Sketch(kPine).box({0, 0.3}, {2, 0.11, 0.04}).times(3, {0, 0.3}).box({-0.94, -0.3}, {0.11, 1.42, 0.11}),
        });
    shelf.add(Family::gate_thing,
              {
                  Sketch(kWood).post({0, -0.1}, 1.15, 0.05).in(kPainted).pipe({0, 1.12, -0.22}, {0, 1.12, 0.22}, 0.12),
                  Sketch(kBrick)
                      .box({0, -0.2}, {0.42, 1.4, 0.42})
                      .in(kConcrete)
                      .ball({0, 1.2}, 0.28, 0.15)
                      .in(kIron)
                      .box({0, 0.85, 0.21}, {0.26, 0.06, 0.02}),
                  Sketch(kIron)
                      .post({0, -0.1}, 1.1, 0.04)
                      .box({0, 1.2}, {0.2, 0.04, 0.2})
                      .in(kWarmLamp)
                      .box({0, 1}, {0.13, 0.2, 0.13}),
              });
}

void add_garden_things(PropShelf& shelf) {
    shelf.add(Family::garden_thing,
              {
                  Sketch(kPine)
                      .box({0, 0.7}, {1.6, 0.05, 0.7})
                      .box({0, 0.42, -0.62}, {1.6, 0.04, 0.26})
                      .times(2, {0, 0, 1.24})
                      .prism(-0.6, 0.06, {{0.7, -0.1}, {0.2, 0.7}, {-0.2, 0.7}, {-0.7, -0.1}})
                      .times(2, {1.2}),
                  Sketch(kIron)
                      .ball({0, 0.6}, 0.42, 0.3)
                      .in(kSteel)
                      .rod({-0.25, -0.1, -0.15}, {0, 0.7}, 0.015)
                      .rod({0.25, -0.1, -0.15}, {0, 0.7}, 0.015)
                      .rod({0, -0.1, 0.3}, {0, 0.7}, 0.015),
                  Sketch(kPainted)
                      .rod({-1, 2}, {1, 2}, 0.05)
                      .rod({-1, -0.1, -0.8}, {-1, 2}, 0.045)
                      .times(2, {2})
                      .rod({-1, -0.1, 0.8}, {-1, 2}, 0.045)
                      .times(2, {2})
                      .in(kRubber)
                      .post({-0.2, 0.5}, 1.5, 0.01)
                      .times(2, {0.4})
                      .box({0, 0.47}, {0.46, 0.03, 0.18}),
                  Sketch(kRubber)
                      .drum({0, 0.6}, 0.04, 1.2)
                      .in(kBlue)
                      .lathe({0, 0.6}, {{1.4, 0}, {1.4, 0.06}, {1.2, 0.06}})
                      .in(kZinc)
                      .post({-0.9, -0.2, -0.9}, 0.8, 0.025)
                      .times(2, {1.8})
                      .times(2, {0, 0, 1.8}),
                  Sketch(kLinen)
                      .sheet({-1.2, 1.75}, {1}, {0, -1, 0.05})
                      .in(kCanvas)
                      .sheet({-0.05, 1.75}, {0.5}, {0, -0.65})
                      .times(2, {0.62})
                      .in(kZinc)
                      .post({-1.4, -0.1}, 1.9, 0.025)
                      .times(2, {2.8})
                      .rod({-1.4, 1.76}, {1.4, 1.76}, 0.008),
                  Sketch(kPainted)
                      .box({0, -0.1}, {0.8, 0.7, 1})
                      .in(kWood)
                      .prism(0, 0.9, {{0.58, 0.56}, {0, 0.95}, {-0.58, 0.56}})
                      .in(kRubber)
                      .box({0.4, 0.05}, {0.02, 0.42, 0.36}),
                  Sketch(kConcrete).lathe({0, -0.1}, {{0.2, 0}, {0.07, 0.25}, {0.07, 0.75}, {0.34, 0.88}, {0, 0.84}}),
                  Sketch(kWood)
                      .box({0, -0.2}, {2, 0.5, 1})
                      .in(kLeaf)
                      .ball({-0.7, 0.26, -0.22}, 0.25, 0.17)
                      .times(4, {0.46})
                      .times(2, {0, 0, 0.44}),
                  Sketch(kGlass)
                      .prism(0, 2.2, {{0.9, -0.2}, {0.9, 1.5}, {0, 2.1}, {-0.9, 1.5}, {-0.9, -0.2}})
                      .in(kEnamel)
                      .post({-1.1, 0, -0.9}, 1.5, 0.03)
                      .times(4, {0.733})
                      .times(2, {0, 0, 1.8})
                      .rod({-1.1, 2.1}, {1.1, 2.1}, 0.035),
                  Sketch(kBlue)
                      .lathe({0, -0.2}, {{1.3, 0}, {1.3, 0.7}, {1.18, 0.7}, {1.18, 0.55}})
                      .in({material::water, {0.1f, 0.35f, 0.45f}})
                      .lathe({}, {{1.18, 0.38}, {0, 0.38}}),
              });
}

Sketch shelves(const Coat& coat) {
    return Sketch(coat)
        .ledge(0, 0, {1.5, 2.1, 0.03})
        .ledge(-0.75, 0, {0.04, 2.1, 0.4})
        .times(2, {1.5})
        .ledge(0, 0.1, {1.46, 0.035, 0.38})
        .times(5, {0, 0.47});
}

void add_shop_fittings(PropShelf& shelf) {
    shelf.add(Family::counter, {
                                   Sketch(kWood)
                                       .box({}, {2.4, 1.02, 0.6})
                                       .in(kEnamel)
                                       .box({0, 1.02, 0.04}, {2.5, 0.05, 0.75})
                                       .in(kSteel)
                                       .box({-0.7, 1.07}, {0.65, 0.42, 0.42})
                                       .in(kIron)
                                       .box({0.7, 1.07}, {0.32, 0.25, 0.06})
                                       .in(kRoomLamp)
                                       .box({0, 0.95, 0.31}, {2.3, 0.025, 0.02}),
                                   Sketch(kPainted)
                                       .box({}, {2.4, 0.8, 0.7})
                                       .in(kRoomLamp)
                                       .box({-0.4, 0.8}, {1.5, 0.03, 0.6})
                                       .in(kOrange)
                                       .ball({-0.95, 0.83}, 0.14, 0.13)
                                       .times(4, {0.36})
                                       .in(kSteel)
                                       .box({-0.4, 1.2}, {1.56, 0.025, 0.55})
                                       .post({-1.15, 0.8}, 0.4, 0.015)
                                       .times(2, {1.5})
                                       .in(kIron)
                                       .box({0.8, 0.8}, {0.4, 0.3, 0.35}),
                               });
    shelf.add(Family::shelving, {
                                    shelves(kWood)
                                        .in(kRed)
                                        .ledge(-0.6, 0.135, {0.16, 0.3, 0.28})
                                        .times(3, {0.5})
                                        .times(4, {0.02, 0.47})
                                        .in(kLinen)
                                        .ledge(-0.36, 0.135, {0.22, 0.25, 0.26})
                                        .times(3, {0.45})
                                        .times(4, {0, 0.47}),
                                    shelves(kEnamel)
                                        .in(kYellow)
                                        .ledge(-0.5, 0.135, {0.36, 0.28, 0.32})
                                        .times(2, {0.95})
                                        .times(4, {0, 0.47})
                                        .in(kBlue)
                                        .ledge(-0.03, 0.135, {0.46, 0.22, 0.3})
                                        .times(4, {0, 0.47}),
                                    shelves(kIron)
                                        .in({material::dark_glass, {0.05f, 0.22f, 0.08f}})
                                        .post({-0.6, 0.6, 0.25}, 0.3, 0.05)
                                        .times(7, {0.2})
                                        .times(3, {0, 0.47})
                                        .in(kRoomLamp)
                                        .ledge(0, 1.02, {1.4, 0.02, 0.06})
                                        .times(3, {0, 0.47}),
                                    Sketch(kEnamel)
                                        .ledge(0, 0, {1.4, 2, 0.55})
                                        .in({material::room_glow, {0.25f, 0.33f, 0.4f}})
                                        .box({-0.34, 0.25, 0.55}, {0.6, 1.6, 0.01})
                                        .times(2, {0.68})
                                        .in(kRed)
                                        .box({-0.52, 0.4, 0.56}, {0.1, 0.2, 0.02})
                                        .times(6, {0.21})
                                        .times(4, {0, 0.38}),
                                });
}

void add_furniture(PropShelf& shelf) {
    shelf.add(
        Family::room_table,
        {
            Sketch(kPine)
                .box({0, 0.72}, {1.3, 0.05, 0.75})
                .post({-0.58, 0, -0.3}, 0.72, 0.035)
                .times(2, {1.16})
                .times(2, {0, 0, 0.6})
                .in(kLinen)
                .drum({-0.3, 0.77}, 0.02, 0.13)
                .times(2, {0.6}),
            Sketch(kLinen)
                .lathe({}, {{0.52, 0.4}, {0.5, 0.75}, {0, 0.75}})
                .in(kIron)
                .post({}, 0.5, 0.05)
                .in(kRoomLamp)
                .drum({0, 0.75}, 0.13, 0.04),
            Sketch(kWood).box({}, {1.2, 0.75, 0.7}).in(kCanvas).box({-0.36, 0.75}, {0.28, 0.12, 0.4}).times(3, {0.36}),
        });
    shelf.add(
        Family::room_seat,
        {
            Sketch(kWood)
                .box({0, 0.43}, {0.42, 0.04, 0.42})
                .box({0, 0.62, -0.2}, {0.42, 0.26, 0.03})
                .post({-0.18, 0, 0.18}, 0.43, 0.022)
                .times(2, {0.36})
                .post({-0.18, 0, -0.2}, 0.65, 0.022)
                .times(2, {0.36}),
            Sketch(kCanvas)
                .box({}, {0.56, 0.42, 0.56})
                .box({0, 0.42, -0.22}, {0.56, 0.42, 0.14})
                .box({-0.32}, {0.1, 0.6, 0.56})
                .times(2, {0.64}),
            Sketch(kRed).drum({0, 0.46}, 0.07, 0.19).in(kSteel).lathe({}, {{0.18, 0}, {0.03, 0.04}, {0.03, 0.46}}),
        });
    shelf.add(Family::picture, {
                                   Sketch(kIron)
                                       .ledge(0, 0, {1.1, 0.8, 0.03})
                                       .in(kLinen)
                                       .ledge(0, 0.04, {1.02, 0.72, 0.035})
                                       .in(kCanvas)
                                       .ledge(-0.15, 0.14, {0.5, 0.5, 0.04})
                                       .in(kOrange)
                                       .pipe({0.22, 0.45, 0.03}, {0.22, 0.45, 0.04}, 0.18),
                                   Sketch(kPine)
                                       .ledge(0, 0, {0.8, 1, 0.03})
                                       .in(kRubber)
                                       .ledge(0, 0.05, {0.7, 0.9, 0.035})
                                       .in(kLinen)
                                       .ledge(0, 0.18, {0.5, 0.03, 0.04})
                                       .times(6, {0, 0.125}),
                                   Sketch(kIron)
                                       .ledge(0, 0, {1.2, 0.7, 0.05})
                                       .in({material::room_glow, {0.04f, 0.2f, 0.45f}})
                                       .ledge(0, 0.03, {1.14, 0.64, 0.055}),
                               });
    shelf.add(Family::ceiling_lamp,
              {
                  Sketch(kRoomLamp).ball({0, -0.75}, 0.34, 0.18).in(kIron).post({0, -0.42}, 0.42, 0.01),
                  Sketch(kIron)
                      .lathe({0, -0.7}, {{0.28, 0}, {0.04, 0.22}})
                      .post({0, -0.5}, 0.5, 0.01)
                      .in(kRoomLamp)
                      .lathe({0, -0.76}, {{0, 0}, {0.27, 0.06}}),
                  Sketch(kRoomLamp).box({0, -0.08}, {1.2, 0.05, 0.26}).in(kEnamel).box({0, -0.04}, {1.26, 0.04, 0.32}),
              });
}

}  // namespace

void add_home_families(PropShelf& shelf) {
    for (const auto add : {add_fences, add_garden_things, add_shop_fittings, add_furniture}) add(shelf);
}

}  // namespace sprawl::city
