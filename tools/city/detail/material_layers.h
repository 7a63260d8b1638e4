// What the city's materials are made of, and how they have weathered.
#pragma once

#include <sprawl/format/material.h>

#include <span>

namespace sprawl::city {

/// `materials` are in the order of material::Index.
void add_layers(std::span<format::Material> materials);

}  // namespace sprawl::city
