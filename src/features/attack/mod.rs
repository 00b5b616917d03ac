//! Attacks and defences: the commands, and the buttons of an exchange's card.

pub mod commands;
pub mod menu;
pub mod view;

pub use menu::{MenuChoices, MenuPart};
use serde::{Deserialize, Serialize};

use crate::{
    app::{
        App, Ask, Failure, Focus, Input, LoadedTable, Outcome, Press, Usage, at_table, attacks,
        input::{Role, Text},
    },
    name::{Name, Tag},
    notation,
    notation::AttackLine,
    resolver::{Defence, DiceMove, Modification, Response, Side},
    table,
    table::{Call, ExchangeId, FighterId, NewDefence, Referee, Seen, Stale, TargetList, Viewer},
    ui::Form,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    Attack {
        play: String,
        target: Option<String>,
        attacker: Option<String>,
    },
    Defend {
        play: String,
        fighter: Option<String>,
    },
    Modify {
        side: Side,
        from: i64,
        to: Option<i64>,
        target: Option<String>,
    },
}

impl Request {
    pub fn texts(&mut self) -> Vec<Text<'_>> {
        match self {
            Self::Attack {
                play,
                target,
                attacker,
            } => vec![
                Text::new(Role::Attack, play),
                Text::new(Role::Targets, target),
                Text::new(Role::Actor, attacker),
            ],
            Self::Defend { play, fighter } => vec![
                Text::new(Role::Defence, play),
                Text::new(Role::Actor, fighter),
            ],
            Self::Modify { target, .. } => vec![Text::new(Role::Targets, target)],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Dice(ExchangeId, Side, DiceMove),
    Defend(ExchangeId),
    Respond(ExchangeId, Response),
    Cancel(ExchangeId),
    Target(ExchangeId, u8),
    Technique(ExchangeId, Side, Tag),
    FollowUp(ExchangeId, u8),
    /// A helper's technique, for that target's defence or else for the attack.
    Aid(ExchangeId, FighterId, Tag, Option<FighterId>),
    Menu(MenuChoices, MenuPart),
    /// One of a card's techniques, chosen in a private menu.
    #[serde(rename = "addition")]
    Add(ExchangeId, Addition),
    /// A private page of the techniques that have no room on the card.
    Techniques(ExchangeId, u8),
}

/// A technique that is added to an open attack.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Addition {
    Own(Side, Tag),
    /// A helper's, for that target's defence or else for the attack.
    Help(FighterId, Tag, Option<FighterId>),
}

impl Addition {
    fn of(self, tag: Tag) -> Self {
        match self {
            Self::Own(side, _) => Self::Own(side, tag),
            Self::Help(helper, _, target) => Self::Help(helper, tag, target),
        }
    }
}

pub async fn handle(app: &App, call: Call, request: Request) -> Result<Outcome, Failure> {
    match request {
        Request::Attack {
            play,
            target,
            attacker,
        } => {
            let line = AttackLine::new(play);
            at_table!(app, call, |loaded| loaded
                .typed()
                .attack(&line, target, attacker)
                .await)
        }
        Request::Defend { play, fighter } => {
            let defended = at_table!(app, call, |loaded| loaded
                .typed()
                .defend(&play, fighter.as_deref())
                .await);
            defended.map_err(|failure| failure.during(Usage::Defence))
        }
        Request::Modify {
            side,
            from,
            to,
            target,
        } => {
            let modified = at_table!(app, call, |loaded| {
                let change = notation::modification(side, from, to)?;
                loaded.typed().modify(change, target.as_deref()).await
            });
            modified.map_err(|failure| failure.during(Usage::Modify))
        }
    }
}

pub async fn press(
    app: &App,
    call: Call,
    control: Control,
    press: Press,
) -> Result<Outcome, Failure> {
    at_table!(app, call, |loaded| loaded.press_card(control, press).await)
}

impl LoadedTable<'_, '_> {
    async fn attack(
        mut self,
        play: &AttackLine,
        target: Option<String>,
        attacker: Option<String>,
    ) -> Result<Outcome, Failure> {
        self.spring(attacker.as_deref()).await?;
        let table = &self.channel.table;
        let on_party = attacks::on_party(
            self.db,
            table,
            self.call,
            attacker.as_deref(),
            play,
            target.as_deref(),
        )
        .await?;
        let (attacker, new) = match on_party {
            Some(read) => read,
            None => {
                let attacker = attacks::attacker(self.db, table, self.call, attacker, play).await?;
                let mut new = attacks::read(
                    self.db,
                    table,
                    self.call,
                    &attacker,
                    attacks::Text::Typed(play),
                )
                .await?;
                new.targets = target.map(TargetList::Typed).or(new.targets);
                (attacker, new)
            }
        };
        let id = ExchangeId::from(self.call.id);
        self.act_showing(Focus::Card(id), |referee| referee.attack(id, attacker, new))
            .await
    }

    async fn defend(mut self, play: &str, fighter: Option<&str>) -> Result<Outcome, Failure> {
        let user = self.call.actor.id;
        let new = attacks::read_defence(self.table(), user, play)?;
        self.channel
            .include(self.db.undefended(self.call.channel, user).await?);
        self.act(|referee| referee.defend(new, fighter).map(Focus::Card))
            .await
    }

    async fn modify(
        mut self,
        change: Modification,
        target: Option<&str>,
    ) -> Result<Outcome, Failure> {
        let user = self.call.actor.id;
        let whose = if self.table().is_gm(user) {
            None
        } else {
            Some(user)
        };
        self.channel
            .include(self.db.latest_exchange(self.call.channel, whose).await?);
        let last = self
            .db
            .last_undo_steps(&self.channel.table)
            .await?
            .into_iter()
            .next();
        self.act(|referee| referee.modify(change, target, last).map(Focus::Card))
            .await
    }

    async fn press_card(self, control: Control, press: Press) -> Result<Outcome, Failure> {
        let Press { input, message } = press;
        let loaded = match control {
            Control::FollowUp(..)
            | Control::Menu(..)
            | Control::Add(..)
            | Control::Techniques(..) => self,
            Control::Dice(..)
            | Control::Defend(_)
            | Control::Respond(..)
            | Control::Cancel(_)
            | Control::Target(..)
            | Control::Aid(..)
            | Control::Technique(..) => self.in_place_of(message),
        };
        match control {
            Control::Dice(id, side, action) => {
                loaded
                    .on_card(id, |referee| referee.move_dice(id, side, action))
                    .await
            }
            Control::Defend(id) => {
                let defended = loaded.press_defend(id, input).await;
                defended.map_err(|failure| failure.during(Usage::Defence))
            }
            Control::Respond(id, response) => {
                let new = Defence::from(response).into();
                loaded.on_card(id, |referee| referee.answer(id, new)).await
            }
            Control::Cancel(id) => loaded.on_card(id, |referee| referee.cancel(id)).await,
            Control::Target(id, _) => {
                let targets = input.choices()?;
                loaded.on_card(id, |referee| referee.aim(id, targets)).await
            }
            Control::Technique(id, side, tag) => loaded.add_to(id, Addition::Own(side, tag)).await,
            Control::Aid(id, helper, tag, target) => {
                loaded.add_to(id, Addition::Help(helper, tag, target)).await
            }
            Control::Add(id, addition) => loaded.add_to(id, addition).await,
            Control::Techniques(id, page) => {
                let table = Seen::by(Viewer::Anyone, loaded.channel.table);
                Ok(view::all_techniques(table.part(|table| table), id, page)
                    .ok_or(Stale::Card(id))?
                    .into())
            }
            Control::FollowUp(id, place) => loaded.press_follow_up(id, place).await,
            Control::Menu(choices, part) => loaded.choose(choices, part, input).await,
        }
    }

    /// If the technique costs X, the amount is asked for first.
    async fn add_to(self, id: ExchangeId, addition: Addition) -> Result<Outcome, Failure> {
        let added = self.on_card(id, |referee| match addition {
            Addition::Own(side, tag) => referee.use_technique(id, side, tag),
            Addition::Help(helper, tag, target) => referee.help(id, helper, tag, target),
        });
        let added = added.await;
        if let Err(Failure::Refused(refusal)) = &added
            && let Some((name, most)) = refusal.amount_asked()
        {
            let control = |name: &Name, _| Control::Add(id, addition.of(name.tag()));
            return Ok(Outcome::asking(Ask::amount(name, most, control), false));
        }
        added
    }

    /// Acts on an exchange, and shows its card.
    async fn on_card(
        self,
        id: ExchangeId,
        decide: impl FnOnce(&mut Referee<'_>) -> Result<(), table::Refusal>,
    ) -> Result<Outcome, Failure> {
        self.with_exchange(id)
            .await?
            .act_showing(Focus::Card(id), decide)
            .await
    }

    /// Defends with what was typed or with the fighter's own numbers, or else asks.
    async fn press_defend(self, id: ExchangeId, input: Input) -> Result<Outcome, Failure> {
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
                let (label, example) =
                    view::defence_form(&loaded.table().exchange(id)?.lead.contest);
                Ok(Form::new(Control::Defend(id), "Defender", label, example).into())
            }
        }
    }
}

/// Posts an exchange's card again.
pub async fn show(loaded: LoadedTable<'_, '_>, id: ExchangeId) -> Result<Outcome, Failure> {
    let loaded = loaded.with_exchange(id).await?;
    loaded.table().exchange(id)?;
    loaded.show(Focus::Card(id)).await
}
