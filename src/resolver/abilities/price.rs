//! Resources, and what using something costs.

use serde::{Deserialize, Serialize};

use crate::{
    limits::Limit,
    name::{Name, Tag},
    resolver::is_default,
};

/// Items have no maximum that a table will meet. This only keeps the sums in range.
const MOST_OF_AN_ITEM: u32 = 999_999_999;

/// The games' own words.
const NO_ITEMS: [&str; 28] = [
    "pm",
    "pms",
    "mana",
    "pv",
    "pvs",
    "hp",
    "pd",
    "vigor",
    "ferimento",
    "ferimentos",
    "cura",
    "ataque",
    "defesa",
    "forca",
    "habilidade",
    "armadura",
    "esquiva",
    "escudo",
    "iniciativa",
    "rerrolagem",
    "rerrolagens",
    "sucesso",
    "sucessos",
    "turno",
    "turnos",
    "rodada",
    "rodadas",
    "bonus",
];

/// When a resource is back at its starting amount.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Renewal {
    /// Poder, which also comes with rounds and wounds.
    EachCombat,
    Rest,
    /// An item.
    Never,
}

/// A resource, as a sheet or a list gives it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Supply {
    pub name: Name,
    /// What it starts with.
    pub amount: u16,
    pub renewal: Renewal,
    /// The most of a counter, which starts below it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ceiling: Option<u16>,
    /// What using an item does, as it was typed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub action: Option<String>,
}

impl Supply {
    pub const MOST_POWER: u16 = 10;

    pub fn power(amount: u16) -> Self {
        Self {
            name: Name::cleaned("Poder"),
            amount,
            renewal: Renewal::EachCombat,
            ceiling: None,
            action: None,
        }
    }

    pub fn names_power(name: &Name) -> bool {
        matches!(name.key(), "poder" | "poderes")
    }

    pub fn is_power(&self) -> bool {
        self.renewal == Renewal::EachCombat
    }

    pub fn is_item(&self) -> bool {
        self.renewal == Renewal::Never
    }

    /// An item that came by play, and that no sheet or list starts.
    pub fn found(name: Name) -> Self {
        Self {
            name,
            amount: 0,
            renewal: Renewal::Never,
            ceiling: None,
            action: None,
        }
    }

    pub fn is_found(&self) -> bool {
        self.is_item() && self.amount == 0
    }

    pub fn check_room<'a>(supplies: impl Iterator<Item = &'a Self> + Clone) -> Result<(), Limit> {
        Limit::Items.check(supplies.clone().filter(|one| one.is_item()).count())?;
        Limit::Resources.check(supplies.filter(|one| !one.is_item()).count())
    }

    /// `+2 dados` and `+3 de vida` mean something else.
    pub fn could_be_item(name: &Name) -> bool {
        let first = name
            .spelling()
            .words()
            .first()
            .map_or("", |word| word.as_str());
        !Self::names_power(name)
            && !NO_ITEMS.contains(&name.key())
            && !matches!(
                first,
                "ponto" | "pontos" | "dano" | "vida" | "dado" | "dados"
            )
    }

    /// Singular and plural are one name.
    pub fn is_same_name(one: &Name, other: &Name) -> bool {
        one.same(other) || one.spelling().is_plural_of(other) || other.spelling().is_plural_of(one)
    }

    pub fn most(&self) -> u32 {
        match self.renewal {
            Renewal::EachCombat => Self::MOST_POWER.into(),
            Renewal::Rest => self.ceiling.unwrap_or(self.amount).into(),
            Renewal::Never => MOST_OF_AN_ITEM,
        }
    }

    /// Which of these an amount with no name is of: the only one, or the only one that is no item.
    /// Loot does not change which that is.
    pub fn unnamed<'a>(supplies: impl Iterator<Item = &'a Self>) -> Option<usize> {
        let own = supplies.enumerate().filter(|(_, one)| !one.is_found());
        let (items, others): (Vec<_>, Vec<_>) = own.partition(|(_, one)| one.is_item());
        match (&others[..], &items[..]) {
            ([(place, _)], _) | ([], [(place, _)]) => Some(*place),
            _ => None,
        }
    }

    /// Which of these a name stands for, by its start or in another number.
    pub fn place_of<'a>(name: &Name, supplies: impl Iterator<Item = &'a Self>) -> Option<usize> {
        let names: Vec<&Name> = supplies.map(|one| &one.name).collect();
        let same = names
            .iter()
            .position(|own| own.same(name))
            .or_else(|| names.iter().position(|own| Self::is_same_name(own, name)));
        let by_part = || {
            let found = crate::name::pick(name.as_str(), &names, |own| own).ok()?;
            names.iter().position(|own| found == own)
        };
        // `poção` finds the Poções de cura, if no other potions are there.
        let by_kind = || {
            let is_of_kind = |&place: &usize| {
                let kind = names[place].as_str().split(' ').next().unwrap_or_default();
                Self::is_same_name(&Name::cleaned(kind), name)
            };
            let mut places = (0..names.len()).filter(is_of_kind);
            places.next().filter(|_| places.next().is_none())
        };
        same.or_else(by_part).or_else(by_kind)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cost {
    pub amount: u16,
    /// With none, the payer's only resource, or else Poder.
    pub resource: Option<Name>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Period {
    Turn,
    Round,
    Combat,
    Rest,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct UseLimit {
    pub times: u16,
    pub period: Period,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Price {
    pub costs: Vec<Cost>,
    pub limits: Vec<UseLimit>,
    /// `sem custo`.
    pub waived: bool,
    /// Those of its costs that are paid again for each further target.
    pub per_target: Vec<Cost>,
    /// `3 alvos`.
    pub reach: Option<u16>,
    pub variable: Variable,
}

/// `custa X`. Once X has a value, the ability goes by its name and that number, as in `Brasa 2`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Variable {
    #[default]
    No,
    /// X may be up to this much. Until it is chosen it counts as 1, and nothing can be paid.
    Open(u16),
    Chosen,
}

impl Variable {
    pub const MOST: u16 = 20;
}

impl Price {
    pub const FREE: Self = Self {
        costs: Vec::new(),
        limits: Vec::new(),
        waived: false,
        per_target: Vec::new(),
        reach: None,
        variable: Variable::No,
    };

    pub fn aim_at(&mut self, targets: usize) {
        let further = u16::try_from(targets.saturating_sub(1)).unwrap_or(u16::MAX);
        for cost in self.per_target.drain(..).filter(|_| further > 0) {
            self.costs.push(Cost {
                amount: cost.amount.saturating_mul(further),
                ..cost
            });
        }
    }

    /// The name under which the uses of an ability count, whatever its amount.
    pub fn family(&self, name: &Name) -> Name {
        match self.variable {
            Variable::Chosen => name.stem_and_number().0,
            Variable::No | Variable::Open(_) => name.clone(),
        }
    }

    /// The values that its X may take, if X is yet to be chosen.
    pub fn amounts(&self) -> std::ops::Range<u16> {
        match self.variable {
            Variable::Open(most) => 1..most + 1,
            Variable::No | Variable::Chosen => 0..0,
        }
    }

    pub fn lacks_amount(&self) -> bool {
        !self.amounts().is_empty()
    }

    /// The value of X with which the ability called `name` has that tag.
    pub fn amount_tagged(&self, name: &Name, tag: Tag) -> Option<u16> {
        self.amounts()
            .find(|&x| name.numbered(x.into()).tag() == tag)
    }

    pub fn is_free(&self) -> bool {
        self.costs.is_empty() && self.limits.is_empty()
    }
}
