//! Every message that is no panel and no refusal.

pub mod chances;
pub mod exchange;
pub mod help;
pub mod history;
pub mod menus;
pub mod privacy;
pub mod rolls;
pub mod rules;
pub mod sheets;
