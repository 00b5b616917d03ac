//! The private questions that stand between a button and what it does.

use crate::{
    app::TargetPicker,
    name::Name,
    resolver::Variable,
    ui::{CustomId, Pressable},
};

#[derive(Debug, Clone)]
pub enum Ask {
    Targets(Box<TargetPicker>),
    /// The value of an ability's X.
    Amount(Name, Vec<(Name, CustomId)>),
    /// Which of this fighter's conditions is removed.
    Condition(Name, Vec<(Name, CustomId)>),
}

impl Ask {
    /// `control` gets the ability's name with each amount, and that amount.
    pub fn amount<C: Pressable>(
        ability: &Name,
        most: u16,
        control: impl Fn(&Name, u8) -> C,
    ) -> Self {
        let choice = |amount: u8| {
            let name = ability.numbered(amount.into());
            let id = CustomId::of(control(&name, amount));
            (name, id)
        };
        let most = most.min(Variable::MOST) as u8;
        Self::Amount(ability.clone(), (1..=most).map(choice).collect())
    }
}
