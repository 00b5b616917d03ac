//! Fits a message's controls into the five rows that Discord takes, without losing any in silence.

use serde::{Deserialize, Serialize};

use super::{Button, Choice, CustomId, Menu, Pressable, Row};

const ROWS: usize = 5;
const BUTTONS: usize = 5;
const OPTIONS: usize = 25;

/// A menu of the buttons that had no room. Each option's value is its button's id.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum More {
    More(u8),
}

impl Pressable for More {}

/// Rows that fit stay as they are. Otherwise the buttons close ranks, and the last go into menus.
pub fn fit_rows(rows: &[Row]) -> Vec<Row> {
    if rows.len() <= ROWS {
        return rows.to_vec();
    }
    let mut fitted = Vec::new();
    let mut buttons = Vec::new();
    for row in rows {
        match row {
            Row::Menu(_) => fitted.push(row.clone()),
            Row::Buttons(row) => buttons.extend_from_slice(row),
        }
    }

    let room = ROWS.saturating_sub(fitted.len());
    let fits = |&rows: &usize| buttons.len() <= rows * BUTTONS + (room - rows) * OPTIONS;
    let rows_of_buttons = (0..=room).rev().find(fits).unwrap_or(0);
    let (shown, listed) = buttons.split_at(buttons.len().min(rows_of_buttons * BUTTONS));
    fitted.extend(shown.chunks(BUTTONS).map(|row| Row::Buttons(row.to_vec())));
    fitted.extend((0..).zip(listed.chunks(OPTIONS)).map(menu_of));

    if fitted.len() > ROWS {
        tracing::error!(
            rows = fitted.len(),
            "a message has more controls than Discord takes"
        );
        fitted.truncate(ROWS);
    }
    fitted
}

fn menu_of((part, buttons): (u8, &[Button])) -> Row {
    let choice = |button: &Button| Choice {
        label: button.label.clone(),
        value: button.id.0.clone(),
        detail: None,
    };
    Row::Menu(Menu {
        placeholder: "Mais opções".into(),
        id: CustomId::of(More::More(part)),
        choices: buttons.iter().map(choice).collect(),
        most: 1,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::{Message, Style};

    #[test]
    fn every_button_stays_within_reach() {
        for count in 0..=125 {
            let buttons: Vec<Button> = (0..count)
                .map(|n| Button::new("b", Style::Go, More::More(n)))
                .collect();
            let rows = fit_rows(&Message::default().buttons(buttons.clone()).rows);
            let ids = rows.iter().flat_map(|row| -> Vec<String> {
                match row {
                    Row::Buttons(row) => row.iter().map(|one| one.id.0.clone()).collect(),
                    Row::Menu(menu) => menu.choices.iter().map(|one| one.value.clone()).collect(),
                }
            });
            assert!(
                ids.eq(buttons.into_iter().map(|one| one.id.0)) && rows.len() <= ROWS,
                "{count}"
            );
        }
    }
}
