//! The private menu under [Atacar]: an attacker, targets, techniques and a blow.

use serde::{Deserialize, Serialize};

use super::{Control, view};
use crate::{
    app::{Ask, Failure, Focus, Input, LoadedTable, Outcome, attacks, attacks::Text, kits},
    name::Name,
    notation::AttackLine,
    resolver::{Side, Technique},
    sheet::{Abilities, Ability, Kit},
    store::{MenuPicks, Stashed},
    table::{
        Attacker, Combat, Exchange, ExchangeId, Fighter, FighterId, MenuId, Moment, Named, Pairing,
        Purchase, Refusal, Seen, Stale, TargetList, TurnStamp, Unaffordable, UserId,
    },
};

/// What has been chosen so far in the private attack menu.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, derive_more::From, derive_more::Into,
)]
#[serde(from = "ChoicesTuple", into = "ChoicesTuple")]
pub struct MenuChoices {
    pub turn: TurnStamp,
    /// The interaction that opened the menu. The attack is named after it, so one menu attacks
    /// once.
    pub menu: MenuId,
    pub attacker: Option<FighterId>,
    pub target: Option<FighterId>,
}

/// With field names, it would not fit a `custom_id`.
type ChoicesTuple = (TurnStamp, MenuId, Option<FighterId>, Option<FighterId>);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MenuPart {
    Attacker(u8),
    Target(u8),
    Blow(u8),
    Typed,
    Repeat,
    Technique,
    /// The value for the first X that was picked.
    Amount(u8),
}

#[derive(Debug, Clone)]
pub struct AttackMenu {
    pub combat: Seen<Combat>,
    pub user: UserId,
    pub choices: MenuChoices,
    pub picks: MenuPicks,
    /// Its attacks, and the techniques that may go with one.
    pub abilities: Abilities,
    /// The attacker's last attack, if it can be made again.
    pub last: Option<Exchange>,

    pub in_place: bool,
}

impl From<AttackMenu> for Outcome {
    fn from(menu: AttackMenu) -> Self {
        Self::menu(view::menu::attack(&menu), menu.in_place)
    }
}

pub async fn open(loaded: LoadedTable<'_, '_>, turn: TurnStamp) -> Result<Outcome, Failure> {
    loaded.table().same_turn(turn)?;
    let choices = MenuChoices {
        turn,
        menu: loaded.call.id.into(),
        attacker: None,
        target: None,
    };
    loaded.offer(choices, MenuPicks::default()).await
}

impl LoadedTable<'_, '_> {
    /// Shows the menu, with whatever needs no choice already chosen.
    async fn offer(self, choices: MenuChoices, mut picks: MenuPicks) -> Result<Outcome, Failure> {
        let table = &self.channel.table;
        let combat = table.live()?;
        let user = self.call.actor.id;
        let mut menu = AttackMenu {
            combat: combat.in_public(),
            user,
            choices,
            picks: MenuPicks::default(),
            abilities: Abilities::default(),
            last: None,
            in_place: !choices.menu.is_opened_by(self.call.id),
        };
        let id = match table.attacker(self.call, choices.attacker.map(Named::Picked).as_ref()) {
            Ok(Attacker::Fighter(id)) => id,
            Ok(Attacker::Person(_)) => return Err(Refusal::NoFighterOfYours.into()),
            Err(Refusal::WhichAttacker(_)) => return Ok(menu.into()),
            Err(refusal) => return Err(refusal.into()),
        };
        let attacker = combat.get(id)?;

        let stands = |id| combat.fighter(id).is_some_and(Fighter::stands);
        picks.targets.retain(|&id| stands(id));
        if picks.targets.is_empty() {
            picks
                .targets
                .extend(combat.only_enemy(attacker).map(|enemy| enemy.id));
        }
        let target = picks.targets.first().copied();
        menu.choices = MenuChoices {
            attacker: Some(id),
            target,
            ..choices
        };

        let characters = kits::of_attacker(self.db, table, user, &Attacker::Fighter(id)).await?;
        for character in characters {
            menu.abilities.fill_from(character.abilities);
        }
        menu.abilities.techniques = choices_for_attack(attacker, table.moment());
        let last = self.db.last_attack(combat.id, id).await?;
        menu.last = last.filter(|last| {
            target.is_some()
                || last
                    .pairings()
                    .all(|pairing| pairing.target().is_some_and(stands))
        });

        if menu.in_place {
            self.db.stash_as(
                choices.menu.into(),
                self.call,
                &Stashed::Picks(picks.clone()),
            )?;
        }
        menu.picks = picks;
        Ok(menu.into())
    }

    pub(super) async fn choose(
        self,
        choices: MenuChoices,
        part: MenuPart,
        input: Input,
    ) -> Result<Outcome, Failure> {
        let id = ExchangeId::from(choices.menu);
        let loaded = self.with_exchange(id).await?;
        if let Ok(made) = loaded.table().exchange(id) {
            return Err(made.stale().into());
        }
        let combat = loaded.channel.table.same_turn(choices.turn)?;
        let mut picks = match loaded.db.stashed(loaded.call, choices.menu.into()).await? {
            Some(Stashed::Picks(picks)) => picks,
            Some(_) | None => MenuPicks::default(),
        };
        if picks.targets.is_empty() {
            picks.targets.extend(choices.target);
        }

        match part {
            MenuPart::Attacker(_) => {
                return loaded
                    .offer(
                        MenuChoices {
                            attacker: Some(input.choice()?),
                            ..choices
                        },
                        MenuPicks::default(),
                    )
                    .await;
            }
            MenuPart::Target(_) => picks.targets = input.choices()?,
            MenuPart::Technique => picks.techniques = input.choices()?,
            MenuPart::Amount(x) => {
                let attacker = choices
                    .attacker
                    .and_then(|id| combat.fighter(id))
                    .ok_or(Stale::Used)?;
                give_amount(&mut picks, attacker.kit(), x);
            }
            MenuPart::Blow(_) => picks.blow = Some(input.choice()?),
            MenuPart::Typed => {
                let Input::Text(text) = input else {
                    return Ok(view::menu::form(choices, combat.game).into());
                };
                return loaded
                    .strike(choices, Text::Typed(&AttackLine::new(text)), &picks)
                    .await;
            }
            MenuPart::Repeat => {
                let attacker = choices.attacker.ok_or(Stale::Used)?;
                let last = loaded
                    .db
                    .last_attack(combat.id, attacker)
                    .await?
                    .ok_or(Stale::Used)?;
                if picks.targets.is_empty() {
                    picks
                        .targets
                        .extend(last.pairings().filter_map(Pairing::target));
                }
                return loaded
                    .strike(
                        choices,
                        Text::Repeated(&last.text.ok_or(Stale::Used)?, last.author),
                        &picks,
                    )
                    .await;
            }
        }
        // Where an attack can be rolled with no target, its card asks for one.
        match &picks.blow {
            Some(blow) if !picks.targets.is_empty() || !combat.game.needs_numbers() => {
                loaded
                    .strike(choices, Text::Repeated(blow, None), &picks)
                    .await
            }
            Some(_) | None => loaded.offer(choices, picks).await,
        }
    }

    /// A target that the text names wins over those that were picked.
    async fn strike(
        self,
        choices: MenuChoices,
        text: Text<'_>,
        picks: &MenuPicks,
    ) -> Result<Outcome, Failure> {
        let table = &self.channel.table;
        let attacker = table.attacker(self.call, choices.attacker.map(Named::Picked).as_ref())?;
        let mut new = attacks::read(self.db, table, self.call, &attacker, text).await?;
        if new.targets.is_none() && !picks.targets.is_empty() {
            new.targets = Some(TargetList::Picked(picks.targets.clone()));
        }
        let fighter = choices.attacker.and_then(|id| table.fighter(id));
        for name in &picks.techniques {
            let technique = fighter.and_then(|one| one.kit().technique(name));
            let technique = technique.ok_or_else(|| Refusal::UnknownTechnique(name.clone()))?;
            if !new
                .techniques
                .iter()
                .any(|one| one.is_same_ability(&technique))
            {
                new.techniques.push(technique.into_owned());
            }
        }
        if let Some(fighter) = fighter
            && let Err(Refusal::Unaffordable(_, Unaffordable::HowMuch(name, most))) =
                fighter.check_pays(new.purchase(), table.moment())
            && !matches!(text, Text::Typed(_))
        {
            self.db.stash_as(
                choices.menu.into(),
                self.call,
                &Stashed::Picks(picks.clone()),
            )?;
            let control = |_: &Name, x| Control::Menu(choices, MenuPart::Amount(x));
            return Ok(Outcome::asking(Ask::amount(&name, most, control), true));
        }

        let id = ExchangeId::from(choices.menu);
        let outcome = self
            .using_up(choices.menu)
            .act_showing(Focus::Card(id), |referee| referee.attack(id, attacker, new))
            .await?;
        Ok(outcome.spending(choices.menu))
    }
}

/// The techniques that may go with an attack, but for those with an X that cannot be paid.
fn choices_for_attack(attacker: &Fighter, moment: Option<Moment>) -> Vec<Ability> {
    let kit = attacker.kit();
    let can_be_chosen = |technique: &Technique| {
        let is_paid = || {
            attacker
                .resources
                .can_afford(Purchase::of_technique(technique), moment)
        };
        technique.is_choice_for(Side::Attack) && (!technique.price.lacks_amount() || is_paid())
    };
    let mut written = kit.abilities.techniques.clone();
    written.retain(|one| {
        kit.technique(&one.name)
            .is_some_and(|one| can_be_chosen(&one))
    });
    written
}

fn give_amount(picks: &mut MenuPicks, kit: &Kit, x: u8) {
    let is_open = |name: &Name| kit.names.variable.contains(name);
    let blow = picks.blow.as_deref().and_then(|blow| Name::new(blow).ok());
    if let Some(blow) = blow.filter(is_open) {
        picks.blow = Some(blow.numbered(x.into()).to_string());
    } else if let Some(name) = picks.techniques.iter_mut().find(|name| is_open(name)) {
        *name = name.numbered(x.into());
    }
}
