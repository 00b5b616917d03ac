//! The private menu under [Atacar]: an attacker, targets, techniques and a blow.

use super::{
    attacks::{self, Text},
    kits,
    loaded::LoadedTable,
};
use crate::{
    app::{AttackMenu, Failure, Focus, Form, Input, MenuChoices, MenuPart, Outcome},
    name::Name,
    resolver::Side,
    sheet::Abilities,
    store::{MenuPicks, Stashed},
    table::{Attacker, ExchangeId, Fighter, Named, Pairing, Refusal, Stale, Stamp, TargetList},
};

impl LoadedTable<'_, '_> {
    pub async fn open_attack_menu(self, turn: Stamp) -> Result<Outcome, Failure> {
        self.table().same_turn(turn)?;
        let choices = MenuChoices {
            turn,
            menu: self.call.stamp,
            attacker: None,
            target: None,
        };
        self.offer(choices, MenuPicks::default()).await
    }

    /// Shows the menu, with whatever needs no choice already chosen.
    async fn offer(self, choices: MenuChoices, mut picks: MenuPicks) -> Result<Outcome, Failure> {
        let table = &self.channel.table;
        let combat = table.live()?;
        let user = self.call.actor.id;
        let mut menu = AttackMenu {
            combat: combat.clone(),
            user,
            choices,
            picks: MenuPicks::default(),
            abilities: Abilities::default(),
            last: None,
            in_place: choices.menu != self.call.stamp,
        };
        let id = match table.attacker(self.call, choices.attacker.map(Named::Picked).as_ref()) {
            Ok(Attacker::Fighter(id)) => id,
            Ok(Attacker::Person(_)) => return Err(Refusal::NoFighterOfYours.into()),
            Err(Refusal::WhichAttacker(_)) => return Ok(Outcome::AttackMenu(menu.into())),
            Err(refusal) => return Err(refusal.into()),
        };
        let attacker = combat.fighter(id).ok_or(Refusal::Gone)?;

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

        let repertoires = kits::of_attacker(self.db, table, user, &Attacker::Fighter(id)).await?;
        for repertoire in repertoires {
            menu.abilities.fill_from(repertoire.abilities);
        }
        let is_for_attack = |name: &Name| {
            attacker
                .kit()
                .techniques
                .iter()
                .any(|one| one.name == *name && one.is_choice_for(Side::Attack))
        };
        menu.abilities
            .techniques
            .retain(|one| is_for_attack(&one.name));
        let last = self.db.last_attack(combat.id, id).await?;
        menu.last = last.filter(|last| {
            target.is_some()
                || last
                    .pairings()
                    .all(|pairing| pairing.target().is_some_and(stands))
        });

        if menu.in_place {
            self.db
                .stash_as(choices.menu, self.call, &Stashed::Picks(picks.clone()))?;
        }
        menu.picks = picks;
        Ok(Outcome::AttackMenu(menu.into()))
    }

    pub async fn choose(
        self,
        choices: MenuChoices,
        part: MenuPart,
        input: Input,
    ) -> Result<Outcome, Failure> {
        let id = ExchangeId(choices.menu.0);
        let loaded = self.with_exchange(id).await?;
        if let Ok(made) = loaded.table().exchange(id) {
            return Err(made.stale().into());
        }
        let combat = loaded.channel.table.same_turn(choices.turn)?;
        let mut picks = match loaded.db.stashed(loaded.call, choices.menu).await? {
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
            MenuPart::Blow(_) => picks.blow = Some(input.choice()?),
            MenuPart::Typed => {
                let Input::Text(text) = input else {
                    return Ok(Outcome::Form(Form::Attack(choices, combat.game)));
                };
                return loaded.strike(choices, Text::Typed(&text), &picks).await;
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
                        Text::Repeated(&last.text.ok_or(Stale::Used)?),
                        &picks,
                    )
                    .await;
            }
        }
        // Where an attack can be rolled with no target, its card asks for one.
        match &picks.blow {
            Some(blow) if !picks.targets.is_empty() || !combat.game.needs_numbers() => {
                loaded.strike(choices, Text::Repeated(blow), &picks).await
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
        let known = choices
            .attacker
            .and_then(|id| table.fighter(id))
            .map_or(&[][..], |fighter| &fighter.kit().techniques);
        for name in &picks.techniques {
            let technique = known
                .iter()
                .find(|one| one.name.same(name))
                .ok_or_else(|| Refusal::UnknownTechnique(name.clone()))?;
            if !new.techniques.contains(technique) {
                new.techniques.push(technique.clone());
            }
        }

        let id = ExchangeId(choices.menu.0);
        let outcome = self
            .using_up(choices.menu)
            .act_showing(Focus::Card(id), |referee| referee.attack(id, attacker, new))
            .await?;
        Ok(outcome.spending(choices.menu))
    }
}
