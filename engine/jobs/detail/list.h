#pragma once

#include <boost/intrusive/list.hpp>

namespace sprawl::jobs::detail {

template <class Tag>
using ListHook = boost::intrusive::list_base_hook<boost::intrusive::tag<Tag>>;

/// Links objects that derive from `ListHook<Tag>`, and does not own them.
template <class T, class Tag = T>
using List =
    boost::intrusive::list<T, boost::intrusive::base_hook<ListHook<Tag>>, boost::intrusive::constant_time_size<false>>;

}  // namespace sprawl::jobs::detail
