#include "stage.h"
#include "support/temporary_folder.h"

#include <sprawl/entity/save_files.h>

#include <sys/resource.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <csignal>

namespace sprawl::entity::test {
namespace {

struct Hero {
    bool is_driving = false;
    std::int16_t health = 0;
    std::uint32_t coins = 0;
    float fuel = 0;
    WorldPosition home{};
    Text<16> name;
    EntityId friend_id{};
};
void describe(reflection::Description<Hero>& type) {
    type.name("Hero").property("is_driving", &Hero::is_driving).property("health", &Hero::health);
    type.property("coins", &Hero::coins).property("fuel", &Hero::fuel).property("home", &Hero::home);
    type.property("name", &Hero::name).property("friend", &Hero::friend_id);
}

/// Most have gone, one is new, one is wider and one is too narrow.
struct LaterHero {
    double health = 0;
    std::uint8_t coins = 9;
    float stamina = 5;
};
void describe(reflection::Description<LaterHero>& type) {
    type.name("Hero").property("stamina", &LaterHero::stamina).property("health", &LaterHero::health);
    type.property("coins", &LaterHero::coins);
}

const Hero kHero{true, -7, 1000, 0.1f, at(1, -2, 16000), Text<16>{"Ada"}, entity_id("bob")};

struct Saves : testing::Test {
    Saves() { save.put("hero", kHero); }

    template <class T>
    static Result<T> finish(const jobs::Future<T>& future) {
        wait(future.ready());
        return future.result();
    }

    jobs::Scheduler scheduler{1};
    sprawl::test::TemporaryFolder folder;
    SaveFiles files;
    Save save;
};

TEST_F(Saves, ComeBackExactlyAndOutliveChangesToTheirTypes) {
    files.write(folder / "new/folder/a.save", save);
    const Shared<const Save> read = finish(files.read(folder / "new/folder/a.save")).value();
    Hero hero;
    EXPECT_FALSE(read->get("villain", hero));
    EXPECT_TRUE(read->get("hero", hero));
    const auto members = [](const Hero& one) {
        return std::tuple{one.is_driving, one.health, one.coins, one.fuel, one.home, one.name.view(), one.friend_id};
    };
    EXPECT_TRUE(members(hero) == members(kHero));

    LaterHero later;
    read->get("hero", later);
    EXPECT_EQ(std::tuple(later.health, later.coins, later.stamina), std::tuple(-7, 9, 5));
}

TEST_F(Saves, EveryCutAndEveryChangedBitIsRefusedByName) {
    const memory::SharedBytes bytes = save.encode();
    const auto outcome = [&](std::size_t size) { return refusal(Save::decode(bytes.span().first(size), "a.save")); };
    EXPECT_EQ(outcome(0), "a.save: it is empty");
    for (std::size_t size = 1; size < bytes.size(); ++size)
        ASSERT_TRUE(outcome(size).starts_with("a.save: it is cut short"));
    for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
        bytes.data()[bit / 8] ^= std::byte(1 << bit % 8);
        const char* expected = bit < 64    ? "a.save: it is not a Sprawl save"
                               : bit < 96  ? "a.save: it is a save of version"
                               : bit < 128 ? "a.save: it is"
                                           : "a.save: it is damaged";
        ASSERT_TRUE(outcome(bytes.size()).starts_with(expected)) << bit;
        bytes.data()[bit / 8] ^= std::byte(1 << bit % 8);
    }
}

TEST_F(Saves, NonsenseUnderAGoodChecksumIsReadOrRefused) {
    std::mt19937 random{1};
    int refused = 0;
    for (int round = 0; round < 2000; ++round) {
        const memory::SharedBytes bytes = save.encode();
        const std::size_t checked = bytes.size() - 8;
        bytes.data()[16 + random() % (checked - 16)] = std::byte(random());
        const std::uint64_t checksum = XXH3_64bits(bytes.data(), checked);
        std::memcpy(bytes.data() + checked, &checksum, sizeof checksum);
        const Result<Save> read = Save::decode(bytes.span(), "a.save");
        ASSERT_TRUE(read ? read->encode().size() <= bytes.size() : refusal(read).starts_with("a.save: "));
        refused += !read;
    }
    EXPECT_GT(refused, 200);
}

TEST_F(Saves, AWriteThatFailsHalfWayLeavesTheOldFileAndNothingElse) {
    const std::string path = folder.write("a.save", "old");
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tiny{50, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tiny);
    const Result<> written = finish(files.write(path, save));
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);

    EXPECT_EQ(refusal(written), path + ": cannot write: File too large");
    EXPECT_EQ(sprawl::test::read_file(path), "old");
    EXPECT_EQ(folder.names(), std::vector<std::string>{"a.save"});
}

TEST_F(Saves, WhatIsMissingOrTooLargeOrNoFileIsNamed) {
    EXPECT_EQ(finish(files.read(folder / "none")).error().code, ErrorCode::not_found);
    EXPECT_TRUE(refusal(finish(files.read(folder / ""))).ends_with("not a file"));
    EXPECT_TRUE(refusal(finish(files.write(folder / "", save))).ends_with("not a file"));
    std::filesystem::resize_file(folder.write("huge", ""), kMostSaveBytes + 1);
    EXPECT_EQ(refusal(finish(files.read(folder / "huge"))), folder / "huge: it is past the limit of 32 MB for a save");
}

}  // namespace
}  // namespace sprawl::entity::test
