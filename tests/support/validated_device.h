#pragma once

// Gives a test program one scheduler and one Vulkan device, under the validation layer. Any message fails the test that
// was running. Derive from DeviceTest, and mark the folder ONE_PROCESS.

#include <sprawl/gpu/device.h>
#include <sprawl/jobs/scheduler.h>

#include <gtest/gtest.h>

#include <optional>
#include <stdexcept>

namespace sprawl::test {

/// Fails the test with the error's message.
template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error{result.error().message.c_str()};
    return *std::move(result);
}

class DeviceEnvironment : public testing::Environment {
public:
    void SetUp() override {
        scheduler.emplace(2);
        device = must(gpu::Device::create({.validate = true, .ray_tracing = true}));
    }
    void TearDown() override {
        const std::uint32_t before = gpu::validation_message_count();
        device.reset();
        scheduler.reset();
        EXPECT_EQ(gpu::validation_message_count(), before) << "something outlived the device";
    }

    std::optional<jobs::Scheduler> scheduler;
    Unique<gpu::Device> device;
};

inline auto* const device_environment =
    static_cast<DeviceEnvironment*>(testing::AddGlobalTestEnvironment(new DeviceEnvironment));

inline gpu::Device& device() { return *device_environment->device; }
inline void wait_for(const jobs::Counter& counter) { jobs::Scheduler::current().run_until(counter); }

class DeviceTest : public testing::Test {
public:
    ~DeviceTest() override { EXPECT_EQ(gpu::validation_message_count(), messages_before_); }

private:
    std::uint32_t messages_before_ = gpu::validation_message_count();
};

}  // namespace sprawl::test
