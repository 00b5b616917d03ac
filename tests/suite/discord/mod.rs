//! The bot as Discord and its operator meet it.

pub mod command_line;
mod controls;
mod convergence;
mod delivery;
mod gateway;
mod mishaps;
mod operations;
mod set_up;
