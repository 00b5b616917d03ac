//! The private menu under [Atacar]: an attacker, a target and a blow.

use super::{
    AttackMenu, Failure, Focus, Form, Input, MenuChoices, MenuPart, Outcome,
    attacks::{self, Text},
    fighter_sheets,
    loaded::LoadedTable,
};
use crate::table::{Attacker, ExchangeId, Fighter, FighterId, Named, Refusal, Stale, Stamp};

impl LoadedTable<'_, '_> {
    pub async fn open_attack_menu(self, turn: Stamp) -> Result<Outcome, Failure> {
        self.table().same_turn(turn)?;
        let choices = MenuChoices {
            turn,
            menu: self.call.stamp,
            attacker: None,
            target: None,
        };
        self.offer(choices, false).await
    }

    /// Shows the menu, with whatever needs no choice already chosen.
    async fn offer(self, choices: MenuChoices, target_first: bool) -> Result<Outcome, Failure> {
        let table = &self.channel.table;
        let combat = table.live()?;
        let user = self.call.actor.id;
        let mut menu = AttackMenu {
            combat: combat.clone(),
            user,
            choices,
            saved: Vec::new(),
            last: None,
            target_first,
            in_place: choices.menu != self.call.stamp,
        };
        let id = match table.attacker(self.call, choices.attacker.map(Named::Picked).as_ref()) {
            Ok(Attacker::Fighter(id)) => id,
            Ok(Attacker::Person(_)) => return Err(Refusal::NoFighterOfYours.into()),
            Err(Refusal::WhichAttacker(_)) => return Ok(Outcome::AttackMenu(menu.into())),
            Err(refusal) => return Err(refusal.into()),
        };

        let stands = |id| combat.fighter(id).is_some_and(Fighter::stands);
        let only_enemy = combat
            .fighter(id)
            .and_then(|fighter| combat.only_enemy(fighter));
        let target = choices
            .target
            .filter(|&id| stands(id))
            .or(only_enemy.map(|enemy| enemy.id));
        menu.choices = MenuChoices {
            attacker: Some(id),
            target,
            ..choices
        };

        let sheets =
            fighter_sheets::of_attacker(self.db, table, user, &Attacker::Fighter(id)).await?;
        menu.saved = sheets.into_iter().flat_map(|sheet| sheet.attacks).collect();
        let last = self.db.last_attack(combat.id, id).await?;
        menu.last = last.filter(|last| target.or(last.target()).is_some_and(stands));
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

        match part {
            MenuPart::Attacker(_) => {
                loaded
                    .offer(
                        MenuChoices {
                            attacker: Some(input.choice()?),
                            ..choices
                        },
                        false,
                    )
                    .await
            }
            MenuPart::Target(_) => {
                loaded
                    .offer(
                        MenuChoices {
                            target: Some(input.choice()?),
                            ..choices
                        },
                        false,
                    )
                    .await
            }
            MenuPart::Blow(_) if combat.game.needs_numbers() && choices.target.is_none() => {
                loaded.offer(choices, true).await
            }
            MenuPart::Blow(_) => {
                loaded
                    .strike(
                        choices,
                        Text::Repeated(&input.choice::<String>()?),
                        choices.target,
                    )
                    .await
            }
            MenuPart::Typed => match input {
                Input::Text(text) => {
                    loaded
                        .strike(choices, Text::Typed(&text), choices.target)
                        .await
                }
                Input::Click | Input::Choice(_) => {
                    Ok(Outcome::Form(Form::Attack(choices, combat.game)))
                }
            },
            MenuPart::Repeat => {
                let attacker = choices.attacker.ok_or(Stale::Used)?;
                let last = loaded
                    .db
                    .last_attack(combat.id, attacker)
                    .await?
                    .ok_or(Stale::Used)?;
                let target = choices.target.or(last.target());
                loaded
                    .strike(
                        choices,
                        Text::Repeated(&last.text.ok_or(Stale::Used)?),
                        target,
                    )
                    .await
            }
        }
    }

    /// A target that the text names wins over `target`.
    async fn strike(
        self,
        choices: MenuChoices,
        text: Text<'_>,
        target: Option<FighterId>,
    ) -> Result<Outcome, Failure> {
        let table = &self.channel.table;
        let attacker = table.attacker(self.call, choices.attacker.map(Named::Picked).as_ref())?;
        let mut new = attacks::read(self.db, table, self.call, &attacker, text).await?;
        new.target = new.target.or(target.map(Named::Picked));

        let id = ExchangeId(choices.menu.0);
        let outcome =
            self.act_showing(Focus::Card(id), |referee| referee.attack(id, attacker, new))?;
        Ok(outcome.spending(choices.menu))
    }
}
