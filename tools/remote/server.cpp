#include <sprawl/remote/detail/sockets/listener.h>

namespace sprawl::remote {

Result<std::unique_ptr<Server>> Server::start(Methods& methods, const ServerOptions& options) {
    std::unique_ptr<Server> server{new Server};
    server->hub_ = std::make_shared<detail::Hub>(methods);
    server->listener_ = SPRAWL_TRY(detail::Listener::start(*server->hub_, options));
    return server;
}

Server::~Server() { hub_->stop(); }

std::string Server::url() const { return listener_->url(); }
void Server::serve(std::chrono::microseconds time) { hub_->serve(time); }
void Server::hold() { hub_->hold(); }
void Server::wait(std::chrono::milliseconds time) { hub_->wait(time); }
bool Server::wants(std::string_view topic) const { return hub_->wants(topic); }
void Server::publish(std::string_view topic, std::move_only_function<Json()> make) {
    hub_->publish(topic, std::move(make));
}

}  // namespace sprawl::remote
