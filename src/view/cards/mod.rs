//! Every message that is no panel and no refusal.

#[path = "../../features/reports/view/chances.rs"]
pub mod chances;
#[path = "../../features/encounters/view.rs"]
pub mod encounters;
#[path = "../../features/attack/view/card.rs"]
pub mod exchange;
#[path = "../../features/help/view.rs"]
pub mod help;
#[path = "../../features/reports/view/history.rs"]
pub mod history;
#[path = "../../features/attack/view/menu.rs"]
pub mod menus;
#[path = "../../features/action/view.rs"]
pub mod pickers;
#[path = "../../features/privacy/view.rs"]
pub mod privacy;
#[path = "../../features/rolls/view.rs"]
pub mod rolls;
#[path = "../../features/combat/view/rules.rs"]
pub mod rules;
#[path = "../../features/sheets/view/form.rs"]
pub mod sheet_form;
#[path = "../../features/sheets/view/mod.rs"]
pub mod sheets;
