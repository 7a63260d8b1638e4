#pragma once

#include "options.h"
#include "text_file.h"

#include <sprawl/ui/fonts.h>

namespace sprawl::cli {

class FontOption {
public:
    void declare(Options& options) {
        options.custom({"--font", "FILE", "A .ttf or .otf for what the built-in font lacks", Occurs::any_number},
                       [this](std::string_view path) {
                           paths_.emplace_back(path);
                           return Result<>{};
                       });
    }

    [[nodiscard]] bool is_given() const { return !paths_.empty(); }

    /// The standard ones, and then the user's.
    [[nodiscard]] Result<ui::Fonts> load() const {
        ui::Fonts fonts = ui::Fonts::standard();
        for (const std::string& path : paths_) {
            const std::string file = SPRAWL_TRY(read_text_file(path, 128_MB));
            SPRAWL_TRY(cook::in(fonts.add(std::as_bytes(std::span{file})), path));
        }
        return fonts;
    }

private:
    std::vector<std::string> paths_;
};

}  // namespace sprawl::cli
