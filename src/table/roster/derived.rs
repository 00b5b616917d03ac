//! What is worked out again at each load, and so is no part of a table's state.

#[derive(Clone, Default)]
pub struct Derived<T>(pub T);

/// Two tables that store the same are the same.
impl<T> PartialEq for Derived<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> std::fmt::Debug for Derived<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("…")
    }
}

impl<T> Eq for Derived<T> {}
