//! The options of the combat's commands that have a fixed list of values.

use crate::{
    features::command::choices,
    resolver::{Armour, Conditions, Game, Rerolls, Reserve, SimpleAttack},
    table::{AutoDefence, Enemies, Mode, Order},
};

choices! {
    ReserveChoice for Reserve { Life = "vida", Guard = "defesa (PD)", Armour = "armadura" }
    GameChoice for Game { D8 = "d8", Dragoes = "dragões" }
    ModeChoice for Mode { Individual = "individual", Group = "grupo", Alternating = "alternado" }
    OrderChoice for Order { EachRound = "por rodada", Fixed = "fixa" }
    RerollsChoice for Rerolls { Open = "livre", Declared = "declarada" }
    DefenceChoice for AutoDefence { Gm = "mestre", All = "todos", Manual = "manual" }
    ConditionsChoice for Conditions { Effects = "efeitos", Markers = "marcadores" }
    SimpleAttackChoice for SimpleAttack { Hits = "automático", Tested = "teste" }
    EnemiesChoice for Enemies { Manual = "manuais", Automatic = "automáticos" }
    ArmourChoice for Armour { Lasts = "fixa", Wears = "desgasta" }
}
