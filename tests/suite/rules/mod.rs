//! The games' rules, their odds and the simulator.

mod catalogue;
mod d8;
mod dragoes;
mod odds;
mod same_fight;
mod simulation;
