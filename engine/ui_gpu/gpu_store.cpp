#include <sprawl/ui_gpu/detail/dispatch.h>
#include <sprawl/ui_gpu/gpu_store.h>

namespace sprawl::shader {
ProgramList programs_of_sprawl_ui_gpu();
}

namespace sprawl::ui {
namespace {

constexpr std::size_t kAlignment = 64;
constexpr std::size_t kUsualCopies = 64;

constexpr std::size_t aligned(std::size_t bytes) { return (bytes + kAlignment - 1) / kAlignment * kAlignment; }

Result<gpu::Buffer> make_buffer(gpu::Device& device, std::size_t bytes) {
    return gpu::Buffer::create(device, memory::pools::gpu_meshes_of(memory::ContentKind::ui), bytes,
                               gpu::Placement::written_once);
}

}  // namespace

shader::ProgramList programs() { return shader::programs_of_sprawl_ui_gpu(); }

Result<Unique<GpuStore>> GpuStore::create(gpu::Device& device, std::size_t bytes) {
    return make_unique_in<GpuStore>(memory::pools::ui, device, SPRAWL_TRY(make_buffer(device, aligned(bytes))));
}

GpuStore::GpuStore(gpu::Device& device, gpu::Buffer buffer) : device_{device}, buffer_{std::move(buffer)} {
    copies_.reserve(kUsualCopies);
}
GpuStore::~GpuStore() = default;

void GpuStore::free_unused() {
    boost::container::erase_if(copies_,
                               [](const Copy& copy) { return copy.original.expired() && copy.range.use_count() == 1; });
    // The count was read with no order, and the list that let go must be done before the memory is written again.
    std::atomic_thread_fence(std::memory_order_acquire);
}

Result<Shared<const gpu::BufferRange>> GpuStore::copy_of(const Shared<const void>& original, std::uint64_t serial,
                                                         std::size_t bytes, auto fill) {
    for (Copy& copy : copies_) {
        if (copy.address != original.get() || copy.original.expired()) continue;
        if (copy.serial == serial) return copy.range;
        copy.original.reset();
    }
    free_unused();

    const gpu::BufferRange& whole = buffer_.range();
    std::size_t start = 0;
    auto next = copies_.begin();
    for (; next != copies_.end() && next->range->buffer == whole.buffer && next->range->offset < start + bytes; ++next)
        start = aligned(next->range->offset + next->range->bytes);
    const bool fits = start + bytes <= whole.bytes;
    gpu::Buffer own = fits ? gpu::Buffer{} : SPRAWL_TRY(make_buffer(device_, bytes));
    auto range = make_shared_in<gpu::BufferRange>(memory::pools::ui, fits ? whole.slice(start, bytes) : own.range());
    fill(range->host);
    copies_.insert(fits ? next : copies_.end(), Copy{original.get(), original, serial, range, std::move(own)});
    return range;
}

Result<detail::Dispatch> GpuStore::dispatch_for(const Shared<const Batch>& batch) {
    const std::scoped_lock lock{mutex_};
    detail::Dispatch dispatch;
    for (const Shared<const Bitmap>& bitmap : batch->bitmaps) {
        const std::size_t bytes = bitmap->pixels.size() * sizeof(uint);
        dispatch.memory.push_back(SPRAWL_TRY(
            copy_of(bitmap, 0, bytes, [&](std::byte* to) { std::memcpy(to, bitmap->pixels.data(), bytes); })));
    }
    // The bitmaps' addresses come first. They hold for as long as the batch holds the bitmaps.
    const std::size_t table_bytes = batch->bitmaps.size() * sizeof(uint64),
                      word_bytes = batch->words.size() * sizeof(uint);
    const auto range = SPRAWL_TRY(copy_of(batch, batch->serial, table_bytes + word_bytes, [&](std::byte* to) {
        for (const auto& bitmap : dispatch.memory)
            std::memcpy(std::exchange(to, to + sizeof(uint64)), &bitmap->address, sizeof(uint64));
        std::memcpy(to, batch->words.data(), word_bytes);
    }));
    dispatch.memory.push_back(range);

    const auto words = Ptr<const uint>::from_address(range->address + table_bytes);
    dispatch.args = {.tiles = (words + batch->layout.tiles).at_byte<const detail::Tile>(0),
                     .items = (words + batch->layout.items).at_byte<const detail::Item>(0),
                     .draws = (words + batch->layout.draws).at_byte<const detail::Draw>(0),
                     .edges = (words + batch->layout.edges).at_byte<const detail::Edge>(0),
                     .words = words,
                     .bitmaps = Ptr<const Ptr<const uint>>::from_address(range->address),
                     .tile_count = batch->tile_count,
                     .corner = batch->viewport.corner,
                     .size = int2(batch->viewport.size)};
    return dispatch;
}

}  // namespace sprawl::ui
