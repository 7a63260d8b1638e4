#include <sprawl/jobs/scheduler.h>
#include <sprawl/world/world.h>

namespace sprawl::world {
namespace {

using format::PartName;
using memory::SharedBytes;

template <class T>
Result<> wait_for(const resource::Token<T>& token) {
    jobs::Scheduler::current().run_until(token.ready());
    if (token.state() == resource::LoadState::failed) return std::unexpected{token.error()};
    return {};
}

}  // namespace

Result<World> World::open(std::string_view path) {
    World world;
    world.loader_ = SPRAWL_TRY(resource::Loader::open(path));
    world.manifest_ = world.loader_->request(
        {format::PartKind::manifest}, [table = world.loader_->table()](PartName, const SharedBytes& raw) {
            return format::decode_manifest(raw.span(), table, memory::pools::world);
        });
    world.roads_ = world.loader_->request({format::PartKind::roads}, [](PartName, const SharedBytes& raw) {
        return format::decode_roads(raw.span(), memory::pools::world);
    });
    SPRAWL_TRY(wait_for(world.manifest_));
    SPRAWL_TRY(wait_for(world.roads_));
    return world;
}

}  // namespace sprawl::world
