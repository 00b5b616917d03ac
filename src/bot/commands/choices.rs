//! Options with a fixed list of values. Discord sends a choice's position, so new ones go last.

use crate::{
    app::Topic,
    resolver::{Armour, Conditions, Game, Rerolls, Reserve, Side, SimpleAttack},
    table::{AutoDefence, Mode, Order},
};

macro_rules! choices {
    ($($choice:ident for $value:ident { $($variant:ident = $label:literal),+ $(,)? })*) => {$(
        #[derive(Clone, Copy, poise::ChoiceParameter)]
        pub enum $choice {
            $(#[name = $label] $variant),+
        }

        impl From<$choice> for $value {
            fn from(choice: $choice) -> Self {
                match choice {
                    $($choice::$variant => Self::$variant),+
                }
            }
        }
    )*};
}

choices! {
    SideChoice for Side { Attack = "ataque", Defence = "defesa" }
    ReserveChoice for Reserve { Life = "vida", Guard = "defesa (PD)", Armour = "armadura" }
    GameChoice for Game { D8 = "d8", Dragoes = "dragões" }
    ModeChoice for Mode { Individual = "individual", Group = "grupo", Alternating = "alternado" }
    OrderChoice for Order { EachRound = "por rodada", Fixed = "fixa" }
    RerollsChoice for Rerolls { Open = "livre", Declared = "declarada" }
    DefenceChoice for AutoDefence { Gm = "mestre", All = "todos", Manual = "manual" }
    ConditionsChoice for Conditions { Effects = "efeitos", Markers = "marcadores" }
    SimpleAttackChoice for SimpleAttack { Hits = "automático", Tested = "teste" }
    ArmourChoice for Armour { Lasts = "fixa", Wears = "desgasta" }
    TopicChoice for Topic {
        Start = "primeiros passos",
        Attacks = "ataques d8",
        Combat = "combate",
        Conditions = "dano e condições",
        Dragoes = "dragões",
        Sheets = "fichas",
        Tools = "chances e rolagens",
        Rulings = "nossas decisões de regra",
        Limits = "limites",
        Techniques = "técnicas e recursos",
        Party = "equipe e encontros",
        Duels = "duelos",
    }
}
