#pragma once

#include "support/temporary_folder.h"

#include <sprawl/editor/detail/workspace.h>
#include <sprawl/remote/detail/hub.h>

#include <gtest/gtest.h>

#include <future>

#define EXPECT_HOLDS(text, words) \
    EXPECT_PRED2([](const std::string& whole, const std::string& part) { return whole.contains(part); }, text, words)

namespace sprawl::editor {

/// The example world in a folder of its own, open for editing.
class EditorTest : public testing::Test {
protected:
    EditorTest() {
        fs::copy(SPRAWL_EXAMPLE_WORLD, home_, fs::copy_options::recursive);
        EXPECT_EQ(reopen(), "");
    }

    ~EditorTest() override { hub_.stop(); }

    /// As after a crash: nothing is told that it ends. Gives the error, if there is one.
    std::string reopen(const fs::path& folder = {}) {
        workspace_.reset();
        project_.reset();
        Result<Project> project = Project::open(home_ / "world.toml", folder);
        if (!project) return std::string{project.error().message.view()};
        Result<std::unique_ptr<Document>> document = Document::open(project_.emplace(*std::move(project)));
        if (!document) return std::string{document.error().message.view()};
        workspace_.emplace(*project_, *std::move(document)).add_methods(methods_);
        return "";
    }

    Json call(std::string_view method, std::string_view parameters = "{}") {
        const Json answer = answer_to(method, parameters);
        EXPECT_FALSE(answer.contains("error")) << answer;
        return answer.value("result", Json{});
    }

    /// Expects that the call fails and changes nothing.
    std::string refusal_of(std::string_view method, std::string_view parameters = "{}") {
        const std::string before = text();
        const Json answer = answer_to(method, parameters);
        EXPECT_EQ(text(), before);
        return answer.contains("error") ? answer["error"]["message"] : "it did not fail";
    }

    Json answer_to(std::string_view method, std::string_view parameters) {
        struct Caller final : remote::detail::Peer {
            void post(remote::detail::Letter letter) override { answer.set_value(std::move(letter.message)); }
            bool takes_notifications() const override { return false; }
            std::promise<Json> answer;
        };
        const auto caller = std::make_shared<Caller>();
        hub_.take(Json{{"jsonrpc", "2.0"}, {"id", 1}, {"method", method}, {"params", Json::parse(parameters)}}.dump(),
                  caller);
        hub_.serve(std::chrono::hours{1});
        return caller->answer.get_future().get();
    }

    std::string on_disk(std::string_view name = "world.toml") const { return test::read_file(home_ / name); }
    void write(std::string_view name, std::string_view bytes) const {
        std::ofstream{home_ / name, std::ios::binary} << bytes;
    }
    std::string text(std::string_view name = "world.toml") { return document().files().at(home_ / name).text; }
    Document& document() { return workspace_->document(); }

    test::TemporaryFolder outside_;
    const fs::path home_ = fs::canonical(outside_.path()) / "project";
    std::optional<Project> project_;
    std::optional<Workspace> workspace_;
    remote::Methods methods_;
    remote::detail::Hub hub_{methods_};
};

}  // namespace sprawl::editor
