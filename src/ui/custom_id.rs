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

    pub fn read<T: Pressable>(&self) -> Option<T> {
        serde_json::from_str(self.0.strip_prefix(VERSION)?).ok()
    }
}
