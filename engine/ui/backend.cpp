#include <sprawl/ui/backend.h>

namespace sprawl::ui {

Viewport Viewport::fitting(float2 movie_size, uint2 room, int2 room_corner) {
    if (!(min_lane(movie_size) > 0)) return {};
    const float scale = min_lane(float2(room) / movie_size);
    const uint2 size = min(uint2(ceil(movie_size * scale - 1e-3f)), room);
    return {room_corner + int2((room - size) / 2u), size, scaling(float2(scale))};
}

Result<> SoftwareList::begin() {
    batches_.clear();
    return {};
}

Result<> SoftwareList::draw(const Shared<const Batch>& batch) {
    batches_.push_back(batch);
    return {};
}

Result<> SoftwareList::submit() {
    SPRAWL_TRY(destination_.begin());
    for (const Shared<const Batch>& batch : batches_) SPRAWL_TRY(destination_.draw(batch));
    SPRAWL_TRY(destination_.end());
    return destination_.submit();
}

}  // namespace sprawl::ui
