#include "fixtures.h"

#include <sprawl/jobs/builder.h>
#include <sprawl/jobs/script_group.h>

#include <gtest/gtest.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

namespace sprawl::resource {
namespace {

using namespace fixtures;

const std::vector<std::string> kContents = noise(100, 3000);

bool loads_every_part(Loader& loader) {
    const std::vector<Token<SharedBytes>> tokens = request_all(loader, std::views::iota(0u, 100u));
    return std::ranges::equal(tokens, kContents, holds);
}

class Loading : public testing::TestWithParam<ReadMethod> {
protected:
    std::optional<jobs::Scheduler> scheduler{4};
    test::TemporaryFolder folder;
    std::string path = write_world(folder, kContents);
    Unique<Loader> loader = Loader::open(path, GetParam()).value();
    std::atomic<int> decoded = 0;
};

TEST_P(Loading, GivesEveryPartAsItWasWritten) { EXPECT_TRUE(loads_every_part(*loader)); }

TEST_P(Loading, RequestsForOnePartShareOneLoad) {
    std::vector<Token<SharedBytes>> tokens(200);
    jobs::Builder chain;
    chain.parallel_for("request", tokens.size(),
                       [&](std::size_t index) { tokens[index] = loader->request(mesh(3), Bytes{&decoded}); });
    scheduler->run_until(chain.finish());
    for (const auto& token : tokens) EXPECT_EQ(&*finished(token), &*finished(tokens[0]));
    EXPECT_EQ(decoded, 1);

    const auto other_type =
        loader->request(mesh(3), [](PartName, const SharedBytes& raw) -> Result<std::size_t> { return raw.size(); });
    EXPECT_EQ(*finished(other_type), tokens[0]->size());
}

TEST_P(Loading, AJobContinuesFromTheCounter) {
    const Token<SharedBytes> token = loader->request(mesh(0), Bytes{});
    LoadState seen = LoadState::loading;
    jobs::Builder chain{jobs::Priority::background};
    chain.wait_for(token.ready());
    chain.add("use", [&] { seen = token.state(); });
    scheduler->run_until(chain.finish());
    EXPECT_EQ(seen, LoadState::loaded);
}

jobs::Script<std::size_t> measure(Loader& loader, PartName name) {
    const Shared<SharedBytes> bytes = SPRAWL_CO_TRY(co_await loader.request(name, Bytes{}));
    co_return bytes->size();
}

TEST_P(Loading, AScriptAwaitsTheValueOrTheReason) {
    jobs::ScriptClock clock;
    jobs::ScriptGroup group{clock};
    const auto present = group.start(measure(*loader, mesh(5))), absent = group.start(measure(*loader, mesh(100)));
    scheduler->run_until(present.ready(), jobs::Priority::background);
    scheduler->run_until(absent.ready(), jobs::Priority::background);
    EXPECT_EQ(present.result().value(), kContents[5].size());
    EXPECT_EQ(absent.result().error().code, ErrorCode::not_found);
}

TEST_P(Loading, AHandleKeepsTheResourceAlive) {
    Shared<SharedBytes> handle = finished(loader->request(mesh(1), Bytes{&decoded})).handle();
    EXPECT_EQ(&*loader->request(mesh(1), Bytes{&decoded}), handle.get());
    EXPECT_EQ(decoded, 1);
    handle.reset();
    finished(loader->request(mesh(1), Bytes{&decoded}));
    EXPECT_EQ(decoded, 2);
}

TEST_P(Loading, DroppingTheLastTokenUnloads) {
    const auto watched = [](PartName, const SharedBytes&) -> Result<std::shared_ptr<int>> {
        return std::make_shared<int>();
    };
    auto token = loader->request(mesh(1), watched);
    const std::weak_ptr<int> resource = *finished(token);
    auto copy = std::exchange(token, {});
    EXPECT_FALSE(resource.expired());
    copy = {};
    EXPECT_TRUE(resource.expired());
}

TEST_P(Loading, DroppingTheLastTokenCancels) {
    loader->simulate({.seek_milliseconds = 1e9});
    const jobs::Counter ready = loader->request(mesh(1), Bytes{&decoded}).ready();
    loader.reset();
    scheduler->run_until(ready);
    EXPECT_EQ(decoded, 0);
}

TEST_P(Loading, DropsRaceSafelyWithRequests) {
    const std::size_t before = memory::pools::resources.used();
    jobs::Builder chain;
    chain.parallel_for("churn", 20'000, [&](std::size_t index) {
        const auto token = loader->request(mesh(index % 2), Bytes{}, Priority(index % 3));
        if (token.state() == LoadState::loaded)
            EXPECT_EQ(token->size(), loader->table().find(mesh(index % 2))->raw_bytes);
        EXPECT_NE(token.state(), LoadState::failed);
    });
    scheduler->run_until(chain.finish());
    EXPECT_TRUE(loads_every_part(*loader));
    loader.reset();
    scheduler.reset();
    EXPECT_EQ(memory::pools::resources.used(), before);
}

TEST_P(Loading, ClosingFailsWhatHasNotBeenRead) {
    loader->simulate({.seek_milliseconds = 1e9});
    const Token<SharedBytes> token = loader->request(mesh(1), Bytes{});
    EXPECT_EQ(token.state(), LoadState::loading);
    loader.reset();
    EXPECT_EQ(finished(token).error().code, ErrorCode::cancelled);
}

TEST_P(Loading, FailuresNameTheFileAndThePart) {
    damage(path, *loader->table().find(mesh(2)));
    const auto expect_error = [&](const auto& token, ErrorCode code, const std::string& start) {
        ASSERT_EQ(finished(token).state(), LoadState::failed);
        EXPECT_EQ(token.error().code, code);
        EXPECT_TRUE(token.error().message.view().starts_with(path + start)) << token.error().message.c_str();
    };
    expect_error(loader->request(mesh(2), Bytes{}), ErrorCode::bad_input, ": mesh/2: ");
    expect_error(loader->request(mesh(9999), Bytes{}), ErrorCode::not_found, ": mesh/9999: ");
    const auto fussy = [](PartName, const SharedBytes&) -> Result<int> {
        return fail(ErrorCode::unsupported, "too new");
    };
    expect_error(loader->request(mesh(1), fussy), ErrorCode::unsupported, ": mesh/1: too new");

    std::filesystem::resize_file(path, loader->table().find(mesh(4))->offset + 1);
    expect_error(loader->request(mesh(4), Bytes{}), ErrorCode::io, ": mesh/4: cannot read");
}

TEST_P(Loading, SimulatedErrorsRepeatHoweverReadsAreMerged) {
    const auto failures = [&](bool one_at_a_time) {
        const Unique<Loader> fresh = Loader::open(path, GetParam()).value();
        fresh->simulate({.error_share = 0.3});
        std::vector<Token<SharedBytes>> tokens;
        for (std::uint32_t index = 0; index < kContents.size(); ++index) {
            tokens.push_back(fresh->request(mesh(index), Bytes{}));
            if (one_at_a_time) finished(tokens.back());
        }
        std::vector<bool> failed;
        for (const auto& token : tokens) failed.push_back(finished(token).state() == LoadState::failed);
        return failed;
    };
    const std::vector<bool> failed = failures(true);
    EXPECT_EQ(failed, failures(false));
    EXPECT_NEAR(double(std::ranges::count(failed, true)) / double(failed.size()), 0.3, 0.12);
}

TEST_P(Loading, RefusesWhatIsNoWorld) {
    const std::string whole = test::read_file(path);
    for (const std::string& bad :
         {folder / "missing", folder.path().string(), folder.write("empty", ""),
          folder.write("text", std::string(200, 'x')), folder.write("cut", whole.substr(0, whole.size() - 1))}) {
        const Result<Unique<Loader>> opened = Loader::open(bad, GetParam());
        ASSERT_FALSE(opened) << bad;
        EXPECT_TRUE(opened.error().message.view().starts_with(bad + ": ")) << opened.error().message.c_str();
    }
}

INSTANTIATE_TEST_SUITE_P(Methods, Loading, testing::Values(ReadMethod::io_uring, ReadMethod::thread),
                         [](const auto& method) { return method.param == ReadMethod::thread ? "thread" : "io_uring"; });

/// Forbids one system call to this process, as a container may, then loads a world.
bool loads_without(std::uint32_t system_call, std::optional<ReadMethod> expected) {
    sock_filter steps[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                           BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, system_call, 0, 1),
                           BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
                           BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
    const sock_fprog filter{std::size(steps), steps};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0)
        return false;
    const jobs::Scheduler scheduler{2};
    const test::TemporaryFolder folder;
    const Unique<Loader> loader = Loader::open(write_world(folder, kContents)).value();
    return loader->method() == expected.value_or(loader->method()) && loads_every_part(*loader);
}

TEST(LoadingDeathTest, ReadsWhereIoUringIsForbidden) {
    EXPECT_EXIT(_exit(!loads_without(SYS_io_uring_setup, ReadMethod::thread)), testing::ExitedWithCode(0), "");
    EXPECT_EXIT(_exit(!loads_without(SYS_io_uring_enter, std::nullopt)), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace sprawl::resource
