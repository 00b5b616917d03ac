//! Sends each request and each press to its feature.

use super::{
    Control, Request, action, adventure, attack, automatic, clarify, combat, encounters, party,
    reports, sheets,
};
use crate::{
    app::{
        App, Failure, Focus, Input, Outcome, Press, Shared, at_table, input::Role, reading, writing,
    },
    name::Name,
    store::{Stashed, Writer},
    table::{Call, ExchangeId, Stale, StashId, Verdict},
    ui::Reply,
};

/// Joins the features' commands, requests and controls.
macro_rules! features {
    ($($variant:ident($feature:ident),)*) => {
        use crate::{
            app::{App, Failure, Outcome, Press, Shared, input::Text},
            table::Call,
            ui::{CustomId, Pressable},
        };

        #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
        pub enum Request {
            Press(Control, Press),
            $($variant($feature::Request),)*
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        pub enum Control {
            Shared(Shared),
            $($variant($feature::Control),)*
        }

        $(
            impl Pressable for $feature::Control {}

            impl From<$feature::Request> for Request {
                fn from(request: $feature::Request) -> Self {
                    Self::$variant(request)
                }
            }
        )*

        pub fn commands() -> Vec<command::Command> {
            let mut all = Vec::new();
            $(all.extend($feature::commands::all());)*
            all
        }

        impl Control {
            #[cfg(feature = "internals")]
            pub fn id(self) -> CustomId {
                match self {
                    Self::Shared(control) => CustomId::of(control),
                    $(Self::$variant(control) => CustomId::of(control),)*
                }
            }

            pub fn decode(id: &CustomId) -> Option<Self> {
                id.read().map(Self::Shared)$(.or_else(|| id.read().map(Self::$variant)))*
            }
        }

        impl Request {
            pub fn texts(&mut self) -> Vec<Text<'_>> {
                match self {
                    Self::Press(control, press) => press.input.texts(dispatch::role_of_form(*control)),
                    $(Self::$variant(request) => request.texts(),)*
                }
            }

            /// Each arm is boxed, so that a task is only as large as its own feature needs.
            pub async fn run(self, app: &App, call: Call) -> Result<Outcome, Failure> {
                match self {
                    Self::Press(Control::Shared(control), press) => {
                        Box::pin(dispatch::press_shared(app, call, control, press)).await
                    }
                    $(
                        Self::Press(Control::$variant(control), press) => {
                            Box::pin($feature::press(app, call, control, press)).await
                        }
                        Self::$variant(request) => {
                            Box::pin($feature::handle(app, call, request)).await
                        }
                    )*
                }
            }
        }
    };
}

pub(super) use features;

pub async fn handle(app: &App, call: Call, mut request: Request) -> Result<Outcome, Failure> {
    for text in request.texts() {
        text.prepare(&call)?;
    }
    clarify::understand(app, call, request).await
}

/// What is typed in a control's form.
pub fn role_of_form(control: Control) -> Role {
    match control {
        Control::Attack(attack::Control::Defend(_)) => Role::Defence,
        Control::Attack(attack::Control::Menu(..)) => Role::Attack,
        Control::Action(action::Control::Pick(_, action::MenuItem::Typed)) => Role::Action,
        Control::Shared(Shared::Add(_) | Shared::Join(_)) => Role::Participants,
        _ => Role::Form,
    }
}

pub async fn press_shared(
    app: &App,
    call: Call,
    control: Shared,
    press: Press,
) -> Result<Outcome, Failure> {
    let Press { input, message } = press;
    match control {
        Shared::Show(id) => at_table!(app, call, |loaded| attack::show(loaded, id).await),
        Shared::ShowOne | Shared::ShowOneOfMore => {
            let id = input.choice()?;
            at_table!(app, call, |loaded| attack::show(loaded, id).await)
        }
        Shared::ShowPanel => at_table!(app, call, |loaded| combat::show_panel(loaded).await),
        Shared::History => reports::handle(app, call, reports::Request::History).await,
        Shared::Next(turn) => at_table!(app, call, |loaded| combat::next(loaded, turn).await),
        Shared::End(turn) => at_table!(app, call, |loaded| combat::end(loaded, turn).await),
        Shared::Attack(turn) => {
            at_table!(app, call, |loaded| attack::menu::open(loaded, turn).await)
        }
        Shared::Strike(turn, attacks_made, tag) => at_table!(app, call, |loaded| {
            loaded.press_strike(turn, attacks_made, tag).await
        }),
        Shared::Aim(aiming, pick) => at_table!(app, call, |loaded| {
            loaded.pick_targets(aiming, pick, input).await
        }),
        Shared::Use(combat) => at_table!(app, call, |loaded| action::open_menu(loaded, combat)),
        Shared::Roster {
            combat,
            page,
            turning,
            ..
        } => {
            let page = reading!(app, |db| combat::roster(db, &call, combat, page))?;
            Ok(Reply::new(page, turning).into())
        }
        Shared::Restore(id) => writing!(app, call, |db, _| restore(db, &call, id)),
        Shared::Answer(question, place) => clarify::answer(app, call, question, place).await,
        Shared::Reword(question) => clarify::reword(app, call, question, input).await,
        Shared::NewSheet(origin) => reading!(app, |db| sheets::models(db, &call, origin)),
        Shared::Hero { combat, .. } => {
            let name: Name = input.choice()?;
            at_table!(app, call, |loaded| loaded
                .in_place_of(message)
                .take_hero(combat, &name)
                .await)
        }
        Shared::Take(id, amount) => {
            at_table!(app, call, |loaded| loaded.take_choice(id, amount).await)
        }
        Shared::Shed(id, menu, tag) => {
            at_table!(app, call, |loaded| loaded.shed(id, menu, tag).await)
        }
        Shared::Join(stamp) => at_table!(app, call, |loaded| {
            let loaded = loaded.in_place_of(message);
            if loaded
                .table()
                .same_combat(stamp)
                .is_ok_and(|combat| combat.adventure.is_some())
            {
                return adventure::join(loaded, None).await;
            }
            loaded.press_join(stamp, input).await
        }),
        Shared::Cover(turn) => at_table!(app, call, |loaded| automatic::cover(
            loaded.in_place_of(message),
            turn
        )
        .await),
        Shared::GoOn(turn) => at_table!(app, call, |loaded| {
            loaded
                .in_place_of(message)
                .in_turn(turn, Focus::Panel, |referee| referee.go_on())
                .await
        }),
        Shared::Begin(turn) => adventure::begin(app, call, turn).await,
        Shared::Onward(turn) => at_table!(app, call, |loaded| loaded
            .in_turn(turn, Focus::Panel, |referee| referee.go_onward())
            .await),
        Shared::Respite(turn, respite) => at_table!(app, call, |loaded| adventure::respite(
            loaded.in_place_of(message),
            turn,
            respite
        )
        .await),
        Shared::Again(stamp) => {
            at_table!(app, call, |loaded| adventure::again(loaded, stamp).await)
        }
        Shared::Add(stamp) => at_table!(app, call, |loaded| loaded
            .in_place_of(message)
            .press_add(stamp, input)
            .await),
        Shared::Spring(stamp, tag) => {
            at_table!(app, call, |loaded| combat::spring(loaded, stamp, tag).await)
        }
        Shared::Redo(id) => at_table!(app, call, |loaded| combat::redo(loaded, id).await),
        Shared::Draw => {
            let request = encounters::Request::Draw(Verdict::default(), None);
            encounters::handle(app, call, request).await
        }
        Shared::TakeSeat => at_table!(app, call, |loaded| party::take_seat(loaded).await),
        Shared::Rest => at_table!(app, call, |loaded| party::rest(loaded).await),
        Shared::BringParty(combat) => party::bring(app, call, combat, message).await,
    }
}

async fn restore(db: &mut Writer<'_>, call: &Call, id: StashId) -> Result<Outcome, Failure> {
    let outcome = match db.stashed(call, id).await?.ok_or(Stale::Used)? {
        Stashed::DeletedEncounter(old) => encounters::restore(db, call, old, false).await?,
        Stashed::ReplacedEncounter(old) => encounters::restore(db, call, old, true).await?,
        of_a_sheet => sheets::restore(db, call, of_a_sheet).await?,
    };
    db.unstash(id);
    Ok(outcome)
}

/// Discord's client ignores a pick that repeats the last, until the menu's message is edited. This
/// says what to edit, if a pick is answered with another message.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PickedFrom {
    PrivateMenu,
    Card(ExchangeId),
    Panel,
}

impl Request {
    pub fn picked_from(&self) -> Option<PickedFrom> {
        let Self::Press(
            control,
            Press {
                input: Input::Choice(_),
                ..
            },
        ) = self
        else {
            return None;
        };
        Some(match control {
            Control::Attack(attack::Control::Target(id, _)) => PickedFrom::Card(*id),
            Control::Shared(
                Shared::ShowOne | Shared::ShowOneOfMore | Shared::Hero { on_panel: true, .. },
            )
            | Control::Combat(combat::Control::Activate(..)) => PickedFrom::Panel,
            _ => PickedFrom::PrivateMenu,
        })
    }
}
