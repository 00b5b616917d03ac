//! What each fighter of a simulation can do with its turn.

use std::{
    cell::{Cell, OnceCell},
    sync::Arc,
    time::Instant,
};

use crate::{
    name::Name,
    resolver::{Effect, Side, Stats, Technique, Variable, Verb, Versus},
    sheet::Kit,
    table::{Combat, Fighter, FighterId, NewAttack, Payment, Purchase, Refusal, Settings},
};

/// Beyond its bare attacks, so that weighing them all stays quick.
const MOST_DEEDS: usize = 24;

pub const TRIES: u32 = 30_000;
/// The values that are tried for an X.
const AMOUNTS: [u16; 4] = [1, 2, 4, 8];

/// What a fighter's `invoca` brings in.
#[derive(Clone)]
pub struct Creatures {
    pub summoner: FighterId,
    pub text: String,
    pub fighters: Vec<Fighter>,
}

pub(super) enum Deed {
    Attack(Box<NewAttack>),
    Action(Box<Technique>),
}

/// A fighter with nothing that a fight does to it. A real table makes its cast anew at each step,
/// and must come to the same one that the simulator made at the start.
pub(super) struct Kind {
    pub model: Fighter,
    /// Its attacks with no technique come first.
    pub deeds: Vec<Deed>,
    bare_attacks: usize,
    pub summons: Vec<Creatures>,
    /// Against each kind: its bare attacks and their mean damage, from the best down.
    rankings: Vec<OnceCell<Vec<(usize, f64)>>>,
    /// The kit that it has at a real table.
    origin: Option<Arc<Kit>>,
    /// How many of it there are, leaving out those that are summoned.
    pub copies: u32,
}

pub(super) struct Cast {
    pub kinds: Vec<Kind>,
    pub rules: Settings,
    pub left_out: Vec<Name>,
    pub deadline: Cell<Option<Instant>>,
    /// How often moves may be tried, all together. Later trials get fewer, which bounds the time.
    pub tries: u32,
}

impl Deed {
    pub fn purchase(&self) -> Purchase<'_> {
        match self {
            Self::Attack(new) => new.purchase(),
            Self::Action(technique) => Purchase {
                title: Some(&technique.name),
                price: &technique.price,
                techniques: &[],
            },
        }
    }
}

impl Cast {
    pub fn new(start: &mut Combat, rules: Settings, mut creatures: Vec<Creatures>) -> Self {
        let mut cast = Self {
            kinds: Vec::new(),
            rules,
            left_out: Vec::new(),
            deadline: Cell::new(None),
            tries: TRIES,
        };
        for fighter in &mut start.fighters {
            cast.add(fighter);
        }

        for mut called in creatures.drain(..) {
            let Some(summoner) = start.index_of(called.summoner) else {
                continue;
            };
            for creature in &mut called.fighters {
                creature.group = start.fighters[summoner].group.clone();
                creature.is_summoned = true;
                cast.add(creature);
            }
            let kind = cast.kind_of(&start.fighters[summoner]);
            cast.kinds[kind].summons.push(called);
        }
        let count = cast.kinds.len();
        for kind in &mut cast.kinds {
            kind.rankings = vec![OnceCell::new(); count];
            let unplayed = kind
                .model
                .kit()
                .techniques
                .iter()
                .filter(|one| !kind.plays_with(one));
            for name in unplayed.map(|one| one.price.family(&one.name)) {
                if !cast.left_out.contains(&name) {
                    cast.left_out.push(name);
                }
            }
        }
        cast
    }

    /// Gives the fighter a kit of its own, by which its copies are known for what they are.
    fn add(&mut self, fighter: &mut Fighter) {
        fighter.resources.hold([].into_iter());
        let origin = fighter.shared_kit().cloned();
        let is_its_kind = |kind: &&mut Kind| {
            let (model, kits) = (&kind.model, kind.origin.as_ref().zip(origin.as_ref()));
            kits.is_some_and(|(one, other)| Arc::ptr_eq(one, other))
                && (model.stats, &model.group, model.extra_turns)
                    == (fighter.stats, &fighter.group, fighter.extra_turns)
        };
        let copies = u32::from(!fighter.is_summoned);
        if let Some(kind) = self.kinds.iter_mut().find(is_its_kind) {
            kind.copies += copies;
            fighter.kit = kind.model.kit.clone();
            return;
        }
        let mut kit = fighter.kit().clone();
        for open in &fighter.kit().techniques {
            let amounts = open.price.amounts().filter(|x| AMOUNTS.contains(x));
            let chosen = amounts.filter_map(|x| fighter.kit().technique_paying(open, x));
            kit.techniques
                .extend(chosen.filter(|one| one.reaction().is_empty()));
        }
        fighter.kit.0 = Some(Arc::new(kit));
        let mut attacks = attacks_of(fighter.kit());
        attacks.extend(self.rules.game.basic_attack().map(NewAttack::plain));
        let usable = || {
            fighter
                .kit()
                .techniques
                .iter()
                .filter(|one| !one.price.lacks_amount())
        };
        let actions = usable().filter(|one| {
            one.effects()
                .is_some_and(|effects| effects.iter().any(changes_the_fight))
        });
        let boosts: Vec<Technique> = usable()
            .filter(|one| one.is_choice_for(Side::Attack))
            .cloned()
            .collect();
        let fixed: Vec<Technique> = boosts
            .iter()
            .filter(|one| one.price.variable == Variable::No)
            .cloned()
            .collect();
        let mixes = boosts
            .iter()
            .map(|one| vec![one.clone()])
            .chain((fixed.len() > 1).then_some(fixed));
        let boosted = mixes.flat_map(|techniques| {
            attacks.iter().map(move |new| NewAttack {
                techniques: techniques.clone(),
                ..new.clone()
            })
        });
        let as_deed = |new: NewAttack| Deed::Attack(new.into());
        let others = actions
            .map(|one| Deed::Action(one.clone().into()))
            .chain(boosted.map(as_deed));
        let deeds = attacks
            .iter()
            .cloned()
            .map(as_deed)
            .chain(others.take(MOST_DEEDS))
            .collect();
        let mut model = fighter.clone();
        model.renew();
        model.auras = Default::default();
        self.kinds.push(Kind {
            model,
            deeds,
            bare_attacks: attacks.len(),
            summons: Vec::new(),
            rankings: Vec::new(),
            origin,
            copies,
        });
    }

    pub fn check_time(&self) -> Result<(), Refusal> {
        if self
            .deadline
            .get()
            .is_some_and(|deadline| Instant::now() > deadline)
        {
            return Err(Refusal::OutOfTime);
        }
        Ok(())
    }

    pub fn check(&self, start: &Combat) -> Result<(), Refusal> {
        let mut without_numbers = Vec::new();
        let mut without_attacks = Vec::new();
        for model in &start.fighters {
            let deeds = &self.kinds[self.kind_of(model)].deeds;
            if !model.stats.is_some_and(Stats::is_complete) {
                without_numbers.push(model.name.clone());
            } else if deeds.is_empty() && !model.is_mere_ally() && !model.is_defeated() {
                without_attacks.push(model.name.clone());
            }
        }
        if without_numbers.is_empty() && without_attacks.is_empty() {
            return Ok(());
        }
        Err(Refusal::CannotSimulate {
            game: self.rules.game,
            without_numbers,
            without_attacks,
        })
    }

    pub fn kind_of(&self, fighter: &Fighter) -> usize {
        self.kinds
            .iter()
            .position(|kind| std::ptr::eq(kind.model.kit(), fighter.kit()))
            .unwrap_or(0)
    }

    pub fn ranking(&self, by: usize, at: usize) -> &[(usize, f64)] {
        let (kind, rules) = (&self.kinds[by], self.rules);
        let mean = |deed: &Deed| {
            let (Deed::Attack(new), Ok(())) = (deed, self.check_time()) else {
                return 0.0;
            };
            let using = kind.model.combatant(rules).using(&new.techniques);
            let versus = Versus::Fighter(self.kinds[at].model.combatant(rules));
            new.attack
                .odds(Some(using), versus, rules.house_rules())
                .map_or(0.0, |(damage, _)| damage.mean())
        };
        kind.rankings[at].get_or_init(|| {
            let mut ranking: Vec<(usize, f64)> = kind.deeds[..kind.bare_attacks]
                .iter()
                .map(mean)
                .enumerate()
                .collect();
            ranking.sort_by(|a, b| b.1.total_cmp(&a.1));
            ranking
        })
    }
}

impl Kind {
    pub fn deed_named(&self, name: &Name) -> Option<usize> {
        self.deeds
            .iter()
            .position(|deed| deed.purchase().title.is_some_and(|title| title.same(name)))
    }

    /// The deed that an open attack is, with the techniques that it was declared with.
    pub fn deed_paid_by(&self, title: Option<&Name>, payment: &Payment) -> Option<usize> {
        self.deeds.iter().position(|deed| {
            let purchase = deed.purchase();
            let techniques = purchase.techniques.iter().map(|one| &one.name);
            purchase.title == title && techniques.eq(&payment.techniques)
        })
    }

    fn plays_with(&self, technique: &Technique) -> bool {
        let lacks_creatures = |effect: &&Effect| matches!(&effect.verb, Verb::Summon(text, ..) if self.summons.iter().all(|one| one.text != *text));
        let family = technique.price.family(&technique.name);
        let is_in = |deed: &Deed| {
            let purchase = deed.purchase();
            let mut names = purchase
                .title
                .into_iter()
                .chain(purchase.techniques.iter().map(|one| &one.name));
            names.any(|name| name.same(&family) || name.stem_and_number().0.same(&family))
        };
        let takes_a_turn = technique.effects().is_some() || technique.is_choice_for(Side::Attack);
        !technique.all_effects().iter().any(lacks_creatures)
            && (!takes_a_turn || self.deeds.iter().any(is_in))
    }
}

fn changes_the_fight(effect: &Effect) -> bool {
    !matches!(
        effect.verb,
        Verb::Announce(_) | Verb::Test(_) | Verb::Roll(_)
    )
}

fn attacks_of(kit: &Kit) -> Vec<NewAttack> {
    let mut attacks = Vec::new();
    for saved in kit
        .attacks
        .iter()
        .filter(|one| one.attack.game() == kit.game)
    {
        if !saved.price.lacks_amount() {
            attacks.push(NewAttack::of_saved(kit, saved));
        }
        for x in saved.price.amounts().filter(|x| AMOUNTS.contains(x)) {
            attacks.extend(
                kit.attack_paying(saved, x)
                    .map(|one| NewAttack::of_saved(kit, &one)),
            );
        }
    }
    attacks
}
