#include "command.h"
#include "progress_bar.h"

#include <sprawl/cook/verify.h>

#include <format>

namespace sprawl::cli {
namespace {

class VerifyCommand final : public Command {
public:
    void declare(Options& options) override { options.world(world_); }

    Result<> run(Output& output) override {
        output.json["ok"] = false;
        const cook::WorldFile world = SPRAWL_TRY(cook::WorldFile::open(world_));
        const std::vector<cook::Damage> damage = SPRAWL_TRY(cook::verify(world, ProgressBar{}.callback()));
        const std::size_t parts = world.table().parts.size();

        output.json = {
            {"ok", damage.empty()}, {"bytes", world.header().file_bytes}, {"parts", parts}, {"damaged", Json::array()}};
        std::string names;
        for (const auto& [part, reason] : damage) {
            output.json["damaged"].push_back({{"part", part}, {"reason", reason}});
            output.text += std::format("{}: {}\n", part, reason);
        }
        for (const cook::Damage& found : damage | std::views::take(kPartsInMessage)) names += ", " + found.part;
        if (!damage.empty()) {
            return fail(ErrorCode::bad_input, world_, ": ", damage.size(), " of ", parts,
                        " parts damaged: ", names.substr(2), damage.size() > kPartsInMessage ? " and more" : "");
        }
        output.text = std::format("{}: all {} parts are sound\n", world_, parts);
        return {};
    }

private:
    static constexpr std::size_t kPartsInMessage = 10;

    std::string world_;
};

}  // namespace

std::unique_ptr<Command> make_verify_command() { return std::make_unique<VerifyCommand>(); }

}  // namespace sprawl::cli
