sprawl_test(Sprawl::entity Sprawl::cook)
