//! Reading boards, and the small tools.
