//! A Discord bot that runs tabletop combat for Brazilian groups. This is its `main`:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     curinga::run()
//! }
//! ```
//!
//! Curinga is a program, and [`run`] is its only public item. `docs/architecture.md` maps the
//! modules.

mod app;
mod bot;
mod catalogue;
mod cli;
mod config;
mod features;
mod limits;
mod local;
mod memo;
mod name;
mod notation;
mod posts;
mod resolver;
mod sheet;
mod store;
mod suggest;
mod table;
mod ui;
mod view;

pub use cli::run;

/// For this repository's tests, benchmarks and fuzzers only.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! open {
        ($($module:ident),*) => {$(
            pub mod $module {
                pub use crate::$module::*;
            }
        )*};
    }

    open!(
        bot, catalogue, config, features, app, view, suggest, limits, local, name, notation, posts,
        resolver, sheet, store, table, ui
    );
}
