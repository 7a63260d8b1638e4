// Two resource types of our own: a sign, and the slogan that it depends on. A script awaits three signs.

#include "tiny_world.h"

#include <sprawl/jobs/scheduler.h>
#include <sprawl/jobs/script_group.h>
#include <sprawl/resource/loader.h>

#include <print>

using namespace sprawl;
using format::PartKind;

struct DecodeSlogan {
    Result<std::string> operator()(format::PartName, const memory::SharedBytes& raw) const {
        return std::string{reinterpret_cast<const char*>(raw.data()), raw.size()};
    }
};

struct Sign {
    resource::Token<std::string> slogan;  // Loaded whenever the sign is, and kept for as long.
};

/// A sign's part holds one digit: the number of its slogan.
struct DecodeSign {
    Result<Sign> operator()(format::PartName, const memory::SharedBytes& raw, resource::Dependencies& needs) const {
        if (raw.size() != 1) return fail(ErrorCode::bad_input, "a sign takes one byte");
        const std::uint32_t number = std::to_integer<std::uint32_t>(raw.data()[0]) - '0';
        return Sign{needs.request({PartKind::texture, number}, DecodeSlogan{})};
    }
};

jobs::Script<> read_signs(resource::Loader& loader) {
    for (std::uint32_t index = 0; index < 3; ++index) {
        const Result<Shared<Sign>> sign = co_await loader.request({PartKind::mesh, index}, DecodeSign{});
        std::println("{}", sign ? *(*sign)->slogan : sign.error().message.view().substr(loader.path().size() + 2));
    }
    co_return {};
}

int main(int, char** arguments) {
    const std::string path = std::string{arguments[0]} + ".world";
    write_tiny_world(path, {{{PartKind::mesh, 0}, "1"},
                            {{PartKind::mesh, 1}, "0"},
                            {{PartKind::mesh, 2}, "7"},
                            {{PartKind::texture, 0}, "Noodles all night"},
                            {{PartKind::texture, 1}, "No parking"}});

    jobs::Scheduler scheduler;
    const Unique<resource::Loader> loader = resource::Loader::open(path).value();
    jobs::ScriptClock clock;
    jobs::ScriptGroup scripts{clock};
    scheduler.run_until(scripts.start(read_signs(*loader)).ready(), jobs::Priority::background);
}
