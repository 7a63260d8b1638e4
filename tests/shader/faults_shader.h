#pragma once

#include <sprawl/shader/all.h>

namespace sprawl::test {

struct FaultArgs {
    Ptr<uint> pair;
    Ptr<uint> none;
    uint fault;
};

struct TwoWords {
    uint first, second;
};

SL_SHARED uint three_words[3];

constexpr uint kLineOfNoFault = __LINE__ + 5;
SL_COMPUTE(4, 1, 1) inline void faults(const FaultArgs& args, RWBuffer<uint> bound) {
    const uint index = local_index();
    uint local[2] = {};
    const Texture2D<float> image{0};
    if (args.fault == 0) *(args.pair + 5 + -4) = 1;  // A sum may stray, as long as it is not used there.
    if (args.fault == 1) args.pair[index] = 1;
    if (args.fault == 2) *(args.pair + -1) = 1;
    if (args.fault == 3) (args.pair.at_byte<TwoWords>(0) + index)->second = 1;
    if (args.fault == 4) args.none[index] = 1;
    if (args.fault == 5) bound[index] = 1;
    if (args.fault == 6) local[index] = 1;
    if (args.fault == 7) three_words[index] = 1;
    if (args.fault == 8) image.load({int(index), 0});
    if (args.fault == 9) image.load({0, 0}, int(index));
    if (args.fault == 10) Texture2D<float>{index}.load({0, 0});
    if (args.fault == 11) TextureCube<float>{0}.size();
    if (args.fault == 12) wave_read_lane(index, 9);
    bound[0] = local[0];
}

struct Placed {
    float4 position;
};

SL_VERTEX inline Placed cover_picture() {
    return {{float(vertex_id() & 1) * 4 - 1, float(vertex_id() & 2) * 2 - 1, 0.5f, 1}};
}

constexpr uint kLineOfLonelyDerivative = __LINE__ + 1;
SL_FRAGMENT inline float lonely_derivative(Placed in) { return in.position.x < 1 ? ddx(in.position.x) : 0; }

}  // namespace sprawl::test
