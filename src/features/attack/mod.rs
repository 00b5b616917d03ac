//! The buttons and forms of cards and panels. `App::press` says which control leads to which.

use super::{Failure, Focus, Form, Input, Outcome, Refusal, attacks, loaded::LoadedTable};
use crate::{
    app::Pick,
    table::{self, ExchangeId, NewDefence, Referee, Stamp},
};

type Decided = Result<(), table::Refusal>;

impl LoadedTable<'_, '_> {
    /// Acts on an exchange, and shows its card.
    pub async fn on_card(
        self,
        id: ExchangeId,
        decide: impl FnOnce(&mut Referee<'_>) -> Decided,
    ) -> Result<Outcome, Failure> {
        self.with_exchange(id)
            .await?
            .act_showing(Focus::Card(id), decide)
            .await
    }

    /// Acts, if it is still the turn that the button was made for.
    pub async fn in_turn(
        self,
        turn: Stamp,
        focus: Focus,
        decide: impl FnOnce(&mut Referee<'_>) -> Decided,
    ) -> Result<Outcome, Failure> {
        self.table().same_turn(turn)?;
        self.act_showing(focus, decide).await
    }

    pub async fn show_card(self, id: ExchangeId) -> Result<Outcome, Failure> {
        let loaded = self.with_exchange(id).await?;
        loaded.table().exchange(id).map_err(|_| Refusal::GONE)?;
        loaded.show(Focus::Card(id)).await
    }

    pub async fn show_panel(self) -> Result<Outcome, Failure> {
        self.table().live()?;
        self.show(Focus::Panel).await
    }

    /// Defends with what was typed or with the fighter's own numbers, or else asks.
    pub async fn press_defend(self, id: ExchangeId, input: Input) -> Result<Outcome, Failure> {
        let mut loaded = self.with_exchange(id).await?;
        let defence = match input {
            Input::Text(text) => Some(attacks::read_defence(
                loaded.table(),
                loaded.call.actor.id,
                &text,
            )?),
            Input::Click | Input::Choice(_) => {
                loaded.referee().own_defence(id)?.map(NewDefence::from)
            }
        };
        match defence {
            Some(new) => {
                loaded
                    .act_showing(Focus::Card(id), |referee| referee.answer(id, new))
                    .await
            }
            None => {
                let contest = loaded.table().exchange(id)?.lead.contest.clone();
                Ok(Outcome::Form(Form::Defence(id, contest.into())))
            }
        }
    }

    pub async fn press_join(self, combat: Stamp, input: Input) -> Result<Outcome, Failure> {
        self.table().same_combat(combat)?;
        match input {
            Input::Text(text) => {
                self.check_not_joined()?;
                self.join_as(&text).await
            }
            Input::Click | Input::Choice(_) => self.join().await,
        }
    }

    pub async fn pick_sheet(
        self,
        combat: Stamp,
        menu: Stamp,
        input: Input,
    ) -> Result<Outcome, Failure> {
        self.table().same_combat(combat)?;
        Ok(self.join_with_sheet(input.choice()?).await?.spending(menu))
    }

    pub async fn bring_party(self, combat: Stamp) -> Result<Outcome, Failure> {
        self.table().same_combat(combat)?;
        self.with_party()
            .await?
            .act_showing(Focus::Panel, |referee| referee.bring_party())
            .await
    }

    pub async fn press_activate(
        self,
        turn: Stamp,
        pick: Pick,
        input: Input,
    ) -> Result<Outcome, Failure> {
        let id = match pick {
            Pick::One(id) => id,
            Pick::Several | Pick::Menu(_) => input.choice()?,
        };
        self.in_turn(turn, Focus::Panel, |referee| referee.activate(id))
            .await
    }

    pub async fn press_add(self, stamp: Stamp, input: Input) -> Result<Outcome, Failure> {
        let combat = self.table().same_combat(stamp)?;
        combat.check_gm(self.call.actor.id)?;
        match input {
            Input::Text(list) => self.add(&list, None).await,
            Input::Click | Input::Choice(_) => Ok(Outcome::Form(Form::Add(stamp, combat.game))),
        }
    }
}
