//! Techniques in an exchange: paying for them, offering them, and the follow-ups of a result.

use crate::{
    name::Tag,
    resolver::{Side, Technique, Trigger},
    table::{
        AutoDefence, Contender, Exchange, ExchangeId, Fighter, FollowUp, Moment, OfferId, Pairing,
        Payment, Purchase, Referee, Refusal, Settings, Stale, Status, Table, Unaffordable, UserId,
    },
};

/// Each must be for that side. Passives come along with the sheet of somebody who is in no combat.
pub(in crate::table) fn check_techniques(
    techniques: &[Technique],
    side: Side,
) -> Result<(), Refusal> {
    match techniques
        .iter()
        .find(|one| !one.is_choice_for(side) && !one.is_passive())
    {
        Some(wrong) => Err(Refusal::WrongUse(Box::new(wrong.clone()))),
        None => Ok(()),
    }
}

impl Fighter {
    /// What it would pay for something that has these triggers, which must not gain what it lacks.
    pub(in crate::table) fn quote(
        &self,
        purchase: Purchase<'_>,
        triggers: &[&Trigger],
        moment: Option<Moment>,
    ) -> Result<Payment, Refusal> {
        let refusal = |why| Refusal::Unaffordable(self.name.clone(), why);
        for name in triggers
            .iter()
            .filter_map(|trigger| trigger.effect.gained()?)
        {
            if !self.resources.means_power(Some(name)) && self.resources.find(Some(name)).is_none()
            {
                return Err(refusal(Unaffordable::NoResource(name.clone())));
            }
        }
        self.resources.quote(purchase, moment).map_err(refusal)
    }

    /// Whether a card may offer techniques for its roll. The simulator keeps to this too.
    pub(in crate::table) fn may_be_asked(&self, side: Side, rules: Settings) -> bool {
        let is_left_alone = side == Side::Defence && rules.defence == AutoDefence::All;
        self.is_in_the_open() && !is_left_alone
    }

    pub fn check_pays(
        &self,
        purchase: Purchase<'_>,
        moment: Option<Moment>,
    ) -> Result<(), Refusal> {
        self.quote(purchase, &[], moment).map(drop)
    }
}

impl Table {
    /// Shows what open attacks will cost as spent already.
    pub(in crate::table) fn refresh_holds(&mut self) {
        let in_play = match &mut self.combat {
            Some(combat) if !combat.ended => Some(combat),
            Some(_) | None => self.party.as_mut(),
        };
        for fighter in in_play.into_iter().flat_map(|combat| &mut combat.fighters) {
            let open = self
                .exchanges
                .iter()
                .filter(|exchange| exchange.waits_in_combat());
            let own = open
                .flat_map(Exchange::contenders)
                .filter(|contender| contender.fighter == Some(fighter.id));
            fighter
                .resources
                .hold(own.map(|contender| &contender.payment));
        }
    }

    /// The fighter on that side, if it may be asked about its techniques in public.
    pub(in crate::table) fn askable(
        &self,
        contender: Option<&Contender>,
        side: Side,
    ) -> Option<&Fighter> {
        let fighter = self.fighter(contender?.fighter?)?;
        fighter.may_be_asked(side, self.settings).then_some(fighter)
    }

    /// Those that are affordable, unused here, and could change something now.
    pub fn techniques_on_offer(
        &self,
        exchange: &Exchange,
        pairing: &Pairing,
        side: Side,
    ) -> Vec<&Technique> {
        let contender = exchange.contender(pairing, side);
        let (Some(contender), Some(fighter), true) =
            (contender, self.askable(contender, side), exchange.is_open())
        else {
            return Vec::new();
        };
        let rules = self.rules();
        let is_on_offer = |technique: &&Technique| {
            technique.is_choice_for(side)
                && !contender.payment.has_used(technique)
                && pairing.contest.could_use(
                    side,
                    technique,
                    false,
                    fighter.combatant(rules),
                    rules.house_rules(),
                )
                && fighter
                    .resources
                    .can_afford(Purchase::of_technique(technique), self.moment())
        };
        fighter
            .kit()
            .techniques
            .iter()
            .filter(is_on_offer)
            .collect()
    }

    /// A result's follow-up that `user` may still take.
    pub fn follow_up(&self, user: UserId, id: OfferId) -> Result<(&FollowUp, &Fighter), Refusal> {
        let exchange = self.exchange(id.0)?;
        let combat = self.live()?;
        if exchange.status != Status::Resolved {
            return Err(exchange.stale());
        }
        let open = self
            .open_offers(exchange)
            .into_iter()
            .find(|&(other, ..)| other == id);
        let (_, offer, fighter) = open.ok_or(Stale::Used)?;
        combat.check_may_act(user, fighter)?;
        Ok((offer, fighter.if_standing()?))
    }
}

impl Referee<'_> {
    /// A roll that has just been made waits, if its owner knows a technique for after it.
    pub(in crate::table) fn hold_for_techniques(
        &mut self,
        id: ExchangeId,
        place: usize,
        side: Side,
    ) -> Result<(), Refusal> {
        let exchange = self.table.exchange(id)?;
        let Some(fighter) = self
            .table
            .askable(exchange.contender(exchange.pairing(place), side), side)
        else {
            return Ok(());
        };
        let comes_later = |one: &Technique| {
            one.boost(side)
                .is_some_and(|boost| boost.clauses.come_after_the_roll())
        };
        let has_own = fighter
            .kit()
            .techniques
            .iter()
            .any(|one| one.is_choice_for(side) && comes_later(one));
        let has_help = self
            .table
            .helpers_of(fighter, side)
            .any(|(_, one)| side == Side::Attack || comes_later(one));
        if has_own || has_help {
            let exchange = self.table.exchange_mut(id)?;
            exchange.pairing_mut(place).contest.hold(side);
            exchange.share_attack();
        }
        Ok(())
    }

    /// The button of a technique on a card.
    pub fn use_technique(&mut self, id: ExchangeId, side: Side, tag: Tag) -> Result<(), Refusal> {
        let exchange = self.table.exchange(id)?;
        let offered = |pairing: &Pairing| {
            let fighter = self
                .table
                .askable(exchange.contender(pairing, side), side)?;
            let chosen = fighter.kit().technique_tagged(tag)?;
            let offers = self.table.techniques_on_offer(exchange, pairing, side);
            offers
                .iter()
                .any(|one| one.is_same_ability(&chosen))
                .then(|| chosen.into_owned())
        };
        let place = self.own_pairing(exchange, side, |pairing| offered(pairing).is_some())?;
        let pairing = exchange.pairing(place);
        let (Some(ref technique), Some(contender)) =
            (offered(pairing), exchange.contender(pairing, side))
        else {
            return Err(exchange.stale());
        };
        self.check_acts_for(contender)?;

        let fighter = contender
            .fighter
            .and_then(|id| self.table.fighter(id))
            .ok_or(Refusal::FighterLeft)?;
        let payment = fighter.quote(Purchase::of_technique(technique), &[], self.table.moment())?;
        let rules = self.table.rules();
        let was_undefended = side == Side::Defence && pairing.contest.takes_defence();
        let mut contest = pairing.contest.clone();
        contest.use_technique(
            side,
            technique,
            fighter.combatant(rules),
            rules.house_rules(),
            self.dice,
        )?;
        let is_undefended = contest.takes_defence();

        let exchange = self.table.exchange_mut(id)?;
        exchange.pairing_mut(place).contest = contest;
        exchange.share_attack();
        if let Some(contender) = exchange.contender_mut(place, side) {
            contender.payment.add(payment);
            contender.played(&self.call.actor);
        }
        self.table.refresh_holds();
        if was_undefended && !is_undefended {
            self.hold_for_techniques(id, place, side)?;
        }
        self.progress(id)
    }

    /// Notes that the next action is that follow-up.
    pub fn take_follow_up(&mut self, id: OfferId) -> Result<(), Refusal> {
        self.table.follow_up(self.user(), id)?;
        self.offer = Some(id);
        Ok(())
    }
}
