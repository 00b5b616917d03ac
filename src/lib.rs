#![allow(dead_code, unused_imports)]
mod name;
mod resolver;
mod notation;
mod table;
mod store;
mod app;
mod config;
