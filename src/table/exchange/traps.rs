//! Attacks on the party, between fights.

use crate::{
    limits::Limit,
    name::{Name, Spelling},
    resolver::{Combatant, Illegal},
    table::{
        Attacker, Call, Combat, Contender, Exchange, ExchangeId, Fighter, FighterId, NewAttack,
        Pairing, Referee, Refusal, TargetList,
    },
};

/// The words of a list that name nobody.
const JOINTS: [&str; 12] = [
    "e", "o", "a", "os", "as", "no", "na", "nos", "nas", "em", "todos", "todas",
];

impl Combat {
    /// The members that a list names. Between fights a target may be any label, so half a word
    /// or a mention is not taken for a member.
    pub fn members_named(&self, call: &Call, list: &str) -> Option<Vec<FighterId>> {
        let ids = self
            .finder(call)
            .all(list)
            .ok()
            .filter(|_| !list.contains('@'))?;
        let named = ids.iter().filter_map(|&id| self.fighter(id));
        let known: Vec<&String> = named
            .flat_map(|one| [&one.name, &one.group])
            .flat_map(|name| name.spelling().words())
            .collect();
        let is_known = |word: &String| {
            known.contains(&word) || JOINTS.contains(&word.as_str()) || word == "mim"
        };
        Spelling::of(list)
            .words()
            .iter()
            .all(is_known)
            .then_some(ids)
    }

    /// With no name given, the GM's attack is a trap's, and a player's is their only hero's.
    pub fn attacker_between_fights(&self, call: &Call, named: Option<&str>) -> Option<&Fighter> {
        let user = call.actor.id;
        match named {
            Some(typed) => self
                .fighter(*self.members_named(call, typed)?.first()?)
                .filter(|one| self.may_act(user, one)),
            None if self.is_gm(user) => None,
            None => crate::table::only(self.standing_of(user)),
        }
    }
}

impl Referee<'_> {
    pub(in crate::table) fn attack_on_party(
        &mut self,
        id: ExchangeId,
        attacker: Attacker,
        new: &NewAttack,
    ) -> Result<Exchange, Refusal> {
        let party = self.table.party()?;
        let list = new.targets.as_ref().ok_or(Refusal::FighterLeft)?;
        let mut targets = party.listed(list, party.finder(self.call))?;
        if targets.iter().any(|one| one.stands()) {
            targets.retain(|one| one.stands());
        }
        for target in &targets {
            if !target.if_standing()?.fits(new.attack.game()) {
                return Err(Illegal::WrongGame(target.game().unwrap_or_default()).into());
            }
        }
        let ids: Vec<FighterId> = targets.iter().map(|one| one.id).collect();
        let exchange = match attacker {
            Attacker::Fighter(hero) if !ids.contains(&hero) => self.fighters_attack(
                id,
                hero,
                &NewAttack {
                    targets: Some(TargetList::Picked(ids)),
                    ..new.clone()
                },
            )?,
            Attacker::Fighter(_) => self.trap(None, new, &ids)?,
            Attacker::Person(label) => self.trap(label, new, &ids)?,
        };
        Ok(Exchange {
            combat: self.table.combat.as_ref().map(|combat| combat.id),
            is_on_party: true,
            ..exchange
        })
    }

    fn trap(
        &mut self,
        label: Option<Name>,
        new: &NewAttack,
        ids: &[FighterId],
    ) -> Result<Exchange, Refusal> {
        Limit::Targets.check(ids.len())?;
        new.purchase().check_reach(ids.len())?;
        let party = self.table.party()?;
        let rules = self.table.rules();
        let targets: Vec<&Fighter> = ids.iter().filter_map(|&id| party.fighter(id)).collect();
        let first = targets
            .first()
            .ok_or(Refusal::FighterLeft)?
            .combatant(rules);
        let sheet = new.saved.as_ref().map(|saved| saved.sheet.clone());
        let name = label
            .or(sheet)
            .unwrap_or_else(|| Name::cleaned("Armadilha"));
        let trap = Combatant::outsider(&name, &new.techniques);
        let contest = new
            .attack
            .spring(trap, first, rules.house_rules(), self.dice)?;
        let by = Contender {
            payment: new.purchase().shown(),
            ..Contender::label(name)
        };
        let mut exchange = self.new_exchange(by, Pairing::new(None, contest));
        exchange.aim_at(party, &targets, rules, self.dice)?;
        Ok(exchange)
    }
}
