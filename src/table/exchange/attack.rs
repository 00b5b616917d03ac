//! Declaring an attack: who attacks whom, and the first roll.

use std::borrow::Cow;

use crate::{
    limits::Limit,
    name::Name,
    resolver::{Attack, Author, Bearer, Combatant, Dice, Price, Side, Technique, Trigger, Verb},
    sheet::{Kit, SavedAttack},
    table::{
        Call, Combat, Contender, Exchange, ExchangeId, Fighter, FighterId, Finder, Pairing,
        Purchase, Referee, Refusal, Settings, Status, Table, Turn, Unaffordable, UserId,
        check_reach, check_techniques,
    },
};

/// A fighter, as typed or as picked from a menu.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Named {
    Typed(String),
    Picked(FighterId),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum TargetList {
    Typed(String),
    Picked(Vec<FighterId>),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Attacker {
    Fighter(FighterId),
    /// The user, perhaps under another name. Such an attack affects nobody.
    Person(Option<Name>),
}

/// An attack that has been read, from its text or from a sheet.
#[derive(Debug, Clone)]
pub struct NewAttack {
    pub attack: Attack,
    pub targets: Option<TargetList>,
    /// What repeats it.
    pub text: String,
    /// Who wrote `text`.
    pub author: Option<Author>,
    pub saved: Option<SavedAs>,
    pub narration: Option<String>,
    pub price: Price,
    pub techniques: Vec<Technique>,
    pub is_encore: bool,
}

#[derive(Debug, Clone)]
pub struct SavedAs {
    pub sheet: Name,
    pub attack: Name,
}

/// How many amounts of X are offered to one whose resources are not counted.
const USUAL_AMOUNTS: u16 = 5;

impl NewAttack {
    fn summons(&self) -> bool {
        let is_summons = |one: &&Trigger| matches!(one.effect.verb, Verb::Summon(..));
        self.attack.triggers().iter().any(is_summons)
    }
    pub fn plain(attack: Attack) -> Self {
        Self {
            attack,
            targets: None,
            text: String::new(),
            author: None,
            saved: None,
            narration: None,
            price: Price::default(),
            techniques: Vec::new(),
            is_encore: false,
        }
    }

    /// One of a kit's attacks, with nothing added to it.
    pub fn of_saved(kit: &Kit, saved: &SavedAttack) -> Self {
        let techniques = saved
            .techniques
            .iter()
            .filter_map(|name| kit.technique(name));
        Self {
            text: saved.name.to_string(),
            saved: Some(SavedAs {
                sheet: Name::unknown(),
                attack: saved.name.clone(),
            }),
            narration: saved.narration.clone(),
            price: saved.price.clone(),
            techniques: techniques
                .map(Cow::into_owned)
                .filter(|one| !one.is_passive())
                .collect(),
            ..Self::plain(saved.attack.clone())
        }
    }

    pub fn purchase(&self) -> Purchase<'_> {
        let title = self.saved.as_ref().map(|saved| &saved.attack);
        Purchase {
            title,
            price: &self.price,
            techniques: &self.techniques,
        }
    }

    /// The same attack for `ataca de novo`: free, and without its techniques or that effect.
    pub fn into_encore(mut self) -> Self {
        self.attack.drop_effect(&Verb::AttackAgain);
        Self {
            price: Price::default(),
            techniques: Vec::new(),
            narration: None,
            is_encore: true,
            ..self
        }
    }

    /// With what it costs against so many.
    pub(in crate::table) fn aimed_at(&self, targets: usize) -> Cow<'_, Self> {
        let mut new = Cow::Borrowed(self);
        if self.purchase().counts_targets() {
            let Self {
                price, techniques, ..
            } = new.to_mut();
            price.aim_at(targets);
            techniques
                .iter_mut()
                .for_each(|one| one.price.aim_at(targets));
        }
        new
    }
}

impl Combat {
    /// The fighter that `user` acts with when they name none.
    pub fn default_attacker(&self, user: UserId) -> Result<Option<&Fighter>, Refusal> {
        if let Some(current) = self.current()
            && self.may_act(user, current)
        {
            return Ok(Some(current));
        }
        let user = self.usual_player(user);
        let mut own = self.candidates();
        own.retain(|fighter| self.player(fighter) == user);
        if own.is_empty() {
            own = self.standing_of(user).collect();
        }
        match own[..] {
            [] => Ok(self.fighters_of(user).next()),
            [fighter] => Ok(Some(fighter)),
            _ => Err(Refusal::WhichAttacker(Fighter::names(own))),
        }
    }

    pub(in crate::table) fn listed(
        &self,
        list: &TargetList,
        finder: Finder<'_>,
    ) -> Result<Vec<&Fighter>, Refusal> {
        let ids = match list {
            TargetList::Typed(list) => &finder.all(list)?,
            TargetList::Picked(ids) => ids,
        };
        let mut fighters: Vec<&Fighter> = Vec::new();
        for &id in ids {
            if fighters.iter().all(|other| other.id != id) {
                fighters.push(self.get(id)?);
            }
        }
        Ok(fighters)
    }

    /// The targets of an attack, of which there must be at least one.
    fn attack_targets(
        &self,
        attacker: FighterId,
        list: &TargetList,
        call: &Call,
    ) -> Result<Vec<&Fighter>, Refusal> {
        let targets = self.listed(
            list,
            self.finder(call).for_attack_by(self.fighter(attacker)),
        )?;
        if targets.is_empty() {
            return Err(Refusal::WhichTarget(self.game, Vec::new()));
        }
        Limit::Targets.check(targets.len())?;
        for target in &targets {
            if target.id == attacker {
                return Err(Refusal::SelfTarget(target.name.clone()));
            }
            target.if_standing()?;
        }
        Ok(targets)
    }
}

impl Table {
    pub fn attacker(&self, call: &Call, named: Option<&Named>) -> Result<Attacker, Refusal> {
        let user = call.actor.id;
        let Ok(combat) = self.live() else {
            return match named {
                Some(Named::Typed(label)) => Ok(Attacker::Person(Some(Name::new(label)?))),
                Some(Named::Picked(_)) | None => Ok(Attacker::Person(None)),
            };
        };
        let fighter = match named {
            Some(Named::Typed(typed)) => Some(combat.finder(call).one(typed)?),
            Some(Named::Picked(id)) => Some(combat.get(*id)?),
            None => combat.default_attacker(user)?,
        };
        let Some(fighter) = fighter else {
            return Ok(Attacker::Person(None));
        };
        combat.check_may_act(user, fighter)?;
        Ok(Attacker::Fighter(fighter.if_standing()?.id))
    }
}

impl Referee<'_> {
    pub fn attack(
        &mut self,
        id: ExchangeId,
        attacker: Attacker,
        new: NewAttack,
    ) -> Result<(), Refusal> {
        let is_on_party =
            self.table.live().is_err() && matches!(new.targets, Some(TargetList::Picked(_)));
        if !is_on_party {
            self.table.check_game(new.attack.game())?;
        }
        check_techniques(&new.techniques, Side::Attack)?;
        let mut exchange = match attacker {
            _ if is_on_party => self.attack_on_party(id, attacker, &new)?,
            Attacker::Fighter(fighter) => self.fighters_attack(id, fighter, &new)?,
            Attacker::Person(label) => self.persons_attack(label, &new)?,
        };
        exchange.id = id;
        exchange.title = new.saved.map(|saved| saved.attack);
        exchange.is_encore = new.is_encore;
        exchange.follows = self.offer.take();
        exchange.by.narration = new.narration;
        exchange.by.played(&self.call.actor);

        // It is an undo step from its first roll, so that undo can void it while it waits.
        if exchange.combat.is_some() {
            self.push_undo_step(exchange.event(false), Some(id));
        }
        self.note_auras();
        self.table.exchanges.push(exchange);
        self.table.refresh_holds();
        self.hold_for_techniques(id, 0, Side::Attack)?;
        self.progress(id)?;
        self.void_the_oldest(id)
    }

    /// Every action loads the open attacks, so there can only be so many.
    fn void_the_oldest(&mut self, newest: ExchangeId) -> Result<(), Refusal> {
        let mut waiting = self.table.waiting();
        // An attack is named after the menu that made it, which may be old.
        waiting.sort_by_key(|exchange| exchange.id == newest);
        let excess = waiting.len().saturating_sub(Limit::OpenAttacks.most());
        let oldest: Vec<ExchangeId> = waiting[..excess]
            .iter()
            .map(|exchange| exchange.id)
            .collect();
        for id in oldest {
            let exchange = self.table.exchange_mut(id)?;
            exchange.status = Status::Void;
            self.report.events.extend(exchange.events());
        }
        self.report.crowded_out = excess;
        Ok(())
    }

    fn persons_attack(
        &mut self,
        label: Option<Name>,
        new: &NewAttack,
    ) -> Result<Exchange, Refusal> {
        let against = match &new.targets {
            None if !new.attack.game().needs_numbers() => None,
            Some(TargetList::Typed(label)) if self.table.live().is_err() => {
                Some(self.outsider(label)?)
            }
            None | Some(_) => return Err(Refusal::NoFighterOfYours),
        };
        if let Some(name) = new.purchase().lacks_amount() {
            return Err(Refusal::Unaffordable(
                self.call.actor.name.clone(),
                Unaffordable::HowMuch(name.clone(), USUAL_AMOUNTS),
            ));
        }
        let sheet = new.saved.as_ref().map(|saved| saved.sheet.clone());
        let name = sheet
            .or(label)
            .unwrap_or_else(|| self.call.actor.name.clone());
        let attacker = Combatant::outsider(&name, &new.techniques);
        let rules = self.table.rules().house_rules();
        let contest =
            new.attack
                .roll(new.saved.is_some(), Some(attacker), None, rules, self.dice)?;
        let by = Contender {
            payment: new.purchase().shown(),
            ..Contender::label(name)
        };
        Ok(self.new_exchange(by, Pairing::new(against, contest)))
    }

    /// A target outside any combat: a person who was really mentioned, or a mere label.
    fn outsider(&self, label: &str) -> Result<Contender, Refusal> {
        let Some(mention) = self.call.mention(label) else {
            return Ok(Contender::label(Name::new(label)?));
        };
        let user = if mention.is_bot {
            None
        } else {
            Some(mention.person.id)
        };
        Ok(Contender {
            user,
            ..Contender::label(mention.person.name.clone())
        })
    }

    pub(in crate::table) fn fighters_attack(
        &mut self,
        exchange: ExchangeId,
        id: FighterId,
        new: &NewAttack,
    ) -> Result<Exchange, Refusal> {
        if self
            .table
            .in_play()?
            .candidates()
            .iter()
            .any(|fighter| fighter.id == id)
        {
            self.activate(id)?;
            if let Some(step) = self.report.steps.last_mut() {
                step.leads_to = Some(exchange);
            }
            self.begin_next_step();
        }
        let attacker = self.table.in_play_mut()?.fighter_mut(id)?;
        attacker.attacks_made = attacker.attacks_made.wrapping_add(1);
        let is_basic = Some(&new.attack) == new.attack.game().basic_attack().as_ref();
        // The last roll is kept with no author, so it could not summon the same creature again.
        if new.saved.is_none() && !is_basic && !new.summons() {
            attacker.last_roll = Some(new.text.clone());
        }

        let combat = self.table.in_play()?;
        let attacker = combat.get(id)?;
        let candidates = combat.targets(attacker);
        let targets = match &new.targets {
            Some(list) => combat.attack_targets(id, list, self.call)?,
            None => Vec::from_iter(combat.only_enemy(attacker)),
        };
        let rules = self.table.rules();
        let bearers: Vec<&dyn Bearer> = targets.iter().map(|&one| one as &dyn Bearer).collect();
        let using = attacker
            .combatant(rules)
            .using(&new.techniques)
            .attacking(&bearers);
        let depends_on_target = || {
            !candidates.is_empty()
                && (using.asks_about_the_target()
                    || new.attack.asks_about_the_target()
                    || new.purchase().counts_targets())
        };
        if targets.is_empty() && (combat.game.needs_numbers() || depends_on_target()) {
            return Err(Refusal::WhichTarget(
                combat.game,
                Fighter::names(candidates),
            ));
        }

        new.purchase().check_reach(targets.len())?;
        let is_idle = |one: &&Technique| {
            one.boost(Side::Attack).is_some_and(|boost| {
                !boost.is_passive && boost.clauses.come_to_nothing(|guard| using.meets(guard))
            })
        };
        if let Some(idle) = new.techniques.iter().find(is_idle) {
            return Err(Refusal::UselessTechnique(idle.name.clone()));
        }
        let mut by = Contender::fighter(combat, attacker);
        by.payment = attacker.quote(
            new.aimed_at(targets.len()).purchase(),
            &new.attack.triggers(),
            self.table.moment(),
        )?;
        self.report.has_secrets |=
            attacker.is_given_away_by(new.purchase(), &new.attack.triggers());
        let mut affected = Some(combat.id);
        // With nobody to aim at, it is only a roll.
        if candidates.is_empty() {
            by.fighter = None;
            affected = None;
        }

        let first = targets.first().map(|target| target.combatant(rules));
        let contest = new.attack.roll(
            new.saved.is_some(),
            Some(using),
            first,
            rules.house_rules(),
            self.dice,
        )?;
        let mut exchange = Exchange {
            combat: affected,
            out_of_turn: combat.turn == Turn::Choosing
                || combat.current().is_some_and(|current| current.id != id),
            text: Some(new.text.clone()),
            author: new.author.filter(|_| new.summons()),
            reach: new.purchase().reach(),
            earlier_attacks: self.earlier_attacks(combat, id),
            ..self.new_exchange(by, Pairing::new(None, contest))
        };
        exchange.aim_at(combat, &targets, rules, self.dice)?;
        Ok(exchange)
    }

    /// How many attacks came before in this turn. An attack that an effect granted counts none.
    fn earlier_attacks(&self, combat: &Combat, attacker: FighterId) -> u8 {
        if combat.turn != Turn::Held(attacker) || self.offer.is_some() {
            return 0;
        }
        let is_of_this_turn =
            |one: &&Exchange| one.by.fighter == Some(attacker) && one.id.0 >= combat.turn_stamp.0;
        let open = self
            .table
            .waiting()
            .into_iter()
            .filter(is_of_this_turn)
            .count();
        u8::try_from(combat.turn_attacks.len() + open).unwrap_or(u8::MAX)
    }

    pub(in crate::table) fn new_exchange(&self, by: Contender, lead: Pairing) -> Exchange {
        Exchange {
            id: ExchangeId::from(self.call.id),
            seq: self.table.seq,
            changed_at: self.call.now,
            status: Status::Open,
            combat: None,
            is_on_party: false,
            by,
            lead,
            others: Vec::new(),
            title: None,
            text: None,
            author: None,
            out_of_turn: false,
            earlier_attacks: 0,
            is_encore: false,
            follow_ups: Vec::new(),
            follows: None,
            actors: Vec::new(),
            helpers: Vec::new(),
            reach: None,
            news: Vec::new(),
            affected: Vec::new(),
        }
    }

    /// The attacker picks the targets of an attack that has none.
    pub fn aim(&mut self, id: ExchangeId, targets: Vec<FighterId>) -> Result<(), Refusal> {
        let exchange = self.table.exchange(id)?;
        if !exchange.needs_target() {
            return Err(exchange.stale());
        }
        self.check_acts_for(&exchange.by)?;
        self.set_targets(id, targets)?;
        self.progress(id)
    }

    pub(in crate::table) fn set_targets(
        &mut self,
        id: ExchangeId,
        targets: Vec<FighterId>,
    ) -> Result<(), Refusal> {
        let combat = self.table.live()?;
        let mut exchange = self.table.exchange(id)?.clone();
        check_reach(exchange.reach, targets.len())?;
        let attacker = exchange.by.fighter.ok_or(Refusal::FighterLeft)?;
        let targets = combat.attack_targets(attacker, &TargetList::Picked(targets), self.call)?;
        exchange.aim_at(combat, &targets, self.table.rules(), self.dice)?;
        *self.table.exchange_mut(id)? = exchange;
        Ok(())
    }
}

impl Exchange {
    pub(in crate::table) fn aim_at(
        &mut self,
        combat: &Combat,
        targets: &[&Fighter],
        rules: Settings,
        dice: &mut dyn Dice,
    ) -> Result<(), Refusal> {
        let Some((first, others)) = targets.split_first() else {
            return Ok(());
        };
        self.lead.against = Some(Contender::fighter(combat, first));
        for target in others {
            let contest = self
                .lead
                .contest
                .also_against(target.combatant(rules), dice)?;
            self.others.push(Pairing::new(
                Some(Contender::fighter(combat, target)),
                contest,
            ));
        }
        let mut thrown = None;
        for (pairing, target) in self.pairings_mut().zip(targets) {
            pairing.contest.face(target.combatant(rules));
            pairing.contest.throw(&mut thrown, dice);
        }
        Ok(())
    }
}
