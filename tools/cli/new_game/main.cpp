#include "coin.h"
#include "quests.h"

#include <sprawl/jobs/scheduler.h>
#include <sprawl/play/host.h>
#include <sprawl/trace/log.h>

#include <programs_of_game.h>

#include <charconv>
#include <print>
#include <vector>

using namespace sprawl;

Result<> run(const std::vector<std::string_view>& arguments) {
    std::uint32_t frames = 0;
    const bool wants_picture =
        arguments.size() == 4 && arguments[0] == "--frames" && arguments[2] == "--picture" &&
        std::from_chars(arguments[1].begin(), arguments[1].end(), frames).ptr == arguments[1].end();
    if (!arguments.empty() && !wants_picture)
        return fail(ErrorCode::bad_input, "usage: game [--frames N --picture FILE.png]");

    const jobs::Scheduler scheduler;
    const auto host = SPRAWL_TRY(play::Host::open({
        .title = "Coins",
        .game = {.environment = {.hour = 17.5f}},
        .picture = [](render::Settings& settings) { settings.placeholders = {shader::programs_of_game()}; },
    }));
    add_coins(host->engine(), host->game());
    host->game().quests().start("main", main_quest);

    SPRAWL_TRY(wants_picture ? host->take_picture(arguments[3], frames) : host->play());
    std::println("{}", host->game().objective().text.view());
    return {};
}

int main(int count, char** arguments) {
    const Result<> result = run({arguments + 1, arguments + count});
    if (!result) trace::error(result.error().message);
    return result ? 0 : 1;
}
