#include "fixtures.h"

#include <sprawl/resource/detail/archive.h>

#include <gtest/gtest.h>

#include <latch>

namespace sprawl::resource {
namespace {

using namespace fixtures;

struct Tree {
    [[nodiscard]] int size() const {
        return std::ranges::fold_left(branches, 1, [](int sum, const Token<Tree>& branch) {
            return branch.state() == LoadState::loaded ? sum + branch->size() : -1000;
        });
    }

    std::vector<Token<Tree>> branches;
};

/// A part lists the numbers of the parts that it needs.
struct DecodeTree {
    Result<Tree> operator()(PartName name, const SharedBytes& raw, Dependencies& needs) const {
        if (before) before(name.index);
        Tree tree;
        std::istringstream words{std::string{test::as_text(raw.span())}};
        for (std::uint32_t index = 0; words >> index;) tree.branches.push_back(needs.request(mesh(index), *this));
        if (!words.eof()) return fail(ErrorCode::unsupported, "not a number");
        return tree;
    }

    std::function<void(std::uint32_t)> before;
};

class Needs : public testing::Test {
protected:
    /// Whatever a test did, nothing may be left over, as it would be if tokens held each other.
    ~Needs() override {
        loader.reset();
        scheduler.reset();
        EXPECT_EQ(memory::pools::resources.used(), used_before);
    }

    void open(const std::vector<std::string>& contents, unsigned workers = 4) {
        scheduler.emplace(workers);
        path = write_world(folder, contents);
        loader = Loader::open(path).value();
    }

    Token<Tree> request(std::uint32_t index, Priority priority = Priority::normal) {
        return loader->request(mesh(index), decoder, priority);
    }

    std::string reason(std::uint32_t index) {
        return std::string{finished(request(index)).error().message.view().substr(path.size())};
    }

    std::size_t used_before = memory::pools::resources.used();
    std::optional<jobs::Scheduler> scheduler;
    test::TemporaryFolder folder;
    std::string path;
    Unique<Loader> loader;
    DecodeTree decoder;
};

TEST_F(Needs, AreLoadedFirstAndShared) {
    open({"1 2", "3", "3", ""});
    loader->simulate({.megabytes_per_second = 0.01});
    const Token<Tree> root = request(0);
    ASSERT_EQ(finished(root)->size(), 5);
    EXPECT_EQ(&*root->branches[0]->branches[0], &*root->branches[1]->branches[0]);
    EXPECT_EQ(loader->traffic().parts, 4u);
}

TEST_F(Needs, FailTheirDependentsWithTheFirstCause) {
    open({"3 1 4", "2", "3 x", "", "77"});
    EXPECT_EQ(reason(0), ": mesh/0: needs mesh/2: not a number");
    EXPECT_EQ(reason(4), ": mesh/4: needs mesh/77: there is no such part");
    EXPECT_EQ(finished(request(0)).error().code, ErrorCode::unsupported);
}

TEST_F(Needs, InACycleFail) {
    open({"0", "2", "3", "1", "1"});
    EXPECT_EQ(reason(0), ": mesh/0: it depends on itself through mesh/0");
    // Whichever link is made last closes the cycle.
    const std::string outside = reason(4);
    EXPECT_TRUE(outside == ": mesh/4: needs mesh/1: it depends on itself through mesh/3" ||
                outside == ": mesh/4: needs mesh/2: it depends on itself through mesh/1" ||
                outside == ": mesh/4: needs mesh/3: it depends on itself through mesh/2")
        << outside;
    for (int round = 0; round < 100; ++round) {
        for (const Token<Tree>& token : {request(1), request(2), request(3)}) {
            ASSERT_EQ(finished(token).state(), LoadState::failed);
        }
    }
}

TEST_F(Needs, RequestedAfterTheFileIsClosedFail) {
    open({"1", ""}, 2);
    std::latch decoding{1}, closed{1};
    decoder.before = [&](std::uint32_t) {
        decoding.count_down();
        closed.wait();
    };
    const Token<Tree> root = request(0);
    decoding.wait();
    loader.reset();
    closed.count_down();
    EXPECT_EQ(finished(root).error().code, ErrorCode::cancelled);
}

TEST_F(Needs, SurviveRequestsAndDropsFromManyThreads) {
    // Each part needs the next two, so its tree has a Leonardo number of nodes.
    open({"1 2", "2 3", "3 4", "4 5", "", "", "7", "6 0"});
    constexpr std::array kSizes{15, 9, 5, 3, 1, 1};
    std::atomic<int> loaded = 0;
    const auto churn = [&](std::uint32_t seed) {
        std::minstd_rand random{seed};
        std::array<Token<Tree>, 2> held;
        for (int turn = 0; turn < 1500; ++turn) {
            const std::uint32_t index = random() % 8;
            const Token<Tree>& token = held[random() % 2] = request(index, Priority(random() % 3));
            if (turn % 10 == 0) finished(token);
            const LoadState state = token.state();
            if (state == LoadState::loading) continue;
            ASSERT_EQ(state, index < 6 ? LoadState::loaded : LoadState::failed);
            if (index >= 6) continue;
            ASSERT_EQ(token->size(), kSizes[index]);
            ++loaded;
        }
    };
    {
        const std::jthread one{churn, 1}, two{churn, 2}, three{churn, 3};
    }
    EXPECT_GT(loaded, 200);
}

/// With no reader: the test takes each load from the queue and has it decoded.
class Inheritance : public testing::Test {
protected:
    Inheritance() {
        const std::string path = write_world(folder, {"1", "2", ""});
        file = test::read_file(path);
        archive = std::make_shared<detail::Archive>(String{"test", memory::pools::archives},
                                                    Loader::open(path).value()->table());
    }

    Shared<detail::Entry> request(std::uint32_t index, Priority priority) {
        return archive->find_or_start(detail::Request::of(mesh(index), DecodeTree{}), priority);
    }

    Shared<detail::Load> take() { return archive->queue().take(0, {}).at(0).loads.at(0); }

    void decode(const Shared<detail::Load>& load) {
        const SharedBytes stored = SharedBytes::allocate(memory::pools::archives, file.size());
        std::memcpy(stored.data(), file.data(), file.size());
        archive->decode(load, stored, load->part.offset);
    }

    jobs::Scheduler scheduler{1};
    test::TemporaryFolder folder;
    std::string file;
    Shared<detail::Archive> archive;
};

TEST_F(Inheritance, PriorityPassesDownAtTheRequestAndWhenRaised) {
    const Token<Tree> root{request(0, Priority::low)};
    decode(take());
    const Shared<detail::Load> child = take();
    EXPECT_EQ(child->priority, Priority::low);
    request(0, Priority::normal);
    decode(child);
    const Shared<detail::Load> grandchild = take();
    EXPECT_EQ(grandchild->priority, Priority::normal);
    request(0, Priority::high);
    request(1, Priority::low);
    EXPECT_EQ(grandchild->priority, Priority::high);

    EXPECT_EQ(root.state(), LoadState::loading);
    decode(grandchild);
    EXPECT_EQ(finished(root)->size(), 3);
}

TEST_F(Inheritance, DroppingTheDependentCancelsWhatOnlyItNeeds) {
    Token<Tree> root{request(0, Priority::normal)};
    const jobs::Counter ready = root.ready();
    decode(take());
    decode(take());
    root = {};
    archive->queue().close();
    EXPECT_TRUE(archive->queue().take(0, {}).empty());
    scheduler.run_until(ready);
}

}  // namespace
}  // namespace sprawl::resource
