//! Tests of the `spvreg` command, run as its users run it.

mod adopt;
mod authoring;
mod check;
mod diff;
mod docs;
mod downstream_crates;
#[cfg(unix)]
mod faults;
mod fix;
#[cfg(unix)]
mod gates;
mod generate;
mod hostile_text;
mod import;
#[cfg(unix)]
mod khronos_data;
mod layers;
mod lock;
mod overlays;
mod planted_changes;
mod planted_mistakes;
mod queries;
mod rolling;

mod rules;
mod sample;
mod seeds;
mod specs;
mod stored;
mod support;
mod templates;
mod thinned;
#[cfg(unix)]
mod toolchains;
