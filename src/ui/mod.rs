//! Messages, escaping, size budgets, dice and pictures. It knows no feature.

mod custom_id;
mod dice;
mod links;
mod message;
pub mod pictures;
mod rows;
mod split;
pub mod text;
mod troubles;

pub use custom_id::{CustomId, Pressable};
pub use dice::{DiceStyle, Emojis};
pub use links::CommandIds;
pub use message::{
    Answer, Button, Card, Choice, Edit, File, Form, Menu, Message, Reply, Row, Style,
};
pub use rows::{More, fit_rows};
pub use troubles::{Trouble, trouble};
