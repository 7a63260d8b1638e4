#pragma once

#include <sprawl/jobs/builder.h>
#include <sprawl/jobs/scheduler.h>

#include <gtest/gtest.h>

namespace sprawl::jobs {

/// Runs a test at 1, 2 and 16 workers, and checks that it leaves no job, counter or script behind.
class WithWorkers : public testing::TestWithParam<unsigned> {
protected:
    WithWorkers() { scheduler->flag_jobs_longer_than({}); }

    void TearDown() override {
        scheduler.reset();
        EXPECT_EQ(memory::pools::jobs.used(), 0u);
        EXPECT_EQ(memory::pools::scripts.used(), 0u);
    }

    void run(Builder& chain) { scheduler->run_until(chain.finish()); }

    std::optional<Scheduler> scheduler{GetParam()};
};

#define SPRAWL_AT_EACH_WORKER_COUNT(Suite) \
    INSTANTIATE_TEST_SUITE_P(Workers, Suite, testing::Values(1u, 2u, 16u), testing::PrintToStringParamName())

}  // namespace sprawl::jobs
