//! `spvreg add`: makes the registry say what specifications define.

mod classes;
mod compose;
mod destination;
mod entries;
mod facts;
mod guards;
mod kinds;
mod names;
mod notes;
mod operands;
mod request;
mod reservations;
mod sets;
mod steps;
mod update;

pub use request::{Overlay, Request};
pub use steps::add;
