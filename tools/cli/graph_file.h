#pragma once

#include "options.h"

#include <sprawl/app/engine.h>
#include <sprawl/cook/output_file.h>

namespace sprawl::cli {

/// Where `--graph` goes, if it was given. It is made before the work, so that a bad path costs nothing.
class GraphFile {
public:
    static inline const OptionSpec kOption{"--graph", "FILE", "Write the last frame's render graph for Graphviz"};

    [[nodiscard]] static Result<GraphFile> create(const std::optional<std::string>& path) {
        GraphFile made;
        if (path) made.file_.emplace(SPRAWL_TRY(cook::OutputFile::create(*path)));
        return made;
    }

    [[nodiscard]] Result<> write(const app::Engine& engine) const {
        if (!file_) return {};
        const String text = to_graphviz(engine.renderer()->layout());
        SPRAWL_TRY(file_->file().write(0, std::as_bytes(std::span{text.data(), text.size()})));
        return file_->commit();
    }

private:
    std::optional<cook::OutputFile> file_;
};

}  // namespace sprawl::cli
