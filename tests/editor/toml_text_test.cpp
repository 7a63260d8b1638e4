#include <sprawl/editor/detail/toml/toml_text.h>
#include <sprawl/editor/detail/toml/values.h>

#include <gtest/gtest.h>

namespace sprawl::editor {
namespace {

std::string after_setting(std::string text, const KeyPath& path, const std::string& value) {
    TomlText file{std::move(text)};
    file.set(path, value);
    return file.text();
}

std::string after_erasing(std::string text, const KeyPath& path) {
    TomlText file{std::move(text)};
    file.erase(path);
    return file.text();
}

TEST(TomlText, WritesOnlyTheItemsOfAListThatDiffer) {
    EXPECT_EQ(after_setting("at = [ 1.0,  # east\n  2, 3 ]  # here\n", {"at"}, "[1, 5, 3]"),
              "at = [ 1.0,  # east\n  5, 3 ]  # here\n");
    EXPECT_EQ(after_setting("quests = [\n  \"a\", # first\n]\n", {"quests"}, R"(["a", "b"])"),
              "quests = [\n  \"a\", \"b\", # first\n]\n");
}

TEST(TomlText, WritesANewKeyAsItsNeighboursAreWritten) {
    EXPECT_EQ(after_setting("[a]\n  x = 1 # one\n\n# b\n[b]\n", {"a", "y"}, "2"),
              "[a]\n  x = 1 # one\n  y = 2\n\n# b\n[b]\n");
    EXPECT_EQ(after_setting("a = { x = 1 }\n", {"a", "b", "y"}, "2"), "a = { x = 1, b.y = 2 }\n");
    EXPECT_EQ(after_setting("a.x = 1\nb.x = 1\n", {"a", "y"}, "2"), "a.x = 1\na.y = 2\nb.x = 1\n");
    EXPECT_EQ(after_setting("[a]\n[a.b.c]\nx = 1\n", {"a", "b", "y"}, "2"), "[a]\n[a.b.c]\nx = 1\n\n[a.b]\ny = 2\n");
    EXPECT_EQ(after_setting("\xef\xbb\xbf[a]\r\nx = 1", {"a", "Body.mass"}, "2"),
              "\xef\xbb\xbf[a]\r\nx = 1\r\n\"Body.mass\" = 2\r\n");
}

TEST(TomlText, ErasingLeavesOtherCommentsAndOneEmptyLine) {
    EXPECT_EQ(after_erasing("[a]\nx = 1\n\n[b]\nx = 1 # gone\n\n[c]\n", {"b"}), "[a]\nx = 1\n\n[c]\n");
    EXPECT_EQ(after_erasing("[a]\n\n# stays\n[b]\n# too\nx = 1\n", {"b"}), "[a]\n\n# stays\n# too\n");
    EXPECT_EQ(after_erasing("a = { x.p = 1, y = 2, x.q = 3 }\n", {"a", "x"}), "a = { y = 2 }\n");
}

TEST(TomlText, AMovedTableKeepsItsComments) {
    TomlText file{"node.a = { x = 1 } # one\n\n# two\n[node.b] # three\nx = 2\n\n[node.b.c]\n"};
    file.move({"node", "b"}, {"prefab", "p", "b"});
    EXPECT_EQ(file.text(), "node.a = { x = 1 } # one\n\n# two\n[prefab.p.b] # three\nx = 2\n\n[prefab.p.b.c]\n");
    file.move({"node", "a"}, {"prefab", "p", "a"});
    EXPECT_TRUE(file.text().starts_with("# one\n") && file.text().ends_with("[prefab.p.a]\nx = 1\n")) << file.text();
}

/// Every way to write a table, and values that look like structure.
constexpr std::string_view kTangle = R"(# comment 0
a.a.v = """
[b.b] \""" "" # no comment""""
a . "b" . w = '}, ]'
b = { a = { v = [{ w = "]" }, [1, 2]], "é.\u00e9".v = 1 }, b.w = 1979-05-27 07:32:00 , c = {} }

# comment 1
[c.a.b]
  v = [ # no comment either
    1, 2,
  ]
# comment 2
[ c ]
b.c.v = '''a\'''
[[c.c.w]]
x = 1
[[c.c.w]]
y.z = 2
[a.c]
w = -1_0)";

using Leaves = std::map<KeyPath, nlohmann::json>;

void add_leaves(const import::authoring::Value& table, const KeyPath& path, Leaves& leaves) {
    for (const import::authoring::Value& value : table.items) {
        KeyPath longer = path;
        longer.push_back(value.key);
        if (value.type == import::authoring::Value::Type::table) {
            add_leaves(value, longer, leaves);
        } else {
            leaves[longer] = nlohmann::json::parse(json_of(value).dump());
        }
    }
}

/// As the parser reads them.
Leaves leaves_in(const std::string& text) {
    const std::filesystem::path name = "test.toml";
    Leaves leaves;
    try {
        add_leaves(import::authoring::parse_toml(text, name), {}, leaves);
    } catch (const import::Refusal& refusal) {
        ADD_FAILURE() << refusal.error.message.view();
    }
    return leaves;
}

/// Takes them out, with keys that start in the table.
Leaves take_leaves(Leaves& leaves, const KeyPath& table) {
    Leaves taken;
    std::erase_if(leaves, [&](const auto& leaf) {
        const auto [rest, end] = std::ranges::mismatch(leaf.first, table);
        return end == table.end() && taken.emplace(KeyPath{rest, leaf.first.end()}, leaf.second).second;
    });
    return taken;
}

void put_leaves(Leaves& leaves, const KeyPath& table, const Leaves& added) {
    for (const auto& [keys, value] : added) {
        KeyPath path = table;
        path.append_range(keys);
        leaves[path] = value;
    }
}

void change_at_random(std::mt19937& random, TomlText& file, Leaves& expected) {
    const auto any_table = [&] {
        KeyPath path(1 + random() % 3);
        for (std::string& part : path) part = std::array{"a", "b", "c", "é.é"}[random() % 4];
        return path;
    };
    const KeyPath table = any_table();
    KeyPath value = table, fresh = random() % 2 == 0 ? table : any_table();
    value.emplace_back(random() % 2 == 0 ? "v" : "w");
    fresh.back() = "new " + std::to_string(random());
    Leaves rest = expected;
    const Leaves inside = take_leaves(rest, table);
    const auto kind = random() % 8;
    if (kind < 4) {
        const Json given =
            std::array{Json(0.25), Json("\"\\\n\x7f #"), Json{1, 2, 3}, Json::array({Json{{"x", 1}}})}[random() % 4];
        file.set(value, toml_of(given).value());
        expected[value] = nlohmann::json::parse(given.dump());
    } else if (kind == 4) {
        const KeyPath gone = random() % 2 == 0 ? table : value;
        file.erase(gone);
        take_leaves(expected, gone);
    } else if (kind == 5) {
        file.add_table(fresh, file.copy(table), table);
        put_leaves(expected, fresh, inside);
    } else if (std::ranges::mismatch(table, fresh).in1 != table.end()) {
        file.move(table, fresh);
        put_leaves(expected = rest, fresh, inside);
    }
}

TEST(TomlText, AnyChangesReadBackAsTheyWereMeantAndKeepTheComments) {
    for (unsigned seed = 0; seed < 150; ++seed) {
        std::mt19937 random{seed};
        TomlText file{std::string{kTangle}};
        Leaves expected = leaves_in(file.text());
        for (int step = 0; step < 12; ++step) {
            const std::string before = file.text();
            change_at_random(random, file, expected);
            ASSERT_EQ(leaves_in(file.text()), expected) << before << "\n---- became ----\n" << file.text();
        }
        for (const char* comment : {"# comment 0\n", "# comment 1\n", "# comment 2\n"})
            ASSERT_TRUE(file.text().contains(comment)) << file.text();
    }
}

}  // namespace
}  // namespace sprawl::editor
