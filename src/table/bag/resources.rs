//! A fighter's resources, and how often it has used what is limited.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    limits::Limit,
    name::Name,
    resolver::{Cost, Period, Price, Renewal, Supply, Technique, UseLimit, Variable, is_default},
    table::Refusal,
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Resource {
    pub supply: Supply,
    /// It may pass the maximum by as much as is held.
    pub(in crate::table) left: u32,
    /// What open attacks will take if they resolve.
    #[serde(default, skip_serializing_if = "is_default")]
    held: u32,
}

impl Resource {
    pub fn available(&self) -> u32 {
        self.left.saturating_sub(self.held)
    }

    /// An item that was found, and is all gone.
    pub fn is_used_up(&self) -> bool {
        self.supply.is_found() && self.left == 0
    }
}

/// When it is, for a limit on uses. Between fights there is no moment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Moment {
    pub turn: u32,
    pub round: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Use {
    name: Name,
    period: Period,
    /// Which turn or round.
    during: u32,
}

/// What one side of an exchange, or an action, takes from its fighter.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Payment {
    pub costs: Vec<Cost>,
    pub uses: Vec<Use>,
    pub techniques: Vec<Name>,
    pub waived: bool,
}

/// Something that has a price: a typed or saved attack, an action, and the techniques with it.
#[derive(Clone, Copy)]
pub struct Purchase<'a> {
    pub title: Option<&'a Name>,
    pub price: &'a Price,
    pub techniques: &'a [Technique],
}

impl<'a> Purchase<'a> {
    pub fn of_technique(technique: &'a Technique) -> Self {
        static FREE: Price = Price::FREE;
        Self {
            title: None,
            price: &FREE,
            techniques: std::slice::from_ref(technique),
        }
    }

    fn prices(self) -> impl Iterator<Item = (Option<&'a Name>, &'a Price)> {
        let techniques = self
            .techniques
            .iter()
            .map(|one| (Some(&one.name), &one.price));
        [(self.title, self.price)].into_iter().chain(techniques)
    }

    fn costs(self) -> impl Iterator<Item = &'a Cost> {
        self.prices().flat_map(move |(_, price)| {
            if self.price.waived {
                &[]
            } else {
                &price.costs[..]
            }
        })
    }

    /// With no fighter to pay, a cost is only shown.
    pub fn shown(self) -> Payment {
        self.payment(self.costs().cloned().collect())
    }

    /// The most targets that it reaches, if anything in it says.
    pub fn reach(self) -> Option<u16> {
        self.prices().filter_map(|(_, price)| price.reach).max()
    }

    pub fn check_reach(self, targets: usize) -> Result<(), Refusal> {
        check_reach(self.reach(), targets)
    }

    pub fn counts_targets(self) -> bool {
        self.prices().any(|(_, price)| !price.per_target.is_empty())
    }

    /// The name of a part whose X was not chosen.
    pub fn lacks_amount(self) -> Option<&'a Name> {
        self.prices().find(|(_, price)| price.lacks_amount())?.0
    }

    fn payment(self, costs: Vec<Cost>) -> Payment {
        let chosen = self.techniques.iter().filter(|one| !one.is_passive());
        Payment {
            costs,
            uses: Vec::new(),
            techniques: chosen.map(|one| one.name.clone()).collect(),
            waived: self.price.waived,
        }
    }
}

pub(in crate::table) fn check_reach(reach: Option<u16>, targets: usize) -> Result<(), Refusal> {
    match reach {
        Some(most) if targets > most.into() => Err(Refusal::OutOfReach(most)),
        Some(_) | None => Ok(()),
    }
}

impl Payment {
    /// Whether it holds that technique, for any amount.
    pub fn has_used(&self, technique: &Technique) -> bool {
        let family = technique.price.family(&technique.name);
        let is_it = |used: &Name| match technique.price.variable {
            Variable::No => used.same(&family),
            Variable::Open(_) | Variable::Chosen => used.stem_and_number().0.same(&family),
        };
        self.techniques.iter().any(is_it)
    }

    pub fn add(&mut self, more: Self) {
        self.costs.extend(more.costs);
        self.uses.extend(more.uses);
        self.techniques.extend(more.techniques);
        self.waived |= more.waived;
    }
}

/// Why a fighter cannot pay.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Unaffordable {
    Short {
        resource: Name,
        cost: u16,
        has: u32,
    },
    NoResource(Name),
    Spent(Name, UseLimit),
    /// A typed attack has no name to count its uses under.
    LimitWithoutName,
    /// It costs X, and this is the most that could be paid.
    HowMuch(Name, u16),
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Resources {
    pub(in crate::table) resources: Vec<Resource>,
    uses: Vec<Use>,
    /// Those of open attacks.
    held_uses: Vec<Use>,
}

impl Resources {
    pub fn all(&self) -> &[Resource] {
        &self.resources
    }

    pub(in crate::table) fn power(&self) -> Option<usize> {
        self.resources.iter().position(|one| one.supply.is_power())
    }

    /// The one that an amount with no name is of.
    pub(in crate::table) fn only(&self) -> Option<usize> {
        Supply::unnamed(self.resources.iter().map(|one| &one.supply))
    }

    /// Whether an amount with that name, or with none, is of Poder.
    pub(in crate::table) fn means_power(&self, name: Option<&Name>) -> bool {
        match name {
            Some(name) => Supply::names_power(name),
            None => self
                .only()
                .is_none_or(|index| self.resources[index].supply.is_power()),
        }
    }

    pub(in crate::table) fn find(&self, name: Option<&Name>) -> Option<usize> {
        if self.means_power(name) {
            return self.power();
        }
        let Some(name) = name else {
            return self.only();
        };
        Supply::place_of(name, self.resources.iter().map(|one| &one.supply))
    }

    /// Adds a resource, or resizes it and keeps what was spent of it. An item keeps its count.
    pub(in crate::table) fn stock(&mut self, supply: &Supply) -> Result<(), Limit> {
        let Some(index) = self.place_of_same(supply) else {
            return self.add(supply.clone(), supply.amount.into());
        };
        let resource = &mut self.resources[index];
        if !(supply.is_item() && resource.supply.is_item()) {
            let changed = if supply.is_power() {
                0
            } else {
                i64::from(resource.left) - i64::from(resource.supply.amount)
            };
            resource.left =
                (i64::from(supply.amount) + changed).clamp(0, supply.most().into()) as u32;
        }
        let action = supply.action.clone().or(resource.supply.action.take());
        resource.supply = Supply {
            action,
            ..supply.clone()
        };
        self.check_room()
    }

    pub(in crate::table) fn place_of_same(&self, supply: &Supply) -> Option<usize> {
        self.resources.iter().position(|one| {
            one.supply.name.same(&supply.name)
                || (supply.is_item()
                    && one.supply.is_item()
                    && Supply::is_same_name(&one.supply.name, &supply.name))
        })
    }

    pub(in crate::table) fn add(&mut self, supply: Supply, left: u32) -> Result<(), Limit> {
        self.resources.push(Resource {
            supply,
            left,
            held: 0,
        });
        self.check_room().inspect_err(|_| _ = self.resources.pop())
    }

    fn check_room(&self) -> Result<(), Limit> {
        let kept = self.resources.iter().filter(|one| !one.is_used_up());
        Supply::check_room(kept.map(|one| &one.supply))
    }

    /// An item stays with its hero.
    pub(in crate::table) fn discard(&mut self, supply: &Supply) {
        self.resources.retain_mut(|one| {
            let is_it = one.supply.name.same(&supply.name);
            if is_it && one.supply.is_item() {
                one.supply.amount = 0;
            }
            !is_it || one.supply.is_item()
        });
    }

    /// Poder starts at 0, if there is room for it.
    pub(in crate::table) fn find_or_add(&mut self, name: Option<&Name>) -> Option<usize> {
        if self.means_power(name) && self.power().is_none() {
            self.stock(&Supply::power(0)).ok()?;
            return self.power();
        }
        self.find(name)
    }

    /// Stops at 0 and at the maximum, and gives the real change.
    pub(in crate::table) fn change(&mut self, index: usize, by: i32) -> i32 {
        let resource = &mut self.resources[index];
        let had = i64::from(resource.available());
        let real = (had + i64::from(by)).clamp(0, resource.supply.most().into()) - had;
        resource.left = u32::try_from(i64::from(resource.left) + real).unwrap_or(0);
        real as i32
    }

    /// What a purchase would take. Nothing is paid yet.
    pub fn quote(
        &self,
        purchase: Purchase<'_>,
        moment: Option<Moment>,
    ) -> Result<Payment, Unaffordable> {
        let mut payment = purchase.payment(self.summed(purchase.costs())?);
        for (title, price) in purchase.prices() {
            for &limit in &price.limits {
                let name = title.ok_or(Unaffordable::LimitWithoutName)?;
                payment
                    .uses
                    .extend(self.one_more_use(&price.family(name), limit, moment)?);
            }
        }
        for (title, price) in purchase.prices() {
            if let (Some(name), Variable::Open(most)) = (title, price.variable) {
                let most = self.times_affordable(price).min(most);
                return Err(Unaffordable::HowMuch(name.clone(), most));
            }
        }
        Ok(payment)
    }

    /// Whether it could be paid for, with some amount if it costs X.
    pub fn can_afford(&self, purchase: Purchase<'_>, moment: Option<Moment>) -> bool {
        matches!(
            self.quote(purchase, moment),
            Ok(_) | Err(Unaffordable::HowMuch(..))
        )
    }

    fn times_affordable(&self, price: &Price) -> u16 {
        let times = |cost: &Cost| {
            self.find(cost.resource.as_ref()).map_or(0, |index| {
                u16::try_from(self.resources[index].available() / u32::from(cost.amount.max(1)))
                    .unwrap_or(u16::MAX)
            })
        };
        price.costs.iter().map(times).min().unwrap_or(0)
    }

    /// One cost for each resource, under its real name.
    fn summed<'a>(&self, costs: impl Iterator<Item = &'a Cost>) -> Result<Vec<Cost>, Unaffordable> {
        let mut totals: BTreeMap<Option<usize>, u16> = BTreeMap::new();
        for Cost { amount, resource } in costs {
            let index = self.find(resource.as_ref());
            if let (None, Some(name)) = (index, resource)
                && !Supply::names_power(name)
            {
                return Err(Unaffordable::NoResource(name.clone()));
            }
            let total = totals.entry(index).or_default();
            *total = total.saturating_add(*amount);
        }

        let mut summed = Vec::new();
        for (index, cost) in totals {
            let (resource, has) = match index.map(|index| &self.resources[index]) {
                Some(own) => (own.supply.name.clone(), own.available()),
                None => (Supply::power(0).name, 0),
            };
            if u32::from(cost) > has {
                return Err(Unaffordable::Short {
                    resource,
                    cost,
                    has,
                });
            }
            summed.push(Cost {
                amount: cost,
                resource: Some(resource),
            });
        }
        Ok(summed)
    }

    fn one_more_use(
        &self,
        name: &Name,
        limit: UseLimit,
        moment: Option<Moment>,
    ) -> Result<Option<Use>, Unaffordable> {
        let during = match (limit.period, moment) {
            (Period::Rest, _) | (Period::Combat, Some(_)) => 0,
            (Period::Turn, Some(moment)) => moment.turn,
            (Period::Round, Some(moment)) => moment.round,
            (Period::Turn | Period::Round | Period::Combat, None) => return Ok(None),
        };
        let is_same = |other: &&Use| {
            other.name.same(name) && other.period == limit.period && other.during == during
        };
        if self
            .uses
            .iter()
            .chain(&self.held_uses)
            .filter(is_same)
            .count()
            >= limit.times.into()
        {
            return Err(Unaffordable::Spent(name.clone(), limit));
        }
        Ok(Some(Use {
            name: name.clone(),
            period: limit.period,
            during,
        }))
    }

    fn charged(&mut self, cost: &Cost) -> Option<&mut Resource> {
        let name = cost.resource.as_ref()?;
        self.resources
            .iter_mut()
            .find(|one| one.supply.name.same(name))
    }

    pub(in crate::table) fn pay(&mut self, payment: &Payment) {
        for cost in &payment.costs {
            if let Some(resource) = self.charged(cost) {
                resource.left = resource.left.saturating_sub(cost.amount.into());
            }
        }
        for new in &payment.uses {
            self.uses
                .retain(|old| old.period != new.period || old.during >= new.during);
            self.uses.push(new.clone());
        }
    }

    /// Shows these as spent, in place of whatever was held before.
    pub(in crate::table) fn hold<'a>(&mut self, payments: impl Iterator<Item = &'a Payment>) {
        self.held_uses.clear();
        for resource in &mut self.resources {
            resource.held = 0;
        }
        for payment in payments {
            self.held_uses.extend_from_slice(&payment.uses);
            for cost in &payment.costs {
                if let Some(resource) = self.charged(cost) {
                    resource.held = resource.held.saturating_add(cost.amount.into());
                }
            }
        }
        for resource in &mut self.resources {
            resource.left = resource
                .left
                .min(resource.supply.most().saturating_add(resource.held));
        }
    }

    pub(in crate::table) fn refill(&mut self, renewal: Renewal) {
        for resource in &mut self.resources {
            if resource.supply.renewal == renewal {
                resource.left = resource.supply.amount.into();
            }
        }
    }

    pub(in crate::table) fn keep_uses_of(&mut self, hero: &Self) {
        self.uses.extend(
            hero.uses
                .iter()
                .filter(|one| one.period == Period::Rest)
                .cloned(),
        );
    }

    pub(in crate::table) fn begin_combat(&mut self) {
        self.refill(Renewal::EachCombat);
        self.uses.retain(|one| one.period == Period::Rest);
    }

    pub(in crate::table) fn rest(&mut self) {
        self.refill(Renewal::EachCombat);
        self.refill(Renewal::Rest);
        self.uses.clear();
    }
}
