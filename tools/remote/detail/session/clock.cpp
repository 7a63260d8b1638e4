#include <sprawl/remote/detail/session/state.h>

namespace sprawl::remote::detail {
namespace {

constexpr std::int64_t kMostStepsOfACall = 36'000;

Result<> step(SessionState& state, const Json& given, const Reply& reply) {
    if (!state.is_lock_step) return fail(ErrorCode::unsupported, "the clock runs in real time: call clock.set first");
    const std::uint32_t count = given["count"];
    const auto pictures = std::make_shared<std::vector<Result<Picture>>>();
    std::list<Capture> captures;
    for (const Json& camera : given["capture"]) {
        captures.push_back({SPRAWL_TRY(plan_picture(state, camera, given["layers"])), 0, count - 1,
                            [pictures](Result<Picture> picture) { pictures->push_back(std::move(picture)); }, reply});
    }
    state.captures.splice(state.captures.end(), captures);
    const auto has_ended = [&state, pictures, last = state.step + count, format = given["format"]](const Reply& to) {
        if (state.step < last) return false;
        Json json{{"step", last}, {"player", describe_player(state)}, {"pictures", Json::array()}};
        to.give_later([pictures, format, json = std::move(json)] mutable -> Result<Json> {
            for (const Result<Picture>& picture : *pictures)
                json["pictures"].push_back(
                    SPRAWL_TRY(picture.and_then([&](const Picture& drawn) { return encode(drawn, format); })));
            return std::move(json);
        });
        return true;
    };
    state.add({reply, has_ended, true});
    return {};
}

}  // namespace

void add_clock_methods(Methods& methods, SessionState& state) {
    methods.add({"clock.set",
                 "Chooses between real time and lock-step",
                 {{"lockstep", "Time moves only by clock.step, and a frame waits for its data", Schema::flag()}},
                 "step: how many there have been"},
                [&](const Json& given) {
                    state.is_lock_step = given["lockstep"];
                    state.server->hold();
                    return Json::object({{"step", state.step}});
                });
    methods.add_deferred({"clock.step",
                          "Takes steps of 1/60 s, in lock-step",
                          {{"count", "", Schema::integer(1, kMostStepsOfACall), 1},
                           {"capture", "The cameras that take a picture of the last step",
                            Schema::list(camera_parameter().schema, 0, 16), Json::array()},
                           layers_parameter(),
                           format_parameter()},
                          "step, the player as player.get gives them, and pictures as camera.capture does"},
                         std::bind_front(step, std::ref(state)));
}

}  // namespace sprawl::remote::detail
