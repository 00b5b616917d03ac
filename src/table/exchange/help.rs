//! Techniques that are used on an ally's card. The table waits for the one who is helped, and never for the helper.

use std::borrow::Cow;

use crate::{
    name::Tag,
    resolver::{Bearer, Side, Technique},
    table::{
        Contender, Exchange, ExchangeId, Fighter, FighterId, Help, Pairing, Purchase, Referee,
        Refusal, Table,
    },
};

impl Fighter {
    /// What its technique gives to an ally.
    pub(in crate::table) fn lends(&self, technique: &Technique) -> Technique {
        technique.lent(|guard| guard.holds(Some(self), &[]))
    }
}

impl Table {
    /// A hidden fighter's would give its name away.
    pub(in crate::table) fn helpers_of<'a>(
        &'a self,
        helped: &'a Fighter,
        side: Side,
    ) -> impl Iterator<Item = (&'a Fighter, &'a Technique)> {
        let others = self
            .in_play()
            .into_iter()
            .flat_map(|combat| &combat.fighters)
            .filter(|one| one.id != helped.id);
        let known = others.flat_map(|one| {
            one.kit()
                .techniques
                .iter()
                .map(move |technique| (one, technique))
        });
        known.filter(move |(one, technique)| {
            technique.is_help_for(side)
                && one.stands()
                && !one.combatant(self.rules()).is_helpless()
                && one.is_in_the_open()
                && !one.is_enemy_of(helped)
        })
    }

    fn bearers(&self, exchange: &Exchange) -> Vec<&dyn Bearer> {
        let targets = exchange
            .pairings()
            .filter_map(|pairing| self.fighter(pairing.target()?));
        targets.map(|one| one as &dyn Bearer).collect()
    }

    pub fn help_on_offer(
        &self,
        exchange: &Exchange,
        pairing: &Pairing,
        side: Side,
    ) -> Vec<(&Fighter, &Technique)> {
        let Some(helped) = self
            .askable(exchange.contender(pairing, side), side)
            .filter(|_| exchange.is_open())
        else {
            return Vec::new();
        };
        let rules = self.rules();
        let target = pairing.target().filter(|_| side == Side::Defence);
        let can_be_guarded = || {
            let has_paid = pairing
                .against
                .as_ref()
                .is_some_and(|one| !one.payment.techniques.is_empty());
            !exchange.has_several_targets()
                && !has_paid
                && exchange.helpers.iter().all(|help| help.guarded.is_none())
        };
        let is_on_offer = |&(helper, technique): &(&Fighter, &Technique)| {
            let is_opponent = exchange.by.fighter == Some(helper.id)
                || (side == Side::Attack
                    && exchange.targets().any(|one| one.fighter == Some(helper.id)));
            let has_used = |help: &Help| {
                help.by.fighter == Some(helper.id)
                    && help.target == target
                    && help.by.payment.has_used(technique)
            };
            let bearers = self.bearers(exchange);
            let user = helped.combatant(rules).attacking(&bearers);
            !is_opponent
                && !exchange.helpers.iter().any(has_used)
                && (!technique.intercepts() || can_be_guarded())
                && helper
                    .resources
                    .can_afford(Purchase::of_technique(technique), self.moment())
                && pairing.contest.could_use(
                    side,
                    &helper.lends(technique),
                    true,
                    user,
                    rules.house_rules(),
                )
        };
        self.helpers_of(helped, side).filter(is_on_offer).collect()
    }

    pub fn has_offers(&self, exchange: &Exchange, pairing: &Pairing, side: Side) -> bool {
        !self.techniques_on_offer(exchange, pairing, side).is_empty()
            || !self.help_on_offer(exchange, pairing, side).is_empty()
    }
}

impl Referee<'_> {
    /// `target` is whose defence it helps, unless it helps the attack.
    pub fn help(
        &mut self,
        id: ExchangeId,
        helper: FighterId,
        tag: Tag,
        mut target: Option<FighterId>,
    ) -> Result<(), Refusal> {
        let table = &self.table;
        let exchange = table.exchange(id)?;
        let side = if target.is_some() {
            Side::Defence
        } else {
            Side::Attack
        };
        let place = exchange
            .pairings()
            .position(|pairing| target.is_none() || pairing.target() == target);
        let place = place.ok_or_else(|| exchange.stale())?;
        let offers = table.help_on_offer(exchange, exchange.pairing(place), side);
        let helper = table.fighter(helper).ok_or_else(|| exchange.stale())?;
        let is_on_offer = |chosen: &Cow<'_, Technique>| {
            offers
                .iter()
                .any(|(one, offer)| one.id == helper.id && offer.is_same_ability(chosen))
        };
        let chosen = helper.kit().technique_tagged(tag).filter(is_on_offer);
        let technique = &*chosen.ok_or_else(|| exchange.stale())?;
        let combat = table.in_play()?;
        combat.check_may_act(self.user(), helper)?;
        let mut by = Contender::fighter(combat, helper);
        by.payment = helper.quote(Purchase::of_technique(technique), &[], table.moment())?;
        by.played(&self.call.actor);
        let rules = table.rules();
        let mut exchange = exchange.clone();
        let mut guarded = None;
        if technique.intercepts() {
            let contest = exchange
                .lead
                .contest
                .also_against(helper.combatant(rules), self.dice)?;
            let earlier = std::mem::replace(
                &mut exchange.lead,
                Pairing::new(Some(Contender::fighter(combat, helper)), contest),
            );
            guarded = earlier.against.map(|one| one.name);
            target = Some(helper.id);
            exchange
                .helpers
                .iter_mut()
                .filter(|help| help.target.is_some())
                .for_each(|help| help.target = target);
        }
        let helped = table
            .fighter(target.or(exchange.by.fighter).ok_or(Refusal::FighterLeft)?)
            .ok_or(Refusal::FighterLeft)?;
        let bearers = table.bearers(&exchange);
        let technique = helper.lends(technique);
        for pairing in exchange
            .pairings_mut()
            .filter(|pairing| target.is_none() || pairing.target() == target)
        {
            pairing.contest.lend(
                side,
                &technique,
                helped.combatant(rules).attacking(&bearers),
                self.dice,
            )?;
            if let Some(faced) = table.combatant(pairing.target()) {
                pairing.contest.face(faced);
            }
        }
        exchange.share_attack();
        exchange.helpers.push(Help {
            by,
            target,
            guarded,
        });
        *self.table.exchange_mut(id)? = exchange;
        self.table.refresh_holds();
        self.progress(id)
    }
}
