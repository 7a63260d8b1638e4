#include <sprawl/city/detail/generator/street_names.h>
#include <sprawl/city/detail/geometry/random.h>

namespace sprawl::city {

std::string street_name(RoadClass road_class, std::uint64_t seed) {
    constexpr const char* kStarts[] = {"Alder", "Ash",   "Bar",  "Bel",  "Black", "Brad",  "Cal",  "Clay",
                                       "Cran",  "Dun",   "Elm",  "Fair", "Glen",  "Hal",   "Haw",  "Iron",
                                       "Ken",   "Kings", "Lang", "Mar",  "Mill",  "North", "Oak",  "Pen",
                                       "Red",   "Rose",  "Shel", "Stan", "Thorn", "Wal",   "Whit", "Wind"};
    constexpr const char* kEnds[] = {"brook", "bury",  "by",  "croft", "dale", "don", "field", "ford",
                                     "gate",  "hurst", "ley", "mont",  "more", "ton", "wick",  "wood"};
    constexpr const char* kKinds[] = {" Expressway", " Boulevard", " Avenue", " Street"};
    constexpr const char* kLesserKinds[] = {" Street", " Road", " Lane", " Way"};
    const auto pick = [&](const auto& words, std::uint64_t draw) { return words[mix(seed, draw) % std::size(words)]; };
    const char* kind = road_class <= RoadClass::tertiary ? kKinds[std::size_t(road_class)] : pick(kLesserKinds, 2);
    return std::string{pick(kStarts, 0)} + pick(kEnds, 1) + kind;
}

}  // namespace sprawl::city
