//! The text by which Discord tells us which button, menu or form was used.

use serde::{Serialize, de::DeserializeOwned};

const VERSION: &str = "1:";

/// An enum of things that can be pressed. Posted buttons keep working, so its JSON is a stored format.
pub trait Pressable: Serialize + DeserializeOwned {}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CustomId(pub String);

impl CustomId {
    pub fn of(control: impl Pressable) -> Self {
        let json = serde_json::to_string(&control).unwrap_or_default();
        Self(format!("{VERSION}{json}"))
    }

    /// Phones keep a form's text by its id, so each opening of one needs its own.
    pub fn made_unique(&self, opening: i64) -> String {
        format!("{}#{opening}", self.0)
    }

    pub fn read<T: Pressable>(&self) -> Option<T> {
        let control = self.0.split('#').next()?;
        serde_json::from_str(control.strip_prefix(VERSION)?).ok()
    }
}
