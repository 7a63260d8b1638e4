#include "support/town.h"

#include <sprawl/jobs/builder.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/resource/loader.h>

#include <gtest/gtest.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

namespace sprawl::resource {
namespace {

using format::PartKind;
using format::PartName;
using memory::SharedBytes;

/// A resource type of the user's own: the part's bytes, and a count of how often it was decoded.
struct Bytes {
    Result<SharedBytes> operator()(PartName, SharedBytes raw) const {
        if (decoded != nullptr) ++*decoded;
        return raw;
    }
    std::atomic<int>* decoded = nullptr;
};

PartName sector(std::uint32_t index) { return {PartKind::sector, index}; }

template <class T>
const Token<T>& finished(const Token<T>& token) {
    jobs::Scheduler::current().run_until(token.ready());
    return token;
}

/// Expects every part to be what the cook's own reader gives.
bool loads_every_part(Loader& loader) {
    const cook::WorldFile reference = cook::WorldFile::open(loader.path()).value();
    std::vector<Token<SharedBytes>> tokens;
    for (const format::Part& part : loader.table().parts) tokens.push_back(loader.request(part.name, Bytes{}));
    return tokens.size() > 64 && std::ranges::equal(tokens, loader.table().parts, [&](auto& token, auto& part) {
               return finished(token).state() == LoadState::loaded &&
                      std::ranges::equal(token->span(), reference.unpack(part.name).value().span());
           });
}

class Loading : public testing::TestWithParam<ReadMethod> {
protected:
    std::optional<jobs::Scheduler> scheduler{4};
    test::TemporaryFolder folder;
    std::string path = test::Town{8}.cook_into(folder);
    Unique<Loader> loader = Loader::open(path, GetParam()).value();
    std::atomic<int> decoded = 0;
};

TEST_P(Loading, GivesEveryPartAsTheCookWroteIt) { EXPECT_TRUE(loads_every_part(*loader)); }

TEST_P(Loading, RequestsForOnePartShareOneLoad) {
    std::vector<Token<SharedBytes>> tokens(200);
    jobs::Builder chain;
    chain.parallel_for("request", tokens.size(),
                       [&](std::size_t index) { tokens[index] = loader->request(sector(3), Bytes{&decoded}); });
    scheduler->run_until(chain.finish());
    for (const auto& token : tokens) EXPECT_EQ(&*finished(token), &*finished(tokens[0]));
    EXPECT_EQ(decoded, 1);

    const auto other_type =
        loader->request(sector(3), [](PartName, const SharedBytes& raw) -> Result<std::size_t> { return raw.size(); });
    EXPECT_EQ(*finished(other_type), tokens[0]->size());
}

TEST_P(Loading, AJobContinuesFromTheCounter) {
    const Token<SharedBytes> token = loader->request(sector(0), Bytes{});
    LoadState seen = LoadState::loading;
    jobs::Builder chain{jobs::Priority::background};
    chain.wait_for(token.ready());
    chain.add("use", [&] { seen = token.state(); });
    scheduler->run_until(chain.finish());
    EXPECT_EQ(seen, LoadState::loaded);
}

TEST_P(Loading, DroppingTheLastTokenUnloads) {
    const auto watched = [](PartName, const SharedBytes&) -> Result<std::shared_ptr<int>> {
        return std::make_shared<int>();
    };
    auto token = loader->request(sector(1), watched);
    const std::weak_ptr<int> resource = *finished(token);
    auto copy = std::exchange(token, {});
    EXPECT_FALSE(resource.expired());
    copy = {};
    EXPECT_TRUE(resource.expired());
}

TEST_P(Loading, DroppingTheLastTokenCancels) {
    loader->simulate({.seek_milliseconds = 1e9});
    const jobs::Counter ready = loader->request(sector(1), Bytes{&decoded}).ready();
    loader.reset();
    scheduler->run_until(ready);
    EXPECT_EQ(decoded, 0);
}

TEST_P(Loading, DropsRaceSafelyWithRequests) {
    const std::size_t before = memory::pools::resources.used();
    jobs::Builder chain;
    chain.parallel_for("churn", 20'000, [&](std::size_t index) {
        const auto token = loader->request(sector(index % 2), Bytes{}, Priority(index % 3));
        if (token.state() == LoadState::loaded)
            EXPECT_EQ(token->size(), loader->table().find(sector(index % 2))->raw_bytes);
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
    const Token<SharedBytes> token = loader->request(sector(1), Bytes{});
    EXPECT_EQ(token.state(), LoadState::loading);
    loader.reset();
    EXPECT_EQ(finished(token).error().code, ErrorCode::cancelled);
}

TEST_P(Loading, FailuresNameTheFileAndThePart) {
    test::damage_part(path, sector(2));
    const auto expect_error = [&](const auto& token, ErrorCode code, const std::string& start) {
        ASSERT_EQ(finished(token).state(), LoadState::failed);
        EXPECT_EQ(token.error().code, code);
        EXPECT_TRUE(token.error().message.view().starts_with(path + start)) << token.error().message.c_str();
    };
    expect_error(loader->request(sector(2), Bytes{}), ErrorCode::bad_input, ": sector/2: ");
    expect_error(loader->request(sector(9999), Bytes{}), ErrorCode::not_found, ": sector/9999: ");
    const auto fussy = [](PartName, const SharedBytes&) -> Result<int> {
        return fail(ErrorCode::unsupported, "too new");
    };
    expect_error(loader->request(sector(1), fussy), ErrorCode::unsupported, ": sector/1: too new");

    std::filesystem::resize_file(path, loader->table().find(sector(4))->offset + 1);
    expect_error(loader->request(sector(4), Bytes{}), ErrorCode::io, ": sector/4: cannot read");
}

TEST_P(Loading, SimulatedErrorsRepeat) {
    const auto failures = [&] {
        const Unique<Loader> fresh = Loader::open(path, GetParam()).value();
        fresh->simulate({.error_share = 0.3});
        std::vector<bool> failed;
        for (const format::Part& part : fresh->table().parts) {
            failed.push_back(finished(fresh->request(part.name, Bytes{})).state() == LoadState::failed);
        }
        return failed;
    };
    const std::vector<bool> failed = failures();
    EXPECT_EQ(failed, failures());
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
    const Unique<Loader> loader = Loader::open(test::Town{8}.cook_into(folder)).value();
    return loader->method() == expected.value_or(loader->method()) && loads_every_part(*loader);
}

TEST(LoadingDeathTest, ReadsWhereIoUringIsForbidden) {
    EXPECT_EXIT(_exit(!loads_without(SYS_io_uring_setup, ReadMethod::thread)), testing::ExitedWithCode(0), "");
    EXPECT_EXIT(_exit(!loads_without(SYS_io_uring_enter, std::nullopt)), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace sprawl::resource
