//! The collision core, through its public API alone. None of this needs the `game` feature.

mod actors;
mod cases;
mod crowds;
mod embedded;
mod fixed;
mod kit;
mod limits;
mod moves;
mod platformer;
mod pushing;
mod referee;
mod reference;
mod reference_push;
mod reference_slopes;
mod riders;
mod shapes;
mod slopes;
mod soak;
mod solids;
mod sweep;
mod tiles;
mod triggers;
