include(../example.cmake)
sprawl_example(Sprawl::entity Boost::headers)
