//! Tests that look inside the library, through `spvreg::probe`.

mod emitted_names;
mod rules;
mod seeds;
