#pragma once

#include "support/process.h"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <format>

namespace sprawl::test {

using Arguments = std::vector<std::string>;

/// One building 30 m tall round 10.0001° S, 20.0001° W, and beside it a street about 110 m long.
constexpr std::string_view kSmallMap = R"(<?xml version="1.0" encoding="UTF-8"?>
<osm version="0.6">
  <node id="1" lat="-10.0000" lon="-20.0000"/><node id="2" lat="-10.0000" lon="-20.0002"/>
  <node id="3" lat="-10.0002" lon="-20.0002"/><node id="4" lat="-10.0002" lon="-20.0000"/>
  <node id="5" lat="-10.0004" lon="-19.9996"/><node id="6" lat="-10.0004" lon="-20.0006"/>
  <way id="123"><nd ref="1"/><nd ref="2"/><nd ref="3"/><nd ref="4"/><nd ref="1"/>
    <tag k="building" v="yes"/><tag k="height" v="30"/></way>
  <way id="124"><nd ref="5"/><nd ref="6"/><tag k="highway" v="residential"/></way>
</osm>)";

class Cli : public testing::Test {
protected:
    /// Runs with --json, and expects that status and one JSON object.
    static nlohmann::json json_of(Arguments arguments, int status = 0) {
        arguments.push_back("--json");
        const ProcessResult result = run_sprawl(arguments);
        EXPECT_EQ(result.status, status) << result.error;
        const auto json = nlohmann::json::parse(result.out, nullptr, false);
        EXPECT_TRUE(json.is_object()) << result.out;
        return json;
    }

    /// Expects that status, one error that holds `words`, and no change to the folder.
    void expect_refusal(const Arguments& arguments, int status, std::string_view words,
                        const ProcessSettings& settings = {}) const {
        SCOPED_TRACE(testing::PrintToString(arguments));
        const Arguments before = folder.names();
        const ProcessResult result = run_sprawl(arguments, settings);
        EXPECT_EQ(result.status, status);
        EXPECT_EQ(result.out, "");
        const std::string message = result.error.substr(std::min(result.error.find("error: "), result.error.size()));
        EXPECT_TRUE(message.contains(words) && std::ranges::count(message, '\n') == 1) << result.error;
        EXPECT_EQ(folder.names(), before);
    }

    /// One level triangle with its right angle at (x, 2, 0), reaching 8 m east and 8 m south.
    std::string write_model(std::string_view name, int x = -6) const {
        const std::array<float, 9> corners{0, 0, 0, 0, 0, 8, 8, 0, 0};
        folder.write("model.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
        return folder.write(name, R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
            "nodes": [{"name": "slab", "mesh": 0, "translation": [)" +
                                      std::to_string(x) + R"(, 2, 0]}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
                           "min": [0, 0, 0], "max": [8, 0, 8]}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "model.bin", "byteLength": 36}]})");
    }

    /// Expects a .npy file of floats in that shape.
    std::vector<float> read_layer(const std::string& name, int width, int height, int channels) const {
        const std::string bytes = read_file(folder / name);
        EXPECT_TRUE(bytes.starts_with("\x93NUMPY\x01")) << name;
        EXPECT_TRUE(bytes.contains("'<f4'") && bytes.contains(std::format("({}, {}, {})", height, width, channels)));
        const std::size_t start = 10 + std::size_t(std::uint8_t(bytes.at(8)));
        std::vector<float> values(std::size_t(width) * height * channels);
        EXPECT_EQ(bytes.size(), start + values.size() * sizeof(float));
        bytes.copy(reinterpret_cast<char*>(values.data()), values.size() * sizeof(float), start);
        return values;
    }

    TemporaryFolder folder;
    const std::string world = folder / "out.world";
};

}  // namespace sprawl::test
