//! A reply's buttons and menu options, numbered for the terminal.

use serde_json::Value;

use super::{
    client::{Control, Reply},
    discord::{items, text},
};

const GREEN: u64 = 3;
const BLUE: u64 = 1;

#[derive(Clone)]
pub struct Choice {
    pub control: Control,
    /// The labels of a menu's options, parted by `|`.
    pub options: String,
}

/// In the order in which they are painted.
#[derive(Default)]
pub struct Choices(Vec<Choice>);

impl Choices {
    pub fn of(reply: &Reply) -> Self {
        let mut choices = Vec::new();
        for message in &reply.messages {
            for control in message.controls() {
                let choice = |label: &Value| Choice {
                    control: (message.clone(), control.clone()),
                    options: text(label).into(),
                };
                match items(&control["options"]) {
                    [] => choices.push(choice(&Value::Null)),
                    options => {
                        choices.extend(options.iter().map(|option| choice(&option["label"])))
                    }
                }
            }
        }
        Self(choices)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A number, several of one menu, or nothing for the loudest button.
    pub fn meant_by(&self, line: &str) -> Option<Choice> {
        let mut picked: Option<Choice> = None;
        for number in line.split([' ', ',']).filter(|word| !word.is_empty()) {
            let choice = self.0.get(number.parse::<usize>().ok()?.checked_sub(1)?)?;
            match &mut picked {
                None => picked = Some(choice.clone()),
                Some(first) if first.control.1 == choice.control.1 => {
                    first.options += &format!("|{}", choice.options)
                }
                Some(_) => return None,
            }
        }
        picked.or_else(|| self.loudest().cloned())
    }

    fn loudest(&self) -> Option<&Choice> {
        let in_style = |style: u64| {
            self.0
                .iter()
                .find(|choice| choice.control.1["style"] == style)
        };
        in_style(GREEN).or(in_style(BLUE))
    }
}
