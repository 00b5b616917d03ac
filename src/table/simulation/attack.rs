//! An attack, from its first roll to its effects, with nobody to press its buttons.

use super::moves::{Aid, Move, quote};
use crate::{
    resolver::{Bearer, Combatant, Contest, Side},
    table::{
        Combat, Fighter, FighterId, Flow, FollowUp, NewAttack, Purchase, Refusal, Resolution,
        Settings,
    },
};

/// It draws dice as the referee does, so that the same dice make the same fight. Only in d8 may the order
/// differ: a table may roll a defence before the attack's rerolls, or before an earlier target's.
pub(super) fn attack(
    combat: &mut Combat,
    new: &NewAttack,
    chosen: &Move,
    flow: &mut Flow<'_>,
) -> Result<Vec<FollowUp>, Refusal> {
    let rules = flow.rules;
    let attacker = combat.get(chosen.by)?;
    let ids = chosen.targets.iter();
    let targets: Vec<&Fighter> = ids.filter_map(|&id| combat.fighter(id)).collect();
    let bearers: Vec<&dyn Bearer> = targets.iter().map(|&one| one as &dyn Bearer).collect();
    let using = attacker
        .combatant(rules)
        .using(&new.techniques)
        .attacking(&bearers);

    let mut bouts: Vec<Bout<'_>> = Vec::new();
    for &target in &targets {
        let defender = target.combatant(rules);
        let contest = match bouts.first() {
            Some(lead) => lead.contest.also_against(defender, flow.dice)?,
            None => new.attack.roll(
                true,
                Some(using),
                Some(defender),
                rules.house_rules(),
                flow.dice,
            )?,
        };
        bouts.push(Bout {
            attacker,
            target,
            contest,
        });
    }
    let mut thrown = None;
    let mut used = Vec::new();
    let mut settled: Vec<(FighterId, Contest)> = Vec::new();
    for mut bout in bouts {
        if let Some((_, lead)) = settled.first() {
            bout.contest.share_attack(lead);
        }
        bout.contest.face(bout.target.combatant(rules));
        bout.contest.throw(&mut thrown, flow.dice);
        used.extend(bout.play_out(combat, &chosen.aids, flow)?);
        settled.push((bout.target.id, bout.contest));
    }

    let mut resolution = Resolution::new(Some(chosen.by), settled.len(), flow);
    for aid in used {
        let (helper, technique) = aid.parts(combat)?;
        resolution
            .lenders
            .push((technique.name.clone(), aid.helper));
        let payment = quote(combat, helper, Purchase::of_technique(technique)).unwrap_or_default();
        combat.fighter_mut(aid.helper)?.resources.pay(&payment);
    }
    for (id, contest) in &settled {
        resolution.land_on(combat, *id, contest)?;
    }
    let (_, lead) = settled.first().ok_or(Refusal::FighterLeft)?;
    let follow_ups = resolution.finish(combat, lead)?;
    combat.react(flow);
    Ok(follow_ups)
}

/// An attack against one of its targets, whose place a guard may take.
struct Bout<'a> {
    attacker: &'a Fighter,
    target: &'a Fighter,
    contest: Contest,
}

impl<'a> Bout<'a> {
    /// Gives the aids that were of use.
    fn play_out(
        &mut self,
        combat: &'a Combat,
        aids: &[Aid],
        flow: &mut Flow<'_>,
    ) -> Result<Vec<Aid>, Refusal> {
        let mut used = Vec::new();
        let mut unused = aids.to_vec();
        // Some techniques come before the dice, and others only after them.
        for _ in 0..2 {
            for aid in std::mem::take(&mut unused) {
                if self.offer(combat, aid, flow)? {
                    used.push(aid);
                } else {
                    unused.push(aid);
                }
            }
            let defender = Some(self.target.combatant(flow.rules));
            self.contest
                .play_out(defender, flow.rules.house_rules(), flow.dice)?;
            if unused.is_empty() {
                break;
            }
        }
        Ok(used)
    }

    fn user(&self, side: Side, rules: Settings) -> Combatant<'a> {
        match side {
            Side::Attack => self.attacker.combatant(rules),
            Side::Defence => self.target.combatant(rules),
        }
    }

    /// Says whether it was of use now.
    fn offer(
        &mut self,
        combat: &'a Combat,
        aid: Aid,
        flow: &mut Flow<'_>,
    ) -> Result<bool, Refusal> {
        let (side, rules) = (aid.side, flow.rules);
        if side == Side::Attack && !self.contest.is_unanswered() {
            return Ok(false);
        }
        // The attacker's own rerolls come before any technique.
        self.contest.finish_attack(flow.dice);
        let (helper, technique) = aid.parts(combat)?;
        let is_help = technique.is_help_for(side);
        let lent = helper.lends(technique);
        let user = self.user(side, rules);
        self.contest.hold(side);
        let is_of_use = self
            .contest
            .could_use(side, &lent, is_help, user, rules.house_rules());
        if is_of_use && is_help {
            if technique.intercepts() {
                let guard = helper.combatant(rules);
                self.contest = self.contest.also_against(guard, flow.dice)?;
                self.target = helper;
            }
            self.contest
                .lend(side, &lent, self.user(side, rules), flow.dice)?;
            self.contest.face(self.target.combatant(rules));
        } else if is_of_use {
            self.contest
                .use_technique(side, technique, user, rules.house_rules(), flow.dice)?;
        }
        self.contest.release(side);
        Ok(is_of_use)
    }
}
