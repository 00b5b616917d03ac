//! Every message that is no panel and no refusal.

pub mod chances;
pub mod encounters;
pub mod exchange;
pub mod help;
pub mod history;
pub mod menus;
pub mod pickers;
pub mod privacy;
pub mod rolls;
pub mod rules;
pub mod sheet_form;
pub mod sheets;
