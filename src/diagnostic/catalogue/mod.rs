//! Every rule, with a bad and a good example. A file holds one family.

#[macro_use]
mod family;

mod availability;
mod changes;
mod conventions;
mod duplicates;
mod habits;
mod manifest;
mod names;
mod numbers;
mod operands;
mod order;
mod overlays;
mod references;
mod reservations;
mod review;
mod rolling;
mod shape;
mod specs;
mod syntax;

pub use availability::*;
pub use changes::*;
#[cfg(feature = "cli")]
pub use conventions::*;
pub use duplicates::*;
pub use habits::*;
pub use manifest::*;
pub use names::*;
pub use numbers::*;
pub use operands::*;
pub use order::*;
pub use overlays::*;
pub use references::*;
pub use reservations::*;
pub use review::*;
pub use rolling::*;
pub use shape::*;
pub use specs::*;
pub use syntax::*;

use super::Rule;
pub use family::Family;

pub static FAMILIES: &[&Family] = &[
    &syntax::FAMILY,
    &shape::FAMILY,
    &order::FAMILY,
    &duplicates::FAMILY,
    &numbers::FAMILY,
    &references::FAMILY,
    &operands::FAMILY,
    &availability::FAMILY,
    &names::FAMILY,
    &habits::FAMILY,
    &reservations::FAMILY,
    &rolling::FAMILY,
    &overlays::FAMILY,
    &manifest::FAMILY,
    &specs::FAMILY,
    &changes::FAMILY,
    &conventions::FAMILY,
    &review::FAMILY,
];

pub fn all() -> impl Iterator<Item = &'static Rule> {
    FAMILIES.iter().flat_map(|family| family.rules).copied()
}

pub fn named(name: &str) -> Option<&'static Rule> {
    all().find(|rule| rule.name == name)
}
