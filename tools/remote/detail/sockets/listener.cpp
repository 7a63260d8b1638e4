#include <sprawl/core/units.h>
#include <sprawl/memory/threads.h>
#include <sprawl/remote/detail/sockets/gate.h>
#include <sprawl/remote/detail/sockets/listener.h>
#include <sprawl/trace/profiler.h>

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>

namespace sprawl::remote::detail {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using asio::ip::tcp;
using namespace std::chrono_literals;
using Task = asio::awaitable<void>;
using Request = http::request<http::string_body>;

constexpr std::size_t kMostMessageBytes = 1_MB, kMostUnanswered = 64, kMostConnections = 64;
constexpr auto kPatience = 60s;
/// Small, so that a stalled subscriber soon stops costing anything.
constexpr int kSendBufferBytes = 256 << 10;
constexpr auto kQuietly = asio::as_tuple(asio::use_awaitable);

std::string text_of(const Json& message) { return message.dump(-1, ' ', false, Json::error_handler_t::replace); }

/// Its tasks own it, so it goes when they end. A failed read or write ends them by throwing.
class Connection final : public Peer, public std::enable_shared_from_this<Connection> {
public:
    Connection(tcp::socket socket, Hub& hub, const Gate& gate, std::shared_ptr<void> seat)
        : web_socket_{std::move(socket)}, hub_{hub}, gate_{gate}, seat_{std::move(seat)} {}

    void start(Task (Connection::*task)()) {
        asio::co_spawn(executor_, (this->*task)(), [self = shared_from_this()](const std::exception_ptr&) {
            self->is_closed_ = true;
            self->stream().close();
            self->changed_.cancel();
        });
    }

    void post(Letter letter) override {
        asio::post(executor_, [self = shared_from_this(), letter = std::move(letter)] mutable {
            self->letters_.push_back(std::move(letter));
            self->changed_.cancel();
        });
    }
    bool takes_notifications() const override { return is_web_socket_; }

    Task serve_http() {
        for (bool goes_on = true; goes_on;) {
            http::request_parser<http::string_body> parser;
            parser.body_limit(kMostMessageBytes);
            stream().expires_after(kPatience);
            auto [error, bytes] = co_await http::async_read_header(stream(), buffer_, parser, kQuietly);
            const Request& request = parser.get();
            if (!error) {
                std::optional<Response> response =
                    gate_.answer({request.method_string(), request.target(), request[http::field::host],
                                  request[http::field::origin], request[http::field::authorization]});
                if (!response && beast::websocket::is_upgrade(request)) co_return co_await serve_web_socket(request);
                if (!response && request.method() != http::verb::post) response = {405, "Calls come by POST.\n"};
                if (response) {
                    goes_on = parser.is_done() && request.keep_alive();
                    co_await respond(*std::move(response), goes_on);
                    continue;
                }
                if (beast::iequals(request[http::field::expect], "100-continue")) co_await respond({100, ""}, true);
                std::tie(error, bytes) = co_await http::async_read(stream(), buffer_, parser, kQuietly);
            }
            if (error == http::error::end_of_stream) co_return;
            goes_on = !error && request.keep_alive();
            if (error) {
                co_await respond({error == http::error::body_limit ? 413u : 400u, error.message() + '\n'}, false);
            } else {
                co_await answer_post(request.body(), goes_on);
            }
        }
    }

private:
    beast::tcp_stream& stream() { return web_socket_.next_layer(); }

    /// Or for a second, whichever comes first.
    Task wait_for_a_change() {
        if (changed_.expiry() <= Clock::now()) changed_.expires_after(1s);
        co_await changed_.async_wait(kQuietly);
    }

    Task respond(Response what, bool goes_on) {
        http::response<http::string_body> response{http::status(what.status), 11, std::move(what.body)};
        response.set(http::field::content_type, what.media_type);
        response.set(http::field::cache_control, "no-store");
        response.set("Content-Security-Policy",
                     "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'; form-action 'none'");
        response.set("Referrer-Policy", "no-referrer");
        response.set("X-Content-Type-Options", "nosniff");
        if (what.status == 401) response.set(http::field::www_authenticate, "Bearer");
        response.keep_alive(goes_on);
        if (!response.body().empty()) response.prepare_payload();
        stream().expires_after(kPatience);
        co_await http::async_write(stream(), response, asio::use_awaitable);
        if (goes_on) co_return;
        // Closing on a body that is still coming would reset the connection, and lose the response.
        stream().socket().shutdown(tcp::socket::shutdown_send);
        stream().expires_after(2s);
        while (true) co_await stream().async_read_some(buffer_.prepare(64 << 10), asio::use_awaitable);
    }

    Task answer_post(std::string_view body, bool goes_on) {
        hub_.take(body, shared_from_this());
        for (const Clock::time_point sent = Clock::now(); letters_.empty(); co_await wait_for_a_change()) {
            char next = 0;
            const bool has_left = recv(stream().socket().native_handle(), &next, 1, MSG_PEEK | MSG_DONTWAIT) == 0;
            if (has_left && Clock::now() > sent + 1s) throw beast::system_error{asio::error::eof};
        }
        const Letter letter = std::move(letters_.front());
        letters_.pop_front();
        co_await respond(
            letter.message.is_null() ? Response{204, ""} : Response{200, text_of(letter.message), "application/json"},
            goes_on);
    }

    Task serve_web_socket(const Request& request) {
        is_web_socket_ = true;
        web_socket_.read_message_max(kMostMessageBytes);
        web_socket_.auto_fragment(false);
        stream().expires_never();
        web_socket_.set_option(
            beast::websocket::stream_base::timeout{kPatience, beast::websocket::stream_base::none(), false});
        co_await web_socket_.async_accept(request, asio::use_awaitable);
        start(&Connection::write_letters);
        while (!is_closed_) {
            if (unanswered_ == kMostUnanswered) {
                co_await wait_for_a_change();
                continue;
            }
            buffer_.clear();
            co_await web_socket_.async_read(buffer_, asio::use_awaitable);
            ++unanswered_;
            hub_.take({static_cast<const char*>(buffer_.data().data()), buffer_.size()}, shared_from_this());
        }
    }

    Task write_letters() {
        asio::steady_timer deadline{executor_};
        while (!is_closed_) {
            if (letters_.empty()) {
                co_await wait_for_a_change();
                continue;
            }
            Letter letter = std::move(letters_.front());
            letters_.pop_front();
            if (!letter.message.is_null()) {
                const std::string text = text_of(std::exchange(letter.message, {}));
                deadline.expires_after(kPatience);
                deadline.async_wait([self = shared_from_this()](beast::error_code was_cancelled) {
                    if (!was_cancelled) self->stream().close();
                });
                co_await web_socket_.async_write(asio::buffer(text), asio::use_awaitable);
                deadline.cancel();
            }
            unanswered_ -= letter.is_answer ? 1 : 0;
            changed_.cancel();
        }
    }

    beast::websocket::stream<beast::tcp_stream, false> web_socket_;
    const asio::any_io_executor executor_ = web_socket_.get_executor();
    Hub& hub_;
    const Gate& gate_;
    std::shared_ptr<void> seat_;
    beast::flat_buffer buffer_;
    asio::steady_timer changed_{executor_};
    std::deque<Letter> letters_;
    std::size_t unanswered_ = 0;
    std::atomic<bool> is_web_socket_ = false;
    bool is_closed_ = false;
};

class Acceptor final : public Listener {
public:
    Acceptor(Hub& hub, const ServerOptions& options)
        : hub_{hub},
          acceptor_{context_, {asio::ip::address_v4::loopback(), options.port}},
          gate_{acceptor_.local_endpoint().port(), options.page} {
        asio::co_spawn(context_, accept(), asio::detached);
        thread_ = std::jthread{[this] {
            trace::name_thread("remote sockets");
            const memory::BackgroundScope uncounted;
            context_.run();
        }};
    }
    ~Acceptor() override { context_.stop(); }

    std::string url() const override { return gate_.url(); }

private:
    Task accept() {
        const auto seats = std::make_shared<char>();
        asio::steady_timer pause{context_};
        while (true) {
            auto [error, socket] = co_await acceptor_.async_accept(kQuietly);
            if (error) {
                pause.expires_after(100ms);  // Perhaps the process is out of files.
                co_await pause.async_wait(kQuietly);
            }
            if (error || std::size_t(seats.use_count()) > kMostConnections) continue;
            std::ignore = socket.set_option(tcp::no_delay{true}, error);
            std::ignore = socket.set_option(tcp::socket::send_buffer_size{kSendBufferBytes}, error);
            std::make_shared<Connection>(std::move(socket), hub_, gate_, seats)->start(&Connection::serve_http);
        }
    }

    Hub& hub_;
    asio::io_context context_;
    tcp::acceptor acceptor_;
    Gate gate_;
    std::jthread thread_;
};

}  // namespace

Result<std::unique_ptr<Listener>> Listener::start(Hub& hub, const ServerOptions& options) try {
    return std::make_unique<Acceptor>(hub, options);
} catch (const beast::system_error& fault) {
    return fail(ErrorCode::io, "cannot listen on port ", options.port, ": ", fault.code().message());
}

}  // namespace sprawl::remote::detail
