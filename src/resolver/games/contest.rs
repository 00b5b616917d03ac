//! An attack of any game, once its first dice are rolled.

use serde::{Deserialize, Serialize};

use super::narrow;
use crate::{
    name::Name,
    resolver::{
        AmountRoll, Boost, Damage, Dice, DiceMove, HouseRules, Infliction, Landing, Mark,
        Modification, Odds, Side, Technique, Threat, Trigger, Wait, d8, dragoes,
        games::{Attack, Combatant, Defence, Game, Illegal},
    },
};

/// An attack and its defence, with the dice rolled so far.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Contest {
    D8(d8::Clash),
    Lone(d8::LoneDefence),
    Dragoes(dragoes::Blow),
}

impl Contest {
    pub fn game(&self) -> Game {
        match self {
            Self::D8(_) | Self::Lone(_) => Game::D8,
            Self::Dragoes(_) => Game::Dragoes,
        }
    }

    /// The side of whoever began it.
    pub fn opened_by(&self) -> Side {
        match self {
            Self::D8(_) | Self::Dragoes(_) => Side::Attack,
            Self::Lone(_) => Side::Defence,
        }
    }

    /// An attack like this one, of only what every card shows: in d8, its colour and how many dice.
    pub fn bare_attack(&self) -> Option<Attack> {
        match self {
            Self::D8(clash) => Some(Attack::D8(d8::DeclaredPool {
                colour: Some(clash.colour),
                size: Some(clash.attack.pool.size),
                clauses: Vec::new(),
            })),
            Self::Lone(_) | Self::Dragoes(_) => self.game().basic_attack(),
        }
    }

    /// Nothing, once it is settled.
    pub fn wait(&self) -> Option<Wait> {
        match self {
            Self::D8(clash) => clash.wait(),
            Self::Lone(lone) => lone.wait(),
            Self::Dragoes(blow) => blow.wait(),
        }
    }

    /// Whether a defence may be given, even if the attacker has yet to keep.
    pub fn takes_defence(&self) -> bool {
        match self {
            Self::D8(clash) => clash.defence.is_none(),
            Self::Lone(_) => false,
            Self::Dragoes(blow) => blow.takes_defence(),
        }
    }

    /// In Dragões that is only known once the attacker has done with its blow.
    pub fn awaits_defender(&self) -> bool {
        match self {
            Self::D8(_) | Self::Lone(_) => self.takes_defence(),
            Self::Dragoes(blow) => blow.takes_defence() && !blow.is_held,
        }
    }

    /// Whether nothing has answered it yet, even if nothing needs to.
    pub fn is_unanswered(&self) -> bool {
        match self {
            Self::D8(clash) => clash.defence.is_none(),
            Self::Lone(_) => false,
            Self::Dragoes(blow) => {
                !blow.is_held && blow.response.is_none() && blow.impact.is_none()
            }
        }
    }

    /// The defence that the target's numbers give it, if they give one.
    pub fn own_defence(&self, target: Combatant<'_>) -> Option<Defence> {
        match self {
            Self::D8(clash) => clash.own_defence(target.narrow()).map(Defence::D8),
            Self::Lone(_) | Self::Dragoes(_) => None,
        }
    }

    /// Lets the target defend, if it need not be asked. Says whether it also rerolls by itself.
    pub fn engage(
        &mut self,
        target: Combatant<'_>,
        rules: HouseRules,
        dice: &mut dyn Dice,
    ) -> Result<bool, Illegal> {
        match self {
            Self::D8(clash) => clash
                .engage(target.narrow(), rules, dice)
                .map_err(Illegal::D8),
            Self::Lone(_) => Ok(false),
            Self::Dragoes(blow) => {
                blow.engage(target.narrow(), rules);
                Ok(false)
            }
        }
    }

    pub fn defend(
        &mut self,
        defence: &Defence,
        target: Option<Combatant<'_>>,
        rules: HouseRules,
        dice: &mut dyn Dice,
    ) -> Result<(), Illegal> {
        let wrong_game = Err(Illegal::WrongGame(self.game()));
        match self {
            Self::D8(clash) => {
                let Defence::D8(declared) = defence else {
                    return wrong_game;
                };
                clash
                    .defend(declared, narrow(target), rules, dice)
                    .map_err(Illegal::D8)
            }
            Self::Lone(_) => wrong_game,
            Self::Dragoes(blow) => {
                let Defence::Dragoes(guarding) = defence else {
                    return wrong_game;
                };
                blow.defend(guarding, narrow(target), rules, dice)
                    .map_err(Illegal::Dragoes)
            }
        }
    }

    /// The same first roll, against one more target.
    pub fn also_against(
        &self,
        target: Combatant<'_>,
        dice: &mut dyn Dice,
    ) -> Result<Self, Illegal> {
        match self {
            Self::D8(clash) => Ok(Self::D8(d8::Clash {
                defence: None,
                spoiled: Vec::new(),
                ..clash.clone()
            })),
            Self::Lone(_) => Err(Illegal::WrongGame(self.game())),
            Self::Dragoes(blow) => blow
                .also_against(target.narrow(), dice)
                .map(Self::Dragoes)
                .map_err(Illegal::Dragoes),
        }
    }

    /// Takes the attacker's dice as they now are in another target's contest.
    pub fn share_attack(&mut self, lead: &Self) {
        if let (Self::D8(clash), Self::D8(lead)) = (&mut *self, lead) {
            clash.attack.clone_from(&lead.attack);
        } else if let (Self::Dragoes(blow), Self::Dragoes(lead)) = (&mut *self, lead) {
            blow.is_held = lead.is_held;
        }
    }

    /// Whether it is the moment for that technique, and it could change something.
    pub fn could_use(
        &self,
        side: Side,
        technique: &Technique,
        is_help: bool,
        user: Combatant<'_>,
        rules: HouseRules,
    ) -> bool {
        let Some(boost) = technique.boost(side) else {
            return false;
        };
        match self {
            Self::D8(clash) => clash.could_use(boost, is_help, user.narrow()),
            Self::Lone(_) => false,
            Self::Dragoes(blow) => {
                (is_help || side == Side::Defence) && blow.could_use(boost, user.narrow(), rules)
            }
        }
    }

    pub fn use_technique(
        &mut self,
        side: Side,
        technique: &Technique,
        user: Combatant<'_>,
        rules: HouseRules,
        dice: &mut dyn Dice,
    ) -> Result<(), Illegal> {
        match self {
            Self::D8(clash) => clash
                .use_technique(side, technique, user.narrow(), rules, dice)
                .map_err(Illegal::D8)?,
            Self::Lone(_) => return Err(Illegal::WrongGame(self.game())),
            Self::Dragoes(blow) => blow
                .use_technique(side, technique, user.narrow(), dice)
                .map_err(Illegal::Dragoes)?,
        }
        Ok(())
    }

    /// Whether a defence technique may be added to it.
    pub fn admits(&self, boost: &Boost) -> bool {
        boost.holds_against(&self.threat())
    }

    pub fn threat(&self) -> Threat {
        match self {
            Self::D8(clash) => clash.threat(),
            Self::Lone(_) => Threat::default(),
            Self::Dragoes(blow) => blow.threat(),
        }
    }

    /// Adds an ally's technique to a side of `user`.
    pub fn lend(
        &mut self,
        side: Side,
        technique: &Technique,
        user: Combatant<'_>,
        dice: &mut dyn Dice,
    ) -> Result<(), Illegal> {
        match self {
            Self::D8(clash) => clash.lend(side, technique, user.narrow(), dice),
            Self::Lone(_) => return Err(Illegal::WrongGame(self.game())),
            Self::Dragoes(blow) => blow
                .lend(side, technique, user.narrow(), dice)
                .map_err(Illegal::Dragoes)?,
        }
        Ok(())
    }

    /// Reads the target, as the attack is declared.
    pub fn face(&mut self, target: Combatant<'_>) {
        let threat = self.threat();
        let facing = match self {
            Self::D8(clash) => {
                clash
                    .facing
                    .read_guards(clash.attack.pool.triggers(), &target);
                &mut clash.facing
            }
            Self::Lone(_) => return,
            Self::Dragoes(blow) => {
                blow.facing.read_guards(blow.triggers.iter(), &target);
                &mut blow.facing
            }
        };
        facing.measure(&threat, &target);
    }

    /// Rolls the dice of its damage, if it has any, once for all its targets.
    pub fn throw(&mut self, shared: &mut Option<AmountRoll>, dice: &mut dyn Dice) {
        if let Self::Dragoes(blow) = self {
            blow.throw(shared, dice);
        }
    }

    /// The target has a technique to use, so it is asked even of an attack that does no damage.
    pub fn await_defence(&mut self) {
        if let Self::Dragoes(blow) = self {
            blow.awaits_defence = true;
        }
    }

    /// Gives up a side's rerolls without keeping its dice.
    pub fn end_rerolls(&mut self, side: Side) {
        if let Some(roll) = self.roll_mut(side) {
            roll.end_rerolls();
        }
    }

    /// What a defence does to the attack's dice with no button, once both sides are done.
    pub fn spoil(&mut self, by: &Name, dice: &mut dyn Dice) {
        if let Self::D8(clash) = self
            && clash.wait().is_none()
        {
            clash.spoil(by, dice);
        }
    }

    /// Stops a roll that has just been made from keeping by itself.
    pub fn hold(&mut self, side: Side) {
        if let Some(roll) = self.roll_mut(side) {
            roll.hold();
        } else if let (Self::Dragoes(blow), Side::Attack) = (self, side) {
            blow.is_held = true;
        }
    }

    pub fn release(&mut self, side: Side) {
        if let Some(roll) = self.roll_mut(side) {
            roll.release();
        } else if let (Self::Dragoes(blow), Side::Attack) = (self, side) {
            blow.is_held = false;
        }
    }

    /// Reads the target's numbers again, as the result is about to be applied.
    pub fn measure(&mut self, target: Combatant<'_>, rules: HouseRules) {
        let threat = self.threat();
        match self {
            Self::D8(clash) => clash.facing.measure(&threat, &target),
            Self::Lone(_) => {}
            Self::Dragoes(blow) => blow.measure(target.narrow(), rules),
        }
    }

    /// Each of a side's triggers in its written order, with how many times it fires.
    pub fn fired(&self, side: Side) -> Vec<(&Trigger, u32)> {
        match self {
            Self::D8(clash) => clash.fired(side),
            Self::Lone(_) => Vec::new(),
            Self::Dragoes(blow) => blow.fired(side),
        }
    }

    /// Makes the moves of a defence that rerolls by itself, once it is its turn.
    pub fn reroll_by_itself(&mut self, dice: &mut dyn Dice) {
        match self {
            Self::D8(clash) => clash.reroll_by_itself(dice),
            Self::Lone(_) | Self::Dragoes(_) => {}
        }
    }

    /// The attacker rerolls all the misses that it can.
    pub fn finish_attack(&mut self, dice: &mut dyn Dice) {
        if let Self::D8(clash) = self {
            clash.attack.reroll_all_it_can(dice);
        }
    }

    /// The defence of one who uses nothing but its numbers.
    pub fn plain_defence(&self) -> Defence {
        match self {
            Self::D8(_) | Self::Lone(_) => Defence::D8(d8::DeclaredPool::default()),
            Self::Dragoes(_) => Defence::Dragoes(dragoes::Guarding::default()),
        }
    }

    pub fn has_misses_to_reroll(&self, side: Side) -> bool {
        matches!(self, Self::D8(clash) if clash.roll(side).is_some_and(|roll| !roll.misses_to_reroll().is_empty()))
    }

    /// Settles it with nobody being asked: misses are rerolled, and Defesa Simples is used.
    pub fn play_out(
        &mut self,
        target: Option<Combatant<'_>>,
        rules: HouseRules,
        dice: &mut dyn Dice,
    ) -> Result<(), Illegal> {
        self.finish_attack(dice);

        if self.takes_defence() {
            self.defend(&self.plain_defence(), target, rules, dice)?;
        }
        self.reroll_by_itself(dice);
        if let Some(target) = target {
            self.spoil(target.name, dice);
        }
        Ok(())
    }

    /// Whether its dice can be rerolled and modified.
    pub fn has_open_dice(&self) -> bool {
        self.game() == Game::D8
    }

    fn roll_mut(&mut self, side: Side) -> Option<&mut d8::Roll> {
        match self {
            Self::D8(clash) => clash.roll_mut(side),
            Self::Lone(lone) => (side == Side::Defence).then_some(&mut lone.roll),
            Self::Dragoes(_) => None,
        }
    }

    /// The faces that a side's open dice show.
    pub fn faces(&self, side: Side) -> Option<Vec<u8>> {
        let roll = match self {
            Self::D8(clash) => clash.roll(side),
            Self::Lone(lone) => (side == Side::Defence).then_some(&lone.roll),
            Self::Dragoes(_) => None,
        };
        Some(roll?.faces().iter().copied().map(u8::from).collect())
    }

    /// Says whether the dice still allowed the move.
    #[must_use]
    pub fn move_dice(&mut self, side: Side, action: DiceMove, dice: &mut dyn Dice) -> bool {
        if let Self::Dragoes(blow) = self {
            return action == DiceMove::Keep && std::mem::take(&mut blow.is_held);
        }
        self.roll_mut(side)
            .is_some_and(|roll| roll.make(action, dice))
    }

    pub fn modify(
        &mut self,
        change: Modification,
        by: Name,
        dice: &mut dyn Dice,
    ) -> Result<(), Illegal> {
        let Some(roll) = self.roll_mut(change.side) else {
            return Err(Illegal::D8(d8::Illegal::NotRolled(change.side)));
        };
        let modified = roll.modify(change.from, change.to, by, dice);
        modified.map_err(|why| Illegal::D8(d8::Illegal::Unmodifiable(why)))
    }

    /// What it does to its target once it is settled, before any trigger.
    pub fn damage(&self) -> Damage {
        match self {
            Self::D8(clash) => clash.damage(),
            Self::Lone(_) => Damage::default(),
            Self::Dragoes(blow) => blow.toll(),
        }
    }

    /// The conditions that the blow itself leaves on its target.
    pub fn inflictions(&self) -> &[Infliction] {
        match self {
            Self::Dragoes(blow) if blow.lands() => &blow.inflicts,
            Self::D8(_) | Self::Lone(_) | Self::Dragoes(_) => &[],
        }
    }

    pub fn landing(&self, target_is_hidden: bool) -> Landing {
        match self {
            Self::D8(clash) => clash.landing(target_is_hidden),
            Self::Lone(_) => Landing::Pending,
            Self::Dragoes(blow) => blow.landing(target_is_hidden),
        }
    }

    /// The odds that it still has or, once it is settled, those that it had. Nothing, if they are
    /// unknown or inexact.
    pub fn outlook(&self, target: Option<Combatant<'_>>, rules: HouseRules) -> Option<Odds> {
        match self {
            Self::D8(clash) => d8::outlook(clash, narrow(target), rules),
            Self::Lone(_) | Self::Dragoes(_) => None,
        }
    }

    /// Leaves of one side only what the whole table may see: the dice, what came of them, and these conditions.
    pub fn drop_secrets(&mut self, side: Side, conditions: &[Mark]) {
        let is_public = |source: &Name| {
            conditions
                .iter()
                .any(|mark| mark.condition.name() == source)
        };
        match self {
            Self::Dragoes(blow) => blow.drop_secrets(side, is_public),
            Self::D8(_) | Self::Lone(_) => {
                if let Some(roll) = self.roll_mut(side) {
                    roll.drop_secrets(is_public);
                }
                if let (Self::D8(clash), Side::Defence) = (self, side) {
                    clash.facing.shield = 0;
                }
            }
        }
    }
}
