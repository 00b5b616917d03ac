//! Buttons that make an attack or an action, and ask in private for its targets.

use super::{
    Refusal, Shared, actions,
    actions::{ReadAction, Users},
    attacks,
    attacks::Text,
    loaded::LoadedTable,
};
use crate::{
    app::{Aiming, Ask, Failure, Focus, Input, Outcome, Pick},
    limits::Limit,
    name::{Name, Tag},
    resolver::Whom,
    table,
    table::{
        Attacker, ExchangeId, Fighter, FighterId, Named, NewAction, NewAttack, OfferId, Pending,
        Purchase, Seen, Stale, Table, TargetList, Task, TurnStamp, Unaffordable, only,
    },
};

/// A private question: on whom?
#[derive(Debug, Clone)]
pub struct TargetPicker {
    pub aiming: Aiming,
    pub user: Option<Name>,
    pub what: Option<Name>,
    /// Those who get a button, if they are few.
    pub likely: Vec<Seen<Fighter>>,
    /// All who are in the menu.
    pub all: Vec<Seen<Fighter>>,
    pub as_menu: bool,
    pub in_place: bool,
    /// How many may be picked.
    pub most: usize,
}

impl TargetPicker {
    fn for_attack(
        table: &Table,
        attacker: &Fighter,
        new: &NewAttack,
        aiming: Aiming,
    ) -> Result<Self, Failure> {
        let combat = table.in_play()?;
        Ok(Self {
            aiming,
            user: Some(attacker.name.clone()),
            what: new.purchase().title.cloned(),
            likely: combat
                .enemies_of(attacker)
                .map(Fighter::in_public)
                .collect(),
            all: combat
                .targets(attacker)
                .into_iter()
                .map(Fighter::in_public)
                .collect(),
            as_menu: false,
            in_place: false,
            most: most(new.purchase()),
        })
    }

    pub fn for_action(
        table: &Table,
        user: Option<&Fighter>,
        action: &NewAction,
        aiming: Aiming,
        in_place: bool,
    ) -> Result<Self, Failure> {
        let is_likely = |one: &Fighter| match user {
            Some(user) if action.title.is_some() && action.harms() => {
                one.is_enemy_of(user) && one.stands()
            }
            Some(user) if action.title.is_some() => !one.is_enemy_of(user),
            Some(_) | None => true,
        };
        let mut all: Vec<_> = table
            .in_play()?
            .fighters
            .iter()
            .map(Fighter::in_public)
            .collect();
        all.sort_by_key(|one| !is_likely(one));
        Ok(Self {
            aiming,
            user: user.map(|user| user.name.clone()),
            what: action.title.clone(),
            likely: all.iter().filter(|one| is_likely(one)).cloned().collect(),
            all,
            as_menu: false,
            in_place,
            most: most(action.purchase()),
        })
    }
}

impl From<TargetPicker> for Outcome {
    fn from(picker: TargetPicker) -> Self {
        let in_place = picker.in_place;
        Self::asking(Ask::Targets(picker.into()), in_place)
    }
}

/// What a button does, once it has its targets.
pub(super) enum Aimable {
    Attack(FighterId, Box<NewAttack>),
    Action(Box<ReadAction>),
}

impl LoadedTable<'_, '_> {
    /// One of the current fighter's attacks, on the panel.
    pub async fn press_strike(
        mut self,
        turn: TurnStamp,
        attacks_made: u16,
        tag: Option<Tag>,
    ) -> Result<Outcome, Failure> {
        let aiming = Aiming::Strike(turn, self.call.id.into(), tag);
        let aimable = self.aimable(aiming).await?;
        let combat = self.table().live()?;
        let current = combat
            .current()
            .filter(|one| one.attacks_made == attacks_made)
            .ok_or(Stale::Panel)?;
        if let Some(question) = self.how_much(&aimable, |name, _| {
            Shared::Strike(turn, attacks_made, Some(name.tag()))
        }) {
            return Ok(question);
        }
        let enemy = combat.only_enemy(current).map(|enemy| enemy.id);
        self.aim_or_ask(aiming, aimable, enemy).await
    }

    pub async fn press_follow_up(self, id: ExchangeId, place: u8) -> Result<Outcome, Failure> {
        let mut loaded = self.with_exchange(id).await?;
        let aiming = Aiming::FollowUp(id, place, loaded.call.id.into());
        let aimable = loaded.aimable(aiming).await?;
        let table = loaded.table();
        let (offer, owner) = table.follow_up(loaded.call.actor.id, OfferId(id, place))?;
        let target = match &aimable {
            _ if offer.elsewhere.is_some() => None,
            Aimable::Action(read) if !read.action.harms() => Some(owner.id),
            Aimable::Action(_) | Aimable::Attack(..) => offer
                .on
                .filter(|&on| table.fighter(on).is_some_and(Fighter::stands)),
        };
        loaded.aim_or_ask(aiming, aimable, target).await
    }

    pub async fn pick_targets(
        self,
        aiming: Aiming,
        pick: Pick,
        input: Input,
    ) -> Result<Outcome, Failure> {
        let mut loaded = self.with_exchange(ExchangeId::from(aiming.menu())).await?;
        if let Ok(made) = loaded.table().exchange(ExchangeId::from(aiming.menu())) {
            return Err(made.stale().into());
        }
        if let Aiming::FollowUp(id, ..) = aiming {
            loaded = loaded.with_exchange(id).await?;
        }
        let aimable = loaded.aimable(aiming).await?;
        let targets = match pick {
            Pick::One(id) => vec![id],
            Pick::Menu(_) => input.choices()?,
            Pick::Several => {
                let picker = TargetPicker {
                    as_menu: true,
                    in_place: true,
                    ..loaded.picker(aiming, &aimable)?
                };
                return Ok(picker.into());
            }
        };
        if let Some((others, most)) = loaded.others(aiming)?
            && (targets.len() > most || targets.iter().any(|id| !others.contains(id)))
        {
            return Err(Refusal::GONE.into());
        }
        loaded.carry_out(aiming, aimable, targets).await
    }

    async fn aimable(&mut self, aiming: Aiming) -> Result<Aimable, Failure> {
        let user = self.call.actor.id;
        let table = &self.channel.table;
        let saved;
        let (fighter, text, is_encore) = match aiming {
            Aiming::Pending(id, amount, _) => return Box::pin(self.chosen(id, amount)).await,
            Aiming::Action(menu) => {
                let pending = self.pending_action(menu).await?;
                return Ok(Aimable::Action(self.read_aimed(&pending)?.into()));
            }
            Aiming::Strike(turn, _, tag) => {
                let combat = table.same_turn(turn)?;
                let current = combat.current().ok_or(Stale::Panel)?;
                combat.check_may_act(user, current)?;
                let Some(tag) = tag else {
                    let basic = combat.game.basic_attack().ok_or(table::Refusal::Gone)?;
                    let text = crate::notation::grammar(combat.game)
                        .opening
                        .unwrap_or_default()
                        .into();
                    return Ok(Aimable::Attack(
                        current.id,
                        Box::new(NewAttack {
                            text,
                            ..NewAttack::plain(basic)
                        }),
                    ));
                };
                saved = current.kit().attack_tagged(tag).map(|one| one.name.clone());
                let last = current
                    .last_roll
                    .as_deref()
                    .filter(|text| Tag::of(text) == tag);
                let text = saved
                    .as_ref()
                    .map(Text::Saved)
                    .or(last.map(|text| Text::Repeated(text, None)));
                (current.id, text.ok_or(Stale::Panel)?, false)
            }
            Aiming::FollowUp(id, place, _) => {
                let (offer, owner) = table.follow_up(user, OfferId(id, place))?;
                match &offer.ability {
                    Some(name) if owner.kit().technique(name).is_some() => {
                        let read = actions::read_technique(
                            self.table().live()?,
                            self.call,
                            &Users::only(owner),
                            name,
                        )?;
                        return Ok(Aimable::Action(read.into()));
                    }
                    Some(name) => (owner.id, Text::Saved(name), false),
                    None => {
                        let cause = table.exchange(id)?;
                        let text = cause.text.as_ref().ok_or(Stale::Used)?;
                        (owner.id, Text::Repeated(text, cause.author), true)
                    }
                }
            }
        };
        let new = attacks::read(
            self.db,
            &self.channel.table,
            self.call,
            &Attacker::Fighter(fighter),
            text,
        )
        .await?;
        Ok(Aimable::Attack(
            fighter,
            Box::new(if is_encore { new.into_encore() } else { new }),
        ))
    }

    /// What cannot be paid for is refused before anything is asked.
    fn picker(&self, aiming: Aiming, aimable: &Aimable) -> Result<TargetPicker, Failure> {
        let combat = self.table().in_play()?;
        let moment = self.table().moment();
        let mut picker = match aimable {
            Aimable::Attack(id, new) => {
                let attacker = combat.get(*id)?;
                attacker.check_pays(new.purchase(), moment)?;
                TargetPicker::for_attack(self.table(), attacker, new, aiming)?
            }
            Aimable::Action(read) => {
                let ReadAction { user, action } = &**read;
                let user = user.and_then(|id| combat.fighter(id));
                if let Some(user) = user {
                    user.check_pays(action.purchase(), moment)?;
                }
                TargetPicker::for_action(self.table(), user, action, aiming, false)?
            }
        };
        if let Some((others, most)) = self.others(aiming)? {
            picker.all.retain(|one| others.contains(&one.id));
            picker.likely.clone_from(&picker.all);
            picker.most = most.min(picker.most);
        }
        if picker.all.is_empty() {
            return Err(table::Refusal::WhichTarget(combat.game, Vec::new()).into());
        }
        Ok(picker)
    }

    /// For `em outro` and `em outros`: who may be picked, and how many of them.
    fn others(&self, aiming: Aiming) -> Result<Option<(Vec<FighterId>, usize)>, Failure> {
        let table = self.table();
        let user = self.call.actor.id;
        let (owner, spared, whom) = match aiming {
            Aiming::Pending(id, ..) => match table.in_play()?.pending_for(user, id)?.0 {
                Pending {
                    owner,
                    task: Task::Aim { effect, spared },
                    ..
                } => (*owner, spared.clone(), effect.whom),
                Pending { .. } => return Ok(None),
            },
            Aiming::FollowUp(id, place, _) => {
                let (offer, owner) = table.follow_up(user, OfferId(id, place))?;
                let Some(whom) = offer.elsewhere else {
                    return Ok(None);
                };
                (
                    owner.id,
                    table
                        .exchange(id)?
                        .contenders()
                        .filter_map(|one| one.fighter)
                        .collect(),
                    whom,
                )
            }
            Aiming::Strike(..) | Aiming::Action(_) => return Ok(None),
        };
        let others = table
            .in_play()?
            .others_for(owner, &spared)
            .iter()
            .map(|one| one.id)
            .collect();
        Ok(Some((
            others,
            if whom == Whom::Other {
                1
            } else {
                Limit::Targets.most()
            },
        )))
    }

    /// A button for each amount of X that can be paid, if it has one.
    pub(super) fn how_much(
        &self,
        aimable: &Aimable,
        control: impl Fn(&Name, u8) -> Shared,
    ) -> Option<Outcome> {
        let (user, purchase) = match aimable {
            Aimable::Attack(id, new) => (*id, new.purchase()),
            Aimable::Action(read) => (read.user?, read.action.purchase()),
        };
        match self
            .table()
            .in_play()
            .ok()?
            .fighter(user)?
            .check_pays(purchase, self.table().moment())
        {
            Err(table::Refusal::Unaffordable(_, Unaffordable::HowMuch(name, most))) => {
                Some(Outcome::asking(Ask::amount(&name, most, control), false))
            }
            Ok(()) | Err(_) => None,
        }
    }

    pub(super) async fn aim_or_ask(
        self,
        aiming: Aiming,
        aimable: Aimable,
        target: Option<FighterId>,
    ) -> Result<Outcome, Failure> {
        match target {
            Some(target) => self.carry_out(aiming, aimable, vec![target]).await,
            None => {
                let picker = self.picker(aiming, &aimable)?;
                let always_asks = self.others(aiming)?.is_some();
                match only(&picker.all).filter(|_| !always_asks) {
                    Some(target) => self.carry_out(aiming, aimable, vec![target.id]).await,
                    None => Ok(picker.into()),
                }
            }
        }
    }

    async fn carry_out(
        self,
        aiming: Aiming,
        aimable: Aimable,
        targets: Vec<FighterId>,
    ) -> Result<Outcome, Failure> {
        let call = self.call;
        let menu = aiming.menu();
        let targets = Some(TargetList::Picked(targets));
        let loaded = self.using_up(menu);
        let attacker = match &aimable {
            Aimable::Attack(id, _) => loaded.table().attacker(call, Some(&Named::Picked(*id)))?,
            Aimable::Action(_) => Attacker::Person(None),
        };
        let outcome = loaded.act(|referee| {
            if let Aiming::FollowUp(id, place, _) = aiming {
                referee.take_follow_up(OfferId(id, place))?;
            }
            if let Aiming::Pending(id, ..) = aiming {
                referee.take_pending(id)?;
            }
            match aimable {
                Aimable::Attack(_, new) => {
                    let id = ExchangeId::from(menu);
                    referee.attack(id, attacker, NewAttack { targets, ..*new })?;
                    Ok(Focus::Card(id))
                }
                Aimable::Action(read) => referee
                    .perform(
                        read.user,
                        NewAction {
                            targets,
                            ..read.action
                        },
                    )
                    .map(Focus::Fighters),
            }
        });
        let outcome = outcome.await?;
        Ok(if menu.is_opened_by(call.id) {
            outcome
        } else {
            outcome.spending(menu)
        })
    }
}

fn most(purchase: Purchase<'_>) -> usize {
    purchase.reach().map_or(Limit::Targets.most(), usize::from)
}
