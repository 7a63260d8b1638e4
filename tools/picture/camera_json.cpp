#include <sprawl/picture/camera_json.h>

namespace sprawl::picture {
namespace {

using Json = nlohmann::ordered_json;

Json rows_of(const float4x4& matrix) {
    Json rows = Json::array();
    for (int row = 0; row < 4; ++row) {
        Json& values = rows.emplace_back(Json::array());
        for (const float4& column : matrix.columns) values.push_back(column[row]);
    }
    return rows;
}

}  // namespace

void add_matrices(Json& json, const scene::Camera& camera, uint2 size) {
    const float4x4 rotation = scene::view_rotation(camera);
    const Metres3 eye = to_metres(camera.eye);
    json["eye"] = {eye.x, eye.y, eye.z};
    json["view"] = rows_of(rotation);
    for (int row = 0; row < 3; ++row) {
        const auto& [x, y, z, unused] = rotation.columns;
        json["view"][row][3] = -(x[row] * eye.x + y[row] * eye.y + z[row] * eye.z);
    }
    json["projection"] = rows_of(scene::projection(camera, scene::aspect_ratio(size)));
}

}  // namespace sprawl::picture
