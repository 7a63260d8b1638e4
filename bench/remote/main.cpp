// Frames of the game at 60 Hz with no renderer, with and without a client that subscribes to all and reads nothing.
#include <sprawl/city/builder.h>
#include <sprawl/city/generator.h>
#include <sprawl/cook/cook.h>
#include <sprawl/import/style_file.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/remote/session.h>

#include <arpa/inet.h>
#include <unistd.h>

#include <cstdio>
#include <format>

namespace {

using namespace sprawl;
using Clock = std::chrono::steady_clock;

constexpr int kRounds = 6, kFramesToStall = 180, kTimedFrames = 300;

template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error{result.error().message.c_str()};
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}

class StalledClient {
public:
    StalledClient(const std::string& url, const remote::Methods& methods) {
        const auto port = std::uint16_t(std::stoi(url.substr(url.rfind(':') + 1)));
        const sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
        if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
            throw std::runtime_error{"cannot connect"};
        put(
            std::format("GET /rpc{} HTTP/1.1\r\nHost: 127.0.0.1:{}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                        "Sec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==\r\nSec-WebSocket-Version: 13\r\n\r\n",
                        url.substr(url.find('?')), port));
        std::array<char, 1024> response{};
        if (recv(socket_, response.data(), response.size(), 0) <= 0) throw std::runtime_error{"no answer"};
        for (const auto& [topic, description] : methods.topics()) {
            const std::string call =
                std::format(R"({{"jsonrpc":"2.0","method":"subscribe","params":["{}",0]}})", topic);
            put(std::string{'\x81', char(0x80 | call.size()), 0, 0, 0, 0} + call);
        }
    }
    ~StalledClient() { close(socket_); }

    [[nodiscard]] bool has_unread_messages() const {
        char first = 0;
        return recv(socket_, &first, 1, MSG_PEEK | MSG_DONTWAIT) == 1;
    }

private:
    void put(std::string_view bytes) const {
        if (send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) < 0) throw std::runtime_error{"cannot send"};
    }

    int socket_ = socket(AF_INET, SOCK_STREAM, 0);
};

double p99(std::vector<double> times) {
    std::ranges::sort(times);
    return times[times.size() * 99 / 100];
}

}  // namespace

int main() try {
    jobs::Scheduler scheduler{2};
    const std::string path = std::filesystem::temp_directory_path() / std::format("sprawl-remote-{}.world", getpid());
    must(cook::cook(*city::build_city(city::generate_city({.km = 1.5}), must(import::read_style())), path));
    const Unique<app::Engine> engine = must(app::Engine::open(path));
    must(engine->start_systems());
    game::Game& game = engine->systems().add<game::Game>(*engine, game::Options{.is_on_rails = true});

    remote::Methods methods;
    remote::Session session{methods};
    const auto server = must(remote::Server::start(methods));
    render::Settings settings;
    must(session.attach(*server, {engine.get(), path, &game, {}, &settings}));
    std::filesystem::remove(path);
    const auto run = [&](int frames, std::vector<double>& times) {
        for (int frame = 0; frame < frames; ++frame) {
            const Clock::time_point start = Clock::now();
            game.steer(session.serve({}));
            must(session.run_frame(&game, {}));
            times.push_back(std::chrono::duration<double, std::milli>{Clock::now() - start}.count());
            scheduler.run_until(start + duration_cast<Clock::duration>(frame::kStep));
        }
    };

    std::vector<double> warming, alone, filling, stalled;
    run(kTimedFrames, warming);
    for (int round = 0; round < kRounds; ++round) {
        run(kTimedFrames, alone);
        const StalledClient client{server->url(), methods};
        run(kFramesToStall, filling);
        run(kTimedFrames, stalled);
        if (!client.has_unread_messages() || server->wants("pools"))
            throw std::runtime_error{"the client did not stall"};
    }
    std::printf("Frame p99, ms: %.3f with no client, %.3f while its buffers fill, %.3f once it has stalled\n\n",
                p99(alone), p99(filling), p99(stalled));
    std::printf("{\"remote_stalled_subscriber\": %.3f}\n", p99(stalled) / p99(alone));
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
