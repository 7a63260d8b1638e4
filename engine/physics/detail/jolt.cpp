#include <sprawl/memory/allocators/tlsf.h>
#include <sprawl/memory/pools.h>
#include <sprawl/physics/detail/jolt.h>
#include <sprawl/trace/log.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/RegisterTypes.h>

#include <cstdarg>
#include <cstdio>

namespace sprawl::physics::detail {
namespace {

constexpr std::size_t kLargestSmallBlock = 512;

constinit thread_local bool is_in_step = false;

class JoltMemory {
public:
    void* allocate(std::size_t size, std::size_t alignment) {
        if (is_in_step && size > kLargestSmallBlock) {
            if (const Result<void*> block = step_pool_.try_allocate(size, alignment)) return *block;
        }
        return memory::pools::physics.allocate(size, alignment);
    }

    void free(void* block) {
        const bool is_of_step = std::uintptr_t(block) - std::uintptr_t(bytes_) < sizeof bytes_;
        (is_of_step ? step_pool_ : memory::pools::physics).free(block);
    }

private:
    alignas(64) static inline std::byte bytes_[4_MiB];
    memory::TlsfAllocator heap_{bytes_};
    memory::Pool step_pool_{"physics.step", memory::pools::physics, memory::kNoBudget, heap_};
};

JoltMemory& jolt_memory() {
    [[clang::no_destroy]] static JoltMemory memory;  // A shape may be dropped as the program ends.
    return memory;
}

void hook_memory() {
    JPH::Allocate = [](std::size_t size) { return jolt_memory().allocate(size, memory::kDefaultAlignment); };
    JPH::AlignedAllocate = [](std::size_t size, std::size_t to) { return jolt_memory().allocate(size, to); };
    JPH::Free = JPH::AlignedFree = [](void* block) { jolt_memory().free(block); };
    JPH::Reallocate = [](void* block, std::size_t old_size, std::size_t size) {
        void* const moved = JPH::Allocate(size);
        if (block != nullptr) std::memcpy(moved, block, std::min(old_size, size));
        JPH::Free(block);
        return moved;
    };
}

[[gnu::format(printf, 1, 2)]] void log_line(const char* format, ...) {
    std::array<char, 512> line{};
    std::va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(line.data(), line.size(), format, arguments);
    va_end(arguments);
    trace::warn("Jolt: ", std::string_view{line.data()});
}

struct Registration {
    Registration() {
        hook_memory();
        JPH::Trace = log_line;
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
    ~Registration() {
        JPH::UnregisterTypes();
        delete std::exchange(JPH::Factory::sInstance, nullptr);
    }
};

}  // namespace

void start_jolt() { static const Registration registration; }

StepMemory::StepMemory() : was_in_step_{std::exchange(is_in_step, true)} {}
StepMemory::~StepMemory() { is_in_step = was_in_step_; }

}  // namespace sprawl::physics::detail
