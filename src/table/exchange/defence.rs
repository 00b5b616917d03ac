//! Answering an attack: which one, by whom, and with what.

use crate::{
    name::Name,
    resolver::{Defence, Price, Side, Technique},
    table::{
        Contender, Exchange, ExchangeId, Fighter, FighterId, Pairing, Purchase, Referee, Refusal,
        only,
    },
};

/// A defence that has been read.
#[derive(Debug, Clone)]
pub struct NewDefence {
    pub defence: Defence,
    pub narration: Option<String>,
    pub price: Price,
    /// Whose they are is known only once the attack is found.
    pub techniques: Vec<Name>,
}

impl From<Defence> for NewDefence {
    fn from(defence: Defence) -> Self {
        Self {
            defence,
            narration: None,
            price: Price::default(),
            techniques: Vec::new(),
        }
    }
}

impl NewDefence {
    fn techniques_of(&self, defender: Option<&Fighter>) -> Result<Vec<Technique>, Refusal> {
        let mut techniques = Vec::new();
        for name in &self.techniques {
            let found = defender.and_then(|fighter| fighter.kit().technique(name));
            let technique = found.ok_or_else(|| Refusal::UnknownTechnique(name.clone()))?;
            if !technique.is_choice_for(Side::Defence) {
                return Err(Refusal::WrongUse(Box::new(technique.into_owned())));
            }
            techniques.push(technique.into_owned());
        }
        Ok(techniques)
    }

    fn purchase<'a>(&'a self, techniques: &'a [Technique]) -> Purchase<'a> {
        Purchase {
            title: None,
            price: &self.price,
            techniques,
        }
    }
}

impl Referee<'_> {
    /// `/defesa`, among the table's exchanges: those of the combat, and the recent ones aimed at no
    /// fighter. `named` is a fighter in a combat, and a mere label outside one.
    pub fn defend(&mut self, new: NewDefence, named: Option<&str>) -> Result<ExchangeId, Refusal> {
        self.table.check_game(new.defence.game())?;
        let mut fighter = None;
        let mut label = None;
        if let Some(typed) = named {
            match self.table.live() {
                Ok(combat) => fighter = Some(combat.finder(self.call).own(typed)?.id),
                Err(_) => match self
                    .table
                    .party()
                    .ok()
                    .and_then(|party| party.attacker_between_fights(self.call, named))
                {
                    Some(member) if !self.table.waiting().is_empty() => fighter = Some(member.id),
                    Some(_) | None => label = Some(Name::new(typed)?),
                },
            }
        }

        let answered = self
            .attack_on_own(&new.defence, fighter)
            .or_else(|| self.attack_on_nobody())
            .or_else(|| self.area_attack_for_gm(fighter));
        let Some((exchange, place)) = answered else {
            return self.lone_defence(new, fighter, label);
        };
        let id = exchange.id;
        if exchange.needs_target()
            && let Some(fighter) = fighter
        {
            self.set_targets(id, vec![fighter])?;
        }
        if let Some(label) = label {
            self.table.exchange_mut(id)?.lead.against = Some(Contender::label(label));
        }
        self.answer_pairing(id, place, new)?;
        Ok(id)
    }

    /// Each pairing that takes a defence, as its exchange and its place in it.
    fn undefended(&self) -> impl Iterator<Item = (&Exchange, usize)> {
        let open = self
            .table
            .exchanges
            .iter()
            .filter(|exchange| exchange.is_open());
        open.flat_map(|exchange| {
            let waiting = exchange
                .pairings()
                .enumerate()
                .filter(|(_, pairing)| pairing.contest.takes_defence());
            waiting.map(move |(place, _)| (exchange, place))
        })
    }

    /// Whether `/defesa` may be meant for this attack on no fighter.
    fn takes_free_attack(&self, exchange: &Exchange) -> bool {
        let is_recent = exchange.changed_at >= self.call.now.days_ago(1);
        is_recent
            && !self
                .table
                .live()
                .is_ok_and(|combat| combat.game.needs_numbers())
    }

    /// The oldest on `fighter` or else on any of the user's, preferring one that the defence suits.
    fn attack_on_own(
        &self,
        defence: &Defence,
        fighter: Option<FighterId>,
    ) -> Option<(&Exchange, usize)> {
        let user = self
            .table
            .in_play()
            .map_or(self.user(), |combat| combat.usual_player(self.user()));
        let is_on_own = |&(exchange, place): &(&Exchange, usize)| {
            let Some(target) = &exchange.pairing(place).against else {
                return false;
            };
            match fighter {
                Some(_) => target.fighter == fighter,
                None => {
                    target.user == Some(user)
                        && (target.fighter.is_some() || self.takes_free_attack(exchange))
                }
            }
        };
        let unsuited_then_age = |&(exchange, place): &(&Exchange, usize)| {
            (!defence.suits(&exchange.lead.contest), exchange.id, place)
        };
        self.undefended()
            .filter(is_on_own)
            .min_by_key(unsuited_then_age)
    }

    /// The newest of the last day that is aimed at no fighter, preferring somebody else's.
    fn attack_on_nobody(&self) -> Option<(&Exchange, usize)> {
        let user = self.user();
        let in_combat = self.table.live().is_ok_and(|combat| combat.includes(user));
        let can_be_taken = |(exchange, _): &(&Exchange, usize)| {
            self.takes_free_attack(exchange)
                && exchange.lead.target().is_none()
                && (in_combat || !exchange.needs_target())
        };
        let others_then_age =
            |(exchange, _): &(&Exchange, usize)| (exchange.by.user != Some(user), exchange.id);
        self.undefended()
            .filter(can_be_taken)
            .max_by_key(others_then_age)
    }

    fn area_attack_for_gm(&self, named: Option<FighterId>) -> Option<(&Exchange, usize)> {
        if named.is_some() || !self.table.is_gm(self.user()) {
            return None;
        }
        let on_several = self
            .undefended()
            .filter(|(exchange, _)| exchange.has_several_targets());
        on_several.min_by_key(|&(exchange, place)| (exchange.id, place))
    }

    fn undefended_pairing(&self, id: ExchangeId) -> Result<usize, Refusal> {
        self.own_pairing(self.table.exchange(id)?, Side::Defence, |pairing| {
            pairing.contest.takes_defence()
        })
    }

    /// What the user would defend with against this attack, or nothing if they have to say.
    pub fn own_defence(&mut self, id: ExchangeId) -> Result<Option<Defence>, Refusal> {
        let place = self.undefended_pairing(id)?;
        self.take_the_defence(id, place)?;
        let pairing = self.table.exchange(id)?.pairing(place);
        let target = self.table.combatant(pairing.target());
        Ok(target.and_then(|target| pairing.contest.own_defence(target)))
    }

    /// Answers one attack.
    pub fn answer(&mut self, id: ExchangeId, new: NewDefence) -> Result<(), Refusal> {
        self.answer_pairing(id, self.undefended_pairing(id)?, new)
    }

    fn answer_pairing(
        &mut self,
        id: ExchangeId,
        place: usize,
        new: NewDefence,
    ) -> Result<(), Refusal> {
        self.take_the_defence(id, place)?;
        let pairing = self.table.exchange(id)?.pairing(place);
        let defender = pairing.target().and_then(|id| self.table.fighter(id));
        let techniques = new.techniques_of(defender)?;
        let has_used = |technique| {
            pairing
                .against
                .as_ref()
                .is_some_and(|one| one.payment.has_used(technique))
        };
        let is_helpless =
            defender.is_some_and(|one| one.combatant(self.table.rules()).is_helpless());
        for technique in &techniques {
            let is_admitted = technique
                .boost(Side::Defence)
                .is_some_and(|boost| pairing.contest.admits(boost));
            if !is_admitted || has_used(technique) || is_helpless {
                return Err(Refusal::UselessTechnique(technique.name.clone()));
            }
        }

        let purchase = new.purchase(&techniques);
        let triggers = new.defence.triggers();
        let payment = match defender {
            Some(fighter) => fighter.quote(purchase, &triggers, self.table.moment())?,
            None => purchase.shown(),
        };
        self.report.has_secrets |=
            defender.is_some_and(|one| one.is_given_away_by(purchase, &triggers));
        let rules = self.table.rules();
        let target = defender.map(|fighter| fighter.combatant(rules).using(&techniques));
        let mut contest = pairing.contest.clone();
        contest.defend(&new.defence, target, rules.house_rules(), self.dice)?;

        let pairing = self.table.exchange_mut(id)?.pairing_mut(place);
        pairing.contest = contest;
        if let Some(contender) = &mut pairing.against {
            contender.narration = new.narration;
            contender.payment.add(payment);
        }
        self.table.refresh_holds();
        self.hold_for_techniques(id, place, Side::Defence)?;
        self.progress(id)
    }

    /// Lets a target defend without being asked, unless it has a technique to consider.
    pub(in crate::table) fn engage_pairing(
        &mut self,
        id: ExchangeId,
        place: usize,
    ) -> Result<(), Refusal> {
        let exchange = self.table.exchange(id)?;
        let pairing = exchange.pairing(place);
        let Some(target) = self.table.combatant(pairing.target()) else {
            return Ok(());
        };
        if self.table.has_offers(exchange, pairing, Side::Defence) {
            self.table
                .exchange_mut(id)?
                .pairing_mut(place)
                .contest
                .await_defence();
            return Ok(());
        }
        let mut contest = pairing.contest.clone();
        let automatic = contest.engage(target, self.table.rules().house_rules(), self.dice)?;
        let pairing = self.table.exchange_mut(id)?.pairing_mut(place);
        pairing.contest = contest;
        pairing.automatic = automatic;
        self.hold_for_techniques(id, place, Side::Defence)
    }

    fn take_the_defence(&mut self, id: ExchangeId, place: usize) -> Result<(), Refusal> {
        let exchange = self.table.exchange(id)?;
        if exchange.needs_target() {
            let target = self.volunteer(exchange)?.id;
            self.set_targets(id, vec![target])?;
        }

        let actor = &self.call.actor;
        let against = self.table.exchange(id)?.pairing(place).against.clone();
        let mut contender = against.unwrap_or_else(|| Contender::label(actor.name.clone()));
        if contender.fighter.is_some() {
            self.check_acts_for(&contender)?;
        } else {
            // Anyone may defend for a person who was only mentioned.
            contender.user = None;
        }
        contender.played(actor);
        self.table.exchange_mut(id)?.pairing_mut(place).against = Some(contender);
        Ok(())
    }

    /// The user's fighter that steps in front of an attack with no target.
    fn volunteer(&self, exchange: &Exchange) -> Result<&Fighter, Refusal> {
        let combat = self.table.live()?;
        let attacker = exchange
            .by
            .fighter
            .and_then(|id| combat.fighter(id))
            .ok_or(Refusal::FighterLeft)?;
        let own: Vec<_> = combat
            .standing_of(self.user())
            .filter(|own| own.is_enemy_of(attacker))
            .collect();
        match own[..] {
            [] => Err(Refusal::TargetFirst),
            [fighter] => Ok(fighter),
            _ => Err(Refusal::WhichDefender(Fighter::names(own))),
        }
    }

    fn lone_defence(
        &mut self,
        new: NewDefence,
        fighter: Option<FighterId>,
        label: Option<Name>,
    ) -> Result<ExchangeId, Refusal> {
        let only_own = self
            .table
            .live()
            .ok()
            .and_then(|combat| only(combat.standing_of(self.user())));
        let defender = fighter.and_then(|id| self.table.fighter(id)).or(only_own);
        let techniques = new.techniques_of(defender)?;
        let rules = self.table.rules();
        let combatant = defender.map(|fighter| fighter.combatant(rules).using(&techniques));
        let contest = new
            .defence
            .roll_alone(combatant, rules.house_rules(), self.dice)?;

        let mut by = match defender {
            Some(defender) => Contender::named_after(defender),
            None => Contender::label(label.unwrap_or_else(|| self.call.actor.name.clone())),
        };
        by.played(&self.call.actor);
        by.payment = new.purchase(&techniques).shown();
        self.report.has_secrets |= by.is_given_away_by_its_payment();
        by.narration = new.narration;
        let exchange = self.new_exchange(by, Pairing::new(None, contest));
        let id = exchange.id;
        self.table.exchanges.push(exchange);
        self.progress(id)?;
        Ok(id)
    }
}
