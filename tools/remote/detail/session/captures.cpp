#include <sprawl/picture/camera_json.h>
#include <sprawl/remote/detail/session/state.h>

#include <boost/beast/core/detail/base64.hpp>

namespace sprawl::remote::detail {
namespace {

using render::Layer;

constexpr std::size_t kMostPictureBytes = 1000_MB;

bool is_due(const Capture& capture) { return capture.frames_to_skip == 0 && capture.frames_to_settle == 0; }

std::string in_base64(std::string_view bytes) {
    namespace base64 = boost::beast::detail::base64;
    std::string text(base64::encoded_size(bytes.size()), '\0');
    base64::encode(text.data(), bytes.data(), bytes.size());
    return text;
}

Result<> capture(SessionState& state, const Json& given, const Reply& reply) {
    const auto take = [reply, format = given["format"]](Result<Picture> picture) {
        reply.give_later([format, picture = std::move(picture)] {
            return picture.and_then([&](const Picture& drawn) { return encode(drawn, format); });
        });
    };
    state.add_capture(
        {SPRAWL_TRY(plan_picture(state, given["camera"], given["layers"])), given["settle"], 0, take, reply});
    return {};
}

/// Adds the layers that are due from a camera, once each. Gives whether any capture needs it drawn.
bool add_wanted_layers(const SessionState& state, int camera, auto& layers) {
    bool is_wanted = false;
    for (const Capture& capture : state.captures) {
        if (capture.picture.camera != camera) continue;
        is_wanted |= capture.frames_to_skip == 0;
        for (const Layer layer : capture.picture.layers | std::views::keys) {
            if (is_due(capture) && !std::ranges::contains(layers, layer)) layers.push_back(layer);
        }
    }
    return is_wanted;
}

/// Data layers need their samples at the pixels' centres. A colour alone is as a player sees it.
bool is_only_colour(std::span<const Layer> layers) {
    return std::ranges::all_of(layers, [](Layer layer) { return layer == Layer::color; });
}

Result<Picture> read_back(SessionState& state, Picture picture) {
    const View& view = *SPRAWL_TRY(find_view(state, picture.camera));
    picture.lens = view.camera;
    for (auto& [layer, values] : picture.layers) {
        const render::LayerPixels pixels = state.engine().read(layer, view.sensor);
        picture.size = pixels.size;
        values.assign(pixels.values.begin(), pixels.values.end());
    }
    return picture;
}

}  // namespace

Parameter layers_parameter() {
    return {"layers", "As `sprawl render` has them",
            Schema::list(Schema::one_of(render::kLayerNames), 1, render::kLayerCount), Json::array({"color"})};
}

Parameter format_parameter() {
    return {"format", "Of each layer's file", Schema::one_of(picture::kFormatNames), "png"};
}

Result<Picture> plan_picture(SessionState& state, int camera, const Json& layers) {
    SPRAWL_TRY(state.check_renderer());
    Picture picture{.camera = camera, .size = SPRAWL_TRY(find_view(state, camera))->size};
    for (const Json& name : layers) picture.layers[choice_in<Layer>(name, render::kLayerNames)];
    std::size_t bytes = 0;
    for (const auto& [layer, values] : picture.layers)
        bytes += sizeof(float) * render::channels_of(layer) * picture.size.x * picture.size.y;
    if (*state.picture_bytes + bytes > kMostPictureBytes)
        return fail(ErrorCode::full, "pictures that wait may take at most ", kMostPictureBytes / 1_MB, " MB");
    *state.picture_bytes += bytes;
    picture.room = {nullptr, [bytes, taken = state.picture_bytes](void*) { *taken -= bytes; }};
    return picture;
}

Result<Json> encode(const Picture& picture, const Json& format) {
    Json json{{"camera", picture.camera}, {"size", {picture.size.x, picture.size.y}}, {"format", format}};
    picture::add_matrices(json, picture.lens, picture.size);
    for (const auto& [layer, values] : picture.layers) {
        json["layers"][render::kLayerNames[std::to_underlying(layer)]] =
            in_base64(SPRAWL_TRY(picture::encode(choice_in<picture::Format>(format, picture::kFormatNames), layer,
                                                 {picture.size, render::channels_of(layer), values})));
    }
    return json;
}

void ask_for_captures(SessionState& state, app::Frame& frame) {
    std::erase_if(state.captures, [](const Capture& capture) { return capture.reply.is_abandoned(); });
    View& main = state.views[0];
    state.layers.assign(frame.layers.begin(), frame.layers.end());
    frame.draws_view = add_wanted_layers(state, 0, state.layers) || state.stage.has_window || main.is_continuous;
    frame.keeps_jitter |= frame.layers.empty() && is_only_colour(state.layers);
    frame.layers = state.layers;
    frame.is_cut |= std::exchange(main.is_cut, false);
    for (auto&& [camera, sensor] :
         std::views::zip(state.views | std::views::keys | std::views::drop(1), state.sensors)) {
        sensor.is_drawn |= add_wanted_layers(state, camera, sensor.view.layers);
        sensor.view.keeps_jitter = is_only_colour(sensor.view.layers);
    }
    state.is_drawn = (frame.draws_view || std::ranges::any_of(state.sensors, &app::Sensor::is_drawn)) &&
                     state.engine().renderer() != nullptr;
}

Result<> take_captures(SessionState& state) {
    if (state.is_drawn && (std::ranges::any_of(state.captures, is_due) || state.server->wants("graph"))) {
        SPRAWL_TRY(state.engine().finish());
        note_times(state);
        state.graph = std::make_shared<graph::Layout>(state.engine().renderer()->layout());
    }
    std::erase_if(state.captures, [&](Capture& capture) {
        if (!is_due(capture)) {
            --(capture.frames_to_skip > 0 ? capture.frames_to_skip : capture.frames_to_settle);
            return false;
        }
        capture.take(read_back(state, std::move(capture.picture)));
        return true;
    });
    return {};
}

void add_capture_methods(Methods& methods, SessionState& state) {
    methods.add_deferred({"camera.capture",
                          "Draws a picture. In lock-step no time passes",
                          {camera_parameter(),
                           layers_parameter(),
                           format_parameter(),
                           {"settle", "Frames to draw before it", Schema::integer(0, 1000), 0}},
                          "camera, size, format, eye, view, projection, and layers: each a file in Base64"},
                         std::bind_front(capture, std::ref(state)));
}

}  // namespace sprawl::remote::detail
