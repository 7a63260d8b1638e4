#include <sprawl/memory/detail/accounts.h>
#include <sprawl/memory/pools.h>

// The whole tree is built by the compiler, so that code which runs before main() can use it.

namespace sprawl::memory {

using namespace detail;

namespace {

constexpr std::array<std::string_view, 8> kContentKinds{"environment", "character", "vehicle", "weapon",
                                                        "effects",     "ui",        "adverts", "video"};
constexpr std::array<std::string_view, 3> kPoolsWithKinds{"gpu_textures", "gpu_meshes", "gpu_masks"};

struct StandardPool {
    Pool* pool;
    std::string_view name;
    std::string_view parent;
    std::size_t budget = kNoBudget;
};

constexpr auto kStandardPools = std::to_array<StandardPool>({
    {&pools::cpu, "cpu", "", 1500_MB},
    {&pools::rendering, "rendering", "cpu", 300_MB},
    {&pools::animation, "animation", "cpu", 200_MB},
    {&pools::audio, "audio", "cpu", 200_MB},
    {&pools::streaming, "streaming", "cpu", 160_MB},
    {&pools::gameplay, "gameplay", "cpu", 160_MB},
    {&pools::ai, "ai", "cpu", 140_MB},
    {&pools::resources, "resources", "cpu", 100_MB},
    {&pools::physics, "physics", "cpu", 100_MB},
    {&pools::archives, "archives", "cpu", 64_MB},
    {&pools::ui, "ui", "cpu", 55_MB},
    {&pools::world, "world", "cpu"},
    {&pools::jobs, "jobs", "cpu"},
    {&pools::scripts, "scripts", "cpu"},
    {&pools::scratch, "scratch", "cpu"},
    {&pools::trace, "trace", "cpu"},
    {&pools::gpu, "gpu", "", 3000_MB},
    {&pools::gpu_textures, "gpu_textures", "gpu", 700_MB},
    {&pools::gpu_layered_materials, "gpu_layered_materials", "gpu", 350_MB},
    {&pools::gpu_masks, "gpu_masks", "gpu_layered_materials"},
    {&pools::gpu_render_targets, "gpu_render_targets", "gpu", 640_MB},
    {&pools::gpu_meshes, "gpu_meshes", "gpu", 700_MB},
    {&pools::gpu_ray_tracing, "gpu_ray_tracing", "gpu", 300_MB},
});

constexpr std::size_t kKindPoolCount = kPoolsWithKinds.size() * kContentKinds.size();

constexpr std::uint32_t index_of(std::string_view name) {
    if (name.empty()) return kNoParent;
    return static_cast<std::uint32_t>(std::ranges::find(kStandardPools, name, &StandardPool::name) -
                                      kStandardPools.begin());
}

constexpr PoolSlot slot_of(std::string_view name) { return PoolSlot{index_of(name)}; }

[[clang::no_destroy]] constinit std::array<Pool, kKindPoolCount> kind_pools =
    []<std::size_t... Index>(std::index_sequence<Index...>) {
        return std::array<Pool, kKindPoolCount>{Pool{PoolSlot{kStandardPools.size() + Index}}...};
    }(std::make_index_sequence<kKindPoolCount>{});

constexpr std::array<char, kLongestPoolName + 1> join(std::initializer_list<std::string_view> pieces) {
    std::array<char, kLongestPoolName + 1> name{};
    char* end = name.data();
    for (const std::string_view piece : pieces) end = std::ranges::copy(piece, end).out;
    return name;
}

constexpr Account standard_account(std::size_t slot) {
    if (slot < kStandardPools.size()) {
        const StandardPool& entry = kStandardPools[slot];
        return {
            .pool = entry.pool, .name = join({entry.name}), .parent = index_of(entry.parent), .budget = entry.budget};
    }
    const std::size_t index = slot - kStandardPools.size();
    if (index >= kKindPoolCount) return {};
    const std::string_view parent = kPoolsWithKinds[index / kContentKinds.size()];
    return {.pool = &kind_pools[index],
            .name = join({parent, ".", kContentKinds[index % kContentKinds.size()]}),
            .parent = index_of(parent)};
}

Pool& kind_pool(const Pool& parent, ContentKind kind) {
    const auto row = std::ranges::find(kPoolsWithKinds, parent.name()) - kPoolsWithKinds.begin();
    return kind_pools[static_cast<std::size_t>(row) * kContentKinds.size() + std::to_underlying(kind)];
}

}  // namespace

constinit std::array<Account, kMostPools> detail::accounts = []<std::size_t... Slot>(std::index_sequence<Slot...>) {
    return std::array<Account, kMostPools>{standard_account(Slot)...};
}(std::make_index_sequence<kStandardPools.size() + kKindPoolCount>{});

constinit std::uint32_t detail::slots_touched = kStandardPools.size() + kKindPoolCount;

namespace pools {

[[clang::no_destroy]] constinit Pool cpu{slot_of("cpu")}, rendering{slot_of("rendering")},
    animation{slot_of("animation")}, audio{slot_of("audio")}, streaming{slot_of("streaming")},
    gameplay{slot_of("gameplay")}, ai{slot_of("ai")}, resources{slot_of("resources")}, physics{slot_of("physics")},
    archives{slot_of("archives")}, ui{slot_of("ui")}, jobs{slot_of("jobs")}, scripts{slot_of("scripts")},
    scratch{slot_of("scratch")}, trace{slot_of("trace")}, world{slot_of("world")};

[[clang::no_destroy]] constinit Pool gpu{slot_of("gpu")}, gpu_textures{slot_of("gpu_textures")},
    gpu_layered_materials{slot_of("gpu_layered_materials")}, gpu_masks{slot_of("gpu_masks")},
    gpu_render_targets{slot_of("gpu_render_targets")}, gpu_meshes{slot_of("gpu_meshes")},
    gpu_ray_tracing{slot_of("gpu_ray_tracing")};

Pool& gpu_textures_of(ContentKind kind) { return kind_pool(gpu_textures, kind); }
Pool& gpu_meshes_of(ContentKind kind) { return kind_pool(gpu_meshes, kind); }
Pool& gpu_masks_of(ContentKind kind) { return kind_pool(gpu_masks, kind); }

}  // namespace pools

Pool* find_pool(std::string_view name) {
    const std::scoped_lock lock{registry_mutex};
    for (const Account& account : accounts) {
        if (account.pool && name == account.name.data()) return account.pool;
    }
    return nullptr;
}

Result<> set_budget(std::string_view pool_name, std::size_t bytes) {
    if (Pool* pool = find_pool(pool_name)) {
        pool->set_budget(bytes);
        return {};
    }
    Text<320> known;
    for (const StandardPool& entry : kStandardPools) {
        if (entry.budget == kNoBudget) continue;
        known.append(known.view().empty() ? "" : ", ");
        known.append(entry.name);
    }
    return fail(ErrorCode::not_found, "no memory pool is named '", pool_name, "'; those with budgets are ", known);
}

}  // namespace sprawl::memory
