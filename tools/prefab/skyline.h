// The tiers of the skyline, on which a source's distances and levels must agree with the cook.
#pragma once

namespace sprawl::prefab {

// The metres within which the nodes themselves, their fine proxies and their coarse proxies are drawn.
constexpr float kSkylineNodeDistance = 1000;
constexpr float kFineProxyDistance = 3000;
constexpr float kCoarseProxyDistance = 24000;

// The errors of the levels that proxies are made of.
constexpr float kFineProxyError = 1;
constexpr float kCoarseProxyError = 4;

/// The source of nodes that are only scenery round a world. They add to none of its figures, and `probe` misses them.
constexpr const char* kBackdropSource = "backdrop";

}  // namespace sprawl::prefab
